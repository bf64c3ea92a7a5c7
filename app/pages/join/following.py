"""The teacher's step on a phone, with the learner's one vote."""

import html
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

import streamlit as st

from app import asking, boards, buttons, session
from app.live.server import store
from app.pages.lesson import guided
from app.words import linked
from board import _
from board.connection import Connection
from board.language import language
from course import Calculation, Goal, MultipleChoice, Question
from course.lesson import Place
from course.questions import unmarked
from metrics import InputError
from rooms import results
from rooms.database import RoomError
from rooms.showing import Poll, Stage
from rooms.store import Seat

from . import own_work

# Phones take turns. Python runs one thread at a time anyway, and a hall of them would starve the
# projector's.
_drawing = threading.Lock()


@dataclass
class Ballot:
    """One learner's vote on the question on screen, in its present round."""

    seat: Seat
    secret: str
    place: Place
    question: Question
    vote: str | None

    @cached_property
    def poll(self) -> Poll:
        return self.seat.showing.poll(self.seat.showing.question)

    @property
    def key(self) -> str:
        """For its widget, which each round starts empty."""
        return f"vote/{self.seat.code}/{self.seat.showing.question}/{self.poll.round}"

    @property
    def is_right(self) -> bool:
        return self.vote is not None and results.verdict(self.place, self.vote).right

    def cast(self, response: str) -> None:
        seat = self.seat
        if store().vote(seat.code, self.secret, seat.showing.question, self.poll.round, response):
            self.vote = response
            if self.is_right or not isinstance(self.question, Goal):
                own_work.keep_vote(seat, self.place, response)


@dataclass
class Redrawn:
    times: int = 0  # that the options have been made afresh


def draw(seat: Seat, secret: str, place: Place | None) -> None:
    question = place and place.task.question
    ballot = Ballot(seat, secret, place, question, seat.vote) if place and question else None
    revealed = not ballot or ballot.poll.stage == Stage.ANSWER
    connection = None
    # A vote needs no picture, which is on the projector. So a first vote never waits for Plotly.
    wanted = isinstance(question, Goal) or (revealed and seat.has_taken_part)
    if place and place.task.scene and wanted:
        connection = _connection(place, ballot, revealed)
    with _drawing:
        _draw(place, ballot, connection)


def _draw(place: Place | None, ballot: Ballot | None, connection: Connection | None) -> None:
    """With as few elements as will do, since the server pays for each one on every phone."""
    with st.container(key="words", gap="xsmall"):
        st.markdown(_words(place) if place else _("Look at the projector."), anchors=False)
        if ballot:
            _ask(ballot)
    if connection:
        with st.container(key="picture"):
            boards.draw(connection)


@lru_cache(64)  # a whole class asks for the same
def _words(place: Place) -> str:
    words, question = guided.wording(place), place.task.question
    if not question:
        return words
    return f"{words}\n\n---\n\n**{asking.lead(question)}** {linked(question.prompt)}"


def _connection(place: Place, ballot: Ballot | None, revealed: bool) -> Connection:
    board = place.board(revealed)
    if not ballot or not isinstance(ballot.question, Goal):
        connection = boards.connect(f"live/{place.lesson.key}/{place.id}", board, board.link())
        boards.listen(connection)
        return connection
    connection = boards.connect(ballot.key, board, ballot.vote or board.link())
    # In a race the latest board counts. Any other goal stays reached.
    if boards.listen(connection) and (place.task.crowd or not ballot.is_right):
        ballot.cast(connection.link)
    return connection


def _ask(ballot: Ballot) -> None:
    question = ballot.question
    if ballot.poll.stage == Stage.ANSWER:
        if isinstance(question, Goal):  # its picture still moves
            st.markdown(_status(ballot))
        _feedback(ballot)
        return
    if isinstance(question, MultipleChoice):
        _choose(ballot, question)
    elif isinstance(question, Calculation) and ballot.poll.is_open:
        _type(ballot, question)
    if problem := ballot.poll.is_open and session.visit().complaints.get(ballot.key):
        st.html(f'<p class="complaint" role="alert">{html.escape(problem)}</p>')
    st.markdown(_status(ballot))


