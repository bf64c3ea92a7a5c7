"""Tables that may hold users' text, which stays text on a page and in a spreadsheet."""

import html

import pandas as pd
import streamlit as st

# Text that a spreadsheet would run, and the same with an apostrophe, as spreadsheets mark text.
# A cell may also start after a semicolon: spreadsheets in much of Europe split a line there.
RISKY, GUARDED = r"(^|;)(\s*[-=+@'])", r"\1'\2"
GUARD = "(^|;)'"  # finds those apostrophes again


def draw(table: pd.DataFrame, label: str) -> None:
    """Not `st.table`, which renders Markdown, nor `st.dataframe`, whose export keeps formulas."""
    with pd.option_context("display.max_colwidth", None):
        cells = table.to_html(index=False, border=0, justify="left")
    named = f'role="region" tabindex="0" aria-label="{html.escape(label)}"'
    st.html(f'<div class="table" {named}>{cells}</div>')


def csv(table: pd.DataFrame) -> bytes:
    """Without the byte order mark, Excel garbles accents."""
    return table.replace(RISKY, GUARDED, regex=True).to_csv(index=False).encode("utf-8-sig")
