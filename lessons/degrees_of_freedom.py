"""Lesson 6: divide by n, or by n − p − 1?"""

from functools import lru_cache

import numpy as np

from board import (
    Axis,
    Board,
    Button,
    Chart,
    Choice,
    Column,
    Control,
    Drag,
    Grid,
    Handle,
    Late,
    Note,
    Number,
    Part,
    Readout,
    Rows,
    Tip,
    Values,
    bars,
    either,
    line,
    points,
    readout,
    segments,
    show,
    squares,
    take,
    unfitted,
    when,
)
from course import Calculation, Dice, Goal, Lesson, Mistake, MultipleChoice, Question, right, wrong
from course.comparing import trend
from course.datasets import CARS, CARS_CREDIT, SALES
from course.snippets import STATSMODELS, Print, Snippet, Step, snippets
from metrics import METRICS, Fit, fit, simulate_sse
from metrics.facts import NO_DF
from metrics.formulas import Array, Errors, centred, tidy

TWO_MSES, SIMULATE, COUNT = range(3)
BY_N, BY_DF = "SSE ÷ n", "SSE ÷ (n − p − 1)"

# The table keeps similar cars together. Every 15th makes even the first few a fair sample.
QUEUE = CARS.iloc[np.arange(len(CARS)) * 15 % len(CARS)]
HP, MPG = QUEUE["hp"].to_numpy(float), QUEUE["mpg"].to_numpy(float)
COUNTS = np.arange(2, len(CARS) + 1)
LINES = [fit(QUEUE[:count], "mpg ~ hp") for count in COUNTS]
ALL_CARS = LINES[-1].scores
ON_THE_REST = [
    Errors(MPG[count:], one.predict(QUEUE[count:])).mse if count < len(CARS) else np.nan
    for count, one in zip(COUNTS, LINES, strict=True)
]

SIGMA, SAMPLES = 2, 5000
EDGES = np.linspace(0, 3 * SIGMA**2, 41)

TERMS = ("1", "city", "city + store", "city * store", "city * store + copy")
MEANINGS = (
    "One guess for every row",
    "One guess for each city",
    "The city and the store each add an amount",
    "One guess for each pair of city and store",
    "The same pairs, plus a copy of the city column",
)
SHOPS = [fit(SALES.assign(copy=SALES["city"]), f"sales ~ {terms}") for terms in TERMS]
FULL = SHOPS[3]

QUESTION = f"""
For the best line through the cars, one program reports an MSE of {show(ALL_CARS.mse, 7)}.
Another reports {show(ALL_CARS.mse_unbiased, 7)}.
**Why do they differ, and which is right?**
"""

PREDICT = MultipleChoice(
    "own-data",
    "A line is fitted to a few cars. How will its MSE on those same cars tend to compare with "
    "its MSE on new ones?",
    [
        right("smaller", "Smaller.", "The line has bent toward the cars that it saw."),
        wrong("same", "About the same.", "The line was chosen to suit these cars, not new ones."),
        wrong("larger", "Larger.", "The line has a head start on the cars that it saw."),
    ],
    example={"cars": 2},
)


def scene(v: Values) -> list[Part]:
    return [
        Control("view"),
        *when(v.view == TWO_MSES, *two_mses_view(v)),
        *when(v.view == SIMULATE, *simulate_view(v)),
        *when(v.view == COUNT, *count_view(v)),
    ]


