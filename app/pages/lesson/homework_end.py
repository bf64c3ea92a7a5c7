"""The last step of an activity: what is still open, and the file to hand in."""

import streamlit as st

from app import navigation, own_work, session
from board import _
from course import Lesson, progress


def draw(lesson: Lesson) -> None:
    attempts = progress.lesson_attempts(session.browser().storage.entries, lesson)
    scored = [one for one in attempts if one.is_scored]
    if scored:
        right = sum(one.solved for one in scored)
        st.markdown(
            _(
                "You have solved **{right} of {all}** marked questions.",
                right=right,
                all=len(scored),
            )
        )
    unsolved = [lesson.place_of(one.question) for one in scored if not one.solved]
    if first_open := {place.step.id: place for place in reversed(unsolved)}:
        ways = [navigation.anchor(one.query, id) for id, one in reversed(first_open.items())]
        st.container(key="ways-on").html(f"{_('Steps still to solve:')} {''.join(ways)}")
    st.markdown(
        _(
            "Download your file, and hand it in as your teacher asked. It holds only this "
            "activity, with every try. This is practice, not an exam."
        )
    )
    with st.container():
        own_work.download(lesson)
        if lesson.credit:
            st.caption(lesson.credit)
