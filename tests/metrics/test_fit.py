import json
import math
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

from metrics import InputError, fit

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/data/fits.json").read_text())
MTCARS = pd.read_csv(ROOT / "assets/data/mtcars.csv", index_col="model")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_case(case):
    inline = "columns" in case
    table = pd.DataFrame(case["columns"]) if inline else pd.read_csv(ROOT / case["data"])
    model, expect = fit(table, case["formula"]), dict(case["expect"])
    tolerance = {"rel": case["rtol"], "abs": case["atol"], "nan_ok": True}
    coefficients = pd.Series(expect.pop("coefficients"), dtype=float)
    assert list(model.coefficients.index) == list(coefficients.index)
    assert list(model.coefficients) == pytest.approx(list(coefficients), **tolerance)
    assert model.aliased == list(coefficients.index[coefficients.isna()])
    assert (model.rank, model.df_residual) == (expect.pop("rank"), expect.pop("df_residual"))
    for key, expected in expect.items():
        if expected == "undefined":
            assert math.isnan(getattr(model.scores, key))
            assert model.scores.undefined[key]
        else:
            assert getattr(model.scores, key) == pytest.approx(expected, **tolerance)


@pytest.mark.parametrize(
    ("degree", "training", "left_out"),
    [
        (1, 3.740, 4.154),
        (2, 2.930, 3.250),
        (3, 2.903, 3.252),
        (4, 2.902, 7.824),
        (5, 2.892, 25.322),
    ],
)
def test_polynomials_in_hp(degree, training, left_out):
    model = fit(MTCARS, "mpg ~ " + " + ".join(f"I(hp^{k + 1})" for k in range(degree)))
    assert (model.scores.rmse, model.cv_rmse) == pytest.approx((training, left_out), abs=5e-4)
    assert model.cv_undefined == ""
    assert np.abs(model.loo_residuals).idxmax() == "Maserati Bora" or degree < 4


@given(
    st.integers(0, 2**32),
    st.sampled_from([40, 300, 5000]),
    st.sampled_from(["x", "x * z", "x + I(x^2) + z", "g", "g * x", "g + flag + z", "g:x", "."]),
    st.sampled_from(["", " - 1"]),
)
def test_agrees_with_statsmodels(seed, n, terms, intercept):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(n, 3)), columns=["y", "x", "z"])
    table = table * 10 ** random.uniform(-1, 2, 3) + random.normal(size=3)
    table = table.mask(random.random((n, 3)) < 0.03)
    table["g"], table["flag"] = np.resize(list("bca"), n), np.resize([True, False], n)
    model = fit(table, f"y ~ {terms}{intercept}")
    peer = smf.ols(f"y ~ {terms.replace('^', '**').replace('.', 'x+z+g+flag')}{intercept}", table)
    peer = peer.fit(method="qr")
    assert (model.df_residual, model.scores.dropped) == (peer.df_resid, n - peer.nobs)
    assert model.residuals.index.equals(peer.resid.index)
    assert (model.scores.sse, model.scores.mse_unbiased) == pytest.approx((peer.ssr, peer.scale))
    for ours, theirs in [
        (model.fitted, peer.fittedvalues),
        (model.residuals, peer.resid),
        (model.loo_residuals, peer.get_influence().resid_press),
        (model.predict(table)[model.fitted.index], peer.fittedvalues),
        (model.design @ model.coefficients, peer.fittedvalues),
        # The two order their columns differently.
        (sorted(model.coefficients), sorted(peer.params)),
        (sorted(model.standard_errors), sorted(peer.bse)),
        (sorted(model.t_values), sorted(peer.tvalues)),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-8)


def test_a_row_of_leverage_one_has_no_left_out_residual():
    model = fit(MTCARS, "mpg ~ factor(carb)")
    assert list(MTCARS.index[model.loo_residuals.isna()]) == ["Ferrari Dino", "Maserati Bora"]
    assert math.isnan(model.cv_rmse)
    assert model.cv_undefined.startswith("2 rows")


@pytest.mark.parametrize("formula", ["mpg ~ hp + one", "mpg ~ 0 + factor(am) + hp + one"])
def test_a_column_that_is_constant_but_for_rounding_is_aliased(formula):
    table = MTCARS.assign(one=(MTCARS.wt + 0.1) - MTCARS.wt + 0.9)
    assert table.one.nunique() > 1
    assert fit(table, formula).aliased == ["one"]


def test_a_shifted_copy_is_aliased_despite_its_rounding():
    assert fit(MTCARS.assign(time=1.8e9 + MTCARS.wt), "mpg ~ time + wt").aliased == ["wt"]


@pytest.mark.parametrize(("start", "step"), [(1.8e9, 1), (1.8e12, 1), (1.8e18, 2**20)])
def test_timestamps_are_not_aliased(start, step):
    model = fit(MTCARS.assign(time=start + step * MTCARS.hp), "mpg ~ time")
    assert model.coefficients["time"] * step == pytest.approx(-0.06822827807156365, rel=1e-12)


def test_a_response_far_from_zero_keeps_its_digits():
    table = pd.DataFrame({"x": [0, 1, 2, 3, 4], "y": 1e15 + np.array([5, 8, 9, 14, 16])})
    assert fit(table, "y ~ x").scores.sse == pytest.approx(2.8, rel=1e-12)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_units_change_no_t_value(unit):
    model = fit(MTCARS[["mpg", "hp"]] * unit, "mpg ~ hp")
    assert list(model.t_values) == pytest.approx([18.421246, -6.742389])  # from R


