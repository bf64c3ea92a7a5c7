"""How closely the board follows a hand, on every step and Explore view with something to drag.

A step is measured once its question is answered, since some hold still until then. Its first handle
is dragged, or else its first slider.

A real mouse press starts each drag. The page then moves the pointer once in every animation frame,
and an update counts only if a chart was redrawn in it (or, for a slider, text: a chart that Python
computes waits for the release). Headless Chromium draws at most 60 frames a second, so each
unthrottled row also gives the main thread's CPU time for an update.
"""

import json
import statistics
from collections.abc import Iterator, Sequence

import numpy as np
from playwright.sync_api import Page

from course import Goal, MultipleChoice, progress
from course.questions import GAVE_UP
from tests.browser.driving import at_rest, cell, centre, open_board
from tests.harness import Server

from .apps import VIEWPORT, Row, baseline_server, chromium, lessons

SECONDS = 1
TARGETS = {1: 55, 4: 50}  # updates a second, by CPU throttle

_DRAG = """async (grip, [x, y, seconds]) => {
    const slider = grip.type === "range";
    const changes = new MutationObserver(() => {});
    const drawing = { subtree: true, attributeFilter: ["d"], characterData: slider };
    changes.observe(grip.closest(".board"), drawing);
    const start = grip.valueAsNumber;
    function redraws(offset) {
        const to = { clientX: x + offset, clientY: y + offset, pointerId: 1, bubbles: true };
        if (slider) grip.valueAsNumber = start + (offset / 160) * (grip.max - grip.min);
        grip.dispatchEvent(slider ? new Event("input", to) : new PointerEvent("pointermove", to));
        return changes.takeRecords().length > 0;
    }
    // The gentlest way there and back whose every move is long enough to change a snapped value.
    const paths = [8, 1].flatMap((moves) => [8, -8, 16, -16, 40, -40, 80, -80].map((stride) =>
        Array.from({ length: 2 * moves }, (_, i) => stride * (moves - Math.abs(i + 1 - moves)))));
    const path = paths.find((path) => (redraws(0), path.every(redraws)));
    if (!path) throw new Error("No way of dragging redraws the board on every move.");
    let [updates, frame] = [0, 0];
    const began = await new Promise(requestAnimationFrame);
    for (let now = began; ; now = await new Promise(requestAnimationFrame)) {
        if (now - began > seconds * 1000) return [updates, (now - began) / 1000];
        updates += redraws(path[frame++ % path.length]);
    }
}"""

# Milliseconds from the next key press until the frame with the score's new text has been drawn.
_STOPWATCH = """(selector) => {
    const text = () => document.querySelector(selector)?.textContent;
    const before = text();
    window.lap = new Promise((resolve) => {
        let pressed;
        setTimeout(() => resolve(null), 5000);
        addEventListener("keydown", (e) => (pressed = e.timeStamp), { capture: true, once: true });
        const watch = new MutationObserver(() => {
            if (text() === before) return;
            watch.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
        });
        watch.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
}"""


def measure(paths: Sequence[str] = ()) -> list[Row]:
    """Rows of (measure, ours, the target or the baseline's figure, how many times as good)."""
    with chromium() as browser, Server() as server:
        page = browser.new_page(viewport=VIEWPORT, base_url=server.url)
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(_answers())})")
        rows = [
            row
            for name, address in scenes(list(lessons(paths)))
            for row in drag_rows(_open(page, address), name)
        ]
        ours = _typing(open_board(page, "/mse?v=1"))
        with baseline_server() as baseline:
            page.goto(baseline.url)
            peer = _typing_in_baseline(page)
    return [
        *rows,
        ("Typed edit on screen", f"{ours:.0f} ms", f"{peer:.0f} ms", f"{peer / ours:.1f}×"),
    ]


