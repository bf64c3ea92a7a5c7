"""An activity's steps in words, for its teacher."""

import html

from app import catalogue
from board import show
from board.language import plural
from course import Lesson, LessonStep
from course.activity import Activity, ChosenStep, Item, OwnQuestion
from course.activity_lesson import minutes, step_of
from course.attempts import is_scored
from metrics import InputError


def step_at(activity: Activity, at: int) -> LessonStep | None:
    """None if the course lacks it, as when the activity's example leaves it out."""
    try:
        return step_of(activity.items[at], at + 1, catalogue.course(activity.example))
    except InputError:
        return None


def totals(activity: Activity) -> str:
    found = [(item, step_at(activity, at)) for at, item in enumerate(activity.items)]
    time = sum(minutes(item, step) for item, step in found if step)
    marked = sum(_marked(step) for _item, step in found if step)
    return " · ".join(
        [
            plural("{count} step", "{count} steps", len(found)),
            plural("about {count} minute", "about {count} minutes", round(time)),
            plural("{count} marked question", "{count} marked questions", marked),
        ]
    )


def facts(item: Item, step: LessonStep) -> str:
    marked = _marked(step)
    return f"{show(minutes(item, step))} min · {f'{marked} marked' if marked else 'not marked'}"


def line(activity: Activity, at: int, lesson: Lesson | None) -> str:
    """HTML. With the activity's `lesson`, the title opens that step, ready to project."""
    item, step = activity.items[at], step_at(activity, at)
    lessons = catalogue.course().lessons
    if step:
        title = html.escape(item.prompt if isinstance(item, OwnQuestion) else step.title)
        source = f"{lessons[item.lesson].menu} · " if isinstance(item, ChosenStep) else ""
        about = f"<small>{html.escape(source + facts(item, step))}</small>"
    else:
        title = html.escape(" / ".join(getattr(item, name, "") for name in ("lesson", "step")))
        about = '<small class="complaint">This example or this course lacks this step.</small>'
    if lesson:
        address = html.escape(f"{lesson.path}?{lesson.at(f'present=1&step={at + 1}')}")
        title = f'<a href="{address}" target="_blank" rel="noopener">{title}</a>'
    note = f"<em>{html.escape(item.note)}</em>" if item.note else ""
    return f'<div class="item"><b>{at + 1}.</b><div>{title}{about}{note}</div></div>'


def _marked(step: LessonStep) -> int:
    return sum(is_scored(task.question) for task in step.tasks if task.question)
