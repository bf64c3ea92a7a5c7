import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metrics import InputError, score_file
from metrics.reading import Ambiguous, choose_columns, read_block, read_table

ACTUAL = [1300.5, 150, -200, 400, 500]
PREDICTED = [1320.5, 180, -210, 410, 450]
MSE = (20**2 + 30**2 + 10**2 + 10**2 + 50**2) / 5
A, P = "1300.5, 150, -200, 400, 500", "1320.5, 180, -210, 410, 450"


def rows(form, number=str):
    """Five lines in which {a} and {p} are the values, {n} counts from 1 and {i} from 0."""
    pairs = enumerate(zip(ACTUAL, PREDICTED, strict=True))
    return "".join(
        form.format(a=number(a), p=number(p), i=i, n=i + 1) + "\n" for i, (a, p) in pairs
    )


def comma(value):
    return str(value).replace(".", ",")


BODY = rows("{a},{p}")
CLEAN = "actual,predicted\n" + BODY
HOUSES = "house,actual,predicted\n" + rows("House {n},{a},{p}")

FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "space after comma": CLEAN.replace(",", ", "),
    "quoted": '"actual", "predicted"\n' + rows('"{a}", "{p}"'),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "mac line ends": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "markdown": "| actual | predicted |\n|---|---|\n" + rows("| {a} | {p} |"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "decimal commas": "actual;predicted\n" + rows("{a};{p}", comma),
    "decimal commas, no header": rows("{a};{p}", comma),
    "decimal commas and spaces": rows("{a} {p}", lambda v: comma(float(v))),
    "quoted decimal commas": "actual,predicted\n" + rows('"{a}","{p}"', comma),
    "thousands commas": "actual,predicted\n" + rows('"${a}","{p}"', "{:,}".format),
    "thousands points": "Ist;Prognose\n" + rows("{a} €;{p} €", comma).replace("13", "1.3"),
    "thousands spaces": "réel;prévu\n" + rows("{a};{p}", comma).replace("13", "1\u00a03"),
    "minus sign": CLEAN.replace("-", "−"),
    "dashes as units": "actual,predicted\n-,-\n" + BODY,
    "two-word names": "Predicted price Actual price\n" + rows("{p} {a}"),
    "percent": "actual,predicted\n" + rows("{a}%,{p}%"),
    "no header": BODY,
    "no header, labels": rows("House {n},{a},{p}"),
    "no header, row numbers": rows("{n},{a},{p}"),
    "title": "Results, spring 2024\n\n" + CLEAN,
    "title, no header": "My results\n" + BODY,
    "export details": "Exported: 2024-01-02\nRows: 5\nAuthor,Ann\nVersion,2\n\n" + CLEAN,
    "group names": "Price,Price\n" + CLEAN,
    "units": "actual,predicted\n($),($)\n" + BODY,
    "units, unusual names": "sold,guess\nkg,kg\n" + BODY,
    "empty rows and columns": ",,,,\n,actual,,predicted,\n" + rows(",{a},,{p},") + ",,,,\n",
    "trailing separator": "actual,predicted\n" + rows("{a},{p},"),
    "footnotes": CLEAN + "\nSource: survey of 2024\n* estimated, not final, see page two\n",
    "reversed, capitals": "PREDICTED ,Actual \n" + rows("{p},{a}"),
    "tidymodels": ".pred,.resid,truth\n" + rows("{p},{n}.5,{a}"),
    "scikit-learn": "yPred,y_test\n" + rows("{p},{a}"),
    "prophet": "ds,yhat_lower,yhat,y\n" + rows("2024-01-0{n},{n}.5,{p},{a}"),
    "name of the target": "size,predicted_price,price\n" + rows("{n}.5,{p},{a}"),
    "pandas index": ",a,b\n" + rows("{i},{a},{p}"),
    "pandas index, shuffled": ",a,b\n" + rows("{n}{i}7,{a},{p}"),
    "pandas without names": ",0,1\n" + rows("{i},{a},{p}"),
    "write.csv": '"","a","b"\n' + rows('"{n}",{a},{p}'),
    "write.table": '"predicted" "actual"\n' + rows('"{n}" {p} {a}'),
    "write.table, commas": '"predicted","actual"\n' + rows('"{n}",{p},{a}'),
    "id": "Customer ID,sold,guess\n" + rows("{n}{i}7,{a},{p}"),
    "year": "Season,sold,guess\n" + rows("202{n},{a},{p}"),
    "obs": "Obs,y,fitted\n" + rows("{n},{a},{p}"),
    "date": "when,sold,guess\n" + rows("0{n}.02.2024,{a},{p}"),
    "label over two lines": "name,actual,predicted\n" + rows('"a,\nb {n}",{a},{p}'),
    "intervals": "range,actual,predicted\n" + rows('"[{i}, {n}]",{a},{p}'),
    "total": HOUSES + "Total,2150.5,2150.5\n",
    "total on top": HOUSES.replace("House 1", "Total,2150.5,2150.5\nHouse 1"),
    "subtotal": HOUSES.replace("House 3", "North total,1450.5,1500.5\nHouse 3"),
    "summary block": HOUSES + "Mean,430.1,430.1\nMax,1300.5,1320.5\n\nMSE,800,\n",
    "total in a column of numbers": CLEAN + "Total,2150.5\n",
    "total without its label": HOUSES + ",2150.5,2150.5\n",
    "labels like summaries": HOUSES.replace("House 2", "Average").replace("House 3", "Max"),
    "sums beside the table": CLEAN.replace("450", "450,,Total,4000").replace("cted", "cted,,,"),
    "an index as the measure": "Forecast index,Actual index\n" + rows("{p},{a}"),
    "the year of the forecast": "forecast_year,actual,forecast\n" + rows("2024,{a},{p}"),
    "lists with thousands": f"{A}\n{P}".replace("13", "1,3"),
    "two lists": f"{A}\n{P}",
    "two lists, tight": f"{A}\n{P}".replace(" ", ""),
    "two lists, spaces": f"{A}\n{P}".replace(",", ""),
    "labelled lists": f"Predicted: {P}\nActual: {A}",
    "labelled lists, no colon": f"predicted {P}\nactual {A}",
    "labels above lists": f"Predicted values\n{P}\n\nActual values\n{A}",
    "lists down the page": f"Actual:\n{A}\nPredicted:\n{P}".replace(", ", "\n"),
    "sideways table": f"Month,Jan,Feb,Mar,Apr,May\nForecast,{P}\nActual,{A}",
    "R": f"> pred <- c({P}) # 5 of them\n> actual <- c({A})".replace("150, ", "150L,\n  "),
    "R data frame": f"d <- data.frame(predicted = c({P}), actual = c({A}))",
    "R output": f"[1] {A}\n[1] {P}".replace(",", "").replace(" 400", "\n[4] 400"),
    "python": f"import numpy as np\ny_pred = np.array([{P}])\ny_true = [{A}]",
    "python dict": f'{{"predicted": [{P}], "actual": [{A}]}}',
    "python lists": f"[{A}]\n[{P}]",
    "python rows": "[" + rows("[{a}, {p}],") + "]",
    "pandas printout": "   predicted  actual\n"
    + rows("{i}  {p:>9}  {a:>6}")
    + "\n[5 rows x 2 columns]",
    "R printout": "        predicted actual\n" + rows("Big car {p:>9} {a:>6}"),
    "tibble": "# A tibble: 5 × 2\n  .pred truth\n  <dbl> <dbl>\n" + rows("{n} {p} {a}"),
    "aligned": "Home     Predicted price   Actual price\n" + rows("House {n}  {p:>15}  {a:>12}"),
}


