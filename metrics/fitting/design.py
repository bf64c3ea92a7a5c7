"""The model matrix, with R's treatment coding, column order and coefficient names."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..input_error import InputError
from ..scoring import Floats
from .columns import ModelColumn, RowSelection
from .parser import MAX_COLUMNS, shown
from .terms import Formula, Variable

MAX_CELLS = 10_000_000

# A matrix column multiplies numbers (None) and indicators of one level (its position).
Recipe = tuple[tuple[Variable, int | None], ...]


@dataclass(frozen=True)
class Design:
    """How each column of the matrix is made. The same design serves fitted rows and new ones."""

    levels: dict[Variable, list[str]]
    recipes: list[Recipe]
    names: list[str]

    def matrix(self, columns: dict[str, ModelColumn], rows: RowSelection, n: int) -> Floats:
        """The matrix for the `n` selected rows, each column contiguous in memory."""
        _check_cells(n, len(self.names))
        codes = {v: columns[v.column].codes(rows, levels) for v, levels in self.levels.items()}
        matrix = np.ones((n, len(self.names)), order="F")
        with np.errstate(all="ignore"):
            for values, recipe, name in zip(matrix.T, self.recipes, self.names, strict=True):
                for variable, level in recipe:
                    if level is None:
                        values *= _numbers(variable, columns[variable.column], rows)
                    else:
                        values *= codes[variable] == level
                if len(recipe) > 1 and not np.isfinite(values).all():
                    raise _too_large(name)
        return matrix


def plan_design(
    formula: Formula, columns: dict[str, ModelColumn], rows: RowSelection, n: int
) -> Design:
    """Choose the matrix's columns, and refuse a model that is too big before building any."""
    levels = {
        variable: found
        for variable in formula.variables
        if (found := _levels(variable, columns[variable.column], rows))
    }
    terms = sorted(formula.terms, key=len)
    members = [frozenset(term) for term in terms]
    needs_constant = not formula.intercept
    choices: list[list[list[tuple[Variable, int | None]]]] = [[]] if formula.intercept else []
    for position, term in enumerate(terms):
        choices.append([])
        for variable in term:
            if variable not in levels:
                choices[-1].append([(variable, None)])
                continue
            # R's rule: a category loses its first level if the rest of the term lies within an
            # earlier term. Without an intercept, the first category keeps all of its levels.
            rest = members[position] - {variable}
            covered = not rest or any(rest <= earlier for earlier in members[:position])
            first = int(covered and not needs_constant)
            needs_constant = False
            choices[-1].append([(variable, i) for i in range(first, len(levels[variable]))])

    width = sum(math.prod(map(len, choice)) for choice in choices)
    if width > MAX_COLUMNS:
        cause = "Use fewer terms."
        if levels:
            widest = max(levels, key=lambda variable: len(levels[variable]))
            cause = f"Each level counts, and {shown(widest.column)} has {len(levels[widest])}."
        raise InputError(
            f"The model would have {width:,} columns, and the limit is {MAX_COLUMNS}. {cause}"
        )
    _check_cells(n, width)
    # A term's first variable varies fastest.
    recipes = [parts[::-1] for choice in choices for parts in product(*choice[::-1])]
    names = [
        ":".join(v.label + ("" if i is None else levels[v][i]) for v, i in recipe) or "(Intercept)"
        for recipe in recipes
    ]
    return Design(levels, recipes, names)


def _levels(variable: Variable, column: ModelColumn, rows: RowSelection) -> list[str]:
    """A category's levels; none for a number."""
    if not variable.factor:
        if variable.power is not None or column.kind in "iufcmM":
            return []
        if column.kind == "b":
            return ["FALSE", "TRUE"]
    levels = column.levels(rows)
    if len(levels) < 2:
        raise InputError(
            f"{shown(column.name)} is “{levels[0]:.60}” in every row used. "
            "A category needs two or more values, so leave it out of the formula."
        )
    return levels


def _numbers(variable: Variable, column: ModelColumn, rows: RowSelection) -> Floats:
    values = column.numbers(rows)
    if variable.power is None:
        return values
    powers: Floats = values**variable.power
    if not (finite := np.isfinite(powers)).all():
        base = values[finite.argmin()]
        if base == 0 or np.isnan(powers[finite.argmin()]):
            raise InputError(f"{variable.label:.80} has no value in a row that holds {base:g}.")
        raise _too_large(variable.label)
    return powers


def _too_large(name: str) -> InputError:
    return InputError(f"{name:.80} is too large for a floating-point number. Use larger units.")


def _check_cells(n: int, width: int) -> None:
    if n * width > MAX_CELLS:
        raise InputError(
            f"{n:,} rows × {width} model columns make {n * width:,} cells, and the limit is "
            f"{MAX_CELLS:,}. Use fewer rows or fewer terms."
        )
