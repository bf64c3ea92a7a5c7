"""The line over the builder: choose an activity, start one, bring one in, or delete one."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from app import buttons, catalogue, session, streamlit_internals
from board import links
from course import activity
from course.activity import Activity
from course.plans import PLANS
from metrics import InputError

from . import fields, saved

COMPLAINT = "opening"
MOST_MEGABYTES = 3  # the browser reports the size of a file that is refused for more than 2


@dataclass
class Opening:
    shown: bool = False
    count: int = 0  # a new key empties the uploader
    deleting: str = ""  # the id of the activity that is about to be deleted


def draw() -> None:
    state, id = session.own(Opening), saved.open_id()
    titles = {id: saved.BLANK.title} | {key: one.title for key, one in saved.every().items()}
    titles = fields.distinct(dict(sorted(titles.items())))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        fields.kept(
            st.selectbox,
            "Your activities, kept in this browser",
            f"activities-{hash(tuple(titles.items()))}",  # a box keeps a stale title
            id,
            partial(session.browser().storage.save, saved.OPEN),
            options=sorted(titles, key=lambda key: (titles[key], key)),
            format_func=titles.__getitem__,
            width=360,
        )
        buttons.button("New", "new-activity", partial(saved.add, saved.BLANK))
        buttons.button(
            "Open a file or link",
            "open-activity",
            partial(setattr, state, "shown", not state.shown),
        )
        buttons.button("Delete", "delete-activity", partial(setattr, state, "deleting", id))
    with st.container(key="opening"):
        if state.deleting == id:
            with st.container(horizontal=True, vertical_alignment="center", border=True):
                st.markdown("Delete this activity from this browser? Its links keep working.")
                buttons.button(
                    "Delete it", "really-delete", partial(_delete, state, id), type="primary"
                )
                buttons.button("Keep it", "keep-activity", partial(setattr, state, "deleting", ""))
        if state.shown:
            with st.container(border=True):
                _bring_in(state)


def _delete(state: Opening, id: str) -> None:
    saved.delete(id)
    state.deleting = ""


def _bring_in(state: Opening) -> None:
    key = f"activity-link-{state.count}"
    file = st.file_uploader(
        "An activity's file", key=f"activity-file-{state.count}", max_upload_size=MOST_MEGABYTES
    )
    if file:
        state.count += 1
        _open(state, file.getvalue())
        streamlit_internals.drop_upload(file)
        st.rerun()
    with (
        st.form("activity-link", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input("Or its link", key=key, autocomplete="off")
        buttons.submit("Open the link", "open-link", lambda: _open(state, session.widget(key)))
    try:
        for _name, size in session.browser().chosen_files:
            activity.check_size(size)
    except InputError as error:
        st.text(f"That file was not opened. {error}")
    fields.complaint(COMPLAINT)


def _open(state: Opening, source: bytes | str) -> None:
    complaints = session.visit().complaints
    complaints.clear()
    try:
        found = activity.read(source) if isinstance(source, bytes) else _linked(source)
        catalogue.course(found.example)
    except InputError as error:
        complaints[COMPLAINT] = f"That was not opened. {error}"
        return
    saved.add(found)
    state.shown = False


def _linked(link: str) -> Activity:
    if not (code := links.parse(link.strip().partition("?")[2]).get("a")):
        raise InputError("It is not the link of an activity.")
    return PLANS.get(code) or activity.decode(code)
