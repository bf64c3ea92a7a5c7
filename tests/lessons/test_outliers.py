"""The figures of /outliers, as its pictures show them. Expected values are worked by hand."""

import json
from pathlib import Path

import numpy as np
import pytest

from course import Dice
from tests.lessons.screen import LESSONS, screen, step_screen, values

LESSON = LESSONS["outliers"]
ACTUAL = np.array([300, 150, 200, 400, 500])
SAVED = json.loads((Path(__file__).parents[1] / "data/version-1/hand-in.json").read_text())


def mark(name, response):
    return LESSON.mark(LESSON.find({"ask": name}).task.question, response)


@np.errstate(all="ignore")
def idea(**changes):
    return " ".join(LESSON.idea(values("outliers", **changes)))


def texts(shown):
    return {label: readout.text for label, readout in shown.readouts.items()}


def test_explore_starts_as_released():
    assert LESSON.board.link() == (
        "view=0&actual=300_150_200_400_500&predicted=320_180_190_410_450"
        "&model_a=280_170_180_420_480&model_b=300_150_200_400_430&guess=420&v=1"
    )
    assert screen("outliers").notes == ["House 5 makes up 62.5% of the MSE and 41.667% of the MAE."]


@pytest.mark.parametrize(
    ("guess", "mse", "mae", "slopes"),
    [
        (310, 16400, 112, "Slope of MSE: 0. Slope of MAE: 0.2."),
        (300, 16500, 110, "Slope of MSE: −20. Slope of MAE: undefined, because this is a corner."),
    ],
)
def test_one_guess(guess, mse, mae, slopes):
    shown = screen("outliers", view=2, guess=guess)
    assert (shown["MSE"], shown["MAE"], shown.notes) == (mse, mae, [slopes])
    assert step_screen("outliers", "mean", guess=guess)["MSE"] == mse
    assert step_screen("outliers", "middle", guess=guess)["MAE"] == mae


def test_an_outlier_raises_the_mse_far_more():
    shown = step_screen("outliers", "far", predicted=[320, 180, 190, 410, 300])
    assert texts(shown) == {"MAE": "54", "MSE": "8,300"}
    assert [one.caption for one in shown.readouts.values()] == [
        "2.3 times as large",
        "10 times as large",
    ]
    shown = step_screen("outliers", "ten-times", error=10)
    assert texts(shown) == {"Size": "10", "Square": "100"}


def test_each_square_shows_its_share():
    assert step_screen("outliers", "dominate").labels[:5] == [
        "10%",
        "22.5%",
        "2.5%",
        "2.5%",
        "62.5%",
    ]
    shown = step_screen("outliers", "dominate", predicted=[320, 180, 190, 410, 350])
    assert shown.notes == ["House 5 makes up 93.8% of the MSE and 68.2% of the MAE."]


@pytest.mark.parametrize(
    ("name", "changes", "met"),
    [
        ("dominate", {"predicted": [320, 180, 190, 410, 385]}, False),
        ("dominate", {"predicted": [320, 180, 190, 410, 380]}, True),
        ("dominate", {"predicted": [9000, 180, 190, 410, 450]}, True),
        ("dominate", {"predicted": [300, 180, 190, 410, 300]}, False),
        ("mean", {"guess": 308}, True),
        ("mean", {"guess": 312}, True),
        ("mean", {"guess": 300}, False),
        ("middle", {"guess": 300}, True),
        ("middle", {"guess": 310}, False),
    ],
)
def test_goals(name, changes, met):
    assert mark(name, LESSON.board.link(**changes)).right == met


def test_the_two_models_each_win_once():
    shown = screen("outliers", view=1).readouts
    scores = [shown[f"{key}, Model {m}"] for key in ("MAE", "RMSE") for m in "AB"]
    assert [one.text for one in scores] == ["20", "14", "20", "31.305"]
    assert [one.strong for one in scores] == [False, True, True, False]
    assert not step_screen("outliers", "winner", revealed=False).notes
    assert step_screen("outliers", "winner").notes == [
        "MAE: 20 for A, and 14 for B. Model B wins.",
        "RMSE: 20 for A, and 31.3 for B. Model A wins.",
    ]
    tied = step_screen("outliers", "winner", model_b=[300, 150, 200, 400, 400])
    assert tied.notes[0] == "MAE: 20 for A, and 20 for B. It is a tie."


