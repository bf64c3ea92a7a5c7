"""A class's work as tables: every answer, and results by learner, by question and by mistake."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pandas as pd

from app import catalogue
from board import _
from course import Prediction, progress
from course.attempts import Attempts
from course.questions import GAVE_UP, unmarked

from .learners import Learner


@dataclass(frozen=True, order=True)
class Topic:
    """A question, or all of one lesson's practice problems. Topics sort in the course's order."""

    position: tuple[int, int]
    cells: dict[str, str] = field(compare=False)


def every_answer(learners: Sequence[Learner]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            _("Learner"): learner.name,
            _("File"): ", ".join(learner.files),
            **_topic(one).cells,
            _("Asked"): unmarked(one.question.prompt),
            _("First answer"): _described(one, one.tries[0]),
            _("Answers given"): " | ".join(_described(one, given) for given in one.tries),
            _("Attempts"): len(one.tries),
            _("Right first time"): one.first_time,
            _("Right in the end"): one.solved,
            _("First mistake"): unmarked(one.verdicts[0].mistake),
        }
        for learner in learners
        for one in sorted(learner.listed, key=_topic)
    )


def by_learner(learners: Sequence[Learner]) -> pd.DataFrame:
    rows = []
    for learner in learners:
        scored = [one for one in learner.listed if one.is_scored]
        practice = [one for one in scored if _is_practice(one)]
        asked = [one for one in scored if not _is_practice(one)]
        entries = {key: json.dumps(one.responses) for key, one in learner.answers.items()}
        finished = [
            str(lesson.number or lesson.menu)
            for lesson in catalogue.course().lessons.values()
            if progress.is_finished(entries, lesson)
        ]
        rows.append(
            {
                _("Learner"): learner.name,
                _("File"): ", ".join(learner.files),
                _("Lessons finished"): ", ".join(finished) or _("none"),
                **_results(asked),
                _("Practice right first time"): _share(one.first_time for one in practice),
            }
        )
    return pd.DataFrame(rows)


def by_question(learners: Sequence[Learner]) -> pd.DataFrame:
    answers = defaultdict(list)
    for learner in learners:
        for one in learner.listed:
            answers[_topic(one)].append(one)
    return pd.DataFrame(topic.cells | _results(answers[topic]) for topic in sorted(answers))


def commonest_mistakes(learners: Sequence[Learner], most: int = 10) -> pd.DataFrame:
    """A learner who makes one mistake in several practice problems counts once for it."""
    counts: Counter[tuple[Topic, str]] = Counter()
    for learner in learners:
        missed = [one for one in learner.listed if not one.first_time]
        counts.update({(_topic(one), one.verdicts[0].mistake) for one in missed})
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return pd.DataFrame(
        {_("First mistake"): unmarked(mistake), _("Learners"): count, **topic.cells}
        for (topic, mistake), count in ranked[:most]
    )


def _topic(one: Attempts) -> Topic:
    lesson, question = one.lesson, one.question
    if _is_practice(one):
        position, title, kind, asked = len(lesson.places), _("Practice"), _("Practice"), ""
    else:
        place = lesson.place_of(question)
        position, title = lesson.places.index(place), place.name
        unscored = _("Prediction") if isinstance(question, Prediction) else _("Not scored")
        kind, asked = _("Scored") if one.is_scored else unscored, unmarked(question.prompt)
    cells = {_("Lesson"): lesson.label, _("Question"): title, _("Kind"): kind, _("Asked"): asked}
    return Topic((list(catalogue.course().lessons).index(lesson.path), position), cells)


def _is_practice(one: Attempts) -> bool:
    return one.question not in one.lesson.questions


def _described(one: Attempts, response: str) -> str:
    if response == GAVE_UP:
        return one.mark(response).mistake
    return unmarked(one.question.describe(response))


def _results(answers: Sequence[Attempts]) -> dict[str, str]:
    return {
        _("Right first time"): _share(one.first_time for one in answers),
        _("Right in the end"): _share(one.solved for one in answers),
    }


def _share(marks: Iterable[bool]) -> str:
    counts = Counter(marks)
    return _("{right} of {all}", right=f"{counts[True]:,}", all=f"{counts.total():,}")