@pytest.fixture
def scored(tmp_path):
    def scored(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return score_file(path, **options)

    return scored


def pairs(source, answers=None):
    table = read_table(source, answers=answers)
    choice = choose_columns(table, answers)
    return table.frame[choice.actual].tolist(), table.frame[choice.predicted[0]].tolist()


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_one(form, scored):
    assert pairs(FORMS[form]) == (ACTUAL, PREDICTED)
    scores = scored(FORMS[form])
    assert (scores.n, scores.dropped, scores.mse) == (5, 0, MSE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("form", ["thousands points", "thousands spaces", "tabs"])
def test_encodings(form, encoding):
    table = read_table(FORMS[form].encode(encoding))
    assert table.frame.to_numpy().T.tolist() == [ACTUAL, PREDICTED]
    assert all(name in FORMS[form] for name in table.frame)


@pytest.mark.parametrize("above", ["", "A title\n"])
@pytest.mark.parametrize("label", ["x", '"x\ny"'])
def test_a_long_file_keeps_its_line_numbers(above, label):
    text = f"{above}name,actual,predicted\n{label},1,2\n\n" + "x, 3,5\n" * 200 + "x,oops,1\n"
    table = read_table(text)
    assert table.frame["actual"].sum() == 601
    assert table.left_out(["actual"]).rows[-1][0] == text.count("\n")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("last", "n", "dropped"),
    [
        ("", 100, 0),
        ("x,7,9", 101, 0),
        ("x,inf,1", 100, 1),
        ("x,,1", 100, 1),
        ("x,1", 100, 1),
        ("Total,150,350", 100, 0),
        (",150,350", 100, 0),
        ("\nA note", 100, 0),
    ],
)
def test_the_end_of_a_long_file(separator, last, n, dropped, scored):
    text = "name,predicted,actual\n" + "x,1.5,3.5\n" * 100 + last
    scores = scored(text.replace(",", separator))
    assert (scores.n, scores.dropped, scores.mse) == (n, dropped, 4)


def test_rows_left_out_have_a_line_and_a_reason():
    table = read_table(
        "Title\nland,actual,predicted\nNA,1,2\nDE,#DIV/0!,3\n\nFR,4,NA\nUK,about 5,\n"
        "US,6,inf\nIT,7,9\nTotal,18,14\n",
        answers={"NA": "label"},
    )
    assert table.frame["land"].tolist() == ["NA", "DE", "FR", "UK", "US", "IT"]
    left = table.left_out(["actual", "predicted"])
    reasons = dict(left.rows)
    assert list(reasons) == [1, 4, 6, 7, 8, 10]
    assert "#DIV/0!" in reasons[4] and "no value" in reasons[6] and "about 5" in reasons[7]
    assert left.total == 6
    assert table.left_out(["actual", "predicted"], limit=2).rows == left.rows[:2]
    assert table.left_out(["land"]).total == 2


@pytest.mark.parametrize(
    ("text", "key", "names", "readings"),
    [
        ("a;b\n1.200;5\n", "decimal", "Line 2 has “1.200”", {".": [1.2], ",": [1200]}),
        ("a\tb\n1,234\t5\n", "decimal", "Line 2 has “1,234”", {".": [1234], ",": [1.234]}),
        ("a\tb\n1.234\t5\n950\t7", "decimal", "1.234", {".": [1.234, 950], ",": [1234, 950]}),
        ("3, 5\n4, 9", "layout", "line 1", {"rows": [3, 4], "lists": [3, 5]}),
        ("2023,2024\n5,6\n8,9\n", "header", "2023", {"yes": [5, 8], "no": [2023, 5, 8]}),
        ("5,1\n2,3\n4,4\n11,8", "summary 4", "Line 4", {"skip": [5, 2, 4], "keep": [5, 2, 4, 11]}),
        (
            "n,a,b\nAnn,5,1\nBo,2,3\nMax,4,4",
            "summary 4",
            "Max",
            {"skip": [5, 2], "keep": [5, 2, 4]},
        ),
        ("id,sold\n7,3\n9,5\n", "actual", "id", {"id": [7, 9]}),
        ("wt,mpg,.fitted\n2.5,21,22\n3,18,17\n", "actual", "fitted", {"mpg": [21, 18]}),
    ],
)
def test_two_readings_are_asked_about(text, key, names, readings, scored):
    with pytest.raises(Ambiguous) as asked:
        scored(text)
    assert asked.value.key == key
    assert names in asked.value.question
    for answer, actual in readings.items():
        assert answer in asked.value.options
        assert pairs(text, {key: answer})[0] == actual
        assert scored(text, answers={key: answer}).n == len(actual)


@pytest.mark.parametrize(
    ("text", "actual"),
    [
        ("a;b\n1.200;5,5\n", [1200]),
        ("a;b\n1,200;5,5\n", [1.2]),
        ("a,b\n1.200,5\n", [1.2]),
        ('a,b\n"1,200",5\n950,7\n', [1200, 950]),
        ('a,b\n"$1,234",5\n', [1234]),
        ("1,1.5\n2,2.5\n3,2.5\n", [1, 2, 3]),
        ("a,b\n" + "3,4\n" * 12 + "36,48\n", [3] * 12),
    ],
)
def test_the_rest_of_the_file_settles_it(text, actual):
    assert pairs(text)[0] == actual


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (" \n\n", "empty"),
        ("actual,predicted\n", "no rows"),
        ("actual\n1\n2\n", "Two columns"),
        ("id,actual\n1,5\n2,7\n", "No column holds predictions"),
        ("actual,predicted,size\n1,,4\n2,,6\n", "“predicted” has no numbers"),
        ("actual,predicted,size\ncat,1,4\ndog,2,6\n", "line 3 has “dog”"),
        ("actual,predicted\n1,200,1300\n900,950\n", "Line 2.*3 cells"),
        ("actual,predicted\n1,5,2,5\n3,5,4,5\n", "Line 2.*4 cells"),
        ('name,actual,predicted\na,1,2\n"b,3,4\nc,5,6\n', "Line 3 has a quote"),
        ("x  actual  predicted\n1.5  2  3\n2.5     4\n3.5  5  6\n", "Line 3.*2 cells"),
        ("1, 2, 3, 4\n5, 6, 7", "4 values.*3"),
        ("actual <- c(1, 2, 3)\npredicted <- c(1, 2)", "3 values.*2"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "XLS"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "neither text nor a workbook"),
        (b"PK\3\4 cut short", "damaged"),
    ],
)
def test_bad_input_names_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        pairs(source)


