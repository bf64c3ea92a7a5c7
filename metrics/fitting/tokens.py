"""A formula's text as a row of tokens, with a message for one that is out of place."""

import re
from typing import NoReturn

from ..input_error import InputError
from .names import ESCAPES

END = ""
NAME = re.compile(r"`(?:[^`\\]|\\.)*`|[\w.]+", re.DOTALL)
NUMBER = re.compile(r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?L?")
# Slides and word processors curl the quotes.
TEXT = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^“”]*”|‘[^‘’]*’""", re.DOTALL)
# An unclosed quote takes the rest of the text, which would otherwise be scanned again and again.
_TOKEN = re.compile(
    rf"""{NUMBER.pattern}(?![\w.])|{NAME.pattern}|{TEXT.pattern}|[`"'].*|#[^\n]*"""
    r"|%[\w/*]*%|\*\*|[<>=!]=|&&|\|\||::|\S",
    re.DOTALL,
)
# D800 to DFFF are halves of characters, which no page or file can hold.
_ESCAPE = re.compile(
    r"\\([01][0-7]{2}|(?!(?:u|U0000)[dD][89a-fA-F])(?:u|U000[0-9a-fA-F])[0-9a-fA-F]{4}|.)"
)
_SAME = {"**": "^", "−": "-"}

_IN_I = "For arithmetic or a comparison, use I(), as in I(x / z) or I(x > 6)."
# The parts of R that a learner may try, and what to write instead.
_UNSUPPORTED = {
    "/": "/ is not supported outside I(). To divide, write I(a / b); to nest, write a + a:b.",
    "%in%": '%in% is not supported. To nest, write a + a:b; to match, I(g == "a" | g == "b").',
    "|": "| is not supported for groups or random effects. For “or”, write I(x < 2 | x > 6).",
    "$": "$ is not supported: write the column's name alone, as x for d$x.",
    "[": "[ ] is not supported. To choose rows, change the table.",
    "::": ":: is not supported: write the function's name alone.",
    "&&": "&& is not supported: write & inside I().",
    "||": "|| is not supported: write | inside I().",
    **{
        operator: f"{operator} is not supported. Add the result to the table as a new column."
        for operator in ("%%", "%/%", "%*%")
    },
    **{
        operator: f"{operator} is not supported here. {_IN_I}"
        for operator in ("<", "<=", ">", ">=", "==", "!=", "&", "!")
    },
}


class Tokens:
    def __init__(self, text: str) -> None:
        found = [(_SAME.get(match[0], match[0]), match.start()) for match in _TOKEN.finditer(text)]
        self._tokens = [*(t for t in found if not t[0].startswith("#")), (END, len(text))]
        self._at = 0

    @property
    def position(self) -> int:
        """Where the next token starts in the text."""
        return self._tokens[self._at][1]

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)][0]

    def skip(self, count: int = 1) -> None:
        self._at += count

    def take(self, *wanted: str) -> str:
        """Pass the next token and return it if it is one of `wanted`; otherwise return ""."""
        token = self._tokens[self._at][0]
        if token not in wanted:
            return ""
        self._at += 1
        return token

    def take_keyword(self) -> str:
        """Pass `name =` and return the name, if that comes next."""
        if self.peek(1) != "=" or not NAME.fullmatch(keyword := self.peek()):
            return ""
        self.skip(2)
        return keyword

    def expect(self, token: str, description: str) -> None:
        if self.peek() != token:
            self.fail(description)
        if token != END:
            self.skip()

    def fail(self, expected: str) -> NoReturn:
        token, place = self.peek(), f"character {self.position + 1}"
        if token == END:
            raise InputError(f"The formula ends too soon: it needs {expected} next.")
        if token[0] in "`\"'" and not (NAME.fullmatch(token) or TEXT.fullmatch(token)):
            mark = "backtick" if token[0] == "`" else "quote"
            raise InputError(f"The {mark} at {place} is never closed.")
        if token in _UNSUPPORTED:
            raise InputError(f"At {place}: {_UNSUPPORTED[token]}")
        raise InputError(f"The formula needs {expected} at {place}, not “{token:.60}”.")


def unquote(token: str) -> str:
    """What stands between a token's quotes or backticks."""

    def unescape(match: re.Match[str]) -> str:
        code = match[1]
        if len(code) > 1:
            return chr(int(code[1:], 16) if code[0] in "uU" else int(code, 8))
        return code if code in "\"'" else ESCAPES.get(code, match[0])

    return _ESCAPE.sub(unescape, token[1:-1])
