"""Find the formula in a pasted line of R, such as `model <- lm(y ~ x, data = d)`."""

from collections.abc import Callable

from ..input_error import InputError
from .terms import Formula
from .tokens import END, NAME, Tokens

_AFTER_A_TERM = "+, -, * or :"


def read_call(tokens: Tokens, read_formula: Callable[[], Formula]) -> Formula:
    """The formula, whether it stands alone or in a call of `lm`."""
    tokens.take(">")  # R's prompt
    if (tokens.peek(1), tokens.peek(2)) == ("<", "-"):
        tokens.skip(3)
    elif (tokens.peek(1), tokens.peek(3)) == ("=", "("):
        tokens.skip(2)
    summarised = _opens(tokens, "summary")
    if not _opens(tokens, "lm"):
        formula = read_formula()
        if tokens.take(","):  # the inside of a call
            _read_data(tokens)
        tokens.expect(END, _AFTER_A_TERM)
        return formula

    if data_first := (tokens.peek(1) == "=" and tokens.peek() != "formula"):
        _read_data(tokens)
        tokens.expect(",", "a comma")
    if tokens.peek() == "formula":
        tokens.take_keyword()
    formula = read_formula()
    if not data_first and tokens.take(","):
        _read_data(tokens)
    if tokens.take(","):
        raise _unsupported(tokens.take_keyword())
    for _ in range(2 if summarised else 1):
        tokens.expect(")", f"{_AFTER_A_TERM}, or a closing )")
    tokens.take(";")
    tokens.expect(END, "nothing more after lm()")
    return formula


def _opens(tokens: Tokens, function: str) -> bool:
    if found := (tokens.peek(), tokens.peek(1)) == (function, "("):
        tokens.skip(2)
    return found


def _read_data(tokens: Tokens) -> None:
    """Pass the table's name. Anything more could choose rows, and so change the fit."""
    if (keyword := tokens.take_keyword()) not in ("", "data"):
        raise _unsupported(keyword)
    if not NAME.fullmatch(tokens.peek()) or tokens.peek(1) not in (",", ")", END):
        raise InputError(
            "Only a table's name is supported as the data of lm(). The fit uses the whole table."
        )
    tokens.skip()
    if tokens.peek() == "," and tokens.peek(2) == "=" and tokens.peek(1) != "formula":
        raise _unsupported(tokens.peek(1))


def _unsupported(keyword: str) -> InputError:
    argument = f"“{keyword:.60} =”" if keyword else "A third argument"
    return InputError(f"{argument} is not supported: lm() takes only a formula and data here.")
