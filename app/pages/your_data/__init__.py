"""Your data: score, compare and fit a learner's own table. docs/your-data.md describes it."""

from .layout import show

__all__ = ["show"]
