"""The page from top to bottom: ways in, what was read, a tab's result, and ways out."""

from collections.abc import Callable
from contextlib import nullcontext

import numpy as np
import streamlit as st

from app import boards, session
from app.code_tabs import show_snippets
from board.assets import ASSETS
from board.connection import Connection
from metrics import InputError
from metrics.reading import limits
from metrics.reading.context import counted

from . import backup, budget, corrections, csv_file, intake, markup, preview, report
from .dataset import Dataset
from .editing import Editor, editable
from .result import TabResult
from .tabs import TABS, bound
from .turns import turn
from .upload_state import UploadState

_STYLES = f"<style>{(ASSETS / 'page/your-data.css').read_text(encoding='utf-8')}</style>"
_SMALL_PRINT = (
    "CSV, text, XLSX or ODS. Your data is held for this visit only: reloading the page clears it. "
    f"Limits: {limits.MAX_BYTES // 10**6} MB, {limits.MAX_ROWS:,} rows, {limits.MAX_COLUMNS} "
    f"columns, and {limits.MAX_UNPACKED >> 20} MB for a workbook once it is unpacked."
)


def draw() -> None:
    state, storage = session.own(UploadState), session.browser().storage
    if not state.started:
        state.started = True
        backup.restore(state, storage)
    _hear_edits(state.data)
    intake.notice_refused_files(state)
    st.html(_STYLES)
    with st.container(horizontal=True, vertical_alignment="center", key="data-heading"):
        st.title("Your data", anchor=False, width="content")
        intake.ways_in(state)
    news = st.container(key="data-news")
    place = news.empty()

    def waiting(ahead: int) -> None:
        text = f"Please wait: the server takes large tables in turn, with {ahead} ahead of yours."
        place.html(markup.tag("p", text, 'class="yd-note" role="status"'))

    pending = None if state.question else state.pending
    heavy = state.data.is_heavy or (pending and not pending.is_light)
    with turn(waiting) if heavy else nullcontext():
        place.empty()
        with news:
            intake.read(state)
        if state.data.is_heavy:
            budget.use(state.data)
        _show_table(state)
        backup.save(state.data, storage)
    st.caption(_SMALL_PRINT)


def _show_table(state: UploadState) -> None:
    data = state.data
    with st.container(horizontal=True, vertical_alignment="center", key="data-source"):
        _source(state)
    tabs = dict(zip(TABS, st.tabs(list(TABS), **bound(data, "tab")), strict=True))
    left_out = data.table.left_out([])
    with tabs[data.tab], np.errstate(all="ignore"):
        try:
            result = TABS[data.tab](data)
        except InputError as error:
            intake.note(str(error))
        else:
            left_out = result.left_out
            _show_result(data, result)
    with st.container(key="data-read"):
        heading = markup.tag("h2", "What was read", 'class="yd-heading" id="what-was-read"')
        st.html(heading + preview.what_was_read(data, left_out))
        if data.source:
            corrections.menus(state, data.source, data.as_read)
            if (tried := state.pending or state.refused) and tried.content is data.source.content:
                intake.note("That change was not made. The top of the page says why.")


def _hear_edits(data: Dataset) -> None:
    if data.editor:
        connection = data.editor.connection
        before = connection.link
        boards.listen(connection)
        if connection.link != before:
            data.replace_table(data.editor.edited())


def _source(state: UploadState) -> None:
    data = state.data
    rows, columns = data.table.frame.shape
    size = f"{counted(rows, 'row')}, {counted(columns, 'column')}"
    name, size = (
        markup.tag("b", data.name),
        markup.tag("span", f"{size}, edited" if data.edited else size),
    )
    st.html(f'<p class="yd-source">{name} · {size}</p>', width="content")
    if data.source and len(data.table.sheets) > 1:
        key = f"data-sheet-{data.id}"
        session.set_widget(key, data.table.sheet)  # it stays put if the new sheet is refused
        st.selectbox(
            "Sheet",
            data.table.sheets,
            key=key,
            width=200,
            on_change=lambda: state.choose_sheet(session.widget(key)),
        )
    st.html('<a class="yd-jump" href="#what-was-read">See how it was read</a>', width="content")
    if data.edited:
        st.button("Discard my edits", on_click=data.undo_edits, type="tertiary")
    if aside := state.set_aside:
        st.button("Bring back my edited table", on_click=state.open, args=[aside], type="tertiary")


def _show_result(data: Dataset, result: TabResult) -> None:
    with st.container(key="data-left-out"):  # always there, so that the board keeps its place
        if result.left_out.total:
            intake.note(markup.left_out_line(result.left_out))
        if data.is_guess and data.tab != "Fit":
            intake.note("No name says which columns to score, so these are a guess. Check them.")
        if result.held_out:
            st.html(markup.held_out(*result.held_out))
    with st.container(key="data-board"):
        boards.draw(_connection(data, result))
    st.html(
        markup.tag("h2", "What it says", 'class="yd-heading"') + markup.findings(result.findings)
    )
    zipped = csv_file.zipped(data.table.frame)
    with st.container(horizontal=True):
        st.download_button(
            "Download the report",
            lambda: _made(data, lambda: report.write(data)),
            f"mse-lab-{result.kind}.html",
            "text/html",
            on_click="ignore",
            type="primary",
            key="download-report",
        )
        st.download_button(
            "Download the table as CSV" + (", zipped" if zipped else ""),
            lambda: _made(data, lambda: csv_file.write(data.table, data.result)),
            csv_file.name(result.kind) + (".zip" if zipped else ""),
            "application/zip" if zipped else "text/csv",
            key="download-table",
            on_click="ignore",
        )
    code = st.expander("In code: R and Python", key="data-code", on_change="rerun")
    if code.open:
        with code:
            show_snippets(result.code())


def _made(data: Dataset, make: Callable[[], str | bytes]) -> str | bytes:
    with turn() if data.is_heavy else nullcontext(), np.errstate(all="ignore"):
        return make()


def _connection(data: Dataset, result: TabResult) -> Connection:
    """The live board where the rows can be edited, and otherwise a still one."""
    names = str(data.actual), str(data.predicted)
    if data.tab != "Score" or not editable(data.table.frame, names):
        return Connection("still", result.board, result.board.link())
    if not data.editor or data.editor.names != names:
        data.editor = Editor(data.table, names, data.p)
    data.editor.set_p(data.p)
    return data.editor.connection
