"""The activities that come with the app: use one as it is, or copy it and change it."""

from functools import partial

import streamlit as st

from app import buttons, catalogue, session
from course.activity import Activity
from course.plans import PLANS

from . import listing, saved, using

HOW = """
A plan is an **activity**: a list of steps to present in class, set as homework or print.

In class, press **Present**, and then **Start a live class**, so that learners answer on their
phones. Or take each vote by a show of hands. A clicker, or Page Down and Page Up, reveals an
answer and moves on. The notes are for you, and learners never see them.
"""


def draw() -> None:
    session.browser().has_reported(saved.KIND)
    with st.container(key="prose"):
        st.markdown(HOW)
        for name, plan in PLANS.items():
            lesson = catalogue.activity(name)
            with st.container(border=True, key=f"plan-{name}"):
                st.header(plan.title, anchor=False)
                st.caption(listing.totals(plan))
                with st.container(horizontal=True):
                    using.present(lesson)
                    homework = partial(using.homework, lesson)
                    buttons.panel(f"homework-{name}", "Set as homework", homework)
                    using.paper(lesson)
                    buttons.button("Copy and change", f"copy-{name}", partial(_copy, plan))
                with st.expander("Steps and notes", expanded=plan is next(iter(PLANS.values()))):
                    lines = (listing.line(plan, at, lesson) for at in range(len(plan.items)))
                    st.html("".join(lines))


def _copy(plan: Activity) -> None:
    saved.add(plan)
    session.browser().go("tab=build")
