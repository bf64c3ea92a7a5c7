"""`score`: check the input, apply the formulas, and say which scores have no value."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .facts import METRICS
from .formulas import Array, Errors
from .input_error import InputError

Floats = NDArray[np.float64]

TOO_LARGE = "it is too large for a floating-point number"
TOO_SMALL = "it is too small for a floating-point number, though not zero"

# Sums of squares in this range have neither overflowed nor lost digits to underflow.
_SAFE = (1e-200, 1e200)
_SLOT = "_deferred"


class Pairs(NamedTuple):
    actual: Floats
    predicted: Floats


# Scores by key, each as its value or as the work that will give it.
_Deferred = dict[str, float | Callable[[], float]]


@dataclass(frozen=True)
class Scores:
    """The result of `score`. A score named in `undefined` is NaN, and its value there says why.

    `mape` and `rmsle` would double the work, so each is worked out when it is first read. They
    are not fields, which keeps `repr`, `==`, `vars` and `asdict` from reading them.
    """

    __slots__ = ("__dict__", "__weakref__", "_deferred")

    n: int
    dropped: int
    sse: float
    mae: float
    mse: float
    rmse: float
    r2: float
    mse_unbiased: float
    residual_se: float
    adjusted_r2: float
    undefined: dict[str, str]

    @property
    def mape(self) -> float:
        """A fraction: 0.05 is 5%."""
        return self._read("mape")

    @property
    def rmsle(self) -> float:
        return self._read("rmsle")

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the scores, and never the rows."""
        return _scores, (vars(self), {key: self._read(key) for key in getattr(self, _SLOT, ())})

    def _read(self, key: str) -> float:
        deferred: _Deferred = getattr(self, _SLOT)
        if callable(value := deferred[key]):
            value = deferred[key] = value()  # the rows are freed with the last work that needs them
        return value


def _scores(fields: dict[str, Any], deferred: _Deferred) -> Scores:
    scores = Scores(**fields)
    object.__setattr__(scores, _SLOT, deferred)
    return scores


def score(actual: ArrayLike, predicted: ArrayLike, p: int | None = None) -> Scores:
    """Score predictions, pairing them with the actual values by position.

    `p` counts the coefficients fitted to these rows besides the intercept.

    >>> score([300, 150, 200, 400, 500], [320, 180, 190, 410, 450]).mse
    800.0
    >>> score([7, 7], [6, 9]).undefined["r2"]
    'the actual values are all equal'
    """
    if p is not None and (isinstance(p, bool) or not isinstance(p, Integral) or p < 0):
        raise InputError(f"p counts predictors, so it must be a whole number from 0 up, not {p!r}.")
    y, y_hat = _floats(actual, "actual"), _floats(predicted, "predicted")
    if len(y) != len(y_hat):
        raise InputError(
            f"There are {len(y):,} actual values but {len(y_hat):,} predicted. "
            "Each actual value needs exactly one prediction."
        )
    complete = np.isfinite(y) & np.isfinite(y_hat)
    dropped = len(y) - int(np.count_nonzero(complete))
    if dropped:
        for name, values in (("actual", y), ("predicted", y_hat)):
            if (infinite := np.isinf(values)).any():
                raise InputError(f"Row {infinite.argmax() + 1} of the {name} values is infinite.")
        y, y_hat = y[complete], y_hat[complete]
    if not len(y):
        raise InputError("No row has both an actual and a predicted value.")
    return score_complete(y, y_hat, p, dropped)


def score_complete(
    actual: Floats,
    predicted: Floats,
    p: int | None,
    dropped: int = 0,
    unshifted: Callable[[], Pairs] | None = None,
) -> Scores:
    """Score finite float arrays of one length. p is −1 for a model with no coefficient.

    If both arrays were shifted by one amount, `unshifted` gives the true values, now or later.
    """
    values: dict[str, float] = {}
    undefined: dict[str, str] = {}
    with np.errstate(all="ignore"):
        errors = Errors(actual, predicted, np.nan if p is None else float(min(p, len(actual))))
        # Scores in the data's units come from `sized`, those without units from `ratios`.
        sized = errors
        ratios, exponent = sized, 0
        if not _SAFE[0] < errors.sse < _SAFE[1]:
            sized, exponent = _unit_sized(Errors(actual, predicted, errors.p))
        if not _SAFE[0] < errors.sst < _SAFE[1]:
            shift = -_exponent(actual)
            ratios = Errors(np.ldexp(actual, shift), np.ldexp(predicted, shift), errors.p)
        for key, metric in METRICS.items():
            if metric.relative:
                continue
            if gap := next((gap for gap in metric.gaps if gap.applies(errors)), None):
                undefined[key] = gap.reason
                continue
            scaled = getattr(sized if metric.power else ratios, key)
            values[key] = float(np.ldexp(scaled, exponent * metric.power))
            if reason := _out_of_range(values[key], bool(scaled)):
                undefined[key] = reason
    values |= dict.fromkeys(undefined, math.nan)
    deferred, reasons = _defer(unshifted or _copied(errors), ordinary=sized is errors)
    fields = {"n": len(actual), "dropped": dropped, **values, "undefined": undefined | reasons}
    return _scores(fields, deferred)


