"""Every view of every lesson, at its defaults and at extremes, against Python's own recording."""

import json
import re

import numpy as np
import pytest

from board import Board, Chart, Column, Drag, Handle, Number, Table, points
from board.recording import pack
from tests.browser.driving import PHONE, column, handle, press
from tests.browser.stage import draw, open_stage
from tests.lessons.screen import LESSONS, screen_of

EXTREMES = {
    "defaults": lambda column, first: column,
    "one row": lambda column, first: column[:1],
    "all equal": lambda column, first: np.full_like(column, 0.1),
    "zero error": lambda column, first: first,
    "negative": lambda column, first: -column,
    "huge": lambda column, first: column / np.max(np.abs(column), initial=1) * 1e100,
}

_REPLAY = """async ([source, link, late]) => {
    const spec = JSON.parse(source);
    const replay = new (await import("./replay.js")).Replay(spec);
    replay.set((await import("./link.js")).read(spec, link));
    replay.setLate(JSON.parse(late));
    return JSON.stringify(spec.steps.map((_, i) => replay.step(i).data.map(String)));
}"""

# All that is read out or drawn: text, and the attributes that hold labels and coordinates.
_SURFACE = """board => {
    const attributes = [...board.querySelectorAll("*")].flatMap((e) => [...e.attributes]);
    const shown = attributes.filter(({ name }) => name !== "data-value").map((a) => a.value);
    const charts = [...board.querySelectorAll(".b-plot")].map((plot) =>
        [plot.layout.yaxis.title.text, plot.ariaLabel, plot.data.flatMap(({ y }) => y).join()]);
    return { text: [board.textContent, ...shown].join("\\n"), charts };
}"""


@pytest.fixture(scope="module")
def page(regular):
    return open_stage(regular())


@pytest.fixture(scope="module")
def phone(regular):
    return open_stage(regular(**PHONE))


def extremes(board):
    """Changes to the defaults, by name. Numbers go to their limits along with the columns."""
    defaults = vars(board.read(board.link()))
    columns = [name for name, field in board.inputs.items() if isinstance(field, Column)]
    for case, change in EXTREMES.items():
        if case == "one row" and board.rows.names:
            continue
        changes = {name: change(defaults[name], defaults[columns[0]]) for name in columns}
        for name, field in board.inputs.items():
            if name in columns:
                changes[name] = np.clip(changes[name], field.low, field.high)
            elif name != "view" and case == "huge":
                changes[name] = field.high
            elif isinstance(field, Number) and case == "negative":
                changes[name] = max(field.low, -1)
        yield case, changes


def views(board):
    options = board.inputs["view"].options if "view" in board.inputs else []
    return [{"view": view} for view in range(len(options))] or [{}]


@pytest.mark.parametrize("path", LESSONS)
def test_the_browser_replays_what_python_recorded(page, path):
    board = LESSONS[path].board
    for case, changes in extremes(board):
        for view in views(board):
            link = board.link(**changes, **view)
            values = board.read(link)
            tape, _ = board.record(values)
            assert json.loads(json.dumps(tape.steps)) == json.loads(board.spec)["steps"]
            late = json.dumps({name: pack(x) for name, x in board.late_values(values).items()})
            steps = json.loads(page.evaluate(_REPLAY, [board.spec, link, late]))
            for step, live, found in zip(tape.steps, tape.results, steps, strict=True):
                expected = np.ravel(live.value).astype(float)
                # Powers and logarithms may differ in the last bit, which a subtraction magnifies.
                slack = 1e-12 * np.max(np.abs(expected), initial=0, where=np.isfinite(expected))
                close = np.allclose(np.array(found, float), expected, 0, slack, equal_nan=True)
                assert close, (case, view, step)


@pytest.mark.parametrize("path", LESSONS)
def test_nothing_is_cut_off_on_a_phone(phone, path):
    board = LESSONS[path].board
    for view in views(board):
        draw(phone, board, board.link(**view))
        boxes = phone.locator("html, .b-readout, figcaption, .b-notes, .b-table")
        assert not boxes.evaluate_all(
            """all => all.filter((e) => e.scrollWidth > e.clientWidth + 1
                || (e.matches(".b-readout") && e.scrollHeight > e.clientHeight + 1)
            ).map((e) => e.textContent)"""
        ), view


@pytest.mark.parametrize("path", LESSONS)
def test_every_view_draws_and_describes_itself(page, path):
    board = LESSONS[path].board
    for view in views(board):
        seen = []
        for case, changes in extremes(board):
            draw(page, board, board.link(**changes, **view))
            surface = page.locator("[data-board]").evaluate(_SURFACE)
            assert not re.findall(".*(?:NaN|Infinity|[\ue000\ue001]).*", surface["text"]), case
            assert all(about for _, about, _ in surface["charts"]), case
            seen.append(surface["charts"])
        for chart in zip(*seen, strict=False):
            titles, descriptions, pictures = map(set, zip(*chart, strict=True))
            if len(titles) == 1 and len(pictures) > 1:  # the same chart, with other values
                assert len(descriptions) > 1, (view, descriptions)


@pytest.mark.parametrize("path", LESSONS)
def test_the_text_that_other_tests_check_is_what_a_learner_sees(page, path):
    lesson = LESSONS[path]
    boards = [(lesson.board, view) for view in views(lesson.board)]
    for number, (board, changes) in enumerate(
        boards + [(p.board(True), {}) for p in lesson.places]
    ):
        draw(page, board, board.link(**changes), key=f"{path}-{number}")
        expected = screen_of(board, **changes)
        assert page.locator(".b-notes p").all_text_contents() == expected.notes
        readouts = page.locator(".b-readout").evaluate_all(
            "all => all.map((one) => [...one.children].map((part) => part.textContent))"
        )
        assert {label: rest for label, *rest in readouts if label} == {
            label: [one.text, one.caption] for label, one in expected.readouts.items()
        }


def test_a_new_row_takes_a_fresh_value_and_each_row_its_own_gain(page):
    def scene(v):
        row = np.cumsum(np.ones_like(v.y))
        grip = Handle(row, v.y * v.sign, up=Drag("y", v.sign))
        chart = Chart("", [points(row, v.y * v.sign, "actual"), grip], about=f"{v.y}")
        return [chart, Table(["y", "sign"])]

    board = Board({"y": Column("y", [5]), "sign": Column("Sign", [1], fresh=-1)}, scene)
    draw(page, board, board.link())
    press(page, "Add a row")
    assert column(page, "Sign") == [1, -1]
    for row in (1, 2):
        handle(page, f"y, Row {row}").press("ArrowUp")
    first, second = column(page, "y")
    assert second < 5 < first
