"""All that can be done to a room. The teacher's methods take the secret, and never the code."""

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sql
from sqlalchemy import Connection, Row

from board import _
from course.attempts import AGAIN, MOST_RESPONSES
from course.questions import GAVE_UP

from . import codes
from .database import Database, RoomError, answers, ended, learners, rooms
from .showing import Showing

LIFETIME = 24 * 3600  # seconds
MOST_ROOMS, MOST_LEARNERS = 500, 1000
OWN_PACE = 0  # the round of an answer that is no vote

# Changes whenever what one person sees does: the room's start and revision, and the learners'.
Stamp: TypeAlias = tuple[float, int, int]


class NoSuchRoom(RoomError):
    pass


class Answer(NamedTuple):
    question: str
    learner: int
    round: int
    response: str


@dataclass(frozen=True)
class Room:
    """What the teacher may see."""

    code: str
    showing: Showing
    positions: Sequence[str]  # each learner's, at their own pace
    stamp: Stamp


@dataclass(frozen=True)
class Seat:
    """What one learner may see: nothing of anyone else."""

    code: str
    showing: Showing
    number: int
    position: str
    vote: str | None  # in the round on screen
    stamp: Stamp

    @property
    def has_taken_part(self) -> bool:
        return self.stamp[2] > 0


# A whole hall runs these at once, and building a statement takes longer than running it.
_ALIVE = rooms.c.started > sql.bindparam("oldest")
_ROOM = sql.select(rooms).where(rooms.c.code == sql.bindparam("code"), _ALIVE)
_SEAT = _ROOM.add_columns(
    learners.c.number, learners.c.position, learners.c.revision.label("own_revision")
).join(learners, (learners.c.room == rooms.c.code) & (learners.c.id == sql.bindparam("who")))
# The teacher's next change waits for the votes that are on their way in.
_HELD_SEAT = _SEAT.with_for_update(read=True, of=rooms)
_TOUCH = (
    learners.update()
    .where(learners.c.room == sql.bindparam("code"), learners.c.id == sql.bindparam("who"))
    .values(revision=learners.c.revision + 1)
)
_STAMPS = (
    sql.select(rooms.c.code, rooms.c.started, rooms.c.revision)
    .add_columns(learners.c.number, learners.c.revision)
    .outerjoin(learners)
    .where(rooms.c.code.in_(sql.bindparam("codes")), _ALIVE)
)
_OWN = [answers.c[name] == sql.bindparam(name) for name in ("room", "question", "learner", "round")]
_RESPONSES = sql.select(answers.c.response).where(*_OWN)
_WITHDRAW, _ANSWER = answers.delete().where(*_OWN), answers.insert()


def _oldest() -> float:
    return time.time() - LIFETIME


