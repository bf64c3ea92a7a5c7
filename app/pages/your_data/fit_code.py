"""R and Python that reproduce a fit, from the rows that it used.

Users' text appears only as a string literal, or in a formula that `metrics.fit` has quoted.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from board.inputs import MAX_ROWS
from board.links import exact
from course.snippets import Print, Snippet, Step, metric, snippets
from metrics import Fit
from metrics.fitting.columns import ModelColumn
from metrics.fitting.names import quote_text
from metrics.formulas import Errors

from .code import loaded, needing_file
from .held_out import HeldOut
from .result import complete

_IMPORTS = "import pandas as pd\nfrom statsmodels.formula.api import ols"
_POLY = """


def poly(x, degree):
    # Orthogonal polynomials, as R's poly() makes them
    basis = np.ones((len(x), 1)) / np.sqrt(len(x))
    for _ in range(degree):
        q, r = np.linalg.qr(np.column_stack([basis, (x - x.mean()) * basis[:, -1]]))
        basis = q * np.sign(np.diag(r))
    return basis[:, 1:]
"""
_ERRORS_IN_PYTHON = """


def errors(x, y, fold):
    # Training and test MSE, averaged over the folds. Fold 0 is only ever trained on.
    x, found = x / np.maximum(np.linalg.norm(x, axis=0), 1e-300), []
    for k in range(1, fold.max() + 1):
        test = fold == k
        squares = (y - x @ np.linalg.lstsq(x[~test], y[~test], rcond=None)[0]) ** 2
        found.append([squares[~test].mean(), squares[test].mean()])
    return np.mean(found, axis=0)
