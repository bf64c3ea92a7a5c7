"""Read one variable of a formula: a column, a function's call, or the arithmetic within one."""

import math
import re
from collections.abc import Collection

from ..input_error import InputError
from .expressions import (
    CATEGORIES,
    COMPARISONS,
    PARAMETERS,
    Argument,
    Call,
    Constant,
    Expression,
    Name,
    apply,
    constant,
    inside,
    is_call,
    label,
    parts,
    varies,
)
from .names import quote_text, shown, unknown_column
from .tokens import NAME, NUMBER, TEXT, Tokens, unquote

MAX_DEPTH = 20
MAX_POWER = 1000
MAX_OPERATIONS = 100

# How tightly each operator binds in R.
_BINARY = {"|": 1, "&": 2, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6, "^": 8}
_UNARY = {"!": 3, "+": 7, "-": 7}
_DECIMAL = re.compile(r"[0-9]+(\.[0-9]*)?|\.[0-9]+")
_TRUTHS = {"TRUE": True, "FALSE": False, "T": True, "F": False}
# R reads a value in these parameters' places as something else, unless it is given by name.
_BY_NAME = ("raw", "na.rm")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"The formula nests brackets or signs more than {MAX_DEPTH} deep.")


class ExpressionParser:
    """Precedence climbing. One parser reads one variable."""

    def __init__(self, tokens: Tokens, columns: Collection[str]) -> None:
        self.tokens, self.columns = tokens, columns
        self.operations = 0

    def response(self) -> Expression:
        """Left of the ~, operators are arithmetic even without I()."""
        if self.tokens.peek(1) == "~":
            return self.column()
        response = _checked(self.expression(depth=0))
        if is_call(response, "poly", *CATEGORIES):
            raise InputError(
                f"The response, left of the ~, must be one number for each row, and "
                f"{label(response):.80} is not."
            )
        summed = response.operands if isinstance(response, Call) else []
        if is_call(response, "+") and sum(map(varies, summed)) > 1:
            raise InputError(
                f"A formula has one response. To predict a sum, write I({label(response):.80})."
            )
        return response

    def predictor(self, depth: int) -> Expression:
        return _checked(self.call(depth)) if self.at_call() else self.column()

    def expression(self, depth: int, tighter_than: int = 0) -> Expression:
        check_depth(depth)
        if sign := self.tokens.take(*_UNARY):
            operand = self.expression(depth + 1, max(_UNARY[sign], tighter_than))
            left: Expression = self.counted(apply(sign, operand))
        else:
            left = self.operand(depth)
        while (binding := _BINARY.get(operator := self.tokens.peek(), 0)) > tighter_than:
            if operator in COMPARISONS and is_call(left, *COMPARISONS):
                raise InputError("Join two comparisons with &, as in I(x > 2 & x < 6).")
            self.tokens.skip()
            if operator == "^":  # the one operator that groups from the right
                right = self.expression(depth + 1, _UNARY["-"])
                _check_power(right)
            else:
                right = self.expression(depth, binding)
            left = self.counted(apply(operator, left, right))
        if depth and operator == ":":
            raise InputError("A range such as 1:3 is not supported. For levels, write c(1, 2, 3).")
        return left

    def operand(self, depth: int) -> Expression:
        token = self.tokens.peek()
        if self.tokens.take("("):
            within = self.expression(depth + 1)
            self.tokens.expect(")", "a closing )")
            return self.counted(apply("(", within))
        if self.at_call():
            return self.call(depth)
        if NUMBER.fullmatch(token):
            if math.isinf(number := float(token.removesuffix("L"))):
                raise InputError(f"{token:.60} is too large for a floating-point number.")
            found = constant(number)
        elif TEXT.fullmatch(token):
            found = constant(unquote(token))
        elif token in self.columns or token not in (*_TRUTHS, "pi"):
            return self.column()
        else:
            found = Constant(_TRUTHS.get(token, math.pi), token, token)
        self.tokens.skip()
        return found

    def at_call(self) -> bool:
        token = self.tokens.peek()
        return self.tokens.peek(1) == "(" and bool(NAME.fullmatch(token))

    def call(self, depth: int) -> Call:
        function = self.tokens.peek()
        if function not in PARAMETERS:
            raise InputError(
                f"{function:.60}() is not supported. A formula can use "
                f"{', '.join(sorted(PARAMETERS, key=str.lower))}. "
                "For anything else, add the result to the table as a new column."
            )
        self.tokens.skip(2)
        given: list[tuple[str, Expression]] = []
        while not given or self.tokens.take(","):
            keyword = self.tokens.take_keyword()
            if keyword and keyword not in PARAMETERS[function]:
                hint = " To compare, write ==." if keyword in self.columns else ""
                raise InputError(f"“{keyword:.60} =” is not supported in {function}().{hint}")
            is_option = keyword != "x" and bool(keyword or given)
            value = self.option(function, depth + 1) if is_option else self.expression(depth + 1)
            given.append((keyword, value))
        self.tokens.expect(")", "a closing )")
        return self.counted(_matched(function, given))

    def option(self, function: str, depth: int) -> Expression:
        """An argument that says how a function works, such as a degree or a list of levels."""
        token = self.tokens.peek()
        if token in _TRUTHS and token in self.columns:  # as in raw = T, beside a column named T
            self.tokens.skip()
            return constant(_TRUTHS[token])._replace(label=token)
        if function != "factor" or (token, self.tokens.peek(1)) != ("c", "("):
            return self.expression(depth)
        self.tokens.skip(2)
        levels = [self.expression(depth + 1)]
        while self.tokens.take(","):
            levels.append(self.expression(depth + 1))
        self.tokens.expect(")", "a closing )")
        return apply("c", *levels)

    def column(self) -> Name:
        name = self.tokens.peek()
        if TEXT.fullmatch(name) and unquote(name) in self.columns:
            raise InputError(f"Write that column's name without quotes: {shown(unquote(name))}.")
        if _DECIMAL.fullmatch(name) and name in self.columns:
            raise InputError(f"Put that column's name in backticks: {shown(name)}.")
        if name == "." or not NAME.fullmatch(name) or _DECIMAL.fullmatch(name):
            self.tokens.fail("a column name")
        if name.startswith("`"):
            name = unquote(name)
        if name not in self.columns:
            if self.tokens.peek(1) in ("$", "::", "["):  # it names a table or a package
                self.tokens.skip()
                self.tokens.fail("a column name")
            error = unknown_column(name, self.columns)
            if self.tokens.peek(-1) in ("==", "!=", "="):
                error = InputError(f"{error} For a level, use quotes: {quote_text(name):.60}.")
            raise error
        self.tokens.skip()
        return Name(name)

    def counted(self, call: Call) -> Call:
        self.operations += 1
        if self.operations > MAX_OPERATIONS:
            raise InputError(
                f"One variable has more than {MAX_OPERATIONS} operations. "
                "Add its result to the table as a new column."
            )
        return call


