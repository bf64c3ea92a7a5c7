"""Saved answers, and what they add up to. docs/formats.md describes the entries."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from .pages import Lesson, lessons
from .questions import Calculation, Dice, Question, Verdict

MOST_ATTEMPTS = 20

Entries = Mapping[str, str]


def answer_key(lesson: Lesson, question: Question) -> str:
    return f"answer/{lesson.path}/{question.id}"


def practice_key(lesson: Lesson, seed: int) -> str:
    return f"practice/{lesson.path}/{seed}"


def attempts(entries: Entries, key: str) -> list[str]:
    """The responses given so far, oldest first. A damaged entry counts as none."""
    try:
        responses = json.loads(entries.get(key, "[]"))
    except (ValueError, RecursionError):
        return []
    return [r for r in responses if isinstance(r, str)] if isinstance(responses, list) else []


def entry(responses: Sequence[str]) -> str:
    """The first attempts matter to a teacher and the last to the learner, so those are kept."""
    return json.dumps([*responses[:-1][: MOST_ATTEMPTS - 1], *responses[-1:]])


@dataclass(frozen=True)
class Result:
    """One learner's attempts at one question, marked afresh."""

    lesson: Lesson
    question: Question
    verdicts: Sequence[Verdict]

    @property
    def is_prediction(self) -> bool:
        return self.question is self.lesson.predict

    @property
    def first_time(self) -> bool:
        return bool(self.verdicts) and self.verdicts[0].right

    @property
    def done(self) -> bool:
        """A prediction only has to be made; any other question has to be got right."""
        return any(verdict.right or self.is_prediction for verdict in self.verdicts)

    @property
    def missed(self) -> bool:
        return bool(self.verdicts) and not self.first_time and not self.is_prediction


def result(entries: Entries, key: str, lesson: Lesson, question: Question) -> Result:
    return Result(
        lesson, question, [question.mark(r, lesson.board) for r in attempts(entries, key)]
    )


def lesson_results(entries: Entries, lesson: Lesson) -> list[Result]:
    return [result(entries, answer_key(lesson, q), lesson, q) for q in lesson.questions]


def problem(lesson: Lesson, seed: int) -> Calculation:
    return lesson.practice(Dice(seed))


def practice_problem(key: str) -> tuple[Lesson, int] | None:
    """The lesson and seed in a `practice_key`."""
    found = re.fullmatch(r"practice/(.+)/([0-9]{1,15})", key)
    lesson = found and lessons().get(found[1])
    return (lesson, int(found[2])) if found and lesson else None


def practice_results(entries: Entries) -> Iterator[Result]:
    for key in entries:
        if found := practice_problem(key):
            yield result(entries, key, found[0], problem(*found))
