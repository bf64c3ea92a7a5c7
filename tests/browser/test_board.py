"""Lesson 1's board in the real app: dragging, typing, rows, pasting and history."""

import random
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    PHONE,
    at_rest,
    cell,
    centre,
    column,
    drag,
    expect_metric,
    expect_python_to_have,
    handle,
    metric,
    open_board,
    paste,
    press,
    type_in,
)

ACTUAL, PREDICTED = [300, 150, 200, 400, 500], [320, 180, 190, 410, 450]
LAST = "Predicted, House 5"


@pytest.fixture(scope="module")
def lesson(regular):
    return open_board(regular(), "/mse?explore=1")


@pytest.fixture
def page(lesson):
    lesson.mouse.up()
    press(lesson, "Reset")
    return at_rest(lesson)


def mse(actual, predicted):
    squares = [(Fraction(a) - Fraction(p)) ** 2 for a, p in zip(actual, predicted, strict=True)]
    return float(sum(squares) / len(squares))


def y_range(page):
    return page.locator(".b-plot").first.evaluate("plot => plot.layout.yaxis.range")


def outlines(page, layer):
    """The width and height on screen of each filled shape in the charts' SVG."""
    return page.locator(f".b-chart {layer}").evaluate_all(
        """paths => paths.flatMap((path) => path.getAttribute("d").split("M").slice(1)).map((d) => {
            const numbers = d.match(/-?[\\d.]+/g).map(Number);
            const [x, y] = [0, 1].map((k) => numbers.filter((_, i) => i % 2 === k));
            return [Math.max(...x) - Math.min(...x), Math.max(...y) - Math.min(...y)];
        })"""
    )


RESTING, MOVING = "path.js-fill", ".b-area path[fill^=rgba][stroke-dasharray]:not([d*=m])"


def test_it_opens_with_the_five_houses_on_one_laptop_screen(page):
    assert (column(page, "Actual"), column(page, "Predicted")) == (ACTUAL, PREDICTED)
    assert metric(page) == 800
    formula = page.locator(".b-formula")
    expect(formula).to_have_text("MSE = (400 + 900 + 100 + 100 + 2,500) ÷ 5 = 4,000 ÷ 5 = 800")
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    expect(formula).to_be_in_viewport(ratio=1)


def test_a_drag_changes_chart_table_and_score_before_release(page):
    before = outlines(page, RESTING)[4][1]
    _, y = drag(page, LAST, up=-40, release=False)
    expect(cell(page, LAST)).not_to_have_value("450")
    predicted = column(page, "Predicted")
    assert predicted[:4] == PREDICTED[:4]
    assert predicted[4] < 450
    assert predicted[4] % 5 == 0, "a pixel is under 5, so the value snaps to fives"
    assert metric(page) == mse(ACTUAL, predicted)
    assert outlines(page, MOVING)[4][1] == pytest.approx(before + 40, abs=2.5)
    assert centre(handle(page, LAST))[1] == pytest.approx(y, abs=2.5)
    page.mouse.up()
    expect_python_to_have(page, f"÷ 5 = {mse(ACTUAL, predicted):,.0f}")


def test_a_click_on_a_handle_does_not_round_its_value(page):
    type_in(page, LAST, "451.25")
    drag(at_rest(page), LAST)
    assert column(page, "Predicted")[4] == 451.25


def test_axes_hold_still_during_a_drag_and_refit_only_if_something_left(page):
    start = y_range(page)
    drag(page, LAST, up=-30)
    assert y_range(page) == start
    drag(page, LAST, up=160, release=False)
    page.wait_for_function(
        "top => document.activeElement.getAttribute('aria-valuenow') > top", arg=start[1]
    )
    assert y_range(page) == start
    page.mouse.up()
    assert y_range(at_rest(page))[1] > column(page, "Predicted")[4]


