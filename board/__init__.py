"""The live board. A lesson fills it from Python alone; see docs/writing-a-lesson.md."""

from .inputs import Choice, Column, Number, Rows, Values
from .language import _, plural
from .marks import bars, boxes, labels, line, points, segments, squares, unfitted
from .parts import (
    Axis,
    Button,
    Chart,
    Control,
    Drag,
    Grid,
    Handle,
    Note,
    Part,
    Readout,
    Table,
    Tip,
    readout,
    when,
)
from .recording import take
from .scene import Board, Late
from .text import choose, either, listed, plain, show

__all__ = [
    "Axis", "Board", "Button", "Chart", "Choice", "Column", "Control", "Drag", "Grid", "Handle",
    "Late", "Note", "Number", "Part", "Readout", "Rows", "Table", "Tip", "Values", "_", "bars",
    "boxes", "choose", "either", "labels", "line", "listed", "plain", "plural", "points", "readout",
    "segments", "show", "squares", "take", "unfitted", "when",
]  # fmt: skip
