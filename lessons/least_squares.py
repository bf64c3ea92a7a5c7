"""Least squares: find the best line.

Links name the two columns `hp` and `mpg`, after the cars, so they have those names in any example.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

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
    Handle,
    Note,
    Number,
    Part,
    Readout,
    Table,
    Tip,
    Values,
    _,
    choose,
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
    unfitted,
    when,
)
from board.inputs import PASTED
from board.marks import Mark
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
    recap,
    right,
    wrong,
)
from course.lines import Line, Setting, deviation
from course.round_numbers import (
    clean,
    rounded_up,
    snapped,
    snapping_number,
)
from course.row_charts import numbers, only
from course.scatter import MOST_ROWS, Scatter, scatter_of
from course.snippets import STATSMODELS, Print, Snippet, Step, metric, snippets
from metrics.formulas import (
    Array,
    Errors,
    all_equal,
    beats,
    centred,
    mean_of,
    tidy,
    variance,
)

YOUR_LINE, MAP, DOWNHILL, MOVE_CARS = range(4)
SMALL_X, SMALL_Y, SMALL_LINE = np.array([1, 2, 3]), np.array([4, 3, 9]), (1, 2)
PAIRS = np.triu_indices(MOST_ROWS, 1)
MOST_STEPS = 30
AROUND = np.append(np.linspace(-1, 1, 49), np.nan)  # a ring, from its bottom to its bottom


def lesson(example: Example) -> Lesson:
    s = Setting(scatter_of(example), are_cars=not example.predictor)
    _ = s.say
    return Lesson(
        path="least-squares",
        number=6,
        part=2,
        menu=_("Least squares"),
        title=_("Least squares: find the best line"),
        objectives=[
            _("Say what the least-squares line makes smallest."),
            _("Describe gradient descent, and what leverage does to a line."),
        ],
        misconceptions=[
            _("The best line passes through the most points, or splits them evenly."),
            _("Any line whose residuals add up to zero is best."),
            _("Distance is measured at right angles to the line."),
        ],
        terms=[
            Term("fit", _("Fit"), _("To adjust a model until it is close to the data.")),
            Term(
                "least-squares",
                _("Least squares"),
                _("The way of fitting that gives the smallest sum of squared residuals."),
                "predicted",
            ),
            Term("intercept", _("Intercept"), _("What a line predicts when its input is 0.")),
            Term(
                "slope",
                _("Slope"),
                _("How much a line's predictions differ for two inputs that are 1 apart."),
            ),
            Term(
                "gradient-descent",
                _("Gradient descent"),
                _("A search for the best model that takes many small steps toward a lower error."),
            ),
            Term(
                "leverage",
                _("Leverage"),
                _("A point's power to move a fitted line. It is high if its input is unusual."),
            ),
        ],
        board=Board(
            {
                "view": Choice(
                    _("Show"), _("Your line"), _("The map"), _("Downhill"), _("Move the {rows}")
                ),
                "hp": Column(_("{x}"), s.data.hp),
                "mpg": Column(_("{y}"), s.data.mpg),
                "height": Number(_("Height"), s.height(8), step=s.nudge, fractions=True),
                "tilt": Number(_("Tilt"), s.too_flat, step=clean(s.nudge / 2), fractions=True),
                "locked": Choice(_("Your line"), _("Free"), _("Locked")),
                "steps": Number(_("Steps"), 0, 0, MOST_STEPS, 1),
                "rate": Number(_("Step size"), 0.15, 0.05, 1.1, 0.05),
                "lines": Choice(_("Lines"), _("Least squares"), _("And least MAE")),
                PASTED: Choice(_("Rows"), _("The lesson's"), _("Pasted")),
            },
            partial(whole_board, s),
            s.scatter.rows,
        ),
        steps=steps(s),
        idea=partial(idea, s),
        code=partial(code, example),
        practice=practice,
        follows=lambda example: example.predictor is not None,
        credit=s.scatter.credit,
    )


def steps(s: Setting) -> list[LessonStep]:
    _, best, falls, middle = s.say, s.best, s.way < 0, s.height(0)
    level = {"height": best.height, "tilt": 0}
    tilts = sorted([snapped(best.tilt, s.nudge) + s.way * 34 * s.nudge, -s.way * 40 * s.nudge])
    in_view = {
        "height": snapping_number(_("Height"), middle, s.height(-12), s.height(16), s.step),
        "tilt": snapping_number(_("Tilt"), s.too_flat, tilts[0], tilts[1], s.nudge),
    }
    near_best, wrong_way = snapped(best.tilt, s.step), clean(-s.way * 20 * s.nudge)
    good = rounded_up(best.errors.mse + (2 * s.step) ** 2)
    above, below = (int(np.sum(side * best.errors.residual > 0)) for side in (1, -1))
    (intercept, slope), digits = s.rounded_line, s.digits
    first, last = s.compared
    comparison = {
        "more": last - first,
        "slope": show(abs(slope), digits),
        "gap": show(abs(slope) * (last - first), digits + 1),
    }
    everyones_line = Crowd(["height", "tilt"], lambda v: readout(Line.own(v).errors, "mse"))
    return [
        LessonStep(
            "line",
            _("A line that makes predictions"),
            _(
                "Each [●](#actual) is a car. **Horsepower** (hp) is the power of its engine. "
                "**Miles per gallon** (mpg) is how far it travels on one gallon of fuel.\n\n"
                "The [line](#prediction) is a [model](#model): it predicts mpg from hp. "
                "At first, its predictions are too high."
            )
            if s.are_cars
            else _(
                "Each [●](#actual) is one {row}. Its {x} is across the chart, and its {y} is up "
                "the chart.\n\n"
                "The [line](#prediction) is a [model](#model): it predicts {y} from {x}. "
                "At first, its predictions are too high."
            ),
            Task(
                Try(
                    "lower",
                    _("Drag the [◆](#prediction) down to about {height} {y_unit}.", height=middle),
                    conditions=lambda v: {
                        _("The ◆ is near {height} {y_unit}", height=middle): np.abs(
                            v.height - middle
                        )
                        <= 6.001 * s.step
                    },
                    reached_by={"height": middle},
                    solution=_(
                        "Now the line is closer to the {rows}. Adjusting a model to suit the data "
                        "is called [fitting](#fit) it."
                    ),
                ),
                partial(first_line, s),
                inputs={
                    "height": snapping_number(
                        _("Height"), s.height(20), s.height(-8), s.height(24), s.step
                    )
                },
            ),
        ),
        LessonStep(
            "distance",
            _("How far is one {row} from the line?"),
            _(
                "To score the line, we need each {row}'s [residual](#residual). Then we can "
                "[square](#square) the residuals and take their mean, the [MSE](#mse).\n\n"
                "Remember that the line predicts {y_name}."
            ),
            Task(
                MultipleChoice(
                    "direction",
                    _("Which distance from one {row} to the line is the residual that we square?"),
                    [
                        wrong(
                            "shortest",
                            _("The shortest one, at right angles to the line."),
                            _("That distance mixes {x} with {y}. We need the error in {y} alone."),
                        ),
                        right(
                            "vertical",
                            _("The vertical one."),
                            _(
                                "It is the actual {y} minus the predicted {y}. The picture now "
                                "shows all {n} squares.",
                                n=len(s.few.hp),
                            ),
                        ),
                        wrong(
                            "across",
                            _("The horizontal one."),
                            _("That is a difference in {x}. But the line predicts {y}."),
                        ),
                    ],
                ),
                partial(distances, s),
            ),
        ),
        LessonStep(
            "squares",
            _("Make the squares small"),
            _(
                "Here are {n} {rows}, each with its [square](#square). A better line has less "
                "square area in total, and so a lower [MSE](#mse).\n\n"
                "The [◆](#prediction) in the middle moves the line up and down. "
                "The [◆](#prediction) on the right turns it.",
                n=len(s.data.hp),
            ),
            Task(
                Goal(
                    "close",
                    _("Turn the line until its MSE is below {mse}.", mse=good),
                    conditions=lambda v: {
                        _("The MSE is below {mse}", mse=good): Line.own(v).errors.mse < good
                    },
                    reached_by={"tilt": near_best},
                    hint=_(
                        "Keep the middle ◆ at about {height} {y_unit}. Drag the ◆ on the right to "
                        "about {end} {y_unit}.",
                        height=middle,
                        end=snapped(middle + 2.2 * near_best, s.step),
                    ),
                    solution=_("Some squares grew, but the total area became much smaller.")
                    if s.are_cars
                    else _("The total area is now close to the smallest that it can be."),
                ),
                partial(by_eye, s),
                inputs=in_view,
                crowd=everyones_line,
            ),
        ),
        LessonStep(
            "best",
            _("The best line of all"),
            _(
                "Of all the lines that we could draw through these {rows}, one has the lowest "
                "[MSE](#mse). A computer can find it exactly.\n\n"
                "It is called the [least-squares](#least-squares) line."
            ),
            Task(
                Prediction(
                    "best",
                    _("What must be true of that line?"),
                    [
                        wrong(
                            "through",
                            _("It passes through as many {rows} as possible."),
                            _("Here it does not pass exactly through any {row}.")
                            if above + below == best.errors.n
                            else _("It may touch some, but it does not aim to."),
                        ),
                        wrong(
                            "split",
                            _("It has as many {rows} above it as below it."),
                            _(
                                "{Rows} above it here: {above}. Below it: {below}.",
                                above=above,
                                below=below,
                            )
                            if above != below
                            else _("Here that happens to be so, but only by chance."),
                        ),
                        right(
                            "neither",
                            _("Neither of these."),
                            _("Only the total area of the squares matters."),
                        ),
                    ],
                ),
                partial(best_of_all, s),
            ),
            Task(
                MultipleChoice(
                    "zero-sum",
                    _("If a line's residuals add up to 0, must it be the least-squares line?"),
                    [
                        right(
                            "no",
                            _("No, many lines do that."),
                            _(
                                "This bad line has a sum of 0 too. Drag the [◆](#prediction) "
                                "to turn it around its middle: the sum stays 0."
                            ),
                        ),
                        wrong(
                            "yes",
                            _("Yes, only the best line does that."),
                            _("Large residuals can cancel too, as well as small ones."),
                        ),
                        wrong(
                            "never",
                            _("No, the best line never does that."),
                            _("The best line's residuals do add up to 0. Could another's?"),
                        ),
                    ],
                ),
                partial(cancelling, s),
                start={"height": best.height, "tilt": wrong_way},
                inputs=in_view,
                text=_(
                    "{Rows} above the line have positive [residuals](#residual), "
                    "and {rows} below it "
                    "have negative ones. For the least-squares line, they add up to exactly 0."
                ),
            ),
        ),
        LessonStep(
            "equation",
            _("The line as an equation"),
            _(
                "With rounded numbers, the least-squares line is:\n\n**{equation}**\n\n"
                "The [intercept](#intercept), {intercept}, is the prediction at 0 {x_unit}. "
                "The [slope](#slope), {slope}, says how steep the line is.",
                equation=best.equation(s.scatter, digits + 1, digits),
                intercept=show(intercept, digits + 1),
                slope=show(slope, digits),
            )
            + " "
            + (
                _("A negative slope goes down to the right.")
                if falls
                else _("A positive slope goes up to the right.")
            ),
            Task(
                Try(
                    "compare",
                    _("Drag the [◆](#prediction) right, to {last} {x_unit}.", last=last),
                    conditions=lambda v: {
                        _("The ◆ is at {last} {x_unit}", last=last): v.power == last
                    },
                    reached_by={"power": last},
                    solution=" ".join(
                        [
                            _(
                                "With {more} {x_unit} more, the line predicts "
                                "{more} × {slope} = {gap} {y_unit} less.",
                                **comparison,
                            )
                            if falls
                            else _(
                                "With {more} {x_unit} more, the line predicts "
                                "{more} × {slope} = {gap} {y_unit} more.",
                                **comparison,
                            ),
                            _(
                                "Power may not be the only cause: "
                                "powerful cars are often heavier too."
                            )
                            if s.are_cars
                            else _(
                                "That compares two {rows}. It does not show that {x} is the cause."
                            ),
                        ]
                    ),
                ),
                partial(two_cars, s),
                inputs={
                    "power": snapping_number(_("{X_name}"), first, first, last, (last - first) / 4)
                },
            ),
            Task(
                by_hand("by-hand", SMALL_X, SMALL_Y, *SMALL_LINE),
                to_work_out,
                text=_(
                    "Here is a smaller example. We call the input $x$, and the value to predict "
                    "$y$. This line has an [intercept](#intercept) of {a} and a [slope](#slope) "
                    "of {b}.\n\nAt $x$ = 3, its prediction ŷ is {a} + {b} × 3 = {y}.",
                    a=SMALL_LINE[0],
                    b=SMALL_LINE[1],
                    y=SMALL_LINE[0] + SMALL_LINE[1] * 3,
                ),
            ),
        ),
        LessonStep(
            "map",
            _("A map of all the lines"),
            _(
                "Two numbers describe a line: its [slope](#slope) and its **height**. The "
                "[intercept](#intercept) is the height at 0 hp, but no car is there. So we measure "
                "the height in the middle of the cars, at {hp} hp.\n\n"
                "On the map, one [◆](#prediction) shows both numbers.",
                hp=show(np.mean(s.data.hp), 3),
            )
            if s.are_cars
            else _(
                "Two numbers describe a line: its [slope](#slope) and its **height**. The "
                "[intercept](#intercept) is the height at 0. Here we measure it in the middle of "
                "the {rows} instead, at {middle} {x_unit}.\n\n"
                "On the map, one [◆](#prediction) shows both numbers.",
                middle=mean_of(s.data.hp),
            ),
            Task(
                Try(
                    "turn",
                    _("Drag the [◆](#prediction) left, until the slope is below 0.")
                    if falls
                    else _("Drag the [◆](#prediction) right, until the slope is above 0."),
                    conditions=lambda v: {slope_is(s.way): s.way * v.tilt > 0},
                    reached_by={"tilt": -wrong_way},
                    solution=_(
                        "The line turned around its middle, so its height stayed the same. "
                        "Each point on the map gives a different line."
                    ),
                ),
                partial(plain_map, s),
                start={"height": s.height(12), "tilt": wrong_way},
                inputs=in_view,
            ),
            Task(
                Try(
                    "centre",
                    _("Drag the [◆](#prediction) down and left, into the smallest ring.")
                    if falls
                    else _("Drag the [◆](#prediction) down and right, into the smallest ring."),
                    conditions=lambda v: {
                        _("The ◆ is in the smallest ring"): Line.own(v).errors.mse < s.ring_mses[0]
                    },
                    reached_by={"height": middle, "tilt": near_best},
                    solution=_(
                        "Your line is now close to the {rows}. "
                        "The centre of the rings gives the least-squares line."
                    ),
                ),
                partial(ringed_map, s),
                start={"height": s.height(12), "tilt": s.too_flat},
                inputs=in_view,
                crowd=everyones_line,
                text=_(
                    "Now the map has rings. Every point on a ring gives the same [MSE](#mse). "
                    "That MSE is written on the ring.\n\n"
                    "Moving the [◆](#prediction) down lowers your line."
                ),
            ),
        ),
        LessonStep(
            "downhill",
            _("How a computer can search"),
            _(
                "For a line, a computer can work out the best [slope](#slope) directly. For many "
                "other models, it must search. Here is how.\n\n"
                "The curve shows the [MSE](#mse) for each slope, with the height kept at "
                "{height}. Each step moves the [◆](#prediction) a little way down the curve.",
                height=show(best.height, s.y_digits),
            ),
            Task(
                Try(
                    "walk",
                    _("Move the slider slowly, to take 5 steps."),
                    conditions=lambda v: {_("It has taken 5 steps or more"): v.steps >= 5},
                    reached_by={"steps": 5},
                    solution=_(
                        "This search is called [gradient descent](#gradient-descent). "
                        "Each step turns the line a little, and lowers its MSE."
                    ),
                ),
                partial(walking, s),
                start=level,
                inputs={"steps": Number(_("Steps taken"), 0, 0, 10, 1)},
            ),
            Task(
                Try(
                    "overshoot",
                    _("Move the slider to the right, until the steps end higher than they began."),
                    conditions=lambda v: {
                        _("The MSE ends higher than it began"): beats(
                            Line.own(v).errors.mse, descended(v, v.steps).errors.mse
                        )
                    },
                    reached_by={"rate": 1.1},
                    solution=_(
                        "A step that is too long jumps over the bottom, and lands higher on the "
                        "other side. Then every step makes the line worse."
                    ),
                ),
                partial(overshooting, s),
                start={**level, "steps": 3},
                text=_(
                    "Here [gradient descent](#gradient-descent) takes 3 steps, and ends at the "
                    "large [◆](#prediction). It takes longer steps where the curve is steeper.\n\n"
                    "The slider makes all the steps longer."
                ),
            ),
        ),
        leverage(s),
        recap(
            [
                _(
                    "We write $a$ for the [intercept](#intercept) and $b$ for the [slope](#slope). "
                    "[Least squares](#least-squares) chooses them to give the lowest [MSE](#mse)."
                ),
                _("[Gradient descent](#gradient-descent) searches for them in small steps."),
                _("One point with high [leverage](#leverage) can turn the whole line."),
            ],
            r"\hat{y} = a + b\,x",
            Task(None, partial(best_of_few, s)),
        ),
    ]


def slope_is(sign: float) -> str:
    return _("The slope is above 0") if sign > 0 else _("The slope is below 0")


def to_level(s: Setting, row: int) -> float:
    """How far that row must move for the best line to be level."""
    gaps = centred(s.data.hp)
    return float(-s.best.slope * np.sum(gaps**2) / gaps[row])


def far_row(s: Setting) -> int:
    """The end that is further from the mean, unless only the other keeps its values positive."""
    gaps, y = centred(s.data.hp), s.data.mpg
    other, far = sorted([int(np.argmin(gaps)), int(np.argmax(gaps))], key=lambda i: abs(gaps[i]))
    goes_negative = np.min(y) >= 0 > y[far] + to_level(s, far)
    return other if goes_negative and abs(gaps[other]) > abs(gaps[far]) / 2 else far


def leverage(s: Setting) -> LessonStep:
    """A typical row comes first, if there is one that hardly turns the line."""
    _, x, y, gaps = s.say, s.data.hp, s.data.mpg, centred(s.data.hp)
    typical, far = int(np.argmin(np.abs(gaps))), far_row(s)
    levelling = to_level(s, far)
    way, notch = np.sign(levelling), 10 * s.step
    enough = max(way * (y[far] + 1.02 * levelling), np.max(way * y) + notch)
    target = clean(way * np.ceil(enough / notch) * notch)
    ends = snapped(np.array([way * np.min(way * y) - way * notch, target + way * 3 * notch]), notch)
    movable = {"mpg": Column(_("{y}"), y, min(ends), max(ends), s.step, fractions=True)}
    view = (0, 100) if s.are_cars else (min(ends) - notch, max(ends) + notch)

    def lifting(row: int) -> dict[str, Array]:
        return {"mpg": np.where(numbers(y) == row + 1, clean(target + way * notch), y)}

    def either_way(up: str, down: str) -> str:
        return up if way > 0 else down

    def is_alone(v: Values) -> Array:
        return np.sum((v.hp != x) | (v.mpg != y)) == 1

    beyond = {"value": target}
    turned = Line.best(Values(hp=x, **lifting(typical))).slope / s.best.slope
    has_typical = abs(turned - 1) < 0.15
    first = Task(
        Try(
            "typical",
            either_way(
                _("Drag the large [●](#actual) up to {value} {y_unit} or more.", **beyond),
                _("Drag the large [●](#actual) down to {value} {y_unit} or less.", **beyond),
            ),
            conditions=lambda v: {
                either_way(
                    _("The {row} is at {value} {y_unit} or more", **beyond),
                    _("The {row} is at {value} {y_unit} or less", **beyond),
                ): way * v.mpg[typical] >= way * target
            },
            reached_by=lifting(typical),
            solution=_("The line rises a little, but its slope is almost the same.")
            if s.are_cars
            else _("The line moves, but its slope is almost the same."),
        ),
        partial(one_to_move, s, typical, view),
        inputs=movable,
    )
    furthest = (
        _(
            "Now the large [●](#actual) is the car with the most horsepower. "
            "It is far to the right of the others."
        )
        if s.are_cars
        else _("The large [●](#actual) is the {row} with the highest {x}, far from the mean.")
        if gaps[far] > 0
        else _("The large [●](#actual) is the {row} with the lowest {x}, far from the mean.")
    )
    second = Task(
        Goal(
            "leverage",
            either_way(
                _("Drag just that one {row} upward, until the line's slope is above 0.")
                if s.way < 0
                else _("Drag just that one {row} upward, until the line's slope is below 0."),
                _("Drag just that one {row} downward, until the line's slope is above 0.")
                if s.way < 0
                else _("Drag just that one {row} downward, until the line's slope is below 0."),
            ),
            conditions=lambda v: {
                _("One {row} has moved"): is_alone(v),
                slope_is(-s.way): s.way * Line.best(v).slope < 0,
            },
            reached_by=lifting(far),
            hint=either_way(
                _("Drag the large ● straight up, to {value} {y_unit} or more.", **beyond),
                _("Drag the large ● straight down, to {value} {y_unit} or less.", **beyond),
            ),
            solution=_(
                "One {row} has reversed the slope. Any {row} with unusual {x_name} has high "
                "[leverage](#leverage): it can turn the line far more than a typical {row}."
            ),
        ),
        partial(one_to_move, s, far, view),
        inputs=movable,
        text=furthest if has_typical else "",
    )
    typo = _(
        "Suppose that someone types one {row}'s {y} wrongly. The "
        "[least-squares](#least-squares) line is fitted again, so it moves."
    )
    title = _("Can one {row} turn the line?")
    if not has_typical:
        return LessonStep("leverage", title, f"{typo}\n\n{furthest}", second)
    start = _("First try one {row} with typical {x_name}, in the middle of the others.")
    return LessonStep("leverage", title, f"{typo}\n\n{start}", first, second)


def by_hand(id: str, x: Array, y: Array, a: float, b: float) -> Calculation:
    e = Errors(y, a + b * x)
    return Calculation(
        id,
        _(
            "A line predicts ŷ = {a} + {b}x. At x = {x}, the actual y values are {y}. "
            "What is the line's MSE?",
            a=a,
            b=b,
            x=listed(x),
            y=listed(y),
        ),
        answer=e.mse,
        mistakes=[
            Mistake(
                _("Forgot to divide"),
                e.sse,
                _("That is the sum of the squares. Divide it by {n}.", n=e.n),
            ),
            Mistake(
                _("Forgot the intercept"),
                Errors(y, b * x).mse,
                _("Add {a} to each prediction.", a=a),
            ),
            Mistake(_("Forgot to square"), e.mae, _("Multiply each residual by itself.")),
            Mistake(
                _("Measured at right angles"),
                e.mse / (1 + b**2),
                _("A residual is the vertical distance to the line."),
            ),
        ],
        hint=_("Put each x into the line to get a prediction. Then subtract, square and average."),
        working=_(
            "The predictions are {predicted}, so the residuals are {residuals}. "
            "Their squares are {squares}, with a mean of {mse}.",
            predicted=listed(e.predicted),
            residuals=listed(e.residual),
            squares=listed(e.squares),
            mse=e.mse,
        ),
    )


def descended(v: Values, steps: Array) -> Line:
    """Gradient descent from the learner's line. A step closes 2 × rate of the gap to the best."""
    best, left = Line.best(v), (1 - 2 * v.rate) ** steps

    def toward(target: Array, start: Array) -> Array:
        return tidy(target + (start - target) * left, np.abs(target))

    tilt = np.where(all_equal(v.hp), v.tilt, toward(best.tilt, v.tilt))
    return Line(v, toward(best.height, v.height), tilt)


