"""R and Python that reproduce scores.

A small table is written into the code; a larger one is read from the page's CSV file. Users' text
appears only as a string literal.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from app.tables import GUARD
from board.inputs import MAX_ROWS
from course.snippets import Print, Snippet, Step, metric, snippets
from metrics import METRICS
from metrics.formulas import Errors

from . import csv_file
from .result import complete, values


def scoring(
    frame: pd.DataFrame, actual: str, predicted: str, p: int | None, keys: Sequence[str]
) -> list[Snippet]:
    rows = complete(frame, (actual, predicted))
    e = Errors(values(frame, actual, rows), values(frame, predicted, rows), p or 0)
    columns = {"actual": actual, "predicted": predicted}
    single = {} if p is None else {"p": p}
    return _scores(frame, "score", columns, single, [metric(key, e) for key in keys])


def comparing(
    frame: pd.DataFrame, actual: str, models: Sequence[str], keys: Sequence[str]
) -> list[Snippet]:
    rows = complete(frame, (actual, *models))
    columns, prints = {"actual": actual}, []
    for number, name in enumerate(models, 1):
        columns[variable := f"model_{number}"] = name
        e = Errors(values(frame, actual, rows), values(frame, name, rows))
        first, *rest = (
            replace(metric(key, e, label, predicted=variable), sklearn="")
            for key in keys
            for label in [f"{METRICS[key].label}, model {number}"]
        )
        prints += [replace(first, comment=f"Model {number} is {_text(name)}"), *rest]
    return _scores(frame, "compare", columns, {}, prints)


def _scores(
    frame: pd.DataFrame,
    kind: str,
    columns: dict[str, str],
    single: dict[str, int],
    prints: list[Print],
) -> list[Snippet]:
    """`columns` gives the table's column for each variable."""
    rows = complete(frame, columns.values())
    if np.count_nonzero(rows) <= MAX_ROWS:
        data = {variable: values(frame, name, rows) for variable, name in columns.items()}
        return snippets({**data, **single}, prints)
    steps = loaded(frame, kind, list(columns.values()))
    for variable, name in columns.items():
        steps.append(
            Step(variable, f"data[[{_text(name)}]]", f"data[{_text(name)}].to_numpy()", "")
        )
    steps += [replace(step, sheet="") for step in prints]
    return needing_file(snippets(single, steps, "import pandas as pd"), kind)


def loaded(
    frame: pd.DataFrame, kind: str, names: Sequence[str], last: Sequence[str] = ()
) -> list[Step]:
    """Read columns of the CSV file by position, since it may have altered their names.

    `last` names variables for the file's last columns, which hold whole numbers.
    """
    places = [list(frame.columns).index(name) for name in names]
    listed, file = ", ".join(map(_text, names)), _text(csv_file.name(kind))
    steps = [
        Step(
            "data",
            f'read.csv({file}, header = FALSE, skip = 1, na.strings = "",\n'
            '  colClasses = "character", encoding = "UTF-8")',
            f'pd.read_csv({file}, header=None, skiprows=1, na_values=[""],\n'
            "  keep_default_na=False, dtype=str)",
            "",
        ),
        Step(
            "data",
            "data[!is.na(data[[ncol(data)]]), ]  # the rows that have a residual",
            "data[data.iloc[:, -1].notna()]  # the rows that have a residual",
            "",
        ),
        *(
            Step(
                variable,
                f"as.integer(rev(data)[[{back}]])",
                f"data.iloc[:, -{back}].to_numpy(int)",
                "",
            )
            for back, variable in enumerate(reversed(last), 1)
        ),
        Step(
            "data",
            f"setNames(data[c({', '.join(str(at + 1) for at in places)})], c({listed}))",
            f"data[{places}].set_axis([{listed}], axis=1)",
            "",
        ),
    ]
    for name in names:
        r, python = f"data[[{_text(name)}]]", f"data[{_text(name)}]"
        if frame[name].dtype == np.float64:
            changed = f"as.numeric({r})", f"{python}.astype(float)"
        else:  # take off the apostrophes that keep a spreadsheet from running a cell
            changed = (
                f'gsub("{GUARD}", "\\\\1", {r})',
                f'{python}.str.replace("{GUARD}", r"\\1", regex=True)',
            )
        steps += [Step(r, changed[0], "", ""), Step(python, "", changed[1], "")]
    return steps


def needing_file(found: list[Snippet], kind: str) -> list[Snippet]:
    """`kind` names the CSV file that the code reads."""
    title = f"Download the table, and run this in the folder that holds {csv_file.name(kind)}."
    return [replace(snippet, title=title) for snippet in found]


def _text(text: str) -> str:
    """A string literal that R and Python read alike."""
    return "".join(
        character if character.isprintable() else f"\\U{ord(character):08x}"
        for character in json.dumps(text, ensure_ascii=False)
    )
