"""The figures of /rmse, as its pictures show them. Expected values are worked by hand."""

import json
from pathlib import Path

import numpy as np
import pytest

from course import Dice
from tests.lessons.screen import LESSONS, screen, step_screen, values

LESSON = LESSONS["rmse"]
ACTUAL = np.array([300, 150, 200, 400, 500])
SAVED = json.loads((Path(__file__).parents[1] / "data/version-1/hand-in.json").read_text())


def mark(name, response):
    return LESSON.mark(LESSON.find({"ask": name}).task.question, response)


def idea(**changes):
    return " ".join(LESSON.idea(values("rmse", **changes)))


def texts(shown):
    return {label: readout.text for label, readout in shown.readouts.items()}


@pytest.mark.parametrize(
    ("changes", "figures"),
    [
        ({}, {"MSE": "800", "RMSE": "28.284", "MAE": "24"}),
        (
            {"view": 1, "unit": 1},
            {"RMSE": "28,284", "MAE": "24,000", "MSE": "800,000,000", "R²": "0.95122"},
        ),
        (
            {"view": 2, "shift": 10},
            {"Mean residual": "−10", "Variance": "800", "MSE": "900", "RMSE": "30"},
        ),
    ],
)
def test_explore(changes, figures):
    assert texts(screen("rmse", **changes)) == figures


def test_explore_points_to_the_lesson_on_r2():
    assert screen("rmse", view=1).readouts["R²"].caption == "no unit; see lesson 4"


def test_the_side_of_the_mean_square_is_the_rmse():
    assert texts(step_screen("rmse", "fill", revealed=False)) == {"MSE": "800"}
    assert not any(step_screen("rmse", "fill", side=28).conditions.values())
    assert step_screen("rmse", "fill", side=800**0.5).labels == ["Area = MSE = 800", "Side = 28.28"]


def test_the_area_in_dollars_is_covered_until_it_is_answered():
    assert step_screen("rmse", "units", revealed=False).labels == [
        "Area = ? (dollars)²",
        "Side = 28,284 dollars",
    ]
    assert texts(step_screen("rmse", "units")) == {"MSE": "800,000,000", "RMSE": "28,284"}
    assert texts(step_screen("rmse", "units", unit=2)) == {"MSE": "0.0008", "RMSE": "0.02828"}


def test_the_calculations_show_their_working_and_name_mistakes():
    assert step_screen("rmse", "by-hand").notes == ["RMSE = √((1 + 49 + 25 + 25) ÷ 4) = √25 = 5"]
    assert [mark("by-hand", typed).mistake for typed in ("25", "4.5", "10", "2.5")] == [
        "Forgot the square root",
        "Found the average size",
        "Forgot to divide",
        "Divided after the root",
    ]
    assert step_screen("rmse", "parts").notes == ["MSE = variance + bias² = 9 + 4² = 25"]
    assert not any("25" in text for text in step_screen("rmse", "parts", revealed=False).words)
    assert mark("parts", "3").mistake == "Left out the bias"
    assert "Square the 4" in mark("parts", "13").feedback


def test_the_mae_is_the_mean_of_the_sizes():
    assert sorted(step_screen("rmse", "sizes").labels) == ["10", "50", "−10", "−20", "−30"]
    assert step_screen("rmse", "sizes", turned=100).labels == ["MAE", "20", "30", "10", "10", "50"]
    assert texts(step_screen("rmse", "sizes", turned=100)) == {"Mean size": "24"}
    assert texts(step_screen("rmse", "root", revealed=False)) == {"RMSE": "?", "MAE": "?"}
    assert texts(step_screen("rmse", "root")) == {"RMSE": "28.28", "MAE": "24"}
    assert step_screen("rmse", "root").notes == ["MAE = (20 + 30 + 10 + 10 + 50) ÷ 5 = 24"]


def test_a_shift_moves_the_bias_and_leaves_the_variance():
    assert step_screen("rmse", "shift", shift=20)["Mean residual"] == -20
    spread = step_screen("rmse", "spread", shift=30)
    assert texts(spread) == {"Bias": "−30", "Variance": "800", "MSE": "1,700"}
    assert {"50 away", "30 away"} <= set(spread.labels)
    assert step_screen("rmse", "no-bias").notes == ["MSE = variance + bias² = 800 + (−20)² = 1,200"]


