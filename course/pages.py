"""What a file in `lessons/` declares as its `page`, and the catalogue of all of them."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from board import Board, Values

from .questions import Calculation, Dice, MultipleChoice, Question
from .snippets import Snippet


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A page in six steps. Its text is Markdown. Saved work refers to `path` and question ids."""

    path: str
    title: str
    menu: str  # its short name
    number: int | None = None  # its place in the course; an optional extra has none
    objectives: Sequence[str]
    misconceptions: Sequence[str]
    question: str
    predict: MultipleChoice
    board: Board
    idea: Callable[[Values], Sequence[str]]  # paragraphs, from the values on the board
    checks: Sequence[Question]
    code: Callable[[Values], Sequence[Snippet]]
    practice: Callable[[Dice], Calculation]
    credit: str = ""

    @property
    def label(self) -> str:
        return f"{self.number} · {self.menu}" if self.number else self.menu

    @property
    def questions(self) -> list[Question]:
        return [self.predict, *self.checks]


@dataclass(frozen=True, kw_only=True)
class Page:
    """Any other page. The home page has an empty path."""

    path: str
    label: str
    order: int
    show: Callable[[], None]
    reads: Sequence[str] = ()  # the kinds of saved work that it needs, besides answers


@cache
def catalogue() -> dict[str, Lesson | Page]:
    """Every page by path. The files are found, not listed, so adding one is all it takes."""
    package = importlib.import_module("lessons")
    names = [found.name for found in pkgutil.iter_modules(package.__path__, "lessons.")]
    pages = [importlib.import_module(name).page for name in names]
    pages.sort(key=lambda page: page.order if isinstance(page, Page) else page.number or 1000)
    by_path = {page.path: page for page in pages}
    if len(by_path) < len(pages):
        raise ValueError("Two files in lessons/ have the same path.")
    return by_path


def lessons() -> dict[str, Lesson]:
    return {path: page for path, page in catalogue().items() if isinstance(page, Lesson)}


def course() -> list[Lesson]:
    """The numbered lessons, in order."""
    return [lesson for lesson in lessons().values() if lesson.number]


def neighbours(lesson: Lesson) -> tuple[Lesson | None, Lesson | None]:
    """The lessons before and after this one. An extra comes after the whole course."""
    order = [None, *course(), *([] if lesson.number else [lesson]), None]
    place = order.index(lesson)
    return order[place - 1], order[place + 1]
