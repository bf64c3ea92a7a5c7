"""Every page for every learner: axe-core, narrow screens, and the keyboard or touch alone."""

from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from board import Column
from course import Goal, progress
from course.pages import catalogue, lessons
from tests.browser.answering import form, saved, sees
from tests.browser.driving import PHONE, cell, go_to, open_board, settled
from tests.harness import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
_FINDINGS = """async () => {
    const { violations } = await axe.run("[data-testid=stMain]", { resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`));
}"""
_TOO_WIDE = "main => main.scrollWidth - main.clientWidth"


def every_page(page):
    """Visit each page in turn, by the menu."""
    open_board(page, "/")
    for path, one in catalogue().items():
        link = page.get_by_test_id("stSidebarNav").get_by_text(one.label, exact=True)
        link.dispatch_event("click")
        expect(page).to_have_title(f"{one.label} · MSE Lab" if path else "MSE Lab")
        if path in lessons():
            page.locator(f'[data-board="{path}"]').wait_for()
        settled(page)
        yield path


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run npm ci")
@pytest.mark.parametrize(
    "options",
    # 683 px is what a laptop's screen leaves at 200% zoom.
    [
        {"color_scheme": "light", "viewport": {"width": 683, "height": 384}},
        {"color_scheme": "dark"},
    ],
    ids=["light, zoomed", "dark"],
)
def test_axe_finds_nothing_serious_and_nothing_scrolls_sideways(visitor, options):
    page, findings = visitor(reduced_motion="reduce", **options), {}
    page.add_init_script(path=AXE)
    for path in every_page(page):
        findings[path] = page.evaluate(_FINDINGS)
        assert page.get_by_test_id("stMain").evaluate(_TOO_WIDE) <= 0, path
        assert not page.evaluate("document.getAnimations().length"), path
    assert not any(findings.values()), findings


def test_questions_take_touch_and_every_page_fits_a_phone(visitor):
    page = visitor(**PHONE)
    for path in every_page(page):
        assert page.get_by_test_id("stMain").evaluate(_TOO_WIDE) <= 0, path
        if path == "mse":
            form(page, "answer/mse/double").get_by_text("It doubles.").tap()
            page.get_by_role("button", name="Lock in my prediction").tap()
            sees(page, "Was my prediction right?")


@pytest.fixture(scope="module")
def keyboard_page(regular):
    return open_board(regular(), "/mse")


def test_questions_take_the_keyboard(keyboard_page):
    page = keyboard_page
    form(page, "answer/mse/double").get_by_role("radio").first.focus()
    for key in ("ArrowDown", "ArrowDown", "Tab", "Enter"):
        page.keyboard.press(key)
    assert saved(page, "answer/mse/double") == '["four"]'


@pytest.mark.parametrize("lesson", lessons().values(), ids=lessons())
def test_every_goal_can_be_reached_by_keyboard(keyboard_page, lesson):
    page = go_to(keyboard_page, lesson.path)
    for goal in (check for check in lesson.checks if isinstance(check, Goal)):
        key = progress.answer_key(lesson, goal)
        settled(page)
        page.locator(f".st-key-start-{key.replace('/', '-')} button").press("Enter")
        expect(page.locator(".b-banner")).to_contain_text(goal.prompt)
        page.wait_for_url(f"**/{lesson.path}?{lesson.board.link(**goal.start)}")
        for name, target in goal.reached_by.items():
            (_type if isinstance(lesson.board.inputs[name], Column) else _nudge)(
                page, lesson.board, name, target
            )
        expect(page.locator(".b-banner")).to_contain_text(goal.solution)


def _now(page, board, name):
    return getattr(board.read(urlsplit(page.evaluate("location.href")).query), name)


def _type(page, board, name, target):
    for row in np.flatnonzero(_now(page, board, name) != target):
        row_name = board.rows.names[row] if board.rows.names else f"{board.rows.noun} {row + 1}"
        label = f"{board.inputs[name].label}, {row_name}"
        cell(page, label).fill(f"{target[row]:g}")
        page.keyboard.press("Tab")


def _nudge(page, board, name, target):
    """Find the handle or slider whose arrow keys move that input, and walk it to the target."""
    for slider in page.locator("[data-board] [role=slider]:visible").all():
        before = _now(page, board, name)
        slider.press("ArrowUp")
        if step := _now(page, board, name) - before:
            presses = round((target - before) / step) - 1
            key = "ArrowUp" if presses > 0 else "ArrowDown"
            for _ in range(abs(presses)):
                page.keyboard.down(key)
            page.keyboard.up(key)
            return
        slider.press("Control+z")
    pytest.fail(f"No key moves {name}.")
