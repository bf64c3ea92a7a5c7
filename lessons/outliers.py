"""Outliers: MAE or MSE?"""

from dataclasses import replace
from functools import partial

import numpy as np

from board import (
    Axis,
    Board,
    Chart,
    Choice,
    Column,
    Control,
    Drag,
    Handle,
    Note,
    Number,
    Part,
    Readout,
    Table,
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
    readout,
    segments,
    show,
    unfitted,
    when,
)
from course import (
    Calculation,
    Crowd,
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
    comparing,
    recap,
    right,
    wrong,
)
from course.round_numbers import clean, snapped, snapping_number
from course.row_charts import dots, numbers, only, prediction_chart, row_axis
from course.snippets import Print, Snippet, metric, snippets
from metrics import METRICS
from metrics.formulas import Array, Errors, mean_of

OUTLIER, TWO_MODELS, ONE_GUESS = range(3)
MODELS = ["model_a", "model_b"]
ROLES = {"mae": "residual", "mse": "square", "rmse": "square"}
ACROSS = np.linspace(-1, 1, 81)
FORMULA = (
    rf"\begin{{aligned}} \mathrm{{MAE}} &= \textstyle {METRICS['mae'].formula} \\ "
    rf"\mathrm{{MSE}} &= \textstyle {METRICS['mse'].formula} \end{{aligned}}"
)


def lesson(example: Example) -> Lesson:
    _, (steady, erratic) = example.say, rivals(example)
    return Lesson(
        path="outliers",
        number=3,
        part=1,
        menu=_("Outliers"),
        title=_("Outliers: MAE or MSE?"),
        objectives=[
            _("Predict how one large error changes MAE and MSE."),
            _("Name the single guess that is best under each."),
        ],
        misconceptions=[
            _("All scores pick the same winner."),
            _("The mean is the best guess for any score."),
        ],
        terms=[
            Term(
                "outlier",
                _("Outlier"),
                _("A value that is far from all the others, such as one very large error."),
            ),
            Term(
                "median",
                _("Median"),
                _(
                    "The middle number, once the numbers are in order. If two share the middle, "
                    "it is halfway between them."
                ),
            ),
        ],
        board=Board(
            {
                "view": Choice(_("Show"), _("One outlier"), _("Two models"), _("One guess")),
                **example.inputs,
                "model_a": Column(_("Model A"), steady.predicted),
                "model_b": Column(_("Model B"), erratic.predicted),
                "guess": Number(_("Guess"), first_guess(example)),
            },
            partial(whole_board, example),
            example.row_names,
        ),
        steps=steps(example),
        idea=partial(idea, example),
        code=code,
        practice=practice,
        follows=lambda example: True,
        credit=_(example.credit),
    )


