"""Random tables, written by R, pandas and LibreOffice, come back the same or raise a question."""

import os
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from metrics.reading import Ambiguous, read_table

COUNT = int(os.environ.get("MSELAB_TABLES", "40"))
NAMES = ["actual", "predicted", "y", "x1", "dose", "Sale price", "size", "größe", "id", "b.2"]
WORDS = ["ash", "New York", "Mon 10:00", "Coupe 710", "a, b", 'the "old" one', "é", "L", "x;y"]


def random_table(seed):
    random = np.random.default_rng(seed)
    rows, kinds = random.choice([3, 4, 7, 12, 70]), ["number", "number"]
    kinds += list(random.choice(["number", "text", "text"], random.integers(0, 4)))
    random.shuffle(kinds)
    names = list(random.choice(NAMES, len(kinds), replace=False))
    years, gaps = random.random() < 0.25, random.random() < 0.4
    words = random.choice(WORDS, 3, replace=False) if random.random() < 0.6 else ["A", "B", "north"]
    frame = pd.DataFrame(index=range(rows))
    for at, (name, kind) in enumerate(zip(names, kinds, strict=True)):
        if kind == "text":
            column = pd.Series(random.choice(words, rows))
        else:
            name = str(1990 + 10 * at) if years else name
            spread = random.choice([1, 30, 900])
            column = pd.Series(
                random.normal(spread, spread, rows).round(random.integers(0, 4)) + 0.0
            )
        if gaps:
            column[random.integers(rows)] = None
        frame[name] = column
    frame = frame.dropna(how="all")
    naming = random.choice(["counted", "subset", "words"])
    frame.index = {
        "counted": [str(n) for n in range(1, len(frame) + 1)],
        "subset": [str(n) for n in np.sort(random.choice(500, len(frame), replace=False) + 1)],
        "words": [
            f"{random.choice(['Oak', 'Elm 9', 'Big red van'])}{n}" for n in range(len(frame))
        ],
    }[naming]
    return frame


TABLES = [random_table(seed) for seed in range(COUNT)]


def true_answer(asked, frame, decimal, row_names):
    kind = asked.key.split()[0]
    answers = {"decimal": decimal, "header": "yes", "layout": "rows", "summary": "keep"}
    return answers.get(kind) or {"row": "yes" if row_names else "no"}[kind]


def check(content, frame, decimal=".", row_names=True):
    """Any question gets its true answer, after which the cells must be right too."""
    answers = {}
    while True:
        try:
            found = read_table(content, answers=answers).frame
            break
        except Ambiguous as asked:
            assert asked.key not in answers
            answers[asked.key] = true_answer(asked, frame, decimal, row_names)
    assert list(found) == list(frame), content.decode(errors="replace")[:600]
    # A last row without any number can't be told from a footnote, and is listed as one.
    last = np.flatnonzero(frame.select_dtypes("number").notna().any(axis=1))[-1] + 1
    for name in frame:
        cells = [
            [None if pd.isna(c) else c for c in table[name][:last]] for table in (found, frame)
        ]
        assert cells[0] == cells[1], content.decode(errors="replace")[:600]


R_WRITERS = {
    "table": "write.table(d, to)",
    "table, no row names": "write.table(d, to, row.names = FALSE)",
    "tabs": 'write.table(d, to, sep = "\\t")',
    "bare tabs": 'write.table(d, to, sep = "\\t", quote = FALSE)',
    "commas": 'write.table(d, to, sep = ",")',
    "table, decimal commas": 'write.table(d, to, dec = ",")',
    "csv": "write.csv(d, to)",
    "csv2": "write.csv2(d, to)",
    "csv2, no row names": 'write.csv2(d, to, row.names = FALSE, na = "")',
    "print": "capture.output(print(d, digits = 10), file = to)",
    "print, no row names": "capture.output(print(d, digits = 10, row.names = FALSE), file = to)",
}


@pytest.fixture(scope="module")
def from_r(tmp_path_factory):
    if not shutil.which("Rscript"):
        pytest.skip("no Rscript on PATH")
    folder = tmp_path_factory.mktemp("r")
    for number, frame in enumerate(TABLES):
        frame.to_csv(folder / f"{number}.csv", na_rep="NA")
    writes = "\n".join(f'to <- paste(n, "{name}"); {code}' for name, code in R_WRITERS.items())
    script = f"""options(width = 500)
    for (n in 0:{COUNT - 1}) {{
      d <- read.csv(paste0(n, ".csv"), row.names = 1, check.names = FALSE)
      {writes}
    }}"""
    (folder / "write.R").write_text(script)
    utf8 = os.environ | {"LC_ALL": "C.UTF-8"}
    subprocess.run(["Rscript", "write.R"], cwd=folder, check=True, env=utf8)
    return folder


@pytest.mark.parametrize("writer", R_WRITERS)
def test_r(writer, from_r):
    decimal = "," if "csv2" in writer or "decimal" in writer else "."
    for number, frame in enumerate(TABLES):
        content = (from_r / f"{number} {writer}").read_bytes()
        check(content, frame, decimal, "no row names" not in writer)


PANDAS_WRITERS = {
    "csv": lambda frame: frame.to_csv(),
    "csv, no index": lambda frame: frame.to_csv(index=False),
    "tabs": lambda frame: frame.to_csv(sep="\t"),
    "spaces, no index": lambda frame: frame.to_csv(sep=" ", index=False, na_rep="NA"),
    "decimal commas": lambda frame: frame.to_csv(sep=";", decimal=","),
    "printed": lambda frame: frame.to_string(),
    "printed, no index": lambda frame: frame.to_string(index=False),
}


@pytest.mark.parametrize("writer", PANDAS_WRITERS)
def test_pandas(writer):
    decimal = "," if "decimal" in writer else "."
    for frame in TABLES:
        check(PANDAS_WRITERS[writer](frame).encode(), frame, decimal, "no index" not in writer)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")
@pytest.mark.parametrize(
    "target", ["ods", "xlsx", "csv:Text - txt - csv (StarCalc):59,34,1"], ids=lambda t: t[:4]
)
def test_libreoffice(target, tmp_path):
    tables = TABLES[: COUNT // 4]
    paths = [tmp_path / f"{number}.xlsx" for number in range(len(tables))]
    for path, frame in zip(paths, tables, strict=True):
        frame.to_excel(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", target, "--outdir", "saved"]
    english = os.environ | {"LC_ALL": "C.UTF-8"}
    subprocess.run([*convert, *paths], cwd=tmp_path, check=True, capture_output=True, env=english)
    for number, frame in enumerate(tables):
        check((tmp_path / f"saved/{number}.{target.split(':')[0]}").read_bytes(), frame)
