"""Build an activity: add steps, put them in order, and use it."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from app import buttons, catalogue, example_picker, session
from course import Lesson
from course.activity import MAX_TITLE, Activity, ChosenStep, Item, Practice, encode, write
from course.activity_lesson import ActivityLesson
from course.literal import as_text, literal
from metrics import InputError

from . import editor, fields, listing, opening, saved, using

LESSON = "place/activity-lesson"  # the lesson whose steps are on offer


@dataclass
class Removed:
    """The item that was taken out last, so that a slip can be undone."""

    id: str = ""
    item: Item | None = None
    at: int = 0


def draw() -> None:
    if not session.browser().has_reported(saved.KIND, editor.KIND):
        return
    opening.draw()
    id = saved.open_id()
    activity, typed = saved.current(), editor.draft(id)
    changing = editor.target(typed, activity.items)
    if typed.get("kind") == "note" and changing is None:
        typed = {}  # its step has gone
    lesson, problem = _compiled(activity)
    adding, ordering = st.columns(2, gap="large")
    with adding:
        st.header("1. Name it", anchor=False)
        retitle = partial(_retitle, id)
        fields.text("Title", f"title-{id}", activity.title, retitle, max_chars=MAX_TITLE)
        with st.container():
            example = example_picker.pick(f"example-{id}", activity.example)
        if example != activity.example and saved.change(id, partial(replace, example=example)):
            st.rerun()
        st.header("2. Add steps", anchor=False)
        _offer(id, activity)
        with st.container(horizontal=True, key="write"):
            for kind in ("choice", "number"):
                start = partial(editor.start, id, {"kind": kind})
                buttons.button(
                    f"Write a {kind} question", f"write-{kind}", start, disabled=bool(typed)
                )
        if typed and changing is None:
            editor.draw(id, typed)
    with ordering:
        st.header("3. Put them in order", anchor=False)
        st.container(key="totals").markdown(listing.totals(activity))
        fields.complaint(saved.COMPLAINT)
        with st.container(key="items", gap=None):
            for at in range(len(activity.items)):
                _row(id, activity, at, lesson, editing=bool(typed))
                if at == changing:
                    editor.draw(id, typed)
            if (removed := session.own(Removed)).id == id:
                buttons.button(
                    "Undo the removal", "put-back", partial(_put_back, removed), type="tertiary"
                )
        st.header("4. Use it", anchor=False)
        with st.container(key="use"):
            if lesson:
                _use(activity, lesson)
            else:
                st.text(problem)


def _compiled(activity: Activity) -> tuple[ActivityLesson | None, str]:
    if not activity.items:
        return None, "Add a step, and the links appear here."
    try:
        return catalogue.activity(encode(activity.for_learners)), ""
    except InputError as error:
        return None, f"There is no link yet. {error} Remove a step, or choose another example."


def _retitle(id: str, title: str) -> None:
    if title.strip():
        saved.change(id, partial(replace, title=" ".join(title.split())))


def _offer(id: str, activity: Activity) -> None:
    lessons, storage = catalogue.course(activity.example).lessons, session.browser().storage
    path = storage.entries.get(LESSON, "")
    path = path if path in lessons else next(iter(lessons))
    fields.kept(
        st.selectbox,
        "From the lesson",
        "offered-lesson",
        path,
        partial(storage.save, LESSON),
        options=list(lessons),
        format_func=lambda one: lessons[one].label,
    )
    with st.container(key="offered", gap="xsmall"):
        if activity.example and not lessons[path].variant:
            st.caption("This lesson keeps its own data, whatever the example.")
        _steps(id, activity, lessons[path])
        st.caption("Only marked questions count in the results. Predictions and warm-ups don't.")
    add = partial(saved.change_items, id, lambda items: items.append(Practice(path)))
    buttons.button("Add a practice problem on this lesson's skill", "add-practice", add)
    if numbers := [str(n) for n, item in enumerate(activity.items, 1) if _practises(item, path)]:
        st.caption(f"Practice on this skill is at step {', '.join(numbers)} of your activity.")


def _practises(item: Item, path: str) -> bool:
    return isinstance(item, Practice) and item.lesson == path


def _steps(id: str, activity: Activity, lesson: Lesson) -> None:
    ticked = {(one.lesson, one.step) for one in activity.items if isinstance(one, ChosenStep)}
    for step in lesson.steps:
        item = ChosenStep(lesson.path, step.id)
        asked = [as_text(task.question.prompt) for task in step.tasks if task.question]
        fields.kept(
            st.checkbox,
            f"{step.title} &ensp;*{listing.facts(item, step)}*",
            f"tick-{id}-{lesson.path}-{step.id}",
            (lesson.path, step.id) in ticked,
            partial(_tick, id, item),
            help="\n\n".join(map(literal, asked)) or None,
        )


def _tick(id: str, step: ChosenStep, wanted: bool) -> None:
    def tick(items: list[Item]) -> None:
        others = [one for one in items if replace(one, note="", minutes=0) != step]
        if not wanted:
            items[:] = others
        elif len(others) == len(items):
            items.append(step)

    saved.change_items(id, tick)


def _row(id: str, activity: Activity, at: int, lesson: Lesson | None, editing: bool) -> None:
    """Its buttons are keyed by the item, so a second press can't reach the one that moves up."""
    items, item, number = activity.items, activity.items[at], at + 1
    key = f"{hashlib.sha256(repr(item).encode()).hexdigest()[:10]}-{items[:at].count(item)}"

    def action(label: str, icon: str, act: Callable[..., None], disabled: bool = False) -> None:
        press, picture = partial(act, id, item, at), f":material/{icon}:"
        buttons.button(
            label, f"{icon}-{key}", press, icon=picture, type="tertiary", disabled=disabled
        )

    with st.container(horizontal=True, gap=None, key=f"row-{key}"):
        st.html(listing.line(activity, at, lesson))
        action(f"Move step {number} up", "arrow_upward", partial(_move, by=-1), at == 0)
        action(
            f"Move step {number} down", "arrow_downward", partial(_move, by=1), number == len(items)
        )
        action(f"Edit step {number}", "edit", editor.start_changing, editing)
        action(f"Remove step {number}", "close", _remove)


