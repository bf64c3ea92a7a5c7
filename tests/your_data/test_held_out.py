"""The Fit tab's test split and folds."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score, train_test_split

from app import boards
from app.pages.your_data import held_out, report
from app.pages.your_data.fitting import fitted
from app.pages.your_data.held_out import HoldOutPlan
from course.datasets import CARS
from tests.your_data.tables import Html, csv_rows, opened
from tests.your_data.test_exports import run, table_file
from tests.your_data.test_fit_tab import table
from tests.your_data.test_page import Visitor

PLAN = HoldOutPlan(20, 5, 0)


def asked(frame, formula, plan=PLAN):
    data = opened(frame.to_csv(index=False))
    data.ask(fitted, formula, plan)
    return data


def errors(data):
    return {cell.label: cell.value for row in data.result.held_out[0].rows for cell in row[1:]}


def words(data):
    return dict(data.result.held_out[1])


def peer(folds, seed):
    split = KFold(folds, shuffle=True, random_state=seed)
    scoring = "neg_mean_squared_error"
    x = CARS[["hp"]]
    return -cross_val_score(LinearRegression(), x, CARS.mpg, cv=split, scoring=scoring).mean()


def test_nothing_is_held_out_until_a_visitor_asks(monkeypatch):
    monkeypatch.setattr(boards, "draw", lambda connection: None)  # the browser tests draw boards
    visitor = Visitor()
    with monkeypatch.context() as unasked:
        unasked.setattr(held_out, "cross_validate", None)
        visitor.upload(CARS[["mpg", "hp"]].assign(predicted=1).to_csv(index=False))
        visitor.tab("Fit")
        visitor.choose("Or type a formula", "mpg ~ hp", "text_input")
        assert "Training RMSE" not in visitor.text
    visitor.choose("Test on rows held out", True, "toggle")
    assert "Test split, 7 of 32 rows" in visitor.text and f"{peer(5, 0):.5g}" in visitor.text
    visitor.choose("Seed", 7, "number_input")
    visitor.choose("Folds", 4, "number_input")
    visitor.tab("Score")
    visitor.tab("Fit")
    assert "Over 4 folds" in visitor.text and f"{peer(4, 7):.5g}" in visitor.text
    again = opened("mpg,hp\n1,2\n")
    again.choose(visitor.state.data.choices)
    assert (again.testing, again.folds, again.seed) == (True, 4, 7)
    visitor.choose("Test on rows held out", False, "toggle")
    assert "Training RMSE" not in visitor.text


@pytest.mark.parametrize(
    ("frame", "formula", "expected"),
    [
        (CARS, "mpg ~ poly(hp, 6)", "times the training RMSE. The model fits its own rows better"),
        (table(2000, gaps=False), "y ~ x", "little overfitting"),
        (pd.DataFrame({"x": range(9), "y": range(9)}), "y ~ x", "no sign of overfitting"),
        (table(5, gaps=False), "y ~ x * z", "above the training RMSE of 0"),
    ],
)
def test_the_gap_is_put_into_words(frame, formula, expected):
    assert expected in words(asked(frame, formula))["What the gap means"]


def test_a_level_that_only_test_rows_have_is_named_as_text():
    frame = table(30, gaps=False)
    frame.loc[3, "g"] = "<b>rare</b>"
    data = asked(frame, "y ~ x + g")
    source = report.write(data)
    assert "not in the training rows: “<b>rare</b>” of “g”" in Html(source).text
    assert "<b>rare" not in source and np.isfinite(list(errors(data).values())).all()


def test_a_term_that_the_training_rows_cannot_estimate_is_named():
    frame = table(30, gaps=False).assign(once=np.arange(30) // 29)
    assert "“once”" in words(asked(frame, "y ~ x + once"))["Terms that were not trained on"]


def test_too_many_folds_leave_the_split_and_the_fit():
    data = asked(table(4, gaps=False), "y ~ x")
    assert "there are only 4" in words(data)["No result for the 5 folds"]
    assert "Test MSE, test split" in errors(data)
    nothing = asked(table(1, gaps=False), "y ~ 1")
    assert len(words(nothing)) == 2 and "no row to train on" in report.write(nothing)


def test_the_csv_file_says_which_rows_were_held_out():
    frame = table(20, gaps=True)
    header, *rows = csv_rows(table_file(asked(frame, "y ~ x")))
    used = frame.dropna(subset=["y", "x"]).index
    assert header[-2:] == ["test row", "fold"] and rows[1][-2:] == ["", ""]
    test = train_test_split(used, test_size=0.2, random_state=0)[1]
    assert [at for at, row in enumerate(rows) if row[-2] == "1"] == sorted(test)
    first = next(KFold(5, shuffle=True, random_state=0).split(used))[1]
    assert [at for at, row in enumerate(rows) if row[-1] == "1"] == list(used[first])


@pytest.mark.parametrize(
    ("formula", "rows", "given"),
    [
        ("log(y) ~ poly(x, 3) * g + scale(z)", 90, True),
        ("y ~ poly(x + 2000, 3, raw = TRUE)", 150, True),
        ("y ~ x + I(2 * x) + g - 1", 40, True),
        ("y ~ scale(x) - 1", 40, False),
        ("y ~ I(x > median(x))", 40, False),
        ("y ~ factor(z)", 40, False),
    ],
)
@pytest.mark.parametrize("language", ["R", "Python"])
def test_the_code_gives_the_same_errors_or_says_why_not(formula, rows, given, language, tmp_path):
    data = asked(table(rows, gaps=True), formula)
    (tmp_path / "mse-lab-fit.csv").write_bytes(table_file(data))
    (snippet,) = (found for found in data.result.code() if found.language == language)
    output = run(language, snippet.text, tmp_path)
    printed = {name: float(n) for name, n in re.findall(r"(?m)^(T\w+ \w+, .+): (\S+)", output)}
    assert printed == pytest.approx(errors(data) if given else {}, rel=1e-5)
    assert ("would not give the page's figures" in snippet.text) != given
