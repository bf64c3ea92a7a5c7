"""What every lesson must do. A new file in lessons/ is covered without a new test.

tests/browser/test_steps.py checks the rest, in a browser.
"""

import re
from collections import Counter

import numpy as np
import pytest

from board import Chart, Control, Grid, Handle, Readout, Table, show
from board.language import ENGLISH, language
from board.parts import because, is_shown
from course import Calculation, Dice, Goal, MultipleChoice, Prediction, Try
from course.questions import unmarked
from tests.lessons.screen import LESSONS, extremes, screen, screen_of, values

BROKEN = re.compile(r"\b(nan|inf)\b|[\ue000\ue001]|np\.float")
UNFILLED = re.compile(r"\{\w+\}")
FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.S)
MOST_WORDS = 60
PLACES = [place for lesson in LESSONS.values() for place in lesson.places]

each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def each_place(kind=object):
    found = [place for place in PLACES if isinstance(place.task.question, kind)]
    return pytest.mark.parametrize("place", found, ids=[f"{p.lesson.path}/{p.id}" for p in found])


def count_words(text):
    return len(re.findall(r"[^\W_]\S*", unmarked(FORMULA.sub("x", text))))


def is_reason(caption):
    return because("").strip() in caption


def sentences(place):
    """All the Markdown that a place can show."""
    found = [place.step.title, place.text]
    if question := place.task.question:
        found += [question.prompt, question.solution]
        found += [getattr(question, name, "") for name in ("hint", "then")]
        found += [f"{one.text} {one.feedback}" for one in getattr(question, "options", [])]
        found += [one.feedback for one in getattr(question, "mistakes", [])]
    return found


@each_lesson
def test_it_has_five_to_nine_steps_and_ends_with_a_recap(lesson):
    assert 5 <= len(lesson.steps) <= 9
    *others, last = lesson.places
    assert all(place.task.question for place in others)
    assert len(re.findall("^- ", last.text, re.M)) == 3 and "$$" in last.text
    assert any(isinstance(part, Chart) for part in screen_of(last.board(True)).parts)
    assert lesson.objectives and lesson.misconceptions
    assert {Goal, Prediction} <= set(map(type, lesson.questions))
    assert {s.language for s in lesson.code(values(lesson))} == {"R", "Python", "Spreadsheet"}


@each_lesson
def test_the_first_step_has_something_to_drag(lesson):
    parts = screen_of(lesson.places[0].board(False)).parts
    layers = [layer for part in parts for layer in getattr(part, "layers", [])]
    assert any(isinstance(layer, Handle) and is_shown(layer) for layer in layers)


@each_lesson
def test_saved_work_and_links_can_name_it_its_steps_and_its_questions(lesson):
    for names in ([one.id for one in lesson.steps], [one.id for one in lesson.places]):
        assert all(re.fullmatch("[a-z0-9-]{1,60}", name) for name in [lesson.path, *names])
        assert len(set(names)) == len(names)
    taken = {"v", "present", "ask", "reveal", "again", "step", "explore", "code", "embed"}
    assert not {*taken, "example", "lang"} & set(lesson.board.inputs)


@each_place()
def test_a_step_is_short_and_its_picture_is_simple(place):
    room = 1 if language() == ENGLISH else 1.25  # Spanish takes more words to say the same
    assert count_words(place.text) <= MOST_WORDS * room
    assert not place.task.question or count_words(place.task.question.prompt) <= 35 * room
    for revealed in (False, True):
        parts = screen_of(place.board(revealed)).parts
        assert 1 <= sum(isinstance(part, Chart | Table | Grid) for part in parts) <= 2
        assert sum(isinstance(part, Readout) for part in parts) <= 3
        assert not any(isinstance(part, Control) and part.input == "view" for part in parts)


@each_place()
def test_every_number_and_placeholder_in_a_step_is_filled_in(place):
    words = [FORMULA.sub("", text) for text in sentences(place)]
    for changes in extremes(place.board(True)).values():
        for revealed in (False, True):
            shown = screen_of(place.board(revealed), **changes)
            words += shown.words
            for label, readout in shown.readouts.items():
                assert not np.isnan(readout.value) or is_reason(readout.caption), label
    assert not [text for text in words if BROKEN.search(text) or UNFILLED.search(text)]


@each_lesson
def test_a_term_is_explained_in_its_lesson_or_an_earlier_one(lesson):
    earlier = list(LESSONS.values())[: list(LESSONS).index(lesson.path)]
    known = [term.id for one in [*earlier, lesson] for term in one.terms]
    texts = [text for place in lesson.places for text in sentences(place)]
    used = re.findall(r"\]\(#([^)]*)\)", " ".join([*texts, *lesson.idea(values(lesson))]))
    assert set(used) <= set(known)
    assert {term.id for term in lesson.terms} <= set(used)
    assert len(set(known)) == len(known)


