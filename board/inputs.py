"""What a learner can change on a board."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Self, TypeAlias

from metrics.formulas import Array

from .language import _

MAX_ROWS = 100
PASTED = "pasted"
# Sizes whose squares, in any unit that a lesson offers, still fit a float.
LARGEST, SMALLEST = 1e100, 1e-100

# A board's inputs by name: numpy values on the server, live stand-ins in a scene.
Values: TypeAlias = SimpleNamespace


@dataclass(frozen=True)
class Input:
    label: str
    value: Array
    low: float = -LARGEST
    high: float = LARGEST
    step: float | None = None  # None lets a drag snap to whatever suits the axis
    options: Sequence[str] = ()
    fresh: float | None = None  # a column's value in a new row; None copies the row above
    fractions: bool = False  # allowed even with a step of 1, which otherwise means a count

    def starting_at(self, value: Array) -> Self:
        changed = copy(self)
        object.__setattr__(changed, "value", value)  # `replace` can't call Choice's constructor
        return changed

    def problem(self, number: float) -> str:
        """Why `number` is not allowed here, or nothing if it is."""
        if not self.low <= number <= self.high:
            return _(
                "{input} must be between {low} and {high}.",
                input=self.label,
                low=self.low,
                high=self.high,
            )
        if 0 < abs(number) < SMALLEST:
            return _(
                "{input} is too close to zero: the smallest size is {least}.",
                input=self.label,
                least=SMALLEST,
            )
        if self.step == 1 and not self.fractions and number % 1:
            return _("{input} must be a whole number.", input=self.label)
        return ""


class Column(Input):
    """One number for each row."""


class Number(Input):
    """One number, moved by a handle, a button or a slider."""


class Choice(Input):
    """One of a few options, held as its position. Links store that, so add options at the end."""

    def __init__(self, label: str, *options: str, value: int = 0) -> None:
        super().__init__(label, value, 0, len(options) - 1, 1, options)


@dataclass(frozen=True)
class Rows:
    """What the rows are called. With `names`, rows can't be added or removed."""

    noun: str = field(default_factory=lambda: _("Row"))
    names: Sequence[str] = ()
    numbers: str = ""  # a column that numbers the rows in place of 1, 2, 3 …
    last: int = 0  # rows whose number there is not above 0 count on from this
    most: int = MAX_ROWS
    kept: bool = False  # whether they stay when a shorter table is pasted over them
    # If given, a whole table may be pasted over named rows, which sets the input `PASTED` to 1.
    # The rows then lose their names, and these replace the labels of the columns and of "" (a row).
    plain: Mapping[str, str] = field(default_factory=dict)

    def names_in(self, values: Mapping[str, Array]) -> Sequence[str]:
        return () if self.plain and values[PASTED] else self.names
