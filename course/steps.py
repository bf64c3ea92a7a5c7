"""A lesson's steps: a few sentences and one task, beside the picture that shows them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from board import Board, Grid, Part, Readout, Values, _
from board.inputs import Input
from board.parts import Checklist
from board.scene import Scene
from board.text import TEACHING_DIGITS
from metrics.formulas import Array

from .questions import Goal, Question


@dataclass(frozen=True, eq=False)
class Crowd:
    """Draws a live class's boards on the teacher's, and ranks them.

    In each chart, the first mark in `role` is drawn once for every learner.
    """

    inputs: Sequence[str]  # the numbers that a learner sets
    score: Callable[[Values], Readout]  # lower is better; like a scene, it gets `v.revealed`
    average: bool = field(default=True, kw_only=True)  # whether their mean is a board worth showing
    role: str = field(default="predicted", kw_only=True)


@dataclass(frozen=True, eq=False)
class Task:
    """A question and its picture. The scene's `v.revealed` is False until it has been answered."""

    question: Question | None
    scene: Scene | None  # None for a question with no picture
    start: Mapping[str, Array] = field(default_factory=dict, kw_only=True)
    # Inputs that only this picture has, or the lesson's own with other limits.
    inputs: Mapping[str, Input] = field(default_factory=dict, kw_only=True)
    text: str = field(default="", kw_only=True)  # in place of the step's, for a later task
    crowd: Crowd | None = field(default=None, kw_only=True)  # for a goal
    whole: Board | None = field(default=None, kw_only=True)  # its own lesson's, in an activity

    @cached_property
    def own_boards(self) -> list[Board]:
        """Covered and revealed. They are kept here, since every learner's activity shares them."""
        return [self.board(self.whole, shown) for shown in (False, True)] if self.whole else []

    def board(self, whole: Board, revealed: bool) -> Board:
        """This task's part of the lesson's `whole` board."""
        inputs = {**whole.inputs, **self.inputs}
        if unknown := set(self.start) - set(inputs):
            raise ValueError(f"The board has no input called {', '.join(sorted(unknown))}.")
        inputs |= {name: inputs[name].starting_at(value) for name, value in self.start.items()}

        def scene(v: Values) -> list[Part]:
            drawn = self.scene(Values(**vars(v), revealed=revealed)) if self.scene else []
            parts = [_rounded(part) for part in drawn]
            if isinstance(self.question, Goal):
                conditions = list(self.question.conditions(v).items())
                parts.append(Checklist(conditions, (_("Goal:"), _("Done:"))))
            return parts

        return replace(whole, inputs=inputs, scene=scene, guided=True)


def _rounded(part: Part) -> Part:
    if isinstance(part, Readout):
        return replace(part, digits=min(part.digits, TEACHING_DIGITS))
    if isinstance(part, Grid):
        rows = [[c if isinstance(c, str) else _rounded(c) for c in row] for row in part.rows]
        return replace(part, rows=rows)  # type: ignore[arg-type]
    return part


class LessonStep:
    """One idea. Its tasks, if it has several, are shown one after another."""

    def __init__(self, id: str, title: str, text: str, task: Task, *more: Task) -> None:
        self.id, self.title, self.text, self.tasks = id, title, text, (task, *more)


def recap(lines: Sequence[str], formula: str, task: Task) -> LessonStep:
    """A lesson's last step. `formula` is LaTeX."""
    text = "\n".join(f"- {line}" for line in lines)
    return LessonStep("recap", _("What you have learned"), f"{text}\n\n$$\n{formula}\n$$", task)