def test_names_stay_text_and_become_unique():
    table = read_table('<b>x</b>,=1+1,"a""b",y,y\n1,2,3,4,5\n')
    assert list(table.frame) == ["<b>x</b>", "=1+1", 'a"b', "y", "y (2)"]


def test_several_predictions(scored):
    text = "size,actual,linear,forest\n9,1,2,4\n7,5,5,5\n"
    assert choose_columns(read_table(text))[:2] == ("actual", ["linear", "forest", "size"])
    assert scored(text, predicted="forest", p=0).mse_unbiased == 9
    with pytest.raises(InputError, match="no column “tree”"):
        scored(text, predicted="tree")


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="Can't open"):
        score_file(tmp_path / "none.csv")


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("7", [[7]]),
        ("1\n2\n3\n", [[1, 2, 3]]),
        ("1,5\n2\n", [[1.5, 2]]),
        ("price\n1,5\n2,5", [[1.5, 2.5]]),
        ("300\t150\t200", [[300, 150, 200]]),
        ("300, 150, 200", [[300, 150, 200]]),
        ("300\t320", [[300], [320]]),
        ("0\t1\n2\t3", [[0, 2], [1, 3]]),
        ("House 1\t300\t320\nHouse 2\t150\t180", [[300, 150], [320, 180]]),
    ],
)
def test_a_block_for_the_board(text, columns):
    table = read_block(text)
    assert table.frame[table.numeric].to_numpy().T.tolist() == columns


