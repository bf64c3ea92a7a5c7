"""Links between pages, and between places within one page."""

import html
from collections.abc import Callable
from typing import Literal

import streamlit as st

from board import links

StreamlitPage = st.Page
UNLISTED = {"activity"}  # pages that only a link leads to


def page(path: str, label: str, draw: Callable[[], None] = lambda: None) -> StreamlitPage:
    """Streamlit knows a page by its path alone, so a link needs no `draw`."""
    shown: Literal["hidden", "visible"] = "hidden" if path in UNLISTED else "visible"
    return st.Page(draw, title=label, url_path=path or "home", default=not path, visibility=shown)


def link(path: str, label: str, query: str = "") -> None:
    st.page_link(page(path, label), label=label, query_params=links.parse(query))


def anchor(query: str, label: str, attributes: str = "") -> str:
    """HTML for a link within this page, which assets/page/main.js follows without a reload."""
    query = html.escape(query)
    return f'<a href="?{query}" {attributes}>{html.escape(label)}</a>'


def switch(query: str, label: str, *, with_values: bool = False) -> str:
    """The same as a button. `with_values` takes along the board that is in the address bar."""
    more = " data-with-values" if with_values else ""
    return f'<button data-go="{html.escape(query)}"{more}>{html.escape(label)}</button>'
