"""A mark as SVG, for the pictures that Python draws: thumbnails and reports."""

import numpy as np

from metrics.formulas import Array

from .marks import Mark


def svg_path(mark: Mark, x: Array, y: Array) -> str:
    """The mark's dots, or its line with a gap at each missing point. `x` and `y` are pixels."""
    dots = mark.trace.get("marker")
    path, pen = "", "M"
    for one_x, one_y in zip(x, y, strict=True):
        gap = not np.isfinite(one_x + one_y)
        if not gap:  # a line of no length with round ends is a dot
            path += f"{pen}{one_x:.1f} {one_y:.1f}{'h0' if dots else ''}"
        pen = "M" if gap or dots else "L"
    return path


def role_of(mark: Mark) -> str:
    return str((mark.trace.get("marker") or mark.trace["line"])["color"])
