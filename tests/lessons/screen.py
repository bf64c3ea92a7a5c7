"""What a board shows for some values, worked out in Python.

tests/browser/test_scenes.py holds this text to what a browser really shows.
"""

import re
from dataclasses import dataclass

import numpy as np

from app import catalogue
from board import Chart, Grid, Note, Readout, Tip, listed, show
from board.inputs import Choice, Column
from board.parts import Checklist, is_shown
from board.recording import CLOSE, OPEN, current
from course import houses
from docs import example_lesson

_EXTRA = example_lesson.lesson(houses.EXAMPLE)
LESSONS = catalogue.course().lessons | {_EXTRA.path: _EXTRA}

COLUMNS = {
    "one row": lambda column, _: column[:1],
    "all equal": lambda column, place: np.full_like(column, 7 + place),
    "zero error": lambda column, _: np.arange(1.0, len(column) + 1) ** 2,
    "negative": lambda column, _: -column,
    "huge": lambda column, _: column * 1e90,
    "tiny": lambda column, _: column * 1e-90,
}


def values(lesson, **changes):
    """Explore's values, with what Python computes from them."""
    board = (LESSONS[lesson] if isinstance(lesson, str) else lesson).board
    return board.with_late(board.read(board.link(**changes)))


def extremes(board):
    """Each view at its defaults, with each option and limit in turn, and with odd columns."""
    inputs = board.inputs
    columns = [name for name, field in inputs.items() if isinstance(field, Column)]
    cases = {"defaults": {}}
    for name, field in inputs.items():
        if name != "view" and name not in columns:
            ends = (
                range(len(field.options)) if isinstance(field, Choice) else (field.low, field.high)
            )
            cases |= {f"{name}={end:g}": {name: end} for end in ends if end != field.value}
    for case, change in COLUMNS.items():
        if columns and not board.guided and not (case == "one row" and board.rows.names):
            cases[case] = {
                name: change(np.array(inputs[name].value, float), place)
                for place, name in enumerate(columns)
            }
    if "view" not in inputs or board.guided:
        return cases
    views = range(len(inputs["view"].options))
    return {f"view {v}, {case}": {"view": v, **cases[case]} for v in views for case in cases}


@dataclass
class Shown:
    value: float
    text: str
    caption: str
    strong: bool


@dataclass
class Screen:
    parts: list
    readouts: dict  # by label
    notes: list
    conditions: dict  # a goal's, with whether each is ticked
    labels: list  # on the charts
    words: list  # all the text there is

    def __getitem__(self, label):
        return self.readouts[label].value


def screen(lesson, **changes):
    """Explore."""
    return screen_of((LESSONS[lesson] if isinstance(lesson, str) else lesson).board, **changes)


def step_screen(path, name, revealed=True, **changes):
    """The picture of the question or the step with that id."""
    return screen_of(LESSONS[path].find({"ask": name, "step": name}).board(revealed), **changes)


def screen_of(board, **changes):
    tape, parts = board.run(board.read(board.link(**changes)))
    parts = list(filter(is_shown, parts))

    def text(template, row=0):
        def fill(slot):
            numbers = np.ravel(tape.results[int(slot[1])].value).astype(float)
            value = numbers[row if row < len(numbers) else 0]
            if slot[2].startswith("?"):
                return text(tape.phrases[int(slot[2][1:])][int(value)], row)
            flags, _, separator = slot[2].partition(";")
            digits, bracket = int(flags.partition(".")[2]), "(" in flags
            if separator:
                return listed(numbers, separator, digits, bracket=bracket)
            return show(value, digits, percent="%" in flags, bracket=bracket)

        return re.sub(f"{OPEN}(\\d+)\\|(.*?){CLOSE}", fill, template)

    def shown(readout):
        value = float(np.ravel(current(readout.value))[0])
        number = "?" if readout.covered else show(value, readout.digits, percent=readout.percent)
        return Shown(value, number, text(readout.caption), bool(current(readout.strong)))

    def of(kind):
        return [part for part in parts if isinstance(part, kind)]

    cells = [cell for grid in of(Grid) for row in [grid.header, *grid.rows] for cell in row]
    numbers = [
        (text(one.label), shown(one)) for one in [*parts, *cells] if isinstance(one, Readout)
    ]
    notes = [text(note.text) for note in of(Note)]
    conditions = {
        text(words): bool(current(holds))
        for one in of(Checklist)
        for words, holds in one.conditions
    }
    labels = [
        text(mark.text, row)
        for chart in of(Chart)
        for mark in filter(is_shown, chart.layers)
        if getattr(mark, "trace", {}).get("mode") == "text"
        for row, place in enumerate(np.ravel(current(mark.x) + current(mark.y)))
        if np.isfinite(place)
    ]
    words = [
        *(f"{label} {one.text} {one.caption}" for label, one in numbers),
        *(text(cell) for cell in cells if isinstance(cell, str)),
        *(text(f"{chart.title} {chart.about}") for chart in of(Chart)),
        *(text(tip.text) for tip in of(Tip)),
        *notes,
        *conditions,
        *labels,
    ]
    readouts = {label: one for label, one in numbers if label}
    return Screen(parts, readouts, notes, conditions, labels, words)
