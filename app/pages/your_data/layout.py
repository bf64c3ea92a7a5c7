"""The page from top to bottom: ways in, what was read, a tab's result, and ways out."""

import numpy as np
import streamlit as st

from app import boards, session
from app.code_tabs import show_snippets
from board.assets import ASSETS
from board.connection import Connection
from metrics import InputError
from metrics.reading import LeftOut, limits

from . import csv_file, intake, markup, report
from .dataset import Dataset
from .desk import Desk
from .editing import Editor, editable
from .result import Result
from .tabs import TABS, bound

_STYLES = f"<style>{(ASSETS / 'page/your-data.css').read_text(encoding='utf-8')}</style>"
_SMALL_PRINT = (
    "Your data stays in the server's memory for this visit only: reloading the page clears it. "
    f"Limits: {limits.MAX_BYTES >> 20} MB, {limits.MAX_ROWS:,} rows, {limits.MAX_COLUMNS} columns, "
    f"and {limits.MAX_UNPACKED >> 20} MB for a workbook once it is unpacked."
)


def show() -> None:
    desk = session.own(Desk)
    _hear_edits(desk.data)
    st.html(_STYLES)
    with st.container(horizontal=True, vertical_alignment="center", key="data-heading"):
        st.title("Your data", anchor=False, width="content")
        intake.ways_in(desk)
    with st.container(key="data-news"):
        intake.read(desk)
    data = desk.data
    source = st.container(horizontal=True, vertical_alignment="center", key="data-source")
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
    with source:
        _source(desk, left_out)
    st.caption(_SMALL_PRINT)


def _hear_edits(data: Dataset) -> None:
    if data.editor:
        connection = data.editor.connection
        before = connection.link
        boards.listen(connection)
        if connection.link != before:
            data.replace_table(data.editor.edited())


def _source(desk: Desk, left_out: LeftOut) -> None:
    data = desk.data
    rows, columns = data.table.frame.shape
    size = f"{rows:,} row{'s' * (rows != 1)}, {columns} column{'s' * (columns != 1)}"
    name, size = markup.tag("b", data.name), markup.tag("span", size + ", edited" * data.edited)
    st.html(f'<p class="yd-source">{name} · {size}</p>', width="content")
    if data.workbook:
        key = f"data-sheet-{data.id}"
        session.set_widget(key, data.table.sheet)  # it stays put if the new sheet is refused
        st.selectbox(
            "Sheet",
            data.table.sheets,
            key=key,
            width=200,
            on_change=lambda: desk.choose_sheet(session.widget(key)),
        )
    with st.popover("What was read", type="tertiary"):
        st.html(markup.what_was_read(data, left_out))
    if data.edited:
        st.button("Discard my edits", on_click=data.undo_edits, type="tertiary")
    if aside := desk.set_aside:
        st.button("Bring back my edited table", on_click=desk.open, args=[aside], type="tertiary")


def _show_result(data: Dataset, result: Result) -> None:
    with st.container(key="data-left-out"):  # always there, so that the board keeps its place
        if result.left_out.total:
            intake.note(markup.left_out_line(result.left_out))
    with st.container(key="data-board"):
        boards.draw(_connection(data, result))
    st.html(
        markup.tag("h2", "What it says", 'class="yd-heading"') + markup.findings(result.findings)
    )
    zipped = csv_file.zipped(data.table.frame)
    with st.container(horizontal=True):
        st.download_button(
            "Download the report",
            lambda: report.write(data),
            f"mse-lab-{result.kind}.html",
            "text/html",
            on_click="ignore",
            type="primary",
        )
        st.download_button(
            "Download the table as CSV" + ", zipped" * zipped,
            lambda: csv_file.write(data.table.frame, data.result.added, data.result.kind),
            csv_file.name(result.kind) + ".zip" * zipped,
            "application/zip" if zipped else "text/csv",
            on_click="ignore",
        )
    code = st.expander("In code: R and Python", key="data-code", on_change="rerun")
    if code.open:
        with code:
            show_snippets(result.code())


def _connection(data: Dataset, result: Result) -> Connection:
    """The live board where the rows can be edited, and otherwise a still one."""
    names = str(data.actual), str(data.predicted)
    if data.tab != "Score" or not editable(data.table.frame, names):
        return Connection("still", result.board, result.board.link())
    if not data.editor or data.editor.names != names:
        data.editor = Editor(data.table, names, data.p)
    data.editor.set_p(data.p)
    return data.editor.connection
