"""What a class's answers add up to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from board import Readout, Values
from course import MultipleChoice
from course.attempts import Attempts
from course.lesson import Place
from course.questions import Verdict

from .store import OWN_PACE, Answer

Votes: TypeAlias = Mapping[int, str]  # each learner's response, by their number


def rounds(answers: Sequence[Answer]) -> dict[int, Votes]:
    """The rounds in which anyone voted, in order."""
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for answer in answers:
        if answer.round != OWN_PACE:
            found[answer.round][answer.learner] = answer.response
    return dict(sorted(found.items()))


@lru_cache(maxsize=4096)  # the projector asks again after every vote
def verdict(place: Place, response: str) -> Verdict:
    assert place.task.question
    return place.lesson.mark(place.task.question, response)


@dataclass(frozen=True)
class Group:
    """Learners who chose one option, or whose numbers show one mistake."""

    responses: Sequence[str]  # the commonest first
    verdict: Verdict
    counts: list[int]  # one for each round


def groups(place: Place, shown: Sequence[Votes]) -> list[Group]:
    """Options keep their order. Numbers go by count, so that the order does not tell the answer."""
    question = place.task.question
    given = [Counter(votes.values()) for votes in shown]
    alike: dict[str, list[str]] = defaultdict(list)
    if isinstance(question, MultipleChoice):
        alike |= {option.id: [option.id] for option in question.options}
    else:
        for response, _count in sum(given, Counter()).most_common():
            alike[verdict(place, response).mistake].append(response)
    found = [
        Group(same, verdict(place, same[0]), [sum(round[one] for one in same) for round in given])
        for same in alike.values()
    ]
    if not isinstance(question, MultipleChoice):
        found.sort(key=lambda group: group.counts[::-1], reverse=True)
    return found


@dataclass(frozen=True)
class Entry:
    """One board in a race, and everyone who has it."""

    values: tuple[float, ...]  # of the crowd's inputs
    score: float
    learners: Sequence[int]


@dataclass(frozen=True)
class Race:
    place: Place
    revealed: bool
    entries: Sequence[Entry]  # the lowest score first

    @classmethod
    def of(cls, place: Place, votes: Votes, revealed: bool) -> "Race":
        alike = defaultdict(list)
        for learner, response in votes.items():
            alike[_values(place, response)].append(learner)
        entries = [
            Entry(values, float(_score(place, values, revealed).value), learners)
            for values, learners in alike.items()
        ]
        return cls(place, revealed, sorted(entries, key=lambda entry: entry.score))

    @property
    def label(self) -> str:
        return _score(self.place, self.entries[0].values, self.revealed).label

    @property
    def everyone(self) -> list[Entry]:
        """Once for each learner."""
        return [entry for entry in self.entries for _learner in entry.learners]

    @property
    def mean_score(self) -> float:
        return float(np.mean([entry.score for entry in self.everyone]))

    @property
    def average(self) -> Entry:
        values = tuple(np.mean([entry.values for entry in self.everyone], axis=0).tolist())
        return Entry(values, float(_score(self.place, values, self.revealed).value), [])


@lru_cache(maxsize=4096)
def _values(place: Place, response: str) -> tuple[float, ...]:
    assert place.task.crowd
    board = place.board(True).read(response)
    return tuple(float(getattr(board, name)) for name in place.task.crowd.inputs)


@lru_cache(maxsize=4096)
def _score(place: Place, values: tuple[float, ...], revealed: bool) -> Readout:
    """All other inputs are the step's own, so everyone is scored on the same data."""
    assert place.task.crowd
    inputs, crowd = place.board(revealed).inputs, place.task.crowd
    given = {name: field.value for name, field in inputs.items()}
    given |= zip(crowd.inputs, values, strict=True)
    given = {name: np.array(value, float)[()] for name, value in given.items()}
    return crowd.score(Values(**given, revealed=revealed))


class ClassAttempts(Attempts):
    """A learner can vote again after a right vote, so only the last one says how they ended."""

    @property
    def solved(self) -> bool:
        return self.verdicts[-1].right
