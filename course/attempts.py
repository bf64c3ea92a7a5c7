"""One learner's responses to one question, and all that follows from them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .lesson import Lesson
from .questions import GAVE_UP, Prediction, Question, Verdict

AGAIN = "!"  # stands between the responses where the learner opened the question again
MOST_RESPONSES = 20


def read_responses(entry: str | None) -> list[str]:
    """The responses in a saved entry, oldest first. A damaged entry counts as none."""
    try:
        responses = json.loads(entry or "[]")
    except (ValueError, RecursionError):
        return []
    return [r for r in responses if isinstance(r, str)] if isinstance(responses, list) else []


def is_scored(question: Question) -> bool:
    return question.counts and not isinstance(question, Prediction)


def merge(ours: Sequence[str], theirs: Sequence[str], right: Callable[[str], bool]) -> list[str]:
    """Two histories as one, in which nothing solved is unsolved and no first try is better."""
    if not ours or not theirs:
        return [*ours, *theirs]
    # A wrong first try goes first. Of two histories that start alike, the longer one does.
    first, second = sorted([ours, theirs], key=lambda one: (right(one[0]), -len(one)))
    merged = [*first, *(response for response in second if response not in {*first, AGAIN})]
    # A question that is solved here is not opened again by a file.
    while any(map(right, _latest_round(ours))) and not any(map(right, _latest_round(merged))):
        merged.pop()
    return _shortened(merged, right)


def _latest_round(responses: Sequence[str]) -> Sequence[str]:
    start = max((i + 1 for i, response in enumerate(responses) if response == AGAIN), default=0)
    return responses[start:]


def _shortened(responses: list[str], right: Callable[[str], bool]) -> list[str]:
    """Keeps the first try, the first right one, the last AGAIN and the latest responses."""
    if len(responses) <= MOST_RESPONSES:
        return responses
    kept = {0, next((i for i, one in enumerate(responses) if right(one)), 0)}
    kept.add(max((i for i, one in enumerate(responses) if one == AGAIN), default=0))
    kept.update(range(len(responses) + len(kept) - MOST_RESPONSES, len(responses)))
    return [responses[i] for i in sorted(kept)]


@dataclass(frozen=True)
class Attempts:
    lesson: Lesson
    question: Question
    responses: Sequence[str]

    def mark(self, response: str) -> Verdict:
        return self.lesson.mark(self.question, response)

    def is_right(self, response: str) -> bool:
        return self.mark(response).right

    @cached_property
    def tries(self) -> list[str]:
        """Every response. The same one twice running is one try."""
        pairs = zip([AGAIN, *self.responses], self.responses, strict=False)
        return [response for before, response in pairs if response not in (before, AGAIN)]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [self.mark(response) for response in self.tries]

    @property
    def round(self) -> int:
        """How often the question has been opened again."""
        return self.responses.count(AGAIN)

    @cached_property
    def current(self) -> "Attempts":
        """The responses since the question was last opened."""
        return replace(self, responses=_latest_round(self.responses)) if self.round else self

    @cached_property
    def closing(self) -> str | None:
        """The response that closed the question, or None while it is open."""
        tries = self.current.tries
        if isinstance(self.question, Prediction):
            return next(iter(tries), None)
        return next(filter(self.is_right, tries), GAVE_UP if GAVE_UP in tries else None)

    @property
    def is_scored(self) -> bool:
        return is_scored(self.question)

    @property
    def first_time(self) -> bool:
        return bool(self.verdicts) and self.verdicts[0].right

    @property
    def solved(self) -> bool:
        return any(verdict.right for verdict in self.verdicts)

    @property
    def done(self) -> bool:
        """A question that is not scored is done once it is closed, right or not."""
        return self.solved or (not self.is_scored and self.closing is not None)

    @property
    def missed(self) -> bool:
        return self.is_scored and bool(self.tries) and not self.first_time

    @property
    def to_revisit(self) -> bool:
        """Missed at first, and not yet right at once on a later visit."""
        return self.missed and not self.current.first_time

    def plus(self, response: str) -> list[str]:
        """The responses after one more, if the question can take it."""
        if response == AGAIN:
            taken = bool(self.current.tries) and not isinstance(self.question, Prediction)
        else:
            taken = self.closing is None and response not in self.responses[-1:]
        return _shortened([*self.responses, *([response] if taken else [])], self.is_right)
