from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from board import Board, Choice, Column, Number, Rows
from metrics import InputError

INPUTS = {
    "view": Choice("Show", "Squares", "Bars"),
    "actual": Column("Actual", [1, 2]),
    "predicted": Column("Predicted", [3, 4]),
    "rate": Number("Rate", 0.5, 0, 1),
}
BOARD = Board(INPUTS, lambda v: [])

sizes = st.floats(1e-100, 1e100)
numbers = st.just(0.0) | sizes | sizes.map(lambda size: -size)


def test_a_version_1_link():
    link = "view=1&actual=300_-0.07_1e21&predicted=0.30000000000000004_1e-07_0&rate=0.5&v=1"
    columns = {"actual": [300, -0.07, 1e21], "predicted": [0.1 + 0.2, 1e-7, 0]}
    assert BOARD.link(view=1, **columns) == link
    values = {name: value.tolist() for name, value in vars(BOARD.read(link)).items()}
    assert values == {"view": 1, "rate": 0.5, **columns}


def test_what_a_link_leaves_out_keeps_its_default_and_strangers_are_ignored():
    values = BOARD.read("utm_source=mail&rate=1&v=1&fbclid=x")
    assert (values.rate, values.actual.tolist()) == (1, [1, 2])


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=100))
def test_values_come_back_exactly(rows):
    actual, predicted = np.transpose(rows)
    values = BOARD.read(BOARD.link(actual=actual, predicted=predicted))
    assert list(zip(values.actual, values.predicted, strict=True)) == rows


def test_the_longest_board_fits():
    column = [-1.2345678901234567e-99] * 100
    assert BOARD.read(BOARD.link(actual=column, predicted=column)).actual.tolist() == column


def test_a_link_cut_short_anywhere_is_refused():
    link = BOARD.link()
    for end in range(len(link)):
        with pytest.raises(InputError, match="end is missing"):
            BOARD.read(link[:end])


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("v=2", "another version"),
        ("v=1Thanks", "joined to its end"),
        ("actual=1&v=1", "wrong number of rows"),
        ("rate=2&v=1", "between 0 and 1"),
        ("rate=0_1&v=1", "too many values"),
        ("view=0.5&v=1", "whole number"),
        ("actual=1_1e999&v=1", "must be between"),
        ("actual=1_1e-200&v=1", "too close to zero"),
        *[(f"actual=1_{bad}&v=1", "not a number") for bad in ("", "nan", "٣", "1%0A", "<b>")],
        pytest.param("actual=" + "1_" * 100 + "1&v=1", "too many values", id="101 rows"),
        pytest.param("x" * 10**6 + "&v=1", "too long", id="a megabyte"),
    ],
)
def test_damage_is_named(link, reason):
    with pytest.raises(InputError, match=reason):
        BOARD.read(link)


def test_named_rows_are_fixed_in_number():
    board = Board(INPUTS, lambda v: [], Rows(names=["one", "two"]))
    with pytest.raises(InputError, match="wrong number of rows"):
        board.read("actual=1&predicted=1&v=1")


@given(st.sampled_from(["", *(f"{name}=" for name in INPUTS)]), st.text() | st.text("01-_.e&=%"))
def test_any_text_is_refused_or_gives_usable_values(start, text):
    with suppress(InputError):
        values = BOARD.read(f"{start}{text}&v=1")
        assert values.view in (0, 1)
        assert 0 <= values.rate <= 1
        assert np.isfinite(values.actual - values.predicted).all()
