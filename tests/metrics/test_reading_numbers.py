import json
from pathlib import Path

import pytest

from metrics import InputError
from metrics.reading import read_number, read_table

CASES = json.loads((Path(__file__).parents[1] / "data/typed_numbers.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"]))
def test_typed_number(case):
    if case["value"] is None:
        with pytest.raises(InputError):
            read_number(case["text"])
        return
    assert read_number(case["text"]) == case["value"]
    assert read_table(f"a\tb\n{case['text']}\t9\n").frame["a"].tolist() == [case["value"]]


def test_an_ambiguous_number_is_told_both_readings():
    with pytest.raises(InputError, match=r"1234 or 1\.234"):
        read_number("1,234")


@pytest.mark.parametrize(
    ("cell", "value"),
    [("(200)", -200), ("($1,200.50)", -1200.5), ("200-", -200), ("１２．５", 12.5), ("EUR 5", 5)],
)
def test_forms_that_only_files_have(cell, value):
    assert read_table(f"a\tb\n{cell}\t9\n").frame["a"].tolist() == [value]