"""
_ERRORS_IN_R = """function(x, y, fold) {
  # Training and test MSE, averaged over the folds. Fold 0 is only ever trained on.
  rowMeans(sapply(seq_len(max(fold)), function(k) {
    test <- fold == k
    squares <- (y - x %*% qr.solve(x[!test, , drop = FALSE], y[!test], tol = 1e-14))^2
    c(mean(squares[!test]), mean(squares[test]))
  }))
}"""
_CONSTANTS = "  # Centres and bases are written out, as they also count the rows left out."


def reproducing(
    frame: pd.DataFrame, model: Fit, keys: Sequence[str], tests: HeldOut | None
) -> list[Snippet]:
    done = tests.done if tests else []
    rows = complete(frame, model.columns)
    e = Errors(model.actual.to_numpy(), model.fitted.to_numpy(), model.rank - 1)
    small = e.n <= MAX_ROWS
    if small:
        steps = [_written(frame.loc[rows, model.columns])]
        steps += [_written_folds(test.variable, test.fold) for test in done]
    else:
        steps = loaded(frame, "fit", model.columns, [test.variable for test in done])
    for name in model.columns:
        if frame[name].dtype != np.float64:
            steps += _as_category(name, frame[name][rows])

    export = model.export
    with_constants = bool(model.scores.dropped) and export.learns
    # A column named poly would hide the function.
    poly_by_name = export.has_basis and not with_constants and "poly" not in model.columns
    in_r = export.for_r(with_constants=with_constants)
    in_python = export.for_patsy(poly_by_name=poly_by_name, with_gaps=False)
    steps += [
        *_fit_in_r(model, in_r, _CONSTANTS if with_constants else ""),
        *_fit_in_python(model, in_python),
        *(replace(metric(key, e), sheet="", sklearn="") for key in keys),
        Print(
            "CV RMSE",
            "sqrt(mean(((actual - predicted) / (1 - leverage))^2))",
            "np.sqrt(np.mean(((actual - predicted) / (1 - leverage)) ** 2))",
            "",
            undefined=model.cv_undefined,
        ),
    ]
    if tests:
        steps += _held_out(tests, model)
    imports = _IMPORTS + (_POLY if poly_by_name else "") + (_ERRORS_IN_PYTHON if done else "")
    found = snippets({}, steps, imports.replace("\n" * 4, "\n" * 3))
    return found if small else needing_file(found, "fit")


def _fit_in_r(model: Fit, formula: str, comment: str) -> list[Step]:
    # By default R drops a column that is within 1e-7 of the earlier ones, such as a year cubed.
    tolerance = f", tol = {model.independence / 100:.0e}" if model.independence < 1e-6 else ""
    lines = {
        "model": f"lm({formula}, data{tolerance}){comment}\nprint(coef(summary(model)))",
        "actual": "as.numeric(model.response(model.frame(model)))",
        "predicted": "fitted(model)",
        "p": "model$rank - 1",
        "leverage": "hatvalues(model)",
    }
    return [Step(name, line, "", "") for name, line in lines.items()]


def _fit_in_python(model: Fit, formula: str) -> list[Step]:
    # The default method loses columns of very different sizes, but QR can't take aliased ones.
    if model.aliased:
        method, p = "", "len(actual) - model.df_resid - 1"
        leverage = "model.get_influence().hat_matrix_diag"
    else:
        method, p = 'method="qr"', "len(model.params) - 1"
        leverage = "np.sum(np.linalg.qr(model.model.exog)[0] ** 2, axis=1)"
    lines = {
        "model": f"ols({formula!r}, data).fit({method})\nprint(model.params.to_string())",
        "actual": "model.model.endog",
        "predicted": "model.fittedvalues.to_numpy()",
        "p": p,
        "leverage": leverage,
    }
    return [Step(name, "", line, "") for name, line in lines.items()]


def _held_out(tests: HeldOut, model: Fit) -> list[Step]:
    """Refit the model's own matrix on each fold, where that gives the page's numbers."""
    if not tests.done:
        return []
    steps = [
        Step("errors", _ERRORS_IN_R, "", ""),
        Step(
            "x",
            "model.matrix(model)[, !is.na(coef(model)), drop = FALSE]",
            "model.model.exog",
            "",
        ),
    ]
    for test in tests.done:
        call = f"errors(x, actual, {test.variable})"
        if not model.export.same_model_on_any_rows:
            omitted = "a centre or a basis has to be learned again from each set of training rows"
        elif test.lost_columns:
            omitted = "some training rows can't estimate every coefficient"
        else:
            steps.append(Step("mse", call, call, ""))
            for at, rows in enumerate(("Training", "Test")):
                r, python = f"mse[{at + 1}]", f"mse[{at}]"
                steps += [
                    Print(f"{rows} MSE, {test.name}", r, python, ""),
                    Print(f"{rows} RMSE, {test.name}", f"sqrt({r})", f"np.sqrt({python})", ""),
                ]
            continue
        comment = f"errors() would not give the page's figures for the {test.name}, as {omitted}."
        steps.append(Print("", "", "", "", comment=comment))
    return steps


def _written_folds(name: str, fold: pd.Series) -> Step:
    listed = textwrap.fill(", ".join(map(str, fold)), 76, subsequent_indent="    ")
    return Step(name, f"c({listed})", f"np.array([{listed}])", "")


def _as_category(name: str, cells: pd.Series) -> list[Step]:
    """The order of the levels sets the baseline."""
    r, python = f"data[[{quote_text(name)}]]", f"data[{quote_text(name)}]"
    listed = ", ".join(
        map(quote_text, ModelColumn(name, cells).levels(slice(None), most=len(cells)))
    )
    return [
        Step(r, f"factor({r}, levels = c({listed}))", "", ""),
        Step(python, "", f"pd.Categorical({python}, [{listed}])", ""),
    ]


def _written(frame: pd.DataFrame) -> Step:
    r, python = [], []
    for name, column in frame.items():
        number = column.dtype == np.float64
        cells = [exact(cell) if number else quote_text(cell) for cell in column]
        listed = ",\n    ".join(", ".join(cells[at : at + 10]) for at in range(0, len(cells), 10))
        r.append(f"  {quote_text(str(name))} = c({listed})")
        typed = f"np.array([{listed}], float)" if number else f"[{listed}]"
        python.append(f"  {quote_text(str(name))}: {typed}")
    in_r, in_python = ",\n".join(r), ",\n".join(python)
    return Step("data", f"list2DF(list(\n{in_r}\n))", f"pd.DataFrame({{\n{in_python}\n}})", "")
