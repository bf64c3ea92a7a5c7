"""What surrounds every page: the menu, the styles and the line to the learner's saved work."""

from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from board.assets import ASSETS

from . import lesson_page, session
from .navigation import streamlit_page
from .pages import Lesson, Page, catalogue

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
_STYLES = f"<style>{(ASSETS / 'page/page.css').read_text(encoding='utf-8')}</style>"


def menu() -> dict[str, list[StreamlitPage]]:
    sections: dict[str, list[StreamlitPage]] = {"": [], "Lessons": [], "Extra": [], "Go on": []}
    for path, page in catalogue().items():
        if isinstance(page, Lesson):
            section = "Lessons" if page.number else "Extra"
            sections[section].append(streamlit_page(path, partial(lesson_page.show, page)))
        else:
            sections["Go on" if path else ""].append(streamlit_page(path, page.show))
    return {name: pages for name, pages in sections.items() if pages}


def show(current: StreamlitPage) -> None:
    page = catalogue()[current.url_path]
    visit = session.visit()
    visit.arrived, visit.path = visit.path != page.path, page.path
    st.set_page_config(page_title=f"{page.label} · MSE Lab" if page.path else "MSE Lab")
    st.logo(ICON, size="large")
    st.html(_STYLES)
    visit.keeper.listen(session.widget(visit.keeper.widget))
    visit.keeper.draw(["answer", *(page.reads if isinstance(page, Page) else ())])
    if visit.keeper.blocked:
        st.sidebar.warning("This browser blocks storage, so your progress won't be kept.")
    current.run()
