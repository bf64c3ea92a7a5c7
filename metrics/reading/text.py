"""Turn text into a raw table: as a standard table if it is one, and only otherwise as lists."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..input_error import InputError
from . import printouts
from .context import ReadContext
from .limits import HEAD, MAX_CELLS, MAX_LINE, SPARE_ROWS, check_lines, check_shape
from .lists import NumberedRow, find_lists
from .names import is_scored
from .number_patterns import is_number
from .raw_table import RawTable, filled, from_lists, from_rows
from .separators import SEPARATORS, commas_in_numbers, guess_separator, split, standard_separator


def read_text(data: bytes, context: ReadContext, block: bool) -> RawTable:
    """Split UTF-8 text. Only a `block` is likely to be a single column."""
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    count = check_lines(data)
    data = _accounting_zeros(_plain_quotes(data), context)
    kept = context.rows("keep") | {
        int(n) for n in [context.answers.get("header", "")] if n.isdecimal()
    }
    text, comments = _without_comments(data, kept)
    head = _head(text)
    if comments and not head:
        raise InputError("Every line starts with #, which marks a comment.")

    told = context.given("separator", [*SEPARATORS, "one", "several"])
    layout = context.given("layout", ("rows", "lists"))
    separator = told if told in SEPARATORS else standard_separator(head)
    if (
        (not separator or layout == "lists")
        and layout != "rows"
        and (lists := find_lists(text, head))
    ):
        if len(lists) > 2 and not layout and not any(name for name, _ in lists):
            return from_rows(enumerate((items for _, items in lists), 1), "", context, "position")
        return from_lists(lists, "", context)
    separator = "" if told == "one" else separator or guess_separator(head, context, block)
    if separator and (line := _commented_header(text, comments, head, separator)):
        text, comments = _without_comments(data, {*kept, line})
        head = _head(text)
    del data

    if separator:
        context.notes.append(f"Columns are separated by {SEPARATORS[separator]}.")
    raw = _split_all(text, separator, head, count, context)
    if raw.place == "line":
        raw.skipped = {line: ("it is a comment", [cell]) for line, cell in comments.items()}
        raw.quoted_labels = all(line.startswith('"') for line in head[-2:])
        raw.quoted_nas = text.count(b'"NA"') if b'"' in text else 0
    return raw


def _lines(data: bytes) -> Iterator[str]:
    return map(bytes.decode, io.BytesIO(data))


def _head(data: bytes) -> list[str]:
    return [line[:5000].rstrip("\n") for line in islice(filter(str.strip, _lines(data)), HEAD)]


def _plain_quotes(data: bytes) -> bytes:
    """Undo R's backslash before a quote, and a spreadsheet's quotes around whole rows."""
    if b'"' not in data:
        return data
    if b"\\" in data and re.search(rb'\\"[^\s,;|]', data):
        data = data.replace(b'\\"', b'""')
    head = _head(data)
    wrapped = [bool(re.fullmatch('"(?:[^"]|"")*"', line)) for line in head]
    if head and all(wrapped) and not is_number(head[0][1:-1]):
        return re.sub(rb'(?m)^"|"$', b"", data).replace(b'""', b'"')
    return data


def _accounting_zeros(data: bytes, context: ReadContext) -> bytes:
    """An accounting format with no currency saves 0 as a dash with spaces on both sides."""
    dash = re.compile(rb'(?<![^,;\t"\n]) +- {2,3}(?![^,;\t"\n])')
    if b" " not in data or b" -  " not in data or not dash.search(data):
        return data
    question = "Some cells hold only a dash, as accounting formats show 0. What does it mean?"
    zero = context.ask("dash", question, {"zero": "Zero", "missing": "No value"}) == "zero"
    return dash.sub(b"0", data) if zero else data


def _without_comments(data: bytes, kept: set[int]) -> tuple[bytes, dict[int, str]]:
    """Empty the lines that are comments. Below the top, #tag and #N/A are cells."""
    if b"#" not in data:
        return data, {}
    top = re.match(rb"(?:\s*#(?![\d,;\t|]).*\n)*+(?=\s*\S)|", data)
    comments: dict[int, str] = {}
    text, line, done, quotes = io.BytesIO(), 1, 0, 0
    for match in re.finditer(rb"(?m)^ *#.*", data):
        if not (top and match.start() < top.end()) and not re.match(rb" *#([ #]|$)", match[0]):
            continue
        before, done = data[done : match.start()], match.start()
        text.write(before)
        line, quotes = line + before.count(b"\n"), quotes + before.count(b'"')
        if line not in kept and not quotes % 2:  # an odd count means a quoted cell is still open
            comments[line], done = match[0].decode().strip(), match.end()
            check_shape(len(comments), 1)
    text.write(memoryview(data)[done:])
    return text.getvalue(), comments


