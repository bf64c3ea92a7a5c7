"""R and Python that reproduce a result.

A small table is written into the code; a larger one is read from the page's CSV file. Users' text
appears only as a string literal, or in a formula that `metrics.fit` has quoted.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from app.tables import GUARD
from board.inputs import MAX_ROWS
from board.links import exact
from course.snippets import Print, Snippet, Step, metric, snippets
from metrics import METRICS, Fit
from metrics.fitting.columns import ModelColumn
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


def fitting(frame: pd.DataFrame, model: Fit, keys: Sequence[str]) -> list[Snippet]:
    rows = complete(frame, model.columns)
    e = Errors(values(frame, model.response, rows), model.fitted.to_numpy(), model.rank - 1)
    small, response = e.n <= MAX_ROWS, _text(model.response)
    steps = [_written(frame.loc[rows, model.columns])] if small else []
    steps += [] if small else _loaded(frame, "fit", model.columns)
    for name in model.columns:
        if frame[name].dtype != np.float64:  # the order of the levels sets the baseline
            levels = ", ".join(map(_text, ModelColumn(name, frame[name]).levels(rows)))
            steps.append(
                Step(
                    f"data[[{_text(name)}]]",
                    f"factor(data[[{_text(name)}]], levels = c({levels}))",
                    "",
                    "",
                )
            )
            column = f"data[{_text(name)}]"
            steps.append(Step(column, "", f"pd.Categorical({column}, [{levels}])", ""))
    steps += [
        Step(
            "model",
            f"lm({model.r_formula}, data)\nprint(coef(summary(model)))",
            f"ols({model.patsy_formula!r}, data).fit()\nprint(model.params.to_string())",
            "",
        ),
        Step("actual", f"data[[{response}]]", f"data[{response}].to_numpy()", ""),
        Step("predicted", "fitted(model)", "model.fittedvalues.to_numpy()", ""),
        Step("p", "model$rank - 1", "len(actual) - model.df_resid - 1", ""),
        Step("leverage", "hatvalues(model)", "model.get_influence().hat_matrix_diag", ""),
        *(replace(metric(key, e), sheet="", sklearn="") for key in keys),
        Print(
            "CV RMSE",
            "sqrt(mean(((actual - predicted) / (1 - leverage))^2))",
            "np.sqrt(np.mean(((actual - predicted) / (1 - leverage)) ** 2))",
            "",
            undefined=model.cv_undefined,
        ),
    ]
    imports = "import pandas as pd\nfrom statsmodels.formula.api import ols"
    found = snippets({}, steps, imports)
    return found if small else _needing_file(found, "fit")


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
    steps = _loaded(frame, kind, list(columns.values()))
    for variable, name in columns.items():
        steps.append(
            Step(variable, f"data[[{_text(name)}]]", f"data[{_text(name)}].to_numpy()", "")
        )
    steps += [replace(step, sheet="") for step in prints]
    return _needing_file(snippets(single, steps, "import pandas as pd"), kind)


def _written(frame: pd.DataFrame) -> Step:
    r, python = [], []
    for name, column in frame.items():
        number = column.dtype == np.float64
        cells = [exact(cell) if number else _text(cell) for cell in column]
        listed = ",\n    ".join(", ".join(cells[at : at + 10]) for at in range(0, len(cells), 10))
        r.append(f"  {_text(str(name))} = c({listed})")
        typed = f"np.array([{listed}], float)" if number else f"[{listed}]"
        python.append(f"  {_text(str(name))}: {typed}")
    in_r, in_python = ",\n".join(r), ",\n".join(python)
    return Step("data", f"list2DF(list(\n{in_r}\n))", f"pd.DataFrame({{\n{in_python}\n}})", "")


def _loaded(frame: pd.DataFrame, kind: str, names: Sequence[str]) -> list[Step]:
    """Read columns of the CSV file by position, since it may have altered their names."""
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
            f"setNames(na.omit(data[c({', '.join(str(at + 1) for at in places)})]), c({listed}))",
            f"data[{places}].dropna().set_axis([{listed}], axis=1)",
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


def _needing_file(found: list[Snippet], kind: str) -> list[Snippet]:
    """`kind` names the CSV file that the code reads."""
    title = f"Download the table, and run this in the folder that holds {csv_file.name(kind)}."
    return [replace(snippet, title=title) for snippet in found]


def _text(text: str) -> str:
    """A string literal that R and Python read alike."""
    return "".join(
        character if character.isprintable() else f"\\U{ord(character):08x}"
        for character in json.dumps(text, ensure_ascii=False)
    )
