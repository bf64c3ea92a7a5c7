"""Formulas of every kind, written and random, give what R's own `lm` gives."""

import io
import random
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from metrics import fit

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="no Rscript on PATH")

WRITTEN = r"""
log(y) ~ .
I(y / x) ~ .
log(y + 1) ~ log2(x) + log(z, 10) + log(x + z, base = 3) + log1p(k)
log(base = 2, y) ~ sqrt(x) * g
1/y ~ exp(-x/10) + abs(w) + sin(2 * pi * x/12) + cos(z)
y^0.5 ~ x
y - x ~ x + z
(y) ~ (x)
I(y > 12) ~ x + g
scale(y) ~ scale(x) * scale(log(z)) + I(scale(w)^2)
y ~ scale(x, scale = FALSE) + scale(z, center = F) + scale(w, 1, 2) + scale(k, TRUE, FALSE)
y ~ scale(x, center = -2) + scale(z, center = median(z), scale = 2 * sd(z))
y ~ poly(x, 1) + poly(z) + poly(w, 1, raw = TRUE)
y ~ poly(x, 3) * g
y ~ poly(x, 2):g + poly(z, degree = 3)
y ~ poly(x, 2) * poly(z, 2)
y ~ poly(x, 8) - 1
y ~ poly(log(x), 2L, raw = F) + poly(z, 3, raw = T)
y ~ x + poly(x, 2)
y ~ poly(k, 2) + poly(x - mean(x), 2, raw = TRUE)
y ~ as.factor(k) * x + factor(g) + factor(x > 5)
y ~ relevel(factor(k), ref = "10") + relevel(as.factor(g), 'c')
y ~ relevel(factor(k), 2) * x - 1
y ~ relevel(factor(flag), ref = "TRUE") + relevel(factor(k / 2), ref = "3")
y ~ factor(g, levels = c("c", "unused", "a", "b")) + factor(k, c(10, 4, 6))
y ~ relevel(factor(g, levels = c("c", "a", "b")), ref = 3)
y ~ (x + z + w + g)^2
y ~ (x + z + w + k)^3 - x:z
y ~ (x + z)^5 + (g + flag)**2
y ~ (x * z + w + log(k))^2
y ~ (x + z)^2:w
y ~ .^2 - g:flag
y ~ (poly(x, 2) + g):log(z)
y ~ (scale(x) + relevel(factor(k), "6") + I(z > 4)):g
y ~ I(x > 6) * z + I(z >= 2 & z <= 5) + I(!(w < 0) | k == 4)
y ~ I(x > 6) + g - 1
y ~ I(g == "a") + I('b' != g):x + I(flag == TRUE) + I(!flag):z
y ~ x + I((x - 5) * (x > 5)) + I((z > 3) + (w > 0)) + as.numeric(k != 6)
y ~ I(x > mean(x)) + I((z - mean(z))/sd(z)) + I((w - min(w))/(max(w) - min(w))) + I(x * min(w)^2)
y ~ I(x - mean(x, na.rm = TRUE)) + I(z > median(z))
y ~ I(-x^2) + I(2^-z) + I(x^z^0.1) + I(x - -w * 2) + I(x**3/1e3) + I(+k)
y ~ I(x * 100000) + I(z/0.0001) + I(w + 123456.50) + I(k * .001) + I(x^2 * 1e-15)
y ~ I(x^0.3333333333333333) + I(z * 1200000) + I(w * 1e15) + I(k * 123456789012345678)
y ~ I(x > 100) + I(g) + I(flag) + I(k)
y ~ I(log(k * 100, 10) >= 3) + I(k^30 / 1e28)
log(`a b`) ~ y + sqrt(x) + I(g == "it's \"q\"")
y ~ poly(`a b`, 2) + I(`a b` > 2)
""".strip().splitlines()

SCRIPT = """
for (text in readLines("formulas.txt")) {
  data <- read.csv("table.csv", check.names = FALSE, na.strings = "")
  data$k <- as.numeric(data$k)
  model <- try(lm(as.formula(text), data), silent = TRUE)
  if (inherits(model, "try-error")) { cat("error\\n\\n"); next }
  cat(sprintf("%s\\t%.17g\\n", c(names(coef(model)), "n", "sse"),
    c(coef(model), nobs(model), deviance(model))), "\\n", sep = "")
}
"""


def make_table(gaps=()):
    rng, n = np.random.default_rng(0), 90
    table = pd.DataFrame(rng.uniform(0.5, 9.5, (n, 4)).round(2), columns=["y", "x", "z", "a b"])
    table = table.assign(y=table.y + 2 * table.x, w=rng.normal(size=n).round(2))
    table = table.assign(g=rng.choice(list("abc"), n), k=rng.choice([4, 6, 10], n))
    table = table.assign(flag=rng.random(n) < 0.5)
    for name in gaps:
        table[name] = table[name].mask(rng.random(n) < 0.08)
    return table


