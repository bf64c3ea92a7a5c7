"""A result as one printable HTML file, with no script and nothing to fetch."""

import numpy as np

from board import Chart, Grid, Readout
from board.assets import ASSETS

from . import drawing, markup, preview
from .dataset import Dataset
from .markup import tag

_STYLES = "".join(
    (ASSETS / "page" / name).read_text(encoding="utf-8") for name in ("your-data.css", "report.css")
)
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


@np.errstate(all="ignore")
def write(data: Dataset) -> str:
    result = data.result
    parts = result.parts
    readouts = "".join(
        f"<p>{tag('span', part.label)} {markup.readout(part)}</p>"
        for part in parts
        if isinstance(part, Readout)
    )
    figures = "".join(drawing.figure(part) for part in parts if isinstance(part, Chart))
    snippets = [snippet for snippet in result.code() if snippet.language != "Spreadsheet"]
    used = f"{data.name}. Rows used: {result.n:,}. Residual = actual − predicted."
    body = [
        tag("h1", result.title),
        tag("p", used),
        tag("p", markup.left_out_line(result.left_out)) if result.left_out.total else "",
        f'<div class="readouts">{readouts}</div>',
        *(markup.table(part) for part in parts if isinstance(part, Grid)),
        f'<div class="figures">{figures}</div>',
        tag("h2", "What it says"),
        markup.findings(result.findings),
        markup.held_out(*result.held_out) if result.held_out else "",
        *map(markup.table, result.working),
        tag("h2", "What was read"),
        preview.what_was_read(data, result.left_out),
        *(tag("h2", f"In {s.language}") + tag("p", s.title) + tag("pre", s.text) for s in snippets),
    ]
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', f'{result.title} · MSE Lab')}<style>{_STYLES}</style></head>"
        f"<body><main>{''.join(body)}</main></body></html>\n"
    )
