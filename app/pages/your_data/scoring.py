"""Score one column of predictions."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from board import Grid, show
from metrics.formulas import Errors
from metrics.reading import DataTable
from metrics.reading.context import quote
from metrics.scoring import Floats

from . import code, csv_file, findings, plots
from .editing import CAPTIONS, editable, metric_keys
from .result import TabResult, all_scores, complete, row_noun, score_readout, values


def scored(table: DataTable, actual: str, predicted: str, p: int | None) -> TabResult:
    frame, names = table.frame, (actual, predicted)
    rows = complete(frame, names)
    y, y_hat = values(frame, actual, rows), values(frame, predicted, rows)
    scores, keys, e = all_scores(y, y_hat, p), metric_keys(p), Errors(y, y_hat)
    on_board = editable(frame, names)
    row_name = source_place(frame.index[rows])

    def added(part: pd.DataFrame) -> dict[str, Floats]:
        residual = csv_file.residuals(part, actual, predicted)
        squares = np.square(residual)
        columns = {"residual": residual, "squared residual": csv_file.shortened(squares, squares)}
        # An undefined score gets no column, as a spreadsheet would average the rest of its rows.
        own = Errors(part[actual].to_numpy(), part[predicted].to_numpy())
        if "mape" not in scores.undefined:
            columns["relative error"] = csv_file.significant(own.relative)
        if "rmsle" not in scores.undefined:
            columns["squared log error"] = csv_file.significant(np.square(own.log_size))
        return columns

    return TabResult(
        "score",
        f"{quote(predicted)} against {quote(actual)}" + ("" if p is None else f", with p = {p}"),
        e.n,
        names,
        table.left_out(names),
        [*(score_readout(scores, key, CAPTIONS[key]) for key in keys), *plots.summary(e, names)],
        [*findings.read(e, scores, row_name), *findings.in_percent(e, scores, row_name)],
        added,
        partial(code.scoring, frame, actual, predicted, p, keys),
        [row_by_row(e, row_name, everything=on_board)],
    )


def source_place(index: pd.Index) -> Callable[[int], str]:
    """Names a row by where it is in the source, as in "line 12"."""
    return lambda row: f"{row_noun(index)} {index[row]}"


def row_by_row(e: Errors, row_name: Callable[[int], str], *, everything: bool) -> Grid:
    shown = range(e.n) if everything else plots.worst_rows(e.residual, 20)
    columns = (e.actual, 10), (e.predicted, 10), (e.residual, 5), (e.squares, 5)
    rows = [
        [row_name(row), *(show(column[row], digits) for column, digits in columns)] for row in shown
    ]
    if everything:
        rows.append(["Sum", "", "", show(e.bias * e.n), show(e.sse)])
        rows.append(["Mean", "", "", show(e.bias), show(e.mse)])
    header = ["Where", "Actual", "Predicted", "Residual", "Squared"]
    return Grid("Row by row" if everything else "The largest misses", header, rows)
