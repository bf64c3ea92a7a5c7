"""R, Python and spreadsheet versions of a calculation, holding the numbers now on the board."""

import re
import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from board import _
from board.links import exact
from metrics import METRICS
from metrics.formulas import Array, Errors

STATSMODELS = "import statsmodels.formula.api as smf"


@dataclass(frozen=True)
class Snippet:
    language: str  # "R", "Python" or "Spreadsheet"
    title: str
    text: str


@dataclass(frozen=True)
class Step:
    """Gives a name to an expression. A language that has no such step gets an empty one.

    In `sheet`, a name stands for its cells, and `@name` for its cell in the same row.
    """

    name: str
    r: str
    python: str
    sheet: str


@dataclass(frozen=True)
class Print(Step):
    """Prints an expression. Name it as the board labels it, and the tests compare the two."""

    sklearn: str = ""
    undefined: str = ""  # why it has no value, for a comment instead of a misleading number
    comment: str = ""


def metric(key: str, errors: Errors, label: str = "", **names: str) -> Print:
    """Print a metric. `names` renames its variables, as in `predicted="model_a"`."""
    facts = METRICS[key]
    call = facts.sklearn and f"{facts.sklearn}(actual, predicted)"
    r, python, sheet, sklearn = (
        re.sub(r"\b(actual|predicted|p)\b", lambda m: names.get(m[0], m[0]), text)
        for text in (facts.r, facts.python, facts.spreadsheet, call)
    )
    reason = next((gap.reason for gap in facts.gaps if gap.applies(errors)), "")
    comment = _("A fraction: 0.05 is 5%") if facts.percent else ""
    return Print(label or facts.label, r, python, sheet, sklearn, reason, comment)


def snippets(data: Mapping[str, Array], steps: Sequence[Step], imports: str = "") -> list[Snippet]:
    """The same steps in each language. `data` holds columns and single numbers by name."""
    r: list[str] = []
    packages = ["numpy", *(name for name in ("pandas", "statsmodels") if name in imports)]
    python = [f"import numpy as np\n{imports}".strip(), ""]
    if data:
        r += [r_data(data), ""]
        python += [py_data(data), ""]
    calls = []
    for step in steps:
        label = ascii_label(step.name)
        if not isinstance(step, Print):
            r += [f"{step.name} <- {step.r}"] if step.r else []
            python += [f"{step.name} = {step.python}"] if step.python else []
        elif step.undefined:
            for lines in (r, python):
                lines.append(f"# {label} is undefined, because {step.undefined}.")
        else:
            for lines in (r, python):
                lines += [f"# {step.comment}"] if step.comment else []
            r += [f'cat("{label}:", {step.r}, "\\n")'] if step.r else []
            python += [f'print("{label}:", {step.python})'] if step.python else []
            calls += [f'print("{label}:", metrics.{step.sklearn})'] if step.sklearn else []
    if calls:
        packages.append("scikit-learn")
        python += ["", "# The same with scikit-learn", "from sklearn import metrics", "", *calls]
    python.insert(0, f"# To install what this needs: pip install {' '.join(packages)}")
    found = [
        Snippet("R", _("Base R"), "\n".join(r)),
        Snippet("Python", "Python", "\n".join(python)),
    ]
    if any(step.sheet for step in steps):
        title = _(
            "Copy this, and paste it at cell A1. If your spreadsheet writes numbers with a "
            "decimal comma, first change each `,` to `;` and then each `.` to `,`."
        )
        found.append(Snippet("Spreadsheet", title, _sheet(data, steps)))
    return found


def r_data(data: Mapping[str, Array]) -> str:
    return "\n".join(f"{name} <- {_literal(value, 'c(', ')')}" for name, value in data.items())


def py_data(data: Mapping[str, Array]) -> str:
    return "\n".join(f"{name} = {_literal(v, 'np.array([', '])')}" for name, v in data.items())


def ascii_label(label: str) -> str:
    """R² as R2, since not every console can print it."""
    return unicodedata.normalize("NFKC", label).replace("−", "-").replace("÷", "/")


def _literal(value: Array, opening: str, closing: str) -> str:
    if not np.ndim(value):
        return exact(value)
    if np.asarray(value).dtype.kind not in "fiu":
        items = [f'"{text}"' for text in value]
    else:  # numpy would square whole numbers as 64-bit integers, which overflow
        floats = opening != "c(" and np.max(np.abs(value)) > 1e6
        items = [repr(float(number)) if floats else exact(number) for number in value]
    lines = textwrap.wrap(", ".join(items), 76, break_on_hyphens=False)
    return opening + "\n    ".join(lines) + closing


def _sheet(data: Mapping[str, Array], steps: Sequence[Step]) -> str:
    """Tab-separated cells: columns on the left, single values with their labels on the right."""
    columns = {name: list(map(exact, value)) for name, value in data.items() if np.ndim(value)}
    rows = len(next(iter(columns.values())))
    singles = {name: exact(value) for name, value in data.items() if not np.ndim(value)}
    for step in steps:
        if isinstance(step, Print) and step.undefined:
            singles[f"{step.name} "] = f"undefined, because {step.undefined}"
        elif "@" in step.sheet:
            columns[step.name] = [f"={step.sheet}"] * rows
        elif step.sheet:  # the space keeps a label from being taken for a name in a formula
            singles[f"{step.name} " if isinstance(step, Print) else step.name] = f"={step.sheet}"
    letters = {name: chr(ord("A") + i) for i, name in enumerate(columns)}
    cells = {name: f"{letter}2:{letter}{rows + 1}" for name, letter in letters.items()}
    cells |= {name: f"{chr(ord('C') + len(columns))}{i}" for i, name in enumerate(singles, 1)}

    def resolved(cell: str, row: int) -> str:
        if not cell.startswith("="):
            return cell
        cell = re.sub(r"@(\w+)", lambda m: f"{letters[m[1]]}{row}", cell)
        return re.sub(r"\b[a-z]\w*", lambda m: cells[m[0]], cell)

    left = [list(columns), *map(list, zip(*columns.values(), strict=True))]
    left += [[""] * len(columns)] * (len(singles) - len(left))
    right = [["", name.strip(), cell] for name, cell in singles.items()] + [[]] * len(left)
    lines = [cells_left + cells_right for cells_left, cells_right in zip(left, right, strict=False)]
    return "\n".join(
        "\t".join(resolved(cell, row) for cell in line) for row, line in enumerate(lines, 1)
    )
