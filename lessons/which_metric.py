"""Lesson 8: choosing and reporting a metric."""

from dataclasses import replace
from functools import lru_cache, reduce

import numpy as np
import pandas as pd

from board import (
    Board,
    Button,
    Choice,
    Column,
    Control,
    Late,
    Note,
    Part,
    Table,
    Tip,
    Values,
    either,
    show,
    when,
)
from course import (
    Calculation,
    Dice,
    Goal,
    Lesson,
    Mistake,
    MultipleChoice,
    Question,
    comparing,
    houses,
    right,
    wrong,
)
from course.datasets import MADE_UP
from course.snippets import STATSMODELS, Snippet, Step, metric, snippets
from metrics import METRICS, fit
from metrics.formulas import Array, Errors

BY_HAND, FITS = range(2)
KEYS = ["mae", "mse", "rmse", "r2"]
MODELS = ["model_a", "model_b", "model_c"]
FORMULAS = {"A": "size", "B": "size + age", "C": "size + age + door"}

PRICES = np.array([300, 150, 200, 400, 500, 240, 360, 430])
FEATURES = {
    "size": np.array([120, 65, 80, 150, 200, 100, 135, 175]),
    "age": np.array([19, 20, 30, 38, 2, 6, 33, 37]),
    "door": np.array([38, 39, 45, 40, 39, 45, 38, 40]),
}
MISSES = np.array(
    [
        [10, -15, 10, -5, 15, -10, 5, -10],
        [25, -20, -15, 30, -20, 15, -25, 10],
        [-35, 30, 40, -25, 35, -40, -30, 25],
    ]
)
ZIGZAG = np.array([1, -1] * 4)


def preset(actual: Array, misses: Array) -> dict[str, Array]:
    predictions = {name: actual - miss for name, miss in zip(MODELS, misses, strict=True)}
    return {"view": BY_HAND, "actual": actual, **predictions, **FEATURES}


START = preset(PRICES, MISSES)
PRESETS = {
    "One outlier": preset(PRICES, [20 * ZIGZAG, [0, 5, 0, -5, 0, 5, 0, 105], -30 * ZIGZAG]),
    "Constant bias": preset(PRICES, [30, 20 * ZIGZAG, MISSES[2]]),
    "Other units": preset(PRICES * 1000, MISSES * 1000),
    "Narrow range": preset(np.array([300, 280, 310, 305, 295, 325, 275, 315]), MISSES),
    "Extra predictors": START | {"view": FITS},
}

QUESTION = """
You now know five scores, and a report has room for one or two. They answer different
questions. **Which should you choose, and when does the choice change the winner?**
"""

PREDICT = MultipleChoice(
    "disagree",
    "Several models are scored on the same houses. Which metric can pick a different winner "
    "from RMSE?",
    [
        wrong("mse", "MSE.", "RMSE is its square root, which keeps the order."),
        wrong("r2", "R².", "On the same rows SST is fixed, so R² just follows SSE."),
        right("mae", "MAE.", "It forgives one large miss that RMSE punishes."),
    ],
    example=PRESETS["One outlier"],
)


def scene(v: Values) -> list[Part]:
    return [
        Control("view"),
        *(Button(label, changes) for label, changes in PRESETS.items()),
        *when(v.view == BY_HAND, Tip("Try each case, or drag a residual."), Control("models")),
        *when((v.view == BY_HAND) & (v.models == 0), *by_hand_view(v, MODELS[:2])),
        *when((v.view == BY_HAND) & (v.models == 1), *by_hand_view(v, MODELS)),
        *when(v.view == FITS, *fits_view(v)),
    ]


def on_board(v: Values) -> list[str]:
    return MODELS[: 2 + int(v.models)]


def agree(v: Values, inputs: list[str]) -> Array:
    """Whether some model is best under both MAE and RMSE."""
    models = list(comparing.by_name(v, inputs).values())
    both = zip(comparing.winners("mae", models), comparing.winners("rmse", models), strict=True)
    return reduce(np.bitwise_or, [by_mae & by_rmse for by_mae, by_rmse in both])


def by_hand_view(v: Values, inputs: list[str]) -> list[Part]:
    models = comparing.by_name(v, inputs)
    spreads = ", ".join(f"{e.spread} for {name[-1]}" for name, e in models.items())
    # With no bias the variances only repeat the MSEs, which is the very mix-up to avoid.
    biased = reduce(np.bitwise_or, [np.abs(e.bias) > e.rmse / 2 for e in models.values()])
    verdict = either(agree(v, inputs), "The scores agree on a winner", "MAE picks its own winner")
    return [
        comparing.residual_chart(models, inputs, grow=1.1),
        comparing.scoreboard(models, KEYS, grow=1.05),
        Table(["actual", *inputs], grow=1.15),
        Note(verdict + either(biased, f". Variance of the residuals: {spreads}"), formula=True),
    ]


def refit(*columns: Array) -> dict[str, Array]:
    return _refit(*map(tuple, columns))


