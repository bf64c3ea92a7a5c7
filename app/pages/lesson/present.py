"""A lesson on a projector: the same steps in large type. It saves no answer of the teacher's."""

import streamlit as st

from app import asking, boards, buttons, session
from app.components import styles
from app.live.server import store
from app.words import linked
from board import _
from board.connection import Connection
from course import Goal, Lesson, MultipleChoice, Prediction, Question
from course.lesson import Place
from rooms import results
from rooms.database import RoomError
from rooms.showing import Poll, Stage, question_key
from rooms.store import Room

from . import class_bar, class_end, class_results, explore, guided, hosting, remote, slide_address

_STYLES = styles("page/presenting.css", "page/live-class.css")


def draw(lesson: Lesson) -> None:
    browser = session.browser()
    if not browser.has_reported():
        return  # there may be a live class
    place, revealed = slide_address.current(lesson)
    prepared = slide_address.is_prepared(lesson)
    if not prepared:
        place = place or lesson.places[0]
    st.html(_STYLES)
    room, rounds, problem = None, {}, session.own(hosting.Projector).problem
    try:
        room = hosting.room(lesson, place)
        if room and "finish" in browser.address:
            class_end.draw(room)
            return
        if room and place:
            rounds = results.rounds(store().answers(hosting.secret(), question_key(place)))
        if hosting.secret() and not room:
            problem = problem or hosting.lost()
    except RoomError as error:
        room, problem = None, str(error)
    poll = room.showing.poll(question_key(place)) if room and place else None
    revealed = poll.stage == Stage.ANSWER if poll else revealed
    if place and not prepared:
        browser.rename(slide_address.query(place, revealed))
        connection = _connection(place, revealed)
    else:
        link = explore.linked_values(lesson)
        connection = boards.connect(f"present/{lesson.key}", lesson.board, link, in_address=True)
    boards.listen(connection)
    connection.crowd = None

    with st.container(key="slide"):
        with st.container(key="step"), st.container(key="words", gap="xsmall"):
            if room and room.showing.own_pace:
                class_results.pace(room, lesson, place)
            elif room and place and poll and place.task.question:
                _poll(room, place, poll, rounds, None if prepared else connection)
            elif place:
                _words(place, prepared, revealed)
        if room and session.own(hosting.Projector).shows_code:
            with st.container(key="picture"):
                class_bar.invitation(room)
        elif prepared or (place and place.task.scene):
            with st.container(key="picture"):
                boards.live(connection)
        remote.draw(lesson, place, revealed, room, connection)
        if room:
            asks = place and place.task.question and not room.showing.own_pace
            answered = len(rounds.get(poll.round, {})) if poll and asks else None
            class_bar.draw(room, lesson, place, answered)
        elif problem:
            with st.container(horizontal=True, vertical_alignment="center", key="class-bar"):
                st.warning(problem)
                buttons.button(_("Go on without it"), "no-class", hosting.forget, type="tertiary")


def _words(place: Place, prepared: bool, revealed: bool) -> None:
    if not prepared:  # a step's words are about its own numbers
        guided.words(place)
    if place.task.question:
        with st.container(key="question-slide", gap="xsmall"):
            _question(place.task.question, revealed)


def _poll(
    room: Room,
    place: Place,
    poll: Poll,
    rounds: dict[int, results.Votes],
    connection: Connection | None,
) -> None:
    """`connection` is None beside a board of the teacher's own. Results take the words' room."""
    question, revealed = place.task.question, poll.stage == Stage.ANSWER
    assert question
    latest = rounds.get(poll.round, {})
    race = results.Race.of(place, latest, revealed) if place.task.crowd else None
    if race and connection:
        connection.crowd = class_results.crowd(race, poll.stage)
    if poll.stage in (Stage.OPEN, Stage.CLOSED) or (isinstance(question, Goal) and not race):
        _words(place, not connection, revealed)
        if isinstance(question, Goal) and latest and not revealed:
            class_results.reached(place, latest)
        return
    with st.container(key="results", gap="xsmall"):
        st.markdown(linked(question.prompt))
        if race:
            class_results.race(room, race, poll.stage)
        else:
            class_results.votes(place, list(rounds.values()), revealed)
        if revealed:
            st.success(_answer(question))


def _connection(place: Place, revealed: bool) -> Connection:
    key, goal = f"present/{place.lesson.key}/{place.id}", place.task.question
    board = place.board(revealed or not goal)
    link = board.link()
    if revealed and isinstance(goal, Goal):
        # A goal's answer is a board. Show one, unless the class has found its own.
        if (theirs := session.visit().board) and theirs.key == key:
            boards.listen(theirs)
            link = theirs.link
        if not place.lesson.mark(goal, link).right:
            link = place.solution_link
        key = f"{key}/solution"
    return boards.connect(key, board, link)


def _answer(question: Question) -> str:
    """A prediction's also says how to test it in the picture."""
    then = question.then if isinstance(question, Prediction) else ""
    return linked(f"{question.solution} {then}".strip())


def _question(question: Question, revealed: bool) -> None:
    st.markdown(f"**{asking.lead(question)}** {linked(question.prompt)}")
    if revealed:
        st.success(f"{asking.right_letter(question)}{_answer(question)}")
    elif isinstance(question, MultipleChoice):
        st.markdown("\n\n".join(asking.lettered(question)))
