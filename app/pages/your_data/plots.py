"""The three pictures of a model's misses. They take live values and plain arrays alike."""

from collections.abc import Sequence

import numpy as np

from board import Axis, Chart, Part, boxes, line, plain, points, show, unfitted
from metrics.formulas import Array, Errors
from metrics.scoring import Floats

MOST_POINTS, WORST = 1000, 50


def short(name: str, most: int = 28) -> str:
    """A column's name, fit for a chart."""
    name = plain(name)
    return name if len(name) <= most else f"{name[: most - 1]}…"


def _extent(numbers: Array) -> str:
    """The lowest and the highest, in words. A live value is rounded by the browser."""
    ends = np.min(numbers), np.max(numbers)
    return " to ".join(show(end) if isinstance(end, np.number) else f"{end}" for end in ends)


def against_actual(e: Errors, layers: Sequence[Part], names: tuple[str, str]) -> Chart:
    low = np.minimum(np.min(e.actual), np.min(e.predicted))
    high = np.maximum(np.max(e.actual), np.max(e.predicted))
    ends = np.append(low, high)
    return Chart(
        "Predicted against actual",
        [line(ends, ends, "baseline", "Perfect", width=1.5, dash=True), *layers],
        about=f"Predictions from {_extent(e.predicted)} against actual values from "
        f"{_extent(e.actual)}. Perfect ones lie on the diagonal.",
        x=Axis(short(names[0])),
        y=Axis(short(names[1])),
    )


def residuals(e: Errors, layers: Sequence[Part], names: tuple[str, str]) -> Chart:
    ends = np.append(np.min(e.predicted), np.max(e.predicted))
    return Chart(
        "Residuals",
        [line(ends, np.zeros(2), "baseline", "Perfect", width=1.5, dash=True), *layers],
        about=f"Residuals from {_extent(e.residual)} against their predictions. "
        "Perfect ones lie at zero.",
        x=Axis(short(names[1])),
        y=Axis("Actual − predicted"),
    )


def binned(residual: Array, count: int) -> tuple[Array, Array]:
    """Each residual's bin, and the bins' edges. Equal residuals share the middle bin."""
    low, high = np.min(residual), np.max(residual)
    margin = np.where(high > low, 0.0, np.where(low == 0, 1.0, np.abs(low) / 2))
    low, width = low - margin, (high - low + 2 * margin) / count
    bins = np.minimum(np.floor((residual - low) / width), count - 1)
    return bins, low + width * np.arange(count + 1)


def histogram(edges: Array, counts: Array, bins: int) -> Chart:
    left, right = edges[np.arange(bins)], edges[np.arange(bins) + 1]
    zero = line(np.zeros(2), np.append(0, np.max(counts) * 2), "baseline", width=1.5, dash=True)
    return Chart(
        "Histogram of residuals",
        [boxes(left, 0, right, counts, "residual", shade=0.4, width=1), unfitted(zero)],
        about=f"Residuals in {bins} bins from {_extent(edges)}, with {_extent(counts)} rows each.",
        x=Axis("Actual − predicted", include=[0]),
        y=Axis("Rows", include=[3]),
    )


def worst_rows(residual: Floats, count: int) -> Array:
    """The positions of the largest misses, the largest first."""
    size, start = np.abs(residual), max(0, len(residual) - count)
    rows = np.sort(np.argpartition(size, start)[start:])
    return rows[np.argsort(-size[rows], kind="stable")]


def summary(e: Errors, names: tuple[str, str]) -> list[Chart]:
    """All three for any number of rows. Past `MOST_POINTS`, the worst misses and a sample."""
    groups: list[tuple[Array, str, str]] = [(slice(None), "predicted", "")]
    if e.n > MOST_POINTS:
        worst = worst_rows(e.residual, WORST)
        sample = np.random.default_rng(0).choice(e.n, MOST_POINTS, replace=False)
        sample = sample[~np.isin(sample, worst)][: MOST_POINTS - WORST]
        groups = [
            (sample, "predicted", f"{show(len(sample))} at random"),
            (worst, "residual", f"{WORST} worst"),
        ]

    def dots(x: Floats, y: Floats) -> list[Part]:
        size = 11 if e.n <= 20 else 8 if e.n <= 200 else 5
        return [points(x[rows], y[rows], role, name, size=size) for rows, role, name in groups]

    count = bin_count(e.n)
    bins, edges = binned(e.residual, count)
    counts = np.bincount(bins[bins >= 0].astype(int), minlength=count)  # NaN after an overflow
    return [
        against_actual(e, dots(e.actual, e.predicted), names),
        residuals(e, dots(e.predicted, e.residual), names),
        histogram(edges, counts, count),
    ]


def bin_count(rows: int) -> int:
    return int(np.clip(np.sqrt(rows), 7, 41)) | 1
