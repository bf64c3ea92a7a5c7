"""Input past a limit is refused in a process that has too little memory and time to read it."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from metrics import score_file

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

# Arrow's own allocator reserves a gigabyte at once, so the child uses the system's.
CHILD = """
import json, os, re, resource, sys
os.environ["ARROW_DEFAULT_MEMORY_POOL"] = "system"
import metrics, pyarrow
pyarrow.set_cpu_count(2)  # each thread's stack counts against the cap
held = int(re.search(r"VmData:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (held + 350 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sys.argv[1:]:
    try:
        result = f"read {metrics.score_file(path).n}"
    except metrics.InputError as error:
        result = str(error)
    print(json.dumps([os.path.basename(path), result]), flush=True)
"""


def text(line, times):
    return lambda path: path.write_bytes(b"actual,predicted\n" + line * times)


def xlsx(rows, shared="", padding=0):
    def write(path):
        openpyxl.Workbook().save(blank := path.with_suffix(".blank"))
        parts = {
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
            "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
        }
        with zipfile.ZipFile(blank) as old, zipfile.ZipFile(path, "w", 8, compresslevel=1) as new:
            for name, content in ({n: old.read(n) for n in old.namelist()} | parts).items():
                new.writestr(name, content)
            with new.open("padding.xml", "w") if padding else old.open("xl/styles.xml") as part:
                for _ in range(padding):
                    part.write(b" " * 2**20)

    return write


def ods(*rows):
    def write(path):
        with zipfile.ZipFile(path, "w") as new:
            new.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            new.writestr("META-INF/manifest.xml", "<manifest/>")
            new.writestr(
                "content.xml", f'<table:table table:name="S">{"".join(rows)}</table:table>'
            )

    return write


def ods_row(rows, columns, kind='office:value-type="float" office:value="1"', content=""):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell {kind} '
        f'table:number-columns-repeated="{columns}">{content}</table:table-cell></table:table-row>'
    )


def cell(place):
    return f'<row><c r="{place}"><v>1</v></c></row>'


STRING = 'office:value-type="string"'
CASES = {
    "bytes": (text(b"1" * 60 + b",2\n", 850_000), "50 MB"),
    "rows": (text(b"1,2\n", 1_000_001), "1,000,000 rows"),
    "many rows": (text(b"1,2\n", 12_000_000), "1,000,000 rows"),
    "columns": (text(b"1," * 600 + b"1\n", 100), "500 columns"),
    "cells": (text(b"1," * 399 + b"1\n", 60_000), "10,000,000 cells"),
    "one long line": (text(b"1,", 20_000_000), "Line 2 is longer"),
    "unpacked": (xlsx(cell("A1"), padding=151), "150 MB"),
    "far cell": (xlsx(cell("A1") + cell("XFD1048576")), "column 16,384"),
    "shared text": (xlsx('<row><c t="s"><v>0</v></c></row>' * 50_000, "x" * 30_000), "of text"),
    "repeated cells": (ods(ods_row(1_000_000, 1000)), "3,000,000 cells"),
    "repeated gap": (ods(ods_row(1, 2), ods_row(10**9, 1, ""), ods_row(1, 2)), "3,000,000 cells"),
    "repeated text": (ods(ods_row(9000, 9, STRING, f"<text:p>{'x' * 30_000}</text:p>")), "of text"),
    "repeated space": (ods(ods_row(1, 1, STRING, '<text:s text:c="2000000000"/>')), "of text"),
    # Spreadsheets write formatted empty cells as far as the sheet goes.
    "empty repeats": (ods(ods_row(4, 2), ods_row(1_048_572, 16_384, "")), "read 4"),
    "empty far cell": (
        xlsx("<row><c><v>3</v></c><c><v>5</v></c></row><row><c r='XFD1048576' s='0'/></row>"),
        "read 1",
    ),
    "at the limit": (text(b"1300.25,1320.5\n", 1_000_000), "read 1000000"),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (write, _) in CASES.items():
        write(folder / name)
    command = [sys.executable, "-c", CHILD, *(folder / name for name in CASES)]
    child = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[2], timeout=300)
    for name in CASES:
        (folder / name).unlink()
    return dict.fromkeys(CASES, child.stderr.decode()) | dict(
        map(json.loads, child.stdout.splitlines())
    )


@pytest.mark.parametrize("name", CASES)
def test_limit(name, results):
    assert CASES[name][1] in results[name]


def test_the_widest_table_is_read(tmp_path):
    (path := tmp_path / "wide.csv").write_text(
        "actual,predicted" + ",x" * 498 + "\n" + ("3,5" + ",1" * 498 + "\n") * 2
    )
    assert score_file(path).mse == 4
