"""Write into a variable what it takes from the whole table: centres, spreads and bases.

`scale(x)` becomes `scale(x, center = 6.5, scale = 3.6)`, which treats new rows like fitted ones.
As in R, every row with a value counts, even if the fit leaves it out for a gap in another column.
"""

import math

import numpy as np

from ..input_error import InputError
from ..scoring import Floats
from .calculation import Columns, degree_of, number, numbers, too_large
from .columns import RowSelection, complete_rows
from .expressions import (
    SUMMARIES,
    Argument,
    Call,
    Constant,
    Expression,
    apply,
    columns_of,
    constant,
    label,
    varies,
)

MAX_DEGREE = 25


def learn(expression: Expression, columns: Columns) -> Expression:
    if not isinstance(expression, Call):
        return expression
    arguments = (a._replace(value=learn(a.value, columns)) for a in expression.arguments)
    call = Call(expression.function, tuple(arguments))
    if call.function not in (*SUMMARIES, "scale", "poly"):
        if call.function != "c" and not varies(call):
            number(call)  # refuses a constant with no value, such as 1/0
        return call
    name = label(expression)
    if not varies(call.x):
        raise InputError(f"{name:.80} needs a column to work on.")
    if call.function == "poly":
        _check_degree(call, name)
        if (raw := call.get("raw")) and number(raw):
            return call
    x = numbers(call.x, label(expression.x), columns, rows_with_values(call.x, columns))
    with np.errstate(all="ignore"):
        if call.function == "poly":
            return _with_basis(call, name, x)
        if call.function == "scale":
            return _with_centre_and_spread(call, name, x)
        return _finite(_summary(call.function, x), name)


def rows_with_values(expression: Expression, columns: Columns) -> RowSelection:
    used = [columns[name] for name in columns_of(expression)]
    return complete_rows(used, len(used[0].series))[0]


def _summary(function: str, x: Floats) -> float:
    # R sums with extra digits too. They decide x > mean(x) for an x that equals the mean.
    mean = float(np.mean(x, dtype=np.longdouble))
    if function == "sd":
        return _spread(x - mean) if len(x) > 1 else math.nan
    return mean if function == "mean" else float(getattr(np, function)(x))


def _spread(deviations: Floats) -> float:
    squares = np.square(deviations, dtype=np.longdouble)
    return float(np.sqrt(squares.sum() / max(1, len(deviations) - 1)))


def _with_centre_and_spread(call: Call, name: str, x: Floats) -> Call:
    def setting(parameter: str, if_true: float, if_false: float) -> float:
        given = call.get(parameter) or constant(True)
        if isinstance(given, Constant) and isinstance(given.value, bool):
            return if_true if given.value else if_false
        return number(given)

    centre = setting("center", _summary("mean", x), 0.0)
    spread = setting("scale", _spread(x - centre), 1.0)
    if not spread:
        raise InputError(f"{name:.80} has no value, because the spread that it divides by is 0.")
    return call.having(center=_finite(centre, name), scale=_finite(spread, name))


def _check_degree(poly: Call, name: str) -> None:
    if (degree := poly.get("degree")) and number(degree) not in range(1, MAX_DEGREE + 1):
        raise InputError(f"The degree in {name:.80} must be a whole number from 1 to {MAX_DEGREE}.")


def _with_basis(poly: Call, name: str, x: Floats) -> Call:
    """Find the constants of `calculation.orthogonal`, which R calls `coefs`."""
    degree, distinct = degree_of(poly), len(np.unique(x))
    if degree >= distinct:
        raise InputError(
            f"{name:.80} needs at least {degree + 1} different values, and has {distinct}."
        )
    alpha: list[float] = []
    norm2 = [1.0, float(len(x))]
    middle, before, current = x.mean(), np.zeros_like(x), np.ones_like(x)
    for _ in range(degree):
        alpha.append(float(middle + ((x - middle) * current) @ current / norm2[-1]))
        before, current = current, (x - alpha[-1]) * current - norm2[-1] / norm2[-2] * before
        norm2.append(float(current @ current))
        if not 1e-290 < norm2[-1] < math.inf:
            raise InputError(f"{name:.80} is beyond floating-point numbers. Use other units.")
        # Each polynomial should sum to 0. Rounding grows with the degree, fastest at outliers.
        if abs(current.sum()) > 1e-7 * math.sqrt(len(x)) * math.sqrt(norm2[-1]):
            raise InputError(
                f"{name:.80} can't be worked out accurately for these values. Use a lower degree."
            )
    coefs = (
        Argument(parameter, apply("c", *map(constant, values)), named=True)
        for parameter, values in (("alpha", alpha), ("norm2", norm2))
    )
    return poly.having(coefs=Call("list", tuple(coefs)))


def _finite(value: float, name: str) -> Expression:
    if math.isnan(value):
        raise InputError(f"{name:.80} has no value: it needs two or more rows.")
    if math.isinf(value):
        raise too_large(name)
    return apply("(", constant(value)) if value < 0 else constant(value)  # as in mean(x)^2
