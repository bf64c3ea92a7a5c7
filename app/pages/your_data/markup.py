"""HTML for the page and the report. Every piece of text is escaped here, and nowhere else."""

from collections.abc import Iterable
from html import escape

import pandas as pd

from board import Grid, Readout, show
from board.links import exact
from metrics.reading import LeftOut

from .dataset import Dataset
from .result import Finding

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 5, 20


def tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name} {attributes}>{escape(text)}</{name}>"


def findings(found: Iterable[Finding]) -> str:
    items = "".join(f"<div>{tag('dt', lead)}{tag('dd', text)}</div>" for lead, text in found)
    return f'<dl class="yd-findings">{items}</dl>'


def readout(part: Readout) -> str:
    value = tag("b", show(part.value, part.digits), f'data-metric="{part.metric}"')
    return f"{value} {tag('small', part.caption)}"


def table(grid: Grid) -> str:
    def cell(content: str | Readout) -> str:
        return tag("td", content) if isinstance(content, str) else f"<td>{readout(content)}</td>"

    head = "".join(tag("th", text, 'scope="col"') for text in grid.header)
    body = "".join(
        "<tr>" + tag("th", str(first), 'scope="row"') + "".join(map(cell, rest)) + "</tr>"
        for first, *rest in grid.rows
    )
    return (
        f'<div class="yd-table" tabindex="0"><table>{tag("caption", grid.title)}'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def left_out_line(left_out: LeftOut) -> str:
    causes = "; ".join(f"{cause} ({count:,})" for cause, count in left_out.counts.items())
    rows = "1 row was" if left_out.total == 1 else f"{left_out.total:,} rows were"
    return f"{rows} left out: {causes}."


def what_was_read(data: Dataset, left_out: LeftOut) -> str:
    frame = data.table.frame
    place = str(frame.index.name).capitalize()
    pieces = [f"<ul>{''.join(tag('li', note) for note in data.notes)}</ul>"]
    if left_out.total:
        some = f": the first {len(left_out.rows)}" * (len(left_out.rows) < left_out.total)
        rows = [[str(line), reason] for line, reason in left_out.rows]
        pieces.append(table(Grid(f"Rows left out{some}", [place, "Why"], rows)))
    corner = frame.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS]
    rows = [[str(line), *map(_cell, cells)] for line, *cells in corner.itertuples(name=None)]
    return "".join([*pieces, table(Grid("The table begins", [place, *corner.columns], rows))])


def _cell(value: float | str) -> str:
    if isinstance(value, str):
        return value if len(value) <= 40 else f"{value[:39]}…"
    return "" if pd.isna(value) else exact(value)
