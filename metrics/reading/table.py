"""`DataTable`: what the reader hands back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from .context import quote
from .number_patterns import MISSING
from .raw_table import Cells, matches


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
    text: pd.DataFrame = field(default_factory=pd.DataFrame)  # the cells as written, with row names
    # Titles, totals and notes, which are not in `frame`: by line, the reason and the cells.
    skipped: dict[int, tuple[str, list[str]]] = field(default_factory=dict)
    header_line: int | None = None
    decimal_comma: bool = False
    surprises: list[str] = field(default_factory=list)  # the notes on rows skipped or turned
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None

    @property
    def numeric(self) -> list[str]:
        return [str(name) for name, kind in self.frame.dtypes.items() if kind == np.float64]

    def cells(self, name: str) -> Cells:
        """A column as it was written. A cell that was not read from the source is null."""
        if name not in self.text:
            return pa.nulls(len(self.frame), pa.string())
        return pa.array(self.text[name].array)

    def left_out(self, columns: Iterable[str], limit: int = 100) -> LeftOut:
        """The lines that don't count when `columns` are used. Each has its first cause."""
        rows = [(line, reason) for line, (reason, _) in self.skipped.items()][:limit]
        counts = Counter({"not a row of data": len(self.skipped)})
        seen = np.zeros(len(self.frame), bool)
        for name in columns:
            gaps = self.frame[name].isna().to_numpy() & ~seen
            seen |= gaps
            cells = self.cells(name).filter(gaps).fill_null("")
            bad = ~matches(cells, MISSING)
            counts[f"not a number in {quote(name)}"] += int(bad.sum())
            counts[f"no value in {quote(name)}"] += int((~bad).sum())
            for at, line in enumerate(self.frame.index[gaps][:limit]):
                word = f"{quote(cells[at].as_py())} in {quote(name)} is not a number"
                rows.append((int(line), word if bad[at] else f"{quote(name)} has no value"))
        return LeftOut(sorted(rows)[:limit], dict(+counts))
