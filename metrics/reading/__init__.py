"""Read people's files and pasted text. docs/files.md has the rules.

A source becomes a `RawTable` of text (`text`, `workbook`). `building` takes out what is not data
(`header`, `totals`), reads its numbers (`values`) and makes a `DataTable`, from which `choice`
picks columns.
"""

from .choice import ChosenColumns, choose_columns
from .context import Ambiguous
from .number_patterns import read_number
from .sources import read_block, read_table, score_file
from .table import DataTable, LeftOut

__all__ = [
    "Ambiguous",
    "ChosenColumns",
    "DataTable",
    "LeftOut",
    "choose_columns",
    "read_block",
    "read_number",
    "read_table",
    "score_file",
]
