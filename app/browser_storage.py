"""The server's copy of the work saved in the learner's browser (assets/page/browser_storage.js).

The browser holds the truth. It reports its entries, and makes a change only to the text that the
change was worked out from. If another tab got there first, the edit is worked out again.
"""

import json
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from course import Lesson
from course.attempts import Attempts, read_responses
from course.progress import Edit, variant_key


@dataclass
class BrowserStorage:
    entries: dict[str, str] = field(default_factory=dict)  # with the pending edits made
    kinds: Collection[str] = ()  # what the last report covered; a key starts with its kind
    blocked: bool = False
    edited: bool = False  # since the changes were last sent
    # The key and text of each response since the page last took them, as a live class does.
    responded: list[tuple[str, str]] = field(default_factory=list)
    _reported: Mapping[str, str] = field(default_factory=dict)
    _pending: dict[str, tuple[str, Edit]] = field(default_factory=dict)

    def edit(self, key: str, edit: Edit) -> None:
        self._pending[secrets.token_hex(4)] = key, edit
        self.edited = True
        self.entries[key] = edit(self.entries.get(key))

    def save(self, key: str, text: str) -> None:
        """Set an entry. One whose key starts with `tab/` lasts only until that tab reloads."""
        if self.entries.get(key) != text:
            self.edit(key, lambda entry: text)

    def save_variant(self, lesson: Lesson) -> None:
        """Work on an example or an activity can't be marked without it."""
        if lesson.variant:
            self.save(variant_key(lesson), lesson.variant)

    def respond(self, key: str, attempts: Attempts, response: str) -> None:
        """Add a response to a question's entry."""

        def added(entry: str | None) -> str:
            return json.dumps(replace(attempts, responses=read_responses(entry)).plus(response))

        self.edit(key, added)
        self.responded.append((key, response))

    def confirmed(self, key: str) -> str | None:
        """An entry as the browser last told it, where `entries` may yet lose to another tab."""
        return self._reported.get(key)

    def hear(self, report: Mapping[str, Any]) -> None:
        self.kinds, self.blocked = report["kinds"], report["blocked"]
        self._reported = dict(report["entries"])
        for done in report["done"]:
            self._pending.pop(done, None)
        self.entries = dict(self._reported) | {one["key"]: one["after"] for one in self.changes()}

    def changes(self) -> list[dict[str, Any]]:
        """What the browser has yet to do, in order."""
        latest: dict[str, str] = {}
        changes = []
        for id, (key, edit) in self._pending.items():
            before = latest.get(key, self._reported.get(key))
            latest[key] = edit(before)
            changes.append({"id": id, "key": key, "before": before, "after": latest[key]})
        return changes
