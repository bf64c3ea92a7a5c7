"""The Fit tab with functions in its formula: the pickers, the words, the CSV file and the code."""

import re

import numpy as np
import pandas as pd
import pytest

from app import boards
from app.pages.your_data.fitting import fitted
from metrics import fit, quote_name
from tests.your_data.tables import HOSTILE, LABELS, csv_rows, hostile_frame, numbers, opened
from tests.your_data.test_exports import run, table_file
from tests.your_data.test_page import Visitor

FORMULAS = [
    "log(y) ~ poly(x, 3) * g + scale(z)",
    "scale(y) ~ I(x - mean(x)) + I(z > median(z)) + relevel(factor(k), ref = '100000')",
    "I(y > 9) ~ (sqrt(x) + log(z, 3) + I(g == 'b'))^2",
    "y / x ~ poly(z, 2):x + relevel(g, 3):x + factor(k, levels = c(6, 4, 100000))",
    "y ~ poly(x + 2000, 3, raw = TRUE)",
    "y ~ exp(4 * x) + z",
    "1/y ~ x + I(2 * x) + as.factor(k) - 1",
]


def table(rows, gaps):
    random = np.random.default_rng(rows)
    frame = pd.DataFrame(random.uniform(1, 9, (rows, 3)).round(2), columns=["y", "x", "z"])
    frame = frame.assign(y=(frame.y + frame.x).round(2), g=random.choice(list("abc"), rows))
    frame["k"] = random.choice([4, 6, 100_000], rows)
    if gaps:
        frame.loc[1, "y"] = frame.loc[4, "x"] = frame.loc[6, "g"] = np.nan
    return frame


def assert_code_reproduces(frame, formula, language, folder):
    data = opened(frame.to_csv(index=False))
    result = data.ask(fitted, formula)
    (folder / "mse-lab-fit.csv").write_bytes(table_file(data))
    (snippet,) = (found for found in result.code() if found.language == language)
    output = run(language, snippet.text, folder)
    printed = {name: float(n) for name, n in re.findall(r"(?m)^([\w ]+): (\S+) ?$", output)}
    shown = {label.replace("²", "2"): value for label, value in numbers(result).items()}
    assert printed == pytest.approx(shown, rel=1e-5)
    if "- 1" not in formula:  # the intercept moves with every centre and baseline
        intercept = float(re.search(r"Intercept\)? +(\S+)", output)[1])
        assert intercept == pytest.approx(fit(data.table.frame, formula).coefficients.iloc[0], 1e-4)


@pytest.mark.parametrize("formula", FORMULAS)
@pytest.mark.parametrize(("rows", "gaps"), [(40, False), (40, True), (150, True)])
@pytest.mark.parametrize("language", ["R", "Python"])
def test_the_code_reproduces_the_numbers(formula, rows, gaps, language, tmp_path):
    assert_code_reproduces(table(rows, gaps), formula, language, tmp_path)


@pytest.mark.parametrize("language", ["R", "Python"])
def test_names_and_levels_stay_text_in_the_code(language, tmp_path):
    y, a, b, _, c, g = map(quote_name, HOSTILE)
    formula = f"log({y}) ~ poly({a}, 2) + I({b} / {c}) + relevel({g}, '{LABELS[4]}')"
    formula += f' + {b}:I({g} == "{LABELS[1]}")'
    assert_code_reproduces(hostile_frame(40), formula, language, tmp_path)


def test_the_csv_file_names_a_transformed_scale():
    data = opened("y,x\n10,1\n1000,2\n,3\n")
    data.ask(fitted, "log10(y) ~ 1")
    assert [row[2:] for row in csv_rows(table_file(data))] == [
        ["log10(y)", "fitted log10(y)", "residual of log10(y)"],
        ["1", "2", "-1"], ["3", "2", "1"], ["", "", ""],
    ]  # fmt: skip


def test_only_a_fit_without_an_intercept_has_a_bias():
    data = opened("y,x\n1,1\n3,2\n2,3\n")
    assert dict(data.ask(fitted, "y ~ x").findings)["Bias"].startswith("None")
    assert "0.14286 too low" in dict(data.ask(fitted, "y ~ x - 1").findings)["Bias"]  # 2 − 13/7


def test_the_pickers_keep_what_was_typed(monkeypatch):
    def formula():
        return visitor.widget("text_input", "Or type a formula").value

    monkeypatch.setattr(boards, "draw", lambda connection: None)  # the browser tests draw boards
    visitor = Visitor()
    visitor.upload(table(20, gaps=False).assign(predicted=1).to_csv(index=False))
    visitor.tab("Fit")
    visitor.choose("Or type a formula", "lm(log(y) ~ factor(k), data = d)", "text_input")
    assert "is for “log(y)”, not for “y”" in visitor.text
    assert visitor.widget("multiselect", "From").value == ["k"]
    visitor.choose("From", ["k", "x"], "multiselect")
    assert formula() == "log(y) ~ factor(k) + x"
    visitor.choose("Or type a formula", "log(y) ~ factor(k) + x + oops", "text_input")
    visitor.choose("From", ["k"], "multiselect")
    assert formula() == "log(y) ~ factor(k)"
    visitor.choose("Predict", "z")
    assert formula() == "z ~ factor(k)"
    assert "transformed" not in visitor.text
    visitor.choose("Predict", "k")
    assert formula() == "k ~ 1"
