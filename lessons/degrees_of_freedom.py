"""Divide by n, or by n − p − 1?"""

from collections.abc import Sequence
from functools import lru_cache, partial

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
    _,
    bars,
    boxes,
    either,
    labels,
    line,
    listed,
    plural,
    points,
    readout,
    segments,
    show,
    squares,
    take,
    unfitted,
    when,
)
from board.parts import because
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
from course.datasets import CARS, CARS_CREDIT, SALES
from course.snippets import STATSMODELS, Print, Snippet, Step, snippets
from metrics import METRICS, Fit, fit, simulate_sse
from metrics.facts import NO_DF
from metrics.formulas import Array, Errors, best_line, centred, tidy, without_rounding

TWO_MSES, SIMULATE, COUNT = range(3)
FORMULA = METRICS["mse_unbiased"].formula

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
NOISE = SIGMA**2
EDGES = np.linspace(0, 3 * NOISE, 41)

# The steps draw each sample as a dot, so they have fewer samples than Explore. With so few, the
# average depends on the seed: this one gives a typical pile, whose average is near the theory's.
MADE_UP_HP = np.array([60.0, 120, 180, 240, 300])
FEW, DOTS = len(MADE_UP_HP), 200
TRUE_MPG = 28 - 0.05 * MADE_UP_HP
MADE_UP_MPG = TRUE_MPG + np.random.default_rng(85).normal(0, SIGMA, (DOTS, FEW))
MADE_UP_SSE = np.linalg.lstsq(np.vander(MADE_UP_HP, 2), MADE_UP_MPG.T)[1]
FIRST_SAMPLES = MADE_UP_MPG[:12]  # their MSEs about the true line average close to σ²
CLEAR_SAMPLE = MADE_UP_MPG[3]  # its fitted line is easy to tell from the true one

TERMS = ("1", "city", "city + store", "city * store", "city * store + copy")
SHOPS = [fit(SALES.assign(copy=SALES["city"]), f"sales ~ {terms}") for terms in TERMS]
BY_STORE = SHOPS[3]


def lesson(example: Example) -> Lesson:
    return Lesson(
        path="degrees-of-freedom",
        number=7,
        part=2,
        menu=_("n or n − p − 1"),
        title=_("Divide by n, or by n − p − 1?"),
        objectives=[
            _("Say why two programs report different MSEs for one fit."),
            _("Count p, and choose the right number to divide by."),
        ],
        misconceptions=[
            _("With a large n, it does not matter what you divide by."),
            _("p is the number of variables."),
            _("The unbiased MSE estimates the error on new rows."),
            _("A test set is divided by n − p − 1 too."),
        ],
        terms=[
            Term(
                "coefficient",
                _("Coefficient"),
                _("A number that a fit chooses. A line has two: its intercept and its slope."),
                "predicted",
            ),
            Term(
                "degrees-of-freedom",
                _("Degrees of freedom"),
                _("The number of rows minus the number of coefficients."),
                "rival",
            ),
            Term(
                "noise",
                _("Noise"),
                _(
                    "The random part of a value, which no model can predict. "
                    "Its variance is written σ², and read as “sigma squared”."
                ),
                "ink",
            ),
            Term(
                "unbiased",
                _("Unbiased"),
                _(
                    "Right on average, over many samples. The unbiased MSE, SSE ÷ (n − p − 1), "
                    "estimates the variance of the noise."
                ),
                "rival",
            ),
            Term(
                "predictor",
                _("Predictor"),
                _("Something that a model uses to make its prediction, such as horsepower."),
            ),
            Term(
                "test-set",
                _("Test set"),
                _("Rows that are kept out of the fit, and used only to test the model."),
                "baseline",
            ),
        ],
        board=Board(
            {
                "view": Choice(_("Show"), _("One fit, two MSEs"), _("Simulate"), _("Count p")),
                "cars": Number(_("Cars used"), len(CARS), 2, len(CARS), 1),
                "n": Number(_("Rows, n"), 10, 3, 100, 1),
                "p": Number(_("Predictors, p"), 3, 0, 60, 1),
                "seed": Number(_("Seed"), 1, 0, 10**6, 1),
                "terms": Choice("sales ~", *TERMS, value=3),
                "sales": Column(_("Sales"), SALES["sales"].to_numpy(float)),
            },
            whole_board,
            Rows(_("Row"), [_("Row {number}", number=row + 1) for row in range(len(SALES))]),
            Late(
                simulated,
                ["n", "p", "seed"],
                ["by_n_counts", "by_n_mean", "by_df_counts", "by_df_mean"],
            ),
        ),
        steps=steps(),
        idea=idea,
        code=code,
        practice=practice,
        credit=" ".join([_(CARS_CREDIT), _("The simulated cars and the sales are made up.")]),
    )


