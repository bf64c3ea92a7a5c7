"""The server's view of the work saved in the learner's browser (assets/page/keeper.js).

The browser holds the truth. It reports its entries, and the server asks it for changes.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from board.assets import component

EVERYTHING = "*"


@dataclass
class Keeper:
    widget = "keeper"

    entries: dict[str, str] = field(default_factory=dict)
    kinds: Sequence[str] = ()  # which kinds of entry the last report covered
    blocked: bool = False
    _report: str = ""
    _pending: dict[str, tuple[str, str | None]] = field(default_factory=dict)

    def save(self, key: str, text: str | None) -> None:
        """Set an entry, or remove it with None. Call this before the page is drawn."""
        self._pending[secrets.token_hex(4)] = key, text
        self._apply(key, text)

    def listen(self, state: Mapping[str, Any] | None) -> None:
        report = (state or {}).get("report")
        if not report or report["id"] == self._report:
            return
        self._report, self.kinds, self.blocked = report["id"], report["kinds"], report["blocked"]
        self.entries = dict(report["entries"])
        for done in report["done"]:
            self._pending.pop(done, None)
        for key, text in self._pending.values():
            self._apply(key, text)

    def draw(self, kinds: Sequence[str]) -> None:
        component("page/keeper.js")(
            key=self.widget,
            on_report_change=lambda: None,  # declares the state; `listen` reads it
            data={"kinds": kinds, "heard": self._report, "changes": list(self._pending.items())},
        )

    def _apply(self, key: str, text: str | None) -> None:
        if key == EVERYTHING:
            self.entries = {}
        elif text is None:
            self.entries.pop(key, None)
        else:
            self.entries[key] = text
