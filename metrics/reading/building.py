"""Make a `DataTable` of a raw table: drop what is not data, and give each column its kind."""

import re
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..input_error import InputError
from .context import ReadContext, quote
from .header import take_header
from .limits import MAX_ROWS, TOO_MANY_ROWS
from .percents import SIGN, settle_percents
from .raw_table import Cells, RawTable, filled, matches
from .table import DataTable
from .totals import find_extras
from .values import ParsedColumn, is_numeric, read_column, settle

_INDEX_NAME = re.compile(r"|Unnamed: 0|\.\.\.1")  # as written, and as pandas and readr reread it
_NO_LABEL = ("NA", "<NA>", "NaN")  # as R writes and prints a missing label, and as pandas prints it


def build(raw: RawTable, context: ReadContext) -> DataTable:
    raw.skip(dict.fromkeys(raw.find(context.rows("skip", ["row"])), "you chose to leave it out"))
    if not len(raw.lines):
        raise InputError("The sheet is empty." if raw.place == "row" else "The input is empty.")
    take_header(raw, context)
    given = [*(raw.header or []), *[""] * len(raw.columns)]
    kept = [i for i, cells in enumerate(raw.columns) if given[i] or filled(cells).any()]
    raw.columns = [raw.columns[index] for index in kept]
    names = _unique([given[index] for index in kept])
    for line, (reason, cells) in raw.skipped.items():
        inside = [cells[index] if index < len(cells) else "" for index in kept]
        if sum(map(bool, inside)) == sum(map(bool, cells)):
            raw.skipped[line] = reason, inside
    for key in context.answers:
        if key.startswith("column ") and (name := key.removeprefix("column ")) not in names:
            raise InputError(f"There is no column {quote(name)}, only {quote(*names)}.")

    columns: list[ParsedColumn] = []
    with ThreadPoolExecutor(2) as pool:
        for column in pool.map(lambda cells: read_column(cells, raw, context), raw.columns):
            context.progress(0.6 + 0.4 * len(columns) / len(names), "Reading numbers")
            columns.append(column)
    kinds = [context.given(f"column {name}", ("number", "category")) for name in names]

    def numeric() -> list[int]:
        return [
            index
            for index, (name, kind) in enumerate(zip(names, kinds, strict=True))
            if kind == "number"
            or (not kind and is_numeric(raw.columns[index], columns[index], name))
        ]

    numbers = numeric()
    marks = settle({index: columns[index] for index in numbers}, raw, context)
    if extras := find_extras(raw, columns, numbers, context):
        raw.skip(extras)
        for column in columns:
            column.values = np.delete(column.values, list(extras))
            column.doubtful = {m: np.delete(r, list(extras)) for m, r in column.doubtful.items()}
        settled, numbers = numbers, numeric()
        settle({i: columns[i] for i in numbers if i not in settled}, raw, context)
    if not 0 < len(raw.lines) <= MAX_ROWS:
        raise InputError(TOO_MANY_ROWS if len(raw.lines) else "Every row was left out.")
    if marks and (raw.place != "row" or "," in marks):
        said = " or a ".join("comma" if mark == "," else "point" for mark in sorted(marks))
        context.notes.append(f"The decimal mark is a {said}.")
    skipped = dict(sorted(raw.skipped.items()))
    for line, (reason, _) in list(skipped.items())[:5]:
        context.note_surprise(f"{raw.place.capitalize()} {line} was skipped: {reason}.")
    if len(skipped) > 5:
        context.note_surprise(f"{len(skipped) - 5:,} more were skipped.")

    text = dict(zip(names, raw.columns, strict=True))
    used = list(range(len(names)))
    unnamed = raw.header and len(names) > 1 and _INDEX_NAME.fullmatch(given[kept[0]])
    if unnamed and not kinds[0] and _are_row_names(raw, columns[0], 0 in numbers, context):
        context.notes.append("The first column has no name: it holds row names, and is not data.")
        del used[0]
    values = {names[index]: columns[index].values for index in used if index in numbers}
    written = (names[index] for index in used if index in numbers and not columns[index].plain)
    signed = {name: rows for name in written if (rows := matches(text[name], SIGN)).any()}
    settle_percents(values, signed, context)
    labels = _labels({names[i]: raw.columns[i] for i in used if i not in numbers}, raw, context)

    lines = pd.Index(raw.lines, name=raw.place, copy=False)
    frame = {names[index]: values.get(names[index], labels.get(names[index])) for index in used}
    arrays = {name: pd.arrays.ArrowExtensionArray(cells) for name, cells in text.items()}
    return DataTable(
        pd.DataFrame(frame, lines, copy=False),
        bool(raw.header),
        context.notes,
        pd.DataFrame(arrays, lines, copy=False),
        skipped,
        raw.header_line,
        "," in marks,
        context.surprises,
    )


def _are_row_names(
    raw: RawTable, column: ParsedColumn, numeric: bool, context: ReadContext
) -> bool:
    """Whether a first column without a name labels the rows, as in files from R and pandas."""
    if told := context.given("row names", ("yes", "no")):
        return told == "yes"
    if not numeric:
        return bool(pc.count_distinct(raw.columns[0]).as_py() == len(raw.lines))
    whole = (column.values == np.floor(column.values)).all()
    spare = len(raw.columns) > 2 or (np.diff(column.values) == 1).all()
    return raw.quoted_labels or bool(whole and spare)


def _labels(columns: dict[str, Cells], raw: RawTable, context: ReadContext) -> dict[str, Any]:
    """Columns of text, with no value where a cell is empty or a bare NA."""
    nas = sum(pc.sum(pc.equal(cells, "NA")).as_py() or 0 for cells in columns.values())
    told = context.given("NA", ("missing", "label"))
    marks = [] if told == "label" else list(_NO_LABEL)
    if not told and nas <= raw.quoted_nas:
        marks.remove("NA")
    elif nas and marks:
        context.notes.append("NA among labels is read as a missing value.")
    missing, none = pa.array(["", *marks]), pa.scalar(None, pa.string())
    return {
        name: pd.array(pc.if_else(pc.is_in(cells, missing), none, cells), dtype="str")
        for name, cells in columns.items()
    }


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
