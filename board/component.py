"""Put a board on the page and follow its edits.

The browser owns the values. Python hears of them when a gesture ends, and changes them only by
an offer, which the browser applies to the values that the learner has not touched since.
"""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from metrics import InputError

from .assets import component
from .inputs import Values
from .paste import paste
from .recording import pack
from .scene import Board


@dataclass
class Connection:
    """What the server knows of one visitor's board."""

    key: str
    board: Board
    link: str
    kept: bool = True  # whether the browser puts the values in the address bar and its storage
    offer: dict[str, Any] | None = None
    _heard: str = ""

    @property
    def values(self) -> Values:
        return self.board.read(self.link)

    def load(self, link: str, note: str = "", *, scroll: bool = False) -> None:
        """Offer the browser new values."""
        self.offer = {"id": secrets.token_hex(4), "link": link, "note": note, "scroll": scroll}

    def listen(self, state: Mapping[str, Any] | None) -> bool:
        """Take in the widget's state. True if it brings a new edit, made by hand."""
        message = (state or {}).get("edit")
        if not message or message["id"] == self._heard:
            return False
        self._heard = message["id"]
        with suppress(InputError):  # the browser checks first, so only a foreign client gets here
            self.board.read(message["link"])
            self.link = message["link"]
        if self.offer and self.offer["id"] == message.get("taken"):
            self.offer = None
        # The browser repeats a block until it is answered, so it can wait for another offer.
        if (block := message.get("paste")) and not self.offer:
            self.offer = {"id": block["id"], "basis": block["link"], **paste(self.board, block)}
        return bool(message.get("byHand"))

    def draw(self, *, banner: Mapping[str, Any] | None = None, flags: str = "") -> None:
        """`banner` is a line over the board. `flags` join the values in the address bar."""
        if self.offer:
            # Not in `load`: a button's callback runs before an edit in the same message is heard.
            self.offer.setdefault("basis", self.link)
        late = self.board.late_values(self.values)
        component("board/main.js")(
            key=self.widget,
            on_edit_change=lambda: None,  # declares the state; `listen` reads it
            data={
                "key": self.key,
                "spec": self.board.spec,
                "kept": self.kept,
                "link": self.link,
                "late": {name: pack(value) for name, value in late.items()},
                "offer": self.offer,
                "banner": banner,
                "flags": flags,
                "run": secrets.token_hex(8),  # so that the browser hears of every rerun
            },
        )

    @property
    def widget(self) -> str:
        return f"board-{self.key}"
