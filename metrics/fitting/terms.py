"""A model formula once it is expanded: a response, an intercept or none, and terms."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from .expressions import Expression, Name, columns_of, label

MAX_COLUMNS = 200

# One variable, or several that interact.
Term = tuple[Expression, ...]


@dataclass(frozen=True)
class Formula:
    response: Expression
    intercept: bool
    terms: tuple[Term, ...]  # in the order written

    @cached_property
    def variables(self) -> list[Expression]:
        return list(dict.fromkeys(variable for term in self.terms for variable in term))

    @cached_property
    def predictors(self) -> list[str]:
        return columns_of(*self.variables)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys([*columns_of(self.response), *self.predictors]))

    def with_columns(self, response: str, predictors: Sequence[str]) -> "Formula":
        """The nearest formula on these columns. What it said of a column that stays is kept."""
        left = self.response if columns_of(self.response)[0] == response else Name(response)
        wanted = [name for name in predictors if [name] != columns_of(left)]
        remains = [
            tuple(variable for variable in term if set(columns_of(variable)) <= set(wanted))
            for term in self.terms
        ]
        terms = {frozenset(term): term for term in remains if term}
        used = columns_of(*(variable for term in terms for variable in term))
        added = [(Name(name),) for name in wanted if name not in used]
        return Formula(left, self.intercept, (*terms.values(), *added))

    def for_r(self) -> str:
        return self.spell(lambda variable: label(variable, as_code=True))

    def spell(self, spell: Callable[[Expression], str]) -> str:
        terms = (":".join(map(spell, term)) for term in self.terms)
        return join_formula(spell(self.response), terms, self.intercept)


def join_formula(response: str, terms: Iterable[str], intercept: bool) -> str:
    listed = " + ".join(terms)
    right = (listed or "1") if intercept else f"{listed} - 1" if listed else "0"
    return f"{response} ~ {right}"
