import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.pages.your_data import csv_file, report
from app.pages.your_data.editing import Editor, editable
from app.pages.your_data.fitting import fitted
from app.pages.your_data.ranking import compared
from app.pages.your_data.scoring import scored
from board import Chart, Grid
from course.datasets import CARS, SALES
from metrics import InputError
from metrics.reading import read_table
from tests.your_data.tables import HOUSES, numbers, opened


def table(**columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False))


def reading(actual, predicted):
    return dict(scored(table(actual=actual, guess=predicted), "actual", "guess", None).findings)


def test_houses_are_scored_and_read():
    result = scored(read_table(HOUSES), "actual", "predicted", 1)
    expected = {"SSE": 4000, "MAE": 24, "MSE": 800, "RMSE": 800**0.5, "R²": 1 - 4000 / 82000}
    expected |= {"Unbiased MSE": 4000 / 3, "Residual SE": (4000 / 3) ** 0.5}
    expected |= {"MAPE": 53 / 600, "RMSLE": 0.10123558}
    assert numbers(result) == pytest.approx(expected | {"Adjusted R²": 1 - 4000 / 3 / 20500})
    found = dict(result.findings)
    assert "off by 24 on average" in found["Typical miss"]
    assert found["Bias"].startswith("None")
    assert "95% lower" in found["Against the mean"]
    assert found["Rows that dominate"].endswith("62% of the squared error: line 6 (50).")


@pytest.mark.parametrize(
    ("actual", "predicted", "heading", "words"),
    [
        ([1, 5, 9], [3, 7, 11], "Bias", "2 too high. That accounts for 100%"),
        ([1, 5, 9], [0, 2, 9], "Bias", "1.3333 too low. That accounts for 53%"),
        ([1, 5, 9], [3, 7, 11], "Rows that dominate", "every miss is the same size"),
        ([1, 5, 9], [9, 5, 1], "Against the mean", "worse than always guessing"),
        ([1, 5, 9], [5, 5, 5], "Against the mean", "no better than"),
        ([1, 5, 900], [1, 5, 899], "Against the mean", "over 99% lower"),
        ([4, 4, 4], [3, 5, 7], "Against the mean", "the actual values are all equal"),
        ([10, 20], [11, 14], "In percent", "off by 20% of its actual value"),
        ([9, 0.1, 9], [8, 1, 8], "In percent", "98% of that: line 3, whose actual value is 0.1."),
        ([1, 0, 0], [2, 1, 1], "In percent", "because an actual value is 0, first in line 3."),
        ([1, 2, 3], [2, 1, -1], "In percent", "because a value is −1 or below, first in line 4."),
        ([1, 5, 9], [1, 5, 9], "No misses", "Every prediction"),
        ([9, 8, 7, 20], [5, 5, 4, 17], "Rows that dominate", "2 rows of the 4 make 58%"),
    ],
)
def test_the_words_follow_the_numbers(actual, predicted, heading, words):
    assert words in reading(actual, predicted)[heading]


def test_a_large_table_is_scored_whole_and_drawn_with_its_worst_misses():
    def result(rows):
        actual = np.random.default_rng(0).normal(100, 10, rows).round(1)
        misses = np.where(np.arange(rows) == 777, 500, 1)
        return scored(table(actual=actual, guess=actual - misses), "actual", "guess", None)

    small, large = result(2000), result(50_000)
    assert numbers(large)["SSE"] == pytest.approx(49_999 + 500**2)
    assert "line 779 (500)" in dict(large.findings)["Rows that dominate"]
    _, residuals, histogram = (part for part in large.parts if isinstance(part, Chart))
    assert max(mark.y.max() for mark in residuals.layers) == pytest.approx(500)
    assert histogram.layers[0].y[2::6].sum() == 50_000  # each bar's top right corner
    assert len(large.board.spec) < 1.1 * len(small.board.spec)


def test_models_are_ranked_on_the_rows_they_share():
    actual = np.array([300, 150, 200, 400, 500, 250])
    even, lucky = actual - [20, -20, 20, -20, 20, 999], actual - [0, 0, 0, 0, 70, np.nan]
    result = compared(table(y=actual, lucky=lucky, even=even), "y", "lucky", "even")
    found = numbers(result)
    assert (found["MAE, even"], found["MAE, lucky"]) == (20, 14)
    assert (found["MSE, even"], found["MSE, lucky"]) == (400, 980)
    assert [[cell.caption for cell in row[1:3]] for row in result.parts[0].rows] == [
        ["rank 2", "★ best"],
        ["★ best", "rank 2"],
    ]
    assert (
        result.findings[0][1]
        == "“lucky” is best on MAE, MAPE and RMSLE, but “even” is best on RMSE."
    )
    assert result.left_out.rows == [(7, "“lucky” has no value")]


def test_mape_can_pick_another_winner():
    found = compared(table(y=[10, 100], a=[15, 100], b=[10, 110]), "y", "a", "b").findings
    assert found[0][1] == "“a” is best on MAE and RMSE, but “b” is best on MAPE and RMSLE."


