"""Fit a formula to the table."""

from functools import partial

import numpy as np
import pandas as pd

from board import Grid, Readout, plain, show
from board.inputs import MAX_ROWS
from metrics import Fit, fit
from metrics.formulas import Errors
from metrics.reading import DataTable
from metrics.reading.context import quote
from metrics.scoring import Floats

from . import csv_file, findings, fit_code, plots
from .held_out import HoldOutPlan, hold_rows_out
from .result import Finding, TabResult, score_readout
from .scoring import row_by_row, source_place


class _UnbiasedErrors(Errors):
    """A least-squares fit with an intercept has no bias, whatever rounding leaves of one."""

    bias = 0.0


def fitted(table: DataTable, formula: str, plan: HoldOutPlan | None = None) -> TabResult:
    frame, model = table.frame, fit(table.frame, formula)
    # First, while the least memory is in use.
    tests = hold_rows_out(frame, formula, model, plan) if plan else None
    scores, actual = model.scores, model.actual
    cv_caption = f"because {model.cv_undefined}" if model.cv_undefined else "on rows left out"
    captions = {
        "mse": f"SSE ÷ n, with n = {scores.n:,}",
        "mse_unbiased": f"SSE ÷ (n − p − 1) = SSE ÷ {model.df_residual:,}",
        "r2": "against the mean",
        "adjusted_r2": f"with p = {model.rank - 1}",
        "rmse": "on the fitted rows",
    }
    if model.transformed:
        on_scale = f", on the scale of {plots.short(model.response)}"
        captions |= {key: captions[key] + on_scale for key in ("mse", "r2", "rmse")}
    readouts = [
        *(score_readout(scores, key, caption) for key, caption in captions.items()),
        Readout("CV RMSE", np.float64(model.cv_rmse), cv_caption, metric="cv_rmse"),
    ]
    e = (_UnbiasedErrors if model.intercept else Errors)(actual.to_numpy(), model.fitted.to_numpy())
    row_name = source_place(model.fitted.index)
    against_actual, residuals, _ = plots.summary(e, (model.response, "Fitted"))
    columns = {"fitted": model.fitted, "residual": model.residuals}
    if model.transformed:
        columns = {
            model.response: actual,
            f"fitted {model.response}": model.fitted,
            f"residual of {model.response}": model.residuals,
        }

    def added(part: pd.DataFrame) -> dict[str, Floats]:
        near = slice(part.index[0], part.index[-1])  # spares indexing all the rows
        found = {
            name: csv_file.rounded(column.loc[near].reindex(part.index), scores.rmse)
            for name, column in columns.items()
        }
        for test in tests.done if tests else ():
            found[test.column] = test.fold.loc[near].reindex(part.index).to_numpy(np.float64)
        return found

    return TabResult(
        "fit",
        f"Least-squares fit of {model.r_formula}",
        scores.n,
        model.columns,
        table.left_out(model.columns),
        [*readouts, _coefficients(model), against_actual, residuals],
        [*_scale(model), *findings.read(e, scores, row_name), *_findings(model)],
        added,
        partial(fit_code.reproducing, frame, model, list(captions), tests),
        [row_by_row(e, row_name, everything=scores.n <= MAX_ROWS)],
        (tests.grid, tests.findings) if tests else None,
    )


def _coefficients(model: Fit) -> Grid:
    columns = model.coefficients, model.standard_errors, model.t_values
    rows = [
        [plain(str(name)), *("—" if np.isnan(number) else show(number) for number in numbers)]
        for name, *numbers in zip(model.coefficients.index, *columns, strict=True)
    ]
    return Grid("Coefficients", ["Term", "Estimate", "Std. error", "t"], rows, grow=1.25)


def _scale(model: Fit) -> list[Finding]:
    if not model.transformed:
        return []
    column = quote(model.columns[0])
    warning = (
        f"Every score, fitted value and residual here is for {quote(model.response)}, not for "
        f"{column}. Don't compare these scores with those of a fit to {column} itself."
    )
    return [("A transformed scale", warning)]


def _findings(model: Fit) -> list[Finding]:
    if model.cv_undefined:
        unseen = f"The cross-validated RMSE is undefined, because {model.cv_undefined}."
    else:
        unseen = (
            f"Predicting each row from a fit to all the others gives an RMSE of "
            f"{show(model.cv_rmse)}, against {show(model.scores.rmse)} on the fitted rows. "
            "This cross-validated (CV) figure is the better guide to new data."
        )
    found = [("On unseen rows", unseen)]
    if model.aliased:
        names = quote(*model.aliased)
        found.append(("No estimate", f"The earlier terms already say all that {names} could."))
    return found