def walked(v: Values) -> Line:
    """The line after each step so far, all at once. The last one repeats to fill the array."""
    return descended(v, np.minimum(np.arange(MOST_STEPS + 1), v.steps))


def fate(rate: Array) -> str:
    return choose(
        np.where(rate < 1, rate > 0.5, 2 + (rate > 1)),
        _("Steps of this size go straight toward the lowest point."),
        _("Steps of this size go too far, but by less each time."),
        _("Steps of this size jump from side to side and never settle."),
        _("Steps of this size go too far, and by more each time."),
    )


def least_mae(v: Values) -> Line:
    """Some line with the least MAE passes through two points, so try every pair."""
    first, second = (np.minimum(rows, np.size(v.hp) - 1) for rows in PAIRS)
    run = v.hp[second] - v.hp[first]
    slopes = np.where(run == 0, 0.0, (v.mpg[second] - v.mpg[first]) / run)
    heights = v.mpg[first] - slopes * centred(v.hp)[first]
    slopes, heights = np.append(slopes, 0), np.append(heights, np.median(v.mpg))
    winner = np.argmin(Errors(v.mpg, heights[:, None] + slopes[:, None] * centred(v.hp)).mae)
    return Line(v, heights[winner], slopes[winner] * deviation(v))


def rings(best: Line, radii: Array, gaps: Array = 0) -> tuple[Array, Array]:
    """Tilts and heights. A line's MSE is the lowest plus its squared distance from the best.

    Each ring stops short of its bottom by the angle in `gaps`, to leave room for a label.
    """
    angles = np.outer(np.pi - gaps, AROUND)
    return (
        np.ravel(best.tilt + radii[:, None] * np.sin(angles)),
        np.ravel(best.height + radii[:, None] * np.cos(angles)),
    )


