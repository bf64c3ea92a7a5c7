"""A lesson's page: question, predict, try it, the idea, check, in code."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from . import asking, navigation, presenting, progress, sharing
from .lesson_board import LessonBoard
from .pages import Lesson, neighbours
from .questions import Goal
from .snippets import show_snippets


def show(lesson: Lesson) -> None:
    board = LessonBoard(lesson)
    if presenting.is_on(lesson):
        presenting.show(board)
        return
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(lesson.title, anchor=False)
        st.button("Present", on_click=presenting.switch, args=[True], type="tertiary")
        sharing.button(lesson.path, board.connection.link)
    with st.container(key="opening"):
        question, prediction = st.columns([2, 3], gap="medium")
        question.markdown(lesson.question)
        with prediction:
            asking.predict(lesson)
    live, checks = st.container(), st.container(key="checks")
    code = st.expander("In code: R, Python and a spreadsheet", key="code", on_change="rerun")
    with live:
        _live(board, code.container() if code.open else None)
    with checks:
        _checks(board)
    _neighbours(lesson)
    if lesson.credit:
        st.caption(lesson.credit)


@st.fragment
def _live(board: LessonBoard, code: DeltaGenerator | None) -> None:
    """All that depends on the board's values. An edit reruns only this."""
    board.draw()
    lesson, values = board.lesson, board.connection.values
    with st.container(key="idea"), np.errstate(all="ignore"):
        asking.prediction_verdict(lesson, board.show_example)
        st.markdown("\n\n".join(["## The idea", *lesson.idea(values)]), anchors=False)
    if code:
        with code, np.errstate(all="ignore"):
            show_snippets(lesson.code(values))


def _checks(board: LessonBoard) -> None:
    lesson = board.lesson
    st.header("Check yourself", anchor=False)
    for number, question in enumerate(lesson.checks, 1):
        key, lead = progress.answer_key(lesson, question), f"**{number}.** "
        with st.container(border=True):
            if isinstance(question, Goal):
                asking.goal(key, lesson, question, lead, board.start)
                continue
            asking.ask(key, lesson, question, lead)
            if question.example is not None and asking.responses(key):
                asking.example_button(key, question.example, board.show_example)


def _neighbours(lesson: Lesson) -> None:
    before, after = neighbours(lesson)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if before:
            navigation.link(before.path, f"← Previous: {before.menu}")
        else:
            navigation.link("", "← Home")
        if after:
            navigation.link(after.path, f"Next: {after.menu} →")
        else:
            navigation.link("practice", "Next: Practice →")
