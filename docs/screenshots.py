"""Redraw the pictures in the docs from the real app: `python -m docs.screenshots`."""

import random

from playwright.sync_api import sync_playwright

from app import catalogue
from rooms.store import Store
from tests.browser.driving import open_board
from tests.browser.live import click, expect_answered, start_class
from tests.harness import ROOT, Server, chromium_path

PICTURES = {
    "lesson": ("mse?step=square", 1366, 768),
    "presenting": ("least-squares?present=1&ask=close", 1280, 720),
}


def race(page, server):
    """Made-up learners send their lines straight to the store."""
    code = start_class(page, page.url)
    store, dice = Store(f"sqlite:///{server.rooms}"), random.Random(0)
    board = catalogue.course().lessons["least-squares"].find({"ask": "close"}).board(False)
    for learner in map(str, range(300)):
        line = board.link(height=dice.gauss(20, 1.5), tilt=max(-8, dice.gauss(-4, 1.3)))
        store.vote(code, learner, store.join(code, learner).showing.question, 1, line)
    expect_answered(page, 300)
    for label in ("Show the picture", "Show the best five", "Close and show the average"):
        click(page, label)
    page.get_by_text("The class average has").wait_for()
    page.wait_for_timeout(1000)


if __name__ == "__main__":
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for name, (address, width, height) in PICTURES.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            open_board(page, f"{server.url}/{address}")
            page.wait_for_load_state("networkidle")
            page.screenshot(path=ROOT / "docs" / f"{name}.png")
        race(page, server)
        page.screenshot(path=ROOT / "docs/live-class.png")
