"""What a teacher has on screen, and how far the vote on each question has come."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum

from course import Goal, Lesson, Task, progress
from course.lesson import Place


class Stage(StrEnum):
    OPEN = "open"
    BEST = "best"  # the best boards are named, and the race goes on
    CLOSED = "closed"
    RESULTS = "results"
    ANSWER = "answer"


def stages(task: Task) -> list[Stage]:
    """Those that the clicker goes through."""
    if not isinstance(task.question, Goal):
        return [Stage.OPEN, Stage.CLOSED, Stage.RESULTS, Stage.ANSWER]
    if not task.crowd:
        return [Stage.OPEN, Stage.ANSWER]
    return [Stage.OPEN, Stage.BEST, *([Stage.RESULTS] if task.crowd.average else []), Stage.ANSWER]


@dataclass(frozen=True)
class Poll:
    round: int = 1
    stage: Stage = Stage.OPEN

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.BEST)

    def moved(self, task: Task, by: int) -> "Poll | None":
        """After Next or Back, or None if that leaves the question. A seen answer stays seen."""
        order = stages(task)
        if self.stage not in order[:-1] or (by < 0 and self.stage == Stage.OPEN):
            return None
        if by < 0 and not isinstance(task.question, Goal):
            return Poll(self.round + 1)
        return replace(self, stage=order[order.index(self.stage) + by])


def question_key(place: Place) -> str:
    question = place.task.question
    return progress.answer_key(place.lesson, question) if question else ""


@dataclass(frozen=True)
class Showing:
    lesson: str = ""  # its key
    position: str = ""  # empty while the teacher shows a board of their own
    question: str = ""  # its key
    own_pace: bool = False
    # The path and variant of each lesson shown so far, by its key.
    lessons: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    polls: Mapping[str, Poll] = field(default_factory=dict)  # by the question's key

    def poll(self, question: str) -> Poll:
        return self.polls.get(question, Poll())

    def takes_vote(self, question: str, round: int) -> bool:
        poll = self.poll(question)
        return (question, round) == (self.question, poll.round) and poll.is_open

    def at(self, lesson: Lesson, place: Place | None) -> "Showing":
        return replace(
            self,
            lesson=lesson.key,
            position=place.position if place else "",
            question=question_key(place) if place else "",
            lessons={**self.lessons, lesson.key: (lesson.path, lesson.variant)},
        )

    def with_poll(self, question: str, poll: Poll) -> "Showing":
        return replace(self, polls={**self.polls, question: poll})

    def write(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def read(cls, text: str) -> "Showing":
        found = json.loads(text)
        lessons = {key: tuple(address) for key, address in found["lessons"].items()}
        polls = {
            key: Poll(one["round"], Stage(one["stage"])) for key, one in found["polls"].items()
        }
        return cls(**found | {"lessons": lessons, "polls": polls})
