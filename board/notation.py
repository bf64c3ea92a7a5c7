"""The signs with which a language writes numbers, from Babel's CLDR data."""

from dataclasses import dataclass
from functools import cache

from babel import Locale, localedata, numbers

NARROW_SPACE = "\u202f"


@dataclass(frozen=True)
class Notation:
    decimal: str = "."
    group: str = ","  # between thousands
    percent: str = "%"
    separator: str = ", "  # between the numbers of a list

    def written(self, number: str) -> str:
        """A number as Python formats it, with this notation's signs."""
        return number.translate({ord("."): self.decimal, ord(","): self.group})


@cache
def notation_of(language: str) -> Notation:
    """A decimal comma goes with spaces between thousands, since 1.234 could be misread.

    >>> notation_of("es").written("16,400.5"), notation_of("zh").written("16,400.5")
    ('16\\u202f400,5', '16,400.5')
    """
    if not localedata.exists(language):
        return Notation()
    locale = Locale.parse(language)
    percent = locale.percent_formats[None].suffix[0] or "%"
    if numbers.get_decimal_symbol(locale) == ",":
        return Notation(",", NARROW_SPACE, percent, "; ")
    return Notation(".", numbers.get_group_symbol(locale), percent)
