"""A variable of a model as a tree: a column, or functions and arithmetic applied to columns."""

from collections.abc import Iterator
from typing import NamedTuple

from .names import quote_name, quote_text, r_number

# The number that each of these makes of a whole column.
SUMMARIES = ("mean", "median", "sd", "min", "max")
CATEGORIES = ("factor", "as.factor", "relevel")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
LOGIC = ("&", "|", "!")
# Functions of one number that have the same name in R and in numpy.
ELEMENTARY = ("log10", "log2", "log1p", "sqrt", "exp", "abs", "sin", "cos")
# Every function that a formula may use, with its parameters in R's order.
PARAMETERS = {
    **dict.fromkeys(("I", "as.numeric", "as.factor", *ELEMENTARY), ("x",)),
    **dict.fromkeys(SUMMARIES, ("x", "na.rm")),
    "log": ("x", "base"),
    "scale": ("x", "center", "scale"),
    "poly": ("x", "degree", "raw"),
    "factor": ("x", "levels"),
    "relevel": ("x", "ref"),
}

Value = float | str | bool


class Name(NamedTuple):
    column: str


class Constant(NamedTuple):
    value: Value
    label: str  # in a coefficient's name, where R keeps only 15 digits
    code: str  # for R to run


class Argument(NamedTuple):
    parameter: str
    value: "Expression"
    named: bool = False  # whether it was written as `parameter = value`


class Call(NamedTuple):
    """A function. As in R, an operator is one too, and so is a pair of brackets: "("."""

    function: str
    arguments: tuple[Argument, ...]

    @property
    def x(self) -> "Expression":
        """What the function works on: its parameter x, or an operator's first operand."""
        return self.get("x") or self.arguments[0].value

    @property
    def operands(self) -> list["Expression"]:
        return [argument.value for argument in self.arguments]

    def get(self, parameter: str) -> "Expression | None":
        return next((a.value for a in self.arguments if a.parameter == parameter), None)

    def having(self, **values: "Expression") -> "Call":
        """A copy with these arguments replaced or added."""
        kept = [a._replace(value=values.pop(a.parameter, a.value)) for a in self.arguments]
        added = [Argument(parameter, value, named=True) for parameter, value in values.items()]
        return Call(self.function, (*kept, *added))


Expression = Name | Constant | Call


def constant(value: Value) -> Constant:
    if isinstance(value, str | bool):
        label = quote_text(value) if isinstance(value, str) else str(value).upper()
        return Constant(value, label, label)
    label = r_number(value)
    return Constant(value, label, label if float(label) == value else repr(value))


def apply(function: str, *operands: Expression) -> Call:
    return Call(function, tuple(Argument("", operand) for operand in operands))


def is_call(expression: Expression, *functions: str) -> bool:
    return isinstance(expression, Call) and expression.function in functions


def inside(expression: Expression, *functions: str) -> Expression:
    """What is left after taking off any outer calls of these functions."""
    while isinstance(expression, Call) and expression.function in functions:
        expression = expression.x
    return expression


def is_logical(expression: Expression) -> bool:
    return is_call(inside(expression, "I", "("), *COMPARISONS, *LOGIC)


def parts(expression: Expression) -> Iterator[Expression]:
    """The expression and everything within it."""
    yield expression
    if isinstance(expression, Call):
        for operand in expression.operands:
            yield from parts(operand)


def columns_of(*expressions: Expression) -> list[str]:
    found = (part for expression in expressions for part in parts(expression))
    return list(dict.fromkeys(part.column for part in found if isinstance(part, Name)))


def varies(expression: Expression) -> bool:
    """Whether it has a value for each row, rather than one for the table."""
    if isinstance(expression, Call):
        return expression.function not in SUMMARIES and any(map(varies, expression.operands))
    return isinstance(expression, Name)


def label(expression: Expression, *, as_code: bool = False) -> str:
    """The expression as R writes it in a coefficient's name."""
    if isinstance(expression, Name):
        return quote_name(expression.column)
    if isinstance(expression, Constant):
        return expression.code if as_code else expression.label
    function = expression.function
    texts = [
        (f"{argument.parameter} = " if argument.named else "")
        + label(argument.value, as_code=as_code)
        for argument in expression.arguments
    ]
    if function == "(":
        return f"({texts[0]})"
    if function[0].isalpha():
        return f"{function}({', '.join(texts)})"
    if len(texts) == 1:
        return function + texts[0]
    return (function if function in "/^" else f" {function} ").join(texts)
