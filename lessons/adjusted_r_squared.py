"""Lesson 7: when more predictors only look better."""

import math
from functools import lru_cache

import numpy as np
import pandas as pd

from board import (
    Axis,
    Board,
    Button,
    Chart,
    Choice,
    Control,
    Drag,
    Handle,
    Late,
    Note,
    Number,
    Part,
    Readout,
    Tip,
    Values,
    bars,
    choose,
    either,
    labels,
    line,
    points,
    segments,
    show,
    take,
    unfitted,
    when,
)
from course import Calculation, Dice, Goal, Lesson, Mistake, MultipleChoice, Question, right, wrong
from course.comparing import trend
from course.datasets import CARS, CARS_CREDIT
from course.snippets import STATSMODELS, Print, Snippet, Step, snippets
from metrics import METRICS, fit
from metrics.formulas import Array

ADDING, UNSEEN = range(2)
REAL, HP_AND_NOISE, ONLY_NOISE = range(3)
N, PLACES = len(CARS), np.arange(1, 11)
NOISE = [f"noise{place}" for place in PLACES]
ORDERS = (
    ["hp", "wt", "drat", "qsec", "disp", "am", "cyl", "gear", "vs", "carb"],
    ["hp", *NOISE[:-1]],
    NOISE,
)
MEANINGS = {
    "hp": "horsepower",
    "wt": "weight",
    "drat": "rear axle ratio",
    "qsec": "quarter-mile time",
    "disp": "engine size",
    "am": "manual gearbox",
    "cyl": "cylinders",
    "gear": "gears",
    "vs": "engine shape",
    "carb": "carburettors",
}
LUCK = math.erfc(1 / math.sqrt(2))  # the chance that |t| > 1 for noise, with many rows

HP, MPG = CARS["hp"].to_numpy(float), CARS["mpg"].to_numpy(float)
DEGREES = np.arange(1, 6)
POWERS = ["mpg ~ " + " + ".join(f"I(hp^{k})" for k in DEGREES[:degree]) for degree in DEGREES]
CURVES = [fit(CARS, formula) for formula in POWERS]
FAR = int(np.argmax(HP))
FAR_CAR = CARS["model"][FAR]
TRAINING = np.array([curve.scores.rmse for curve in CURVES])
LEFT_OUT = np.array([curve.cv_rmse for curve in CURVES])
FAR_MISS = np.array([curve.loo_residuals[FAR] for curve in CURVES])
FAR_SHARE = FAR_MISS**2 / (N * LEFT_OUT**2)

QUESTION = f"""
Horsepower alone gives an R² of {show(CURVES[0].scores.r2, 2)} for mpg. We could add more
*predictors*: weight, gears, anything. **How do you tell a model that is better from one that
only looks better?**
"""

PREDICT = MultipleChoice(
    "noise",
    "You add a column of random numbers as a predictor, and fit again. What does R² do?",
    [
        wrong("falls", "It falls.", "The fit can always ignore a column, so it never gets worse."),
        wrong("stays", "It stays the same.", "By luck, noise nearly always matches a little."),
        right("rises", "It rises.", "The fit uses any chance pattern, and noise has a few."),
    ],
    example={"kind": HP_AND_NOISE, "p": 10},
)


def with_noise(seed: float) -> pd.DataFrame:
    dice = Dice(int(seed))
    return CARS.assign(**{name: dice.several(range(100), N) for name in NOISE})


@lru_cache(256)
def ladder(kind: float, seed: float) -> dict[str, Array]:
    """The fits with the first predictor, the first two, and so on."""
    table, names = with_noise(seed), ORDERS[int(kind)]
    fits = [fit(table, "mpg ~ " + " + ".join(names[:p])) for p in PLACES]
    return {
        "r2s": np.array([one.scores.r2 for one in fits]),
        "adjusteds": np.array([one.scores.adjusted_r2 for one in fits]),
        "ts": np.array([abs(one.t_values.iloc[-1]) for one in fits]),
    }


def scene(v: Values) -> list[Part]:
    return [
        Control("view"),
        *when(v.view == ADDING, *adding_view(v)),
        *when(v.view == UNSEEN, *unseen_view(v)),
    ]


