"""Tables that may hold users' text, which stays text on a page and in a spreadsheet."""

import html

import pandas as pd
import streamlit as st


def show(table: pd.DataFrame, label: str) -> None:
    """Not `st.table`, which renders Markdown, nor `st.dataframe`, whose export keeps formulas."""
    with pd.option_context("display.max_colwidth", None):
        cells = table.to_html(index=False, border=0, justify="left")
    named = f'role="region" tabindex="0" aria-label="{html.escape(label)}"'
    st.html(f'<div class="table" {named}>{cells}</div>')


def csv(table: pd.DataFrame) -> bytes:
    """An apostrophe goes before text that a spreadsheet would run. The mark tells Excel: UTF-8."""
    safe = table.replace(r"^(\s*[=+@-])", r"'\1", regex=True)
    return safe.to_csv(index=False).encode("utf-8-sig")
