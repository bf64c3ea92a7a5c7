"""A variable as patsy reads it. patsy runs this as Python, so users' text is always quoted."""

import json
import keyword
import re
from collections.abc import Collection

import numpy as np

from .calculation import (
    EXACT_LOGARITHMS,
    Columns,
    basis_of,
    category_test,
    degree_of,
    number,
    orthogonal,
    scale_arguments,
)
from .expressions import (
    COMPARISONS,
    ELEMENTARY,
    LOGIC,
    Call,
    Constant,
    Expression,
    Name,
    Value,
    apply,
    columns_of,
    constant,
    inside,
    is_call,
    is_logical,
    parts,
)

_NUMPY_LOGIC = {"&": "logical_and", "|": "logical_or", "!": "logical_not"}


class PatsyText:
    def __init__(self, columns: Columns, table_columns: Collection[str], with_gaps: bool) -> None:
        self.columns, self.table_columns, self.with_gaps = columns, table_columns, with_gaps
        # A column hides the module or the function that has its name.
        self.np = '__import__("numpy")' if "np" in table_columns else "np"

    def variable(self, variable: Expression) -> str:
        source = inside(variable, "I", "(")
        text = self._keeping_gaps(self._python(source), source)
        # patsy would read operators and leading brackets as the formula's own.
        bare = isinstance(variable, Name) or is_call(variable, "log", *ELEMENTARY)
        return text if bare and text[0] != "(" else self._patsy("I", text)

    def response(self, variable: Expression) -> str:
        source = inside(variable, "I", "(")
        is_truth = isinstance(source, Name) and self.columns[source.column].kind == "b"
        return self.variable(
            apply("as.numeric", source) if is_truth or is_logical(source) else source
        )

    def category(self, source: Expression, baseline: Value | None) -> str:
        text = self._keeping_gaps(self._python(source), source)
        if baseline is not None:
            text += ", " + self._patsy("Treatment", _literal(baseline))
        return self._patsy("C", text)

    def indicator(self, source: Expression, level: Value) -> str:
        text = f"1.0 * (({self._python(source)}) == {_literal(level)})"
        return self._patsy("I", self._keeping_gaps(text, apply("==", source, constant(level))))

    def poly(self, poly: Call, by_name: bool) -> str:
        """`by_name` is for code that defines `poly`. Otherwise the basis is spelt out."""
        x, degree = self._keeping_gaps(self._float(poly.x), poly.x), degree_of(poly)
        if not (basis := basis_of(poly)):
            return f"{self.np}.vander({x}, {degree + 1}, True)[:, 1:]"
        if by_name:
            return f"poly({x}, {degree})"
        centre = basis[0][0]
        powers = np.zeros((degree + 1, degree))  # of x − centre, a column for each polynomial
        for k, polynomial in enumerate(orthogonal(np.polynomial.Polynomial([centre, 1]), *basis)):
            powers[: k + 2, k] = polynomial.coef
        matrix = f"{self.np}.vander(({x}) - {centre!r}, {degree + 1}, True)"
        return f"{self.np}.dot({matrix}, {powers.tolist()})"

    def _keeping_gaps(self, text: str, source: Expression) -> str:
        """Python calls a comparison with a missing value false, and patsy would keep the row."""
        if self.with_gaps and any(is_call(part, *COMPARISONS, *LOGIC) for part in parts(source)):
            for name in columns_of(source):
                if self.columns[name].missing().any():
                    text = f"({text}).where({self._name(name)}.notna())"
        return text

    def _python(self, expression: Expression) -> str:
        if isinstance(expression, Name):
            return self._name(expression.column)
        if isinstance(expression, Constant):
            return repr(float(expression.value))
        function, operands = expression.function, expression.operands
        if test := category_test(expression, self.columns):
            level = self.columns[test[0].column].value_of(test[1])
            return f"{self._python(test[0])} {function} {_literal(level)}"
        if function in ("I", "("):
            return f"({self._python(expression.x)})"
        if function in LOGIC:
            return f"{self.np}.{_NUMPY_LOGIC[function]}({', '.join(map(self._python, operands))})"
        if function == "as.numeric":
            return f"({self._float(expression.x)})"
        if function == "scale":
            x, centre, spread = (self._python(part) for part in scale_arguments(expression))
            return f"((({x}) - {centre}) / {spread})"
        if function in ("log", *ELEMENTARY):
            x, base = self._float(expression.x), expression.get("base")
            if base and number(base) not in EXACT_LOGARITHMS:
                return f"({self.np}.log({x}) / {self.np}.log({number(base)!r}))"
            return f"{self.np}.{EXACT_LOGARITHMS[number(base)] if base else function}({x})"
        if len(operands) == 1:
            return function + self._float(operands[0])
        # A constant is a float, and makes the other side one too.
        by_constant = any(isinstance(operand, Constant) for operand in operands)
        left, right = map(self._python if by_constant else self._float, operands)
        return f"{left}**{right}" if function == "^" else f"{left} {function} {right}"

    def _float(self, expression: Expression) -> str:
        """In numpy, whole numbers overflow silently, and True + True is True."""
        source, text = inside(expression, "I", "("), self._python(expression)
        whole = isinstance(source, Name) and self.columns[source.column].kind != "f"
        return f"(1.0 * ({text}))" if is_logical(source) else f"(1.0 * {text})" if whole else text

    def _name(self, name: str) -> str:
        plain = re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)
        if plain and not keyword.iskeyword(name) and name != "Intercept":
            return name
        return self._patsy("Q", _literal(name))

    def _patsy(self, function: str, argument: str) -> str:
        home = '__import__("patsy").builtins.' if function in self.table_columns else ""
        return f"{home}{function}({argument})"


def _literal(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
