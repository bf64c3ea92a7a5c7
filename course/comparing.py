"""Several models on the same rows: their residuals side by side, and who wins on each metric."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from board import (
    Axis,
    Chart,
    Drag,
    Grid,
    Handle,
    Part,
    Readout,
    Values,
    _,
    either,
    listed,
    readout,
    segments,
)
from metrics import METRICS
from metrics.formulas import Array, Errors, beats

from .example import Example
from .row_charts import dots, numbers, row_axis
from .snippets import Snippet, metric, snippets

ROLES = ("residual", "rival", "baseline")  # ●, ■ and ▲
# On the same rows these rank as the loss that they rescale, and rounding must not part them.
_FOLLOWS = {"rmse": "mse", "r2": "mse", "adjusted_r2": "mse_unbiased"}


def model_name(input: str) -> str:
    """What the model in an input such as `model_a` is called."""
    return _("Model {letter}", letter=input[-1].upper())


def by_name(v: Values, inputs: Sequence[str]) -> dict[str, Errors]:
    return {model_name(name): Errors(v.actual, getattr(v, name)) for name in inputs}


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
    example: Example,
    models: dict[str, Errors],
    inputs: Sequence[str] = (),
    *,
    include: Sequence[Array] = (),
    grow: float = 1.2,
) -> Chart:
    """`inputs` names each model's predictions, or is "" for a model that can't be dragged."""
    row = numbers(next(iter(models.values())).actual)
    layers: list[Part] = []
    for place, ((name, e), role) in enumerate(zip(models.items(), ROLES, strict=False)):
        x = row + (place - (len(models) - 1) / 2) * 0.28
        layers += [segments(x, 0, x, e.residual, role), *dots(x, e.residual, role, name)]
        if inputs and inputs[place]:
            layers.append(Handle(x, e.residual, up=Drag(inputs[place], -1)))
    about = (
        _("{model} has the residuals {residuals}.", model=name, residuals=listed(e.residual))
        for name, e in models.items()
    )
    return Chart(
        _("Each model's residuals"),
        layers,
        about=" ".join(about),
        x=row_axis(example, row),
        y=Axis(_("Actual − predicted"), include),
        grow=grow,
    )


def winners(key: str, models: Sequence[Errors]) -> list[Array]:
    """Whether each model is best on that metric. Ties share the win."""
    losses = [
        np.where(np.isnan(readout(e, key).value), np.inf, getattr(e, _FOLLOWS.get(key, key)))
        for e in models
    ]
    best = reduce(np.minimum, losses)
    return [~beats(best, loss) & (loss < np.inf) for loss in losses]


def ranked(key: str, models: dict[str, Errors], covered: bool = False) -> list[str | Readout]:
    """A row of a grid: one metric for each model, with the best marked."""
    label = _(METRICS[key].label)
    row: list[str | Readout] = [label]
    for (name, e), wins in zip(models.items(), winners(key, list(models.values())), strict=True):
        wins = False if covered else wins
        caption = either(wins, _("★ best"))
        row.append(
            readout(e, key, label=f"{label}, {name}", caption=caption, strong=wins, covered=covered)
        )
    return row


def scoreboard(
    models: dict[str, Errors], keys: Sequence[str], *, covered: bool = False, grow: float = 1
) -> Grid:
    rows = [ranked(key, models, covered) for key in keys]
    return Grid(_("Who wins?"), [_("Score"), *models], rows, grow)
