"""Numbers and words that follow the values.

In a scene, a live value in an f-string stays live. Its format may hold `(` to bracket negatives,
`%`, `.7` for significant digits, and `;` followed by the separator of an array's terms.
"""

import math
from decimal import ROUND_HALF_UP, Decimal

from metrics.formulas import ROUNDING, Array

from .recording import CLOSE, OPEN, Live

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def show(value: Array, digits: int = 5) -> str:
    """A number for reading, rounded as the browser's `show` rounds it.

    >>> show(-28284.27), show(0.95121951), show(0.9999999), show(8e14)
    ('−28,284', '0.95122', '0.9999999', '8×10¹⁴')
    """
    value = float(value)
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "too large"
    sign, size = "−" * (value < 0), Decimal(abs(value))
    if size and not 1e-4 <= size < 1e12:
        rounded = _round(size, size.adjusted() - digits + 1)
        power = rounded.adjusted()
        return f"{sign}{rounded.scaleb(-power):f}×10{str(power).translate(_RAISED)}"
    rounded = _round(size, min(0, size.adjusted() - digits + 1))
    if rounded == 1 and 1 - size > ROUNDING:  # an R² of 1 would claim a perfect model
        return show(value, digits + 1)
    return f"{sign}{rounded:,f}"


def choose(index: Array, *phrases: str) -> str:
    """The phrase at `index`, which may be live."""
    if not isinstance(index, Live):
        return phrases[int(index)]
    index.tape.phrases.append(phrases)
    return f"{index:?{len(index.tape.phrases) - 1}}"


def either(condition: Array, yes: str, no: str = "") -> str:
    return choose(condition, no, yes)


def plain(text: str) -> str:
    """Users' text, unable to pass for a live value."""
    return text.replace(OPEN, "").replace(CLOSE, "")


def _round(size: Decimal, power: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(power), ROUND_HALF_UP).normalize()
