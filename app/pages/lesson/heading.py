"""The line over a lesson: its name, a dot for each step, and the ways to other views."""

import html
from collections.abc import Callable

import streamlit as st

from app import chosen_example, navigation, session, sharing
from board import _, links
from course import Lesson, LessonStep, examples, progress
from course.lesson import Place


def draw(lesson: Lesson, place: Place | None, shared: Callable[[], str]) -> None:
    """`place` is None in Explore."""
    here = 'aria-current="page"'
    saved = session.browser().storage.entries.get(progress.place_key(lesson))
    views = navigation.anchor(
        place.query if place else lesson.at(saved or ""), _("Guided"), here if place else ""
    ) + navigation.anchor(lesson.at("explore=1"), _("Explore"), "" if place else here)
    views = f'<nav class="views" aria-label="{_("View")}">{views}</nav>'
    present = navigation.switch(
        f"present=1&{place.query}" if place else "present=1",
        _("Present"),
        with_values=not place,
    )
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.html(
            f'<div class="lesson-heading"><h1>{html.escape(lesson.name)}</h1>'
            f"{_example(lesson, place)}{_dots(place) if place else ''}"
            f"{views if lesson.board.inputs else ''}{present}</div>"  # an activity has no Explore
        )
        sharing.button(shared)


def _example(lesson: Lesson, place: Place | None) -> str:
    """The name of any example but the houses, and the way back to them."""
    if text := links.parse(lesson.variant).get("example"):
        name = html.escape(examples.named(text).name)
        back = navigation.anchor(place.position if place else "explore=1", _("Back to the houses"))
        return f'<p class="example"><b title="{name}">{name}</b>{back}</p>'
    if lesson.variant or chosen_example.in_use().is_usual:
        return ""
    return f'<p class="example">{html.escape(_("This lesson keeps its own data."))}</p>'


def _dots(place: Place) -> str:
    lesson, dots = place.lesson, []
    for number, step in enumerate(lesson.steps, 1):
        name = html.escape(_("Step {number}: {title}", number=number, title=step.title))
        done = _is_done(lesson, step)
        spoken = _("{step}, done", step=name) if done else name
        attributes = f'aria-label="{spoken}" title="{name}"'
        attributes += " data-done" if done else ""
        attributes += ' aria-current="step"' if step is place.step else ""
        dots.append(navigation.anchor(lesson.at(f"step={step.id}"), str(number), attributes))
    return f'<nav class="dots" aria-label="{_("Steps")}">{"".join(dots)}</nav>'


def _is_done(lesson: Lesson, step: LessonStep) -> bool:
    entries = session.browser().storage.entries
    questions = [task.question for task in step.tasks if task.question]
    return bool(questions) and all(progress.attempts(entries, lesson, q).done for q in questions)
