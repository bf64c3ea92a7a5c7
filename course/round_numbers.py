"""Round amounts, for drags to snap to and for goals to aim at, whatever the data's size."""

import math
from decimal import ROUND_CEILING, ROUND_HALF_UP, Context, Decimal

import numpy as np

from board import Number
from board.text import TEACHING_DIGITS
from metrics.formulas import Array


def clean(values: Array) -> Array:
    """Without binary dust, as a drag or a slider gives them.

    >>> clean(0.1 + 0.2), clean(np.array([1, 0.1 + 0.2 - 0.3])).tolist()
    (0.3, [1.0, 0.0])
    """
    places = 12 - Decimal(float(np.max(np.abs(values)))).adjusted()
    found = [round(float(value), places) + 0.0 for value in np.ravel(values)]
    return np.reshape(found, np.shape(values)) if np.ndim(values) else found[0]


def nearest_round(size: float) -> float:
    """The nearest of … 0.5, 1, 2, 5, 10 …

    >>> nearest_round(0.043), nearest_round(170)
    (0.05, 200.0)
    """
    power = math.floor(math.log10(size))
    options = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    return min(options, key=lambda option: abs(math.log(option / size)))


def last_place(size: float) -> float:
    """The last digit that a step shows of a number of that size.

    >>> last_place(36.8), last_place(250_000)
    (0.01, 1.0)
    """
    return float(f"1e{min(0, Decimal(repr(float(size))).adjusted() - TEACHING_DIGITS + 1)}")


def snapped(values: Array, step: float) -> Array:
    return clean(np.floor(values / step + 0.5) * step)


def rounded_up(size: float) -> float:
    """To two significant digits.

    >>> rounded_up(14.02)
    15.0
    """
    return float(Context(2, ROUND_CEILING).create_decimal(repr(float(size))))


def shown_as(value: float, digits: int) -> float:
    """The number that `show` writes, which never rounds the digits of a whole number."""
    exact = Decimal(float(value))
    place = exact.adjusted() - digits + 1
    last = Decimal(1).scaleb(place if abs(value) >= 1e12 else min(0, place))
    return float(exact.quantize(last, ROUND_HALF_UP))


def snapping_number(label: str, value: float, low: float, high: float, step: float) -> Number:
    """An input whose limits and step come from the data."""
    return Number(label, clean(value), clean(low), clean(high), clean(step), fractions=True)
