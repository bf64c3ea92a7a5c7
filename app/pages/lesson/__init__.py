"""A lesson's page. Its address says which view of the lesson is on screen."""

import streamlit as st

from app import chosen_example, navigation, session
from board import _
from course import Lesson
from course.example import USUAL
from metrics import InputError

from . import explore, guided, present


def draw(usual: Lesson) -> None:
    try:
        lesson = chosen_example.lesson(usual.path)
    except InputError as error:
        st.title(usual.label, anchor=False)
        st.warning(_("This link's example can't be opened. {reason}", reason=str(error)))
        st.html(navigation.anchor(f"example={USUAL}", _("Open the lesson without it")))
        return
    if lesson:
        show(lesson)


def show(lesson: Lesson) -> None:
    address = session.browser().address
    if address.get("present") == "1":
        present.draw(lesson)
    elif explore.is_asked_for(lesson, address):
        explore.draw(lesson)
    else:
        guided.draw(lesson)
