"""Find where the data starts in a raw table, and what its columns are called."""

import re
from collections import Counter

import numpy as np

from ..errors import InputError
from .context import ReadContext, quote
from .names import names_both, role
from .number_patterns import is_number, is_word
from .raw_table import HEAD, RawTable, filled, matches

Skipped = list[tuple[int, str]]  # lines that are no row of the table, and why


def take_header(raw: RawTable, context: ReadContext, skipped: Skipped) -> list[str] | None:
    """Remove all that is above the data from `raw`. Return the header's cells, if it has one."""
    if raw.header is not None:
        if raw.place == "line":
            context.notes.append("Line 1 is the header.")
        return raw.header or None
    head = raw.rows(0, HEAD)
    at, above = _locate(head, raw, context)
    for row in above:
        if row != at:
            what = "a title or a note" if at is None or row < at else "units or a second header"
            skipped.append((int(raw.lines[row]), f"{quote(*head[row])} is {what}"))
    if at is None:
        context.notes.append("There is no header, so the columns are numbered.")
    else:
        context.notes.append(f"{raw.where(at)} is the header.")
    data = np.ones(len(raw.lines), bool)
    data[above] = False
    raw.keep(data)
    if not len(raw.lines):
        raise InputError(f"There are no rows of numbers below {quote(*head[at or 0])}.")
    if not raw.separator:
        return None if at is None else head[at]
    body = [cells for row, cells in enumerate(head) if row not in above]
    return _line_up(None if at is None else head[at], body, raw)


def _locate(
    head: list[list[str]], raw: RawTable, context: ReadContext
) -> tuple[int | None, list[int]]:
    """The header's row, and all the rows that are not data."""
    numbers = [[i for i, cell in enumerate(cells) if is_number(cell)] for cells in head]
    if not any(numbers):
        at = max(range(len(head)), key=lambda row: sum(map(bool, head[row])))
        return at, list(range(at + 1))
    named = [row for row, cells in enumerate(head) if not numbers[row] and names_both(cells)]
    start = named[0] if named and any(numbers[named[0] :]) else 0
    enough = min(2, max(map(len, numbers[start:])))
    first = next(row for row in range(start, len(head)) if len(numbers[row]) >= enough)
    counts = Counter(column for found in numbers[first:] for column in found)
    numeric = {column for column, count in counts.items() if 2 * count >= max(counts.values())}
    width = len(head[first])

    def names(row: int) -> set[str]:
        """The row's words over columns of numbers. R writes none over its row names."""
        shift = len(head[row]) == width - 1 > 1
        return {c for i, c in enumerate(head[row], shift) if i in numeric and is_word(c)}

    def lone(row: int) -> bool:
        return sum(map(bool, head[row])) == 1 < sum(map(bool, head[first]))

    def fitness(row: int) -> tuple[bool, int, int]:
        units = sum(name[0] in "([<" for name in names(row))
        return row in named, len(names(row)) - units, row

    wordy = [row for row in range(first) if names(row) and not numeric & set(numbers[row])]
    if candidates := [row for row in wordy if not lone(row)]:
        at = max(candidates, key=fitness)
        # A dash is the unit of a pure number, and a rule under a header is a run of them.
        dashes = [row for row in range(at, first) if not "".join(head[row]).strip("-")]
        return at, [*range(at + 1), *(row for row in {*wordy, *dashes} if row > at)]
    top = next(row for row in range(first + 1) if numbers[row] or not lone(row))
    if top + 1 < len(head) and _is_header(head, top, bool(names(top)), raw, context):
        return top, list(range(top + 1))
    return None, list(range(top))


def _is_header(
    head: list[list[str]], row: int, wordy: bool, raw: RawTable, context: ReadContext
) -> bool:
    """Whether a first row with numbers in it names the columns: as years, or as pandas' 0, 1."""
    cells = head[row]
    if wordy and any(role(cell) for cell in cells if is_word(cell)):
        return True
    if not wordy:
        run = [int(cell) for cell in cells if re.fullmatch("[0-9]{1,4}", cell)]
        if len(run) < max(2, sum(map(is_number, cells))) or set(np.diff(run)) != {1}:
            return False
        if run[0] == 0 and not cells[0]:
            return True
        years = 1900 < run[0] < 2100 and not re.fullmatch(r"(19|20)\d\d", head[row + 1][-1])
        if not years and (run[0] != 0 or raw.separator == "\t"):
            return False
    question = f"{raw.where(row)} is {quote(*cells)}. Are these the names of the columns?"
    return context.ask("header", question, {"yes": "Yes, names", "no": "No, data"}) == "yes"


def _line_up(header: list[str] | None, body: list[list[str]], raw: RawTable) -> list[str] | None:
    """Check that each line's numbers fall under the right names."""
    rows = [cells for cells in body if any(map(is_number, cells[:50]))]
    if not rows:
        return header
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if header and len(header) == width - 1 and all(cells[-1] for cells in rows[:5]):
        # R and pandas leave out the name over the row labels. A comma could split a number too.
        labels = [cells[0] for cells in rows]
        counted = len(rows) > 2 and labels == [str(n) for n in range(1, len(rows) + 1)]
        unique = len(set(labels)) == len(labels) and not is_word(rows[0][-1])
        if raw.separator == " " or (
            unique and (all(map(is_word, labels)) or counted or raw.separator != ",")
        ):
            header = ["", *header]
    width = len(header) if header else width
    wrong = np.zeros(len(raw.lines), bool)
    for cells in raw.columns[width:]:
        wrong |= matches(cells, r"^[-−$€£]?[0-9][0-9.,]*%?$")
    if raw.separator == " " and 2 < width <= len(raw.columns):  # which cell is the missing one?
        wrong |= ~filled(raw.columns[width - 1]) & matches(raw.columns[1], "^-?[0-9.,]+$")
    if wrong.any():
        row = int(wrong.argmax())
        cells = raw.rows(row, 1)[0]
        raise InputError(
            f"{raw.where(row)}, {quote(*cells)}, has {len(cells)} cells, but the table has "
            f"{width} columns. Put quotes around a value that holds the separator, such as "
            '"1,200", and write NA for a missing one.'
        )
    return header
