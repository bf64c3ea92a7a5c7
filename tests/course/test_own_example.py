"""A teacher's own example: its text in a link, its refusals, and its words."""

import base64
import json
import string
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import catalogue
from course import examples, own_example
from metrics import InputError
from tests.harness import ROOT

FROZEN = json.loads((ROOT / "tests/data/examples-1/examples.json").read_text(encoding="utf-8"))
WORDS = dict(zip(own_example.NAMES, ["patient", "patients", "stay", "stays", "days"], strict=True))
WORDS |= {"predictor": "age", "predictor_unit": "years"}
ACTUAL, PREDICTED = [4, 9, 6, 12], [5, 7, 6, 11]


def packed(fields):
    return "1-" + base64.urlsafe_b64encode(json.dumps(fields).encode()).decode().rstrip("=")


@pytest.mark.parametrize("frozen", FROZEN, ids=lambda frozen: frozen["name"])
def test_a_released_example_opens_whole_and_keeps_its_saved_work(frozen):
    example = examples.named(frozen["example"])
    fact = example.predictor
    assert frozen == {
        "example": example.id,
        "key": catalogue.lesson_at("mse", {"example": frozen["example"]}).key,
        "name": example.name,
        "unit": example.unit,
        "actual": example.actual.tolist(),
        "predicted": example.predicted.tolist(),
        "predictor": fact and [fact.name, fact.unit, fact.values.tolist()],
    }


def test_one_example_has_one_id_however_it_was_spelt():
    spelt = packed([" patient", "patients", "stay", "stays", "days", "4.0_9_6_12", "5_7_6_1.1e1"])
    made = own_example.make(WORDS, ACTUAL, PREDICTED)
    assert examples.named(spelt).id == made.id == FROZEN[0]["example"]


def test_decimals_are_rounded_to_what_a_step_shows_and_whole_numbers_are_not():
    example = own_example.make(WORDS, [4.125, 9, 6, 12], [5.123456, 7, 6, -0.0001 + 11])
    assert [*example.actual[:1], *example.predicted] == [4.13, 5.12, 7, 6, 11]
    large = [400_001, 900_002, 600_003, 1_200_004]
    assert own_example.make(WORDS, large, [5e5, 7e5, 6e5, 11e5]).actual.tolist() == large


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        (([1, 2, 3], [1, 2, 4]), "4 to 12 rows.*has 3"),
        ((range(13), range(1, 14)), "has 13"),
        (([5, 5, 5, 5], PREDICTED), "all equal"),
        ((ACTUAL, ACTUAL), "no error"),
        ((ACTUAL, [12, 6, 9, 4]), "beats guessing the mean.* −2.973"),
        ((ACTUAL, [8, 8, 8, 8]), "beats guessing the mean"),
        ((ACTUAL, [4, 9, 6, 12.1]), "too small to see"),
        (([1004, 1009, 1006, 1012], [1005, 1007, 1006, 1011]), "Subtract"),
        (([4e12, 9e12, 6e12, 1], PREDICTED), "another unit"),
        (([4, 9, 6, float("nan")], PREDICTED), "largest number"),
        ((ACTUAL, PREDICTED, [1, 1, 1, 1]), "predictor's values are all equal"),
        ((ACTUAL, PREDICTED, ACTUAL), "R² of 1\\."),
        ((ACTUAL, PREDICTED, [1, 0, 0, 1]), "R² of 0.0068"),
    ],
)
def test_data_that_cannot_carry_a_lesson_gets_the_reason(columns, reason):
    with pytest.raises(InputError, match=reason):
        own_example.make(WORDS, *columns)


@pytest.mark.parametrize(
    "sign", [*sorted(set(string.punctuation) - set("-/%")), "\ue000", "\u202e"]
)
def test_no_word_can_hold_a_sign_that_a_page_a_chart_or_code_would_read(sign):
    for name in WORDS:
        with pytest.raises(InputError, match="only letters, digits, spaces"):
            own_example.make(WORDS | {name: f"a{sign}b"}, ACTUAL, PREDICTED, [1, 3, 4, 6])
    with pytest.raises(InputError, match="only letters, digits, spaces"):
        examples.named(packed([f"a{sign}b", "b", "c", "d", "e", "4_9_6_12", "5_7_6_11"]))


@pytest.mark.parametrize(
    ("word", "reason"),
    [(" ", "Fill in"), ("x" * 25, "24 characters"), ("a b c d", "3 words"), ("- a", "hyphen")],
)
def test_a_word_that_is_missing_or_too_long_is_named(word, reason):
    with pytest.raises(InputError, match=f"(?=.*Its unit is).*{reason}"):
        own_example.make(WORDS | {"unit": word}, ACTUAL, PREDICTED)


def test_a_unit_and_a_word_with_capitals_keep_their_spelling():
    example = own_example.make(WORDS | {"quantity": "pH", "unit": "mm"}, ACTUAL, PREDICTED)
    assert example.say("{Row}, {Quantity}, {Unit}") == "Patient, pH, mm"


def test_a_link_that_is_cut_short_or_from_another_version_says_so():
    text = FROZEN[1]["example"]
    for end in range(2, len(text)):
        with pytest.raises(InputError, match="cut short"):
            examples.named(text[:end])
    with pytest.raises(InputError, match="another version"):
        examples.named(f"2{text[1:]}")
    with pytest.raises(InputError, match="no such example"):
        catalogue.lesson_at("mse", {"example": "cows"})


CELL = st.sampled_from(["0", "1", "7", "-3", "2.5", "1e300", "1e-300", "nan", "inf", "", "x"])
COLUMN = st.lists(CELL, max_size=5).map("_".join)


@given(st.text() | st.lists(COLUMN, min_size=2, max_size=2).map(lambda c: packed([*"abcde", *c])))
def test_any_text_is_a_course_or_a_refusal(text):
    with suppress(InputError):
        assert "mse" in catalogue.course(text).lessons


def test_the_server_keeps_only_the_latest_courses():
    ids = [
        own_example.make(WORDS | {"unit": f"u{number}"}, ACTUAL, PREDICTED).id
        for number in range(catalogue.MOST_EXAMPLES + 1)
    ]
    first, *_, last = map(catalogue.course, ids)
    assert catalogue.course(ids[-1]) is last and catalogue.course(ids[0]) is not first
    assert catalogue.after(first.lessons["mse"]).key == first.lessons["rmse"].key
