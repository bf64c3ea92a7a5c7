"""Functions, arithmetic and transformed responses. test_fit_against_r.py has many more forms."""

import json
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

from metrics import InputError, fit
from metrics.fitting.expressions import PARAMETERS
from metrics.fitting.parser import parse

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/data/formulas.json").read_text())  # from R
TABLE = pd.read_csv(ROOT / "tests/data/formulas.csv")
MTCARS = pd.read_csv(ROOT / "assets/data/mtcars.csv")
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["formula"])


@each_case
def test_reference_case(case):
    for formula in (case["formula"], fit(TABLE, case["formula"]).r_formula):
        model = fit(TABLE, formula)
        assert list(model.coefficients.index) == list(case["coefficients"])
        assert model.coefficients.to_dict() == pytest.approx(case["coefficients"], rel=1e-9)
        assert model.scores.mse == pytest.approx(case["mse"], rel=1e-12)
    assert smf.ols(model.patsy_formula, TABLE).fit().ssr / 12 == pytest.approx(case["mse"])


@each_case
def test_a_row_is_predicted_alike_whatever_rows_come_with_it(case):
    model = fit(TABLE, case["formula"])
    for rows in ([7], [11, 0, 3]):
        new = TABLE.loc[rows].drop(columns="y")
        assert model.predict(new) == pytest.approx(list(model.fitted[rows]))


def test_predictions_beyond_the_fitted_rows():
    table = pd.DataFrame({"x": [1, 2, 3, 5], "z": [1, 0, 0, 4]})
    table["y"] = np.exp(table.x**2 / 10 + table.z)
    model = fit(table, "log(y) ~ poly(x, 2) + scale(z)")
    new = pd.DataFrame({"x": [20, None, -10], "z": [3, 1, 0]})
    assert model.predict(new) == pytest.approx([43, math.nan, 10], nan_ok=True)
    with pytest.raises(InputError, match="holds 0 in x"):
        fit(table, "y ~ log(x)").predict(new.assign(x=0))


def test_a_transformed_response_is_named_and_scored_on_its_own_scale():
    model = fit(pd.DataFrame({"y": [10, 1000, None]}), "log10(y) ~ 1")
    assert (model.response, model.transformed, model.columns) == ("log10(y)", True, ["y"])
    assert (list(model.actual), list(model.fitted), model.scores.mse) == ([1, 3], [2, 2], 1)
    assert not fit(TABLE, "y ~ log(x)").transformed


def test_centres_come_from_every_row_with_a_value():
    table = pd.DataFrame({"x": [1, 2, 3, 10, None], "y": [1, 2, 3, None, 5]})
    for formula in ("y ~ I(x - mean(x))", "y ~ scale(x)", "y ~ poly(x, 1)"):
        assert fit(table, formula).coefficients.iloc[0] == pytest.approx(4)  # y = x, at mean 4


def test_a_row_that_is_left_out_may_have_no_logarithm():
    table = pd.DataFrame({"x": [1, 10, 0], "y": [1, 2, None]})
    assert list(fit(table, "y ~ log10(x)").coefficients) == pytest.approx([1, 1])


def test_a_value_that_equals_the_mean_is_not_above_it():
    table = pd.DataFrame({"x": [0.1, 0.2, 0.3], "y": [1, 2, 4]})
    assert list(fit(table, "y ~ I(x >= mean(x))").design.iloc[:, 1]) == [0, 1, 1]  # as in R


@pytest.mark.parametrize("column", ["hp", "wt", "qsec"])
def test_a_polynomial_of_any_degree_is_accurate_or_refused(column):
    x = np.array([Fraction(str(value)) for value in MTCARS[column]])
    residual = np.array([Fraction(str(value)) for value in MTCARS.mpg])
    basis = []
    for degree in range(21):  # Gram-Schmidt, in exact fractions
        own = basis[-1] * x if basis else x**0
        for earlier in basis[-2:]:
            own = own - earlier * (own @ earlier / (earlier @ earlier))
        basis.append(own)
        residual = residual - own * (residual @ own / (own @ own))
        try:
            model = fit(MTCARS, f"mpg ~ poly({column}, {degree})")
        except InputError:
            assert degree == 0 or degree > 14
        else:
            assert model.scores.sse == pytest.approx(float(residual @ residual), rel=1e-6)