def test_growing_squares_stay_in_view(page):
    drag(page, LAST, up=-80, release=False)
    expect(cell(page, LAST)).not_to_have_value("450")
    overhang = """(chart, shapes) => {
        const area = chart.querySelector(".b-area").getBoundingClientRect();
        const boxes = [...chart.querySelectorAll(shapes)].map((p) => p.getBoundingClientRect());
        return Math.max(...boxes.flatMap((b) => [b.right - area.right, b.bottom - area.bottom]));
    }"""
    assert page.locator(".b-chart").last.evaluate(overhang, MOVING) <= 1
    page.mouse.up()
    assert at_rest(page).locator(".b-chart").first.evaluate(overhang, RESTING) <= 1


def test_squares_are_square_at_every_width(page):
    for width in (1920, 800, 390, 1366):
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_function(
            """() => [...document.querySelectorAll(".b-plot")]
                .every((plot) => plot.layout.width === plot.clientWidth)"""
        )
        handle(page, LAST).focus()
        shapes = outlines(at_rest(page), RESTING)
        page.keyboard.down("ArrowDown")
        shapes += outlines(page, MOVING)
        page.keyboard.up("ArrowDown")
        assert len(shapes) == 2 * (5 + 5 + 1)
        for across, up in shapes:
            assert across == pytest.approx(up, abs=0.25)
            assert up > 2


def test_the_keyboard_moves_a_handle_and_its_value_is_announced(page):
    grip = handle(page, LAST)
    for key, value in [("ArrowUp", 455), ("Shift+ArrowDown", 405), ("ArrowLeft", 400)]:
        grip.press(key)
        expect(grip).to_have_attribute("aria-valuenow", str(value))
        expect(grip).to_have_attribute("aria-valuetext", f"Predicted {value}")
    assert metric(page) == 2300
    expect(page.get_by_role("img", name="Predicted prices 320, 180, 190, 410, 400")).to_be_visible()


def test_leaving_a_handle_with_a_key_held_ends_the_edit(page):
    handle(page, LAST).focus()
    page.keyboard.down("ArrowDown")
    cell(page, LAST).focus()
    page.keyboard.up("ArrowDown")
    assert "410_445&" in at_rest(page).url


def test_touch_on_a_phone(visitor):
    page = open_board(visitor(**PHONE), "/mse?explore=1")
    targets = page.locator(".board").locator(".b-handle, .b-cell input, .b-history button")
    sizes = targets.evaluate_all("all => all.flatMap((e) => [e.offsetWidth, e.offsetHeight])")
    assert min(sizes) >= 44
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth") <= 390
    x, y = centre(handle(page, LAST))
    chart = page.locator(".b-area").first.bounding_box()
    scrolled = main.evaluate("main => main.scrollTop")
    screen = page.context.new_cdp_session(page)
    for kind, down in [("touchStart", 0), ("touchMove", 20), ("touchMove", 40)]:
        finger = {"x": x + 15, "y": y + down + 10}  # well off the marker, within its target
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(cell(page, LAST)).not_to_have_value("450")
    assert page.locator(".b-area").first.bounding_box() == chart, (
        "the chart holds still under the finger"
    )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    predicted = column(at_rest(page), "Predicted")
    assert predicted[4] < 450
    assert metric(page) == mse(ACTUAL, predicted)
    assert main.evaluate("main => main.scrollTop") == scrolled


def test_every_keystroke_reaches_the_score_and_the_chart(page):
    cell(page, LAST).select_text()
    for key, value in zip("400", (4, 40, 400), strict=True):
        page.keyboard.press(key)
        assert metric(page) == mse(ACTUAL, [*PREDICTED[:4], value])
        assert handle(page, LAST).get_attribute("aria-valuenow") == str(value)
    expect_python_to_have(page, "11,500 ÷ 5 = 2,300")


def test_numbers_are_read_as_people_write_them(page):
    for text, value in [(".07", 0.07), ("1,5", 1.5), ("−2", -2), ("1e3", 1000)]:
        type_in(page, LAST, text, then="Enter")
        assert column(page, "Predicted")[4] == value
        assert metric(page) == pytest.approx(mse(ACTUAL, [*PREDICTED[:4], value]), rel=1e-12)


