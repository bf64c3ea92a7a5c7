"""A formula's error on rows that it was not fitted to: one test split, or k folds."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..formulas import without_rounding
from ..input_error import InputError
from ..scoring import TOO_LARGE, Floats, score_complete
from .columns import ModelColumn, column_names, complete_rows, pick_columns
from .design import plan_design
from .expressions import label
from .least_squares import solve
from .parser import parse

MAX_SEED = 2**32 - 1

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """The result of `hold_out` or `cross_validate`. A test split counts as one fold."""

    folds: pd.DataFrame  # each fold's training_rows, test_rows, training_mse and test_mse
    # On the index of the rows that were tested:
    fold: pd.Series
    actual: pd.Series
    predicted: pd.Series
    new_levels: dict[str, list[str]]  # by variable: those that were tested, but not trained on
    aliased: list[str]  # the model columns that some fold's training rows gave no coefficient

    def __repr__(self) -> str:
        return f"<Validation: training MSE {self.training_mse:g}, test MSE {self.test_mse:g}>"

    @property
    def training_mse(self) -> float:
        """The mean over the folds."""
        return math.fsum(self.folds["training_mse"] / len(self.folds))

    @property
    def test_mse(self) -> float:
        """The mean over the folds."""
        return math.fsum(self.folds["test_mse"] / len(self.folds))

    @property
    def training_rmse(self) -> float:
        return math.sqrt(self.training_mse)

    @property
    def test_rmse(self) -> float:
        return math.sqrt(self.test_mse)


def hold_out(table: pd.DataFrame, formula: str, share: float = 0.2, seed: int = 0) -> Validation:
    """Test `formula` on a random `share` of the complete rows, after fitting it to the others.

    The split is that of scikit-learn's `train_test_split` with `random_state=seed`.
    """
    if not isinstance(share, Real) or not 0 < share < 1:
        raise InputError(f"The test share must be between 0 and 1, such as 0.2, not {share!r:.40}.")
    rows = _Rows(table, formula)
    if (count := math.ceil(share * rows.n)) == rows.n:
        raise InputError("The test share leaves no row to train on.")
    fold = np.full(rows.n, -1)
    fold[_shuffled(rows.n, seed)[:count]] = 0
    return rows.validate(fold, pd.RangeIndex(1, 2))


def cross_validate(
    table: pd.DataFrame, formula: str, folds: int | ArrayLike = 5, seed: int = 0
) -> Validation:
    """Test `formula` on each fold in turn, after fitting it to the other folds.

    `folds` is a label for each row of the table, or a count. Those folds are scikit-learn's
    `KFold` with `shuffle=True` and `random_state=seed`, on the complete rows.

    >>> cross_validate(pd.DataFrame({"y": [1, 3, 5, 7]}), "y ~ 1", ["a", "a", "b", "b"])
    <Validation: training MSE 1, test MSE 17>
    """
    rows = _Rows(table, formula)
    if isinstance(folds, Integral):
        if (count := int(folds)) < 2:
            raise InputError("Cross-validation needs two or more folds.")
        if count > rows.n:
            raise InputError(f"{count:,} folds need {count:,} rows, and there are only {rows.n:,}.")
        sizes = rows.n // count + (np.arange(count) < rows.n % count)
        fold = np.empty(rows.n, np.intp)
        fold[_shuffled(rows.n, seed)] = np.repeat(np.arange(count), sizes)
        return rows.validate(fold, pd.RangeIndex(1, count + 1))
    if (given := np.asarray(folds, dtype=object)).shape != (len(table),):
        raise InputError(
            f"folds must be a whole number, or one label for each of the {len(table):,} rows."
        )
    fold, labels = pd.factorize(given[rows.complete], sort=True)
    if fold.min() < 0:
        row = np.flatnonzero(rows.complete)[fold.argmin()]
        raise InputError(f"Row {row + 1} has no fold.")
    if len(labels) < 2:
        raise InputError("Cross-validation needs two or more folds.")
    return rows.validate(fold, pd.Index(labels.tolist()))


def _shuffled(n: int, seed: int) -> NDArray[np.intp]:
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be a whole number from 0 to {MAX_SEED:,}.")
    return np.random.RandomState(seed).permutation(n)  # the one stream that numpy keeps the same


class _Tested(NamedTuple):
    training_mse: float
    test_mse: float
    actual: Floats
    predicted: Floats
    new_levels: list[tuple[str, str]]
    aliased: list[str]


class _Rows:
    """A formula and its complete rows. Each fold picks from them, and copies no table."""

    def __init__(self, table: pd.DataFrame, formula: str) -> None:
        self.formula = parse(formula, dict.fromkeys(column_names(table)))
        self.data = pick_columns(table, self.formula.columns)
        self.rows, self.n = complete_rows(self.data.values(), len(table))
        if not self.n:
            raise InputError("No row has a value in every column that the formula uses.")
        self.index = table.index
        self.complete = np.zeros(len(table), bool)
        self.complete[self.rows] = True

    def validate(self, fold: NDArray[np.intp], labels: pd.Index) -> Validation:
        """`fold` is each complete row's position in `labels`, or −1 if it is never tested."""
        actual, predicted = np.empty(self.n), np.empty(self.n)
        summary: list[tuple[int, int, float, float]] = []
        new_levels: dict[str, dict[str, None]] = {}
        aliased: dict[str, None] = {}
        for position, name in enumerate(labels):
            held = fold == position
            tested = self._test_or_say_where(held, name if len(labels) > 1 else None)
            at, count = np.flatnonzero(held), len(tested.actual)
            actual[at], predicted[at] = tested.actual, tested.predicted
            summary.append((self.n - count, count, tested.training_mse, tested.test_mse))
            aliased |= dict.fromkeys(tested.aliased)
            for variable, level in tested.new_levels:
                new_levels.setdefault(variable, {})[level] = None
        held = fold >= 0
        index = self.index[self.rows][held]
        columns = ["training_rows", "test_rows", "training_mse", "test_mse"]
        return Validation(
            pd.DataFrame(summary, labels.rename("fold"), columns),
            pd.Series(labels.to_numpy()[fold[held]], index, name="fold", copy=False),
            pd.Series(actual[held], index, name="actual", copy=False),
            pd.Series(predicted[held], index, name="predicted", copy=False),
            {variable: list(levels) for variable, levels in new_levels.items()},
            list(aliased),
        )

    def _test_or_say_where(self, held: Mask, fold: Hashable) -> _Tested:
        try:
            return self._test(held)
        except InputError as error:
            rows = "the test rows" if fold is None else f"fold {fold!s:.40}"
            raise InputError(f"With {rows} held out: {error}") from None

    @np.errstate(all="ignore")
    def _test(self, held: Mask) -> _Tested:
        data, hidden = self.data, ~self.complete
        hidden[self.rows] = held
        # Positions pick scattered rows several times as fast as a mask does.
        training, test = np.flatnonzero(~hidden), np.flatnonzero(hidden & self.complete)
        seen = {name: ModelColumn(name, column.series, hidden) for name, column in data.items()}
        # The matrix has a column for every level. One that no training row has is all zeros
        # there, so it gets no coefficient and changes no other.
        design = plan_design(self.formula, data, self.rows, self.n, seen)
        solution = solve(
            design.matrix(data, training, len(training)),
            design.response(data, training),
            self.formula.intercept,
        )

        shares, new_levels = {}, []
        for category, levels in design.levels.items():
            codes = design.codes(category, data, self.rows)
            trained = np.bincount(codes[~held], minlength=len(levels))
            if new := [levels[code] for code in np.unique(codes[trained[codes] == 0])]:
                shares[category] = trained / trained.sum()
                new_levels += [(label(category), level) for level in new]
        actual = design.response(data, test)
        predicted = solution.predict(replace(design, shares=shares).matrix(data, test, len(test)))
        if not solution.residuals.any():  # an exact fit must not seem to miss by its rounding
            scale = np.maximum(np.abs(actual), np.abs(design.response(data, training)).max())
            predicted = without_rounding(actual, predicted, scale / 10)
        return _Tested(
            _mse(solution.residuals),
            _mse(actual - predicted),
            actual,
            predicted,
            new_levels,
            [design.names[column] for column in np.flatnonzero(np.isnan(solution.coefficients))],
        )


def _mse(residuals: Floats) -> float:
    reason = TOO_LARGE
    if np.isfinite(residuals).all():
        scores = score_complete(residuals, np.zeros_like(residuals), None)
        if not (reason := scores.undefined.get("mse", "")):
            return scores.mse
    raise InputError(f"The MSE is undefined, because {reason}. Use other units.")