def steps(example: Example) -> list[LessonStep]:
    _, start, (steady, erratic) = example.say, example.errors, rivals(example)
    actual, worst, notch = start.actual, int(np.argmax(start.squares)), 2 * example.wide_step
    error, row = start.residual[worst], numbers(actual)

    def times_the_error(factor: float) -> Array:
        moved = snapped(actual - factor * error, example.step)
        return np.where(row == worst + 1, moved, start.predicted)

    # How many times as large the worst error must be, to have well over 90% of the MSE.
    enough = max(3, np.ceil(np.sqrt(11 * (start.sse - error**2)) / abs(error)))
    seen = np.append(actual, times_the_error(enough + 2))
    snapping = example.predictions_between(min(seen), max(seen))
    mean, median, (below, above) = mean_of(actual), np.median(actual), middle_two(actual)
    guess = first_guess(example)
    ends = (
        np.floor(min(actual) / notch) * notch,
        np.ceil(clean(max(*actual, guess) / notch)) * notch,
    )
    guessing = {"guess": snapping_number(_("Guess"), guess, *ends, notch)}
    typo = mistyped_row(example)
    every = [
        LessonStep(
            "outlier",
            _("One very large error"),
            _(
                "Here are our {n} {rows}, each with its [actual {quantity} ●](#actual) and its "
                "[prediction ◆](#prediction). The [MAE](#mae) starts at {mae}, and the "
                "[MSE](#mse) at {mse}.\n\nSometimes a model gets one {row} very wrong.",
                n=start.n,
                mae=start.mae,
                mse=start.mse,
            ),
            Task(
                Try(
                    "far",
                    _(
                        "Drag the [◆](#prediction) of {Row} {number} far away from its "
                        "[●](#actual). Watch both scores.",
                        number=worst + 1,
                    ),
                    conditions=lambda v: {
                        _("The error is {size} or more", size=3 * abs(error)): (
                            np.max(np.abs(v.actual - v.predicted)) >= 3 * abs(error) * (1 - 1e-9)
                        )
                    },
                    reached_by={"predicted": times_the_error(4)},
                    solution=_(
                        "An error far larger than the others is called an [outlier](#outlier). "
                        "It raised both scores, but it raised the MSE much more."
                    ),
                ),
                partial(one_to_move, example, worst),
                inputs=snapping,
            ),
        ),
        LessonStep(
            "growth",
            _("Why the MSE grows faster"),
            _(
                "The [MAE](#mae) uses the size of each error. The [MSE](#mse) uses its square.\n\n"
                "An error of 1 has a square of 1. But an error of 3 has a square of 3 × 3 = 9."
            ),
            Task(
                Try(
                    "ten-times",
                    _("Move the slider until the error is 10."),
                    conditions=lambda v: {_("The error is 10"): v.error == 10},
                    reached_by={"error": 10},
                    solution=_(
                        "From 1 to 10, the size becomes 10 times as large, but the square becomes "
                        "100 times as large. The green curve is called a parabola."
                    ),
                ),
                growing,
                inputs={"error": Number(_("Error"), 3, 1, 10, 1)},
            ),
        ),
        LessonStep(
            "share",
            _("One {row} can decide the score"),
            _(
                "Here are the [squares](#square) of our {n} errors. Above each one is its share "
                "of the total area, which is also its share of the [MSE](#mse).",
                n=start.n,
            ),
            Task(
                Goal(
                    "dominate",
                    _("Drag the ● up until one {row} has more than 90% of the MSE."),
                    conditions=partial(one_dominates, example),
                    reached_by={"predicted": times_the_error(enough)},
                    hint=_("Make the largest square larger still, and watch the share above it."),
                    solution=_(
                        "The other {rows} now hardly matter to the MSE. In the MAE, the same "
                        "[outlier](#outlier) has a smaller share."
                    ),
                ),
                partial(shared_out, example, worst, enough),
                inputs=snapping,
            ),
        ),
        LessonStep(
            "two-models",
            _("Which model is better?"),
            _(
                "Here are the [residuals](#residual) of two models. Model A (pink ●) is off by "
                "{steady} every time. Model B (■) is exactly right for {others} {rows}, but it "
                "is off by {outlier} for the last one.",
                steady=steady.mae,
                others=start.n - 1,
                outlier=erratic.residual[-1],
            ),
            Task(
                Prediction(
                    "winner",
                    _("Which model gets the better score?"),
                    [
                        wrong("a", _("Model A."), _("A wins on RMSE, but look at the MAE.")),
                        right(
                            "depends",
                            _("It depends on the score."),
                            _("B has the lower MAE. But A, with no outlier, has the lower RMSE."),
                        ),
                        wrong("b", _("Model B."), _("B wins on MAE, but look at the RMSE.")),
                    ],
                    then=_("Drag the highest ■ down, and watch who wins."),
                ),
                partial(two_models, example),
                inputs={
                    "model_b": Column(
                        _("Model B"), erratic.predicted, step=example.step, fractions=True
                    )
                },
            ),
            Task(
                MultipleChoice(
                    "harm",
                    _(
                        "If your bus is over 10 minutes late, your train leaves without you. "
                        "Which score picks the better bus for you?"
                    ),
                    [
                        wrong("mae", _("The MAE."), _("It picks B, but one day B is too late.")),
                        wrong("both", _("Both scores."), _("They pick different buses.")),
                        right(
                            "rmse",
                            _("The RMSE."),
                            _(
                                "It picks A. Here one large error does more harm than many small "
                                "ones. If every minute did the same harm, you would use the MAE."
                            ),
                        ),
                    ],
                    counts=False,
                ),
                two_buses,
                text=_(
                    "So which score should you use? Ask how much harm a large error does. "
                    "Here, an error is how late a bus is."
                ),
            ),
        ),
        LessonStep(
            "mean",
            _("One guess for every {row}"),
            _(
                "You know nothing about the {n} {rows}, so you guess one {quantity} for all: the "
                "orange line. The green curve shows the [MSE](#mse) of each guess.",
                n=start.n,
            ),
            Task(
                Goal(
                    "mean",
                    _("Drag a [◆](#prediction) to find the lowest MSE."),
                    conditions=lambda v: {
                        (
                            _("The MSE is at its lowest")
                            if snapped(mean, notch) == clean(mean)
                            else _("The MSE is at the bottom of the curve")
                        ): reaches(example, v, mean_of(v.actual))
                    },
                    reached_by={"guess": snapped(mean, notch)},
                    hint=_("Move the ◆ along the green curve, to the very bottom."),
                    solution=_(
                        "The best guess is {mean}. That is the [mean](#mean) of the {quantities}: "
                        "({terms}) ÷ {n}. Of all single guesses, the mean has the lowest MSE.",
                        mean=mean,
                        terms=listed(actual, " + ", bracket=True),
                        n=start.n,
                    ),
                ),
                partial(lowest_mse, example),
                inputs=guessing,
                crowd=Crowd(["guess"], lambda v: readout(Errors(v.actual, v.guess), "mse")),
            ),
        ),
        LessonStep(
            "median",
            _("The best guess for the MAE"),
            _(
                "This curve shows the [MAE](#mae) that each guess would get. It bends above "
                "each [actual {quantity} ●](#actual).\n\n"
                "The MSE was lowest at the mean, {mean}. Is the MAE lowest there too?",
                mean=mean,
            ),
            Task(
                Try(
                    "middle",
                    _("Drag the [◆](#prediction) left or right, to the lowest point."),
                    conditions=lambda v: {
                        (
                            _("The MAE is at its lowest")
                            if snapped(median, notch) == clean(median)
                            else _("The MAE is at the bottom of the curve")
                        ): reaches(example, v, nearest_best(example, v))
                    },
                    reached_by={"guess": snapped(median, notch)},
                    solution=_(
                        "The MAE is lowest at {median}, the middle {quantity} when they are in "
                        "order. The middle value is called the [median](#median).",
                        median=median,
                    )
                    if below == above
                    else _(
                        "The MAE is lowest all the way from {below} to {above}, the middle two "
                        "{quantities} in order. Halfway between them is the [median](#median), "
                        "{median}.",
                        below=below,
                        above=above,
                        median=show(median),
                    ),
                ),
                partial(lowest_mae, example),
                inputs=guessing,
                crowd=Crowd(["guess"], lambda v: readout(Errors(v.actual, v.guess), "mae")),
            ),
            Task(
                best_guess("median", np.array([4, 2, 40, 9, 5]), "mae"),
                to_work_out,
                start={name: [4, 2, 40, 9, 5] for name in ["actual", "predicted", *MODELS]},
                text=_("Now try some new numbers. One of them is an [outlier](#outlier)."),
            ),
        ),
        LessonStep(
            "smooth",
            _("A smooth curve, or corners"),
            _(
                "A computer finds the best guess in small steps. Each step moves the guess ◆ down "
                "the curve. It knows only how steep the curve is there.\n\n"
                "These curves are for just one {row}, so the MAE has just one corner."
            ),
            Task(
                Try(
                    "downhill",
                    _("Move the slider to the far right."),
                    conditions=lambda v: {_("Each ◆ is near the bottom"): v.downhill >= 95},
                    reached_by={"downhill": 100},
                    solution=_(
                        "The MSE gets flatter, which warns the computer that the bottom is near. "
                        "The MAE stays steep, so the computer can step too far. This is one reason "
                        "why the MSE is popular."
                    ),
                ),
                going_downhill,
                inputs={"downhill": Number(_("Go downhill"), 0, 0, 100, 5)},
            ),
        ),
        LessonStep(
            "typos",
            _("When an outlier is a mistake"),
            _(
                "Sometimes the data is wrong, and not the model. Here someone typed {typed} for "
                "{Row} {number}, instead of {true}.",
                typed=10 * actual[typo],
                number=typo + 1,
                true=actual[typo],
            ),
            Task(
                MultipleChoice(
                    "typos",
                    _(
                        "A few {quantities} in your data may have an extra zero. "
                        "Which score will those mistakes change least?"
                    )
                    if actual[typo] % 1 == 0
                    else _(
                        "A few {quantities} in your data may have their decimal point in the "
                        "wrong place. Which score will those mistakes change least?"
                    ),
                    [
                        right(
                            "mae",
                            _("The MAE."),
                            _(
                                "It does not square the errors. But even the MAE grows a lot, so "
                                "correct such mistakes when you find them."
                            ),
                        ),
                        wrong("mse", _("The MSE."), _("Squaring makes large errors count most.")),
                        wrong(
                            "rmse",
                            _("The RMSE."),
                            _("It squares first, so large errors still count a lot."),
                        ),
                    ],
                ),
                partial(mistyped, example, typo),
                start={"actual": with_typo(example)},
            ),
        ),
        recap(
            [
                _(
                    "The [MSE](#mse) is smooth, which helps computers. But an [outlier](#outlier) "
                    "counts far more in it than in the MAE."
                ),
                _(
                    "Use the MSE or RMSE if one large error does more harm than many small ones. "
                    "If not, use the [MAE](#mae)."
                ),
                _("The best single guess is the mean for MSE, and the [median](#median) for MAE."),
            ],
            FORMULA,
            Task(None, lambda v: [line_and_parabola(10)]),
        ),
    ]
    left_out = {"share": np.max(shares(start)[1]) > 0.85, "typos": not typo_stands_out(example)}
    return [step for step in every if not left_out.get(step.id)]


