"""The table as it was read, in HTML, with its header and the rows left out marked."""

import numpy as np

from metrics.reading import DataTable, LeftOut
from metrics.reading.context import counted

from .dataset import Dataset
from .markup import tag
from .result import row_noun

_ALL_ROWS, _FIRST, _LAST = 100, 10, 3  # a longer table shows its ends, and the rows left out
_COLUMNS, _LETTERS = 30, 60


def what_was_read(data: Dataset, left_out: LeftOut) -> str:
    table = data.as_read
    names = list(table.text.columns[:_COLUMNS])
    reasons = dict(left_out.rows)
    lines = sorted({*shown_lines(table), *(line for line in reasons if line in table.frame.index)})
    cells = table.text.iloc[:, :_COLUMNS].reindex(lines).fillna("")
    rows, index, previous = [], table.frame.index, 0
    if not table.header_line:
        rows.append(_header(table, names))
    for line, *row in cells.itertuples(name=None):
        if hidden := int(index.searchsorted(line) - index.searchsorted(previous, "right")):
            rows.append(_row("⋮", "", [counted(hidden, "more row")], len(names), "yd-more"))
        previous = line
        if line == table.header_line:
            rows.append(_header(table, names))
            continue
        reason, row = table.skipped.get(line, (reasons.get(line), row))
        mark = f"Left out: {reason}" if reason else ""
        rows.append(_row(str(line), mark, row[:_COLUMNS], len(names), "yd-out" if reason else ""))
    notes = [note for note in data.notes if note not in table.surprises or not table.skipped]
    if len(table.text.columns) > _COLUMNS:
        notes.append(f"The first {_COLUMNS} columns are shown.")
    return (
        tag("p", " ".join(notes), 'class="yd-read-notes"')
        + '<div class="yd-table yd-read" tabindex="0" role="region" aria-label="The table as read">'
        + f"<table>{''.join(rows)}</table></div>"
    )


def shown_lines(table: DataTable) -> list[int]:
    index = table.frame.index
    ends = index if len(index) <= _ALL_ROWS else index[np.r_[:_FIRST, -_LAST:0]]
    header = [table.header_line] if table.header_line else []
    return sorted({*ends.tolist(), *header, *list(table.skipped)[:_ALL_ROWS]})


def _header(table: DataTable, names: list[str]) -> str:
    def kind(name: str) -> str:
        if name not in table.frame:
            return "row names"
        return "number" if name in table.numeric else "category"

    place = f"{row_noun(table.frame.index).capitalize()} {table.header_line or ''}"
    cells = "".join(
        f'<th scope="col">{tag("span", name)}{tag("small", kind(name))}</th>' for name in names
    )
    mark = tag("small", "header") if table.header_line else ""
    return f'<tr class="yd-header"><th scope="col">{tag("span", place)}{mark}</th>{cells}</tr>'


def _row(number: str, mark: str, cells: list[str], width: int, kind: str) -> str:
    short = [cell if len(cell) <= _LETTERS else f"{cell[: _LETTERS - 1]}…" for cell in cells]
    if kind and (len(cells) != width or not any(cells[1:])):  # a title runs across the columns
        body = tag("td", "  ".join(filter(None, short)), f'colspan="{width}" class="yd-wide"')
    else:
        body = "".join(tag("td", cell) for cell in short)
    row = f'<tr class="{kind}">{tag("th", number, "scope=row")}{body}</tr>'
    why = f'<tr class="yd-why"><td></td>{tag("td", mark, f"colspan={width}")}</tr>'
    return row + why if mark else row
