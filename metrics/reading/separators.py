"""Find what separates a text's columns, from its first lines."""

import csv
import re

from .context import ReadContext, quote
from .number_patterns import is_number, is_word
from .printouts import at_spaces, column_ends

# In order of preference: a comma beside any of the others is more likely part of a number.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


def split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return at_spaces(line)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _even(lines: list[str], separator: str) -> bool:
    widths = {len(split(line, separator)) for line in lines}
    return len(widths) == 1 and widths != {1}


def standard_separator(head: list[str]) -> str:
    """The separator that gives a header above rows that are all equally wide, if one does."""
    if head and (told := re.match(r'(?i)"?sep=([\t;|,])', head[0])):
        return told[1]
    if head and (quoted := re.fullmatch(r'"[^"]*"(?:([\t;|, ])"[^"]*")+', head[0])):
        return quoted[1]
    sample = head[:20]
    for separator in filter("".join(sample).__contains__, SEPARATORS):
        rows = [split(line, separator) for line in sample]
        data = [i for i, row in enumerate(rows) if any(is_number(c.strip()) for c in row[:50])]
        if not data:
            continue
        if not data[0]:  # no header, or one of numbers
            if separator != " " and _even(sample, separator):
                break
            continue
        header, *body = rows[data[0] - 1 : data[-1] + 1]
        if separator == " " and any(cell.endswith((",", ";", "|")) for cell in body[0]):
            continue
        if re.search(r"[(\[][^)\]]*$", sample[data[0] - 1]):  # an open bracket starts a list
            continue
        # R leaves out the name over its row names. A comma inside a number looks the same.
        short = separator != "," or sample[data[0]].startswith('"')
        width = len(body[0])
        even = all(len(row) == width and not all(map(is_word, row)) for row in body)
        if even and len(header) > 1 and len(header) in (width, width - short):
            return separator
    return " " if head and head[0].startswith(" ") and column_ends(head) else ""


def guess_separator(head: list[str], context: ReadContext, block: bool) -> str:
    """The separator that lays most numbers bare, or "" for a single column."""
    sample, text = head[:8] + head[8:][-8:], "".join(head)

    def bared(separator: str) -> float:
        rows = (split(line, separator)[:50] for line in sample)
        found = sum(min(2, sum(is_number(c.strip()) for c in row)) for row in rows if len(row) > 1)
        return found / 2 if separator == " " else found  # labels hold spaces too

    def rank(separator: str) -> tuple[bool, float]:
        numbers = bared(separator)
        return separator != " " and numbers > 0 and _even(sample, separator), numbers

    best = max((s for s in SEPARATORS if s in text), key=rank, default="")
    if not best or not bared(best):
        return best if best != " " and all(best in line for line in head) else ""
    # What looks like a separator may be inside the numbers: 1,5 or 1 234.
    start = next((i for i, line in enumerate(head) if re.match(r"\W*\d", line)), 0)
    above, body = head[start - 1] if start else "", [line.strip() for line in head[start:]]
    if best not in ", " or best in above or context.answers.get("separator") == "several":
        return best
    if all(map(is_number, body)):
        if not above and all(best in line for line in body):
            if not block or (len(body) == 1 and body[0].count(best) > 1):
                return best
        elif block:
            return ""
        value = next((line for line in body if best in line), body[0])
        question = f"Is {quote(value)} one number, or values separated by {SEPARATORS[best]}?"
        context.ask("separator", question, {"one": "One number", "several": "Separate values"})
    spaced = [[c for c in line.split() if not is_word(c) or "," in c] for line in body]
    return " " if all(len(row) > 1 and not any(map(is_word, row)) for row in spaced) else best


def commas_in_numbers(head: list[str]) -> bool:
    """As in `1,200, 950`, where only a comma with a space after it separates."""
    tight = [line for line in head if re.search(r",\S", line)]
    return bool(tight) and all(
        ", " in line and all(is_number(cell.strip()) for cell in line.split(", ") if "," in cell)
        for line in tight
    )
