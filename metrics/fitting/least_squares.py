"""Least squares by Householder QR, taking columns in order and skipping the aliased ones."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..scoring import Floats

# A column is aliased if the earlier ones leave less than this share of its spread unexplained,
RANK_TOLERANCE = 1e-10
# or less than this share of the numbers that cancelled in explaining it.
NOISE = 1e-14
# A row whose leverage is this close to 1 decides its own fitted value.
LEVERAGE_TOLERANCE = 1e-10

_EPSILON = np.finfo(np.float64).eps
_BLOCK_ROWS = 2048  # a block stays in the processor's cache, and numpy's copies of it are small


@dataclass(frozen=True)
class Units:
    """Working units: value × scale − centre. Scales are powers of two, which lose no digits."""

    scale: Floats
    centre: Floats

    @classmethod
    def of(cls, matrix: Floats, centred: bool) -> "Units":
        largest = np.maximum(matrix.max(axis=0), -matrix.min(axis=0))
        scale = np.ldexp(1.0, -np.maximum(np.frexp(largest)[1], -1000))
        # A middling value from the data, unlike the mean, is usually subtracted exactly.
        sample = np.sort(matrix[:: len(matrix) // 64 + 1], axis=0)
        return cls(scale, sample[len(sample) // 2] * scale * centred)

    def apply(self, matrix: Floats) -> Floats:
        """Convert `matrix` in place."""
        matrix *= self.scale
        matrix -= self.centre
        return matrix


@dataclass(frozen=True)
class Solution:
    """A solved model. Methods that take a model matrix overwrite it, to save a copy."""

    kept: NDArray[np.intp]  # the columns that are not aliased
    residuals: Floats
    coefficients: Floats  # NaN where aliased
    standard_errors: Floats
    independence: float  # the least share of a kept column's length that earlier ones leave
    # In working units, with zeros in the rows of aliased columns:
    x_units: Units
    y_units: Units
    weights: Floats
    inverse: Floats  # of the triangle R

    def predict(self, matrix: Floats) -> Floats:
        working = self.x_units.apply(matrix) @ self.weights
        return (working + self.y_units.centre) / self.y_units.scale

    def leverages(self, matrix: Floats) -> Floats:
        """The diagonal of the hat matrix, given the matrix that was fitted."""
        self.x_units.apply(matrix)

        def bases() -> Iterator[Floats]:
            return (matrix[rows] @ self.inverse for rows in _blocks(len(matrix)))

        # X·R⁻¹ is only roughly orthonormal when columns are nearly aliased. A second pass mends it.
        mend = np.linalg.inv(np.linalg.cholesky(sum(q.T @ q for q in bases()))).T
        leverages = np.concatenate([np.square(q @ mend).sum(axis=1) for q in bases()])
        return np.where(leverages > 1 - LEVERAGE_TOLERANCE, 1.0, leverages)


def solve(matrix: Floats, response: Floats, intercept: bool) -> Solution:
    """Fit `response` to `matrix`, which is overwritten. An intercept is its first column."""
    n, width = matrix.shape
    x_units, y_units = Units.of(matrix, intercept), Units.of(response[:, None], intercept)
    x_units.centre[:1] = 0  # the intercept's column stays, and takes up what centring leaves
    x, y = x_units.apply(matrix), y_units.apply(response.copy())

    triangle: Floats = np.empty((0, width + 1))
    for rows in _blocks(n):
        stack = np.empty((len(triangle) + len(y[rows]), width + 1), order="F")
        stack[: len(triangle)] = triangle
        stack[len(triangle) :, :-1], stack[len(triangle) :, -1] = x[rows], y[rows]
        triangle = _triangle(stack)

    # The triangle's columns have the lengths of the data's, and its first row holds their means.
    spreads = np.linalg.norm(triangle[int(intercept) :], axis=0)
    centres = np.append(x_units.centre, y_units.centre)
    sizes = np.linalg.norm(triangle, axis=0) + np.abs(centres) * np.sqrt(n)
    kept, kept_inverse, projection = _drop_aliased(triangle, spreads, sizes)
    inverse = np.zeros((width, len(kept)))
    inverse[kept] = kept_inverse

    weights = inverse @ projection
    weights += inverse @ (inverse.T @ ((y - x @ weights) @ x))  # one step of refinement
    residuals = y - x @ weights
    # Residuals are zero if rounding the inputs can explain them and they are negligible as well.
    rounding = 2 * _EPSILON * (sizes[-1] + np.abs(weights) @ sizes[:-1])
    if len(kept) == n or np.linalg.norm(residuals) <= min(rounding, 1e-8 * spreads[-1]):
        residuals[:] = 0

    estimates, sensitivity = weights.copy(), inverse.copy()
    if intercept:
        estimates[0] += (y_units.centre[0] - x_units.centre @ weights) / x_units.scale[0]
        sensitivity[0] -= x_units.centre @ inverse / x_units.scale[0]
    sigma = np.linalg.norm(residuals) / np.sqrt(n - len(kept)) if n > len(kept) else np.nan
    to_original = np.full(width, np.nan)
    to_original[kept] = x_units.scale[kept] / y_units.scale
    return Solution(
        kept=kept,
        residuals=residuals / y_units.scale,
        coefficients=estimates * to_original,
        standard_errors=sigma * np.linalg.norm(sensitivity, axis=1) * to_original,
        independence=1 / float(np.abs(kept_inverse.diagonal() * sizes[kept]).max(initial=1)),
        x_units=x_units,
        y_units=y_units,
        weights=weights,
        inverse=inverse,
    )


def _drop_aliased(
    triangle: Floats, spreads: Floats, sizes: Floats
) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The columns to keep, the inverse of their triangle, and the response's projection on them.

    As in R, the later of two aliased columns goes. The triangle's last column is the response.
    """
    kept = np.arange(triangle.shape[1] - 1)
    inverse = np.zeros((len(kept), len(kept)))
    rank = 0
    while rank < min(len(kept), len(triangle)):
        left, column = triangle[rank, rank], kept[rank]
        recipe = inverse[:rank, :rank] @ triangle[:rank, rank]  # this column from the earlier ones
        cancelled = sizes[column] + np.abs(recipe) @ sizes[kept[:rank]]
        if abs(left) > max(RANK_TOLERANCE * spreads[column], NOISE * cancelled):
            inverse[:rank, rank], inverse[rank, rank] = -recipe / left, 1 / left
            rank += 1
        else:
            kept, triangle = np.delete(kept, rank), np.delete(triangle, rank, axis=1)
            corner = _triangle(triangle[rank:, rank:])
            triangle = triangle[: rank + len(corner)]
            triangle[rank:, rank:] = corner
    return kept[:rank], inverse[:rank, :rank], triangle[:rank, -1]


def _triangle(matrix: Floats) -> Floats:
    """R of the QR decomposition."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _blocks(n: int) -> Iterator[slice]:
    return (slice(start, start + _BLOCK_ROWS) for start in range(0, n, _BLOCK_ROWS))