@lru_cache(256)
def _refit(*columns: tuple[float, ...]) -> dict[str, Array]:
    table = pd.DataFrame(dict(zip(["actual", *FEATURES], columns, strict=True)))
    found: dict[str, Array] = {}
    for name, terms in FORMULAS.items():
        model = fit(table, f"actual ~ {terms}")
        found[f"fitted_{name}"] = model.fitted.to_numpy()
        found[f"p_{name}"] = model.rank - 1
        found[f"t_{name}"] = abs(model.t_values.iloc[-1])
    return found


def fits(actual: Array, found: dict[str, Array]) -> dict[str, Errors]:
    return {
        f"Fit {name}": Errors(actual, found[f"fitted_{name}"], found[f"p_{name}"])
        for name in FORMULAS
    }


def fits_view(v: Values) -> list[Part]:
    models = fits(v.actual, vars(v))
    newest = [
        f"{name}: p = {e.p}, and {terms.split()[-1]} has "
        + either(np.isnan(t := getattr(v, f"t_{name}")), "no |t|", f"|t| = {t:.3}")
        for (name, terms), e in zip(FORMULAS.items(), models.values(), strict=True)
    ]
    return [
        Tip("Fit A uses size, B adds age, and C the door number. Type to refit."),
        comparing.residual_chart(models, grow=0.95),
        comparing.scoreboard(models, [*KEYS, "adjusted_r2"], grow=1.15),
        Table(["actual", *FEATURES], grow=1.1),
        Note(". ".join(newest), formula=True),
    ]