def test_a_metric_that_one_model_lacks_ranks_none():
    result = compared(table(y=[1, 9], a=[-1, 9], b=[9, 1]), "y", "a", "b")
    captions = [row[-1].caption for row in result.parts[0].rows]
    assert captions == ["because a value is −1 or below", "not ranked"]
    assert result.findings[0][1] == "“a” is best on every metric that ranks them all."


def test_models_that_differ_by_rounding_tie():
    actual = np.array([0.1, 0.7, 1.9])
    data = table(y=actual, a=actual + 0.3, b=actual - 0.3, c=actual + 5)
    found = dict(compared(data, "y", "a", "b", "c").findings)
    assert "are jointly best on MAE, RMSE and MAPE, but “a” is" in found["The metrics disagree"]
    assert found["Against the mean"] == "Always guessing the mean beats “c”."


def test_a_fit_has_the_figures_that_r_gives():
    result = fitted(read_table(CARS.to_csv(index=False)), "mpg ~ hp")
    expected = {"MSE": 13.98982, "Unbiased MSE": 14.92248, "R²": 0.60244, "Adjusted R²": 0.58919}
    assert numbers(result) == pytest.approx(expected | {"RMSE": 3.7403, "CV RMSE": 4.154}, 1e-4)
    (grid,) = (part for part in result.parts if isinstance(part, Grid))
    assert [row[:2] for row in grid.rows] == [["(Intercept)", "30.099"], ["hp", "−0.068228"]]
    sales = fitted(read_table(SALES.to_csv(index=False)), "sales ~ city * store")
    assert numbers(sales)["Unbiased MSE"] == pytest.approx(698.5 / 6)


def test_a_term_that_adds_nothing_is_named():
    result = fitted(table(y=[1, 3, 2, 5], x=[2, 3, 5, 9], twice=[4, 6, 10, 18]), "y ~ x + twice")
    assert "“twice”" in dict(result.findings)["No estimate"]


def test_edits_reach_the_right_rows_of_the_table():
    text = "name,actual,predicted\na,1,2\nb,30,40\nc,5,oops\nd,7,8\nTotal,43,50\n"
    editor = Editor(read_table(text), ("actual", "predicted"), None)
    # Row a is removed, d is changed, and a row is added.
    link = editor.connection.board.link(actual=[30, 7, 9], predicted=[40, 6, 11], place=[3, 5, -1])
    editor.connection.listen({"edit": {"key": editor.connection.key, "id": "1", "link": link}})
    edited = editor.edited()
    assert edited.frame.astype(object).fillna("").to_numpy().tolist() == [
        ["b", 30, 40], ["c", 5, ""], ["d", 7, 6], ["", 9, 11],
    ]  # fmt: skip
    assert edited.left_out(["actual", "predicted"]).rows == [
        (4, "“oops” in “predicted” is not a number"),
        (6, "it is a total or another summary of the rows"),
    ]


def test_the_board_takes_up_to_a_hundred_ordinary_rows():
    def takes(values):
        return editable(pd.DataFrame({"a": values, "b": 1.0}), ("a", "b"))

    assert takes([0.0] * 100 + [np.nan])
    assert not any(map(takes, ([1.0] * 101, [1e101], [1e-101])))


@settings(max_examples=30)
@given(st.lists(st.tuples(*[st.floats(allow_infinity=False)] * 3), min_size=1, max_size=6))
def test_any_numbers_give_a_board_and_files_or_a_message(rows):
    data = opened("actual,predicted,forecast\n1,2,3\n")
    frame = pd.DataFrame(rows, columns=data.columns).rename_axis("line")
    data.replace_table(type(data.table)(frame, True, []))
    questions = [
        (scored, "actual", "predicted", 1),
        (compared, "actual", "predicted", "forecast"),
        (fitted, "actual ~ predicted"),
    ]
    for question in questions:
        try:
            with np.errstate(all="ignore"):
                result = data.ask(*question)
        except InputError:
            continue
        assert json.loads(result.board.spec)["parts"]
        assert "nan" not in "".join(text for _, text in result.findings).replace("dominan", "")
        assert report.write(data).endswith("</html>\n")
        assert csv_file.write(data.table, result).count(b"\n") == len(rows) + 1


def test_charts_describe_their_own_numbers():
    rows = table(y=[1, 3, 8], a=[2, 3, 5], b=[1, 3, 6])
    against_actual, residuals, _ = scored(rows, "y", "a", None).parts[-3:]
    assert "from 2 to 5 against actual values from 1 to 8" in against_actual.about
    assert "from −1 to 3" in residuals.about
    assert "a: MAE 1.3333, RMSE 1.8257." in compared(rows, "y", "a", "b").parts[-1].about


@pytest.mark.parametrize(
    ("names", "ticks", "first_row"),
    [
        (
            ["Predicted price (forest)", "Predicted price (lasso)"],
            ["price (forest)", "price (lasso)"],
            "",
        ),
        (["Predictedpriceofthehouse1", "Predictedpriceofthehouse2"], ["1", "2"], "1. "),
    ],
)
def test_bars_of_models_with_similar_names_can_be_told_apart(names, ticks, first_row):
    data = table(y=[1, 5], **{names[0]: [2, 5], names[1]: [4, 9]})
    grid, chart = compared(data, "y", *names).parts
    assert (chart.x.ticks, grid.rows[0][0]) == (ticks, first_row + names[0])
