"""What the page holds for one visitor, and how new input takes the place of the old."""

from dataclasses import dataclass, field, replace

from metrics import InputError
from metrics.reading import Ambiguous, read_table
from metrics.reading.dialogue import Progress

from .dataset import Dataset, Source
from .samples import first_sample


@dataclass
class Desk:
    data: Dataset = field(default_factory=first_sample)
    set_aside: Dataset | None = None  # an edited table that new input replaced: it has no file
    waiting: Source | None = None  # input that has not been read yet
    question: Ambiguous | None = None  # what `waiting` waits for
    problem: str = ""
    uploads: int = 0

    def offer(self, source: Source | None) -> None:
        self.waiting, self.question, self.problem = source, None, ""

    def answer(self, key: str, option: str) -> None:
        if source := self.waiting:
            self.offer(replace(source, answers={**source.answers, key: option}))

    def choose_sheet(self, sheet: str) -> None:
        if source := self.data.workbook:
            self.offer(replace(source, answers={"sheet": sheet}))

    def open(self, data: Dataset) -> None:
        if data is self.set_aside:
            self.set_aside = None
        if self.data.edited:
            self.set_aside = self.data
        else:
            self.data.close()
        self.data = data
        self.offer(None)

    def read(self, progress: Progress | None = None) -> None:
        """Open what is waiting. If that fails or raises a question, the data stays as it is."""
        if not (source := self.waiting) or self.question:
            return
        try:
            self.open(_read(source, progress))
        except Ambiguous as error:
            # A copy, because the traceback of the original holds all that was read so far.
            self.question = Ambiguous(error.key, error.question, error.options)
        except InputError as error:
            self.offer(None)
            self.problem = f"{source.name} was not opened. {error}"


def _read(source: Source, progress: Progress | None) -> Dataset:
    table = read_table(source.content, answers=source.answers, progress=progress)
    if not any(table.frame[name].notna().any() for name in table.numeric):
        raise InputError("It has no column of numbers.")
    data = Dataset(source.name, table)
    if data.problem and len(data.columns) == 1 and len(table.sheets) < 2:
        raise InputError(data.problem)
    if data.problem and "unscored" not in source.answers:
        raise Ambiguous("unscored", data.problem, {"open": "Open it anyway, to fit a model"})
    if len(table.sheets) > 1:
        data.workbook = source
    return data
