"""The figures of /adjusted-r-squared. Expected values come from R or are worked by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from course import Calculation, Dice
from course.datasets import CARS
from lessons import adjusted_r_squared
from tests.lessons.screen import LESSONS, screen, step_screen, values

PATH = "adjusted-r-squared"
LESSON = LESSONS[PATH]
HAND_IN = Path(__file__).parents[1] / "data" / "version-1" / "hand-in.json"
NO_SIGN = "Typed a percentage without its sign"


def question(name):
    return LESSON.find({"ask": name}).task.question


def mark(name, response):
    return LESSON.mark(question(name), response)


def texts(shown):
    return {label: readout.text for label, readout in shown.readouts.items()}


def noisy_fit(p):
    """Horsepower and p − 1 random columns, fitted by statsmodels."""
    formula = " + ".join(["mpg ~ hp", *(f"noise{place}" for place in range(1, p))])
    return smf.ols(formula, adjusted_r_squared.with_noise(1)).fit()


def test_horsepower_alone():
    assert texts(screen(PATH)) == {"R²": "0.60244", "Adjusted R²": "0.58919", "Newest |t|": "6.74"}
    assert texts(step_screen(PATH, "penalty")) == {"R²": "0.6024", "Adjusted R²": "0.5892"}


@pytest.mark.parametrize(
    ("degree", "seen", "unseen"),
    [(1, 3.74, 4.154), (2, 2.93, 3.25), (3, 2.903, 3.252), (4, 2.902, 7.824), (5, 2.892, 25.322)],
)
def test_the_two_errors_of_each_degree(degree, seen, unseen):
    shown = screen(PATH, view=1, degree=degree)
    assert shown["Training RMSE"] == approx(seen, abs=5e-4)
    assert shown["Leave-one-out RMSE"] == approx(unseen, abs=5e-4)
    assert {f"{seen:.4g}", f"{unseen:.4g}"} <= set(step_screen(PATH, "degree").labels)


def test_r2_never_falls_and_adjusted_r2_rises_when_t_is_above_one():
    lucky = []
    for kind, seed in [(0, 0), *((1 + seed % 2, seed) for seed in range(40))]:
        steps = adjusted_r_squared.ladder(kind, seed)
        assert np.all(np.diff(steps["r2s"]) >= 0) and np.all(steps["adjusteds"] <= steps["r2s"])
        rises = np.diff(steps["adjusteds"], prepend=0) > 0
        assert np.array_equal(rises, steps["ts"] > 1)
        lucky += list(rises[1:]) if kind else []
    assert np.mean(lucky) == approx(1 / 3, abs=0.07)
    assert "one time in 3" in " ".join(LESSON.idea(values(PATH)))
    assert "one random column in 3" in question("fooled").solution


def test_the_maserati_makes_most_of_the_unseen_error():
    assert adjusted_r_squared.FAR_CAR == "Maserati Bora"
    assert all(adjusted_r_squared.FAR_SHARE[3:] > 0.8)


def test_fits_come_with_a_spreadsheet():
    assert "TREND(" in LESSON.code(values(PATH, view=1))[-1].text


def test_every_real_predictor_raises_r2():
    shown = [step_screen(PATH, "more", p=p) for p in range(2, 11)]
    assert all(one.readouts["R²"].caption.startswith("up by") for one in shown)
    assert texts(shown[0]) == {"R²": "0.8268"} and shown[0].notes == ["Newest predictor: weight"]
    assert texts(shown[-1]) == {"R²": "0.869"}


def test_a_random_column_raises_r2_once_the_prediction_is_locked():
    assert texts(step_screen(PATH, "noise", False)) == {"R² before": "0.6024", "R² after": "?"}
    assert step_screen(PATH, "noise")["R² after"] == approx(noisy_fit(2).rsquared)


def test_nine_random_columns_raise_only_r2():
    shown, model = step_screen(PATH, "penalty", p=10), noisy_fit(10)
    assert [shown["R²"], shown["Adjusted R²"]] == approx([model.rsquared, model.rsquared_adj])
    assert "0.7192" in question("penalty").solution and "0.5854" in question("penalty").solution


def test_the_calculation_shows_its_working_and_names_each_mistake():
    assert step_screen(PATH, "by-hand", revealed=False).labels == ["0.8", "0.2 is left", "?"]
    assert step_screen(PATH, "by-hand").labels[2:] == ["0.75", "0.25 is left"]
    assert step_screen(PATH, "by-hand").notes == ["1 − (1 − 0.8) × 10 ÷ 8 = 0.75"]
    assert [mark("by-hand", typed).mistake for typed in ("0.8", "0.25", "0.778", "0.84", "75")] == [
        "Did not adjust",
        "Forgot to subtract from 1",
        "Forgot the intercept",
        "Turned the fraction over",
        NO_SIGN,
    ]
    assert mark("by-hand", Calculation.read("75%")).right


def test_a_percentage_without_its_sign_is_named_however_it_is_rounded():
    problem = adjusted_r_squared.by_hand("any", 0.7, 11, 2)  # 1 − 0.3 × 10 ÷ 8 = 0.625
    assert {LESSON.mark(problem, typed).mistake for typed in ("62.5", "63")} == {NO_SIGN}
    for seed in range(100):
        problem = LESSON.practice(Dice(seed))
        verdict = LESSON.mark(problem, f"{100 * problem.answer:.2f}")
        assert verdict.mistake == NO_SIGN or (verdict.right and problem.answer == 0)


def test_practice_shows_no_rounding_noise():
    assert not any("×10" in LESSON.practice(Dice(seed)).solution for seed in range(300))


def test_adjusted_r2_can_be_negative():
    model = smf.ols("mpg ~ noise1", adjusted_r_squared.with_noise(1)).fit()
    assert screen(PATH, kind=2)["Adjusted R²"] == approx(model.rsquared_adj)
    assert model.rsquared_adj == approx(-0.03133, abs=5e-6)
    assert step_screen(PATH, "negative").labels == ["0.001937", "−0.03133"]
    assert step_screen(PATH, "negative", revealed=False).labels == ["0.001937", "?"]


@pytest.mark.parametrize("p", range(2, 11))
def test_the_goal_is_met_just_where_adjusted_r2_rises(p):
    model = noisy_fit(p)
    rose = model.rsquared_adj > noisy_fit(p - 1).rsquared_adj
    shown = step_screen(PATH, "fooled", p=p)
    assert all(shown.conditions.values()) == rose
    assert shown.readouts["Adjusted R²"].caption.startswith("up" if rose else "down")


def test_the_piles_show_what_luck_does_to_a_random_column():
    columns = adjusted_r_squared.COLUMNS
    models = [smf.ols("mpg ~ hp + x", CARS.assign(x=column)).fit() for column in columns]
    slopes, errors = np.array([[one.params["x"], one.bse["x"]] for one in models]).T
    ts = np.abs(slopes / errors)
    assert np.array(adjusted_r_squared.random_slopes()) == approx(np.array([slopes, errors, ts]))
    assert f"about {np.mean(errors):.3f}" in question("slopes").solution
    assert np.std(slopes) == approx(np.mean(errors), abs=0.001)
    rose = sum(one.rsquared_adj > noisy_fit(1).rsquared_adj for one in models)
    assert f"{rose} of these 100" in question("t").solution
    assert np.sum(ts > 2) == 100 / 20
    for limit in np.arange(0, 3.5, 0.5):
        first, second = (step_screen(PATH, name, limit=limit) for name in ("t", "significant"))
        assert first["Columns past the line"] == np.sum(ts > limit)
        assert all(first.conditions.values()) == (np.sum(ts > limit) == rose)
        assert all(second.conditions.values()) == (limit >= 2)


@pytest.mark.parametrize(("kind", "p", "met"), [(0, 2, False), (1, 1, False), (2, 2, True)])
def test_only_noise_fools_it(kind, p, met):
    assert mark("fooled", LESSON.board.link(kind=kind, p=p)).right == met


def test_the_residuals_of_the_cars_left_out_give_the_rmse_that_is_stated():
    shown = [step_screen(PATH, "leave-one-out", car=car) for car in range(1, 33)]
    residuals = np.array([one["Residual"] for one in shown])
    assert np.sqrt(np.mean(residuals**2)) == approx(4.154, abs=5e-4)
    assert {"4.154", "3.74"} <= set(texts(shown[-1]).values())
    worse = np.sqrt(np.mean(noisy_fit(10).get_influence().resid_press ** 2))
    assert f"{worse:.4g}" in question("leave-one-out").solution


@pytest.mark.parametrize("degree", range(1, 6))
def test_the_curve_predicts_the_maserati_without_seeing_it(degree):
    others = CARS[CARS["hp"] < 335]
    expected = np.polynomial.Polynomial.fit(others["hp"], others["mpg"], degree)(335)
    shown = step_screen(PATH, "bend", degree=degree)
    assert shown["Actual"] == 15 and shown["Predicted"] == approx(expected)


def test_the_answers_of_version_1_are_still_right():
    answers = json.loads(HAND_IN.read_text(encoding="utf-8"))["answers"]
    ours = {key: tries for key, tries in answers.items() if key.split("/")[1] == PATH}
    assert len(ours) == 8
    for key, (*earlier, last) in ours.items():
        kind, _path, name = key.split("/")
        asked = question(name) if kind == "answer" else LESSON.practice(Dice(int(name)))
        assert LESSON.mark(asked, last).right, key
        assert all(LESSON.mark(asked, one).mistake.startswith("Chose") for one in earlier), key
    counted = {f"answer/{PATH}/{one.id}" for one in LESSON.questions if one.counts}
    assert counted <= set(ours)
