import contextlib
import io
import re
import shutil
import subprocess
import zipfile

import numpy as np
import pytest

from app.pages.your_data import csv_file, memory, report
from app.pages.your_data.fitting import fitted
from app.pages.your_data.ranking import compared
from app.pages.your_data.scoring import scored
from metrics import quote_name, score_file
from tests.your_data.tables import (
    HOSTILE,
    HOUSES,
    LABELS,
    Html,
    csv_rows,
    hostile_frame,
    numbers,
    opened,
)

QUESTIONS = {
    "score": (scored, *HOSTILE[:2], 2),
    "compare": (compared, *HOSTILE[:5]),
    "fit": (fitted, "{} ~ {} * {} + I({}^2) + {} + {}".format(*map(quote_name, HOSTILE))),
}
each_tab = pytest.mark.parametrize("tab", QUESTIONS)


def hostile(tab, rows=30):
    data = opened(hostile_frame(rows).to_csv(index=False))
    data.ask(*QUESTIONS[tab])
    return data


def table_file(data):
    return csv_file.write(data.table, data.result)


def run(language, text, folder):
    if language == "Python":
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as output:
            exec(text, {})
        return output.getvalue()
    if not (rscript := shutil.which("Rscript")):
        pytest.skip("no Rscript on PATH")
    (folder / "code.R").write_text(text, encoding="utf-8")
    return subprocess.check_output([rscript, "code.R"], cwd=folder, encoding="utf-8")


@each_tab
@pytest.mark.parametrize("rows", [30, 150], ids=["written out", "from the CSV file"])
@pytest.mark.parametrize("language", ["R", "Python"])
def test_the_code_reproduces_the_numbers(tab, rows, language, tmp_path):
    data = hostile(tab, rows)
    if rows > 100:
        (tmp_path / f"mse-lab-{tab}.csv").write_bytes(table_file(data))
    (snippet,) = (found for found in data.result.code() if found.language == language)
    output = run(language, snippet.text, tmp_path)
    printed = {name: float(n) for name, n in re.findall(r"(?m)^([\w, ]+): (\S+) ?$", output)}
    expected = {}
    for label, value in numbers(data.result).items():
        for number, name in enumerate(HOSTILE[1:], 1):
            label = label.replace(name, f"model {number}")
        expected[label.replace("²", "2")] = value
    assert printed == pytest.approx(expected, rel=1e-6)
    if tab == "fit":  # the intercept moves with the baseline level
        shown = next(part for part in data.result.parts if hasattr(part, "header")).rows[0][1]
        intercept = re.search(r"Intercept\)? +(\S+)", output)[1]
        assert float(intercept) == pytest.approx(float(shown.replace("−", "-")), rel=1e-4)


def test_the_csv_file_has_every_row_and_reads_back(tmp_path):
    data = opened("actual;predicted;residual\n300,1;300,4;a\n7;;b\n2;-1;c\n")
    data.ask(scored, "actual", "predicted", None)
    assert csv_rows(table_file(data)) == [
        ["actual", "predicted", "residual", "residual (new)", "squared residual", "relative error"],
        ["300.1", "300.4", "a", "-0.3", "0.09", "0.000999666778"],
        ["7", "", "b", "", "", ""],
        ["2", "-1", "c", "3", "9", "1.5"],
    ]
    (tmp_path / "again.csv").write_bytes(table_file(data))
    assert score_file(tmp_path / "again.csv").sse == pytest.approx(9.09)


def test_the_csv_file_has_the_terms_of_each_relative_score_that_is_defined():
    def last_columns(text):
        data = opened(text)
        data.ask(scored, "actual", "predicted", None)
        return [row[4:] for row in csv_rows(table_file(data))]

    assert last_columns("actual,predicted\n1,3\n5,5\n") == [
        ["relative error", "squared log error"], ["2", "0.480453014"], ["0", "0"],
    ]  # fmt: skip
    assert last_columns("actual,predicted\n1,3\n0,0\n")[0] == ["squared log error"]