@each_lesson
def test_the_recording_does_not_depend_on_the_values(lesson):
    for board in [lesson.board, *(place.board(True) for place in lesson.places)]:
        cases = list(extremes(board).values())[: 3 if board.guided else None]
        first, *others = (board.record(board.read(board.link(**case))) for case in cases)
        assert all(tape.steps == first[0].steps and parts == first[1] for tape, parts in others)


@each_lesson
def test_at_extremes_each_number_in_explore_has_a_value_or_a_reason(lesson):
    for case, changes in extremes(lesson.board).items():
        shown = screen(lesson, **changes)
        assert shown.readouts, case
        for label, readout in shown.readouts.items():
            assert not np.isnan(readout.value) or is_reason(readout.caption), (case, label)
        with np.errstate(all="ignore"):
            words = [*lesson.idea(values(lesson, **changes)), *shown.words]
            code = [snippet.text for snippet in lesson.code(values(lesson, **changes))]
        assert not BROKEN.search("\n".join([*words, *code])), case
        assert not UNFILLED.search(FORMULA.sub("", "\n".join(words))), case


@each_place(Goal)
def test_a_goal_starts_unmet_and_its_ticks_agree_with_its_mark(place):
    goal, board = place.task.question, place.board(False)
    assert not place.lesson.mark(goal, board.link()).right
    assert place.lesson.mark(goal, place.solution_link).right
    assert goal.hint or isinstance(goal, Try)
    for changes in [goal.reached_by, *extremes(board).values()]:
        ticks = screen_of(board, **changes).conditions
        assert ticks and all(ticks.values()) == place.lesson.mark(goal, board.link(**changes)).right


@each_place(MultipleChoice)
def test_one_option_is_right_and_each_has_its_own_feedback(place):
    question = place.task.question
    verdicts = [place.lesson.mark(question, option.id) for option in question.options]
    assert sum(verdict.right for verdict in verdicts) == 1
    assert len({verdict.feedback for verdict in verdicts} - {""}) == len(verdicts) > 1


@each_place(Calculation)
def test_a_calculation_names_its_mistakes_and_its_picture_hides_its_answer(place):
    question, mark = place.task.question, place.lesson.mark
    assert mark(question, str(question.answer)).right
    assert len({mark(question, str(one.value)).mistake for one in question.mistakes} - {""}) >= 2
    shown = screen_of(place.board(False))
    answer = show(question.answer, 4)
    assert answer not in [readout.text for readout in shown.readouts.values()]
    assert not any(note.endswith(f" {answer}") for note in shown.notes)


@each_place(Prediction)
def test_a_prediction_keeps_something_back_until_it_is_locked(place):
    assert place.board(False).spec != place.board(True).spec


def right_place(question):
    return next(place for place, option in enumerate(question.options) if option.right)


@pytest.mark.parametrize("kind", [Prediction, MultipleChoice])
def test_no_place_for_the_right_option_pays_off(kind):
    questions = [p.task.question for p in PLACES if type(p.task.question) is kind]
    places = Counter(right_place(one) for one in questions if len(one.options) > 2)
    assert len(places) >= 3 and max(places.values()) <= places.total() / 2


def test_some_claims_are_true_and_some_are_false():
    choices = [p.task.question for p in PLACES if isinstance(p.task.question, MultipleChoice)]
    claims = [one for one in choices if [o.id for o in one.options] == ["true", "false"]]
    assert 1 / 3 <= np.mean([right_place(claim) for claim in claims]) <= 2 / 3


@each_lesson
def test_practice_is_seeded_varied_and_marked(lesson):
    problems = [lesson.practice(Dice(seed)) for seed in range(200)]
    assert lesson.practice(Dice(7)).prompt == problems[7].prompt
    assert len({problem.prompt for problem in problems}) >= 15
    for problem in problems:
        assert lesson.mark(problem, f"{problem.answer:.3f}").right, problem.prompt
        assert not lesson.mark(problem, str(problem.answer + 1)).right
        text = problem.prompt + problem.hint + problem.solution
        assert not BROKEN.search(text) and not UNFILLED.search(text)


def test_a_misspelt_input_is_refused():
    board = LESSONS["mse"].board
    with pytest.raises(ValueError, match="veiw"):
        board.link(veiw=1)
    task = LESSONS["mse"].places[0].task
    with pytest.raises(ValueError, match="veiw"):
        type(task)(None, task.scene, start={"veiw": 1}).board(board, True)