def test_levels_keep_their_own_text():
    table = pd.DataFrame({"n": ["0", "1", "3+"] * 2, "y": [1, 2, 7, 3, 4, 9]})
    assert fit(table, "y ~ factor(n)").coefficients["factor(n)3+"] == pytest.approx(6)
    assert fit(table, 'y ~ relevel(n, "3+")').coefficients.iloc[0] == pytest.approx(8)
    assert fit(table, "y ~ I(n == 1)").coefficients.iloc[1] == pytest.approx(3 - 5)


@pytest.mark.parametrize(
    "text",
    [
        "lm(y ~ log(x), data = d)",
        "lm(y ~ log(x))",
        "> model <- lm(formula = y ~\n log(x), d);  # the first model",
        "m.1 = summary(lm(data = my_table, y ~ log(x)))",
        "lm(data = d, formula = y ~ log(x))",
        "y ~ log(x), data = d",
    ],
)
def test_a_pasted_call(text):
    assert fit(TABLE, text).r_formula == "y ~ log(x)"


def test_quotes_and_minus_signs_from_slides():
    assert fit(TABLE, "y ~ relevel(g, “b”) − 1").r_formula == 'y ~ relevel(g, "b") - 1'


@pytest.mark.parametrize(
    "formula",
    [
        "lm(y ~ x, data = d, weights = w)",
        "lm(y ~ x, subset = k > 4)",
        "lm(subset = k > 4, y ~ x)",
        "lm(y ~ x, d, k > 4)",
        "lm(y ~ x, data = d[1:5, ])",
        "lm(y ~ x, data = subset(d, k > 4))",
        "glm(y ~ x, family = poisson)",
        "lm(d$y ~ d$x)",
        "cbind(y, z) ~ x",
        "y ~ offset(x)",
        "y ~ splines::ns(x, 3)",
        "y ~ g/x",
        "y ~ x %in% g",
        "y ~ x + (1 | g)",
        "y ~ x > 6",
        "y ~ I(x %% 2)",
        "y ~ poly(x, z, degree = 2)",
        "y ~ log(poly(x, 2))",
        "y ~ as.numeric(factor(k))",
        "y ~ factor(k, labels = 1)",
        "y ~ factor(k, levels = 4:8)",
        "y ~ relevel(g)",
    ],
)
def test_what_is_unsupported_is_called_so(formula):
    with pytest.raises(InputError, match="supported") as error:
        fit(TABLE, formula)
    assert "backtick" not in str(error.value)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("log(k - 4) ~ x", "log(k - 4) has no value in a row that holds 4 in k."),
        ("y ~ I(z / (x - 2))", "holds 1.5 in z and 2 in x"),
        ("y ~ I(sqrt(x - 2) > 1)", "holds 1 in x"),
        ("y ~ exp(100 * x)", "too large"),
        ("y ~ poly(x * 1e200, 2, raw = TRUE)", "too large"),
        ("y ~ poly(x * 1e200, 2)", "other units"),
        ("y ~ scale(x - x)", "divides by is 0"),
        ("y ~ poly(k, 3)", "at least 4 different values, and has 3"),
        ("y ~ poly(x, 2.5)", "whole number from 1 to 25"),
        ("y ~ log(g)", "g must hold numbers"),
        ("y ~ mean(x)", "one value"),
        ("y ~ relevel(k, 4)", "put factor() around k"),
        ("y ~ relevel(factor(k), ref = 6)", 'in quotes: "4", "6", "8".'),
        ("y ~ relevel(g, ref = b)", 'use quotes: "b"'),
        ("y ~ factor(g, levels = c('b', 'a'))", "leave out “c”"),
        ("y ~ I(g = 'a')", "write =="),
        ("y ~ I(g == 'a)", "quote at character 12 is never closed"),
        ("y ~ I(2 < x < 6)", "with &"),
        ("y ~ log(x)^2", "I(x^2)"),
        ("y ~ (x + z)^0.5", "whole number"),
        ("log(y) ~ x + y", "y is the response"),
        ("I(y - x) ~ I(y - x)", "is the response"),
        ("poly(y, 2) ~ x", "The response"),
        ("y ~ log(max (C))", "backticks: `max (C)`"),
        ("y ~ Mother's age", "backticks: `Mother's age`"),
        ("y ~ 2000", "backticks: `2000`"),
        ("y ~ " + "log(" * 3000, "20 deep"),
        ("y ~ I(" + "x^" * 3000, "20 deep"),
        ("y ~ I(" + "x+" * 3000, "100 operations"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_are_named(formula, message):
    with pytest.raises(InputError) as error:
        fit(TABLE.assign(**{"max (C)": 1, "Mother's age": 1, "2000": 1}), formula)
    assert message in str(error.value)


def test_too_much_arithmetic_is_refused_before_any_is_done():
    table = pd.DataFrame({"x": np.zeros(1_000_000), "y": 1})
    with pytest.raises(InputError, match="1,000,000 rows × 120 operations"):
        fit(table, "y ~ " + " + ".join(f"log(x{' * x' * 38} * {k})" for k in range(3)))


@pytest.mark.parametrize("name", ["np", "Treatment", "T", "pi", "log", "poly"])
def test_a_column_may_have_the_name_of_a_function_or_a_constant(name):
    formula = "log(y) ~ log({}) + relevel(factor(k), '6') + poly(z, 2, raw = T)"
    table, expected = TABLE.rename(columns={"x": name}), fit(TABLE, formula.format("x")).scores.sse
    model = fit(table, formula.format(name))
    assert model.scores.sse == pytest.approx(expected)
    assert smf.ols(model.patsy_formula, table).fit().ssr == pytest.approx(expected)


def test_statsmodels_does_not_overflow_whole_numbers():
    table = TABLE.assign(x=TABLE.x * 10**10)
    model = fit(table, "y ~ I(x * x / 1e20)")
    assert smf.ols(model.patsy_formula, table).fit().ssr == pytest.approx(model.scores.sse)


leaves = st.sampled_from([*TABLE, "0", "2", "-1", "1e308", "'a'", "TRUE", "c(4, 6, 8)"])
functions = st.sampled_from([*PARAMETERS, "!", "-"])
joints = st.sampled_from(
    [*"+-*/^<&|,,", "==", ", ref =", ", raw =", ", center =", ", levels =", ", base =", ", x ="]
)
expressions = st.recursive(
    leaves,
    lambda part: (
        st.tuples(functions, part).map(lambda p: "{}({})".format(*p))
        | st.tuples(functions, part, joints, part).map(lambda p: "{}({} {} {})".format(*p))
    ),
    max_leaves=4,
)


@pytest.mark.filterwarnings("error::RuntimeWarning:metrics.*")
@settings(max_examples=400)
@given(st.sampled_from(["y ~ {}", "y ~ I({})", "y ~ g * {}", "{} ~ w"]), expressions)
def test_any_expression_gives_a_fit_or_an_input_error(template, expression):
    try:
        model = fit(TABLE, template.format(expression))
    except InputError:
        return
    assert fit(TABLE, model.r_formula).coefficients.equals(model.coefficients)
    with np.errstate(all="ignore"):
        peer = smf.ols(model.patsy_formula, TABLE)
    assert peer.endog == pytest.approx(list(model.actual))
    if not model.aliased:
        assert np.sort(peer.exog, None) == pytest.approx(np.sort(model.design, None), abs=1e-9)


@pytest.mark.parametrize(
    ("before", "response", "predictors", "after"),
    [
        ("y ~ factor(k)", "y", "kx", "y ~ factor(k) + x"),
        ("log(y) ~ poly(x, 2) + z - 1", "y", "x", "log(y) ~ poly(x, 2) - 1"),
        ("y ~ factor(k) * x", "y", "k", "y ~ factor(k)"),
        ("y ~ factor(k):x", "y", "kz", "y ~ factor(k) + z"),
        ("y ~ I(x / z)", "y", "x", "y ~ x"),
        ("log(y) ~ factor(k) + log(x)", "x", "kx", "x ~ factor(k)"),
        ("I(y - x) ~ x + z", "y", "x", "I(y - x) ~ x"),
        ("y ~ x", "y", "", "y ~ 1"),
    ],
)
def test_choosing_other_columns_keeps_what_was_typed(before, response, predictors, after):
    assert parse(before, TABLE.columns).with_columns(response, predictors).for_r() == after
