"""Redraw the pictures in the docs from the real app: `python -m docs.screenshots`."""

from playwright.sync_api import sync_playwright

from tests.browser.driving import open_board
from tests.harness import ROOT, Server, chromium_path

PICTURES = {
    "lesson": ("mse?step=square", 1366, 768),
    "presenting": ("least-squares?present=1&ask=close", 1280, 720),
}

if __name__ == "__main__":
    with Server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        for name, (address, width, height) in PICTURES.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            open_board(page, f"{server.url}/{address}")
            page.wait_for_load_state("networkidle")
            page.screenshot(path=ROOT / "docs" / f"{name}.png")