@pytest.mark.parametrize(("shift", "rmse"), [(0, "28.28"), (10, "30"), (-20, "34.64")])
def test_the_rmse_is_the_standard_deviation_only_without_a_bias(shift, rmse):
    labels = step_screen("rmse", "sides", shift=shift).labels
    assert labels == [
        "Variance",
        "Side = 28.28",
        "Standard deviation",
        "MSE",
        f"Side = {rmse}",
        "RMSE",
    ]


@pytest.mark.parametrize(
    ("changes", "met"),
    [
        ({"predicted": ACTUAL + np.array([20, 20, -20, 20, -20])}, True),
        ({"predicted": ACTUAL + np.array([20, 20, -20, 20, -20.0001])}, True),
        ({"predicted": ACTUAL + np.array([20, 20, -20, 20, -20.1])}, False),
        ({"predicted": ACTUAL}, False),
        ({"actual": [100, 200], "predicted": [120, 220]}, False),
        ({"view": 2, "predicted": ACTUAL, "shift": 7}, True),
        ({"view": 2, "predicted": ACTUAL + np.array([30, 30, -10, 30, -10]), "shift": -10}, True),
        ({"view": 0, "predicted": ACTUAL, "shift": 7}, False),  # this tab shows no shift
        ({"view": 2, "predicted": ACTUAL + np.array([20, 20, -20, 20, -20]), "shift": 7}, True),
        ({"view": 2, "predicted": ACTUAL + 20, "shift": -20}, True),
    ],
)
def test_errors_of_one_size_meet_the_goal_with_or_without_the_shift(changes, met):
    assert mark("equal", LESSON.board.link(**changes)).right == met
    shown = step_screen("rmse", "equal", **changes)
    assert all(shown.conditions.values()) == met
    assert not met or shown.readouts["RMSE"].text == shown.readouts["MAE"].text != "0"


def test_a_shift_that_makes_every_prediction_exact_leaves_no_error():
    dice = np.random.default_rng(1)
    cases = [([0.1, 0.3], [0.3, 0.5], -0.2)]
    for _case in range(40):
        actual, shift = (dice.integers(-99, 100, n) * 10 ** dice.integers(5) for n in (4, None))
        cases.append((actual / 100, (actual - shift) / 100, shift / 100))
    for actual, predicted, shift in cases:
        board = {"view": 2, "actual": actual, "predicted": predicted, "shift": shift}
        assert set(texts(screen("rmse", **board)).values()) == {"0"}, board
        assert "your RMSE is **0**" in idea(**board)


def test_rounding_is_not_shown_as_a_bias_or_a_variance_and_hides_no_error():
    far = {"view": 2, "actual": [0.1, 0.4], "shift": -1000.2}
    assert screen("rmse", **far, predicted=[1000.4, 1000.5])["Mean residual"] == 0
    assert screen("rmse", **far, predicted=[1000.3001, 1000.6001])["Variance"] == 0
    assert screen("rmse", view=2, actual=[1e18, 100], predicted=[1e18, 150])["Variance"] == 625
    assert screen("rmse", view=2, actual=[1e12], predicted=[1e12], shift=0.25)["RMSE"] == 0.25


def test_words_follow_the_board():
    assert "uneven" in idea()
    assert "all the same size" in idea(predicted=ACTUAL + 5)
    assert "**28,284** dollars" in idea(view=1, unit=1, shift=10)
    assert "800 + (−10)² = 900" in idea(view=2, unit=1, shift=10)


def test_answers_of_version_1_are_still_right():
    saved = {key: tries for key, tries in SAVED["answers"].items() if "/rmse/" in key}
    counted = {f"answer/rmse/{one.id}" for one in LESSON.questions if one.counts}
    assert counted == {key for key in saved if key.startswith("answer")}
    for key, tries in saved.items():
        kind, _, name = key.split("/")
        if kind == "practice":
            assert LESSON.mark(LESSON.practice(Dice(int(name))), tries[-1]).right, key
        else:
            assert [mark(name, one).right for one in tries] == [False] * (len(tries) - 1) + [True]
