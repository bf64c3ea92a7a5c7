"""Steps on paper: a worksheet, or its key."""

import html
import string
from collections.abc import Callable, Sequence

import streamlit as st

from board import Board, _
from board.connection import Connection
from course import Calculation, Goal, LessonStep, MultipleChoice, Question, Task, Try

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
                heading = f"## {label}. {step.title}"
                with st.container(key=f"task-{'key' if is_key else 'sheet'}-{label}"):
                    if is_key:
                        _answer(task, heading, f"key-{label}", pictures)
                    else:
                        text = linked(task.text or ("" if part else step.text))
                        _problem(task, f"{heading}\n{text}", f"sheet-{label}", pictures)
        if credit:
            st.caption(credit)


def _problem(task: Task, words: str, key: str, pictures: boards.Several) -> None:
    question = task.question
    paragraphs = [words]
    if question:
        paragraphs.append(f"**{asking.lead(question)}** {linked(question.prompt)}")
    if isinstance(question, MultipleChoice):
        paragraphs.append("  \n".join(f"☐&ensp;{option}" for option in asking.lettered(question)))
    st.markdown("\n\n".join(paragraphs), anchors=False)
    if task.scene:
        board = task.own_boards[question is None]
        _picture(pictures, key, board, board.link())
    if isinstance(question, Try):  # nobody can drag on paper, so show what the move does
        _solved(pictures, f"after-{key}", task, question)
    if question:
        st.html(_room(question))


def _room(question: Question) -> str:
    if isinstance(question, Calculation):
        answer = f'<p class="name-line"><span>{_("Answer")}</span></p>'
        return f'<div class="room large">{_("Your working")}{answer}</div>'
    if isinstance(question, Try):
        asked = _("The pictures show before and after. What has changed, and why?")
    elif isinstance(question, Goal):
        asked = _("Draw your change in the picture, and say why it works.")
    else:
        asked = _("Your reason")
    return f'<div class="room">{asked}</div>'


def _answer(task: Task, heading: str, key: str, pictures: boards.Several) -> None:
    question = task.question
    assert question
    answer = f"{asking.right_letter(question)}{linked(question.solution)}".replace("\n", "\n> ")
    st.markdown(f"{heading}\n{linked(question.prompt)}\n\n> {answer}", anchors=False)
    if isinstance(question, Goal) and not isinstance(question, Try):
        _solved(pictures, key, task, question)


def _solved(pictures: boards.Several, key: str, task: Task, goal: Goal) -> None:
    board = task.own_boards[True]
    _picture(pictures, key, board, board.link(**goal.reached_by))


def _picture(pictures: boards.Several, key: str, board: Board, link: str) -> None:
    with st.container(key=f"figure-{key}"):
        pictures.draw(Connection(key, board, link))
