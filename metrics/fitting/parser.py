"""Read a model formula in R's notation. The text is only ever parsed, never evaluated."""

import difflib
import re
from collections.abc import Collection, Iterable
from typing import NoReturn

from ..input_error import InputError
from .terms import ESCAPES, Formula, Variable, quote_name

MAX_COLUMNS = 200
MAX_LENGTH = 20_000
MAX_DEPTH = 20
MAX_POWER = 1000
MAX_INTERACTING = 10
# `*` doubles the terms each time, so expansion stops once it has handled this many.
_MAX_WORK = 100_000

_NAME = re.compile(r"`(?:[^`\\]|\\.)*`|[\w.]+", re.DOTALL)
# An unclosed backtick takes the rest of the text, which would otherwise be scanned again and again.
_TOKEN = re.compile(rf"{_NAME.pattern}|`.*|\*\*|\S", re.DOTALL)
_NUMBER = re.compile(r"[0-9]+(\.[0-9]*)?|\.[0-9]+")
_END = ""

# An ordered set of terms, each a set of positions in `_Parser.variables`.
Terms = dict[frozenset[int], None]


def parse(text: str, columns: Collection[str]) -> Formula:
    """The model that `text` describes, for a table with these columns.

    >>> parse("y ~ (a + b) * c - b:c", ["y", "a", "b", "c"]).for_r()
    'y ~ a + b + c + a:c'
    """
    if not isinstance(text, str) or "~" not in text:
        raise InputError("A formula needs a ~ between the response and the predictors: y ~ x.")
    if len(text) > MAX_LENGTH:
        raise InputError(f"The formula is longer than {MAX_LENGTH:,} characters.")
    return _Parser(text, columns).formula()


def shown(name: str) -> str:
    """A name for a message, cut short if it is long."""
    return quote_name(name if len(name) <= 60 else name[:60] + "…")


def unknown_column(name: str, columns: Collection[str]) -> InputError:
    folded = {column[:100].casefold(): column for column in columns}
    near = difflib.get_close_matches(name[:100].casefold(), folded, n=1, cutoff=0.5)
    # An unquoted name with a space in it arrives as its first word.
    near = near or [key for key in folded if key.startswith(name.casefold())]
    hint = f" Did you mean {shown(folded[near[0]])}?" if near else ""
    return InputError(f"The table has no column named {shown(name)}.{hint}")