def steps() -> list[LessonStep]:
    return [
        LessonStep(
            "two-cars",
            _("A line that looks perfect"),
            _(
                "Each [●](#actual) is a car. We want to predict its miles per gallon from its "
                "horsepower.\n\n"
                "The [line](#prediction) is [fitted](#fit) to only two cars. It passes through "
                "both, so its [MSE](#mse) is 0. Is it a perfect model?"
            ),
            Task(
                Try(
                    "two-cars",
                    _("Drag a [●](#actual) up or down. Try to pull it off the line."),
                    conditions=lambda v: {
                        _("A car has moved up or down by 3 or more"): (
                            np.maximum(np.abs(v.first - MPG[0]), np.abs(v.second - MPG[1])) > 2.9
                        )
                    },
                    reached_by={"first": MPG[0] + 6},
                    solution=_(
                        "The line follows, and the MSE stays at 0. A line can pass through any "
                        "two cars like these, so this 0 tells us nothing."
                    ),
                ),
                two_cars,
                inputs={
                    "first": Number(_("Miles per gallon, first car"), MPG[0], 6, 34, 0.2),
                    "second": Number(_("Miles per gallon, second car"), MPG[1], 6, 34, 0.2),
                },
            ),
        ),
        LessonStep(
            "freedom",
            _("Count what is left over"),
            _(
                "The fit chooses two numbers: the line's [intercept](#intercept) and its "
                "[slope](#slope). They are its [coefficients](#coefficient).\n\n"
                "Two coefficients are enough to match two cars exactly. "
                "Errors can only show when there are more cars."
            ),
            Task(
                Try(
                    "add-cars",
                    _("Move the slider to add cars. Watch the [residuals](#residual) appear."),
                    conditions=lambda v: {_("There are 5 cars or more"): v.cars >= 5},
                    reached_by={"cars": 5},
                    solution=_(
                        "Start with the number of cars, and subtract 1 for each coefficient. What "
                        "is left over is called the [degrees of freedom](#degrees-of-freedom). "
                        "It is only a count: every car is still in the fit."
                    ),
                ),
                more_cars,
                inputs={"cars": Number(_("Cars, n"), 2, 2, 8, 1)},
            ),
        ),
        LessonStep(
            "own-data",
            _("Its own cars, and new cars"),
            _(
                "This [line](#prediction) was fitted to the cars marked [●](#actual). "
                "We have more cars, which it has never seen."
            ),
            Task(
                Prediction(
                    "own-data",
                    _(
                        "A line is fitted to a few cars. Is its MSE on those cars usually "
                        "smaller or larger than its MSE on new cars?"
                    ),
                    [
                        right(
                            "smaller",
                            _("Smaller."),
                            _("The line was placed as close as possible to its own cars."),
                        ),
                        wrong(
                            "same",
                            _("About the same."),
                            _("The line was placed without looking at the new cars."),
                        ),
                        wrong(
                            "larger",
                            _("Larger."),
                            _("Seeing a car helps the line to get close to it."),
                        ),
                    ],
                    then=_("The new cars are the ▲. Move the slider, and compare the two MSEs."),
                ),
                new_cars,
                inputs={"cars": Number(_("Cars in the fit"), 5, 2, 16, 1)},
            ),
        ),
        LessonStep(
            "noise",
            _("Even the true line has errors"),
            _(
                "Real cars never lie exactly on a line. To study this, we chose a dashed "
                "**true line**, and made up some cars.\n\n"
                "Each [●](#actual) starts on the true line. Then it is moved up or down "
                "by a random amount, called [noise](#noise). We chose a typical size of {size}.",
                size=SIGMA,
            ),
            Task(
                Try(
                    "samples",
                    _(
                        "One set of {n} cars is a sample. Move the slider all the way to the "
                        "right, and watch the average MSE.",
                        n=FEW,
                    ),
                    conditions=lambda v: {
                        _("You have reached the last sample"): v.sample == len(FIRST_SAMPLES)
                    },
                    reached_by={"sample": len(FIRST_SAMPLES)},
                    solution=_(
                        "Even the true line has errors, with a typical size of {size}. MSE squares "
                        "them, so over many samples it averages {size}² = {noise}. "
                        "This {noise} is the noise's [variance](#variance).",
                        size=SIGMA,
                        noise=NOISE,
                    ),
                ),
                one_sample,
                inputs={"sample": Number(_("Sample"), 1, 1, len(FIRST_SAMPLES), 1)},
            ),
            Task(
                Try(
                    "closer",
                    _("Press **Fitted line**. Watch the [residuals](#residual) and the MSE."),
                    conditions=lambda v: {_("The fitted line is shown"): v.fitted == 1},
                    reached_by={"fitted": 1},
                    solution=_(
                        "The fitted line moves toward these cars, and follows their noise. "
                        "So on these cars its MSE is smaller than the true line's. On new cars, "
                        "it would usually do worse."
                    ),
                ),
                both_lines,
                inputs={"fitted": Choice(_("Measure from"), _("True line"), _("Fitted line"))},
                text=_(
                    "Here is one sample. With real cars, nobody knows the true line. "
                    "We can only [fit a line](#prediction) to the cars that we have."
                ),
            ),
            Task(
                Try(
                    "pile",
                    _(
                        "Each [dot](#mse) is the MSE of one sample's fitted line: "
                        "[SSE](#sse) ÷ {n}. Move the slider all the way to the right.",
                        n=FEW,
                    ),
                    conditions=lambda v: {_("All {n} samples are in", n=DOTS): v.drawn == DOTS},
                    reached_by={"drawn": DOTS},
                    solution=_(
                        "The {n} MSEs average {average}, not {noise}. They are too low, because "
                        "each line moves toward its own cars. An estimate that is wrong on average "
                        "is called **biased**.",
                        n=DOTS,
                        average=show(np.mean(MADE_UP_SSE) / FEW, 2),
                        noise=NOISE,
                    ),
                ),
                growing_pile,
                inputs={"drawn": Number(_("Samples"), 1, 1, DOTS, 1)},
                text=_(
                    "The variance of the [noise](#noise) is written σ² (say “sigma squared”). "
                    "It is the lowest MSE that we can expect on new cars.\n\n"
                    "Here σ² = {noise}, but with real cars we don't know it. "
                    "Is a fitted line's MSE a good **estimate**, or guess, of σ²?",
                    noise=NOISE,
                ),
            ),
        ),
        LessonStep(
            "unbiased",
            _("Divide by a smaller number"),
            _(
                "Each sample has {n} cars, and [SSE](#sse) ÷ {n} is too low on average. "
                "Dividing by a smaller number makes every estimate larger. Which number is right?",
                n=FEW,
            ),
            Task(
                Goal(
                    "divisor",
                    _(
                        "Move the slider until the **Average** line meets the dashed line "
                        "of the true [σ²](#noise)."
                    ),
                    conditions=lambda v: {
                        _("The average is about {noise}", noise=NOISE): (
                            np.abs(np.mean(MADE_UP_SSE) / v.divisor / NOISE - 1) < 0.1
                        )
                    },
                    reached_by={"divisor": FEW - 2},
                    hint=_("Move the slider to the left, one place at a time."),
                    solution=_(
                        "It is {n} − 2 = {df}, the [degrees of freedom](#degrees-of-freedom). "
                        "SSE ÷ {df} is right on average, so it is called the "
                        "[unbiased](#unbiased) MSE.",
                        n=FEW,
                        df=FEW - 2,
                    ),
                    counts=False,
                ),
                stretched_pile,
                inputs={"divisor": Number(_("Divide SSE by"), FEW, 2, FEW, 1)},
            ),
            Task(
                MultipleChoice(
                    "programs",
                    _(
                        "The program called R prints the unbiased MSE for these {n} cars. "
                        "What did it divide the SSE by?",
                        n=ALL_CARS.n,
                    ),
                    [
                        wrong(
                            "n",
                            show(ALL_CARS.n),
                            _("That is n. It gives the biased MSE, {mse}.", mse=ALL_CARS.mse),
                        ),
                        wrong(
                            "one",
                            show(ALL_CARS.n - 1),
                            _("A line has two coefficients, so subtract 2."),
                        ),
                        right(
                            "df",
                            show(ALL_CARS.n - 2),
                            _("Both are called MSE, so say which you report: biased or unbiased."),
                        ),
                    ],
                    counts=False,
                ),
                programs,
                text=_(
                    "So one fit has two MSEs. Here, three statistics programs fit the same line "
                    "to all {n} real cars. They do not all agree, but none has made a mistake.",
                    n=ALL_CARS.n,
                ),
            ),
        ),
        LessonStep(
            "predictors",
            _("More predictors, more coefficients"),
            _(
                "Horsepower is a [predictor](#predictor). Add weight as another, and the model "
                "is a + b × horsepower + c × weight.\n\n"
                "With $p$ predictors, the [coefficients](#coefficient) are $p$ slopes and 1 "
                "intercept. Each car is one **row** of data, so $n$ rows leave ${n - p - 1}$ "
                "[degrees of freedom](#degrees-of-freedom)."
            ),
            Task(
                by_hand("by-hand", n=10, numeric=2, levels=0, sse=84),
                partial(to_work_out, n=10, sse=84),
            ),
            Task(
                Goal(
                    "half",
                    _(
                        "Add predictors until the first bar is only half of the true {noise}.",
                        noise=NOISE,
                    ),
                    conditions=lambda v: {
                        _("With 80 rows, the bar is half or less"): (v.n >= 80)
                        & (share_found(v.n, v.p) <= 0.5),
                    },
                    reached_by={"p": 40},
                    hint=_("Move the slider right, until the first bar is down to the solid line."),
                    solution=_(
                        "Having many rows is not enough. The two MSEs are close only when p is "
                        "small compared with n."
                    ),
                ),
                shrinking_bar,
                start={"n": 80, "p": 1},
                text=_(
                    "Now each made-up sample has 80 rows, with the same [noise](#noise) as before. "
                    "With one [predictor](#predictor), [SSE ÷ n](#mse) is almost as large as the "
                    "[unbiased](#unbiased) MSE.\n\n"
                    "So can we forget the difference when we have many rows?"
                ),
            ),
        ),
        LessonStep(
            "categories",
            _("When a predictor is a name"),
            _(
                "Here is some new data, from stores in two cities. Each [●](#actual) is one "
                "day's sales at one store.\n\n"
                "A city is a name, so it can't have a slope. Instead, the fit chooses the height "
                "of a flat [bar](#prediction). That height is a [coefficient](#coefficient)."
            ),
            Task(
                Try(
                    "cities",
                    _("Press **Each city**, to use the city as a predictor. Count the bars."),
                    conditions=lambda v: {_("Each city has its own bar"): v.by_city == 1},
                    reached_by={"by_city": 1},
                    solution=_(
                        "Two cities need two bars, so the fit chooses 2 coefficients. "
                        "Each bar is at the mean of its sales. "
                        "A predictor that is a name is called a **category**."
                    ),
                ),
                cities,
                inputs={"by_city": Choice(_("One bar for"), _("All sales"), _("Each city"))},
            ),
            Task(
                MultipleChoice(
                    "count",
                    _(
                        "Now we predict from both city and store, with one [bar](#prediction) "
                        "for each store. What is p?"
                    ),
                    [
                        wrong(
                            "two",
                            "2",
                            _("That counts the predictors. Count the bars, then subtract 1."),
                        ),
                        right(
                            "three",
                            "3",
                            _(
                                "Together, city and store make one category with 4 names. "
                                "Its 4 bars are 4 coefficients, so p = 4 − 1 = 3."
                            ),
                        ),
                        wrong(
                            "four", "4", _("That is the number of coefficients. Now subtract 1.")
                        ),
                    ],
                ),
                stores,
                text=_(
                    "${n - p - 1}$ must subtract every [coefficient](#coefficient). "
                    "The “−\u00a01” subtracts one of them, and **p counts the rest**.\n\n"
                    "So with categories, p = bars − 1. Two city bars give p = 2 − 1 = 1."
                ),
            ),
        ),
        LessonStep(
            "new-rows",
            _("What about new cars?"),
            _(
                "Go back to our samples of {n} made-up cars. The [unbiased](#unbiased) MSE "
                "averages {noise}, the variance of the [noise](#noise).\n\n"
                "Now each fitted line predicts new cars, with the same horsepowers and new noise.",
                n=FEW,
                noise=NOISE,
            ),
            Task(
                Prediction(
                    "new-rows",
                    _("On average, what will the MSE on the new cars be?"),
                    [
                        wrong(
                            "same",
                            _("Also {noise}.", noise=NOISE),
                            _("Only the true line would do that well."),
                        ),
                        right(
                            "more",
                            _("More than {noise}.", noise=NOISE),
                            _(
                                "New cars have their own noise. The fitted line is also a little "
                                "wrong, which adds more error."
                            ),
                        ),
                        wrong(
                            "less",
                            _("Less than {noise}.", noise=NOISE),
                            _("That happens only on the line's own cars."),
                        ),
                    ],
                    counts=False,
                ),
                lambda v: three_averages(revealed=v.revealed),
            ),
            Task(
                MultipleChoice(
                    "test-set",
                    _(
                        "A model with 4 predictors is tested on 20 rows that it never saw. "
                        "What do you divide the SSE by?"
                    ),
                    [
                        right(
                            "n",
                            "20",
                            _("No coefficient was chosen from these rows, so subtract nothing."),
                        ),
                        wrong(
                            "mean", "19", _("Nothing was chosen from these rows, not even a mean.")
                        ),
                        wrong(
                            "df",
                            "15",
                            _("n − p − 1 is only for the rows that the model was fitted to."),
                        ),
                    ],
                ),
                partial(unseen_rows, n=20),
                text=_(
                    "The [unbiased](#unbiased) MSE does **not** estimate the error on new rows. "
                    "To measure that, we keep some rows out of the fit: a "
                    "[test set](#test-set). These rows do not help to choose any coefficient."
                ),
            ),
        ),
        recap(
            [
                _("A fit moves toward its own rows, so [SSE ÷ n](#mse) is too low on them."),
                _(
                    "The [unbiased](#unbiased) MSE estimates [σ²](#noise). It divides by the "
                    "[degrees of freedom](#degrees-of-freedom), ${n - p - 1}$."
                ),
                _("New rows have a larger error. On a [test set](#test-set), divide by n."),
            ],
            rf"\text{{{_('Unbiased MSE')}}} = {FORMULA}",
            Task(None, lambda v: three_averages(revealed=True)),
        ),
    ]


