"""MAPE and RMSLE."""

import copy
import dataclasses
import json
import math
import pickle
import tracemalloc
from decimal import Decimal, localcontext

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_percentage_error, root_mean_squared_log_error

from metrics import Scores, fit, score
from metrics.formulas import Errors
from metrics.scoring import TOO_LARGE, TOO_SMALL

ACTUAL, PREDICTED = [300, 150, 200, 400, 500], [320, 180, 190, 410, 450]


def pairs(numbers, most=30):
    return st.lists(st.tuples(numbers, numbers), min_size=1, max_size=most).map(np.array)


def test_the_houses():
    scores = score(ACTUAL, PREDICTED)
    assert scores.mape == pytest.approx((1 / 15 + 1 / 5 + 1 / 20 + 1 / 40 + 1 / 10) / 5)
    assert scores.rmsle == pytest.approx(0.1012356, abs=5e-8)


@given(pairs(st.integers(-80_000, 80_000).filter(bool).map(lambda k: k / 8)))
def test_mape_agrees_with_scikit_learn_in_any_unit(rows):
    expected = pytest.approx(mean_absolute_percentage_error(*rows.T), rel=1e-12)
    assert [score(*(rows * unit).T).mape for unit in (1, -3, 2.0**-900)] == [expected] * 3


@given(pairs(st.integers(-7, 80_000).map(lambda k: k / 8)))
def test_rmsle_agrees_with_scikit_learn_either_way_round(rows):
    expected = pytest.approx(root_mean_squared_log_error(*rows.T), rel=1e-9)
    assert [score(*rows.T).rmsle, score(*rows.T[::-1]).rmsle] == [expected] * 2


@given(pairs(st.floats(allow_nan=False, allow_infinity=False), most=3))
def test_any_floats_give_the_exact_value_or_the_reason(rows):
    def log(y, y_hat):
        step = (y - y_hat) / (1 + y_hat)
        return step if abs(step) < 1e-20 else (1 + y).ln() - (1 + y_hat).ln()

    scores, expected = score(*rows.T), {}
    with localcontext(prec=60):
        exact = [(Decimal(y), Decimal(y_hat)) for y, y_hat in rows]
        if rows[:, 0].all():
            expected["mape"] = sum(abs((y - y_hat) / y) for y, y_hat in exact) / len(rows)
        if rows.min() > -1:
            expected["rmsle"] = (sum(log(*row) ** 2 for row in exact) / len(rows)).sqrt()
    for key, reason in [("mape", "an actual value is 0"), ("rmsle", "a value is −1 or below")]:
        if (value := expected.get(key)) is not None:
            tiny = 0 < value < np.finfo(float).tiny
            reason = TOO_LARGE if math.isinf(value) else TOO_SMALL if tiny else None
        assert scores.undefined.get(key) == reason
        wanted = math.nan if reason else float(value)
        assert getattr(scores, key) == pytest.approx(wanted, rel=1e-12, abs=0, nan_ok=True)


def test_one_row_without_a_value_is_not_dropped_and_leaves_the_other_scores():
    zero, low = score([0, 10], [0, 12]), score([5, 10], [-1, 12])
    assert (zero.n, zero.undefined["mape"]) == (2, "an actual value is 0")
    assert zero.rmsle == pytest.approx(math.log(13 / 11) / 2**0.5)
    assert (low.n, low.undefined["rmsle"]) == (2, "a value is −1 or below")
    assert low.mape == pytest.approx(0.7)
    assert score([0, 10], [None, 12]).mape == 0.2  # an incomplete pair counts in no score


def test_they_are_worked_out_only_when_read_and_only_once(monkeypatch):
    calls = []
    for key in ("mape", "rmsle"):
        monkeypatch.setattr(Errors, key, property(lambda _, key=key: calls.append(key) or 0.5))
    scores = score(ACTUAL, PREDICTED, 1)
    assert scores == score(ACTUAL, PREDICTED, 1) and not scores.undefined
    assert json.dumps(vars(scores)) == json.dumps(dataclasses.asdict(scores))
    assert Scores(**vars(scores)) == scores
    assert repr(scores).startswith("Scores(n=5, dropped=0, sse=4000.0, mae=24.0, mse=800.0, ")
    assert not calls
    assert (scores.mape, scores.mape, calls) == (0.5, 0.5, ["mape"])


def test_changing_the_input_afterwards_changes_nothing():
    actual, predicted = np.array([10.0, 20]), pd.Series([11.0, 26])
    scores = score(actual, predicted)
    actual[:], predicted[:] = 0, -5
    assert scores.mape == pytest.approx(0.2)
    assert scores.rmsle == pytest.approx(root_mean_squared_log_error([10, 20], [11, 26]))


def test_the_rows_are_freed_once_both_are_read_and_are_in_no_pickle():
    actual = np.arange(1.0, 100_001)
    tracemalloc.start()
    scores = score(actual, actual * 1.5)
    saved = pickle.dumps(scores)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert len(saved) < 1000 and held < 50_000
    assert pickle.loads(saved).mape == copy.deepcopy(scores).mape == 0.5


def test_a_fit_has_them_for_its_own_values():
    table = pd.DataFrame({"x": [1.0, 2, 3], "y": [11.0, 13, 12]})
    scores = fit(table, "y ~ x").scores
    table.loc[0, "y"] = 0
    columns = [11, 13, 12], [11.5, 12, 12.5]
    assert scores.mape == pytest.approx(mean_absolute_percentage_error(*columns))
    assert scores.rmsle == pytest.approx(root_mean_squared_log_error(*columns))
