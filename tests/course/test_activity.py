"""Activities: their files and links, and the lessons that they become."""

import base64
import html
import json
import re
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import catalogue
from app.pages.teach import editor, listing
from board import links
from course import Goal, activity, progress
from course.activity import Activity, ChosenStep, OwnChoice, OwnNumber, Practice
from course.literal import as_text, literal
from course.plans import PLANS
from metrics import InputError
from tests.course.test_hand_in import JSON
from tests.harness import ROOT

FROZEN = ROOT / "tests/data/activity-1"
FILE = (FROZEN / "activity.json").read_bytes()
CODE = (FROZEN / "link.txt").read_text().strip().partition("a=")[2]
LINE = st.text(st.characters(exclude_categories=["Cc", "Cs", "Cf"]), min_size=1, max_size=30)
LINE = LINE.filter(str.strip)
ITEMS = st.one_of(
    st.builds(ChosenStep, LINE, LINE, note=LINE, minutes=st.integers(0, 120)),
    st.builds(Practice, LINE),
    st.builds(OwnChoice, LINE, st.just(("a", "*")), st.integers(0, 1), hint=LINE),
    st.builds(OwnNumber, LINE, st.floats(-1e9, 1e9), st.floats(0, 9), feedback=LINE),
)


def opened(*items, example=""):
    return catalogue.activity(activity.encode(Activity("A", items, example)))


@given(st.builds(Activity, LINE, st.lists(ITEMS, max_size=5).map(tuple)))
def test_an_activity_survives_its_file_and_a_link_that_ends_a_sentence(one):
    assert activity.read(activity.write(one).encode()) == one
    assert activity.decode(links.parse(f"a={activity.encode(one)}).")["a"]) == one


def test_the_frozen_file_and_link_open_whole():
    kept = activity.read(FILE)
    assert (kept.items[0].note, kept.items[0].minutes) == ("Go over this in class.", 6)
    assert activity.decode(CODE) == kept.for_learners
    assert "Go over" not in activity.write(activity.decode(CODE))
    assert [one.id for one in catalogue.activity(CODE).questions] == [
        "1-small", "1-claim", "2-double", "3-by-hand", "4-79397286", "5-own", "6-own",
    ]  # fmt: skip


def test_a_link_cut_anywhere_or_with_text_joined_to_it_is_refused():
    for code in [*(CODE[:end] for end in range(len(CODE))), f"{CODE}see", f"{CODE}page1", "é1"]:
        with pytest.raises(InputError, match="cut short or changed"):
            catalogue.activity(code)


@given(st.integers(0, 5), st.data())
def test_any_damage_to_a_file_gives_an_activity_that_runs_or_a_refusal(at, data):
    content = json.loads(FILE)
    part = data.draw(st.sampled_from([content, content["items"][at]]))
    part[data.draw(st.sampled_from([*part, "example"]))] = data.draw(JSON)
    try:
        lesson = catalogue.activity(activity.encode(activity.read(json.dumps(content).encode())))
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert all(one.solution for one in lesson.questions)


def test_limits_are_refused_with_their_reasons():
    with pytest.raises(InputError, match="30 steps at most"):
        Activity("A", (Practice("mse"),) * 31)
    noise = [
        "".join(chr(0x4E00 + (n * 600 + i) ** 2 % 20_011) for i in range(600)) for n in range(9)
    ]
    with pytest.raises(InputError, match="too much for a link"):
        opened(*(OwnNumber(text, 1, 0) for text in noise))
    swelling = base64.urlsafe_b64encode(zlib.compress(FILE + b" " * 3_000_000)).decode()
    with pytest.raises(InputError, match="cut short or changed"):
        activity.decode(f"{swelling.rstrip('=')}1")
    with pytest.raises(InputError, match="does not have its step 2"):
        opened(Practice("mse"), ChosenStep("mse", "gone"))


@pytest.mark.parametrize("example", ["", "crops"])
def test_every_step_keeps_its_board_and_its_marking_in_an_activity(example):
    for source in catalogue.course(example).lessons.values():
        steps = [ChosenStep(source.path, step.id) for step in source.steps]
        lesson = opened(*steps, steps[0], example=example)
        assert len({one.id for one in lesson.questions}) == len(lesson.questions)
        for ours, theirs in zip(lesson.places, source.places, strict=False):
            assert ours.board(False).link() == theirs.board(False).link()
            if isinstance(goal := ours.task.question, Goal):
                for link in (theirs.solution_link, theirs.board(False).link()):
                    assert lesson.mark(goal, link) == source.mark(theirs.task.question, link)


def test_practice_numbers_are_shared_in_class_and_each_learner_s_own_at_home():
    def prompts(lesson):
        return tuple(one.prompt for one in lesson.questions)

    lesson = opened(Practice("mse"), Practice("mse"))
    projected = catalogue.activity.__wrapped__(links.parse(lesson.variant)["a"])  # made afresh
    assert prompts(projected) == prompts(lesson)
    homes = [prompts(lesson.for_learner({progress.SEED: str(seed % 20)})) for seed in range(40)]
    assert homes[:20] == homes[20:]
    assert len({prompt for home in homes for prompt in home}) == 40


@given(LINE | st.text(st.sampled_from("*_`$[]()!:<>-=&#;w.@1 "), max_size=20))
def test_a_teacher_s_text_has_no_markdown_in_it_and_comes_back_as_typed(text):
    assert not re.search(r"[!-/:-@\[-`{-~]", re.sub(r"&#\d+;", "", literal(text)))
    assert html.unescape(literal(text)).replace("\u2060", "") == text
    assert as_text(literal(text)) == text


@pytest.mark.parametrize(
    ("answer", "within", "right", "wrong"),
    [
        ("7", "", ["7", "7.004"], ["7.4", "6.99"]),
        ("3,33", "", ["3.33", "3.33333"], ["3.3", "3.34"]),
        (".001", "", ["0.001", "0.0012"], ["0", "0.002"]),
        ("0.3", "0.1", ["0.2", "0.4"], ["0.41"]),
        ("200", "5%", ["190", "210"], ["211"]),
        ("75%", "5%", ["0.7", "0.8"], ["0.81", "75"]),
        ("−2", "0", ["-2"], ["2", "-2.001"]),
        ("12500000000", "0", ["12500000000"], ["12500000001", "12499999990"]),
        ("2000000.125", "", ["2000000.125"], ["2000000.126"]),
        ("1000000.3", "0.001", ["1000000.299", "1000000.301"], ["1000000.3011"]),
    ],
)
def test_a_number_question_accepts_what_its_teacher_meant(answer, within, right, wrong):
    typed = {"kind": "number", "prompt": "?", "answer": answer, "within": within}
    lesson = opened(editor.item(typed))
    assert [one for one in right + wrong if lesson.mark(lesson.questions[0], one).right] == right


def test_empty_options_are_dropped_without_moving_the_right_answer():
    typed = {"kind": "choice", "prompt": "?", "A": "no", "D": "yes", "right": "D"}
    assert editor.item(typed) == OwnChoice("?", ("no", "yes"), 1)
    with pytest.raises(InputError, match="marked as right"):
        editor.item(typed | {"right": "B"})


@pytest.mark.parametrize("name", PLANS)
def test_a_plan_opens_and_takes_as_long_as_it_says(name):
    assert len(catalogue.activity(name).steps) == len(PLANS[name].items)
    minutes = re.search(r"\d+", PLANS[name].title)[0]
    assert f"about {minutes} minutes" in listing.totals(PLANS[name])
