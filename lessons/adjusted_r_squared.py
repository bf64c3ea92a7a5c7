"""When more predictors only look better."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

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
    Grid,
    Handle,
    Late,
    Note,
    Number,
    Part,
    Readout,
    Tip,
    Values,
    _,
    bars,
    choose,
    either,
    labels,
    line,
    listed,
    points,
    segments,
    show,
    take,
    unfitted,
    when,
)
from course import (
    Calculation,
    Dice,
    Example,
    Goal,
    Lesson,
    LessonStep,
    Mistake,
    MultipleChoice,
    Prediction,
    Task,
    Term,
    Try,
    recap,
    right,
    wrong,
)
from course.comparing import trend
from course.datasets import CARS, CARS_CREDIT
from course.snippets import STATSMODELS, Print, Snippet, Step, snippets
from metrics import METRICS, fit
from metrics.formulas import Array, beats, best_line, tidy

ADDING, UNSEEN = range(2)
REAL, HP_AND_NOISE, ONLY_NOISE = range(3)
FORMULA = rf"R^2_\mathrm{{adj}} = {METRICS['adjusted_r2'].formula}"

N, PLACES = len(CARS), np.arange(1, 11)
NOISE = [f"noise{place}" for place in PLACES]
ORDERS = (
    ["hp", "wt", "drat", "qsec", "disp", "am", "cyl", "gear", "vs", "carb"],
    ["hp", *NOISE[:-1]],
    NOISE,
)
SEED = 1
LUCK = math.erfc(1 / math.sqrt(2))  # the chance that |t| > 1 for noise, with many rows

HP, MPG = CARS["hp"].to_numpy(float), CARS["mpg"].to_numpy(float)
DEGREES = np.arange(1, 6)
POWERS = ["mpg ~ " + " + ".join(f"I(hp^{k})" for k in DEGREES[:degree]) for degree in DEGREES]
CURVES = [fit(CARS, formula) for formula in POWERS]
TRAINING = np.array([curve.scores.rmse for curve in CURVES])
LEFT_OUT = np.array([curve.cv_rmse for curve in CURVES])
BEST_DEGREE = DEGREES[np.argmin(LEFT_OUT)]

# The car with the most horsepower, and the curves that are fitted without it.
FAR = int(np.argmax(HP))
FAR_CAR = CARS["model"][FAR]
FAR_RESIDUAL = np.array([curve.loo_residuals[FAR] for curve in CURVES])
FAR_SHARE = FAR_RESIDUAL**2 / (N * LEFT_OUT**2)
ALONG = pd.DataFrame({"hp": np.linspace(HP.min(), HP.max(), 80)})
WITHOUT_FAR = np.array([fit(CARS.drop(FAR), formula).predict(ALONG) for formula in POWERS])


def lesson(example: Example) -> Lesson:
    return Lesson(
        path="adjusted-r-squared",
        number=8,
        part=2,
        menu=_("Adjusted R²"),
        title=_("When more predictors only look better"),
        objectives=[
            _("Work out adjusted R², and say when it rises."),
            _("Judge a model by its error on unseen rows."),
        ],
        misconceptions=[
            _("A higher R² means a better model."),
            _("Adjusted R² rises only for a significant predictor."),
            _("Adjusted R² can't be negative."),
        ],
        terms=[
            Term(
                "adjusted-r2",
                _("Adjusted R²"),
                _("R² with a penalty for each predictor. It is never higher than R²."),
                "rival",
            ),
            Term(
                "t-value",
                _("t value"),
                _(
                    "A coefficient divided by its uncertainty, which programs call its standard "
                    "error. |t| is its size, without a minus sign."
                ),
            ),
            Term(
                "significant",
                _("Significant"),
                _("Hard to explain by luck alone. A predictor needs a |t| above about 2."),
            ),
            Term(
                "leave-one-out",
                _("Leave-one-out"),
                _("Fit the model without one row, and predict that row. Repeat for every row."),
                "residual",
            ),
            Term(
                "training-error",
                _("Training error"),
                _("A model's error on the same rows that it was fitted to."),
                "square",
            ),
            Term(
                "degree",
                _("Degree"),
                _("The highest power in a curve's formula. A higher degree can bend more."),
            ),
        ],
        board=Board(
            {
                "view": Choice(_("Show"), _("Add predictors"), _("Unseen cars")),
                "kind": Choice(_("Add"), _("Real ones"), _("hp, then noise"), _("Only noise")),
                "p": Number(_("Predictors, p"), 1, 1, len(PLACES), 1),
                "seed": Number(_("Seed"), SEED, 0, 10**6, 1),
                "degree": Number(_("Degree"), 1, 1, len(DEGREES), 1),
            },
            whole_board,
            late=Late(ladder, ["kind", "seed"], ["r2s", "adjusteds", "ts", "sizes"]),
        ),
        steps=steps(),
        idea=idea,
        code=code,
        practice=practice,
        credit=_(CARS_CREDIT),
    )


def steps() -> list[LessonStep]:
    alone, last = CURVES[0].scores, len(PLACES)
    noisy = ladder(HP_AND_NOISE, SEED)
    lucky = 2 + np.argmax(noisy["ts"][1:] > 1)
    return [
        LessonStep(
            "more",
            _("Give the model more to use"),
            _(
                "We predict the miles per gallon of {n} cars. With horsepower as the only "
                "[predictor](#predictor), [R²](#r2) is {r2}. A perfect fit would have 1.\n\n"
                "We know more about each car, such as its weight. Let us add those facts as "
                "predictors, one at a time.",
                n=N,
                r2=alone.r2,
            ),
            Task(
                Try(
                    "more",
                    _("Drag the ● all the way to the right. Watch R²."),
                    conditions=lambda v: {_("There are {p} predictors", p=last): v.p == last},
                    reached_by={"p": last},
                    solution=_(
                        "R² rose every time, even if only a little. "
                        "Does that mean that every predictor was useful?"
                    ),
                ),
                real_predictors,
            ),
        ),
        LessonStep(
            "noise",
            _("Add something useless"),
            _(
                "Start again with only horsepower. Now give each car a random number from 0 "
                "to 99. These numbers are pure [noise](#noise): they have nothing to do with "
                "the cars."
            ),
            Task(
                Prediction(
                    "noise",
                    _(
                        "You add a column of random numbers as a predictor, and fit again. "
                        "What does R² do?"
                    ),
                    [
                        wrong(
                            "falls",
                            _("It falls."),
                            _("The fit can always ignore a column, so R² never falls."),
                        ),
                        wrong(
                            "stays",
                            _("It stays the same."),
                            _("That could happen, but it almost never does."),
                        ),
                        right(
                            "rises",
                            _("It rises."),
                            _("By luck, the numbers match the cars a little. The fit uses that."),
                        ),
                    ],
                    then=_("Drag the last ● right to add more columns."),
                ),
                random_predictors,
                start={"kind": HP_AND_NOISE, "p": 2},
            ),
        ),
        LessonStep(
            "penalty",
            _("A penalty for each predictor"),
            _(
                "[R²](#r2) rewards even useless predictors. So here is a second score, marked "
                "[■](#adjusted-r2). It starts from R², and takes a little away for each "
                "predictor.\n\n"
                "It is called [adjusted R²](#adjusted-r2). With only horsepower, it is {adjusted}.",
                adjusted=alone.adjusted_r2,
            ),
            Task(
                Try(
                    "penalty",
                    _("Move the slider all the way to the right, to add random columns."),
                    conditions=lambda v: {_("There are {p} predictors", p=last): v.p == last},
                    reached_by={"p": last},
                    solution=_(
                        "R² climbs to {r2}. Adjusted R² ends at {adjusted}, close to where it "
                        "began. It shows that the random columns did not help.",
                        r2=noisy["r2s"][-1],
                        adjusted=noisy["adjusteds"][-1],
                    ),
                ),
                both_scores,
                start={"kind": HP_AND_NOISE},
            ),
        ),
        LessonStep(
            "formula",
            _("How the penalty works"),
            _(
                "$1 - R^2$ is the share of the error that is left. With $n$ rows and $p$ "
                "predictors, [adjusted R²](#adjusted-r2) makes that share larger, and then "
                "subtracts it from 1:\n\n$$\n{formula}\n$$",
                formula=FORMULA,
            ),
            Task(by_hand("by-hand", 0.8, 11, 2), partial(two_bars, r2=0.8, n=11, p=2, top=1)),
            Task(
                MultipleChoice(
                    "negative",
                    _("Can adjusted R² be negative, for a least-squares fit with an intercept?"),
                    [
                        right(
                            "yes",
                            _("Yes."),
                            _("When R² is tiny, the penalty can be larger than R² itself."),
                        ),
                        wrong(
                            "square",
                            _("No, because it is a square."),
                            _("Only its name has a square. It is 1 minus another number."),
                        ),
                        wrong(
                            "r2",
                            _("Only if R² is negative."),
                            _("R² is never negative for such a fit. Think about the penalty."),
                        ),
                    ],
                ),
                partial(two_bars, r2=ladder(ONLY_NOISE, SEED)["r2s"][0], n=N, p=1, top=0.02),
                text=_(
                    "Now we predict the {n} cars from one random column, and nothing else. "
                    "[R²](#r2) is only just above 0, and the penalty has not been taken away yet.",
                    n=N,
                ),
            ),
        ),
        LessonStep(
            "fooled",
            _("Luck can beat the penalty"),
            _(
                "Here is [adjusted R² ■](#adjusted-r2) again, seen more closely. The first "
                "predictor is horsepower. All the others are random columns.\n\n"
                "A random column usually makes it fall, but not always."
            ),
            Task(
                Goal(
                    "fooled",
                    _("Move the slider, and stop at a random column that makes adjusted R² rise."),
                    conditions=lambda v: {
                        _("The newest is random"): (v.kind == ONLY_NOISE)
                        | ((v.kind == HP_AND_NOISE) & (v.p > 1)),
                        _("Adjusted R² rose"): take(v.ts, v.p - 1) > 1,
                    },
                    reached_by={"p": lucky},
                    hint=_("Let go where the last ■ is higher than the one before it."),
                    solution=_(
                        "That column was only lucky. About one random column in {odds} is this "
                        "lucky, so a small rise proves very little.",
                        odds=round(1 / LUCK),
                    ),
                ),
                adjusted_alone,
                start={"kind": HP_AND_NOISE},
                inputs={"p": Number(_("Predictors, p"), 2, 2, last, 1)},
            ),
        ),
        LessonStep(
            "t",
            _("When does it rise?"),
            _(
                "The fit gives each predictor a [coefficient](#coefficient). The first bar shows "
                "its size, for the newest random column.\n\n"
                "With other cars, the coefficient would come out differently. The second bar "
                "shows by about how much: its uncertainty."
            ),
            Task(
                Try(
                    "t",
                    _("Move the slider, and stop where the first bar is taller than the second."),
                    conditions=lambda v: {_("The first bar is taller"): take(v.ts, v.p - 1) > 1},
                    reached_by={"p": lucky},
                    solution=_(
                        "The first bar divided by the second is called [|t|](#t-value). "
                        "Adjusted R² rises exactly when |t| is above 1.\n\n"
                        "To be [significant](#significant), or hard to explain by luck, a "
                        "predictor needs a |t| of about 2 or more."
                    ),
                ),
                against_uncertainty,
                start={"kind": HP_AND_NOISE},
                inputs={"p": Number(_("Predictors, p"), 2, 2, last, 1)},
            ),
        ),
        LessonStep(
            "leave-one-out",
            _("A better test: leave one car out"),
            _(
                "A lucky pattern does not help with a car that the model has never seen.\n\n"
                "So we leave one car out, and fit the line to the other {others}. The line then "
                "makes a [prediction ◆](#prediction) for the car that we left out.",
                others=N - 1,
            ),
            Task(
                Try(
                    "leave-one-out",
                    _("Move the slider all the way to the right, to leave out each car in turn."),
                    conditions=lambda v: {_("You have reached the last car"): v.car == N},
                    reached_by={"car": N},
                    solution=_(
                        "This test is called [leave-one-out](#leave-one-out). Its {n} residuals "
                        "have an [RMSE](#rmse) of {left_out}. On cars that the line has seen, the "
                        "RMSE is only {training}. That is the [training error](#training-error).",
                        n=N,
                        left_out=LEFT_OUT[0],
                        training=TRAINING[0],
                    ),
                ),
                one_left_out,
                inputs={"car": Number(_("Car left out"), 1, 1, N, 1)},
            ),
        ),
        LessonStep(
            "degree",
            _("How much should a curve bend?"),
            _(
                "Add horsepower² as a predictor, and the line can bend. Add horsepower³, and it "
                "can bend more. The highest power is the curve's [degree](#degree).\n\n"
                "A straight line has degree 1. We leave out the car on the far right."
            ),
            Task(
                Try(
                    "bend",
                    _(
                        "Raise the degree to {degree}, one step at a time. "
                        "Watch the [prediction ◆](#prediction) for that car.",
                        degree=DEGREES[-1],
                    ),
                    conditions=lambda v: {
                        _("The degree is {degree}", degree=DEGREES[-1]): v.degree == DEGREES[-1]
                    },
                    reached_by={"degree": DEGREES[-1]},
                    solution=_(
                        "The curve stays close to the cars that it saw. Beyond them, it goes badly "
                        "wrong: it predicts {predicted} for a car that does {actual}.",
                        predicted=MPG[FAR] - FAR_RESIDUAL[-1],
                        actual=MPG[FAR],
                    ),
                ),
                bending,
            ),
            Task(
                MultipleChoice(
                    "degree",
                    _("Which curve would you trust to predict a new car?"),
                    [
                        wrong(
                            "line",
                            _("Degree 1, because it is the simplest."),
                            _("A straight line can't follow the bend. It does worse on new cars."),
                        ),
                        wrong(
                            "training",
                            _(
                                "Degree {degree}: lowest training error.",
                                degree=DEGREES[np.argmin(TRAINING)],
                            ),
                            _("More predictors never raise that error, even useless ones."),
                        ),
                        right(
                            "unseen",
                            _("Degree {degree}: lowest leave-one-out error.", degree=BEST_DEGREE),
                            _("Only that score tests the curve on cars that it has not seen."),
                        ),
                    ],
                ),
                both_errors,
                text=_(
                    "Here are two errors for each [degree](#degree). The "
                    "[training error](#training-error) comes from cars that the curve has seen. "
                    "The [leave-one-out error](#leave-one-out) comes from leaving out each car "
                    "in turn."
                ),
            ),
        ),
        recap(
            [
                _("[R²](#r2) never falls when you add a predictor, even a useless one."),
                _("[Adjusted R²](#adjusted-r2) has a penalty, but luck can still raise it."),
                _("Error on unseen rows, as in [leave-one-out](#leave-one-out), is a better test."),
            ],
            FORMULA,
            Task(None, both_scores, start={"kind": HP_AND_NOISE, "p": last}),
        ),
    ]


def adjust(r2: float, n: int, p: int) -> float:
    return float(tidy(1 - (1 - r2) * (n - 1) / (n - p - 1), 1))


def by_hand(id: str, r2: float, n: int, p: int) -> Calculation:
    answer = adjust(r2, n, p)
    return Calculation(
        id,
        _(
            "A fit with {p} predictors and {n} rows has an R² of {r2}. "
            "What is its adjusted R²? Use 3 decimals.",
            p=p,
            n=n,
            r2=r2,
        ),
        answer=answer,
        mistakes=[
            Mistake(_("Did not adjust"), r2, _("That is R² itself.")),
            Mistake(
                _("Forgot to subtract from 1"), 1 - answer, _("That is the share of error left.")
            ),
            Mistake(
                _("Forgot the intercept"),
                1 - (1 - r2) * (n - 1) / (n - p),
                _("Divide by n − p − 1, not n − p."),
            ),
            Mistake(
                _("Turned the fraction over"),
                1 - (1 - r2) * (n - p - 1) / (n - 1),
                _("Adjusted R² is never above R². Put n − 1 on top."),
            ),
        ],
        hint=_("Work out 1 − R². Multiply it by (n − 1) ÷ (n − p − 1). Subtract that from 1."),
        working=_(
            "The share left is {left}. The penalty makes it {left} × {above} ÷ {below} = {larger}. "
            "Then 1 − {larger} = {answer}.",
            left=1 - r2,
            above=n - 1,
            below=n - p - 1,
            larger=show(1 - answer),
            answer=show(answer),
        ),
        tolerance=0.00051,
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
        # Of each fit's newest predictor.
        "ts": np.array([abs(one.t_values.iloc[-1]) for one in fits]),
        "sizes": np.array([abs(one.coefficients.iloc[-1]) for one in fits]),
    }


def meanings() -> dict[str, str]:
    return {
        "hp": _("horsepower"),
        "wt": _("weight"),
        "drat": _("rear axle ratio"),
        "qsec": _("quarter-mile time"),
        "disp": _("engine size"),
        "am": _("manual gearbox"),
        "cyl": _("cylinders"),
        "gear": _("gears"),
        "vs": _("engine shape"),
        "carb": _("carburettors"),
    }


def added(p: Array) -> Array:
    """1, 2 … p, and NaN for the predictors that are still to come."""
    return np.where(p >= PLACES, PLACES, np.nan)


def change(scores: Array, p: Array) -> str:
    """What predictor number `p` did to a score. With no predictors, both scores are 0."""
    now, before = scores[p - 1], np.append(0, scores)[p - 1]
    by = show(np.abs(now - before), 2)
    return either(beats(1 - now, 1 - before), _("up by {by}", by=by), _("down by {by}", by=by))


def r2_readout(v: Values, caption: str = "") -> Readout:
    return Readout(_("R²"), v.r2s[v.p - 1], caption, metric="r2", role="square")


def adjusted_readout(v: Values, caption: str = "") -> Readout:
    value = v.adjusteds[v.p - 1]
    return Readout(_("Adjusted R²"), value, caption, metric="adjusted_r2", role="rival")


def trail(p: Array, scores: Array, role: str, name: str = "") -> list[Part]:
    """A score after each of the first `p` predictors."""
    return [
        line(added(p), scores, role, width=3, dash=role == "rival"),
        points(added(p), scores, role, name),
    ]


def score_chart(title: str, layers: Sequence[Part], about: str, include: Sequence[Array]) -> Chart:
    across = Axis(_("Number of predictors, p"), [0.4, 10.6], whole=True)
    return Chart(title, layers, about=about, x=across, y=Axis(include=include))


def r2_chart(v: Values, title: str, include: Sequence[Array]) -> Chart:
    r2 = v.r2s[v.p - 1]
    grip = Handle(v.p, r2, across=Drag("p"), label=_("Predictors, on the curve"))
    about = _("At p = {p}, R² is {r2}.", p=v.p, r2=r2)
    return score_chart(title, [*trail(v.p, v.r2s, "square"), grip], about, include)


def real_predictors(v: Values) -> list[Part]:
    newest = choose(v.p - 1, *(meanings()[name] for name in ORDERS[REAL]))
    return [
        r2_readout(v, either(v.p > 1, change(v.r2s, v.p), _("with only horsepower"))),
        r2_chart(v, _("R² after each new predictor"), [v.r2s]),
        Note(_("Newest predictor: {name}", name=newest), formula=True),
    ]


def random_predictors(v: Values) -> list[Part]:
    readouts = [
        Readout(_("R² before"), v.r2s[0], role="square"),
        Readout(_("R² after"), v.r2s[v.p - 1], role="square", covered=not v.revealed),
    ]
    if v.revealed:
        return [*readouts, r2_chart(v, _("R² with horsepower, then random columns"), [v.r2s])]
    cars = with_noise(SEED)[["mpg", "hp", NOISE[0]]].to_numpy()[:5]
    rows = [[show(number), *map(show, car)] for number, car in enumerate(cars, 1)]
    header = [_("Car"), _("Miles per gallon"), _("Horsepower"), _("Random")]
    return [*readouts, Grid(_("The first {few} of the {n} cars", few=len(cars), n=N), header, rows)]


def about_both(v: Values) -> str:
    return _(
        "At p = {p}, R² is {r2} and adjusted R² is {adjusted}.",
        p=v.p,
        r2=v.r2s[v.p - 1],
        adjusted=v.adjusteds[v.p - 1],
    )


def both_scores(v: Values) -> list[Part]:
    layers = [
        *trail(v.p, v.r2s, "square"),
        *trail(v.p, v.adjusteds, "rival"),
        labels(v.p, v.r2s[v.p - 1] + 0.004, _("R²"), role="square"),
        labels(v.p, v.adjusteds[v.p - 1] - 0.008, _("Adjusted"), "bottom center", "rival"),
    ]
    title, room = _("Horsepower, then random columns"), [v.r2s + 0.012, v.adjusteds - 0.012]
    return [
        r2_readout(v),
        adjusted_readout(v),
        score_chart(title, layers, about_both(v), room),
        Control("p"),
    ]


def adjusted_alone(v: Values) -> list[Part]:
    title, layers = _("Horsepower, then random columns"), trail(v.p, v.adjusteds, "rival")
    return [
        adjusted_readout(v, change(v.adjusteds, v.p)),
        score_chart(title, layers, about_both(v), [v.adjusteds]),
        Control("p"),
    ]


def two_bars(v: Values, *, r2: float, n: int, p: int, top: float) -> list[Part]:
    answer = adjust(r2, n, p)
    layers: list[Part] = [bars(1, r2, "square"), labels(1, r2, show(r2, 4), role="square")]
    parts: list[Part] = []
    if v.revealed:
        layers += [
            bars(2, answer, "rival"),
            labels(2, max(answer, 0), show(answer, 4), role="rival"),
        ]
        working = f"1 − (1 − {show(r2, 4)}) × {n - 1} ÷ {n - p - 1} = {show(answer, 4)}"
        parts.append(Note(working, formula=True))
    else:
        layers.append(labels(2, 0, "?", role="rival"))
    chart = Chart(
        _("A fit with n = {n} and p = {p}", n=n, p=p),
        layers,
        about=_(
            "R² is {r2}. Adjusted R² is {adjusted}.", r2=r2, adjusted=answer if v.revealed else "?"
        ),
        x=Axis(include=[0.5, 2.5], ticks=[_("R²"), _("Adjusted R²")], whole=True),
        y=Axis(include=[0, top]),
    )
    return [chart, *parts]


def against_uncertainty(v: Values) -> list[Part]:
    size, t = v.sizes[v.p - 1], v.ts[v.p - 1]
    uncertainty = size / t
    numbers = {"size": show(size, 4), "uncertainty": show(uncertainty, 4), "t": show(t, 3)}
    tallest = np.max(np.where(PLACES > 1, v.sizes, 0))
    chart = Chart(
        _("Predictor number {p}, a random column", p=v.p),
        [
            bars(1, size, "predicted"),
            bars(2, uncertainty, "baseline"),
            labels(1, size, numbers["size"], role="predicted"),
            labels(2, uncertainty, numbers["uncertainty"], role="baseline"),
        ],
        about=_("The coefficient's size is {size}. Its uncertainty is {uncertainty}.", **numbers),
        x=Axis(include=[0.5, 2.5], ticks=[_("Coefficient"), _("Uncertainty")], whole=True),
        y=Axis(include=[0, tallest * 1.15]),
    )
    return [
        adjusted_readout(v, change(v.adjusteds, v.p)),
        *([Readout("|t|", t, _("first bar ÷ second"), digits=3)] if v.revealed else []),
        chart,
        Control("p"),
    ]


def left_out_chart(title: str, curve: Part, car: Array, predicted: Array) -> Chart:
    """The cars, with the prediction for the one in row `car`, which the curve has not seen."""
    hp, mpg = take(HP, car), take(MPG, car)
    top, name = np.maximum(mpg, predicted), _("Left out")
    return Chart(
        title,
        [
            curve,
            points(np.where(np.arange(N) == car, np.nan, HP), MPG, "actual", size=8),
            segments(hp, mpg, hp, predicted, "residual", width=5),
            points(hp, mpg, "actual", size=17),
            points(hp, predicted, "predicted", size=15),
            # The name goes on the side of the car that is away from its residual.
            labels(hp, np.where(top == mpg, mpg + 1.2, np.nan), name, role="actual"),
            labels(
                hp, np.where(top == mpg, np.nan, mpg - top / 20), name, "bottom center", "actual"
            ),
        ],
        about=_(
            "The car that is left out does {actual} miles per gallon, and is predicted at "
            "{predicted}.",
            actual=mpg,
            predicted=predicted,
        ),
        x=Axis(_("Horsepower")),
        y=Axis(_("Miles per gallon"), [0, np.maximum(top, np.max(MPG)) * 1.12]),
    )


def one_left_out(v: Values) -> list[Part]:
    order = np.argsort(HP, kind="stable")
    lines = np.array([best_line(np.delete(HP, row), np.delete(MPG, row)) for row in order])
    car, a, b = (take(column, v.car - 1) for column in (order, *lines.T))
    ends = np.array([HP.min(), HP.max()])
    predicted = a + b * take(HP, car)
    title = _("A line fitted to {n} cars", n=N - 1)
    return [
        Readout(_("Residual of the car left out"), take(MPG, car) - predicted, role="residual"),
        left_out_chart(title, line(ends, a + b * ends, "predicted", width=3), car, predicted),
        Control("car"),
    ]


def bending(v: Values) -> list[Part]:
    predicted = MPG[FAR] - take(FAR_RESIDUAL, v.degree - 1)
    curve = line(ALONG["hp"].to_numpy(), take(WITHOUT_FAR, v.degree - 1), "predicted", width=3)
    return [
        Readout(_("Actual"), MPG[FAR], role="actual"),
        Readout(_("Predicted"), predicted, role="predicted"),
        left_out_chart(_("A curve of degree {degree}", degree=v.degree), curve, FAR, predicted),
        Control("degree"),
    ]


def both_errors(v: Values) -> list[Part]:
    chart = Chart(
        _("RMSE for each degree"),
        [
            line(DEGREES, TRAINING, "square", _("Training"), width=3),
            line(DEGREES, LEFT_OUT, "residual", _("Leave-one-out"), width=3, dash=True),
            points(DEGREES, TRAINING, "square", size=10),
            points(DEGREES, LEFT_OUT, "residual", size=10),
            *(
                labels(degree, training - 0.3, show(training, 4), "bottom center", "square")
                for degree, training in zip(DEGREES, TRAINING, strict=True)
            ),
            *(
                labels(degree, left_out + 0.3, show(left_out, 4), role="residual")
                for degree, left_out in zip(DEGREES, LEFT_OUT, strict=True)
            ),
        ],
        about=_(
            "From degree 1 up, the training RMSEs are {training}. "
            "The leave-one-out RMSEs are {left_out}.",
            training=listed(TRAINING, digits=4),
            left_out=listed(LEFT_OUT, digits=4),
        ),
        x=Axis(_("Degree"), [0.5, len(DEGREES) + 0.5], whole=True),
        y=Axis(include=[0, np.max(LEFT_OUT) * 1.1]),
    )
    return [chart]


def whole_board(v: Values) -> list[Part]:
    return [
        Control("view"),
        *when(v.view == ADDING, *adding_view(v)),
        *when(v.view == UNSEEN, *unseen_view(v)),
    ]


def adding_view(v: Values) -> list[Part]:
    r2, adjusted, t = (values[v.p - 1] for values in (v.r2s, v.adjusteds, v.ts))
    x, real = added(v.p), meanings()
    names = [name for order in ORDERS for name in order]
    in_full = (f"{real[n]} ({n})" if n in real else _("noise: random numbers") for n in names)
    newest = choose(v.kind * len(PLACES) + v.p - 1, *in_full)
    short = choose(v.kind * len(PLACES) + PLACES - 1, *(n if n in real else "" for n in names))
    scores = score_chart(
        _("R² and adjusted R²"),
        [
            line(x, v.r2s, "square"),
            line(x, v.adjusteds, "rival", dash=True),
            points(x, v.adjusteds, "rival", _("Adjusted R²"), size=9),
            points(x, v.r2s, "square", _("R²"), size=10),
            Handle(v.p, r2, across=Drag("p"), label=_("Predictors, on the curve")),
        ],
        about_both(v),
        [v.r2s, v.adjusteds],
    )
    tests = Chart(
        _("|t|: how clearly each predictor helped when added"),
        [
            bars(np.where(v.ts > 1, x, np.nan), v.ts, "rival", _("Adjusted R² rose")),
            bars(np.where(v.ts > 1, np.nan, x), v.ts, "baseline", _("It fell")),
            segments(0.4, 1, 10.6, 1, "ink", "|t| = 1", dash=True),
            labels(x, np.maximum(v.ts, 1), short),
        ],
        about=_("The newest predictor, {name}, has a t of size {t}.", name=newest, t=t),
        x=scores.x,
        y=Axis("|t|", [0, v.ts * 1.1]),
    )
    working = _(
        "Adjusted R² = 1 − (1 − {r2}) × ({n} − 1) ÷ ({n} − {p} − 1) = {adjusted}",
        r2=show(r2),
        n=N,
        p=v.p,
        adjusted=show(adjusted),
    )
    return [
        Tip(_("Add predictors one at a time: real ones, then noise.")),
        Control("kind"),
        Control("p"),
        *when(v.kind != REAL, Button(_("New noise"), {"seed": (v.seed + 1) % 10**6})),
        r2_readout(v, change(v.r2s, v.p)),
        adjusted_readout(v, change(v.adjusteds, v.p)),
        Readout(_("Newest |t|"), t, newest, digits=3),
        scores,
        tests,
        Note(working, formula=True),
    ]


def unseen_view(v: Values) -> list[Part]:
    with_all = np.array([curve.predict(ALONG) for curve in CURVES])
    curve, without, training, left_out, residual, share = (
        take(values, v.degree - 1)
        for values in (with_all, WITHOUT_FAR, TRAINING, LEFT_OUT, FAR_RESIDUAL, FAR_SHARE)
    )
    along, predicted = ALONG["hp"].to_numpy(), MPG[FAR] - residual
    top = np.maximum(predicted, MPG[FAR])
    far_car = _(
        "Left out, the {car} is predicted at {predicted} mpg, not its real {actual}. "
        "That is {share} of the squared leave-one-out error.",
        car=FAR_CAR,
        predicted=show(predicted, 3),
        actual=MPG[FAR],
        share=show(share, 2, percent=True),
    )
    cars = Chart(
        _("A curve of degree {degree}", degree=v.degree),
        [
            line(along, curve, "predicted", _("Fitted to all cars")),
            unfitted(line(along, without, "rival", _("Without the {car}", car=FAR_CAR), dash=True)),
            segments(HP[FAR], MPG[FAR], HP[FAR], predicted, "residual", _("Its residual"), width=3),
            points(HP, MPG, "actual", size=8),
            labels(HP[FAR], top * 1.02, FAR_CAR, "top left"),
        ],
        about=far_car,
        x=Axis(_("Horsepower")),
        y=Axis(_("Miles per gallon"), [0, top * 1.06]),
        grow=1.5,
    )
    errors = Chart(
        _("RMSE for each degree"),
        [
            line(DEGREES, TRAINING, "square", _("Training")),
            line(DEGREES, LEFT_OUT, "residual", _("Leave-one-out"), dash=True),
            points(v.degree, training, "square"),
            points(v.degree, left_out, "residual"),
            Handle(v.degree, left_out, across=Drag("degree"), label=_("Degree, on the curve")),
        ],
        about=_(
            "At degree {degree}, training RMSE is {training} and leave-one-out is {left_out}.",
            degree=v.degree,
            training=training,
            left_out=left_out,
        ),
        x=Axis(_("Degree"), [0.6, len(DEGREES) + 0.4], whole=True),
        y=Axis(_("RMSE, mpg"), [0]),
    )
    return [
        Tip(_("Raise the degree, so the curve can bend more. Which error keeps falling?")),
        Control("degree"),
        Readout(_("Training RMSE"), training, _("mpg, on the cars that it saw"), metric="rmse"),
        Readout(_("Leave-one-out RMSE"), left_out, _("mpg, each car unseen in turn"), strong=True),
        cars,
        errors,
        Note(far_car, formula=True),
    ]


def idea(v: Values) -> list[str]:
    return [
        _(
            "[R²](#r2) never falls when you add a predictor to a least-squares fit, even a useless "
            "one. [Adjusted R²](#adjusted-r2) has a penalty for each of the $p$ predictors:"
        ),
        f"$$\n{FORMULA}\n$$",
        _(
            "With $n$ = {n} cars and your $p$ = {p}, R² is **{r2}** and adjusted R² is "
            "**{adjusted}**. Adjusted R² is never higher than R², and it can be negative.",
            n=N,
            p=v.p,
            r2=show(take(v.r2s, v.p - 1)),
            adjusted=show(take(v.adjusteds, v.p - 1)),
        ),
        _(
            "The penalty is small. A predictor's [|t|](#t-value) is the size of its coefficient, "
            "divided by that coefficient's uncertainty. Adjusted R² rises exactly when the new "
            "predictor has |t| above 1. Noise manages that about one time in {odds}. To be "
            "[significant](#significant), a predictor needs |t| above about 2.",
            odds=round(1 / LUCK),
        ),
        _(
            "Error on unseen rows is a better test. In **Unseen cars**, each extra "
            "[degree](#degree) lowers the [training error](#training-error). But the "
            "[leave-one-out](#leave-one-out) error is lowest at degree {degree}.",
            degree=BEST_DEGREE,
        ),
        _(
            "At degree {degree}, {share} of the squared leave-one-out error comes from one car, "
            "the {car}. It has far more horsepower than the others. Without it, the curve has to "
            "guess beyond its data. This is called extrapolation.",
            degree=DEGREES[-1],
            share=show(FAR_SHARE[-1], 2, percent=True),
            car=FAR_CAR,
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
                "residuals(fit) / (1 - hatvalues(fit))  # each car's residual when left out",
                "fit.get_influence().resid_press  # each car's residual when left out",
                "@residual/(1-@leverage)",
            ),
            Print(
                _("Training RMSE"),
                "sqrt(mean(residuals(fit)^2))",
                "np.sqrt(np.mean(fit.resid**2))",
                "SQRT(SUMSQ(residual)/COUNT(residual))",
            ),
            Print(
                _("Leave-one-out RMSE"),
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
        Print(_("R²"), "summary(fit)$r.squared", "fit.rsquared", r2),
        Print(
            _("Adjusted R²"),
            "summary(fit)$adj.r.squared",
            "fit.rsquared_adj",
            f"1-(1-{r2})*(COUNT(mpg)-1)/(COUNT(mpg)-{len(names)}-1)",
        ),
        Print(
            _("Newest |t|"),
            f'abs(coef(summary(fit))["{names[-1]}", "t value"])',
            f'abs(fit.tvalues["{names[-1]}"])',
            f"ABS(INDEX({linest},1,1)/INDEX({linest},2,1))",
        ),
    ]
    return snippets({name: table[name].to_numpy() for name in ["mpg", *names]}, steps, STATSMODELS)


def practice(dice: Dice) -> Calculation:
    p, left = dice.pick([2, 3, 4, 5]), dice.pick([4, 5, 8, 10, 20])
    return by_hand("adjusted", dice.pick([0.2, 0.4, 0.6, 0.7, 0.8, 0.9]), left + p + 1, p)
