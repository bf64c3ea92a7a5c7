"""Which variables are categories, and the order of their levels. The first is the baseline."""

from ..input_error import InputError
from .calculation import Columns, as_column, number
from .columns import RowSelection, level_name
from .expressions import (
    CATEGORIES,
    Call,
    Constant,
    Expression,
    Name,
    inside,
    is_call,
    is_logical,
    label,
)
from .learning import rows_with_values
from .names import quote_text


def levels_of(variable: Expression, name: str, columns: Columns, rows: RowSelection) -> list[str]:
    """A category's levels in these rows; none for a number."""
    source = inside(variable, "I", "(")
    if isinstance(source, Name):
        if (kind := columns[source.column].kind) in "iufcmM":
            return []
        if kind == "b":
            return ["FALSE", "TRUE"]
    elif not is_call(source, *CATEGORIES):
        return ["FALSE", "TRUE"] if is_logical(source) else []
    levels = _ordered(source, name, columns, rows)
    if len(levels) < 2:
        raise InputError(
            f"{name:.80} is “{levels[0]:.60}” in every row used. "
            "A category needs two or more values, so leave it out of the formula."
        )
    return levels


def _ordered(variable: Expression, name: str, columns: Columns, rows: RowSelection) -> list[str]:
    if isinstance(variable, Call) and variable.function == "relevel":
        baseline = _reference(variable, name, columns)
        return sorted(_ordered(variable.x, name, columns, rows), key=baseline.__ne__)
    column, its_rows = as_column(variable, name, columns, rows)
    found = column.levels(its_rows)
    if not (listed := _listed(variable)):
        return found
    if unlisted := [level for level in found if level not in listed]:  # R would drop those rows
        raise InputError(f"The levels in {name:.80} leave out “{unlisted[0]:.60}”. Add it to them.")
    return [level for level in listed if level in found]


def _listed(variable: Expression) -> list[str]:
    """The levels in factor(x, levels = c(…))."""
    if not isinstance(variable, Call) or not (given := variable.get("levels")):
        return []
    items = given.operands if isinstance(given, Call) and given.function == "c" else [given]
    listed = [level_name(i.value if isinstance(i, Constant) else number(i)) for i in items]
    if len(set(listed)) < len(listed):
        raise InputError(f"{label(given):.80} lists a level twice.")
    return listed


def _reference(relevel: Call, name: str, columns: Columns) -> str:
    """The level that `ref` names. As in R, a number is a position among the levels."""
    source, ref = relevel.x, relevel.get("ref")
    is_text = isinstance(source, Name) and columns[source.column].kind in "OU"
    if not is_text and not is_call(source, *CATEGORIES):
        raise InputError(f"relevel() needs a category: put factor() around {label(source):.60}.")
    levels = _listed(source) or _ordered(source, name, columns, rows_with_values(source, columns))
    if isinstance(ref, Constant) and isinstance(ref.value, str) and ref.value in levels:
        return ref.value
    position = ref.value if isinstance(ref, Constant) else None
    if isinstance(position, float) and position in range(1, len(levels) + 1):
        return levels[int(position) - 1]
    some = ", ".join(f"{quote_text(level):.40}" for level in levels[:8])
    raise InputError(
        f"In {name:.80}, ref must be one of the levels, in quotes: "
        f"{some}{', …' if len(levels) > 8 else '.'}"
    )
