"""In a language that only puts brackets round each sentence, no word may be left outside them."""

import gettext
import json
import re

import pytest

from app import catalogue, translations
from board import language
from board.recording import CLOSE, OPEN
from course import Dice, examples
from course.datasets import CARS
from tests.lessons.screen import extremes
from tests.lessons.test_contract import FORMULA, sentences

PSEUDO = "de"  # any language that has no catalogue
LISTED = {one for message in translations.template() for one in translations.forms(message.id)}
SYMBOLS = re.compile(r"\b(R?MSE|MAE|MAPE|RMSLE|SSE|SST|log|Python|[A-Za-z][²₀-₉]?)\b|&\w+;")
# The data's own names, and code, are the same in every language.
NAMES = [*CARS["model"], *CARS.columns, "City[12]", "city", "store[12]?", "sales", "copy"]
CODE = re.compile(rf"^(R:|scikit-learn|statsmodels).*|\b({'|'.join(sorted(NAMES)[::-1])})\b")
SHOWN = {"title", "about", "label", "caption", "text", "name", "header", "rows", "ticks", "options"}
SHOWN |= {"phrases", "conditions", "leads", "noun", "computed", "totals"}


class Brackets(gettext.NullTranslations):
    """A sentence that translators are never given stays as it is."""

    def gettext(self, message):
        return f"⟦{message}⟧" if message in LISTED else message

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@pytest.fixture(autouse=True)
def pseudo(monkeypatch):
    real = language._catalogue
    monkeypatch.setattr(language, "_catalogue", lambda c: Brackets() if c == PSEUDO else real(c))
    with language.speaking(PSEUDO):
        yield


def words_in_formula(formula):
    return " ".join(re.findall(r"\\text\{(.*?)\}", formula[0]))


def untranslated(text):
    text = re.sub(f"{OPEN}.*?{CLOSE}|`[^`]*`", " ", FORMULA.sub(words_in_formula, text))
    while (outside := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = outside
    return re.findall("[A-Za-z]{2,}", SYMBOLS.sub(" ", CODE.sub(" ", text)))


def words_in(value, key=""):
    if isinstance(value, str):
        return [value] if key in SHOWN else []
    if isinstance(value, list):
        return [text for item in value for text in words_in(item, key)]
    if not isinstance(value, dict):
        return []
    if key in ("computed", "totals"):
        return [*value, *words_in(list(value.values()), key)]
    return [text for name, item in value.items() for text in words_in(item, name)]


@pytest.mark.parametrize("example", examples.SHIPPED)
def test_no_step_board_idea_or_problem_has_untranslated_text(example):
    found = []
    for lesson in catalogue.course(example).lessons.values():
        if example != "houses" and not lesson.variant:
            continue
        boards = [place.board(revealed) for place in lesson.places for revealed in (False, True)]
        found += words_in([json.loads(board.spec) for board in (lesson.board, *boards)])
        found += [text for place in lesson.places for text in sentences(place)]
        found += [lesson.title, lesson.menu, lesson.credit, *lesson.objectives]
        found += [f"{term.name} {term.meaning}" for term in lesson.terms]
        for name, changes in extremes(lesson.board).items():
            if name.endswith("defaults"):
                values = lesson.board.with_late(lesson.board.read(lesson.board.link(**changes)))
                found += [*lesson.idea(values), *(one.title for one in lesson.snippets(values))]
        for problem in (lesson.practice(Dice(seed)) for seed in range(8)):
            found += [problem.prompt, problem.hint, problem.solution]
            found += [f"{one.name} {one.feedback}" for one in problem.mistakes]
    assert len(found) > 1000
    left = {f"{words} in {text[:90]}" for text in found if (words := untranslated(text))}
    assert not left, "\n".join(sorted(left))
