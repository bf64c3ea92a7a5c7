"""The course's figures, as the boards show them. Expected values come from R or from hand."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from course.pages import lessons
from lessons import adjusted_r_squared, least_squares, which_metric
from tests.lessons.screen import screen, values

ACTUAL = np.array([300, 150, 200, 400, 500])
FIGURES = [
    ("mse", {}, {"Sum of residuals": "0", "Sum of squares": "4000", "MSE": "800"}),
    ("mse", {"predicted": [320, 180, 190, 410, 400]}, {"MSE": "2300"}),
    ("rmse", {}, {"RMSE": "28.284", "MAE": "24"}),
    (
        "rmse",
        {"view": 1, "unit": 1},
        {"RMSE": "28284", "MAE": "24000", "MSE": "800000000", "R²": "0.9512"},
    ),
    ("rmse", {"view": 2, "shift": 10}, {"Mean residual": "-10", "Variance": "800", "MSE": "900"}),
    (
        "outliers",
        {"view": 1},
        {
            "MAE, Model A": "20",
            "MAE, Model B": "14",
            "RMSE, Model A": "20.0",
            "RMSE, Model B": "31.3",
        },
    ),
    ("outliers", {"view": 2, "guess": 310}, {"MSE": "16400", "MAE": "112"}),
    ("outliers", {"view": 2, "guess": 300}, {"MSE": "16500", "MAE": "110"}),
    ("least-squares", {"locked": 1}, {"Lowest MSE": "13.98982"}),
    ("least-squares", {"view": 2, "steps": 30}, {"MSE now": "13.98982"}),
    ("least-squares", {"view": 3, "lines": 1}, {"Its MAE": "2.90745", "Lowest MAE": "2.72765"}),
    ("r-squared", {}, {"SSE": "4000", "SST": "82000", "R²": "0.9512"}),
    ("r-squared", {"predicted": ACTUAL}, {"R²": "1.00000"}),
    ("r-squared", {"predicted": [310] * 5}, {"R²": "0.00000"}),
    (
        "r-squared",
        {"view": 1, "predicted": ACTUAL + 150},
        {"R²": "-0.372", "Correlation": "1.00000"},
    ),
    ("r-squared", {"view": 2}, {f"R², set {i}": "0.67" for i in range(1, 5)}),
    (
        "degrees-of-freedom",
        {},
        {"SSE": "447.674", "SSE ÷ n": "13.98982", "SSE ÷ (n − p − 1)": "14.92248"},
    ),
    ("degrees-of-freedom", {"cars": 2}, {"SSE": "0.000000"}),
    *[
        (
            "degrees-of-freedom",
            {"view": 2, "terms": terms},
            {"p": "3", "SSE": "698.5", "SSE ÷ n": "69.85", "SSE ÷ (n − p − 1)": "116.4167"},
        )
        for terms in (3, 4)
    ],
    ("adjusted-r-squared", {}, {"R²": "0.60244", "Adjusted R²": "0.58919"}),
    *[
        (
            "adjusted-r-squared",
            {"view": 1, "degree": degree},
            {"Training RMSE": seen, "Leave-one-out RMSE": unseen},
        )
        for degree, seen, unseen in [
            (1, "3.740", "4.154"),
            (2, "2.930", "3.250"),
            (3, "2.903", "3.252"),
            (4, "2.902", "7.824"),
            (5, "2.892", "25.322"),
        ]
    ],
]


@pytest.mark.parametrize(("path", "changes", "figures"), FIGURES)
def test_readouts(path, changes, figures):
    shown = screen(path, **changes)
    for label, figure in figures.items():
        assert f"{shown[label]:.{len(figure.partition('.')[2])}f}" == figure, label


def idea(path, **changes):
    return " ".join(lessons()[path].idea(values(path, **changes)))


def check(path, name):
    return next(question for question in lessons()[path].questions if question.id == name)


def test_the_circulating_700_is_refused():
    claim = check("mse", "claim")
    assert claim.answer == 800
    marks = [claim.mark(response, None).mistake for response in ("700", "4000", "0")]
    assert marks == ["Trusted the claim", "Forgot to divide", "Forgot to square"]


def test_words_follow_the_board():
    assert "as if the model were perfect" in idea("mse")
    assert "as if the model were perfect" not in idea("mse", predicted=ACTUAL + 1)
    assert "all the same size" in idea("rmse", predicted=ACTUAL + 5)
    assert "uneven" in idea("rmse")
    assert "worse than the baseline" in idea("r-squared", predicted=ACTUAL + 150)
    assert "**undefined**, because" in idea("r-squared", actual=[5] * 5)
    assert "mean price, **310**" in idea("outliers") and "in order, **300**" in idea("outliers")


def test_a_line_does_worse_on_the_cars_that_it_never_saw():
    # The line through (110, 21) and (215, 10.4), the first two cars in the queue.
    hp, mpg = least_squares.HP, least_squares.MPG
    expected = np.sum((mpg - (21 - 10.6 / 105 * (hp - 110))) ** 2) / 30
    assert screen("degrees-of-freedom", cars=2)["MSE on unused cars"] == approx(expected)
    for cars in range(2, 32):
        shown = screen("degrees-of-freedom", cars=cars)
        assert shown["MSE on unused cars"] > shown["SSE ÷ n"]


@pytest.mark.parametrize(
    ("path", "view"), [("degrees-of-freedom", 2), ("adjusted-r-squared", 1), ("which-metric", 1)]
)
def test_fits_come_with_a_spreadsheet(path, view):
    assert "TREND(" in lessons()[path].code(values(path, view=view))[-1].text


def test_the_least_squares_line():
    assert "$a$ = 30.0989 and $b$ = −0.068228" in idea("least-squares", locked=1)


@pytest.mark.parametrize("rate", [0.15, 0.7, 1.1])
def test_descent_takes_the_steps_that_the_gradient_gives(rate):
    hp, mpg = least_squares.HP, least_squares.MPG
    z, height, tilt = (hp - hp.mean()) / hp.std(), 24, -1
    for _ in range(8):
        miss = mpg - height - tilt * z
        height, tilt = height + 2 * rate * miss.mean(), tilt + 2 * rate * (miss * z).mean()
    shown = screen("least-squares", view=2, rate=rate, steps=8)
    assert shown["MSE now"] == approx(np.mean((mpg - height - tilt * z) ** 2))
    assert ("diverges" in shown.notes[0]) == (rate > 1)


@pytest.mark.parametrize(("n", "p"), [(10, 3), (100, 0), (100, 50), (5, 3)])
def test_the_simulated_estimates_average_what_theory_says(n, p):
    shown = screen("degrees-of-freedom", view=1, n=n, p=p)
    assert shown["Mean SSE ÷ n"] == approx(4 * (n - p - 1) / n, rel=0.06)
    assert shown["Mean SSE ÷ (n − p − 1)"] == approx(4, rel=0.06)
    assert (
        shown["Mean SSE ÷ n"]
        != screen("degrees-of-freedom", view=1, n=n, p=p, seed=2)["Mean SSE ÷ n"]
    )


def test_r2_never_falls_and_adjusted_r2_rises_when_t_is_above_one():
    lucky = []
    for kind, seed in [(0, 0), *((1 + seed % 2, seed) for seed in range(40))]:
        steps = adjusted_r_squared.ladder(kind, seed)
        assert np.all(np.diff(steps["r2s"]) >= 0) and np.all(steps["adjusteds"] <= steps["r2s"])
        rises = np.diff(steps["adjusteds"], prepend=0) > 0
        assert np.array_equal(rises, steps["ts"] > 1)
        lucky += list(rises[1:]) * bool(kind)
    assert np.mean(lucky) == approx(1 / 3, abs=0.07)
    assert "one time in 3" in idea("adjusted-r-squared")


def test_the_maserati_makes_most_of_the_unseen_error():
    assert adjusted_r_squared.FAR_CAR == "Maserati Bora"
    assert all(adjusted_r_squared.FAR_SHARE[3:] > 0.8)


def example(path, name):
    return screen(path, **check(path, name).example)


def order(shown, label, sign=1):
    return sorted("ABC", key=lambda name: sign * shown[f"{label}, Model {name}"])


def test_each_example_shows_what_its_answer_says():
    assert example("adjusted-r-squared", "negative")["Adjusted R²"] < 0
    shown = example("which-metric", "variance")
    assert shown["MSE, Model A"] == 900 and "residuals: 0 for A" in shown.notes[0]
    assert example("which-metric", "between")["R², Model C"] < 0
    shown = example("which-metric", "always-rises")
    assert shown["R², Fit B"] == approx(shown["R², Fit A"], abs=1e-14)
    assert not shown.readouts["R², Fit B"].strong or shown.readouts["R², Fit A"].strong
    shown = example("which-metric", "significant")
    assert shown.readouts["Adjusted R², Fit B"].strong and shown.readouts["R², Fit C"].strong
    t = which_metric.refit(which_metric.PRICES, *which_metric.FEATURES.values())["t_B"]
    assert 1 < t < 2 < stats.t.ppf(0.975, 5)
    shown = example("which-metric", "average")
    assert order(shown, "MSE")[-1] == order(shown, "MAE")[0] == "B"
    assert order(shown, "MSE") == order(shown, "RMSE") == order(shown, "R²", -1)


def test_a_narrow_range_keeps_rmse_and_loses_r2():
    wide, narrow = (
        screen("which-metric"),
        screen("which-metric", **which_metric.PRESETS["Narrow range"]),
    )
    assert narrow["RMSE, Model A"] == wide["RMSE, Model A"]
    assert narrow["R², Model A"] < 0.6 and wide["R², Model A"] > 0.99


def test_rounding_does_not_part_r2_from_mse():
    actual = which_metric.PRICES * 1e9
    shown = screen(
        "which-metric", actual=actual, model_a=actual + 2, model_b=actual + 1, model_c=actual + 3
    )
    for label in ("MSE", "RMSE", "R²"):
        assert [bool(shown.readouts[f"{label}, Model {m}"].strong) for m in "ABC"] == [0, 1, 0]