def adding_view(v: Values) -> list[Part]:
    r2, adjusted, t = (values[v.p - 1] for values in (v.r2s, v.adjusteds, v.ts))
    r2_before, adjusted_before = (np.append(0, values)[v.p - 1] for values in (v.r2s, v.adjusteds))
    added = np.where(v.p >= PLACES, PLACES, np.nan)
    names = [name for order in ORDERS for name in order]
    in_full = (f"{MEANINGS[n]} ({n})" if n in MEANINGS else "noise: random numbers" for n in names)
    newest = choose(v.kind * len(PLACES) + v.p - 1, *in_full)
    short = choose(v.kind * len(PLACES) + PLACES - 1, *(n if n in MEANINGS else "" for n in names))
    across = Axis("Number of predictors, p", [0.4, 10.6], whole=True)
    scores = Chart(
        "R² and adjusted R²",
        [
            line(added, v.r2s, "square"),
            line(added, v.adjusteds, "rival", dash=True),
            points(added, v.adjusteds, "rival", "Adjusted R²", size=9),
            points(added, v.r2s, "square", "R²", size=10),
            Handle(v.p, r2, across=Drag("p"), label="Predictors, on the curve"),
        ],
        about=f"At p = {v.p}, R² is {r2} and adjusted R² is {adjusted}.",
        x=across,
        y=Axis(include=[v.r2s, v.adjusteds]),
    )
    tests = Chart(
        "|t|: how clearly each predictor helped when added",
        [
            bars(np.where(v.ts > 1, added, np.nan), v.ts, "rival", "Adjusted R² rose"),
            bars(np.where(v.ts > 1, np.nan, added), v.ts, "baseline", "It fell"),
            segments(0.4, 1, 10.6, 1, "ink", "|t| = 1", dash=True),
            labels(added, np.maximum(v.ts, 1), short),
        ],
        about=f"The newest predictor, {newest}, has a t of size {t}.",
        x=across,
        y=Axis("|t|", [0, v.ts * 1.1]),
    )

    def change(now: Array, before: Array) -> str:
        return f"{either(now > before, 'up', 'down')} by {np.abs(now - before):.2}"

    return [
        Tip("Add predictors one at a time: real ones, then noise."),
        Control("kind"),
        Control("p"),
        *when(v.kind != REAL, Button("New noise", {"seed": (v.seed + 1) % 10**6})),
        Readout("R²", r2, change(r2, r2_before), metric="r2"),
        Readout(
            "Adjusted R²",
            adjusted,
            change(adjusted, adjusted_before),
            metric="adjusted_r2",
            strong=True,
        ),
        Readout("Newest |t|", t, newest, digits=3),
        scores,
        tests,
        Note(
            f"Adjusted R² = 1 − (1 − {r2}) × ({N} − 1) ÷ ({N} − {v.p} − 1) = {adjusted}",
            formula=True,
        ),
    ]


def unseen_view(v: Values) -> list[Part]:
    along = pd.DataFrame({"hp": np.linspace(HP.min(), HP.max(), 80)})
    drawn: list[Part] = []
    for degree, curve, formula in zip(DEGREES, CURVES, POWERS, strict=True):
        without = fit(CARS.drop(FAR), formula).predict(along)
        drawn += when(
            v.degree == degree,
            line(along["hp"].to_numpy(), curve.predict(along), "predicted", "Fitted to all cars"),
            unfitted(
                line(along["hp"].to_numpy(), without, "rival", f"Without the {FAR_CAR}", dash=True)
            ),
        )
    training, left_out, miss, share = (
        take(values, v.degree - 1) for values in (TRAINING, LEFT_OUT, FAR_MISS, FAR_SHARE)
    )
    guess = MPG[FAR] - miss
    top = np.maximum(guess, MPG[FAR])
    cars = Chart(
        f"A curve of degree {v.degree}",
        [
            *drawn,
            segments(HP[FAR], MPG[FAR], HP[FAR], guess, "residual", "Its miss", width=3),
            points(HP, MPG, "actual", size=8),
            labels(HP[FAR], top * 1.02, FAR_CAR, "top left"),
        ],
        about=f"Fitted without it, the curve predicts {guess} mpg for the {FAR_CAR}, "
        f"which does {show(MPG[FAR])}.",
        x=Axis("Horsepower"),
        y=Axis("Miles per gallon", [0, top * 1.06]),
        grow=1.5,
    )
    errors = Chart(
        "RMSE for each degree",
        [
            line(DEGREES, TRAINING, "square", "Training"),
            line(DEGREES, LEFT_OUT, "residual", "Leave-one-out", dash=True),
            points(v.degree, training, "square"),
            points(v.degree, left_out, "residual"),
            Handle(v.degree, left_out, across=Drag("degree"), label="Degree, on the curve"),
        ],
        about=f"At degree {v.degree}, training RMSE is {training} and leave-one-out is {left_out}.",
        x=Axis("Degree", [0.6, len(DEGREES) + 0.4], whole=True),
        y=Axis("RMSE, mpg", [0]),
    )
    return [
        Tip("Raise the degree, so the curve can bend more. Which error keeps falling?"),
        Control("degree"),
        Readout("Training RMSE", training, "mpg, on the cars that it saw", metric="rmse"),
        Readout("Leave-one-out RMSE", left_out, "mpg, each car unseen in turn", strong=True),
        cars,
        errors,
        Note(
            f"Left out, the {FAR_CAR} is predicted at {guess:.3} mpg, not its real "
            f"{show(MPG[FAR])}. That is {share:%.2} of the squared leave-one-out error",
            formula=True,
        ),
    ]


