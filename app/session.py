"""All that the server remembers of one visitor. No other module touches `st.session_state`."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from board.connection import Connection
from board.language import ENGLISH

from .browser import Browser

T = TypeVar("T")


@dataclass
class Visit:
    browser: Browser = field(default_factory=Browser)
    board: Connection | None = None  # the lesson's or the home page's, while it is on screen
    language: str = ENGLISH  # of the page on screen
    place: str = ""  # the step that this tab last saved as the learner's place
    complaints: dict[str, str] = field(default_factory=dict)  # about a widget's input, by its key
    pressed: set[str] = field(default_factory=set)  # buttons whose callbacks have just run


def own(kind: type[T]) -> T:
    """This visitor's one `kind`, made on first use. It outlasts a change of page."""
    key = f"{kind.__module__}.{kind.__name__}"
    if key not in st.session_state:
        st.session_state[key] = kind()
    state: T = st.session_state[key]
    return state


def visit() -> Visit:
    return own(Visit)


def browser() -> Browser:
    return visit().browser


def widget(key: str) -> Any:
    return st.session_state.get(key)


def set_widget(key: str, value: Any) -> None:
    st.session_state[key] = value


def forget() -> None:
    """Clear this visitor's state, except the line to the browser."""
    kept = browser()
    st.session_state.clear()
    visit().browser = kept
