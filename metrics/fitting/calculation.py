"""Work out a variable's values, once learning.py has made its means and bases into constants."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..input_error import InputError
from ..scoring import Floats
from .columns import ModelColumn, RowSelection, level_name
from .expressions import (
    CATEGORIES,
    COMPARISONS,
    ELEMENTARY,
    LOGIC,
    Call,
    Constant,
    Expression,
    Name,
    columns_of,
    inside,
    is_logical,
    label,
)
from .names import shown

Columns = Mapping[str, ModelColumn]
Values = TypeVar("Values", Floats, np.polynomial.Polynomial)

_UNARY: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in (*ELEMENTARY, "log")},
    **dict.fromkeys(("I", "(", "+", "as.numeric"), np.asarray),
    "-": np.negative,
    "!": np.logical_not,
}
_BINARY: dict[str, Callable[..., Any]] = {
    "+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power,
    "==": np.equal, "!=": np.not_equal, "<": np.less, "<=": np.less_equal,
    ">": np.greater, ">=": np.greater_equal, "&": np.logical_and, "|": np.logical_or,
}  # fmt: skip
# Dividing by the base's logarithm would put log(1000, 10) just below 3.
EXACT_LOGARITHMS = {2.0: "log2", 10.0: "log10"}


def numbers(variable: Expression, name: str, columns: Columns, rows: RowSelection) -> Floats:
    """The values in these rows, all finite. `name` is the variable as the user knows it."""
    if isinstance(variable, Name):
        return columns[variable.column].numbers(rows)
    with np.errstate(all="ignore"):
        values = _values(variable, columns, rows)
    if (finite := np.isfinite(values)).all():
        return values
    used = [columns[column] for column in columns_of(variable)]
    row = np.arange(len(used[0].series))[rows][finite.argmin()] if used else 0
    try:
        with np.errstate(all="ignore", over="raise"):
            _values(variable, columns, slice(row, row + 1))
    except FloatingPointError:
        raise too_large(name) from None
    cells = " and ".join(
        f"{level_name(column.series.iloc[row]):.60} in {shown(column.name)}" for column in used[:3]
    )
    raise InputError(
        f"{name:.80} has no value" + (f" in a row that holds {cells}." if used else ".")
    )


def number(expression: Expression) -> float:
    """The value of an expression that uses no column."""
    return float(numbers(expression, label(expression), {}, slice(None)))


def as_column(
    variable: Expression, name: str, columns: Columns, rows: RowSelection
) -> tuple[ModelColumn, RowSelection]:
    """A column, and the rows of it, that hold a category's values."""
    source = inside(variable, *CATEGORIES, "I", "(")
    if isinstance(source, Name):
        return columns[source.column], rows
    values = numbers(source, name, columns, rows)
    return ModelColumn(name, pd.Series(values != 0 if is_logical(source) else values)), slice(None)


def polynomials(poly: Call, name: str, columns: Columns, rows: RowSelection) -> Iterator[Floats]:
    """The columns of `poly()`, one at a time."""
    x = numbers(poly.x, name, columns, rows)
    if basis := basis_of(poly):
        return orthogonal(x, *basis)
    return (x**power for power in range(1, degree_of(poly) + 1))


def scale_arguments(scale: Call) -> list[Expression]:
    """The values, their centre and their spread."""
    given = {argument.parameter: argument.value for argument in scale.arguments}
    return [given["x"], given["center"], given["scale"]]


def degree_of(poly: Call) -> int:
    return int(number(degree)) if (degree := poly.get("degree")) else 1


def basis_of(poly: Call) -> list[list[float]]:
    """The `alpha` and `norm2` that fix orthogonal polynomials. Raw ones have neither."""
    coefs = poly.get("coefs")
    lists = coefs.operands if isinstance(coefs, Call) else []
    return [list(map(number, listed.operands)) for listed in lists if isinstance(listed, Call)]


def orthogonal(x: Values, alpha: Sequence[float], norm2: Sequence[float]) -> Iterator[Values]:
    """Each polynomial follows from the two before it. `norm2` holds their squared lengths."""
    before, current = x * 0, x * 0 + 1
    for k, centre in enumerate(alpha):
        before, current = current, (x - centre) * current - norm2[k + 1] / norm2[k] * before
        yield current / np.sqrt(norm2[k + 2])


def category_test(call: Call, columns: Columns) -> tuple[Name, str] | None:
    """The column and the level, if this compares a category with one value, as g == "a" does."""
    if call.function in ("==", "!="):
        for one, other in (call.operands, call.operands[::-1]):
            if isinstance(one, Name) and isinstance(other, Constant):
                return (one, level_name(other.value)) if columns[one.column].kind in "OU" else None
    return None


def too_large(name: str) -> InputError:
    return InputError(f"{name:.80} is too large for a floating-point number. Use larger units.")


def _values(expression: Expression, columns: Columns, rows: RowSelection) -> Floats:
    """TRUE and FALSE are 1 and 0. A value that does not exist is NaN or infinite."""
    if isinstance(expression, Name):
        return columns[expression.column].numbers(rows)
    if isinstance(expression, Constant):
        if isinstance(expression.value, str):
            raise InputError(
                f"{expression.label:.60} is text, which can only be compared with a category, "
                'as in I(g == "a"). Write a number without quotes.'
            )
        return np.asarray(expression.value, np.float64)
    function = expression.function
    if test := category_test(expression, columns):
        matches = columns[test[0].column].equals(rows, test[1])
        return np.asarray(matches == (function == "=="), np.float64)
    if function == "scale":
        x, centre, spread = (_values(part, columns, rows) for part in scale_arguments(expression))
        return (x - centre) / spread
    if base := expression.get("base"):
        x, exact = _values(expression.x, columns, rows), EXACT_LOGARITHMS.get(number(base))
        return np.asarray(_UNARY[exact](x) if exact else np.log(x) / np.log(number(base)))
    operands = [_values(operand, columns, rows) for operand in expression.operands]
    values = (_UNARY if len(operands) == 1 else _BINARY)[function](*operands)
    if function in (*COMPARISONS, *LOGIC):  # numpy would answer for a value that does not exist
        values = np.where(np.isnan(operands[0]) | np.isnan(operands[-1]), np.nan, values)
    return np.asarray(values, np.float64)