def two_mses_view(v: Values) -> list[Part]:
    n, now = v.cars, v.cars - COUNTS[0]
    sses, by_ns, by_dfs = (
        np.array([getattr(one.scores, key) for one in LINES])
        for key in ("sse", "mse", "mse_unbiased")
    )
    sse, by_n, by_df = take(sses, now), take(by_ns, now), take(by_dfs, now)
    a, b = (take([one.coefficients.iloc[i] for one in LINES], now) for i in (0, 1))
    used = np.arange(len(HP)) < n
    hp = np.where(used, HP, np.nan)
    cars = Chart(
        f"The best line for {n} cars",
        [
            points(np.where(used, np.nan, HP), MPG, "baseline", "Not used", size=6),
            unfitted(squares(hp, MPG, a + b * HP, shade=0.14, width=0.8)),
            unfitted(segments(0, a, 400, a + b * 400, "predicted")),
            points(hp, MPG, "actual", "Used", size=8),
        ],
        about=f"A line fitted to {n} cars leaves an SSE of {sse}.",
        x=Axis("Horsepower", range=(30, 400)),
        y=Axis("Miles per gallon", range=(4, 37)),
    )
    both = Chart(
        "Two ways to average",
        [
            line(COUNTS, by_dfs, "rival", "SSE ÷ (n − 2)", dash=True),
            line(COUNTS, by_ns, "square", BY_N),
            points(n, by_df, "rival", size=11),
            points(n, by_n, "square"),
            Handle(n, by_n, across=Drag("cars"), label="Cars used, on the curve"),
        ],
        about=f"With {n} cars, dividing by n gives {by_n}, and by n − 2 gives {by_df}.",
        x=Axis("Cars used, n", [0, len(CARS) + 3], whole=True),
        y=Axis("MSE"),
        grow=0.85,
    )
    tools = [
        ["scikit-learn: mean_squared_error", "n", f"{by_n:.7}"],
        ["R: mean(residuals(fit)^2)", "n", f"{by_n:.7}"],
        ["R: anova(fit), sigma(fit)^2", "n − 2", f"{by_df:.7}"],
        ["statsmodels: fit.mse_resid", "n − 2", f"{by_df:.7}"],
    ]
    unseen = Readout("MSE on unused cars", take(ON_THE_REST, now), "the line never saw them")
    unbiased = either(n == 2, f"because {NO_DF.reason}", "“unbiased”; p = 1, for one slope")
    return [
        Tip("Slide down to 2 cars. Is that line really perfect?"),
        Control("cars"),
        Readout("SSE", sse, "(mpg)²", metric="sse", digits=6),
        Readout(BY_N, by_n, "“biased”", metric="mse", digits=7, strong=True),
        Readout(BY_DF, by_df, unbiased, metric="mse_unbiased", digits=7, strong=True),
        *when(n < len(CARS), unseen),
        cars,
        both,
        Grid("Which program prints which?", ["Program", "SSE ÷", "Prints"], tools, grow=0.95),
        Note(division(sse, n, 1), formula=True),
    ]


def division(sse: Array, n: Array, p: Array) -> str:
    by_df = either(n - p - 1 > 0, f"= {sse / (n - p - 1):.7}", "is undefined")
    return f"{sse:.6} ÷ {n} = {sse / n:.7}, but {sse:.6} ÷ ({n} − {p} − 1) {by_df}"


def predictors(n: Array, p: Array) -> Array:
    """The p that is simulated: at least one degree of freedom has to be left."""
    return np.minimum(p, n - 2)


@lru_cache(256)
def simulated(n: float, p: float, seed: float) -> dict[str, Array]:
    p = predictors(n, p)
    sse = simulate_sse(int(n), int(p), SAMPLES, SIGMA, int(seed))
    found: dict[str, Array] = {}
    for name, estimates in (("by_n", sse / n), ("by_df", sse / (n - p - 1))):
        found[f"{name}_counts"] = np.histogram(estimates, EDGES)[0]
        found[f"{name}_mean"] = np.mean(estimates)
    return found


def simulate_view(v: Values) -> list[Part]:
    p = predictors(v.n, v.p)
    share = (v.n - p - 1) / v.n
    top = np.maximum(np.max(v.by_n_counts), np.max(v.by_df_counts)) * 1.08

    def histogram(title: str, counts: Array, mean: Array, role: str) -> Chart:
        beyond = SAMPLES - np.sum(counts)
        return Chart(
            title + either(beyond > 0, f" ({beyond} more lie off to the right)"),
            [
                bars((EDGES[1:] + EDGES[:-1]) / 2, counts, role, across=EDGES[1]),
                segments(mean, 0, mean, top, "predicted", "Their average", width=4),
                segments(SIGMA**2, 0, SIGMA**2, top, "ink", "True σ²", dash=True),
            ],
            about=f"{SAMPLES:,} estimates that average {mean}. The true value is {SIGMA**2}.",
            x=Axis("Estimate of σ²", range=(0, EDGES[-1])),
            y=Axis("Samples"),
        )

    return [
        Tip(f"{SAMPLES:,} made-up samples with known noise, each fitted. Raise p, then n."),
        Control("n"),
        Control("p", f"{p}" + either(p < v.p, ", the most for this n")),
        Button("New sample", {"seed": (v.seed + 1) % 10**6}),
        Readout("True σ²", SIGMA**2, "the variance of the noise put in"),
        Readout(f"Mean {BY_N}", v.by_n_mean, f"theory: {SIGMA**2 * share:.3}", digits=3),
        Readout(f"Mean {BY_DF}", v.by_df_mean, f"theory: {SIGMA**2}", digits=3, strong=True),
        histogram(BY_N, v.by_n_counts, v.by_n_mean, "square"),
        histogram(BY_DF, v.by_df_counts, v.by_df_mean, "rival"),
        Note(
            f"On average, {BY_N} finds ({v.n} − {p} − 1) ÷ {v.n} = {share:%} of the noise",
            formula=True,
        ),
    ]


