"""Time `fit` and `simulate_sse` against statsmodels, and held-out error against scikit-learn.

Both sides use the same rows, and give training and test MSE. Their test MSEs must agree.
Those rows count CPU time on one thread, as the app runs, which other programs disturb the least.
"""

import time
import timeit
from collections.abc import Callable

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn import linear_model, model_selection  # type: ignore[import-untyped]
from threadpoolctl import threadpool_limits

from metrics import cross_validate, fit, hold_out, simulate_sse

Row = tuple[str, str, str, str]
HEADER = ("measure", "MSE Lab", "peer", "ratio")


def measure() -> list[Row]:
    """Rows of (measure, ours, the peer, how many times as fast)."""
    random = np.random.default_rng(0)

    def numeric(n: int, p: int) -> tuple[pd.DataFrame, str]:
        names = [f"x{i}" for i in range(p)]
        table = pd.DataFrame(random.standard_normal((n, p + 1)), columns=["y", *names])
        return table, "y ~ " + " + ".join(names)

    grouped = numeric(100_000, 1)[0].assign(
        city=random.choice([f"City {i}" for i in range(10)], 100_000),
        store=random.choice([f"Store {i}" for i in range(4)], 100_000),
    )
    return [
        _fit_row("Fit 32 × 12", *numeric(32, 12), repeat=50),
        _fit_row("Fit 100,000 × 10", *numeric(100_000, 10), repeat=7),
        _fit_row("Fit 100,000 rows, 10 × 4 categories", grouped, "y ~ x0 + city * store", repeat=3),
        _simulation_row(n=10, p=2),
        _simulation_row(n=100, p=10),
        *_held_out_rows("32 × 3", *numeric(32, 3), repeat=20),
        *_held_out_rows("100,000 × 10", *numeric(100_000, 10), repeat=5),
        *_held_out_rows("1,000,000 × 7", *numeric(1_000_000, 7), repeat=3),
    ]


def _held_out_rows(size: str, table: pd.DataFrame, formula: str, repeat: int) -> list[Row]:
    x, y = table.drop(columns="y"), table["y"]

    def row(name: str, ours: Callable[[], float], splits: object) -> Row:
        def peer() -> float:
            model, scoring = linear_model.LinearRegression(), "neg_mean_squared_error"
            scores = model_selection.cross_validate(
                model, x, y, cv=splits, scoring=scoring, return_train_score=True
            )
            return -float(scores["test_score"].mean())

        with threadpool_limits(1):
            assert np.isclose(ours(), peer())
            times = [_seconds(work, repeat, time.process_time) for work in (ours, peer)]
        return _row(f"{name}, {size}, against scikit-learn", *times)

    split = model_selection.ShuffleSplit(1, test_size=0.2, random_state=0)
    folds = model_selection.KFold(5, shuffle=True, random_state=0)
    return [
        row("Test split", lambda: hold_out(table, formula).test_mse, split),
        row("5 folds", lambda: cross_validate(table, formula).test_mse, folds),
    ]


def _fit_row(name: str, table: pd.DataFrame, formula: str, repeat: int) -> Row:
    ours = _seconds(lambda: fit(table, formula).scores.sse, repeat)
    return _row(name, ours, _seconds(lambda: smf.ols(formula, table).fit().ssr, repeat))


def _simulation_row(n: int, p: int, samples: int = 5000) -> Row:
    def loop() -> list[float]:
        random = np.random.default_rng(0)
        design = sm.add_constant(random.standard_normal((n, p)))
        truth = design.sum(axis=1)
        return [sm.OLS(truth + random.standard_normal(n), design).fit().ssr for _ in range(samples)]

    ours = _seconds(lambda: simulate_sse(n, p, samples), repeat=10)
    return _row(f"Simulate {samples:,} samples, n = {n}, p = {p}", ours, _seconds(loop, repeat=2))


def _seconds(
    work: Callable[[], object], repeat: int, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The best run, which is the one least disturbed by other programs."""
    return min(timeit.repeat(work, timer=clock, number=1, repeat=repeat))


def _row(name: str, ours: float, peer: float) -> Row:
    return name, f"{ours * 1e3:,.1f} ms", f"{peer * 1e3:,.1f} ms", f"{peer / ours:.1f}×"
