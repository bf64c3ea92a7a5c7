import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import catalogue
from course import hand_in, progress
from course.hand_in import Work
from metrics import InputError

COURSE = catalogue.course()
KEYS = [progress.answer_key(one, q) for one in COURSE.lessons.values() for q in one.questions]
KEYS += [progress.practice_key(one, 3) for one in COURSE.lessons.values()]
RESPONSES = st.lists(
    st.text(max_size=20) | st.sampled_from(["7", "nan", "1e999", "?", "v=1"]),
    min_size=1,
    max_size=4,
)
WORKS = st.builds(
    Work,
    st.text(max_size=80).map(str.strip),
    st.dictionaries(st.sampled_from(KEYS), RESPONSES, max_size=8),
    st.dictionaries(st.sampled_from(list(COURSE.lessons)), st.text(max_size=30), max_size=3),
)
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5) | st.sampled_from(KEYS),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*KEYS[:3], "x"]), inner, max_size=3)
    ),
    max_leaves=6,
)
EMPTY = {"format": "mselab-work", "version": 1, "name": "", "answers": {}, "boards": {}}
FIELDS = [*EMPTY, "variants", "seed", "student_id", "time", "activity"]


@given(WORKS)
def test_work_survives_the_file_and_the_browser(work):
    assert hand_in.read(hand_in.write(work)) == work
    assert Work.saved(work.name, work.entries) == work


@given(WORKS)
def test_any_responses_are_marked(work):
    for key, responses in work.answers.items():
        attempts = progress.attempts_at(COURSE, work.entries, key)
        assert attempts.responses == responses
        assert all(verdict.right or verdict.mistake for verdict in attempts.verdicts)
        assert all(attempts.question.describe(response) for response in responses)


@given(
    st.binary(max_size=60)
    | st.builds(lambda k, v: json.dumps(EMPTY | {k: v}).encode(), st.sampled_from(FIELDS), JSON)
)
def test_any_bytes_give_work_or_a_refusal(content):
    try:
        work = hand_in.read(content)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert hand_in.read(hand_in.write(work)) == work


@given(st.dictionaries(st.sampled_from(KEYS), st.text() | JSON.map(json.dumps), max_size=4))
def test_damaged_storage_still_makes_a_file_that_opens(entries):
    assert hand_in.read(hand_in.write(Work.saved("A", entries))).name == "A"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_opens(encoding):
    assert (
        hand_in.read(json.dumps(EMPTY | {"name": "Zoë"}, ensure_ascii=False).encode(encoding)).name
        == "Zoë"
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" " * (2 * 2**20 + 1), "larger than 2 MB"),
        (b"[" * 100_000, "not a hand-in file"),
        (json.dumps(EMPTY).encode()[:-4], "cut short"),
        (json.dumps(EMPTY | {"version": 3}).encode(), "another version"),
        (
            json.dumps(
                EMPTY | {"answers": {f"practice/mse/{i}": [] for i in range(10_001)}}
            ).encode(),
            "10,000",
        ),
    ],
    ids=range(5),
)
def test_refusals_name_the_cause(content, reason):
    with pytest.raises(InputError, match=reason):
        hand_in.read(content)


def test_restoring_keeps_the_latest_ten_boards_aside():
    edits = Work("A", {}, {"mse": "theirs"}).restore(COURSE, {"board/mse": "ours"})
    assert edits["aside/mse"]("\n".join("abcdefghij")).split() == ["ours", *"abcdefghi"]


def test_restoring_loses_nothing_from_either_side():
    here = {"answer/mse/small": '["21"]', "answer/mse/claim": '["800"]', "board/mse": "ours"}
    here["aside/mse"] = "older"
    work = Work("A", {"answer/mse/small": ["7"], "answer/gone/one": ["x"]}, {"mse": "theirs"})
    edits = work.restore(COURSE, here)
    assert here | {key: edit(here.get(key)) for key, edit in edits.items()} == {
        "answer/mse/small": '["21", "7"]',
        "answer/gone/one": '["x"]',  # of a lesson that this host lacks
        "answer/mse/claim": '["800"]',
        "board/mse": "theirs",
        "aside/mse": "ours\nolder",
    }
