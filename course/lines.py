"""Lines through a scatter of points, and the round amounts and views that suit that scatter.

The two columns are `hp` and `mpg` in any example, since links name them after the cars.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from board import Part, Values, either, segments, show, unfitted
from metrics.formulas import Array, Errors, all_equal, best_line, tidy, variance, without_rounding

from .round_numbers import clean, last_place, nearest_round, rounded_up, shown_as, snapped
from .scatter import Scatter

# Cars far enough apart for each square to be seen, with a round mean of 150 hp.
FEW_ROWS = [19, 2, 10, 14, 28]
FEW_SLOPE = -0.08
RING_RADII = np.array([4.8, 11.9, 18.5])  # in steps of height, before their MSEs are rounded


@dataclass
class Line:
    """A line, by its height at the mean hp and its rise over one standard deviation of hp."""

    cars: Values
    height: Array
    tilt: Array

    @classmethod
    def own(cls, v: Values) -> "Line":
        """The learner's line."""
        return cls(v, v.height, v.tilt)

    @classmethod
    def best(cls, cars: Values) -> "Line":
        size, tilt = np.max(np.abs(cars.mpg)), best_line(cars.hp, cars.mpg)[1] * deviation(cars)
        return cls(cars, tidy(np.mean(cars.mpg), size), tidy(tilt, size))

    def at(self, hp: Array) -> Array:
        return self.height + self.slope * (hp - np.mean(self.cars.hp))

    @property
    def slope(self) -> Array:
        return self.tilt / deviation(self.cars)

    @property
    def intercept(self) -> Array:
        return tidy(self.at(0), self.scale)

    @property
    def scale(self) -> Array:
        """The size of the numbers that a prediction is computed from, which sets its rounding."""
        return np.abs(self.height) + np.abs(self.slope) * np.max(np.abs(self.cars.hp))

    @property
    def errors(self) -> Errors:
        mpg = self.cars.mpg
        return Errors(mpg, without_rounding(mpg, self.at(self.cars.hp), self.scale))

    def drawn(self, role: str, name: str, *, dash: bool = False) -> Part:
        """Long enough to cross the whole chart, wherever the cars are."""
        left, right = (np.mean(self.cars.hp) + side * 9 * deviation(self.cars) for side in (-1, 1))
        return unfitted(segments(left, self.at(left), right, self.at(right), role, name, dash=dash))

    @property
    def residual_sum(self) -> Array:
        e = self.errors
        return tidy(e.bias, (self.scale + np.max(np.abs(e.actual))) / 10) * e.n

    def equation(self, words: Scatter, intercept_digits: int = 6, slope_digits: int = 5) -> str:
        return words.say(
            "{y} = {intercept} {sign} {slope} × {x}",
            intercept=show(self.intercept, intercept_digits),
            sign=either(self.slope < 0, "−", "+"),
            slope=show(np.abs(self.slope), slope_digits),
        )


@dataclass(frozen=True, eq=False)
class Setting:
    """The data, with the round amounts and the views that suit it."""

    scatter: Scatter
    are_cars: bool

    def say(self, sentence: str, /, **values: Array) -> str:
        return self.scatter.say(sentence, **values)

    @cached_property
    def data(self) -> Values:
        return Values(hp=self.scatter.x, mpg=self.scatter.y)

    @cached_property
    def few(self) -> Values:
        """Few enough rows for each square to be seen."""
        rows = FEW_ROWS if self.are_cars else slice(None)
        return Values(hp=self.data.hp[rows], mpg=self.data.mpg[rows])

    @cached_property
    def best(self) -> Line:
        return Line.best(self.data)

    @property
    def way(self) -> float:
        """1 if the best line rises, and −1 if it falls."""
        return float(np.sign(self.best.tilt))

    @cached_property
    def step(self) -> float:
        """What a height snaps to."""
        return nearest_round(np.std(self.data.mpg) / 12)

    @property
    def nudge(self) -> float:
        """What a tilt snaps to."""
        return float(clean(self.step / 5))

    def height(self, steps: float) -> float:
        """That many steps above the best line's height, rounded."""
        return float(snapped(self.best.height + steps * self.step, self.step))

    @property
    def too_flat(self) -> float:
        """A tilt to start from."""
        return float(snapped(self.best.tilt - self.way * 36 * self.nudge, self.nudge))

    @property
    def ring_mses(self) -> Array:
        return np.array([rounded_up(self.best.errors.mse + r**2) for r in RING_RADII * self.step])

    def few_line(self, height: Array) -> Line:
        tilt = FEW_SLOPE * deviation(self.few) if self.are_cars else self.best.tilt
        return Line(self.few, height, tilt)

    @cached_property
    def across(self) -> tuple[float, float]:
        """The x that a step's chart shows."""
        x, size = self.data.hp, deviation(self.data)
        right = max(np.max(x), np.mean(x) + 2.2 * size)
        return (0, 420) if self.are_cars else (np.min(x) - 0.6 * size, right + 0.6 * size)

    @cached_property
    def up(self) -> tuple[float, float]:
        """The y that it shows."""
        seen = [
            *self.data.mpg,
            *self.best.at(np.array(self.across)),
            self.height(-18),
            self.height(24),
        ]
        return (0, 40) if self.are_cars else (min(seen) - 4 * self.step, max(seen) + 4 * self.step)

    @cached_property
    def compared(self) -> tuple[float, float]:
        """Two round values of x, four snaps apart."""
        if self.are_cars:
            return 100, 200
        x = self.data.hp
        snap = max(nearest_round(np.ptp(x) / 9), last_place(np.max(np.abs(x))))
        first = snapped((np.min(x) + np.max(x)) / 2 - 2 * snap, snap)
        return first, clean(first + 4 * snap)

    def rounded(self, digits: int) -> tuple[float, float]:
        """The best line's intercept and slope, as `Line.equation` would show them."""
        return shown_as(self.best.intercept, digits + 1), shown_as(self.best.slope, digits)

    @cached_property
    def digits(self) -> int:
        """The fewest for the slope with which the equation still predicts what the line does."""
        x = np.array(self.compared)

        def suffice(digits: int) -> bool:
            a, b = self.rounded(digits)
            return bool(np.all(np.abs(a + b * x - self.best.at(x)) < self.step / 8))

        return next(filter(suffice, range(2, 17)))

    @property
    def rounded_line(self) -> tuple[float, float]:
        return self.rounded(self.digits)

    @property
    def y_digits(self) -> int:
        """Enough to tell one step of height from the next."""
        return 3 if np.max(np.abs(self.data.mpg)) < 100 * self.step else 4


def deviation(cars: Values) -> Array:
    return np.where(all_equal(cars.hp), 1.0, np.sqrt(variance(cars.hp)))
