"""Moving to another lesson or to the next step, beside one edit of the baseline.

In Chromium at 1366×768 on loopback, a learner opens each lesson by the menu, and presses Next until
its end. The page's own clock runs from the click to the first frame that has both the new words and
the new picture, with every chart drawn. Shapes may still be gliding into place then. For the
baseline, it runs from Enter in a cell to the first frame in which the MSE and both charts have
changed. The figures are medians, after one round that is not counted.
"""

from collections.abc import Sequence
from statistics import median

from playwright.sync_api import Locator, Page

from course import Lesson
from course.lesson import Place
from tests.browser.driving import open_board
from tests.harness import Server

from .apps import VIEWPORT, Row, baseline_drawn, baseline_server, chromium, lessons

HEADER = ("Moving", "MSE Lab", "one baseline edit", "ratio")
SETTLE = 500  # ms between actions

# Leaves a promise of the milliseconds from the next `event` until `done` holds.
_STOPWATCH = """(event, done) => {
    window.stopwatch = new Promise((resolve, reject) => addEventListener(event, () => {
        const start = performance.now();
        const look = () =>
            done() ? resolve(performance.now() - start) : requestAnimationFrame(look);
        requestAnimationFrame(look);
        setTimeout(reject, 30000, new Error("Nothing was drawn."));
    }, { capture: true, once: true }));
}"""
_MOVE = f"""([key, title]) => {{
    const words = () => document.querySelector(".st-key-words [data-testid=stMarkdown]");
    const before = words()?.textContent;
    ({_STOPWATCH})("click", () => {{
        const board = document.querySelector(`[data-board="${{key}}"], [data-board^="${{key}}/"]`);
        const charts = [...(board?.querySelectorAll(".b-chart") ?? [])];
        const heading = words()?.querySelector("h2")?.textContent;
        const drawn = board && charts.every((chart) => /rest|gliding/.test(chart.dataset.state));
        return drawn && heading === title && words().textContent !== before;
    }});
}}"""
_EDIT = f"""() => {{
    const shown = () => [
        document.querySelector("[data-testid=stMetricValue]")?.textContent,
        ...[...document.querySelectorAll(".js-plotly-plot .barlayer")].map((bars) =>
            [...bars.querySelectorAll("path")].map((bar) => bar.getAttribute("d")).join()),
    ];
    const before = shown();
    const changed = () => shown().filter((now, i) => now && now !== before[i]).length === 3;
    ({_STOPWATCH})("keydown", changed);
}}"""


def measure(rounds: int = 3, paths: Sequence[str] = ()) -> list[Row]:
    with chromium() as browser:
        with baseline_server() as server, browser.new_page(viewport=VIEWPORT) as page:
            page.goto(server.url)
            baseline_drawn(page)
            peer = median([_edit(page, 330 + 10 * turn) for turn in range(11)][1:])
        with Server() as server, browser.new_page(viewport=VIEWPORT) as page:
            open_board(page, server.url)
            chosen = lessons(paths)
            laps = [[_walk(page, one) for one in chosen.values()] for _ in range(1 + rounds)][1:]
    times = {}
    for path, walks in zip(chosen, zip(*laps, strict=True), strict=True):
        opening, *steps = map(median, zip(*walks, strict=True))
        times[f"/{path}, from the menu"] = opening
        times[f"/{path}, Next, median step"] = median(steps)
        times[f"/{path}, Next, slowest step"] = max(steps)
    return [
        (name, f"{ours:.0f} ms", f"{peer:.0f} ms", f"{ours / peer:.0%}")
        for name, ours in times.items()
    ]


def _walk(page: Page, lesson: Lesson) -> list[float]:
    """The time to open the lesson, and then that of each step. It ends on the home page."""
    menu, (first, *later) = page.get_by_test_id("stSidebarNav"), lesson.places
    times = [_move(page, menu.locator(f'a[href$="/{lesson.path}"]'), first)]
    times += [_move(page, page.locator(".st-key-step-next button"), place) for place in later]
    _move(page, page.locator(".dots a").first, first)  # since a lesson reopens where it was left
    page.wait_for_timeout(SETTLE)
    menu.locator("a").first.click()
    page.locator("[data-board=home]").wait_for()
    return times


def _move(page: Page, button: Locator, place: Place) -> float:
    page.wait_for_timeout(SETTLE)
    page.evaluate(_MOVE, [f"step/{place.lesson.path}/{place.id}", place.step.title])
    button.click()
    return page.evaluate("stopwatch")


def _edit(page: Page, price: int) -> float:
    page.wait_for_timeout(SETTLE)
    table = page.get_by_test_id("stDataFrame")
    table.dblclick(position={"x": table.bounding_box()["width"] * 0.75, "y": 52}, delay=50)
    page.locator(".gdg-input").fill(str(price))
    page.wait_for_timeout(SETTLE)
    page.evaluate(_EDIT)
    page.keyboard.press("Enter")
    return page.evaluate("stopwatch")