def stroke(
    s: Setting, fit: Line, role: str = "predicted", name: str = "", *, dash: bool = False
) -> Mark:
    """A line across a step's chart."""
    left, right = (0, 350) if s.are_cars else s.across
    return segments(
        left, fit.at(left), right, fit.at(right), role, name, width=2 if dash else 3, dash=dash
    )


def residuals(fit: Line, width: float = 2) -> Mark:
    hp = fit.cars.hp
    return segments(hp, fit.cars.mpg, hp, fit.errors.predicted, "residual", width=width)


def faint_squares(fit: Line) -> list[Mark]:
    """Cars far to the right have their squares on their left, where the chart has room."""
    cars, predicted = fit.cars, fit.errors.predicted
    far = centred(cars.hp) > 1.5 * deviation(cars)
    rightward, leftward = (
        squares(np.where(chosen, cars.hp, np.nan), cars.mpg, predicted, shade=0.14, width=0.8)
        for chosen in (~far, far)
    )
    return [rightward, replace(leftward, widen=-leftward.widen)]


def described(s: Setting, fit: Line) -> str:
    return s.say(
        "{n} {rows} and the line {line}.",
        n=fit.errors.n,
        line=fit.equation(s.scatter, s.digits + 1, s.digits),
    )


def step_chart(
    s: Setting,
    title: str,
    cars: Values,
    behind: Sequence[Part],
    in_front: Sequence[Part] = (),
    *,
    about: str,
    size: float = 8,
    up: tuple[float, float] | None = None,
) -> Chart:
    """The cars on fixed axes, so that they hold still while a line moves."""
    return Chart(
        title,
        [*behind, points(cars.hp, cars.mpg, "actual", size=size), *in_front],
        about=about,
        x=Axis(s.say("{X_axis}"), range=(0, 330) if s.are_cars and cars is s.few else s.across),
        y=Axis(s.say("{Y_axis}"), range=up or s.up),
    )