def refitted(model: Fit, sales: Array) -> Errors:
    """The design never changes, so each residual is a fixed mix of the sales."""
    design = model.design.to_numpy()
    mix, spread = np.eye(len(design)) - design @ np.linalg.pinv(design), centred(sales)
    residual = tidy(np.sum(mix * spread, axis=-1), np.max(np.abs(spread)))
    return Errors(sales, sales - residual, model.rank - 1)


def count_view(v: Values) -> list[Part]:
    parts: list[Part] = [
        Tip("Pick what to predict sales from, and count the columns."),
        Control("terms"),
    ]
    for number, (model, meaning) in enumerate(zip(SHOPS, MEANINGS, strict=True)):
        parts += when(v.terms == number, *shop_parts(model, refitted(model, v.sales), meaning))
    return parts


def shop_parts(model: Fit, e: Errors, meaning: str) -> list[Part]:
    row = np.arange(1, len(SALES) + 1)
    chart = Chart(
        "Sales, and what the model predicts",
        [
            segments(row, e.actual, row, e.predicted, "residual", "Residual"),
            points(row, e.predicted, "predicted", "Predicted", size=10),
            points(row, e.actual, "actual", "Actual"),
            Handle(row, e.actual, up=Drag("sales")),
        ],
        about=f"Sales {e.actual:;, }. Predicted {e.predicted:;, }.",
        x=Axis("Row", [0.4, len(SALES) + 0.6], whole=True),
        y=Axis("Sales", [0]),
    )
    # R calls a column cityCity2:storestore2, or copyCity2.
    header = [
        name.replace("city", "").replace("storest", "st").replace(":", " × ").replace("yC", "y: C")
        for name in model.design.columns
    ]
    cells = [
        [f"{number}. {city}, {store}", *map(show, numbers)]
        for number, city, store, numbers in zip(
            row, SALES["city"], SALES["store"], model.design.to_numpy(), strict=True
        )
    ]
    repeat = "one column only repeats another" if model.aliased else "columns after the intercept"
    return [
        Readout("p", e.p, repeat),
        readout(e, "sse", digits=6),
        readout(e, "mse", label=BY_N, digits=7),
        readout(e, "mse_unbiased", label=BY_DF, digits=7, strong=True),
        chart,
        Grid("The design matrix: what is really fitted", ["Row", *header], cells, grow=1.3),
        Note(f"{meaning}. {division(e.sse, e.n, e.p)}", formula=True),
    ]


def idea(v: Values) -> list[str]:
    cars = LINES[int(v.cars - COUNTS[0])].scores
    share = show(100 * (v.n - predictors(v.n, v.p) - 1) / v.n, 3)
    by_df = "is undefined, because no freedom is left"
    if cars.n > 2:
        by_df = f"gives **{show(cars.mse_unbiased, 7)}**"
    return [
        "**A fitted line bends toward its own data.** Through two points it misses nothing. Each "
        "*coefficient*, or number that the fit chooses, hides one row's worth of error: the "
        "intercept, and $p$ more (some books say $k$). That leaves $n - p - 1$ *degrees of "
        "freedom*.",
        f"$$\n\\text{{biased: }} \\frac{{\\mathrm{{SSE}}}}{{n}} \\qquad "
        f"\\text{{unbiased: }} {METRICS['mse_unbiased'].formula}\n$$",
        f"For your {cars.n} cars, the first gives **{show(cars.mse, 7)}** and the second {by_df}. "
        "Neither is wrong. Both are called MSE, or *mean squared deviation* (MSD), so say which "
        "you report.",
        "**“Unbiased” means right on average.** Even the true model misses by random *noise*, of "
        "variance σ² (“sigma squared”). If your model has the right form, the second formula "
        f"averages σ². The first finds only (n − p − 1) ÷ n of it: **{share}%** in your "
        "simulation. The gap closes when p ÷ n is small. A large n is not enough.",
        "**Count coefficients, not variables.** `sales ~ city * store` means “predict sales from "
        "the city, the store and their pairing”. Each becomes a column of 0s and 1s in the "
        f"*design matrix*, so p = {FULL.rank - 1}. A column that repeats others does not count.",
        "**Predictions that were not fitted to these rows have no p.** Divide by $n$ for the five "
        "houses, and for any *test set* of unseen rows.",
    ]


