"""Explore: a lesson's whole board, then its idea and its code, with the learner's own numbers."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import streamlit as st

from app import boards, session
from app.code_tabs import show_snippets
from app.words import linked
from board import _
from board.connection import Connection
from course import Lesson
from metrics import InputError

from . import heading


def has_values(lesson: Lesson, address: Mapping[str, str]) -> bool:
    return any(name in address for name in ("v", *lesson.board.inputs))


def is_asked_for(lesson: Lesson, address: Mapping[str, str]) -> bool:
    return "step" not in address and ("explore" in address or has_values(lesson, address))


def linked_values(lesson: Lesson) -> str:
    """The board in the address. The browser reads it too, has the last word, and names damage."""
    with suppress(InputError):
        return lesson.board.link(**vars(lesson.board.read(session.browser().query)))
    return lesson.board.link()


def draw(lesson: Lesson) -> None:
    session.visit().place = ""
    if lesson.variant and session.browser().has_reported("variant"):
        session.browser().storage.save_variant(lesson)
    connection = boards.connect(
        lesson.key, lesson.board, linked_values(lesson), f"board/{lesson.key}", in_address=True
    )
    boards.listen(connection)
    with st.container(key="explore"):
        heading.draw(lesson, None, lambda: lesson.with_values(connection.link))
        _live(lesson, connection, "code" in session.browser().address)
    if lesson.credit:
        st.caption(lesson.credit)


@st.fragment
def _live(lesson: Lesson, connection: Connection, with_code: bool) -> None:
    """All that depends on the board's values. An edit reruns only this."""
    boards.listen(connection)
    boards.draw(connection)
    values = lesson.board.with_late(connection.values)
    with np.errstate(all="ignore"):
        label = _("In code: R, Python and a spreadsheet")
        code = st.expander(label, with_code, key="code", on_change="rerun")
        if code.open:
            with code:
                show_snippets(lesson.snippets(values))
        with st.container(key="idea"):
            paragraphs = [f"## {lesson.title}", *lesson.idea(values)]
            st.markdown(linked("\n\n".join(paragraphs)), anchors=False)
