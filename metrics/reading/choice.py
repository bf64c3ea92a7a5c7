"""Choose the column of actual values and the columns of predictions."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..input_error import InputError
from ..scoring import Floats
from .context import ReadContext, quote
from .names import MAYBE_ACTUAL, MAYBE_PREDICTED, role, stem, words
from .table import DataTable


class ChosenColumns(NamedTuple):
    actual: str
    predicted: list[str]  # the likeliest first
    how: str  # a sentence


def choose_columns(
    table: DataTable, answers: Mapping[str, str] | None = None, *, guess: bool = True
) -> ChosenColumns:
    """Choose by the usual names, else in order. The answers "actual" and "predicted" overrule.

    Without `guess`, it asks where only their order would pick columns out of several.
    """
    context = ReadContext(answers or {})
    roles = {str(name): role(str(name)) for name in table.frame.columns.tolist()}
    numeric = table.numeric
    actual, predicted = context.answers.get("actual"), context.answers.get("predicted")

    def values(name: str) -> Floats:
        return table.frame[name].to_numpy()

    def has_values(name: str) -> bool:
        column = values(name)
        return not (np.isnan(column[:1]).all() and np.isnan(column).all())  # one cell usually tells

    def ask(question: str, names: list[str], key: str = "actual") -> str:
        return context.ask(key, question, {name: name for name in names})

    def named(part: str) -> list[str]:
        """Usable columns with a usual name. Others must not stand in for an unusable one."""
        found = [name for name in roles if roles[name] == part and name not in (actual, predicted)]
        if part == "actual":  # SAS and textbooks number their rows as Obs
            found = [n for n in found if words(n) != "obs" or len(numeric) < 3 or not counts(n)]
        usable = [name for name in found if name in numeric and has_values(name)]
        if found and not usable:
            raise _no_numbers(table, found[0])
        return sorted(usable, key=lambda name: bool(stem(name)))  # forecast, then forecast_year

    def counts(name: str) -> bool:
        return name in numeric and _counts_rows(values(name))

    for name in filter(None, (actual, predicted)):
        if name not in roles:
            raise InputError(f"There is no column {quote(name)}, only {quote(*roles)}.")
        if name not in numeric:
            raise _no_numbers(table, name)
    predictions = [predicted] if predicted else named("predicted")
    actuals = [actual] if actual else named("actual")
    if len(actuals) > 1:
        ask(f"Several columns could be the actual values: {quote(*actuals)}. Which one?", actuals)
    if actuals and predictions:
        how = "as you asked" if actual or predicted else "by their names"
        return ChosenColumns(actuals[0], predictions, f"The columns were chosen {how}.")

    free = [n for n in numeric if n not in actuals + predictions and has_values(n)]
    needed = 2 - len(actuals) - bool(predictions)
    if len(free) < needed:
        raise _too_few(table, numeric)
    keys = [n for n in free if roles[n] in ("key", "derived") or counts(n)]
    if len(free) - len(keys) < needed:
        suspects = [name for name in keys if roles[name]]
        if actuals and len(suspects) == len(free):
            raise InputError(
                f"No column holds predictions for {quote(actuals[0])}: by its name, "
                f"{quote(suspects[0])} is something else. Name a column “predicted”."
            )
        if not actuals and (suspects or (table.has_header and not predictions)):
            doubt = f"{quote((suspects or keys)[0])} looks like a row number, a date or an error."
            ask(f"{doubt} Which column holds the actual values?", free)
        keys = suspects
    free = [name for name in free if name not in keys]

    if not predictions and table.has_header:
        predictions = [name for name in free if MAYBE_PREDICTED.search(words(name))]
        if len(predictions) == len(free) and not actuals:
            predictions = []
    free = [name for name in free if name not in predictions]
    if not actuals and predictions:
        stems = {stem(name) for name in predictions}
        actuals = [name for name in free if words(name) in stems]
        actuals = actuals or [name for name in free if MAYBE_ACTUAL.search(words(name))] or free
        if len(actuals) > 1:
            ask(f"Which column holds the actual values for {quote(predictions[0])}?", actuals)
    elif not actuals:
        if len(free) > 2 and _like_ids(values(free[0]), values(free[1]), values(free[2])):
            doubt = f"{quote(free[0])} could be an id or a date."
            ask(f"{doubt} Which column holds the actual values?", free)
        if len(free) > 2 and not guess:
            ask(f"No name says which of {quote(*free)} holds the actual values.", free)
        actuals = free[:1]
    if not predictions:  # inputs tend to come before the actual values, and predictions after
        after = numeric[numeric.index(actuals[0]) + 1 :]
        predictions = sorted((n for n in free if n != actuals[0]), key=lambda n: n not in after)
        if len(predictions) > 1 and not guess:
            doubt = f"No name says which of {quote(*predictions)} holds the predictions."
            ask(doubt, predictions, "predicted")
    passed = f", passing over {quote(*keys)}" if keys else ""
    return ChosenColumns(
        actuals[0], predictions, f"Columns with no usual name were taken in order{passed}."
    )


def _counts_rows(values: Floats) -> bool:
    """1, 2, 3 and so on, from any start, as with years and the serial numbers of days."""
    if len(values) < 3 and values[0] not in (0, 1):
        return False
    with np.errstate(all="ignore"):
        return len(values) > 1 and bool(values[0] % 1 == 0 and (np.diff(values) == 1).all())


def _like_ids(first: Floats, second: Floats, third: Floats) -> bool:
    """Whole numbers that are far from the next column, while that one is near the one after."""
    if not (first == np.floor(first)).all():
        return False
    with np.errstate(all="ignore"):
        return bool(np.nansum(abs(first - second)) > 3 * np.nansum(abs(second - third)))


def _no_numbers(table: DataTable, name: str) -> InputError:
    cells = table.frame[name].dropna()
    if cells.empty:
        return InputError(f"The column {quote(name)} has no numbers in it.{_formulas_hint(table)}")
    return InputError(
        f"The column {quote(name)} must hold numbers, but most of its cells don't: "
        f"{cells.index.name} {cells.index[-1]} has {quote(cells.iloc[-1])}."
    )


def _too_few(table: DataTable, numeric: list[str]) -> InputError:
    found = [name for name in numeric if table.frame[name].notna().any()]
    return InputError(
        "Two columns of numbers are needed, the actual values and the predictions, but "
        + (f"only {quote(*found)} holds numbers." if found else "none was found.")
        + _formulas_hint(table)
    )


def _formulas_hint(table: DataTable) -> str:
    hint = " Formulas have values only once a spreadsheet has calculated and saved them."
    return hint if table.sheet else ""
