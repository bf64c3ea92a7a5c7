"""A class that runs the simulation all at once, with one BLAS thread and with one for each core.

120 learners have the simulation open in Explore. At one moment each sets n to 100, with a seed of
their own, so that no result is shared. The wait is from that moment to each reply, which must hold
that learner's simulation. Memory is the server's peak, read every 20 ms. The peer is the same app
with its limit on threads taken out.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

import psutil

from tests.client import Client
from tests.harness import Server, mselab

from .apps import Row, lessons

HEADER = ("120 simulations at n = 100", "one BLAS thread", "one for each core", "ratio")
PATH, VIEW = "degrees-of-freedom", 1
_UNLIMITED = (
    "import cli, threadpoolctl; threadpoolctl.threadpool_limits = lambda *_: None; cli.main()"
)


def measure(learners: int = 120) -> list[Row]:
    ours = _run(Server(), learners)
    peer = _run(
        Server(lambda port: [sys.executable, "-c", _UNLIMITED, *mselab(port)[2:]]), learners
    )
    measures = {"Median wait": "{:.1f} s", "Longest wait": "{:.1f} s", "Peak memory": "{:.0f} MB"}
    return [
        (name, form.format(one), form.format(other), f"{one / other:.0%}")
        for (name, form), one, other in zip(measures.items(), ours, peer, strict=True)
    ]


def _run(server: Server, learners: int) -> tuple[float, float, float]:
    board = lessons()[PATH].board

    def simulate(seed: int, client: Client) -> float:
        before = client.board[1]["late"]
        client.edit_board(link := board.link(view=VIEW, n=100, seed=seed))
        if client.board[1]["link"] != link or client.board[1]["late"] == before:
            raise AssertionError(f"No simulation came back for {link}")
        return time.monotonic() - start

    with server, ExitStack() as stack, ThreadPoolExecutor(learners) as pool:
        clients = [stack.enter_context(Client(server.url, timeout=300)) for _ in range(learners)]
        for client in clients:
            client.open(f"{PATH}?{board.link(view=VIEW)}")
        process, start, peak = psutil.Process(server.process.pid), time.monotonic(), 0
        replies = [pool.submit(simulate, *each) for each in enumerate(clients, 1)]
        while not all(reply.done() for reply in replies):
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        waits = [reply.result() for reply in replies]
    return median(waits), max(waits), peak / 1e6
