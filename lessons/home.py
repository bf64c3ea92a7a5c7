"""The home page: something to drag, the course with the learner's progress, and their work."""

import re
from dataclasses import dataclass

import streamlit as st

from board import (
    Axis,
    Board,
    Chart,
    Column,
    Drag,
    Handle,
    Part,
    Tip,
    Values,
    points,
    readout,
    segments,
    squares,
)
from board.component import Connection
from course import Lesson, Page, hand_in, houses, navigation, progress, session
from course.keeper import EVERYTHING
from course.pages import lessons
from metrics import InputError
from metrics.formulas import Errors

WELCOME = """
Every prediction misses by a little or a lot. **How do you say how wrong a model is?** Learn MAE,
MSE, RMSE and R² by moving the numbers yourself. You need school algebra, and no programming.
"""


def scene(v: Values) -> list[Part]:
    e, row = Errors(houses.ACTUAL, v.predicted), houses.numbers(v.predicted)
    chart = Chart(
        "Five house prices, and a square on each miss",
        [
            squares(row, e.actual, v.predicted),
            segments(row, e.actual, row, v.predicted, "residual", "Miss", width=3),
            points(row, e.actual, "actual", "Actual"),
            points(row, v.predicted, "predicted", "Predicted"),
            Handle(row, v.predicted, up=Drag("predicted")),
        ],
        about=f"Five predictions that miss by {e.residual:;, }.",
        x=houses.axis(row),
        y=Axis(houses.UNIT.capitalize()),
    )
    scores = [readout(e, key, houses.UNIT, strong=key == "mse") for key in ("mse", "rmse", "mae")]
    return [Tip("Drag a ◆. Which score reacts most?"), *scores, chart]


BOARD = Board({"predicted": Column("Predicted", [380, 220, 150, 310, 440])}, scene, houses.ROWS)


@dataclass
class Restored:
    """What became of the last file that the learner opened."""

    message: str = ""


def show() -> None:
    st.title("MSE Lab", anchor=False)
    words, toy = st.columns([2, 3], gap="large")
    entries = session.visit().keeper.entries
    results = {path: progress.lesson_results(entries, one) for path, one in lessons().items()}
    with words:
        st.markdown(WELCOME)
        onward(results)
    with toy, st.container(key="toy"):
        try_it()
    st.header("The course", anchor=False)
    with st.container(key="map"):
        for path, lesson in lessons().items():
            card(lesson, results[path])
    st.header("Your work", anchor=False)
    st.markdown("Your answers and edits are kept in this browser. There is no account.")
    for column, section in zip(
        st.columns(3, gap="large"), (save, restore, start_over), strict=True
    ):
        with column:
            section()


def onward(results: dict[str, list[progress.Result]]) -> None:
    left = [found[0].lesson for found in results.values() if not all(r.done for r in found)]
    started = any(result.verdicts for found in results.values() for result in found)
    with st.container(key="onward"):
        if left and left[0].number:
            verb = "Go on with" if started else "Start with"
            navigation.link(left[0].path, f"{verb} lesson {left[0].number}: {left[0].menu} →")
        else:
            navigation.link("practice", "You have finished the course. Keep practising →")
    navigation.link("your-data", "Score your own data →")
    navigation.link("teach", "Teach with it →")


@st.fragment
def try_it() -> None:
    boards = session.visit().boards
    connection = boards.setdefault("", Connection("home", BOARD, BOARD.link(), kept=False))
    connection.listen(session.widget(connection.widget))
    connection.draw()


def card(lesson: Lesson, results: list[progress.Result]) -> None:
    done = sum(result.done for result in results)
    missed = [str(number) for number, result in enumerate(results) if result.missed]
    state = "✓ Done" if done == len(results) else f"{done} of {len(results)} questions done"
    if missed:
        state += f" · **Revisit check{'s' * (len(missed) > 1)} {', '.join(missed)}**"
    with st.container(border=True, gap="xsmall", height="stretch"):
        navigation.link(
            lesson.path, f"**{lesson.label if lesson.number else 'Extra · ' + lesson.menu}**"
        )
        started = any(result.verdicts for result in results)
        st.markdown(f"{lesson.objectives[0]}\n\n*{state if started else 'Not started'}*")


def save() -> None:
    with st.form("save", border=False):
        st.markdown("**Hand in, or take it with you**")
        name = st.text_input("Your name", max_chars=hand_in.MAX_NAME)
        made = st.form_submit_button("Make my file")
    if made:
        work = hand_in.Work.saved(name, session.visit().keeper.entries)
        stem = "-".join(["mse-lab", *re.findall(r"\w+", work.name)])
        file = hand_in.write(work), f"{stem}.json", "application/json"
        st.download_button("Download my work", *file, on_click="ignore", type="primary")


def restore() -> None:
    st.file_uploader(
        "**Bring your work from another computer**",
        type="json",
        key="restore",
        on_change=merge,
        max_upload_size=hand_in.MAX_MEGABYTES,
    )
    if message := session.own(Restored).message:
        st.info(message)


def merge() -> None:
    restored, keeper = session.own(Restored), session.visit().keeper
    restored.message = ""
    if not (file := session.widget("restore")):
        return
    try:
        work = hand_in.read(file.getvalue())
    except InputError as error:
        restored.message = f"That file was not opened. {error}"
        return
    for key, text in work.merged_into(keeper.entries).items():
        keeper.save(key, text)
    restored.message = "Your work is restored, alongside what was here."


def start_over() -> None:
    st.markdown("**Sharing this computer?**")
    if st.button("Start over"):
        confirm()


@st.dialog("Start over?")
def confirm() -> None:
    st.markdown("This clears every answer, edit and upload. To keep your work, download it first.")
    if st.button("Clear everything", type="primary"):
        session.forget()
        session.visit().keeper.save(EVERYTHING, None)
        st.rerun()


page = Page(path="", label="Home", order=0, show=show, reads=["board", "aside", "practice"])
