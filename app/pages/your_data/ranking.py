"""Rank several columns of predictions on the rows that they all have."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from board import Axis, Chart, Grid, Readout, bars, plain, show
from metrics import METRICS, Scores, score
from metrics.formulas import beats
from metrics.reading import Table
from metrics.reading.dialogue import quote
from metrics.scoring import Floats

from . import code, csv_file
from .plots import short
from .result import Finding, Result, complete, score_readout, values

# The others need each model's own p, or rank exactly as MSE does.
KEYS = ("mae", "mse", "rmse", "r2")


def compared(table: Table, actual: str, *models: str) -> Result:
    frame, names = table.frame, (actual, *models)
    rows = complete(frame, names)
    y = values(frame, actual, rows)
    scores = {name: score(y, values(frame, name, rows)) for name in models}
    scores = dict(sorted(scores.items(), key=lambda item: item[1].rmse))
    ranks = {key: _ranks(scores, key) for key in ("mae", "rmse")}
    # Rounding in one of these must not part what is one ranking.
    ranks["mse"] = ranks["r2"] = ranks["rmse"]

    def cell(name: str, key: str) -> Readout:
        rank = 0 if key in scores[name].undefined else ranks[key][name]
        caption = "★ best" if rank == 1 else f"rank {rank}"
        shown = score_readout(scores[name], key, caption, strong=rank == 1)
        return replace(shown, label=f"{shown.label}, {plain(name)}")

    def added(part: pd.DataFrame) -> dict[str, Floats]:
        used = part[list(names)].notna().all(axis=1)
        return {
            f"residual of {name}": np.where(used, csv_file.residuals(part, actual, name), np.nan)
            for name in models
        }

    grid = Grid(
        f"Ranked on the same {len(y):,} row{'s' * (len(y) > 1)}",
        ["Predictions", *(METRICS[key].label for key in KEYS)],
        [[plain(name), *(cell(name, key) for key in KEYS)] for name in scores],
        grow=1.3,
    )
    return Result(
        "compare",
        f"{len(models)} columns of predictions against {quote(actual)}",
        len(y),
        table.left_out(names),
        [grid, _chart(scores)],
        _findings(scores, ranks["mae"], ranks["rmse"]),
        added,
        partial(code.comparing, frame, actual, models, KEYS),
    )


def _ranks(scores: dict[str, Scores], key: str) -> dict[str, int]:
    """1 for the lowest. Scores that differ only by rounding share a rank."""
    losses = np.nan_to_num([getattr(one, key) for one in scores.values()], nan=np.inf)
    beaten = beats(losses, losses[:, None])
    return dict(zip(scores, (beaten.sum(axis=1) + 1).tolist(), strict=True))


def _chart(scores: dict[str, Scores]) -> Chart:
    place = np.arange(1.0, len(scores) + 1)
    mae, rmse = np.array([(one.mae, one.rmse) for one in scores.values()]).T
    return Chart(
        "Typical miss: lower is better",
        [
            bars(place - 0.19, mae, "residual", "MAE", across=0.34),
            bars(place + 0.19, rmse, "square", "RMSE", across=0.34),
        ],
        about=" ".join(
            f"{plain(name)}: MAE {show(one.mae)}, RMSE {show(one.rmse)}."
            for name, one in scores.items()
        ),
        x=Axis(ticks=[short(name, 44 // len(scores)) for name in scores]),
    )


def _findings(
    scores: dict[str, Scores], mae: dict[str, int], rmse: dict[str, int]
) -> list[Finding]:
    def best(ranks: dict[str, int]) -> str:
        names = [name for name in ranks if ranks[name] == 1]
        return f"{_listed(names)} {'is' if len(names) == 1 else 'are jointly'} best"

    swapped = [(a, b) for a in scores for b in scores if rmse[a] < rmse[b] and mae[a] > mae[b]]
    if all((mae[name] == 1) == (rmse[name] == 1) for name in scores):
        found = [("The winner", f"{best(rmse)} on every metric.")]
    else:
        found = [("The metrics disagree", f"{best(mae)} on MAE, but {best(rmse)} on RMSE.")]
    if swapped:
        a, b = swapped[0]
        why = (
            f"{quote(b)} has a smaller average miss than {quote(a)} "
            f"({show(scores[b].mae)} against {show(scores[a].mae)}), but its misses are less even, "
            f"so its RMSE is larger ({show(scores[b].rmse)} against {show(scores[a].rmse)}). "
            "Go by RMSE if big misses cost far more than small ones, and by MAE if not."
        )
        more = f" {len(swapped)} pairs change places like this." * (len(swapped) > 1)
        found.append(("Where the order changes", why + more))
    if worse := [name for name, one in scores.items() if one.r2 < 0]:
        found.append(("Against the mean", f"Always guessing the mean beats {_listed(worse)}."))
    alike = "On the same rows, MSE, RMSE and R² always rank models alike. Only MAE can differ."
    return [*found, ("Three metrics, one ranking", alike)]


def _listed(names: Sequence[str]) -> str:
    *others, last = map(quote, names)
    return f"{', '.join(others)} and {last}" if others else last