def _out_of_range(value: float, nonzero: bool) -> str:
    if not math.isfinite(value):
        return TOO_LARGE
    return TOO_SMALL if nonzero and abs(value) < sys.float_info.min else ""


def _copied(finished: Errors) -> Callable[[], Pairs]:
    """A copy of the rows, since the caller may change its arrays before it reads `mape`.

    It overwrites the working arrays of `finished`, which is far quicker than taking new memory.
    """
    copy = Pairs(finished.residual, finished.squares)
    copy.actual[:], copy.predicted[:] = finished.actual, finished.predicted
    return lambda: copy


def _defer(pairs: Callable[[], Pairs], ordinary: bool) -> tuple[_Deferred, dict[str, str]]:
    """The relative scores, and the reason for each that has no value.

    Only extreme numbers can put one out of a float's range, so only those are worked out at once.
    """
    rows: Array = pairs()
    lowest = rows.actual.min()
    nearest_zero = lowest if lowest >= 0 else np.abs(rows.actual).min()
    deferred: _Deferred = {}
    reasons: dict[str, str] = {}
    for key, work in (("mape", _mape), ("rmsle", _rmsle)):
        deferred[key] = partial(work, pairs)
        reason = next((gap.reason for gap in METRICS[key].gaps if gap.applies(rows)), "")
        if not reason and (not ordinary or 0 < nearest_zero < 1e-100):
            value = deferred[key] = work(pairs)
            reason = _out_of_range(value, bool(np.any(rows.actual != rows.predicted)))
        if reason:
            deferred[key], reasons[key] = math.nan, reason
    return deferred, reasons


@np.errstate(all="ignore")
def _mape(pairs: Callable[[], Pairs]) -> float:
    e = Errors(*pairs())
    if math.isfinite(mape := e.mape):
        return float(mape)
    # A residual, a row's fraction or their sum overflowed, though the mean may fit.
    return float(np.sum(np.abs((e.actual / 2 - e.predicted / 2) / e.n / e.actual)) * 2)


@np.errstate(all="ignore")
def _rmsle(pairs: Callable[[], Pairs]) -> float:
    e = Errors(*pairs())
    if _SAFE[0] < (rmsle := e.rmsle) ** 2 < _SAFE[1]:
        return float(rmsle)
    # A ratio overflowed, or the squares underflowed.
    sizes = np.where(np.isinf(e.log_size), np.log1p(e.actual) - np.log1p(e.predicted), e.log_size)
    sized, exponent = _unit_sized(Errors(sizes, 0.0))
    return float(np.ldexp(sized.rmse, exponent))


def _unit_sized(errors: Errors) -> tuple[Errors, int]:
    """The same misses divided by 2 ** exponent, which is exact, so that their squares fit."""
    halved = int(np.isinf(errors.residual).any())
    residual = errors.actual / 2 - errors.predicted / 2 if halved else errors.residual
    exponent = _exponent(residual)
    return Errors(np.ldexp(residual, -exponent), 0.0, errors.p), exponent + halved


def _exponent(values: Floats) -> int:
    return math.frexp(np.max(np.abs(values)))[1]


def _floats(values: ArrayLike, name: str) -> Floats:
    """One flat column of floats, with NaN for what is missing."""
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(values), np.array(None), values.data)
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"The {name} values must be one list of numbers.") from None
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise InputError(f"The {name} values must be one list or one column of numbers.")
    if array.dtype.kind in "iuf":
        return array.astype(np.float64, copy=False)
    if array.dtype.kind in "US":  # numpy has turned the numbers beside a string into strings
        array = np.asarray(values, dtype=object).ravel()
    column = np.full(len(array), np.nan)
    for row, value in enumerate(array):
        if value is None or value is pd.NA:
            continue
        where = f"Row {row + 1} of the {name} values"
        if isinstance(value, bool | np.timedelta64) or not isinstance(value, Real | Decimal):
            raise InputError(f"{where} is not a number: {value!r:.40}.")
        try:
            column[row] = float(value)
        except OverflowError:
            raise InputError(f"{where} is too large for a floating-point number.") from None
    return column
