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
from course import archive
from metrics import InputError

from . import fields, summary
from .hand_in_files import LoadedHandIns, left_out

# The tab remembers which files it has dropped, so it can tell when the server has lost them.
DROPPED = "tab/hand-ins"


@dataclass
class Results:
    """What the page shows of the files, for one activity or for all their work."""

    learners: int
    notes: list[str]
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)  # by title
    downloads: list[tuple[str, bytes, str]] = field(default_factory=list)  # label, CSV, file name


@dataclass
class Marking:
    loaded: LoadedHandIns = field(default_factory=LoadedHandIns)
    drops: int = 0
    refused: list[str] = field(default_factory=list)
    chosen: str | None = None  # the key of what the teacher says was assigned
    results: dict[str, Results] = field(default_factory=dict)  # worked out once for each drop


def draw() -> None:
    if not session.browser().has_reported():
        return  # until its script runs, the page can't name a file that is too large
    marking = session.own(Marking)
    st.markdown(
        _(
            "Drop in the files that learners downloaded, or the ZIP of them that your course site "
            "exports. Every answer is marked again here. Reloading this page removes the files.\n\n"
            "**This is for formative work, not exams.** Learners can retry, see the answers and "
            "edit their files."
        )
    )
    files = st.file_uploader(
        _("Hand-in files"),
        accept_multiple_files=True,
        key=f"hand-ins-{marking.drops}",  # a new key empties the uploader for the next drop
        max_upload_size=archive.MAX_MEGABYTES + 1,  # Streamlit's megabyte is smaller than ours
    )
    if files:
        _take_in(marking, files)
        st.rerun()
    # On every run, since a rerun can cut short the one that took the files in.
    if names := {digest: one.learner.files[0] for digest, one in marking.loaded.files.items()}:
        session.browser().storage.save(DROPPED, json.dumps(_dropped() | names))
    lost = [name for digest, name in _dropped().items() if digest not in names]
    results = _results(marking, _assigned(marking))
    with st.container(key="hand-in-notes"):
        if lost:
            _say_lost(lost)
        # Text, not Markdown, since the names come from learners.
        for lines in (dict.fromkeys([*_too_large(), *marking.refused]), results.notes):
            if lines:
                st.container(border=True).text("\n".join(lines))
    with st.container(horizontal=True, vertical_alignment="center"):
        if results.learners:
            learners = plural("{count} learner", "{count} learners", results.learners)
            loaded = plural("{count} file", "{count} files", len(marking.loaded.files))
            st.markdown(_("**{learners}**, from {files}", learners=learners, files=loaded))
        for label, csv, name in results.downloads:
            st.download_button(label, csv, name, "text/csv", on_click="ignore")
        if results.learners or lost:
            buttons.button(_("Remove these files"), "remove-hand-ins", _remove)
    for title, table in results.tables.items():
        st.header(title, anchor=False)
        if table.empty:
            st.markdown(_("None so far."))
        else:
            tables.draw(table, title)


def _take_in(marking: Marking, files: Sequence[UploadedFile]) -> None:
    marking.refused, marking.results = [], {}
    marking.drops += 1
    for file in files:
        marking.refused += marking.loaded.take(file.name, file.getvalue())
        streamlit_internals.drop_upload(file)


def _assigned(marking: Marking) -> str:
    """The key of the activity to mark, or nothing for all the work in the files."""
    labels = {
        key: plural(
            "{title}, of {count} step", "{title}, of {count} steps", len(one.steps), title=one.name
        )
        for key, one in marking.loaded.activities().items()
    }
    if not labels:
        return ""
    labels = fields.distinct(labels | {"": _("All the work in the files")})
    shown = marking.loaded.likeliest() if marking.chosen is None else marking.chosen
    chosen = st.selectbox(
        _("What was assigned"),
        labels,
        list(labels).index(shown),
        format_func=labels.__getitem__,
        key=f"assigned-{marking.drops}",
        width=600,
    )
    if chosen != shown:
        marking.chosen = chosen
    return str(chosen)


def _results(marking: Marking, key: str) -> Results:
    if key in marking.results:
        return marking.results[key]
    learners, notes = marking.loaded.learners(key)
    results, activity = Results(len(learners), notes), marking.loaded.activities().get(key)
    if learners:
        rows = summary.homework(learners, activity) if activity else summary.by_learner(learners)
        if activity:
            results.downloads.append(
                (_("Download results as CSV"), tables.csv(rows), "results.csv")
            )
        every_answer = tables.csv(summary.every_answer(learners))
        results.downloads.append((_("Download every answer as CSV"), every_answer, "class.csv"))
        results.tables = {
            _("Commonest mistakes"): summary.commonest_mistakes(learners),
            _("By learner"): rows,
            _("By question"): summary.by_question(learners, activity),
        }
    marking.results[key] = results
    return results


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
            archive.check_size(size)
        except InputError as error:
            refusals.append(left_out(name, error))
    return refusals


def _remove() -> None:
    marking, storage = session.own(Marking), session.browser().storage
    vars(marking).update(vars(Marking(drops=marking.drops + 1)))
    storage.save(DROPPED, "{}")