class Store:
    def __init__(self, address: str) -> None:
        self.database = Database(address)

    # The teacher

    def start(self, secret: str, showing: Showing) -> bool:
        """False if another teacher has this secret's code."""
        self.database.create()
        self.sweep()
        code, teacher = codes.code_of(secret), codes.digest(secret)
        with self.database.transaction() as connection:
            if room := connection.execute(_ROOM, {"code": code, "oldest": 0}).first():
                return bool(room.teacher == teacher)
            if _count(connection, rooms) >= MOST_ROOMS:
                raise RoomError(
                    _("This server has {most} live classes, which is its limit.", most=MOST_ROOMS)
                )
            values = {"teacher": teacher, "started": time.time(), "showing": showing.write()}
            connection.execute(rooms.insert().values(code=code, **values))
        return True

    def room(self, secret: str) -> Room | None:
        if not self.database.exists():
            return None
        with self.database.transaction() as connection:
            if not (room := _teachers(connection, secret)):
                return None
            query = sql.select(learners.c.position, learners.c.revision)
            found = connection.execute(query.where(learners.c.room == room.code)).all()
        stamp = room.started, room.revision, sum(1 + one.revision for one in found)
        return Room(room.code, Showing.read(room.showing), [one.position for one in found], stamp)

    def answers(self, secret: str, question: str | None = None) -> list[Answer]:
        """To that question or to all, oldest first."""
        with self.database.transaction() as connection:
            if not (room := _teachers(connection, secret)):
                return []
            query = sql.select(*answers.c[Answer._fields]).where(answers.c.room == room.code)
            if question is not None:
                query = query.where(answers.c.question == question)
            return [Answer(*row) for row in connection.execute(query.order_by(answers.c.id))]

    def change(self, secret: str, edit: Callable[[Showing], Showing]) -> None:
        if not self.database.exists():
            return
        with self.database.transaction() as connection:
            if not (room := _teachers(connection, secret, locked=True)):
                return
            after = edit(before := Showing.read(room.showing))
            if after == before:
                return
            values = {"showing": after.write(), "revision": room.revision + 1}
            connection.execute(rooms.update().where(rooms.c.code == room.code).values(values))
            if (after.own_pace, after.lesson) != (before.own_pace, before.lesson):
                everyone = learners.update().where(learners.c.room == room.code)
                connection.execute(everyone.values(position=after.position))

    def end(self, secret: str) -> None:
        """Only the code is kept, so that a phone that wakes late is told that the class ended."""
        with self.database.transaction() as connection:
            if room := _teachers(connection, secret, locked=True):
                connection.execute(rooms.delete().where(rooms.c.code == room.code))
                connection.execute(ended.insert().values(code=room.code, started=room.started))

    # A learner

    def seat(self, code: str, secret: str) -> Seat | None:
        if not self.database.exists():
            return None
        with self.database.transaction() as connection:
            if not (row := connection.execute(_SEAT, _learner(code, secret)).first()):
                return None
            showing = Showing.read(row.showing)
            own = _own(row, showing.question, showing.poll(showing.question).round)
            vote = connection.scalar(_RESPONSES, own)
        stamp = row.started, row.revision, row.own_revision
        return Seat(code, showing, row.number, row.position, vote, stamp)

    def join(self, code: str, secret: str) -> Seat:
        if self.database.exists():
            with self.database.transaction() as connection:
                _add_learner(connection, code, secret)
        if not (seat := self.seat(code, secret)):
            raise NoSuchRoom(
                _("No class has that code. Check it on the projector. A code lasts for 24 hours.")
            )
        return seat

    def vote(self, code: str, secret: str, question: str, round: int, response: str) -> bool:
        """Replaces the learner's vote in that round. False if the round is over."""
        who = _learner(code, secret)
        with self.database.transaction() as connection:
            row = connection.execute(_HELD_SEAT, who).first()
            if not row or not Showing.read(row.showing).takes_vote(question, round):
                return False
            connection.execute(_TOUCH, who)  # first, so that a learner's second tab waits here
            connection.execute(_WITHDRAW, own := _own(row, question, round))
            connection.execute(_ANSWER, own | {"response": response})
        return True

    def add_try(self, code: str, secret: str, question: str, response: str) -> None:
        """A try at the learner's own pace. The first is also their vote, if that is still open."""
        who = _learner(code, secret)
        with self.database.transaction() as connection:
            if not (row := connection.execute(_HELD_SEAT, who).first()):
                return
            connection.execute(_TOUCH, who)
            poll = Showing.read(row.showing).poll(question)
            tried, voted = (_own(row, question, round) for round in (OWN_PACE, poll.round))
            if len(connection.scalars(_RESPONSES, tried).all()) < MOST_RESPONSES:
                connection.execute(_ANSWER, tried | {"response": response})
            is_answer = response not in (AGAIN, GAVE_UP)
            if is_answer and poll.is_open and connection.scalar(_RESPONSES, voted) is None:
                connection.execute(_ANSWER, voted | {"response": response})

    def move(self, code: str, secret: str, position: str) -> None:
        who = {"code": code, "who": codes.digest(code, secret)}
        with self.database.transaction() as connection:
            connection.execute(_TOUCH.values(position=position), who)

    # The server

    def stamps(self, wanted: Collection[str]) -> dict[tuple[str, int | None], Stamp]:
        """By code and learner's number, where None stands for the teacher."""
        found: dict[tuple[str, int | None], Stamp] = {}
        if not wanted or not self.database.exists():
            return found
        with self.database.transaction() as connection:
            rows = connection.execute(_STAMPS, {"codes": list(wanted), "oldest": _oldest()}).all()
        for code, started, revision, number, own_revision in rows:
            total = found.get((code, None), (0, 0, 0))[2]
            if number is not None:
                found[code, number] = started, revision, own_revision
                total += 1 + own_revision
            found[code, None] = started, revision, total
        return found

    def sweep(self) -> None:
        """Delete what is too old."""
        if self.database.exists():
            with self.database.transaction() as connection:
                for table in (rooms, ended):
                    connection.execute(table.delete().where(table.c.started <= _oldest()))


def _add_learner(connection: Connection, code: str, secret: str) -> None:
    who = _learner(code, secret)
    if not (room := connection.execute(_ROOM.with_for_update(), who).first()):
        if _count(connection, ended, ended.c.code == code, ended.c.started > _oldest()):
            raise RoomError(_("This class has ended. Your answers are in your own work."))
    elif not connection.execute(_SEAT, who).first():
        if (number := _count(connection, learners, learners.c.room == code)) >= MOST_LEARNERS:
            raise RoomError(_("This class is full, with {most} learners.", most=MOST_LEARNERS))
        values = {"number": number, "position": Showing.read(room.showing).position}
        connection.execute(learners.insert().values(room=code, id=who["who"], **values))


def _teachers(
    connection: Connection, secret: str, *, locked: bool = False
) -> Row[*tuple[Any, ...]] | None:
    query = _ROOM.where(rooms.c.teacher == codes.digest(secret))
    values = {"code": codes.code_of(secret), "oldest": _oldest()}
    return connection.execute(query.with_for_update() if locked else query, values).first()


def _learner(code: str, secret: str) -> dict[str, Any]:
    """One browser has a different id in each room, so that no two rooms can be matched up."""
    return {"code": code, "who": codes.digest(code, secret), "oldest": _oldest()}


def _own(seat: Row[*tuple[Any, ...]], question: str, round: int) -> dict[str, Any]:
    return {"room": seat.code, "question": question, "learner": seat.number, "round": round}


def _count(connection: Connection, table: sql.Table, *where: sql.ColumnElement[bool]) -> int:
    return connection.scalar(sql.select(sql.func.count()).select_from(table).where(*where)) or 0
