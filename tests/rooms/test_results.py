"""What a class's answers add up to, and the stages that a clicker goes through."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import catalogue
from board import Chart
from board.marks import Mark
from course import Goal
from rooms import results
from rooms.showing import Poll, Stage
from tests.harness import ROOT

LESSONS = catalogue.course().lessons
RACES = [place for one in LESSONS.values() for place in one.places if place.task.crowd]
CARS = pd.read_csv(ROOT / "assets/data/mtcars.csv")


def place(path, question):
    return LESSONS[path].find({"ask": question})


def test_numbers_are_grouped_by_mistake_and_ordered_by_their_latest_count():
    first = dict(enumerate(["4000", "4000", "4000", "800", "28.28", "28.284", "5"]))
    second = dict(enumerate(["800", "800", "4000", "800.001", "28.28", "28.28"]))
    found = results.groups(place("mse", "claim"), [first, second])
    assert [(group.verdict.mistake, group.counts) for group in found] == [
        ("", [1, 3]),
        ("Took a square root", [2, 2]),
        ("Forgot to divide", [3, 1]),
        ("Another number", [1, 0]),
    ]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(28, 56), st.integers(-80, 40)), min_size=1, max_size=12))
def test_the_average_line_is_never_worse_than_the_average_learner(moves):
    lines, close = np.array(moves) / [2, 10], place("least-squares", "close")
    votes = {n: close.board(True).link(height=h, tilt=t) for n, (h, t) in enumerate(lines)}
    race = results.Race.of(close, votes, False)
    standard = ((CARS.hp - CARS.hp.mean()) / CARS.hp.std(ddof=0)).to_numpy()
    predictions = lines[:, :1] + lines[:, 1:] * standard
    mses = ((CARS.mpg.to_numpy() - predictions) ** 2).mean(axis=1)
    assert [entry.score for entry in race.everyone] == pytest.approx(sorted(mses))
    assert mses[race.entries[0].learners] == pytest.approx(mses.min())
    assert race.mean_score == pytest.approx(mses.mean())
    assert race.average.score == pytest.approx(((CARS.mpg - predictions.mean(axis=0)) ** 2).mean())
    assert race.average.score <= race.mean_score * (1 + 1e-12)


def test_a_learner_who_sends_other_data_is_scored_on_the_step_s_own():
    guess = place("outliers", "mean")
    forged = guess.board(True).link(guess=300, actual=[300] * 5)
    assert results.Race.of(guess, {0: forged}, False).entries[0].score == 16_500


@pytest.mark.parametrize("race", RACES, ids=lambda race: f"{race.lesson.path}/{race.id}")
def test_every_race_is_a_goal_with_a_mark_to_draw_and_a_score(race):
    board, crowd = race.board(False), race.task.crowd
    assert isinstance(race.task.question, Goal)
    charts = [part for part in board.run(board.read(board.link()))[1] if isinstance(part, Chart)]
    marks = [mark.trace for chart in charts for mark in chart.layers if isinstance(mark, Mark)]
    assert crowd.role in [mark.get("marker", mark.get("line", {})).get("color") for mark in marks]
    found = results.Race.of(race, {0: board.link(), 1: race.solution_link}, True)
    assert np.isfinite([entry.score for entry in found.entries]).all()


def test_back_votes_again_on_a_question_but_reopens_a_race():
    question, race = place("mse", "double").task, place("least-squares", "close").task
    assert Poll(1, Stage.RESULTS).moved(question, -1) == Poll(2, Stage.OPEN)
    assert Poll(1, Stage.RESULTS).moved(race, -1) == Poll(1, Stage.BEST)
    for task in (question, race):
        assert Poll().moved(task, -1) is None
        assert {Poll(1, Stage.ANSWER).moved(task, by) for by in (-1, 1)} == {None}


def test_a_right_vote_that_was_given_up_is_not_right_in_the_end():
    cancel = place("mse", "cancel")
    votes = results.ClassAttempts(cancel.lesson, cancel.task.question, ["balance", "perfect"])
    assert (votes.first_time, votes.solved) == (True, False)


def test_the_test_points_change_the_ranking_of_degrees():
    choose = place("overfitting", "choose-degree")
    votes = {degree: choose.board(False).link(degree=degree) for degree in (1, 3, 15)}
    before, after = (results.Race.of(choose, votes, revealed) for revealed in (False, True))
    assert (before.label, before.entries[0].learners) == ("Training MSE", [15])
    assert (after.label, after.entries[0].learners) == ("Test MSE", [3])
