"""The menus that change how a source is read. Each choice is an answer to the reader."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from app import session
from metrics.reading import DataTable

from .preview import shown_lines
from .result import row_noun
from .source import Source
from .upload_state import UploadState

_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "windows-1252": "Western",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "windows-1250": "Central European",
    "windows-1257": "Baltic",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_FIRST_LINES = 30  # offered as the header of a text that could not be read


def menus(state: UploadState, source: Source, table: DataTable | None = None) -> None:
    """`table` is what `source` gave, if it could be read."""
    owner = "data-fix" if table else "data-retry"
    noun = row_noun(table.frame.index) if table else "line"
    lines = shown_lines(table) if table else list(range(1, _FIRST_LINES + 1))
    lists = table and table.frame.index.name == "position"
    headers = {"no": "None"} | {str(line): f"{noun.capitalize()} {line}" for line in lines}

    def menu(key: str, label: str, options: dict[str, str]) -> None:
        # A new header or separator makes other columns, and a new layout other rows too.
        stale = {"decimal": (), "NA": (), "layout": ("column ", "row ", "summary ", "header")}
        outdated = (key, *stale.get(key, ("column ", "row names")))
        others = {k: answer for k, answer in source.answers.items() if not k.startswith(outdated)}
        options, now = {"": "Automatic", **options}, source.answers.get(key, "")
        if key == "header" and now == "yes" and table:
            now = str(table.header_line)
        st.selectbox(
            label,
            list(options),
            format_func=options.__getitem__,
            width=165,
            **_showing(
                f"{owner}-{key}",
                now if now in options else "",
                lambda chosen: state.correct(source, others | ({key: chosen} if chosen else {})),
            ),
        )

    with st.container(horizontal=True, key=f"{owner}-menus"):
        if not lists:
            menu("header", "Header", headers)
        if source.is_text:
            menu("separator", "Separator", _SEPARATORS | {"one": "None"})
        menu("decimal", "Decimal mark", {".": "Point", ",": "Comma"})
        if source.is_text and not isinstance(source.content, str):
            menu("encoding", "Encoding", _ENCODINGS)
        menu("layout", "Each variable is", {"rows": "A column", "lists": "A row"})
        if table and len(table.numeric) < len(table.frame.columns):
            menu("NA", "NA among labels", {"missing": "Is missing", "label": "Is a label"})
    if table:
        _rows_and_columns(state, source, table)


def _rows_and_columns(state: UploadState, source: Source, table: DataTable) -> None:
    def switch(kind: str, before: list[str], answers: tuple[str, str]) -> Callable[[Any], None]:
        """What joins the list gets the first answer, and what leaves it the second."""

        def changed(after: list[str]) -> None:
            new = {f"{kind} {one}": answers[one not in after] for one in {*before} ^ {*after}}
            kept: Mapping[str, str] = {
                key: answer
                for key, answer in source.answers.items()
                if key.replace("summary", "row", 1) not in new
            }
            state.correct(source, {**kept, **new})

        return changed

    noun = row_noun(table.frame.index)
    lines = [line for line in shown_lines(table) if line != table.header_line]
    skipped = [str(line) for line in lines if line in table.skipped]
    labels = [name for name in table.frame.columns if name not in table.numeric]
    left, right = st.columns(2)
    left.multiselect(
        f"{noun.capitalize()}s that are not data",
        [str(line) for line in lines],
        accept_new_options=len(lines) < len(table.frame),
        placeholder=f"Choose or type a {noun}'s number",
        select_all=False,
        wrap=True,
        **_showing("data-fix-rows", skipped, switch("row", skipped, ("skip", "keep"))),
    )
    right.multiselect(
        "Columns that are categories, not numbers",
        list(table.text.columns),
        select_all=False,
        wrap=True,
        **_showing("data-fix-columns", labels, switch("column", labels, ("category", "number"))),
    )


def _showing(key: str, value: object, changed: Callable[[Any], None]) -> dict[str, Any]:
    """A widget's arguments. It shows the reading in force, even after a change was refused."""
    session.set_widget(key, value)
    return {"key": key, "on_change": lambda: changed(session.widget(key))}
