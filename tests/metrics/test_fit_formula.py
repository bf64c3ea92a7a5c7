import contextlib

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

from metrics import InputError, fit, quote_name

GRID = {"a": ["p", "q", "r"], "b": ["u", "v"], "flag": [True, False], "k": [10, 2]}
TABLE = pd.DataFrame(np.random.default_rng(0).normal(size=(24, 2)), columns=["y", "x"]).join(
    pd.MultiIndex.from_product(GRID.values(), names=GRID).to_frame(index=False)
)

# names(coef(lm(formula))) in R 4.5, with 1 for (Intercept).
R_NAMES = {
    "y ~ a:b": "1 ap:bu aq:bu ar:bu ap:bv aq:bv ar:bv",
    "y ~ a + a:b": "1 aq ar ap:bv aq:bv ar:bv",
    "y ~ a * b - 1": "ap aq ar bv aq:bv ar:bv",
    "y ~ 0 + x + flag + a": "x flagFALSE flagTRUE aq ar",
    "y ~ x:a": "1 x:ap x:aq x:ar",
    "y ~ x + x:a": "1 x x:aq x:ar",
    "y ~ x:b + a - 1": "ap aq ar x:bu x:bv",
    "y ~ b:x + x": "1 x bv:x",
    "y ~ (x + b) * flag": "1 x bv flagTRUE x:flagTRUE bv:flagTRUE",
    "y ~ x * b * flag - x:b:flag": "1 x bv flagTRUE x:bv x:flagTRUE bv:flagTRUE",
    "y ~ x * b - x": "1 bv x:bu x:bv",
    "y ~ x:k + b:k": "1 x:k k:bv",
    "y ~ . - a": "1 x bv flagTRUE k",
    "y ~ factor(k) + I(x ** 2)": "1 factor(k)10 I(x^2)",
    "y ~ -1 + x + 1": "1 x",
    "y ~ x - 0": "1 x",
    "y ~ x + x + x:x": "1 x",
    "y ~ x - x + b + -b": "1 bv",
    "y ~ x + b - (b - 1)": "1 x",
}


@pytest.mark.parametrize("formula", R_NAMES)
def test_columns_are_named_and_ordered_as_in_r(formula):
    model = fit(TABLE, formula)
    assert " ".join(model.coefficients.index).replace("(Intercept)", "1") == R_NAMES[formula]
    assert fit(TABLE, model.r_formula).scores.sse == pytest.approx(model.scores.sse)


def test_text_levels_are_sorted_as_in_r():
    levels = "_z <5 >5 $1 10 9 a A a_b a-b a.b a1 ab b B e é Éa f"  # R's sort(), in English
    table = pd.DataFrame({"g": sorted(levels.split()), "y": 1})
    assert [name[1:] for name in fit(table, "y ~ g - 1").coefficients.index] == levels.split()


@pytest.mark.parametrize(
    ("x", "names"),
    [
        (pd.Categorical(["lo", "hi", None, "lo"], ["none", "lo", "hi"]), ["xhi"]),
        (pd.Categorical([10, 2, 2, 10]), ["x10"]),
        ([True, None, False, True], ["xTRUE"]),
        ([True] * 4, ["xTRUE"]),
        (pd.array([1, None, 3, 4], "Int64"), ["x"]),
        (pd.array([1, None, 3, 4], "double[pyarrow]"), ["x"]),
        (pd.array([1, pd.NA, 3, 4.5], object), ["x"]),
        ([1, "a", None, 1], ["xa"]),
    ],
)
def test_column_types(x, names):
    model = fit(pd.DataFrame({"x": x, "y": [1, 2, 4, 8]}), "y ~ x")
    assert list(model.coefficients.index[1:]) == names


