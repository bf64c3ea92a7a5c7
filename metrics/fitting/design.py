"""The model matrix, with R's treatment coding, column order and coefficient names."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..input_error import InputError
from ..scoring import Floats
from .calculation import Columns, as_column, degree_of, numbers, polynomials, too_large
from .categories import levels_of
from .columns import RowSelection
from .expressions import Call, Expression, Name, is_call, label, parts
from .learning import learn
from .terms import MAX_COLUMNS, Formula

MAX_CELLS = 10_000_000
MAX_CALCULATIONS = 100_000_000

# A matrix column multiplies one column from each of its variables: the indicator of a category's
# level, one of the polynomials of poly(), or a number's only column.
Recipe = tuple[tuple[Expression, int], ...]


@dataclass(frozen=True)
class Design:
    """How each column of the matrix is made. The same design serves fitted rows and new ones."""

    formula: Formula
    learned: dict[Expression, Expression]  # each variable, with the fitted table's constants in it
    levels: dict[Expression, list[str]]
    recipes: list[Recipe]
    names: list[str]
    # For a category with levels that no training row has: each level's share of those rows.
    shares: dict[Expression, Floats] = field(default_factory=dict)

    def response(self, columns: Columns, rows: RowSelection) -> Floats:
        response = self.formula.response
        return numbers(self.learned[response], label(response), columns, rows)

    def matrix(self, columns: Columns, rows: RowSelection, n: int) -> Floats:
        """The matrix for the `n` selected rows, each column contiguous in memory."""
        _check_cells(n, len(self.names))
        matrix = np.ones((n, len(self.names)), order="F")
        uses = defaultdict(list)
        for values, recipe in zip(matrix.T, self.recipes, strict=True):
            for part in recipe:
                uses[part].append(values)
        with np.errstate(all="ignore"):
            for variable in self.formula.variables:  # each is worked out once, and then let go
                for i, own in enumerate(self._own_columns(variable, columns, rows)):
                    for values in uses[variable, i]:
                        values *= own
        for values, recipe, name in zip(matrix.T, self.recipes, self.names, strict=True):
            can_overflow = len(recipe) > 1 or (recipe and is_call(recipe[0][0], "poly"))
            if can_overflow and not np.isfinite(values).all():
                raise too_large(name)
        return matrix

    def codes(
        self, category: Expression, columns: Columns, rows: RowSelection
    ) -> NDArray[np.uint8]:
        """Each row's position among the category's levels."""
        column, its_rows = as_column(self.learned[category], label(category), columns, rows)
        return column.codes(its_rows, self.levels[category])

    def _own_columns(
        self, variable: Expression, columns: Columns, rows: RowSelection
    ) -> Iterable[Floats | NDArray[np.bool_]]:
        if isinstance(variable, Name) and variable not in self.levels:  # the usual case, kept quick
            return [columns[variable.column].numbers(rows)]
        learned, name = self.learned[variable], label(variable)
        if levels := self.levels.get(variable):
            codes = self.codes(variable, columns, rows)
            if (shares := self.shares.get(variable)) is not None:
                new = shares[codes] == 0  # such a row is a blend of the training rows' levels
                return (np.where(new, share, codes == level) for level, share in enumerate(shares))
            return (codes == level for level in range(len(levels)))
        if isinstance(learned, Call) and learned.function == "poly":
            return polynomials(learned, name, columns, rows)
        return [numbers(learned, name, columns, rows)]


def plan_design(
    formula: Formula, columns: Columns, rows: RowSelection, n: int, training: Columns | None = None
) -> Design:
    """Choose the matrix's columns, and refuse a model that is too big before building any.

    Centres and bases come from `training`, if it is given.
    """
    _check_work(formula, len(next(iter(columns.values())).series))
    labels = {variable: label(variable) for variable in formula.variables}
    learned = {v: learn(v, training or columns) for v in (formula.response, *labels)}
    levels = {
        variable: found
        for variable, name in labels.items()
        if (found := levels_of(learned[variable], name, columns, rows))
    }
    suffixes = {v: levels.get(v) or _suffixes(learned[v]) for v in labels}
    terms = sorted(formula.terms, key=len)
    members = [frozenset(term) for term in terms]
    needs_constant = not formula.intercept
    choices: list[list[list[tuple[Expression, int]]]] = [[]] if formula.intercept else []
    for position, term in enumerate(terms):
        choices.append([])
        for variable in term:
            if variable not in levels:
                choices[-1].append([(variable, i) for i in range(len(suffixes[variable]))])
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
            cause = f"Each level counts, and {label(widest):.80} has {len(levels[widest])}."
        raise InputError(
            f"The model would have {width:,} columns, and the limit is {MAX_COLUMNS}. {cause}"
        )
    _check_cells(n, width)
    # A term's first variable varies fastest.
    recipes = [parts[::-1] for choice in choices for parts in product(*choice[::-1])]
    names = [
        ":".join(labels[variable] + suffixes[variable][i] for variable, i in recipe)
        or "(Intercept)"
        for recipe in recipes
    ]
    return Design(formula, learned, levels, recipes, names)


def _suffixes(variable: Expression) -> list[str]:
    """What follows a numeric variable's name in each of its columns."""
    count = degree_of(variable) if isinstance(variable, Call) and variable.function == "poly" else 1
    return [str(k + 1) for k in range(count)] if count > 1 else [""]


def _check_work(formula: Formula, length: int) -> None:
    variables = [formula.response, *formula.variables]
    operations = sum(isinstance(part, Call) for variable in variables for part in parts(variable))
    if operations * length > MAX_CALCULATIONS:
        raise InputError(
            f"{length:,} rows × {operations:,} operations in the formula are more than the limit "
            f"of {MAX_CALCULATIONS:,}. Use fewer rows or a shorter formula."
        )


def _check_cells(n: int, width: int) -> None:
    if n * width > MAX_CELLS:
        raise InputError(
            f"{n:,} rows × {width} model columns make {n * width:,} cells, and the limit is "
            f"{MAX_CELLS:,}. Use fewer rows or fewer terms."
        )
