"""What users stored with format 1 opens whole. Never edit tests/data/version-1: migrate instead."""

import re
from collections import Counter
from urllib.parse import parse_qsl

import numpy as np
import pytest

from app import catalogue
from course import hand_in, progress
from course.questions import unreadable
from tests.client import Client
from tests.harness import ROOT, Server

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


# The numbers in each problem of class set 1, and its answer, as the first release gave them.
SET_1 = {
    "mse": ("36 33 17 25 38 31 14 31", 13.25),
    "rmse": ("5 3 −4 −1", 3.570714214271425),
    "outliers": ("2 11 10 50 6", 15.8),
    "r-squared": ("3 11 9 13 4 9 8 12", 0.875),
    "which-metric": ("7 5", -0.96),
    "least-squares": ("1 4 1 2 3 4 7 7 12 16", 2.5),
    "degrees-of-freedom": ("2 4 26 120", 6),
    "adjusted-r-squared": ("2 23 0.8", 0.78),
}


def test_a_class_set_has_the_same_eight_problems():
    with Server() as server, Client(server.url) as client:
        boxes = client.open("practice?set=1&v=1").all("text_input")
    shown = {
        re.search("practice/(.*)/1$", box.id)[1]: re.findall(r"−?\d+(?:\.\d+)?", box.label)
        for box in boxes
    }
    assert list(shown) == list(SET_1)
    for path, (numbers, answer) in SET_1.items():
        assert Counter(shown[path]) >= Counter(numbers.split()), path  # "3 decimals" is one more
        problem = progress.attempts_at(COURSE, {}, f"practice/{path}/1").question
        assert problem.answer == pytest.approx(answer), path
