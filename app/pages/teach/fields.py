"""Widgets that show a saved value and save each change, so that a reload loses nothing."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from app import session


@dataclass
class LastSaved:
    values: dict[str, Any] = field(default_factory=dict)  # by each widget's key


def kept(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    save: Callable[[Any], object],
    **options: Any,
) -> None:
    """Typing is left alone unless the saved value changes, as it may in another tab."""
    last, shown = session.own(LastSaved).values, session.widget(key)
    is_typed = widget is st.text_input
    if shown is None or (shown != value and (last.get(key) != value or not is_typed)):
        session.set_widget(key, value)
    last[key] = value
    widget(label, key=key, on_change=lambda: save(session.widget(key)), **options)


def text(label: str, key: str, value: str, save: Callable[[str], object], **options: Any) -> None:
    kept(st.text_input, label, key, value, save, live=True, autocomplete="off", **options)


def distinct(labels: Mapping[str, str]) -> dict[str, str]:
    """For a select box, which can't tell two options with one label apart."""
    found: dict[str, str] = {}
    for key, label in labels.items():
        while label in found.values():
            label = f"{label} (another)"
        found[key] = label
    return found


def complaint(key: str) -> None:
    """In a box that is always there, so that the widgets after it keep their places."""
    with st.container(key=f"complaint-{key}"):
        if problem := session.visit().complaints.get(key):
            st.html(f'<p class="complaint" role="alert">{html.escape(problem)}</p>')
