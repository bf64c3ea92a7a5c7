"""Where a teacher drops a class's files. They stay in that visit's memory only."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from app import buttons, session, streamlit_internals, tables
from app.streamlit_internals import UploadedFile
from board import _
from board.language import plural
from course import hand_in
from metrics import InputError

from . import summary
from .learners import LoadedHandIns

# The tab remembers which files it has dropped, so it can tell when the server has lost them.
DROPPED = "tab/hand-ins"


@dataclass
class Marking:
    """The files, and what the page shows of them, which is worked out once for each drop."""

    loaded: LoadedHandIns = field(default_factory=LoadedHandIns)
    drops: int = 0
    refused: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    learners: int = 0
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)  # by title
    csv: bytes = b""


def draw() -> None:
    marking = session.own(Marking)
    st.markdown(
        _(
            "Drop in the files that learners downloaded. Every answer is marked again here. "
            "Reloading this page removes the files.\n\n"
            "**This is for formative work, not exams.** Learners can retry, see the answers and "
            "edit their files."
        )
    )
    files = st.file_uploader(
        _("Hand-in files"),
        accept_multiple_files=True,
        key=f"hand-ins-{marking.drops}",  # a new key empties the uploader for the next drop
        max_upload_size=hand_in.MAX_MEGABYTES + 1,  # Streamlit's megabyte is smaller than ours
    )
    if files:
        _take_in(marking, files)
        st.rerun()
    # On every run, since a rerun can cut short the one that took the files in.
    if names := {digest: one.files[0] for digest, one in marking.loaded.files.items()}:
        session.browser().storage.save(DROPPED, json.dumps(_dropped() | names))
    lost = [name for digest, name in _dropped().items() if digest not in names]
    with st.container(key="hand-in-notes"):
        if lost:
            _say_lost(lost)
        # Text, not Markdown, since the names come from learners.
        for lines in (dict.fromkeys([*_too_large(), *marking.refused]), marking.notes):
            if lines:
                st.container(border=True).text("\n".join(lines))
    with st.container(horizontal=True, vertical_alignment="center"):
        if marking.learners:
            learners = plural("{count} learner", "{count} learners", marking.learners)
            loaded = plural("{count} file", "{count} files", len(marking.loaded.files))
            st.markdown(_("**{learners}**, from {files}", learners=learners, files=loaded))
            label = _("Download every answer as CSV")
            st.download_button(label, marking.csv, "class.csv", "text/csv", on_click="ignore")
        if marking.learners or lost:
            buttons.button(_("Remove these files"), "remove-hand-ins", _remove)
    for title, table in marking.tables.items():
        st.header(title, anchor=False)
        if table.empty:
            st.markdown(_("None so far."))
        else:
            tables.draw(table, title)


def _take_in(marking: Marking, files: Sequence[UploadedFile]) -> None:
    marking.refused = []
    marking.drops += 1
    for file in files:
        try:
            marking.loaded.add(file.name, file.getvalue())
        except InputError as error:
            marking.refused.append(_left_out(file.name, error))
        streamlit_internals.drop_upload(file)
    learners, marking.notes = marking.loaded.learners()
    marking.learners = len(learners)
    if learners:
        marking.csv = tables.csv(summary.every_answer(learners))
        marking.tables = {
            _("Commonest mistakes"): summary.commonest_mistakes(learners),
            _("By learner"): summary.by_learner(learners),
            _("By question"): summary.by_question(learners),
        }


def _dropped() -> dict[str, str]:
    """The name of each file that this tab has loaded, by its digest."""
    return dict(json.loads(session.browser().storage.entries.get(DROPPED, "{}")))


def _say_lost(names: Sequence[str]) -> None:
    st.warning(
        plural(
            "The server forgot your files while the connection was down. "
            "Drop this **{count} file** again:",
            "The server forgot your files while the connection was down. "
            "Drop these **{count} files** again:",
            len(names),
        )
    )
    st.text(", ".join(sorted(names)))


def _too_large() -> list[str]:
    """The uploader refuses a large file in the browser, and says nothing of it to Python."""
    refusals = []
    for name, size in session.browser().chosen_files:
        try:
            hand_in.check_size(size)
        except InputError as error:
            refusals.append(_left_out(name, error))
    return refusals


def _left_out(name: str, error: InputError) -> str:
    return _("{file} was left out. {reason}", file=name, reason=str(error))


def _remove() -> None:
    marking, storage = session.own(Marking), session.browser().storage
    vars(marking).update(vars(Marking(drops=marking.drops + 1)))
    storage.save(DROPPED, "{}")