def scenes(paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The name and address of every step and view."""
    for path in paths:
        for place in lessons()[path].places:
            yield f"{path}, step {place.id}", f"/{path}?{place.query}"
        board = lessons()[path].board
        if "view" not in board.inputs:
            yield f"{path}, Explore", f"/{path}?v=1"
            continue
        for view, name in enumerate(board.inputs["view"].options):
            yield f"{path}, Explore, {name}", f"/{path}?view={view}&v=1"
    if "mse" in paths:
        actual, miss = np.random.default_rng(0).integers([150, -60], [500, 60], (100, 2)).T
        link = lessons()["mse"].board.link(actual=actual, predicted=actual + miss)
        yield "mse, Explore, 100 rows", f"/mse?{link}"


def _open(page: Page, address: str) -> Page:
    """A step of the lesson on screen is reached by a link, which saves loading the app again."""
    path, _, query = address.partition("?")
    if not (query.startswith("step=") and f"{path}?step=" in page.url):
        return open_board(page, address)
    before = page.locator("[data-board]").get_attribute("data-board")
    page.locator(".dots a:not([aria-current])").first.evaluate(
        "(link, query) => { link.setAttribute('href', `?${query}`); link.click(); }",
        query,
    )
    page.locator(f'[data-board]:not([data-board="{before}"])').wait_for()
    return at_rest(page)


def _answers() -> dict[str, str]:
    """Saved work that closes every question but the goals, which a learner meets by dragging."""
    return {
        f"mselab/1/{progress.answer_key(lesson, question)}": json.dumps(
            [o.id for o in question.options] if isinstance(question, MultipleChoice) else [GAVE_UP]
        )
        for lesson in lessons().values()
        for question in lesson.questions
        if not isinstance(question, Goal)
    }


def drag_rows(page: Page, name: str) -> Iterator[Row]:
    grips = page.locator(".b-handle[role]:visible")
    grip = (grips if grips.count() else page.locator(".b-slider input")).first
    if not grip.count():
        return
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

    for throttle, target in TARGETS.items():
        page.wait_for_timeout(500)  # for Streamlit to finish drawing the page, or its answer
        x, y = centre(grip)
        page.mouse.move(x, y)
        page.mouse.down()
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
        before = busy()
        updates, seconds = grip.evaluate(_DRAG, [x, y, SECONDS])
        cost = (busy() - before) * 1e3 / max(updates, 1)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        page.mouse.up()
        at_rest(page)
        rate = updates / seconds
        label = f"Drag: {name}" + (f", {throttle}× throttle" if throttle > 1 else "")
        figure = f"{rate:.0f}/s" + (f" ({cost:.1f} ms)" if throttle == 1 else "")
        yield label, figure, f"target {target}/s", f"{rate / target:.2f}×"
    devtools.detach()


def _lap(page: Page, score: str, key: str) -> float | None:
    page.wait_for_timeout(700)
    page.evaluate(_STOPWATCH, score)
    page.keyboard.press(key)
    lap: float | None = page.evaluate("lap")
    return lap


def _typing(page: Page) -> float:
    laps = []
    for digit in "123456789":
        cell(page, "Predicted, House 1").select_text()
        laps.append(_lap(page, "[data-metric=mse]", digit))
    return statistics.median(lap or float("inf") for lap in laps)


def _typing_in_baseline(page: Page) -> float:
    """The clock starts at Enter, since its table reports nothing before that."""
    page.locator(".js-plotly-plot").last.wait_for(timeout=60_000)
    laps = []
    for number in range(1, 13):
        page.wait_for_timeout(500)
        page.locator(".dvn-scroller").click(position={"x": 200, "y": 52})
        page.wait_for_timeout(300)
        if not page.locator(".gdg-input").count():  # a click on a selected cell opens it
            page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(str(number))
        laps.append(_lap(page, "[data-testid=stMetricValue]", "Enter"))
    return statistics.median(lap for lap in laps if lap)  # its table drops an edit now and then
