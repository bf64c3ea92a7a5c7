"""Rank several columns of predictions on the rows that they all have."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from board import Axis, Chart, Grid, Readout, bars, plain, show
from metrics import METRICS, Scores, score
from metrics.formulas import beats
from metrics.reading import DataTable
from metrics.reading.context import counted, quote
from metrics.scoring import Floats

from . import code, csv_file
from .plots import short
from .result import Finding, TabResult, complete, score_readout, values

# The others need each model's own p, or rank exactly as MSE does.
KEYS = ("mae", "mse", "rmse", "r2")


def compared(table: DataTable, actual: str, *models: str) -> TabResult:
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

    ticks, labels = _ticks(list(scores)), {name: name for name in scores}
    if not ticks:
        ticks = [str(number) for number in range(1, len(scores) + 1)]
        labels = {name: f"{tick}. {name}" for tick, name in zip(ticks, scores, strict=True)}
    grid = Grid(
        f"Ranked on the same {counted(len(y), 'row')}",
        ["Predictions", *(METRICS[key].label for key in KEYS)],
        [[plain(label), *(cell(name, key) for key in KEYS)] for name, label in labels.items()],
        grow=1.3,
    )
    return TabResult(
        "compare",
        f"{len(models)} columns of predictions against {quote(actual)}",
        len(y),
        names,
        table.left_out(names),
        [grid, _chart(scores, ticks)],
        _findings(scores, ranks["mae"], ranks["rmse"]),
        added,
        partial(code.comparing, frame, actual, models, KEYS),
    )


def _ranks(scores: dict[str, Scores], key: str) -> dict[str, int]:
    """1 for the lowest. Scores that differ only by rounding share a rank."""
    losses = np.nan_to_num([getattr(one, key) for one in scores.values()], nan=np.inf)
    beaten = beats(losses, losses[:, None])
    return dict(zip(scores, (beaten.sum(axis=1) + 1).tolist(), strict=True))


def _chart(scores: dict[str, Scores], ticks: list[str]) -> Chart:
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
        x=Axis(ticks=ticks),
    )


def _ticks(names: list[str]) -> list[str]:
    """Short labels, without words that all long names share. None if they would look alike."""
    most, parts = 44 // len(names), [re.split(r"(?<=[ _.-])", name) for name in names]
    while max(map(len, map("".join, parts))) > most and min(map(len, parts)) > 1:
        shared = [end for end in (0, -1) if len({words[end] for words in parts}) == 1]
        if not shared:
            break
        for words in parts:
            del words[shared[0]]
    ticks = [short("".join(words).strip(" _.-"), most) for words in parts]
    return ticks if len(set(ticks)) == len(ticks) else []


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
        more = f" {len(swapped)} pairs change places like this." if len(swapped) > 1 else ""
        found.append(("Where the order changes", why + more))
    if worse := [name for name, one in scores.items() if one.r2 < 0]:
        found.append(("Against the mean", f"Always guessing the mean beats {_listed(worse)}."))
    alike = "On the same rows, MSE, RMSE and R² always rank models alike. Only MAE can differ."
    return [*found, ("Three metrics, one ranking", alike)]


def _listed(names: Sequence[str]) -> str:
    *others, last = map(quote, names)
    return f"{', '.join(others)} and {last}" if others else last
