"""Finds the lessons: those in `lessons/`, and any in a folder of the host's own."""

import importlib
import os
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import lessons
from board import _, links
from board.language import cached_by_language
from course import Example, Lesson, examples, houses
from course.activity import decode
from course.activity_lesson import PATH, ActivityLesson, compiled
from course.example import USUAL
from course.outline import Course
from course.plans import PLANS
from metrics import InputError

from . import lesson_files

FOLDER_VARIABLE = "MSELAB_LESSONS"  # set by `mselab --lessons`
# Any visitor can send a new example. Its lessons take about 5 MB once all have been opened.
MOST_EXAMPLES = 12
MOST_ACTIVITIES = 24  # each may keep an example's lessons in memory


def course(example: str = "") -> Course:
    """The course on the example that the text names. Raises `InputError` if it names none."""
    return _usual() if example in ("", USUAL) else _following(example)


def lesson_at(path: str, address: Mapping[str, str]) -> Lesson:
    """The variant of a lesson that an address asks for. Raises `InputError` if there is none."""
    if path == PATH:
        return activity(address.get("a", ""))
    if path not in course().lessons:
        raise InputError(_("This course has no such lesson."))
    return course(address.get("example", "")).lessons[path]


def saved_variant(key: str, variant: str) -> Lesson | None:
    """The lesson whose work is saved under that key, from the variant that was saved with it."""
    try:
        lesson = lesson_at(key.rpartition("--")[0], links.parse(variant))
    except InputError:
        return None
    return lesson if lesson.key == key else None


@cached_by_language(MOST_ACTIVITIES)
def activity(code: str) -> ActivityLesson:
    """The activity that a link's `a` holds or names. Raises `InputError` if it is damaged."""
    found = PLANS.get(code) or decode(code)
    return compiled(found, course(found.example), f"a={code}")


def after(lesson: Lesson) -> Lesson | None:
    """The next lesson, on the same example."""
    return course(links.parse(lesson.variant).get("example", "")).after(lesson)


@cached_by_language(None)
def _usual() -> Course:
    return Course(lesson for _make, lesson in _usual_lessons())


@cached_by_language(MOST_EXAMPLES)
def _following(text: str) -> Course:
    """A lesson that does not follow the example is the usual one, and so is the work done in it."""
    example = examples.named(text)
    return Course(
        replace(make(example), variant=example.variant) if usual.follows(example) else usual
        for make, usual in _usual_lessons()
    )


@cached_by_language(None)
def _usual_lessons() -> list[tuple[Callable[[Example], Lesson], Lesson]]:
    return [(make, make(houses.EXAMPLE)) for make in _makers()]


@cache
def _makers() -> list[Callable[[Example], Lesson]]:
    """Each file's `lesson` function. Files are found, not listed, so adding one is all it takes."""
    names = [found.name for found in pkgutil.iter_modules(lessons.__path__, "lessons.")]
    makers = [importlib.import_module(name).lesson for name in names]
    if folder := os.environ.get(FOLDER_VARIABLE):
        makers += map(lesson_files.maker, lesson_files.in_folder(Path(folder)))
    return makers
