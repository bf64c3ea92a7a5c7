"""A teacher's own example: what it must be like, and its text in a link (docs/formats.md)."""

import base64
import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from board import _, show
from board.links import exact
from metrics import InputError
from metrics.formulas import Array, Errors, all_equal, correlation

from .example import Example, Predictor
from .round_numbers import last_place

VERSION = "1"
FEWEST_ROWS, MOST_ROWS = 4, 12
MOST_LETTERS, MOST_WORDS = 24, 3
SIGNS = "-/%°€£"  # none means anything to Markdown, LaTeX text, HTML, Plotly or a quoted string
SMALLEST, LARGEST = 1e-6, 1e11  # the size of a column's largest number
LOWEST_R2, HIGHEST_R2 = 0.05, 0.999
LONGEST = 4000
CREDIT = "This example's data came with its link."
NAMES = ("row", "rows", "quantity", "quantities", "unit")
PREDICTOR_NAMES = ("predictor", "predictor_unit")


def make(
    words: Mapping[str, str], actual: Array, predicted: Array, predictor: Array = None
) -> Example:
    """`words` has each of `NAMES`, and `PREDICTOR_NAMES` too if there is a predictor.

    Raises `InputError` with the reason if the data can't carry the lessons.
    """
    names = NAMES if predictor is None else NAMES + PREDICTOR_NAMES
    said = {name: _checked_name(words.get(name, ""), labels()[name]) for name in names}
    check_rows(len(actual))
    actual, predicted = _rounded([actual, predicted])
    _check_predictions(Errors(actual, predicted))
    columns = [actual, predicted]
    if predictor is not None:
        columns += _rounded([predictor])
        _check_predictor(columns[2], actual)
    fields = [*said.values(), *("_".join(map(exact, column)) for column in columns)]
    packed = json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()
    return Example(
        id=f"{VERSION}-{base64.urlsafe_b64encode(packed).decode().rstrip('=')}",
        actual=actual,
        predicted=predicted,
        row=said["row"],
        rows=said["rows"],
        quantity=said["quantity"],
        quantities=said["quantities"],
        units={said["unit"]: 1, _("tens of {unit}", unit=said["unit"]): 0.1},
        credit=CREDIT,
        is_own=True,
        predictor=None
        if predictor is None
        else Predictor(said["predictor"], said["predictor_unit"], columns[2]),
    )


def read(text: str) -> Example:
    """The example whose id is `text`. A link can hold anything, so it is checked as a new one."""
    found = re.fullmatch(r"([0-9]{1,9})-([\w-]*)", text, re.A) if len(text) <= LONGEST else None
    if not found:
        raise InputError(_("This course has no such example."))
    if found[1] != VERSION:
        raise InputError(_("The example was made by another version of MSE Lab."))
    try:
        fields = json.loads(base64.urlsafe_b64decode(f"{found[2]}=="))
        if not (isinstance(fields, list) and all(isinstance(one, str) for one in fields)):
            raise ValueError
        names = {7: NAMES, 10: NAMES + PREDICTOR_NAMES}[len(fields)]
        columns = np.array([one.split("_") for one in fields[len(names) :]], dtype=float)
    except (ValueError, KeyError, RecursionError):
        raise InputError(_("The example is damaged, or its link has been cut short.")) from None
    return make(dict(zip(names, fields, strict=False)), *columns)


def check_rows(count: int) -> None:
    if not FEWEST_ROWS <= count <= MOST_ROWS:
        raise InputError(
            _(
                "An example needs {fewest} to {most} rows, so that each can be seen in the "
                "pictures. This one has {count}.",
                fewest=FEWEST_ROWS,
                most=MOST_ROWS,
                count=count,
            )
        )


def labels() -> dict[str, str]:
    """What each name is called, in a form and in a message."""
    return {
        "row": _("One row is called"),
        "rows": _("Several rows are called"),
        "quantity": _("The quantity is called"),
        "quantities": _("Several of them are called"),
        "unit": _("Its unit is"),
        "predictor": _("The predictor is called"),
        "predictor_unit": _("The predictor's unit is"),
    }


