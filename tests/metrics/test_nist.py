"""NIST's Statistical Reference Datasets for linear least squares, which are not in this repo."""

import json
import os
from fractions import Fraction
from math import log10
from pathlib import Path

import pandas as pd
import pytest

from metrics import fit

FOLDER = os.environ.get("MSELAB_NIST")
SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
SETS += [f"Wampler{number}" for number in range(1, 6)]


def digits(value, certified):
    error = abs(Fraction(value) / Fraction(certified) - 1)
    return -log10(max(error, 1e-15))


@pytest.mark.skipif(not FOLDER, reason="MSELAB_NIST does not name a folder with NIST's data")
@pytest.mark.parametrize("name", SETS)
def test_certified_values(name):
    case = json.loads(Path(FOLDER, "certified.json").read_text())[name]
    table = pd.read_csv(Path(FOLDER, case["data"]), dtype=str).map(float)  # read to the last digit
    model = fit(table, case["formula"])
    assert model.df_residual == case["df_residual"]
    worst = min(digits(model.coefficients[k], v) for k, v in case["coefficients"].items())
    print(f"{name}: {worst:.1f} digits; R's lm has {case['r_lm_worst_coefficient_digits']}")
    assert worst >= (6 if name == "Filip" else case["r_lm_worst_coefficient_digits"] - 1)
    assert model.scores.residual_se == pytest.approx(float(case["residual_se"]), rel=1e-7, abs=0)
