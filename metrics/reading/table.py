"""`DataTable`, and how a raw table of text becomes one."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..errors import InputError
from .context import ReadContext, quote
from .header import Skipped, take_header
from .limits import MAX_ROWS, TOO_MANY_ROWS
from .percents import SIGN, settle_percents
from .raw_table import Cells, RawTable, filled, matches
from .totals import find_extras
from .values import ParsedColumn, is_numeric, read_column, settle, unreadable

_INDEX_NAME = re.compile(r"|Unnamed: 0|\.\.\.1")  # as written, and as pandas and readr reread it


@dataclass(frozen=True)
class LeftOut:
    """The rows that are not scored: the first few as (line, reason), and how many by cause."""

    rows: list[tuple[int, str]]
    counts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())


@dataclass(frozen=True, eq=False)
class DataTable:
    """What was read. `frame` has float or string columns, and is indexed by place in the source.

    The index is named "line", "row" (of a sheet) or "position" (in a list).
    """

    frame: pd.DataFrame
    has_header: bool
    notes: list[str]
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    skipped: Skipped = field(default_factory=list)  # titles, totals and notes: not in `frame`
    # For a numeric column, the rows whose cell is not a number, and those cells.
    unread: dict[str, tuple[NDArray[np.intp], Cells]] = field(default_factory=dict, repr=False)
    surprises: list[str] = field(default_factory=list)  # the notes on rows skipped or turned

    @property
    def numeric(self) -> list[str]:
        return [str(name) for name, kind in self.frame.dtypes.items() if kind == np.float64]

    def left_out(self, columns: Iterable[str], limit: int = 100) -> LeftOut:
        """The lines that don't count when `columns` are used. Each has its first cause."""
        rows = self.skipped[:limit]
        counts = Counter({"not a row of data": len(self.skipped)})
        seen = np.zeros(len(self.frame), bool)
        for name in columns:
            gaps = self.frame[name].isna().to_numpy() & ~seen
            seen |= gaps
            places, cells = self.unread.get(name, (np.empty(0, np.intp), None))
            bad = int(np.count_nonzero(gaps[places]))
            counts[f"not a number in {quote(name)}"] += bad
            counts[f"no value in {quote(name)}"] += int(np.count_nonzero(gaps)) - bad
            for row in np.flatnonzero(gaps)[:limit]:
                at = int(np.searchsorted(places, row))
                reason = f"{quote(name)} has no value"
                if at < len(places) and places[at] == row:
                    reason = f"{quote(cells[at].as_py())} in {quote(name)} is not a number"
                rows.append((int(self.frame.index[row]), reason))
        return LeftOut(sorted(rows)[:limit], dict(+counts))


def build(raw: RawTable, context: ReadContext, sheets: list[str], sheet: str | None) -> DataTable:
    if not len(raw.lines):
        raise InputError(f"The sheet {quote(sheet)} is empty." if sheet else "The input is empty.")
    skipped: Skipped = []
    header = take_header(raw, context, skipped)
    columns: list[ParsedColumn] = []
    for cells in raw.columns:
        context.progress(0.6 + 0.4 * len(columns) / len(raw.columns), "Reading numbers")
        columns.append(read_column(cells, raw))
    numeric = [i for i, column in enumerate(columns) if is_numeric(raw.columns[i], column)]
    settle({index: columns[index] for index in numeric}, raw, context)

    if extras := find_extras(raw, columns, numeric, context):
        skipped += [(int(raw.lines[row]), reason) for row, reason in extras.items()]
        data = np.ones(len(raw.lines), bool)
        data[list(extras)] = False
        raw.keep(data)
        for column in columns:
            column.values = column.values[data]
    if len(raw.lines) > MAX_ROWS:
        raise InputError(TOO_MANY_ROWS)
    skipped.sort()
    for number, why in skipped[:5]:
        context.note_surprise(f"{raw.place.capitalize()} {number} was skipped: {why}.")
    if len(skipped) > 5:
        context.note_surprise(f"{len(skipped) - 5:,} more were skipped.")

    given = [*(header or []), *[""] * len(columns)]
    kept = [i for i, c in enumerate(columns) if given[i] or c.plain or filled(raw.columns[i]).any()]
    if header and len(kept) > 1 and _INDEX_NAME.fullmatch(given[kept[0]]):
        first = columns[kept[0]].values
        if (first == np.floor(first)).all() and (len(kept) > 2 or (np.diff(first) == 1).all()):
            context.notes.append(
                "The first column has no name and numbers the rows: it was dropped."
            )
            del kept[0]
    frame, numbers, unread, percents = {}, {}, {}, {}
    for name, index in zip(_unique([given[index] for index in kept]), kept, strict=True):
        cells, column = raw.columns[index], columns[index]
        raw.columns[index] = None  # frees the text as the frame grows
        if not is_numeric(cells, column):
            labels = pc.if_else(pc.equal(cells, ""), pa.scalar(None, pa.string()), cells)
            frame[name] = pd.array(labels, dtype="str")
            continue
        numbers[name] = column.values
        frame[name] = column.values  # type: ignore[assignment]
        if not column.plain:
            if (bad := unreadable(cells, column)).any():
                unread[name] = np.flatnonzero(bad), cells.filter(bad)
            if (signed := matches(cells, SIGN)).any():
                percents[name] = signed
    if percents:
        settle_percents(numbers, percents, context)
    lines = pd.Index(raw.lines, name=raw.place, copy=False)
    table = pd.DataFrame(frame, lines, copy=False)
    return DataTable(
        table, header is not None, context.notes, sheets, sheet, skipped, unread, context.surprises
    )


def _unique(given: list[str]) -> list[str]:
    names: list[str] = []
    for number, cell in enumerate(given, 1):
        name = base = " ".join(cell.split()) or f"Column {number}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{base} ({copy})"
        names.append(name)
    return names