def by_hand(id: str, story: str, n: int, p: int, variables: int, sse: float) -> Calculation:
    return Calculation(
        id,
        f"A model with an intercept and {story} is fitted to {n} rows. Its SSE is {show(sse)}. "
        "What is its unbiased MSE? Two decimals are enough.",
        answer=sse / (n - p - 1),
        mistakes=[
            Mistake("Divided by n", sse / n, "That is the biased MSE."),
            Mistake("Forgot the intercept", sse / (n - p), "It uses up a degree of freedom too."),
            Mistake("Divided by n − 1", sse / (n - 1), "That allows for the intercept alone."),
            Mistake(
                "Counted variables", sse / (n - variables - 1), "Count the coefficients instead."
            ),
        ],
        hint="Divide by n − p − 1. Each numeric predictor adds 1 to p."
        + " A category adds one fewer than its levels, the values it can take." * (p > variables),
        working=f"Here p = {p}, so divide {show(sse)} by {n} − {p} − 1 = {n - p - 1}.",
    )


CHECKS: list[Question] = [
    by_hand("by-hand", "3 numeric predictors", 12, 3, 3, 96),
    Goal(
        "half",
        "In the simulation, keep n at 80 or more. Make SSE ÷ n find at most half of the noise.",
        start={"view": SIMULATE, "n": 80},
        met=lambda v: v.n >= 80 and v.n - predictors(v.n, v.p) - 1 <= v.n / 2,
        reached_by={"p": 40},
        hint="Raise p, and watch the line under the charts.",
        solution="A large n does not save you when p is large too. What counts is p ÷ n.",
    ),
    MultipleChoice(
        "count",
        "`sales ~ city * store` is fitted to two cities with two stores each. What is p?",
        [
            wrong("two", "2", "That counts the variables. The pair gets a coefficient too."),
            right("three", "3", "One for the city, one for the store and one for the pair."),
            wrong("four", "4", "That counts the intercept, which p leaves out."),
        ],
        example={"view": COUNT},
    ),
    MultipleChoice(
        "test-set",
        "A model with 4 predictors is scored on 20 rows that it never saw. What is SSE divided by?",
        [
            right("n", "20", "The model had no chance to bend toward these rows."),
            wrong("mean", "19", "Nothing was estimated from these rows, not even a mean."),
            wrong("df", "15", "n − p − 1 is for the rows that the model was fitted to."),
        ],
    ),
]


def code(v: Values) -> list[Snippet]:
    if v.view == SIMULATE:
        return simulation_code(v)
    data: dict[str, Array] = {"hp": HP[: int(v.cars)], "mpg": MPG[: int(v.cars)]}
    formula, left = "mpg ~ hp", v.cars - 2
    if v.view == COUNT:
        data = {"sales": v.sales, "city": SALES["city"], "store": SALES["store"]}
        formula, left = f"sales ~ {TERMS[int(v.terms)]}", len(SALES)
        data |= {"copy": SALES["city"]} if "copy" in formula else {}
    frame = ", ".join(f"{name}={name}" for name in data)
    steps = [
        Step("fit", f"lm({formula})", f'smf.ols("{formula}", dict({frame})).fit()', ""),
        Print("SSE", "sum(residuals(fit)^2)", "fit.ssr", ""),
        Print(
            BY_N,
            "mean(residuals(fit)^2)",
            "fit.ssr / fit.nobs",
            "",
            sklearn=f"mean_squared_error({formula.split()[0]}, fit.fittedvalues)",
        ),
        Print(
            BY_DF,
            "sum(residuals(fit)^2)/fit$df.residual",
            "fit.mse_resid",
            "",
            undefined="" if left else NO_DF.reason,
        ),
    ]
    return [*snippets(data, steps, STATSMODELS), sheet_code(v)]


