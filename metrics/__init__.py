"""Regression error metrics: the statistics behind MSE Lab, usable on their own."""

from .errors import InputError
from .facts import METRICS
from .scoring import Scores, score

__all__ = ["METRICS", "InputError", "Scores", "score"]