def test_an_unreadable_cell_is_marked_and_goes_back(page):
    for text, reason in [
        ("abc", "is not a number"),
        ("<b>1</b>", "“<b>1</b>” is not a number"),
        ("1,234", "could be 1234 or 1.234"),
        ("300,000", "could be 300000 or 300"),
        ("1e200", "must be between"),
    ]:
        type_in(page, LAST, text)
        expect(cell(page, LAST)).to_have_attribute("aria-invalid", "true")
        expect(page.locator(".b-complaint")).to_contain_text(reason)
        assert (column(page, "Predicted"), metric(page)) == (PREDICTED, 800)
        assert "410_450&" in page.url
    type_in(page, LAST, "400")
    expect(cell(page, LAST)).not_to_have_attribute("aria-invalid", "true")


def test_escape_and_undo_take_back_only_what_was_just_typed(page):
    type_in(page, LAST, "400")
    for text, key in [("7", "Escape"), ("7", "Control+z"), ("7x", "Control+z")]:
        type_in(page, LAST, text, then=key)
        expect(cell(page, LAST)).to_have_value("400")
        assert metric(page) == 2300


def test_rows_come_and_go_between_one_and_a_hundred(page):
    page.get_by_label("Remove House 2").click()
    assert (column(page, "Actual"), metric(page)) == ([300, 200, 400, 500], 775)
    for _ in range(4):
        page.get_by_label("Remove House 1").click()
    expect(page.locator(".b-complaint")).to_contain_text("at least one row")
    assert (column(page, "Actual"), metric(page)) == ([500], 2500)
    add = page.get_by_role("button", name="Add a row")
    add.evaluate("add => { for (let i = 0; i < 100; i++) add.click(); }")
    expect(page.locator(".b-complaint")).to_contain_text("at most 100 rows")
    assert column(page, "Actual") == [500] * 100
    type_in(page, "Predicted, House 100", "350")
    assert metric(page) == 2700
    expect_python_to_have(page, "270,000 ÷ 100 = 2,700")


def test_a_pasted_block_adds_rows_and_is_one_step_to_undo(page):
    paste(page, "Actual, House 4", "actual\tpredicted\r\n10\t12\r\n20\t17\r\n1,5\t−2\r\n")
    expect(page.locator(".b-status")).to_contain_text("Pasted 3 rows")
    assert column(page, "Actual") == [300, 150, 200, 10, 20, 1.5]
    assert column(page, "Predicted") == [320, 180, 190, 12, 17, -2]
    press(page, "Undo")
    assert column(page, "Actual") == ACTUAL
    paste(page, "Actual, House 1", "1\t2\n3\t\n")
    expect(page.locator(".b-status")).to_contain_text("Nothing was pasted")
    assert column(page, "Actual") == ACTUAL


def test_undo_redo_and_reset(page):
    type_in(page, LAST, "400")
    drag(at_rest(page), "Actual, House 1", up=30)
    dragged = metric(page)
    assert dragged != 2300
    steps = [("Undo", 2300), ("Undo", 800), ("Redo", 2300), ("Redo", dragged), ("Reset", 800)]
    for name, value in [*steps, ("Undo", dragged)]:
        press(page, name)
        expect_metric(page, value)
    for key, value in [("Control+z", 2300), ("Control+Shift+z", dragged)]:
        page.keyboard.press(key)
        expect_metric(page, value)


def test_quick_random_edits_are_all_kept_and_python_agrees(page):
    dice = random.Random(2)
    columns = {"Actual": [*ACTUAL], "Predicted": [*PREDICTED]}
    for _ in range(25):
        name, row = dice.choice(list(columns)), dice.randrange(5)
        columns[name][row] = value = dice.uniform(-1, 1) * 10 ** dice.randint(-3, 6)
        cell(page, f"{name}, House {row + 1}").fill(repr(value))
        assert metric(page) == pytest.approx(mse(*columns.values()), rel=1e-12)
    expect_python_to_have(page, f"÷ 5 = {mse(*columns.values()):,.0f}")
    assert {name: column(page, name) for name in columns} == columns


def test_a_chart_saves_as_a_picture(page):
    with page.expect_download() as saving:
        page.get_by_label("Save this chart").first.click()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_charts_follow_a_change_of_theme(page):
    for scheme, ink in [("dark", "rgb(232, 234, 238)"), ("light", "rgb(30, 36, 46)")]:
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".ytick text").first).to_have_css("fill", ink)