def rivals(example: Example) -> tuple[Errors, Errors]:
    """A model that is always a little wrong, and one that is exact but for an outlier."""
    actual, row = example.actual, numbers(example.actual)
    # Between 4√n and 4n, the outlier loses on RMSE and wins on MAE.
    outlier = round(14 * (len(row) / 5) ** 0.75)
    steady, erratic = np.where(row % 2, 4, -4), np.where(row == len(row), outlier, 0)
    return (
        Errors(actual, clean(actual - steady * example.step)),
        Errors(actual, clean(actual - erratic * example.step)),
    )


def middle_two(values: Array) -> tuple[float, float]:
    """They are one and the same if the count is odd."""
    ordered = np.sort(values)
    return ordered[(len(values) - 1) // 2], ordered[len(values) // 2]


def first_guess(example: Example) -> float:
    """A round number well above the mean and the median."""
    actual, step = example.actual, example.wide_step
    clear = max(mean_of(actual), middle_two(actual)[1]) + 8 * step
    return float(snapped(max(np.percentile(actual, 80), clear), 2 * step))


def nearest_best(example: Example, v: Values) -> Array:
    """Of the guesses with the lowest MAE, the nearest to the learner's."""
    below, above = middle_two(example.actual)
    return np.minimum(np.maximum(v.guess, below), above)


def reaches(example: Example, v: Values, best: Array) -> Array:
    """Whether the guess is about as close to `best` as a guess that snaps can get."""
    notch = 2 * example.wide_step
    return np.abs(v.guess - best) <= notch / 5 + np.abs(np.floor(best / notch + 0.5) * notch - best)


def mistyped_row(example: Example) -> int:
    """The smallest value whose typo is far larger than the model's own errors, or the largest."""
    sizes, worst = np.abs(example.actual), np.max(np.abs(example.errors.residual))
    return int(np.argmin(np.where(sizes >= min(worst, max(sizes)), sizes, np.inf)))


def with_typo(example: Example) -> Array:
    actual = example.actual
    return np.where(numbers(actual) == mistyped_row(example) + 1, clean(10 * actual), actual)


def typo_stands_out(example: Example) -> bool:
    """Whether the MAE is the score that it clearly changes least, as the question says."""
    before, after = example.errors, Errors(with_typo(example), example.predicted)
    return bool(after.rmse / before.rmse > 1.15 * after.mae / before.mae > 1.5)


def shares(e: Errors) -> tuple[Array, Array]:
    """Each row's part of the total size of the errors, and of the total of their squares."""
    return np.abs(e.residual) / (e.mae * e.n), e.squares / e.sse


def one_dominates(example: Example, v: Values) -> dict[str, Array]:
    e, exact = Errors(v.actual, v.predicted), np.sum(example.errors.residual == 0)
    all_count = (e.n == example.errors.n) & (np.sum(e.residual == 0) <= exact)
    return {_("One share is over 90%"): (np.max(shares(e)[1]) > 0.9) & all_count}


def best_guess(id: str, values: Array, key: str) -> Calculation:
    mean, median = np.mean(values), np.median(values)
    workings = {
        "mse": _(
            "The MSE is lowest at the mean: {total} ÷ {n} = {mean}.",
            total=sum(values),
            n=len(values),
            mean=mean,
        ),
        "mae": _(
            "The MAE is lowest at the median, the middle of {ordered}. "
            "The outlier pulls the mean up to {mean}, but it does not pull the median.",
            ordered=listed(np.sort(values)),
            mean=mean,
        ),
    }
    return Calculation(
        id,
        _(
            "You must make one guess for all of {values}. Which guess has the lowest {score}?",
            values=listed(values),
            score=_(METRICS[key].label),
        ),
        answer=mean if key == "mse" else median,
        mistakes=[
            Mistake(_("Used the mean"), mean, _("The mean is best for MSE, not for MAE.")),
            Mistake(_("Used the median"), median, _("The median is best for MAE, not for MSE.")),
            Mistake(
                _("Did not sort first"),
                values[len(values) // 2],
                _("That is only the middle of the list as it is written."),
            ),
            Mistake(
                _("Took the midpoint"),
                (min(values) + max(values)) / 2,
                _("That uses only the smallest and the largest value. The others count too."),
            ),
        ],
        hint=_("The MSE is lowest at the mean. The MAE is lowest at the middle value, in order."),
        working=workings[key],
    )


def one_to_move(example: Example, row: int, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    middle, size = (e.actual - e.residual / 2)[row], np.abs(e.residual[row])
    chart = prediction_chart(
        example,
        v,
        _("The {rows} and their errors"),
        drag=["predicted"],
        drag_row=row + 1,
        layers=[labels(row + 1, middle, show(size), "middle right", "residual")],
        with_squares=False,
        include=[(example.actual - 3.2 * example.errors.residual)[row]],
    )

    def compared(key: str) -> Readout:
        before = getattr(example.errors, key)
        times = getattr(e, key) / before
        grown = _("about {times} times as large", times=show(times, 2))
        caption = either(times > 1.1, grown, _("started at {before}", before=before))
        return readout(e, key, caption=caption, role=ROLES[key])

    return [compared("mae"), compared("mse"), chart]


def line_and_parabola(error: Array) -> Chart:
    x = np.linspace(0, 10, 41)
    return Chart(
        _("The size and the square of one error"),
        [
            line(x, x, "residual", width=4),
            line(x, x**2, "square", width=4),
            points(error, error, "residual", size=15),
            points(error, error**2, "square", size=15),
            labels(7.8, 64, _("Square (MSE)"), "middle left", "square"),
            labels(8, 12, _("Size (MAE)"), role="residual"),
        ],
        about=_("An error of {error} has a square of {square}.", error=error, square=error**2),
        x=Axis(_("Error")),
    )


def growing(v: Values) -> list[Part]:
    return [
        Readout(_("Size"), v.error, role="residual"),
        Readout(_("Square"), v.error**2, role="square"),
        line_and_parabola(v.error),
        Control("error"),
    ]


def shared_out(example: Example, row: int, times: float, v: Values) -> list[Part]:
    """The squares in a row, with room for one of them to grow to `times` its height."""
    _, e = example.say, Errors(v.actual, v.predicted)
    side, usual = np.abs(e.residual), abs(example.errors.residual[row])
    room = np.maximum(side, usual * 0.75) + usual * 0.1  # a small square still has a label
    x = np.cumsum(room) - room / 2
    share = np.floor(shares(e)[1] * 1000 + 0.5) / 1000
    top = only(side, row + 1)
    percents = either(e.sse > 0, show(share, 3, percent=True))
    chart = Chart(
        _("Each {row}'s share of the MSE"),
        [
            boxes(x - side / 2, 0, x + side / 2, side, "square"),
            points(x, top, "square", size=15),
            labels(x, side + np.where(np.isnan(top), 0, usual * 0.3), percents, role="square"),
            labels(x, 0, show(numbers(side)), "bottom center"),
            Handle(x, top, up=Drag("predicted", np.where(e.residual < 0, 1, -1))),
        ],
        about=_("The squares have the areas {areas}.", areas=listed(e.squares)),
        x=Axis(include=[0, usual * (0.85 * (e.n - 1) + times)], ticks=[]),
        y=Axis(include=[-usual * 0.2, np.maximum(usual * times, np.max(side)) * 1.15], ticks=[]),
        equal=True,
    )
    return [chart, Note(largest_share(example, e, 3), formula=True)]


def largest_share(example: Example, e: Errors, digits: int) -> str:
    _, worst = example.say, np.argmax(e.squares)
    of_mae, of_mse = (show(share[worst], digits, percent=True) for share in shares(e))
    return either(
        e.sse > 0,
        _(
            "{Row} {number} makes up {of_mse} of the MSE and {of_mae} of the MAE.",
            number=worst + 1,
            of_mae=of_mae,
            of_mse=of_mse,
        ),
        _("Every prediction is exact, so there is no error to share out."),
    )


def two_models(example: Example, v: Values) -> list[Part]:
    models = comparing.by_name(v, MODELS)
    a, b = models.values()
    chart = comparing.residual_chart(example, models, ["", "model_b"] if v.revealed else ())
    last = labels(b.n + 0.14, b.residual[-1], show(b.residual[-1]), "middle left", "rival")
    chart = replace(chart, layers=[*chart.layers, last], y=Axis(_("Residual")))

    def result(key: str) -> Note:
        a_wins, b_wins = comparing.winners(key, [a, b])
        values = {"score": _(METRICS[key].label), "a": getattr(a, key), "b": getattr(b, key)}
        outcomes = [
            _("{score}: {a} for A, and {b} for B. Model A wins.", **values),
            _("{score}: {a} for A, and {b} for B. Model B wins.", **values),
            _("{score}: {a} for A, and {b} for B. It is a tie.", **values),
        ]
        return Note(choose(np.where(b_wins, np.where(a_wins, 2, 1), 0), *outcomes), formula=True)

    return [chart, *([result("mae"), result("rmse")] if v.revealed else [])]


def two_buses(v: Values) -> list[Part]:
    a, b, day = Errors(np.full(5, 4.0), 0), Errors(np.array([0.0, 0, 0, 0, 14]), 0), np.arange(5)
    layers: list[Part] = []
    for name, e, role, x in [(_("Bus A"), a, "residual", day), (_("Bus B"), b, "rival", day + 6)]:
        layers += [
            bars(x, e.residual, role),
            *(
                labels(at, late, show(late), role=role)
                for at, late in zip(x, e.residual, strict=True)
            ),
            labels(x[2], -0.3, name, "bottom center", role),
        ]
    chart = Chart(
        _("Minutes late, on five days"),
        [
            *layers,
            segments(-0.5, 10, 10.5, 10, "ink", dash=True),
            labels(-0.5, 10, _("10 minutes: train leaves"), "top right"),
        ],
        about=_(
            "Bus A is {a} minutes late, and Bus B {b}.", a=listed(a.residual), b=listed(b.residual)
        ),
        x=Axis(ticks=[]),
        y=Axis(include=[-2, 16], ticks=[]),
    )
    scores = [
        _("MAE: {a} for A, and {b} for B.", a=a.mae, b=b.mae),
        _("RMSE: {a} for A, and {b} for B.", a=a.rmse, b=show(b.rmse, 2)),
    ]
    return [chart, *(Note(one, formula=True) for one in scores)]


def guess_chart(example: Example, v: Values, *more: Part) -> Chart:
    _, row = example.say, numbers(v.actual)
    end = np.size(row) + 0.95
    return Chart(
        _("One guess for all"),
        [
            segments(row, v.actual, row, v.guess, "residual", width=2),
            segments(0.4, v.guess, end, v.guess, "predicted", _("Guess")),
            *dots(row, v.actual, "actual", _("Actual")),
            points(end - 0.3, v.guess, "predicted"),
            Handle(row, v.guess, up=Drag("guess"), extra=True),
            Handle(end - 0.3, v.guess, up=Drag("guess")),
            *more,
        ],
        about=_(
            "The {quantities} are {actual}, and the guess is {guess}.",
            actual=listed(v.actual),
            guess=v.guess,
        ),
        x=row_axis(example, row),
        y=Axis(_("{Quantity}")),
    )


def score(v: Values, key: str, guesses: Array) -> Array:
    return getattr(Errors(v.actual, guesses[:, None]), key)


def guess_range(v: Values) -> tuple[Array, Array]:
    """The middle of the guesses worth drawing, and half of their range."""
    low, high = np.minimum(np.min(v.actual), v.guess), np.maximum(np.max(v.actual), v.guess)
    return (low + high) / 2, np.where(high > low, high - low, 2) / 2


def curve(v: Values, key: str, *more: Part) -> Chart:
    """The score of every guess, with the learner's own guess to drag along it."""
    name, now = _(METRICS[key].label), getattr(Errors(v.actual, v.guess), key)
    middle, half = guess_range(v)
    # The actual values are among the guesses tried, so that MAE's corners stay sharp.
    guesses = np.sort(np.append(middle + ACROSS * half * 1.15, v.actual))
    grip = _("Guess, on the {score} curve", score=name)
    return Chart(
        _("{score} for every guess", score=name),
        [
            line(guesses, score(v, key, guesses), ROLES[key], width=3),
            *more,
            points(v.guess, now, "predicted", size=15),
            Handle(v.guess, now, across=Drag("guess"), label=grip),
        ],
        about=_("At a guess of {guess}, the {score} is {now}.", guess=v.guess, score=name, now=now),
        x=Axis(_("Guess")),
    )


def slope(v: Values, key: str) -> Array:
    """How steep the curve is at the guess. A corner has no slope, which is NaN."""
    e = Errors(v.actual, v.guess)
    if key == "mse":
        return -2 * e.bias
    return np.where(np.any(e.residual == 0), np.nan, -np.mean(np.sign(e.residual)))


def tangent(v: Values, key: str, name: str) -> Part:
    now, run = getattr(Errors(v.actual, v.guess), key), guess_range(v)[1] * 0.4
    rise = slope(v, key) * run
    ends = (v.guess - run, now - rise, v.guess + run, now + rise)
    return unfitted(segments(*ends, "ink", name, dash=True))


def nearly(example: Example, v: Values, key: str, best: Array) -> list[Part]:
    """Which way to go, once the guess is too close to the bottom for the eye to tell."""
    close = (np.abs(v.guess - best) <= 6 * example.wide_step) & ~reaches(example, v, best)
    way = either(v.guess < best, _("Close! Go right →"), _("← Close! Go left"))
    heights = score(v, key, v.actual)
    return when(close, labels(best, (np.min(heights) + np.max(heights)) / 2, way))


def lowest_mse(example: Example, v: Values) -> list[Part]:
    return [
        Readout(_("Guess"), v.guess, role="predicted"),
        readout(Errors(v.actual, v.guess), "mse", role="square"),
        guess_chart(example, v),
        curve(v, "mse", *nearly(example, v, "mse", mean_of(v.actual))),
    ]


def lowest_mae(example: Example, v: Values) -> list[Part]:
    corners = score(v, "mae", v.actual)
    drop = np.maximum(np.max(corners) - np.min(corners), 8 * example.wide_step) * 0.3
    floor = np.ones_like(v.actual) * (np.min(corners) - drop)
    chart = curve(
        v,
        "mae",
        segments(v.actual, floor, v.actual, corners, "actual", width=1, dash=True),
        points(v.actual, floor, "actual"),
        labels(v.actual, floor - drop * 0.1, show(v.actual), "bottom center", "actual"),
        *nearly(example, v, "mae", nearest_best(example, v)),
    )
    return [
        Readout(_("Guess"), v.guess, role="predicted"),
        readout(Errors(v.actual, v.guess), "mae", role="residual"),
        replace(chart, x=Axis(_("Guess"), ticks=[]), y=Axis(_("MAE"), [floor - drop / 2])),
    ]


def going_downhill(v: Values) -> list[Part]:
    """Both curves for one row, side by side. Only their shapes matter, so there is no scale."""
    error = 0.9 - 0.85 * v.downhill / 100  # stops short of the corner, which has no slope
    flatter = either(error > 0.11, _("MSE: less steep"), _("MSE: almost flat"))
    of_mse = either(error > 0.46, _("MSE: steep"), flatter)
    of_mae = either(error > 0.46, _("MAE: steep"), _("MAE: still steep"))
    layers: list[Part] = []
    for key, shape, name, x in [("mse", np.square, of_mse, -1.2), ("mae", np.abs, of_mae, 1.2)]:
        layers += [
            line(x + ACROSS, shape(ACROSS), ROLES[key], width=3),
            points(x - error, shape(error), "predicted", size=17),
            labels(x, 1.03, name, role=ROLES[key]),
            labels(x, -0.06, _("Best guess"), "bottom center"),
        ]
    chart = Chart(
        _("The score for every guess"),
        layers,
        about=_("The MSE curve has a round bottom. The MAE curve has a sharp corner."),
        x=Axis(ticks=[]),
        y=Axis(include=[-0.2, 1.17], ticks=[]),
    )
    return [chart, Control("downhill", show(v.downhill / 100, percent=True))]


def to_work_out(v: Values) -> list[Part]:
    """Once it is answered, the values move into order."""
    row, mean, median = numbers(v.actual), mean_of(v.actual), np.median(v.actual)
    values, n = np.sort(v.actual) if v.revealed else v.actual, np.size(row)
    lift = np.max(values) * 0.04
    layers = [
        points(row, values, "actual", size=15),
        labels(row, values - lift, show(values), "bottom center", "actual"),
    ]
    if v.revealed:
        layers += [
            segments(0.4, mean, n + 0.6, mean, "square", dash=True),
            labels(1, mean, _("Mean {mean}", mean=mean), role="square"),
            labels((n + 1) / 2, median + lift / 2, _("Median"), role="actual"),
        ]
    chart = Chart(
        _("The values, in order") if v.revealed else _("The values"),
        layers,
        about=_("The values are {values}.", values=listed(values)),
        x=Axis(include=[0.4, n + 0.6], ticks=[]),
        y=Axis(include=[-3 * lift, np.max(values) + 2 * lift]),
    )
    return [Readout(_("Best guess for MAE"), median, strong=True, covered=not v.revealed), chart]


def mistyped(example: Example, row: int, v: Values) -> list[Part]:
    _, before, after = example.say, example.errors, Errors(v.actual, v.predicted)
    side = "middle right" if row < len(example.actual) / 2 else "middle left"
    typed = _("Typed as {value}", value=v.actual[row])
    chart = prediction_chart(
        example,
        v,
        _("One {quantity} has an extra zero")
        if example.actual[row] % 1 == 0
        else _("One {quantity} is mistyped"),
        drag=[],
        layers=[labels(row + 1, v.actual[row], typed, side, "actual")],
        with_squares=False,
        room=0.6,
    )
    growths = [
        Readout(
            _("{score} ×", score=_(METRICS[key].label)),
            getattr(after, key) / getattr(before, key),
            _("after the mistake"),
            digits=2,
            role=ROLES[key],
            covered=not v.revealed,
        )
        for key in ("mae", "mse", "rmse")
    ]
    return [*growths, chart]


def whole_board(example: Example, v: Values) -> list[Part]:
    return [
        Control("view"),
        *when(v.view == OUTLIER, *outlier_view(example, v)),
        *when(v.view == TWO_MODELS, *two_models_view(example, v)),
        *when(v.view == ONE_GUESS, *one_guess_view(example, v)),
    ]


def outlier_view(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    worst = np.argmax(e.squares)
    error = e.residual[worst]
    reach = np.maximum(
        np.maximum(np.abs(error) * 1.1, (np.max(v.actual) - np.min(v.actual)) / 2), e.sse == 0
    )

    def if_it_were(errors: Array) -> Errors:
        return Errors(np.where(numbers(v.actual) == worst + 1, errors, e.residual), 0)

    def growth(key: str, title: str) -> Chart:
        errors, now = ACROSS * reach * 3, getattr(e, key)
        return Chart(
            title,
            [
                unfitted(line(errors, getattr(if_it_were(errors[:, None]), key), ROLES[key])),
                points(error, now, "residual", _("Your largest error")),
            ],
            about=_("The largest error is {error}, and the score is {now}.", error=error, now=now),
            x=Axis(_("Residual of {Row} {number}", number=worst + 1), [-reach, reach]),
            y=Axis(include=[0, getattr(if_it_were(reach), key)]),
            grow=0.75,
        )

    of_mae, of_mse = (
        either(e.sse > 0, show(share, 2, percent=True), _("none")) for share in shares(e)
    )
    computed = {_("Share of MAE"): of_mae, _("Share of MSE"): of_mse}
    return [
        Tip(_("Drag one ◆ far from its ●. Which score grows faster?")),
        *(readout(e, key, example.unit) for key in ("mae", "mse", "rmse")),
        prediction_chart(example, v, _("{Quantities} and errors"), with_squares=False, room=0.6),
        growth("mae", _("MAE: straight lines")),
        growth("mse", _("MSE: a parabola")),
        Table(["actual", "predicted"], computed, grow=1.3),
        Note(largest_share(example, e, 5), formula=True),
    ]


def two_models_view(example: Example, v: Values) -> list[Part]:
    _, models = example.say, comparing.by_name(v, MODELS)
    return [
        Tip(_("Drag a residual. When do the scores agree?")),
        comparing.residual_chart(example, models, MODELS),
        comparing.scoreboard(models, ["mae", "mse", "rmse"], grow=0.7),
        Table(["actual", *MODELS], grow=0.9),
        Note(_("MAE and RMSE are in {unit}. Lower is better.")),
    ]


def one_guess_view(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.guess)
    mean, median = mean_of(v.actual), np.median(v.actual)

    def with_lowest_point(key: str, best: Array, name: str) -> Chart:
        lowest = points(best, getattr(Errors(v.actual, best), key), "baseline", name)
        chart = curve(v, key, tangent(v, key, _("Slope")), lowest)
        about = _("The curve is lowest at {best}.", best=show(best))
        return replace(chart, about=f"{about} {chart.about}", y=Axis(include=[0]), grow=0.95)

    actuals = guess_chart(example, v, Handle(numbers(v.actual), v.actual, up=Drag("actual")))
    of_mse, of_mae = slope(v, "mse"), slope(v, "mae")
    slopes = either(
        np.isnan(of_mae),
        _(
            "Slope of MSE: {mse}. Slope of MAE: undefined, because this is a corner.",
            mse=show(of_mse),
        ),
        _("Slope of MSE: {mse}. Slope of MAE: {mae}.", mse=show(of_mse), mae=show(of_mae)),
    )
    centres = _("mean {mean}, median {median}", mean=show(mean), median=show(median))
    return [
        Tip(_("Drag a ◆, which is your guess. Where is each curve lowest?")),
        Readout(_("Guess"), v.guess, centres),
        readout(e, "mse", example.unit),
        readout(e, "mae", example.unit),
        replace(actuals, y=Axis(_("{Quantity}, {unit}"))),
        with_lowest_point("mse", mean, _("Mean")),
        with_lowest_point("mae", median, _("Median")),
        Table(["actual"], grow=0.6),
        Note(slopes, formula=True),
    ]


def verdict(v: Values, key: str) -> str:
    """Who wins, by the rule that gives the stars, with enough digits to show why."""
    models = list(comparing.by_name(v, MODELS).values())
    (a_wins, b_wins), (a, b) = comparing.winners(key, models), (getattr(e, key) for e in models)
    name = _(METRICS[key].label)
    if a_wins and b_wins:
        return _("The {score} is {both} for both models, which is a tie.", score=name, both=show(a))
    digits = next((count for count in range(5, 17) if show(a, count) != show(b, count)), 17)
    return _(
        "The {score} is {a} for A and {b} for B, so {model} wins.",
        score=name,
        a=show(a, digits),
        b=show(b, digits),
        model=comparing.model_name(MODELS[0 if a_wins else 1]),
    )


def idea(example: Example, v: Values) -> list[str]:
    _ = example.say
    growth = [
        _(
            "An error 10 times as large counts 10 times as much in the [MAE](#mae), and 100 "
            "times as much in the [MSE](#mse)."
        ),
        largest_share(example, Errors(v.actual, v.predicted), 3),
    ]
    choosing = [
        _("So the scores can disagree, as the “Two models” tab can show."),
        verdict(v, "mae"),
        verdict(v, "rmse"),
        _(
            "Use the MAE if an error twice as large does twice the harm. "
            "Use the MSE or RMSE if it does far more."
        ),
    ]
    guesses = [
        _(
            "With one guess for every {row}, the MSE is lowest at the mean {quantity}, **{mean}**. "
            "The MAE is lowest at the [median](#median), the middle {quantity} in order, "
            "**{median}**. If you raise the highest {quantity}, the mean follows it.",
            mean=show(mean_of(v.actual)),
            median=show(np.median(v.actual)),
        )
    ]
    if len(v.actual) > 2:
        guesses.append(_("The median does not move."))
    if len(v.actual) % 2 == 0:
        guesses.append(_("Every guess between the two middle {quantities} has the same MAE."))
    smooth = _(
        "The MSE curve is smooth. Its slope shrinks to 0 near the bottom, so it tells a computer "
        "which way to go, and how far. The MAE curve has corners, and between them its slope "
        "never changes. That makes the lowest MSE easier to find."
    )
    return [*map(" ".join, (growth, choosing, guesses)), smooth]


def code(v: Values) -> list[Snippet]:
    if v.view == TWO_MODELS:
        return comparing.code(v, MODELS, ["mae", "rmse"])
    predicted = v.predicted if v.view == OUTLIER else np.full_like(v.actual, v.guess)
    e = Errors(v.actual, predicted)
    best = [
        Print("Best guess for MSE", "mean(actual)", "np.mean(actual)", "AVERAGE(actual)"),
        Print("Best guess for MAE", "median(actual)", "np.median(actual)", "MEDIAN(actual)"),
    ]
    steps = [metric("mae", e), metric("mse", e), *(best if v.view == ONE_GUESS else [])]
    return snippets({"actual": v.actual, "predicted": predicted}, steps)


def practice(dice: Dice) -> Calculation:
    values = dice.several(range(1, 13), 5)
    values[dice.pick(range(5))] = dice.pick([40, 50, 60, 80])
    return best_guess("best-guess", values, dice.pick(["mae", "mse"]))
