"""A lesson on a projector: the same steps in large type. It saves none of the teacher's answers.

The address holds the place and whether its answer is revealed, so a reload or a restart keeps both.
In a live class, the room says what is revealed.
"""

import string
from functools import partial

import streamlit as st

from app import asking, boards, buttons, catalogue, chosen_language, navigation, session, sharing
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

from . import class_bar, class_end, class_results, explore, guided, hosting

_STYLES = styles("page/presenting.css", "page/live-class.css")


def query(place: Place, revealed: bool = False) -> str:
    at = place.lesson.at(f"ask={place.id}") if place.task.question else place.query
    return f"present=1&{at}&reveal=1" if revealed else f"present=1&{at}"


def draw(lesson: Lesson) -> None:
    browser = session.browser()
    if not browser.has_reported():
        return  # there may be a live class
    place, revealed = _current(lesson)
    prepared = _is_prepared(lesson)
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
        browser.rename(query(place, revealed))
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
        _remote(lesson, place, revealed, room, connection)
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


def _remote(
    lesson: Lesson, place: Place | None, revealed: bool, room: Room | None, connection: Connection
) -> None:
    back, onward = _presses(place, revealed, room)
    with st.container(horizontal=True, vertical_alignment="center", key="remote"):
        for label, key, by in ((back, "step-back", -1), (onward, "step-next", 1)):
            move = partial(_move, lesson, by, live=bool(room))
            buttons.button(label or _("Next"), key, move, disabled=not (label and place))
        st.markdown(lesson.label, width="stretch")
        if not room:
            start = partial(hosting.start, lesson, place)
            buttons.button(_("Start a live class"), "start-class", start)
        if after := catalogue.after(lesson):
            navigation.link(after.path, _("Next lesson"), after.at("present=1"))
        buttons.panel(
            "languages", _("Language"), partial(chosen_language.menu, "slide"), type="tertiary"
        )
        own = place.query if place and not _is_prepared(lesson) else ""
        sharing.button(lambda: own or lesson.with_values(connection.link))
        stop = navigation.switch(own or lesson.at("explore=1"), _("Stop presenting"))
        st.html(stop, width="content")


def _presses(place: Place | None, revealed: bool, room: Room | None) -> tuple[str, str]:
    """What Back and Next will do. Nothing stands for a Next that leads nowhere."""
    back, onward = _("Back"), _("Next") if place and place.moved(1) else ""
    if not place:
        return back, onward
    if not room:
        return back, _("Reveal") if place.task.question and not revealed else onward
    if session.own(hosting.Projector).shows_code:
        return back, _("Show the picture")
    before, after = (hosting.next_poll(room.showing, place, by) for by in (-1, 1))
    is_board = isinstance(place.task.question, Goal)
    labels = {
        Stage.BEST: _("Show the best five"),
        Stage.CLOSED: _("Close voting"),
        Stage.RESULTS: _("Close and show the average") if is_board else _("Show results"),
        Stage.ANSWER: _("Reveal"),
    }
    back = _("Vote again") if before and not is_board else back
    return back, labels[after.stage] if after else onward


def _current(lesson: Lesson) -> tuple[Place | None, bool]:
    address = session.browser().address
    place = lesson.find(address)
    return place, bool(place and place.task.question and address.get("reveal") == "1")


def _is_prepared(lesson: Lesson) -> bool:
    """Whether the link brings a board of the teacher's own, to show in place of the step's."""
    address = session.browser().address
    if "step" in address or not explore.has_values(lesson, address):
        return False
    linked = vars(lesson.board.read(explore.linked_values(lesson)))
    linked.pop("view", None)  # a step has the right view of the same numbers
    return not lesson.find(address) or lesson.board.link(**linked) != lesson.board.link()


def _move(lesson: Lesson, by: int, *, live: bool) -> None:
    """A question takes two presses: one asks it, and one reveals its answer. A vote takes more."""
    place, revealed = _current(lesson)
    browser, board = session.browser(), session.visit().board
    if not place or (live and hosting.advance(lesson, place, by)):
        return
    revealing, hiding = by > 0 and not revealed, by < 0 and revealed
    if not live and place.task.question and (revealing or hiding):
        values = f"&{board.link}" if board and _is_prepared(lesson) else ""
        browser.go(query(place, revealing) + values)
    elif target := place.moved(by):
        browser.go(query(target))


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
    if not isinstance(question, MultipleChoice):
        if revealed:
            st.success(linked(question.solution))
    elif revealed:
        letter = string.ascii_uppercase[[option.right for option in question.options].index(True)]
        st.success(f"**{letter}**&ensp;{_answer(question)}")
    else:
        st.markdown("\n\n".join(asking.lettered(question)))
