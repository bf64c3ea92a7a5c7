"""Turn a text file or pasted text into a raw table: find its separator, then split it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import charset_normalizer
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..errors import InputError
from . import lists
from .context import ReadContext, quote
from .limits import MAX_BYTES, MAX_CELLS, MAX_LINE, MAX_ROWS, SPARE_ROWS, TOO_MANY_ROWS, check_shape
from .number_patterns import is_number, is_word
from .raw_table import HEAD, Cells, NumberedRow, RawTable, filled, from_lists, from_rows

# In order of preference: a comma beside any of the others is more likely part of a number.
_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_PIECE = 2**19  # bytes


def to_utf8(data: bytes) -> bytes:
    wide = b"\0" in data
    if data.isascii() and not wide:
        return data
    # Digits say little about a language, so the choice is narrowed and no text is too messy.
    encodings = ["utf_16", "utf_16_le", "utf_16_be"] if wide else ["utf_8", "cp1252", "latin_1"]
    found = charset_normalizer.from_bytes(
        data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False
    )
    text = str(max(found, key=lambda match: match.encoding == "utf_8", default="")).encode()
    # In UTF-16 every line end has a null byte. Fewer are strays, in text of another encoding.
    damaged = wide and (data.count(0) < data.count(b"\n") or b"\0" in text)
    if data.startswith(b"%PDF") or damaged or (wide and not re.search(rb"\d", text)):
        cause = " (it has null bytes)" if wide else ""
        raise InputError(f"This is neither text nor a workbook{cause}. Save it as CSV or XLSX.")
    return text


def read_text(data: bytes, context: ReadContext, block: bool) -> RawTable:
    """Split UTF-8 text. Only a `block` is likely to be a single column."""
    data = data.removeprefix("\ufeff".encode())
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    count = _count_lines(data)
    if count > 2 * (MAX_ROWS + SPARE_ROWS):  # every other line may be empty
        raise InputError(TOO_MANY_ROWS)
    _check_line_lengths(data)
    if re.match(rb"\s*\[1\] ", data):  # R prints a vector with the position that starts each line
        data = re.sub(rb"\n *\[\d+\]", b" ", re.sub(rb"(?m)^ *\[1\]", b"", data))
    head = [line[:5000] for line in islice(filter(str.strip, _lines(data)), HEAD)]
    if len(data) <= MAX_LINE and (found := _find_lists(data, "".join(head))):
        if len(found) > 2 and not any(name for name, _ in found):
            return from_rows(enumerate((items for _, items in found), 1), "", context, "position")
        return from_lists(found, "", context)

    separator = _separator(head, context, block)
    if separator:
        context.notes.append(f"Columns are separated by {_SEPARATORS[separator]}.")
    if separator == "," and _commas_in_numbers(head):
        return from_rows(enumerate((line.split(", ") for line in _lines(data)), 1), "", context)
    if separator == " ":
        return from_rows(_aligned(data, head), separator, context)
    if not separator:
        return from_rows(enumerate(([line.strip('"\n')] for line in _lines(data)), 1), "", context)
    raw = _rectangle(data, separator, head, count) if len(head) == HEAD else None
    return raw or from_rows(_delimited(data, separator, context, count), separator, context)


def _lines(data: bytes) -> Iterator[str]:
    return map(bytes.decode, io.BytesIO(data))


def _count_lines(data: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    codes, step = np.frombuffer(data, np.uint8), 2**18
    ends = (
        np.count_nonzero(codes[at : at + step] == ord("\n")) for at in range(0, len(data), step)
    )
    return int(sum(ends)) + (not data.endswith(b"\n"))


def _check_line_lengths(data: bytes) -> None:
    start = 0
    while len(data) - start > MAX_LINE:
        end = data.rfind(b"\n", start, start + MAX_LINE + 1)
        if end < 0:
            line = data.count(b"\n", 0, start) + 1
            raise InputError(
                f"Line {line} is longer than {MAX_LINE:,} characters, which is the limit. "
                "Put each row on a line of its own."
            )
        start = end + 1


def _find_lists(data: bytes, head: str) -> lists.Lists:
    if re.search(r"\[|c\(|[=:] *[({]", head) and (found := lists.in_brackets(data.decode())):
        return found
    return lists.after_labels(data.decode())


def _split(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [cell.strip('"') for cell in re.findall(r'"[^"]*"|[^ \t\n]+', line)]
    if '"' not in line:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _separator(head: list[str], context: ReadContext, block: bool) -> str:
    """The separator that lays most numbers bare, or "" for a single column."""
    if head and (told := re.match(r'(?i)"?sep=([\t;|,])', head[0])):
        return told[1]
    sample, text = head[:8] + head[8:][-8:], "".join(head)

    def bared(separator: str) -> float:
        rows = (_split(line, separator)[:50] for line in sample)
        found = sum(min(2, sum(is_number(c.strip()) for c in row)) for row in rows if len(row) > 1)
        return found / 2 if separator == " " else found  # labels hold spaces too

    best = max((s for s in _SEPARATORS if s in text), key=bared, default="")
    if not best or not bared(best):
        return best if best != " " and all(best in line for line in head) else ""
    if best not in ", ":
        return best

    # What looks like a separator may be inside the numbers: 1,5 or 1 234.
    start = next((i for i, line in enumerate(head) if re.match(r"\W*\d", line)), 0)
    above = head[start - 1] if start else ""
    if best in above:
        return best
    body = [line.strip() for line in head[start:]]
    if all(map(is_number, body)):
        if not above and all(best in line for line in body):
            if not block or (len(body) == 1 and body[0].count(best) > 1):
                return best
        elif block:
            return ""
        value = next((line for line in body if best in line), body[0])
        question = f"Is {quote(value)} one number, or values separated by {_SEPARATORS[best]}?"
        options = {"one": "One number", "several": "Separate values"}
        return best if context.ask("separator", question, options) == "several" else ""
    spaced = [[c for c in line.split() if not is_word(c) or "," in c] for line in body]
    if all(len(cells) > 1 and not any(map(is_word, cells)) for cells in spaced):
        return " "
    return best


def _commas_in_numbers(head: list[str]) -> bool:
    """As in `1,200, 950`, where only a comma with a space after it separates."""
    tight = [line for line in head if re.search(r",\S", line)]
    return bool(tight) and all(
        ", " in line and all(is_number(cell.strip()) for cell in line.split(", ") if "," in cell)
        for line in tight
    )


def _rectangle(data: bytes, separator: str, head: list[str], count: int) -> RawTable | None:
    """Split at speed a file with one row on each line, all equally wide. None for any other."""
    width = len(_split(head[0], separator))
    check_shape(0, width)
    if (count - SPARE_ROWS) * width > MAX_CELLS or f'{separator} "' in "".join(head):
        return None
    header, *body = (_split(line.rstrip("\n"), separator) for line in head[:10])
    header = [cell.strip() for cell in header]
    plain = [
        index
        for index, cells in enumerate(zip(header, *body, strict=False))
        if is_word(cells[0]) and _surely_plain(cells[1:], separator)
    ]
    # Under a header on line 1, plain numbers are parsed at once, which takes half the time.
    if len(plain) > 1 and not any(map(is_number, header)):
        columns = _arrow_columns(data, separator, width, count - 1, plain)
        if columns and all(np.isfinite(pc.sum(columns[index]).as_py()) for index in plain):
            check_shape(count, width)
            return RawTable(
                columns, np.arange(2, count + 1, dtype=np.int32), separator, header=header
            )
    if not (columns := _arrow_columns(data, separator, width, count, [])):
        return None
    raw = RawTable(columns, np.arange(1, count + 1), separator)
    used = filled(columns[0])
    for cells in columns[1:]:
        used |= filled(cells)
    if not used.all():
        raw.keep(used)
    check_shape(len(raw.lines), width)
    return raw


def _surely_plain(cells: tuple[str, ...], separator: str) -> bool:
    """Whether these are numbers as a program writes them, with a point that must be decimal."""
    if not all(re.fullmatch(r"-?[0-9.]+(?:e[-+]?[0-9]+)?", cell) for cell in cells):
        return False
    return separator == "," or any(re.search(r"\.(?:\d\d?|\d{4,})$", cell) for cell in cells)


def _arrow_columns(
    data: bytes, separator: str, width: int, rows: int, plain: list[int]
) -> list[Cells]:
    """The columns, if there are that many `rows`. With `plain` ones, line 1 is passed over."""
    types = {str(i): pa.float64() if i in plain else pa.string() for i in range(width)}
    numbers = {index: pa.allocate_buffer(8 * rows) for index in plain}
    texts: dict[int, list[Cells]] = {index: [] for index in range(width) if index not in numbers}

    def parse(span: tuple[int, int]) -> list[Cells]:
        start, end = span
        quoted = data.find(b'"', start, end) >= 0  # if not, a simpler parser will do
        piece = pyarrow.csv.read_csv(
            pa.BufferReader(memoryview(data)[start:end]),
            pyarrow.csv.ReadOptions(
                column_names=list(types),
                use_threads=False,
                skip_rows=int(bool(plain) and not start),
                block_size=2 * MAX_LINE,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                quote_char=quoted and '"',
                ignore_empty_lines=False,
                newlines_in_values=quoted,
            ),
            pyarrow.csv.ConvertOptions(column_types=types, null_values=[]),
        )
        return [
            c if i in numbers else pc.utf8_trim_whitespace(c) for i, c in enumerate(piece.columns)
        ]

    done = 0
    with ThreadPoolExecutor(min(4, pa.cpu_count())) as pool:
        # Threads are slow to start, and each holds on to the memory that it frees.
        each = pool.map if _PIECE < len(data) < MAX_BYTES // 2 else map
        try:
            for piece in each(parse, _pieces(data)):
                for index, buffer in numbers.items():
                    place = np.frombuffer(buffer, np.float64, len(piece[index]), 8 * done)
                    np.concatenate([chunk.to_numpy() for chunk in piece[index].chunks], out=place)
                for index, chunks in texts.items():
                    chunks += piece[index].chunks
                done += len(piece[0])
        except pa.ArrowInvalid:
            return []
    if done != rows:
        return []
    for index, buffer in numbers.items():
        texts[index] = [pa.Array.from_buffers(pa.float64(), rows, [None, buffer])]
    return [pa.chunked_array(texts[index], types[str(index)]) for index in range(width)]


def _pieces(data: bytes) -> Iterator[tuple[int, int]]:
    """Runs of whole lines. Parsing them apart keeps the table from being held twice."""
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + _PIECE) + 1 or len(data)
        if data.find(b'"', start, end) >= 0 and data.count(b'"', start, end) % 2:
            end = len(data)  # the line may end inside a quoted cell
        yield start, end
        start = end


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


def _aligned(data: bytes, head: list[str]) -> Iterator[NumberedRow]:
    """Split a printout, whose labels may hold spaces of their own."""

    def at_gaps(line: str) -> list[str]:
        cells = re.split(r"\s{2,}", line.strip())
        return _split(line, " ") if any(re.search(r"\d +[-\d]|\"", c) for c in cells) else cells

    def at_numbers(line: str) -> list[str]:
        cells: list[str] = []
        for cell in _split(line, " "):
            if cells and is_word(cell) and is_word(cells[-1][:50]):
                cells[-1] += " " + cell
            else:
                cells.append(cell)
        return cells

    ways: list[Callable[[str], list[str]]] = [at_gaps, lambda line: _split(line, " "), at_numbers]
    body = [line for line in head if any(map(is_number, line.split()))] or head

    def agreement(way: Callable[[str], list[str]]) -> tuple[int, int]:
        """How many lines it splits equally, and into how few cells."""
        widths = [len(cells) for cells in map(way, body) if any(map(is_number, cells))]
        return max(((widths.count(width), -width) for width in widths), default=(0, 0))

    def in_pairs(line: str) -> list[str]:  # Actual price Predicted price
        return re.findall(r"\S+ \S+", line) if len(line.split()) == 2 * width else []

    split = max(ways, key=agreement)
    width = -agreement(split)[1]
    for number, line in enumerate(_lines(data), 1):
        if line.startswith(("#", "[")) and re.search(r"\d (?:×|x|rows|more)", line):
            yield number, [line]  # a printout's own summary, such as [5 rows x 2 columns]
        elif re.search(r"(?<!\S)\W?\d", line):
            yield number, split(line)
        else:  # perhaps the header, which may lack a name for the row labels
            fits = (way(line.lstrip("# ")) for way in (*ways[:2], in_pairs))
            yield number, next((c for c in fits if width >= len(c) >= max(2, width - 1)), [line])