def _choose(ballot: Ballot, question: MultipleChoice) -> None:
    texts = {option.id: option.text for option in question.options}
    stored = list(texts).index(ballot.vote) if ballot.vote in texts else None
    redrawn = session.own(Redrawn)
    name = f"question-{ballot.key}/{language()}"  # the browser holds a choice by its words
    # A vote from another tab gets a new widget, since the browser may still send the old one's
    # choice, which would look like a tap.
    if stored is not None and session.widget(f"{name}/{redrawn.times}") != ballot.vote:
        redrawn.times += 1
    widget = f"{name}/{redrawn.times}"
    times = redrawn.times

    def tapped() -> None:
        if redrawn.times == times:  # Streamlit also calls a widget that has just been replaced
            _cast(ballot, session.widget(widget))

    lettered = dict(zip(texts, asking.lettered(question), strict=True))
    chosen = st.radio(
        unmarked(question.prompt),
        list(texts),
        index=stored,
        format_func=lettered.__getitem__,
        key=widget,
        on_change=tapped,
        disabled=not ballot.poll.is_open,
        label_visibility="collapsed",
        width="stretch",
    )
    # After a restart, the tap arrives before any callback is registered.
    if chosen and ballot.vote is None and ballot.poll.is_open:
        ballot.cast(chosen)


def _type(ballot: Ballot, question: Calculation) -> None:
    def send() -> None:
        complaints = session.visit().complaints
        complaints.clear()
        try:
            _cast(ballot, question.response_to(session.widget(f"question-{ballot.key}") or ""))
        except InputError as error:
            complaints[ballot.key] = str(error)

    with st.form(f"form-{ballot.key}", border=False):
        st.text_input(
            unmarked(ballot.question.prompt),
            key=f"question-{ballot.key}",
            placeholder=_("Type a number"),
            autocomplete="off",
            label_visibility="collapsed",
        )
        buttons.submit(_("Send"), f"send-{ballot.key}", send, type="primary")


def _cast(ballot: Ballot, response: str) -> None:
    with suppress(RoomError):  # the page is drawn next, and says what is wrong
        ballot.cast(response)


def _status(ballot: Ballot) -> str:
    """It tells only what the store holds, so that a learner can trust that their vote arrived."""
    is_board = isinstance(ballot.question, Goal)
    if ballot.vote is None:
        if not ballot.poll.is_open:
            return _("**Voting is closed.** You gave no answer.")
        if is_board:
            return _("Each change to your picture is sent to your teacher.")
        if ballot.poll.round > 1:
            return _("**Vote again.**")
        where = _("The picture is on the projector.") if ballot.place.task.scene else ""
        return f"{_('You have not answered yet.')} {where}"
    if is_board:
        if not ballot.poll.is_open:
            return _("**Voting is closed.** Your picture arrived.")
        if ballot.is_right and not ballot.place.task.crowd:
            return f"**{_('Goal reached.')}**"
        return _("**✓ Sent.** Your teacher sees your latest picture.")
    answer = ballot.question.describe(ballot.vote)
    if not ballot.poll.is_open:
        return _("**Voting is closed.** You answered: *{answer}*", answer=answer)
    return _("**✓ Sent.** You can still change it. You answered: *{answer}*", answer=answer)


def _feedback(ballot: Ballot) -> None:
    question, vote = ballot.question, ballot.vote
    if isinstance(question, Goal) and ballot.is_right:
        st.success(f"**{_('Goal reached.')}** {linked(question.solution)}")
    elif isinstance(question, Goal) or vote is None:
        st.info(linked(question.solution))
    else:
        asking.judged(question, vote, results.verdict(ballot.place, vote))
