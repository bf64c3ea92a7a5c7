"""Numbers as each language shows them, and as a learner types them back."""

import json
import random
import re

import pytest

from app import catalogue
from app.words import linked
from board import Board, Chart, Column, Table, listed, show
from board.assets import ASSETS
from board.language import speaking
from board.paste import paste
from board.typed import read_typed, typeable
from course import examples
from course.questions import Calculation
from metrics import InputError

LANGUAGES = ["en", "es", "zh"]
BOARD = Board({"a": Column("A", [1, 2, 3])}, lambda v: [])


def pasted(text):
    """The column after the paste, or None if it was refused."""
    block = {"link": BOARD.link(), "text": text, "row": 0, "column": 0, "columns": ["a"]}
    link = paste(BOARD, block)["link"]
    return None if link == BOARD.link() else BOARD.read(link).a.tolist()


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "16,400, −28.284, 1.5×10⁻⁷ 62.5%"),
        ("zh", "16,400, −28.284, 1.5×10⁻⁷ 62.5%"),
        ("es", "16\u202f400; −28,284; 1,5×10⁻⁷ 62,5\u00a0%"),
        ("de", "16\u202f400; −28,284; 1,5×10⁻⁷ 62,5\u00a0%"),
    ],
)
def test_numbers_are_written_as_the_language_writes_them(code, expected):
    with speaking(code):
        assert f"{listed([16400, -28.284, 1.5e-7])} {show(0.625, percent=True)}" == expected


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_number_that_is_typed_back_is_itself_or_is_refused(code):
    dice, read = random.Random(0), 0
    with speaking(code):
        for _ in range(3000):
            number = float(f"{dice.randint(-99999, 99999)}e{dice.randint(-10, 8)}")
            assert read_typed(typeable(number)) == number
            try:
                assert read_typed(show(number)) == number
                read += 1
            except InputError:
                pass
    assert read > 2000


@pytest.mark.parametrize("code", LANGUAGES)
def test_numbers_that_are_pasted_back_are_themselves_or_are_refused(code):
    dice, read = random.Random(0), 0
    with speaking(code):
        for _ in range(150):
            numbers = [float(f"{dice.randint(-99999, 99999)}e{dice.randint(-4, 1)}") for _ in "abc"]
            found = pasted("\n".join(map(show, numbers)))
            assert found in (numbers, None)
            read += found is not None
    assert read > 75


@pytest.mark.parametrize(
    ("code", "typed", "large", "small", "responses"),
    [
        ("en", "1,234", "1234", "1.234", ["1234", "1.234"]),
        ("zh", "－１，２３４", "-1234", "-1.234", ["-1234", "-1.234"]),
        ("es", "28,284", "28284", "28,2840", ["28284", "28.284"]),
        ("es", "-1.234", "-1234", "-1,2340", ["-1234", "-1.234"]),
        ("es", "12,345 %", "12345%", "12,3450%", ["123.45", "0.12345"]),
    ],
)
def test_an_ambiguous_answer_gets_two_that_can_be_typed(code, typed, large, small, responses):
    with speaking(code):
        with pytest.raises(InputError, match=f"{re.escape(large)}.+{re.escape(small)}"):
            Calculation.read(typed)
        assert [Calculation.read(large), Calculation.read(small)] == responses


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_plain_answer_is_the_same_in_every_language(code):
    typed = ["0,951", "0.951", "０。９５１", "９５．１％", "95,1\u00a0%"]
    with speaking(code):
        assert {Calculation.read(text) for text in typed} == {"0.951"}
        with pytest.raises(InputError):
            Calculation.read("5²")


@pytest.mark.parametrize(
    ("code", "text", "column"),
    [
        ("en", "1.234\n2.345\n7", [1.234, 2.345, 7]),
        ("es", "1.234\n2.345\n7", None),
        ("es", "1,200\n950\n7", None),
        ("es", "1.234\n2,5\n7", [1234, 2.5, 7]),
        ("es", "1,234\n2,5\n7", [1.234, 2.5, 7]),
        ("es", "1,5\n2,5\n3,25", [1.5, 2.5, 3.25]),
        ("en", "1,5\n2,5\n3,25", None),
        ("es", "1,5; 2,5; 7", [1.5, 2.5, 7]),
        ("zh", "１。５\n－２\n７", [1.5, -2, 7]),
    ],
)
def test_a_paste_is_not_guessed_at_under_a_decimal_comma(code, text, column):
    with speaking(code):
        assert pasted(text) == column


def test_a_formula_has_no_gap_after_a_decimal_comma():
    with speaking("es"):
        number = show(16400.5, 6)
        assert linked(f"{number} $f({number}, y)$") == rf"{number} $f(16\,400{{,}}5, y)$"
    assert linked("$x_{1,2}$") == "$x_{1,2}$"


def test_the_browser_is_sent_every_sentence_that_it_asks_for():
    board = Board(BOARD.inputs, lambda v: [Table(["a"]), Chart("", [], about="")])
    scripts = "".join(file.read_text("utf-8") for file in (ASSETS / "board").glob("*.js"))
    words = json.loads(board.spec)["words"]
    assert set(re.findall(r'\bsay\("(\w+)"', scripts)) <= set(words)
    assert [name for name in words if not re.search(rf'"{name}"|words\.{name}', scripts)] == []


@pytest.mark.parametrize("example", examples.SHIPPED.values(), ids=examples.SHIPPED)
def test_code_is_the_same_in_every_language_and_its_titles_are_not(example):
    found = {}
    for code in ("en", "es"):
        with speaking(code):
            found[code] = []
            for lesson in catalogue.course(example.id).lessons.values():
                board = lesson.board
                views = range(len(board.inputs["view"].options)) if "view" in board.inputs else []
                for link in [board.link(view=view) for view in views] or [board.link()]:
                    found[code] += lesson.snippets(board.with_late(board.read(link)))
    assert [one.text for one in found["es"]] == [one.text for one in found["en"]]
    assert (found["en"][0].title, found["es"][0].title) == ("Base R", "R base")
