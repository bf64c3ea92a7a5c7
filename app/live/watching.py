"""Redraws each phone and projector when its room changes.

One thread asks the store on behalf of all visitors. If each phone asked for itself, a lecture hall
would use half a core while nothing happened.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from app import streamlit_internals
from rooms.database import RoomError
from rooms.store import Stamp

from .server import store

PERIOD, SWEEP_PERIOD = 0.25, 60  # seconds
PROJECTOR_REST = 0.3  # seconds between its runs, each of which costs as much as ten votes
UNKNOWN: Stamp = (0, 0, 0)  # matches no room, for a page that could not reach the store


@dataclass(frozen=True)
class _Watch:
    code: str
    learner: int | None
    drawn: Stamp | None  # None if the room is missing
    rerun: Callable[[], None]
    not_before: float


_watches: dict[str, _Watch] = {}  # by session
_hurry, _started = threading.Event(), threading.Lock()


def watch(code: str, learner: int | None, drawn: Stamp | None) -> None:
    """Run the calling fragment or page again once the stamp is no longer the one that is drawn."""
    rest = PROJECTOR_REST if learner is None else 0
    session = streamlit_internals.session_id()
    # Under load the page may have been drawn again by the time that the rerun's turn comes.
    rerun = streamlit_internals.later_rerun(lambda: _watches.get(session) is watching)
    _watches[session] = watching = _Watch(code, learner, drawn, rerun, time.time() + rest)


def start_run() -> None:
    """A page that still wants to watch says so again."""
    if _started.acquire(blocking=False):
        threading.Thread(target=_keep_looking, name="rooms", daemon=True).start()
    stop()


def stop() -> None:
    """Call it before drawing again. A watch on an old stamp would rerun the page without end."""
    _watches.pop(streamlit_internals.session_id(), None)


def hurry() -> None:
    """Look now, since a teacher has just changed something."""
    _hurry.set()


def _keep_looking() -> None:
    swept = 0.0
    while True:
        _hurry.wait(PERIOD)
        _hurry.clear()
        try:
            if time.time() > swept + SWEEP_PERIOD:
                swept = time.time()
                store().sweep()
            _look()
        except RoomError:
            time.sleep(2)  # the store has logged why
        except Exception:  # if this thread ended, every class would freeze
            logging.getLogger(__name__).exception("Live classes could not be redrawn.")
            time.sleep(2)


def _look() -> None:
    watches, now = _watches.copy(), time.time()
    if not watches:
        return
    stamps = store().stamps({watch.code for watch in watches.values()})
    for session, watch in watches.items():
        if _watches.get(session) is not watch:
            continue  # it has been drawn again since
        if not streamlit_internals.is_connected(session):
            _watches.pop(session, None)  # a page that reconnects runs again anyway
        elif stamps.get((watch.code, watch.learner)) != watch.drawn and now >= watch.not_before:
            watch.rerun()
