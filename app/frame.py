"""What surrounds every page: the menu, the styles and the line to the browser."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

import streamlit as st
from threadpoolctl import threadpool_limits

from board import _, language
from board.assets import ASSETS

from . import catalogue, chosen_language, navigation, session, streamlit_internals
from .components import component, styles
from .live import watching
from .pages import activity, home, join, lesson, practice, reference, teach, your_data

Section = dict[str, tuple[str, Callable[[], None]]]  # by path, a page's label and what draws it

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
_STYLES = styles("board/roles.css", "page/page.css", "page/lesson.css", "page/home.css")

# Every visitor has a thread already. More threads for each matrix would only fight for the cores.
threadpool_limits(1)
streamlit_internals.remember_theme()
# Only after the imports. It reads the session, where a rerun can cut in, and an import that is cut
# short fails for every visitor who is waiting on it.
language.when_unset(chosen_language.visitors)


def menu() -> dict[str, Section]:
    """The pages under each heading."""
    sections: dict[str, Section] = {
        heading: {one.path: (one.label, partial(lesson.draw, one)) for one in lessons}
        for heading, lessons in catalogue.course().parts().items()
    }
    others: Section = {
        "join": (_("Join a class"), join.draw),
        "your-data": (_("Your data"), your_data.draw),
        "practice": (_("Practice"), practice.draw),
        "reference": (_("Reference"), reference.draw),
        "teach": (_("Teach"), teach.draw),
        "activity": (_("Activity"), activity.draw),
    }
    if taken := {"home", *others} & set(catalogue.course().lessons):
        raise ValueError(f"A lesson can't have the path {min(taken)}, which is another page's.")
    return {"": {"": (_("Home"), home.draw)}, **sections, _("Go on"): others}


def draw() -> None:
    visit = session.visit()
    # Two mounts: the page needs the report before it is drawn, and makes its requests as it is.
    line, mounts = component("page/main.js"), st.container(key="browser")
    with mounts:
        report = line(key="report", on_report_change=lambda: None).get("report")
    visit.browser.hear(report)
    chosen_language.start_run(just_opened=visit.browser.path is None and not report)

    sections = menu()
    pages = {
        heading: [navigation.page(path, *page) for path, page in section.items()]
        for heading, section in sections.items()
    }
    current = st.navigation(pages, expanded=True)
    path = current.url_path
    st.set_page_config(page_title=f"{current.title} · MSE Lab" if path else "MSE Lab")
    st.logo(ICON, size="large")
    st.html(_STYLES)
    if visit.browser.path != path:
        visit.board, visit.place, visit.complaints = None, "", {}
    visit.browser.paths = [path for section in sections.values() for path in section]
    watching.start_run()
    visit.browser.arrive(path, urlencode(st.query_params.to_dict()))
    with st.sidebar:
        chosen_language.menu("language")
    chosen_language.start_page()

    with st.container(key="notices"):
        if visit.browser.storage.blocked:
            st.warning(_("This browser blocks storage, so your progress won't be kept."))
    try:
        current.run()
    finally:  # a rerun cuts in by an exception
        visit.pressed.clear()
    visit.browser.storage.responded.clear()
    with mounts:
        line(key="request", data=session.browser().request())
