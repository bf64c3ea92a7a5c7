"""Two columns to fit a line to: the cars, or an example and its predictor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from board import Rows, _, either
from metrics.formulas import Array

from .datasets import CARS, CARS_CREDIT
from .example import Example, capital

MOST_ROWS = len(CARS)


@dataclass(frozen=True, kw_only=True, eq=False)
class Scatter:
    x: Array
    y: Array
    words: dict[str, str]  # for the placeholders of `say`
    credit: str
    names: Sequence[str] = ()  # each row's own

    def say(self, sentence: str, /, **values: Array) -> str:
        """As `board._`, where the sentence may also hold this data's words.

        `{row}`, `{Row}`, `{rows}` and `{Rows}` are as for an example. `{x}` is the predictor's
        short name, `{x_name}` its full one, `{x_unit}` its unit and `{X_axis}` an axis title.
        The same names with y are for the actual values.
        """
        return _(sentence, **self.words | values)

    @property
    def rows(self) -> Rows:
        plain = {"": _("Row"), "hp": "x", "mpg": "y"}
        return Rows(self.words["Row"], self.names, most=MOST_ROWS, plain=plain)

    def unless(self, pasted: Array) -> "Scatter":
        """With words that suit any table while `pasted` holds, which may be live."""
        plain = _words(_("row"), _("rows"), "x", "y", _("units of x"), _("units of y"))
        plain |= {"X_name": "x", "Y_name": "y", "X_axis": "x", "Y_axis": "y"}
        words = {name: either(pasted, plain[name], word) for name, word in self.words.items()}
        return replace(self, words=words)


def scatter_of(example: Example) -> Scatter:
    if not (fact := example.predictor):
        return _cars()
    names = (example.row, example.rows, fact.name, example.quantity, fact.unit)
    row, rows, x, y, x_unit = map(example.word, names)
    words = _words(row, rows, x, y, x_unit, example.unit)
    return Scatter(x=fact.values, y=example.actual, words=words, credit=_(example.credit))


def _cars() -> Scatter:
    words = _words(_("car"), _("cars"), _("hp"), _("mpg"), _("hp"), _("mpg")) | {
        "x_name": _("horsepower"),
        "y_name": _("miles per gallon"),
        "X_name": _("Horsepower"),
        "Y_name": _("Miles per gallon"),
        "X_axis": _("Horsepower (hp)"),
        "Y_axis": _("Miles per gallon"),
    }
    x, y = np.array(CARS[["hp", "mpg"]], dtype=float).T
    return Scatter(x=x, y=y, words=words, credit=_(CARS_CREDIT), names=list(CARS["model"]))


def _words(row: str, rows: str, x: str, y: str, x_unit: str, y_unit: str) -> dict[str, str]:
    words = {"row": row, "rows": rows, "x_name": x, "y_name": y}
    return {
        **words,
        **{name.capitalize(): capital(word) for name, word in words.items()},
        "x": x,
        "y": y,
        "x_unit": x_unit,
        "y_unit": y_unit,
        "X_axis": _("{name}, {unit}", name=capital(x), unit=x_unit),
        "Y_axis": _("{name}, {unit}", name=capital(y), unit=y_unit),
    }
