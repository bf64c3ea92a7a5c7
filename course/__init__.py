"""What all pages share: the frame, questions, links, progress and code snippets."""

from .pages import Lesson, Page
from .questions import Calculation, Dice, Goal, Mistake, MultipleChoice, right, wrong

__all__ = [
    "Calculation", "Dice", "Goal", "Lesson", "Mistake", "MultipleChoice", "Page", "right", "wrong",
]  # fmt: skip
