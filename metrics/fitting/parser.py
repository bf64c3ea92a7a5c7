"""Read a model formula in R's notation. The text is only ever parsed, never evaluated."""

import re
from collections.abc import Collection, Iterable

from ..input_error import InputError
from .expression_parser import ExpressionParser, check_depth
from .expressions import Expression, Name, columns_of, label
from .lm_call import read_call
from .names import quote_name, shown
from .terms import MAX_COLUMNS, Formula
from .tokens import NAME, Tokens

MAX_LENGTH = 20_000
MAX_INTERACTING = 10
# `*` doubles the terms each time, so expansion stops once it has handled this many.
_MAX_WORK = 100_000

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
    tokens = Tokens(text)
    try:
        return read_call(tokens, _Parser(tokens, columns).formula)
    except InputError:
        if name := _unquoted_name(text, tokens.position, columns):
            raise InputError(f"Put that column's name in backticks: {shown(name)}.") from None
        raise


def _unquoted_name(text: str, position: int, columns: Collection[str]) -> str:
    """The column whose name covers this place in the text, and needs backticks that it lacks."""
    for name in sorted(columns, key=len, reverse=True):
        around = text[max(0, position - len(name) + 1) : position + len(name)]
        if name in around and not NAME.fullmatch(name) and quote_name(name) not in text:
            return name
    return ""


class _Parser:
    """Recursive descent with R's precedence: `^`, signs, `:`, `*`, and last `+` and `-`."""

    def __init__(self, tokens: Tokens, columns: Collection[str]) -> None:
        self.tokens, self.columns = tokens, columns
        self.work = 0
        self.predicted: list[str] = []  # the columns in the response
        self.intercept = True
        self.variables: dict[Expression, int] = {}  # R orders an interaction by first mention

    def formula(self) -> Formula:
        response = ExpressionParser(self.tokens, self.columns).response()
        self.predicted = columns_of(response)
        self.tokens.expect("~", "~ after the one response")
        terms = self.sum(adding=True, depth=0)
        if len(terms) + self.intercept > MAX_COLUMNS:
            raise InputError(
                f"The formula has {len(terms):,} terms, so the model would have more than "
                f"{MAX_COLUMNS} columns. Use fewer predictors or interactions."
            )
        variables = list(self.variables)
        spelt = tuple(tuple(variables[i] for i in sorted(term)) for term in terms)
        formula = Formula(response, self.intercept, spelt)
        # One of several columns may be on both sides, as in I(after - before) ~ before.
        alone = len(self.predicted) == 1 and self.predicted[0] in formula.predictors
        if alone or response in formula.variables:
            name = shown(self.predicted[0]) if alone else f"{label(response):.80}"
            raise InputError(f"{name} is the response, so it can't be a predictor.")
        return formula

    def sum(self, adding: bool, depth: int) -> Terms:
        """`adding` is false under a minus sign, where 1 removes the intercept and 0 restores it."""
        terms = self.product(adding, depth)
        while sign := self.tokens.take("+", "-"):
            if sign == "+":
                terms |= self.product(adding, depth)
            else:
                for term in self.product(not adding, depth):
                    terms.pop(term, None)
        return terms

    def product(self, adding: bool, depth: int) -> Terms:
        terms = self.interaction(adding, depth)
        while self.tokens.take("*"):
            right = self.interaction(adding, depth)
            terms = terms | right | self.pairs(terms, right)
        return terms

    def interaction(self, adding: bool, depth: int) -> Terms:
        terms = self.operand(adding, depth)
        while self.tokens.take(":"):
            terms = self.pairs(terms, self.operand(adding, depth))
        return terms

    def operand(self, adding: bool, depth: int) -> Terms:
        check_depth(depth)
        if sign := self.tokens.take("+", "-"):
            terms = self.operand(adding == (sign == "+"), depth + 1)
            return terms if sign == "+" else {}
        terms = self.base(adding, depth)
        return self.crossed(terms) if self.tokens.take("^") else terms

    def base(self, adding: bool, depth: int) -> Terms:
        if self.tokens.take("("):
            terms = self.sum(adding, depth + 1)
            self.tokens.expect(")", "a closing )")
            return terms
        if number := self.tokens.take("0", "1"):
            self.intercept = adding == (number == "1")
            return {}
        if self.tokens.take("."):
            return self.single(Name(name) for name in self.columns if name not in self.predicted)
        return self.single([ExpressionParser(self.tokens, self.columns).predictor(depth)])

    def crossed(self, terms: Terms) -> Terms:
        """`(a + b + c)^2`: the terms, and their interactions up to that many at a time."""
        if len(terms) < 2:  # R would fit x for x^2, and say nothing
            raise InputError(
                "For a power of a column, write I(x^2). Outside I(), ^ only makes the "
                "interactions of several terms, as in (a + b)^2."
            )
        if not re.fullmatch("[1-9][0-9]{0,3}", order := self.tokens.peek()):
            self.tokens.fail("a whole number, as in (a + b)^2,")
        self.tokens.skip()
        crossed = terms
        for _ in range(min(int(order), len(terms)) - 1):
            crossed = self.pairs(terms, crossed)
        return crossed

    def single(self, variables: Iterable[Expression]) -> Terms:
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
