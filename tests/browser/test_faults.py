"""No work is lost when the server dies, or answers late."""

import numpy as np
from playwright.sync_api import expect

from board import Board, Column, Late, Readout, Table
from tests.browser.driving import (
    at_rest,
    cell,
    column,
    drag,
    expect_metric,
    expect_python_to_have,
    metric,
    open_board,
    paste,
    readout,
    type_in,
)
from tests.browser.stage import draw, open_stage
from tests.harness import Server

LAST = "Predicted, House 5"


def test_the_server_dies_during_a_drag_and_comes_back(visitor):
    with Server() as server:
        page = open_board(visitor(), f"{server.url}/mse?explore=1")
        page.add_locator_handler(page.get_by_role("dialog"), lambda: page.keyboard.press("Escape"))
        x, y = drag(page, LAST, up=-10, release=False)
        server.kill()
        page.mouse.move(x, y + 30)
        page.mouse.up()
        dragged = column(at_rest(page), "Predicted")[4]
        assert dragged < 420, "the drag went on after the fault"
        type_in(page, "Actual, House 1", "320")
        expect_metric(page, (1100 + (500 - dragged) ** 2) / 5)
        paste(page, "Actual, House 2", "7\t7\n")

        server.start()
        sse = 200 + (500 - dragged) ** 2
        expect_python_to_have(page, f"MSE = {sse:,} ÷ 5")
        assert column(page, "Actual") == [320, 7, 200, 400, 500]
        assert metric(open_board(visitor(), page.url)) == sse / 5
        assert "Traceback" not in server.output


def test_late_replies_roll_nothing_back(page):
    # Replies wait in the page, in order, while the test goes on editing.
    page.add_init_script(
        """const listen = WebSocket.prototype.addEventListener;
        WebSocket.prototype.addEventListener = function (type, hear, ...rest) {
            const later = (event) => (window.delay ? setTimeout(hear, delay, event) : hear(event));
            listen.call(this, type, type === "message" ? later : hear, ...rest);
        };"""
    )
    open_board(page, "/mse?explore=1").evaluate("window.delay = 2000")
    type_in(page, LAST, "400")
    paste(page, "Actual, House 2", "1\t2\n3\t4")
    paste(page, "Actual, House 4", "5\t6")
    type_in(page, "Predicted, House 3", "9")  # a cell that the first block also fills
    type_in(page, LAST, "49", then=None)
    readout(page).evaluate(
        """(readout) => {
            const cell = document.activeElement;
            window.seen = new Set();
            new MutationObserver(() => seen.add(cell.value))
                .observe(readout.closest(".board"), { subtree: true, attributes: true });
        }"""
    )
    expect(cell(page, "Actual, House 4")).to_have_value("5")
    assert set(page.evaluate("[...seen]")) <= {"49"}
    page.keyboard.type("0")
    assert column(page, "Actual") == [300, 1, 3, 5, 500]
    assert column(page, "Predicted") == [320, 2, 9, 6, 490]
    expect_python_to_have(page, "538 ÷ 5 = 107.6")


def test_values_from_python_show_only_when_they_are_current(page):
    def scene(v):
        scores = [Readout(name, x, metric=name) for name, x in [("late", v.top), ("now", v.x[0])]]
        return [*scores, Table(["x"])]

    board = Board(
        {"x": Column("X", [1])}, scene, late=Late(lambda x: {"top": np.max(x) * 2}, ["x"], ["top"])
    )
    draw(open_stage(page), board, "x=1&v=1", key="same")
    assert metric(page, "late") == 2
    for text in ("5", "7"):
        type_in(page, "X, Row 1", text)
    assert page.evaluate("sent.at(-1).link") == "x=7&v=1"
    draw(page, board, "x=5&v=1", key="same")
    expect(readout(page, "late")).to_have_text("late…")
    assert (column(page, "X"), metric(page, "now")) == ([7], 7)
    draw(page, board, "x=7&v=1", key="same")
    assert metric(page, "late") == 14
