"""Code snippets on the page, with a tab for each language."""

from collections.abc import Sequence

import streamlit as st

from board import _
from course.snippets import Snippet

_HIGHLIGHT = {"R": "r", "Python": "python", "Spreadsheet": None}


def show_snippets(found: Sequence[Snippet]) -> None:
    languages = list(dict.fromkeys(snippet.language for snippet in found))
    names = {"Spreadsheet": _("Spreadsheet")}
    tabs = dict(zip(languages, st.tabs([names.get(one, one) for one in languages]), strict=True))
    for snippet in found:
        tabs[snippet.language].markdown(snippet.title)
        tabs[snippet.language].code(snippet.text, language=_HIGHLIGHT[snippet.language])
