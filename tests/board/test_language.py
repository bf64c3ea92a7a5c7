"""A lesson is made from an example and a language."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from board import _, language
from course import houses
from lessons import mse


def test_a_value_is_never_taken_for_a_placeholder_and_a_formula_keeps_its_braces():
    assert _(r"{a} {b} \hat{y}", a="{b}", b=1234.56) == r"{b} 1,235 \hat{y}"


def test_each_thread_has_its_own_language():
    with language.speaking("es"), ThreadPoolExecutor() as pool:
        assert (_("Next"), pool.submit(_, "Next").result()) == ("Siguiente", "Next")
        assert _("") == ""


def test_a_lesson_takes_its_numbers_and_its_words_from_the_example():
    fields = replace(
        houses.EXAMPLE,
        actual=np.array([4.0, 9, 6]),
        predicted=np.array([5.0, 6, 6]),
        row="field",
        rows="fields",
        quantity="yield",
        units={"tonnes": 1},
    )
    first = mse.lesson(fields).places[0]
    assert "the yield of one field, in tonnes" in first.text
    assert "was 6" in first.text and "was 9" in first.text
