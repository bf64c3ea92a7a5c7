"""The lessons' contract holds in every language, and a language changes nothing but words."""

import pytest

from app import catalogue
from board.language import LANGUAGES, speaking
from course import Calculation, Dice, Goal, MultipleChoice, Prediction
from tests.lessons import test_contract as contract

ENGLISH = catalogue.course().lessons
OF_A_LESSON = (
    contract.test_it_has_five_to_nine_steps_and_ends_with_a_recap,
    contract.test_a_term_is_explained_in_its_lesson_or_an_earlier_one,
    contract.test_at_extremes_each_number_in_explore_has_a_value_or_a_reason,
    contract.test_practice_is_seeded_varied_and_marked,
)
OF_A_PLACE = (
    (object, contract.test_a_step_is_short_and_its_picture_is_simple),
    (object, contract.test_every_number_and_placeholder_in_a_step_is_filled_in),
    (Goal, contract.test_a_goal_starts_unmet_and_its_ticks_agree_with_its_mark),
    (MultipleChoice, contract.test_one_option_is_right_and_each_has_its_own_feedback),
    (Calculation, contract.test_a_calculation_names_its_mistakes_and_its_picture_hides_its_answer),
    (Prediction, contract.test_a_prediction_keeps_something_back_until_it_is_locked),
)


@pytest.fixture(params=LANGUAGES[1:])
def lesson(request, path):
    with speaking(request.param):
        yield catalogue.course().lessons[path]


@pytest.mark.parametrize("path", ENGLISH)
def test_the_contract_holds(lesson):
    for check in OF_A_LESSON:
        check(lesson)
    for place in lesson.places:
        for kind, check in OF_A_PLACE:
            if isinstance(place.task.question, kind):
                check(place)


def stored(lesson):
    """All that links, saved work and hand-ins refer to."""
    questions = [*lesson.questions, *(lesson.practice(Dice(seed)) for seed in range(20))]
    return (
        [(place.query, place.board(False).link(), place.solution_link) for place in lesson.places],
        [[(o.id, o.right) for o in getattr(one, "options", [])] for one in questions],
        [float(getattr(one, "answer", 0)) for one in questions],
    )


@pytest.mark.parametrize("path", ENGLISH)
def test_links_and_answers_are_the_same_as_in_english(lesson):
    with speaking("en"):
        english = stored(ENGLISH[lesson.path])
    assert stored(lesson) == english
