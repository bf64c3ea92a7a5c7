"""The cells of a source as text: what every kind of source is turned into."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..input_error import InputError
from .context import ReadContext, quote
from .limits import HEAD, MAX_COLUMNS, check_shape
from .lists import Lists, NumberedRow, sideways

Cells: TypeAlias = Any  # an Arrow column of strings
Mask = NDArray[np.bool_]

_BATCH = 50_000  # cells held as Python strings at a time


@dataclass
class RawTable:
    """Trimmed cells, without empty rows. A cell past the end of a short line is null."""

    columns: list[Cells]
    lines: NDArray[np.integer]
    separator: str  # "" where cells came already apart
    place: str = "line"  # what `lines` counts: "line", "row" or "position"
    header: list[str] | None = None  # [] for none, and None until that is known
    header_line: int | None = None
    skipped: dict[int, tuple[str, list[str]]] = field(default_factory=dict)  # why, and the cells
    quoted_labels: bool = False  # whether rows start with a quote, as R's row names do
    quoted_nas: int = 0  # how many cells are "NA" in quotes, which R writes for a label

    def rows(self, rows: Sequence[int]) -> list[list[str]]:
        first, span = min(rows, default=0), np.array(rows, int)
        near = (cells.slice(first, max(rows, default=0) + 1 - first) for cells in self.columns)
        columns = [cells.take(span - first).to_pylist() for cells in near]
        return [[cell for cell in row if cell is not None] for row in zip(*columns, strict=True)]

    def head(self) -> list[list[str]]:
        return self.rows(range(min(HEAD, len(self.lines))))

    def describe(self, row: int) -> str:
        return f"{self.place.capitalize()} {self.lines[row]}, {quote(*self.rows([row])[0])},"

    def find(self, lines: Iterable[int]) -> list[int]:
        wanted = list(lines)
        return np.flatnonzero(np.isin(self.lines, wanted)).tolist() if wanted else []

    def skip(self, reasons: Mapping[int, str]) -> None:
        """Take rows out of the table. The header's reason is empty."""
        if not reasons:
            return
        for (row, reason), cells in zip(reasons.items(), self.rows(list(reasons)), strict=True):
            if reason:
                self.skipped[int(self.lines[row])] = reason, cells
        kept = np.ones(len(self.lines), bool)
        kept[list(reasons)] = False
        self.keep(kept)

    def keep(self, rows: Mask) -> None:
        first, count = int(rows.argmax()), np.count_nonzero(rows)
        unbroken = rows[first : first + count].all()
        for index, cells in enumerate(self.columns):  # one at a time, to free each as it goes
            self.columns[index] = cells.slice(first, count) if unbroken else cells.filter(rows)
        self.lines = self.lines[first : first + count] if unbroken else self.lines[rows]


def matches(cells: Cells, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(cells, pattern).fill_null(False))


def filled(cells: Cells) -> Mask:
    return np.asarray(pc.binary_length(cells)) > 0


def from_rows(
    rows: Iterable[NumberedRow], separator: str, context: ReadContext, place: str = "line"
) -> RawTable:
    """Gather rows of any length. A few long rows are lists, and become columns."""
    trimmed = ((line, [cell.strip() for cell in cells]) for line, cells in rows)
    rest = (row for row in trimmed if any(row[1]))
    turned = context.answers.get("layout") == "lists"
    head: list[NumberedRow] = []
    for row in islice(rest, MAX_COLUMNS + 1 if turned else HEAD):
        head.append(row)
        if sum(len(cells) for _, cells in head) > 20 * _BATCH:
            check_shape(len(head), max(len(cells) for _, cells in head))
    if (turned or len(head) < HEAD) and (lists := sideways(head, separator, context)):
        return from_lists(lists, separator, context)

    columns: list[list[Cells]] = []
    lines: list[int] = []
    batch: list[list[str]] = []
    width = 1

    def store() -> None:
        check_shape(len(lines), width)
        before = len(lines) - len(batch)
        columns.extend([pa.nulls(before, pa.string())] for _ in range(width - len(columns)))
        for chunks, cells in zip_longest(columns, zip_longest(*batch)):
            chunks.append(pa.array(cells or [None] * len(batch), pa.string()))
        batch.clear()

    for line, cells in chain(head, rest):
        lines.append(line)
        batch.append(cells)
        width = max(width, len(cells))
        if len(batch) * width > _BATCH:
            store()
    store()
    return RawTable([pa.chunked_array(c) for c in columns], np.array(lines, int), separator, place)


def from_lists(lists: Lists, separator: str, context: ReadContext) -> RawTable:
    """Make a column of each list. A list's name may be empty."""
    size = len(lists[0][1])
    check_shape(size, len(lists))
    for name, values in lists:
        if len(values) != size:
            first = quote(lists[0][0]) if lists[0][0] else "The first list"
            raise InputError(
                f"{first} has {size:,} values but {quote(name) if name else 'another'} has "
                f"{len(values):,}. The lists must be equally long."
            )
    context.note_surprise("Each list of values was read as a column.")
    names = [name for name, _ in lists]
    columns = [pa.chunked_array([values], pa.string()) for _, values in lists]
    places = np.arange(1, size + 1)
    return RawTable(columns, places, separator, "position", names if any(names) else [])
