"""Numbers that a learner types or pastes. assets/board/typed.js is the browser's side."""

import math
import re
import unicodedata

from metrics import InputError
from metrics.reading.number_patterns import readings

from .language import _
from .links import exact
from .text import notation

QUOTED = 30  # characters of the typing that a message repeats
_FULL_WIDTH = re.compile("[\u3000\uff01-\uff5e\uffe0-\uffe6]")


def narrowed(text: str) -> str:
    """What a Chinese keyboard types, in ASCII. NFKC on all of the text would turn 5² into 52."""
    text = text.replace("。", ".")
    return _FULL_WIDTH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def typeable(number: float) -> str:
    """Text that is read back as exactly `number`. 28,284 would be refused, so it is 28,2840."""
    text = notation().written(exact(number))
    return re.sub(r"^-?[1-9]\d{0,2},\d{3}(?!\d)", r"\g<0>0", text)


def _doubt(text: str) -> str:
    """A request to choose, if `text` could be either of two numbers. Otherwise nothing."""
    found = sorted(set(readings(text)), key=abs)
    if len(found) < 2 or "," not in text + notation().decimal:
        return ""
    small, large = (typeable(number) + ("%" if "%" in text else "") for number in found)
    return _(
        "“{text}” could be {large} or {small}. Type one of those.",
        text=text[:QUOTED],
        large=large,
        small=small,
    )


def read_typed(text: str) -> float:
    """A percentage is the number as written.

    >>> read_typed("1,5"), read_typed("－１２。５"), read_typed("5%")
    (1.5, -12.5, 5.0)
    """
    text = narrowed(text).strip()
    if not text:
        raise InputError(_("Type a number."))
    if not (found := readings(text)):
        raise InputError(_("“{text}” is not a number.", text=text[:QUOTED]))
    if request := _doubt(text):
        raise InputError(request)
    if math.isinf(found[0]):
        raise InputError(_("“{text}” is too large.", text=text[:QUOTED]))
    return found[0]


def checked_block(text: str) -> str:
    """Pasted cells, ready for the reader, which leans to a decimal point for cells like 1.234.

    Under a decimal comma they are refused, unless another cell shows which mark is meant.
    """
    text = narrowed(text)
    if notation().decimal == ",":
        cells = [cell.strip('",[]()') for cell in re.split(r"[\t\r\n; ]", text)]
        doubts = [_doubt(cell) for cell in cells if re.search("[.,][0-9]", cell) and readings(cell)]
        if doubts and all(doubts):
            raise InputError(doubts[0])
    return text
