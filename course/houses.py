"""The five houses that run through the course, and the pictures of them that lessons share."""

from collections.abc import Sequence

import numpy as np

from board import (
    Axis,
    Chart,
    Choice,
    Column,
    Drag,
    Handle,
    Part,
    Rows,
    Values,
    choose,
    points,
    segments,
    show,
    squares,
    take,
    when,
)
from board import bars as bar_marks
from metrics.formulas import Array, Errors

from .datasets import HOUSES

ACTUAL, PREDICTED = HOUSES.to_numpy(dtype=float).T
START = Errors(ACTUAL, PREDICTED)
INPUTS = {"actual": Column("Actual", ACTUAL), "predicted": Column("Predicted", PREDICTED)}
ROWS = Rows("House")
UNIT = "thousand dollars"

_UNITS = {UNIT: 1, "dollars": 1000, "million dollars": 0.001}
UNIT_CHOICE = Choice("Unit", *_UNITS)


def in_unit(choice: Array) -> tuple[Array, str]:
    """What a price in thousands is multiplied by, and the name of the unit, for `UNIT_CHOICE`."""
    return take(list(_UNITS.values()), choice), choose(choice, *_UNITS)


def listed(numbers: Array) -> str:
    return ", ".join(map(show, numbers))


def untouched(v: Values) -> bool:
    """Whether the actual prices are still the five that the lessons start with."""
    return np.array_equal(v.actual, ACTUAL)


def numbers(column: Array) -> Array:
    """1, 2, 3 …, one for each row."""
    return np.cumsum(np.ones_like(column))


def axis(column: Array, room: float = 0.6) -> Axis:
    return Axis("House", include=[0.4, np.size(column) + room], whole=True)


def dots(x: Array, y: Array, role: str, name: str) -> list[Part]:
    """Points that shrink when there are many."""
    crowded = np.size(y) > 20
    return [
        *when(~crowded, points(x, y, role, name)),
        *when(crowded, points(x, y, role, name, size=6)),
    ]


def room_for_squares(prices: Array, sides: Array) -> list[Array]:
    """Prices to keep in view, so that the largest square is not too wide for its chart."""
    middle, reach = (np.min(prices) + np.max(prices)) / 2, 0.85 * np.max(np.abs(sides))
    return [middle - reach, middle + reach]


def price_chart(
    v: Values,
    title: str,
    *,
    as_bars: Array = None,
    with_squares: bool = True,
    scale: Array = 1,
    unit: str = UNIT,
    include: Sequence[Array] = (),
    room: float = 0.9,
    grow: float = 1,
) -> Chart:
    """Each house's actual and predicted price, both to drag, with the residual between them."""
    actual, predicted = v.actual * scale, v.predicted * scale
    house = numbers(actual)
    # Side by side, so that either can be grabbed, and clear of the square, which they could hide.
    aside = with_squares if as_bars is None else ~as_bars & with_squares
    left, right, edge = (
        house + np.where(aside, *offsets) for offsets in ((-0.3, -0.2), (0, 0.2), (0.24, 0))
    )
    behind: list[Part] = [
        segments(left, actual, edge, actual, "actual", width=1.5),
        segments(edge, predicted, right, predicted, "predicted", width=1.5),
    ]
    if with_squares:
        behind.append(squares(edge, actual, predicted))
        include = [*include, *room_for_squares(np.append(actual, predicted), actual - predicted)]
    if as_bars is not None:
        grouped = [
            bar_marks(left, actual, "actual", across=0.36),
            bar_marks(right, predicted, "predicted", across=0.36),
        ]
        behind = [*when(~as_bars, *behind), *when(as_bars, *grouped)]
    return Chart(
        title,
        [
            *behind,
            *dots(left, actual, "actual", "Actual"),
            *dots(right, predicted, "predicted", "Predicted"),
            segments(edge, actual, edge, predicted, "residual", "Residual", width=2.5),
            Handle(left, actual, up=Drag("actual", scale)),
            Handle(right, predicted, up=Drag("predicted", scale)),
        ],
        about=f"Actual prices {actual:;, }. Predicted prices {predicted:;, }.",
        x=axis(actual, room),
        y=Axis(f"Price, {unit}", include),
        grow=grow,
    )
