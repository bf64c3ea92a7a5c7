"""Every page for every learner: axe-core, narrow screens and small type.

test_steps.py finishes each lesson by keyboard and by touch.
"""

import pytest
from playwright.sync_api import expect

from app import catalogue, frame, navigation
from tests.browser.answering import choose, sees
from tests.browser.driving import PHONE, explore, go_to, open_board, settled
from tests.browser.walking import SMALL_TEXT
from tests.harness import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
_FINDINGS = """async () => {
    const { violations } = await axe.run("[data-testid=stMain]", { resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`));
}"""
RIGHT = "The negative residuals cancel the positive ones."
_TOO_WIDE = "main => main.scrollWidth - main.clientWidth"


def every_page(page):
    """Visit each page in turn, by the menu. A lesson shows its first step, its last and Explore."""
    open_board(page, "/")
    pages = {path: one for section in frame.menu().values() for path, one in section.items()}
    for path, (label, _) in pages.items():
        if path in navigation.UNLISTED:
            continue
        if path in catalogue.course().lessons:
            settled(go_to(page, path))
            yield f"{path}, first step"
            page.locator(".dots a").last.dispatch_event("click")
            page.locator('[data-board$="/recap"]').wait_for()
            settled(page)
            yield f"{path}, recap"
            explore(page, path)
        else:
            page.get_by_test_id("stSidebarNav").get_by_text(label, exact=True).dispatch_event(
                "click"
            )
            expect(page).to_have_title(f"{label} · MSE Lab" if path else "MSE Lab")
        settled(page)
        yield path
        if path == "teach":
            page.get_by_role("button", name="Copy and change").first.dispatch_event("click")
            sees(page, "As homework")
            settled(page)
            yield "teach, the builder"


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
        if findings[path]:  # a rerun may have begun meanwhile, and dimmed a widget
            settled(page)
            findings[path] = page.evaluate(_FINDINGS)
        assert page.get_by_test_id("stMain").evaluate(_TOO_WIDE) <= 0, path
        assert not page.evaluate("document.getAnimations().length"), path
    assert not {path: found for path, found in findings.items() if found}


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run npm ci")
def test_axe_finds_nothing_serious_in_a_question_or_its_feedback(page):
    page.add_init_script(path=AXE)
    open_board(page, "/mse?ask=cancel")
    for option, feedback in [("Every prediction is right.", "Not yet"), (RIGHT, "Right.")]:
        choose(page, option)
        sees(page, feedback)
        settled(page)
        assert not page.evaluate(_FINDINGS)


def test_every_page_fits_a_phone_and_no_text_is_under_12_px(visitor):
    page = visitor(**PHONE)
    for path in every_page(page):
        assert page.get_by_test_id("stMain").evaluate(_TOO_WIDE) <= 0, path
        assert not page.evaluate(SMALL_TEXT), path
