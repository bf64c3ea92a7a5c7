"""Each lesson's code is run, and must print the numbers that the board shows under those labels."""

import contextlib
import csv
import io
import shutil
import subprocess
import warnings
from functools import cache

import numpy as np
import openpyxl
import pytest

from course.snippets import ascii_label, metric
from course.snippets import snippets as write_snippets
from metrics import METRICS, score
from metrics.formulas import Errors
from tests.lessons.screen import LESSONS, extremes, screen, values

# Other programs lose digits on huge and tiny numbers, and the limits of a slider add little.
CASES = ("defaults", "negative", "one row", "all equal", "zero error", "=1", "=2", "=4", "=5")


@cache
def every_case():
    actual, predicted = np.array([3.0, 8, 4, 10, 12]), np.array([4.0, 6, 4, 11, 9])
    steps = [metric(key, Errors(actual, predicted, 1)) for key in METRICS]
    data, scores = {"actual": actual, "predicted": predicted, "p": 1}, score(actual, predicted, 1)
    shown = {one.label: getattr(scores, key) for key, one in METRICS.items()}
    cases = [("reference", write_snippets(data, steps), shown)]
    for lesson in LESSONS.values():
        for case, changes in extremes(lesson.board).items():
            if case.endswith(CASES):
                shown = screen(lesson, **changes)
                numbers = {label: shown[label] for label in shown.readouts}
                with np.errstate(all="ignore"):
                    code = lesson.code(values(lesson, **changes))
                cases.append((f"{lesson.path}, {case}", code, numbers))
    return cases


def snippets(language):
    """Each distinct snippet, with where it came from and the numbers on screen."""
    return {
        snippet.text: (where, numbers)
        for where, code, numbers in reversed(every_case())
        for snippet in code
        if snippet.language == language
    }


def compare(printed, where, numbers):
    shown = {ascii_label(label): number for label, number in numbers.items()}
    matched = [(label, number) for label, number in printed if ascii_label(label) in shown]
    assert matched, where
    for label, number in matched:
        expected = pytest.approx(shown[ascii_label(label)], rel=2e-6, abs=1e-9)
        assert float(number) == expected, (where, label)


def lines(output):
    return [line.rsplit(":", 1) for line in output.splitlines() if ":" in line]


def test_python():
    for text, source in snippets("Python").items():
        with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            exec(text, {})
        compare(lines(output.getvalue()), *source)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not on PATH")
def test_r(tmp_path):
    found = snippets("R")
    for number, text in enumerate(found):
        (tmp_path / f"{number:04}.R").write_text(text, encoding="utf-8")
    runner = """set.seed(1); for (file in list.files(pattern = "R$")) {
        source(file, local = new.env(), print.eval = TRUE); cat("\\f") }"""
    run = subprocess.run(["Rscript", "-e", runner], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    for (text, source), output in zip(found.items(), run.stdout.split("\f")[:-1], strict=True):
        if "rnorm" in text:  # its own random numbers, so it is only near the board's
            ours = [number for label, number in source[1].items() if "Mean" in label]
            assert [float(number) for _, number in lines(output)] == pytest.approx(ours, rel=0.15)
        elif "ggplot" not in text:
            compare(lines(output), *source)
    assert (tmp_path / "Rplots.pdf").stat().st_size > 1000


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
    for source, sheet in zip(found.values(), worked, strict=True):
        printed = [row[-2:] for row in sheet.values if row[-2]]
        assert not any(str(cell).startswith("#") for row in sheet.values for cell in row), source[0]
        compare([row for row in printed if not isinstance(row[1], str)], *source)


def _typed(cell):
    try:
        return float(cell)
    except ValueError:
        return cell or None