def grip(fit: Line, deviations: float, label: str) -> list[Part]:
    """A ◆ that many standard deviations from the mean hp. At 0 it lifts the line, else turns it."""
    x = np.mean(fit.cars.hp) + deviations * deviation(fit.cars)
    drag = Drag("tilt", deviations) if deviations else Drag("height")
    return [points(x, fit.at(x), "predicted", size=15), Handle(x, fit.at(x), up=drag, label=label)]


def first_line(s: Setting, v: Values) -> list[Part]:
    _, mine, middle = s.say, s.few_line(v.height), mean_of(s.few.hp)
    guide = line(
        [middle, middle, s.across[0]],
        [s.up[0], v.height, v.height],
        "baseline",
        width=1.5,
        dash=True,
    )
    chart = step_chart(
        s,
        _("{n} {rows} and a line", n=len(s.few.hp)),
        s.few,
        [guide, stroke(s, mine)],
        [
            *grip(mine, 0, _("Middle of the line")),
            labels(
                middle,
                v.height,
                _("Predicts {mpg} mpg", mpg=v.height) if s.are_cars else show(v.height, 4),
                "middle right",
                "predicted",
            ),
        ],
        about=described(s, mine),
        size=14,
    )
    said = _("At {hp} {x_unit}, the line predicts {mpg} {y_unit}.", hp=middle, mpg=v.height)
    return [chart, Note(said, formula=True)]


