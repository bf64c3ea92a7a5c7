"""Moving through a lesson's steps, between them and Explore, and on a projector."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.answering import button, enter, expect_saved, menu, question, sees
from tests.browser.driving import (
    PHONE,
    at_rest,
    drag,
    expect_metric,
    explore,
    handle,
    open_board,
    settled,
    type_in,
)

LAST = "Predicted, House 5"

# For each frame: how many boards there are, and where the last actual value's dot is drawn.
_WATCH = """() => {
    window.frames_seen = [];
    const look = () => {
        const dots = [...document.querySelectorAll('.b-chart[data-state=gliding] .b-area path')]
            .find((path) => path.getAttribute("fill").startsWith("rgba(0, 104, 168"));
        const x = dots?.getAttribute("d").split("M").at(-1).split(",")[0];
        frames_seen.push([document.querySelectorAll("[data-board] .b-plot svg").length > 0, x]);
        requestAnimationFrame(look);
    };
    look();
}"""


def expect_step(page, number):
    expect(page.locator(".st-key-step")).to_contain_text(f"Step {number} of")


def test_a_step_has_a_link_works_with_back_and_is_remembered(page):
    open_board(page, "/")
    page.get_by_text("Start with lesson 1").click()
    expect(page).to_have_url("/mse?step=residual")
    button(page, "Next").click()
    expect(page).to_have_url("/mse?step=adding")
    page.get_by_role("link", name="Step 5").click()
    expect_step(page, 5)
    page.go_back()
    expect_step(page, 2)
    page.go_back()
    expect_step(page, 1)
    page.go_back()
    sees(page, "Continue: 1 · Mean squared error")
    page.go_forward()
    page.go_forward()
    expect_step(page, 2)
    expect_saved(page, "place/lesson/mse", "step=adding")
    open_board(page, "/mse")
    expect(page).to_have_url("/mse?step=adding")
    open_board(page, "/mse?step=recap")
    menu(page, "Home")
    sees(page, "Continue: 2 · RMSE")


def test_two_tabs_on_different_steps_leave_each_other_alone(page):
    other = open_board(open_board(page, "/mse?step=square").context.new_page(), "/mse?step=table")
    settled(other)
    page.evaluate("() => { window.heard = 0; addEventListener('storage', () => heard++); }")
    button(page, "Next").click()
    expect_step(page, 4)
    settled(page)
    settled(other)
    expect_step(other, 5)
    expect_saved(page, "place/lesson/mse", "step=mean-square")


def test_a_press_counts_even_if_the_page_reports_in_the_same_moment(page):
    open_board(page, "/mse")
    for turn in range(16):
        key, number = [("next", 2), ("back", 1)][turn % 2]
        settled(page)
        page.locator(f".st-key-step-{key} button").evaluate(
            """(button, ms) => {
                button.click();
                setTimeout(() => dispatchEvent(new Event("board-unheard")), ms);
            }""",
            turn // 4,
        )
        expect_step(page, number)


def test_the_board_never_leaves_the_screen_and_its_marks_glide(page):
    open_board(page, "/mse").evaluate(_WATCH)
    button(page, "Next").click()
    page.locator('[data-board*="/cancel/"]').wait_for()
    drawn, places = zip(*at_rest(page).evaluate("frames_seen"), strict=True)
    assert all(drawn)
    places = [float(x) for x in places if x]
    assert places == sorted(places) and places[-1] - places[0] > 50


def test_a_goal_ticks_during_the_drag_and_can_be_tried_again(page):
    open_board(page, "/mse")
    tick = page.get_by_role("checkbox", name="The ◆ is above the ●")
    expect(tick).not_to_be_checked()
    drag(page, LAST, up=220, release=False)
    expect(tick).to_be_checked()
    page.mouse.up()
    sees(page, "A prediction that is too high")
    reached = handle(page, LAST).get_attribute("aria-valuenow")
    page.reload()
    sees(page, "A prediction that is too high")
    expect(handle(page, LAST)).to_have_attribute("aria-valuenow", reached)
    button(page, "Try it again").click()
    expect(handle(page, LAST)).to_have_attribute("aria-valuenow", "450")
    button(page, "Show me").click()
    expect(tick).to_be_checked()


def test_steps_and_explore_keep_their_own_numbers(page):
    type_in(open_board(page, "/mse?explore=1"), LAST, "400")
    page.get_by_role("link", name="Guided").click()
    page.get_by_role("link", name="Step 5").click()
    expect_step(page, 5)
    expect_metric(page, 800)
    type_in(page, LAST, "500")
    sees(page, "An exact prediction adds no area")
    page.get_by_role("link", name="Explore", exact=True).click()
    expect_metric(page, 2300)
    page.get_by_role("link", name="Guided").click()
    expect_metric(page, 300)
    page.get_by_role("link", name="Step 9").click()
    page.get_by_role("link", name="See it in code").click()
    expect(page.get_by_text("predicted <- c(320, 180, 190, 410, 400)").first).to_be_in_viewport()


def test_a_term_opens_its_meaning_which_is_on_the_reference_page_too(visitor):
    page, meaning = open_board(visitor(**PHONE), "/mse"), "The actual value minus the prediction."
    page.get_by_role("link", name="residual", exact=True).tap()
    expect(page.get_by_text(meaning)).to_be_in_viewport(ratio=1)
    assert len(page.context.pages) == 1
    page.get_by_role("heading", name="How far off").tap()
    expect(page.get_by_text(meaning)).to_have_count(0)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_test_id("stSidebarNav").get_by_text("Reference").tap()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    expect(page.locator(".glossary")).to_contain_text(meaning)


def test_the_dark_theme_holds_on_every_page(page):
    open_board(page, "/mse").get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    expect(page.locator("[data-board]")).to_have_attribute("data-theme", "dark")
    for address in ("/rmse", "/"):
        expect(open_board(page, address).locator("[data-board]")).to_have_attribute(
            "data-theme", "dark"
        )


def test_share_gives_the_step_or_the_exact_board_and_no_answers(page):
    enter(open_board(page, "/mse?ask=claim"), "800")
    sees(page, "Right.")
    link = page.get_by_role("dialog").locator("code").first
    button(page, "Share").click()
    expect(link).to_have_text(re.compile(r"/mse\?step=by-hand&ask=claim$"))
    page.keyboard.press("Escape")
    type_in(explore(page, "mse"), LAST, "400.123456789012")
    button(page, "Share").click()
    expect(link).to_have_text(page.url)
    assert page.url.endswith("predicted=320_180_190_410_400.123456789012&v=1")
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()
    long = "_".join(["1.23456789"] * 100)
    open_board(page, f"/mse?actual={long}&predicted={long}&v=1")
    button(page, "Share").click()
    sees(page, "too long for a QR code")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)], ids=str)
def test_presenting_steps_by_clicker_and_fits_the_screen(visitor, size):
    page = visitor(viewport=dict(zip(("width", "height"), size, strict=True)))
    open_board(page, "/mse?step=square")
    button(page, "Present").click()
    expect(page).to_have_url("/mse?present=1&ask=double")
    answer = page.get_by_text("so big residuals count heavily")
    expect(button(page, "Reveal")).to_be_visible()
    expect(answer).to_have_count(0)
    expect(page.get_by_role("slider")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(answer).to_be_in_viewport(ratio=1)
    expect(button(page, "Stop presenting")).to_be_in_viewport(ratio=1)
    expect(page).to_have_url(re.compile("reveal=1"))
    page.reload()
    expect(answer).to_be_visible()
    at_rest(page)
    page.keyboard.press("PageUp")
    expect(answer).to_have_count(0)
    page.keyboard.press("PageUp")
    expect_step(page, 2)
    button(page, "Stop presenting").click()
    expect(page).to_have_url("/mse?step=adding")
    expect(question(page).get_by_role("radio")).to_have_count(3)


def test_presenting_saves_nothing_and_the_next_class_starts_afresh(page):
    type_in(open_board(page, "/mse?explore=1"), LAST, "500")
    stored = "Object.entries(localStorage).filter(([key]) => key.startsWith('mselab')).sort()"
    before = page.evaluate(stored)
    button(page, "Present").click()
    expect(button(page, "Stop presenting")).to_be_visible()
    expect_metric(page, 300)
    type_in(page, LAST, "450")
    button(page, "Stop presenting").click()
    expect_metric(page, 300)

    for _ in range(2):
        open_board(page, "/mse?present=1&ask=one-miss")
        expect_metric(page, 800)
        drag(page, "Residual, House 5", up=20)
        page.keyboard.press("PageDown")
        expect_metric(page, 2300)
    assert page.evaluate(stored) == before


def test_a_released_presenting_link_opens_with_its_question_and_its_board(page):
    values = "view=0&actual=300_150_200_400_500&predicted=320_180_190_410_450&v=1"
    open_board(page, f"/mse?present=1&ask=double&{values}")
    expect_step(page, 3)
    open_board(page, "/mse?present=1&ask=double&view=0&actual=1_2&predicted=2_5&v=1")
    sees(page, "what happens to the area?")
    expect_metric(page, 5)
    page.keyboard.press("PageDown")
    sees(page, "It gets four times as big. It goes from")
    expect_metric(page, 5)
    page.keyboard.press("PageDown")
    expect_step(page, 4)
