"""The figures of /least-squares. Expected values come from R, from numpy's own fit or by hand."""

import json

import numpy as np
import pytest
from pytest import approx

from board import Chart, Handle
from course import Dice
from course.datasets import CARS
from tests.harness import ROOT
from tests.lessons.screen import LESSONS, screen, step_screen, values

PATH = "least-squares"
LESSON = LESSONS[PATH]
HP, MPG = CARS["hp"].to_numpy(float), CARS["mpg"].to_numpy(float)
Z = (HP - HP.mean()) / HP.std()


def question(name):
    return LESSON.find({"ask": name}).task.question


def met(name, **changes):
    return LESSON.mark(
        question(name), LESSON.find({"ask": name}).board(False).link(**changes)
    ).right


def idea(**changes):
    return " ".join(LESSON.idea(values(PATH, **changes)))


def texts(name, revealed=True, **changes):
    return [one.text for one in step_screen(PATH, name, revealed, **changes).readouts.values()]


def descent_mse(height, tilt, rate, steps):
    for _ in range(steps):
        residual = MPG - height - tilt * Z
        height, tilt = height + 2 * rate * residual.mean(), tilt + 2 * rate * (residual * Z).mean()
    return np.mean((MPG - height - tilt * Z) ** 2)


@pytest.mark.parametrize(
    ("changes", "label", "text"),
    [
        ({"locked": 1}, "Lowest MSE", "13.98982"),
        ({"view": 1}, "Lowest MSE", "13.98982"),
        ({"view": 2, "steps": 30}, "MSE now", "13.98982"),
        ({"view": 3, "lines": 1}, "Its MAE", "2.90745"),
        ({"view": 3, "lines": 1}, "Lowest MAE", "2.72765"),
    ],
)
def test_explore(changes, label, text):
    assert screen(PATH, **changes).readouts[label].text == text


def test_explore_gives_the_best_line_only_once_yours_is_locked():
    assert "Lowest MSE" not in screen(PATH).readouts and "30.0989" not in idea()
    assert "$a$ = 30.0989 and $b$ = −0.068228" in idea(locked=1)
    caption = screen(PATH, locked=1).readouts["Lowest MSE"].caption
    assert caption == "13 of 32 cars lie above that line"


@pytest.mark.parametrize("rate", [0.15, 0.7, 1.1])
def test_descent_takes_the_steps_that_the_gradient_gives(rate):
    shown = screen(PATH, view=2, rate=rate, steps=8)
    assert shown["MSE now"] == approx(descent_mse(24, -1, rate, 8))
    assert ("by more each time" in shown.notes[0]) == (rate > 1)


@pytest.mark.parametrize("seed", range(8))
def test_cars_exactly_on_a_line_have_no_error_in_any_view(seed):
    random = np.random.default_rng(seed)
    intercept, slope = random.integers(0, 50) * (seed % 2), random.integers(-200, 200) / 1000
    cars = {"mpg": np.round(intercept + slope * HP, 3)}
    own = {"height": intercept + slope * HP.mean(), "tilt": slope * HP.std()}
    locked = screen(PATH, locked=1, **cars, **own)
    assert [one.text for one in locked.readouts.values()] == ["0"] * 3
    assert locked.readouts["Lowest MSE"].caption == "0 of 32 cars lie above that line"
    for view in ({"view": 1, **own}, {"view": 2, "rate": 0.5, "steps": 1}, {"view": 3, "lines": 1}):
        shown = screen(PATH, **cars, **view)
        assert {one.text for one in shown.readouts.values()} == {"0"}
        assert "×10⁻" not in " ".join(shown.words)
    said = idea(locked=1, **cars, **own)
    assert f"$a$ = {intercept} and" in said and "Its MSE is **0**, and yours is 0." in said


def test_a_small_real_error_is_not_taken_for_rounding():
    mpg = 40 - HP / 10 + np.where(HP == 150, 1e-6, 0)
    shown = screen(PATH, locked=1, mpg=mpg)
    assert shown["Lowest MSE"] == approx(np.polyfit(HP, mpg, 1, full=True)[1][0] / 32, 1e-5, 0)


def test_a_level_best_line_has_a_slope_of_exactly_zero():
    hp = np.arange(32) / 10
    assert "$b$ = 0. Its" in idea(locked=1, hp=hp, mpg=np.round((hp - 1.55) ** 2, 4))


def test_the_first_steps_have_five_cars():
    assert step_screen(PATH, "lower").notes == ["At 150 hp, the line predicts 30 mpg."]
    assert texts("direction", revealed=False) == []
    # Against 32 − 0.08 × hp, the residuals are 7.1, −1.76, −4.36, −5.2 and 4.92.
    assert texts("direction") == ["24.75"]