def three_distances(
    s: Setting,
) -> Chart:
    """One row, close up. A right angle needs equal scales, so x and y are counted in ticks."""
    _, hp_ticks, mpg_ticks = s.say, np.arange(160, 380, 20), np.arange(6, 24, 2)
    # For other data it is a sketch with blank ticks, which is mirrored if the line rises.
    x, y, gap, slope = 6.0, 6.0, 2.5, 0.8 * s.way
    if s.are_cars:
        mine = s.few_line(s.height(0))
        x = np.interp(s.few.hp[-1], hp_ticks, numbers(hp_ticks))
        y = np.interp(s.few.mpg[-1], mpg_ticks, numbers(mpg_ticks))
        gap, slope = mine.errors.residual[-1] / 2, mine.slope * 20 / 2
    outside, inside = ("middle right", "middle left")[:: -int(s.way)]
    x_ticks, y_ticks = (
        [show(one) if s.are_cars else "" for one in ticks] for ticks in (hp_ticks, mpg_ticks)
    )
    shortest = gap / (1 + slope**2)
    ends_x = x + np.array([0, gap / slope, shortest * slope])
    ends_y = y - np.array([gap, 0, shortest])
    along = np.array([-9, 9])
    return Chart(
        _("One of the {rows}, close up"),
        [
            unfitted(line(x + along, y - gap + slope * along, "predicted", width=3)),
            segments(x, y, ends_x, ends_y, "baseline", dash=True),
            points(x, y, "actual", size=17),
            labels(x, y, _("Car") if s.are_cars else _("Actual"), outside, "actual"),
            labels(x, y - gap / 2, _("Vertical"), outside),
            labels((x + ends_x[1]) / 2, y, _("Horizontal")),
            labels((x + ends_x[2]) / 2, (y + ends_y[2]) / 2, _("Shortest"), inside),
        ],
        about=_(
            "One {row} above a sloping line, joined to it by a vertical distance, a horizontal "
            "distance and the shortest distance."
        ),
        x=Axis(_("{X_axis}"), [x - 1.8 * s.way], ticks=x_ticks),
        y=Axis(_("{Y_axis}"), [y + 0.4], ticks=y_ticks),
        equal=True,
    )


def distances(s: Setting, v: Values) -> list[Part]:
    if not v.revealed:
        return [
            three_distances(
                s,
            )
        ]
    mine = s.few_line(s.height(0))
    return [
        readout(mine.errors, "mse", caption=_("the mean area of the squares"), strong=True),
        few_squares(s, s.say("{n} {rows}, with a square on each residual", n=len(s.few.hp)), mine),
    ]


def best_of_few(s: Setting, v: Values) -> list[Part]:
    title = (
        _("The least-squares line for five of the cars")
        if s.are_cars
        else _("The least-squares line")
    )
    return [few_squares(s, title, Line.best(s.few))]


def few_squares(s: Setting, title: str, fit: Line) -> Chart:
    e = fit.errors
    return step_chart(
        s,
        title,
        fit.cars,
        [squares(fit.cars.hp, e.actual, e.predicted), residuals(fit, 3.5), stroke(s, fit)],
        about=_("Squares with the areas {areas}.", areas=listed(e.squares, digits=4)),
        size=14,
    )


def by_eye(s: Setting, v: Values) -> list[Part]:
    mine = Line.own(v)
    chart = step_chart(
        s,
        _("Your line and its squares"),
        v,
        [*faint_squares(mine), residuals(mine), stroke(s, mine)],
        [*grip(mine, 0, _("Middle of the line")), *grip(mine, 2.2, _("Right end of the line"))],
        about=described(s, mine),
    )
    return [readout(mine.errors, "mse", strong=True), chart]


def best_of_all(s: Setting, v: Values) -> list[Part]:
    if not v.revealed:
        about = (
            s.say("The {rows} with more {x_name} tend to have lower {y_name}.")
            if s.way < 0
            else s.say("The {rows} with more {x_name} tend to have higher {y_name}.")
        )
        return [step_chart(s, _("Where will the best line go?"), v, [], about=about)]
    best = Line.best(v)
    layers = [*faint_squares(best), residuals(best), stroke(s, best)]
    return [
        readout(best.errors, "mse", label=_("Lowest MSE"), strong=True),
        Readout(s.say("{Rows} above"), np.sum(best.errors.residual > 0), role="actual"),
        Readout(s.say("{Rows} below"), np.sum(best.errors.residual < 0), role="actual"),
        step_chart(s, _("The least-squares line"), v, layers, about=described(s, best)),
    ]


def cancelling(s: Setting, v: Values) -> list[Part]:
    best = Line.best(v)
    fit = Line.own(v) if v.revealed else best
    e, behind, in_front = fit.errors, [residuals(fit), stroke(s, fit)], []
    title = _("The least-squares line and its residuals")
    if v.revealed:
        title = _("Another line")
        behind.append(stroke(s, best, "ink", _("Least-squares line"), dash=True))
        in_front = grip(fit, 2.2, _("Right end of the line"))
    totals = _(
        "Total above the line: +{above}. Below it: {below}.",
        above=show(np.sum(np.maximum(e.residual, 0)), 3),
        below=show(np.sum(np.minimum(e.residual, 0)), 3),
    )
    return [
        Readout(_("Sum of residuals"), fit.residual_sum, role="residual"),
        readout(e, "mse", strong=True),
        step_chart(s, title, v, behind, in_front, about=described(s, fit)),
        Note(totals, formula=True),
    ]


