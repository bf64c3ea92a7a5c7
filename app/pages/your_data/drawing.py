"""A board's chart as SVG, for a report that must open without scripts or a network."""

import math
from collections.abc import Callable
from html import escape

import numpy as np

from board import Axis, Chart, show
from board.marks import Mark
from board.svg import role_of, svg_path
from metrics.scoring import Floats

from .markup import tag

WIDTH, HEIGHT = 330, 270
LEFT, RIGHT, TOP, BOTTOM = 82, WIDTH - 16, 6, HEIGHT - 42


def figure(chart: Chart) -> str:
    marks = [layer for layer in chart.layers if isinstance(layer, Mark)]
    to_x, x_ticks = _scale([m.x for m in marks if m.fit], chart.x, LEFT, RIGHT)
    to_y, y_ticks = _scale([m.y for m in marks if m.fit], chart.y, BOTTOM, TOP)
    pieces = []
    for x, text in x_ticks:
        pieces.append(f'<path class="rule" d="M{x:.1f} {TOP}V{BOTTOM}"/>')
        pieces.append(tag("text", text, f'x="{x:.1f}" y="{BOTTOM + 15}"'))
    for y, text in y_ticks:
        pieces.append(f'<path class="rule" d="M{LEFT} {y:.1f}H{RIGHT}"/>')
        pieces.append(tag("text", text, f'class="end" x="{LEFT - 5}" y="{y + 4:.1f}"'))
    pieces += [
        tag("text", chart.x.title, f'x="{(LEFT + RIGHT) / 2}" y="{HEIGHT - 8}"'),
        tag("text", chart.y.title, f'transform="translate(11 {BOTTOM / 2}) rotate(-90)"'),
        *(_mark(mark, to_x(mark.x), np.clip(to_y(mark.y), TOP, BOTTOM)) for mark in marks),
    ]
    legend = " ".join(
        tag("small", mark.trace["name"], f'class="key {role_of(mark)}"')
        for mark in marks
        if mark.trace["name"]
    )
    return (
        f"<figure><figcaption>{tag('b', chart.title)}<br>{legend}&nbsp;</figcaption>"
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(chart.about)}">'
        f"{''.join(pieces)}</svg></figure>"
    )


def _mark(mark: Mark, xs: Floats, ys: Floats) -> str:
    role, path = role_of(mark), svg_path(mark, xs, ys)
    if marker := mark.trace.get("marker"):
        return f'<path class="dots {role}" stroke-width="{marker["size"] * 0.7:.1f}" d="{path}"/>'
    return f'<path class="{"bars" if "fill" in mark.trace else "line"} {role}" d="{path}"/>'


def _scale(
    arrays: list[Floats], axis: Axis, start: float, end: float
) -> tuple[Callable[[Floats], Floats], list[tuple[float, str]]]:
    """From data to pixels, and the ticks as (pixel, label)."""
    numbers = np.concatenate([*arrays, axis.include])
    numbers = numbers[np.isfinite(numbers)]
    low, high = (numbers.min(), numbers.max()) if len(numbers) else (0.0, 0.0)
    room = (high - low) * 0.07 if high - low > abs(high) * 1e-13 else abs(high) / 10 or 1.0
    low, span = low - room, high - low + 2 * room

    def to_pixels(values: Floats) -> Floats:
        return np.asarray(start + (values - low) / span * (end - start))

    if axis.ticks:
        ticks, labels = np.arange(1.0, len(axis.ticks) + 1), list(axis.ticks)
    elif span > 1e-300 and np.isfinite(low + span):
        power = 10.0 ** math.floor(math.log10(span / 5))
        step = next(size * power for size in (1, 2, 5, 10, 20) if size * power >= span / 5)
        ticks = np.arange(math.ceil(low / step), math.floor((low + span) / step) + 1.0) * step
        labels = [show(tick, 14) for tick in ticks]
    else:
        ticks, labels = np.empty(0), []
    return to_pixels, list(zip(to_pixels(ticks).tolist(), labels, strict=True))
