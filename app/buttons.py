"""Buttons whose first press counts, even when it is the first thing that a new session hears."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from . import session


def button(label: str, key: str, act: Callable[[], object], **options: Any) -> None:
    _draw(st.button, label, key, act, options)


def submit(label: str, key: str, act: Callable[[], object], **options: Any) -> None:
    """A form's button."""
    _draw(st.form_submit_button, label, key, act, options)


def panel(name: str, label: str, content: Callable[[], None], **options: Any) -> None:
    """A button that opens a panel, which is drawn only while it is open.

    A dialog would not do: Streamlit can drop its closing, and the next rerun then opens it again.
    """
    popover = st.popover(label, key=name, on_change="rerun", **options)
    if popover.open:
        with popover, st.container(key=f"{name}-panel"):
            content()


def _draw(
    widget: Callable[..., bool],
    label: str,
    key: str,
    act: Callable[[], object],
    options: dict[str, Any],
) -> None:
    pressed = session.visit().pressed

    def callback() -> None:
        pressed.add(key)
        act()

    # After a restart or a long pause, the press arrives before any callback is registered.
    if widget(label, key=key, on_click=callback, **options) and key not in pressed:
        act()
        st.rerun()
