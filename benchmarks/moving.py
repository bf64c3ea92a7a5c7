"""Moving to another lesson, beside one edit of the baseline.

In Chromium at 1366×768 on loopback, a learner goes round the lessons by the menu. The page's own
clock runs from the click to the first frame in which the new board's charts are drawn. For the
baseline, it runs from Enter in a cell to the first frame in which the MSE and both charts have
changed. The figures are medians, after one round that is not counted.
"""

from statistics import median

from playwright.sync_api import Page

from course.pages import lessons
from tests.browser.driving import open_board
from tests.harness import Server

from .apps import VIEWPORT, Row, baseline_drawn, baseline_server, chromium

HEADER = ("Moving to a lesson", "MSE Lab", "one baseline edit", "ratio")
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
_MOVE = f"""(path) => ({_STOPWATCH})("click", () => {{
    const charts = [...document.querySelectorAll(`[data-board="${{path}}"] .b-chart`)];
    return charts.length && charts.every((chart) => chart.dataset.state === "rest");
}})"""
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


def measure(rounds: int = 5) -> list[Row]:
    with chromium() as browser:
        with baseline_server() as server, browser.new_page(viewport=VIEWPORT) as page:
            page.goto(server.url)
            baseline_drawn(page)
            peer = median([_edit(page, 330 + 10 * turn) for turn in range(1 + 2 * rounds)][1:])
        with Server() as server, browser.new_page(viewport=VIEWPORT) as page:
            paths = list(lessons())
            open_board(page, f"{server.url}/{paths[-1]}")
            times = [[_move(page, path) for path in paths] for _ in range(1 + rounds)][1:]
    return [
        (f"/{path}", f"{ours:.0f} ms", f"{peer:.0f} ms", f"{ours / peer:.0%}")
        for path, ours in zip(paths, map(median, zip(*times, strict=True)), strict=True)
    ]


def _move(page: Page, path: str) -> float:
    page.wait_for_timeout(SETTLE)
    page.evaluate(_MOVE, path)
    page.locator(f'[data-testid=stSidebarNav] a[href$="/{path}"]').click()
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
