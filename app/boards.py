"""A page's board: hear its edits, then draw it.

A page has one board. Its component keeps one key, so a new scene takes the old one's place on
screen and nothing flashes.
"""

import secrets
from typing import Any

import streamlit as st

from board import Board
from board.connection import Connection

from . import session
from .components import component

WIDGET = "board"


def listen(connection: Connection) -> bool:
    """True if the learner has edited the board since the last call."""
    return connection.listen(session.widget(WIDGET))


def draw(connection: Connection) -> None:
    _mount(WIDGET, connection.message())


class Several:
    """Boards that nobody edits, as on a worksheet."""

    def __init__(self) -> None:
        self._run = secrets.token_hex(8)  # the browser draws only the boards of the latest run

    def draw(self, connection: Connection) -> None:
        _mount(f"still-{connection.key}", connection.message() | {"run": self._run})


def _mount(key: str, data: dict[str, Any]) -> None:
    # The callback declares the state, which `listen` reads.
    component("board/main.js")(key=key, on_edit_change=lambda: None, data=data)


def connect(
    key: str, board: Board, link: str, storage_key: str = "", *, in_address: bool = False
) -> Connection:
    """The visitor's board of that key. A new one is at `link` until the browser corrects it."""
    visit = session.visit()
    if not visit.board or visit.board.key != key:
        visit.board = Connection(key, board, link, storage_key, in_address)
        visit.board.ignore(session.widget(WIDGET))
    visit.board.board = board
    return visit.board


@st.fragment
def live(connection: Connection) -> None:
    """A board that nothing else on the page depends on. An edit reruns only this."""
    listen(connection)
    draw(connection)
