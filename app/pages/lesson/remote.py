"""The buttons under a slide, and what a press of Back or Next does."""

from functools import partial

import streamlit as st

from app import buttons, catalogue, chosen_language, navigation, session, sharing
from board import _
from board.connection import Connection
from course import Goal, Lesson
from course.lesson import Place
from rooms.showing import Stage
from rooms.store import Room

from . import hosting, slide_address


def draw(
    lesson: Lesson, place: Place | None, revealed: bool, room: Room | None, connection: Connection
) -> None:
    back, onward = _presses(place, revealed, room)
    with st.container(horizontal=True, vertical_alignment="center", key="remote"):
        for label, key, by in ((back, "step-back", -1), (onward, "step-next", 1)):
            move = partial(_move, lesson, by, live=bool(room))
            buttons.button(label or _("Next"), key, move, disabled=not (label and place))
        st.markdown(lesson.label, width="stretch")
        if not room:
            start = partial(hosting.start, lesson, place)
            buttons.button(_("Start a live class"), "start-class", start)
        if after := catalogue.after(lesson):
            navigation.link(after.path, _("Next lesson"), after.at("present=1"))
        buttons.panel(
            "languages", _("Language"), partial(chosen_language.menu, "slide"), type="tertiary"
        )
        own = place.query if place and not slide_address.is_prepared(lesson) else ""
        sharing.button(lambda: own or lesson.with_values(connection.link))
        stop = navigation.switch(own or lesson.at("explore=1"), _("Stop presenting"))
        st.html(stop, width="content")


def _presses(place: Place | None, revealed: bool, room: Room | None) -> tuple[str, str]:
    """What Back and Next will do. Nothing stands for a Next that leads nowhere."""
    back, onward = _("Back"), _("Next") if place and place.moved(1) else ""
    if not place:
        return back, onward
    if not room:
        return back, _("Reveal") if place.task.question and not revealed else onward
    if session.own(hosting.Projector).shows_code:
        return back, _("Show the picture")
    before, after = (hosting.next_poll(room.showing, place, by) for by in (-1, 1))
    is_board = isinstance(place.task.question, Goal)
    labels = {
        Stage.BEST: _("Show the best five"),
        Stage.CLOSED: _("Close voting"),
        Stage.RESULTS: _("Close and show the average") if is_board else _("Show results"),
        Stage.ANSWER: _("Reveal"),
    }
    back = _("Vote again") if before and not is_board else back
    return back, labels[after.stage] if after else onward


def _move(lesson: Lesson, by: int, *, live: bool) -> None:
    """A question takes two presses: one asks it, and one reveals its answer. A vote takes more."""
    place, revealed = slide_address.current(lesson)
    browser, board = session.browser(), session.visit().board
    if not place or (live and hosting.advance(lesson, place, by)):
        return
    revealing, hiding = by > 0 and not revealed, by < 0 and revealed
    if not live and place.task.question and (revealing or hiding):
        values = f"&{board.link}" if board and slide_address.is_prepared(lesson) else ""
        browser.go(slide_address.query(place, revealing) + values)
    elif target := place.moved(by):
        browser.go(slide_address.query(target))