def test_one_turn_of_the_line_meets_the_goal():
    assert step_screen(PATH, "close")["MSE"] == approx(np.mean((MPG - 20 + Z) ** 2))
    assert [met("close", tilt=tilt) for tilt in (-3.5, -3.7, -5.5, -5.7)] == [0, 1, 1, 0]


def test_the_right_most_square_opens_away_from_the_edge():
    chart = next(part for part in step_screen(PATH, "best").parts if isinstance(part, Chart))
    leftward = chart.layers[1]
    assert np.nanmin(leftward.widen.value[leftward.x.value == 335]) == approx(-7.758, abs=1e-3)


def test_the_best_line_is_hidden_until_the_prediction_is_locked():
    assert texts("best", revealed=False) == []
    assert texts("best") == ["13.99", "13", "19"]


def test_every_line_through_the_means_has_residuals_that_add_up_to_zero():
    assert texts("zero-sum", revealed=False) == ["0", "13.99"]
    # They are equal, so each is half of 32 × the MAE of 2.90745.
    assert step_screen(PATH, "zero-sum", False).notes == [
        "Total above the line: +46.5. Below it: −46.5."
    ]
    for tilt in np.arange(-80, 41, 3) / 10:
        shown = step_screen(PATH, "zero-sum", tilt=tilt)
        assert shown["Sum of residuals"] == 0
        assert shown["MSE"] == approx(np.mean((MPG - MPG.mean() - tilt * Z) ** 2))


def test_the_slope_is_a_difference_between_two_cars():
    assert "mpg = 30.1 − 0.068 × hp" in LESSON.find({"step": "equation"}).text
    shown = step_screen(PATH, "compare", power=200)
    assert shown.labels == ["Intercept 30.1", "100 hp more", "6.8 mpg less"]
    assert shown.notes == ["At 200 hp: 30.1 − 0.068 × 200 ≈ 16.5 mpg"]


def test_by_hand():
    assert step_screen(PATH, "by-hand").notes == ["MSE = (1 + 4 + 4) ÷ 3 = 3"]
    marks = [LESSON.mark(question("by-hand"), response).mistake for response in ("9", "0.6")]
    assert marks == ["Forgot to divide", "Measured at right angles"]


def test_each_ring_of_the_map_has_the_mse_on_its_label():
    shown = step_screen(PATH, "centre")
    assert shown.labels == ["Height", "20", "50", "100"]
    rings = [part for part in shown.parts if isinstance(part, Chart)][-1].layers[0]
    slope, height = rings.x[:, None], rings.y[:, None]
    mses = np.mean((MPG - height - slope * (HP - HP.mean())) ** 2, axis=1)
    assert set(np.round(mses[np.isfinite(mses)], 6)) == {20, 50, 100}


def test_small_steps_settle_and_long_steps_climb():
    assert texts("walk") == ["0", "35.19"]
    assert texts("walk", steps=10) == ["−0.066", "14.01"]
    for rate in (0.15, 0.5, 1, 1.05, 1.1):
        shown = step_screen(PATH, "overshoot", rate=rate)
        assert shown["MSE after"] == approx(descent_mse(MPG.mean(), 0, rate, 3))
        assert met("overshoot", rate=rate) == (rate > 1)


@pytest.mark.parametrize(
    ("name", "car", "slope"),
    [("typical", "Dodge Challenger", "−0.067"), ("leverage", "Maserati Bora", "0.0028")],
)
def test_one_drag_straight_up_shows_leverage(name, car, slope):
    moved = (CARS["model"] == car).to_numpy()
    chart = next(part for part in step_screen(PATH, name).parts if isinstance(part, Chart))
    (handle,) = (layer for layer in chart.layers if isinstance(layer, Handle))
    assert np.array_equal(np.isfinite(handle.y.value), moved) and chart.y.range[1] > 85
    assert texts(name, mpg=np.where(moved, 70, MPG)) == ["−0.068", slope]
    assert [met(name, mpg=np.where(moved, mpg, MPG)) for mpg in (60, 70, 85)] == [0, 1, 1]


def test_leverage_is_not_met_by_moving_two_cars():
    assert not met("leverage", mpg=np.where(HP > 250, 80, MPG))


def test_answers_saved_by_version_1_are_still_right():
    text = (ROOT / "tests/data/version-1/hand-in.json").read_text(encoding="utf-8")
    answers = {key: one for key, one in json.loads(text)["answers"].items() if f"/{PATH}/" in key}
    assert len(answers) == 9
    for key, responses in answers.items():
        kind, _, name = key.split("/")
        asked = question(name) if kind == "answer" else LESSON.practice(Dice(int(name)))
        marks = [LESSON.mark(asked, response).right for response in responses]
        assert marks == [False] * (len(marks) - 1) + [True], key
    counted = {one.id for one in LESSON.questions if one.counts}
    assert counted == {key.split("/")[2] for key in answers if key.startswith("answer")}
