"""Practice and the teacher's summary."""

import csv
import io
import itertools
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import catalogue, tables
from app.pages import practice
from app.pages.teach import hand_in_files, summary
from app.pages.teach.hand_in_files import LoadedHandIns
from course import Dice, hand_in, progress
from course.hand_in import Work
from course.outline import Course
from metrics import InputError
from tests.harness import ROOT
from tests.lessons.screen import LESSONS

SMALL, CLAIM, DOUBLE = "answer/mse/small", "answer/mse/claim", "answer/mse/double"
BOARD = "actual=300_150_200_400_500&predicted=320_180_190_410_{}&v=1"


def loaded(*files):
    """Each file is a learner's name and answers, and is named by its place unless it has a name."""
    hand_ins = LoadedHandIns()
    for number, (name, answers, *file) in enumerate(files, 1):
        hand_ins.add(file[0] if file else f"{number}.json", hand_in.write(Work(name, answers, {})))
    return hand_ins


def cells(table, *columns):
    return table[list(columns)].to_numpy().tolist()


def csv_rows(people):
    text = tables.csv(summary.every_answer(people)).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(scope="module")
def people():
    unscored = {"answer/mse/symbols": ["bar", "gap"], "answer/mse/sign": [BOARD.format(550)]}
    return loaded(
        ("=1+1", {DOUBLE: ["twice"], SMALL: ["21", "7"]}),
        ("C", {SMALL: ["7"], **unscored}),
        ("b", {"practice/mse/1": ["?"], CLAIM: ["800"], SMALL: ["21"], "practice/mse/2": ["?"]}),
    ).learners()[0]


def test_a_score_leaves_out_predictions_tries_and_uncounted_questions(people):
    assert summary.by_learner(people).to_numpy().tolist() == [
        ["=1+1", "1.json", "none", "0 of 1", "1 of 1", "0 of 0"],
        ["b", "3.json", "none", "1 of 2", "1 of 2", "0 of 2"],
        ["C", "2.json", "none", "1 of 1", "1 of 1", "0 of 0"],
    ]


def test_questions_are_named_by_their_steps_in_the_lesson_s_order(people):
    table = summary.by_question(people)
    assert cells(table, "Question", "Kind", "Right first time", "Right in the end") == [
        ["Square the residual", "Prediction", "0 of 1", "0 of 1"],
        ["The same steps as a formula", "Not scored", "0 of 1", "1 of 1"],
        ["Work one out yourself (1)", "Scored", "1 of 3", "2 of 3"],
        ["Work one out yourself (2)", "Scored", "1 of 1", "1 of 1"],
        ["Practice", "Practice", "0 of 2", "0 of 2"],
    ]


def test_the_commonest_mistake_comes_first_and_counts_each_learner_once(people):
    assert cells(summary.commonest_mistakes(people), "First mistake", "Learners") == [
        ["Forgot to divide", 2],
        ["Chose “It doubles.”", 1],
        ["Chose “The height of the first orange bar.”", 1],
        ["Looked at the solution", 1],
    ]
    assert summary.commonest_mistakes(loaded(("C", {SMALL: ["7"]})).learners()[0]).empty


def test_a_lesson_is_finished_even_after_a_wrong_prediction():
    answers = {
        "answer/mse/cancel": ["balance"],
        "answer/mse/one-miss": [BOARD.format(400)],
        DOUBLE: ["twice"],
        SMALL: ["7"],
    }
    both = loaded(("A", answers | {CLAIM: ["700", "800"]}), ("B", answers | {CLAIM: ["700"]}))
    table = summary.by_learner(both.learners()[0])
    assert cells(table, "Lessons finished", "Right in the end") == [
        ["1", "4 of 4"],
        ["none", "3 of 4"],
    ]


def test_the_csv_has_the_answers_given_and_no_formula(people):
    assert [
        (r["Learner"], r["First answer"], r["Answers given"]) for r in csv_rows(people)[:5]
    ] == [
        ("'=1+1", "It doubles.", "It doubles."),
        ("'=1+1", "21", "21 | 7"),
        ("b", "21", "21"),
        ("b", "800", "800"),
        ("b", "Looked at the solution", "Looked at the solution"),
    ]
    edited = loaded(("@A;=B", {SMALL: ["-3", "=1+1"], DOUBLE: ["=1+1"]}, "+1.json"))
    for row in csv_rows(edited.learners()[0]):
        assert not any(re.search(r"(^|;)\s*[-=+@]", cell) for cell in row.values())


