"""What users stored with format 1 opens whole. Never edit tests/data/version-1: migrate instead."""

from urllib.parse import parse_qsl

import numpy as np
import pytest

from course import hand_in, progress
from course.pages import lessons
from course.questions import UNREADABLE
from tests.harness import ROOT

WORK = hand_in.read((ROOT / "tests/data/version-1/hand-in.json").read_bytes())


def test_every_answer_in_the_hand_in_is_found_and_still_right():
    entries = WORK.entries
    results = [r for lesson in lessons().values() for r in progress.lesson_results(entries, lesson)]
    results = [r for r in [*results, *progress.practice_results(entries)] if r.verdicts]
    assert WORK.name == "Learner one"
    assert len(results) == len(WORK.answers) > 60
    assert all(r.verdicts[-1].right and UNREADABLE not in r.verdicts for r in results)


@pytest.mark.parametrize("path", WORK.boards)
def test_every_value_in_a_link_is_read(path):
    values = vars(lessons()[path].board.read(WORK.boards[path]))
    for name, text in parse_qsl(WORK.boards[path])[:-1]:
        assert np.ravel(values[name]).tolist() == [float(cell) for cell in text.split("_")]
