"""Each lesson's code is run, and every number that it prints is checked.

It must be the number that the board shows under that label. Where the board has no such label,
OFF_BOARD works the number out by other means.
"""

import ast
import contextlib
import csv
import io
import math
import re
import shutil
import statistics
import subprocess
import sys
import warnings
from dataclasses import dataclass
from functools import cache
from importlib.metadata import packages_distributions

import numpy as np
import openpyxl
import pytest

from course.snippets import Print, ascii_label, metric
from course.snippets import snippets as write_snippets
from metrics import METRICS, score
from metrics.facts import HUBER, LEAVE_ONE_OUT
from metrics.formulas import Errors
from tests.lessons.examples import VARIANTS
from tests.lessons.screen import LESSONS, extremes, screen, values

# Other programs lose digits on huge and tiny numbers, and the limits of a slider add little.
CASES = (
    *("defaults", "negative", "one row", "all equal", "zero error", "=1", "=2", "=4", "=5"),
    *("degree=0", "degree=15"),  # but these fit curves in other ways, or with the most rounding
)
SCALES = (1, 1000, 0.001)  # the house prices in thousands, in dollars and in millions


def off_rmse(v):
    scale, shift = SCALES[int(v.unit)] if v.view == 1 else 1, v.shift if v.view == 2 else 0
    residuals = (v.actual - v.predicted) * scale - shift
    return {
        "MAE": statistics.fmean(abs(residuals)),
        "Mean residual": statistics.fmean(residuals),
        "Variance": statistics.pvariance(residuals),
    }


def off_outliers(v):
    return {
        "Best guess for MSE": statistics.fmean(v.actual),
        "Best guess for MAE": statistics.median(v.actual),
    }


def off_r_squared(v):
    scale = SCALES[int(v.unit)] if v.view == 0 else 1
    numbers = {
        "SSE": math.dist(v.actual * scale, v.predicted * scale) ** 2,
        "SST": statistics.pvariance(v.actual * scale) * len(v.actual),
    }
    with contextlib.suppress(statistics.StatisticsError):  # a flat column has none
        numbers["Correlation"] = statistics.correlation(v.actual, v.predicted)
    return numbers


def off_least_squares(v):
    """The learner's line has its height at the mean hp, and rises by its tilt in one deviation."""
    standard = (v.hp - statistics.fmean(v.hp)) / (statistics.pstdev(v.hp) or 1)
    numbers = {"Your MSE": statistics.fmean((v.mpg - v.height - v.tilt * standard) ** 2)}
    with contextlib.suppress(statistics.StatisticsError):  # one hp has no best line
        slope, intercept = statistics.linear_regression(v.hp, v.mpg)
        lowest = statistics.fmean((v.mpg - intercept - slope * v.hp) ** 2)
        numbers |= {"Intercept": intercept, "Slope": slope, "Lowest MSE": lowest}
    return numbers


OFF_BOARD = {
    "rmse": off_rmse,
    "outliers": off_outliers,
    "r-squared": off_r_squared,
    "least-squares": off_least_squares,
}


@dataclass
class Case:
    where: str
    code: list
    numbers: dict  # by label

    def check(self, printed, tolerance=2e-6):
        assert printed, f"{self.where}: nothing is printed"
        numbers = {ascii_label(label): number for label, number in self.numbers.items()}
        for label, number in printed:
            assert ascii_label(label) in numbers, f"{self.where}: nothing to compare {label} with"
            expected = pytest.approx(numbers[ascii_label(label)], rel=tolerance, abs=1e-9)
            assert float(number) == expected, f"{self.where}: {label}"


@cache
def every_case():
    actual, predicted = np.array([3.0, 8, 4, 10, 12]), np.array([4.0, 6, 4, 11, 9])
    steps = [metric(key, Errors(actual, predicted, 1)) for key in METRICS]
    data, scores = {"actual": actual, "predicted": predicted, "p": 1}, score(actual, predicted, 1)
    shown = {one.label: getattr(scores, key) for key, one in METRICS.items()}
    cases = [Case("reference", write_snippets(data, steps), shown)]
    # The residuals are −1, 2, 0, −1 and 3.
    steps = [Print(one.label, one.r, one.python, one.spreadsheet) for one in (HUBER, LEAVE_ONE_OUT)]
    data |= {"delta": 1.5, "leverage": np.array([0.5, 0.2, 0.3, 0.5, 0.5])}
    shown = {"Huber loss": (0.5 + 1.875 + 0.5 + 3.375) / 5, "CV RMSE": math.sqrt(50.25 / 5)}
    cases.append(Case("the rest of the reference", write_snippets(data, steps), shown))
    for path, lesson in LESSONS.items():
        for name, changes in extremes(lesson.board).items():
            if name.endswith(CASES):
                shown, v = screen(lesson, **changes), values(lesson, **changes)
                with np.errstate(all="ignore"):
                    numbers = OFF_BOARD.get(path, lambda v: {})(v)
                    numbers |= {label: shown[label] for label in shown.readouts}
                    cases.append(Case(f"{path}, {name}", lesson.code(v), numbers))
    for path in ("mse", "which-metric", "least-squares"):  # an example's words reach their code
        lesson = VARIANTS[f"awkward:{path}"]
        shown, v = screen(lesson), values(lesson)
        numbers = OFF_BOARD.get(path, lambda v: {})(v) | {one: shown[one] for one in shown.readouts}
        cases.append(Case(f"{path}, awkward", lesson.code(v), numbers))
    return cases


