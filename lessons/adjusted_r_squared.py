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
    boxes,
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

# Many random columns, each added to horsepower by itself. With so few, the counts depend on the
# seed: this one gives a typical pile.
TRIED = 100
COLUMNS = np.random.default_rng(305).integers(0, 100, (TRIED, N))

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
                _(
                    "The highest exponent in a curve's formula. A higher degree can bend more. "
                    "It is not the same as degrees of freedom."
                ),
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
            late=Late(ladder, ["kind", "seed"], ["r2s", "adjusteds", "ts"]),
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
    _slopes, uncertainties, ts = random_slopes()
    typical = round(float(np.mean(uncertainties)), 3)
    all_random = fit(with_noise(SEED), "mpg ~ " + " + ".join(ORDERS[HP_AND_NOISE]))
    return [
        LessonStep(
            "more",
            _("Give the model more to use"),
            _(
                "We predict the miles per gallon of {n} cars. With horsepower as the only "
                "[predictor](#predictor), the fit's [R²](#r2) is {r2}. A perfect fit has 1.\n\n"
                "We know more about each car, such as its weight. Let us add those facts as "
                "predictors, one at a time.",
                n=N,
                r2=alone.r2,
            ),
            Task(
                Try(
                    "more",
                    _("Drag the dot all the way to the right. Watch R²."),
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
                "to 99. These numbers have nothing to do with the cars."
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
                            _(
                                "The fit uses any lucky match with the cars. R² can't fall, "
                                "because the fit could always ignore the column."
                            ),
                        ),
                    ],
                    then=_("To add more columns, drag the last dot to the right."),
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
                "1. Find the share of error left: 1 − R².\n"
                "2. **Penalty:** multiply by (n − 1) ÷ (n − p − 1).\n"
                "3. Subtract the result from 1.\n\n"
                "With no predictors, a fit has n − 1 [degrees of freedom](#degrees-of-freedom). "
                "Each predictor removes one, so the penalty grows."
            ),
            Task(by_hand("by-hand", 0.8, 11, 2), partial(two_bars, r2=0.8, n=11, p=2)),
            Task(
                MultipleChoice(
                    "negative",
                    _("Can adjusted R² be negative, for an ordinary fitted line like this one?"),
                    [
                        right(
                            "yes",
                            _("Yes."),
                            _(
                                "When R² is tiny, almost all of the error is left. The penalty "
                                "pushes that share above 1, so 1 minus it is negative."
                            ),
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
                partial(two_bars, r2=ladder(ONLY_NOISE, SEED)["r2s"][0], n=N, p=1, zoomed=True),
                text=_(
                    "Now we predict the {n} cars from one random column, and nothing else. "
                    "[R²](#r2) is only just above 0, before any penalty.",
                    n=N,
                ),
            ),
        ),
        LessonStep(
            "fooled",
            _("Luck can beat the penalty"),
            _(
                "Here is [adjusted R² ■](#adjusted-r2) again. The chart is zoomed in, so small "
                "changes look large. The first predictor is horsepower. All the others are random "
                "columns.\n\n"
                "A random column usually makes it fall, but not always."
            ),
            Task(
                Goal(
                    "fooled",
                    _("Move the slider, and stop at a random column that makes adjusted R² rise."),
                    conditions=lambda v: {
                        _("The last predictor is random"): (v.kind == ONLY_NOISE)
                        | ((v.kind == HP_AND_NOISE) & (v.p > 1)),
                        _("Adjusted R² rose"): take(v.ts, v.p - 1) > 1,
                    },
                    reached_by={"p": lucky},
                    hint=_("Let go where the last ■ is higher than the one before it."),
                    solution=_(
                        "That rise was only luck. About one random column in {odds} makes "
                        "adjusted R² rise, so a rise does not prove that a predictor is useful.",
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
            _("How much can luck do?"),
            _(
                "We fit the cars with horsepower and one random column. That column is useless, "
                "so its [slope](#slope) should be 0.\n\n"
                "The [◆](#coefficient) shows the slope that the fit really gave it. Let us try "
                "again with other random columns, one at a time."
            ),
            Task(
                Try(
                    "slopes",
                    _(
                        "Move the slider all the way to the right. "
                        "Each column adds one [◆](#coefficient)."
                    ),
                    conditions=lambda v: {_("All {n} columns are in", n=TRIED): v.tried == TRIED},
                    reached_by={"tried": TRIED},
                    solution=_(
                        "Luck alone moves a slope away from 0, typically by about {typical}. "
                        "This distance is called the slope's **uncertainty**.",
                        typical=typical,
                    ),
                ),
                partial(slope_pile, typical=typical),
                inputs={"tried": Number(_("Columns tried"), 1, 1, TRIED, 1)},
            ),
            Task(
                Try(
                    "t",
                    _(
                        "Each mark is one random column. Each [■](#adjusted-r2) made adjusted R² "
                        "rise. Move the slider until the dashed line separates the ■ from the rest."
                    ),
                    conditions=lambda v: {_("The line separates the two groups"): v.limit == 1},
                    reached_by={"limit": 1},
                    solution=_(
                        "Adjusted R² rises exactly when |t| is above 1. That test is too easy to "
                        "pass: {count} of these {n} useless columns pass it.",
                        count=np.sum(ts > 1),
                        n=TRIED,
                    ),
                ),
                t_pile,
                inputs={"limit": Number(_("Dashed line"), 0, 0, 3, 0.5)},
                text=_(
                    "To compare a slope with luck, divide it by its uncertainty. "
                    "Without any minus sign, the result is called [|t|](#t-value).\n\n"
                    "A slope of {slope} has |t| = {slope} ÷ {typical} = 2. "
                    "It is twice as far from 0 as luck typically moves it.",
                    slope=2 * typical,
                    typical=typical,
                ),
            ),
            Task(
                Try(
                    "significant",
                    _("Move the slider right, until 5 columns or fewer are past the dashed line."),
                    conditions=lambda v: {
                        _("5 or fewer are past the line"): np.sum(ts > v.limit) <= 5
                    },
                    reached_by={"limit": 2},
                    solution=_(
                        "Only about 1 random column in 20 gets a |t| above 2. A predictor with "
                        "such a |t| is called [significant](#significant). Between 1 and 2, "
                        "adjusted R² rises, but the predictor is not significant."
                    ),
                ),
                t_pile,
                inputs={"limit": Number(_("Dashed line"), 1, 0, 3, 0.5)},
                text=_(
                    "Many useless columns get a [|t|](#t-value) above 1. To trust a predictor, "
                    "we want a harder test, which luck rarely passes."
                ),
            ),
        ),
        LessonStep(
            "leave-one-out",
            _("A better test: leave one car out"),
            _(
                "A lucky pattern rarely helps with a car that the model has never seen.\n\n"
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
                        "This test is called [leave-one-out](#leave-one-out). The [RMSE](#rmse) of "
                        "these {n} residuals is {rmse}. With our {count} random columns added, it "
                        "rises to {worse}. So the test shows that they make predictions worse.",
                        n=N,
                        rmse=LEFT_OUT[0],
                        count=last - 1,
                        worse=all_random.cv_rmse,
                    ),
                ),
                partial(one_left_out, worse=all_random.cv_rmse),
                inputs={"car": Number(_("Car left out"), 1, 1, N, 1)},
            ),
        ),
        LessonStep(
            "degree",
            _("How much should a curve bend?"),
            _(
                "Add horsepower² as a predictor, and the line can bend. Add horsepower³, and it "
                "can bend more. The highest exponent is the curve's [degree](#degree).\n\n"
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
                        "wrong: it predicts {predicted} miles per gallon, not the actual {actual}.",
                        predicted=MPG[FAR] - FAR_RESIDUAL[-1],
                        actual=MPG[FAR],
                    ),
                ),
                bending,
            ),
            Task(
                MultipleChoice(
                    "degree",
                    _("Which degree would you trust to predict a new car?"),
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
                _(
                    "[Adjusted R²](#adjusted-r2) has a penalty, but luck can still raise it, "
                    "even with a predictor that is not [significant](#significant)."
                ),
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
            "With {n} rows and {p} predictors, R² is {r2}. "
            "Find adjusted R², to 3 decimals if needed.",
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
    }


def random_slopes() -> tuple[Array, Array, Array]:
    """The slope, its uncertainty and |t| for each of COLUMNS, in a fit with horsepower."""
    designs = np.array([np.column_stack([np.ones(N), HP, column]) for column in COLUMNS])
    weights = np.linalg.pinv(designs)
    coefficients = weights @ MPG
    residuals = MPG - np.sum(designs * coefficients[:, None], axis=-1)
    noise = np.sum(residuals**2, axis=-1) / (N - 3)
    slopes, uncertainties = (
        coefficients[:, -1],
        np.sqrt(noise * np.sum(weights[:, -1] ** 2, axis=-1)),
    )
    return slopes, uncertainties, np.abs(slopes) / uncertainties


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
        "carb": _("carburettors, an engine part"),
    }


def added(p: Array) -> Array:
    """1, 2 … p, and NaN for the predictors that are still to come."""
    return np.where(p >= PLACES, PLACES, np.nan)


def change(scores: Array, p: Array) -> str:
    """What predictor number `p` did to a score. With no predictors, both scores are 0."""
    now, before = scores[p - 1], np.append(0, scores)[p - 1]
    by = show(np.abs(now - before), 2)
    return either(
        beats(1 - now, 1 - before),
        _("up by {by} from p = {p}", by=by, p=p - 1),
        _("down by {by} from p = {p}", by=by, p=p - 1),
    )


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


def two_bars(v: Values, *, r2: float, n: int, p: int, zoomed: bool = False) -> list[Part]:
    """Each score as a bar. Unless the chart is zoomed in on 0, the share left fills it up to 1."""
    answer = adjust(r2, n, p)

    def bar(x: int, score: float, role: str) -> list[Part]:
        if zoomed:
            return [bars(x, score, role), labels(x, max(score, 0), show(score, 4), role=role)]
        return [
            bars(x, score, role),
            labels(x, score / 2, show(score, 4), "middle center"),
            boxes(x - 0.35, score, x + 0.35, 1, "residual"),
            labels(x, (1 + score) / 2, _("{share} is left", share=1 - score), "middle center"),
        ]

    second = bar(2, answer, "rival") if v.revealed else [labels(2, 0, "?", role="rival")]
    chart = Chart(
        _("A fit with n = {n} and p = {p}", n=n, p=p),
        [*bar(1, r2, "square"), *second],
        about=_(
            "R² is {r2}. Adjusted R² is {adjusted}.", r2=r2, adjusted=answer if v.revealed else "?"
        ),
        x=Axis(include=[0.5, 2.5], ticks=[_("R²"), _("Adjusted R²")], whole=True),
        y=Axis(include=[0, 0.02 if zoomed else 1]),
    )
    working = f"1 − (1 − {show(r2, 4)}) × {n - 1} ÷ {n - p - 1} = {show(answer, 4)}"
    if v.revealed:
        return [chart, Note(working, formula=True)]
    rule = _("Adjusted R² = 1 − (1 − R²) × (n − 1) ÷ (n − p − 1)")
    return [chart] if zoomed else [chart, Note(rule, formula=True)]


def piled(numbers: Array, width: float) -> tuple[Array, Array]:
    """Places for marks, such that numbers in the same strip of that width stand on each other."""
    x = (np.floor(numbers / width) + 0.5) * width
    return x, np.sum(np.tril(x[:, None] == x), axis=-1)


def slope_pile(v: Values, *, typical: float) -> list[Part]:
    x, height = piled(random_slopes()[0], 0.005)
    top, reach = np.max(height) + 1, np.max(np.abs(x))
    band = [
        boxes(-typical, 0, typical, top, "baseline", shade=0.15, width=0),
        labels(0, top, _("Uncertainty: {typical} each way", typical=typical)),
    ]
    chart = Chart(
        _("One ◆ for each random column"),
        [
            *(band if v.revealed else []),
            segments(0, 0, 0, top, "ink", width=1.5),
            points(np.where(np.arange(TRIED) < v.tried, x, np.nan), height, "predicted", size=11),
        ],
        about=_("The slopes lie on both sides of 0. Columns tried: {n}.", n=v.tried),
        x=Axis(_("Slope of the random column"), [-reach, reach]),
        y=Axis(include=[0, top * 1.12], ticks=[]),
    )
    return [chart, Control("tried")]


def t_pile(v: Values) -> list[Part]:
    ts = random_slopes()[2]
    x, height = piled(ts, 0.125)
    top, past = np.max(height) + 1, np.sum(ts > v.limit)
    chart = Chart(
        _("{n} random columns", n=TRIED),
        [
            points(x[ts <= 1], height[ts <= 1], "baseline", _("Adjusted R² fell"), size=11),
            points(x[ts > 1], height[ts > 1], "rival", _("It rose"), size=11),
            segments(v.limit, 0, v.limit, top, "ink", dash=True),
        ],
        about=_("Columns with a |t| above {limit}: {count}.", limit=v.limit, count=past),
        x=Axis("|t|", [0, 3]),
        y=Axis(include=[0], ticks=[]),
    )
    return [Readout(_("Columns past the line"), past), chart, Control("limit")]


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


def one_left_out(v: Values, *, worse: float) -> list[Part]:
    order = np.argsort(HP, kind="stable")
    lines = np.array([best_line(np.delete(HP, row), np.delete(MPG, row)) for row in order])
    car, a, b = (take(column, v.car - 1) for column in (order, *lines.T))
    ends = np.array([HP.min(), HP.max()])
    predicted = a + b * take(HP, car)
    title = _("A line fitted to {n} cars", n=N - 1)
    with_random = Note(_("With the random columns too: RMSE {rmse}", rmse=worse), formula=True)
    return [
        Readout(_("Residual"), take(MPG, car) - predicted, role="residual"),
        *([Readout(_("RMSE of all {n}", n=N), LEFT_OUT[0], role="residual")] if v.revealed else []),
        left_out_chart(title, line(ends, a + b * ends, "predicted", width=3), car, predicted),
        Control("car"),
        *([with_random] if v.revealed else []),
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
    # Where the line climbs steeply, a label stands to its left.
    sides = ["top left" if error > LEFT_OUT[0] else "top center" for error in LEFT_OUT]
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
                labels(degree, left_out + 0.3, show(left_out, 4), side, "residual")
                for degree, left_out, side in zip(DEGREES, LEFT_OUT, sides, strict=True)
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