@pytest.mark.parametrize(
    ("error", "stars", "words"),
    [
        (20, [True, True], "is 20 for both models, which is a tie"),
        (20 + 1e-12, [True, True], "is 20 for both models, which is a tie"),
        (20.00000001, [True, False], "is 20 for A and 20.00000001 for B, so Model A wins"),
        (19.99999999, [False, True], "is 20 for A and 19.99999999 for B, so Model B wins"),
    ],
)
def test_the_stars_and_the_words_follow_one_rule(error, stars, words):
    board = {"view": 1, "model_a": ACTUAL - 20, "model_b": ACTUAL - error}
    for key in ("MAE", "RMSE"):
        shown = screen("outliers", **board).readouts
        assert [shown[f"{key}, Model {m}"].strong for m in "AB"] == stars
        assert f"The {key} {words}" in idea(**board)


def test_the_scores_pick_different_buses():
    # Bus B: 14 ÷ 5 = 2.8, and √(196 ÷ 5) = 6.26.
    assert step_screen("outliers", "harm").notes == [
        "MAE: 4 for A, and 2.8 for B.",
        "RMSE: 4 for A, and 6.3 for B.",
    ]


@pytest.mark.parametrize(
    ("name", "guess", "advice"),
    [
        ("mean", 300, ["Close! Go right →"]),
        ("mean", 310, []),
        ("mean", 420, []),
        ("middle", 310, ["← Close! Go left"]),
    ],
)
def test_a_close_guess_is_told_which_way_to_go(name, guess, advice):
    labels = step_screen("outliers", name, guess=guess).labels
    assert [one for one in labels if "Close" in one] == advice


@pytest.mark.parametrize(("taken", "step"), [(0, "45"), (2, "11"), (6, "0.7")])
def test_steps_halve_on_the_mse_and_keep_their_length_on_the_mae(taken, step):
    labels = step_screen("outliers", "downhill", taken=taken).labels
    assert labels == ["MSE", f"Next step: {step}", "MAE", "Next step: 60"]


def test_the_median_ignores_the_outlier():
    assert step_screen("outliers", "median", revealed=False).labels == ["4", "2", "40", "9", "5"]
    assert step_screen("outliers", "median").labels == [
        "2",
        "4",
        "5",
        "9",
        "40",
        "Mean 12",
        "Median",
    ]
    marks = [mark("median", typed).mistake for typed in ("12", "40", "21")]
    assert marks == ["Used the mean", "Did not sort first", "Took the midpoint"]


def test_an_extra_zero_changes_the_mae_least():
    # The MAE goes from 24 to 282, and the MSE from 800 to 349,100.
    assert texts(step_screen("outliers", "typos")) == {
        "MAE grew": "12",
        "MSE grew": "436",
        "RMSE grew": "21",
    }
    assert set(texts(step_screen("outliers", "typos", revealed=False)).values()) == {"?"}


def test_words_follow_the_board():
    assert "mean price, **310**" in idea() and "in order, **300**" in idea()
    assert "no error to share out" in idea(predicted=ACTUAL)
    two_rows = dict.fromkeys(["actual", "predicted", "model_a", "model_b"], (1, 3))
    assert "The median does not move" in idea()
    assert "The median does not move" not in idea(**two_rows)
    assert "between the two middle prices" in idea(**two_rows)


def test_answers_of_version_1_are_still_right():
    saved = {key: tries for key, tries in SAVED["answers"].items() if "/outliers/" in key}
    counted = {f"answer/outliers/{one.id}" for one in LESSON.questions if one.counts}
    assert counted == {key for key in saved if key.startswith("answer")}
    for key, tries in saved.items():
        kind, _, name = key.split("/")
        if kind == "practice":
            assert LESSON.mark(LESSON.practice(Dice(int(name))), tries[-1]).right, key
        else:
            assert [mark(name, one).right for one in tries] == [False] * (len(tries) - 1) + [True]
