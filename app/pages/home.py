"""The home page: something to drag, the course with the learner's progress, and their work."""

from functools import lru_cache

import streamlit as st

from board import Board, Chart, Column, Part, Tip, Values, _, links, readout
from board.language import cached_by_language
from board.parts import is_shown
from board.thumbnail import thumbnail
from course import Example, Lesson, examples, houses, progress
from course.activity_lesson import PATH as ACTIVITY
from course.outline import Course
from course.progress import Entries
from course.row_charts import prediction_chart
from metrics import InputError
from metrics.formulas import Errors

from .. import (
    boards,
    catalogue,
    chosen_example,
    example_picker,
    navigation,
    own_work,
    session,
    sharing,
)


def draw() -> None:
    browser = session.browser()
    entries, reported = browser.storage.entries, browser.has_reported(*own_work.KINDS)
    st.title("MSE Lab", anchor=False)
    try:
        example = chosen_example.for_home()
    except InputError as error:
        st.warning(_("This link's example can't be opened. {reason}", reason=str(error)))
        example = chosen_example.in_use()
    course = catalogue.course(example.id)
    words, toy = st.columns([2, 3], gap="large")
    with words:
        st.markdown(
            _(
                "A model makes predictions, and every prediction is a little wrong, or a lot. "
                "**How do you say how wrong a model is?** Find out by moving the numbers yourself, "
                "one short step at a time. You need school algebra, and no programming."
            )
        )
        with st.container(key="onward"):
            if browser.storage.kinds:
                _onward(course, entries)
        navigation.link("your-data", _("Score your own data →"))
        navigation.link("teach", _("Teach with it →"))
    with toy, st.container(key="toy"):
        boards.live(boards.connect("home", _toy(), _toy().link()))
    _choice(example)
    for number, (heading, lessons) in enumerate(course.parts().items()):
        st.header(heading, anchor=False)
        with st.container(key=f"part-{number}"):
            for lesson in lessons:
                _card(lesson, entries)
    st.header(_("Your work"), anchor=False)
    _activities(entries)
    if reported:
        saving, restoring, clearing = st.columns(3, gap="large")
        with saving:
            st.markdown(_("**Hand it in, or take it with you**"))
            own_work.download()
        with restoring:
            own_work.restore()
        with clearing:
            own_work.start_over()


def _choice(example: Example) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="example"):
        st.markdown(_("The course's example: **{name}**", name=example.name), width="content")
        is_open = st.toggle(_("Change it, or use your own data"), key="changing-example")
    if not is_open:
        return
    with st.container(border=True):
        picked = examples.named(example_picker.pick("home-example", example.id))
        if picked.id != example.id:
            chosen_example.use(picked)
            session.browser().rename(picked.variant)
            st.rerun()
        sharing.button(lambda: f"example={example.id}")


@cached_by_language(None)
def _toy() -> Board:
    def scene(v: Values) -> list[Part]:
        both = Values(actual=houses.ACTUAL, predicted=v.predicted)
        e, title = Errors(both.actual, both.predicted), _("Five houses, and a square on each error")
        return [
            Tip(_("Drag a ◆. Lessons 1 and 2 explain these scores.")),
            *(
                readout(e, key, houses.EXAMPLE.unit, strong=key == "mse")
                for key in ("mse", "rmse", "mae")
            ),
            prediction_chart(houses.EXAMPLE, both, title, drag=["predicted"]),
        ]

    predicted = Column(_("Predicted"), [380, 220, 150, 310, 440])
    return Board({"predicted": predicted}, scene, houses.EXAMPLE.row_names)


def _onward(course: Course, entries: Entries) -> None:
    """To the step that was open last, or to the next lesson if that step was a lesson's end."""
    lesson = course.lessons.get(entries.get(progress.LAST_LESSON, ""))
    if lesson and lesson.find(_place(lesson, entries)) is lesson.places[-1]:
        lesson = course.after(lesson)
    unfinished = (one for one in course.numbered if not progress.is_finished(entries, one))
    lesson = lesson or next(unfinished, None)
    if not lesson:
        navigation.link("practice", _("You have finished the course. Keep practising →"))
    elif any(key.startswith(("answer/", progress.LAST_LESSON)) for key in entries):
        navigation.link(lesson.path, _("Continue: {lesson} →", lesson=lesson.label), lesson.variant)
    else:
        navigation.link(
            lesson.path, _("Start with lesson 1: {lesson} →", lesson=lesson.menu), lesson.variant
        )


def _activities(entries: Entries) -> None:
    """Those that the learner has opened, or answered in a live class."""
    start = f"variant/{ACTIVITY}--"
    for key in [key for key in entries if key.startswith(start)][: catalogue.MOST_ACTIVITIES]:
        if lesson := catalogue.saved_variant(key.partition("/")[2], entries[key]):
            label = _("Activity: {title} →", title=lesson.title)
            navigation.link(lesson.path, label, lesson.variant)


def _place(lesson: Lesson, entries: Entries) -> dict[str, str]:
    return links.parse(entries.get(progress.place_key(lesson), ""))


def _card(lesson: Lesson, entries: Entries) -> None:
    attempts = progress.lesson_attempts(entries, lesson)
    done = sum(one.done for one in attempts)
    if done == len(attempts):
        state = _("✓ Done")
    elif any(one.tries for one in attempts) or _place(lesson, entries):
        state = _("{done} of {total} questions done", done=done, total=len(attempts))
    else:
        state = _("Not started")
    with st.container(border=True, gap="xsmall", height="stretch", key=f"card-{lesson.path}"):
        st.markdown(
            _picture(lesson.path, lesson.variant), unsafe_allow_html=True
        )  # st.html would drop the SVG
        navigation.link(lesson.path, f"**{lesson.label}**", lesson.variant)
        st.markdown(f"{lesson.objectives[0]}\n\n*{state}*")
        for missed in (one for one in attempts if one.to_revisit):
            place = lesson.place_of(missed.question)
            label = _("Revisit: {step}", step=place.name)
            navigation.link(lesson.path, label, f"{place.query}&again=1")


@lru_cache(256)
def _picture(path: str, variant: str) -> str:
    """The chart of the lesson's recap."""
    lesson = catalogue.lesson_at(path, links.parse(variant))
    board = lesson.places[-1].board(revealed=True)
    parts = board.run(board.read(board.link()))[1]
    charts = [part for part in parts if isinstance(part, Chart) and is_shown(part)]
    return f'<div class="thumbnail">{thumbnail(charts[0]) if charts else ""}</div>'
