import contextlib
import datetime
import io
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrics import InputError, score_file
from metrics.reading import Ambiguous, read_table

HOUSES = [["actual", "predicted"], [300, 320], [150, 180], [200, 190], [400, 410], [500, 450]]
NOTES = [["About"], ["Rows", 5]]
each_format = pytest.mark.parametrize("engine", ["openpyxl", "odf"])


def workbook(engine="openpyxl", row=0, column=0, **sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine=engine) as writer:
        for name, rows in sheets.items():
            pd.DataFrame([dict(enumerate(cells)) for cells in rows]).to_excel(
                writer, sheet_name=name, header=False, index=False, startrow=row, startcol=column
            )
    return file.getvalue()


@each_format
def test_the_sheet_with_data_is_found(engine, tmp_path):
    path = tmp_path / "wrong.csv"
    data = [["Prices"], [], *HOUSES, ["Total", 1550]]
    path.write_bytes(workbook(engine, 2, 1, Notes=NOTES, Empty=[], Data=data))
    assert score_file(path).mse == 800
    table = read_table(path.read_bytes())
    assert (table.sheets, table.sheet) == (["Notes", "Empty", "Data"], "Data")
    assert table.frame.index.tolist() == [6, 7, 8, 9, 10]


@each_format
def test_two_sheets_with_data_are_asked_about(engine, tmp_path):
    path = tmp_path / "book"
    path.write_bytes(workbook(engine, Train=HOUSES, Test=HOUSES[:3]))
    with pytest.raises(Ambiguous) as asked:
        score_file(path)
    assert (asked.value.key, list(asked.value.options)) == ("sheet", ["Train", "Test"])
    assert score_file(path, sheet="Test").mse == 650
    with pytest.raises(InputError, match="no sheet “Other”"):
        score_file(path, sheet="Other")


def test_a_hidden_sheet_is_not_the_default():
    book = openpyxl.load_workbook(io.BytesIO(workbook(New=HOUSES, Old=HOUSES)))
    book["Old"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    assert read_table(file.getvalue()).sheet == "New"


def test_kinds_of_cell():
    day = datetime.date(2024, 1, 2)
    rows = [[day, 1.234, "1.200,5"], [day, "#DIV/0!", "2,5"], [day, 950, True], [day, 1e-7, 4]]
    table = read_table(workbook(Data=[["day", "a", "b"], *rows]))
    assert table.numeric == ["a", "b"]
    assert table.frame["a"].dropna().tolist() == [1.234, 950, 1e-7]
    assert table.frame["b"].dropna().tolist() == [1200.5, 2.5, 4]
    (first, error), (second, _) = table.left_out(["a", "b"]).rows
    assert (first, second) == (3, 4) and "#DIV/0!" in error


def test_a_sideways_sheet():
    table = read_table(workbook(column=2, Data=list(zip(*HOUSES, strict=True))))
    assert table.frame["predicted"].tolist() == [320, 180, 190, 410, 450]


def test_progress_rises_to_one():
    steps = []
    read_table(workbook(Data=HOUSES), progress=lambda done, step: steps.append(done))
    assert steps == sorted(steps) and steps[-1] == 1


BOOKS = [workbook(engine, Data=HOUSES) for engine in ("openpyxl", "odf")]


@given(st.sampled_from(BOOKS), st.floats(0, 1), st.binary(max_size=4), st.booleans())
def test_a_damaged_workbook_gives_a_table_or_an_input_error(book, where, junk, inside):
    def damage(data):
        at = int(where * len(data))
        return data[:at] + junk + data[at + 2 :]

    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            cells = name.endswith(("sheet1.xml", "content.xml"))
            new.writestr(name, damage(old.read(name)) if cells else old.read(name))
    with contextlib.suppress(InputError):
        read_table(file.getvalue() if inside else damage(book))


def with_formulas(results, asks_for_calculation):
    """A sheet that starts in column B, whose predictions are formulas with these stored results."""
    rows = [["actual", "predicted"], *([10 * n, f"=B{n + 1}+1"] for n in (1, 2, 3))]
    file, stored = io.BytesIO(), iter(results)
    with (
        zipfile.ZipFile(io.BytesIO(workbook(column=1, Data=rows))) as old,
        zipfile.ZipFile(file, "w") as new,
    ):
        for name in old.namelist():
            xml = re.sub(
                r"<v ?/>|<v></v>", lambda _: f"<v>{next(stored)}</v>", old.read(name).decode()
            )
            new.writestr(
                name, xml if asks_for_calculation else xml.replace('fullCalcOnLoad="1"', "")
            )
    return file.getvalue()


def test_formulas_that_were_never_calculated_are_no_predictions(tmp_path):
    (path := tmp_path / "book").write_bytes(with_formulas([0, 0, 0], True))
    with pytest.raises(InputError, match="calculated"):
        score_file(path)
    path.write_bytes(with_formulas([0, 0, 0], False))
    with pytest.raises(Ambiguous, match="3 formulas"):
        score_file(path)
    assert score_file(path, answers={"formulas": "zero"}).mae == 20
    path.write_bytes(with_formulas([0, 21, 31], True))
    assert score_file(path).mae == 4


@pytest.mark.parametrize(("value", "form"), [(-1e12, "yyyy-mm-dd"), (1e12, "[h]:mm:ss")])
def test_a_date_out_of_range_is_named(value, form):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Data=HOUSES)))
    book["Data"]["C3"], book["Data"]["C3"].number_format = value, form
    book.save(file := io.BytesIO())
    with pytest.raises(InputError, match="Row 3 of “Data” has a date"):
        read_table(file.getvalue())
