"""The ways in: bytes, pasted text and a path."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from ..errors import InputError
from ..scoring import Scores, score
from .choice import choose_columns
from .context import Progress, ReadContext
from .limits import MAX_BYTES, check_bytes
from .table import DataTable, build
from .text import read_text, to_utf8
from .workbook import read_workbook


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
    choice = choose_columns(table, answers)
    return score(table.frame[choice.actual].array, table.frame[choice.predicted[0]].array, p)


def _read(source: bytes | str, context: ReadContext, block: bool) -> DataTable:
    check_bytes(len(source))
    sheets: list[str] = []
    sheet = None
    if isinstance(source, str):
        source = source.encode(errors="replace")
        check_bytes(len(source))
        raw = read_text(source, context, block)
    elif source.startswith(b"PK\3\4"):
        raw, sheets, sheet = read_workbook(source, context)
    elif source.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "This is an old XLS workbook, or one with a password. "
            "Save it as XLSX or CSV, without a password."
        )
    else:
        raw = read_text(to_utf8(source), context, block)
    table = build(raw, context, sheets, sheet)
    context.progress(1.0, "Done")
    return table
