"""The figures of /which-metric, as its pictures show them. Expected values: R, or by hand."""

import json

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from course import Calculation, Dice, houses
from lessons.which_metric import PRICES, Contest, presets
from tests.harness import ROOT
from tests.lessons.screen import LESSONS, screen, step_screen, values

LESSON = LESSONS["which-metric"]
PRESETS = presets(Contest(houses.EXAMPLE))
SAVED = json.loads((ROOT / "tests/data/version-1/hand-in.json").read_text("utf-8"))["answers"]


def question(name):
    return LESSON.find({"ask": name}).task.question


def texts(name, revealed=True, **changes):
    shown = step_screen("which-metric", name, revealed, **changes)
    return {label: one.text for label, one in shown.readouts.items()}


def starred(shown):
    return {label for label, one in shown.readouts.items() if one.strong}


def order(shown, label, sign=1):
    return sorted("ABC", key=lambda name: sign * shown[f"{label}, Model {name}"])


def test_one_outlier_parts_mae_from_the_rest():
    shown = screen("which-metric", **PRESETS["One outlier"])
    assert order(shown, "MSE")[-1] == order(shown, "MAE")[0] == "B"
    assert order(shown, "MSE") == order(shown, "RMSE") == order(shown, "R²", -1)
    assert shown.notes == ["MAE picks its own winner."]
    assert "MAE picks another" in LESSON.idea(values("which-metric", **PRESETS["One outlier"]))[0]
    assert "MAE agrees" in LESSON.idea(values("which-metric"))[0]


def test_a_constant_bias_has_no_variance():
    shown = screen("which-metric", **PRESETS["Constant bias"])
    assert shown["MSE, Model A"] == 900
    assert shown.notes[1].startswith("Model A's residuals have a variance of 0.")


def test_a_narrow_range_keeps_rmse_and_loses_r2():
    wide, narrow = screen("which-metric"), screen("which-metric", **PRESETS["Narrow range"])
    assert narrow["RMSE, Model A"] == wide["RMSE, Model A"]
    assert narrow["R², Model A"] < 0.6 and wide["R², Model A"] > 0.99
    assert narrow["R², Model C"] < 0
    # SSE is 900. SST is 102,550 at first and 2021.875 at the end, over 8 houses.
    assert texts("closer") == {"Our RMSE": "10.61", "Baseline's": "113.2", "R²": "0.9912"}
    assert texts("closer", closer=100) == {
        "Our RMSE": "10.61",
        "Baseline's": "15.9",
        "R²": "0.5549",
    }


def test_rounding_does_not_part_r2_from_mse():
    actual = PRICES * 1e9
    shown = screen(
        "which-metric", actual=actual, model_a=actual + 2, model_b=actual + 1, model_c=actual + 3
    )
    assert starred(shown) == {f"{label}, Model B" for label in ("MAE", "MSE", "RMSE", "R²")}


def test_real_fits():
    shown = screen("which-metric", **PRESETS["Extra predictors"])
    assert {"Adjusted R², Fit B", "R², Fit C"} <= starred(shown)
    assert "B: p = 2, and age has |t| = 1.46." in shown.notes[0]
    assert "TREND(" in LESSON.code(values("which-metric", view=1))[-1].text


def test_a_repeated_predictor_adds_nothing():
    shown = screen("which-metric", view=1, age=values("which-metric").size / 2)
    assert shown["R², Fit B"] == approx(shown["R², Fit A"], abs=1e-14)
    assert shown.readouts["R², Fit B"].strong == shown.readouts["R², Fit A"].strong


def test_an_exact_fit_has_no_error_left_by_rounding():
    shown = screen("which-metric", view=1, actual=values("which-metric").size * 0.3 + 0.1)
    assert [shown[f"MSE, Fit {name}"] for name in "ABC"] == [0, 0, 0]


def test_the_winner_follows_the_drag():
    assert texts("winner") == {"RMSE of A": "10.61", "RMSE of B": "17.41"}
    assert starred(step_screen("which-metric", "winner")) == {"RMSE of A"}
    moved = step_screen("which-metric", "winner", **question("winner").reached_by)
    assert starred(moved) == {"RMSE of B"}