def _commented_header(
    text: bytes, comments: dict[int, str], head: list[str], separator: str
) -> int:
    """The line of a comment that names the columns, as NumPy writes one. 0 if there is none."""
    if not (comments and head and any(is_number(c.strip()) for c in split(head[0], separator))):
        return 0
    first = next(number for number, line in enumerate(_lines(text), 1) if line.strip())
    above = [line for line in comments if line < first]
    names = split(comments[above[-1]].lstrip("# "), separator) if above else []
    fits = len(names) == len(split(head[0], separator))
    # Any sentence splits at its spaces, so there a count that fits is not proof enough.
    likely = separator != " " or len(above) == 1 or any(map(is_scored, names))
    return above[-1] if fits and likely else 0


def _split_all(
    data: bytes, separator: str, head: list[str], count: int, context: ReadContext
) -> RawTable:
    lines = enumerate(_lines(data), 1)
    if not separator:
        return from_rows(((n, [line.strip('"\n')]) for n, line in lines), "", context)
    if separator == " ":
        return from_rows(printouts.rows(lines, head), separator, context)
    if separator == "," and commas_in_numbers(head):
        return from_rows(((n, line.split(", ")) for n, line in lines), "", context)
    long = len(head) == HEAD and context.answers.get("layout") != "lists"
    if long and (raw := _rectangle(data, separator, head, count)):
        return raw
    return from_rows(_delimited(data, separator, context, count), separator, context)


def _rectangle(data: bytes, separator: str, head: list[str], count: int) -> RawTable | None:
    """Let Arrow split a file with one row on each line, all equally wide. None for any other."""
    names = [str(index) for index, _ in enumerate(split(head[0], separator))]
    check_shape(0, len(names))
    if (count - SPARE_ROWS) * len(names) > MAX_CELLS or f'{separator} "' in "".join(head):
        return None
    try:
        columns = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, block_size=MAX_LINE + 1),
            pyarrow.csv.ParseOptions(
                delimiter=separator, ignore_empty_lines=False, newlines_in_values=b'"' in data
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        ).columns
    except pa.ArrowInvalid:
        return None
    if len(columns[0]) != count:
        return None
    if b" " in data or (separator != "\t" and b"\t" in data) or not data.isascii():
        for index, cells in enumerate(columns):
            columns[index] = pc.utf8_trim_whitespace(cells)
    raw = RawTable(columns, np.arange(1, count + 1, dtype=np.int32), separator)
    if not (used := filled(columns[0])).all():
        for cells in columns[1:]:
            used |= filled(cells)
        raw.keep(used)
    check_shape(len(raw.lines), len(names))
    return raw


def _delimited(
    data: bytes, separator: str, context: ReadContext, count: int
) -> Iterator[NumberedRow]:
    # A quote that is never closed would swallow the rows below it, and this last line too.
    def lines() -> Iterator[str]:
        yield from _lines(data)
        yield "\0"

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > count and line <= count and data:
                raise csv.Error
            if cells != ["\0"]:
                yield line, cells
            line = reader.line_num + 1
            if line % 50_000 == 0:
                context.progress(0.6 * line / count, "Reading rows")
    except csv.Error:
        raise InputError(
            f'Line {line} has a quote (") that is never closed, or a very long cell.'
        ) from None
