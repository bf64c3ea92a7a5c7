"""The figures of /percent-errors, as a learner sees them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_percentage_error, root_mean_squared_log_error

from course import Dice
from metrics import InputError
from tests.lessons.screen import LESSONS, screen, step_screen, values

PATH = "percent-errors"
LESSON = LESSONS[PATH]


def question(id):
    return LESSON.find({"ask": id}).task.question


def test_the_same_error_is_a_larger_percentage_of_a_cheap_house():
    assert step_screen(PATH, "percent").labels == ["40 ÷ 100 = 40%", "40 ÷ 400 = 10%", "140", "440"]
    met = [
        all(step_screen(PATH, "percent", predicted=[140, price]).conditions.values())
        for price in (240, 540, 560, 580)
    ]
    assert met == [True, False, True, False]


def test_the_houses_mape_is_covered_until_the_prediction_is_locked():
    assert "%" not in " ".join(step_screen(PATH, "most", revealed=False).words)
    shown = step_screen(PATH, "most")
    assert shown.readouts["MAPE"].text == "8.833%"
    assert shown.labels == ["6.667%", "20%", "5%", "2.5%", "10%"]
    assert shown.notes == ["(6.667% + 20% + 5% + 2.5% + 10%) ÷ 5 = 8.833%"]
    assert question("most").solution == "**House 2.** House 2 is off by 30 ÷ 150 = 20%."


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [
        ("15%", ""),
        ("0.15", ""),
        ("15", ""),
        ("1500", "Another number"),
        ("0.15%", "Another number"),
        ("45", "Forgot to take the mean"),
        ("23.3", "Found the MAE"),
        ("45%", "Forgot to take the mean"),
        ("13.0%", "Divided by the prediction"),
        ("10%", "Divided the totals"),
        ("-8.3%", "Kept the signs"),
        ("23.3%", "Found the MAE"),
    ],
)
def test_each_slip_by_hand_is_named(typed, mistake):
    verdict = LESSON.mark(question("by-hand"), question("by-hand").response_to(typed))
    assert (verdict.right, verdict.mistake) == (not mistake, mistake)


@pytest.mark.parametrize(
    ("typed", "stored", "shown"),
    [
        ("15", "0.15", "15%"),
        ("１５％", "0.15", "15%"),
        ("7,1", "0.071", "7.1%"),
        ("1", "0.01", "1%"),
        ("0", "0", "0%"),
        ("0.5%", "0.005", "0.5%"),
    ],
)
def test_an_answer_is_stored_as_a_fraction_and_shown_as_a_percentage(typed, stored, shown):
    asked = question("by-hand")
    assert (asked.response_to(typed), asked.describe(stored)) == (stored, shown)
    assert asked.solution.startswith("**The answer is 15%.**")


def test_a_number_that_could_be_a_fraction_or_a_percentage_is_not_guessed():
    with pytest.raises(InputError, match=r"“0\.5” could be 50% or 0\.5%"):
        question("by-hand").response_to("0.5")


def test_mape_explodes_near_zero_and_is_undefined_there():
    near, at = (step_screen(PATH, "zero", price=price) for price in (10, 0))
    assert near.readouts["MAPE"].text == "344.8%"
    assert near.notes == ["House 2: 170 ÷ 10 = 1,700%"]
    mape = at.readouts["MAPE"]
    assert (mape.text, mape.caption) == ("undefined", "because an actual value is 0")


def test_the_best_single_guess_is_below_the_median():
    shown = {guess: step_screen(PATH, "lowest", guess=guess) for guess in range(100, 501, 25)}
    assert [guess for guess, one in shown.items() if all(one.conditions.values())] == [200]
    assert [shown[guess].readouts["MAPE"].text for guess in (200, 300)] == ["35.33%", "43%"]
    assert "at 200, which is below their [median](#median), 300" in LESSON.idea(values(PATH))[0]


def test_half_and_double_have_one_gap_but_two_percentages():
    half, double = (step_screen(PATH, "half", doublings=n).readouts.values() for n in (-1, 1))
    assert [one.text for one in [*half, *double]] == ["0.693", "50%", "0.693", "100%"]
    assert [step_screen(PATH, "half", doublings=n).notes for n in (-1, 2)] == [
        ["Log gap: 4.605 − 3.912 = 0.693"],
        ["Log gap: 5.991 − 4.605 = 1.386"],
    ]


def test_rmsle_is_read_and_chosen_before_the_added_one():
    assert step_screen(PATH, "read-rmsle").readouts["RMSLE"].text == "0.1012"
    assert step_screen(PATH, "choose-score").parts[0].rows == [
        ["Half the price", "50%", "0.69"],
        ["Double the price", "100%", "0.69"],
    ]
    assert step_screen(PATH, "millions", unit=2).notes == [
        "House 1: 0.32 ÷ 0.3 = 1.067. With 1 added: 1.32 ÷ 1.3 = 1.015."
    ]


def test_the_unit_changes_rmsle_but_not_mape():
    thousands, millions = screen(PATH), screen(PATH, unit=2)
    assert thousands.readouts["RMSLE"].text == "0.1012356"
    assert millions["RMSLE"] == pytest.approx(0.0208148, abs=5e-8)
    assert thousands.readouts["MAPE"].text == millions.readouts["MAPE"].text == "8.8333%"
    assert "from 0.1012 to 0.02081" in question("millions").solution


@pytest.mark.parametrize("column", ["actual", "predicted"])
def test_rmsle_is_undefined_at_minus_one(column):
    low, lower = (screen(PATH, **{column: [x, 1, 2, 3, 4]}).readouts for x in (-0.99, -1))
    assert low["RMSLE"].value > 0
    assert lower["RMSLE"].caption == "because a value is −1 or below"


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(1, 900), st.integers(0, 900)), min_size=1, max_size=8))
def test_explore_agrees_with_scikit_learn(rows):
    actual, predicted = map(list, zip(*rows, strict=True))
    shown = screen(PATH, actual=actual, predicted=predicted)
    assert shown["MAPE"] == pytest.approx(mean_absolute_percentage_error(actual, predicted))
    assert shown["RMSLE"] == pytest.approx(root_mean_squared_log_error(actual, predicted))


def test_practice_takes_an_answer_to_one_decimal_place():
    for problem in (LESSON.practice(Dice(seed)) for seed in range(50)):
        assert LESSON.mark(problem, problem.response_to(f"{100 * problem.answer:.1f}")).right
        assert not LESSON.mark(problem, problem.read(f"{problem.answer + 0.002:.1%}")).right
