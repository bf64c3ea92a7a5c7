"""A real server and a real browser, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[1]
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def chromium_path():
    return os.environ.get("MSELAB_CHROMIUM") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(url):
    with _DIRECT.open(url, timeout=5) as response:
        return response.read()


def mselab(port):
    return [sys.executable, ROOT / "cli.py", "--no-browser", "--port", port]


def streamlit_run(script, *options, python=sys.executable):
    """A command for `Server` that runs a script as a plain Streamlit host would."""
    start = [python, "-m", "streamlit", "run", script, "--server.headless", "true", *options]
    return lambda port: [*start, "--server.address", "127.0.0.1", "--server.port", port]


class Server:
    """Runs `command(port)` on loopback. After `kill`, `start` brings it back on the same port."""

    def __init__(self, command=mselab, *, prefix="", cwd=ROOT, env=None):
        self.port, self.command, self.cwd = free_port(), command, cwd
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self.env = os.environ | (env or {})
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115

    def start(self):
        command = [str(part) for part in self.command(self.port)]
        self.process = subprocess.Popen(
            command, cwd=self.cwd, env=self.env, stdout=self._log, stderr=subprocess.STDOUT
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                fetch(f"{self.url}/_stcore/health")
                return self
            except OSError:
                time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def output(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._log.close()
