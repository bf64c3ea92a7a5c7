"""One step of a lesson: its words and task beside its picture."""

from contextlib import suppress
from functools import partial

import streamlit as st

from app import asking, boards, buttons, catalogue, navigation, own_work, session
from app.words import linked
from board import _, links
from board.connection import Connection
from course import Goal, Lesson, progress
from course.activity_lesson import ActivityLesson
from course.attempts import AGAIN, Attempts
from course.lesson import Place
from course.questions import GAVE_UP
from metrics import InputError

from . import heading, homework_end


def draw(lesson: Lesson) -> None:
    browser = session.browser()
    if not browser.has_reported():
        return  # a step would flash by, or show an answered question as open
    place = _current(lesson)
    question = place.task.question
    if question and "again" in browser.address:
        asking.respond(progress.answer_key(lesson, question), _attempts(place), AGAIN)
    browser.rename(place.query)
    _remember(place)
    with st.container(key="lesson"):
        heading.draw(lesson, place, lambda: place.query)
        with st.container(key="step"):
            with st.container(key="words", gap="xsmall"):
                words(place)
                if question:
                    asking.ask(progress.answer_key(lesson, question), _attempts(place))
                if not place.moved(1):
                    (homework_end.draw if isinstance(lesson, ActivityLesson) else _ways_on)(lesson)
            _back_and_next(place)
        if place.task.scene:
            with st.container(key="picture"):
                picture(place)


def words(place: Place) -> None:
    st.markdown(wording(place), anchors=False)


def wording(place: Place) -> str:
    """The step's heading and sentences."""
    step, steps = place.step, place.lesson.steps
    counts = {"number": steps.index(step) + 1, "steps": len(steps)}
    where = _("Step {number} of {steps}", **counts)
    if len(step.tasks) > 1:
        counts |= {"task": step.tasks.index(place.task) + 1, "tasks": len(step.tasks)}
        where = _("Step {number} of {steps} · part {task} of {tasks}", **counts)
    return f"{where}\n## {step.title}\n{linked(place.text)}"


def _current(lesson: Lesson) -> Place:
    """Where the address points, or else where the learner left off."""
    browser = session.browser()
    saved = links.parse(browser.storage.entries.get(progress.place_key(lesson), ""))
    return lesson.find(browser.address) or lesson.find(saved) or lesson.places[0]


def _remember(place: Place) -> None:
    """Only on a move: two tabs that each saved their place on every run would never stop."""
    visit = session.visit()
    if visit.place != place.query:
        visit.place = place.query
        visit.browser.storage.save(progress.place_key(place.lesson), place.position)
        visit.browser.storage.save_variant(place.lesson)
        if not isinstance(place.lesson, ActivityLesson):
            visit.browser.storage.save(progress.LAST_LESSON, place.lesson.path)


def _attempts(place: Place) -> Attempts:
    assert place.task.question
    return progress.attempts(session.browser().storage.entries, place.lesson, place.task.question)


def _move(lesson: Lesson, by: int) -> None:
    if place := _current(lesson).moved(by):
        session.browser().go(place.query)


def _back_and_next(place: Place) -> None:
    lesson = place.lesson
    is_open = place.task.question and _attempts(place).closing is None
    with st.container(horizontal=True, horizontal_alignment="distribute", key="step-buttons"):
        back = partial(_move, lesson, -1)
        buttons.button(_("Back"), "step-back", back, disabled=not place.moved(-1))
        if place.moved(1):
            onward = partial(_move, lesson, 1)
            buttons.button(
                _("Next"), "step-next", onward, type="secondary" if is_open else "primary"
            )
            return
        if isinstance(lesson, ActivityLesson):
            return
        with st.container(key="onward", width="content"):
            if after := catalogue.after(lesson):
                navigation.link(after.path, _("Next: {lesson} →", lesson=after.menu), after.variant)
            else:
                navigation.link("practice", _("Next: Practice →"))


def _ways_on(lesson: Lesson) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="ways-on"):
        ways = [
            navigation.anchor(lesson.at("explore=1"), _("Try your own numbers")),
            navigation.anchor(lesson.at("explore=1&code=1"), _("See it in code")),
        ]
        st.html("".join(ways), width="content")
        with st.popover(_("Save my work"), type="tertiary"):
            own_work.download()
    if lesson.credit:
        st.caption(lesson.credit)


def _connection(place: Place) -> Connection:
    """A step's values are saved apart from Explore's, and afresh for each round of its question."""
    key = f"step/{place.lesson.key}/{place.id}"
    if not place.task.question:
        return boards.connect(key, place.board(True), place.board(True).link(), key)
    attempts = _attempts(place)
    closing, key = attempts.closing, f"{key}/{attempts.round}"
    board = place.board(revealed=closing is not None)
    link = board.link()
    if isinstance(attempts.question, Goal) and closing == GAVE_UP:
        key, link = f"{key}/solution", place.solution_link
    elif isinstance(attempts.question, Goal) and closing:
        with suppress(InputError):  # the board that met the goal, if this step can show it
            link = board.link(**vars(board.read(closing)))
        # Saved apart from an unfinished try, since the goal may have been met somewhere else.
        return boards.connect(key, board, link, f"{key}/reached")
    return boards.connect(key, board, link, key)


def picture(place: Place) -> None:
    _picture(place, _connection(place))


@st.fragment
def _picture(place: Place, connection: Connection) -> None:
    """An edit reruns only this, unless it reaches the goal."""
    goal = place.task.question
    if boards.listen(connection) and isinstance(goal, Goal):
        attempts = _attempts(place)
        if attempts.closing is None and attempts.is_right(connection.link):
            asking.respond(progress.answer_key(place.lesson, goal), attempts, connection.link)
            st.rerun()
    boards.draw(connection)
