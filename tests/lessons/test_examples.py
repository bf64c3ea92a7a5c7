"""The lessons that follow an example, on each one of tests/lessons/examples.py.

MSELAB_SEEDS="100 200" tries those random examples in place of the first few.
"""

import re
from functools import lru_cache

import numpy as np
import pytest

from app import catalogue
from board import Button, Chart, Column, Control, Handle, Table
from board.recording import current
from course import Calculation, Dice, Goal, MultipleChoice, Prediction, examples, own_example
from course.questions import unmarked
from tests.lessons import screen as screens
from tests.lessons import test_contract as contract
from tests.lessons.examples import AWKWARD, EXAMPLES, HALF, ONE_ERROR, STAYS, VARIANTS
from tests.lessons.screen import LESSONS, values

OTHER_DATA = re.compile(r"\b(houses?|prices?|thousands?|street|cars?|hp|mpg|horsepower)\b", re.I)
POWER = re.compile("×10⁻([⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
OF_A_LESSON = [
    contract.test_it_has_five_to_nine_steps_and_ends_with_a_recap,
    contract.test_the_first_step_has_something_to_drag,
    contract.test_saved_work_and_links_can_name_it_its_steps_and_its_questions,
    contract.test_a_term_is_explained_in_its_lesson_or_an_earlier_one,
    contract.test_at_extremes_each_number_in_explore_has_a_value_or_a_reason,
]
OF_A_PLACE = [
    (object, contract.test_a_step_is_short_and_its_picture_is_simple),
    (object, contract.test_every_number_and_placeholder_in_a_step_is_filled_in),
    (Goal, contract.test_a_goal_starts_unmet_and_its_ticks_agree_with_its_mark),
    (MultipleChoice, contract.test_one_option_is_right_and_each_has_its_own_feedback),
    (Calculation, contract.test_a_calculation_names_its_mistakes_and_its_picture_hides_its_answer),
    (Prediction, contract.test_a_prediction_keeps_something_back_until_it_is_locked),
]

each_variant = pytest.mark.parametrize("name", VARIANTS)


def each_view(board):
    """The houses' own tests try each limit and odd column, on the same scenes."""
    views = [] if board.guided or "view" not in board.inputs else board.inputs["view"].options
    return {f"view {view}": {"view": view} for view in range(len(views))} or {"defaults": {}}


@pytest.fixture
def screen_of(monkeypatch):
    """The contract's checks look at the same few screens, so each is worked out once."""
    boards, real = {}, screens.screen_of

    @lru_cache(None)
    def at(board, link):
        return real(boards[board], **vars(boards[board].read(link)))

    def remembered(board, **changes):
        boards[id(board)] = board
        return at(id(board), board.link(**changes))

    for module in (contract, screens):
        monkeypatch.setattr(module, "screen_of", remembered)
    monkeypatch.setattr(contract, "extremes", each_view)
    return remembered


def dragged(place, by_keys):
    """The goal's answer, as near as a drag gets, or the keys, which step on from the start."""
    board, changes = place.board(False), {}
    for name, target in place.task.question.reached_by.items():
        field = board.inputs[name]
        moved, origin = np.not_equal(target, field.value), field.value if by_keys else 0
        assert np.sum(moved) <= 1
        near = origin + np.floor(np.subtract(target, origin) / field.step + 0.5) * field.step
        snapped = np.vectorize(lambda x: float(f"{x:.14g}"))(near)
        at_limit = np.isin(target, [field.low, field.high])
        changes[name] = np.where(moved & ~at_limit, np.clip(snapped, field.low, field.high), target)
    return changes


def check_reach(place, parts):
    layers = [layer for part in parts if isinstance(part, Chart) for layer in part.layers]
    if any(isinstance(part, Button | Table) for part in parts):
        return
    board = place.board(False)
    for by_keys in (True, False):
        changes = dragged(place, by_keys)
        assert place.lesson.mark(place.task.question, board.link(**changes)).right, place.id
    for name, target in changes.items():
        field, sliders = board.inputs[name], [p.input for p in parts if isinstance(p, Control)]
        row = np.argmax(np.not_equal(target, field.value)) if isinstance(field, Column) else 0
        grips = [
            np.ravel(current(one.x) + current(one.y))
            for one in layers
            if isinstance(one, Handle) and name in [d.input for d in (one.up, one.across) if d]
        ]
        assert name in sliders or any(np.isfinite(grip[row]) for grip in grips)


@each_variant
def test_it_keeps_the_contract_and_speaks_only_of_its_example(name, screen_of):
    lesson, example = VARIANTS[name], examples.named(EXAMPLES[name.partition(":")[0]])
    for check in OF_A_LESSON:
        check(lesson)
    words = [lesson.credit, lesson.practice(Dice(1)).prompt]
    for changes in each_view(lesson.board).values():
        now = values(lesson, **changes)
        words += [*screen_of(lesson.board, **changes).words, *lesson.idea(now)]
        assert not OTHER_DATA.search(" ".join(snippet.text for snippet in lesson.code(now)))
    for place in lesson.places:
        question = place.task.question
        for kind, check in OF_A_PLACE:
            if isinstance(question, kind):
                check(place)
        words += [*contract.sentences(place), *screen_of(place.board(True)).words]
        words += screen_of(place.board(False)).words
        if isinstance(question, Goal):
            words += screen_of(place.board(False), **question.reached_by).words
            check_reach(place, screen_of(place.board(False)).parts)
        if isinstance(question, MultipleChoice):
            assert len({option.text for option in question.options}) == len(question.options)
    assert not [text for text in words if OTHER_DATA.search(text)]
    # What rounding leaves of a zero is some 15 digits smaller than the numbers it came from.
    size = np.max(np.abs(example.actual))
    if (size > 0.1 and lesson.path != "least-squares") or 0.1 < size < 1e4:
        digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
        powers = [(int(p.translate(digits)), text) for text in words for p in POWER.findall(text)]
        assert not [text for power, text in powers if power > 11]


def place_in(example, path, id):
    return catalogue.course(example).lessons[path].find({"ask": id, "step": id})


def shown(example, path, id, **changes):
    return screens.screen_of(place_in(example, path, id).board(True), **changes)


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_the_pictures_bear_out_what_the_answers_say(example):
    mae, rmse = shown(example, "outliers", "winner").notes
    assert mae.endswith("Model B wins.") and rmse.endswith("Model A wins.")
    if place_in(example, "outliers", "typos"):
        grown = shown(example, "outliers", "typos")
        assert 1 < grown["MAE ×"] < grown["RMSE ×"] < grown["MSE ×"]
    assert shown(example, "rmse", "shift")["Mean residual"] == 0
    assert shown(example, "r-squared", "range")["R²"] < 0
    scores = shown(example, "which-metric", "disagree")
    assert scores["RMSE, Model A"] < scores["RMSE, Model B"]
    assert scores["MAE, Model A"] > scores["MAE, Model B"]
    wide, narrow = (shown(example, "which-metric", "closer", closer=end) for end in (0, 100))
    assert wide["Our RMSE"] == pytest.approx(narrow["Our RMSE"]) and wide["R²"] > narrow["R²"]
    assert shown(example, "which-metric", "variance")["Variance"] == 0
    assert shown(example, "which-metric", "between")["R²"] < 0
    poor = shown(example, "which-metric", "poor-winner")
    assert 0 > poor["R², Model A"] > poor["R², Model B"]
    assert shown(example, "least-squares", "zero-sum")["Sum of residuals"] == 0


def says(example, path, id):
    return unmarked(" ".join(contract.sentences(place_in(example, path, id))))


def test_the_crops_have_the_figures_that_r_gives():
    """For assets/data/crops.csv: sum((actual - predicted)^2), and lm(actual ~ rainfall)."""
    assert "the harvest of one field, in tonnes" in says("crops", "mse", "sign")
    assert "1.66 ÷ 7 = 0.2371" in says("crops", "mse", "share")
    assert "0.487" in says("crops", "rmse", "fill")
    assert "multiplied by 1,000,000" in says("crops", "rmse", "units")
    assert "The best guess is 5.5" in says("crops", "outliers", "mean")
    assert "lowest at 5.2" in says("crops", "outliers", "middle")
    assert "1.66 ÷ 14.12" in says("crops", "r-squared", "removed")
    assert "harvest = 0.3459 + 0.01074 × rainfall" in says("crops", "least-squares", "compare")


def test_a_prediction_that_starts_too_high_is_dragged_down():
    assert "down past the ●" in says("deliveries", "mse", "sign")


def test_the_number_to_type_is_written_as_the_table_takes_it():
    example = own_example.make(STAYS, [4000, 9321, 6000, 12000], [5000, 7000, 6000, 11000])
    assert "type 9321 in" in says(example.id, "mse", "type")


def test_any_guess_between_the_middle_two_values_has_the_lowest_mae():
    place = place_in(AWKWARD.id, "outliers", "middle")
    marks = [
        place.lesson.mark(place.task.question, place.board(False).link(guess=guess)).right
        for guess in (-24, -22, -20, -19, -17)
    ]
    assert marks == [False, True, True, True, False]


def test_a_step_that_the_data_cannot_carry_is_left_out():
    assert not place_in("crops", "mse", "claim")
    assert not place_in("crops", "which-metric", "real-fits")
    assert not place_in(ONE_ERROR.id, "outliers", "dominate")
    options = place_in(HALF.id, "r-squared", "removed").task.question.options
    assert [option.text for option in options] == ["50%", "100%"]


def test_work_is_kept_apart_only_in_the_lessons_that_follow_the_example():
    part_1 = ["mse", "rmse", "outliers", "r-squared", "which-metric"]
    for example, following in [("crops", [*part_1, "least-squares"]), (ONE_ERROR.id, part_1)]:
        lessons = catalogue.course(example).lessons
        assert [path for path, one in lessons.items() if one.key != path] == following
        assert all(one is LESSONS[path] for path, one in lessons.items() if path not in following)
    assert catalogue.course("houses") is catalogue.course()


def test_a_board_with_other_rows_is_marked_as_unreadable():
    place = place_in("crops", "least-squares", "leverage")
    assert not place.lesson.mark(place.task.question, "hp=1_2&mpg=3_4&v=1").right