def idea(v: Values) -> list[str]:
    r2, adjusted = (ladder(v.kind, v.seed)[key][int(v.p) - 1] for key in ("r2s", "adjusteds"))
    return [
        "**R² never falls when you add a predictor** to a least-squares fit, even a useless one. "
        "*Adjusted R²* charges for each of the $p$ predictors:",
        f"$$\n\\text{{Adjusted }} R^2 = {METRICS['adjusted_r2'].formula}\n$$",
        f"With $n$ = {N} cars and your $p$ = {show(v.p)}, R² is **{show(r2)}** and adjusted R² is "
        f"**{show(adjusted)}**. It never exceeds R², and can be negative.",
        "**The charge is small.** A predictor's $t$ is its coefficient divided by that "
        "coefficient's uncertainty, and $|t|$ is its size. Adjusted R² rises exactly when the new "
        f"predictor has $|t| > 1$. Noise manages that about one time in {round(1 / LUCK)}. To be "
        "*significant*, or hard to put down to luck, a predictor needs $|t|$ above about 2.",
        "**Error on unseen rows is the better guide.** *Leave-one-out* fits the model without one "
        "car, predicts that car, and repeats for every car. A curve of *degree* 3 uses hp, hp² and "
        "hp³. Each degree lowers the *training* error, on the cars that the curve saw. But "
        f"leave-one-out error is lowest at degree {np.argmin(LEFT_OUT) + 1}.",
        f"At degree {DEGREES[-1]}, {show(100 * FAR_SHARE[-1], 2)}% of that squared error comes "
        f"from one car, the {FAR_CAR}. It has far more horsepower than the rest, so without it "
        "the curve must *extrapolate*: guess beyond its data.",
    ]


def by_hand(id: str, r2: float, n: int, p: int) -> Calculation:
    cost = (1 - r2) * (n - 1) / (n - p - 1)
    return Calculation(
        id,
        f"A fit with {p} predictors and {n} rows has an R² of {show(r2)}. "
        "What is its adjusted R²? Give three decimals.",
        answer=1 - cost,
        mistakes=[
            Mistake("Did not adjust", r2, "That is R² itself."),
            Mistake("Forgot to subtract from 1", cost, "That is the share of error left."),
            Mistake("Forgot the intercept", 1 - (1 - r2) * (n - 1) / (n - p), "Use n − p − 1."),
            Mistake(
                "Turned the fraction over",
                1 - (1 - r2) * (n - p - 1) / (n - 1),
                "Adjusted R² is never above R².",
            ),
        ],
        hint="Multiply 1 − R² by (n − 1) ÷ (n − p − 1), and subtract that from 1.",
        working=f"1 − {show(1 - r2)} × {n - 1} ÷ {n - p - 1} = {show(1 - cost)}.",
        tolerance=0.00051,
    )


def fooled(v: Values) -> Array:
    is_noise = ORDERS[int(v.kind)][int(v.p) - 1] in NOISE
    return is_noise and ladder(v.kind, v.seed)["ts"][int(v.p) - 1] > 1


CHECKS: list[Question] = [
    by_hand("by-hand", 0.8, 11, 2),
    Goal(
        "fooled",
        "Fool adjusted R²: stop at a noise predictor that made it go up.",
        start={"kind": HP_AND_NOISE},
        met=fooled,
        reached_by={"p": 2 + np.argmax(ladder(HP_AND_NOISE, 1)["ts"][1:] > 1)},
        hint="Slide p up until a noise bar crosses the dashed line, and let go there.",
        solution="Pure noise got |t| above 1 by luck. A rise in adjusted R² proves little.",
    ),
    MultipleChoice(
        "negative",
        "Can adjusted R² be negative, for a least-squares fit with an intercept?",
        [
            right("yes", "Yes.", "If R² is tiny, the charge for the predictors outweighs it."),
            wrong("square", "No, it is a square.", "Only in name. It is 1 minus something."),
            wrong("r2", "Only if R² is.", "Such a fit's R² is never negative. The charge does it."),
        ],
        example={"kind": ONLY_NOISE, "p": 1 + np.argmin(ladder(ONLY_NOISE, 1)["adjusteds"])},
    ),
    MultipleChoice(
        "degree",
        "Which curve would you trust to predict a new car's mpg?",
        [
            wrong(
                "line", "Degree 1, as it is simplest.", "Too stiff: it does worse on unseen cars."
            ),
            right(
                "unseen",
                f"Degree {np.argmin(LEFT_OUT) + 1}, with the lowest leave-one-out RMSE.",
                "Only that score tests the curve on cars that it has not seen.",
            ),
            wrong(
                "training",
                f"Degree {np.argmin(TRAINING) + 1}, with the lowest training RMSE.",
                "More freedom always flatters the training error.",
            ),
        ],
        example={"view": UNSEEN, "degree": DEGREES[-1]},
    ),
]


