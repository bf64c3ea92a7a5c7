"""What users stored with format 1 opens whole. Never edit tests/data/version-1: migrate instead."""

from urllib.parse import parse_qsl

import numpy as np
import pytest

from app import catalogue
from course import hand_in, progress
from course.questions import unreadable
from tests.harness import ROOT

COURSE = catalogue.course()
WORK = hand_in.read((ROOT / "tests/data/version-1/hand-in.json").read_bytes())


def test_every_answer_in_the_hand_in_is_found_and_still_right():
    found = [progress.attempts_at(COURSE, WORK.entries, key) for key in WORK.answers]
    assert WORK.name == "Learner one"
    assert len(found) > 60
    assert all(one.verdicts[-1].right and unreadable() not in one.verdicts for one in found)


def test_a_learner_who_had_finished_a_lesson_still_has():
    released = {key.split("/")[1] for key in WORK.answers}
    assert len(released) == 9
    for lesson in map(COURSE.lessons.get, released):
        assert all(one.done for one in progress.lesson_attempts(WORK.entries, lesson)), lesson.path


def test_every_question_has_a_step():
    for key in WORK.answers:
        kind, path, name = key.split("/")
        assert kind == "practice" or COURSE.lessons[path].find({"ask": name}).id == name


@pytest.mark.parametrize("path", WORK.boards)
def test_every_value_in_a_link_is_read(path):
    values = vars(COURSE.lessons[path].board.read(WORK.boards[path]))
    for name, text in parse_qsl(WORK.boards[path])[:-1]:
        assert np.ravel(values[name]).tolist() == [float(cell) for cell in text.split("_")]
