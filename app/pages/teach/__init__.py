"""For teachers: plans, their own activities, a class's hand-ins, and what each lesson is for."""

import streamlit as st

from app import catalogue, navigation, session
from app.components import styles

from . import builder, hand_ins, plans

_STYLES = styles("page/teach.css")


def draw() -> None:
    """The address holds the tab, so a reload returns to it."""
    tabs = {
        "plans": ("Plans", plans.draw),
        "build": ("Build an activity", builder.draw),
        "hand-ins": ("Hand-ins", hand_ins.draw),
        "aims": ("Objectives and misconceptions", _aims),
    }
    asked = session.browser().address.get("tab", "")
    current = asked if asked in tabs else "plans"
    st.title("Teach", anchor=False)
    links = "".join(
        navigation.anchor(f"tab={tab}", label, 'aria-current="page"' if tab == current else "")
        for tab, (label, _draw) in tabs.items()
    )
    st.html(f'{_STYLES}<nav class="tabs" aria-label="Teach">{links}</nav>')
    with st.container(key=f"tab-{current}"):
        tabs[current][1]()


def _aims() -> None:
    with st.container(key="cards"):
        for lesson in catalogue.course().lessons.values():
            objectives, misconceptions = (
                "".join(f"\n- {item}" for item in items)
                for items in (lesson.objectives, lesson.misconceptions)
            )
            st.container(border=True, height="stretch").markdown(
                f"## {lesson.label}\n**Learners can**{objectives}\n\n"
                f"**They often believe, wrongly**{misconceptions}",
                anchors=False,
            )