def by_hand(id: str, *, n: int, numeric: int, levels: int, sse: float) -> Calculation:
    """A fit with `numeric` predictors, and a category if `levels` is not 0."""
    p = numeric + max(levels - 1, 0)
    prompt = _(
        "A model with an intercept and {numeric} predictors is fitted to {n} rows. "
        "Its SSE is {sse}. What is its unbiased MSE?",
        numeric=numeric,
        n=n,
        sse=sse,
    )
    hint = _("Divide the SSE by n − p − 1. Here, p is the number of predictors.")
    mistakes = [
        Mistake(_("Divided by n"), sse / n, _("That is the biased MSE.")),
        Mistake(_("Forgot the intercept"), sse / (n - p), _("Subtract 1 for it, as well as p.")),
        Mistake(_("Divided by n − 1"), sse / (n - 1), _("Subtract p as well as the intercept.")),
    ]
    if levels:
        prompt = _(
            "A model has an intercept, {numeric} numeric predictors and a category with {levels} "
            "different names. It is fitted to {n} rows, and its SSE is {sse}. "
            "What is its unbiased MSE?",
            numeric=numeric,
            levels=levels,
            n=n,
            sse=sse,
        )
        hint = _(
            "Divide the SSE by n − p − 1. Each numeric predictor adds 1 to p. "
            "A category adds one less than its number of names."
        )
        mistakes.append(
            Mistake(
                _("Counted variables"), sse / (n - numeric - 2), _("Count coefficients instead.")
            )
        )
    stopped = Mistake(
        _("Stopped at the degrees of freedom"), n - p - 1, _("Now divide the SSE by that number.")
    )
    return Calculation(
        id,
        prompt,
        answer=sse / (n - p - 1),
        mistakes=[*mistakes, stopped],
        hint=hint,
        working=_(
            "Here p = {p}, so there are {n} − {p} − 1 = {df} degrees of freedom. "
            "Then {sse} ÷ {df} = {mse}.",
            mse=sse / (n - p - 1),
            p=p,
            sse=sse,
            n=n,
            df=n - p - 1,
        ),
    )


