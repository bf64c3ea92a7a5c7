"""What a chart can draw. Each mark is one Plotly scatter trace with live coordinates.

A role names a colour in assets/board/roles.css: actual, predicted, residual, square, baseline,
rival or ink.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from metrics.formulas import Array

from .parts import Part
from .recording import as_array

_SYMBOLS = {"predicted": "diamond", "rival": "square", "baseline": "triangle-up"}


@dataclass
class Mark(Part):
    trace: dict[str, Any]
    x: Array
    y: Array
    text: str = ""  # one for each point: drawn by `labels`, shown on hover by `points`
    widen: Array = None  # added to x, but measured in y's units: this keeps squares square
    fit: bool = True  # whether the axes make room for it

    def __post_init__(self) -> None:
        self.x, self.y = as_array(self.x), as_array(self.y)


def points(
    x: Array, y: Array, role: str, name: str = "", *, size: float = 13, hover: str = ""
) -> Mark:
    marker = {"color": role, "size": size, "symbol": _SYMBOLS.get(role, "circle")}
    return Mark({"mode": "markers", "name": name, "marker": marker}, x, y, hover)


def line(
    x: Array, y: Array, role: str, name: str = "", *, width: float = 2.5, dash: bool = False
) -> Mark:
    """A line through the points in order. NaN leaves a gap."""
    style = {"color": role, "width": width, "dash": "7px,5px" if dash else "solid"}
    return Mark({"mode": "lines", "name": name, "line": style}, x, y)


def segments(
    x0: Array, y0: Array, x1: Array, y1: Array, role: str, name: str = "", **style: Any
) -> Mark:
    return line(_path(x0, x1, like=y0 + y1), _path(y0, y1, like=x0 + x1), role, name, **style)


def boxes(
    x0: Array,
    y0: Array,
    x1: Array,
    y1: Array,
    role: str,
    name: str = "",
    *,
    shade: float = 0.25,
    width: float = 1.5,
    dash: bool = False,
) -> Mark:
    low, high = np.minimum(y0, y1), np.maximum(y0, y1)
    x = _path(x0, x1, x1, x0, x0, like=low)
    y = _path(low, low, high, high, low, like=x0 + x1)
    mark = line(x, y, role, name, width=width, dash=dash)
    mark.trace |= {"fill": "toself", "fillcolor": f"{role}/{shade}"}
    return mark


def bars(x: Array, height: Array, role: str, name: str = "", *, across: Array = 0.7) -> Mark:
    return boxes(x - across / 2, 0, x + across / 2, height, role, name, shade=0.45)


def squares(
    x: Array, y0: Array, y1: Array, role: str = "square", name: str = "", **style: Any
) -> Mark:
    """Squares whose left edges run from y0 to y1, square on screen whatever the axes' scales."""
    side = np.abs(y1 - y0)
    mark = boxes(x, y0, x, y1, role, name, **style)
    return replace(mark, widen=_path(0, side, side, 0, 0, like=x))


def labels(x: Array, y: Array, text: str, position: str = "top center", role: str = "ink") -> Mark:
    """Text beside points. `position` is Plotly's, such as "middle right"."""
    trace = {"mode": "text", "name": "", "textposition": position, "textfont": {"color": role}}
    return Mark(trace, x, y, text, fit=False)


def unfitted(mark: Mark) -> Mark:
    """A mark that may run off the chart."""
    return replace(mark, fit=False)


def _path(*corners: Array, like: Array) -> Array:
    """Each row's corners in turn, then a gap. `like` gives the number of rows."""
    zero = np.where(np.isnan(like + sum(corners)), np.nan, 0.0)
    return np.ravel(np.column_stack([corner + zero for corner in (*corners, np.nan)]))
