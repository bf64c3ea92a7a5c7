"""The teacher's end of a live class. Only this browser holds the secret that drives the room."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from app import session
from app.live import watching
from app.live.server import store
from board import _
from course import Lesson
from course.lesson import Place
from rooms import codes
from rooms.database import RoomError, Unreachable
from rooms.showing import Poll, Showing, question_key
from rooms.store import LIFETIME, Room

SECRET = "room/teacher"  # when the class began, and its secret
# What this tab last sent the class to. A tab left open on another step must not pull it back.
SENT_TO = "tab/class"


@dataclass
class Projector:
    shows_code: bool = False
    problem: str = ""


def secret() -> str:
    began, _space, found = session.browser().storage.entries.get(SECRET, "").partition(" ")
    return found if began.isdecimal() and time.time() < int(began) + LIFETIME else ""


def room(lesson: Lesson, place: Place | None) -> Room | None:
    """The teacher's class, if they have one, which goes to this place if this tab has just come."""
    if not secret():
        return None
    storage, here = session.browser().storage, f"{lesson.key}?{place.position if place else ''}"
    code = codes.code_of(secret())
    try:
        if storage.entries.get(SENT_TO) != here:
            _change(lambda showing: showing.at(lesson, place))
            storage.save(SENT_TO, here)
        found = store().room(secret())
    except Unreachable:
        watching.watch(code, None, watching.UNKNOWN)
        raise
    watching.watch(code, None, found.stamp if found else None)
    return found


def start(lesson: Lesson, place: Place | None) -> None:
    projector, new = session.own(Projector), secret() or codes.new_secret()
    try:
        while not store().start(new, Showing().at(lesson, place)):
            new = codes.new_secret()
    except RoomError as error:
        projector.problem = str(error)
        return
    session.browser().storage.save(SECRET, f"{int(time.time())} {new}")
    projector.shows_code, projector.problem = True, ""


def end() -> None:
    store().end(secret())
    forget()
    watching.hurry()


def forget() -> None:
    session.own(Projector).problem = ""
    session.browser().storage.save(SECRET, "")


def advance(lesson: Lesson, place: Place, by: int) -> bool:
    """Take the vote a stage on or back. False if the press should change the step instead."""
    projector, moved = session.own(Projector), list[Poll]()
    if projector.shows_code:
        projector.shows_code = False
        return True

    def advanced(showing: Showing) -> Showing:
        showing = showing.at(lesson, place)
        if poll := next_poll(showing, place, by):
            moved.append(poll)
            return showing.with_poll(showing.question, poll)
        return showing

    try:
        _change(advanced)
    except RoomError:
        return True  # the page is drawn next, and says what is wrong
    return bool(moved)


def next_poll(showing: Showing, place: Place, by: int) -> Poll | None:
    if showing.own_pace or not place.task.question:
        return None
    return showing.poll(question_key(place)).moved(place.task, by)


def lead(lesson: Lesson, place: Place | None, *, own_pace: bool) -> None:
    """Bring the class to this place, and keep it with the teacher or let it go."""
    with suppress(RoomError):
        _change(lambda showing: replace(showing.at(lesson, place), own_pace=own_pace))


def lost() -> str:
    return _("The server has lost your class and its votes. Start it again, and the phones rejoin.")


def _change(edit: Callable[[Showing], Showing]) -> None:
    store().change(secret(), edit)
    watching.hurry()