class _Parser:
    """Recursive descent with R's precedence: signs, then `:`, then `*`, then `+` and `-`."""

    def __init__(self, text: str, columns: Collection[str]) -> None:
        self.tokens = [*((m[0], m.start()) for m in _TOKEN.finditer(text)), (_END, len(text))]
        self.at = self.work = 0
        self.columns = columns
        self.response = ""
        self.intercept = True
        self.variables: dict[Variable, int] = {}  # R orders an interaction by first mention

    def formula(self) -> Formula:
        self.response, power, factor = self.variable()
        if power is not None or factor:
            raise InputError("The response, left of the ~, must be a column as it stands.")
        self.expect("~", "~ after the one response column")
        terms = self.sum(adding=True, depth=0)
        self.expect(_END, "+, -, * or :")
        if len(terms) + self.intercept > MAX_COLUMNS:
            raise InputError(
                f"The formula has {len(terms):,} terms, so the model would have more than "
                f"{MAX_COLUMNS} columns. Use fewer predictors or interactions."
            )
        variables = list(self.variables)
        spelt = tuple(tuple(variables[i] for i in sorted(term)) for term in terms)
        if any(variable.column == self.response for term in spelt for variable in term):
            raise InputError(f"{shown(self.response)} is the response, so it can't be a predictor.")
        return Formula(self.response, self.intercept, spelt)

    def sum(self, adding: bool, depth: int) -> Terms:
        """`adding` is false under a minus sign, where 1 removes the intercept and 0 restores it."""
        terms = self.product(adding, depth)
        while sign := self.take("+", "-"):
            if sign == "+":
                terms |= self.product(adding, depth)
            else:
                for term in self.product(not adding, depth):
                    terms.pop(term, None)
        return terms

    def product(self, adding: bool, depth: int) -> Terms:
        terms = self.interaction(adding, depth)
        while self.take("*"):
            right = self.interaction(adding, depth)
            terms = terms | right | self.pairs(terms, right)
        return terms

    def interaction(self, adding: bool, depth: int) -> Terms:
        terms = self.operand(adding, depth)
        while self.take(":"):
            terms = self.pairs(terms, self.operand(adding, depth))
        return terms

    def operand(self, adding: bool, depth: int) -> Terms:
        if depth > MAX_DEPTH:
            raise InputError(f"The formula nests brackets or signs more than {MAX_DEPTH} deep.")
        if sign := self.take("+", "-"):
            terms = self.operand(adding == (sign == "+"), depth + 1)
            return terms if sign == "+" else {}
        if self.take("("):
            terms = self.sum(adding, depth + 1)
            self.expect(")", "a closing )")
            return terms
        if number := self.take("0", "1"):
            self.intercept = adding == (number == "1")
            return {}
        if self.take("."):
            return self.single(Variable(name) for name in self.columns if name != self.response)
        return self.single([self.variable()])

    def single(self, variables: Iterable[Variable]) -> Terms:
        positions = [self.variables.setdefault(v, len(self.variables)) for v in variables]
        self.spend(len(positions))
        return {frozenset([position]): None for position in positions}

    def pairs(self, left: Terms, right: Terms) -> Terms:
        if not left or not right:
            raise InputError("* and : need a column on each side, not 0, 1 or a removed term.")
        self.spend(len(left) * len(right))
        terms = dict.fromkeys(a | b for a in left for b in right)
        if max(map(len, terms)) > MAX_INTERACTING:
            raise InputError(
                f"One term joins more than {MAX_INTERACTING} variables with * or :. "
                f"Use + instead: a model can have at most {MAX_COLUMNS} columns."
            )
        return terms

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _MAX_WORK:
            raise InputError(
                f"The formula expands to too many terms: a model can have at most {MAX_COLUMNS} "
                "columns. Use fewer predictors or interactions."
            )

    def variable(self) -> Variable:
        function = self.token
        if not _NAME.fullmatch(function) or self.tokens[self.at + 1][0] != "(":
            return Variable(self.column())
        if function not in ("I", "factor"):
            if spaced := [c for c in self.columns if re.match(rf"{re.escape(function)}\s*\(", c)]:
                raise InputError(f"Put that column's name in backticks: {shown(spaced[0])}.")
            raise InputError(
                f"{function:.60}() is not supported: the only functions are I(x^2) and factor(x). "
                "For anything else, add the result to the table as a new column."
            )
        self.at += 2
        name = self.column()
        if function == "factor":
            self.expect(")", "a closing ), as in factor(x),")
            return Variable(name, factor=True)
        if not self.take("^", "**"):
            self.fail("^, as in I(x^2),")
        sign = self.take("-")
        if not _NUMBER.fullmatch(self.token):
            self.fail("a number, as in I(x^2),")
        power = float(sign + self.take(self.token))
        if abs(power) > MAX_POWER:
            raise InputError(f"A power must lie between -{MAX_POWER} and {MAX_POWER}.")
        self.expect(")", "a closing ), as in I(x^2),")
        return Variable(name, power)

    def column(self) -> str:
        name = self.token
        if name == "." or _NUMBER.fullmatch(name) or not _NAME.fullmatch(name):
            self.fail("a column name")
        if name.startswith("`"):
            name = re.sub(r"\\([01][0-7]{2}|.)", _unescape, name[1:-1])
        if name not in self.columns:
            raise unknown_column(name, self.columns)
        self.at += 1
        return name

    @property
    def token(self) -> str:
        return self.tokens[self.at][0]

    def take(self, *wanted: str) -> str:
        """Pass the next token and return it if it is one of `wanted`; otherwise return ""."""
        token = self.token
        if token not in wanted:
            return ""
        self.at += 1
        return token

    def expect(self, token: str, description: str) -> None:
        if self.token != token:
            self.fail(description)
        self.at += 1

    def fail(self, expected: str) -> NoReturn:
        token, position = self.tokens[self.at]
        if token == _END:
            raise InputError(f"The formula ends too soon: it needs {expected} next.")
        if token.startswith("`") and not _NAME.fullmatch(token):
            raise InputError(f"The backtick at character {position + 1} is never closed.")
        hint = " Put backticks around a name that has spaces or symbols or is a number."
        if token in ("^", "**"):
            hint = " For a power of a column, write I(x^2)."
        elif token in "~+-*:().":
            hint = ""
        raise InputError(
            f"The formula needs {expected} at character {position + 1}, not “{token:.60}”.{hint}"
        )


def _unescape(match: re.Match[str]) -> str:
    return chr(int(match[1], 8)) if len(match[1]) == 3 else ESCAPES.get(match[1], match[0])
