"""The server's memory while 100 learners each edit every 2 s, for ten minutes.

The load is that of `lecture_hall`. Resident memory is read every second from the first edit on.
Growth is the median of the last tenth of the run less the median of the tenth that ends at half
time. The baseline gets the same learners and answers as many of their edits as it can.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import psutil

from tests.client import Client

from .apps import Row
from .lecture_hall import BASELINE, OURS, App, hold_class

HEADER = ("Memory with 100 learners", "MSE Lab", "baseline", "ratio")


def measure(seconds: int = 600) -> list[Row]:
    (ours, replies), (peer, peer_replies) = (_watch(app, seconds) for app in (OURS, BASELINE))
    peak, peer_peak = max(ours), max(peer)
    return [
        (
            f"Peak in {seconds} s",
            f"{peak:.0f} MB",
            f"{peer_peak:.0f} MB",
            f"{peak / peer_peak:.0%}",
        ),
        ("Growth in the second half", _growth(ours), _growth(peer), ""),
        ("Edits answered", f"{len(replies):,}", f"{len(peer_replies):,}", ""),
        (
            "p95 reply",
            *(f"{np.percentile(r, 95) * 1e3:,.0f} ms" for r in (replies, peer_replies)),
            "",
        ),
    ]


def _watch(app: App, seconds: int) -> tuple[list[float], list[float]]:
    """Megabytes at each second, and the reply times."""
    megabytes: list[float] = []
    editing = False

    def edit(client: Client, price: int) -> None:
        nonlocal editing
        editing = True
        app.edit(client, price)

    with app.server() as server, ThreadPoolExecutor(1) as pool:
        process = psutil.Process(server.process.pid)
        lecture = pool.submit(hold_class, replace(app, edit=edit), server, 100, seconds)
        while not lecture.done():
            if editing:
                megabytes.append(process.memory_info().rss / 1e6)
            time.sleep(1)
        return megabytes, lecture.result()


def _growth(megabytes: list[float]) -> str:
    tenths = np.array_split(megabytes, 10)
    return f"{np.median(tenths[9]) - np.median(tenths[4]):+.1f} MB"
