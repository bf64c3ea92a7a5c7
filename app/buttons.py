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


def dialog(name: str, label: str, title: str, content: Callable[[], None], **options: Any) -> None:
    """A button that opens a dialog. The dialog stays open when the page reruns behind it."""
    visit = session.visit()
    button(label, name, lambda: setattr(visit, "dialog", name), **options)
    if visit.dialog == name:
        close = lambda: setattr(visit, "dialog", "")  # noqa: E731
        st.dialog(title, width="medium", on_dismiss=close)(content)()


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
