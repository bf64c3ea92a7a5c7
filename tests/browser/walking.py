"""Work through a whole lesson, holding each screen to the limits of a step."""

from pathlib import Path

from playwright.sync_api import expect

from course import Calculation, Goal, MultipleChoice
from tests.browser.answering import question
from tests.browser.driving import at_rest
from tests.browser.reaching import reach

FAULTS, SMALL_TEXT = (
    Path(__file__).with_name(name).read_text(encoding="utf-8")
    for name in ("layout_faults.js", "small_text.js")
)


def walk(page, lesson, touch):
    """From the first step to the last, by touch alone or by keys alone. Returns the faults seen."""
    faults = []

    def look(place):
        at_rest(page)
        found = page.evaluate(FAULTS, ", .st-key-words" if touch else "") + page.evaluate(
            SMALL_TEXT
        )
        faults.extend(f"{place.id}: {fault}" for fault in found)

    def press(target):
        target.tap() if touch else target.press("Enter")

    for place in lesson.places:
        asked = place.task.question
        page.locator(f'[data-board^="step/{lesson.key}/{place.id}"]').wait_for()
        if not asked:
            look(place)
            break
        box = question(page, f"answer/{lesson.key}/{asked.id}")
        check, alert = (
            box.locator("[data-testid=stFormSubmitButton] button"),
            box.get_by_test_id("stAlert"),
        )
        expect(box.get_by_role("button").first).to_be_visible()
        look(place)
        if isinstance(asked, Goal):
            reach(page, place, touch)
        for response in _responses(asked):
            if isinstance(asked, Calculation):
                box.get_by_role("textbox").fill(response)
            elif touch:
                box.locator("[role=radiogroup] label").nth(response).tap()
            else:
                box.get_by_role("radio").nth(response).press("Space")
            press(check)
            expect(alert.first).to_be_visible()
            look(place)
        expect(check).to_have_count(0)
        expect(alert).to_have_count(1)
        expect(alert, f"{place.id} was not finished").to_be_in_viewport(ratio=0.9)
        assert "Not yet" not in alert.inner_text()
        look(place)
        press(page.locator(".st-key-step-next button"))
    return faults


def _responses(asked):
    """The wrong answer with the longest feedback, and then the right one if it may be given."""
    if isinstance(asked, Calculation):
        wrong = [one for one in asked.mistakes if abs(one.value - asked.answer) > 0.01]
        return [f"{max(wrong, key=lambda one: len(one.feedback)).value:.6f}", f"{asked.answer:.6f}"]
    if not isinstance(asked, MultipleChoice):
        return []
    ranked = sorted(enumerate(asked.options), key=lambda one: (one[1].right, -len(one[1].feedback)))
    return [ranked[0][0], ranked[-1][0]] if type(asked) is MultipleChoice else [ranked[0][0]]
