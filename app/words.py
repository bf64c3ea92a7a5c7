"""A lesson's Markdown on the page, where each term has its colour and opens its meaning."""

import re

from board import _
from board.language import ENGLISH, speaking
from board.notation import NARROW_SPACE
from board.text import notation
from course import Term

from . import catalogue

_TERM = re.compile(r"\[([^]]*)\]\(#([\w-]+)\)")
_SUM = re.compile(r"(?<=[\w)²]) ([×÷=]) (?=[\w(−√])")  # such as 4 × 5, which stays on one line


def term_name(term: Term) -> str:
    """With its English name, which is the one that software uses."""
    with speaking(ENGLISH):
        english = catalogue.course().terms[term.id].name
    if english == term.name:
        return english
    return _("{term} (English: {english})", term=term.name, english=english)


def linked(text: str) -> str:
    """assets/page/glossary.js shows a link's title, and roles.css reads its colour."""
    terms = catalogue.course().terms

    def link(found: re.Match[str]) -> str:
        if not (term := terms.get(found[2])):
            return found[1]
        meaning = _("{term}: {meaning}", term=term_name(term), meaning=term.meaning).replace(
            '"', "”"
        )
        return f'[{found[1]}](reference?term={term.role or "ink"}#{term.id} "{meaning}")'

    pieces = re.split(r"(\$+[^$]*\$+|`[^`]*`)", text)  # every second one is a formula or code
    pieces[::2] = [_SUM.sub("\u00a0\\1\u00a0", piece) for piece in pieces[::2]]
    pieces[1::2] = [_spaced(piece) if piece[0] == "$" else piece for piece in pieces[1::2]]
    return _TERM.sub(link, "".join(pieces))


def _spaced(formula: str) -> str:
    """LaTeX would put a gap after a decimal comma, and has no narrow space between thousands."""
    if notation().decimal == ",":
        formula = re.sub(r"(?<=\d),(?=\d)", "{,}", formula)
    return formula.replace(NARROW_SPACE, r"\,")
