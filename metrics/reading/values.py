"""Read whole columns of cells as numbers, and settle what their points and commas mean."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..scoring import Floats
from .context import ReadContext, quote
from .names import is_scored, role
from .number_patterns import CELL, FAILED, MISSING, NEGATIVE, NOT_DIGITS, ZERO
from .raw_table import Cells, Mask, RawTable, filled, matches

_MARKS = {".": "point", ",": "comma"}
_LIKE_A_DATE = r"^(?:\d\d?\.(?:19|20)?\d\d|(?:19|20)\d\d\.\d\d?|)$"  # 01.2024, 31.01, 2024.1


@dataclass
class ParsedColumn:
    """One column as numbers: NaN where a cell is none, and 1,234 as 1.234 until `settle`."""

    values: Floats
    plain: bool = False  # every cell is a number as a program writes it
    marks: set[str] = field(default_factory=set)  # the decimal marks that its cells prove
    doubtful: dict[str, Mask] = field(default_factory=dict)  # cells like 1,234, by their mark


def read_column(cells: Cells, raw: RawTable, context: ReadContext) -> ParsedColumn:
    if context.answers.get("decimal") == ",":
        return _read_written(cells, raw)
    try:
        pc.cast(cells.slice(0, 5), pa.float64())  # a cast is slow to fail on a long column
        values = np.concatenate([np.asarray(pc.cast(part, pa.float64())) for part in cells.chunks])
    except pa.ArrowInvalid:
        return _read_written(cells, raw)
    column = ParsedColumn(values, plain=bool(np.isfinite(values).all()))
    if not column.plain:
        values[np.isinf(values)] = np.nan
    for part in (cells.slice(0, 20), cells):  # the first few usually settle it
        pointed = np.asarray(pc.match_substring(part, ".").fill_null(False))
        if pointed.any():
            doubtful = matches(part, r"^[-+]?[1-9][0-9]{0,2}\.[0-9]{3}$")
            if raw.separator == "," or (pointed & ~doubtful).any():  # between commas it is decimal
                return ParsedColumn(values, column.plain, set() if raw.place == "row" else {"."})
            column.doubtful = {".": doubtful}
    return column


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
    column.values[matches(cells, ZERO)] = 0
    column.values[np.isinf(column.values)] = np.nan
    return column


def is_numeric(cells: Cells, column: ParsedColumn, name: str) -> bool:
    """Whether a column holds quantities, and not labels or codes."""
    scored, first = is_scored(name), cells.slice(0, 1000)
    # As numbers, codes would lose their last digits or the zeros in front.
    coded = role(name) == "key" or not column.plain
    if not scored and matches(first, r"^(?:\d{16,}|0\d{3,})$" if coded else r"^\d{16,}$").any():
        return False
    if column.plain:
        return True
    gaps = np.isnan(column.values)
    numbers, words = column.values[~gaps], cells.filter(gaps).drop_null()
    if not len(numbers):
        return not filled(cells).any()
    words = words.filter(~matches(words, MISSING) & ~matches(words, FAILED))
    if not len(words):
        return True
    distinct = len(np.unique(numbers))
    few = distinct <= min(12, len(numbers) * 3 / 4)
    if few and not scored and matches(words, "[0-9]").all():  # levels such as 0, 1, 2 and 3+
        return False
    one_word = len(words.unique()) == 1 and distinct > max(2, len(numbers) / 2)  # as in "withheld"
    return len(numbers) >= len(words) or one_word


def settle(columns: dict[int, ParsedColumn], raw: RawTable, context: ReadContext) -> set[str]:
    """Decide cells like 1,234 by the rest of their column, else of the table, else by asking.

    Returns the decimal marks in use.
    """
    told = context.given("decimal", _MARKS)
    doubted = {i: raw.columns[i] for i, column in columns.items() if column.doubtful}
    proofs = (
        column.marks
        for index, column in columns.items()
        if not (doubted and matches(raw.columns[index].drop_null(), _LIKE_A_DATE).all())
    )
    everywhere = set().union(*proofs)
    if not everywhere and any(map(_shows_comma_thousands, doubted.values())):
        everywhere = {"."}
    used = set() if told and doubted else set(everywhere)
    for index, cells in doubted.items():
        column = columns[index]
        proved = {told} if told else column.marks or everywhere
        borrowed = not (told or column.marks)
        for mark, rows in column.doubtful.items():
            # Between semicolons, a point in another column may be that of a time or a version.
            unsure = not proved or (raw.separator == ";" and proved == {"."} and borrowed)
            hint = mark == "." and unsure and _hints_at_point_thousands(doubted.values())
            if len(proved) == 1 and not hint:
                (decimal,) = proved
            elif not (proved or hint) and mark == "." and raw.separator != ";":
                decimal = "."
            else:
                decimal = _ask_decimal(cells, column, mark, raw, context)
            used.add(decimal)
            if decimal != mark:
                column.values[rows] = np.round(column.values[rows] * 1000)
    return used


def _shows_comma_thousands(cells: Cells) -> bool:
    """$1,234 does. So does 1,200 beside 950: no format of decimals writes both."""
    if matches(cells, "^-?[$£][0-9]+,").any():
        return True
    return bool(matches(cells, ",[0-9]{2}0$").any() and matches(cells, "^-?[0-9]{3}$").any())


def _hints_at_point_thousands(columns: Iterable[Cells]) -> bool:
    return any(
        matches(cells, "€|^-?[0-9]{3}$").any() or matches(cells, r"\...0$").all()
        for cells in columns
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
    where = f"{raw.place.capitalize()} {raw.lines[row]}"
    question = f"{where} has {quote(cells[row].as_py())}. Is that {large} or {small}?"
    return context.ask("decimal", question, options)
