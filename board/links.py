"""A board's values as a query string: the one format of links, saved edits and messages.

The version comes last, so a link that was cut short is noticed. assets/board/link.js is the
browser's side, which has to work while the server is away.
"""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl

import numpy as np

from metrics import InputError
from metrics.formulas import Array

from .inputs import MAX_ROWS, Column, Input, Rows, Values
from .language import _

VERSION = "1"
MAX_LENGTH = 20_000
MOST_ASIDE = 10  # the earlier boards of a lesson that a browser keeps, to be restored
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e-?[0-9]+)?")
# Browsers spell some marks with %: spaces, quotes, brackets and all that are not ASCII.
_PUNCTUATION = re.compile(r"(?:[.,;:!?)\]]|%(?:2[0279CE]|3E|[89A-F][0-9A-F])){1,30}\Z")


def exact(number: float) -> str:
    """The shortest text that reads back as exactly `number`."""
    return repr(float(number) + 0.0).removesuffix(".0").replace("+", "")


def write(values: Mapping[str, Array]) -> str:
    pairs = [f"{name}={'_'.join(map(exact, np.ravel(value)))}" for name, value in values.items()]
    return "&".join([*pairs, f"v={VERSION}"])


def read(link: str, inputs: Mapping[str, Input], rows: Rows) -> Values:
    """The values in `link`. Inputs that it leaves out keep their defaults."""
    if len(link) > MAX_LENGTH:
        raise InputError(_("It is too long."))
    given = parse(link)
    check_version(given)
    values = {
        name: _numbers(given[name], field) if name in given else np.array(field.value, float)[()]
        for name, field in inputs.items()
    }
    lengths = {len(values[name]) for name in inputs if isinstance(inputs[name], Column)}
    names = rows.names_in(values)
    if len(lengths | {len(names)} if names else lengths) > 1 or max(lengths, default=0) > rows.most:
        raise InputError(_("Its columns have the wrong number of rows."))
    return Values(**values)


def parse(query: str) -> dict[str, str]:
    """A query's values by name, without the punctuation of a sentence that the link ended."""
    return dict(parse_qsl(_PUNCTUATION.sub("", query), keep_blank_values=True))


def check_version(given: Mapping[str, str]) -> None:
    if not given.get("v"):
        raise InputError(_("Its end is missing."))
    if not re.fullmatch("[0-9]+", given["v"]):
        raise InputError(_("Some other text has been joined to its end."))
    if given["v"] != VERSION:
        raise InputError(_("It was made by another version of MSE Lab."))


def _numbers(text: str, field: Input) -> Array:
    cells = text.split("_")
    if len(cells) > (MAX_ROWS if isinstance(field, Column) else 1):
        raise InputError(_("{input} has too many values.", input=field.label))
    for cell in cells:
        if not _NUMBER.fullmatch(cell):
            raise InputError(_("{input} holds something that is not a number.", input=field.label))
        if problem := field.problem(float(cell)):
            raise InputError(problem)
    numbers = np.array(cells, dtype=float)
    return numbers if isinstance(field, Column) else numbers[0]