def trade_offs() -> str:
    header = [
        "",
        "Units",
        "Range",
        "Better",
        "Outliers",
        "Smooth",
        "Charges for predictors",
        "Use it",
    ]
    rows = [
        [
            f"**{m.label}**",
            m.units,
            m.range.replace(" ", "&nbsp;"),
            m.better.capitalize(),
            m.outliers,
        ]
        + ["Yes" if yes else "No" for yes in (m.smooth, m.needs_p)]
        + [m.use]
        for m in map(METRICS.__getitem__, [*KEYS, "adjusted_r2"])
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def idea(v: Values) -> list[str]:
    now = "agrees with them" if agree(v, on_board(v)) else "picks another winner"
    return [
        "**On the same rows, MSE, RMSE and R² always rank models alike.** All follow SSE. "
        f"MAE weighs the misses differently, and for your hand-made models it {now}. Adjusted R² "
        "can disagree too, but it needs real fits: predictions that you typed have no $p$.",
        "**RMSE says how far off. R² says how much better than the mean.** Press Reset, then "
        "“Narrow range”: the misses and RMSE stay the same, while R² collapses. So compare R² "
        "only on the same data. A good report gives one score in real units, R², and the number "
        "of rows.",
        trade_offs(),
    ]


def claim(id: str, text: str, trap: str, truth: str, example: dict[str, Array]) -> MultipleChoice:
    options = [wrong("true", "True", trap), right("false", "False", truth)]
    return MultipleChoice(id, f"True or false? *{text}*", options, example=example)


CHECKS: list[Question] = [
    Goal(
        "split",
        "Edit the predictions by hand until MAE and RMSE pick different winners.",
        met=lambda v: (
            not agree(v, on_board(v))
            and not np.array_equal(v.model_b, PRESETS["One outlier"]["model_b"])
        ),
        reached_by={"model_a": PRICES - np.append(MISSES[0][:-1], -70)},
        hint="Drag one ◆ far out: far enough for Model A to lose on RMSE, but not on MAE.",
        solution="One large miss costs more under RMSE than under MAE.",
    ),
    MultipleChoice(
        "bakery",
        "A bakery loses the same amount on every loaf too many or too few. "
        "Which score tracks its loss?",
        [
            right("mae", "MAE", "The cost grows in step with the miss, and so does MAE."),
            wrong("rmse", "RMSE", "It overweights bad days, but each loaf costs the same."),
            wrong("r2", "R²", "It has no unit, so it can't be turned into loaves or money."),
        ],
    ),
    MultipleChoice(
        "river",
        "For a flood forecast, one miss of a metre is far worse than ten of 10 cm. "
        "The report must be in centimetres. Which score?",
        [
            wrong("mae", "MAE", "It rates those two cases the same."),
            wrong("mse", "MSE", "It punishes the big miss, but it is in square centimetres."),
            right("rmse", "RMSE", "It punishes the big miss, and keeps the unit."),
        ],
    ),
    MultipleChoice(
        "crops",
        "Two fits of crop yield use 3 and 12 predictors, on the same 40 fields. "
        "You have only these scores. Which compares them most fairly?",
        [
            wrong("r2", "R²", "It favours more predictors, whether or not they help."),
            wrong("rmse", "Training RMSE", "Like R², it flatters the fit with more predictors."),
            right(
                "adjusted", "Adjusted R²", "It charges for each. Unseen rows would be better yet."
            ),
        ],
    ),
    claim(
        "variance",
        "MSE is the variance of the residuals.",
        "That holds only when the mean residual is zero.",
        "If every miss is the same, their variance is 0 but the MSE is not. See Model A.",
        PRESETS["Constant bias"],
    ),
    claim(
        "between",
        "R² lies between 0 and 1.",
        "That holds for a least-squares fit with an intercept, on its own data.",
        "A model that is worse than the mean has a negative R². See Model C.",
        PRESETS["Narrow range"],
    ),
    claim(
        "always-rises",
        "R² always rises with a new predictor.",
        "It never falls, but that is not the same as always rising.",
        "A predictor that repeats another adds nothing. In the example, age is half of size.",
        START | {"view": FITS, "age": FEATURES["size"] / 2},
    ),
    claim(
        "significant",
        "Adjusted R² rises only for a significant predictor.",
        "Its bar is much lower than a significance test's.",
        "It rises whenever |t| is above 1. In the example, age has |t| below 2, yet Fit B wins.",
        PRESETS["Extra predictors"],
    ),
    claim(
        "ranks",
        "RMSE ranks models better than R² does.",
        "RMSE may be easier to read, but look at the order that each gives.",
        "On the same rows they always give the same order.",
        PRESETS["One outlier"],
    ),
    claim(
        "average",
        "A larger MSE means a larger average miss.",
        "The average miss is MAE, and MSE does not have to follow it.",
        "In the example, Model B has the largest MSE and the smallest average miss.",
        PRESETS["One outlier"],
    ),
]


def code(v: Values) -> list[Snippet]:
    if v.view == BY_HAND:
        return comparing.code(v, on_board(v), KEYS)
    data = {name: getattr(v, name) for name in ["actual", *FEATURES]}
    frame = ", ".join(f"{name}={name}" for name in data)
    steps = [Step("houses", "", f"dict({frame})", "")]
    models_now = fits(v.actual, refit(*data.values()))
    for (name, terms), (label, e) in zip(FORMULAS.items(), models_now.items(), strict=True):
        model, fitted, p = (f"{word}_{name.lower()}" for word in ("fit", "fitted", "p"))
        formula, predictors = f"actual ~ {terms}", terms.split(" + ")
        steps += [
            Step(model, f"lm({formula})", f'smf.ols("{formula}", houses).fit()', ""),
            Step(
                fitted,
                f"fitted({model})",
                f"{model}.fittedvalues",
                comparing.trend("actual", predictors),
            ),
            Step(p, f"{model}$rank - 1", f"{model}.df_model", str(len(predictors))),
        ]
        for key in ("rmse", "r2", "adjusted_r2"):
            one = metric(key, e, f"{METRICS[key].label}, {label}", predicted=fitted, p=p)
            steps.append(replace(one, sklearn=""))
    found = snippets(data, steps, STATSMODELS)
    # Some spreadsheets' TREND fails on a column that repeats others.
    repeats = models_now["Fit C"].p < len(FEATURES)
    return [one for one in found if not (repeats and one.language == "Spreadsheet")]


def practice(dice: Dice) -> Calculation:
    spread = dice.pick([5, 10, 20])
    rmse = spread * dice.pick([1, 2, 3, 4, 6, 7]) / 5
    left = rmse**2 / spread**2
    return Calculation(
        "convert",
        f"A report gives an RMSE of {show(rmse)}. Always guessing the mean would have an RMSE of "
        f"{spread} on the same rows. What is the model's R²?",
        answer=1 - left,
        mistakes=[
            Mistake("Forgot to square", 1 - rmse / spread, "R² compares squares, not their roots."),
            Mistake("Forgot to subtract from 1", left, "That is the share of error left."),
            Mistake("Turned the fraction over", 1 - 1 / left, "The model's error goes on top."),
            Mistake("Kept R² from going negative", max(1 - left, 0), "R² can be below 0."),
        ],
        hint="Square each RMSE to get an MSE. R² is 1 minus the model's over the baseline's.",
        working=f"R² = 1 − {show(rmse**2)} ÷ {spread**2} = {show(1 - left)}.",
    )


LABELS = {"actual": "Actual", **{name: f"Model {name[-1].upper()}" for name in MODELS}}
LABELS |= {name: name.capitalize() for name in FEATURES}

page = Lesson(
    path="which-metric",
    number=8,
    menu="Which metric?",
    title="Which metric should you report?",
    objectives=[
        "Choose a metric for a situation, and say why.",
        "Say which metrics can disagree about the best model.",
    ],
    misconceptions=[
        "RMSE ranks models better than R².",
        "A larger MSE means a larger average miss.",
        "R² can be compared across data sets.",
    ],
    question=QUESTION,
    predict=PREDICT,
    board=Board(
        {
            "view": Choice("Show", "Hand-made models", "Real fits"),
            "models": Choice("Models", "Two", "Three", value=1),
            **{name: Column(label, START[name]) for name, label in LABELS.items()},
        },
        scene,
        houses.ROWS,
        Late(refit, ["actual", *FEATURES]),
    ),
    idea=idea,
    checks=CHECKS,
    code=code,
    practice=practice,
    credit=MADE_UP,
)
