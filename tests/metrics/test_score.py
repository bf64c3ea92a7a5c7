import json
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics import METRICS, InputError, score

CASES = json.loads((Path(__file__).parents[1] / "data/pairs.json").read_text())
eighths = st.integers(-80_000, 80_000).map(lambda k: k / 8)  # exact in binary
pairs = st.lists(st.tuples(eighths, eighths), min_size=1, max_size=30).map(np.array)
each_metric = pytest.mark.parametrize("key", [k for k in METRICS if not METRICS[k].relative])


def same(value):
    return pytest.approx(value, rel=1e-10, abs=1e-10, nan_ok=True)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_case(case):
    columns = [case["actual"], case["predicted"]]
    if "dtype" in case:
        columns = [np.array(column, dtype=case["dtype"]) for column in columns]
    if case["expect"] == "error":
        with pytest.raises(InputError):
            score(*columns)
        return
    scores = score(*columns, p=case.get("p"))
    assert scores.dropped == len(case["actual"]) - case["expect"]["n"]
    for key, expected in case["expect"].items():
        if expected == "undefined":
            assert math.isnan(getattr(scores, key))
            assert scores.undefined[key]
        else:
            assert getattr(scores, key) == pytest.approx(expected, rel=case["rtol"], abs=0)


@given(pairs)
def test_agrees_with_exact_fractions(rows):
    exact = [(Fraction(y), Fraction(y) - Fraction(y_hat)) for y, y_hat in rows]
    mean = sum(y for y, _ in exact) / len(exact)
    sse, sst = sum(r * r for _, r in exact), sum((y - mean) ** 2 for y, _ in exact)
    scores = score(*rows.T)
    assert scores.mse == same(float(sse / len(exact)))
    assert scores.mae == same(float(sum(abs(r) for _, r in exact) / len(exact)))
    assert scores.r2 == same(float(1 - sse / sst) if sst else math.nan)


@each_metric
@given(pairs, st.randoms(use_true_random=False), eighths)
def test_order_and_shift_change_nothing(key, rows, random, shift):
    moved = rows[random.sample(range(len(rows)), len(rows))] + shift * 1e6
    assert getattr(score(*moved.T, p=1), key) == same(getattr(score(*rows.T, p=1), key))


@each_metric
@given(pairs, st.sampled_from([-3, 0.5, 1000]))
def test_scale_follows_the_stated_unit(key, rows, factor):
    expected = getattr(score(*rows.T, p=1), key) * abs(factor) ** METRICS[key].power
    assert getattr(score(*(rows * factor).T, p=1), key) == same(expected)


@given(pairs)
def test_mae_is_at_most_rmse(rows):
    scores = score(*rows.T)
    assert scores.mae <= scores.rmse * (1 + 1e-15)


@pytest.mark.parametrize(("size", "word"), [(1e200, "large"), (1e-200, "small")])
def test_only_the_scores_that_do_not_fit_are_undefined(size, word):
    scores = score(np.array([1, 3, 5]) * size, np.array([2, 2, 4]) * size)
    assert word in scores.undefined["mse"]
    assert (scores.mae / size, scores.rmse / size, scores.r2) == same((1, 1, 1 - 3 / 8))


def test_a_residual_past_the_largest_float():
    scores = score([1.5e308, 0, 0, 0], [-1.5e308, 0, 0, 0])
    assert (scores.mae, scores.rmse) == same((0.75e308, 1.5e308))
    assert scores.r2 == same(1 - 4 / 0.75)


def test_equal_decimals_have_no_r2():
    assert "all equal" in score([0.1] * 3, [0.2, 0.1, 0.3]).undefined["r2"]


@pytest.mark.parametrize(
    "actual",
    [
        pd.Series([1, None, 3], dtype="Int64", index=[9, 8, 7]),
        np.ma.array([1, 99, 3], mask=[0, 1, 0]),
        [1, pd.NA, Fraction(3)],
    ],
)
def test_every_kind_of_missing_value_is_dropped(actual):
    scores = score(actual, [2, 2, 6])
    assert (scores.n, scores.dropped, scores.mse) == (2, 1, 5)


@pytest.mark.parametrize(
    ("actual", "message"),
    [
        ([1, math.inf], "Row 2 .* infinite"),
        ([1, "2"], "Row 2 .* not a number"),
        ([True, False], "not a number"),
        ([1, 2j], "not a number"),
        (pd.to_datetime(["2020-01-01", "2020-01-02"]), "not a number"),
        ([1, 10**400], "too large"),
        ([[1, 2], [3, 4]], "one column"),
        ([[1], [3, 4]], "one list"),
        (5, "one list"),
        ([1, 2, 3], "3 actual values but 2"),
    ],
)
def test_bad_values_are_refused(actual, message):
    with pytest.raises(InputError, match=message):
        score(actual, [1, 2])


@pytest.mark.parametrize("p", [-1, 1.5, "2", True])
def test_bad_p_is_refused(p):
    with pytest.raises(InputError, match="whole number"):
        score([1, 2], [1, 2], p=p)


@pytest.mark.parametrize("offset", [0, 10**12])
def test_long_columns_agree_with_whole_number_arithmetic(offset):
    random, n = np.random.default_rng(0), 50_001
    actual = np.arange(n) + random.integers(0, 99, n)  # a trend, so that blocks differ in mean
    misses = random.integers(-9000, 9000, n)
    y, sse = actual.tolist(), sum(miss**2 for miss in misses.tolist())
    sst = sum(value**2 for value in y) - Fraction(sum(y) ** 2, n)
    scores = score(actual + offset, actual + offset - misses)
    assert scores.sse == sse
    assert scores.mae == pytest.approx(sum(map(abs, misses.tolist())) / n, rel=1e-14)
    assert scores.r2 == pytest.approx(float(1 - sse / sst), rel=1e-14)
