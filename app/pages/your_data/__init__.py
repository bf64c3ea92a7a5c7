"""Your data: score, compare and fit a learner's own table. docs/your-data.md describes it."""

from .layout import draw

__all__ = ["draw"]
