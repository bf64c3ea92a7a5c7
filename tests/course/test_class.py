"""Practice, plans and the teacher's summary."""

import csv
import io
import re

import pandas as pd
import pytest

from course import hand_in, progress, tables
from course.hand_in import Work
from course.pages import catalogue, course, lessons, neighbours
from lessons import practice
from app.pages.teach import plans, summary
from app.pages.teach.hand_ins import Pile
from metrics import InputError

ANSWERS = {
    "=1+1": {"answer/mse/double": ["twice"], "answer/mse/small": ["21", "7"]},
    "b": {"answer/mse/small": ["21"], "answer/mse/claim": ["800"], "practice/rmse/1": ["?"]},
    "C": {"answer/mse/small": ["7"]},
}
FILES = [summary.marked(Work(name, given, {}), f"{name}.json") for name, given in ANSWERS.items()]
ALL = pd.concat(FILES, ignore_index=True)


def test_results_by_learner():
    assert summary.by_learner(FILES).drop(columns="File").to_numpy().tolist() == [
        ["=1+1", "none", "0 of 1", "1 of 1", "0 of 0"],
        ["b", "none", "1 of 2", "1 of 2", "0 of 1"],
        ["C", "none", "1 of 1", "1 of 1", "0 of 0"],
    ]


def test_results_by_question():
    assert summary.by_question(ALL).drop(columns=["Lesson", "Asked"]).to_numpy().tolist() == [
        ["Prediction", "0 of 1", "0 of 1"],
        ["Check 2", "1 of 3", "2 of 3"],
        ["Check 4", "1 of 1", "1 of 1"],
        ["Practice", "0 of 1", "0 of 1"],
    ]


def test_the_commonest_mistake_comes_first():
    first = summary.commonest_mistakes(ALL).iloc[0]
    assert (first["First mistake"], first["Learners"]) == ("Forgot to divide", 2)
    assert summary.commonest_mistakes(FILES[2]).empty


def test_a_name_is_no_formula_in_the_csv():
    rows = list(csv.DictReader(io.StringIO(tables.csv(ALL).decode("utf-8-sig"))))
    assert [row["Learner"] for row in rows] == ["'=1+1"] * 2 + ["b"] * 3 + ["C"]


def test_namesakes_are_both_kept_and_a_copy_is_not():
    pile = Pile()
    one, other = (hand_in.write(Work("A", ANSWERS[name], {})) for name in "bC")
    pile.add("a.json", one)
    pile.add("a.json", other)
    with pytest.raises(InputError, match="already here"):
        pile.add("a (1).json", one)
    assert len(pile.marked) == 2


def test_a_missed_skill_comes_up_more_and_a_mastered_one_less():
    third = course()[2]
    solved = progress.entry([str(progress.problem(third, 5).answer)])
    weights = practice.weights(
        {"practice/rmse/1": '["?"]', progress.practice_key(third, 5): solved}
    )
    assert weights[1] > weights[0] == weights[3] > weights[2]


@pytest.mark.parametrize(
    "query", [{"set": "12"}, {"set": "x", "v": "1"}, {"set": "9" * 5000, "v": "1"}]
)
def test_a_damaged_practice_link_is_refused(query):
    with pytest.raises(InputError):
        practice.set_number(query)


def test_plans_take_as_long_as_they_say_and_their_links_lead_somewhere():
    for title, steps in plans.PLANS.items():
        assert f" {sum(step.minutes for step in steps)}-minute" in title
        for step in steps:
            lesson = lessons()[step.path]
            assert step.ask in [question.id for question in lesson.questions]
            assert lesson.board.read(step.link.partition("?")[2]).view == step.view
    assert set(re.findall(r"\]\(([\w-]*)", plans.text())) <= set(catalogue())


@pytest.mark.parametrize(
    ("path", "around"),
    [
        ("mse", [None, "rmse"]),
        ("rmse", ["mse", "outliers"]),
        ("which-metric", ["adjusted-r-squared", None]),
        ("huber", ["which-metric", None]),
    ],
)
def test_an_extra_lesson_follows_the_course_but_is_no_lesson_s_next(path, around):
    assert [lesson and lesson.path for lesson in neighbours(lessons()[path])] == around
