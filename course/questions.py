"""The kinds of question, and how a response to each is marked.

A response is text: an option's id, a number, or a board's link. Marks are never stored.
"""

import math
import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias, TypeVar

import numpy as np

from board import Board, Values, _, show
from board.links import exact
from board.typed import QUOTED, narrowed, read_typed
from metrics import InputError
from metrics.formulas import Array

T = TypeVar("T")

GAVE_UP = "?"  # the response of a learner who asked to see the solution


@dataclass(frozen=True)
class Verdict:
    right: bool
    feedback: str
    mistake: str = ""  # a short name, for the teacher's summary


def unreadable() -> Verdict:
    return Verdict(False, _("That answer could not be read."), _("An unreadable answer"))


def _gave_up(solution: str) -> Verdict:
    return Verdict(False, solution, _("Looked at the solution"))


@dataclass(frozen=True)
class Option:
    id: str
    text: str
    feedback: str
    right: bool

    @property
    def sentence(self) -> str:
        """Its text, closed so that more can follow: "20" becomes "20."."""
        return _("{sentence}.", sentence=self.text) if self.text[-1].isalnum() else self.text


def right(id: str, text: str, feedback: str) -> Option:
    return Option(id, text, feedback, True)


def wrong(id: str, text: str, feedback: str) -> Option:
    return Option(id, text, feedback, False)


@dataclass(frozen=True, eq=False)
class MultipleChoice:
    id: str
    prompt: str
    options: Sequence[Option]
    counts: bool = field(default=True, kw_only=True)  # toward finishing the lesson

    @property
    def solution(self) -> str:
        return next(f"**{o.sentence}** {o.feedback}" for o in self.options if o.right)

    def describe(self, response: str) -> str:
        """A response in words. Never the response's own text, which may come from any file."""
        return next((option.text for option in self.options if option.id == response), "?")

    def mark(self, response: str, board: Board) -> Verdict:
        for option in self.options:
            if option.id == response:
                mistake = "" if option.right else _("Chose “{option}”", option=option.text)
                return Verdict(option.right, option.feedback, mistake)
        return unreadable()


@dataclass(frozen=True, eq=False)
class Prediction(MultipleChoice):
    """A guess made before seeing the answer. It is locked after one try, and is never scored."""

    then: str = field(default="", kw_only=True)  # how to test it on the board, once it is locked


@dataclass(frozen=True)
class Mistake:
    name: str
    value: Array
    feedback: str


@dataclass(frozen=True, eq=False)
class Calculation:
    id: str
    prompt: str
    answer: Array = field(kw_only=True)
    mistakes: Sequence[Mistake] = field(kw_only=True)
    hint: str = field(kw_only=True)
    working: str = field(kw_only=True)
    tolerance: float = field(default=0.0051, kw_only=True)  # for an answer with two decimals
    percent: bool = field(default=False, kw_only=True)  # typed and shown as 15%, but held as 0.15
    counts: bool = field(default=True, kw_only=True)

    @property
    def solution(self) -> str:
        answer = show(self.answer, 4, percent=True) if self.percent else show(self.answer)
        return f"{_('**The answer is {answer}.**', answer=answer)} {self.working}"

    @staticmethod
    def read(typed: str) -> str:
        """The response that a learner's typing stands for.

        >>> Calculation.read("7,0"), Calculation.read("58.9 %")
        ('7', '0.589')
        """
        number = Decimal(exact(read_typed(typed)))
        return exact(float(number / 100 if "%" in narrowed(typed) else number))

    def response_to(self, typed: str) -> str:
        """As `read`, but where a percentage is asked for, 15 stands for 15%."""
        response = self.read(typed)
        if not self.percent or "%" in narrowed(typed):
            return response
        number = float(response)
        if not 0 < abs(number) < 1:
            return exact(float(Decimal(response) / 100))
        # 0.15 may mean 15% or 0.15%. It is a fraction if the question's numbers lead to it.
        known = [self.answer, *(mistake.value for mistake in self.mistakes)]
        if any(math.isclose(number, value, abs_tol=self.tolerance) for value in known):
            return response
        raise InputError(
            _(
                "“{text}” could be {large} or {small}. Type one of those.",
                text=typed.strip()[:QUOTED],
                large=self.describe(response),
                small=show(number / 100, 15, percent=True),
            )
        )

    def describe(self, response: str) -> str:
        number = _number(response)
        return "?" if number is None else show(number, 15, percent=self.percent)

    def mark(self, response: str, board: Board) -> Verdict:
        if response == GAVE_UP:
            return _gave_up(self.solution)
        if (number := _number(response)) is None:
            return unreadable()
        if self._is_answer(number):
            return Verdict(True, self.working)
        for mistake in self.mistakes:
            if math.isclose(number, mistake.value, abs_tol=self.tolerance):
                return Verdict(False, f"{mistake.name}. {mistake.feedback}", mistake.name)
        if not self.percent and 0 < abs(self.answer) < 1 and abs(number - 100 * self.answer) < 0.51:
            advice = _("That looks like a percentage. Type % after it, or divide it by 100.")
            return Verdict(False, advice, _("Typed a percentage without its sign"))
        if self._is_rounded_answer(number):
            return Verdict(False, _("You are close. Keep more digits."), _("Rounded too far"))
        return Verdict(False, self.hint, _("Another number"))

    def _is_answer(self, number: float) -> bool:
        return math.isclose(number, self.answer, abs_tol=self.tolerance)

    def _is_rounded_answer(self, number: float) -> bool:
        """Whether it is the answer, rounded up or down at the last digit that was typed."""
        typed, answer = Decimal(exact(number)), Decimal(f"{self.answer:.12g}")
        last_digit = Decimal(1).scaleb(min(0, int(typed.as_tuple().exponent)))
        return abs(typed - answer) < min(last_digit, abs(answer) / 10)


def _number(response: str) -> float | None:
    try:
        number = float(response)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


@dataclass(frozen=True, eq=False)
class Goal:
    """Something to bring about on the board. It is met while all of its conditions hold."""

    id: str
    prompt: str
    # Each condition's words, and whether it holds. It runs on live values too, as a scene does.
    conditions: Callable[[Values], Mapping[str, Array]] = field(kw_only=True)
    reached_by: Mapping[str, Array] = field(kw_only=True)  # changes to the step's start
    solution: str = field(kw_only=True)
    hint: str = field(default="", kw_only=True)
    counts: bool = field(default=True, kw_only=True)

    def describe(self, response: str) -> str:
        return "?" if response == GAVE_UP else _("A board")

    def mark(self, response: str, board: Board) -> Verdict:
        if response == GAVE_UP:
            return _gave_up(self.solution)
        try:
            values = board.with_late(board.read(response))
        except InputError:
            return unreadable()
        with np.errstate(all="ignore"):
            met = all(self.conditions(values).values())
        return Verdict(True, self.solution) if met else Verdict(False, self.hint, _("Goal not met"))


@dataclass(frozen=True, eq=False)
class Try(Goal):
    """A goal that only invites a move, such as "drag the ◆"."""

    counts: bool = field(default=False, kw_only=True)


Question: TypeAlias = MultipleChoice | Calculation | Goal


def unmarked(text: str) -> str:
    """Text without its Markdown. A lone * belongs to a formula, and stays."""
    text = re.sub(r"`|\*+(?=\S)|(?<=\S)\*+", "", re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", text))
    return re.sub("&#([0-9]{2,3});", lambda code: chr(int(code[1])), text)  # see literal.py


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
        return np.array([self.pick(options) for _place in range(count)], dtype=float)
