"""Several models on the same rows: their residuals side by side, and who wins on each metric."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from board import Axis, Chart, Drag, Grid, Handle, Part, Readout, Values, either, readout, segments
from metrics import METRICS
from metrics.formulas import Array, Errors

from . import houses
from .snippets import Print, metric

_ROLES = ("predicted", "rival", "baseline")


class Model:
    """The predictions in the input `model_a`, `model_b` or `model_c`."""

    def __init__(self, input: str, v: Values) -> None:
        self.input, self.name = input, f"Model {input[-1].upper()}"
        self.errors = Errors(v.actual, getattr(v, input))

    def printed(self, key: str) -> Print:
        return metric(key, self.errors, f"{METRICS[key].label}, {self.name}", predicted=self.input)


def residual_chart(models: Sequence[Model], grow: float = 1.2) -> Chart:
    house = houses.numbers(models[0].errors.actual)
    layers: list[Part] = []
    for place, (model, role) in enumerate(zip(models, _ROLES, strict=False)):
        x, residual = house + (place - (len(models) - 1) / 2) * 0.28, model.errors.residual
        layers += [
            segments(x, 0, x, residual, role),
            *houses.dots(x, residual, role, model.name),
            Handle(x, residual, up=Drag(model.input, -1)),
        ]
    about = " ".join(f"{model.name}: {model.errors.residual:;, }." for model in models)
    return Chart(
        "Each model's residuals",
        layers,
        about=f"Residuals. {about}",
        x=houses.axis(house),
        y=Axis("Actual − predicted"),
        grow=grow,
    )


def ranked(key: str, models: dict[str, Errors]) -> list[str | Readout]:
    """A row of a grid: one metric for each model, with the best marked. Ties share the mark."""
    facts = METRICS[key]
    sign = 1 if facts.better == "lower" else -1
    losses = [sign * readout(errors, key).value for errors in models.values()]
    best = reduce(np.minimum, [np.where(np.isnan(loss), np.inf, loss) for loss in losses])
    row: list[str | Readout] = [facts.label]
    for (name, errors), loss in zip(models.items(), losses, strict=True):
        wins: Array = loss <= best + 1e-12 * np.abs(best)
        label, caption = f"{facts.label}, {name}", either(wins, "★ best")
        row.append(readout(errors, key, label=label, caption=caption, strong=wins))
    return row


def scoreboard(models: Sequence[Model], keys: Sequence[str], grow: float = 1) -> Grid:
    by_name = {model.name: model.errors for model in models}
    return Grid("Who wins?", ["Score", *by_name], [ranked(key, by_name) for key in keys], grow)
