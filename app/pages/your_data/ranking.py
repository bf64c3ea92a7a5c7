"""Rank several columns of predictions on the rows that they all have."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from board import Axis, Chart, Grid, Readout, bars, plain, show
from metrics import METRICS, Scores
from metrics.formulas import beats
from metrics.reading import DataTable
from metrics.reading.context import counted, quote
from metrics.scoring import Floats

from . import code, csv_file
from .plots import short
from .result import Finding, TabResult, all_scores, complete, score_readout, values

# The others need each model's own p, or rank exactly as MSE does.
KEYS = ("mae", "mse", "rmse", "r2", "mape", "rmsle")


def compared(table: DataTable, actual: str, *models: str) -> TabResult:
    frame, names = table.frame, (actual, *models)
    rows = complete(frame, names)
    y = values(frame, actual, rows)
    scores = {name: all_scores(y, values(frame, name, rows)) for name in models}
    scores = dict(sorted(scores.items(), key=lambda item: item[1].rmse))
    ranks = {key: _ranks(scores, key) for key in ("mae", "rmse")}
    # Rounding in one of these must not part what is one ranking.
    ranks["mse"] = ranks["r2"] = ranks["rmse"]
    for key in ("mape", "rmsle"):  # a model without a value can't be placed among the others
        if not any(key in one.undefined for one in scores.values()):
            ranks[key] = _ranks(scores, key)

    def cell(name: str, key: str) -> Readout:
        rank = ranks[key][name] if key in ranks and key not in scores[name].undefined else 0
        caption = {0: "not ranked", 1: "★ best"}.get(rank, f"rank {rank}")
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
        grow=1.8,
    )
    return TabResult(
        "compare",
        f"{len(models)} columns of predictions against {quote(actual)}",
        len(y),
        names,
        table.left_out(names),
        [grid, _chart(scores, ticks)],
        _findings(scores, ranks),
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


def _findings(scores: dict[str, Scores], ranks: dict[str, dict[str, int]]) -> list[Finding]:
    mae, rmse = ranks["mae"], ranks["rmse"]
    wins: dict[str, list[str]] = {}  # the metrics that each winner wins
    for key in filter(ranks.__contains__, ("mae", "rmse", "mape", "rmsle")):
        names = [name for name in scores if ranks[key][name] == 1]
        best = f"{_listed(names)} {'is' if len(names) == 1 else 'are jointly'} best"
        wins.setdefault(best, []).append(METRICS[key].label)
    first, *others = (f"{best} on {_joined(labels)}" for best, labels in wins.items())

    swapped = [(a, b) for a in scores for b in scores if rmse[a] < rmse[b] and mae[a] > mae[b]]
    if others:
        found = [("The metrics disagree", f"{first}, but {', and '.join(others)}.")]
    else:
        every = "every metric" if len(ranks) == len(KEYS) else "every metric that ranks them all"
        found = [("The winner", f"{next(iter(wins))} on {every}.")]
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
    alike = (
        "On the same rows, MSE, RMSE and R² always rank models alike. MAE can differ, and so can "
        "MAPE and RMSLE, which count a miss for more where the values are small."
    )
    return [*found, ("Three metrics, one ranking", alike)]


def _listed(names: Sequence[str]) -> str:
    return _joined([quote(name) for name in names])


def _joined(words: Sequence[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
