"""The table with its residuals, as a CSV file that a spreadsheet opens without running anything."""

import codecs
import io
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from metrics.scoring import Floats

# Where a cell may start: spreadsheets in much of Europe split a line at its semicolons.
GUARD = "(^|;)'"
_RISKY = r"(^|;)(\s*[-=+@'])"


def write(frame: pd.DataFrame, added: Iterable[tuple[str, Floats]]) -> bytes:
    """Every row of the table. One that was left out has no residual."""
    columns: dict[str, Any] = {str(name): column for name, column in frame.items()}
    with np.errstate(all="ignore"):
        for name, column in added:
            while name in columns:
                name += " (new)"
            columns[name] = column
    arrays = [_guarded(pa.array(column, from_pandas=True)) for column in columns.values()]
    table = pa.table(arrays, names=_guarded(pa.array(list(columns))).to_pylist())
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
    pyarrow.csv.write_csv(table, file)
    return file.getvalue()


def _guarded(cells: Any) -> Any:
    """Text that looks like a formula gets an apostrophe, as spreadsheets mark text."""
    if cells.type == pa.float64():
        return cells
    return pc.replace_substring_regex(cells, _RISKY, r"\1'\2")
