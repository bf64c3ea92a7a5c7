"""A formula's error on held-out rows."""

import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import model_selection as selection
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from metrics import InputError, cross_validate, fit, hold_out

CARS = pd.read_csv(Path(__file__).parents[2] / "assets/data/mtcars.csv", index_col="model")
seeds = st.integers(0, 2**32 - 1)


def assert_agrees(found, model, x, y, folds):
    peer = selection.cross_validate(
        model, x, y, cv=folds, scoring="neg_mean_squared_error", return_train_score=True
    )
    assert list(found.folds.test_mse) == pytest.approx(-peer["test_score"])
    assert found.test_mse == pytest.approx(-peer["test_score"].mean())
    assert found.training_rmse**2 == pytest.approx(-peer["train_score"].mean())
    predicted = selection.cross_val_predict(model, x, y, cv=folds)
    assert list(found.predicted) == pytest.approx(predicted)


@settings(max_examples=20)
@given(seeds, st.integers(2, 6), st.integers(1, 3))
def test_given_folds_agree_with_scikit_learn(seed, count, degree):
    folds = np.random.default_rng(seed).permutation(np.arange(32) % count)
    found = cross_validate(CARS, f"mpg ~ poly(hp, {degree})", folds)
    model = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())
    assert_agrees(found, model, CARS[["hp"]], CARS.mpg, selection.PredefinedSplit(folds))
    assert list(found.fold) == list(folds)


@settings(max_examples=20)
@given(seeds, st.integers(2, 10))
def test_seeded_folds_are_scikit_learns(seed, count):
    found = cross_validate(CARS, "mpg ~ hp + wt", count, seed)
    folds = selection.KFold(count, shuffle=True, random_state=seed)
    assert_agrees(found, LinearRegression(), CARS[["hp", "wt"]], CARS.mpg, folds)


@settings(max_examples=20)
@given(seeds, st.floats(0.01, 0.8))
def test_a_seeded_split_is_scikit_learns(seed, share):
    found = hold_out(CARS, "mpg ~ hp + wt", share, seed)
    training, test = selection.train_test_split(CARS, test_size=share, random_state=seed)
    model = LinearRegression().fit(training[["hp", "wt"]], training.mpg)
    assert set(found.predicted.index) == set(test.index)
    expected = [mean_squared_error(r.mpg, model.predict(r[["hp", "wt"]])) for r in (training, test)]
    assert [found.training_mse, found.test_mse] == pytest.approx(expected)


def test_a_fold_for_each_row_is_leave_one_out():
    assert cross_validate(CARS, "mpg ~ hp", 32).test_rmse == pytest.approx(4.154, abs=5e-4)


@pytest.mark.parametrize(
    "formula",
    [
        "mpg ~ scale(hp) - 1",
        "mpg ~ poly(hp, 2):wt",
        "mpg ~ I(hp > median(hp)) + I(abs(wt - mean(wt)))",
        "scale(mpg) ~ factor(cyl) * hp",
    ],
)
def test_centres_and_bases_come_from_the_training_rows_alone(formula):
    found = hold_out(CARS, formula, 0.25, seed=3)
    test = found.predicted.index
    alone = fit(CARS.drop(test), formula)
    assert list(found.predicted) == pytest.approx(alone.predict(CARS.loc[test]))
    assert found.training_mse == pytest.approx(alone.scores.mse)


def test_a_transformed_response_is_tested_on_the_training_rows_scale():
    found = cross_validate(pd.DataFrame({"y": [1, 2, 3, 10, 20, 30]}), "scale(y) ~ 1", [*"aaabbb"])
    assert list(found.actual) == pytest.approx([-1.9, -1.8, -1.7, 8, 18, 28])


def test_incomplete_rows_are_in_no_fold():
    gaps = CARS.assign(wt=CARS.wt.mask(CARS.hp > 200))
    formula = "mpg ~ scale(hp):wt"
    found, clean = cross_validate(gaps, formula), cross_validate(gaps.dropna(), formula)
    pd.testing.assert_series_equal(found.predicted, clean.predicted)


@pytest.mark.parametrize("rare", ["a", "m", "z"], ids=["first", "middle", "last"])
@pytest.mark.parametrize("term", ["g", "g - 1", "relevel(g, '{}')"])
def test_a_new_level_is_named_and_predicted_as_the_mean_training_level(rare, term):
    table = pd.DataFrame({"g": ["b", "b", "b", "y", rare, "b", "y"], "x": [1, 2, 3, 1, 5, 7, 2]})
    table["y"] = 2 * table.x + table.g.map({"b": 10, "y": 30, rare: 99})
    found = cross_validate(table, f"y ~ x + {term.format(rare)}", [1, 1, 1, 1, 2, 2, 2])
    assert list(found.predicted[4:]) == pytest.approx([10 + (3 * 10 + 30) / 4, 24, 34])
    assert list(found.new_levels.values()) == [[rare]]
    assert found.folds.test_mse[2] == pytest.approx((109 - 25) ** 2 / 3)


def test_training_rows_with_one_level_still_give_a_model():
    table = pd.DataFrame({"g": [*"aabb"], "y": [1, 3, 5, 7]})
    found = cross_validate(table, "y ~ g", table.g)
    assert (found.test_mse, found.new_levels) == (pytest.approx(17), {"g": ["a", "b"]})


def test_an_exact_model_has_no_test_error():
    x = np.arange(20) / 7
    assert cross_validate(pd.DataFrame({"x": x, "y": 0.3 * x - 0.1}), "y ~ x").test_mse == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hold_out(CARS, "mpg ~ hp", 20), "between 0 and 1"),
        (lambda: hold_out(CARS, "mpg ~ hp", "0.2"), "between 0 and 1"),
        (lambda: hold_out(CARS[:1], "mpg ~ 1"), "no row to train on"),
        (lambda: hold_out(CARS[:0], "mpg ~ 1"), "No row has a value"),
        (lambda: hold_out(CARS, "mpg ~ hp", seed=-1), "seed must be"),
        (lambda: hold_out(CARS, "I(mpg * 1e200) ~ hp"), "too large"),
        (lambda: cross_validate(CARS, "mpg ~ hp", 1), "two or more folds"),
        (lambda: cross_validate(CARS, "mpg ~ hp", 33), "there are only 32"),
        (lambda: cross_validate(CARS, "mpg ~ hp", 2.5), "one label for each"),
        (lambda: cross_validate(CARS, "mpg ~ hp", [1] * 32), "two or more folds"),
        (lambda: cross_validate(CARS, "mpg ~ hp", [1, None, 2, 2] * 8), "Row 2 has no fold"),
        (lambda: cross_validate(CARS, "mpg ~ poly(cyl, 2)", CARS.cyl), "With fold 4 held out"),
    ],
)
def test_what_cannot_be_tested_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_folds_hold_one_matrix_at_a_time():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20_000, 50))).add_prefix("x")
    tracemalloc.start()
    cross_validate(table, "x0 ~ .")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * table.to_numpy().nbytes
