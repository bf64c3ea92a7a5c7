"""A fitted model's formula as code for R and for patsy, which statsmodels uses."""

from collections.abc import Collection
from dataclasses import dataclass

from .calculation import Columns, as_column, basis_of, category_test
from .columns import ModelColumn, RowSelection
from .design import Design
from .expressions import CATEGORIES, Call, Expression, apply, constant, inside, is_call, label
from .names import r_number
from .patsy_text import PatsyText
from .terms import join_formula


@dataclass(frozen=True)
class Export:
    design: Design
    columns: Columns
    rows: RowSelection
    table_columns: Collection[str]

    @property
    def learns(self) -> bool:
        """Whether a variable takes a centre, a spread or a basis from the table."""
        return any(variable != learned for variable, learned in self.design.learned.items())

    @property
    def same_model_on_any_rows(self) -> bool:
        """Whether centres and bases from other rows would give the same predictions.

        They do where each only mixes a term with the lower ones that the model has too.
        """
        formula = self.design.formula
        terms = set(map(frozenset, [*formula.terms, ()] if formula.intercept else formula.terms))
        return all(
            variable != formula.response
            and is_call(variable, "poly", "scale")
            and inside(variable, "poly", "scale") == inside(learned, "poly", "scale")
            and all(term - {variable} in terms for term in terms)
            for variable, learned in self.design.learned.items()
            if variable != learned
        )

    @property
    def has_basis(self) -> bool:
        """Whether it has orthogonal polynomials."""
        return any(isinstance(v, Call) and basis_of(v) for v in self.design.learned.values())

    def for_r(self, *, with_constants: bool) -> str:
        """`with_constants` writes out centres and bases, for code that lacks some of their rows."""

        def spell(variable: Expression) -> str:
            written = self.design.learned[variable] if with_constants else variable
            if isinstance(written, Call) and written.function == "relevel":
                # By name, since a position depends on the rows. R names the level 100000 "1e+05".
                level = self.design.levels[variable][0]
                level = r_number(float(level)) if self._column(variable).is_number else level
                written = written.having(ref=constant(level))
            return label(self._with_levels_as_text(written), as_code=True)

        return self.design.formula.spell(spell)

    def for_patsy(self, *, poly_by_name: bool = False, with_gaps: bool = True) -> str:
        """`with_gaps` is for a table that still has its incomplete rows."""
        design, formula = self.design, self.design.formula
        text = PatsyText(self.columns, self.table_columns, with_gaps)

        def spell(variable: Expression) -> str:
            learned = design.learned[variable]
            if isinstance(learned, Call) and learned.function == "poly":
                return text.poly(learned, poly_by_name)
            if isinstance(learned, Call) and learned.function in CATEGORIES:
                reordered = learned.function == "relevel" or learned.get("levels")
                first = self._column(variable).value_of(design.levels[variable][0])
                return text.category(inside(learned, *CATEGORIES), first if reordered else None)
            return text.variable(learned)

        def spell_part(variable: Expression, position: int) -> str:
            if variable not in design.levels:
                return spell(variable)
            level = design.levels[variable][position]
            source = inside(design.learned[variable], *CATEGORIES, "I", "(")
            return text.indicator(source, self._column(variable).value_of(level))

        if self._patsy_would_add_columns():
            terms = [":".join(spell_part(*part) for part in r) for r in design.recipes if r]
        else:
            terms = [":".join(map(spell, term)) for term in formula.terms]
        response = text.response(design.learned[formula.response])
        return join_formula(response, dict.fromkeys(terms), formula.intercept)

    def _patsy_would_add_columns(self) -> bool:
        """In x:z + g:z, R drops g's first level although z is no term. patsy keeps that level."""
        terms = {frozenset(term) for term in self.design.formula.terms}
        whole = {
            (frozenset(variable for variable, _ in recipe), variable)
            for recipe in self.design.recipes
            for variable, position in recipe
            if position == 0
        }
        return any(
            len(term) > 1 and (term, variable) not in whole and term - {variable} not in terms
            for term in terms
            for variable in term
        )

    def _column(self, category: Expression) -> ModelColumn:
        learned = self.design.learned[category]
        return as_column(learned, label(category), self.columns, self.rows)[0]

    def _with_levels_as_text(self, expression: Expression) -> Expression:
        """g == "100000" for g == 100000, which R would compare with "1e+05"."""
        if not isinstance(expression, Call):
            return expression
        if test := category_test(expression, self.columns):
            return apply(expression.function, test[0], constant(test[1]))
        arguments = (
            a._replace(value=self._with_levels_as_text(a.value)) for a in expression.arguments
        )
        return Call(expression.function, tuple(arguments))
