"""Stand-ins that write down what numpy code does to them, so that the browser can do it again."""

import json
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

# The browser's table of operations is assets/board/operations.js; a test holds it to numpy.
ELEMENTWISE = {
    *("add", "subtract", "multiply", "divide", "floor_divide", "remainder", "power"),
    *("negative", "absolute", "square", "sqrt", "sign", "floor", "ceil", "exp", "log"),
    *("sin", "cos", "minimum", "maximum", "isnan", "bitwise_and", "bitwise_or", "invert"),
    "log1p",
    *("equal", "not_equal", "less", "less_equal", "greater", "greater_equal"),
}
REDUCTIONS = {"sum", "mean", "min", "max", "median", "argmin", "argmax", "size", "all", "any"}
# By their number of arguments: one more would be an axis or a type, which the browser ignores.
OTHERS = {
    **dict.fromkeys(("ones_like", "cumsum", "sort", "ravel", "column_stack"), 1),
    **{"append": 2, "where": 3},
}

# Private-use characters around a live value in text: OPEN, its step, "|", its format, CLOSE.
OPEN, CLOSE = "\ue000", "\ue001"


class UnsupportedError(TypeError):
    """A scene used something that the browser can't replay."""


class Tape:
    """The steps of one recording. Each is `[operation, *earlier steps]`, an input or a constant."""

    def __init__(self) -> None:
        self.steps: list[list[Any]] = []
        self.results: list[Live] = []
        self.phrases: list[tuple[str, ...]] = []  # what `choose` picks from
        self._known: dict[str, Live] = {}

    def add(self, step: list[Any], value: Any) -> "Live":
        key = repr((step, np.asarray(value).dtype))  # True and 1 pack alike, but add differently
        if key not in self._known:
            if np.ndim(value) > 2:
                raise UnsupportedError("The board's arrays have at most two dimensions.")
            self._known[key] = Live(self, len(self.steps), value)
            self.steps.append(step)
            self.results.append(self._known[key])
        return self._known[key]

    def lift(self, value: Any) -> "Live":
        """`value` as a step, whether it is live or a constant."""
        if isinstance(value, Live):
            return value
        return self.add(["constant", pack(value)], np.asarray(value))

    def apply(self, name: str, function: Callable[..., Any], *arguments: Any) -> "Live":
        operands = [self.lift(argument) for argument in arguments]
        with np.errstate(all="ignore"):
            value = function(*(operand.value for operand in operands))
        return self.add([name, *(operand.step for operand in operands)], value)


class Live(NDArrayOperatorsMixin):
    """An array that follows the learner's edits. `value` is what numpy got while recording."""

    def __init__(self, tape: Tape, step: int, value: Any) -> None:
        self.tape, self.step, self.value = tape, step, value

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **options: Any) -> "Live":
        if ufunc.__name__ not in ELEMENTWISE or method != "__call__" or options:
            _refuse(ufunc.__name__, options if method == "__call__" else {method: None})
        kinds = {np.asarray(self.tape.lift(arg).value).dtype.kind for arg in args}
        if ufunc in (np.invert, np.bitwise_and, np.bitwise_or) and kinds != {"b"}:
            _refuse(ufunc.__name__, {"numbers": None})
        if ufunc is np.add and kinds == {"b"}:  # numpy's True + True is True, the browser's 2
            return self.tape.apply("bitwise_or", np.bitwise_or, *args)
        return self.tape.apply(ufunc.__name__, ufunc, *args)

    def __array_function__(
        self, function: Callable[..., Any], _: Any, args: Any, options: dict[str, Any]
    ) -> "Live":
        name = function.__name__
        if name in REDUCTIONS and len(args) == 1 and options in ({}, {"axis": -1}):
            rows = args[0] if options else np.ravel(args[0])
            return self.tape.apply(name, lambda a: function(a, axis=-1), rows)
        if name not in {*OTHERS, *REDUCTIONS} or options:
            _refuse(name, options)
        if len(args) != OTHERS.get(name):
            _refuse(name, {f"{len(args)} arguments": None})
        if name == "column_stack":
            return self.tape.apply(name, _columns, *args[0])
        return self.tape.apply(name, function, *args)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple) and index == (slice(None), None):
            return self.tape.apply("column_stack", _columns, self)
        if isinstance(index, tuple | slice) or self.tape.lift(index).value.dtype == bool:
            raise UnsupportedError("Index the board's arrays by position, or with [:, None].")
        return take(self, index)

    def slot(self, flags: str) -> str:
        """Marks the place in a text where the browser writes this value."""
        return f"{OPEN}{self.step}|{flags}{CLOSE}"

    def __format__(self, spec: str) -> str:
        # Python gives these formats another meaning for a plain number.
        if spec:
            raise UnsupportedError(f"Use show() or listed() in place of the format {spec!r}.")
        return self.slot(".5")

    def __bool__(self) -> NoReturn:
        raise UnsupportedError("A scene can't branch on a live value. Use np.where or when().")

    def __array__(self, *_: Any, **__: Any) -> NoReturn:
        raise UnsupportedError("A live value can't become a plain array. Use np.append to join.")

    def __iter__(self) -> NoReturn:
        raise UnsupportedError("A scene can't loop over a live value. Use array operations.")


def current(value: Any) -> Any:
    """What a value was while it was recorded, if it is live."""
    return value.value if isinstance(value, Live) else value


def take(array: Any, index: Any) -> Any:
    """`array[index]`, where either may be live and the index may be a float."""
    live = array if isinstance(array, Live) else index
    return (
        live.tape.apply("take", _take, array, index)
        if isinstance(live, Live)
        else _take(array, index)
    )


def _take(array: Any, index: Any) -> Any:
    return np.asarray(array)[np.asarray(index).astype(int)]


def as_array(values: Any) -> Any:
    """A list of numbers as one array, live if any of them is. Anything else stays as it is."""
    if not isinstance(values, list | tuple):
        return values
    live = any(isinstance(value, Live) for value in values)
    return np.ravel(np.column_stack(values)) if live else np.array(values, float)


def pack(value: Any) -> dict[str, Any]:
    """An array for JSON, which has no NaN or infinity: those travel as text."""
    array = np.asarray(value, dtype=float)
    flat = array.ravel().astype(object)
    odd = ~np.isfinite(array.ravel())
    flat[odd] = [json.dumps(number) for number in flat[odd]]
    return {"shape": list(array.shape), "data": flat.tolist()}


def _columns(*columns: Any) -> Any:
    """`np.column_stack`, which here also repeats a single number down its column."""
    if any(np.ndim(column) > 1 for column in columns):
        _refuse("column_stack", {"two-dimensional arrays": None})
    return np.column_stack(np.broadcast_arrays(*columns))


def _refuse(name: str, options: dict[str, Any]) -> NoReturn:
    detail = f" with {', '.join(options)}" if options else ""
    raise UnsupportedError(f"The board can't replay np.{name}{detail}.")
