"""Linear models from formulas in R's notation; see docs/fitting.md."""

from .model import Fit, fit
from .names import quote_name

__all__ = ["Fit", "fit", "quote_name"]
