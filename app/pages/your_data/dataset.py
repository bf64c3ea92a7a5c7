"""One table on the page, with what the visitor has chosen and edited in it."""

import secrets
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from metrics import InputError, quote_name
from metrics.fitting.parser import parse
from metrics.reading import Ambiguous, DataTable, choose_columns
from metrics.reading.names import role

from . import budget, memory
from .editing import Editor
from .fitting import fitted
from .result import TabResult
from .source import Source
from .turns import turn

MOST_MODELS = 10
HEAVY = 1_000_000  # bytes
_TESTING = ("testing", "test_percent", "folds", "seed")
_CHOICES = ("tab", "actual", "predicted", "models", "p", "formula", *_TESTING)


class Dataset:
    def __init__(self, name: str, table: DataTable, source: Source | None = None) -> None:
        self.name, self.source, self.sheet = name, source, table.sheet
        self.size = memory.size(table.frame) + memory.size(table.text)
        self.columns, self.numeric = list(table.frame.columns), table.numeric
        self._as_read: DataTable | None = table
        self._edited: DataTable | None = None
        self.id = secrets.token_hex(4)  # in widgets' keys, so that none outlives its table
        self.editor: Editor | None = None
        self.tab = "Score"
        self.p: int | None = None
        self.testing, self.test_percent, self.folds, self.seed = False, 20, 5, 0
        self.actual: str | None = None
        self.models: list[str] = []
        self.how = self.doubt = self.problem = ""
        try:
            self.actual, predictions, self.how = choose_columns(table)
            self.models = predictions[:MOST_MODELS]
        except Ambiguous as error:
            self.doubt = error.question
        except InputError as error:
            self.problem, self.tab = str(error), "Fit"
        self._guessed = False
        try:
            choose_columns(table, guess=False)
        except InputError:
            self._guessed = bool(self.actual)
        self.predicted = self.models[0] if self.models else None
        self._first_choice = self.actual, self.predicted
        self.response = self.actual or table.numeric[-1]
        others = [name for name in self.columns if name != self.response]
        inputs = [name for name in others if name in table.numeric and not role(name)]
        self.predictors = (inputs or self.models)[:1]
        self.formula = ""
        self.write_formula()
        self._asked: tuple[Callable[..., TabResult], tuple[Hashable, ...]] = (
            fitted,
            (self.formula, None),
        )
        self._result: TabResult | None = None

    @property
    def is_heavy(self) -> bool:
        """Whether work on it waits its turn, and its memory counts toward the budget."""
        return self.source is not None and self.size > HEAVY

    @property
    def as_read(self) -> DataTable:
        if table := self._as_read:
            return table
        assert self.source
        with turn():
            budget.make_room(self.size)
            memory.release()
            table = self._as_read = self._as_read or self.source.read()
            budget.use(self)
        return table

    @property
    def table(self) -> DataTable:
        return self._edited or self.as_read

    @property
    def edited(self) -> bool:
        return self._edited is not None

    @property
    def choices(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _CHOICES}

    def choose(self, choices: Mapping[str, Any]) -> None:
        """Take over another reading's choices, as far as they suit these columns."""
        self.tab, self.p = choices.get("tab", self.tab), choices.get("p")
        for name in _TESTING:
            setattr(self, name, choices.get(name, getattr(self, name)))
        if {choices.get("actual"), choices.get("predicted")} <= set(self.numeric):
            self.actual, self.predicted = choices["actual"], choices["predicted"]
            self.models = [name for name in choices["models"] if name in self.numeric]
        with suppress(InputError):
            parse(choices.get("formula", ""), self.columns)
            self.formula = choices["formula"]

    @property
    def is_guess(self) -> bool:
        """Whether the columns being scored were picked out of several by their order alone."""
        return self._guessed and (self.actual, self.predicted) == self._first_choice

    @property
    def notes(self) -> list[str]:
        """What was read and how, in sentences."""
        notes = list(self.table.notes)
        if self.how and (self.actual, self.predicted) == self._first_choice:
            notes.append(self.how)
        if self.edited:
            notes.append("The table was edited on the board after it was read.")
        return notes

    def follow_actual(self) -> None:
        """Fill in the predictions that go with a newly chosen actual column."""
        self.models = [name for name in self.models if name != self.actual]
        if self.actual and self.predicted in (None, self.actual):
            try:
                found = choose_columns(self.table, {"actual": self.actual}).predicted
            except InputError:
                found = []
            self.models = found[:MOST_MODELS]
            self.predicted = found[0] if found else None

    def write_formula(self) -> None:
        self.predictors = [name for name in self.predictors if name != self.response]
        terms = " + ".join(map(quote_name, self.predictors)) or "1"
        self.formula = f"{quote_name(self.response)} ~ {terms}"

    def replace_table(self, table: DataTable) -> None:
        self._edited = None if table.frame.equals(self.as_read.frame) else table
        self._result = None

    def undo_edits(self) -> None:
        self.editor = self._edited = self._result = None

    def ask(self, make: Callable[..., TabResult], *choices: Hashable) -> TabResult:
        """Make `make(table, *choices)` the question that `result` answers."""
        if self._asked != (make, choices):
            self._asked, self._result = (make, choices), None
        return self.result

    @property
    def result(self) -> TabResult:
        """Worked out again only after a change. Nothing else keeps it, so it is freed at once."""
        if not (result := self._result):
            make, choices = self._asked
            result = self._result = make(self.table, *choices)
            if memory.is_large(self.table.frame):
                memory.release()
        return result

    def unload(self) -> None:
        """Free the rows. They are read again from the source when they are next needed."""
        if self.source:
            self._as_read = self._result = None

    def close(self) -> None:
        """Free the rows now. The last run's widgets hold this object until the next run ends."""
        self._as_read, self.source, self.size = DataTable(pd.DataFrame(), False, []), None, 0
        self.undo_edits()
