"""The figures of /r-squared, as its pictures show them. Expected values come from R or by hand."""

import json

import numpy as np
import pytest

from course import Calculation, Dice
from tests.harness import ROOT
from tests.lessons.screen import LESSONS, screen, step_screen, values

LESSON = LESSONS["r-squared"]
ACTUAL = np.array([300, 150, 200, 400, 500])
SAVED = json.loads((ROOT / "tests/data/version-1/hand-in.json").read_text("utf-8"))["answers"]


def mark(name, response):
    return LESSON.mark(LESSON.find({"ask": name}).task.question, response)


def texts(name, revealed=True, **changes):
    shown = step_screen("r-squared", name, revealed, **changes)
    return {label: one.text for label, one in shown.readouts.items()}


def idea(**changes):
    return " ".join(LESSON.idea(values("r-squared", **changes)))


@pytest.mark.parametrize(
    ("changes", "figures"),
    [
        ({}, {"SSE": "4000", "SST": "82000", "R²": "0.9512"}),
        ({"unit": 1}, {"SSE": "4000000000", "R²": "0.9512"}),
        ({"predicted": ACTUAL}, {"R²": "1.00000"}),
        ({"predicted": [310] * 5}, {"R²": "0.00000"}),
        ({"view": 1, "predicted": ACTUAL + 150}, {"R²": "-0.372", "Correlation": "1.00000"}),
        ({"view": 2}, {f"R², set {i}": "0.67" for i in range(1, 5)}),
    ],
)
def test_explore(changes, figures):
    shown = screen("r-squared", **changes)
    for label, figure in figures.items():
        assert f"{shown[label]:.{len(figure.partition('.')[2])}f}" == figure, label


def test_the_four_sets_have_one_line():
    assert {one.caption for one in screen("r-squared", view=2).readouts.values()} == {
        "y = 3 + 0.5x"
    }


def test_words_follow_the_board():
    assert "better than the baseline" in idea()
    assert "exactly as good as the baseline" in idea(predicted=[310] * 5)
    assert "worse than the baseline" in idea(predicted=ACTUAL + 150)
    assert "**undefined**, because" in idea(actual=[5] * 5)


def test_the_mean_gives_sst():
    assert texts("guess") == {"Total grey area": "100,000"}
    at_the_mean = step_screen("r-squared", "guess", guess=310)
    assert at_the_mean.notes == ["100 + 25,600 + 12,100 + 8,100 + 36,100 = 82,000"]


def test_a_prediction_on_the_line_has_the_baselines_square():
    assert texts("to-the-line") == {"SST": "82,000", "SSE": "4,000"}
    assert texts("to-the-line", predicted=[320, 180, 190, 410, 310])["SSE"] == "37,600"


def test_r2_is_the_share_removed():
    assert "0.95" not in " ".join(step_screen("r-squared", "removed", False).words)
    working = "R² = 1 − (SSE ÷ SST) = 1 − (4,000 ÷ 82,000) = 0.9512"
    assert step_screen("r-squared", "removed").notes == [working]
    assert "Removed: 95.12%" in step_screen("r-squared", "removed").labels
    assert LESSON.find({"ask": "removed"}).task.question.solution.startswith("**95.12%**")


def test_perfect_is_1_and_the_mean_is_0():
    assert texts("perfect", predicted=ACTUAL)["R²"] == "1"
    assert texts("only-the-mean", predicted=[310] * 5)["R²"] == "0"


def test_always_too_high_is_negative_though_the_correlation_is_1():
    assert texts("range", revealed=False) == {"R²": "?"}
    assert step_screen("r-squared", "range", False).labels == ["−150"] * 5
    assert step_screen("r-squared", "range").notes[0] == "SSE = 5 × (−150)² = 112,500"
    assert texts("range") == {"R²": "−0.372"}
    assert texts("shift") == {"R²": "−0.372", "Correlation": "1"}
    assert texts("shift", offset=0) == {"R²": "1", "Correlation": "1"}


def test_the_correlation_falls_when_the_shapes_differ():
    assert texts("apart") == {"Correlation": "0.98"}  # 69,500 ÷ √(82,000 × 61,000)
    # 22,000 ÷ √(82,000 × 41,000)
    assert texts("apart", predicted=[320, 180, 190, 410, 200]) == {"Correlation": "0.38"}


@pytest.mark.parametrize(
    ("changes", "met"),
    [
        ({"predicted": [320, 180, 190, 410, 215]}, True),
        ({"predicted": [320, 180, 190, 410, 220]}, False),
        ({"predicted": [310] * 5}, False),
        ({"predicted": [310, 310, 310, 310, 305]}, True),
        ({"predicted": ACTUAL + 150}, True),
        ({"actual": [1, 2], "predicted": [2, 1]}, True),
        ({"actual": [300] * 5}, False),
    ],
)
def test_any_board_with_a_negative_r2_meets_the_goal(changes, met):
    assert mark("negative", LESSON.board.link(**changes)).right == met


def test_by_hand():
    assert step_screen("r-squared", "by-hand").notes == [
        "SSE = 1 + 0 + 4 + 0 = 5",
        "SST = 9 + 1 + 1 + 9 = 20",
        "R² = 1 − (SSE ÷ SST) = 1 − (5 ÷ 20) = 0.75",
    ]
    assert mark("by-hand", "0.25").mistake == "Forgot to subtract from 1"
    assert mark("by-hand", "-0.2").mistake == "Subtracted before dividing"


def test_a_percentage_needs_its_sign():
    named = "Typed a percentage without its sign"
    assert mark("by-hand", Calculation.read("75%")).right
    assert mark("by-hand", "75").mistake == named
    problem = LESSON.practice(Dice(2))  # its answer is 0.5893
    assert {LESSON.mark(problem, typed).mistake for typed in ("59", "58.9", "58.93")} == {named}


def test_equal_prices_have_no_r2_and_the_picture_waits_to_say_so():
    assert texts("constant") == {"R²": "undefined"}
    assert step_screen("r-squared", "constant", False).words[0].strip() == "R² ?"


def test_three_of_the_four_sets_are_hidden_until_the_answer():
    assert texts("no-pattern") == {"R²": "0.67"}
    shown = step_screen("r-squared", "same", plot=1)
    assert "Each set has R² = 0.67" in shown.words[0]
    assert "Set 2: a curve" in shown.labels and shown.labels.count("0") == 4
    hidden = step_screen("r-squared", "same", False)
    assert hidden.labels.count("?") == 3
    assert not any("arch" in text or "curve" in text for text in hidden.words)


def test_released_answers_keep_their_marks_and_finish_the_lesson():
    saved = {key: given for key, given in SAVED.items() if "/r-squared/" in key}
    for key, given in saved.items():
        kind, _, name = key.split("/")
        found = LESSON.find({"ask": name})
        question = found.task.question if kind == "answer" else LESSON.practice(Dice(int(name)))
        marks = [LESSON.mark(question, response).right for response in given]
        assert marks == [False] * (len(given) - 1) + [True], key
    counted = {f"answer/r-squared/{one.id}" for one in LESSON.questions if one.counts}
    assert counted == {key for key in saved if key.startswith("answer/")}
