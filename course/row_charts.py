"""Pictures that lessons share, with one place along the x axis for each row."""

from collections.abc import Sequence

import numpy as np

from board import (
    Axis,
    Chart,
    Drag,
    Handle,
    Part,
    Values,
    bars,
    listed,
    points,
    segments,
    squares,
    when,
)
from metrics.formulas import Array

from .example import Example


def numbers(column: Array) -> Array:
    """1, 2, 3 …, one for each row."""
    return np.cumsum(np.ones_like(column))


def only(column: Array, row: int) -> Array:
    """The column with NaN in all rows but one, counted from 1. NaN is not drawn."""
    return np.where(numbers(column) == row, column, np.nan)


def row_axis(example: Example, column: Array, room: float = 0.6) -> Axis:
    return Axis(example.say("{Row}"), include=[0.4, np.size(column) + room], whole=True)


def dots(x: Array, y: Array, role: str, name: str = "") -> list[Part]:
    """Points that shrink when there are many."""
    crowded = np.size(y) > 20
    return [
        *when(~crowded, points(x, y, role, name)),
        *when(crowded, points(x, y, role, name, size=6)),
    ]


def room_for_squares(values: Array, sides: Array) -> list[Array]:
    """Values to keep in view, so that the largest square is not too wide for its chart."""
    middle, reach = (np.min(values) + np.max(values)) / 2, 0.85 * np.max(np.abs(sides))
    return [middle - reach, middle + reach]


def prediction_chart(
    example: Example,
    v: Values,
    title: str,
    *,
    drag: Sequence[str] = ("actual", "predicted"),
    drag_row: int = 0,
    layers: Sequence[Part] = (),
    as_bars: Array = None,
    with_squares: bool = True,
    scale: Array = 1,
    unit: str = "",
    include: Sequence[Array] = (),
    room: float = 0.9,
    grow: float = 1,
) -> Chart:
    """Each row's actual and predicted value, one above the other, joined by the residual.

    `drag` names the columns that have handles, in every row or only in `drag_row`.
    """
    _ = example.say
    actual, predicted = v.actual * scale, v.predicted * scale
    row = numbers(actual)
    apart = 0 if as_bars is None else np.where(as_bars, 0.2, 0)
    behind: list[Part] = []
    if with_squares:
        behind.append(squares(row, actual, predicted))
        include = [*include, *room_for_squares(np.append(actual, predicted), actual - predicted)]
    if as_bars is not None:
        grouped = [
            bars(row - apart, actual, "actual", across=0.36),
            bars(row + apart, predicted, "predicted", across=0.36),
        ]
        behind = [*when(np.invert(as_bars), *behind), *when(as_bars, *grouped)]
    places = {"actual": (row - apart, actual), "predicted": (row + apart, predicted)}
    return Chart(
        title,
        [
            *behind,
            segments(row, actual, row, predicted, "residual", _("Residual"), width=3.5),
            *dots(*places["actual"], "actual", _("Actual")),
            *dots(*places["predicted"], "predicted", _("Predicted")),
            *layers,
            *(
                Handle(x, only(y, drag_row) if drag_row else y, up=Drag(name, scale))
                for name, (x, y) in places.items()
                if name in drag
            ),
        ],
        about=_(
            "Actual {quantities} {actual}. Predicted {quantities} {predicted}.",
            actual=listed(actual),
            predicted=listed(predicted),
        ),
        x=row_axis(example, actual, room),
        y=Axis(_("{Quantity}, {unit}", unit=unit or example.unit), include),
        grow=grow,
    )
