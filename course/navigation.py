"""Links between pages."""

from collections.abc import Callable
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from .pages import catalogue


def streamlit_page(path: str, show: Callable[[], None] = lambda: None) -> StreamlitPage:
    """Streamlit knows a page by its path alone, so a link needs no `show`."""
    return st.Page(show, title=catalogue()[path].label, url_path=path or "home", default=not path)


def link(path: str, label: str, query: str = "") -> None:
    st.page_link(streamlit_page(path), label=label, query_params=dict(parse_qsl(query)))
