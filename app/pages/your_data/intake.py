"""The ways in: a file, typed or pasted text, and samples, with the questions that they raise."""

import streamlit as st

from app import session, streamlit_internals
from metrics.reading import Ambiguous
from metrics.reading.limits import MAX_BYTES

from . import memory
from .dataset import Source
from .markup import tag
from .samples import SAMPLES
from .upload_state import UploadState

_EXAMPLE = "actual: 300, 150, 200\npredicted: 320, 180, 190"
_SLOW = 500_000  # bytes that take long enough to read to deserve a progress bar


def ways_in(state: UploadState) -> None:
    st.file_uploader(
        "Upload a table",
        type=["csv", "tsv", "txt", "xlsx", "ods"],
        key=_uploader(state),
        on_change=_take_upload,
        args=[state],
        max_upload_size=MAX_BYTES >> 20,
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


def read(state: UploadState) -> None:
    """Read what has come in, and show the question or the problem that it leaves."""
    if state.pending and not state.question:
        bar, slow = st.empty(), len(state.pending.content) > _SLOW

        def progress(done: float, step: str) -> None:
            if slow:
                bar.progress(min(done, 1.0), f"{step}…")

        if slow:  # the old table stays until the new one is read, so make what room there is
            state.data.forget_result()
            memory.release()
        progress(0, "Opening")
        state.read(progress)
        bar.empty()
        if slow:
            memory.release()
    if state.problem:
        problem(f"{state.problem} The data below is unchanged.")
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
    state.set_pending(Source(file.name, file.getvalue()))
    state.uploads += 1  # a new uploader comes up empty
    streamlit_internals.drop_upload(file)


def _take_text(state: UploadState) -> None:
    state.set_pending(Source("Your text", session.widget("data-text")))
    session.set_widget("data-typing", False)


def _take_sample(state: UploadState) -> None:
    state.open(SAMPLES[session.widget("data-sample")]())