def snippets(language):
    """Each distinct snippet, with every case that shows it."""
    found = {}
    for case in every_case():
        for snippet in case.code:
            if snippet.language == language:
                found.setdefault(snippet.text, []).append(case)
    return found


def lines(output):
    return [line.rpartition(":")[::2] for line in output.splitlines() if line.strip()]


@pytest.mark.parametrize("second", [("RMSE", "3"), ("Typo", "2")])
def test_one_right_label_does_not_excuse_another(second):
    with pytest.raises(AssertionError, match=second[0]):
        Case("example", [], {"MSE": 4, "RMSE": 2}).check([("MSE", "4"), second])


def test_python():
    for text, cases in snippets("Python").items():
        with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            exec(text, {})
        for case in cases:
            case.check(lines(output.getvalue()))


def test_python_says_what_to_install_and_imports_nothing_else():
    distributions = packages_distributions()
    for text, (case, *_) in snippets("Python").items():
        said = re.match(r"#.*pip install (.+)", text)
        assert said, case.where
        modules = set()
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module.partition(".")[0])
        needed = {distributions[module][0] for module in modules - sys.stdlib_module_names}
        assert set(said[1].split()) == needed, case.where


def r_packages(text):
    return re.findall(r"library\((\w+)\)", text)


def run_r(code, folder):
    return subprocess.run(["Rscript", "-e", code], cwd=folder, capture_output=True, text=True)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not on PATH")
@pytest.mark.parametrize("package", ["base", "Metrics", "ggplot2"])
def test_r(package, tmp_path):
    if run_r(f"library({package})", tmp_path).returncode:
        pytest.skip(f"R has no {package} package")
    found = {
        text: cases
        for text, cases in snippets("R").items()
        if (r_packages(text) or ["base"]) == [package]
    }
    assert found
    for number, text in enumerate(found):
        (tmp_path / f"{number:04}.R").write_text(text, encoding="utf-8")
    runner = """set.seed(1); for (file in list.files(pattern = "R$")) {
        source(file, local = new.env(), print.eval = TRUE); cat("\\f") }"""
    run = run_r(runner, tmp_path)
    assert run.returncode == 0, run.stderr
    if package == "ggplot2":
        assert not run.stdout.strip()
        assert f"/Count {len(found)} ".encode() in (tmp_path / "Rplots.pdf").read_bytes()
        return
    for (text, cases), output in zip(found.items(), run.stdout.split("\f")[:-1], strict=True):
        for case in cases:
            if "rnorm" in text:  # its own random numbers, so it is only near the board's
                case.check([(label.partition(", on R")[0], n) for label, n in lines(output)], 0.15)
            else:
                case.check(lines(output))


def test_r_uses_only_the_packages_that_are_tested_and_says_how_to_install_them():
    for text in snippets("R"):
        assert r_packages(text) in ([], ["Metrics"], ["ggplot2"])
        assert all(f'install.packages("{package}")' in text for package in r_packages(text))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")
def test_spreadsheet(tmp_path):
    found, book = snippets("Spreadsheet"), openpyxl.Workbook(write_only=True)
    for number, text in enumerate(found):
        sheet = book.create_sheet(str(number))
        for row in csv.reader(io.StringIO(text), delimiter="\t"):
            sheet.append([_typed(cell) for cell in row])
    book.save(tmp_path / "pasted.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "worked", "pasted.xlsx"]
    subprocess.run(["soffice", profile, *convert], cwd=tmp_path, check=True, capture_output=True)
    worked = openpyxl.load_workbook(tmp_path / "worked/pasted.xlsx", data_only=True)
    for cases, sheet in zip(found.values(), worked, strict=True):
        for case in cases:
            errors = [cell for row in sheet.values for cell in row if str(cell).startswith("#")]
            assert not errors, case.where
            # Beside the results are the variables, which R and Python set and do not print.
            code = "\n".join(snippet.text for snippet in case.code)
            variables = re.findall(r"^(\w+) (?:=|<-) ", code, re.M)
            labelled = [row[-2:] for row in sheet.values if row[-2] and row[-2] not in variables]
            case.check([row for row in labelled if not str(row[1]).startswith("undefined")])


def test_a_spreadsheet_snippet_says_that_some_locales_need_semicolons():
    sheets = [one for case in every_case() for one in case.code if one.language == "Spreadsheet"]
    assert sheets
    assert all("`;`" in one.title for one in sheets)


def _typed(cell):
    try:
        return float(cell)
    except ValueError:
        return cell or None
