"""What every lesson must do. A new file in lessons/ is covered without a new test."""

import re

import numpy as np
import pytest

from course import Calculation, Dice, Goal, MultipleChoice
from tests.lessons.screen import LESSONS, extremes, screen, values

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
BROKEN = re.compile(r"\b(nan|inf)\b|[\ue000\ue001]|np\.float")


def questions(kind):
    found = [(one, q) for one in LESSONS.values() for q in one.questions if isinstance(q, kind)]
    ids = [f"{lesson.path}/{question.id}" for lesson, question in found]
    return pytest.mark.parametrize(("lesson", "question"), found, ids=ids)


@each_lesson
def test_it_has_all_six_steps(lesson):
    assert "?" in lesson.question
    assert lesson.objectives and lesson.misconceptions
    assert len(lesson.checks) >= 3
    assert any(isinstance(check, Goal) for check in lesson.checks)
    assert {s.language for s in lesson.code(values(lesson))} == {"R", "Python", "Spreadsheet"}


@each_lesson
def test_saved_work_can_name_it_and_its_questions(lesson):
    names = [lesson.path, *(question.id for question in lesson.questions)]
    assert all(re.fullmatch("[a-z0-9-]{1,60}", name) for name in names)
    assert len(set(names[1:])) == len(lesson.questions)
    assert not {"v", "present", "ask", "embed"} & set(lesson.board.inputs)


@each_lesson
def test_the_recording_does_not_depend_on_the_values(lesson):
    first, *others = (
        lesson.board.record(values(lesson, **c)) for c in extremes(lesson.board).values()
    )
    assert all(tape.steps == first[0].steps and parts == first[1] for tape, parts in others)


@each_lesson
def test_at_extremes_each_number_has_a_value_or_a_reason(lesson):
    for case, changes in extremes(lesson.board).items():
        shown = screen(lesson, **changes)
        assert shown.readouts, case
        for label, readout in shown.readouts.items():
            assert not np.isnan(readout.value) or "because" in readout.caption, (case, label)
        with np.errstate(all="ignore"):
            words = [*lesson.idea(values(lesson, **changes)), *shown.notes]
            words += [snippet.text for snippet in lesson.code(values(lesson, **changes))]
        assert not BROKEN.search("\n".join(words)), case


@questions(Goal)
def test_a_goal_starts_unmet_and_its_solution_meets_it(lesson, question):
    board = lesson.board
    assert not question.mark(board.link(), board).right
    assert not question.mark(board.link(**question.start), board).right
    assert question.mark(board.link(**{**question.start, **question.reached_by}), board).right
    for changes in extremes(board).values():
        assert question.mark(board.link(**changes), board).feedback


@questions(MultipleChoice)
def test_one_option_is_right_and_each_has_its_own_feedback(lesson, question):
    verdicts = [question.mark(option.id, lesson.board) for option in question.options]
    assert sum(verdict.right for verdict in verdicts) == 1
    assert len({verdict.feedback for verdict in verdicts} - {""}) == len(verdicts) > 1


@questions(Calculation)
def test_a_calculation_names_its_mistakes(lesson, question):
    assert question.mark(str(question.answer), lesson.board).right
    verdicts = [question.mark(str(mistake.value), lesson.board) for mistake in question.mistakes]
    assert len({verdict.mistake for verdict in verdicts} - {""}) >= 2


@questions(MultipleChoice | Calculation)
def test_an_example_loads(lesson, question):
    assert screen(lesson, **question.example or {}).readouts


@each_lesson
def test_practice_is_seeded_varied_and_marked(lesson):
    problems = [lesson.practice(Dice(seed)) for seed in range(200)]
    assert lesson.practice(Dice(7)).prompt == problems[7].prompt
    assert len({problem.prompt for problem in problems}) >= 15
    for problem in problems:
        assert problem.mark(f"{problem.answer:.3f}", lesson.board).right, problem.prompt
        assert not problem.mark(str(problem.answer + 1), lesson.board).right
        assert not BROKEN.search(problem.prompt + problem.hint + problem.solution)