def line_for(cars: Array) -> tuple[Array, Array]:
    """The intercept and slope of the line that is fitted to the first `cars` cars."""
    a, b = (take([one.coefficients.iloc[i] for one in LINES], cars - COUNTS[0]) for i in (0, 1))
    return a, b


def scores(key: str) -> Array:
    """A score of the line for each number of cars."""
    return np.array([getattr(one.scores, key) for one in LINES])


def score_for(cars: Array, key: str) -> Array:
    return take(scores(key), cars - COUNTS[0])


def predictors(n: Array, p: Array) -> Array:
    """The p that is simulated: at least one degree of freedom has to be left."""
    return np.minimum(p, n - 2)


def share_found(n: Array, p: Array) -> Array:
    """The average of SSE ÷ n, as a share of the noise's variance."""
    return (n - predictors(n, p) - 1) / n


def car_chart(
    count: Array, a: Array, b: Array, layers: Sequence[Part], mpg: tuple[float, float] = (3, 37)
) -> Chart:
    return Chart(
        _("The best line for {n} cars", n=count),
        [unfitted(segments(0, a, 400, a + b * 400, "predicted", width=3.5)), *layers],
        about=_("The line has an intercept of {a} and a slope of {b}.", a=a, b=b),
        x=Axis(_("Horsepower"), range=(30, 360)),
        y=Axis(_("Miles per gallon"), range=mpg),
    )


def two_cars(v: Values) -> list[Part]:
    hp, mpg = HP[:2], np.append(v.first, v.second)
    a, b = best_line(hp, mpg)
    e = Errors(mpg, without_rounding(mpg, a + b * hp, np.max(mpg)))
    layers = [
        points(hp, mpg, "actual", size=17),
        Handle(hp[0], v.first, up=Drag("first")),
        Handle(hp[1], v.second, up=Drag("second")),
    ]
    return [readout(e, "mse", role="square", strong=True), car_chart(2, a, b, layers)]


def own_cars(cars: Array, name: str = "") -> list[Part]:
    """The cars in the fit, with their residuals."""
    a, b = line_for(cars)
    hp = np.where(np.arange(len(HP)) < cars, HP, np.nan)
    return [
        segments(hp, MPG, hp, a + b * HP, "residual", width=3.5),
        points(hp, MPG, "actual", name),
    ]


def more_cars(v: Values) -> list[Part]:
    left = _("{n} cars − 2 coefficients = {df} left over", n=v.cars, df=v.cars - 2)
    return [
        Readout(_("MSE"), score_for(v.cars, "mse"), metric="mse", role="square", strong=True),
        car_chart(v.cars, *line_for(v.cars), own_cars(v.cars), mpg=(8, 28)),
        Control("cars"),
        Note(left, formula=True),
    ]


def new_cars(v: Values) -> list[Part]:
    a, b = line_for(v.cars)
    hp = np.where(np.arange(len(HP)) < v.cars, np.nan, HP)
    unseen = [
        segments(hp, MPG, hp, a + b * HP, "baseline", width=1.2),
        points(hp, MPG, "baseline", _("New cars"), size=11),
    ]
    layers = [*(unseen if v.revealed else []), *own_cars(v.cars, _("Its own cars"))]
    on_new = take(ON_THE_REST, v.cars - COUNTS[0])
    return [
        Readout(_("MSE, own cars"), score_for(v.cars, "mse"), role="actual"),
        Readout(_("MSE, new cars"), on_new, role="baseline", covered=not v.revealed),
        car_chart(v.cars, a, b, layers),
        *([Control("cars")] if v.revealed else []),
    ]


