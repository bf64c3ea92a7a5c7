"""Regression error metrics: the statistics behind MSE Lab, usable on their own."""

from .errors import InputError
from .facts import METRICS
from .fitting import Fit, fit
from .model_terms import quote_name
from .scoring import Scores, score
from .simulation import simulate_sse

__all__ = ["METRICS", "Fit", "InputError", "Scores", "fit", "quote_name", "score", "simulate_sse"]
