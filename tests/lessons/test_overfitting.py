"""The figures of /overfitting. Expected values come from numpy's polyfit and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score

from board import Chart, Control
from board.recording import current
from course import Dice
from lessons.overfitting import TEST, TRAINING, training_and_test_mse
from tests.client import Client
from tests.harness import Server
from tests.lessons.screen import LESSONS, screen, step_screen, values

LESSON = LESSONS["overfitting"]
X = np.linspace(-1, 1, 20)  # the hours 0 to 12, on a scale that suits polyfit
HEIGHTS = st.lists(st.integers(-300, 300), min_size=20, max_size=20).map(
    lambda y: np.array(y) / 100
)


def fitted(heights, degree, at=X):
    return np.polyval(np.polyfit(X, heights, degree), at)


def mses(degree, training=TRAINING, test=TEST):
    return [np.mean((scored - fitted(training, degree)) ** 2) for scored in (training, test)]


def fold_scores(degree):
    powers, folds = (
        np.polynomial.chebyshev.chebvander(X, degree),
        PredefinedSplit(np.arange(20) % 5),
    )
    model = LinearRegression(fit_intercept=False, tol=1e-14)
    return -cross_val_score(model, powers, TRAINING, cv=folds, scoring="neg_mean_squared_error")


def mark(name, **changes):
    place = LESSON.find({"ask": name})
    return LESSON.mark(place.task.question, place.board(False).link(**changes))


def marks(shown):
    chart = next(part for part in shown.parts if isinstance(part, Chart))
    return [layer for layer in chart.layers if hasattr(layer, "trace")]


@given(HEIGHTS, HEIGHTS, st.integers(0, 15))
def test_both_errors_agree_with_polyfit(training, test, degree):
    v = values(LESSON, training=training, test=test, degree=degree)
    assert training_and_test_mse(v) == pytest.approx(mses(degree, training, test), 1e-8, 1e-12)


@pytest.mark.parametrize("degree", range(16))
def test_explore_draws_and_scores_the_least_squares_curve(degree):
    shown = screen(LESSON, degree=degree)
    assert [shown["Training MSE"], shown["Test MSE"]] == pytest.approx(mses(degree))
    curve = marks(shown)[0]
    assert current(curve.y) == pytest.approx(fitted(TRAINING, degree, curve.x / 6 - 1), abs=1e-4)


@pytest.mark.parametrize("degree", range(16))
def test_cross_validation_agrees_with_scikit_learn(degree):
    shown, expected = screen(LESSON, view=1, degree=degree, fold=2), fold_scores(degree)
    assert shown["This fold's MSE"] == pytest.approx(expected[1])
    assert shown["Cross-validation MSE"] == pytest.approx(expected.mean())


@pytest.mark.parametrize("degree", [2, 9, 15])
def test_an_exact_fit_shows_no_rounding(degree):
    exact = {"training": np.arange(20.0) ** 2, "test": np.arange(20.0) ** 2, "degree": degree}
    assert screen(LESSON, **exact)["Training MSE"] == screen(LESSON, **exact)["Test MSE"] == 0
    assert screen(LESSON, view=1, **exact)["Cross-validation MSE"] == 0
    assert "better than degree 2." in LESSON.idea(values(LESSON, **exact))[0]


def test_nothing_follows_a_drag_late():
    assert LESSON.board.late is None


def test_the_test_set_is_hidden_until_a_degree_is_locked_in():
    hidden = step_screen("overfitting", "choose-degree", revealed=False, degree=5)
    assert hidden.readouts["Test MSE"].text == "?"
    assert not any(f"{mses(5)[1]:.3f}"[:4] in text for text in hidden.words)
    assert [one.trace["name"] for one in marks(hidden)] == ["", "Training"]
    assert not mark("choose-degree", degree=3).right
    assert all(mark("choose-degree", degree=degree, locked=1).right for degree in (0, 3, 15))
    shown = step_screen("overfitting", "choose-degree", degree=5, locked=1)
    assert shown["Test MSE"] == pytest.approx(mses(5)[1])
    assert current(marks(shown)[-1].y).tolist() == TEST.tolist()
    assert not any(isinstance(part, Control) for part in shown.parts)


def test_locking_in_reveals_the_learner_s_own_degree():
    board = LESSON.find({"ask": "choose-degree"}).board(False)
    with Server() as server, Client(server.url) as client:
        client.open("overfitting?step=choose").edit_board(board.link(degree=12))
        assert not client.all("alert")
        client.edit_board(board.link(degree=5, locked=1))
        assert "from the next tide" in client.all("alert")[0].body
        assert "degree=5&" in str(client.board[1])


def test_training_error_never_rises_and_degree_3_tests_best():
    training, test = np.transpose([mses(degree) for degree in range(16)])
    assert all(np.diff(training) <= 0) and np.argmin(test) == 3
    assert [d for d in range(16) if mark("lowest-test", degree=d).right] == [3]


@pytest.mark.parametrize("height", [1.02, 1.8])
def test_degree_9_chases_a_wave_and_pays_for_it_on_the_test_set(height):
    raised = np.where(np.arange(20) == 18, height, TRAINING)
    before = step_screen("overfitting", "big-wave")
    after = step_screen("overfitting", "big-wave", training=raised)
    grown = {}
    for degree in (3, 9):
        label = f"Test MSE, degree {degree}"
        assert after[label] == pytest.approx(mses(degree, raised)[1])
        assert after.readouts[label].caption == f"{mses(degree)[1]:.3g} at the start"
        grown[degree] = after[label] - before[label]
    assert 0 < grown[3] < grown[9] / 3
    moved = [(fitted(raised, degree) - fitted(TRAINING, degree))[18] for degree in (3, 9)]
    assert moved[0] < moved[1] / 2
    assert mark("big-wave", training=raised).right


def test_each_split_has_its_own_winner():
    winners = [
        step_screen("overfitting", "new-split", fold=k)["Winning degree"] for k in range(1, 6)
    ]
    assert winners == np.argmin([fold_scores(degree) for degree in range(16)], axis=0).tolist()
    assert all(np.diff(winners))


def test_the_folds_are_drawn_one_by_one_and_then_their_mean():
    expected = [f"{score:.3g}" for score in [*fold_scores(3), fold_scores(3).mean()]]
    assert step_screen("overfitting", "five-folds", fold=2).labels == expected[:2]
    assert step_screen("overfitting", "five-folds", fold=5).labels == expected
    best = np.argmin([fold_scores(degree).mean() for degree in range(16)])
    assert f"degree {best} has" in LESSON.find({"ask": "five-folds"}).task.question.solution


def test_the_winner_does_worse_on_data_that_did_not_choose_it():
    noise = np.random.default_rng(5).normal(0, 0.3, (3, 20, 20_000))
    training, *tests = np.sin(np.pi * (X + 1))[:, None] + noise
    fits = np.array([np.vander(X, d + 1) @ np.polyfit(X, training, d) for d in range(16)])
    chooser, untouched = (np.mean((test - fits) ** 2, axis=1) for test in tests)
    expected = [chooser.min(0).mean(), np.choose(chooser.argmin(0), untouched).mean()]
    shown = list(map(float, step_screen("overfitting", "winner").labels))
    assert shown == pytest.approx(expected, abs=0.003) and shown[0] < shown[1]
    assert step_screen("overfitting", "winner", revealed=False).labels[1] == "?"


def test_practice_averages_the_folds_mses():
    problem = LESSON.practice(Dice(1))
    assert "3 folds of 20 rows" in problem.prompt and "240, 100, 160" in problem.prompt
    assert problem.answer == pytest.approx(500 / 60)
    assert LESSON.mark(problem, "166.67").mistake == "Averaged the SSEs"