def test_numbered_columns():
    assert fit(pd.DataFrame([[1, 2], [2, 5]]), "`1` ~ `0`").coefficients["`0`"] == pytest.approx(3)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y x", "needs a ~"),
        ("y ~", "ends too soon"),
        ("y ~ (x + a", "closing )"),
        ("y ~ x a", "character 7"),
        ("y ~ x ~ a", "character 7"),
        ("y + x ~ a", "one response"),
        ("factor(k) ~ x", "The response"),
        ("y ~ x + y", "y is the response"),
        ("y ~ falg", "Did you mean flag?"),
        ("y ~ X", "Did you mean x?"),
        ("y ~ Price ($)", "backticks: `Price ($)`"),
        ("y ~ `x", "never closed"),
        ("y ~ ln(x)", "ln() is not supported"),
        ("y ~ I(print(1))", "print() is not supported"),
        ("y ~ x^2", "write I(x^2)"),
        ("y ~ I(x^9999)", "A power must"),
        ("y ~ 1:x", "a column on each side"),
        ("y ~ " + "(" * 5000, "20 deep"),
        ("y ~ " + "-" * 5000, "20 deep"),
        ("y ~ " + ".*" * 5000 + "x", "too many terms"),
        ("y ~ " + "*".join(f"I(x^{k})" for k in range(8)), "255 terms"),
        ("y ~ " + "*".join(f"I(x^{k})" for k in range(99)), "more than 10 variables"),
        ("y ~ " + "x+" * 20_000, "longer than"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_are_named(formula, message):
    with pytest.raises(InputError) as error:
        fit(TABLE.assign(**{"Price ($)": 1}), formula)
    assert message in str(error.value)


atoms = st.sampled_from([*TABLE, ".", "0", "1", "-1", "`x`", "factor(k)", "I(x^2)", "I(k^-0.5)"])
operators = st.sampled_from("+-*:")
well_formed = st.recursive(
    atoms, lambda part: st.tuples(part, operators, part).map(lambda p: f"({''.join(p)})")
)
jumbled = st.lists(atoms | operators | st.sampled_from([*"()^`\\~ I", "factor"])).map("".join)


@pytest.mark.filterwarnings("error")
@settings(max_examples=300)
@given(st.sampled_from(["y ~ ", "y ~ x + ", ""]), well_formed | jumbled | st.text())
def test_any_text_gives_a_fit_or_an_input_error(start, rest):
    with contextlib.suppress(InputError):
        model = fit(TABLE, start + rest)
        assert model.rank + len(model.aliased) == len(model.coefficients)
        assert np.allclose(model.design.T @ model.residuals, 0)
        assert np.isnan(model.cv_rmse) == bool(model.cv_undefined)


@given(st.text() | st.text("`\\.01n \n"))
def test_any_name_can_be_quoted(name):
    table = pd.DataFrame({name: [1, 2, 3], name + "!": [2, 4, 7]})
    model = fit(table, f"{quote_name(name + '!')} ~ {quote_name(name)}")
    assert model.columns == fit(table, model.r_formula).columns == [name + "!", name]


def test_formulas_for_r_and_statsmodels():
    table = TABLE.rename(columns={"x": 'a"b`\\', "flag": "if"}).drop(columns=["a", "b"])
    model = fit(table, "y~0+.-k+factor(k):I(k**2)")
    assert model.r_formula == r'y ~ `a"b\`\\` + `if` + factor(k):I(k^2) - 1'
    assert model.patsy_formula == r'y ~ Q("a\"b`\\") + Q("if") + C(k):I(k**2.0) - 1'


@pytest.mark.parametrize(
    "name",
    ["Price ($)", '") + 1/0 + Q("', "a\\", "a\nb", "é ~ 😀", "C", "I", "Intercept", "center"],
)
def test_statsmodels_reads_any_name_as_a_name(name):
    table = TABLE.rename(columns={"x": name, "b": "Q"})
    model = fit(table, f"y ~ Q * {quote_name(name)} + I({quote_name(name)}^2) + factor(k)")
    assert smf.ols(model.patsy_formula, table).fit().ssr == pytest.approx(model.scores.sse)
