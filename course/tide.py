"""The made-up tide of Part 3, and least-squares curves through measurements of it.

The times never change, so a fit is a constant matrix times the heights, and the browser can follow
a drag. Each curve is a sum of fixed shapes, one for each degree, that are orthonormal at those
times. Plain powers of the time would lose most of their digits by degree 15.
"""

from collections.abc import Sequence

import numpy as np
from numpy.polynomial.legendre import legvander

from board import Axis, Chart, Number, Part, _
from metrics.formulas import Array, tidy

from .comparing import trend
from .snippets import Step

N, SIGMA, HOURS, TOP_DEGREE = 20, 0.3, 12, 15
DEGREES = np.arange(TOP_DEGREE + 1)
TIMES = np.linspace(0, HOURS, N)
# Where curves are drawn: closer together at the ends, where a high degree swings most.
SMOOTH = np.round((1 - np.cos(np.linspace(0, np.pi, 61))) * HOURS / 2, 4)
IMPORT = "from numpy.polynomial import Polynomial"  # for the Python of `fit_code`


def truth(times: Array) -> Array:
    """The height of the water with no waves, in metres."""
    return np.sin(2 * np.pi * times / HOURS)


def waves(count: int, seed: int) -> Array:
    """The noise of `count` samples, one in each row, with a standard deviation of 1."""
    return np.random.default_rng(seed).standard_normal((count, N))


def shapes(at: Array, fitted_at: Array = TIMES) -> Array:
    """A column for each degree: the polynomials that are orthonormal at `fitted_at`."""
    wanted, known = (legvander(2 * times / HOURS - 1, TOP_DEGREE) for times in (at, fitted_at))
    return np.linalg.solve(np.linalg.qr(known).R.T, wanted.T).T


# The same shapes as rows, and then four more rows for what even the top degree can't fit.
_BASIS = np.linalg.qr(legvander(2 * TIMES / HOURS - 1, TOP_DEGREE), mode="complete").Q.T
_DRAWN = np.round(shapes(SMOOTH), 6)  # only for drawing, and less to send
_USES = DEGREES[:, None] >= np.arange(N)  # which shapes each degree may use


def _amounts(heights: Array) -> Array:
    """How much of each shape the heights hold."""
    return tidy(np.sum(_BASIS * heights, axis=-1), np.max(np.abs(heights)))


def curve(heights: Array, degree: Array) -> Array:
    """The least-squares curve through the heights, at the times `SMOOTH`."""
    return np.sum(_DRAWN * np.where(degree >= DEGREES, _amounts(heights)[DEGREES], 0), axis=-1)


def mse_by_degree(training: Array, scored: Array) -> Array:
    """For each degree, the MSE on `scored` of the curve that was fitted to `training`.

    >>> mse_by_degree(truth(TIMES), truth(TIMES))[:2].round(5).tolist()
    [0.475, 0.23131]
    """
    wanted = _amounts(scored)
    left = np.where(_USES, wanted - _amounts(training), wanted)
    return np.mean(np.square(left), axis=-1)


def degree_input(value: int) -> Number:
    return Number(_("Degree"), value, 0, TOP_DEGREE, 1)


def chart(title: str, layers: Sequence[Part], about: str, reach: float = 1.5) -> Chart:
    """Heights against time, with at least `reach` metres in view each way."""
    x, y = Axis(_("Hours"), range=(-0.4, HOURS + 0.4)), Axis(_("Height, m"), [-reach, reach])
    return Chart(title, layers, about=about, x=x, y=y)


def degree_axis(low: int = 0) -> Axis:
    return Axis(_("Degree"), [low - 0.5, TOP_DEGREE + 0.5], whole=True)


def credit() -> str:
    return _("The tide is made up: a sine curve, plus random noise of size {size}.", size=SIGMA)


def r_formula(heights: str, degree: int) -> str:
    return f"{heights} ~ poly(hour, {degree})" if degree else f"{heights} ~ 1"


def fit_code(name: str, heights: str, degree: int) -> list[Step]:
    """Code that fits a curve to the columns `hour` and `heights`, and names its predictions."""
    # A spreadsheet takes powers of the time on a scale from −1 to 1, which keeps their digits.
    powers = [Step(f"power{k}", "", "", f"(@hour/6-1)^{k}") for k in range(1, degree + 1)]
    flat = f"AVERAGE({heights})+0*@hour"  # naming a row's cell makes it a column
    fit = Step(
        name,
        f"fitted(lm({r_formula(heights, degree)}))",
        f"Polynomial.fit(hour, {heights}, {degree})(hour)",
        trend(heights, [power.name for power in powers]) if degree else flat,
    )
    return [*powers, fit]
