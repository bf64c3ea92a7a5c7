"""What a lesson's board shows for some values, worked out in Python."""

import re
from dataclasses import dataclass

import numpy as np

from board import Readout, show
from board.inputs import Choice, Column
from board.recording import CLOSE, OPEN
from course.pages import lessons
from docs import example_lesson

LESSONS = {example_lesson.page.path: example_lesson.page} | lessons()

COLUMNS = {
    "one row": lambda column, _: column[:1],
    "all equal": lambda column, place: np.full_like(column, 7 + place),
    "zero error": lambda column, _: np.arange(1.0, len(column) + 1) ** 2,
    "negative": lambda column, _: -column,
    "huge": lambda column, _: column * 1e90,
    "tiny": lambda column, _: column * 1e-90,
}


def values(lesson, **changes):
    lesson = LESSONS[lesson] if isinstance(lesson, str) else lesson
    return lesson.board.read(lesson.board.link(**changes))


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
        if columns and not (case == "one row" and board.rows.names):
            cases[case] = {
                name: change(np.array(inputs[name].value, float), place)
                for place, name in enumerate(columns)
            }
    if "view" not in inputs:
        return cases
    views = range(len(inputs["view"].options))
    return {f"view {v}, {case}": {"view": v, **cases[case]} for v in views for case in cases}


@dataclass
class Screen:
    notes: list
    readouts: dict

    def __getitem__(self, label):
        return float(self.readouts[label].value)


def screen(lesson, **changes):
    """The visible notes, and the visible readouts by their labels."""
    lesson = LESSONS[lesson] if isinstance(lesson, str) else lesson
    tape, parts = lesson.board.record(values(lesson, **changes))

    def now(value):
        if isinstance(value, dict):
            return tape.results[value["step"]].value if "step" in value else np.nan
        return value

    def text(template):
        def fill(slot):
            value = np.ravel(tape.results[int(slot[1])].value)[0]
            if slot[2].startswith("?"):
                return text(tape.phrases[int(slot[2][1:])][int(value)])
            return show(value)

        return re.sub(f"{OPEN}(\\d+)\\|(.*?){CLOSE}", fill, template)

    shown = [part for part in parts if part["shown"] is None or now(part["shown"])]
    cells = [cell for part in shown for row in part.get("rows", []) for cell in row]
    readouts = {
        text(part["label"]): Readout(
            "", now(part["value"]), text(part["caption"]), strong=now(part["strong"])
        )
        for part in [*shown, *cells]
        if isinstance(part, dict) and part["kind"] == "Readout" and part["label"]
    }
    return Screen([text(part["text"]) for part in shown if part["kind"] == "Note"], readouts)
