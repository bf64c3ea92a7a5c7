"""What an answer costs the server: one Check, a whole class's at once, and practice after many.

A Check is a wrong number on lesson 1's "by hand" step. Its CPU time includes the second run, in
which the browser says that it has saved the answer. The wait is until the feedback arrives. For
practice, a learner with no answers and one with 2,000 each press "Next problem" ten times.
"""

import json
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from tests.client import Client
from tests.harness import Server

from .apps import Row, baseline_server, cpu_seconds, edit_baseline, lessons

HEADER = ("Answering", "MSE Lab", "beside", "ratio")
STEP, LEARNERS, CHECKS = "mse?step=by-hand", 120, 15


def measure() -> list[Row]:
    with baseline_server() as server, Client(server.url) as client:
        edit_baseline(client.open(), 300)
        before = cpu_seconds(server)
        for turn in range(CHECKS):
            edit_baseline(client, 321 + turn)
        peer = (cpu_seconds(server) - before) / CHECKS * 1e3
    with Server() as server, ExitStack() as stack, ThreadPoolExecutor(LEARNERS) as pool:
        first, *others = (
            stack.enter_context(Client(server.url)).open(STEP) for _ in range(LEARNERS + 1)
        )
        before = cpu_seconds(server)
        for turn in range(CHECKS):
            _check(first, 100 + turn)
        cost = (cpu_seconds(server) - before) / CHECKS * 1e3
        began = time.monotonic()
        wait = max(pool.map(lambda client: _check(client, 21), others)) - began
        paths = list(lessons())
        many = {f"practice/{paths[n % len(paths)]}/{n}": json.dumps(["1"]) for n in range(2000)}
        fresh, seasoned = (_next_problem(server, entries) for entries in ({}, many))
    return [
        ("CPU for a Check", f"{cost:.0f} ms", f"baseline edit {peer:.0f} ms", f"{cost / peer:.0%}"),
        (f"{LEARNERS} Checks at once, worst wait", f"{wait:.1f} s", "target 1 s", ""),
        (
            "The next problem, after 2,000 answers",
            f"{seasoned:.0f} ms",
            f"after none {fresh:.0f} ms",
            f"{seasoned / fresh:.1f}×",
        ),
    ]


def _check(client: Client, number: int) -> float:
    """When the feedback arrived."""
    client.fill(client.all("text_input")[0].id, str(number))
    client.click("Check")
    if f"*{number}*" not in client.all("alert")[0].body:
        raise AssertionError(f"No feedback came for {number}.")
    return client.answered_at


def _next_problem(server: Server, entries: Mapping[str, str]) -> float:
    with Client(server.url, entries=entries) as client:
        client.open("practice")
        waits = []
        for _press in range(10):
            began = time.monotonic()
            client.click("Next problem")
            waits.append(client.answered_at - began)
    return median(waits) * 1e3