def test_a_block_of_commas_may_be_one_column_or_two():
    with pytest.raises(Ambiguous, match="1,5"):
        read_block("1,5\n2,5")
    assert read_block("1,5\n2,5", answers={"separator": "one"}).frame.shape == (2, 1)


PIECES = [*',;\t\n\n\n "[]:-.%#é', "1", "2", "1,234", "1.234", "1e999", "NA", "c(", ")", "<-", "x"]
PIECES += ["actual", "predicted", "Total", "id", "\r", "\0", "sep=;", "[1] ", "1,2\n", "3,5\n" * 30]
spliced = st.builds(
    lambda text, at, cut, piece: text[:at] + piece + text[at + cut :],
    st.sampled_from(list(FORMS.values())),
    st.integers(0, 120),
    st.integers(0, 40),
    st.sampled_from(PIECES),
)
jumbled = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@settings(max_examples=400)
@given(st.binary() | (spliced | jumbled).map(str.encode) | st.text(), st.integers(0, 1))
def test_anything_gives_a_table_or_an_input_error(source, pick):
    answers = {}
    with contextlib.suppress(InputError):
        while True:
            try:
                table = read_table(source, answers=answers)
                assert table.frame.columns.is_unique and table.frame.index.is_unique
                assert {str(kind) for kind in table.frame.dtypes} <= {"float64", "str"}
                table.left_out(table.frame.columns)
                choice = choose_columns(table, answers)
                assert choice.predicted and choice.actual not in choice.predicted
                return
            except Ambiguous as question:
                assert question.key not in answers
                answers[question.key] = list(question.options)[-pick]


