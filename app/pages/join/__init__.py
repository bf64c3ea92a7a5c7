"""A learner's phone in a live class."""

import html
import random

import streamlit as st

from app import catalogue, session
from app.components import component
from app.live import watching
from app.live.server import store
from board import _, links
from metrics import InputError
from rooms import codes
from rooms.database import RoomError, Unreachable
from rooms.store import NoSuchRoom, Seat

from . import entering, following, own_pace


def draw() -> None:
    browser = session.browser()
    if not browser.has_reported():
        return
    typed = browser.address.get("room", "")
    if not (code := codes.read_code(typed)):
        entering.form(entering.not_a_code() if typed else "")
    elif secret := entering.secret():
        _in_class(code, secret)


@st.fragment
def _in_class(code: str, secret: str) -> None:
    """A vote, or a move of the teacher's, reruns only this."""
    if code != codes.read_code(session.browser().address.get("room", "")):
        st.rerun()  # the learner has typed another code
    watching.stop()
    try:
        seat = store().seat(code, secret) or entering.join(code, secret)
        _step(seat, secret)
    except (RoomError, InputError) as error:
        problem = str(error)
        if isinstance(error, Unreachable):
            watching.watch(code, None, watching.UNKNOWN)
        elif isinstance(error, NoSuchRoom) and entering.has_been_in(code):
            watching.watch(code, None, None)
            problem = _(
                "The server has lost this class, or it is more than 24 hours old. Your answers "
                "are in your own work. If your teacher starts it again, this page rejoins."
            )
        entering.form(problem)
    else:
        watching.watch(code, seat.number, seat.stamp)
    _tell_browser()


def _step(seat: Seat, secret: str) -> None:
    showing = seat.showing
    path, variant = showing.lessons[showing.lesson]
    lesson = catalogue.lesson_at(path, links.parse(variant))
    name = _("You are {nickname}", nickname=codes.nickname(seat.code, seat.number))
    with st.container(key="lesson"):
        st.html(
            f'<div class="lesson-heading live-heading"><h1>{html.escape(lesson.label)}</h1>'
            f"<p data-nickname>{html.escape(name)}</p></div>"
        )
        if showing.own_pace:
            own_pace.draw(seat, secret, lesson)
        else:
            following.draw(seat, secret, lesson.find(links.parse(showing.position)))


def _tell_browser() -> None:
    """The frame passes requests on only when the whole page runs."""
    if session.browser().storage.edited:
        # Its "done" does run the whole page, which a hall of phones must not do at once.
        request = session.browser().request() | {"patience": random.randint(20_000, 60_000)}
        component("page/main.js")(key="class-request", data=request)