def _checked_name(typed: str, label: str) -> str:
    """The one rule that makes a teacher's words safe wherever a lesson puts them."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name:
        raise InputError(_("Fill in “{label}”.", label=label))
    if len(name) > MOST_LETTERS or len(name.split()) > MOST_WORDS:
        raise InputError(
            _(
                "“{label}” may have up to {words} words and {letters} characters.",
                label=label,
                words=MOST_WORDS,
                letters=MOST_LETTERS,
            )
        )
    plain = all(unicodedata.category(one)[0] in "LMN" or one in f" {SIGNS}" for one in name)
    if not plain or name.startswith("-"):
        raise InputError(
            _(
                "“{label}” may hold only letters, digits, spaces and the signs {signs}, and "
                "can't start with a hyphen. Write any other sign as a word, such as “dollars”.",
                label=label,
                signs=" ".join(SIGNS),
            )
        )
    return name


def _rounded(columns: Sequence[Array]) -> list[Array]:
    """To the last decimal that a step shows of the largest number, so that sums work by hand."""
    table = np.array(columns, dtype=float)
    largest = np.max(np.abs(table))
    if not (largest == 0 or SMALLEST <= largest <= LARGEST):
        raise InputError(
            _(
                "The largest number must have a size between {smallest} and {largest}. "
                "Use another unit.",
                smallest=SMALLEST,
                largest=LARGEST,
            )
        )
    last = Decimal(exact(last_place(largest)))
    return [
        np.array([float(Decimal(exact(one)).quantize(last, ROUND_HALF_UP)) + 0.0 for one in column])
        for column in table
    ]


def _is_lost(difference: Array, values: Array) -> bool:
    """Whether a tenth of it, which is what a drag moves by, would not show in those values."""
    largest = np.max(np.abs(values))
    return bool(difference < max(9.9 * last_place(largest), largest / 100_000))


def _check_predictions(e: Errors) -> None:
    if all_equal(e.actual):
        raise InputError(
            _("The actual values are all equal, to four digits, so there is nothing to predict.")
        )
    if not e.sse:
        raise InputError(
            _("Every prediction is exact, to four digits, so there is no error to measure.")
        )
    if _is_lost(np.max(np.abs(e.residual)), [e.actual, e.predicted]):
        raise InputError(
            _(
                "The errors are too small beside the values to show in four digits. Subtract one "
                "round number from both columns."
            )
        )
    if e.r2 < LOWEST_R2:
        raise InputError(
            _(
                "The lessons start from a model that beats guessing the mean, with an R² of at "
                "least {lowest}. These predictions have an R² of {r2}.",
                lowest=LOWEST_R2,
                r2=e.r2,
            )
        )
    if e.r2 > HIGHEST_R2:
        raise InputError(
            _(
                "The errors are too small to see in a picture: R² is {r2}, and may be up to "
                "{highest}.",
                r2=show(e.r2, 6),
                highest=HIGHEST_R2,
            )
        )


def _check_predictor(x: Array, actual: Array) -> None:
    if all_equal(x):
        raise InputError(_("The predictor's values are all equal, so no line can be fitted."))
    if _is_lost(np.ptp(x), x) or _is_lost(np.std(actual), actual):
        raise InputError(
            _(
                "The predictor or the actual values differ too little for a line to show in four "
                "digits. Subtract a round number from them, or choose no predictor."
            )
        )
    if not LOWEST_R2 <= (r2 := correlation(x, actual) ** 2) <= HIGHEST_R2:
        raise InputError(
            _(
                "The best line for this predictor has an R² of {r2}. The lesson needs a slope and "
                "errors that can be seen, so an R² from {lowest} to {highest}. Choose another "
                "predictor, or none.",
                r2=show(round(r2, 6), 6),
                lowest=LOWEST_R2,
                highest=HIGHEST_R2,
            )
        )
