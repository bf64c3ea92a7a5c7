"""A copy of a small table in the tab's memory, for when the server loses the visitor's session.

The entries' keys start with `tab/`, so they reach no disk, and a reload clears them.
"""

import base64
import json
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from app.browser_storage import BrowserStorage
from board.inputs import MAX_ROWS
from metrics.reading import DataTable

from .dataset import Dataset
from .editing import Editor
from .samples import LARGE_SAMPLES
from .source import Source, StoredFile
from .upload_state import UploadState

_TABLE, _CHOICES = "tab/your-data", "tab/your-data-choices"
# The tab sends its entries along with every action, so they have to stay small.
_MOST_CELLS, _MOST_TEXT, _MOST_SOURCE = 20_000, 500_000, 50_000


def save(data: Dataset, storage: BrowserStorage) -> None:
    editor = data.editor
    entry: dict[str, Any] = {"name": data.name}
    choices = data.choices | {"id": data.id}
    small = data.size < _MOST_TEXT and data.table.frame.size <= _MOST_CELLS
    if small and (editor or len(data.table.frame) <= MAX_ROWS):
        entry |= {"table": _pack(data.as_read), "source": _pack_source(data.source)}
        if editor:  # its link holds the latest edits, and its table any earlier ones
            entry["edited"] = None if editor.table is data.as_read else _pack(editor.table)
            choices["board"] = [editor.names, editor.connection.key, editor.connection.link]
    storage.save(_TABLE, json.dumps(entry))
    storage.save(_CHOICES, json.dumps(choices))


def restore(state: UploadState, storage: BrowserStorage) -> None:
    """Open the table that this tab had, or say that it is gone."""
    if _TABLE not in storage.entries:
        return
    entry = json.loads(storage.entries[_TABLE])
    choices = json.loads(storage.entries.get(_CHOICES, "{}"))
    if "table" in entry:
        data = Dataset(entry["name"], _unpack(entry["table"]), _unpack_source(entry))
    elif sample := LARGE_SAMPLES.get(entry["name"]):
        data = sample()
    else:
        state.problem = (
            f"The connection to the server was lost, and {entry['name']} with it. A table this "
            "large must be uploaded again. The data below is only a sample."
        )
        return
    data.choose(choices)
    data.id = choices.get("id", data.id)  # so the widgets and the board stay as they are on screen
    names, key, link = choices.get("board") or ([], "", "")
    table = _unpack(entry["edited"]) if entry.get("edited") else data.as_read
    if names and set(names) <= set(table.numeric):
        data.editor = Editor(table, (names[0], names[1]), data.p, key)
        data.editor.connection.link = link
        data.replace_table(data.editor.edited())
    state.data = data


def _pack(table: DataTable) -> dict[str, Any]:
    def columns(frame: pd.DataFrame) -> dict[str, list[Any]]:
        return {str(n): [None if pd.isna(c) else c for c in cells] for n, cells in frame.items()}

    return vars(table) | {
        "frame": [
            table.frame.index.name,
            table.frame.index.tolist(),
            table.numeric,
            columns(table.frame),
        ],
        "text": columns(table.text),
        "skipped": list(table.skipped.items()),
    }


def _unpack(packed: dict[str, Any]) -> DataTable:
    place, lines, numeric, columns = packed["frame"]
    index = pd.Index(lines, name=place)
    kinds = {name: np.float64 if name in numeric else "str" for name in columns}
    unpacked: dict[str, Any] = {
        "frame": pd.DataFrame(columns, index, dtype=object).astype(kinds),
        "text": pd.DataFrame(packed["text"], index, dtype=pd.ArrowDtype(pa.string())),
        "skipped": {line: (reason, cells) for line, (reason, cells) in packed["skipped"]},
    }
    return DataTable(**packed | unpacked)


def _pack_source(source: Source | None) -> list[Any] | None:
    """Without its source a table still comes back, but how it is read can't be changed."""
    if not source or isinstance(source.content, StoredFile) or len(source.content) > _MOST_SOURCE:
        return None
    if isinstance(source.content, str):
        return [source.answers, source.content, None]
    return [source.answers, None, base64.b64encode(source.content).decode()]


def _unpack_source(entry: dict[str, Any]) -> Source | None:
    if not entry["source"]:
        return None
    answers, text, file = entry["source"]
    return Source(entry["name"], text or base64.b64decode(file), answers)
