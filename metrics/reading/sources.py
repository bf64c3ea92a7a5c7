"""The ways in: bytes, pasted text and a path."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from bs4 import UnicodeDammit

from ..input_error import InputError
from ..scoring import Scores, score
from .building import build
from .choice import choose_columns
from .context import Progress, ReadContext, quote
from .limits import MAX_BYTES, check_bytes
from .table import DataTable
from .text import read_text
from .workbook import read_workbook
from .workbook_limits import ZIPPED

_USUAL_ENCODINGS = ["utf-8", "windows-1252", "iso-8859-1"]  # the last takes any bytes
# By the bytes that such a file starts with.
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "This is an old XLS workbook, or one with a password. "
    "Save it as XLSX or CSV, without a password.",
    b"%PDF": "This is a PDF, which is neither text nor a workbook. Copy its table and paste it.",
    b"\x1f\x8b": ZIPPED,
}


def read_table(
    source: bytes | str,
    *,
    answers: Mapping[str, str] | None = None,
    progress: Progress | None = None,
) -> DataTable:
    """Read a file's bytes, or pasted text. Raises `Ambiguous` where there are two readings.

    >>> read_table("actual <- c(3, 5)\\npredicted <- c(2.5, 5)").frame["predicted"].tolist()
    [2.5, 5.0]
    """
    return _read(source, ReadContext(answers or {}, progress or ReadContext.progress), block=False)


def read_block(text: str, *, answers: Mapping[str, str] | None = None) -> DataTable:
    """Read cells pasted on the board. Unlike a table to score, they may be a single column."""
    return _read(text, ReadContext(answers or {}), block=True)


def score_file(
    path: str | PathLike[str],
    p: int | None = None,
    *,
    actual: str | None = None,
    predicted: str | None = None,
    sheet: str | None = None,
    answers: Mapping[str, str] | None = None,
) -> Scores:
    """Score a CSV, TSV, TXT, XLSX or ODS file as the Your data page does.

    Where the page would ask, this raises an `InputError` that names the `answers` to pass.
    """
    try:
        with Path(path).open("rb") as file:
            size = Path(path).stat().st_size
            check_bytes(size)
            data = file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise InputError(f"Can't open {path}: {error.strerror}.") from None
    chosen = {"actual": actual, "predicted": predicted, "sheet": sheet}
    answers = {**(answers or {}), **{key: name for key, name in chosen.items() if name}}
    table = read_table(data, answers=answers)
    choice = choose_columns(table, answers, guess=False)
    return score(table.frame[choice.actual].array, table.frame[choice.predicted[0]].array, p)


def _read(source: bytes | str, context: ReadContext, block: bool) -> DataTable:
    check_bytes(len(source))
    if isinstance(source, bytes) and source.startswith(b"PK\3\4"):
        raw, sheets, sheet = read_workbook(source, context)
        table = replace(build(raw, context), sheets=sheets, sheet=sheet)
    else:
        table = build(read_text(_utf8(source, context), context, block), context)
    context.progress(1.0, "Done")
    return table


def _utf8(source: bytes | str, context: ReadContext) -> bytes:
    if isinstance(source, str):
        data = source.removeprefix("\ufeff").encode(errors="replace")
        check_bytes(len(data))
        return data
    if not source:
        return b""
    for start, refusal in _NOT_TEXT.items():
        if source.startswith(start):
            raise InputError(refusal)
    told = context.answers.get("encoding")
    decoded = UnicodeDammit(source, [told] if told else [], user_encodings=_USUAL_ENCODINGS)
    if told and decoded.original_encoding != decoded.find_codec(told):
        raise InputError(f"This is not text in the encoding {quote(told)}.")
    if "\0" in (text := decoded.unicode_markup or ""):
        raise InputError(
            "This is neither text nor a workbook (it has null bytes). Save it as CSV or XLSX. "
            "If it is UTF-16 with no byte order mark, give that as its encoding."
        )
    if decoded.original_encoding == "utf-8":
        return decoded.markup
    context.notes.append(f"The encoding is {decoded.original_encoding}.")
    return text.encode()