@pytest.mark.parametrize(
    "text",
    [
        "actual,predicted\n5%,0.06\n8%,0.05\n",
        "rate,guess\n5%,0.06\n8%,0.05\n",
        "actual,predicted\n5%,6%\n0.08,5%\n",
    ],
)
def test_percentages_beside_fractions_are_asked_about(scored, text):
    with pytest.raises(Ambiguous) as asked:
        scored(text)
    assert asked.value.key == "percent"
    assert scored(text, answers={"percent": "fraction"}).mae == pytest.approx(0.02)
    assert scored(text, answers={"percent": "written"}).mae > 2


@pytest.mark.parametrize(
    ("text", "mae"),
    [
        ("actual,predicted\n5%,6\n8%,5\n", 2),
        ("actual,predicted,weight\n5%,6%,0.07\n8%,5%,0.04\n", 2),
        ("actual,predicted,growth\n0.05,0.06,7%\n0.08,0.05,4%\n", 0.02),
    ],
)
def test_percentages_that_cannot_change_the_score_raise_no_question(scored, text, mae):
    assert scored(text).mae == pytest.approx(mae)


@pytest.mark.parametrize("label", ["a", '"a"', '"a\n1,2,b"'])
def test_a_long_file_keeps_its_rows(label):
    lines = [f"{n}.5,{n * n},{label if n == 70 else 'c'}\n" for n in range(90)]
    frame = read_table("actual,predicted,name\n" + "".join(lines)).frame
    assert frame.to_numpy().tolist() == [
        [n + 0.5, n * n, label.strip('"') if n == 70 else "c"] for n in range(90)
    ]
    frame.iloc[0, 0] = 7  # the numbers are not a read-only view
    assert frame["actual"].min() == 1.5


def test_a_stray_null_byte_is_not_taken_for_utf_16():
    for content in (b"actual,predicted\n1,2\n3\0,4\n", b"actual,predicted\n1,2\n3\0,45\n"):
        with pytest.raises(InputError, match="null bytes"):
            read_table(content)
