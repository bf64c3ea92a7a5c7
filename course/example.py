"""An example: the data that a lesson runs on, and the words for it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from board import Choice, Column, Rows, _, choose, take
from metrics.formulas import Array, Errors

from .round_numbers import clean, last_place, nearest_round

USUAL = "houses"  # the id of the example that an address with no `example=` means


@dataclass(frozen=True, eq=False)
class Predictor:
    """A fact about each row, from which a line can predict its actual value."""

    name: str  # "rainfall"
    unit: str  # "mm"
    values: Array


@dataclass(frozen=True, kw_only=True, eq=False)
class Example:
    id: str  # what follows `example=` in an address
    actual: Array
    predicted: Array
    row: str  # "house"
    rows: str  # "houses"
    quantity: str  # "price"
    quantities: str  # "prices"
    units: Mapping[str, float]  # the data's own unit first, each with the factor that leads to it
    credit: str
    predictor: Predictor | None = None
    is_own: bool = False  # a teacher's, whose words are never translated

    def word(self, text: str) -> str:
        """One of its own words, for the reader."""
        return text if self.is_own else _(text)

    @property
    def is_usual(self) -> bool:
        return self.id == USUAL

    @property
    def variant(self) -> str:
        """The part of an address that picks it."""
        return "" if self.is_usual else f"example={self.id}"

    @property
    def name(self) -> str:
        return self.say("{Quantities} of {n} {rows}", n=len(self.actual))

    def say(self, sentence: str, /, **values: Array) -> str:
        """As `board._`, where the sentence may also hold the example's words, such as `{rows}`.

        `{Row}` and `{Quantity}` start with a capital. `{measured}` is for made-up numbers:
        plain “values” beside the houses, and else the example's quantities.
        """
        names = ("row", "rows", "quantity", "quantities")
        words = {name: self.word(getattr(self, name)) for name in names} | {"unit": self.unit}
        words["measured"] = _("values") if self.is_usual else words["quantities"]
        words |= {name.capitalize(): capital(word) for name, word in words.items()}
        if not self.is_usual:
            words["Unit"] = self.unit  # a capital would turn mm into another unit
        return _(sentence, **words | values)

    @property
    def unit(self) -> str:
        return self.word(next(iter(self.units)))

    @property
    def errors(self) -> Errors:
        return Errors(self.actual, self.predicted)

    @property
    def inputs(self) -> dict[str, Column]:
        return {
            "actual": Column(_("Actual"), self.actual),
            "predicted": Column(_("Predicted"), self.predicted),
        }

    @property
    def is_crowded(self) -> bool:
        """Whether a phone lacks the room for a long label beside every row."""
        return len(self.actual) > 6

    @property
    def finest(self) -> float:
        """The smallest change to a value that a step's text shows."""
        return last_place(np.max(np.abs([self.actual, self.predicted])))

    @property
    def step(self) -> float:
        """A round amount for a drag to snap to: about a tenth of the largest error."""
        return nearest_round(np.max(np.abs(self.errors.residual)) / 10)

    @property
    def wide_step(self) -> float:
        """The same for a drag across the whole range of the actual values."""
        return max(nearest_round(np.ptp(self.actual) / 70), self.finest)

    def predictions_between(self, low: float, high: float, step: float = 0) -> dict[str, Column]:
        """For a step's `inputs`: predictions that snap, and can't be dragged out of the picture."""
        limits = clean(min(low, *self.predicted)), clean(max(high, *self.predicted))
        column = Column(_("Predicted"), self.predicted, *limits, step or self.step, fractions=True)
        return {"predicted": column}

    @property
    def row_names(self) -> Rows:
        return Rows(self.say("{Row}"))

    @property
    def unit_choice(self) -> Choice:
        return Choice(_("Unit"), *map(self.word, self.units))

    def in_unit(self, choice: Array) -> tuple[Array, str]:
        """What the data is multiplied by, and the name of the unit, for `unit_choice`."""
        return take(list(self.units.values()), choice), choose(choice, *map(self.word, self.units))


def capital(word: str) -> str:
    """A word that has capitals of its own, such as pH, stays as it is."""
    return word[:1].upper() + word[1:] if word.islower() else word
