"""For teachers: class plans, what each lesson is for, and a class's hand-ins."""

import streamlit as st

from app import catalogue

from . import hand_ins, plans


def draw() -> None:
    st.title("Teach", anchor=False)
    planning, aims, marking = st.tabs(["Plans", "Objectives and misconceptions", "Hand-ins"])
    with planning, st.container(key="prose"):
        st.markdown(plans.text(), anchors=False)
    with aims, st.container(key="cards"):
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
    with marking:
        hand_ins.draw()
