"""Tables that may hold users' text, which stays text on a page and in a spreadsheet."""

import html
from collections.abc import Iterable, Sequence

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


def sections(header: Sequence[str], rows: Iterable[tuple[str, str]]) -> str:
    """The inside of a `<table>`. Each row is its name, as text, and its other cells, as HTML."""
    head = "".join(f'<th scope="col">{html.escape(text)}</th>' for text in header)
    body = "".join(
        f'<tr><th scope="row">{html.escape(name)}</th>{cells}</tr>' for name, cells in rows
    )
    return f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"


def csv(table: pd.DataFrame) -> bytes:
    """Without the byte order mark, Excel garbles accents."""
    return table.replace(RISKY, GUARDED, regex=True).to_csv(index=False).encode("utf-8-sig")