def test_only_rmse_shows_before_the_prediction():
    shown = {label: text for label, text in texts("disagree", False).items() if text != "?"}
    assert shown == {"RMSE, Model A": "20", "RMSE, Model B": "37.25"}
    assert starred(step_screen("which-metric", "disagree", False)) == {"RMSE, Model A"}
    winners = {"MAE, Model B", "MSE, Model A", "RMSE, Model A", "R², Model A"}
    assert starred(step_screen("which-metric", "disagree")) == winners


@pytest.mark.parametrize("models", [0, 1])
def test_the_one_outlier_preset_meets_the_goal(models):
    link = LESSON.board.link(**PRESETS["One outlier"], models=models)
    assert LESSON.mark(question("split"), link).right


@pytest.mark.parametrize(("last", "met"), [(50, False), (55, True), (85, True), (90, False)])
def test_a_wide_band_of_drags_meets_the_goal_and_a_tie_does_not(last, met):
    model_a = PRICES - np.array([10, -15, 10, -5, 15, -10, 5, last])
    ticks = step_screen("which-metric", "split", model_a=model_a).conditions
    assert list(ticks.values()) == [met]


CASES = {
    "average": {
        "MSE, Model A": "400",
        "MSE, Model B": "1,388",
        "MAE, Model A": "20",
        "MAE, Model B": "15",
    },
    "never-below": {"MAE, Model A": "20", "RMSE, Model A": "20", "RMSE, Model B": "37.25"},
    "variance": {"MSE": "900", "Variance": "0"},
    "units": {"RMSE, Dollars": "20,000", "R², Dollars": "0.9688"},
    "ranks": {"RMSE, Model A": "20", "R², Model A": "0.9688", "R², Model B": "0.8918"},
    "between": {"R²": "−3.303"},
    "poor-winner": {
        "R², Model A": "−0.7311",
        "R², Model B": "−3.303",
        "RMSE, Baseline": "15.9",
        "R², Baseline": "0",
    },
    "always-rises": {"R² after": "0.9876"},
}


@pytest.mark.parametrize("name", CASES)
def test_a_claims_picture_shows_its_case_only_once_it_is_answered(name):
    assert CASES[name].items() <= texts(name).items()
    assert {texts(name, revealed=False)[label] for label in CASES[name]} == {"?"}


def test_three_claims_are_true():
    true = {name for name in [*CASES, "significant"] if LESSON.mark(question(name), "true").right}
    assert true == {"never-below", "units", "poor-winner"}


def test_adjusted_r2_rises_for_age_which_is_not_significant_and_falls_for_the_door():
    r2, adjusted = ["0.9876", "0.9913", "0.9915"], ["0.9855", "0.9878", "0.9852"]
    assert step_screen("which-metric", "crops", False).labels == r2
    assert step_screen("which-metric", "crops").labels == r2 + adjusted
    before, after = (step_screen("which-metric", "significant", shown) for shown in (False, True))
    assert before.labels == [*adjusted[:2], "A small help"]
    assert after.labels == [*adjusted[:2], "Not significant"]
    assert 1 < values("which-metric").t_B < stats.t.ppf(0.975, 5)


def test_the_questions_on_fits_come_last_and_say_that_they_can_wait():
    last = LESSON.places[-4:-1]
    assert [place.id for place in last] == ["crops", "always-rises", "significant"]
    assert all("until lesson 8" in place.text and "(?step=recap)" in place.text for place in last)


def test_a_percentage_needs_its_sign():
    problem = LESSON.practice(Dice(987654))  # its answer is 0.64
    assert LESSON.mark(problem, Calculation.read("64%")).right
    assert LESSON.mark(problem, "64").mistake == "Typed a percentage without its sign"


def test_released_answers_keep_their_marks_and_finish_the_lesson():
    saved = {key: given for key, given in SAVED.items() if "/which-metric/" in key}
    for key, given in saved.items():
        kind, _, name = key.split("/")
        asked = question(name) if kind == "answer" else LESSON.practice(Dice(int(name)))
        marks = [LESSON.mark(asked, response).right for response in given]
        assert marks == [False] * (len(given) - 1) + [True], key
    counted = {f"answer/which-metric/{one.id}" for one in LESSON.questions if one.counts}
    assert counted == {key for key in saved if key.startswith("answer/")}
