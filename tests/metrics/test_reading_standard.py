"""Ordinary tables are read the standard way, and a caller's answers are always obeyed."""

import gzip
import io
import zipfile

import pytest

from metrics import InputError, fit, score_file
from metrics.reading import Ambiguous, read_table

ACTUAL, PREDICTED = [11, 25, 32, 47], [13, 24, 35, 45]
MSE = (4 + 1 + 9 + 4) / 4


def rows(form):
    """Four lines in which {a} and {p} are the values, {n} counts from 1 and {k} skips numbers."""
    cells = zip(ACTUAL, PREDICTED, [1, 2, 3, 4], [2, 5, 6, 19], strict=True)
    return "".join(form.format(a=a, p=p, n=n, k=k) + "\n" for a, p, n, k in cells)


@pytest.fixture
def scored(tmp_path):
    def scored(text, **options):
        (path := tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return score_file(path, **options)

    return scored


CLEAN = "actual,predicted\n" + rows("{a},{p}")
FORMS = {
    "row names, text last": '"actual" "predicted" "a" "b"\n' + rows('"{n}" {a} {p} "x" "y"'),
    "row names, no quotes": "actual predicted a b\n" + rows("{n} {a} {p} x y"),
    "row names, tabs": "actual\tpredicted\tplot\n" + rows("{n}\t{a}\t{p}\tx"),
    "row names of a subset": '"actual","predicted"\n' + rows('"{k}",{a},{p}'),
    "row names that hold numbers": "           obs pred\n" + rows("Coupe {k:<4}  {a}   {p}"),
    "printed subset": "   actual predicted bed\n" + rows("{k:<2}     {a}        {p}   A"),
    "printed, first line trimmed": "actual predicted a b\n" + rows("{n}     {a}        {p} x y"),
    "printed names, first line trimmed": "obs pred\n" + rows("Coupe {k:<4}  {a}   {p}"),
    "a tibble": "  name   actual predicted\n  <chr>   <dbl>  <dbl>\n"
    + rows("{n} Old Mill  {a}  {p}"),
    "zeros in front": "sold,guess\n" + rows("000{a},000{p}"),
    "clock times": "slot,actual,predicted\n" + rows("Tue 1{n}:30,{a},{p}"),
    "clock times, no header": rows("Tue 1{n}:30,{a},{p}"),
    "colons in labels": "site,actual,predicted\n" + rows("Plot {n}: north,{a},{p}"),
    "equals in labels": "run,actual,predicted\n" + rows("k={k},{a},{p}"),
    "brackets in labels": "bin;actual;predicted\n" + rows("[{n}, {k}];{a};{p}"),
    "comments": "# Call 555 0100 on weekdays\n#From 2001, 2002\n" + rows("{a} {p}"),
    "many comments": "# 1 2\n" * 80 + CLEAN,
    "a comment among the rows": CLEAN.replace("25,", "# 9,1\n25,"),
    "a comment after a row": "actual predicted\n" + rows("{a} {p} # run {n}"),
    "a header as a comment": "# made today\n# predicted actual\n" + rows("{p} {a}"),
    "a column called #": "#,actual,predicted\n" + rows("{n},{a},{p}"),
    "hash tags": "tag,actual,predicted\n" + rows("#t{n},{a},{p}"),
    "a hash in a quoted cell": "note,actual,predicted\n" + rows('"a\n# b",{a},{p}'),
    "tabs and spaces": "rank town actual predicted\n" + rows('{n} \t"New Cove" \t{a} {p}'),
    "details above": "lat,lon,zone\n11.5,22.5,GMT\n\nday,warmth,feels\n" + rows("Mon,{a},{p}"),
    "another table below": CLEAN + "\nlow,high\n1,2\n3,9\n",
    "three headers": 'id,Q1,Q2\nId,Age,Guess\n"{""a"":1}",{q},{r}\n' + rows("R{n},{a},{p}"),
    "rows in quotes": '"actual,predicted,""note"""\n' + rows('"{a},{p},""x, y"""'),
    "y_test_pred": "y_test,y_test_pred_lr,y_test_pred_rf\n" + rows("{a},{p},{k}"),
    "a title above decimal commas": "Results, spring\n" + rows("{a},0;{p},0"),
    "a last column of notes": "actual,predicted\n" + rows("{a},{p}").replace("24", "24,late"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_score(form, scored):
    scores = scored(FORMS[form])
    assert (scores.n, scores.mse) == (4, MSE)


SUMS = "actual,predicted,error\n11,13,-2\n25,24,1\n32,35,-3\n47,45,2\n115,117,-2\n"


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("land,1990,2015\n" + rows("L{n},{a},{p}"), {"header": "yes"}),
        ("Source,Bank\n\nland,2000,2001,\n" + rows("L{n},{a},{p},"), {"header": "yes"}),
        (",GDP,GDP\nland,2000,2001\n" + rows("L{n},{a},{p}"), {"header": "yes"}),
        ("a,b\n1,2\n7,9\n\nc,d\n" + rows("{a},{p}"), {"header": "5"}),
        ("actual,predicted\n" + rows("{k},{a},{p}"), {"row names": "yes"}),
        ("actual\tpredicted\n" + rows("{a}\t{p}\tfine"), {"row names": "no"}),
        (CLEAN.replace("11,13", "2, -   "), {"dash": "zero"}),
        (SUMS + ",MSE,4.5\n", {"summary 6": "skip"}),
        (SUMS + "28.75,29.25,-0.5\n", {"summary 6": "skip"}),
        ("x,y,z\n" + rows("{k}.5,{a},{p}"), {"actual": "y", "predicted": "z"}),
        ("actual,age,guess\n" + rows("{a},{k},{p}"), {"predicted": "guess"}),
    ],
)
def test_two_readings_raise_a_question(text, answers, scored):
    with pytest.raises(Ambiguous) as asked:
        scored(text)
    assert answers[asked.value.key] in asked.value.options
    scores = scored(text, answers=answers)
    assert (scores.n, scores.mse) == (4, MSE)


@pytest.mark.parametrize(
    ("text", "answers", "first_column"),
    [
        ("5,6\n7,8\n9,1\n", {"header": "yes"}, {"5": [7, 9]}),
        ("a,b\n7,8\n9,1\n", {"header": "no"}, {"Column 1": [7, 9]}),
        ("a,b\nc,d\n7,8\n", {"header": "2"}, {"c": [7]}),
        ("# a b\n# c d\n7 8\n", {"header": "2"}, {"c": [7]}),
        ("a,b\n1.200,2.5\n", {"decimal": ","}, {"a": [1200]}),
        ("a;b\n1,200;2,5\n", {"decimal": "."}, {"a": [1200]}),
        ("1,5;2\n3,5;4\n7,5;6\n", {"separator": ","}, {"Column 1": [1, 3, 7]}),
        ("1,5\n3,5\n7,5\n", {"separator": "one"}, {"Column 1": [1.5, 3.5, 7.5]}),
        ("1,2,3\n4,5,6\n", {"layout": "rows"}, {"Column 1": [1, 4]}),
        ("1,2\n4,5\n7,8\n", {"layout": "lists"}, {"Column 1": [1, 2]}),
        ("a,b\n5%,6%\n", {"percent": "fraction"}, {"a": [0.05]}),
        ("a,n\n1,x\n2,y\n3,Total\n", {"summary 4": "keep"}, {"a": [1, 2, 3]}),
        ("a,b\n1,5\n2,6\n4,9\n", {"summary 3": "skip"}, {"a": [1, 4]}),
        ("a,b\n1,5\n2,6,7\n4,9\n", {"row 3": "skip"}, {"a": [1, 4]}),
        ("a,b\n1,5\n2,6\n", {"column a": "category"}, {"a": ["1", "2"]}),
        ("a,b\n00123,5\n00124,6\n", {"column a": "number"}, {"a": [123, 124]}),
        (",b,c\n1,5,3\n2,6,3\n", {"row names": "no"}, {"Column 1": [1, 2]}),
        ("a,b\nNA,5\nDE,6\n", {"NA": "label"}, {"a": ["NA", "DE"]}),
        ("цена,b\n1,5\n".encode("cp1251"), {"encoding": "cp1251"}, {"цена": [1]}),
        ("é,b\n1,5\n".encode("utf-16-le"), {"encoding": "utf-16-le"}, {"é": [1]}),
    ],
)
def test_an_answer_is_obeyed_though_nothing_was_asked(text, answers, first_column):
    frame = read_table(text, answers=answers).frame
    assert frame.iloc[:, :1].dropna().to_dict("list") == first_column


@pytest.mark.parametrize(
    "answers",
    [{"decimal": "comma"}, {"header": "9"}, {"column z": "number"}, {"encoding": "klingon"}],
)
def test_an_answer_that_cannot_be_obeyed_is_refused(answers):
    with pytest.raises(InputError, match=r"comma|9|“z”|klingon"):
        read_table(CLEAN.encode(), answers=answers)


@pytest.mark.parametrize(
    "text", ['"y" "x"\n' + rows('"t{n}" {a} {p}'), ",y,x\n" + rows("t{n},{a},{p}")]
)
def test_row_names_stay_out_of_the_dot(text):
    table = read_table(text)
    assert list(fit(table.frame, "y ~ .").coefficients.index) == ["(Intercept)", "x"]
    assert table.text.iloc[:, 0].tolist() == ["t1", "t2", "t3", "t4"]


@pytest.mark.parametrize(("cell", "label"), [("NA", None), ("<NA>", None), ('"NA"', "NA")])
def test_only_a_bare_na_among_labels_is_missing(cell, label):
    column = read_table(f'"g","y"\n"a",NA\n{cell},2\n').frame["g"]
    assert column.dropna().tolist() == (["a", label] if label else ["a"])


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        (["$5.00", "$-", "-  €", "$(2.00)"], [5, 0, 0, -2]),
        (["1.5", "..", "..", ":", "...", "2"], [1.5, 2]),
        (["1.5", "2", "7", *["withheld"] * 4], [1.5, 2, 7]),
        (["0", "0", "1", "1", "2", "3+"], ["0", "0", "1", "1", "2", "3+"]),
        (["1", "1", "2", "2", "3 or more"], ["1", "1", "2", "2", "3 or more"]),
        (["02134", "10001", "K1A 0B1"], ["02134", "10001", "K1A 0B1"]),
        (["123456789012345678", "123456789012345679"], None),
    ],
)
def test_kinds_of_column(cells, column):
    table = read_table("x\ty\n" + "".join(f"{cell}\t{n * n}\n" for n, cell in enumerate(cells)))
    assert table.frame["x"].dropna().tolist() == (column or cells)
    assert table.text["x"].tolist() == cells


