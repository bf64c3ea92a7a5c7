"""The figures of /degrees-of-freedom. Expected values come from R or are worked by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from course import Dice
from course.datasets import CARS
from tests.lessons.screen import LESSONS, screen, step_screen, values

PATH = "degrees-of-freedom"
LESSON = LESSONS[PATH]
HAND_IN = Path(__file__).parents[1] / "data" / "version-1" / "hand-in.json"
BY_N, BY_DF = "SSE ÷ n", "SSE ÷ (n − p − 1)"


def question(name):
    return LESSON.find({"ask": name}).task.question


def mark(name, response):
    return LESSON.mark(question(name), response)


def texts(shown):
    return {label: readout.text for label, readout in shown.readouts.items()}


def test_one_fit_has_two_mses():
    shown = screen(PATH)
    assert texts(shown) == {"SSE": "447.674", BY_N: "13.98982", BY_DF: "14.92248"}
    assert shown.notes == ["447.674 ÷ 32 = 13.98982, but 447.674 ÷ (32 − 1 − 1) = 14.92248"]


def test_two_cars_leave_no_freedom():
    shown = screen(PATH, cars=2)
    assert shown["SSE"] == 0 and shown.readouts[BY_DF].text == "undefined"
    assert "is undefined" in " ".join(LESSON.idea(values(PATH, cars=2)))


@pytest.mark.parametrize("terms", [3, 4])
def test_a_repeated_column_does_not_count(terms):
    expected = {"p": "3", "SSE": "698.5", BY_N: "69.85", BY_DF: "116.4167"}
    assert texts(screen(PATH, view=2, terms=terms)) == expected


def test_a_line_does_worse_on_the_cars_that_it_never_saw():
    # The line through (110, 21) and (215, 10.4), the first two cars in the queue.
    expected = np.sum((CARS["mpg"] - (21 - 10.6 / 105 * (CARS["hp"] - 110))) ** 2) / 30
    assert screen(PATH, cars=2)["MSE on unused cars"] == approx(expected)
    assert step_screen(PATH, "own-data", cars=2)["MSE, new cars"] == approx(expected)
    for cars in range(2, 32):
        shown = screen(PATH, cars=cars)
        assert shown["MSE on unused cars"] > shown[BY_N]


@pytest.mark.parametrize(("n", "p"), [(10, 3), (100, 0), (100, 50), (5, 3)])
def test_the_simulated_estimates_average_what_theory_says(n, p):
    shown = screen(PATH, view=1, n=n, p=p)
    assert shown[f"Mean {BY_N}"] == approx(4 * (n - p - 1) / n, rel=0.06)
    assert shown[f"Mean {BY_DF}"] == approx(4, rel=0.06)
    assert shown[f"Mean {BY_N}"] != screen(PATH, view=1, n=n, p=p, seed=2)[f"Mean {BY_N}"]


def test_fits_come_with_a_spreadsheet():
    assert "TREND(" in LESSON.code(values(PATH, view=2))[-1].text


def test_the_line_is_exactly_perfect_wherever_two_cars_are_dragged():
    for first, second in np.random.default_rng(0).integers(30, 171, (60, 2)) / 5:
        assert texts(step_screen(PATH, "two-cars", first=first, second=second)) == {"MSE": "0"}


def test_either_car_may_be_dragged_either_way():
    board = LESSON.find({"ask": "two-cars"}).board(False)
    moves = [{"first": 24}, {"first": 18}, {"second": 13.4}, {"second": 7.4}, {"first": 23.8}]
    assert [mark("two-cars", board.link(**move)).right for move in moves] == [1, 1, 1, 1, 0]


def test_a_third_car_brings_the_first_error():
    assert step_screen(PATH, "add-cars")["MSE"] == 0
    shown = step_screen(PATH, "add-cars", cars=3)
    assert texts(shown) == {"MSE": "13.5"}
    assert shown.notes == ["3 cars − 2 coefficients = 1 left over"]


def test_the_new_cars_are_hidden_until_the_prediction_is_locked():
    before, after = (texts(step_screen(PATH, "own-data", shown)) for shown in (False, True))
    assert before == {"MSE, own cars": "8.746", "MSE, new cars": "?"}
    assert after["MSE, new cars"] == "37.87"


def test_a_dot_is_the_mse_of_the_sample_that_was_shown():
    about = next(words for words in step_screen(PATH, "samples").words if "moves the" in words)
    noise = [float(one) for one in about.split(" by ")[1][:-1].replace("−", "-").split(",")]
    sse = np.polyfit(range(5), noise, 1, full=True)[1][0]
    note = step_screen(PATH, "pile").notes[0]
    assert float(note.split("= ")[-1]) == approx(sse / 5, abs=0.15)


def test_only_the_degrees_of_freedom_bring_the_average_to_the_noise():
    assert "Average 2.4" in step_screen(PATH, "pile", drawn=200).labels  # 4 × 3 ÷ 5
    assert "average 2.4, not 4" in question("pile").solution
    for divisor, average in [(5, "2.4"), (4, "3"), (3, "4"), (2, "5.9")]:
        shown = step_screen(PATH, "divisor", divisor=divisor)
        assert f"Average {average}" in shown.labels
        assert all(shown.conditions.values()) == (divisor == 3)


def test_the_programs_print_both_mses():
    before = step_screen(PATH, "programs", revealed=False).words
    assert {"13.99", "14.92"} <= set(before) and "30" not in before
    assert step_screen(PATH, "programs").notes == [
        "447.7 ÷ 32 = 13.99, but 447.7 ÷ (32 − 2) = 14.92"
    ]


def test_the_calculation_shows_its_working_and_names_each_mistake():
    assert step_screen(PATH, "by-hand").notes == ["84 ÷ (10 − 2 − 1) = 84 ÷ 7 = 12"]
    assert "7 left over" in step_screen(PATH, "by-hand").labels
    assert "7 left over" not in step_screen(PATH, "by-hand", revealed=False).labels
    assert [mark("by-hand", typed).mistake for typed in ("8.4", "10.5", "9.33", "7")] == [
        "Divided by n",
        "Forgot the intercept",
        "Divided by n − 1",
        "Stopped at the degrees of freedom",
    ]


@pytest.mark.parametrize(
    ("n", "p", "met"), [(80, 39, True), (80, 38, False), (100, 49, True), (79, 60, False)]
)
def test_half_of_the_noise(n, p, met):
    assert mark("half", LESSON.board.link(n=n, p=p)).right == met


def test_the_first_bar_shrinks_as_p_grows():
    assert "3.9" in step_screen(PATH, "half").labels
    assert step_screen(PATH, "half", p=39).notes == ["2 is 50% of the true 4"]


def test_each_bar_is_a_coefficient():
    together, apart = (step_screen(PATH, "cities", by_city=choice) for choice in (0, 1))
    assert together["Coefficients"] == 1 and "16.5" in together.labels
    assert apart["Coefficients"] == 2 and {"26", "7"} <= set(apart.labels)


def test_four_stores_give_a_p_of_three():
    assert texts(step_screen(PATH, "count", revealed=False)) == {"Coefficients": "?", "p": "?"}
    assert texts(step_screen(PATH, "count")) == {"Coefficients": "4", "p": "3"}


def test_the_fitted_line_is_closer_to_its_cars_than_the_true_line():
    noise = np.array([-2.7, -1.7, -2.2, -4.3, 0.4])  # as labelled in sample 4
    true, fitted = "MSE of the true line", "MSE of the fitted line"
    assert step_screen(PATH, "samples", sample=4)[true] == approx(np.mean(noise**2), abs=0.2)
    assert texts(step_screen(PATH, "closer")) == {true: "6.9"}
    sse = np.polyfit(range(5), noise, 1, full=True)[1][0]
    assert step_screen(PATH, "closer", fitted=1)[fitted] == approx(sse / 5, abs=0.1)


def test_new_rows_have_more_error_than_the_unbiased_mse():
    x, random = np.arange(5), np.random.default_rng(0)
    own, new = random.normal(0, 2, (2, 5, 50_000))
    fitted = np.vander(x, 2) @ np.polyfit(x, own, 1)
    assert np.mean((new - fitted) ** 2) == approx(5.6, abs=0.05)
    assert {"2.4", "4", "5.6"} <= set(step_screen(PATH, "new-rows").labels)
    assert "5.6" not in " ".join(step_screen(PATH, "new-rows", revealed=False).words)
    assert "does **not** estimate the error on new rows" in LESSON.find({"ask": "test-set"}).text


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
