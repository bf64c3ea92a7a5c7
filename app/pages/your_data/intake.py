"""The ways in: a file, typed or pasted text, and samples, with the questions that they raise."""

import streamlit as st

from app import session, streamlit_internals
from metrics import InputError
from metrics.reading import Ambiguous
from metrics.reading.limits import MAX_BYTES, check_bytes

from . import corrections
from .markup import tag
from .samples import SAMPLES
from .source import Source
from .upload_state import UploadState

_EXAMPLE = "actual: 300, 150, 200\npredicted: 320, 180, 190"
_SLOW = 500_000  # bytes that take long enough to read to deserve a progress bar


def ways_in(state: UploadState) -> None:
    st.file_uploader(
        "Upload a table",  # of any type, as the reader goes by content and can say what is wrong
        key=_uploader(state),
        on_change=_take_upload,
        args=[state],
        max_upload_size=MAX_BYTES // 10**6,
        label_visibility="collapsed",
    )
    typing = st.popover("Type or paste", key="data-typing", on_change="rerun")
    with typing, st.form("data-form", border=False, width=420):
        st.text_area(
            "A table from a spreadsheet, or two lists of numbers",
            key="data-text",
            placeholder=_EXAMPLE,
            height=170,
            persist_state="session",
        )
        st.form_submit_button(
            "Use these numbers", type="primary", on_click=_take_text, args=[state]
        )
    st.menu_button("Samples", list(SAMPLES), key="data-sample", on_click=_take_sample, args=[state])


def notice_refused_files(state: UploadState) -> None:
    """The uploader turns a large file away in the browser, and shows only a red chip."""
    if (files := session.browser().chosen_files) == state.files_seen:
        return
    state.files_seen = files
    for name, size in files[:1]:
        try:
            check_bytes(size)
        except InputError as error:
            state.refuse(name, str(error))
            state.uploads += 1  # a new uploader, without the chip


def read(state: UploadState) -> None:
    """Read what has come in, and show the question or the problem that it leaves."""
    if state.pending and not state.question:
        bar, slow = st.empty(), len(state.pending.content) > _SLOW

        def progress(done: float, step: str) -> None:
            if slow:
                bar.progress(min(done, 1.0), f"{step}…")

        progress(0, "Opening")
        state.read(progress)
        bar.empty()
    if state.problem:
        problem(state.problem)
    if state.refused:
        with st.expander("Read it another way", expanded=bool(state.refused.answers)):
            corrections.menus(state, state.refused)
    if state.pending and state.question:
        _ask(state, state.pending.name, state.question)


def problem(text: str) -> None:
    """Messages quote users' text, which st.error would read as Markdown."""
    st.html(tag("p", text, 'class="yd-note yd-problem" role="alert"'))


def note(text: str) -> None:
    st.html(tag("p", text, 'class="yd-note" role="status"'))


def _ask(state: UploadState, name: str, asked: Ambiguous) -> None:
    key, options = asked.key, asked.options
    lead = tag("b", f"{name} is not open yet.")
    with st.container(border=True, key="data-question"):
        st.html(f'<p role="alert">{lead} {tag("span", asked.question)}</p>')
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if key == "sheet":  # users' text, which a button would read as Markdown
                st.selectbox(
                    "Sheet to read",
                    list(options),
                    index=None,
                    key="data-answer",
                    width=300,
                    on_change=lambda: state.answer(key, session.widget("data-answer")),
                )
            else:
                for option, label in options.items():
                    st.button(label, on_click=state.answer, args=[key, option], type="primary")
            st.button("Cancel", on_click=state.set_pending, args=[None])


def _uploader(state: UploadState) -> str:
    return f"data-upload-{state.uploads}"


def _take_upload(state: UploadState) -> None:
    if not (file := session.widget(_uploader(state))):
        return
    try:
        state.set_pending(Source.uploaded(file.name, file.getvalue()))
    except OSError:
        state.refuse(file.name, "The server has no room for it now. Try again in a few minutes.")
    state.uploads += 1  # a new uploader comes up empty
    streamlit_internals.drop_upload(file)


def _take_text(state: UploadState) -> None:
    state.set_pending(Source("Your text", session.widget("data-text")))
    session.set_widget("data-typing", False)


def _take_sample(state: UploadState) -> None:
    state.open(SAMPLES[session.widget("data-sample")]())
