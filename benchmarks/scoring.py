"""`score` and `score_file` beside scikit-learn and pandas, and the memory that reading takes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn import metrics as sklearn_metrics  # type: ignore[import-untyped]

from metrics import score, score_file

SIZES = (1_000, 100_000, 1_000_000)

# Run in a process of its own, as a peak never falls. Linux only.
_PEAK = """
import re, sys, pathlib, pandas, metrics
def kilobytes(field):
    return int(re.search(field + r":\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
before = kilobytes("VmRSS")
{call}(sys.argv[1])
print(kilobytes("VmHWM") - before)
"""


def four_calls(actual: ArrayLike, predicted: ArrayLike) -> None:
    sklearn_metrics.mean_absolute_error(actual, predicted)
    sklearn_metrics.mean_squared_error(actual, predicted)
    sklearn_metrics.root_mean_squared_error(actual, predicted)
    sklearn_metrics.r2_score(actual, predicted)


def read_and_four_calls(path: Path) -> None:
    frame = pd.read_csv(path)
    four_calls(frame["actual"], frame["predicted"])


def race(name: str, *calls: Callable[[], object], rounds: int) -> tuple[str, str, str, str]:
    """The best time of ours and of the peer. They take turns, so that both meet the same load."""
    best = [float("inf")] * 2
    for _ in range(rounds):
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], 1000 * (time.perf_counter() - start))
    ours, peer = best
    return name, f"{ours:.3g} ms", f"{peer:.3g} ms", f"{peer / ours:.1f}× as fast"


def peak_megabytes(call: str, path: Path) -> float:
    command = [sys.executable, "-c", _PEAK.format(call=call), str(path)]
    return int(subprocess.check_output(command, cwd=Path(__file__).parents[1])) / 1024


def memory(name: str, path: Path) -> tuple[str, str, str, str]:
    ours, peer = (peak_megabytes(c, path) for c in ("metrics.score_file", "pandas.read_csv"))
    name = f"Peak memory added by `score_file`, {name}"
    return name, f"{ours:.0f} MB", f"{peer:.0f} MB", f"{ours / peer:.1f}× as much"


def predictions(random: np.random.Generator, size: int) -> pd.DataFrame:
    actual = random.normal(300, 80, size).round(2)
    predicted = (actual + random.normal(0, 25, size)).round(4)
    return pd.DataFrame({"actual": actual, "predicted": predicted})


def measure() -> list[tuple[str, str, str, str]]:
    """Rows of (measure, ours, peer, ratio)."""
    random = np.random.default_rng(0)
    arrays, files, peaks = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        for size in SIZES:
            frame = predictions(random, size)
            actual, predicted = (frame[name].to_numpy() for name in frame)
            frame.to_csv(path, index=False)
            rows, rounds = f"{size:,} rows", max(7, 200_000 // size)
            calls = (partial(call, actual, predicted) for call in (score, four_calls))
            arrays.append(race(f"`score`, {rows}", *calls, rounds=rounds))
            reads = (partial(call, path) for call in (score_file, read_and_four_calls))
            files.append(race(f"`score_file`, {rows}", *reads, rounds=rounds))
            if sys.platform == "linux":
                peaks.append(memory(rows, path))
        if sys.platform == "linux":
            inputs = {f"x{n}": random.integers(100, 999, len(frame)) for n in range(8)}
            frame.assign(**inputs).to_csv(path, index=False)
            peaks.append(memory(f"{rows} × 10 columns, {path.stat().st_size >> 20} MB", path))
    return arrays + files + peaks
