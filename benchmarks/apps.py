"""The two apps that the server benchmarks compare, and one checked edit on each."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from app import catalogue
from board import show
from course import Lesson, houses
from tests.client import Client
from tests.harness import Server, chromium_path, streamlit_run

Row = tuple[str, str, str, str]
VIEWPORT: ViewportSize = {"width": 1366, "height": 768}
EXPLORE = "mse?explore=1"  # what the baseline imitates


def lessons(paths: Sequence[str] = ()) -> dict[str, Lesson]:
    """Those lessons by path, or else all of them."""
    found = catalogue.course().lessons
    return {path: found[path] for path in paths or found}


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (path := chromium_path()):
        raise SystemExit("This benchmark needs Chromium on PATH, or MSELAB_CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def baseline_server() -> Server:
    """Started in this folder, it has Streamlit's default settings and not the project's."""
    command = streamlit_run("baseline_app.py", "--browser.gatherUsageStats", "false")
    return Server(command, cwd=Path(__file__).parent)


def baseline_drawn(page: Page) -> None:
    charts = "document.querySelectorAll('.js-plotly-plot .barlayer:has(path)').length === 2"
    page.wait_for_function(charts, timeout=60_000)


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


def edit_lesson(client: Client, price: int) -> None:
    """Set House 1's prediction in `EXPLORE`, and check the MSE that the server writes back."""
    predicted, mse = _with_first(price)
    link = lessons()["mse"].board.link(predicted=predicted)
    client.edit_board(link)
    if client.board[1]["link"] != link or show(mse) not in client.text:
        raise AssertionError(f"MSE Lab did not answer {price} with an MSE of {mse}.")


def edit_baseline(client: Client, price: int) -> None:
    """The same edit and check on the baseline."""
    (table,) = client.all("dataframe")
    client.set(table.id, string_value=json.dumps({"edited_rows": {"0": {"predicted": price}}}))
    mse = _with_first(price)[1]
    if client.all("metric")[0].body != f"{mse:.3f}":
        raise AssertionError(f"The baseline did not answer {price} with an MSE of {mse}.")


def _with_first(price: int) -> tuple[np.ndarray, float]:
    predicted = np.append(price, houses.PREDICTED[1:])
    return predicted, float(np.mean((houses.ACTUAL - predicted) ** 2))
