"""What all pages share: the frame, questions, links, progress and code snippets."""

from .pages import Lesson, Page
from .questions import Calculation, Dice, Goal, Mistake, MultipleChoice, Question, right, wrong

__all__ = [
    "Calculation", "Dice", "Goal", "Lesson", "Mistake", "MultipleChoice", "Page", "Question",
    "right", "wrong",
]  # fmt: skip