def one_sample(v: Values) -> list[Part]:
    mpg = take(FIRST_SAMPLES, v.sample - 1)
    noise = mpg - TRUE_MPG
    amounts = show(np.floor(noise * 10 + 0.5) / 10)
    chart = Chart(
        _("Made-up cars, and the noise in each"),
        [
            line(MADE_UP_HP, TRUE_MPG, "ink", _("The true line"), dash=True),
            segments(MADE_UP_HP, TRUE_MPG, MADE_UP_HP, mpg, "residual", _("Noise"), width=4),
            points(MADE_UP_HP, mpg, "actual", size=11),
            labels(MADE_UP_HP, np.where(noise > 0, mpg + 0.6, np.nan), amounts),
            labels(MADE_UP_HP, np.where(noise > 0, np.nan, mpg - 0.6), amounts, "bottom center"),
        ],
        about=_("The noise moves the cars by {noise}.", noise=listed(noise, digits=2)),
        x=Axis(_("Horsepower"), range=(30, 330)),
        y=Axis(_("Miles per gallon"), [np.min(FIRST_SAMPLES) - 1, np.max(FIRST_SAMPLES) + 1]),
    )
    mses = np.mean((FIRST_SAMPLES - TRUE_MPG) ** 2, axis=-1)
    averages_so_far = np.cumsum(mses) / np.arange(1, len(mses) + 1)
    return [
        Readout(_("True line's MSE"), take(mses, v.sample - 1), role="square", digits=2),
        Readout(_("Average"), take(averages_so_far, v.sample - 1), role="square", digits=2),
        chart,
        Control("sample"),
    ]


def both_lines(v: Values) -> list[Part]:
    hp, mpg, is_fitted = MADE_UP_HP, CLEAR_SAMPLE, v.fitted == 1
    a, b = best_line(hp, mpg)
    fitted = a + b * hp
    of_true, of_fitted = Errors(mpg, TRUE_MPG).mse, Errors(mpg, fitted).mse
    chart = Chart(
        _("One sample"),
        [
            line(hp, TRUE_MPG, "ink", _("The true line"), dash=True),
            *when(is_fitted, line(hp, fitted, "predicted", _("The fitted line"), width=3.5)),
            segments(hp, mpg, hp, np.where(is_fitted, fitted, TRUE_MPG), "residual", width=4),
            points(hp, mpg, "actual", size=15),
        ],
        about=either(
            is_fitted,
            _("The fitted line runs between the cars, below the true line."),
            _("Most of these cars are below the true line."),
        ),
        x=Axis(_("Horsepower"), range=(30, 330)),
        y=Axis(_("Miles per gallon"), [np.min(mpg) - 1]),
    )
    return [
        Readout(_("True line's MSE"), of_true, role="square", digits=2),
        *when(is_fitted, Readout(_("Fitted line's MSE"), of_fitted, role="square", digits=2)),
        chart,
        Control("fitted"),
    ]


