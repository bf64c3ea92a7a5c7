import numpy as np
import pytest

from board import choose, either, plain, show
from board.recording import CLOSE, OPEN, Tape, UnsupportedError, pack


@pytest.fixture
def x():
    return Tape().add(["input", "x"], np.array([3.0, 1.0, 2.0]))


def test_steps_are_written_down_once_with_numpys_value(x):
    total = np.sum((x - 1) * (x - 1))
    assert total.value == 5
    assert x.tape.steps == [
        ["input", "x"],
        ["constant", {"shape": [], "data": [1.0]}],
        ["subtract", 0, 1],
        ["multiply", 2, 2],
        ["ravel", 3],
        ["sum", 4],
    ]


def test_true_and_one_are_different_constants(x):
    assert ((x > 2) & True).value.tolist() == [True, False, False]
    assert ((x > 2) + 1).value.tolist() == [2, 1, 1]
    assert x[1].value == 1


@pytest.mark.parametrize(
    ("use", "named"),
    [
        (np.tanh, "np.tanh"),
        (np.std, "np.std"),
        (np.add.accumulate, "np.add with accumulate"),
        (lambda x: np.sum(x, axis=0), "np.sum with axis"),
        (lambda x: np.sum(x, 0), "np.sum with 2 arguments"),
        (lambda x: np.sort(x[:, None], 0), "np.sort with 2 arguments"),
        (lambda x: np.where(x > 1), "np.where with 1 arguments"),
        (lambda x: ~np.argmax(x), "np.invert with numbers"),
        (lambda x: np.column_stack([x[:, None] * x, x]), "two-dimensional"),
        (lambda x: x * np.ones((2, 2, 3)), "at most two dimensions"),
        (lambda x: x[1:], "by position"),
        (lambda x: x[x > 1], "by position"),
        (lambda x: 1 if x[0] else 2, "np.where or when"),
        (np.array, "plain array"),
        (list, "loop"),
        (lambda x: f"{x:.2f}", "'.2f'"),
        (lambda x: f"{x:,}", "','"),
    ],
)
def test_what_the_browser_cannot_replay_is_refused_by_name(x, use, named):
    with pytest.raises(UnsupportedError, match=named):
        use(x)


def test_packing_keeps_what_json_lacks():
    packed = pack([[1, np.nan], [np.inf, -np.inf]])
    assert packed == {"shape": [2, 2], "data": [1, "NaN", "Infinity", "-Infinity"]}


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (800, "800"),
        (-1234567.5, "−1,234,568"),
        (1 / 3, "0.33333"),
        (0.999999, "0.999999"),
        (1 - 1e-15, "1"),
        (0.00001234, "1.234×10⁻⁵"),
        (9.99999e14, "1×10¹⁵"),
        (np.nan, "undefined"),
        (np.inf, "too large"),
    ],
)
def test_show(value, text):
    assert show(value) == text


def test_phrases_work_on_plain_values_too():
    assert (choose(2.0, "a", "b", "c"), either(np.True_, "yes"), either(0, "yes")) == (
        "c",
        "yes",
        "",
    )


def test_users_text_cannot_pass_for_a_live_value():
    assert plain(f"price {OPEN}0|{CLOSE}") == "price 0|"
