"""The figures of /bias-variance, against a table worked out in R and a simulation with polyfit."""

import numpy as np
import pytest

from board import Chart
from board.recording import current
from tests.lessons.screen import LESSONS, screen, step_screen

LESSON = LESSONS["bias-variance"]
X = np.linspace(0, 1, 20)
LABELS = ("Bias²", "Variance", "Training MSE", "Test MSE")
TABLE = {
    0: (0.475, 0.0045, 0.5605, 0.5695),
    1: (0.23131, 0.009, 0.31231, 0.33031),
    3: (0.00603, 0.018, 0.07803, 0.11403),
    5: (0.00003, 0.027, 0.06303, 0.11703),
    9: (0, 0.045, 0.045, 0.135),
    15: (0, 0.072, 0.018, 0.162),
}


def step(name, **changes):
    return step_screen("bias-variance", name, **changes)


def mark(name, response="", **changes):
    place = LESSON.find({"ask": name})
    return LESSON.mark(place.task.question, response or place.board(False).link(**changes))


def layers(shown):
    return next(part for part in shown.parts if isinstance(part, Chart)).layers


@pytest.mark.parametrize("degree", TABLE)
def test_the_exact_averages(degree):
    shown = screen(LESSON, degree=degree)
    assert [shown[label] for label in LABELS] == pytest.approx(TABLE[degree], abs=5e-6)
    assert shown["Noise"] == pytest.approx(0.09)


@pytest.mark.parametrize(("degree", "repeats", "sigma"), [(1, 1, 0.3), (3, 4, 0.6), (15, 10, 0.1)])
def test_the_averages_are_those_of_many_real_fits(degree, repeats, sigma):
    x = np.tile(X, repeats)
    truth = np.sin(2 * np.pi * x)[:, None]
    training, test = truth + np.random.default_rng(0).normal(0, sigma, (2, len(x), 10_000))
    fits = np.vander(2 * x - 1, degree + 1) @ np.polyfit(2 * x - 1, training, degree)
    expected = [
        np.mean((truth[:, 0] - fits.mean(axis=1)) ** 2),
        np.mean(fits.var(axis=1)),
        np.mean((training - fits) ** 2),
        np.mean((test - fits) ** 2),
    ]
    shown = screen(LESSON, degree=degree, repeats=repeats, sigma=sigma)
    assert [shown[label] for label in LABELS] == pytest.approx(expected, rel=0.02, abs=1e-6)


def test_no_curve_beats_the_noise():
    assert step("floor", peak=0)["Test MSE"] == pytest.approx(0.475 + 0.09)
    assert step("floor", peak=1)["Test MSE"] == pytest.approx(0.09)
    assert [mark("floor", peak=peak).right for peak in (0.9, 1, 1.1)] == [False, True, False]


def test_each_sample_s_curve_is_its_fit_and_stays_on_screen():
    *_, newest, dots = layers(step("samples", samples=3))
    expected = np.polyval(np.polyfit(X, current(dots.y), 9), newest.x / 12)
    assert current(newest.y) == pytest.approx(expected, abs=1e-4)
    earlier = layers(step("samples", samples=4))[0]
    drawn = current(earlier.y)[np.isfinite(current(earlier.x))]
    assert drawn.reshape(3, -1)[2] == pytest.approx(expected, abs=1e-4)


def test_the_distances_are_from_the_drawn_curves_own_average():
    fits = [
        np.polyfit(X, current(layers(step("samples", samples=k))[-1].y), 9) for k in range(1, 7)
    ]
    expected = [np.polyval(fit, 3 / 12) for fit in fits]
    average, _, dots = [p for p in step("samples", samples=6).parts if isinstance(p, Chart)][
        1
    ].layers
    assert current(dots.y) == pytest.approx([*expected, np.nan, np.nan], abs=1e-4, nan_ok=True)
    assert current(average.y)[0] == pytest.approx(np.mean(expected), abs=1e-4)


def test_the_average_line_has_a_bias_though_its_gaps_cancel():
    assert "Bias²" not in step("average", revealed=False).readouts
    assert step("average").readouts["Bias²"].text == "0.2313"
    lines = current(layers(step("average"))[0].y).reshape(8, -1)
    assert all(lines[:, 0] > lines[:, -2])  # "every line slopes down"
    truth, average, _ = current(layers(step("two-biases"))[1].y).reshape(20, 3).T
    assert np.mean(truth - average) == pytest.approx(0, abs=1e-12)
    assert np.mean((truth - average) ** 2) == pytest.approx(TABLE[1][0], abs=5e-6)


def test_the_three_squares_add_up():
    assert step("add-up").readouts["Test MSE"].text == "0.39"
    assert mark("add-up", "0.39").right
    slips = [mark("add-up", typed).mistake for typed in ("0.64", "0.3", "0.26")]
    assert slips == ["Did not square the bias", "Left out the noise", "Squared all three"]
    assert mark("add-up", "0.3081").mistake == "Squared the noise again"


def test_degree_3_is_the_best_balance():
    assert [degree for degree in range(16) if mark("balance", degree=degree).right] == [3]


def test_twice_the_points_halve_the_variance():
    assert step("more-points", repeats=2)["Variance"] == pytest.approx(0.045 / 2)
    assert [mark("more-points", repeats=k).right for k in (4, 5, 10)] == [False, True, True]


@pytest.mark.parametrize("p", [5, 9, 15])
def test_with_no_bias_the_two_errors_lie_either_side_of_the_noise(p):
    shown = step("unbiased", degree=p)
    assert shown["Test MSE"] == pytest.approx(0.09 * (1 + (p + 1) / 20), abs=5e-5)
    assert shown["Training MSE"] == pytest.approx(0.09 * (1 - (p + 1) / 20), abs=5e-5)
    assert shown.labels == [f"Variance {TABLE[p][1]}"] * 2
    assert shown.notes == [f"{20 * TABLE[p][2]:.3g} ÷ (20 − {p} − 1) = 0.09"]
    assert not step("unbiased", revealed=False, degree=p).notes
