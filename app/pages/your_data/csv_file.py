"""The table with its residuals, as a CSV file that a spreadsheet opens without running anything."""

import codecs
import io
import zipfile
from dataclasses import replace
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from app.tables import GUARDED, RISKY
from metrics.reading import DataTable
from metrics.reading.raw_table import Cells, matches
from metrics.scoring import Floats

from . import memory
from .result import TabResult

_BATCH = 20_000  # rows


def name(kind: str) -> str:
    return f"mse-lab-{kind}.csv"


def zipped(frame: pd.DataFrame) -> bool:
    """Serving a file takes several times its size in memory, so a large one is made smaller."""
    return memory.is_large(frame)


def write(table: DataTable, result: TabResult) -> bytes:
    """Every row of the table, in a ZIP archive if it is large. A row left out has no residual."""
    file = io.BytesIO()
    if zipped(table.frame):
        archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        with archive, archive.open(name(result.kind), "w") as member:
            _write(table, result, member)
        memory.release()
    else:
        _write(table, result, file)
    return file.getvalue()


def residuals(rows: pd.DataFrame, actual: str, predicted: str) -> Floats:
    y, y_hat = rows[actual].to_numpy(), rows[predicted].to_numpy()
    return shortened(y - y_hat, np.maximum(np.abs(y), np.abs(y_hat)))


def shortened(numbers: Floats, size: Floats) -> Floats:
    """0.3 for 0.30000000000001, where the rest is the rounding of numbers of this `size`."""
    scale = 10.0 ** (13 - np.floor(np.log10(size)))
    short = np.round(numbers * scale) / scale
    return np.where(np.abs(short - numbers) <= np.spacing(size), short, numbers)


def rounded(column: pd.Series | Floats, miss: float | Floats) -> Floats:
    """To the ninth digit of a typical miss. Further digits would add a quarter to the file."""
    numbers = np.asarray(column, np.float64)
    scale = 10.0 ** (8 - np.floor(np.log10(miss)))
    short = np.round(numbers * scale) / scale
    return np.where(np.isfinite(short), short, numbers)


def significant(numbers: Floats) -> Floats:
    """Each number to its own ninth digit."""
    return rounded(numbers, np.abs(numbers))


def _write(table: DataTable, result: TabResult, file: IO[bytes]) -> None:
    file.write(codecs.BOM_UTF8)  # without it, Excel garbles accents
    # Row names come after the data, where they don't move the columns that the code reads.
    titles = [*table.frame, *(title for title in table.text if title not in table.frame)]
    for start in range(0, len(table.frame), _BATCH):
        part = slice(start, start + _BATCH)
        rows = replace(table, frame=table.frame.iloc[part], text=table.text.iloc[part])
        columns = {
            str(title): _cells(rows, str(title), title in result.columns) for title in titles
        }
        with np.errstate(all="ignore"):
            for title, numbers in result.added(rows.frame).items():
                while title in columns:
                    title += " (new)"
                columns[title] = pa.array(numbers, from_pandas=True)
        batch = pa.table(list(columns.values()), _guarded(pa.array(list(columns))).to_pylist())
        pyarrow.csv.write_csv(batch, file, pyarrow.csv.WriteOptions(include_header=not start))


def _cells(table: DataTable, title: str, used: bool) -> Cells:
    """A column as it was written. Numbers that a program must read back are made plain."""
    text = table.cells(title)
    if title not in table.numeric:
        return _guarded(text)
    numbers = pa.array(table.frame[title], from_pandas=True)
    plain = pc.if_else(matches(text, r"^-?\d+(\.\d+)?$"), text, None)
    same = pc.equal(pc.cast(plain, pa.float64()), numbers).fill_null(False)
    if not (used or table.decimal_comma):
        same = text.is_valid()
    written = pc.if_else(same, text, pc.cast(numbers, pa.string()))
    return pc.if_else(numbers.is_valid(), written, _guarded(text))


def _guarded(cells: Cells) -> Cells:
    return pc.replace_substring_regex(cells, RISKY, GUARDED)
