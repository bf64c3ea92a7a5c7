"""The server's end of one visitor's board.

The browser owns the values. Python hears of them when a gesture ends, and changes them only
after a paste. The browser applies that update to the values that have not been touched since.
"""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from metrics import InputError

from .inputs import Values
from .paste import paste
from .recording import pack
from .scene import Board


@dataclass
class Connection:
    key: str
    board: Board
    link: str  # the values, as the browser last told them
    storage_key: str = ""  # where the browser saves the values, if it does
    in_address: bool = False  # whether it also keeps them in the address bar
    crowd: dict[str, Any] | None = None  # `Crowd` in assets/board/types.d.ts
    pending_update: dict[str, Any] | None = None
    _heard: str = ""
    _has_spec: str = ""  # the id of the one that the latest edit was made on, until it is answered

    @property
    def values(self) -> Values:
        return self.board.read(self.link)

    def ignore(self, state: Mapping[str, Any] | None) -> None:
        """Pass over an edit that was made before this board opened."""
        self._heard = ((state or {}).get("edit") or {}).get("id", "")

    def listen(self, state: Mapping[str, Any] | None) -> bool:
        """Take in the component's state. True if it brings a new edit of this board."""
        message = (state or {}).get("edit")
        if not message or message["key"] != self.key or message["id"] == self._heard:
            return False
        self._heard, self._has_spec = message["id"], message.get("specId", "")
        with suppress(InputError):  # the browser checks first, so only a foreign client gets here
            self.board.read(message["link"])
            self.link = message["link"]
        if self.pending_update and self.pending_update["id"] == message.get("taken"):
            self.pending_update = None
        # The browser repeats a block until it is answered, so it can wait for an earlier one.
        if (block := message.get("paste")) and not self.pending_update:
            pasted = paste(self.board, block)
            self.pending_update = {"id": block["id"], "basis": block["link"], **pasted}
        return True

    def message(self) -> dict[str, Any]:
        """All that the browser is sent: `BoardData` in assets/board/types.d.ts."""
        late = self.board.late_values(self.values) if self.board.late else {}
        has_spec, self._has_spec = self._has_spec == self.board.spec_id, ""
        return {
            "key": self.key,
            "specId": self.board.spec_id,
            "spec": "" if has_spec else self.board.spec,
            "storageKey": self.storage_key,
            "inAddress": self.in_address,
            "link": self.link,
            "late": {name: pack(value) for name, value in late.items()},
            "crowd": self.crowd,
            "update": self.pending_update,
            "run": secrets.token_hex(8),  # so that the browser hears of every rerun
        }