def test_an_exact_fit_has_no_error_and_a_nearly_exact_one_has():
    table = MTCARS.assign(y=0.1 + 0.7 * MTCARS.wt - MTCARS.qsec / 3)
    exact = fit(table, "y ~ wt + qsec")
    assert (exact.scores.sse, exact.scores.r2, exact.cv_rmse) == (0, 1, 0)
    assert exact.t_values.isna().all()
    near = fit(table.assign(y=table.y + 1e-11 * table.mpg), "y ~ wt + qsec")
    assert near.scores.sse == pytest.approx(195.4636e-22, rel=1e-3, abs=0)  # R: mpg ~ wt + qsec


def test_more_columns_than_rows():
    model = fit(MTCARS.iloc[2:5], "mpg ~ hp + wt + qsec + disp")
    assert (model.aliased, model.df_residual, model.scores.sse) == (["qsec", "disp"], 0, 0)
    assert model.standard_errors.isna().all()


def test_a_model_with_no_coefficient_predicts_zero():
    model = fit(pd.DataFrame({"y": [1, 2, 2]}), "y ~ 0")
    assert (model.rank, model.scores.mse_unbiased, list(model.fitted)) == (0, 3, [0, 0, 0])


def test_only_used_columns_drop_rows():
    table = pd.DataFrame({"y": [1, 2, None, 4, 6], "g": ["a", "b", "c", None, "b"], "z": None})
    model = fit(table.set_axis(list("vwxyz")), "y ~ . - z")
    assert (model.response, model.columns, model.scores.dropped) == ("y", ["y", "g"], 2)
    assert model.fitted.to_dict() == pytest.approx({"v": 1, "w": 4, "z": 4})
    assert model.design.to_dict("list") == {"(Intercept)": [1, 1, 1], "gb": [0, 1, 1]}


def test_the_fit_and_its_table_leave_each_other_alone():
    table = MTCARS.copy()
    model = fit(table, "mpg ~ wt")
    assert table.equals(MTCARS)
    table.loc[:, "wt"] = 0.0
    assert model.design.wt.equals(MTCARS.wt)


def test_predict():
    table = pd.DataFrame({"x": [0, 1, 0, 1], "k": [4, 4, 6, 6], "y": [1, 3, 11, 13]})
    model = fit(table, "y ~ x + I(x^2) + factor(k)")
    new = pd.DataFrame({"k": [6.0, None, 4.0], "x": [10, 1, -1]})
    assert list(model.predict(new)) == pytest.approx([31, math.nan, -1], nan_ok=True)
    assert model.predict(new[:0]).shape == (0,)
    for bad, message in [
        (new.assign(k=8), "k has the value “8”"),
        (new.assign(x="a"), "x must hold numbers"),
        (new[["k"]], "no column named x"),
    ]:
        with pytest.raises(InputError, match=message):
            model.predict(bad)


@pytest.mark.parametrize(
    ("x", "formula", "message"),
    [
        (["a", "b", "a"], "x ~ y", "x must hold numbers"),
        (["a", "b", "a"], "y ~ I(x^2)", "x must hold numbers"),
        (["a", None, "a"], "y ~ x", "two or more values"),
        ([None, 1, np.inf], "y ~ x", "Row 3 of x is infinite"),
        ([1, -np.inf, 2], "x ~ y", "Row 2 of x is infinite"),
        ([1, 2, 1e200], "y ~ I(x^2)", "too large"),
        ([1, 2, 1e120], "y ~ x:I(x^2)", "too large"),
        ([0, 5e-324, 0], "y ~ x", "too large"),
        ([1, 0, 2], "y ~ I(x^-1)", "no value in a row that holds 0"),
        ([1, -4, 2], "y ~ I(x^0.5)", "no value in a row that holds -4"),
        ([None] * 3, "y ~ x", "x is empty"),
        (pd.date_range("2020", periods=3), "y ~ x", "dates"),
    ],
)
def test_unusable_values_are_named(x, formula, message):
    with pytest.raises(InputError, match=message):
        fit(pd.DataFrame({"x": x, "y": [1, 2, 4]}), formula)


def test_a_repeated_column_name_matters_only_when_used():
    table = MTCARS[["mpg", "hp", "wt", "wt"]]
    assert fit(table, "mpg ~ hp").rank == 2
    with pytest.raises(InputError, match="More than one column is named wt"):
        fit(table, "mpg ~ .")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ factor(y2)", "60,000 different values"),
        ("y ~ factor(k) * y2", "400 columns"),
        ("y ~ factor(k)", "12,000,000 cells"),
    ],
)
def test_limits_come_before_the_matrix(formula, message):
    rows = np.arange(60_000)
    table = pd.DataFrame({"y": rows, "y2": rows, "k": rows % 200})
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            fit(table, formula)
        assert tracemalloc.get_traced_memory()[1] < 10e6
    finally:
        tracemalloc.stop()


def test_a_large_fit_holds_one_matrix():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(50_000, 40))).add_prefix("x")
    tracemalloc.start()
    try:
        assert fit(table, "x0 ~ .").cv_rmse == pytest.approx(1, abs=0.02)
        assert tracemalloc.get_traced_memory()[1] < 1.5 * 8 * table.size
    finally:
        tracemalloc.stop()
