"""Where answers are saved, and what they add up to. docs/formats.md describes the entries."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeAlias

from .attempts import Attempts, read_responses
from .lesson import Lesson
from .outline import Course
from .questions import Dice, Question

Entries: TypeAlias = Mapping[str, str]
Edit: TypeAlias = Callable[[str | None], str]  # an entry's new text, from its old one if any

LAST_LESSON = "place/lesson"  # holds the path of the lesson that was open last
SEED = "place/seed"  # holds the number that makes a homework's practice problems this learner's


def answer_key(lesson: Lesson, question: Question) -> str:
    return f"answer/{lesson.key}/{question.id}"


def practice_key(lesson: Lesson, seed: int) -> str:
    return f"practice/{lesson.key}/{seed}"


def place_key(lesson: Lesson) -> str:
    return f"{LAST_LESSON}/{lesson.key}"


def variant_key(lesson: Lesson) -> str:
    """Holds `lesson.variant`, without which the lesson's answers could not be marked."""
    return f"variant/{lesson.key}"


def attempts(entries: Entries, lesson: Lesson, question: Question) -> Attempts:
    return Attempts(lesson, question, read_responses(entries.get(answer_key(lesson, question))))


def lesson_attempts(entries: Entries, lesson: Lesson) -> list[Attempts]:
    """For the questions that count toward finishing the lesson."""
    return [attempts(entries, lesson, q) for q in lesson.questions if q.counts]


def is_finished(entries: Entries, lesson: Lesson) -> bool:
    return all(one.done for one in lesson_attempts(entries, lesson))


def attempts_at(
    course: Course, entries: Entries, key: str, variants: Mapping[str, Lesson] | None = None
) -> Attempts | None:
    """For the question or problem that a key names, if the course or one of `variants` has it."""
    found = re.fullmatch(r"(answer|practice)/([^/]+)/([^/]+)", key)
    if not found or not (lesson := (variants or {}).get(found[2]) or course.lessons.get(found[2])):
        return None
    question: Question | None = None
    if found[1] == "answer":
        question = next((one for one in lesson.questions if one.id == found[3]), None)
    elif re.fullmatch("[0-9]{1,15}", found[3]):
        question = lesson.practice(Dice(int(found[3])))
    return Attempts(lesson, question, read_responses(entries.get(key))) if question else None


def practice_record(course: Course, entries: Entries) -> list[tuple[str, bool]]:
    """For each practice problem tried: its lesson's path, and whether it was right at once."""
    keys = (key for key in entries if key.startswith("practice/"))
    return list(filter(None, (_first_try(course, key, entries[key]) for key in keys)))


@lru_cache(50_000)  # or each new problem would wait for all the old ones to be made and marked
def _first_try(course: Course, key: str, entry: str) -> tuple[str, bool] | None:
    one = attempts_at(course, {key: entry}, key)
    return (one.lesson.path, one.first_time) if one and one.tries else None
