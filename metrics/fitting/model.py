"""`fit`: a linear model from a table and a formula, as R's `lm` would make it."""

import math
from functools import cached_property, partial

import numpy as np
import pandas as pd

from ..input_error import InputError
from ..scoring import TOO_LARGE, Floats, Pairs, Scores, score_complete
from .calculation import Columns
from .columns import RowSelection, column_names, complete_rows, pick_columns
from .design import Design, plan_design
from .export import Export
from .expressions import Name, inside, label
from .least_squares import solve
from .names import shown
from .parser import parse


def fit(table: pd.DataFrame, formula: str) -> "Fit":
    """Fit `formula` by least squares to the rows of `table` that have every value it uses.

    >>> table = pd.DataFrame({"x": [1, 2, 3, 4], "twice": [2, 4, 6, 8], "y": [3, 5, 7, 9]})
    >>> line = fit(table, "y ~ x + twice")
    >>> line.coefficients.round(9).to_dict()
    {'(Intercept)': 1.0, 'x': 2.0, 'twice': nan}
    >>> line.aliased, line.df_residual, line.scores.sse
    (['twice'], 2, 0.0)
    """
    return Fit(table, formula)


class Fit:
    """A fitted model. It keeps no model matrix: what needs one builds it on first use."""

    def __init__(self, table: pd.DataFrame, formula: str) -> None:
        self._table_columns = dict.fromkeys(column_names(table))
        self._formula = parse(formula, self._table_columns)
        response = inside(self._formula.response, "I", "(")
        self.transformed: bool = not isinstance(response, Name)
        self.response: str = (
            response.column if isinstance(response, Name) else label(self._formula.response)
        )
        self.columns: list[str] = self._formula.columns  # the response comes first
        self._data = pick_columns(table, self.columns)
        self._rows, n = complete_rows(self._data.values(), len(table))
        if not n:
            empty = [name for name, column in self._data.items() if column.missing().all()]
            cause = f": {shown(empty[0])} is empty" if empty else ""
            raise InputError(f"No row has a value in every column that the formula uses{cause}.")
        self._design = plan_design(self._formula, self._data, self._rows, n)
        actual = self._design.response(self._data, self._rows)

        with np.errstate(all="ignore"):
            matrix = self._design.matrix(self._data, self._rows, n)
            self._solution = solution = solve(matrix, actual, self._formula.intercept)
            del matrix
            fitted = actual - solution.residuals
            # Far from zero, `fitted` has lost the residuals' last digits.
            shifted = actual - actual[0]
            shifted_fit = shifted - solution.residuals
        results = (solution.coefficients[solution.kept], fitted, shifted_fit)
        if not all(np.isfinite(result).all() for result in results):
            raise InputError("The fit is too large for floating-point numbers. Use other units.")

        index = table.index[self._rows]
        self.coefficients = pd.Series(solution.coefficients, index=self._design.names)
        self.rank: int = len(solution.kept)
        self.intercept: bool = self._formula.intercept
        self.independence: float = solution.independence
        self.df_residual: int = n - self.rank
        self.fitted = pd.Series(fitted, index=index, name="fitted", copy=False)
        self.residuals = pd.Series(solution.residuals, index=index, name="residual")
        pairs = partial(_pairs, self._design, self._data, self._rows, solution.residuals)
        self.scores: Scores = score_complete(
            shifted, shifted_fit, self.rank - 1, len(table) - n, pairs
        )

    def __repr__(self) -> str:
        return f"<Fit {self.r_formula}: n = {self.scores.n}, rank {self.rank}>"

    @property
    def r_formula(self) -> str:
        """The formula for R, with `.`, `*` and removals expanded."""
        return self._formula.for_r()

    @property
    def patsy_formula(self) -> str:
        """The formula for statsmodels. No column name in it can run as code."""
        return self.export.for_patsy()

    @property
    def export(self) -> Export:
        """The formula's other spellings, for code that holds only the rows used."""
        return Export(self._design, self._data, self._rows, self._table_columns)

    @property
    def actual(self) -> pd.Series:
        """The response in the rows used, after any transformation."""
        values = self._design.response(self._data, self._rows)
        return pd.Series(values, index=self.fitted.index, name=self.response)

    @property
    def aliased(self) -> list[str]:
        """The model columns that add nothing to earlier ones, and so have no coefficient."""
        gone = np.flatnonzero(np.isnan(self._solution.coefficients))
        return [self._design.names[column] for column in gone]

    @cached_property
    def standard_errors(self) -> pd.Series:
        """NaN where aliased, and everywhere if no degree of freedom is left."""
        return pd.Series(self._solution.standard_errors, index=self.coefficients.index)

    @cached_property
    def t_values(self) -> pd.Series:
        """NaN where the standard error is NaN or, in an exact fit, zero."""
        return self.coefficients / self.standard_errors.where(self.standard_errors > 0)

    @cached_property
    def design(self) -> pd.DataFrame:
        """The model matrix in the table's units, aliased columns included."""
        matrix = self._matrix()
        matrix += 0.0  # a negative number times an indicator would show as −0
        return pd.DataFrame(matrix, self.fitted.index, self.coefficients.index, copy=False)

    @cached_property
    def loo_residuals(self) -> pd.Series:
        """Each row's miss by the model fitted to the other rows; NaN where its leverage is 1."""
        freedom = 1 - self._solution.leverages(self._matrix())
        with np.errstate(over="ignore"):
            misses = self._solution.residuals / np.where(freedom > 0, freedom, np.nan)
        return pd.Series(misses, index=self.fitted.index, name="loo_residual", copy=False)

    @property
    def cv_rmse(self) -> float:
        """The leave-one-out RMSE. Where it is NaN, `cv_undefined` says why."""
        return self._cross_validation[0]

    @property
    def cv_undefined(self) -> str:
        """Completes "undefined, because …". Empty when `cv_rmse` has a value."""
        return self._cross_validation[1]

    def predict(self, table: pd.DataFrame) -> Floats:
        """One prediction for each row of `table`; NaN where a predictor is missing.

        Predictions are on the response's scale: a fit of log(y) predicts log(y).
        """
        data = pick_columns(table, self._formula.predictors)
        rows, n = complete_rows(data.values(), len(table))
        predictions = np.full(len(table), np.nan)
        if n:
            with np.errstate(all="ignore"):
                predictions[rows] = self._solution.predict(self._design.matrix(data, rows, n))
            if not np.isfinite(predictions[rows]).all():
                raise InputError("A prediction is too large for a floating-point number.")
        return predictions

    @cached_property
    def _cross_validation(self) -> tuple[float, str]:
        misses = self.loo_residuals.to_numpy()
        if alone := np.count_nonzero(np.isnan(misses)):
            rows = "1 row" if alone == 1 else f"{alone:,} rows"
            return math.nan, f"{rows} can't be predicted from the others (leverage 1)"
        if np.isinf(misses).any():
            return math.nan, TOO_LARGE
        scores = score_complete(misses, np.zeros_like(misses), None)
        return scores.rmse, scores.undefined.get("rmse", "")

    def _matrix(self) -> Floats:
        return self._design.matrix(self._data, self._rows, self.scores.n)


def _pairs(design: Design, data: Columns, rows: RowSelection, residuals: Floats) -> Pairs:
    """The actual and fitted values, from what a fit holds anyway."""
    actual = design.response(data, rows)
    return Pairs(actual, actual - residuals)
