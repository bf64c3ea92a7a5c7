"""A table's columns as a model sees them: numbers, or categories with levels in R's order."""

import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..input_error import InputError
from ..scoring import Floats
from .names import shown, unknown_column
from .terms import MAX_COLUMNS

RowSelection = NDArray[np.bool_] | NDArray[np.intp] | slice

_NUMBER_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal", "empty")
# R sorts text as a dictionary does, with these marks first and in this order.
_MARKS = {ord(mark): rank for rank, mark in enumerate(" _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$")}


def column_names(table: pd.DataFrame) -> list[str]:
    if not isinstance(table, pd.DataFrame):
        raise InputError("The table must be a pandas DataFrame.")
    return [str(label) for label in table.columns.tolist()]


def pick_columns(table: pd.DataFrame, wanted: Iterable[str]) -> dict[str, "ModelColumn"]:
    names, labels, picked = column_names(table), table.columns.tolist(), {}
    for name in wanted:
        if name not in names:
            raise unknown_column(name, names)
        if names.count(name) > 1:
            raise InputError(f"More than one column is named {shown(name)}. Rename one of them.")
        position = names.index(name)
        by_name = isinstance(labels[position], str)  # the faster way
        picked[name] = ModelColumn(name, table[name] if by_name else table.iloc[:, position])
    return picked


def complete_rows(columns: Iterable["ModelColumn"], length: int) -> tuple[RowSelection, int]:
    """The rows with no missing value, and their count. A slice spares copying every column."""
    missing = np.zeros(length, dtype=bool)
    for column in columns:
        missing |= column.missing()
    n = length - int(np.count_nonzero(missing))
    return slice(None) if n == length else ~missing, n


class ModelColumn:
    """Holds the Series rather than a copy: pandas copies it if the table is edited later."""

    def __init__(self, name: str, series: pd.Series, hidden: NDArray[np.bool_] | None = None):
        """`hidden` marks rows that count as missing, so that nothing is learned from them."""
        if series.dtype == object:
            series = _typed(name, series)
        self.name, self.series, self._hidden = name, series, hidden
        self.kind: str = series.dtype.kind
        self.is_number = self.kind in "iuf"

    def missing(self) -> NDArray[np.bool_]:
        missing = np.asarray(self.series.array.isna())
        return missing if self._hidden is None else missing | self._hidden

    def numbers(self, rows: RowSelection) -> Floats:
        if not self.is_number and self.kind != "b":
            raise InputError(f"{shown(self.name)} must hold numbers, but {self._holds()}.")
        values = self.series.to_numpy(dtype=np.float64)
        if (infinite := np.isinf(values)).any() and infinite[rows].any():
            row = np.arange(len(values))[rows][infinite[rows].argmax()]
            raise InputError(f"Row {row + 1} of {shown(self.name)} is infinite.")
        return values[rows]

    def levels(self, rows: RowSelection, most: int = MAX_COLUMNS) -> list[str]:
        """The categories that occur in `rows`. The first is the baseline."""
        if self.is_number:
            self.numbers(rows)  # refuses infinity
        found = self.series.array[rows].unique()
        if len(found) > most:
            raise InputError(
                f"{shown(self.name)} is a category with {len(found):,} different values, and a "
                f"model can have at most {MAX_COLUMNS} columns. Leave it out of the formula."
            )
        if self.kind in "OU" and not isinstance(found, pd.Categorical):
            return sorted(map(level_name, found), key=_dictionary_order)
        return list(dict.fromkeys(map(level_name, found[found.argsort()])))

    def codes(self, rows: RowSelection, levels: list[str]) -> NDArray[np.uint8]:
        """Each row's position in `levels`."""
        codes, found = self.series.array[rows].factorize()
        positions = {level: position for position, level in enumerate(levels)}
        try:
            recode = np.array([positions[level_name(value)] for value in found], np.uint8)
        except KeyError as error:
            raise InputError(
                f"{shown(self.name)} has the value “{error.args[0]:.60}”, "
                "which was not in the rows that the model was fitted to."
            ) from None
        return np.asarray(recode[codes])

    def equals(self, rows: RowSelection, level: str) -> NDArray[np.bool_]:
        codes, found = self.series.array[rows].factorize()
        return np.isin(codes, [i for i, value in enumerate(found) if level_name(value) == level])

    def value_of(self, level: str) -> float | str | bool:
        """A level as the table holds it, which for "4" may be the number 4."""
        if self.kind == "b":
            return level == "TRUE"
        found = (value for value in self.series.dropna().unique() if level_name(value) == level)
        value = next(found, level)
        if isinstance(value, bool | np.bool_):
            return bool(value)
        return float(value) if isinstance(value, int | float | np.number) else level

    def _holds(self) -> str:
        if self.kind in "mM":
            return "it holds dates or times. Turn them into numbers, such as days since the start"
        return "it holds complex ones" if self.kind == "c" else "it holds text or categories"


def _typed(name: str, objects: pd.Series) -> pd.Series:
    """A column of Python objects as numbers, booleans or text."""
    kind = pd.api.types.infer_dtype(objects, skipna=True)
    if kind == "boolean":
        return objects.astype("boolean")
    if kind not in _NUMBER_OBJECTS:
        texts = pd.Series(list(map(str, objects)), dtype=pd.StringDtype("python"))
        return texts.mask(objects.isna().to_numpy())
    try:
        return objects.mask(objects.isna(), np.nan).astype(np.float64)
    except OverflowError:
        raise InputError(f"{shown(name)} has a number too large for floating point.") from None


def level_name(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    return f"{value + 0.0:.15g}" if isinstance(value, float | np.floating) else str(value)


def _dictionary_order(text: str) -> tuple[str, str, str]:
    """Letters decide first, then accents, then case, with lower case in front."""
    accented = unicodedata.normalize("NFKD", text.casefold())
    letters = "".join(c for c in accented if not unicodedata.combining(c))
    return letters.translate(_MARKS), accented, text.swapcase()
