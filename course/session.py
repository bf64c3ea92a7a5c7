"""All that the server remembers of one visitor. No other module touches `st.session_state`."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from board.component import Connection

from .keeper import Keeper

T = TypeVar("T")


@dataclass
class Visit:
    keeper: Keeper = field(default_factory=Keeper)
    boards: dict[str, Connection] = field(default_factory=dict)
    path: str | None = None  # the page on screen
    arrived: bool = False  # whether this run is the first on that page


def own(kind: type[T]) -> T:
    """This visitor's one `kind`, made on first use. It outlasts a change of page."""
    key = f"{kind.__module__}.{kind.__name__}"
    if key not in st.session_state:
        st.session_state[key] = kind()
    state: T = st.session_state[key]
    return state


def visit() -> Visit:
    return own(Visit)


def widget(key: str) -> Any:
    return st.session_state.get(key)


def set_widget(key: str, value: Any) -> None:
    st.session_state[key] = value


def forget() -> None:
    """Drop everything but the line to the browser's storage."""
    keeper = visit().keeper
    for key in list(st.session_state):
        if key != keeper.widget:
            del st.session_state[key]
    visit().keeper = keeper
