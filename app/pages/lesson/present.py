"""A lesson on a projector: the same steps in large type. Nothing is saved.

The address holds the place and whether its answer is revealed, so a reload or a restart keeps both.
"""

import string
from functools import partial

import streamlit as st

from app import asking, boards, buttons, catalogue, navigation, session, sharing
from app.components import styles
from app.words import linked
from board import _
from board.connection import Connection
from course import Goal, Lesson, MultipleChoice, Question
from course.lesson import Place

from . import explore, guided

_STYLES = styles("page/presenting.css")


def query(place: Place, revealed: bool = False) -> str:
    at = place.lesson.at(f"ask={place.id}") if place.task.question else place.query
    return f"present=1&{at}&reveal=1" if revealed else f"present=1&{at}"


def draw(lesson: Lesson) -> None:
    place, revealed = _current(lesson)
    prepared = _is_prepared(lesson)
    if prepared:
        link = explore.linked_values(lesson)
        connection = boards.connect(f"present/{lesson.key}", lesson.board, link, in_address=True)
    else:
        place = place or lesson.places[0]
        session.browser().rename(query(place, revealed))
        connection = _connection(place, revealed)
    boards.listen(connection)
    st.html(_STYLES)
    with st.container(key="slide"):
        with st.container(key="step"), st.container(key="words", gap="xsmall"):
            if place and not prepared:  # a step's words are about its own numbers
                guided.words(place)
            if place and place.task.question:
                _question(place.task.question, revealed)
        if prepared or (place and place.task.scene):
            with st.container(key="picture"):
                boards.live(connection)
        with st.container(horizontal=True, vertical_alignment="center", key="remote"):
            buttons.button(_("Back"), "step-back", partial(_move, lesson, -1), disabled=not place)
            hidden = place and place.task.question and not revealed
            buttons.button(
                _("Reveal") if hidden else _("Next"),
                "step-next",
                partial(_move, lesson, 1),
                disabled=not (place and (hidden or place.moved(1))),
            )
            st.markdown(lesson.label, width="stretch")
            if after := catalogue.course().after(lesson):
                navigation.link(after.path, _("Next lesson"), "present=1")
            own = place.query if place and not prepared else ""
            sharing.button(lambda: own or connection.link)
            st.html(
                navigation.switch(own or lesson.at("explore=1"), _("Stop presenting")),
                width="content",
            )


def _current(lesson: Lesson) -> tuple[Place | None, bool]:
    address = session.browser().address
    place = lesson.find(address)
    return place, bool(place and place.task.question and address.get("reveal") == "1")


def _is_prepared(lesson: Lesson) -> bool:
    """Whether the link brings a board of the teacher's own, to show in place of the step's."""
    address = session.browser().address
    if "step" in address or not explore.has_values(lesson, address):
        return False
    linked = vars(lesson.board.read(explore.linked_values(lesson)))
    linked.pop("view", None)  # a step has the right view of the same numbers
    return not lesson.find(address) or lesson.board.link(**linked) != lesson.board.link()


def _move(lesson: Lesson, by: int) -> None:
    """A question takes two presses: one asks it, and one reveals its answer."""
    place, revealed = _current(lesson)
    browser, board = session.browser(), session.visit().board
    if not place:
        return
    revealing, hiding = by > 0 and not revealed, by < 0 and revealed
    if place.task.question and (revealing or hiding):
        values = f"&{board.link}" if board and _is_prepared(lesson) else ""
        browser.go(query(place, revealing) + values)
    elif target := place.moved(by):
        browser.go(query(target))


def _connection(place: Place, revealed: bool) -> Connection:
    key, goal = f"present/{place.lesson.key}/{place.id}", place.task.question
    board = place.board(revealed or not goal)
    link = board.link()
    if revealed and isinstance(goal, Goal):
        # A goal's answer is a board. Show one, unless the class has found its own.
        if (theirs := session.visit().board) and theirs.key == key:
            boards.listen(theirs)
            link = theirs.link
        if not place.lesson.mark(goal, link).right:
            link = place.solution_link
        key = f"{key}/solution"
    return boards.connect(key, board, link)


def _question(question: Question, revealed: bool) -> None:
    options = question.options if isinstance(question, MultipleChoice) else ()
    # Letters let a class vote by calling them out.
    lettered = list(zip(string.ascii_uppercase, options, strict=False))
    with st.container(key="question-slide", gap="xsmall"):
        st.markdown(f"**{asking.lead(question)}** {linked(question.prompt)}")
        if revealed:
            letter = "".join(f"**{letter}**&ensp;" for letter, option in lettered if option.right)
            st.success(letter + linked(question.solution))
        elif lettered:
            st.markdown("\n\n".join(f"**{letter}**&ensp;{o.text}" for letter, o in lettered))
