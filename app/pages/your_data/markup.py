"""HTML for the page and the report. Every piece of text is escaped on its way in."""

from collections.abc import Iterable
from html import escape

from app import tables
from board import Grid, Readout, show
from metrics.reading import LeftOut

from .result import Finding


def tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name} {attributes}>{escape(text)}</{name}>"


def findings(found: Iterable[Finding]) -> str:
    items = "".join(f"<div>{tag('dt', lead)}{tag('dd', text)}</div>" for lead, text in found)
    return f'<dl class="yd-findings">{items}</dl>'


def readout(part: Readout) -> str:
    number = show(part.value, part.digits, percent=part.percent)
    value = tag("b", number, f'data-metric="{part.metric}"')
    return f"{value} {tag('small', part.caption)}"


def table(grid: Grid) -> str:
    def cell(content: str | Readout) -> str:
        return tag("td", content) if isinstance(content, str) else f"<td>{readout(content)}</td>"

    rows = ((str(first), "".join(map(cell, rest))) for first, *rest in grid.rows)
    inside = tag("caption", grid.title) + tables.sections(grid.header, rows)
    return f'<div class="yd-table" tabindex="0"><table>{inside}</table></div>'


def held_out(grid: Grid, found: Iterable[Finding]) -> str:
    return f'<div class="yd-held-out">{table(grid) if grid.rows else ""}{findings(found)}</div>'


def left_out_line(left_out: LeftOut) -> str:
    causes = "; ".join(f"{cause} ({count:,})" for cause, count in left_out.counts.items())
    rows = "1 row was" if left_out.total == 1 else f"{left_out.total:,} rows were"
    return f"{rows} left out: {causes}."