def code(v: Values) -> list[Snippet]:
    if v.view == UNSEEN:
        degree = int(v.degree)
        columns = [f"power{power}" for power in range(degree + 1)]
        design, row = f"power0:{columns[-1]}", f"@power0:@{columns[-1]}"
        inverse = f"MINVERSE(MMULT(TRANSPOSE({design}),{design}))"
        standardised = "(@hp-AVERAGE(hp))/STDEVP(hp)"
        steps = [
            Step("z", "", "(hp - hp.mean()) / hp.std()  # keeps the powers small", standardised),
            Step("powers", "", f"np.vander(z, {degree + 1})", ""),
            *(Step(name, "", "", f"@z^{power}") for power, name in enumerate(columns)),
            Step("residual", "", "", f"@mpg-{trend('mpg', columns[1:])}"),
            Step("leverage", "", "", f"SUMPRODUCT(MMULT({row},{inverse}),{row})"),
            Step(
                "fit",
                f"lm(mpg ~ poly(hp, {degree}))",
                'smf.ols("mpg ~ powers - 1", dict(mpg=mpg, powers=powers)).fit()',
                "",
            ),
            Step(
                "unseen",
                "residuals(fit) / (1 - hatvalues(fit))  # each car's miss when left out",
                "fit.get_influence().resid_press  # each car's miss when left out",
                "@residual/(1-@leverage)",
            ),
            Print(
                "Training RMSE",
                "sqrt(mean(residuals(fit)^2))",
                "np.sqrt(np.mean(fit.resid**2))",
                "SQRT(SUMSQ(residual)/COUNT(residual))",
            ),
            Print(
                "Leave-one-out RMSE",
                "sqrt(mean(unseen^2))",
                "np.sqrt(np.mean(unseen**2))",
                "SQRT(SUMSQ(unseen)/COUNT(unseen))",
            ),
        ]
        return snippets({"hp": HP, "mpg": MPG}, steps, STATSMODELS)
    table, names = with_noise(v.seed), ORDERS[int(v.kind)][: int(v.p)]
    formula = "mpg ~ " + " + ".join(names)
    frame = ", ".join(f"{name}={name}" for name in ["mpg", *names])
    linest = f"LINEST(mpg,{names[0]}:{names[-1]},TRUE,TRUE)"  # lists the last predictor first
    r2 = f"INDEX({linest},3,1)"
    steps = [
        Step("fit", f"lm({formula})", f'smf.ols("{formula}", dict({frame})).fit()', ""),
        Print("R²", "summary(fit)$r.squared", "fit.rsquared", r2),
        Print(
            "Adjusted R²",
            "summary(fit)$adj.r.squared",
            "fit.rsquared_adj",
            f"1-(1-{r2})*(COUNT(mpg)-1)/(COUNT(mpg)-{len(names)}-1)",
        ),
        Print(
            "Newest |t|",
            f'abs(coef(summary(fit))["{names[-1]}", "t value"])',
            f'abs(fit.tvalues["{names[-1]}"])',
            f"ABS(INDEX({linest},1,1)/INDEX({linest},2,1))",
        ),
    ]
    return snippets({name: table[name].to_numpy() for name in ["mpg", *names]}, steps, STATSMODELS)


def practice(dice: Dice) -> Calculation:
    p, left = dice.pick([2, 3, 4, 5]), dice.pick([4, 5, 8, 10, 20])
    return by_hand("adjusted", dice.pick([0.2, 0.4, 0.6, 0.7, 0.8, 0.9]), left + p + 1, p)


page = Lesson(
    path="adjusted-r-squared",
    number=7,
    menu="Adjusted R²",
    title="When more predictors only look better",
    objectives=[
        "Work out adjusted R², and say when it rises.",
        "Judge a model by its error on unseen rows.",
    ],
    misconceptions=[
        "A higher R² means a better model.",
        "Adjusted R² rises only for a significant predictor.",
        "Adjusted R² can't be negative.",
    ],
    question=QUESTION,
    predict=PREDICT,
    board=Board(
        {
            "view": Choice("Show", "Add predictors", "Unseen cars"),
            "kind": Choice("Add", "Real ones", "hp, then noise", "Only noise"),
            "p": Number("Predictors, p", 1, 1, len(PLACES), 1),
            "seed": Number("Seed", 1, 0, 10**6, 1),
            "degree": Number("Degree", 1, 1, len(DEGREES), 1),
        },
        scene,
        late=Late(ladder, ["kind", "seed"]),
    ),
    idea=idea,
    checks=CHECKS,
    code=code,
    practice=practice,
    credit=CARS_CREDIT,
)
