"""The rooms' tables, in SQLite or PostgreSQL. docs/formats.md describes them."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Column, Connection, Double, Index, Integer, String, Table, Text
from sqlalchemy.exc import SQLAlchemyError

from board import _

VERSION = 1

_schema = sql.MetaData()
formats = Table("mselab_format", _schema, Column("version", Integer, nullable=False))
rooms = Table(
    "mselab_rooms",
    _schema,
    Column("code", String, primary_key=True),
    Column("teacher", String, nullable=False),
    Column("started", Double, nullable=False),
    Column("showing", Text, nullable=False),
    Column("revision", Integer, nullable=False, default=0),
)
learners = Table(
    "mselab_learners",
    _schema,
    Column("room", sql.ForeignKey(rooms.c.code, ondelete="CASCADE"), primary_key=True),
    Column("id", String, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("position", Text, nullable=False, default=""),
    Column("revision", Integer, nullable=False, default=0),
)
answers = Table(
    "mselab_answers",
    _schema,
    Column("id", Integer, primary_key=True),
    Column("room", sql.ForeignKey(rooms.c.code, ondelete="CASCADE"), nullable=False),
    Column("question", String, nullable=False),
    Column("learner", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("response", Text, nullable=False),
    Index("mselab_answers_by_question", "room", "question", "learner"),
)
ended = Table(
    "mselab_ended",
    _schema,
    Column("code", String, nullable=False),
    Column("started", Double, nullable=False),
)


class RoomError(Exception):
    """Its text is for the person at the screen."""


class Unreachable(RoomError):
    """It may pass."""


class Database:
    """Writes nothing, not even an empty file, before `create`."""

    def __init__(self, address: str) -> None:
        try:
            url = sql.make_url(address)
        except (SQLAlchemyError, ValueError):
            raise RoomError(_("This server's database address can't be read.")) from None
        self._file = Path(url.database or "") if url.drivername == "sqlite" else None
        if self._file:
            # SQLite writes one at a time anyway, and a queue is quicker than its retries.
            self._engine = sql.create_engine(url, pool_size=1, max_overflow=0)
            sql.event.listen(self._engine, "connect", _set_up_sqlite)
        elif url.get_backend_name() in ("postgres", "postgresql"):
            self._engine = sql.create_engine(
                url.set(drivername="postgresql+psycopg"),
                pool_pre_ping=True,
                connect_args={"connect_timeout": 5},
            )
        else:
            raise RoomError(_("This server's database is neither SQLite nor PostgreSQL."))
        self._found = False
        self._creating = threading.Lock()

    def exists(self) -> bool:
        if self._found or (self._file and not self._file.exists()):
            return self._found
        with self._creating, self.transaction() as connection:
            if not sql.inspect(connection).has_table(formats.name):
                return False
            version = connection.scalar(sql.select(sql.func.max(formats.c.version)))
        if version not in (VERSION, None):
            raise RoomError(_("This server's classes were stored by another version of MSE Lab."))
        self._found = version is not None
        return self._found

    def create(self) -> None:
        if self.exists():
            return
        with self._creating, self._explained():
            if self._file:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.touch(mode=0o600)
            with self._engine.begin() as connection:
                if not self._file:  # two replicas may both be first
                    connection.execute(sql.select(sql.func.pg_advisory_xact_lock(VERSION)))
                _schema.create_all(connection)
                connection.execute(formats.delete())
                connection.execute(formats.insert().values(version=VERSION))
        self._found = True

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._explained(), self._engine.begin() as connection:
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError) as error:
            self._found = False  # it may have been wiped
            logging.getLogger(__name__).warning("Live classes: %s", getattr(error, "orig", error))
            raise Unreachable(_("The server can't reach its live classes just now.")) from None


def _set_up_sqlite(connection: Any, _record: object) -> None:
    # A write-ahead log spares each vote a wait for the disk.
    for setting in (
        "journal_mode=WAL",
        "synchronous=NORMAL",
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        connection.execute(f"PRAGMA {setting}")
