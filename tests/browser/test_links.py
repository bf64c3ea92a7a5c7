"""The address bar, and the edits that a browser keeps."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    PHONE,
    at_rest,
    column,
    drag,
    expect_metric,
    expect_python_to_have,
    explore,
    metric,
    open_board,
    press,
    type_in,
)
from tests.harness import ROOT, Server, streamlit_run

LAST = "Predicted, House 5"
TEACHERS = "/mse?view=0&actual=1_2&predicted=2_5&v=1"  # MSE 5
RESTORE = "Restore my earlier numbers"


def test_edits_are_in_the_address_and_survive_a_reload_and_a_change_of_page(page):
    explore(open_board(page, "/rmse?explore=1"), "mse")
    entries = page.evaluate("history.length")
    type_in(page, "Actual, House 1", "300.00000000000006")
    type_in(page, LAST, "400")
    query = "view=0&actual=300.00000000000006_150_200_400_500&predicted=320_180_190_410_400&v=1"
    expect(page).to_have_url(f"/mse?{query}")
    expect_python_to_have(page, "÷ 5 = 2,300")
    assert page.evaluate("history.length") == entries

    page.go_back()
    page.locator('[data-board^="step/mse"]').wait_for()
    page.go_back()
    page.locator("[data-board=rmse]").wait_for()
    assert metric(page) == 800
    explore(page, "mse")
    expect(page).to_have_url(f"/mse?{query}")

    page.reload()
    assert column(at_rest(page), "Actual")[0] == 300.00000000000006
    expect_python_to_have(page, "÷ 5 = 2,300")
    expect(page.get_by_text(RESTORE)).to_be_hidden()


def test_links_win_over_saved_edits_which_stay_restorable(page):
    type_in(open_board(page, "/mse?explore=1"), LAST, "400")
    assert metric(open_board(page, TEACHERS)) == 5
    type_in(page, "Predicted, House 2", "3")

    open_board(page, "/mse?view=0&actual=1_2&predi")
    expect(page.locator(".b-status")).to_contain_text("This link is damaged")
    assert metric(page) == 800
    expect_python_to_have(page, "÷ 5 = 800")

    for value in (1, 2300):
        press(page, RESTORE)
        expect_metric(page, value)
    expect(page.get_by_text(RESTORE)).to_be_hidden()
    expect_python_to_have(page, "÷ 5 = 2,300")


def test_two_tabs_lose_nothing_and_another_visitor_sees_none_of_it(visitor):
    first, stranger = (
        open_board(visitor(), "/mse?explore=1"),
        open_board(visitor(), "/mse?explore=1"),
    )
    second = open_board(first.context.new_page(), "/mse?explore=1")
    type_in(first, LAST, "400")
    expect_python_to_have(first, "÷ 5 = 2,300")
    first.close()
    type_in(second, LAST, "500")
    expect_python_to_have(second, "÷ 5 = 300")
    press(second, RESTORE)
    expect_metric(second, 2300)

    assert metric(stranger) == 800
    type_in(stranger, "Actual, House 1", "320")
    expect_python_to_have(stranger, "÷ 5 = 720")
    assert metric(second) == 2300


@pytest.mark.parametrize("end", [".", ").", "”", "。"])
def test_a_link_that_ends_a_sentence_still_opens(page, end):
    assert metric(open_board(page, TEACHERS + end)) == 5
    expect_python_to_have(page, "÷ 2 = 5")
    expect(page.locator(".b-status")).to_have_text(RESTORE)  # and no message
    open_board(page, f"/mse?step=square{end}")
    expect(page.get_by_role("heading", name="Square the residual")).to_be_visible()


def test_a_phone_shows_at_once_that_a_link_is_damaged(visitor):
    page = open_board(visitor(**PHONE), f"{TEACHERS}and")
    expect(page.get_by_text("other text has been joined to its end")).to_be_in_viewport(ratio=1)


def test_it_works_with_storage_blocked_and_a_phone_says_so(visitor):
    page = visitor(**PHONE)
    page.add_init_script(
        """for (const method of ["getItem", "setItem", "removeItem"]) {
            Storage.prototype[method] = () => { throw new DOMException("", "SecurityError"); };
        }"""
    )
    open_board(page, "/mse?explore=1")
    expect(page.get_by_text("progress won't be kept")).to_be_in_viewport(ratio=1)
    type_in(page, LAST, "400")
    expect_python_to_have(page, "÷ 5 = 2,300")
    assert metric(explore(explore(page, "rmse"), "mse")) == 2300


def test_it_works_under_a_path_prefix_and_inside_an_iframe(page):
    command = streamlit_run(ROOT / "streamlit_app.py", "--server.baseUrlPath", "stats/lab")
    with Server(command, prefix="/stats/lab") as host:
        source = host.url + TEACHERS.replace("?", "?embed=true&")
        page.goto("/_stcore/health")  # any page of another origin
        page.set_content(f'<iframe src="{source}" width="1200" height="740"></iframe>')
        frame = at_rest(page.frames[1])
        assert metric(frame) == 5
        frame.mouse, frame.keyboard = page.mouse, page.keyboard
        drag(frame, "Predicted, House 1", up=40)
        assert column(frame, "Predicted")[0] > 2
        type_in(frame, "Predicted, House 1", "4")
        expect_python_to_have(frame, "18 ÷ 2 = 9")
        assert frame.url == source.replace("predicted=2_5", "predicted=4_5")
        assert "Traceback" not in host.output
