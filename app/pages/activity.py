"""A teacher's activity: presented, or as one learner's homework."""

import secrets

import streamlit as st

from board import _
from course.literal import literal
from course.progress import SEED
from metrics import InputError

from .. import catalogue, navigation, session
from . import paper
from .lesson import guided, present


def draw() -> None:
    browser = session.browser()
    try:
        lesson = catalogue.activity(browser.address.get("a", ""))
    except InputError as error:
        st.title(_("This activity can't be opened"), anchor=False)
        st.warning(_("Ask your teacher for the whole link. {reason}", reason=literal(str(error))))
        navigation.link("", _("Go to the lessons →"))
        return
    if browser.address.get("present") == "1":
        present.draw(lesson)
    elif paper.is_asked_for():
        paper.draw(lesson.name, lesson.steps, lesson.at, lesson.credit)
    elif browser.has_reported():
        if SEED not in browser.storage.entries:
            fresh = str(secrets.randbelow(10**9))
            browser.storage.edit(SEED, lambda entry: entry or fresh)  # another tab may be first
        guided.draw(lesson.for_learner(browser.storage.entries))
