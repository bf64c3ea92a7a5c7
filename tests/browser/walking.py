"""Work through a whole lesson, holding each screen to the limits of a step."""

from playwright.sync_api import expect

from course import Calculation, Goal, MultipleChoice
from tests.browser.answering import question
from tests.browser.driving import at_rest
from tests.browser.reaching import reach

# All that is wrong with the screen, in words. `scrolling` lists what may scroll.
FAULTS = """(scrolling) => {
    const faults = [];
    const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    const boxes = "html, [data-testid=stMain], .st-key-words, .board, .b-scroll, .b-grid, .b-readout, .katex-display";
    for (const box of all(boxes)) {
        const [down, across] = [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth];
        if (across > 1 || (down > 2 && !box.matches(`.katex-display${scrolling}`))) {
            faults.push(`${box.className || box.tagName} overflows by ${across}, ${down}`);
        }
    }
    for (const one of all(".board, .b-chart, .b-checklist, .st-key-step-next, .st-key-step-back")) {
        const { top, bottom, left, right } = one.getBoundingClientRect();
        if (top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth + 1) faults.push(`${one.className} is off screen`);
    }
    for (const area of all(".b-area")) if (area.clientHeight < 70) faults.push(`a chart is ${area.clientHeight} px high`);
    for (const label of all(".textpoint text")) {
        const [box, chart] = [label, label.closest(".b-plot")].map((one) => one.getBoundingClientRect());
        if (box.width && (box.left < chart.left - 2 || box.right > chart.right + 2 || box.top < chart.top - 3)) faults.push(`“${label.textContent}” is cut off`);
    }
    return faults;
}"""

SMALL_TEXT = """() => {
    const found = new Set();
    const texts = document.createTreeWalker(document.querySelector("[data-testid=stMain]"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const { data, parentElement: holder } = texts.currentNode;
        const seen = /[^\\s\\u200b]/.test(data) && holder.checkVisibility() && !holder.closest(".katex-mathml");
        if (seen && parseFloat(getComputedStyle(holder).fontSize) < 11.99) found.add(`“${data}” is under 12 px`);
    }
    return [...found];
}"""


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
        page.locator(f'[data-board^="step/{lesson.path}/{place.id}"]').wait_for()
        if not asked:
            look(place)
            break
        box = question(page, f"answer/{lesson.path}/{asked.id}")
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
            expect(alert).to_be_visible()
            look(place)
        expect(check).to_have_count(0)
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
