"""A PostgreSQL server of the tests' own, on loopback, in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.harness import free_port


@contextmanager
def postgres():
    """Gives its URL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    path = os.pathsep.join([os.environ["PATH"], *map(str, debian)])
    if not (program := shutil.which("pg_ctl", path=path)):
        pytest.skip("no PostgreSQL (pg_ctl) on PATH")
    user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None  # it refuses root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(*words):
            command = [program, "--silent", "--pgdata", "data", *words]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        port = free_port()
        control("init", "-o", "--username mselab --auth trust --encoding UTF8 --no-sync")
        settings = f"-p {port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        control("start", "--wait", "--log", "log", "-o", settings)
        try:
            yield f"postgresql://mselab@127.0.0.1:{port}/postgres"
        finally:
            control("stop", "--mode", "immediate")
