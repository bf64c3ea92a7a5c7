"""A lesson on a projector: the board, large type and one question at a time. Nothing is saved."""

import string
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import streamlit as st

from board.assets import ASSETS
from metrics.formulas import Array

from . import asking, navigation, session, sharing
from .lesson_board import LessonBoard
from .pages import Lesson, neighbours
from .questions import Goal, MultipleChoice, Option, Question

_STYLES = f"<style>{(ASSETS / 'page/presenting.css').read_text(encoding='utf-8')}</style>"


@dataclass
class Talk:
    on: bool = False
    place: int = 0  # each question takes two places: asked, then revealed


def flags(question_id: str) -> str:
    """What a link holds to open at that question."""
    return f"present=1&ask={question_id}"


def is_on(lesson: Lesson) -> bool:
    talk = session.own(Talk)
    if session.visit().arrived:
        ids = [question.id for question in lesson.questions]
        asked = st.query_params.get("ask", "")
        talk.on = st.query_params.get("present") == "1"
        talk.place = 2 * ids.index(asked) if asked in ids else 0
    return talk.on


def switch(on: bool) -> None:
    session.own(Talk).on = on


def show(board: LessonBoard) -> None:
    lesson, talk = board.lesson, session.own(Talk)
    number, revealed = divmod(talk.place, 2)
    question = lesson.questions[number]
    last = talk.place == 2 * len(lesson.questions) - 1
    st.html(_STYLES)
    with st.container(key="slide"):
        st.markdown(question.prompt)
        lettered = _lettered(question)
        if revealed:
            letter = "".join(f"**{letter}**&nbsp; " for letter, o in lettered if o.right)
            st.success(letter + question.solution)
        elif lettered:
            st.markdown(" &emsp; ".join(f"**{letter}**&nbsp;{o.text}" for letter, o in lettered))
    _board(board, flags(question.id))
    with st.container(horizontal=True, vertical_alignment="center", key="remote"):
        st.button("Back", key="present-back", on_click=_step, args=[board, -1])
        label = "Next" if revealed else "Reveal"
        st.button(label, key="present-next", on_click=_step, args=[board, 1], disabled=last)
        if isinstance(question, Goal):
            st.button("Set up the board", on_click=_load, args=[board, question.start])
        elif question.example is not None:
            asking.example_button("present", question.example, partial(_load, board))
        st.markdown(f"{lesson.label}: question {number + 1} of {len(lesson.questions)}")
        if after := neighbours(lesson)[1]:
            navigation.link(after.path, "Next lesson", "present=1")
        sharing.button(lesson.path, board.connection.link)
        st.button("Stop presenting", on_click=switch, args=[False], type="tertiary")


def _lettered(question: Question) -> list[tuple[str, Option]]:
    """Letters let a class vote by calling them out."""
    options = question.options if isinstance(question, MultipleChoice) else ()
    return list(zip(string.ascii_uppercase, options, strict=False))


@st.fragment
def _board(board: LessonBoard, link_flags: str) -> None:
    """Credits no goal: what the class reaches is not the teacher's progress."""
    board.listen()
    board.connection.draw(flags=link_flags)


def _load(board: LessonBoard, changes: Mapping[str, Array]) -> None:
    board.connection.load(board.lesson.board.link(**changes))


def _step(board: LessonBoard, by: int) -> None:
    talk = session.own(Talk)
    talk.place = min(max(talk.place + by, 0), 2 * len(board.lesson.questions) - 1)
    number, revealed = divmod(talk.place, 2)
    goal = board.lesson.questions[number]
    if by > 0 and revealed and isinstance(goal, Goal):
        # A goal's answer is a board. Show one, unless the class has found its own.
        board.listen()
        if not goal.mark(board.connection.link, board.lesson.board).right:
            _load(board, {**goal.start, **goal.reached_by})
