"""Read whole columns of cells as numbers, and settle what their points and commas mean."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..scoring import Floats
from .context import ReadContext, quote
from .number_patterns import CELL, FAILED, MISSING, NEGATIVE, NOT_DIGITS
from .raw_table import Cells, Mask, RawTable, filled, matches

_MARKS = {".": "point", ",": "comma"}


@dataclass
class ParsedColumn:
    """One column as numbers: NaN where a cell is none, and 1,234 as 1.234 until `settle`."""

    values: Floats
    plain: bool = False  # every cell is a number as a program writes it
    marks: set[str] = field(default_factory=set)  # the decimal marks that its cells prove
    doubtful: dict[str, Mask] = field(default_factory=dict)  # cells like 1,234, by their mark


def read_column(cells: Cells, raw: RawTable) -> ParsedColumn:
    if cells.type == pa.float64():
        (chunk,) = cells.chunks  # a view of it, unlike `to_numpy`, is both free and writable
        values = np.frombuffer(chunk.buffers()[1], np.float64, len(chunk), 8 * chunk.offset)
        return ParsedColumn(values, plain=True, marks=_point_if_fractions(values))
    try:
        pc.cast(cells.slice(0, 5), pa.float64())  # a cast is slow to fail on a long column
        values = pc.cast(cells, pa.float64()).to_numpy().copy()
    except pa.ArrowInvalid:
        return _read_written(cells, raw)
    finite = np.isfinite(values)
    values[~finite] = np.nan
    column = ParsedColumn(values, plain=bool(finite.all()))
    if raw.separator == ",":  # bare points between commas are decimal
        column.marks = _point_if_fractions(values)
        return column
    for part in (cells.slice(0, 20), cells):  # the first few usually settle it
        pointed = np.asarray(pc.match_substring(part, ".").fill_null(False))
        if pointed.any():
            doubtful = matches(part, r"^[-+]?[1-9][0-9]{0,2}\.[0-9]{3}$")
            if (pointed & ~doubtful).any():
                column.marks = set() if raw.place == "row" else {"."}
                return column
            column.doubtful = {".": doubtful}
    return column


def _point_if_fractions(values: Floats) -> set[str]:
    return {"."} if any((part > np.floor(part)).any() for part in (values[:20], values)) else set()


def _read_written(cells: Cells, raw: RawTable) -> ParsedColumn:
    column = ParsedColumn(np.full(len(cells), np.nan))
    candidates = matches(cells, r"^(?:[^\pL]|[eE]|US|USD|EUR|GBP|CHF|kr|zł|[ACR]\$)+$")
    if not candidates.any():
        return column
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        wide = pc.match_substring_regex(cells, "^[０-９．，－0-9.,-]+$")
        cells = pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)
    fits = {mark: matches(cells, pattern) for mark, pattern in CELL.items()}
    both = fits["."] & fits[","]
    for mark, other in (".,", ",."):
        proof = fits[mark] & ~both
        rows = proof | (both & ~matches(cells, f"[{other}]"))
        if not rows.any():
            continue
        digits = pc.replace_substring_regex(cells.filter(rows), NOT_DIGITS[mark], "")
        column.values[rows] = pc.cast(pc.replace_substring(digits, ",", "."), pa.float64())
        if (doubtful := both & matches(cells, f"[{mark}][0-9]")).any():
            column.doubtful[mark] = doubtful
        if raw.place == "row":  # a workbook's true numbers say nothing of how its text is typed
            proof &= ~matches(cells, "^[-0-9.e]+$")
        if proof.any():
            column.marks.add(mark)
    column.values[matches(cells, NEGATIVE)] *= -1
    column.values[np.isinf(column.values)] = np.nan
    return column


def unreadable(cells: Cells, column: ParsedColumn) -> Mask:
    """The cells that hold something, but no number."""
    missing = pc.is_in(pc.ascii_lower(cells.fill_null("")), pa.array(MISSING))
    return np.isnan(column.values) & ~np.asarray(missing, np.bool_)


def is_numeric(cells: Cells, column: ParsedColumn) -> bool:
    """Whether numbers are at least as common as words. Without either, whether it is blank."""
    if column.plain:
        return True
    numbers = np.count_nonzero(~np.isnan(column.values))
    if not numbers:
        return not filled(cells).any()
    return bool(numbers >= np.count_nonzero(unreadable(cells, column) & ~matches(cells, FAILED)))


def settle(columns: dict[int, ParsedColumn], raw: RawTable, context: ReadContext) -> None:
    """Decide cells like 1,234 by the rest of their column, else of the table, else by asking."""
    everywhere = set().union(*(column.marks for column in columns.values()))
    doubted = {i: raw.columns[i] for i, column in columns.items() if column.doubtful}
    if not everywhere and any(map(_shows_comma_thousands, doubted.values())):
        everywhere = {"."}
    used = set(everywhere)
    for index, cells in doubted.items():
        column = columns[index]
        proved = column.marks or everywhere
        for mark, rows in column.doubtful.items():
            if len(proved) == 1:
                (decimal,) = proved
            elif not proved and mark == "." and not _hints_at_point_thousands(raw, doubted):
                decimal = "."
            else:
                decimal = _ask_decimal(cells, column, mark, raw, context)
            used.add(decimal)
            if decimal != mark:
                column.values[rows] = np.round(column.values[rows] * 1000)
    if used and (raw.place != "row" or "," in used):
        context.notes.append(
            f"The decimal mark is a {' or a '.join(_MARKS[m] for m in sorted(used))}."
        )


def _shows_comma_thousands(cells: Cells) -> bool:
    """$1,234 does. So does 1,200 beside 950: no format of decimals writes both."""
    if matches(cells, "^-?[$£][0-9]+,").any():
        return True
    return bool(matches(cells, ",[0-9]{2}0$").any() and matches(cells, "^-?[0-9]{3}$").any())


def _hints_at_point_thousands(raw: RawTable, doubted: dict[int, Cells]) -> bool:
    return raw.separator == ";" or any(
        matches(cells, "€|^-?[0-9]{3}$").any() or matches(cells, r"\...0$").all()
        for cells in doubted.values()
    )


def _ask_decimal(
    cells: Cells, column: ParsedColumn, mark: str, raw: RawTable, context: ReadContext
) -> str:
    row = int(column.doubtful[mark].argmax())
    small, large = f"{column.values[row]:g}", f"{column.values[row] * 1000:.0f}"
    options = {
        decimal: f"{small if decimal == mark else large}: the decimal mark is a {name}"
        for decimal, name in _MARKS.items()
    }
    question = f"{raw.where(row)} has {quote(cells[row].as_py())}. Is that {large} or {small}?"
    return context.ask("decimal", question, options)
