"""The live board for a small table, and how its edits get back into that table."""

import secrets
from dataclasses import replace

import numpy as np
import pandas as pd

from board import (
    Board,
    Choice,
    Column,
    Control,
    Drag,
    Handle,
    Note,
    Part,
    Rows,
    Tip,
    Values,
    readout,
    when,
)
from board.connection import Connection
from board.inputs import LARGEST, MAX_ROWS, SMALLEST
from course.row_charts import dots
from course.working import worked_mse
from metrics import METRICS
from metrics.formulas import Errors
from metrics.reading import DataTable

from . import memory, plots
from .result import complete, row_noun

CAPTIONS = {
    "sse": "sum of squares",
    "mae": "average miss",
    "mse": "mean square",
    "rmse": "root of the MSE",
    "r2": "against the mean",
    "mape": "of the actual value",
    "rmsle": "error in the ratio",
    "mse_unbiased": "SSE ÷ (n − p − 1)",
    "residual_se": "its root",
    "adjusted_r2": "allowing for p",
}


def metric_keys(p: int | None) -> list[str]:
    return [key for key in CAPTIONS if p is not None or not METRICS[key].needs_p]


def editable(frame: pd.DataFrame, names: tuple[str, str]) -> bool:
    """Whether the rows to score are few enough, and ordinary enough in size, for the board."""
    rows = complete(frame, names)
    if np.count_nonzero(rows) > MAX_ROWS or memory.is_large(frame):
        return False
    sizes = np.abs(frame.loc[rows, list(names)].to_numpy())
    return bool(((sizes == 0) | ((sizes >= SMALLEST) & (sizes <= LARGEST))).all())


class Editor:
    """Two columns of `table` on a board. Its values stay out of the address bar and storage."""

    def __init__(
        self, table: DataTable, names: tuple[str, str], p: int | None, key: str = ""
    ) -> None:
        self.names, self.p, self.table = names, p, table
        self._start = table.frame.loc[complete(table.frame, names), list(names)]
        self._last = int(max([table.frame.index.max(), *table.skipped]))
        # Rows numbered 1, 2, 3 … with no gap, as in a list, close up when one is removed.
        self._counted = len(self._start) == self._last
        board = self._board()
        self.connection = Connection(key or f"data-{secrets.token_hex(4)}", board, board.link())

    def set_p(self, p: int | None) -> None:
        if p != self.p:
            self.p = p
            self.connection.board = self._board()

    def edited(self) -> DataTable:
        """The table with the board's values. An added row is empty in the other columns."""
        v, table = self.connection.values, self.table
        places = pd.Index(v.place.astype(np.int64))
        added = places.duplicated() | ~places.isin(self._start.index)
        places = places.where(~added, self._last + np.cumsum(added))
        kept = table.frame.index.difference(self._start.index).union(places)
        kept = kept.astype(table.frame.index.dtype).rename(table.frame.index.name)
        before, text = table.frame.reindex(kept), table.text.reindex(kept)
        frame = before.copy()
        frame.loc[places, list(self.names)] = np.column_stack([v.actual, v.predicted])
        for name in set(self.names) & set(text):  # an edited cell is no longer as it was written
            text[name] = text[name].mask(frame[name].notna() & (frame[name] != before[name]))
        if self._counted:
            frame.index = text.index = pd.Index(np.arange(1, len(kept) + 1), name=kept.name)
        return replace(table, frame=frame, text=text)

    def _board(self) -> Board:
        actual, predicted = self._start.to_numpy().T
        inputs = {
            "view": Choice("Second chart", "Residuals", "Histogram"),
            "actual": Column("Actual", actual),
            "predicted": Column("Predicted", predicted),
            "place": Column("Place in the source", self._start.index.to_numpy(), -1, 1e9, fresh=-1),
        }
        noun = row_noun(self._start.index).capitalize()
        rows = Rows(noun, kept=True)
        rows = rows if self._counted else replace(rows, numbers="place", last=self._last)
        return Board(inputs, self._scene, rows)

    def _scene(self, v: Values) -> list[Part]:
        e = Errors(v.actual, v.predicted, np.nan if self.p is None else self.p)
        handle = Handle(v.actual, v.predicted, up=Drag("predicted"))
        count = plots.bin_count(len(self._start))
        bins, edges = plots.binned(e.residual, count)
        counts = np.sum(bins == np.arange(count)[:, None], axis=-1)
        misses = dots(v.predicted, e.residual, "predicted", "")
        return [
            Control("view"),
            Tip("Type in the table, or drag a ◆."),
            *(readout(e, key, caption=CAPTIONS[key]) for key in metric_keys(self.p)),
            plots.against_actual(
                e, [*dots(v.actual, v.predicted, "predicted", ""), handle], self.names
            ),
            *when(v.view == 0, plots.residuals(e, misses, self.names)),
            *when(v.view == 1, plots.histogram(edges, counts, count)),
            *worked_mse(e, grow=1.45),
            Note(
                f"RMSE = √{e.mse} = {e.rmse}. MAE = {e.mae * e.n} ÷ {e.n} = {e.mae}. "
                f"R² = 1 − SSE ÷ SST = 1 − {e.sse} ÷ {e.sst} = {readout(e, 'r2').value}."
            ),
        ]
