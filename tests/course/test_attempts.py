"""Marking a typed number, and what a run of responses adds up to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course import Calculation
from course.attempts import AGAIN, MOST_RESPONSES, Attempts, merge
from tests.lessons.screen import LESSONS

LESSON = LESSONS["mse"]
CLAIM = LESSON.find({"ask": "claim"}).task.question
HISTORIES = st.lists(st.sampled_from(["700", "790", "800", "?", AGAIN]), max_size=60)


def after(responses):
    attempts = Attempts(LESSON, CLAIM, [])
    for response in responses:
        attempts = Attempts(LESSON, CLAIM, attempts.plus(response))
    return attempts


def merged(ours, theirs):
    return Attempts(LESSON, CLAIM, merge(ours, theirs, lambda response: response == "800"))


@pytest.mark.parametrize(
    ("answer", "typed", "mistake"),
    [
        (800, "790", "Another number"),
        (800, "801", "Another number"),
        (0.75, "75%", ""),
        (0.75, "0,75", ""),
        (0.75, "75", "Typed a percentage without its sign"),
        (0.75, "0.76", "Another number"),
        (0.75, "1", "Another number"),
        (800, "800%", "Another number"),
        (3.5707, "3.6", "Rounded too far"),
        (3.5707, "3.5", "Rounded too far"),
        (3.5707, "3.52", "Another number"),
        (13.25, "13", "Rounded too far"),
        (-0.372, "−37%", ""),
    ],
)
def test_a_typed_number_is_marked_for_what_it_is(answer, typed, mistake):
    question = Calculation("id", "", answer=answer, mistakes=[], hint="", working="")
    assert LESSON.mark(question, Calculation.read(typed)).mistake == mistake


def test_a_double_click_that_an_earlier_release_stored_is_one_try():
    assert Attempts(LESSON, CLAIM, ["700", "700", "800"]).tries == ["700", "800"]


def test_a_question_that_an_earlier_merge_left_on_a_wrong_answer_shows_as_solved():
    assert Attempts(LESSON, CLAIM, ["800", "700"]).closing == "800"


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        (["700", "800"], ["700"], ["700", "800"]),
        (["700", "800"], ["800"], ["700", "800"]),
        (["800"], ["700"], ["700", "800"]),
        (["790"], ["700", "800"], ["700", "800", "790"]),
        (["700", "800"], ["700", "800", AGAIN, "790"], ["700", "800"]),
        (["700", "800", AGAIN], ["700", "800"], ["700", "800", AGAIN]),
    ],
)
def test_merging(ours, theirs, expected):
    assert merged(ours, theirs).responses == expected


@given(HISTORIES, HISTORIES)
def test_a_merge_never_unsolves_a_question_or_improves_a_first_try(one, other):
    ours, theirs = after(one), after(other)
    both = merged(ours.responses, theirs.responses)
    assert both.solved == (ours.solved or theirs.solved)
    assert both.missed == (ours.missed or theirs.missed)
    assert ours.closing != "800" or both.closing == "800"
    assert len(both.responses) <= MOST_RESPONSES


def test_revisiting_an_unsolved_question_can_clear_the_reminder():
    assert after(["700", "800"]).to_revisit
    assert not after(["700", AGAIN, "800"]).to_revisit


def test_a_long_history_keeps_its_first_try_and_its_solution():
    attempts = after(["?", AGAIN, "800", AGAIN, *["700", "790"] * 30])
    assert len(attempts.responses) == MOST_RESPONSES
    assert attempts.solved and attempts.tries[0] == "?"
    assert attempts.closing is None
