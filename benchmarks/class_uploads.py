"""A whole class on the Your data page: the server's memory, and what a learner on /mse feels.

Each case has a fresh server. Its visitors have websockets on loopback, send their files at the same
moment, and must each get a result. Meanwhile a learner reloads /mse's content five times a second,
and each reply is timed. The last case waits, with no new visitor, until the memory is back
within 40 MB of where it started and no temporary file is open. Linux only.
"""

import io
import re
import secrets
import threading
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.client import Client
from tests.harness import Server, get

HEADER = ("A class at once", "server's peak memory", "reply on /mse: p95, slowest", "time")
_PATIENCE = 900  # seconds
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Uploader(Client):
    session, was_told = "", False

    def _take(self, message: ForwardMsg) -> bool:
        self.session = message.new_session.initialize.session_id or self.session
        self.was_told |= "Please wait" in message.delta.new_element.html.body
        return super()._take(message)

    def upload(self, content: bytes) -> None:
        with get(f"{self.url}/_stcore/health") as response:
            cookie = response.headers["Set-Cookie"].partition(";")[0]
        file, edge = secrets.token_hex(8), secrets.token_hex(16)
        start = f'--{edge}\r\nContent-Disposition: form-data; name="f"; filename="data"\r\n\r\n'
        parts = [start.encode(), content, f"\r\n--{edge}--\r\n".encode()]
        headers = {
            "Cookie": cookie,
            "X-Xsrftoken": cookie.partition("=")[2],
            "Content-Type": f"multipart/form-data; boundary={edge}",
            "Content-Length": str(sum(map(len, parts))),
        }
        address = f"{self.url}/_stcore/upload_file/{self.session}/{file}"
        _DIRECT.open(urllib.request.Request(address, parts, headers, method="PUT")).close()
        state = {"uploaded_file_info": [{"file_id": file, "name": "data", "size": len(content)}]}
        self.set(self.all("file_uploader")[0].id, file_uploader_state_value=state)
        self._run()  # as a browser does, once it has noted the table's name
        shown = "".join(html.body for html in self.all("html"))
        if "Sample:" in shown or "What it says" not in shown:
            raise AssertionError(f"An upload was not scored: {shown[-500:]}")


def table(rows: int, inputs: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    actual = random.normal(300, 80, rows).round(2)
    predicted = (actual + random.normal(0, 25, rows)).round(4)
    others = {f"x{n}": random.integers(100, 999, rows) for n in range(inputs)}
    return pd.DataFrame({"actual": actual, "predicted": predicted, **others})


def megabytes(server: Server, field: str) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6


@contextmanager
def learner(server: Server) -> Iterator[list[float]]:
    """Gives the seconds that each of the learner's replies took."""
    replies: list[float] = []
    stop = threading.Event()

    def study(client: Client) -> None:
        while not stop.wait(0.2):
            start = time.perf_counter()
            client.open("mse")
            replies.append(time.perf_counter() - start)

    with Client(server.url, timeout=_PATIENCE) as client, ThreadPoolExecutor(1) as pool:
        studying = pool.submit(study, client.open("mse"))
        try:
            yield replies
        finally:
            stop.set()
        studying.result()


def at_once(name: str, content: bytes, count: int) -> tuple[str, ...]:
    with Server() as server, ExitStack() as stack, ThreadPoolExecutor(count) as pool:
        visitors = [Uploader(server.url, timeout=_PATIENCE) for _ in range(count)]
        for visitor in visitors:
            stack.enter_context(visitor).open("your-data")
        with learner(server) as replies:
            start = time.perf_counter()
            list(pool.map(lambda visitor: visitor.upload(content), visitors))
            seconds = time.perf_counter() - start
        told = sum(visitor.was_told for visitor in visitors)
        return (
            f"{count} {name} of {len(content) / 1e6:.0f} MB; {told} told to wait",
            f"{megabytes(server, 'VmHWM'):.0f} MB",
            f"{np.percentile(replies, 95):.2f} s, {max(replies):.2f} s",
            f"{seconds:.0f} s",
        )


def reloading(content: bytes, times: int) -> list[tuple[str, ...]]:
    with Server() as server:
        with Client(server.url) as first:
            first.open("your-data")
        before, start = megabytes(server, "VmRSS"), time.perf_counter()
        for _ in range(times):
            with Uploader(server.url, timeout=_PATIENCE) as visitor:
                visitor.open("your-data").upload(content)
        left, peak = time.perf_counter(), megabytes(server, "VmHWM")

        def holds_tables() -> bool:
            # The server's own log is a temporary file too, on descriptors 1 and 2.
            links = Path(f"/proc/{server.process.pid}/fd").iterdir()
            files = [fd for fd in links if int(fd.name) > 2 and "deleted" in str(fd.resolve())]
            return bool(files) or megabytes(server, "VmRSS") > before + 40

        while holds_tables() and time.perf_counter() - left < 400:
            time.sleep(2)
        name = f"one visitor uploads {len(content) / 1e6:.0f} MB and reloads, {times} times"
        after = f"… then leaves: {before:.0f} MB before, {megabytes(server, 'VmRSS'):.0f} MB after"
        return [
            (name, f"{peak:.0f} MB", "", f"{left - start:.0f} s"),
            (after, "", "", f"{time.perf_counter() - left:.0f} s"),
        ]


def measure() -> list[tuple[str, ...]]:
    commas = table(320_000, 0).to_csv(index=False, sep=";", decimal=",").encode()
    table(46_000, 6).to_excel(workbook := io.BytesIO(), index=False)
    return [
        at_once("files with decimal commas", commas, 30),
        at_once("workbooks", workbook.getvalue(), 30),
        at_once("files", table(950_000, 8).to_csv(index=False).encode(), 5),
        *reloading(table(840_000, 8).to_csv(index=False).encode(), 8),
    ]