def sheet_code(v: Values) -> Snippet:
    """A spreadsheet knows no categories, so it gets the design matrix's own columns."""
    name, model = "mpg", LINES[int(v.cars - COUNTS[0])]
    actual, columns = MPG[: int(v.cars)], {"hp": HP[: int(v.cars)]}
    if v.view == COUNT:
        name, model, actual = "sales", SHOPS[int(v.terms)], v.sales
        design = model.design.drop(columns=model.aliased).to_numpy().T[1:]
        columns = dict(zip(["city2", "store2", "both"], design, strict=False))
    names, fitted = list(columns), f"AVERAGE({name})"
    if names:
        fitted = trend(name, names)
    steps = [
        Step("residual", "", "", f"@{name}-{fitted}"),
        Print("SSE", "", "", "SUMSQ(residual)"),
        Print(BY_N, "", "", "SUMSQ(residual)/COUNT(residual)"),
        Print(
            BY_DF,
            "",
            "",
            f"SUMSQ(residual)/(COUNT(residual)-{len(names)}-1)",
            undefined="" if model.df_residual else NO_DF.reason,
        ),
    ]
    return snippets({name: actual, **columns}, steps)[-1]


def simulation_code(v: Values) -> list[Snippet]:
    sizes = {"n": v.n, "p": predictors(v.n, v.p), "sigma": SIGMA, "samples": SAMPLES}
    steps = [
        Step("random", "", f"np.random.default_rng({int(v.seed)})", ""),
        Step(
            "design",
            "cbind(1, matrix(rnorm(n * p), n, p))",
            "np.column_stack([np.ones(n), random.standard_normal((n, p))])",
            "",
        ),
        Step(
            "y",
            "rowSums(design) + matrix(rnorm(n * samples, sd = sigma), n)",
            "design.sum(axis=1) + sigma * random.standard_normal((samples, n))",
            "",
        ),
        Step(
            "sse", "colSums(residuals(lm(y ~ design - 1))^2)", "np.linalg.lstsq(design, y.T)[1]", ""
        ),
    ]
    for label, over in ((BY_N, "n"), (BY_DF, "(n - p - 1)")):
        steps += [
            Print(f"Mean {label}", "", f"np.mean(sse / {over})", ""),
            Print(f"Mean {label}, on R's own random samples", f"mean(sse / {over})", "", ""),
        ]
    return snippets(sizes, steps)


def practice(dice: Dice) -> Calculation:
    numeric, levels, left = dice.pick([2, 3, 4]), dice.pick([0, 3, 4]), dice.pick([5, 8, 10, 20])
    p = numeric + max(levels - 1, 0)
    story = f"{numeric} numeric predictors" + f", plus a category with {levels} levels," * bool(
        levels
    )
    sse = left * dice.pick(range(3, 16))
    return by_hand("unbiased", story, left + p + 1, p, numeric + bool(levels), sse)


page = Lesson(
    path="degrees-of-freedom",
    number=6,
    menu="n or n − p − 1",
    title="Divide by n, or by n − p − 1?",
    objectives=[
        "Say why two tools report different MSEs for one fit.",
        "Count p, and pick the right denominator.",
    ],
    misconceptions=[
        "With a large n, the denominator does not matter.",
        "p is the number of variables.",
        "A test set is divided by n − p − 1 too.",
    ],
    question=QUESTION,
    predict=PREDICT,
    board=Board(
        {
            "view": Choice("Show", "One fit, two MSEs", "Simulate", "Count p"),
            "cars": Number("Cars used", len(CARS), 2, len(CARS), 1),
            "n": Number("Rows, n", 10, 3, 100, 1),
            "p": Number("Predictors, p", 3, 0, 60, 1),
            "seed": Number("Seed", 1, 0, 10**6, 1),
            "terms": Choice("sales ~", *TERMS, value=3),
            "sales": Column("Sales", SALES["sales"].to_numpy(float)),
        },
        scene,
        Rows("Row", [f"Row {number}" for number in range(1, len(SALES) + 1)]),
        Late(simulated, ["n", "p", "seed"]),
    ),
    idea=idea,
    checks=CHECKS,
    code=code,
    practice=practice,
    credit=f"{CARS_CREDIT} The sales are made up.",
)
