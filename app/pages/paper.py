"""Steps on paper: a worksheet, or its key."""

import html
import string
from collections.abc import Callable, Sequence

import streamlit as st

from board import Board, _
from board.connection import Connection
from course import Calculation, Goal, LessonStep, MultipleChoice, Question, Task
from course.attempts import is_scored

from .. import asking, boards, navigation, session
from ..components import styles
from ..words import linked

_STYLES = styles("page/paper.css")


def is_asked_for() -> bool:
    return session.browser().address.get("print") in ("sheet", "key")


def draw(
    title: str, steps: Sequence[LessonStep], at: Callable[[str], str], credit: str = ""
) -> None:
    """`title` is text. `at` completes a query for this page."""
    is_key = session.browser().address.get("print") == "key"
    other = ("sheet", _("See the worksheet")) if is_key else ("key", _("See the answer key"))
    st.container(key="print-tools").html(
        f"{_STYLES}<button data-print>{_('Print or save as PDF')}</button>"
        f"{navigation.anchor(at(f'print={other[0]}'), other[1])}"
    )
    pictures = boards.Several()
    with st.container(key="sheet"):
        heading = _("Answer key: {title}", title=title) if is_key else title
        blanks = "".join(f"<span>{one}</span>" for one in (_("Name"), _("Student id"), _("Date")))
        name_line = "" if is_key else f'<p class="name-line">{blanks}</p>'
        st.html(f"<h1>{html.escape(heading)}</h1>{name_line}")
        for number, step in enumerate(steps, 1):
            for part, task in enumerate(step.tasks):
                if is_key and not task.question:
                    continue
                label = f"{number}{string.ascii_lowercase[part] if len(step.tasks) > 1 else ''}"
                with st.container(key=f"task-{'key' if is_key else 'sheet'}-{label}"):
                    text = task.text or ("" if part else step.text)
                    words = "" if is_key else linked(text)
                    st.markdown(f"## {label}. {step.title}\n{words}", anchors=False)
                    (_answer if is_key else _problem)(task, label, pictures)
        if credit:
            st.caption(credit)


def _problem(task: Task, label: str, pictures: boards.Several) -> None:
    question = task.question
    if task.scene:
        board = task.own_boards[question is None]
        _picture(pictures, f"sheet-{label}", board, board.link())
    if not question:
        return
    st.markdown(f"**{asking.lead(question)}** {linked(question.prompt)}")
    if isinstance(question, MultipleChoice):
        options = zip(string.ascii_uppercase, question.options, strict=False)
        st.markdown("  \n".join(f"☐&ensp;**{letter}**&ensp;{o.text}" for letter, o in options))
    st.html(_room(question))


def _room(question: Question) -> str:
    if isinstance(question, Calculation):
        answer = f"<span>{_('Answer')}</span>"
        return f'<div class="room large">{_("Your working")}<p class="name-line">{answer}</p></div>'
    if isinstance(question, Goal):
        how = _("On paper: mark the change in the picture, and say what it does.")
        return f'<div class="room">{how}</div>'
    return f'<div class="room">{_("Your reason")}</div>'


def _answer(task: Task, label: str, pictures: boards.Several) -> None:
    question = task.question
    assert question
    options = question.options if isinstance(question, MultipleChoice) else ()
    lettered = zip(string.ascii_uppercase, options, strict=False)
    letter = "".join(f"**{letter}**&ensp;" for letter, option in lettered if option.right)
    unmarked = "" if is_scored(question) else f" *{_('(Not marked online.)')}*"
    st.markdown(f"{linked(question.prompt)}{unmarked}\n\n> {letter}{linked(question.solution)}")
    if isinstance(question, Goal):  # its answer is a picture
        board = task.own_boards[True]
        _picture(pictures, f"key-{label}", board, board.link(**question.reached_by))


def _picture(pictures: boards.Several, key: str, board: Board, link: str) -> None:
    with st.container(key=f"figure-{key}"):
        pictures.draw(Connection(key, board, link))
