"""The line to one browser tab: its storage, its address bar and its downloads.

The tab's last report comes along with every action. So a server that has lost the session knows
at once where the learner is and what they have done. assets/page/main.js is the other end.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from board import links
from board.language import language

from .browser_storage import BrowserStorage

_ALWAYS_READ = ("answer", "place", "room", "tab")


@dataclass
class Browser:
    storage: BrowserStorage = field(default_factory=BrowserStorage)
    path: str | None = None  # the page on screen
    query: str = ""  # what follows the ? in its address
    base: str = ""  # the address of the home page, once the tab has reported
    paths: list[str] = field(default_factory=list)  # of all the pages
    # The names and sizes of the large files last given to an uploader, even if it refused them.
    chosen_files: list[tuple[str, int]] = field(default_factory=list)
    _kinds: set[str] = field(default_factory=set)
    _commands: list[dict[str, Any]] = field(default_factory=list)
    _heard: str = ""
    _unplaced: Mapping[str, Any] | None = None  # a report that `arrive` has yet to see

    @property
    def address(self) -> dict[str, str]:
        return links.parse(self.query)

    def hear(self, report: Mapping[str, Any] | None) -> None:
        self._kinds = set(_ALWAYS_READ)
        if not report or report["id"] == self._heard:
            return
        self._heard, self.base, self._unplaced = report["id"], report["base"], report
        self.storage.hear(report)
        self._commands = [one for one in self._commands if one["id"] not in report["done"]]

    def arrive(self, path: str, query: str) -> None:
        """After `hear`. Streamlit's own `query` is only up to date on the way into a page."""
        if path != self.path:
            self.path, self.query, self.chosen_files = path, query, []
            self._commands = [one for one in self._commands if "query" not in one]
        report, self._unplaced = self._unplaced, None
        if report and report["path"] == path:
            self.chosen_files = report["files"]
            if not any("query" in one for one in self._commands):
                self.query = report["query"]

    def has_reported(self, *kinds: str) -> bool:
        """Whether answers and those kinds of entry are known. If not, another run will follow."""
        self._kinds.update(kinds)
        return self._kinds.issubset(self.storage.kinds)

    def go(self, query: str) -> None:
        """Move within this page, so that the Back button returns."""
        self._command(query=query, path=self.path, replaces=None)
        self.query = query

    def rename(self, query: str) -> None:
        """Give the place on screen its proper address, unless the learner has just moved on."""
        if query != self.query:
            self._command(query=query, path=self.path, replaces=self.query)
            self.query = query

    def download(self, name: str, text: str) -> None:
        self._command(download=name, text=text)

    def start_over(self) -> None:
        """Clear all saved work, and reload every open tab."""
        self._command(clear=True)

    def request(self) -> dict[str, Any]:
        """`PageRequest` in assets/page/types.d.ts."""
        changes, self.storage.edited = self.storage.changes(), False
        return {
            "kinds": sorted(self._kinds | {one["key"].partition("/")[0] for one in changes}),
            "changes": changes,
            "commands": self._commands,
            "heard": self._heard,
            "path": self.path,
            "paths": self.paths,
            "language": language(),
            "run": secrets.token_hex(4),  # so that the browser hears of every rerun
        }

    def _command(self, **details: Any) -> None:
        self._commands.append({"id": secrets.token_hex(4), **details})