@pytest.mark.parametrize("again", ["Zoé Li", "zoé li", " ZOÉ \u00a0 LI ", "ZoéLi", "Zoe\u0301 Li"])
def test_a_learner_who_hands_in_twice_counts_once(again):
    people, notes = loaded(
        (again, {SMALL: ["21"]}), ("Zoé Li", {SMALL: ["21", "7"], CLAIM: ["800"]})
    ).learners()
    assert summary.by_learner(people).to_numpy().tolist() == [
        ["Zoé Li", "1.json, 2.json", "none", "1 of 2", "2 of 2", "0 of 0"]
    ]
    assert notes == ["Zoé Li handed in 2 files, which were merged and count once: 1.json, 2.json."]


def test_namesakes_with_different_first_tries_stay_two_and_keep_their_own_earlier_files():
    people, notes = loaded(
        ("Sam", {SMALL: ["7"], DOUBLE: ["four"], "answer/mse/cancel": ["balance"]}),
        ("Sam", {SMALL: ["21", "7"], CLAIM: ["700", "800"]}),
        ("Sam", {CLAIM: ["700"]}),
    ).learners()
    assert cells(summary.by_learner(people), "Learner", "File", "Right first time") == [
        ["Sam (1)", "1.json", "2 of 2"],
        ["Sam (2)", "2.json, 3.json", "0 of 2"],
    ]
    assert "different first tries, so they count as 2 learners: Sam (1), Sam (2)." in notes[-1]


def test_files_without_a_name_are_never_merged():
    people, notes = loaded(*((name, {SMALL: ["7"]}) for name in ("", "", " "))).learners()
    assert [one.name for one in people] == ["No name (1)", "No name (2)", "No name (3)"]
    assert notes[0].endswith("counts as a learner of its own: 1.json, 2.json, 3.json.")


HISTORY = st.lists(st.sampled_from(["7", "21", "800", "?"]), min_size=1, max_size=3)
FILE = st.tuples(
    st.sampled_from(["Sam", "sam ", "Kim", ""]),
    st.dictionaries(st.sampled_from([SMALL, CLAIM]), HISTORY, min_size=1),
)


@settings(max_examples=30)
@given(st.lists(FILE, min_size=2, max_size=3))
def test_the_order_of_dropping_changes_nothing_and_no_result_is_lost_or_improved(files):
    named = [(*file, f"{number}.json") for number, file in enumerate(files)]
    first, *others = (loaded(*order).learners() for order in itertools.permutations(named))
    for people, notes in others:
        assert (csv_rows(people), notes) == (csv_rows(first[0]), first[1])
    for _, answers, file in named:
        (owner,) = (one for one in first[0] if file in one.files)
        for key, responses in answers.items():
            right = {SMALL: "7", CLAIM: "800"}[key]
            assert owner.answers[key].first_time == (responses[0] == right)
            assert owner.answers[key].solved or right not in responses


def test_a_refused_file_says_why_and_changes_nothing(monkeypatch):
    hand_ins = loaded(("A", {SMALL: ["7"]}))
    for file, answers, reason in [
        ("1.json", {SMALL: ["7"]}, "already here"),
        ("2.json", {SMALL: ["!"], CLAIM: []}, "answers none"),
        ("2.json", {"answer/mse/sign": [BOARD.format(550)]}, "answers none"),
    ]:
        with pytest.raises(InputError, match=reason):
            hand_ins.add(file, hand_in.write(Work("A", answers, {})))
    monkeypatch.setattr(hand_in_files, "MOST_FILES", 1)
    with pytest.raises(InputError, match="at most"):
        hand_ins.add("2.json", hand_in.write(Work("B", {SMALL: ["7"]}, {})))
    assert [one.files for one in hand_ins.learners()[0]] == [["1.json"]]


def test_answers_to_another_course_are_not_dropped_in_silence():
    notes = loaded(("A", {SMALL: ["7"], "answer/own-lesson/first": ["1"]})).learners()[1]
    assert notes == ["1.json has 1 answer left out, as this course lacks its question."]


def test_every_answer_in_a_file_of_version_1_is_marked():
    content = (ROOT / "tests/data/version-1/hand-in.json").read_bytes()
    hand_ins = LoadedHandIns()
    hand_ins.add("old.json", content)
    people, notes = hand_ins.learners()
    assert not notes
    assert len(csv_rows(people)) == len(json.loads(content)["answers"])


def test_a_missed_skill_comes_up_more_and_a_mastered_one_less():
    third = catalogue.course().numbered[2]
    solved = json.dumps([str(third.practice(Dice(5)).answer)])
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


@pytest.mark.parametrize(
    ("path", "after"),
    [
        ("mse", "rmse"),
        ("adjusted-r-squared", "overfitting"),
        ("bias-variance", None),
        ("huber", None),
    ],
)
def test_an_extra_lesson_is_no_lesson_s_next_and_has_none(path, after):
    assert Course(LESSONS.values()).after(LESSONS[path]) is LESSONS.get(after)
