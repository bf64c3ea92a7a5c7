"""How R writes names, text and numbers, and how a message names a column."""

import difflib
import re
from collections.abc import Collection
from decimal import Decimal

from ..input_error import InputError

_R_RESERVED = re.compile(
    r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA"
    r"|NA_(integer|real|complex|character)_|\.|\.\.\.|\.\.[0-9]+"
)
ESCAPES = dict(zip("abtnvfr\\`", "\a\b\t\n\v\f\r\\`", strict=True))
_ESCAPED = {code: f"\\{code:03o}" for code in (*range(32), 127)} | {
    ord(character): f"\\{letter}" for letter, character in ESCAPES.items()
}


def quote_name(name: str) -> str:
    """A column's name as a formula must spell it: in backticks, unless it is a plain R name.

    >>> quote_name("hp"), quote_name("Price ($)")
    ('hp', '`Price ($)`')
    """
    plain = (
        re.match(r"[^0-9_.]|\.(?![0-9])", name)
        and all(character.isalpha() or character in "0123456789._" for character in name)
        and not _R_RESERVED.fullmatch(name)
    )
    return name if plain else f"`{name.translate(_ESCAPED)}`"


def quote_text(text: str) -> str:
    """An R string literal."""
    escaped = text.translate(_ESCAPED | {ord("`"): "`", ord('"'): '\\"'})
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'


def r_number(number: float) -> str:
    """As R prints it: 15 digits, with an exponent if that is shorter.

    >>> r_number(10_000), r_number(100_000), r_number(1 / 3)
    ('10000', '1e+05', '0.333333333333333')
    """
    rounded = Decimal(f"{number + 0.0:.15g}").normalize()
    fixed = f"{number:.0f}" if abs(number) >= 1e15 else f"{rounded:f}"
    scientific = f"{number:.{len(rounded.as_tuple().digits) - 1}e}"
    return fixed if len(fixed) <= len(scientific) else scientific


def shown(name: str) -> str:
    """A name for a message, cut short if it is long."""
    return quote_name(name if len(name) <= 60 else name[:60] + "…")


def unknown_column(name: str, columns: Collection[str]) -> InputError:
    folded = {column[:100].casefold(): column for column in columns}
    near = difflib.get_close_matches(name[:100].casefold(), folded, n=1, cutoff=0.5)
    # An unquoted name with a space in it arrives as its first word.
    near = near or [key for key in folded if key.startswith(name.casefold())]
    hint = f" Did you mean {shown(folded[near[0]])}?" if near else ""
    return InputError(f"The table has no column named {shown(name)}.{hint}")
