"""Several models on the same rows: their residuals side by side, and who wins on each metric."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from board import Axis, Chart, Drag, Grid, Handle, Part, Readout, Values, either, readout, segments
from metrics import METRICS
from metrics.formulas import Array, Errors

from . import houses
from .snippets import Snippet, metric, snippets

_ROLES = ("predicted", "rival", "baseline")
# On the same rows these rank as the loss that they rescale, and rounding must not part them.
_FOLLOWS = {"rmse": "mse", "r2": "mse", "adjusted_r2": "mse_unbiased"}


def by_name(v: Values, inputs: Sequence[str]) -> dict[str, Errors]:
    """The models whose predictions are in inputs such as `model_a`."""
    return {f"Model {name[-1].upper()}": Errors(v.actual, getattr(v, name)) for name in inputs}


def code(v: Values, inputs: Sequence[str], keys: Sequence[str]) -> list[Snippet]:
    steps = [
        metric(key, e, f"{METRICS[key].label}, {name}", predicted=input)
        for key in keys
        for input, (name, e) in zip(inputs, by_name(v, inputs).items(), strict=True)
    ]
    return snippets({name: getattr(v, name) for name in ["actual", *inputs]}, steps)


def trend(actual: str, predictors: Sequence[str]) -> str:
    """A spreadsheet formula for one row's least-squares prediction, from adjacent columns."""
    ends = dict.fromkeys([predictors[0], predictors[-1]])
    return f"TREND({actual},{':'.join(ends)},{':'.join(f'@{name}' for name in ends)})"


def residual_chart(
    models: dict[str, Errors], inputs: Sequence[str] = (), grow: float = 1.2
) -> Chart:
    """`inputs` names each model's predictions, if they can be dragged."""
    house = houses.numbers(next(iter(models.values())).actual)
    layers: list[Part] = []
    for place, ((name, e), role) in enumerate(zip(models.items(), _ROLES, strict=False)):
        x = house + (place - (len(models) - 1) / 2) * 0.28
        layers += [segments(x, 0, x, e.residual, role), *houses.dots(x, e.residual, role, name)]
        if inputs:
            layers.append(Handle(x, e.residual, up=Drag(inputs[place], -1)))
    about = " ".join(f"{name}: {e.residual:;, }." for name, e in models.items())
    return Chart(
        "Each model's residuals",
        layers,
        about=f"Residuals. {about}",
        x=houses.axis(house),
        y=Axis("Actual − predicted"),
        grow=grow,
    )


def winners(key: str, models: Sequence[Errors]) -> list[Array]:
    """Whether each model is best on that metric. Ties share the win."""
    losses = [
        np.where(np.isnan(readout(e, key).value), np.inf, getattr(e, _FOLLOWS.get(key, key)))
        for e in models
    ]
    best = reduce(np.minimum, losses)
    return [(loss <= best * (1 + 1e-12)) & (loss < np.inf) for loss in losses]


def ranked(key: str, models: dict[str, Errors]) -> list[str | Readout]:
    """A row of a grid: one metric for each model, with the best marked."""
    label = METRICS[key].label
    row: list[str | Readout] = [label]
    for (name, e), wins in zip(models.items(), winners(key, list(models.values())), strict=True):
        caption = either(wins, "★ best")
        row.append(readout(e, key, label=f"{label}, {name}", caption=caption, strong=wins))
    return row


def scoreboard(models: dict[str, Errors], keys: Sequence[str], grow: float = 1) -> Grid:
    return Grid("Who wins?", ["Score", *models], [ranked(key, models) for key in keys], grow)
