"""The cells of a source as text: what every kind of source is turned into."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..errors import InputError
from .context import ReadContext, quote
from .limits import check_shape
from .names import names_both, role
from .number_patterns import is_number, is_word

Cells: TypeAlias = Any  # an Arrow column of strings, or of floats where all are plain numbers
Mask = NDArray[np.bool_]
NumberedRow = tuple[int, list[str]]  # its line in the source, and its cells

HEAD = 60  # the rows in which the separator and the header are looked for
_BATCH = 50_000  # cells held as Python strings at a time


@dataclass
class RawTable:
    """Trimmed cells, without empty rows. A cell past the end of a short line is null."""

    columns: list[Cells]
    lines: NDArray[np.integer]
    separator: str  # "" where cells came already apart
    place: str = "line"  # what `lines` counts: "line", "row" or "position"
    header: list[str] | None = None  # if already known, and not among the rows; [] for none

    def rows(self, start: int, count: int) -> list[list[str]]:
        columns = [column.slice(start, count).to_pylist() for column in self.columns]
        return [[as_text(c) for c in row if c is not None] for row in zip(*columns, strict=True)]

    def where(self, row: int) -> str:
        return f"{self.place.capitalize()} {self.lines[row]}"

    def keep(self, rows: Mask) -> None:
        kept = np.flatnonzero(rows)
        unbroken = len(kept) and kept[-1] - kept[0] == len(kept) - 1
        for index, cells in enumerate(self.columns):  # one at a time, to free each as it goes
            self.columns[index] = cells.slice(kept[0], len(kept)) if unbroken else cells.take(kept)
        self.lines = self.lines[kept]


def as_text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def matches(cells: Cells, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(cells, pattern).fill_null(False))


def filled(cells: Cells) -> Mask:
    if cells.type == pa.float64():
        return np.ones(len(cells), bool)
    return np.asarray(pc.binary_length(cells)) > 0


def from_rows(
    rows: Iterable[NumberedRow], separator: str, context: ReadContext, place: str = "line"
) -> RawTable:
    """Gather rows of any length. A few long rows are lists, and become columns."""
    trimmed = ((line, [cell.strip() for cell in cells]) for line, cells in rows)
    rest = (row for row in trimmed if any(row[1]))
    head: list[NumberedRow] = []
    for row in islice(rest, HEAD):
        head.append(row)
        if sum(len(cells) for _, cells in head) > 20 * _BATCH:
            check_shape(len(head), max(len(cells) for _, cells in head))
    if len(head) < HEAD and (lists := _sideways(head, separator, context)):
        return from_lists(lists, separator, context)

    columns: list[list[Cells]] = []
    lines: list[int] = []
    batch: list[list[str]] = []
    width = 1

    def store() -> None:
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
            check_shape(len(lines), width)
            store()
    check_shape(len(lines), width)
    store()
    return RawTable(
        [pa.chunked_array(c) for c in columns], np.array(lines, np.int64), separator, place
    )


def from_lists(
    lists: list[tuple[str, list[str]]], separator: str, context: ReadContext
) -> RawTable:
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
    return RawTable(
        columns, np.arange(1, size + 1), separator, "position", names if any(names) else []
    )


def _sideways(
    rows: list[NumberedRow], separator: str, context: ReadContext
) -> list[tuple[str, list[str]]]:
    """The rows as named lists, where each row is a variable and not a case."""
    margin = min((next(i for i, c in enumerate(cells) if c) for _, cells in rows), default=0)
    wide = [(line, cells[margin:]) for line, cells in rows if any(cells[margin + 1 :])]
    if not wide:
        return []
    end = max(max(i for i, cell in enumerate(cells) if cell) for _, cells in wide) + 1
    labels = [cells[0] for _, cells in wide if any(map(is_number, cells[1:]))]
    if names_both(labels) and len(set(labels)) == len(labels):
        return [(cells[0], cells[1:end]) for _, cells in wide]
    if any(is_word(cell) for _, cells in wide for cell in cells[1:]):
        return []
    if len(wide) < sum(is_number(cells[margin]) or any(cells[margin + 1 :]) for _, cells in rows):
        return []
    named = all(is_word(cells[0]) for _, cells in wide)
    lists = [(cells[0] if named else "", cells[named:end]) for _, cells in wide]
    count, length = len(lists), end - named
    if named and any(role(name) in ("actual", "predicted") for name, _ in lists):
        return lists if count <= 2 or length > count else []
    if not named and any(is_word(cells[0]) for _, cells in wide):
        return []
    if count <= 2 < length and (count == 1 or not named):
        return lists
    square = count == length == 2 and not named and separator in (",", " ")
    if square or length > max(count, 2):
        line, cells = wide[0]
        question = f"Is line {line}, {quote(*cells)}, one list of values or one row of a table?"
        options = {"rows": "One row of a table", "lists": "One list of values"}
        return lists if context.ask("layout", question, options) == "lists" else []
    return []
