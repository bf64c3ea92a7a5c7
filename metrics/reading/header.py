"""Find where the data starts in a raw table, and what its columns are called."""

import re
from collections import Counter

import numpy as np

from ..input_error import InputError
from .context import ReadContext, quote
from .names import is_scored, names_both, role
from .number_patterns import is_number, is_word
from .raw_table import RawTable, matches

_YEAR = re.compile(r"(?:1[89]|20)\d\d").fullmatch


def take_header(raw: RawTable, context: ReadContext) -> None:
    """Set `raw.header`, and take it and all that is above the data out of the rows."""
    if raw.header is not None:
        return
    told = str(context.answers.get("header", ""))
    head, starts = raw.head(), []
    at: int | None
    if told in ("", "yes", "no"):
        starts = _table_starts(head, raw)
        start = _main_table(head, starts, raw, context)
        stop = next((row for row in starts if row > start), len(head))
        at, first = _locate(head[:stop], start, raw, context)
    elif found := raw.find([int(told)] if told.isdecimal() else []):
        at, first = found[0], found[0] + 1
        starts = _table_starts(head, raw)
    else:
        raise InputError(f"The header can't be {raw.place} {told}: no such {raw.place} has cells.")

    reasons = dict.fromkeys(range(first if at is None else at), "it is a title or a note")
    for row in range(first if at is None else at + 1, first):
        if any(map(is_word, head[row])) or not "".join(head[row]).strip("-"):
            reasons[row] = "it has no numbers, as with units or a second header"
    if later := [row for row in starts if row > first]:
        reasons |= dict.fromkeys(range(later[0], len(raw.lines)), "it belongs to another table")
    for row in raw.find(context.rows("keep")):
        reasons.pop(row, None)
    if at is None:
        raw.header = []
        context.notes.append("There is no header, so the columns are numbered.")
    else:
        raw.header, raw.header_line, reasons[at] = raw.rows([at])[0], int(raw.lines[at]), ""
        context.notes.append(f"{raw.place.capitalize()} {raw.header_line} is the header.")
    body = [cells for row, cells in enumerate(head) if row not in reasons]
    raw.skip(reasons)
    if not len(raw.lines):
        raise InputError(f"There are no rows of numbers below {quote(*raw.header or head[0])}.")
    if raw.separator:
        _line_up(raw, body or raw.head(), context)


def _numbers(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if is_number(cell)]


def _table_starts(head: list[list[str]], raw: RawTable) -> list[int]:
    """The rows at which another table starts: a gap, new names, then rows of numbers again."""
    gaps = np.flatnonzero(np.diff(raw.lines[: len(head)]) > 1) + 1
    return [
        row
        for row in gaps.tolist()
        if row - 1 not in gaps and row + 1 < len(head) and head[row] not in head[:row]
        if len(_numbers(head[row - 1])) > 1 and not _numbers(head[row])
        if sum(map(is_word, (head[row][c] for c in _numbers(head[row + 1][: len(head[row])])))) > 1
    ]


def _main_table(
    head: list[list[str]], starts: list[int], raw: RawTable, context: ReadContext
) -> int:
    """Where the table to read starts. Details of an export may form a small table above it."""
    if not starts:
        return 0
    tables = dict(zip([0, *starts], [*starts, len(head)], strict=True))
    named = [start for start, stop in tables.items() if any(map(names_both, head[start:stop]))]
    long = [s for s, stop in tables.items() if sum(len(_numbers(c)) > 1 for c in head[s:stop]) > 1]
    if len(likely := named or long) != 1:
        rows = [
            _locate(head[:stop], start, raw, context)[0] or start for start, stop in tables.items()
        ]
        options = {str(raw.lines[row]): f"The one at {raw.place} {raw.lines[row]}" for row in rows}
        context.ask("header", "There are several tables. Which one should be read?", options)
    return likely[0]


def _locate(
    head: list[list[str]], start: int, raw: RawTable, context: ReadContext
) -> tuple[int | None, int]:
    """The header's row, and the first row of data."""
    told = context.answers.get("header")
    numbers = {row: _numbers(head[row]) for row in range(start, min(len(head), start + 60))}
    if not any(numbers.values()):
        at = max(numbers, key=lambda row: sum(map(bool, head[row])))
        return (None, at) if told == "no" else (at, at + 1)
    named = [row for row in numbers if not numbers[row] and names_both(head[row])]
    below = [row for row in numbers if row >= min(named, default=0) and numbers[row]]
    below = below or [row for row in numbers if numbers[row]]
    enough = min(2, max(len(numbers[row]) for row in below))
    first = next(row for row in below if len(numbers[row]) >= enough)
    counts = Counter(column for row in below if row >= first for column in numbers[row])
    numeric = {column for column, count in counts.items() if 2 * count >= max(counts.values())}

    def names(row: int) -> set[str]:
        """The row's words over columns of numbers. R writes none over its row names."""
        shifts = (0, 1) if len(head[row]) == len(head[first]) - 1 else (0,)
        over = (
            {c for i, c in enumerate(head[row], s) if i in numeric and is_word(c)} for s in shifts
        )
        return max(over, key=len)

    def lone(row: int) -> bool:
        # One name over row names and one column is a header, and no title.
        r_name = (raw.quoted_labels or not head[row][0]) and len(head[first]) == 2
        return sum(map(bool, head[row])) == 1 < sum(map(bool, head[first])) and not r_name

    def touches_data(row: int) -> bool:
        return bool(raw.lines[first] - raw.lines[row] == first - row)

    def like_data(row: int) -> bool:
        blank = all(cell == "" for i, cell in enumerate(head[row]) if i in numeric)
        return bool(numbers[row]) or (
            len(head[row]) >= len(head[first]) and not (blank and lone(row))
        )

    def fitness(row: int) -> tuple[bool, int, bool, int]:
        units = sum(name[0] in "([<" for name in names(row))
        return row in named, len(names(row)) - units, touches_data(row), sum(map(bool, head[row]))

    above = range(start, first)
    wordy = [r for r in above if names(r) and not numeric & set(numbers[r]) and not lone(r)]
    at = max(wordy, key=fitness, default=-1)  # of equals, the first
    top = first  # the data may start with rows that lack numbers
    while top - 1 > max(at, start - 1) and top - 1 not in wordy and like_data(top - 1):
        top -= 1
    if told == "no":
        return None, at if wordy else top
    sure = wordy and (at in named or (len(names(at)) >= len(numeric) and touches_data(at)))
    row = next(row for row in range(top, first + 1) if numbers[row])
    if not sure and row + 1 < len(head):
        words = set() if wordy else names(row)
        if (told and not wordy) or _is_header(head, row, words, raw, context):
            return row, row + 1
    if not wordy:
        return None, top
    # Rows of data whose values are all missing stay in the table, and a rule of dashes does not.
    extra = [r for r in range(at, first) if r in wordy or not "".join(head[r]).strip("-")]
    return at, extra[-1] + 1


