"""A class's work as tables: every answer, and results by learner, by question and by mistake."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import pandas as pd

from app import catalogue
from board import _, links
from course import Lesson, Prediction, examples
from course.activity_lesson import ActivityLesson
from course.attempts import Attempts
from course.literal import as_text
from course.questions import GAVE_UP

from .learners import Learner


@dataclass(frozen=True, order=True)
class Topic:
    """A question, or all of one lesson's practice problems. Topics sort in the course's order."""

    position: tuple[int, str, int]
    cells: dict[str, str] = field(compare=False)


def every_answer(learners: Sequence[Learner]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            **_who(learner, learners),
            **_topic(one).cells,
            _("Asked"): as_text(one.question.prompt),
            _("First answer"): _described(one, one.tries[0]),
            _("Answers given"): " | ".join(_described(one, given) for given in one.tries),
            _("Attempts"): len(one.tries),
            _("Right first time"): one.first_time,
            _("Right in the end"): one.solved,
            _("First mistake"): as_text(one.verdicts[0].mistake),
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
        begun = sorted({one.lesson for one in learner.answers.values()}, key=_order)
        finished = dict.fromkeys(
            str(lesson.number or lesson.name) for lesson in begun if learner.has_finished(lesson)
        )
        rows.append(
            {
                **_who(learner, learners),
                _("Lessons finished"): ", ".join(finished) or _("none"),
                **_results(asked),
                _("Practice right first time"): _share(one.first_time for one in practice),
            }
        )
    return pd.DataFrame(rows)


def homework(learners: Sequence[Learner], activity: ActivityLesson) -> pd.DataFrame:
    """One row for each learner, out of all that was assigned, whether they tried it or not."""
    rows = []
    for learner in learners:
        scored = [one for one in learner.listed if one.is_scored and one.lesson.key == activity.key]
        rows.append(
            {
                _("Student id"): learner.student_id,
                _("Name"): learner.name,
                _("Time (UTC)"): learner.time.replace("T", " ").removesuffix("Z"),
                _("Right first time"): sum(one.first_time for one in scored),
                _("Right in the end"): sum(one.solved for one in scored),
                _("Out of"): len(activity.scored),
                _("Tried"): len(scored),
                _("File"): ", ".join(learner.files[:1]),
            }
        )
    return pd.DataFrame(rows)


def by_question(
    learners: Sequence[Learner], activity: ActivityLesson | None = None
) -> pd.DataFrame:
    """Out of those who answered, or for an activity out of everyone who handed it in."""
    answers: dict[Topic, list[Attempts]] = defaultdict(list)
    if activity:
        answers |= {_topic(Attempts(activity, one, ())): [] for one in activity.scored}
    for learner in learners:
        for one in learner.listed:
            answers[_topic(one)].append(one)
    everyone = len(learners) if activity else 0
    return pd.DataFrame(
        topic.cells | _results(answers[topic], everyone) for topic in sorted(answers)
    )


def commonest_mistakes(learners: Sequence[Learner], most: int = 10) -> pd.DataFrame:
    """A learner who makes one mistake in several practice problems counts once for it."""
    counts: Counter[tuple[Topic, str]] = Counter()
    for learner in learners:
        missed = [one for one in learner.listed if not one.first_time]
        counts.update({(_topic(one), one.verdicts[0].mistake) for one in missed})
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return pd.DataFrame(
        {_("First mistake"): as_text(mistake), _("Learners"): count, **topic.cells}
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
        kind, asked = _("Scored") if one.is_scored else unscored, as_text(question.prompt)
        if isinstance(lesson, ActivityLesson):
            title = f"{place.step.id}. {title}"
            asked = "" if lesson.is_practice(place.step) else asked  # each has their own numbers
    cells = {_("Lesson"): _name(lesson), _("Question"): title, _("Kind"): kind, _("Asked"): asked}
    return Topic((*_order(lesson), position), cells)


def _name(lesson: Lesson) -> str:
    example = links.parse(lesson.variant).get("example")
    return f"{lesson.name} ({examples.named(example).name})" if example else lesson.name


def _order(lesson: Lesson) -> tuple[int, str]:
    """The course's order, with activities at the end."""
    return [*catalogue.course().lessons, lesson.path].index(lesson.path), lesson.key


def _who(learner: Learner, everyone: Sequence[Learner]) -> dict[str, str]:
    ids = {_("Student id"): learner.student_id} if any(one.student_id for one in everyone) else {}
    return ids | {_("Learner"): learner.name, _("File"): ", ".join(learner.files)}


def _is_practice(one: Attempts) -> bool:
    return one.question not in one.lesson.questions


def _described(one: Attempts, response: str) -> str:
    if response == GAVE_UP:
        return one.mark(response).mistake
    return as_text(one.question.describe(response))


def _results(answers: Sequence[Attempts], out_of: int = 0) -> dict[str, str]:
    return {
        _("Right first time"): _share((one.first_time for one in answers), out_of),
        _("Right in the end"): _share((one.solved for one in answers), out_of),
    }


def _share(marks: Iterable[bool], out_of: int = 0) -> str:
    counts = Counter(marks)
    return _("{right} of {all}", right=f"{counts[True]:,}", all=f"{out_of or counts.total():,}")
