"""While the teacher lets the class go at its own pace: the guided lesson, which the room hears."""

from contextlib import suppress
from functools import partial

import streamlit as st

from app import asking, buttons, session
from app.live.server import store
from app.pages.lesson import guided
from board import _, links
from course import Lesson, progress
from course.lesson import Place
from rooms.database import RoomError
from rooms.showing import question_key
from rooms.store import Seat


def draw(seat: Seat, secret: str, lesson: Lesson) -> None:
    storage = session.browser().storage
    while storage.responded:
        store().add_try(seat.code, secret, *storage.responded[0])
        del storage.responded[0]
        storage.save_variant(lesson)
    place = lesson.find(links.parse(seat.position)) or lesson.places[0]
    with st.container(key="step"):
        with st.container(key="words", gap="xsmall"):
            guided.words(place)
            if question := place.task.question:
                asking.ask(
                    question_key(place), progress.attempts(storage.entries, lesson, question)
                )
        with st.container(horizontal=True, horizontal_alignment="distribute", key="step-buttons"):
            for label, key, by in ((_("Back"), "step-back", -1), (_("Next"), "step-next", 1)):
                move = partial(_move, seat, secret, target := place.moved(by))
                buttons.button(label, key, move, disabled=not target)
    if place.task.scene:
        with st.container(key="picture"):
            guided.picture(place)


def _move(seat: Seat, secret: str, target: Place | None) -> None:
    if target:
        with suppress(RoomError):  # the page is drawn next, and says what is wrong
            store().move(seat.code, secret, target.position)
