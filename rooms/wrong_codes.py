"""A limit on guessing at codes."""

import time
from collections import Counter

from board import _

from .database import RoomError

# From one address. Every learner of a full room can get it wrong twice within the minute.
MOST_A_MINUTE = 2000


class WrongCodes:
    def __init__(self) -> None:
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def check(self, address: str) -> None:
        """Before any code is looked up. If a right one still got in, guessing could go on."""
        if (minute := int(time.time() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        if self._counts[address] >= MOST_A_MINUTE:
            raise RoomError(_("Too many wrong codes came from your network. Wait a minute."))

    def add(self, address: str) -> None:
        self._counts[address] += 1
