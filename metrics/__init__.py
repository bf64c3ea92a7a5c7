"""Regression error metrics: the statistics behind MSE Lab, usable on their own."""

from .facts import METRICS
from .fitting import Fit, Validation, cross_validate, fit, hold_out, quote_name
from .input_error import InputError
from .reading import score_file
from .scoring import Scores, score
from .simulation import simulate_sse

__all__ = [
    "METRICS",
    "Fit",
    "InputError",
    "Scores",
    "Validation",
    "cross_validate",
    "fit",
    "hold_out",
    "quote_name",
    "score",
    "score_file",
    "simulate_sse",
]
