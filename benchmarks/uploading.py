"""An upload through the real Your data page: its time, the bytes sent back, the server's memory.

Each file goes to a fresh server from a browser. The time runs from choosing the file until its
scores and charts are drawn. The bytes are what the server sends over the websocket meanwhile.
The last file is at the limits of size and rows. It is then compared, fitted, tested on held-out
rows, exported as a report and as CSV, and uploaded a second time over the first. Linux only: the
peak is the kernel's.
"""

import re
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, expect

from tests.browser.driving import settled
from tests.harness import Server

from .apps import Row, chromium
from .scoring import predictions

HEADER = ("Upload", "time", "sent to the browser", "server's peak memory")
SIZES = (1_000, 100_000, 1_000_000)
_PATIENCE = 60_000  # ms
_DRAWN = """() => document.querySelector('[data-board="still"] .b-chart[data-state="rest"]')"""


def measure() -> list[Row]:
    random, rows = np.random.default_rng(0), []
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "data.csv")
        for size in SIZES:
            frame = predictions(random, size)
            frame.to_csv(path, index=False)
            rows += visit(browser, path, f"{size:,} rows")
        frame["rival forecast"] = (frame["actual"] + random.normal(0, 30, size)).round(1)
        inputs = {f"x{n}": random.integers(100, 999, size) for n in range(7)}
        frame.assign(**inputs).to_csv(path, index=False)
        name = f"{size:,} rows × 10 columns, {path.stat().st_size / 1e6:.1f} MB"
        return rows + visit(browser, path, name, everything=True)


def visit(browser: Browser, path: Path, name: str, *, everything: bool = False) -> list[Row]:
    frames: list[int] = []
    with Server() as server, browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(_PATIENCE)
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: frames.append(len(f))))
        page.goto(f"{server.url}/your-data")
        page.locator('.b-chart[data-state="rest"]').first.wait_for()
        steps = {name: lambda: _upload(page, path)}
        if everything:
            steps |= {
                "… then Compare": lambda: _tab(page, "Compare", "Ranked on the same"),
                "… then Fit, on 7 columns": lambda: _fit(page),
                "… then a test split and 5 folds": lambda: _hold_out(page),
                "… then the report": lambda: _download(page, "Download the report"),
                "… then the CSV file": lambda: _download(page, "Download the table as CSV"),
                "… then the same file again": lambda: _upload(page, path),
            }
        rows = []
        for label, step in steps.items():
            frames.clear()
            start = time.perf_counter()
            step()
            seconds = time.perf_counter() - start
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
            rows.append(
                (label, f"{seconds:.1f} s", f"{sum(frames) / 1e3:.0f} kB", f"{peak:.0f} MB")
            )
        return rows


def _upload(page: Page, path: Path) -> None:
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_text("Histogram of residuals").wait_for()
    page.wait_for_function(_DRAWN)


def _tab(page: Page, name: str, text: str) -> None:
    page.get_by_role("tab", name=name).click()
    page.get_by_text(text).wait_for()


def _fit(page: Page) -> None:
    _tab(page, "Fit", "with p = 1")
    settled(page)
    formula = page.get_by_role("textbox", name="Or type a formula")
    formula.fill(f"actual ~ {' + '.join(f'x{n}' for n in range(7))}")
    formula.press("Enter")
    expect(page.get_by_text("with p = 7")).to_be_visible(timeout=_PATIENCE)


def _hold_out(page: Page) -> None:
    page.get_by_text("Test on rows held out").click()
    page.get_by_text("Over 5 folds").wait_for()


def _download(page: Page, button: str) -> None:
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    started.value.path()  # waits for its end