def two_cars(s: Setting, v: Values) -> list[Part]:
    """The prediction at one x, beside the one at a larger x. Both use the rounded equation."""
    _, (start, end), (a, b), digits = s.say, s.compared, s.rounded_line, s.digits
    first, second, more = a + b * start, tidy(a + b * v.power, abs(a)), v.power - start
    corner = line([start, v.power, v.power], [first, first, second], "ink", width=2, dash=True)
    gap, intercept = show(abs(b) * more, digits + 1), show(a, digits + 1)
    gap = _("{gap} {y_unit}", gap=gap) if s.are_cars else gap  # another unit may not fit
    change = _("{gap} less", gap=gap) if b < 0 else _("{gap} more", gap=gap)
    left, right = s.across[0], max(s.across[1], end + 1.5 * (end - start))
    # The intercept is left out of the picture if it would leave no room for the rest.
    has_zero = left - (right - left) <= 0 <= right
    across = (min(left, -(right - left) / 28), right) if has_zero else (left, right)
    heights = a + b * np.array(across)
    up = (min(heights) - 4 * s.step, max(heights) + 4 * s.step)
    tick = (across[1] - across[0]) / 41.5
    at_zero = [
        segments(-tick, a, tick, a, "ink", width=3),
        labels(
            1.5 * tick,
            a,
            _("Intercept {a}", a=intercept),
            "middle right" if b < 0 else "bottom right",
        ),
    ]
    chart = Chart(
        _("The least-squares line"),
        [
            segments(across[0], heights[0], across[1], heights[1], "predicted", width=3),
            corner,
            *(at_zero if has_zero else []),
            *when(
                more > 0,
                labels(
                    start + more / 2,
                    first,
                    _("{more} {x_unit} more", more=more),
                    "top center" if b < 0 else "bottom center",
                ),
                labels(v.power, (first + second) / 2, change, "middle right"),
            ),
            points(v.power, second, "predicted", size=15),
            Handle(v.power, second, across=Drag("power")),
        ],
        about=_("The line is {line}.", line=s.best.equation(s.scatter, digits + 1, digits)),
        x=Axis(_("{X_axis}"), range=(-15, 400) if s.are_cars else across),
        y=Axis(_("{Y_axis}"), range=(0, 35) if s.are_cars else up),
    )
    working = _(
        "At {at} {x_unit}: {a} {sign} {b} × {times} ≈ {result} {y_unit}",
        at=v.power,
        a=intercept,
        sign="−" if b < 0 else "+",
        b=show(abs(b), digits),
        times=show(v.power, bracket=True),
        result=show(second, s.y_digits),
    )
    return [chart, Note(working, formula=True)]


def to_work_out(v: Values) -> list[Part]:
    (a, b), x = SMALL_LINE, SMALL_X
    e = Errors(SMALL_Y, a + b * x)
    layers: list[Part] = [
        segments(0, a, 4, a + 4 * b, "predicted", width=3),
        points(x, e.actual, "actual", _("Actual"), size=14),
        *(labels(x[row], y, show(y), "middle left", "actual") for row, y in enumerate(e.actual)),
    ]
    notes = []
    if v.revealed:
        layers = [
            squares(x, e.actual, e.predicted),
            segments(x, e.actual, x, e.predicted, "residual", width=3.5),
            *layers,
            points(x, e.predicted, "predicted", _("Predicted")),
        ]
        notes = [Note(f"MSE = ({listed(e.squares, ' + ')}) ÷ {e.n} = {show(e.mse)}", formula=True)]
    chart = Chart(
        _("The line ŷ = {a} + {b}x", a=a, b=b),
        layers,
        about=_("At x = {x}, the actual y values are {y}.", x=listed(x), y=listed(e.actual)),
        x=Axis("x", range=(0, 4.2), whole=True),
        y=Axis("y", range=(0, 10)),
    )
    return [readout(e, "mse", strong=True, covered=not v.revealed), chart, *notes]


def small_cars(s: Setting, fit: Line, *more: Part) -> Chart:
    """The line among the cars, to go beside a second chart."""
    chart = step_chart(
        s, _("The line"), fit.cars, [stroke(s, fit)], more, about=described(s, fit), size=6
    )
    return replace(chart, y=replace(chart.y, title=s.say("{y}")), grow=0.8)


def line_and_map(s: Setting, mine: Line, *layers: Part) -> list[Part]:
    """The line among the cars, and the same line as a point on a map with these layers."""
    middle, (bottom, top), tilt = np.mean(s.data.hp), s.up, s.best.tilt
    ends = np.array([tilt - 21 * s.step, tilt + 21 * s.step, -s.way * 11 * s.step])
    slopes = ends / deviation(s.data)
    height = [
        segments(middle, bottom, middle, mine.height, "ink", width=1.5, dash=True),
        labels(middle, bottom + (top - bottom) / 8, _("Height"), "middle left"),
    ]
    chart = Chart(
        _("The map"),
        [*layers, points(mine.slope, mine.height, "predicted", _("Your line"), size=15)],
        about=_(
            "Your line has the slope {slope} and the height {height}.",
            slope=mine.slope,
            height=mine.height,
        ),
        x=Axis(_("Slope"), range=(-0.22, 0.08) if s.are_cars else (min(slopes), max(slopes))),
        y=Axis(_("Height"), range=(s.height(-24), s.height(22))),
        grow=1.2,
    )
    return [small_cars(s, mine, *height), chart]


def plain_map(s: Setting, v: Values) -> list[Part]:
    mine = Line.own(v)
    return [
        Readout(_("Slope"), mine.slope, digits=2, role="predicted"),
        Readout(_("Height"), mine.height, role="predicted"),
        *line_and_map(s, mine, replace(map_handle(mine, deviation(s.data)), up=None)),
    ]


def ringed_map(s: Setting, v: Values) -> list[Part]:
    mine, best, size = Line.own(v), s.best, deviation(s.data)
    radii = np.sqrt(s.ring_mses - best.errors.mse)
    gaps = np.arcsin(2.2 * s.step / radii)
    tilts, heights = rings(best, radii, gaps)
    in_gaps = best.height - radii * np.cos(gaps)
    parts = line_and_map(
        s,
        mine,
        line(tilts / size, heights, "square", width=1.5),
        *(
            labels(best.slope, height, show(mse), "middle center", "square")
            for height, mse in zip(in_gaps, s.ring_mses, strict=True)
        ),
        points(best.slope, best.height, "ink", _("Lowest MSE"), size=6),
        map_handle(mine, size),
    )
    return [readout(mine.errors, "mse", strong=True), *parts]


def map_handle(mine: Line, per: Array = 1) -> Handle:
    """On a map whose x is the tilt divided by `per`."""
    return Handle(
        mine.tilt / per,
        mine.height,
        up=Drag("height"),
        across=Drag("tilt", 1 / per),
        label=_("Your line on the map"),
    )


def valley(s: Setting, v: Values, reach: float) -> Chart:
    """The MSE of lines of the best height, with tilts up to `reach` times as far from the
    best as a level line is.
    """
    best, size, reach = s.best, deviation(s.data), reach * abs(s.best.tilt)

    def place(tilt: Array) -> tuple[Array, Array]:
        return tilt / size, best.errors.mse + np.square(tilt - best.tilt)

    trail, now = place(walked(v).tilt), place(descended(v, v.steps).tilt)
    under = best.errors.mse - reach**2 / 14
    return Chart(
        _("The valley of the MSE"),
        [
            line(*place(best.tilt + np.linspace(-reach, reach, 61)), "square", width=3),
            line(*trail, "predicted", width=2, dash=True),
            points(*trail, "predicted", size=8),
            points(*now, "predicted", size=17),
            labels(
                *place(v.tilt),
                _("Start"),
                "middle right" if s.way < 0 else "middle left",
                "predicted",
            ),
            labels(best.slope, under, _("Lowest MSE"), "bottom center", "square"),
        ],
        about=_(
            "A curve shaped like a U. The search is at the slope {slope}, where the MSE is {mse}.",
            slope=now[0],
            mse=now[1],
        ),
        x=Axis(_("Slope"), [-0.37 * best.slope]),
        y=Axis(_("MSE"), [under - reach**2 / 7]),
    )


