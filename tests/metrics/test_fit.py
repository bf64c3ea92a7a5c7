import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from metrics import fit

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/data/fits.json").read_text())
MTCARS = pd.read_csv(ROOT / "assets/data/mtcars.csv", index_col="model")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_case(case):
    inline = "columns" in case
    table = pd.DataFrame(case["columns"]) if inline else pd.read_csv(ROOT / "assets" / case["data"])
    model, expect = fit(table, case["formula"]), dict(case["expect"])
    tolerance = {"rel": case["rtol"], "abs": case["atol"], "nan_ok": True}
    coefficients = pd.Series(expect.pop("coefficients"), dtype=float)
    assert list(model.coefficients.index) == list(coefficients.index)
    assert list(model.coefficients) == pytest.approx(list(coefficients), **tolerance)
    assert model.aliased == list(coefficients.index[coefficients.isna()])
    assert (model.rank, model.df_residual) == (expect.pop("rank"), expect.pop("df_residual"))
    for key, expected in expect.items():
        if expected == "undefined":
            assert math.isnan(getattr(model.scores, key))
            assert model.scores.undefined[key]
        else:
            assert getattr(model.scores, key) == pytest.approx(expected, **tolerance)


@pytest.mark.parametrize(
    ("degree", "training", "left_out"),
    [
        (1, 3.740, 4.154),
        (2, 2.930, 3.250),
        (3, 2.903, 3.252),
        (4, 2.902, 7.824),
        (5, 2.892, 25.322),
    ],
)
def test_polynomials_in_hp(degree, training, left_out):
    model = fit(MTCARS, "mpg ~ " + " + ".join(f"I(hp^{k + 1})" for k in range(degree)))
    assert (model.scores.rmse, model.cv_rmse) == pytest.approx((training, left_out), abs=5e-4)
    assert model.cv_undefined == ""
    assert np.abs(model.loo_residuals).idxmax() == "Maserati Bora" or degree < 4
