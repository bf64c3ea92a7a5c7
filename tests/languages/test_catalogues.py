"""Each catalogue has every sentence of the code, and no translation breaks its sentence."""

import re

import pytest
from markdown_it import MarkdownIt

from app import translations
from app.translations import forms
from board.language import LANGUAGES

TEMPLATE = translations.template()
FORMULA = re.compile(r"\$\$.*?\$\$|\$.*?\$|`[^`]*`", re.S)
# A sentence that has one of an example's words can have any, so a translation may swap them.
EXAMPLE_WORDS = {"row", "rows", "quantity", "quantities", "measured"}


@pytest.fixture(scope="module", params=LANGUAGES[1:])
def catalogue(request):
    return translations.read(request.param)


def pairs(catalogue):
    """Each English sentence with its translation. A language may have one form, or several."""
    return [
        (forms(message.id)[-1], translated)
        for message in catalogue
        for translated in forms(message.string)
        if message.id
    ]


def placeholders(sentence):
    return set(re.findall(r"\{(\w+)\}", sentence))


def test_no_translation_is_missing_or_stale(catalogue):
    advice = "Run `python -m app.translations`, and translate what it leaves."
    ours, wanted = ({message.id for message in one if message.id} for one in (catalogue, TEMPLATE))
    assert ours == wanted, advice
    assert not [one.id for one in catalogue if one.id and (one.fuzzy or "" in forms(one.string))]


def test_a_translation_has_its_sentence_s_placeholders(catalogue):
    def differ(english, translated):
        ours, theirs = placeholders(english), placeholders(translated)
        free = {name for name in ours ^ theirs if name.lower() in EXAMPLE_WORDS}
        may_swap = any(name.lower() in EXAMPLE_WORDS for name in ours)
        return (ours ^ theirs) - (free if may_swap else set())

    assert not [pair for pair in pairs(catalogue) if differ(*pair)]


def test_a_translation_keeps_its_links_marks_and_formulas(catalogue):
    def kept(sentence):
        links = set(re.findall(r"\]\(([^)]*)\)", sentence))
        return links, set(re.findall("[●◆▲■]", sentence)), sentence.count("$"), sentence.count("\n")

    assert not [pair for pair in pairs(catalogue) if kept(pair[0]) != kept(pair[1])]


def test_a_translation_s_bold_and_italics_close(catalogue):
    """Markdown does not close them between Chinese punctuation and a letter."""

    def stars(sentence):
        plain = re.sub(r"\{\w+\}", "1", FORMULA.sub("x", sentence))
        return MarkdownIt().render(plain).count("*")

    assert not [pair for pair in pairs(catalogue) if stars(pair[1]) > stars(pair[0])]
