"""An activity as a lesson, so that every view of a lesson can show it."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from board import Board, _, show
from board.links import exact
from metrics import InputError

from .activity import Activity, ChosenStep, FromLesson, Item, OwnChoice, OwnNumber, Practice
from .attempts import Attempts, is_scored, read_responses
from .lesson import Lesson
from .literal import literal
from .outline import Course
from .progress import SEED
from .questions import Calculation, Dice, Goal, MultipleChoice, Option, Question
from .steps import LessonStep, Task

PATH = "activity"
HAND_IN = "hand-in"  # the id of a homework's last step


@dataclass(frozen=True, kw_only=True, eq=False)
class ActivityLesson(Lesson):
    """Step n is the activity's item n. Its practice problems are the same for everyone."""

    activity: Activity
    course: Course  # that its steps come from

    @property
    def name(self) -> str:
        return self.activity.title

    def is_practice(self, step: LessonStep) -> bool:
        return isinstance(self.activity.items[self.steps.index(step)], Practice)

    @property
    def scored(self) -> list[Question]:
        """The questions that a result is out of."""
        return list(filter(is_scored, self.questions))

    def for_learner(self, entries: Mapping[str, str]) -> "ActivityLesson":
        """As homework: with the practice problems of whoever saved these entries, and a hand-in."""
        steps = [
            self._own_problem(step, item, entries) if isinstance(item, Practice) else step
            for step, item in zip(self.steps, self.activity.items, strict=False)
        ]
        last = LessonStep(HAND_IN, _("Hand in your work"), "", Task(None, None))
        return replace(self, steps=[*steps, last])

    def _own_problem(
        self, step: LessonStep, item: Practice, entries: Mapping[str, str]
    ) -> LessonStep:
        """A problem that was answered keeps its numbers, in whichever browser that was."""
        skill, start = self.course.lessons[item.lesson], f"answer/{self.key}/{step.id}-"
        seeds = [key.removeprefix(start) for key in entries if key.startswith(start)]
        seeds = [seed for seed in seeds if re.fullmatch("[0-9]{1,9}", seed)]

        def progress(seed: str) -> tuple[bool, bool, bool, str]:
            responses = read_responses(entries[start + seed])
            one = Attempts(skill, skill.practice(Dice(int(seed))), responses)
            return one.solved, bool(one.tries), one.missed, seed

        fresh = _seed(self.variant, step.id, entries.get(SEED, ""))
        return _practice(step.id, skill, int(max(seeds, key=progress, default=fresh)))


def compiled(activity: Activity, course: Course, variant: str) -> ActivityLesson:
    """Raises `InputError` if the course lacks one of its steps."""
    if not activity.items:
        raise InputError(_("It has no steps."))
    steps = [
        step_of(item, number, course, variant) for number, item in enumerate(activity.items, 1)
    ]
    used = [course.lessons[one.lesson] for one in activity.items if isinstance(one, ChosenStep)]
    credits = (sentence for lesson in used for sentence in re.split(r"(?<=\.) ", lesson.credit))
    return ActivityLesson(
        path=PATH,
        variant=variant,
        title=literal(activity.title),
        menu=_("Activity"),
        objectives=(),
        misconceptions=(),
        board=Board({}, lambda v: []),
        steps=steps,
        idea=lambda v: [],
        code=lambda v: [],
        practice=course.numbered[0].practice,
        credit=" ".join(dict.fromkeys(filter(None, credits))),
        activity=activity,
        course=course,
    )


def step_of(item: Item, number: int, course: Course, variant: str = "") -> LessonStep:
    """Its ids start with its number, since two lessons may use the same ones."""
    id = str(number)
    if not isinstance(item, FromLesson):
        return LessonStep(id, _("Your teacher asks"), "", Task(_own_question(id, item), None))
    lesson = course.lessons.get(item.lesson)
    if lesson and not isinstance(item, ChosenStep):
        return _practice(id, lesson, _seed(variant, id))
    for step in lesson.steps if lesson else ():
        if lesson and isinstance(item, ChosenStep) and step.id == item.step:
            tasks = [_borrowed(task, id, lesson) for task in step.tasks]
            return LessonStep(id, step.title, step.text, *tasks)
    raise InputError(_("This course does not have its step {number}.", number=number))


def minutes(item: Item, step: LessonStep) -> float:
    """The teacher's own figure, or else one for each task, and two where there is work to do."""
    slow = [
        isinstance(task.question, Calculation | Goal) and task.question.counts
        for task in step.tasks
    ]
    return item.minutes or len(slow) + sum(slow)


def _borrowed(task: Task, id: str, lesson: Lesson) -> Task:
    question = task.question and replace(task.question, id=f"{id}-{task.question.id}")
    return replace(task, question=question, whole=lesson.board)


def _seed(*sources: str) -> int:
    return int(hashlib.sha256(repr(sources).encode()).hexdigest(), 16) % 10**9


def _practice(id: str, skill: Lesson, seed: int) -> LessonStep:
    """The seed is in the question's id, so an answer is never marked against other numbers."""
    question = replace(skill.practice(Dice(seed)), id=f"{id}-{seed}")
    return LessonStep(id, _("Practice: {skill}", skill=skill.menu), "", Task(question, None))


class _OwnCalculation(Calculation):
    @property
    def solution(self) -> str:
        """With every digit that the teacher typed."""
        answer = _("**The answer is {answer}.**", answer=show(self.answer, 15))
        return f"{answer} {self.working}"

    def _is_answer(self, number: float) -> bool:
        """Within the teacher's margin and no more, however large the answer is."""
        return abs(Decimal(exact(number)) - Decimal(exact(self.answer))) <= self.tolerance


def _own_question(id: str, item: Item) -> MultipleChoice | Calculation:
    assert isinstance(item, OwnChoice | OwnNumber)
    prompt, hint, feedback = (literal(t.strip()) for t in (item.prompt, item.hint, item.feedback))
    if isinstance(item, OwnChoice):
        options = [
            Option(
                str(n),
                literal(text.strip()),
                feedback if n == item.right else hint,
                n == item.right,
            )
            for n, text in enumerate(item.options)
        ]
        return MultipleChoice(f"{id}-own", prompt, options)
    margin = item.within * (1 + 1e-9)  # in binary, a margin of 0.3 is just under 0.3
    return _OwnCalculation(
        f"{id}-own",
        prompt,
        answer=item.answer,
        mistakes=(),
        hint=hint,
        working=feedback,
        tolerance=margin,
    )