def walking(s: Setting, v: Values) -> list[Part]:
    now = descended(v, v.steps)
    return [
        Readout(_("Slope"), now.slope, digits=2, role="predicted"),
        readout(now.errors, "mse", strong=True),
        small_cars(s, now),
        valley(s, v, 1.13),
        Control("steps"),
    ]


def overshooting(s: Setting, v: Values) -> list[Part]:
    length = choose(
        np.where(v.rate < 0.8, v.rate >= 0.4, 2), _("Now short"), _("Now medium"), _("Now long")
    )
    return [
        readout(Line.own(v).errors, "mse", label=_("MSE before")),
        readout(descended(v, v.steps).errors, "mse", label=_("MSE after"), strong=True),
        valley(s, v, 1.8),
        Control("rate", length),
        Note(fate(v.rate)),
    ]


def one_to_move(s: Setting, row: int, up: tuple[float, float], v: Values) -> list[Part]:
    before, now, mpg = s.best, Line.best(v), only(v.mpg, row + 1)
    chart = step_chart(
        s,
        _("The least-squares line"),
        v,
        [stroke(s, before, "ink", _("Before"), dash=True), stroke(s, now, name=_("Now"))],
        [
            points(v.hp, mpg, "actual", size=17),
            Handle(v.hp, mpg, up=Drag("mpg")),
        ],
        about=described(s, now),
        size=6,
        up=up,
    )
    return [
        Readout(_("Slope before"), before.slope, digits=2),
        Readout(_("Slope now"), now.slope, digits=2, role="predicted"),
        chart,
        Note(s.say("The large dot is at {mpg} {y_unit}.", mpg=v.mpg[row]), formula=True),
    ]


def whole_board(s: Setting, v: Values) -> list[Part]:
    words = s.scatter.unless(v.pasted == 1)
    level = Note(
        words.say("The best slope is undefined, because every {row} has the same {x_name}.")
    )
    return [
        Control("view"),
        *when(v.view == YOUR_LINE, *your_line_view(words, v)),
        *when(v.view == MAP, *map_view(words, v)),
        *when(v.view == DOWNHILL, *downhill_view(words, v)),
        *when(v.view == MOVE_CARS, *move_cars_view(words, v)),
        *when(all_equal(v.hp), level),
    ]


def cars_chart(
    words: Scatter, title: str, fit: Line, name: str, *more: Part, grow: float = 1.4
) -> Chart:
    _, cars, e = words.say, fit.cars, fit.errors
    place = numbers(cars.hp)
    row = _("{Row} {number}", number=place)
    if words.names:
        row = either(cars.pasted == 1, row, choose(place - 1, *words.names))
    hover = _(
        "{name}: {hp} {x_unit}, {mpg} {y_unit}", name=row, hp=show(cars.hp), mpg=show(cars.mpg)
    )
    return Chart(
        title,
        [
            *map(unfitted, faint_squares(fit)),
            unfitted(residuals(fit, 1.5)),
            fit.drawn("predicted", name),
            points(cars.hp, cars.mpg, "actual", _("Actual"), size=8, hover=hover),
            *more,
        ],
        about=_(
            "{n} {rows} and the line {line}, whose MSE is {mse}.",
            n=e.n,
            line=fit.equation(words),
            mse=show(e.mse),
        ),
        x=Axis(_("{X_axis}"), [np.max(cars.hp) + deviation(cars) / 2]),
        # Room for the best line keeps the axes still while other lines move.
        y=Axis(_("{Y_axis}"), [Line.best(cars).errors.predicted]),
        grow=grow,
    )


def grips(mine: Line) -> list[Part]:
    """The middle of the line lifts it, and its two ends turn it."""
    along = np.mean(mine.cars.hp) + np.linspace(-1.2, 2.6, 20) * deviation(mine.cars)
    return [
        Handle(along, mine.at(along), up=Drag("height"), extra=True),
        *grip(mine, -1.2, _("Left end of the line")),
        *grip(mine, 0, _("Middle of the line")),
        *grip(mine, 2.2, _("Right end of the line")),
    ]


def mse_of(
    words: Scatter, fit: Line, label: str, *, strong: bool = True, caption: str = ""
) -> Readout:
    return readout(
        fit.errors,
        "mse",
        words.say("{y_unit}"),
        label=label,
        caption=caption,
        digits=7,
        strong=strong,
    )


def your_line_view(words: Scatter, v: Values) -> list[Part]:
    mine, best, locked = Line.own(v), Line.best(v), v.locked == 1
    extras = [
        *when(~locked, *grips(mine)),
        *when(locked, best.drawn("ink", _("Least squares"), dash=True)),
    ]
    above = plural(
        "{count} of {n} {rows} lies above that line",
        "{count} of {n} {rows} lie above that line",
        np.sum(best.errors.residual > 0),
        n=np.size(v.hp),
        rows=words.say("{rows}"),
    )
    return [
        *when(
            ~locked,
            Tip(_("Drag the middle ◆ to move the line, and an outer one to turn it.")),
            Button(_("Lock my line and show the best"), {"locked": 1}),
        ),
        *when(
            locked,
            Tip(_("How close did you get?")),
            Button(_("Hide the best and try again"), {"locked": 0}),
        ),
        mse_of(words, mine, _("Your MSE")),
        Readout(_("Sum of your residuals"), mine.residual_sum, words.say("{y_unit}")),
        *when(locked, mse_of(words, best, _("Lowest MSE"), strong=False, caption=above)),
        cars_chart(words, _("Make the squares as small as you can"), mine, _("Your line"), *extras),
        Note(_("Your line: {line}", line=mine.equation(words)), formula=True),
        *when(locked, Note(_("Least squares: {line}", line=best.equation(words)), formula=True)),
    ]


def contour_map(words: Scatter, mine: Line, *more: Part) -> Chart:
    cars, best = mine.cars, Line.best(mine.cars)
    unit = np.where(all_equal(cars.mpg), 1.0, np.sqrt(variance(cars.mpg))) / 3
    named = np.arange(1, 5) * unit
    contours = [
        unfitted(line(*rings(best, np.arange(1, 8) * unit), "square", _("Same MSE"), width=1)),
        labels(
            best.tilt, best.height - named, show(best.errors.mse + named**2, 3), "bottom center"
        ),
    ]
    return Chart(
        _("The map of MSE"),
        [
            *when(~all_equal(cars.hp), *contours),
            points(best.tilt, best.height, "ink", _("Lowest"), size=7),
            *more,
            points(mine.tilt, mine.height, "predicted", _("Your line"), size=15),
            map_handle(mine),
        ],
        about=_(
            "Your line is at tilt {tilt} and height {height}. "
            "MSE is lowest at tilt {best_tilt} and height {best_height}.",
            tilt=mine.tilt,
            height=mine.height,
            best_tilt=best.tilt,
            best_height=best.height,
        ),
        x=Axis(
            words.say("Tilt: the line's rise over {hp} {x_unit}", hp=deviation(cars)),
            [best.tilt - 4 * unit, best.tilt + 4 * unit],
        ),
        y=Axis(
            words.say("Height: {y} at the mean {x}"),
            [best.height - 4.2 * unit, best.height + 4 * unit],
        ),
        equal=True,
    )