@pytest.mark.parametrize("body", ["10.2023;1.200\n11.2023;1.951", "8.15;1.200\n9.5;950"])
def test_a_point_in_a_month_or_a_time_settles_nothing(body):
    with pytest.raises(Ambiguous, match="1200"):
        read_table(f"Wann;Ist\n{body}")


def zipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("data.csv", CLEAN)
    return file.getvalue()


MANY = "1.25,\n" * 100_000
REFUSED = {
    "zip": (zipped(), "zipped"),
    "gzip": (gzip.compress(CLEAN.encode()), "zipped"),
    "pdf": (b"%PDF-1.7\n1 0 obj\n", "PDF"),
    "UTF-16 with no mark": (CLEAN.encode("utf-16-le"), "UTF-16"),
    "long bracketed lists": (f"a = [\n{MANY}]\nb = [\n{MANY}]", "1,000,000 bytes"),
    "long lists of R": (f"a <- c({MANY})\nb <- c({MANY})", "1,000,000 bytes"),
    "long labelled lists": (f"actual:\n{MANY}predicted:\n{MANY}", "1,000,000 bytes"),
    "long printed vectors": ("[1] 1 2 3\n" + "[4] 1 2 3\n" * 120_000, "1,000,000 bytes"),
    "a printout in blocks": ("   a b\nx  1 2\ny  3 4\n   c d\nx  5 6\ny  7 9\n", "several blocks"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    with pytest.raises(InputError, match=REFUSED[name][1]):
        read_table(REFUSED[name][0])
