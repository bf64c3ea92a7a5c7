"""Read people's files and pasted text. docs/files.md has the rules.

A source becomes a grid of text (`text`, `lists`, `workbook`), loses what is not data (`header`,
`totals`), has its numbers read (`values`) and ends as a `Table`, from which `choice` picks columns.
"""

from .choice import Choice, choose_columns
from .dialogue import Ambiguous
from .grammar import read_number
from .sources import read_block, read_table, score_file
from .table import LeftOut, Table

__all__ = [
    "Ambiguous",
    "Choice",
    "LeftOut",
    "Table",
    "choose_columns",
    "read_block",
    "read_number",
    "read_table",
    "score_file",
]