def _matched(function: str, given: list[tuple[str, Expression]]) -> Call:
    """Give each argument its parameter as R does: by name first, and the rest in order."""
    parameters, keywords = PARAMETERS[function], [keyword for keyword, _ in given]
    free = iter(name for name in parameters if name not in (*keywords, *_BY_NAME))
    arguments = [Argument(key or next(free, ""), value, bool(key)) for key, value in given]
    matched = {argument.parameter for argument in arguments} - {""}
    if (
        len(matched) < len(arguments)
        or "x" not in matched
        or (function == "relevel" and "ref" not in matched)
        or any(varies(argument.value) for argument in arguments if argument.parameter != "x")
    ):
        usage = ", ".join(["x", *(f"{name} = …" for name in parameters[1:])])
        raise InputError(
            f"That form of {function}() is not supported. It works on one column: "
            f"{function}({usage})."
        )
    return Call(function, tuple(arguments))


def _check_power(power: Expression) -> None:
    size = inside(power, "+", "-")  # without its sign
    if isinstance(size, Constant) and isinstance(size.value, float) and size.value > MAX_POWER:
        raise InputError(f"A power must lie between -{MAX_POWER} and {MAX_POWER}.")


def _checked(variable: Expression) -> Expression:
    """Refuse a variable that is not a value for each row, or that calculates with a category."""
    if not varies(variable):
        raise InputError(f"{label(variable):.80} is one value. A variable needs one for each row.")
    outer = variable
    if isinstance(variable, Call) and variable.function == "relevel":
        outer = variable.x if is_call(variable.x, "factor", "as.factor") else variable
    for part in parts(variable):
        if is_call(part, "poly", *CATEGORIES) and part is not variable and part is not outer:
            raise InputError(f"{label(part):.80} is not supported inside a calculation.")
    return variable
