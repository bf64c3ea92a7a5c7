"""What surrounds every page: the menu, the styles and the line to the browser."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

import streamlit as st
from threadpoolctl import threadpool_limits

from board import _
from board.assets import ASSETS

from . import catalogue, navigation, session
from .components import component, styles
from .pages import home, lesson, practice, reference, teach, your_data

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
_STYLES = styles("board/roles.css", "page/page.css", "page/lesson.css", "page/home.css")

# Every visitor has a thread already. More threads for each matrix would only fight for the cores.
threadpool_limits(1)


def menu() -> dict[str, dict[str, tuple[str, Callable[[], None]]]]:
    """Under each heading, each page's path, label and content."""
    sections = {
        heading: {one.path: (one.label, partial(lesson.show, one)) for one in lessons}
        for heading, lessons in catalogue.course().parts().items()
    }
    others = {
        "your-data": (_("Your data"), your_data.show),
        "practice": (_("Practice"), practice.show),
        "reference": (_("Reference"), reference.show),
        "teach": (_("Teach"), teach.show),
    }
    if taken := {"home", *others} & set(catalogue.course().lessons):
        raise ValueError(f"A lesson can't have the path {min(taken)}, which is another page's.")
    return {"": {"": (_("Home"), home.show)}, **sections, _("Go on"): others}  # type: ignore[dict-item]


def show() -> None:
    sections = menu()
    pages = {
        heading: [navigation.page(path, *page) for path, page in section.items()]
        for heading, section in sections.items()
    }
    current = st.navigation(pages, expanded=True)
    path, visit = current.url_path, session.visit()
    st.set_page_config(page_title=f"{current.title} · MSE Lab" if path else "MSE Lab")
    st.logo(ICON, size="large")
    st.html(_STYLES)

    # Two mounts: the page needs the report before it is drawn, and makes its requests as it is.
    line, mounts = component("page/main.js"), st.container(key="browser")
    with mounts:
        report = line(key="report", on_report_change=lambda: None).get("report")
    if visit.browser.path is None:
        visit.resumed = report is not None
    if visit.browser.path != path:
        visit.board, visit.dialog, visit.place, visit.complaints = None, "", "", {}
    visit.browser.start_run(path, urlencode(st.query_params.to_dict()), report)

    with st.container(key="notices"):
        if visit.browser.storage.blocked:
            st.warning(_("This browser blocks storage, so your progress won't be kept."))
    current.run()
    paths = [path for section in sections.values() for path in section]
    with mounts:
        line(key="request", data=session.browser().request() | {"paths": paths})
    visit.pressed.clear()
