"""The arithmetic, written once.

Nothing here validates or branches on a value, so the same code runs on numpy arrays and on the
board's recording stand-ins. Rows lie along the last axis: a 2-D `predicted` scores many models.
"""

from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

# An array, a number, or a stand-in for either.
Array: TypeAlias = Any

# Differences this small, relative to the numbers they came from, are floating-point rounding.
ROUNDING = 1e-13


class Errors:
    """Every score of `predicted` against `actual`, for a model with `p` fitted predictors.

    A score that has no value comes out as an arbitrary number: see `Metric.gaps`.
    """

    def __init__(self, actual: Array, predicted: Array, p: Array = np.nan) -> None:
        self.actual, self.predicted, self.p = actual, predicted, p
        self.n: Array = np.size(actual, axis=-1)
        self.residual: Array = actual - predicted
        self.squares: Array = np.square(self.residual)
        self.sse: Array = np.sum(self.squares, axis=-1)
        self.mse: Array = self.sse / self.n
        self.rmse: Array = np.sqrt(self.mse)

    @property
    def mae(self) -> Array:
        return np.mean(np.abs(self.residual), axis=-1)

    @property
    def bias(self) -> Array:
        """The mean residual."""
        # A row with no residual adds no rounding, however large its values are.
        sizes = np.where(self.residual == 0, 0.0, np.abs(self.actual) + np.abs(self.residual))
        return tidy(np.mean(self.residual, axis=-1), np.mean(sizes, axis=-1) / 100)

    @property
    def spread(self) -> Array:
        """The variance of the residuals."""
        return tidy(variance(self.residual), self.mse * 1e-6)

    @cached_property
    def sst(self) -> Array:
        return np.sum(np.square(centred(self.actual)))

    @property
    def r2(self) -> Array:
        return tidy(1 - self.sse / self.sst, 0.01)

    @property
    def df(self) -> Array:
        """Residual degrees of freedom."""
        return self.n - self.p - 1

    @property
    def mse_unbiased(self) -> Array:
        return self.sse / self.df

    @property
    def residual_se(self) -> Array:
        return np.sqrt(self.mse_unbiased)

    @property
    def adjusted_r2(self) -> Array:
        return 1 - (1 - self.r2) * (self.n - 1) / self.df

    @property
    def relative(self) -> Array:
        """Each error's size, as a fraction of its actual value's size."""
        return np.abs(self.residual / self.actual)

    @property
    def mape(self) -> Array:
        return np.mean(self.relative, axis=-1)

    @property
    def log_size(self) -> Array:
        """|log(1 + actual) − log(1 + predicted)|, in a form that keeps the digits of a near tie."""
        return np.log1p(np.abs(self.residual) / (1 + np.minimum(self.actual, self.predicted)))

    @property
    def rmsle(self) -> Array:
        return np.sqrt(np.mean(np.square(self.log_size), axis=-1))


def tidy(value: Array, scale: Array) -> Array:
    """`value`, or 0 where it is only what rounding left of numbers of size `scale`."""
    return np.where(np.abs(value) < ROUNDING * scale, 0.0, value)


def without_rounding(actual: Array, predicted: Array, scale: Array) -> Array:
    """Computed predictions, made exact where only rounding at size `scale` makes them miss."""
    return np.where(tidy(actual - predicted, scale) == 0, actual, predicted)


def beats(loss: Array, other: Array) -> Array:
    """Whether a loss is lower by more than rounding. Two losses tie if neither beats the other."""
    return loss < other * (1 - 10 * ROUNDING)


def centred(values: Array) -> Array:
    """Distances from the mean. Shifting first keeps the digits of values far from zero."""
    shifted = values - values[0]
    return shifted - np.mean(shifted)


def mean_of(values: Array) -> Array:
    """The mean, which is exactly 0 where the values cancel."""
    return tidy(np.mean(values), np.mean(np.abs(values)) / 100)


def all_equal(values: Array) -> Array:
    return np.max(values) == np.min(values)


def variance(values: Array) -> Array:
    """The variance that divides by n."""
    return np.mean(np.square(centred(values)))


def correlation(x: Array, y: Array) -> Array:
    return np.mean(centred(x) * centred(y)) / np.sqrt(variance(x)) / np.sqrt(variance(y))


def best_line(x: Array, y: Array) -> tuple[Array, Array]:
    """Intercept and slope of the least-squares line; level where all x are equal."""
    slope = np.where(all_equal(x), 0.0, np.mean(centred(x) * centred(y)) / variance(x))
    return np.mean(y) - slope * np.mean(x), slope
