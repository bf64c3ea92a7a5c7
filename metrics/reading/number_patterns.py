"""What a number looks like. Each pattern suits both Python's `re` and Arrow's RE2."""

import math
import re

from ..input_error import InputError
from .context import quote

_SPACE = "[ \u00a0\u2009\u202f]"
_GAP = "[ \u00a0\u2009\u202f'’]"
_SIGN = "[-+−–]"
_CURRENCY = "[$€£¥₹]"
_MONEY = rf"(?:(?:US|[ACR])?\$|{_CURRENCY}|USD|EUR|GBP|CHF|kr|zł)"  # in files only


def _digits(decimal: str, thousands: str) -> str:
    grouped = f"[1-9][0-9]{{0,2}}(?:(?:{thousands}[0-9]{{3}})+|(?:{_GAP}[0-9]{{3}})+)"
    lakhs = "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if thousands == "," else ""
    whole = f"(?:[0-9]+|{grouped}{lakhs})"
    return f"(?:{whole}(?:{decimal}[0-9]+|[.])?|{decimal}[0-9]+)(?:[eE][-+]?[0-9]+)?"


def _signed(digits: str, money: str) -> str:
    before = f"(?:{_SIGN}?(?:{money}{_SPACE}*)?|{money}{_SPACE}*{_SIGN})"
    return f"{before}{digits}(?:{_SPACE}?(?:%|{money}))?"


def _cell(digits: str) -> str:
    """Files also hold accountants' negatives: (200) and 200-."""
    amount = f"(?:{_MONEY}{_SPACE}*)?{digits}(?:{_SPACE}?(?:%|{_MONEY}))?"
    return rf"^(?:{_signed(digits, _MONEY)}|(?:{_MONEY}{_SPACE}*)?\({amount}\)|{amount}-)$"


# All three are by decimal mark.
_DIGITS = {".": _digits("[.]", ","), ",": _digits(",", "[.]")}
CELL = {mark: _cell(digits) for mark, digits in _DIGITS.items()}
NOT_DIGITS = {
    ".": f"^[^0-9.]+|[^0-9]+$|,|{_GAP}",
    ",": f"^[^0-9,]+|[^0-9]+$|[.]|{_GAP}",
}
NEGATIVE = "^[^0-9]*[-−–(]|-$"

ZERO = f"^(?:{_MONEY}{_SPACE}*[-–]|[-–]{_SPACE}*{_MONEY})$"  # as accounting formats show it

# These stand for "no value" in a column of numbers.
MISSING = r"(?i)^(?:na|n/a|n\.a\.|nan|<na>|null|none|[-–—.…?:*]*)$"
FAILED = "(?i)^(?:#[a-zä/0_]+[!?]?|err:[0-9]+|[-+]?inf(?:inity)?)$"  # a calculation gone wrong

_number = re.compile("|".join([*CELL.values(), ZERO])).match
_missing = re.compile(MISSING).match
_failed = re.compile(FAILED).match


def is_number(cell: str) -> bool:
    return _number(cell) is not None


def is_word(cell: str) -> bool:
    """Whether the cell is neither a number nor a stand-in for one."""
    return not (_number(cell) or _missing(cell) or _failed(cell))


def read_number(text: str) -> float:
    """One typed value. A percentage is the number as written.

    >>> read_number("1,5"), read_number("$1,234.50"), read_number("5%")
    (1.5, 1234.5, 5.0)
    """
    text = text.strip()
    if not (found := readings(text)):
        raise InputError(f"{quote(text)} is not a number." if text else "Type a number.")
    if len(set(found)) > 1 and "," in text:
        raise InputError(f"{quote(text)} could be {found[0]:g} or {found[1]:g}. Type one.")
    if math.isinf(found[0]):
        raise InputError(f"{quote(text)} is too large.")
    return found[0]


def readings(text: str) -> list[float]:
    """What `text` is with a decimal point, and then with a decimal comma, where each fits."""
    sign = -1 if re.search(NEGATIVE, text) else 1
    return [
        sign * float(re.sub(NOT_DIGITS[mark], "", text).replace(",", "."))
        for mark, digits in _DIGITS.items()
        if re.fullmatch(_signed(digits, _CURRENCY), text)
    ]