def _is_header(
    head: list[list[str]], row: int, words: set[str], raw: RawTable, context: ReadContext
) -> bool:
    """Whether a first row with numbers in it names the columns: as years, or as pandas' 0, 1."""
    cells, body = head[row], head[row + 1 :]
    found = [cell for cell in cells if is_number(cell)]
    whole = all(re.fullmatch("[0-9]{1,4}", cell) for cell in found) and len(set(found)) == len(
        found
    )
    below = [c[i] for c in body for i in _numbers(cells) if i < len(c) and is_number(c[i])]
    counts = len(found) > 1 and found == [str(n) for n in range(len(found))]
    years = all(map(_YEAR, found)) and (len(found) > 1 or not all(map(_YEAR, below)))
    no_corner = not cells[0] and all(other[0] for other in body)
    if (words and any(role(c) for c in cells if is_word(c))) or (no_corner and (counts or years)):
        return True
    unlike = len(below) > 5 and sum(c.isdecimal() for c in below) < len(below) / 4
    short = all(len(other) == len(cells) + 1 for other in body)
    numbered = len(cells) > len(found) > 2 and found == [str(n + 1) for n in range(len(found))]
    doubt = numbered or years or no_corner or short or unlike or (counts and raw.separator != "\t")
    if not (words or (found and whole and doubt)):
        return False
    question = f"{raw.describe(row)} could be data. Are these the names of the columns?"
    return context.ask("header", question, {"yes": "Yes, names", "no": "No, data"}) == "yes"


def _line_up(raw: RawTable, body: list[list[str]], context: ReadContext) -> None:
    """Check that each line's numbers fall under the right names."""
    rows = [cells for cells in body if any(map(is_number, cells[:50]))]
    if not rows:
        return
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if raw.header and len(raw.header) == width - 1 and _has_row_names(raw, rows, context):
        raw.header = ["", *raw.header]
    elif raw.header and context.answers.get("row names") != "no":
        width = len(raw.header)
    wrong = np.zeros(len(raw.lines), bool)
    for cells in raw.columns[width:]:
        wrong |= matches(cells, r"^[-−$€£]?[0-9][0-9.,]*%?$")
    if raw.separator == " " and 2 < width <= len(raw.columns):  # which cell is the missing one?
        for cells in raw.columns[1 : width - 1]:
            wrong |= np.asarray(raw.columns[width - 1].is_null()) & matches(cells, "^-?[0-9.,]+$")
    if wrong.any():
        row = int(wrong.argmax())
        raise InputError(
            f"{raw.describe(row)} has {len(raw.rows([row])[0])} cells, but the table has {width} "
            'columns. Put quotes around a value that holds the separator, such as "1,200", and '
            "write NA for a missing one."
        )


def _has_row_names(raw: RawTable, rows: list[list[str]], context: ReadContext) -> bool:
    """Whether the header is one name short because R writes none over its row names."""
    if told := context.given("row names", ("yes", "no")):
        return told == "yes"
    header = raw.header or [""]
    labels, lasts = [cells[0] for cells in rows], [cells[-1] for cells in rows]
    words, notes = all(map(is_word, labels)), any(map(is_word, lasts))
    if raw.separator == " " and words:
        return True
    longer = all(len(cells) > len(header) for cells in rows)
    if not (longer and any(lasts) and len(set(labels)) == len(labels)):
        return False
    counts = any(labels == [str(n) for n in range(at, at + len(rows))] for at in (0, 1))
    if (
        raw.quoted_labels
        or (
            counts
            and (len(rows) > 2 or raw.separator != ",")
            and not (notes and role(header[0]) == "key")
        )
        or (words and (is_scored(header[0]) or not notes))
        or (raw.separator != "," and not notes and all(map(str.isdecimal, labels)))
    ):
        return True
    question = (
        f"{raw.describe(0)} has one cell more than the header has names. Is the first cell a row "
        "name, as R writes them? If a number holds a comma, put quotes around it."
    )
    options = {"yes": "Yes, a row name", "no": "No, the last column has no name"}
    return context.ask("row names", question, options) == "yes"
