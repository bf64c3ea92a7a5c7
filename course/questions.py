"""The three kinds of question, and how a response to each is marked.

A response is text: an option's id, a number, or a board's link. Marks are never stored.
"""

import math
import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TypeAlias, TypeVar

import numpy as np

from board import Board, Values, show
from metrics import InputError
from metrics.formulas import Array

T = TypeVar("T")


@dataclass(frozen=True)
class Verdict:
    right: bool
    feedback: str
    mistake: str = ""  # a short name, for the teacher's summary


GAVE_UP = "?"  # the response of a learner who asked to see the solution
UNREADABLE = Verdict(False, "That answer could not be read.", "An answer that could not be read")


@dataclass(frozen=True)
class Option:
    id: str
    text: str
    feedback: str
    right: bool


def right(id: str, text: str, feedback: str) -> Option:
    return Option(id, text, feedback, True)


def wrong(id: str, text: str, feedback: str) -> Option:
    return Option(id, text, feedback, False)


@dataclass(frozen=True)
class MultipleChoice:
    id: str
    prompt: str
    options: Sequence[Option]
    _: KW_ONLY
    example: Mapping[str, Array] | None = None  # board values that show the answer

    @property
    def solution(self) -> str:
        return next(f"**{o.text}** {o.feedback}" for o in self.options if o.right)

    def mark(self, response: str, _: Board) -> Verdict:
        for option in self.options:
            if option.id == response:
                mistake = "" if option.right else f"Chose “{option.text}”"
                return Verdict(option.right, option.feedback, mistake)
        return UNREADABLE


@dataclass(frozen=True)
class Mistake:
    name: str
    value: Array
    feedback: str


@dataclass(frozen=True)
class Calculation:
    id: str
    prompt: str
    _: KW_ONLY
    answer: Array
    mistakes: Sequence[Mistake]
    hint: str
    working: str
    tolerance: float = 0.0051  # enough for an answer rounded to two decimals
    example: Mapping[str, Array] | None = None

    @property
    def solution(self) -> str:
        return f"**The answer is {show(self.answer)}.** {self.working}"

    def mark(self, response: str, _: Board) -> Verdict:
        if response == GAVE_UP:
            return Verdict(False, self.solution, "Looked at the solution")
        try:
            number = float(response)
        except ValueError:
            return UNREADABLE
        if math.isclose(number, self.answer, abs_tol=self.tolerance):
            return Verdict(True, self.working)
        for mistake in self.mistakes:
            if math.isclose(number, mistake.value, abs_tol=self.tolerance):
                return Verdict(False, f"{mistake.name}. {mistake.feedback}", mistake.name)
        if math.isclose(number, self.answer, rel_tol=0.02):
            return Verdict(False, "You are close. Keep more digits as you work.", "Rounded too far")
        return Verdict(False, self.hint, "Another number")


@dataclass(frozen=True)
class Goal:
    """Something to bring about on the board, by hand."""

    id: str
    prompt: str  # plain text, since the board shows it too
    _: KW_ONLY
    met: Callable[[Values], Array]
    reached_by: Mapping[str, Array]  # changes to `start` that meet it
    hint: str
    solution: str  # plain text
    start: Mapping[str, Array] = field(default_factory=dict)

    def mark(self, response: str, board: Board) -> Verdict:
        try:
            values = board.read(response)
        except InputError:
            return UNREADABLE
        with np.errstate(all="ignore"):
            met = self.met(values)
        return Verdict(True, self.solution) if met else Verdict(False, self.hint, "Goal not met")


Question: TypeAlias = MultipleChoice | Calculation | Goal


def unmarked(prompt: str) -> str:
    """A prompt without its Markdown. A lone * belongs to a formula, and stays."""
    return re.sub(r"`|\*+(?=\S)|(?<=\S)\*+", "", prompt)


class Dice:
    """Seeded draws for practice problems.

    Saved answers name a problem by its seed, so this uses only `random.random`, the one stream
    that Python promises to keep the same.
    """

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def several(self, options: Sequence[int], count: int) -> Array:
        return np.array([self.pick(options) for _ in range(count)], dtype=float)
