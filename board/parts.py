"""The pieces that a scene returns. Each has a view of the same name in assets/board."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TypeVar

import numpy as np

from metrics import METRICS
from metrics.formulas import Array, Errors

from . import language
from .recording import as_array, current
from .text import either


@dataclass
class Part:
    shown: Array = field(default=None, kw_only=True)  # set by `when`


P = TypeVar("P", bound=Part)


def when(condition: Array, *parts: P) -> list[P]:
    """The parts, shown only while `condition` holds."""
    return [
        replace(part, shown=condition if part.shown is None else condition & part.shown)
        for part in parts
    ]


def is_shown(part: Part) -> bool:
    return part.shown is None or bool(current(part.shown))


@dataclass
class Axis:
    title: str = ""
    include: Sequence[Array] = ()  # values to keep in view besides the marks
    range: tuple[float, float] | None = None  # a fixed view instead
    ticks: Sequence[str] | None = None  # labels for 1, 2, 3 …; empty hides the axis
    whole: bool = False  # ticks at whole numbers only

    def __post_init__(self) -> None:
        if not isinstance(self.include, list | tuple):
            self.include = [self.include]
        self.include = [as_array(values) for values in self.include]


@dataclass
class Drag:
    """The input that a handle changes, and how far the handle moves for one unit of it."""

    input: str
    gain: Array = 1


@dataclass
class Handle(Part):
    """Something to grab at (x, y): one for each row where those are arrays, and not NaN."""

    x: Array
    y: Array
    _: KW_ONLY
    up: Drag | None = None
    across: Drag | None = None
    label: str = ""  # by default, the input's
    extra: bool = False  # one more place to grab what another handle already offers the keyboard

    def __post_init__(self) -> None:
        self.x, self.y = as_array(self.x), as_array(self.y)


@dataclass
class Chart(Part):
    title: str
    layers: Sequence[Part]  # marks, back to front, and handles
    _: KW_ONLY
    about: str  # what it shows now, for someone who can't see it
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    equal: bool = False  # one scale on both axes
    grow: float = 1  # its share of the board's width


@dataclass
class Readout(Part):
    label: str
    value: Array
    caption: str = ""
    _: KW_ONLY
    metric: str = ""
    digits: int = 5
    strong: Array = False
    role: str = ""  # the colour of the mark that it measures
    percent: bool = False  # shows a fraction as a percentage
    covered: bool = False  # shows "?", while a question asks for it

    def __post_init__(self) -> None:
        if self.covered:
            self.value = 0


def readout(
    errors: Errors,
    key: str,
    unit: str = "",
    *,
    label: str = "",
    caption: str = "",
    digits: int = 5,
    strong: Array = False,
    role: str = "",
    covered: bool = False,
) -> Readout:
    """A metric's value in its own unit, or why it has none. `unit` is the data's."""
    metric = METRICS[key]
    value, caption = getattr(errors, key), caption or metric.unit(unit)
    for gap in reversed(metric.gaps):
        applies = gap.applies(errors)
        value = np.where(applies, np.nan, value)
        caption = either(applies, because(gap.reason), caption)
    return Readout(
        label or language._(metric.label),
        value,
        caption,
        metric=key,
        digits=digits,
        strong=strong,
        role=role,
        percent=metric.percent,
        covered=covered,
    )


def because(reason: str) -> str:
    """The caption of a readout that has no value."""
    return language._("because {reason}", reason=language._(reason))


@dataclass
class Table(Part):
    """The rows: editable columns, then computed ones, then totals under the last columns."""

    edit: Sequence[str]
    computed: Mapping[str, str] = field(default_factory=dict)
    totals: Mapping[str, Sequence[str]] = field(default_factory=dict)
    grow: float = 1


@dataclass
class Grid(Part):
    """A small table to read. The first cell of each row is its heading."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Readout]]
    grow: float = 1


@dataclass
class Note(Part):
    """A line under the charts."""

    text: str
    formula: bool = False


@dataclass
class Tip(Part):
    """What to try, beside the controls."""

    text: str


@dataclass
class Checklist(Part):
    """A goal's conditions, each with whether it holds."""

    conditions: Sequence[tuple[str, Array]]
    leads: tuple[str, str]  # the word before them: until they all hold, and then once they do


@dataclass
class Control(Part):
    """Buttons for a `Choice`, or a slider for a `Number`."""

    input: str
    text: str = ""  # beside a slider, instead of its value


@dataclass
class Button(Part):
    """Sets inputs to new values, which may be computed from the current ones."""

    label: str
    changes: Mapping[str, Array]

    def __post_init__(self) -> None:
        self.changes = {name: as_array(values) for name, values in self.changes.items()}
