"""A chart as a small SVG picture, with no axes and no words."""

import numpy as np

from metrics.formulas import Array

from .marks import Mark
from .parts import Chart, is_shown
from .recording import current
from .svg import role_of, svg_path

WIDTH, HEIGHT, MARGIN = 120, 90, 8


def thumbnail(chart: Chart) -> str:
    """The colours are the page's own, so the picture follows its theme."""
    marks = [mark for mark in chart.layers if isinstance(mark, Mark) and is_shown(mark)]
    marks = [mark for mark in marks if mark.trace["mode"] != "text"]
    fitted = np.hstack([_points(mark) for mark in marks if mark.fit])
    fitted = fitted[:, np.isfinite(fitted).all(axis=0)]
    (left, bottom), (across, up) = fitted.min(axis=1), np.ptp(fitted, axis=1)
    x_scale, y_scale = (WIDTH - 2 * MARGIN) / (across or 1), (HEIGHT - 2 * MARGIN) / (up or 1)
    if chart.equal:
        x_scale = y_scale = min(x_scale, y_scale)
    shapes = []
    for mark in marks:
        x, y = _points(mark)
        x = WIDTH / 2 + (x - left - across / 2) * x_scale
        y = HEIGHT / 2 - (y - bottom - up / 2) * y_scale
        if mark.widen is not None:
            x = x + current(mark.widen) * y_scale
        shapes.append(_shape(mark, x, y))
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">{"".join(shapes)}</svg>'


def _points(mark: Mark) -> Array:
    """A row of x values over a row of y values."""
    return np.reshape(np.broadcast_arrays(current(mark.x), current(mark.y)), (2, -1))


def _shape(mark: Mark, x: Array, y: Array) -> str:
    dots, role, path = mark.trace.get("marker"), role_of(mark), svg_path(mark, x, y)
    fill = f"rgba(var(--{role}),0.3)" if "fill" in mark.trace else "none"
    width = dots["size"] / 2.2 if dots else min(2, mark.trace["line"]["width"])
    stroke = f"stroke:rgb(var(--{role}));stroke-width:{width:.1f};stroke-linecap:round"
    return f'<path d="{path}" style="fill:{fill};{stroke}"/>'
