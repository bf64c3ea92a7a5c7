"""Turn one sheet of an XLSX or ODS workbook into a raw table."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..input_error import InputError
from .context import ReadContext, quote
from .limits import HEAD
from .lists import NumberedRow
from .names import names_both
from .number_patterns import is_number
from .raw_table import RawTable, from_rows
from .uncalculated import uncalculated_cells
from .workbook_limits import DAMAGED, check_unpacked

_THREE_DECIMALS = re.compile(r"-?\d+\.\d{3}").fullmatch


def read_workbook(data: bytes, context: ReadContext) -> tuple[RawTable, list[str], str]:
    """The chosen sheet's cells, the names of all sheets, and its own name."""
    check_unpacked(data, context)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            names = [s.name for s in sheets]
            visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
            if not names:
                raise InputError("This workbook has no sheet of cells.")
            name = context.answers.get("sheet") or _data_sheet(book, visible or names, context)
            if name not in names:
                raise InputError(f"There is no sheet {quote(name)}, only {quote(*names)}.")
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        empty = uncalculated_cells(data, name, context)
    except (CalamineError, LookupError, SyntaxError):
        raise InputError(DAMAGED) from None
    context.notes.append(f"The sheet {quote(name)} was read.")
    return from_rows(_rows(sheet, context, empty), "", context, "row"), names, name


def _data_sheet(book: CalamineWorkbook, names: list[str], context: ReadContext) -> str:
    """The one sheet that looks most like data. Where several do, ask."""

    def promise(name: str) -> int:
        rows = _rows(book.get_sheet_by_name(name, load_merged_cells=False), context, {})
        head = [cells[:100] for _, cells in islice((r for r in rows if any(r[1])), HEAD)]
        numbers = [sum(map(is_number, cells)) for cells in head]
        if max(numbers, default=0) < 2:
            return any(numbers)
        return 2 + any(map(names_both, head))

    if len(names) == 1:
        return names[0]
    ranks = {name: promise(name) for name in names}
    top = max(ranks.values())
    best = [name for name in names if ranks[name] == top]
    if len(best) == 1 or top < 2:
        return best[0]
    question = f"Several sheets hold numbers: {quote(*best)}. Which one should be read?"
    return context.ask("sheet", question, {name: name for name in names})


def _rows(
    sheet: CalamineSheet, context: ReadContext, empty: dict[int, set[int]]
) -> Iterator[NumberedRow]:
    """`empty` gives, by column, the rows whose stored value means nothing."""
    if sheet.start is None or sheet.end is None:
        return
    number = 0
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    try:
        for number, cells in enumerate(rows, 1):
            texts = [_text(cell) for cell in cells]
            for column in empty:
                if number in empty[column]:
                    texts[column - sheet.start[1]] = ""
            yield number, texts
            if number % 10_000 == 0:
                context.progress(0.4 + 0.2 * number / (sheet.end[0] + 1), "Reading rows")
    except BaseException as error:
        # For some dates calamine panics, and Rust's panic is a class that can't be imported.
        if type(error).__name__ not in ("OverflowError", "ValueError", "PanicException"):
            raise
        raise InputError(
            f"Row {number + 1} of {quote(sheet.name)} has a date or a time that is out of range. "
            "Format that cell as a number, or clear it."
        ) from None


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return cell.value if isinstance(cell, CellError) else str(cell)
    text = repr(cell).removesuffix(".0")
    # The fourth decimal keeps a true 1.234 from being taken for a typed thousand.
    return text + "0" if _THREE_DECIMALS(text) else text
