"""A real server and a real browser, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import tomllib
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


def get(url, headers=None):
    return _DIRECT.open(urllib.request.Request(url, headers=headers or {}), timeout=30)


def fetch(url):
    with get(url) as response:
        return response.read()


def mselab(port, *options):
    return [sys.executable, ROOT / "cli.py", "--no-browser", "--port", port, *options]


def copy_app(folder):
    """Copy what a host needs of the checkout, as it is now, and return the folder."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packaged = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    for name in [*packaged, "pyproject.toml", "requirements.txt", "README.md"]:
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    return folder


def streamlit_run(script, *options, python=sys.executable):
    """A command for `Server` that runs a script as a plain Streamlit host would."""
    start = [python, "-m", "streamlit", "run", script, "--server.headless", "true", *options]
    return lambda port: [*start, "--server.address", "127.0.0.1", "--server.port", port]


class Server:
    """Runs `command(port)` on loopback. After `kill`, `start` brings it back on the same port."""

    def __init__(self, command=mselab, *, prefix="", cwd=ROOT, env=None):
        self.port, self.command, self.cwd = free_port(), command, cwd
        self.url = f"http://127.0.0.1:{self.port}{prefix}"
        self._data = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.rooms = Path(self._data.name, "rooms", "rooms.sqlite3")  # never the user's own
        ours = {"PYTHONUTF8": "1", "MSELAB_DATABASE_URL": f"sqlite:///{self.rooms}"}
        self.env = os.environ | ours | (env or {})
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
        self._data.cleanup()
