"""The table with its residuals, as a CSV file that a spreadsheet opens without running anything."""

import codecs
import io
import zipfile
from collections.abc import Callable, Mapping
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from app.tables import GUARDED, RISKY
from metrics.scoring import Floats

from . import memory

# The columns that some rows of the table gain.
Added = Callable[[pd.DataFrame], Mapping[str, Floats]]

_BATCH = 20_000  # rows


def name(kind: str) -> str:
    return f"mse-lab-{kind}.csv"


def zipped(frame: pd.DataFrame) -> bool:
    """Serving a file takes several times its size in memory, so a large one is made smaller."""
    return memory.is_large(frame)


def write(frame: pd.DataFrame, added: Added, kind: str) -> bytes:
    """Every row of the table, in a ZIP archive if it is large. A row left out has no residual."""
    file = io.BytesIO()
    if zipped(frame):
        archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        with archive, archive.open(name(kind), "w") as member:
            _write(frame, added, member)
        memory.release()
    else:
        _write(frame, added, file)
    return file.getvalue()


def residuals(rows: pd.DataFrame, actual: str, predicted: str) -> Floats:
    y, y_hat = rows[actual].to_numpy(), rows[predicted].to_numpy()
    return shortened(y - y_hat, np.maximum(np.abs(y), np.abs(y_hat)))


def shortened(numbers: Floats, size: Floats) -> Floats:
    """0.3 for 0.30000000000001, where the rest is the rounding of numbers of this `size`."""
    scale = 10.0 ** (13 - np.floor(np.log10(size)))
    short = np.round(numbers * scale) / scale
    return np.where(np.abs(short - numbers) <= np.spacing(size), short, numbers)


def rounded(column: pd.Series, miss: float) -> Floats:
    """To the ninth digit of a typical miss. Further digits would add a quarter to the file."""
    numbers = np.asarray(column, np.float64)
    scale = 10.0 ** (8 - np.floor(np.log10(miss)))
    short = np.round(numbers * scale) / scale
    return np.where(np.isfinite(short), short, numbers)


def _write(frame: pd.DataFrame, added: Added, file: IO[bytes]) -> None:
    file.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
    for start in range(0, len(frame), _BATCH):
        rows = frame.iloc[start : start + _BATCH]
        columns: dict[str, Any] = {str(title): column for title, column in rows.items()}
        with np.errstate(all="ignore"):
            for title, numbers in added(rows).items():
                while title in columns:
                    title += " (new)"
                columns[title] = numbers
        arrays = [_guarded(pa.array(column, from_pandas=True)) for column in columns.values()]
        table = pa.table(arrays, names=_guarded(pa.array(list(columns))).to_pylist())
        pyarrow.csv.write_csv(table, file, pyarrow.csv.WriteOptions(include_header=not start))


def _guarded(cells: Any) -> Any:
    if cells.type == pa.float64():
        return cells
    return pc.replace_substring_regex(cells, RISKY, GUARDED)
