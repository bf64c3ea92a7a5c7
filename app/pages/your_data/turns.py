"""One visitor at a time does heavy work, so that a class can't exhaust the memory or the CPU."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_queue: deque[int] = deque()  # threads, in the order that they came; the first is at work
_changed = threading.Condition()
# A page's run lets go of Python's global lock hundreds of times, and each time has to wait this
# many seconds for a busy thread to hand it back.
_USUAL_SWITCH, _BUSY_SWITCH = sys.getswitchinterval(), 0.0005


@contextmanager
def turn(waiting: Callable[[int], object] = lambda ahead: None) -> Iterator[None]:
    """Wait for those who came earlier. Meanwhile `waiting` is told how many they are."""
    me = threading.get_ident()
    with _changed:
        already_mine = me in _queue
        if not already_mine:
            _queue.append(me)
    if already_mine:
        yield
        return
    try:
        while ahead := _ahead(me):
            waiting(ahead)  # Streamlit may end the run in here, if the visitor clicks or leaves
            with _changed:
                _changed.wait_for(lambda: _queue[0] == me, timeout=1)
        sys.setswitchinterval(_BUSY_SWITCH)
        yield
    finally:
        with _changed:
            if _queue[0] == me:
                sys.setswitchinterval(_USUAL_SWITCH)
            _queue.remove(me)
            _changed.notify_all()


def _ahead(thread: int) -> int:
    with _changed:
        return _queue.index(thread)
