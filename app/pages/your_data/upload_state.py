"""What the page holds for one visitor, and how new input takes the place of the old."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from metrics import InputError
from metrics.reading import Ambiguous
from metrics.reading.context import Progress

from . import budget, memory
from .dataset import Dataset
from .samples import first_sample
from .source import Source


@dataclass
class UploadState:
    data: Dataset = field(default_factory=first_sample)
    set_aside: Dataset | None = None  # an edited table that new input replaced
    pending: Source | None = None  # input that has not been read yet
    question: Ambiguous | None = None  # what `pending` waits for
    refused: Source | None = None  # text that could not be read, and may be with other settings
    problem: str = ""
    uploads: int = 0
    files_seen: list[tuple[str, int]] = field(default_factory=list)  # as the browser listed them
    started: bool = False

    def set_pending(self, source: Source | None) -> None:
        self.pending, self.question, self.refused, self.problem = source, None, None, ""
        if source:
            budget.watch(source)

    def refuse(self, name: str, cause: str) -> None:
        self.set_pending(None)
        self.problem = f"{name} was not opened. {cause} The data below is unchanged."

    def answer(self, key: str, option: str) -> None:
        if source := self.pending:
            self.set_pending(replace(source, answers={**source.answers, key: option}))

    def correct(self, source: Source, answers: Mapping[str, str]) -> None:
        """Read `source` again with these answers. The visitor has seen it, so it opens as it is."""
        self.set_pending(replace(source, answers={**answers, "unscored": "open"}))

    def choose_sheet(self, sheet: str) -> None:
        if source := self.data.source:
            self.set_pending(replace(source, answers={"sheet": sheet}))

    def open(self, data: Dataset) -> None:
        if data is self.set_aside:
            self.set_aside = None
        if self.data.edited:
            self.set_aside = self.data
        else:
            self.data.close()
        self.data = data
        budget.watch(data)
        self.set_pending(None)

    def read(self, progress: Progress | None = None) -> None:
        """Open what is pending. If that fails or raises a question, the data stays as it is."""
        if not (source := self.pending) or self.question:
            return
        if not source.is_light:
            budget.make_room(source.room)
            memory.release()
        try:
            data = _read(source, progress)
        except Ambiguous as error:
            # A copy, because the traceback of the original holds all that was read so far.
            self.question = Ambiguous(error.key, error.question, error.options)
        except InputError as error:
            self.refuse(source.name, str(error))
            self.refused = source if source.is_text else None
        else:
            old = self.data
            if old.source and old.source.content is source.content and old.sheet == data.sheet:
                data.choose(old.choices)
            self.open(data)
        if not source.is_light:
            memory.release()


def _read(source: Source, progress: Progress | None) -> Dataset:
    table = source.read(progress)
    if not any(table.frame[name].notna().any() for name in table.numeric):
        raise InputError("It has no column of numbers.")
    data = Dataset(source.name, table, source)
    if data.problem and len(data.columns) == 1 and len(table.sheets) < 2:
        raise InputError(data.problem)
    if data.problem and "unscored" not in source.answers:
        raise Ambiguous("unscored", data.problem, {"open": "Open it anyway, to fit a model"})
    return data