def pile(drawn: Array, divisor: Array, widest: float) -> Chart:
    """One dot for each sample. Samples with nearly the same SSE stand on top of each other."""
    width = 2
    sse = (MADE_UP_SSE // width + 0.5) * width
    height = np.sum(np.tril(sse[:, None] == sse), axis=-1)
    top, shown = np.max(height), np.arange(DOTS) < drawn
    average = np.sum(np.where(shown, MADE_UP_SSE, 0)) / drawn / divisor
    across = np.where(drawn > 1, sse, MADE_UP_SSE) / divisor  # a lone dot is on its own average
    words = _("Average {average}", average=show(average, 2))
    return Chart(
        _("One dot for each sample"),
        [
            segments(average, 0, average, top * 1.3, "square", width=4),
            segments(NOISE, 0, NOISE, top * 1.1, "ink", dash=True),
            points(np.where(shown, across, np.nan), height, "square", size=9),
            labels(average, top * 1.27, words, "middle right", "square"),
            labels(NOISE, top * 1.05, _("True σ² = {noise}", noise=NOISE), "middle right"),
        ],
        about=_(
            "The estimates average {average}. The true value is {noise}.",
            average=show(average, 2),
            noise=NOISE,
        ),
        x=Axis(_("SSE ÷ {divisor}", divisor=divisor), [0, widest]),
        y=Axis(include=[0], ticks=[]),
    )


def growing_pile(v: Values) -> list[Part]:
    sse = take(MADE_UP_SSE, v.drawn - 1)
    newest = _(
        "Sample {number}: MSE = {sse} ÷ {n} = {mse}",
        number=v.drawn,
        sse=sse,
        n=FEW,
        mse=show(sse / FEW, 3),
    )
    return [
        pile(v.drawn, FEW, np.max(MADE_UP_SSE) / FEW),
        Control("drawn"),
        Note(newest, formula=True),
    ]


def stretched_pile(v: Values) -> list[Part]:
    return [pile(DOTS, v.divisor, np.max(MADE_UP_SSE) / (FEW - 2)), Control("divisor")]


def programs(v: Values) -> list[Part]:
    n, sse = ALL_CARS.n, ALL_CARS.sse
    divisors = {"scikit-learn": n, "R": n - 2, "statsmodels": n - 2}
    rows = [
        [name, show(by) if v.revealed else "?", show(sse / by, 4)] for name, by in divisors.items()
    ]
    header = [_("Program"), _("Divides by"), _("Prints")]
    working = _(
        "{sse} ÷ {n} = {by_n}, but {sse} ÷ ({n} − 2) = {by_df}",
        sse=sse,
        n=n,
        by_n=ALL_CARS.mse,
        by_df=ALL_CARS.mse_unbiased,
    )
    return [
        Readout(_("SSE"), sse, metric="sse", role="square"),
        Grid(_("The MSE of one line, in three programs"), header, rows),
        *([Note(working, formula=True)] if v.revealed else []),
    ]


def blocks(x: float, count: int, role: str) -> Part:
    """A tower with one block for each thing that is counted."""
    place = np.arange(count)
    return boxes(x - 0.45, place, x + 0.45, place + 1, role)


def towers(title: str, names: Sequence[str], layers: Sequence[Part], about: str) -> Chart:
    across = Axis(include=[0.5, 2.5], ticks=names, whole=True)
    return Chart(title, layers, about=about, x=across, y=Axis(include=[0], ticks=[]))


def to_work_out(v: Values, *, n: int, sse: float) -> list[Part]:
    chosen = [_("Intercept a"), _("Slope b"), _("Slope c")]
    p, df = len(chosen) - 1, n - len(chosen)
    cars = [_("Car {number}", number=number) for number in range(1, n + 1)]
    layers = [
        blocks(1, n, "actual"),
        blocks(2, len(chosen), "predicted"),
        *(labels(1, n - row - 0.5, name, "middle center") for row, name in enumerate(cars)),
        *(labels(2, row + 0.5, name, "middle center") for row, name in enumerate(chosen)),
    ]
    if v.revealed:
        layers += [
            boxes(1.55, len(chosen), 2.45, n, "rival", shade=0.1, dash=True),
            labels(2, n - df / 2, _("{df} left over", df=df), "middle center", "rival"),
        ]
    about = _("There are {n} rows and {count} coefficients.", n=n, count=len(chosen))
    working = f"{show(sse)} ÷ ({n} − {p} − 1) = {show(sse)} ÷ {df} = {show(sse / df)}"
    return [
        Readout(_("SSE"), sse, role="square"),
        Readout(_("Unbiased MSE"), sse / df, role="rival", covered=not v.revealed),
        towers(_("Two predictors"), [_("Rows"), _("Coefficients")], layers, about),
        *([Note(working, formula=True)] if v.revealed else []),
    ]


def unseen_rows(v: Values, *, n: int) -> list[Part]:
    layers = [blocks(1, n, "baseline"), labels(2, 0, _("None"), role="predicted")]
    about = _("No coefficient was chosen from these {n} rows.", n=n)
    names = [_("Test rows"), _("Coefficients from them")]
    return [towers(_("A test set of {n} rows", n=n), names, layers, about)]


def averages(by_n: Array, names: Sequence[str], layers: Sequence[Part], top: float) -> Chart:
    """The two MSEs as bars, against the true noise. `names` has a name for each bar."""
    end = len(names) + 0.5
    return Chart(
        _("Each MSE, averaged over many samples"),
        [
            bars(1, by_n, "square"),
            bars(2, NOISE, "rival"),
            segments(0.5, NOISE, end, NOISE, "ink", dash=True),
            labels(1.5, NOISE, _("True σ² = {noise}", noise=NOISE)),
            labels(1, 0.2, show(by_n, 4)),
            labels(2, 0.2, show(NOISE)),
            *layers,
        ],
        about=_(
            "SSE ÷ n averages {by_n}. The unbiased MSE averages {noise}, the true variance.",
            by_n=by_n,
            noise=NOISE,
        ),
        x=Axis(include=[0.5, end], ticks=names, whole=True),
        y=Axis(include=[0, top]),
    )


def shrinking_bar(v: Values) -> list[Part]:
    share = share_found(v.n, v.p)
    half = [
        segments(0.55, NOISE / 2, 1.45, NOISE / 2, "ink"),
        labels(1, NOISE / 2, _("Half of {noise}", noise=NOISE)),
    ]
    found = _(
        "{average} is {share} of the true {noise}",
        average=NOISE * share,
        noise=NOISE,
        share=show(share, 4, percent=True),
    )
    return [
        averages(NOISE * share, [_("SSE ÷ n"), _("Unbiased")], half, NOISE * 1.15),
        Control("p"),
        Note(found, formula=True),
    ]


def three_averages(*, revealed: bool) -> list[Part]:
    # A fit scores as far above the noise on new rows as it scores below it on its own.
    own = NOISE * share_found(FEW, 1)
    new = 2 * NOISE - own
    third: list[Part] = [labels(3, NOISE / 2, "?", "middle center", "baseline")]
    if revealed:
        third = [bars(3, new, "baseline"), labels(3, 0.2, show(new, 4))]
    return [averages(own, [_("SSE ÷ n"), _("Unbiased"), _("New cars")], third, NOISE * 1.5)]


def flat_bars(middle: Array, reach: float, height: Array) -> Part:
    return segments(middle - reach, height, middle + reach, height, "predicted", width=6)


def sales_places() -> Array:
    """Where each sale stands across the chart: side by side, around its store's number."""
    shops = SALES.groupby(["city", "store"])
    x = 1 + shops.ngroup() + 0.2 * (shops.cumcount() - (shops.sales.transform("size") - 1) / 2)
    return x.to_numpy()


def sales_chart(layers: Sequence[Part], about: str) -> Chart:
    """The sales in a column for each store, over the `layers` that show the predictions."""
    sales = SALES["sales"].to_numpy(float)
    top = np.max(sales) * 1.12
    return Chart(
        _("Sales, and the bars that predict them"),
        [
            segments(2.5, 0, 2.5, top * 1.1, "baseline", width=1),
            *layers,
            points(sales_places(), sales, "actual"),
            labels(1.5, top, _("City {number}", number=1), "middle center"),
            labels(3.5, top, _("City {number}", number=2), "middle center"),
        ],
        about=about,
        x=Axis(
            include=[0.5, 4.5],
            ticks=[_("Store {number}", number=number) for number in (1, 2, 1, 2)],
            whole=True,
        ),
        y=Axis(_("Sales"), [0]),
    )


def cities(v: Values) -> list[Part]:
    by_city, middles = v.by_city == 1, np.array([1.5, 3.5])
    mean, means = SALES["sales"].mean(), SALES.groupby("city")["sales"].mean().to_numpy()
    layers = [
        *when(
            ~by_city,
            flat_bars(2.5, 1.88, mean),
            labels(3.5, mean + 1, show(mean), role="predicted"),
        ),
        *when(
            by_city,
            flat_bars(middles, 0.88, means),
            *(
                labels(x, y + 1, show(y), role="predicted")
                for x, y in zip(middles, means, strict=True)
            ),
        ),
    ]
    about = either(
        by_city,
        _("The predictions for the cities are {means}.", means=listed(means, digits=4)),
        _("One bar predicts {mean} for all sales.", mean=mean),
    )
    return [
        Readout(_("Coefficients"), np.where(by_city, len(means), 1), role="predicted"),
        sales_chart(layers, about),
        Control("by_city"),
    ]


def stores(v: Values) -> list[Part]:
    means = SALES.groupby(["city", "store"])["sales"].mean().to_numpy()
    about = _("The predictions for the stores are {means}.", means=listed(means, digits=4))
    e = refitted(BY_STORE, SALES["sales"].to_numpy(float))
    x, count = sales_places(), BY_STORE.rank
    df = e.n - count
    residuals = [segments(x, e.actual, x, e.predicted, "residual", width=3.5)] if v.revealed else []
    working = [
        _("{n} rows − {count} coefficients = {df} left over", n=e.n, count=count, df=df),
        _("Unbiased MSE = {sse} ÷ {df} = {mse}", sse=e.sse, df=df, mse=e.mse_unbiased),
    ]
    return [
        Readout(_("Coefficients"), count, role="predicted", covered=not v.revealed),
        Readout("p", count - 1, covered=not v.revealed),
        *([Readout(_("SSE"), e.sse, metric="sse", role="square")] if v.revealed else []),
        sales_chart([*residuals, flat_bars(np.arange(1, 5), 0.38, means)], about),
        *(Note(words, formula=True) for words in working if v.revealed),
    ]


def whole_board(v: Values) -> list[Part]:
    return [
        Control("view"),
        *when(v.view == TWO_MSES, *two_mses_view(v)),
        *when(v.view == SIMULATE, *simulate_view(v)),
        *when(v.view == COUNT, *count_view(v)),
    ]


def two_mses_view(v: Values) -> list[Part]:
    n = v.cars
    sse, by_n, by_df = (score_for(n, key) for key in ("sse", "mse", "mse_unbiased"))
    a, b = line_for(n)
    used = np.arange(len(HP)) < n
    hp = np.where(used, HP, np.nan)
    cars = Chart(
        _("The best line for {n} cars", n=n),
        [
            points(np.where(used, np.nan, HP), MPG, "baseline", _("Not used"), size=6),
            unfitted(squares(hp, MPG, a + b * HP, shade=0.14, width=0.8)),
            unfitted(segments(0, a, 400, a + b * 400, "predicted")),
            points(hp, MPG, "actual", _("Used"), size=8),
        ],
        about=_("A line fitted to {n} cars leaves an SSE of {sse}.", n=n, sse=sse),
        x=Axis(_("Horsepower"), range=(30, 400)),
        y=Axis(_("Miles per gallon"), range=(4, 37)),
    )
    both = Chart(
        _("Two ways to average"),
        [
            line(COUNTS, scores("mse_unbiased"), "rival", _("SSE ÷ (n − 2)"), dash=True),
            line(COUNTS, scores("mse"), "square", _("SSE ÷ n")),
            points(n, by_df, "rival", size=11),
            points(n, by_n, "square"),
            Handle(n, by_n, across=Drag("cars"), label=_("Cars used, on the curve")),
        ],
        about=_(
            "With {n} cars, dividing by n gives {by_n}, and by n − 2 gives {by_df}.",
            n=n,
            by_n=by_n,
            by_df=by_df,
        ),
        x=Axis(_("Cars used, n"), [0, len(CARS) + 3], whole=True),
        y=Axis(_("MSE")),
        grow=0.85,
    )
    tools = [
        ["scikit-learn: mean_squared_error", "n", show(by_n, 7)],
        ["R: mean(residuals(fit)^2)", "n", show(by_n, 7)],
        ["R: anova(fit), sigma(fit)^2", "n − 2", show(by_df, 7)],
        ["statsmodels: fit.mse_resid", "n − 2", show(by_df, 7)],
    ]
    on_new = take(ON_THE_REST, n - COUNTS[0])
    unbiased = either(n == 2, because(NO_DF.reason), _("“unbiased”; p = 1, for one slope"))
    header = [_("Program"), _("SSE ÷"), _("Prints")]
    return [
        Tip(_("Slide down to 2 cars. Is that line really perfect?")),
        Control("cars"),
        Readout(_("SSE"), sse, _("(mpg)²"), metric="sse", digits=6),
        Readout(_("SSE ÷ n"), by_n, _("“biased”"), metric="mse", digits=7, strong=True),
        Readout(
            _("SSE ÷ (n − p − 1)"), by_df, unbiased, metric="mse_unbiased", digits=7, strong=True
        ),
        *when(
            n < len(CARS), Readout(_("MSE on unused cars"), on_new, _("the line never saw them"))
        ),
        cars,
        both,
        Grid(_("Which program prints which?"), header, tools, grow=0.95),
        Note(division(sse, n, 1), formula=True),
    ]


def division(sse: Array, n: Array, p: Array) -> str:
    numbers = {"sse": show(sse, 6), "n": n, "p": p, "by_n": show(sse / n, 7)}
    return either(
        n - p - 1 > 0,
        _(
            "{sse} ÷ {n} = {by_n}, but {sse} ÷ ({n} − {p} − 1) = {by_df}",
            by_df=show(sse / (n - p - 1), 7),
            **numbers,
        ),
        _("{sse} ÷ {n} = {by_n}, but {sse} ÷ ({n} − {p} − 1) is undefined", **numbers),
    )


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
    p, share = predictors(v.n, v.p), share_found(v.n, v.p)
    top = np.maximum(np.max(v.by_n_counts), np.max(v.by_df_counts)) * 1.08

    def histogram(title: str, counts: Array, mean: Array, role: str) -> Chart:
        beyond = SAMPLES - np.sum(counts)
        cut_off = plural(
            "{title} ({count} more lies off to the right)",
            "{title} ({count} more lie off to the right)",
            beyond,
            title=title,
        )
        return Chart(
            either(beyond > 0, cut_off, title),
            [
                bars((EDGES[1:] + EDGES[:-1]) / 2, counts, role, across=EDGES[1]),
                segments(mean, 0, mean, top, "predicted", _("Their average"), width=4),
                segments(NOISE, 0, NOISE, top, "ink", _("True σ²"), dash=True),
            ],
            about=_(
                "The estimates average {average}. The true value is {noise}.",
                average=mean,
                noise=NOISE,
            ),
            x=Axis(_("Estimate of σ²"), range=(0, EDGES[-1])),
            y=Axis(_("Samples")),
        )

    def in_theory(value: Array) -> str:
        return _("theory: {value}", value=show(value, 3))

    found = _(
        "On average, SSE ÷ n is ({n} − {p} − 1) ÷ {n} = {share} of the noise",
        n=v.n,
        p=p,
        share=show(share, 3, percent=True),
    )
    return [
        Tip(_("A model is fitted to each of {n} made-up samples. Raise p, then n.", n=SAMPLES)),
        Control("n"),
        Control("p", either(p < v.p, _("{p}, the most for this n", p=p), show(p))),
        Button(_("New sample"), {"seed": (v.seed + 1) % 10**6}),
        Readout(_("True σ²"), NOISE, _("the variance of the noise put in")),
        Readout(_("Mean SSE ÷ n"), v.by_n_mean, in_theory(NOISE * share), digits=3),
        Readout(_("Mean SSE ÷ (n − p − 1)"), v.by_df_mean, in_theory(NOISE), digits=3, strong=True),
        histogram(_("SSE ÷ n"), v.by_n_counts, v.by_n_mean, "square"),
        histogram(_("SSE ÷ (n − p − 1)"), v.by_df_counts, v.by_df_mean, "rival"),
        Note(found, formula=True),
    ]


def refitted(model: Fit, sales: Array) -> Errors:
    """The design never changes, so each residual is a fixed mix of the sales."""
    design = model.design.to_numpy()
    mix, spread = np.eye(len(design)) - design @ np.linalg.pinv(design), centred(sales)
    residual = tidy(np.sum(mix * spread, axis=-1), np.max(np.abs(spread)))
    return Errors(sales, sales - residual, model.rank - 1)


def count_view(v: Values) -> list[Part]:
    meanings = (
        _("One prediction for all rows."),
        _("One prediction for each city."),
        _("The city and the store each add an amount."),
        _("One prediction for each pair of city and store."),
        _("The same pairs, plus a copy of the city column."),
    )
    parts: list[Part] = [
        Tip(_("Pick what to predict sales from, and count the columns.")),
        Control("terms"),
    ]
    for number, (model, meaning) in enumerate(zip(SHOPS, meanings, strict=True)):
        parts += when(v.terms == number, *shop_parts(model, refitted(model, v.sales), meaning))
    return parts


def shop_parts(model: Fit, e: Errors, meaning: str) -> list[Part]:
    row = np.arange(1, len(SALES) + 1)
    chart = Chart(
        _("Sales, and what the model predicts"),
        [
            segments(row, e.actual, row, e.predicted, "residual", _("Residual")),
            points(row, e.predicted, "predicted", _("Predicted"), size=10),
            points(row, e.actual, "actual", _("Actual")),
            Handle(row, e.actual, up=Drag("sales")),
        ],
        about=_(
            "Sales {actual}. Predicted {predicted}.",
            actual=listed(e.actual),
            predicted=listed(e.predicted),
        ),
        x=Axis(_("Row"), [0.4, len(SALES) + 0.6], whole=True),
        y=Axis(_("Sales"), [0]),
    )
    headings = {
        "(Intercept)": _("Intercept"),
        "cityCity2": "City2",
        "storestore2": "store2",
        "cityCity2:storestore2": "City2 × store2",
        "copyCity2": "copy: City2",
    }
    header = [_("Row"), *(headings[name] for name in model.design.columns)]
    cells = [
        [f"{number}. {city}, {store}", *map(show, numbers)]
        for number, city, store, numbers in zip(
            row, SALES["city"], SALES["store"], model.design.to_numpy(), strict=True
        )
    ]
    counted = _("columns after the intercept")
    return [
        Readout("p", e.p, _("one column only repeats another") if model.aliased else counted),
        readout(e, "sse", digits=6),
        readout(e, "mse", label=_("SSE ÷ n"), digits=7),
        readout(e, "mse_unbiased", label=_("SSE ÷ (n − p − 1)"), digits=7, strong=True),
        chart,
        Grid(_("The design matrix: what is really fitted"), header, cells, grow=1.3),
        Note(f"{meaning} {division(e.sse, e.n, e.p)}", formula=True),
    ]


def idea(v: Values) -> list[str]:
    cars = LINES[int(v.cars - COUNTS[0])].scores
    yours = _("Your 2 cars leave no degrees of freedom, so the unbiased MSE is undefined.")
    if cars.n > 2:
        yours = _(
            "For your {n} cars, SSE ÷ n is **{by_n}**, and the unbiased MSE is **{by_df}**. "
            "Neither is wrong. Both are called MSE, or mean squared deviation (MSD), so say "
            "which one you report.",
            n=cars.n,
            by_n=show(cars.mse, 7),
            by_df=show(cars.mse_unbiased, 7),
        )
    return [
        _(
            "A fit chooses an intercept and $p$ more [coefficients](#coefficient). Some books "
            "write $k$ for $p$. Each coefficient lets the fit move closer to its own $n$ rows, "
            "and $n - p - 1$ [degrees of freedom](#degrees-of-freedom) are left. "
            "The [unbiased](#unbiased) MSE divides by that number:"
        ),
        f"$$\n{FORMULA}\n$$",
        yours,
        _(
            "In **Simulate**, the height of a bar shows how many samples gave that estimate. "
            "If the model has the right form, the unbiased MSE averages σ², the variance of the "
            "[noise](#noise). SSE ÷ n averages only **{share}** of it, with your $n$ and $p$. "
            "The two are close when $p$ is small compared with $n$.",
            share=show(share_found(v.n, v.p), 3, percent=True),
        ),
        _(
            "In **Count p**, `sales ~ city * store` means “predict sales from the city, the "
            "store and their pairing”. These become columns of 0s and 1s in a table "
            "called the design matrix, so $p$ is {p}. A category adds one column less than its "
            "number of names, or levels. A column that repeats others does not count.",
            p=BY_STORE.rank - 1,
        ),
        _(
            "The unbiased MSE does not estimate the error on new rows, which is larger. "
            "Measure that on a [test set](#test-set). Predictions that were not fitted to the "
            "rows have no $p$, so divide by $n$, as in the first lesson."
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
        Print(_("SSE"), "sum(residuals(fit)^2)", "fit.ssr", ""),
        Print(
            _("SSE ÷ n"),
            "mean(residuals(fit)^2)",
            "fit.ssr / fit.nobs",
            "",
            sklearn=f"mean_squared_error({formula.split()[0]}, fit.fittedvalues)",
        ),
        Print(
            _("SSE ÷ (n − p − 1)"),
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
        Print(_("SSE"), "", "", "SUMSQ(residual)"),
        Print(_("SSE ÷ n"), "", "", "SUMSQ(residual)/COUNT(residual)"),
        Print(
            _("SSE ÷ (n − p − 1)"),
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
    for label, over in ((_("Mean SSE ÷ n"), "n"), (_("Mean SSE ÷ (n − p − 1)"), "(n - p - 1)")):
        in_r = _("{label}, on R's own random samples", label=label)
        steps += [
            Print(label, "", f"np.mean(sse / {over})", ""),
            Print(in_r, f"mean(sse / {over})", "", ""),
        ]
    return snippets(sizes, steps)


def practice(dice: Dice) -> Calculation:
    numeric, levels, left = dice.pick([2, 3, 4]), dice.pick([0, 3, 4]), dice.pick([5, 8, 10, 20])
    n = left + numeric + max(levels - 1, 0) + 1
    sse = left * dice.pick(range(3, 16))
    return by_hand("unbiased", n=n, numeric=numeric, levels=levels, sse=sse)
