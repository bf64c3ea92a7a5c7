"""Endless problems on every lesson's skill, or one set for a whole class."""

import random
import re
import secrets
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from board import _
from board.links import VERSION, check_version
from course import Dice, Lesson, LessonStep, Task, progress
from metrics import InputError

from .. import asking, buttons, catalogue, navigation, session, sharing
from . import paper

PROBLEM, SKILL = "place/practice", "place/skill"  # saved entries
SEEDS = 10**6
MIXED = "mixed"
LAST_PART_IN_A_SET = 2  # links that teachers have handed out must keep their eight problems


@dataclass
class NewSet:
    number: int = field(default_factory=lambda: secrets.randbelow(SEEDS))


def draw() -> None:
    with suppress(InputError):  # which is named below
        if paper.is_asked_for() and (printed := set_number(session.browser().address)) is not None:
            _on_paper(printed)
            return
    heading = st.container(horizontal=True, vertical_alignment="center", key="heading")
    heading.title(_("Practice"), anchor=False)
    if not session.browser().has_reported("practice"):
        return
    with st.container(key="prose"):
        try:
            number = set_number(session.browser().address)
        except InputError as error:
            damaged = _("This link is damaged, so here is ordinary practice instead.")
            st.warning(f"{damaged} {error}")
            number = None
        if number is None:
            _endless()
            return
        _class_set(number)
    with heading:
        sharing.button(lambda: set_link(number))


def set_link(number: int) -> str:
    return f"set={number}&v={VERSION}"


def set_number(query: Mapping[str, str]) -> int | None:
    if "set" not in query:
        return None
    check_version(query)
    if not re.fullmatch("[0-9]{1,9}", query["set"]):
        raise InputError(_("Its set is not a number."))
    return int(query["set"])


def _in_a_set() -> list[Lesson]:
    return [one for one in catalogue.course().numbered if (one.part or 0) <= LAST_PART_IN_A_SET]


def _class_set(number: int) -> None:
    st.markdown(
        _("**Set {number}.** Everyone with this link gets the same problems.", number=str(number))
    )
    for lesson in _in_a_set():
        _pose(progress.practice_key(lesson, number))
    navigation.link("", _("Finished? Download your work on the home page →"))
    label = _("Teaching? Print this set and its key →")
    navigation.link("practice", label, f"print=sheet&{set_link(number)}")


def _on_paper(number: int) -> None:
    steps = [
        LessonStep(one.path, one.menu, "", Task(one.practice(Dice(number)), None))
        for one in _in_a_set()
    ]
    title = _("Practice set {number}", number=str(number))
    paper.draw(title, steps, lambda query: f"{query}&{set_link(number)}")


def _endless() -> None:
    course, storage = catalogue.course(), session.browser().storage
    st.markdown(_("Work each one on paper. Skills that you have missed come up more often."))
    skills = {MIXED: _("A mix")} | {path: one.label for path, one in course.lessons.items()}
    saved = storage.entries.get(SKILL, MIXED)
    saved = saved if saved in skills else MIXED
    skill = st.selectbox(
        _("Skill"),
        skills,
        list(skills).index(saved),
        format_func=skills.__getitem__,
        key=f"skill-{saved}",  # a new box whenever the saved skill changes, as in another tab
        width=300,
    )
    if skill != saved:
        storage.save(SKILL, skill)
        _deal()
        st.rerun()
    if not progress.attempts_at(course, {}, storage.entries.get(PROBLEM, "")):
        storage.save(PROBLEM, progress.practice_key(course.numbered[0], secrets.randbelow(SEEDS)))
    _pose(storage.entries[PROBLEM])
    buttons.button(_("Next problem"), "next-problem", _deal)
    if tried := progress.practice_record(course, storage.entries):
        right = sum(at_once for _path, at_once in tried)
        st.markdown(_("Right first time: **{right} of {tried}**.", right=right, tried=len(tried)))
    link = set_link(session.own(NewSet).number)
    navigation.link("practice", _("Teaching? Make one set for a whole class →"), link)


def _pose(key: str) -> None:
    if attempts := progress.attempts_at(catalogue.course(), session.browser().storage.entries, key):
        with st.container(border=True):
            st.caption(attempts.lesson.label)
            asking.ask(key, attempts)


def weights(entries: progress.Entries) -> list[float]:
    """How often each lesson of the course comes up. A miss counts for more than a success."""
    course = catalogue.course()
    asked = [one for lesson in course.numbered for one in progress.lesson_attempts(entries, lesson)]
    tries = Counter(progress.practice_record(course, entries))
    tries.update((one.lesson.path, False) for one in asked if one.missed)
    paths = [lesson.path for lesson in course.numbered]
    return [(1 + 3 * tries[path, False]) / (1 + tries[path, True] / 2) for path in paths]


def _deal() -> None:
    course, storage = catalogue.course(), session.browser().storage
    lesson = course.lessons.get(storage.entries.get(SKILL, ""))
    lesson = lesson or random.choices(course.numbered, weights(storage.entries))[0]
    storage.save(PROBLEM, progress.practice_key(lesson, secrets.randbelow(SEEDS)))
