"""One table on the page, with what the visitor has chosen and edited in it."""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

import pandas as pd

from metrics import InputError, quote_name
from metrics.reading import Ambiguous, Table, choose_columns
from metrics.reading.names import role

from . import memory
from .editing import Editor
from .fitting import fitted
from .result import Result

MOST_MODELS = 10


@dataclass(frozen=True)
class Source:
    """Something to read, with the answers given so far to the reader's questions."""

    name: str
    content: bytes | str
    answers: dict[str, str] = field(default_factory=dict)


class Dataset:
    def __init__(self, name: str, table: Table) -> None:
        self.name, self.as_read, self.table = name, table, table
        self.id = secrets.token_hex(4)  # in widgets' keys, so that none outlives its table
        self.workbook: Source | None = None  # kept only while there is another sheet to choose
        self.editor: Editor | None = None
        self.tab = "Score"
        self.p: int | None = None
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
        self.predicted = self.models[0] if self.models else None
        self._first_choice = self.actual, self.predicted
        self.response = self.actual or table.numeric[-1]
        others = [name for name in self.columns if name != self.response]
        inputs = [name for name in others if name in table.numeric and not role(name)]
        self.predictors = (inputs or self.models)[:1]
        self.formula = ""
        self.write_formula()
        self._asked: tuple[Callable[..., Result], tuple[Hashable, ...]] = fitted, (self.formula,)
        self._result: Result | None = None

    @property
    def columns(self) -> list[str]:
        return list(self.table.frame.columns)

    @property
    def edited(self) -> bool:
        return self.table is not self.as_read and not self.table.frame.equals(self.as_read.frame)

    @property
    def notes(self) -> list[str]:
        """What was read and how, in sentences."""
        how = [self.how] * (bool(self.how) and (self.actual, self.predicted) == self._first_choice)
        edits = ["The table was edited on the board after it was read."] * self.edited
        return [*self.table.notes, *how, *edits]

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

    def replace_table(self, table: Table) -> None:
        self.table, self._result = table, None

    def undo_edits(self) -> None:
        self.editor = None
        self.replace_table(self.as_read)

    def ask(self, make: Callable[..., Result], *choices: Hashable) -> Result:
        """Make `make(table, *choices)` the question that `result` answers."""
        if self._asked != (make, choices):
            self._asked, self._result = (make, choices), None
        return self.result

    @property
    def result(self) -> Result:
        """Worked out again only after a change. Nothing else keeps it, so it is freed at once."""
        if not (result := self._result):
            make, choices = self._asked
            result = self._result = make(self.table, *choices)
            if memory.is_large(self.table.frame):
                memory.release()
        return result

    def forget_result(self) -> None:
        self._result = None

    def close(self) -> None:
        """Free the rows now. The last run's widgets hold this object until the next run ends."""
        self.as_read, self.workbook = Table(pd.DataFrame(), False, []), None
        self.undo_edits()
