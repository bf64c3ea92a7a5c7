"""A model's scores in plain words."""

from collections.abc import Callable

import numpy as np

from board import show
from metrics import Scores
from metrics.formulas import Array, Errors

from .plots import worst_rows
from .result import Finding


def read(e: Errors, scores: Scores, row_name: Callable[[int], str]) -> list[Finding]:
    if not e.residual.any():
        return [("No misses", "Every prediction equals its actual value.")]
    typical = (
        f"The predictions are off by {show(scores.mae)} on average (MAE). "
        f"Counting big misses more heavily, they are off by {show(scores.rmse)} (RMSE)."
    )
    found = [("Typical miss", typical), ("Against the mean", _against_mean(scores))]
    if np.isfinite(e.residual).all():
        found.insert(1, ("Bias", _bias(e, scores)))
        if e.n > 1:
            found.append(("Rows that dominate", _dominant(e, row_name)))
    return found


def in_percent(e: Errors, scores: Scores, row_name: Callable[[int], str]) -> list[Finding]:
    """What MAPE says, and the row that spoils it or leaves it or RMSLE without a value."""
    if not e.residual.any():
        return []
    if "mape" in scores.undefined:
        text = _undefined("MAPE", scores.undefined["mape"], e.actual == 0, row_name)
    else:
        mape = show(scores.mape, percent=True)
        text = f"On average a prediction is off by {mape} of its actual value (MAPE)."
        relative = e.relative
        row = int(relative.argmax())
        if e.n > 2 and 0.5 < (share := relative[row] / e.n / scores.mape) < np.inf:
            text += (
                f" One row makes {percent(min(share, 1))} of that: {row_name(row)}, whose actual "
                f"value is {show(e.actual[row])}."
            )
    if "rmsle" in scores.undefined:
        low = np.minimum(e.actual, e.predicted) <= -1
        text += " " + _undefined("RMSLE", scores.undefined["rmsle"], low, row_name)
    else:
        text += " RMSLE compares ratios after adding 1 to each value, so it depends on the unit."
    return [("In percent", text)]


def _undefined(label: str, reason: str, rows: Array, row_name: Callable[[int], str]) -> str:
    where = f", first in {row_name(int(rows.argmax()))}" if rows.any() else ""
    return f"{label} is undefined, because {reason}{where}."


def percent(share: float) -> str:
    """Never rounded to none or to all, which would say more than is true."""
    if 0 < share < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def _bias(e: Errors, scores: Scores) -> str:
    if not (bias := e.bias):
        return "None: the misses above and below balance out."
    return (
        f"On average the predictions are {show(abs(bias))} too {'low' if bias > 0 else 'high'}. "
        f"That accounts for {percent(min(1, (bias / scores.rmse) ** 2))} of the MSE."
    )


def _against_mean(scores: Scores) -> str:
    if "r2" in scores.undefined:
        return f"R² is undefined, because {scores.undefined['r2']}."
    r2, guess = scores.r2, "always guessing the mean of the actual values"
    if r2 > 0:
        return f"The squared error is {percent(r2)} lower than for {guess} (R² = {show(r2)})."
    if r2 == 0:
        return f"The predictions are no better than {guess} (R² = 0)."
    return f"The predictions are worse than {guess} (R² = {show(r2)})."


def _dominant(e: Errors, row_name: Callable[[int], str]) -> str:
    worst = worst_rows(e.residual, 3)
    squares = np.square(e.residual / e.residual[worst[0]])  # scaled, so that none overflows
    if squares.min() > 1 - 1e-9:
        return "None: every miss is the same size."
    running = np.cumsum(np.sort(squares)[::-1])
    count = int(np.searchsorted(running, running[-1] / 2)) + 1
    share = percent(running[count - 1] / running[-1])
    misses = ", ".join(f"{row_name(row)} ({show(e.residual[row])})" for row in worst[:count])
    if count == 1:
        return f"One row of the {e.n:,} makes {share} of the squared error: {misses}."
    return (
        f"{count:,} rows of the {e.n:,} make {share} of the squared error. "
        f"The largest residuals are in {misses}."
    )
