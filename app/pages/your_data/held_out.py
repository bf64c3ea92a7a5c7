"""A fit's training and test error, side by side, from a test split and from k folds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from board import Grid, Readout, show
from metrics import Fit, InputError, Validation, cross_validate, hold_out
from metrics.formulas import beats
from metrics.reading.context import counted, quote

from .findings import percent
from .result import Finding

MOST_FOLDS = 10
SMALL_GAP = 0.1  # of the training RMSE
FEW_ROWS = 100  # a test on fewer changes a lot with the seed


class HoldOutPlan(NamedTuple):
    test_percent: int
    folds: int
    seed: int


@dataclass(frozen=True)
class Test:
    """What is kept of a `Validation`, which is one byte a row."""

    name: str
    column: str  # in the CSV file
    variable: str  # in the code
    fold: pd.Series  # for each row of the fit, counted from 1; 0 if it is never tested
    scores: dict[str, float]  # by heading
    new_levels: dict[str, list[str]]
    lost_columns: list[str]  # estimated by the whole fit, but not by some training rows


@dataclass(frozen=True)
class HeldOut:
    done: list[Test]
    grid: Grid
    findings: list[Finding]


def hold_rows_out(frame: pd.DataFrame, formula: str, model: Fit, plan: HoldOutPlan) -> HeldOut:
    """A test that can't be made gives its reason, and leaves the other and the fit standing."""
    share, folds = plan.test_percent / 100, f"{plan.folds} folds"
    ways: list[tuple[str, str, str, Callable[[], Validation]]] = [
        ("test split", "test row", "split", lambda: hold_out(frame, formula, share, plan.seed)),
        (folds, "fold", "fold", lambda: cross_validate(frame, formula, plan.folds, plan.seed)),
    ]
    done, problems = [], []
    for name, column, variable, run in ways:
        try:
            done.append(_kept(name, column, variable, run(), model))
        except InputError as error:
            problems.append((f"No result for the {name}", str(error)))
    scale = f", on the scale of {quote(model.response)}" if model.transformed else ""
    grid = Grid(
        f"Training and test error{scale}",
        ["", *(done[0].scores if done else ())],
        [_row(test) for test in done],
    )
    return HeldOut(done, grid, [*(_findings(done) if done else ()), *problems])


def _kept(name: str, column: str, variable: str, found: Validation, model: Fit) -> Test:
    rows = model.fitted.index
    fold = np.zeros(len(rows), np.int8)
    fold[rows.searchsorted(found.fold.index)] = found.fold  # a table's rows are in order
    scores = {
        "Training RMSE": found.training_rmse,
        "Test RMSE": found.test_rmse,
        "Training MSE": found.training_mse,
        "Test MSE": found.test_mse,
    }
    lost = [column for column in found.aliased if column not in model.aliased]
    return Test(name, column, variable, pd.Series(fold, rows), scores, found.new_levels, lost)


def _row(test: Test) -> list[str | Readout]:
    tested, n = np.count_nonzero(test.fold), len(test.fold)
    heading = f"Over {test.name}" if tested == n else f"Test split, {tested:,} of {n:,} rows"
    cells = (Readout(f"{label}, {test.name}", value) for label, value in test.scores.items())
    return [heading, *cells]


def _findings(done: list[Test]) -> list[Finding]:
    found = [("What the gap means", _gap(done[-1]))]
    new: dict[str, dict[str, None]] = {}
    for test in done:
        for variable, levels in test.new_levels.items():
            new.setdefault(variable, {}).update(dict.fromkeys(levels))
    lost = list(dict.fromkeys(column for test in done for column in test.lost_columns))
    if new:
        names = "; ".join(f"{_some(list(new[variable]))} of {quote(variable)}" for variable in new)
        text = (
            f"Some levels were in the test rows but not in the training rows: {names}. Those "
            "rows still count. Each is predicted as an average over the training rows' levels."
        )
        found.append(("Levels that were not trained on", text))
    elif lost:
        text = f"Some sets of training rows gave no estimate for {_some(lost)}, so 0 was used."
        found.append(("Terms that were not trained on", text))
    return found


def _some(names: list[str], most: int = 8) -> str:
    shown = ", ".join(map(quote, names[:most]))
    return f"{shown} and {len(names) - most} more" if len(names) > most else shown


def _gap(test: Test) -> str:
    training, tested = test.scores["Training RMSE"], test.scores["Test RMSE"]
    lead = f"With the {test.name}, the test RMSE is"
    if not beats(training, tested):
        text = f"{lead} no higher than the training RMSE, so there is no sign of overfitting."
    elif (gap := tested / training - 1 if training else np.inf) < SMALL_GAP:
        text = (
            f"{lead} only {percent(gap)} above the training RMSE, so there is little overfitting. "
            "Both may still be too large for your purpose."
        )
    else:
        size = f"{percent(gap)} above" if gap < 0.99 else f"{show(gap + 1, 2)} times"
        size = f"{size} the training RMSE" if training else "above the training RMSE of 0"
        text = (
            f"{lead} {size}. The model fits its own rows better than new ones, a sign of "
            "overfitting. Fewer terms or more rows usually narrow the gap."
        )
    if (count := np.count_nonzero(test.fold)) < FEW_ROWS:
        rows = counted(int(count), "row")
        text += f" With only {rows} to test on, another seed may give quite different figures."
    return text
