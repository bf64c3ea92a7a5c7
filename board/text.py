"""Numbers and words that follow the values.

Each function gives the same text for a plain value as the browser gives for a live one
(assets/board/text.js).
"""

import math
from decimal import ROUND_HALF_UP, Decimal

from metrics.formulas import ROUNDING, Array

from . import language  # the module, since it imports this one too
from .notation import Notation, notation_of
from .recording import CLOSE, OPEN, Live

TEACHING_DIGITS = 4  # as a teacher rounds: 13.99, not 13.98982
MOST_TERMS = 8
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def notation() -> Notation:
    """How the language in use writes numbers."""
    return notation_of(language.language())


def show(value: Array, digits: int = 5, *, percent: bool = False, bracket: bool = False) -> str:
    """A number for reading, to that many significant digits. `bracket` encloses a negative.

    >>> show(-28284.27), show(0.95121951), show(0.9999999), show(8e14)
    ('−28,284', '0.95122', '0.9999999', '8×10¹⁴')
    >>> show(0.625, 2, percent=True), show(-3, bracket=True)
    ('63%', '(−3)')
    """
    if isinstance(value, Live):
        return value.slot(_flags(digits, percent, bracket))
    percent = percent and math.isfinite(value)
    text = (
        _rounded(value * 100, digits) + notation().percent if percent else _rounded(value, digits)
    )
    return f"({text})" if bracket and value < 0 else text


def listed(values: Array, separator: str = "", digits: int = 5, *, bracket: bool = False) -> str:
    """An array's numbers in a row. A long one loses its middle.

    The separator is a comma unless one is given, or a semicolon where numbers hold commas.

    >>> listed([400, -900], " + ", bracket=True), listed(range(20))
    ('400 + (−900)', '0, 1, 2, 3, 4, 5, …, 19')
    """
    separator = separator or notation().separator
    if isinstance(values, Live):
        return values.slot(f"{_flags(digits, False, bracket)};{separator}")
    terms = [show(value, digits, bracket=bracket) for value in values]
    if len(terms) > MOST_TERMS:
        terms[MOST_TERMS - 2 : -1] = ["…"]
    return separator.join(terms)


def _flags(digits: int, percent: bool, bracket: bool) -> str:
    return f"{'(' if bracket else ''}{'%' if percent else ''}.{digits}"


def _rounded(value: Array, digits: int) -> str:
    value = float(value)
    if not math.isfinite(value):
        return language._("undefined") if math.isnan(value) else language._("too large")
    sign, size = "−" if value < 0 else "", Decimal(abs(value))
    if size and not 1e-4 <= size < 1e12:
        rounded = _round(size, size.adjusted() - digits + 1)
        power = rounded.adjusted()
        lead = notation().written(f"{rounded.scaleb(-power):f}")
        return f"{sign}{lead}×10{str(power).translate(_RAISED)}"
    rounded = _round(size, min(0, size.adjusted() - digits + 1))
    if rounded == 1 and 1 - size > ROUNDING:  # an R² of 1 would claim a perfect model
        return _rounded(value, digits + 1)
    return sign + notation().written(f"{rounded:,f}")


def choose(index: Array, *phrases: str) -> str:
    """The phrase at `index`, which may be live."""
    if not isinstance(index, Live):
        return phrases[int(index)]
    index.tape.phrases.append(phrases)
    return index.slot(f"?{len(index.tape.phrases) - 1}")


def either(condition: Array, yes: str, no: str = "") -> str:
    return choose(condition, no, yes)


def plain(text: str) -> str:
    """Users' text, unable to pass for a live value."""
    return text.replace(OPEN, "").replace(CLOSE, "")


def _round(size: Decimal, power: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(power), ROUND_HALF_UP).normalize()
