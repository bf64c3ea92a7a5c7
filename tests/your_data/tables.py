"""Tables for these tests, and ways to read what the page makes of them."""

import csv
import io
from html.parser import HTMLParser

import numpy as np
import pandas as pd

from app.pages.your_data.source import Source
from app.pages.your_data.upload_state import UploadState
from board import Grid, Readout

HOUSES = "actual,predicted\n300,320\n150,180\n200,190\n400,410\n500,450\n"
HOSTILE = ["Price ($) vs cost ($)", "<b>x</b>", "![](x)", "=1+1", 'a"b', "`q`\\ é\ue0000|\ue001"]
LABELS = ["=SUM(A1)", "'quoted", "NA", "b;@x", 'Zé "z"', "<i>y</i>"]


def opened(content, **answers):
    state = UploadState()
    state.set_pending(Source("file", content, answers))
    state.read()
    assert not state.problem and not state.question
    return state.data


def hostile_frame(rows):
    """Five columns of numbers, then one of labels, with a gap in the second and the last."""
    random = np.random.default_rng(rows)
    actual = random.normal(50, 10, rows).round(2)
    numbers = [actual, *((actual + random.normal(0, k, rows)).round(2) for k in range(1, 5))]
    frame = pd.DataFrame(dict(zip(HOSTILE, [*numbers, np.resize(LABELS, rows)], strict=True)))
    frame.iloc[3, 1] = frame.iloc[5, 5] = np.nan
    return frame


def numbers(result):
    """Every readout's value by its label."""
    cells = [c for p in result.parts if isinstance(p, Grid) for row in p.rows for c in row]
    return {p.label: p.value for p in [*result.parts, *cells] if isinstance(p, Readout)}


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


class Html(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.text, self.tags, self.attributes = "", [], set()
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data
