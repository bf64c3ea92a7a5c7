"""A block of cells pasted into the board's table."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from metrics import InputError
from metrics.reading import Ambiguous, DataTable, choose_columns, read_block
from metrics.reading.names import role

from .inputs import PASTED, Column
from .language import _, plural
from .scene import Board
from .text import notation
from .typed import checked_block


def paste(board: Board, block: Mapping[str, Any]) -> dict[str, str]:
    """The link to the board after the paste, and a note on what happened. All of it or nothing."""
    try:
        table, row = _read(checked_block(block["text"])), block["row"]
        is_corner = row == 0 and block["column"] == 0
        return _paste(board, block["link"], table, row, block["columns"], is_corner)
    except Ambiguous as error:
        problem = " ".join(
            [error.question, _("Make that plain in the cells, or use the Your data page.")]
        )
    except InputError as error:
        problem = str(error)
    return {"link": block["link"], "note": _("Nothing was pasted. {problem}", problem=problem)}


def _read(text: str) -> DataTable:
    try:
        return read_block(text)
    except Ambiguous as error:
        if notation().decimal != "," or error.key != "separator" or " " in text.strip():
            raise
        # A line such as 1,5 is one number in a language that writes it so.
        return read_block(text, answers={"separator": "one"})


def _paste(
    board: Board, link: str, table: DataTable, row: int, targets: list[str], is_corner: bool
) -> dict[str, str]:
    values = vars(board.read(link))
    sources = _sources(table, len(targets))
    if targets[0] == "predicted" and role(sources[0]) == "actual":
        raise InputError(_("The block has actual values too. Paste it into the first column."))
    if gaps := [gap for gap in table.left_out(sources).rows if gap[0] in table.frame.index]:
        raise InputError(f"In {table.frame.index.name} {gaps[0][0]}, {gaps[0][1]}.")
    count, had = len(table.frame), len(values[targets[0]])
    # From the top left cell, across every column that can be typed in.
    whole = is_corner and len(sources) == len(targets) and count > 1
    whole &= not board.rows.kept and (bool(board.rows.plain) or not board.rows.names)
    most = board.rows.most if whole else len(board.rows.names_in(values)) or board.rows.most
    if row + count > most:
        raise InputError(
            _(
                "That would make {rows} rows, and this board holds {most}.",
                rows=row + count,
                most=most,
            )
        )
    columns = [name for name, field in board.inputs.items() if isinstance(field, Column)]
    for name in columns:
        fresh = board.inputs[name].fresh
        filler = values[name][-1] if fresh is None else fresh
        values[name] = np.append(values[name], np.full(max(0, row + count - had), filler))
        values[name] = values[name][:count] if whole else values[name]
    if whole and board.rows.plain:
        values[PASTED] = 1
    for name, source in zip(targets, sources, strict=False):
        values[name][row : row + count] = table.frame[source]
    pasted = board.link(**values)
    board.read(pasted)  # refuses a number that is out of range
    notes = [plural("Pasted {count} row.", "Pasted {count} rows.", count)]
    if whole:
        notes.append(_("They replace the whole table. Undo brings it back."))
        if not board.rows.plain:
            notes.append(_("For your own names, make an example on the home page."))
    elif row + count < had:
        notes.append(_("The rows below them are as they were."))
    copied = [name for name in columns if board.inputs[name].fresh is None]
    if row + count > had and len(sources) < len(copied):
        notes.append(_("The other cells of the new rows copy the row above: fill them in."))
    if unused := len(table.numeric) - len(sources):
        notes.append(
            plural("{count} more column did not fit.", "{count} more columns did not fit.", unused)
        )
    return {"link": pasted, "note": " ".join([*notes, *table.surprises])}


def _sources(table: DataTable, room: int) -> list[str]:
    """The block's columns in the board's order: by their names if it has any, else as they come."""
    if not table.numeric:
        raise InputError(_("There are no numbers in it."))
    if table.has_header:
        with suppress(InputError):
            choice = choose_columns(table)
            return [choice.actual, *choice.predicted][:room]
    return table.numeric[:room]
