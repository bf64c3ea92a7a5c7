"""The parts of a model formula, and how R and patsy spell them."""

import json
import keyword
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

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


class Variable(NamedTuple):
    """A column, `I(column^power)` or `factor(column)`."""

    column: str
    power: float | None = None
    factor: bool = False

    @property
    def label(self) -> str:
        name = quote_name(self.column)
        if self.power is not None:
            return f"I({name}^{self.power:.15g})"
        return f"factor({name})" if self.factor else name


# One variable, or several that interact.
Term = tuple[Variable, ...]


@dataclass(frozen=True)
class Formula:
    response: str
    intercept: bool
    terms: tuple[Term, ...]  # in the order written

    @property
    def variables(self) -> list[Variable]:
        return list(dict.fromkeys(variable for term in self.terms for variable in term))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys([self.response, *(v.column for v in self.variables)]))

    def for_r(self) -> str:
        return self._spell(lambda variable: variable.label)

    def for_patsy(self, table_columns: Collection[str]) -> str:
        """patsy runs this text as Python, so a name is a plain identifier or a string literal."""

        def call(function: str, argument: str) -> str:
            # A column named Q, C or I hides patsy's function of that name.
            home = '__import__("patsy").builtins.' if function in table_columns else ""
            return f"{home}{function}({argument})"

        def spell(variable: Variable) -> str:
            name = variable.column
            plain = re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)
            if not plain or keyword.iskeyword(name) or name == "Intercept":
                name = call("Q", json.dumps(name, ensure_ascii=False))
            if variable.power is not None:  # a float power, as whole numbers overflow silently
                return call("I", f"{name}**{variable.power!r}")
            return call("C", name) if variable.factor else name

        return self._spell(spell)

    def _spell(self, spell: Callable[[Variable], str]) -> str:
        terms = " + ".join(":".join(map(spell, term)) for term in self.terms)
        right = (terms or "1") if self.intercept else f"{terms} - 1" if terms else "0"
        return f"{spell(Variable(self.response))} ~ {right}"
