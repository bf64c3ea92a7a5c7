"""The controls of each tab. Each returns its result, or raises `InputError` with what it needs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from app import session
from metrics import InputError
from metrics.fitting.parser import parse
from metrics.fitting.validation import MAX_SEED
from metrics.reading.limits import MAX_ROWS

from .dataset import MOST_MODELS, Dataset
from .fitting import fitted
from .held_out import MOST_FOLDS, HoldOutPlan
from .ranking import compared
from .result import TabResult
from .scoring import scored

_P_HELP = (
    "How many coefficients, besides the intercept, were fitted to these rows. "
    "Leave it empty if the predictions were not fitted to them."
)
_TEST_HELP = (
    "Fits the formula to some rows and scores it on the others: once with a test split, and once "
    "for each fold. The seed picks the rows at random, so this does not suit a time series."
)


def bound(data: Dataset, name: str, then: Callable[[], None] = lambda: None) -> dict[str, Any]:
    """The arguments that tie a widget to an attribute, so that its value outlasts the widget."""
    key = f"data-{name}-{data.id}"
    if session.widget(key) != getattr(data, name):
        session.set_widget(key, getattr(data, name))

    def changed() -> None:
        setattr(data, name, session.widget(key))
        then()

    return {"key": key, "on_change": changed}


def score(data: Dataset) -> TabResult:
    with st.container(horizontal=True):
        _actual(data)
        others = [name for name in data.table.numeric if name != data.actual]
        st.selectbox("Predictions", others, None, width=260, **bound(data, "predicted"))
        st.number_input(
            "Fitted predictors, p",
            0,
            MAX_ROWS,
            None,
            placeholder="optional",
            help=_P_HELP,
            width=180,
            **bound(data, "p"),
        )
    if not (data.actual and data.predicted):
        raise InputError(_missing(data, "Choose a column of predictions."))
    return data.ask(scored, data.actual, data.predicted, data.p)


def compare(data: Dataset) -> TabResult:
    with st.container(horizontal=True):
        _actual(data)
        st.multiselect(
            "Predictions to compare",
            [name for name in data.table.numeric if name != data.actual],
            max_selections=MOST_MODELS,
            select_all=False,
            wrap=True,
            **bound(data, "models"),
        )
    if not data.actual or len(data.models) < 2:
        raise InputError(_missing(data, "Comparing takes two or more columns of predictions."))
    return data.ask(compared, data.actual, *data.models)


def fit(data: Dataset) -> TabResult:
    # A mistyped formula leaves the pickers on the last good one. `fitted` reports the mistake.
    last_good = f"data-last-formula-{data.id}"
    with suppress(InputError):
        typed = parse(data.formula, data.columns)
        session.set_widget(last_good, typed)
        data.predictors = typed.predictors
        if typed.columns[0] in data.table.numeric:
            data.response = typed.columns[0]

    def rewrite(response: str | None = None) -> None:
        if formula := session.widget(last_good):
            response = response or formula.columns[0]
            data.formula = formula.with_columns(response, data.predictors).for_r()
        else:
            data.write_formula()

    left, middle, right = st.columns([2, 3, 4])
    choice = bound(data, "response", lambda: rewrite(data.response))
    left.selectbox("Predict", data.table.numeric, **choice)
    middle.multiselect(
        "From",
        [name for name in data.columns if name != data.response or name in data.predictors],
        select_all=False,
        wrap=True,
        **bound(data, "predictors", rewrite),
    )
    right.text_input(
        "Or type a formula",
        help="As in R: `y ~ a + b`, `y ~ a * b` for an interaction, `y ~ poly(x, 2)` for a curve, "
        "`factor(x)` for a category, `log(y) ~ scale(x) + I(a / b)` for transformations. "
        "A name with spaces goes in backticks. You can paste a whole `lm()` call.",
        **bound(data, "formula"),
    )
    plan = _test_plan(data)
    with st.spinner("Fitting…"):
        return data.ask(fitted, data.formula, plan)


def _test_plan(data: Dataset) -> HoldOutPlan | None:
    with st.container(horizontal=True, vertical_alignment="bottom", key="data-testing"):
        st.toggle("Test on rows held out", help=_TEST_HELP, **bound(data, "testing"))
        if not data.testing:
            return None
        st.number_input("Test rows, %", 5, 50, step=5, width=150, **bound(data, "test_percent"))
        st.number_input("Folds", 2, MOST_FOLDS, width=150, **bound(data, "folds"))
        st.number_input("Seed", 0, MAX_SEED, width=150, **bound(data, "seed"))
    return HoldOutPlan(data.test_percent, data.folds, data.seed)


def _actual(data: Dataset) -> None:
    choice = bound(data, "actual", data.follow_actual)
    st.selectbox("Actual values", data.table.numeric, None, width=260, **choice)


def _missing(data: Dataset, predictions: str) -> str:
    if data.actual:
        return predictions
    return data.doubt or data.problem or "Choose the column of actual values."


TABS = {"Score": score, "Compare": compare, "Fit": fit}
