"""What a lesson is: steps, questions, marking, progress, examples and code snippets."""

from .example import Example
from .glossary import Term
from .lesson import Lesson
from .questions import (
    Calculation,
    Dice,
    Goal,
    Mistake,
    MultipleChoice,
    Prediction,
    Question,
    Try,
    right,
    wrong,
)
from .steps import Crowd, LessonStep, Task, recap

__all__ = [
    "Calculation", "Crowd", "Dice", "Example", "Goal", "Lesson", "LessonStep", "Mistake",
    "MultipleChoice", "Prediction", "Question", "Task", "Term", "Try", "recap", "right", "wrong",
]  # fmt: skip
