"""The figures of /huber. Expected values come from scipy or are worked by hand."""

import json

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special

from course import Dice
from tests.harness import ROOT
from tests.lessons.screen import LESSONS, screen, step_screen, values

PATH = "huber"
LESSON = LESSONS[PATH]
OUTLIER = [320, 180, 190, 410, 400]


def question(name):
    return LESSON.find({"ask": name}).task.question


def test_explore():
    shown = screen(PATH)
    assert [one.value for one in shown.readouts.values()] == [335, 400, 25]
    assert shown.notes == ["Mean Huber loss = (200 + 437.5 + 50 + 50 + 937.5) ÷ 5 = 335"]


@pytest.mark.parametrize("seed", range(5))
def test_the_mean_loss_is_that_of_scipy(seed):
    random = np.random.default_rng(seed)
    (actual, predicted), delta = random.normal(0, 60, (2, 9)), 5 * random.integers(1, 31)
    shown = screen(PATH, actual=actual, predicted=predicted, delta=delta)
    assert shown["Mean Huber loss"] == approx(special.huber(delta, actual - predicted).mean())


def test_words_follow_the_board():
    assert "limits its pull to **25**" in " ".join(LESSON.idea(values(PATH)))
    assert "half of MSE" in " ".join(LESSON.idea(values(PATH, delta=50)))
    assert screen(PATH, delta=50)["Mean Huber loss"] == 400


def test_five_times_the_residual_is_25_times_the_half_square():
    assert step_screen(PATH, "grow").notes == ["½ × 10 × 10 = 50"]
    assert step_screen(PATH, "grow", size=50).notes == ["½ × 50 × 50 = 1,250"]


def test_past_the_cutoff_the_loss_rises_evenly_and_that_is_hidden_at_first():
    assert step_screen(PATH, "further").labels == ["Cutoff δ = 20", "+200", "+200"]
    assert "200" not in " ".join(step_screen(PATH, "further", revealed=False).words)


@pytest.mark.parametrize("size", range(25, 51, 5))
def test_the_two_parts_add_up_to_the_loss(size):
    loss = special.huber(20, size)
    assert step_screen(PATH, "extra", size=size).notes == [f"200 + 20 × {size - 20} = {loss:g}"]


def test_by_hand():
    assert step_screen(PATH, "by-hand", revealed=False).labels[-2:] == ["Loss ?"] * 2
    assert step_screen(PATH, "by-hand").notes == ["(2 + 32) ÷ 2 = 17"]
    marks = [
        LESSON.mark(question("by-hand"), one).mistake for one in ("26", "21", "13", "18", "34")
    ]
    assert marks == [
        "Ignored the cutoff",
        "Used the whole size",
        "Left out the loss at the cutoff",
        "Did not halve the square",
        "Did not average",
    ]


def test_the_pull_stops_at_the_cutoff():
    for size, limited in [(5, 5), (20, 20), (25, 20), (60, 20)]:
        assert step_screen(PATH, "steepness", size=size).labels[:2] == [
            f"Pull with the half-square: {size}",
            f"Pull with Huber loss: {limited}",
        ]
    shown = [step_screen(PATH, "pull", revealed).readouts for revealed in (False, True)]
    assert [one["The outlier's pull"].text for one in shown] == ["?", "20"]
    assert question("pull").describe("loss") == "3,800"


@pytest.mark.parametrize(
    ("changes", "met"),
    [
        ({"predicted": OUTLIER, "delta": 10}, True),
        ({"predicted": [0, 180, 190, 410, 450], "delta": 5}, True),
        ({"predicted": OUTLIER, "delta": 15}, False),
        ({"delta": 10}, False),
    ],
)
def test_the_goal_needs_an_outlier_and_a_low_cutoff(changes, met):
    assert LESSON.mark(question("tame"), LESSON.board.link(**changes)).right == met


def test_a_lower_cutoff_changes_only_the_losses_of_large_errors():
    assert step_screen(PATH, "smaller-cutoff", revealed=False).labels == ["585", "290"]
    assert step_screen(PATH, "smaller-cutoff").labels == [
        *("200", "437.5", "50", "50", "2,187.5"),
        *("150", "250", "50", "50", "950"),
    ]


def test_the_best_guess_goes_from_the_median_to_the_mean():
    prices = np.array([300, 150, 200, 400, 1500])
    assert step_screen(PATH, "between").labels == ["Mean 510", "Median 300"]
    guesses = {c: step_screen(PATH, "between", cutoff=c)["Best guess"] for c in range(50, 1001, 50)}
    assert (guesses[50], guesses[1000]) == (300, 510) and guesses[950] < 510
    for cutoff, guess in guesses.items():
        found = optimize.minimize_scalar(lambda g, c=cutoff: special.huber(c, prices - g).sum())
        assert guess == approx(found.x, abs=1e-3)


def test_answers_saved_by_version_1_are_still_right():
    text = (ROOT / "tests/data/version-1/hand-in.json").read_text(encoding="utf-8")
    answers = {key: one for key, one in json.loads(text)["answers"].items() if f"/{PATH}/" in key}
    assert len(answers) == 8
    for key, responses in answers.items():
        kind, _, name = key.split("/")
        asked = question(name) if kind == "answer" else LESSON.practice(Dice(int(name)))
        marks = [LESSON.mark(asked, response).right for response in responses]
        assert marks == [False] * (len(marks) - 1) + [True], key
    counted = {one.id for one in LESSON.questions if one.counts}
    assert counted == {key.split("/")[2] for key in answers if key.startswith("answer")}