def test_a_small_residual_of_large_numbers_keeps_its_digits():
    data = opened("actual,predicted\n100000000000000.25,100000000000000\n1,2\n")
    data.ask(scored, "actual", "predicted", None)
    assert csv_rows(table_file(data))[1][2] == "0.25"


@each_tab
def test_no_cell_of_the_csv_file_is_a_formula(tab):
    header, *rows = csv_rows(table_file(hostile(tab)))
    assert header[:6] == [name.replace("=", "'=") for name in HOSTILE]
    labels = ["'=SUM(A1)", "''quoted", "NA", "b;'@x", 'Zé "z"']
    assert [row[5] for row in rows[:5]] == labels
    assert not any(re.match("[-=+@]", cell) for cell in header)


def test_a_large_table_is_zipped_and_written_in_batches(monkeypatch):
    monkeypatch.setattr(memory, "_LARGE", 100)
    monkeypatch.setattr(csv_file, "_BATCH", 2)
    data = opened("y,x\n1,1\n3,2\n,7\n,8\n2,3\n")
    data.ask(fitted, "y ~ x")
    rows = csv_rows(zipfile.ZipFile(io.BytesIO(table_file(data))).read("mse-lab-fit.csv"))
    assert [row[2:] for row in rows] == [
        ["fitted", "residual"], ["1.5", "-0.5"], ["2", "1"], ["", ""], ["", ""], ["2.5", "-0.5"],
    ]  # fmt: skip


@each_tab
def test_the_report_stands_alone_and_keeps_names_as_text(tab):
    source = report.write(hostile(tab))
    page = Html(source)
    assert all(text in page.text for text in [*HOSTILE, *LABELS[:5]])
    assert "<b>x" not in source and "<i>" not in source
    assert not {"script", "link", "img", "a", "iframe"} & set(page.tags)
    assert not {"src", "href"} & page.attributes and "url(" not in source
    assert page.tags.count("svg") == {"score": 3, "compare": 1, "fit": 2}[tab]
    assert "has no value" in page.text


def test_the_report_shows_the_working_and_draws_each_row_in_its_place():
    data = opened(HOUSES)
    data.ask(scored, "actual", "predicted", None)
    source = report.write(data)
    assert "MAPE 8.8333% " in Html(source).text and "RMSLE 0.10124 " in Html(source).text
    assert "line 6500450502,500Sum04,000Mean0800" in Html(source).text
    dots = re.search(r'class="dots predicted"[^>]* d="([^"]*)"', source)[1]
    x, y = np.array(re.findall(r"M(\S+) (\S+?)h0", dots), float).T
    assert np.corrcoef(x, [300, 150, 200, 400, 500])[0, 1] == pytest.approx(1)
    assert np.corrcoef(y, [320, 180, 190, 410, 450])[0, 1] == pytest.approx(-1)


def test_the_csv_file_keeps_each_cell_as_it_was_written():
    rows = [
        ["Zip", "Order", "Dose", "Land", "actual", "predicted"],
        ["02134", "123456789012345678", "5%", "NA", "$300", "320.50"],
        ["K1A 0B1", "123456789012345679", "<1%", "DE", "150", "pending"],
        ["10001", "123456789012345680", "-7%", "", "200", "-190"],
    ]
    data = opened("\n".join(map(",".join, rows)))
    data.ask(scored, "actual", "predicted", None)
    rows[1][4] = "300"  # the code has to read this column back
    assert [row[:6] for row in csv_rows(table_file(data))] == rows


@pytest.mark.parametrize("language", ["R", "Python"])
def test_the_code_passes_over_words_among_the_numbers(language, tmp_path):
    data = opened(
        ",actual,predicted\nx,1,inf\ny,soon,2\n" + "".join(f"r{n},$5,7\n" for n in range(120))
    )
    data.ask(scored, "actual", "predicted", None)
    (tmp_path / "mse-lab-score.csv").write_bytes(table_file(data))
    (snippet,) = (found for found in data.result.code() if found.language == language)
    assert re.search(r"(?m)^SSE: 480\b", run(language, snippet.text, tmp_path))
