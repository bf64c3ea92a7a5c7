"""The ways in: a file, typed or pasted text, and samples, with the questions that they raise."""

import streamlit as st

from app import session, streamlit_internals
from metrics.reading import Ambiguous
from metrics.reading.limits import MAX_BYTES

from . import memory
from .dataset import Source
from .desk import Desk
from .markup import tag
from .samples import SAMPLES

_EXAMPLE = "actual: 300, 150, 200\npredicted: 320, 180, 190"
_SLOW = 500_000  # bytes that take long enough to read to deserve a progress bar


def ways_in(desk: Desk) -> None:
    st.file_uploader(
        "Upload a table",
        type=["csv", "tsv", "txt", "xlsx", "ods"],
        key=_uploader(desk),
        on_change=_take_upload,
        args=[desk],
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
        st.form_submit_button("Use these numbers", type="primary", on_click=_take_text, args=[desk])
    st.menu_button("Samples", list(SAMPLES), key="data-sample", on_click=_take_sample, args=[desk])


def read(desk: Desk) -> None:
    """Read what has come in, and show the question or the problem that it leaves."""
    if desk.waiting and not desk.question:
        bar, slow = st.empty(), len(desk.waiting.content) > _SLOW

        def progress(done: float, step: str) -> None:
            if slow:
                bar.progress(min(done, 1.0), f"{step}…")

        if slow:  # the old table stays until the new one is read, so make what room there is
            desk.data.forget_result()
            memory.release()
        progress(0, "Opening")
        desk.read(progress)
        bar.empty()
        if slow:
            memory.release()
    if desk.problem:
        problem(f"{desk.problem} The data below is unchanged.")
    if desk.waiting and desk.question:
        _ask(desk, desk.waiting.name, desk.question)


def problem(text: str) -> None:
    """Messages quote users' text, which st.error would read as Markdown."""
    st.html(tag("p", text, 'class="yd-note yd-problem" role="alert"'))


def note(text: str) -> None:
    st.html(tag("p", text, 'class="yd-note" role="status"'))


def _ask(desk: Desk, name: str, asked: Ambiguous) -> None:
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
                    on_change=lambda: desk.answer(key, session.widget("data-answer")),
                )
            else:
                for option, label in options.items():
                    st.button(label, on_click=desk.answer, args=[key, option], type="primary")
            st.button("Cancel", on_click=desk.offer, args=[None])


def _uploader(desk: Desk) -> str:
    return f"data-upload-{desk.uploads}"


def _take_upload(desk: Desk) -> None:
    if not (file := session.widget(_uploader(desk))):
        return
    desk.offer(Source(file.name, file.getvalue()))
    desk.uploads += 1  # a new uploader comes up empty
    streamlit_internals.drop_upload(file)


def _take_text(desk: Desk) -> None:
    desk.offer(Source("Your text", session.widget("data-text")))
    session.set_widget("data-typing", False)


def _take_sample(desk: Desk) -> None:
    desk.open(SAMPLES[session.widget("data-sample")]())
