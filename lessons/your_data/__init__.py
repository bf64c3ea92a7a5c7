"""Your data: score, compare and fit a learner's own table. docs/your-data.md describes it."""

from course import Page

from .layout import show

page = Page(path="your-data", label="Your data", order=10, show=show)
