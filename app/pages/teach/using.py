"""The ways to use an activity: in class, as homework and on paper."""

import html

import streamlit as st

from app import session, sharing
from course import Lesson


def _opens(label: str, lesson: Lesson, query: str = "", *, primary: bool = False) -> None:
    address = f"{lesson.path}?{lesson.at(query)}"
    st.link_button(
        label,
        address,
        icon=":material/open_in_new:",
        icon_position="right",
        type="primary" if primary else "secondary",
    )


def present(lesson: Lesson) -> None:
    _opens("Present", lesson, "present=1", primary=True)


def homework(lesson: Lesson) -> None:
    st.markdown(
        "Send learners this link. Each gets their own practice numbers, and ends by downloading "
        "a file to hand in. Drop those files on the **Hand-ins** tab to get the results."
    )
    link = sharing.address(session.browser().base, lesson.path, lesson.variant)
    text = html.escape(link)
    st.html(
        f'<div class="link"><code tabindex="0">{text}</code>'
        f'<button data-copy="{text}" aria-live="polite">Copy the link</button></div>'
    )
    if sharing.is_local(link):
        st.warning(
            "This link opens only on this computer. To reach learners, build on a copy of MSE Lab "
            "that they can open. In one room, start it with `mselab --classroom`."
        )
    _opens("Preview as a learner", lesson, "step=1")


def paper(lesson: Lesson) -> None:
    _opens("Worksheet", lesson, "print=sheet")
    _opens("Answer key", lesson, "print=key")
