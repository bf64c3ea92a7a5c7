"""Linear models from formulas in R's notation; see docs/fitting.md."""

from .model import Fit, fit
from .names import quote_name
from .validation import Validation, cross_validate, hold_out

__all__ = ["Fit", "Validation", "cross_validate", "fit", "hold_out", "quote_name"]
