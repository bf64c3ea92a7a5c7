"""Parts and cases that lesson 1 lacks, on small boards of their own."""

import numpy as np
import pytest
from playwright.sync_api import expect

from board import (
    Axis,
    Board,
    Button,
    Chart,
    Column,
    Control,
    Drag,
    Handle,
    Number,
    Readout,
    Table,
    labels,
    points,
)
from tests.browser.driving import cell, centre, drag, expect_metric, handle, metric, press
from tests.browser.stage import draw, open_stage

HOSTILE = '<a href="x">a</a> & <b>b</b>'


def scene(v):
    marks = [
        points(v.x, v.y, "actual", HOSTILE, hover=HOSTILE),
        labels(np.array([0, 0.01, 5]), 9, "label"),
        Handle(v.x, v.y, up=Drag("y"), across=Drag("x")),
    ]
    axes = {"x": Axis(HOSTILE, range=(0, 10)), "y": Axis(range=(0, 10))}
    return [
        Control("k"),
        Button("Double", {"k": v.k * 2}),
        *[Readout(name, np.sum(getattr(v, name)), metric=name) for name in "xyk"],
        Chart(HOSTILE, marks, about="A point.", **axes),
        Table(["x"], {"Large": f"{v.x * 123456789012 / 2}"}, grow=0.3),
    ]


INPUTS = {
    "x": Column("X", [2], 0, 10, 0.5),
    "y": Column("Y", [2], 0, 10, 0.1),
    "k": Number("K", 3, 0, 10, 1),
}
BOARD = Board(INPUTS, scene)


@pytest.fixture(scope="module")
def stage(regular):
    return open_stage(regular())


@pytest.fixture
def page(stage, request):
    draw(stage, BOARD, BOARD.link(), key=request.node.name)
    stage.evaluate("sent.length = 0")
    return stage


def test_a_slider_is_live_and_tells_python_once_on_release(page):
    x, y = centre(handle(page, "K"))
    page.mouse.move(x, y)
    page.mouse.down()
    expect_metric(page, 5, "k")
    page.mouse.move(x + 200, y, steps=4)
    expect_metric(page, 10, "k")
    assert page.evaluate("sent") == []
    page.mouse.up()
    assert page.evaluate("sent.map((one) => one.link)") == ["x=2&y=2&k=10&v=1"]
    press(page, "Undo")
    assert metric(page, "k") == 3


def test_a_button_keeps_within_limits(page):
    for value in (6, 10):
        press(page, "Double")
        assert metric(page, "k") == value


def test_a_handle_moves_both_ways_in_steps_and_within_limits(page):
    grip = handle(page, "Y, Row 1")
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight"):
        grip.press(key)
    assert (metric(page, "x"), metric(page, "y")) == (2.5, 2.3)
    drag(page, "Y, Row 1", up=-100, across=800)
    assert (metric(page, "x"), metric(page, "y")) == (10, 0)


def test_an_update_spares_what_was_edited_since(page, request):
    cell(page, "X, Row 1").fill("7")
    update = {"id": "a", "basis": BOARD.link(), "link": "x=4&y=4&k=4&v=1", "note": "Loaded."}
    draw(page, BOARD, BOARD.link(), key=request.node.name, update=update)
    assert [metric(page, name) for name in "xyk"] == [7, 4, 4]


def test_text_stays_text(page):
    expect(page.locator(".xtitle")).to_have_text(HOSTILE)
    area = page.locator(".b-area").bounding_box()
    handle(page, "Y, Row 1").evaluate("grip => grip.remove()")  # it lies over the point
    page.mouse.move(area["x"] + area["width"] * 0.2, area["y"] + area["height"] * 0.8)
    expect(page.locator(".hovertext")).to_have_text(HOSTILE)
    assert page.locator(".board :is(a, b)").count() == 0


def test_rows_out_of_sight_catch_up_when_a_drag_ends(stage):
    def long_table(v):
        return [Control("k"), Table(["x"], {"Sum": f"{v.x + v.k}"})]

    board = Board({"x": Column("X", np.arange(100)), "k": INPUTS["k"]}, long_table)
    draw(stage, board, board.link())
    stage.locator(".b-unseen").first.wait_for(state="attached")
    drag(stage, "K", across=200)
    sums = stage.locator("tbody td:nth-of-type(2)").all_text_contents()
    assert sums == [str(x) for x in range(10, 110)]
    expect(cell(stage, "X, Row 100")).to_be_visible()


def test_labels_are_whole_and_do_not_cover_each_other(page):
    drawn = page.locator(".textpoint text")
    expect(drawn).to_have_count(2)
    assert drawn.first.bounding_box()["x"] >= page.locator(".b-area").bounding_box()["x"] - 4


def test_a_long_number_stays_on_one_line(page):
    lines = """cell => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getClientRects().length;
    }"""
    assert page.get_by_text("123,456,789,012").evaluate(lines) == 1