def _move(id: str, item: Item, at: int, by: int) -> None:
    def move(items: list[Item]) -> None:
        if (now := saved.position(items, item, at)) is not None:
            items.insert(max(0, now + by), items.pop(now))

    saved.change_items(id, move)


def _remove(id: str, item: Item, at: int) -> None:
    def remove(items: list[Item]) -> None:
        if (now := saved.position(items, item, at)) is not None:
            del items[now]

    if saved.change_items(id, remove):
        vars(session.own(Removed)).update(id=id, item=item, at=at)


def _put_back(removed: Removed) -> None:
    item, at = removed.item, removed.at
    if item and removed.id and saved.change_items(removed.id, lambda items: items.insert(at, item)):
        removed.id = ""


def _use(activity: Activity, lesson: ActivityLesson) -> None:
    st.subheader("As homework", anchor=False)
    using.homework(lesson)
    st.caption(
        "The link holds the activity, so any change but a note or a time makes a new link. "
        "A link that you have already sent keeps working, unchanged."
    )
    st.subheader("In class or on paper", anchor=False)
    with st.container(horizontal=True):
        using.present(lesson)
        using.paper(lesson)
    st.caption(
        "While presenting, press **Start a live class** for learners to answer on their phones."
    )
    st.subheader("Keep a copy", anchor=False)
    words = re.findall(r"\w+", activity.title)
    name = f"{'-'.join(['activity', *words])}.json"
    send = partial(_download, name)
    buttons.button("Download this activity", "save-activity", send)
    st.caption(
        "It is kept only in this browser. The file has your notes too, for a colleague or "
        "another computer."
    )


def _download(name: str) -> None:
    session.browser().download(name, write(saved.current()))
