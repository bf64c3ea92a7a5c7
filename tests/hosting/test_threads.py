"""Each visitor has a thread already, so a matrix product must use no more."""

import pytest

from tests.client import Client
from tests.harness import ROOT, Server, mselab, streamlit_run

# A lesson that reports from a visitor's own thread, when Explore is drawn.
PROBE = """
from dataclasses import replace
from threadpoolctl import threadpool_info

example_lesson = lesson

def idea(values):
    return [f"Threads: {set(pool['num_threads'] for pool in threadpool_info())}"]

def lesson(example):
    return replace(example_lesson(example), idea=idea)
"""


@pytest.mark.parametrize(
    "command", [mselab, streamlit_run("streamlit_app.py")], ids=["mselab", "streamlit run"]
)
def test_blas_has_one_thread_for_every_visitor(command, tmp_path):
    example = (ROOT / "docs/example_lesson.py").read_text(encoding="utf-8")
    (tmp_path / "probe.py").write_text(example + PROBE, encoding="utf-8")
    env = {"MSELAB_LESSONS": str(tmp_path), "OPENBLAS_NUM_THREADS": "2"}
    with Server(command, env=env) as server:
        for _ in range(2):
            with Client(server.url) as client:
                assert "Threads: {1}" in client.open("worst-error?explore=1").text