def map_view(words: Scatter, v: Values) -> list[Part]:
    mine = Line.own(v)
    return [
        Tip(_("Your line is one ◆ on the map. Drag it toward the centre.")),
        mse_of(words, mine, _("Your MSE")),
        mse_of(words, Line.best(v), _("Lowest MSE"), strong=False),
        cars_chart(words, _("Your line"), mine, _("Your line"), *grips(mine)),
        contour_map(words, mine),
        Note(_("Your line: {line}", line=mine.equation(words)), formula=True),
    ]


def downhill_view(words: Scatter, v: Values) -> list[Part]:
    now, walk = descended(v, v.steps), walked(v)
    trail = [
        line(walk.tilt, walk.height, "residual", width=2),
        points(walk.tilt, walk.height, "residual", size=6),
        points(now.tilt, now.height, "residual", _("Now"), size=12),
    ]
    return [
        Tip(_("Step downhill from your line. Then try a step size above 1.")),
        Button(_("Take a step"), {"steps": v.steps + 1}),
        Control("steps"),
        Control("rate"),
        mse_of(words, now, _("MSE now")),
        mse_of(words, Line.best(v), _("Lowest MSE"), strong=False),
        cars_chart(words, _("The line at step {step}", step=v.steps), now, _("Line now")),
        contour_map(words, Line.own(v), *map(unfitted, trail)),
        Note(f"{now.equation(words)}. {fate(v.rate)}", formula=True),
    ]


def move_cars_view(words: Scatter, v: Values) -> list[Part]:
    best, robust, both = Line.best(v), least_mae(v), v.lines == 1
    extras = [
        *when(both, robust.drawn("rival", _("Least MAE"), dash=True)),
        Handle(v.hp, v.mpg, up=Drag("mpg"), across=Drag("hp")),
    ]
    lowest_mae = Readout(
        _("Lowest MAE"), robust.errors.mae, words.say("{y_unit}, on the dashed line"), digits=6
    )
    return [
        Tip(words.say("Drag one {row} at the far right, then one in the middle.")),
        Control("lines"),
        mse_of(words, best, _("Lowest MSE")),
        readout(best.errors, "mae", words.say("{y_unit}"), label=_("Its MAE"), digits=6),
        *when(both, lowest_mae),
        cars_chart(
            words,
            words.say("The best line follows the {rows}"),
            best,
            _("Least squares"),
            *extras,
            grow=2,
        ),
        Table(["hp", "mpg"], {_("Residual"): show(best.errors.residual, 3)}, grow=1.1),
        Note(_("Least squares: {line}", line=best.equation(words)), formula=True),
    ]


def idea(s: Setting, v: Values) -> list[str]:
    _ = s.scatter.unless(v.pasted == 1).say
    mine, best = show(Line.own(v).errors.mse, 7), Line.best(v)
    if all_equal(v.hp):
        result = _("Your {rows} all have the same {x_name}, so no one slope is best.")
    elif v.locked or v.view != YOUR_LINE:
        result = _(
            "The best line has $a$ = {a} and $b$ = {b}. "
            "Its MSE is **{lowest}**, and yours is {mine}.",
            a=show(best.intercept, 6),
            b=show(best.slope),
            lowest=show(best.errors.mse, 7),
            mine=mine,
        )
    else:
        result = _("Your line has an MSE of **{mine}**. Lock it to see the best one.", mine=mine)
    return [
        _(
            r"A line predicts $\hat y = a + b\,x$, where $x$ is the {x_name}. The "
            "[intercept](#intercept) $a$ is the prediction at 0 {x_unit}. "
            "The [slope](#slope) $b$ is the "
            "difference between the predictions for two {rows} whose $x$ differs by 1. The "
            "[least-squares](#least-squares) line is the one with the lowest MSE."
        ),
        result,
        _(
            "A [residual](#residual) is measured vertically, because the line predicts {y}. The "
            "best line's residuals add up to zero. So do those of every line that passes through "
            "the mean {x} and the mean {y}, whatever its slope."
        ),
        _(
            "[Gradient descent](#gradient-descent) finds the steepest way down the map, takes a "
            "step, and repeats. Its steps get shorter as the ground gets flatter. If the step "
            "size is too large, each step ends higher than the last, and we say that the search "
            "*diverges*. For a straight line there is also an exact formula, which the code uses."
        ),
        _(
            "The map's *tilt* is how much the line rises over one standard deviation of {x}. "
            "Counting {x} in standard deviations from its mean is called *standardising*, and it "
            "makes the rings round. With plain {x}, the valley would be long and narrow, and the "
            "search would be very slow."
        ),
        _(
            "Any {row} with unusual {x_name} has high [leverage](#leverage): "
            "it can turn the line "
            "far more than a typical {row} can. The score matters too. "
            "The line with the lowest MAE "
            "is usually a different line, and the last tab can show both."
        ),
    ]


def code(example: Example, v: Values) -> list[Snippet]:
    s = scatter_of(example)  # afresh, so that its words are in the language of the code
    are_cars = not example.predictor
    mine = descended(v, v.steps) if v.view == DOWNHILL else Line.own(v)
    label = _("MSE now") if v.view == DOWNHILL else _("Your MSE")
    x, y = ("hp", "mpg") if are_cars and not v.pasted else ("x", "y")
    names = "" if are_cars or v.pasted else s.say("x is the {x}, and y is the {y}.")
    formula = f"{y} ~ {x}"
    steps = [
        Step("mine", f"a + b * {x}", f"a + b * {x}", f"a+b*@{x}"),
        replace(metric("mse", mine.errors, label, actual=y, predicted="mine"), comment=names),
        Step(
            "fit", f"lm({formula})", f"smf.ols('{formula}', {{'{y}': {y}, '{x}': {x}}}).fit()", ""
        ),
        Step("best", "fitted(fit)", "fit.fittedvalues", f"FORECAST(@{x},{y},{x})"),
        Print(_("Intercept"), "coef(fit)[1]", "fit.params['Intercept']", f"INTERCEPT({y},{x})"),
        Print(_("Slope"), "coef(fit)[2]", f"fit.params['{x}']", f"SLOPE({y},{x})"),
        metric("mse", Line.best(v).errors, _("Lowest MSE"), actual=y, predicted="best"),
    ]
    data = {x: v.hp, y: v.mpg, "a": mine.intercept, "b": mine.slope}
    return snippets(data, steps[:2] if all_equal(v.hp) else steps, STATSMODELS)


def practice(dice: Dice) -> Calculation:
    x, a, b = np.arange(1, 5), dice.pick(range(1, 7)), dice.pick([2, 3, 4])
    return by_hand("line", x, a + b * x + dice.several([-3, -2, -1, 1, 2, 4], 4), a, b)
