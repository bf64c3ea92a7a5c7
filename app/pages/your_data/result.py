"""What a tab found: one description for the page, the report and the CSV file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from board import Board, Grid, Part, Readout
from course.snippets import Snippet
from metrics import METRICS, InputError, Scores, score
from metrics.reading import LeftOut
from metrics.scoring import Floats

# The columns that some rows of the table gain.
Added = Callable[[pd.DataFrame], Mapping[str, Floats]]
Finding = tuple[str, str]  # a heading and its sentences, as plain text


@dataclass(frozen=True)
class TabResult:
    kind: str  # names its files
    title: str
    n: int
    columns: Sequence[str]  # the table's columns that it uses
    left_out: LeftOut
    parts: Sequence[Part]  # of plain numbers, and of a size that does not grow with the rows
    findings: Sequence[Finding]
    added: Added  # for the CSV file
    code: Callable[[], list[Snippet]]
    working: Sequence[Grid] = ()  # for the report alone
    held_out: tuple[Grid, Sequence[Finding]] | None = None  # a fit's errors on test rows

    @cached_property
    def board(self) -> Board:
        parts = self.parts  # a scene that held `self` would keep its arrays until a collection
        return Board({}, lambda _: parts)


def row_noun(index: pd.Index) -> str:
    """What the page calls a row. Its number is always its place in the source."""
    return "line" if index.name == "line" else "row"


def complete(frame: pd.DataFrame, columns: Iterable[str]) -> NDArray[np.bool_]:
    """The rows that have a value in each of these columns."""
    rows = np.ones(len(frame), bool)
    for name in columns:
        rows &= frame[name].notna().to_numpy()
    if not rows.any():
        raise InputError("No row has a value in every chosen column.")
    return rows


def values(frame: pd.DataFrame, name: str, rows: NDArray[np.bool_]) -> Floats:
    column: Floats = frame[name].to_numpy()
    return column if rows.all() else column[rows]


def all_scores(actual: Floats, predicted: Floats, p: int | None = None) -> Scores:
    scores = score(actual, predicted, p)
    _ = scores.mape, scores.rmsle  # frees its copy of the rows before other work needs the memory
    return scores


def score_readout(scores: Scores, key: str, caption: str = "", *, strong: bool = False) -> Readout:
    if key in scores.undefined:
        caption = f"because {scores.undefined[key]}"
    value, facts = np.float64(getattr(scores, key)), METRICS[key]
    return Readout(facts.label, value, caption, metric=key, strong=strong, percent=facts.percent)
