"""Endless problems on every lesson's skill, or one set for a whole class."""

import random
import re
import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from board.links import VERSION, check_version
from course import Lesson, Page, asking, navigation, progress, session, sharing
from course.pages import course, lessons
from course.questions import GAVE_UP
from metrics import InputError

PLACE = "place/practice"  # the saved entry that names the problem in hand
SEEDS = 10**6
MIXED = "mixed"


@dataclass
class Seeds:
    first: int = field(default_factory=lambda: secrets.randbelow(SEEDS))
    for_a_class: int = field(default_factory=lambda: secrets.randbelow(SEEDS))


def show() -> None:
    heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
    heading.title("Practice", anchor=False)
    with st.container(key="prose"):
        try:
            number = set_number(st.query_params.to_dict())
        except InputError as error:
            st.warning(f"This link is damaged, so here is ordinary practice instead. {error}")
            number = None
        if number is None:
            endless()
            return
        class_set(number)
    with heading:
        sharing.button("practice", set_link(number))


def set_link(number: int) -> str:
    return f"set={number}&v={VERSION}"


def set_number(query: Mapping[str, str]) -> int | None:
    if "set" not in query:
        return None
    check_version(query)
    if not re.fullmatch("[0-9]{1,9}", query["set"]):
        raise InputError("Its set is not a number.")
    return int(query["set"])


def class_set(number: int) -> None:
    st.markdown(f"**Set {number}.** Everyone with this link gets the same problems.")
    for lesson in course():
        pose(lesson, number)
    navigation.link("", "Finished? Download your work on the home page →")


def endless() -> None:
    entries = session.visit().keeper.entries
    st.markdown("Work each one on paper. Skills that you have missed come up more often.")
    skills = {MIXED: "A mix"} | {path: lesson.label for path, lesson in lessons().items()}
    st.selectbox(
        "Skill", skills, format_func=skills.__getitem__, key="skill", on_change=deal, width=300
    )
    place = progress.practice_problem(entries.get(PLACE, ""))
    pose(*place or (course()[0], session.own(Seeds).first))
    st.button("Next problem", on_click=deal, type="primary")
    if tried := [result for result in progress.practice_results(entries) if result.verdicts]:
        st.markdown(f"Right first time: **{sum(r.first_time for r in tried)} of {len(tried)}**.")
    link = set_link(session.own(Seeds).for_a_class)
    navigation.link("practice", "Teaching? Make one set for a whole class →", link)


def pose(lesson: Lesson, seed: int) -> None:
    key, problem = progress.practice_key(lesson, seed), progress.problem(lesson, seed)
    with st.container(border=True):
        st.caption(lesson.label)
        asking.ask(key, lesson, problem)
        given = asking.responses(key)
        if GAVE_UP not in given and not any(problem.mark(r, lesson.board).right for r in given):
            with st.container(horizontal=True):
                st.popover("Hint").markdown(problem.hint)
                st.button(
                    "Show the solution",
                    key=f"give-{key}",
                    on_click=asking.record,
                    args=[key, GAVE_UP],
                )


def weights(entries: progress.Entries) -> list[float]:
    """How often each lesson of the course comes up. A miss counts for more than a success."""
    results = [r for lesson in course() for r in progress.lesson_results(entries, lesson)]
    practised = list(progress.practice_results(entries))
    missed = Counter(r.lesson.path for r in [*results, *practised] if r.missed)
    right = Counter(r.lesson.path for r in practised if r.first_time)
    return [(1 + 3 * missed[one.path]) / (1 + right[one.path] / 2) for one in course()]


def deal() -> None:
    keeper = session.visit().keeper
    lesson = lessons().get(session.widget("skill"))
    lesson = lesson or random.choices(course(), weights(keeper.entries))[0]
    keeper.save(PLACE, progress.practice_key(lesson, secrets.randbelow(SEEDS)))


page = Page(path="practice", label="Practice", order=20, show=show, reads=["practice", "place"])
