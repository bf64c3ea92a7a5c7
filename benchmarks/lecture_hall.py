"""How many learners one process holds, each editing every 2 s, with a p95 reply under 250 ms.

Each learner has a websocket on loopback, opens lesson 1's Explore, and edits once to warm up.
Their turns are spread evenly over the 2 s, and each edit comes at random up to 1 s after its
turn. No two send the same price, and every reply must hold that learner's MSE. A reply is
timed from when the edit was due until its run ends, so a server that falls behind is charged for
the wait. Each class size runs for a fixed time on a fresh server, and sizes grow until one fails.
The learners run on the same machine as the server.
"""

import random
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np

from tests.client import Client
from tests.harness import Server

from .apps import EXPLORE, Row, baseline_server, edit_baseline, edit_lesson

HEADER = ("Learners on one process", "MSE Lab", "baseline", "ratio")
PERIOD, LIMIT = 2.0, 0.25  # seconds


@dataclass(frozen=True)
class App:
    server: Callable[[], Server]
    path: str
    edit: Callable[[Client, int], None]


OURS, BASELINE = App(Server, EXPLORE, edit_lesson), App(baseline_server, "", edit_baseline)


def measure(seconds: int = 20) -> list[Row]:
    ours = _climb(OURS, (25, 50, 100, 200, 300, 400), seconds)
    peer = _climb(BASELINE, (2, 5, 10, 15, 20, 25, 35, 50, 100), seconds)
    rows = [
        (f"p95 reply, {size} learners", _ms(ours.get(size)), _ms(peer.get(size)), "")
        for size in sorted(ours | peer)
    ]
    most, peer_most = (max((n for n in p95 if p95[n] < LIMIT), default=0) for p95 in (ours, peer))
    ratio = f"{most / peer_most:.1f}×" if peer_most else ""
    return [*rows, ("Most learners with p95 under 250 ms", str(most), str(peer_most), ratio)]


def hold_class(app: App, server: Server, size: int, seconds: float) -> list[float]:
    """Every reply's time, in seconds."""

    def learn(number: int, client: Client) -> list[float]:
        turn, dice, replies = start + PERIOD * number / size, random.Random(number), []
        while max(turn, time.monotonic()) < start + seconds:
            due = turn + dice.uniform(0, PERIOD / 2)
            time.sleep(max(0, due - time.monotonic()))
            app.edit(client, 321 + number + size * (len(replies) % 7))
            replies.append(time.monotonic() - due)
            turn += PERIOD
        return replies

    with ExitStack() as stack, ThreadPoolExecutor(size) as pool:
        clients = [stack.enter_context(Client(server.url)).open(app.path) for _ in range(size)]
        for client in clients:
            app.edit(client, 310)
        start = time.monotonic() + 0.5
        return [reply for replies in pool.map(learn, range(size), clients) for reply in replies]


def _climb(app: App, sizes: Iterable[int], seconds: int) -> dict[int, float]:
    p95 = {}
    for size in sizes:
        with app.server() as server:
            p95[size] = float(np.percentile(hold_class(app, server, size, seconds), 95))
        if p95[size] >= LIMIT:
            break
    return p95


def _ms(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds * 1e3:,.0f} ms"