def random_formulas(seed, count):
    pick = random.Random(seed).choice

    def arithmetic(depth):
        if not depth:
            return pick(["x", "z", "k", "`a b`"])
        a, b = arithmetic(depth - 1), pick([arithmetic(depth - 1), "2", "0.5", "mean(z)"])
        return pick([f"{a}+{b}", f"{a}*{b}", f"({a})/{b}", f"sqrt({a})", f"({a}-{b})^2+1", a])

    def variable():
        a = arithmetic(pick([0, 1, 2]))
        return pick(
            [f"I({a})", f"log({a})", f"scale({a})", f"poly({pick('xzw')},{pick('123')})", "w",
             f"I({a}>median({a}))", "g", "flag", "as.factor(k)", "relevel(factor(g),'b')"]
        )  # fmt: skip

    shapes = ["{}+{}+{}", "{}*{}+{}", "({}+{}+{})^2", "{}+{}:{}", "{}*{}-1", "({}+{}):{}"]
    responses = ["y", "log(y)", "sqrt(y)", "scale(y)", "I(1/y)"]
    return [
        f"{pick(responses)}~{pick(shapes).format(variable(), variable(), variable())}"
        for _ in range(count)
    ]


def in_r(table, formulas, folder):
    """Each formula's coefficients, then n and the SSE; None where R refuses it."""
    table.replace({"flag": {True: "TRUE", False: "FALSE"}}).to_csv(
        folder / "table.csv", index=False
    )
    (folder / "formulas.txt").write_text("\n".join(formulas) + "\n")
    (folder / "fit.R").write_text(SCRIPT)
    blocks = subprocess.check_output(["Rscript", "fit.R"], cwd=folder, text=True).split("\n\n")
    return [
        None
        if block == "error"
        else pd.read_csv(io.StringIO(block), sep="\t", header=None, index_col=0, quoting=3)[1]
        for block in blocks[:-1]
    ]


def assert_same(model, expected, formula, names=True):
    *coefficients, n, sse = expected
    assert (model.scores.n, model.scores.sse) == pytest.approx((n, sse), rel=1e-7), formula
    if names:
        assert list(model.coefficients.index) == list(expected.index[:-2]), formula
        assert list(model.coefficients) == pytest.approx(
            coefficients, rel=1e-5, abs=1e-9, nan_ok=True
        ), formula


FORMULAS = WRITTEN + random_formulas(seed=0, count=60)


@pytest.mark.parametrize("gaps", ["", "y", "yxzg"])
def test_names_and_numbers_are_those_of_r(gaps, tmp_path):
    table, compared = make_table(gaps), 0
    for formula, expected in zip(FORMULAS, in_r(table, FORMULAS, tmp_path), strict=True):
        model = fit(table, formula)
        if expected is None:  # R's mean(x) and poly(x) give up at a gap in x
            assert "x" in gaps, formula
        else:
            assert_same(model, expected, formula)
            compared += 1
    assert compared > len(FORMULAS) / 3


@pytest.mark.parametrize("gaps", ["", "yxzg"])
def test_the_exported_formula_gives_the_same_fit_in_r(gaps, tmp_path):
    table = make_table(gaps)
    everything = "I(0 * x * z * (g == 'a'))"  # so that every fit leaves out the same rows
    models = [fit(table, f"{formula} + {everything}") for formula in WRITTEN]
    exported = [model.export.for_r(with_constants=bool(gaps)) for model in models]
    for model, expected in zip(models, in_r(table.dropna(), exported, tmp_path), strict=True):
        assert_same(model, expected, model.r_formula, names=False)
        assert np.sort(expected[:-2]) == pytest.approx(  # R may write b:a for a:b
            np.sort(model.coefficients), rel=1e-5, abs=1e-9, nan_ok=True
        ), model.r_formula


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("gaps", ["", "yxzg"])
def test_the_exported_formula_gives_the_same_fit_in_statsmodels(gaps):
    table = make_table(gaps)
    for formula in WRITTEN:
        model = fit(table, formula)
        design = smf.ols(model.patsy_formula, table)
        assert list(design.endog) == pytest.approx(list(model.actual)), formula
        ours, theirs = model.design.to_numpy().T, design.exog.T  # in different orders
        assert ours.shape == theirs.shape, formula
        assert all(any(np.allclose(a, b, atol=1e-10) for b in theirs) for a in ours), formula
