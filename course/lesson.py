"""A lesson: the model that the guided page, Explore and the projector all show."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from board import Board, Values
from board.language import ENGLISH, language, speaking

from .example import Example
from .glossary import Term
from .questions import Calculation, Dice, Goal, Question, Verdict, unreadable
from .snippets import Snippet
from .steps import LessonStep, Task


@dataclass(frozen=True, kw_only=True, eq=False)
class Lesson:
    """Its text is Markdown. Saved work refers to `path`, and to step and question ids."""

    path: str
    title: str
    menu: str  # its short name
    number: int | None = None  # its place in the course; an optional extra has none
    part: int | None = None
    objectives: Sequence[str]
    misconceptions: Sequence[str]
    terms: Sequence[Term] = ()  # those that it introduces
    board: Board  # the whole of it, as Explore shows it
    steps: Sequence[LessonStep]
    idea: Callable[[Values], Sequence[str]]  # paragraphs under Explore, from the values there
    code: Callable[[Values], Sequence[Snippet]]
    practice: Callable[[Dice], Calculation]
    credit: str = ""
    # Whether it can be made from that example. If not, it is made from the houses.
    follows: Callable[[Example], bool] = lambda example: False
    # The part of an address that picks this lesson over the usual one, such as "example=crops".
    variant: str = ""

    @cached_property
    def key(self) -> str:
        """What its work is saved under, so that answers to two variants never mix."""
        digest = hashlib.sha256(self.variant.encode()).hexdigest()[:12]
        return f"{self.path}--{digest}" if self.variant else self.path

    def at(self, query: str) -> str:
        """That query, made to open this variant."""
        return "&".join(filter(None, [query, self.variant]))

    def with_values(self, link: str) -> str:
        """The same for a board's link, whose version has to stay at its end."""
        return "&".join(filter(None, [self.variant, link]))

    @property
    def label(self) -> str:
        return f"{self.number} · {self.menu}" if self.number else self.menu

    @property
    def name(self) -> str:
        """Text for a heading or a table, and never for Markdown: an activity's is a teacher's."""
        return self.label

    def snippets(self, values: Values) -> list[Snippet]:
        """Its code, which is the same in every language, under titles in the learner's own."""
        titled = self.code(values)
        if language() == ENGLISH:
            return list(titled)
        with speaking(ENGLISH):
            code = self.code(values)
        return [replace(one, text=english.text) for one, english in zip(titled, code, strict=True)]

    def for_learner(self, entries: Mapping[str, str]) -> "Lesson":
        """As whoever saved these entries gets it. Only an activity differs between learners."""
        return self

    @cached_property
    def places(self) -> list["Place"]:
        """Every screen of the guided lesson, in order."""
        return [Place(self, step, task) for step in self.steps for task in step.tasks]

    @property
    def questions(self) -> list[Question]:
        return [place.task.question for place in self.places if place.task.question]

    def find(self, query: Mapping[str, str]) -> "Place | None":
        """The place that an address names, by its question or else by its step."""
        asked = [p for p in self.places if (q := p.task.question) and q.id == query.get("ask")]
        return next(iter(asked or [p for p in self.places if p.step.id == query.get("step")]), None)

    def place_of(self, question: Question) -> "Place":
        return next(place for place in self.places if place.task.question is question)

    def mark(self, question: Question, response: str) -> Verdict:
        board = self.board
        if isinstance(question, Goal):
            # The lesson's own limits, since a stored board may be outside those of the step.
            task = self.place_of(question).task
            board = task.whole or board
            board = replace(board, inputs={**task.inputs, **board.inputs})
        try:
            return question.mark(response, board)
        except (IndexError, ValueError):  # a board without the rows that the goal is about
            return unreadable()


@dataclass(frozen=True, eq=False)
class Place:
    """One task of one step."""

    lesson: Lesson
    step: LessonStep
    task: Task

    @property
    def id(self) -> str:
        return self.task.question.id if self.task.question else self.step.id

    @property
    def name(self) -> str:
        """The step's title, with the task's number if it has several."""
        title, tasks = self.step.title, self.step.tasks
        return f"{title} ({tasks.index(self.task) + 1})" if len(tasks) > 1 else title

    @property
    def text(self) -> str:
        return self.task.text or self.step.text

    @property
    def query(self) -> str:
        return self.lesson.at(self.position)

    @property
    def position(self) -> str:
        """The query without the lesson's variant."""
        first = self.task is self.step.tasks[0]
        return f"step={self.step.id}" if first else f"step={self.step.id}&ask={self.id}"

    def moved(self, by: int) -> "Place | None":
        places = self.lesson.places
        index = places.index(self) + by
        return places[index] if 0 <= index < len(places) else None

    def board(self, revealed: bool) -> Board:
        return (self.task.own_boards or self._boards)[revealed]

    @property
    def solution_link(self) -> str:
        """The board that meets this place's goal."""
        goal = self.task.question
        return self.board(True).link(**(goal.reached_by if isinstance(goal, Goal) else {}))

    @cached_property
    def _boards(self) -> list[Board]:
        return [self.task.board(self.lesson.board, revealed) for revealed in (False, True)]
