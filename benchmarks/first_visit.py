"""A first visit to lesson 1's first step through `mselab`, at 10 Mbit/s with 20 ms of latency.

Each visit is in a new Chromium profile at 1366×768, throttled by DevTools. The clock stops when
the charts are drawn. The bytes are all that arrives, over HTTP and the websocket, until the
network falls quiet; the websocket's count at their size before compression. Each server has had
one visitor before, and the figures are medians.
"""

import time
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Browser, Page

from tests.browser.driving import at_rest
from tests.harness import Server

from .apps import VIEWPORT, Row, baseline_drawn, baseline_server, chromium

HEADER = ("First visit at 10 Mbit/s", "MSE Lab", "baseline", "ratio")
NETWORK = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1.25e6,
}


def measure(visits: int = 3) -> list[Row]:
    with chromium() as browser, Server() as ours, baseline_server() as peer:
        apps = (f"{ours.url}/mse", at_rest), (peer.url, baseline_drawn)
        # They take turns, so that both meet the same load.
        rounds = [[_visit(browser, *app) for app in apps] for _ in range(1 + visits)][1:]
    (size, wait), (peer_size, peer_wait) = (
        map(median, zip(*app, strict=True)) for app in zip(*rounds, strict=True)
    )
    return [
        ("Bytes", f"{size / 1e6:.2f} MB", f"{peer_size / 1e6:.2f} MB", f"{size / peer_size:.0%}"),
        ("Time to the charts", f"{wait:.1f} s", f"{peer_wait:.1f} s", f"{wait / peer_wait:.0%}"),
    ]


def _visit(browser: Browser, address: str, drawn: Callable[[Page], object]) -> tuple[int, float]:
    sizes: list[int] = []
    with browser.new_context(viewport=VIEWPORT) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda data: sizes.append(len(data)))
        )
        start = time.perf_counter()
        page.goto(address, wait_until="commit")
        drawn(page)
        wait, seen = time.perf_counter() - start, 0
        while seen < len(sizes):
            seen = len(sizes)
            page.wait_for_timeout(1000)
    return sum(sizes), wait
