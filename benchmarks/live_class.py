"""A live class of 300 phones on one process, with SQLite.

The teacher and each phone have a websocket on loopback, on the same machine as the server. All vote
within 2 s, at random times: on a choice, then on a number, then in the line race. The projector's
count stands for the votes in the order that they were due, and each is timed until the count
includes it. Afterwards the store must hold exactly the answer that each phone sent. A step is timed
from the teacher's press until the phone has all of it. Last, the teacher drags in Chromium at
1280×720 with everyone's line drawn, as in the `dragging` benchmark.
"""

import json
import random
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import psutil

from rooms import codes
from rooms.store import Store
from tests.browser.driving import open_board
from tests.browser.live import PROJECTOR
from tests.client import Client
from tests.harness import Server

from .apps import Row, chromium, cpu_seconds, lessons
from .dragging import drag_rows

HEADER = ("A live class", "MSE Lab", "target", "")
PHONES, WINDOW = 300, 2.0
FIRST = "mse?present=1&ask=cancel"

Vote = Callable[[Client, random.Random], str]  # sends an answer, and returns it


def measure() -> list[Row]:
    with Server() as server, ExitStack() as stack, ThreadPoolExecutor(PHONES) as pool:
        with Client(server.url) as starter:  # one that is not read while phones join would time out
            starter.open(FIRST).click("Start a live class")
        secret = starter.entries["room/teacher"].split()[1]
        address = f"join?room={codes.code_of(secret)}"
        phones = [stack.enter_context(Client(server.url)) for _ in range(PHONES)]
        began = time.monotonic()
        list(pool.map(lambda phone: phone.open(address).until("You are"), phones))
        joining = time.monotonic() - began
        teacher = stack.enter_context(Client(server.url, entries=starter.entries)).open(FIRST)
        room = Class(teacher, phones, pool, Store(f"sqlite:///{server.rooms}"), secret)
        rows = [
            *room.ask("A choice", "mse", "double", "Square the residual", _choose),
            *room.ask("A number", "mse", "small", "Work one out yourself", _type),
            *room.ask("A line", "least-squares", "close", "Make the squares small", _draw),
        ]
        before = cpu_seconds(server)
        time.sleep(5)
        idle = (cpu_seconds(server) - before) / 5
        memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
        return [
            ("All join at once", f"{joining:.0f} s", "", ""),
            *rows,
            ("Memory", f"{memory:.0f} MB", "450 MB", ""),
            ("CPU while nothing happens", f"{idle:.0%} of a core", "", ""),
            *_drag(server, teacher),
        ]


class Class:
    def __init__(
        self,
        teacher: Client,
        phones: list[Client],
        pool: ThreadPoolExecutor,
        store: Store,
        secret: str,
    ) -> None:
        self.teacher, self.phones, self.pool = teacher, phones, pool
        self.store, self.secret = store, secret

    def ask(self, name: str, path: str, ask: str, title: str, vote: Vote) -> Iterator[Row]:
        arrivals = self.pool.map(lambda phone: phone.until(title) and time.monotonic(), self.phones)
        began = time.monotonic()
        self.teacher.open(f"{path}?present=1&ask={ask}")
        yield _row(f"{name}: the step to the phones", [end - began for end in arrivals], 1.5)

        dice = [random.Random(number) for number in range(PHONES)]
        began = time.monotonic() + 1
        due = [began + die.uniform(0, WINDOW) for die in dice]

        def answer(phone: Client, die: random.Random, when: float) -> str:
            time.sleep(max(0, when - time.monotonic()))
            sent = vote(phone, die)
            phone.until("✓ Sent")
            return sent

        sent = self.pool.map(answer, self.phones, dice, due)
        counted: list[float] = []
        while len(counted) < PHONES:
            self.teacher.hear()
            (count,) = re.findall(r'data-answered="(\d+)"', self.teacher.html)
            counted += [time.monotonic()] * (int(count) - len(counted))
        answers = list(sent)
        stored = self.store.answers(self.secret, f"answer/{path}/{ask}")
        code = codes.code_of(self.secret)
        seats = [self.store.seat(code, phone.entries["room/learner"]) for phone in self.phones]
        if len(stored) != PHONES or [seat and seat.vote for seat in seats] != answers:
            raise AssertionError("A vote was lost, doubled or changed.")
        yield _row(f"{name}: a vote to the projector", np.subtract(counted, sorted(due)), 1)


def _choose(phone: Client, dice: random.Random) -> str:
    (radio,) = phone.all("radio")
    index = dice.randrange(len(radio.options))
    phone.send(radio.id, string_value=radio.options[index])
    return ["add", "twice", "four"][index]


def _type(phone: Client, dice: random.Random) -> str:
    number = str(dice.randrange(1, 30))
    phone.fill(phone.all("text_input")[0].id, number)
    phone.send(phone.all("button")[0].id, trigger_value=True)
    return number


def _draw(phone: Client, dice: random.Random) -> str:
    place = lessons()["least-squares"].find({"ask": "close"})
    assert place
    line = {"height": round(dice.uniform(17, 23), 1), "tilt": round(dice.uniform(-7, -2), 1)}
    phone.edit_board(link := place.board(False).link(**line))
    return link


def _drag(server: Server, teacher: Client) -> Iterator[Row]:
    with chromium() as browser:
        page = browser.new_page(**PROJECTOR, base_url=server.url)
        secret = {"mselab/1/room/teacher": teacher.entries["room/teacher"]}
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(secret)})")
        open_board(page, "/least-squares?present=1&ask=close")
        page.locator(f'.b-crowd[data-boards="{PHONES}"]').wait_for()
        yield from drag_rows(page, f"{PHONES} lines drawn")


def _row(name: str, seconds: list[float] | np.ndarray, target: float) -> Row:
    return f"{name}, p95", f"{np.percentile(seconds, 95):.2f} s", f"{target} s", ""
