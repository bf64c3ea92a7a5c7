"""All visitors' large tables share one budget. One that gives way is read again when needed."""

import gc
import threading
import time
import weakref
from functools import cache
from typing import Protocol

from app import streamlit_internals

from . import memory
from .turns import turn

TOTAL = 120_000_000  # bytes; a single table may take more, and is then the only one
IDLE, SWEEP = 180, 45  # seconds


class Unloadable(Protocol):
    size: int

    def unload(self) -> None: ...


# When each loaded table was last used. Touch this only during a turn.
_used: weakref.WeakKeyDictionary[Unloadable, float] = weakref.WeakKeyDictionary()
_watched: weakref.WeakSet[object] = weakref.WeakSet()


def use(table: Unloadable) -> None:
    """Count a loaded table, and unload others until they all fit."""
    with turn():
        _used.pop(table, None)
        make_room(table.size)
        _used[table] = time.monotonic()


def make_room(size: int) -> None:
    """Unload the tables that have gone unused the longest, until `size` more bytes fit."""
    with turn():
        tables = list(_used)  # in the order of their last use
        while tables and size + sum(table.size for table in tables) > TOTAL:
            _unload(tables.pop(0))


def watch(upload: object) -> None:
    """Keep sweeping for as long as this exists."""
    _watched.add(upload)
    _start_sweeping()


def sweep() -> None:
    """Unload idle tables, and free all that departed visitors left."""
    with turn():
        for table, used in list(_used.items()):
            if time.monotonic() - used > IDLE:
                _unload(table)
    streamlit_internals.drop_expired_sessions()
    gc.collect()  # a session refers to itself, and an idle server never collects
    memory.release()


def _unload(table: Unloadable) -> None:
    del _used[table]
    table.unload()


@cache
def _start_sweeping() -> None:
    def forever() -> None:
        while True:
            time.sleep(SWEEP)
            if _watched:
                sweep()

    threading.Thread(target=forever, name="Your data: sweep", daemon=True).start()
