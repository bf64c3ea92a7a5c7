"""A teacher's own text inside a lesson's Markdown, where it must stay text."""

import re
import string

from .questions import unmarked

# Streamlit finds addresses, emoji codes and arrows even in escaped text. An invisible character
# inside each keeps it from matching.
_JOINER = "\u2060"
_INSIDE_A_PATTERN = re.compile(r"(?<=[:@!\]])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", re.I)


def literal(text: str) -> str:
    """Markdown that shows exactly this one line of text.

    >>> literal("2 * $5")
    '2 &#42; &#36;5'
    """
    broken = _INSIDE_A_PATTERN.sub(_JOINER, text)
    return "".join(f"&#{ord(one)};" if one in string.punctuation else one for one in broken)


def as_text(markdown: str) -> str:
    """For a table or a file: no Markdown, and a teacher's text as they typed it.

    >>> as_text("**Is** " + literal("*this* at https://example.org?"))
    'Is *this* at https://example.org?'
    """
    return unmarked(markdown).replace(_JOINER, "")
