"""Least squares: find the best line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    Rows,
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
from course.datasets import CARS, CARS_CREDIT
from course.row_charts import numbers, only
from course.snippets import STATSMODELS, Print, Snippet, Step, metric, snippets
from metrics.formulas import (
    Array,
    Errors,
    all_equal,
    beats,
    best_line,
    centred,
    tidy,
    variance,
    without_rounding,
)

YOUR_LINE, MAP, DOWNHILL, MOVE_CARS = range(4)
HP, MPG = CARS["hp"].to_numpy(float), CARS["mpg"].to_numpy(float)
ALL_CARS = Values(hp=HP, mpg=MPG)
# Far enough apart for each square to be seen, with a round mean of 150 hp.
FEW_ROWS = [19, 2, 10, 14, 28]
FEW_CARS = Values(hp=HP[FEW_ROWS], mpg=MPG[FEW_ROWS])
FEW_SLOPE = -0.08
TYPICAL_CAR, FAR_CAR = int(np.argmin(np.abs(centred(HP)))), int(np.argmax(HP))
SMALL_X, SMALL_Y, SMALL_LINE = np.array([1, 2, 3]), np.array([4, 3, 9]), (1, 2)
RING_MSES = np.array([20, 50, 100])
PAIRS = np.triu_indices(len(CARS), 1)
MOST_STEPS = 30
AROUND = np.append(np.linspace(-1, 1, 49), np.nan)  # a ring, from its bottom to its bottom


def lesson(example: Example) -> Lesson:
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
                _("The way of fitting that makes the squared residuals as small as can be."),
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
                    _("Show"), _("Your line"), _("The map"), _("Downhill"), _("Move the cars")
                ),
                "hp": Column(_("hp"), HP),
                "mpg": Column(_("mpg"), MPG),
                "height": Number(_("Height"), 24, step=0.1),
                "tilt": Number(_("Tilt"), -1, step=0.05),
                "locked": Choice(_("Your line"), _("Free"), _("Locked")),
                "steps": Number(_("Steps"), 0, 0, MOST_STEPS, 1),
                "rate": Number(_("Step size"), 0.15, 0.05, 1.1, 0.05),
                "lines": Choice(_("Lines"), _("Least squares"), _("And least MAE")),
            },
            whole_board,
            Rows(_("Car"), list(CARS["model"])),
        ),
        steps=steps(),
        idea=idea,
        code=code,
        practice=practice,
        credit=_(CARS_CREDIT),
    )


def steps() -> list[LessonStep]:
    best = Line.best(ALL_CARS)
    level = {"height": best.height, "tilt": 0}
    in_view = {
        "height": Number(_("Height"), 20, 14, 28, 0.5),
        "tilt": Number(_("Tilt"), -1, -8, 4, 0.1),
    }
    everyones_line = Crowd(["height", "tilt"], lambda v: readout(Line.own(v).errors, "mse"))
    movable = {"mpg": Column(_("mpg"), MPG, 5, 85, 0.5)}

    def lifting(row: int) -> dict[str, Array]:
        return {"mpg": np.where(numbers(MPG) == row + 1, 75, MPG)}

    return [
        LessonStep(
            "line",
            _("A line that makes predictions"),
            _(
                "Each [●](#actual) is a car. **Horsepower** (hp) is the power of its engine. "
                "**Miles per gallon** (mpg) is how far it travels on one gallon of fuel.\n\n"
                "The [line](#prediction) is a [model](#model): it predicts mpg from hp. "
                "At first, its predictions are too high."
            ),
            Task(
                Try(
                    "lower",
                    _("Drag the [◆](#prediction) down to about 20 mpg."),
                    conditions=lambda v: {_("The ◆ is near 20 mpg"): np.abs(v.height - 20) <= 3},
                    reached_by={"height": 20},
                    solution=_(
                        "Now the line is closer to the cars. Adjusting a model to suit the data "
                        "is called [fitting](#fit) it."
                    ),
                ),
                first_line,
                inputs={"height": Number(_("Height"), 30, 16, 32, 0.5)},
            ),
        ),
        LessonStep(
            "distance",
            _("How far is a car from the line?"),
            _(
                "To score the line, we need each car's [residual](#residual). Then we can "
                "[square](#square) the residuals and take their mean, the [MSE](#mse).\n\n"
                "Remember that the line predicts miles per gallon."
            ),
            Task(
                MultipleChoice(
                    "direction",
                    _("Which distance from a car to the line is the residual that we square?"),
                    [
                        wrong(
                            "shortest",
                            _("The shortest one, at right angles to the line."),
                            _("That distance mixes hp with mpg. We need the error in mpg alone."),
                        ),
                        right(
                            "vertical",
                            _("The vertical one."),
                            _(
                                "It is the actual mpg minus the predicted mpg. The picture now "
                                "shows all five squares."
                            ),
                        ),
                        wrong(
                            "across",
                            _("The horizontal one."),
                            _("That is a difference in hp. But the line predicts mpg."),
                        ),
                    ],
                ),
                distances,
            ),
        ),
        LessonStep(
            "squares",
            _("Make the squares small"),
            _(
                "Here are {n} cars, each with its [square](#square). A better line has less "
                "square area in total, and so a lower [MSE](#mse).\n\n"
                "The [◆](#prediction) in the middle moves the line up and down. "
                "The [◆](#prediction) on the right turns it.",
                n=len(HP),
            ),
            Task(
                Goal(
                    "close",
                    _("Turn the line until its MSE is below 15."),
                    conditions=lambda v: {_("The MSE is below 15"): Line.own(v).errors.mse < 15},
                    reached_by={"tilt": -4.5},
                    hint=_(
                        "Keep the middle ◆ at about 20 mpg. Drag the ◆ on the right down to "
                        "about 10 mpg."
                    ),
                    solution=_("Some squares grew, but the total area became much smaller."),
                ),
                by_eye,
                inputs=in_view,
                crowd=everyones_line,
            ),
        ),
        LessonStep(
            "best",
            _("The best line of all"),
            _(
                "Of all the lines that we could draw through these cars, one has the lowest "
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
                            _("It passes through as many cars as possible."),
                            _("Here it does not pass exactly through any car."),
                        ),
                        wrong(
                            "split",
                            _("It has as many cars above it as below it."),
                            _(
                                "Here {above} cars are above it, and {below} are below.",
                                above=np.sum(best.errors.residual > 0),
                                below=np.sum(best.errors.residual < 0),
                            ),
                        ),
                        right(
                            "neither",
                            _("Neither of these."),
                            _("Only the total area of the squares matters."),
                        ),
                    ],
                ),
                best_of_all,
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
                cancelling,
                start={"height": best.height, "tilt": 2},
                inputs=in_view,
                text=_(
                    "Cars above the line have positive [residuals](#residual), and cars below it "
                    "have negative ones. For the least-squares line, they add up to exactly 0."
                ),
            ),
        ),
        LessonStep(
            "equation",
            _("The line as an equation"),
            _(
                "With rounded numbers, the least-squares line is:\n\n**{equation}**\n\n"
                "The [intercept](#intercept), {intercept}, is the prediction at 0 hp. "
                "The [slope](#slope), {slope}, says how steep the line is. "
                "A negative slope goes down to the right.",
                equation=best.equation(3, 2),
                intercept=best.intercept,
                slope=show(best.slope, 2),
            ),
            Task(
                Try(
                    "compare",
                    _("Drag the [◆](#prediction) right, to 200 hp."),
                    conditions=lambda v: {_("The ◆ is at 200 hp"): v.power == 200},
                    reached_by={"power": 200},
                    solution=_(
                        "With 100 hp more, the line predicts 100 × {slope} = {less} mpg less. "
                        "Power may not be the only cause: powerful cars are often heavier too.",
                        less=show(-100 * best.slope, 2),
                        slope=show(-best.slope, 2),
                    ),
                ),
                two_cars,
                inputs={"power": Number(_("Horsepower"), 100, 100, 200, 25)},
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
                hp=show(np.mean(HP), 3),
            ),
            Task(
                Try(
                    "turn",
                    _("Drag the [◆](#prediction) left, until the slope is below 0."),
                    conditions=lambda v: {_("The slope is below 0"): v.tilt < 0},
                    reached_by={"tilt": -2},
                    solution=_(
                        "The line turned around its middle, so its height stayed the same. "
                        "Each point on the map gives a different line."
                    ),
                ),
                plain_map,
                start={"height": 26, "tilt": 2},
                inputs=in_view,
            ),
            Task(
                Try(
                    "centre",
                    _("Drag the [◆](#prediction) down and left, into the smallest ring."),
                    conditions=lambda v: {
                        _("The ◆ is in the smallest ring"): Line.own(v).errors.mse < RING_MSES[0]
                    },
                    reached_by={"height": 20, "tilt": -4.5},
                    solution=_(
                        "Your line is now close to the cars. "
                        "The centre of the rings gives the least-squares line."
                    ),
                ),
                ringed_map,
                start={"height": 26, "tilt": -1},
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
                height=show(best.height, 3),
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
                walking,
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
                overshooting,
                start={**level, "steps": 3},
                text=_(
                    "Here [gradient descent](#gradient-descent) takes 3 steps, and ends at the "
                    "large [◆](#prediction). It takes longer steps where the curve is steeper.\n\n"
                    "The slider makes all the steps longer."
                ),
            ),
        ),
        LessonStep(
            "leverage",
            _("Can one car turn the line?"),
            _(
                "Suppose that someone types one car's mpg wrongly. The "
                "[least-squares](#least-squares) line is fitted again, so it moves.\n\n"
                "First try a car with typical horsepower, in the middle of the others."
            ),
            Task(
                Try(
                    "typical",
                    _("Drag the large [●](#actual) up to 70 mpg or more."),
                    conditions=lambda v: {
                        _("The car is at 70 mpg or more"): v.mpg[TYPICAL_CAR] >= 70
                    },
                    reached_by=lifting(TYPICAL_CAR),
                    solution=_("The line rises a little, but its slope is almost the same."),
                ),
                lambda v: one_to_move(v, TYPICAL_CAR),
                inputs=movable,
            ),
            Task(
                Goal(
                    "leverage",
                    _("Drag just that one car upward, until the line's slope is above 0."),
                    conditions=lambda v: {
                        _("One car has moved"): np.sum((v.hp != HP) | (v.mpg != MPG)) == 1,
                        _("The slope is above 0"): Line.best(v).slope > 0,
                    },
                    reached_by=lifting(FAR_CAR),
                    hint=_("Drag the large ● straight up, to 70 mpg or more."),
                    solution=_(
                        "One car has reversed the slope. A car with unusual horsepower has high "
                        "[leverage](#leverage): it can turn the line far more than a typical car."
                    ),
                ),
                lambda v: one_to_move(v, FAR_CAR),
                inputs=movable,
                text=_(
                    "Now the large [●](#actual) is the car with the most horsepower. "
                    "It is far to the right of the others."
                ),
            ),
        ),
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
            Task(None, best_of_few),
        ),
    ]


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


@dataclass
class Line:
    """A line, by its height at the mean hp and its rise over one standard deviation of hp."""

    cars: Values
    height: Array
    tilt: Array

    @classmethod
    def own(cls, v: Values) -> "Line":
        """The learner's line."""
        return cls(v, v.height, v.tilt)

    @classmethod
    def best(cls, cars: Values) -> "Line":
        size, tilt = np.max(np.abs(cars.mpg)), best_line(cars.hp, cars.mpg)[1] * deviation(cars)
        return cls(cars, tidy(np.mean(cars.mpg), size), tidy(tilt, size))

    def at(self, hp: Array) -> Array:
        return self.height + self.slope * (hp - np.mean(self.cars.hp))

    @property
    def slope(self) -> Array:
        return self.tilt / deviation(self.cars)

    @property
    def intercept(self) -> Array:
        return tidy(self.at(0), self.scale)

    @property
    def scale(self) -> Array:
        """The size of the numbers that a prediction is computed from, which sets its rounding."""
        return np.abs(self.height) + np.abs(self.slope) * np.max(np.abs(self.cars.hp))

    @property
    def errors(self) -> Errors:
        mpg = self.cars.mpg
        return Errors(mpg, without_rounding(mpg, self.at(self.cars.hp), self.scale))

    def drawn(self, role: str, name: str, *, dash: bool = False) -> Part:
        """Long enough to cross the whole chart, wherever the cars are."""
        left, right = (np.mean(self.cars.hp) + side * 9 * deviation(self.cars) for side in (-1, 1))
        return unfitted(segments(left, self.at(left), right, self.at(right), role, name, dash=dash))

    def equation(self, intercept_digits: int = 6, slope_digits: int = 5) -> str:
        return _(
            "mpg = {intercept} {sign} {slope} × hp",
            intercept=show(self.intercept, intercept_digits),
            sign=either(self.slope < 0, "−", "+"),
            slope=show(np.abs(self.slope), slope_digits),
        )


def deviation(cars: Values) -> Array:
    return np.where(all_equal(cars.hp), 1.0, np.sqrt(variance(cars.hp)))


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
    first, second = PAIRS
    run = v.hp[second] - v.hp[first]
    slopes = np.where(run == 0, 0.0, (v.mpg[second] - v.mpg[first]) / run)
    heights = v.mpg[first] - slopes * centred(v.hp)[first]
    slopes, heights = np.append(slopes, 0), np.append(heights, np.median(v.mpg))
    winner = np.argmin(Errors(v.mpg, heights[:, None] + slopes[:, None] * centred(v.hp)).mae)
    return Line(v, heights[winner], slopes[winner] * deviation(v))


def few_line(height: Array) -> Line:
    return Line(FEW_CARS, height, FEW_SLOPE * deviation(FEW_CARS))


def rings(best: Line, radii: Array, gaps: Array = 0) -> tuple[Array, Array]:
    """Tilts and heights. A line's MSE is the lowest plus its squared distance from the best.

    Each ring stops short of its bottom by the angle in `gaps`, to leave room for a label.
    """
    angles = np.outer(np.pi - gaps, AROUND)
    return (
        np.ravel(best.tilt + radii[:, None] * np.sin(angles)),
        np.ravel(best.height + radii[:, None] * np.cos(angles)),
    )


def stroke(fit: Line, role: str = "predicted", name: str = "", *, dash: bool = False) -> Mark:
    """A line across a step's chart."""
    return segments(0, fit.at(0), 350, fit.at(350), role, name, width=2 if dash else 3, dash=dash)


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


def described(fit: Line) -> str:
    return _("{n} cars and the line {line}.", n=fit.errors.n, line=fit.equation(3, 2))


def step_chart(
    title: str,
    cars: Values,
    behind: Sequence[Part],
    in_front: Sequence[Part] = (),
    *,
    about: str,
    size: float = 8,
    right_edge: float = 420,
    top: float = 40,
) -> Chart:
    """The cars on fixed axes, so that they hold still while a line moves."""
    return Chart(
        title,
        [*behind, points(cars.hp, cars.mpg, "actual", size=size), *in_front],
        about=about,
        x=Axis(_("Horsepower (hp)"), range=(0, right_edge)),
        y=Axis(_("Miles per gallon"), range=(0, top)),
    )


def grip(fit: Line, deviations: float, label: str) -> list[Part]:
    """A ◆ that many standard deviations from the mean hp. At 0 it lifts the line, else turns it."""
    x = np.mean(fit.cars.hp) + deviations * deviation(fit.cars)
    drag = Drag("tilt", deviations) if deviations else Drag("height")
    return [points(x, fit.at(x), "predicted", size=15), Handle(x, fit.at(x), up=drag, label=label)]


def first_line(v: Values) -> list[Part]:
    mine, middle = few_line(v.height), np.mean(FEW_CARS.hp)
    guide = line([middle, middle, 0], [0, v.height, v.height], "baseline", width=1.5, dash=True)
    chart = step_chart(
        _("Five cars and a line"),
        FEW_CARS,
        [guide, stroke(mine)],
        [
            *grip(mine, 0, _("Middle of the line")),
            labels(
                middle, v.height, _("Predicts {mpg} mpg", mpg=v.height), "middle right", "predicted"
            ),
        ],
        about=described(mine),
        size=14,
        right_edge=330,
    )
    said = _("For a car with {hp} hp, the line predicts {mpg} mpg.", hp=middle, mpg=v.height)
    return [chart, Note(said, formula=True)]


def three_distances() -> Chart:
    """One car, close up. A right angle needs equal scales, so x and y are counted in ticks."""
    mine = few_line(20)
    hp_ticks, mpg_ticks = np.arange(160, 380, 20), np.arange(6, 24, 2)
    x = np.interp(FEW_CARS.hp[-1], hp_ticks, numbers(hp_ticks))
    y = np.interp(FEW_CARS.mpg[-1], mpg_ticks, numbers(mpg_ticks))
    gap, slope = mine.errors.residual[-1] / 2, mine.slope * 20 / 2
    shortest = gap / (1 + slope**2)
    ends_x = x + np.array([0, gap / slope, shortest * slope])
    ends_y = y - np.array([gap, 0, shortest])
    along = np.array([-9, 9])
    return Chart(
        _("One of the cars, close up"),
        [
            unfitted(line(x + along, y - gap + slope * along, "predicted", width=3)),
            segments(x, y, ends_x, ends_y, "baseline", dash=True),
            points(x, y, "actual", size=17),
            labels(x, y, _("Car"), "middle right", "actual"),
            labels(x, y - gap / 2, _("Vertical"), "middle right"),
            labels((x + ends_x[1]) / 2, y, _("Horizontal")),
            labels((x + ends_x[2]) / 2, (y + ends_y[2]) / 2, _("Shortest"), "middle left"),
        ],
        about=_(
            "A car above a falling line, joined to it by a vertical distance, a horizontal "
            "distance and the shortest distance."
        ),
        x=Axis(_("Horsepower (hp)"), [x + 1.8], ticks=[show(hp) for hp in hp_ticks]),
        y=Axis(_("Miles per gallon"), [y + 0.4], ticks=[show(mpg) for mpg in mpg_ticks]),
        equal=True,
    )


def distances(v: Values) -> list[Part]:
    if not v.revealed:
        return [three_distances()]
    mine = few_line(20)
    return [
        readout(mine.errors, "mse", caption=_("the mean area of the squares"), strong=True),
        few_squares(_("Five cars, with a square on each residual"), mine),
    ]


def best_of_few(v: Values) -> list[Part]:
    return [few_squares(_("The least-squares line for five of the cars"), Line.best(FEW_CARS))]


def few_squares(title: str, fit: Line) -> Chart:
    e = fit.errors
    return step_chart(
        title,
        fit.cars,
        [squares(fit.cars.hp, e.actual, e.predicted), residuals(fit, 3.5), stroke(fit)],
        about=_("Five squares, with the areas {areas}.", areas=listed(e.squares, digits=4)),
        size=14,
        right_edge=330,
    )


def by_eye(v: Values) -> list[Part]:
    mine = Line.own(v)
    chart = step_chart(
        _("Your line and its squares"),
        v,
        [*faint_squares(mine), residuals(mine), stroke(mine)],
        [*grip(mine, 0, _("Middle of the line")), *grip(mine, 2.2, _("Right end of the line"))],
        about=described(mine),
    )
    return [readout(mine.errors, "mse", strong=True), chart]


def best_of_all(v: Values) -> list[Part]:
    if not v.revealed:
        about = _("The cars with more horsepower mostly travel fewer miles per gallon.")
        return [step_chart(_("Where will the best line go?"), v, [], about=about)]
    best = Line.best(v)
    layers = [*faint_squares(best), residuals(best), stroke(best)]
    return [
        readout(best.errors, "mse", label=_("Lowest MSE"), strong=True),
        Readout(_("Cars above"), np.sum(best.errors.residual > 0), role="actual"),
        Readout(_("Cars below"), np.sum(best.errors.residual < 0), role="actual"),
        step_chart(_("The least-squares line"), v, layers, about=described(best)),
    ]


def cancelling(v: Values) -> list[Part]:
    best = Line.best(v)
    fit = Line.own(v) if v.revealed else best
    e, behind, in_front = fit.errors, [residuals(fit), stroke(fit)], []
    title = _("The least-squares line and its residuals")
    if v.revealed:
        title = _("Another line")
        behind.append(stroke(best, "ink", _("Least-squares line"), dash=True))
        in_front = grip(fit, 2.2, _("Right end of the line"))
    totals = _(
        "Total above the line: +{above}. Below it: {below}.",
        above=show(np.sum(np.maximum(e.residual, 0)), 3),
        below=show(np.sum(np.minimum(e.residual, 0)), 3),
    )
    return [
        Readout(_("Sum of residuals"), e.bias * e.n, role="residual"),
        readout(e, "mse", strong=True),
        step_chart(title, v, behind, in_front, about=described(fit)),
        Note(totals, formula=True),
    ]


def two_cars(v: Values) -> list[Part]:
    """The prediction at 100 hp, beside the one for a more powerful car."""
    best = Line.best(v)
    first, second, more = best.at(100), best.at(v.power), v.power - 100
    corner = line([100, v.power, v.power], [first, first, second], "ink", width=2, dash=True)
    less = _("{mpg} mpg less", mpg=show(first - second, 2))
    chart = Chart(
        _("The least-squares line"),
        [
            stroke(best),
            corner,
            segments(-10, best.intercept, 10, best.intercept, "ink", width=3),
            labels(15, best.intercept, _("Intercept {a}", a=best.intercept), "middle right"),
            *when(
                more > 0,
                labels(100 + more / 2, first, _("{hp} hp more", hp=more)),
                labels(v.power, (first + second) / 2, less, "middle right"),
            ),
            points(v.power, second, "predicted", size=15),
            Handle(v.power, second, across=Drag("power")),
        ],
        about=_("The line predicts {a} mpg at 0 hp, and falls to the right.", a=best.intercept),
        x=Axis(_("Horsepower (hp)"), range=(-15, 400)),
        y=Axis(_("Miles per gallon"), range=(0, 35)),
    )
    working = _(
        "At {hp} hp: {a} − {b} × {hp} ≈ {mpg} mpg",
        hp=v.power,
        a=best.intercept,
        b=show(-best.slope, 2),
        mpg=show(second, 3),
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


def small_cars(fit: Line, *more: Part) -> Chart:
    """The line among the cars, to go beside a second chart."""
    chart = step_chart(_("The line"), fit.cars, [stroke(fit)], more, about=described(fit), size=6)
    return replace(chart, y=replace(chart.y, title=_("mpg")), grow=0.8)


def line_and_map(mine: Line, *layers: Part) -> list[Part]:
    """The line among the cars, and the same line as a point on a map with these layers."""
    middle = np.mean(HP)
    height = [
        segments(middle, 0, middle, mine.height, "ink", width=1.5, dash=True),
        labels(middle, 5, _("Height"), "middle left"),
    ]
    chart = Chart(
        _("The map"),
        [*layers, points(mine.slope, mine.height, "predicted", _("Your line"), size=15)],
        about=_(
            "Your line has the slope {slope} and the height {height}.",
            slope=mine.slope,
            height=mine.height,
        ),
        x=Axis(_("Slope"), range=(-0.22, 0.08)),
        y=Axis(_("Height"), range=(8, 31)),
        grow=1.2,
    )
    return [small_cars(mine, *height), chart]


def plain_map(v: Values) -> list[Part]:
    mine = Line.own(v)
    return [
        Readout(_("Slope"), mine.slope, digits=2, role="predicted"),
        Readout(_("Height"), mine.height, role="predicted"),
        *line_and_map(mine, replace(map_handle(mine, deviation(ALL_CARS)), up=None)),
    ]


def ringed_map(v: Values) -> list[Part]:
    mine, best, size = Line.own(v), Line.best(ALL_CARS), deviation(ALL_CARS)
    radii = np.sqrt(RING_MSES - best.errors.mse)
    gaps = np.arcsin(1.1 / radii)
    tilts, heights = rings(best, radii, gaps)
    in_gaps = best.height - radii * np.cos(gaps)
    parts = line_and_map(
        mine,
        line(tilts / size, heights, "square", width=1.5),
        *(
            labels(best.slope, height, show(mse), "middle center", "square")
            for height, mse in zip(in_gaps, RING_MSES, strict=True)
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


def valley(v: Values, reach: float) -> Chart:
    """The MSE of lines of the best height, with tilts up to `reach` from the best."""
    best, size = Line.best(ALL_CARS), deviation(ALL_CARS)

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
            labels(*place(v.tilt), _("Start"), "middle right", "predicted"),
            labels(best.slope, under, _("Lowest MSE"), "bottom center", "square"),
        ],
        about=_(
            "A curve shaped like a U. The search is at the slope {slope}, where the MSE is {mse}.",
            slope=now[0],
            mse=now[1],
        ),
        x=Axis(_("Slope"), [0.025]),
        y=Axis(_("MSE"), [under - reach**2 / 7]),
    )


def walking(v: Values) -> list[Part]:
    now = descended(v, v.steps)
    return [
        Readout(_("Slope"), now.slope, digits=2, role="predicted"),
        readout(now.errors, "mse", strong=True),
        small_cars(now),
        valley(v, 5.2),
        Control("steps"),
    ]


def overshooting(v: Values) -> list[Part]:
    length = choose(
        np.where(v.rate < 0.8, v.rate >= 0.4, 2), _("Now short"), _("Now medium"), _("Now long")
    )
    return [
        readout(Line.own(v).errors, "mse", label=_("MSE before")),
        readout(descended(v, v.steps).errors, "mse", label=_("MSE after"), strong=True),
        valley(v, 8.3),
        Control("rate", length),
        Note(fate(v.rate)),
    ]


def one_to_move(v: Values, row: int) -> list[Part]:
    before, now, mpg = Line.best(ALL_CARS), Line.best(v), only(v.mpg, row + 1)
    chart = step_chart(
        _("The least-squares line"),
        v,
        [stroke(before, "ink", _("Before"), dash=True), stroke(now, name=_("Now"))],
        [
            points(v.hp, mpg, "actual", size=17),
            Handle(v.hp, mpg, up=Drag("mpg")),
        ],
        about=described(now),
        size=6,
        top=100,
    )
    return [
        Readout(_("Slope before"), before.slope, digits=2),
        Readout(_("Slope now"), now.slope, digits=2, role="predicted"),
        chart,
        Note(_("The large dot is at {mpg} mpg.", mpg=v.mpg[row]), formula=True),
    ]


def whole_board(v: Values) -> list[Part]:
    level = Note(_("The best slope is undefined, because every car has the same horsepower."))
    return [
        Control("view"),
        *when(v.view == YOUR_LINE, *your_line_view(v)),
        *when(v.view == MAP, *map_view(v)),
        *when(v.view == DOWNHILL, *downhill_view(v)),
        *when(v.view == MOVE_CARS, *move_cars_view(v)),
        *when(all_equal(v.hp), level),
    ]


def cars_chart(title: str, fit: Line, name: str, *more: Part, grow: float = 1.4) -> Chart:
    cars, e = fit.cars, fit.errors
    car = choose(numbers(cars.hp) - 1, *CARS["model"])
    hover = _("{car}: {hp} hp, {mpg} mpg", car=car, hp=show(cars.hp), mpg=show(cars.mpg))
    return Chart(
        title,
        [
            *map(unfitted, faint_squares(fit)),
            unfitted(residuals(fit, 1.5)),
            fit.drawn("predicted", name),
            points(cars.hp, cars.mpg, "actual", _("Car"), size=8, hover=hover),
            *more,
        ],
        about=_(
            "{n} cars and the line {line}, whose MSE is {mse}.",
            n=e.n,
            line=fit.equation(),
            mse=show(e.mse),
        ),
        x=Axis(_("Horsepower"), [np.max(cars.hp) + deviation(cars) / 2]),
        # Room for the best line keeps the axes still while other lines move.
        y=Axis(_("Miles per gallon"), [Line.best(cars).errors.predicted]),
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


def mse_of(fit: Line, label: str, *, strong: bool = True, caption: str = "") -> Readout:
    return readout(
        fit.errors, "mse", _("mpg"), label=label, caption=caption, digits=7, strong=strong
    )


def your_line_view(v: Values) -> list[Part]:
    mine, best, locked = Line.own(v), Line.best(v), v.locked == 1
    extras = [
        *when(~locked, *grips(mine)),
        *when(locked, best.drawn("ink", _("Least squares"), dash=True)),
    ]
    above = plural(
        "{count} of {n} cars lies above that line",
        "{count} of {n} cars lie above that line",
        np.sum(best.errors.residual > 0),
        n=len(CARS),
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
        mse_of(mine, _("Your MSE")),
        Readout(_("Sum of your residuals"), mine.errors.bias * mine.errors.n, _("mpg")),
        *when(locked, mse_of(best, _("Lowest MSE"), strong=False, caption=above)),
        cars_chart(_("Make the squares as small as you can"), mine, _("Your line"), *extras),
        Note(_("Your line: {line}", line=mine.equation()), formula=True),
        *when(locked, Note(_("Least squares: {line}", line=best.equation()), formula=True)),
    ]


def contour_map(mine: Line, *more: Part) -> Chart:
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
            _("Tilt: the line's rise over {hp} hp", hp=deviation(cars)),
            [best.tilt - 4 * unit, best.tilt + 4 * unit],
        ),
        y=Axis(_("Height: mpg at the mean hp"), [best.height - 4.2 * unit, best.height + 4 * unit]),
        equal=True,
    )


def map_view(v: Values) -> list[Part]:
    mine = Line.own(v)
    return [
        Tip(_("Your line is one ◆ on the map. Drag it toward the centre.")),
        mse_of(mine, _("Your MSE")),
        mse_of(Line.best(v), _("Lowest MSE"), strong=False),
        cars_chart(_("Your line"), mine, _("Your line"), *grips(mine)),
        contour_map(mine),
        Note(_("Your line: {line}", line=mine.equation()), formula=True),
    ]


def downhill_view(v: Values) -> list[Part]:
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
        mse_of(now, _("MSE now")),
        mse_of(Line.best(v), _("Lowest MSE"), strong=False),
        cars_chart(_("The line at step {step}", step=v.steps), now, _("Line now")),
        contour_map(Line.own(v), *map(unfitted, trail)),
        Note(f"{now.equation()}. {fate(v.rate)}", formula=True),
    ]


def move_cars_view(v: Values) -> list[Part]:
    best, robust, both = Line.best(v), least_mae(v), v.lines == 1
    extras = [
        *when(both, robust.drawn("rival", _("Least MAE"), dash=True)),
        Handle(v.hp, v.mpg, up=Drag("mpg"), across=Drag("hp")),
    ]
    lowest_mae = Readout(_("Lowest MAE"), robust.errors.mae, _("mpg, on the dashed line"), digits=6)
    return [
        Tip(_("Drag a car at the far right, then one in the middle.")),
        Control("lines"),
        mse_of(best, _("Lowest MSE")),
        readout(best.errors, "mae", _("mpg"), label=_("Its MAE"), digits=6),
        *when(both, lowest_mae),
        cars_chart(_("The best line follows the cars"), best, _("Least squares"), *extras, grow=2),
        Table(["hp", "mpg"], {_("Residual"): show(best.errors.residual, 3)}, grow=1.1),
        Note(_("Least squares: {line}", line=best.equation()), formula=True),
    ]


def idea(v: Values) -> list[str]:
    mine, best = show(Line.own(v).errors.mse, 7), Line.best(v)
    if all_equal(v.hp):
        result = _("Your cars all have the same horsepower, so no one slope is best.")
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
            r"A line predicts $\hat{y} = a + b\,x$, where $x$ is the horsepower. The "
            "[intercept](#intercept) $a$ is the prediction at 0 hp. The [slope](#slope) $b$ is the "
            "difference between the predictions for two cars that are 1 hp apart. The "
            "[least-squares](#least-squares) line is the one with the lowest MSE."
        ),
        result,
        _(
            "A [residual](#residual) is measured vertically, because the line predicts mpg. The "
            "best line's residuals add up to zero. So do those of every line that passes through "
            "the mean hp and the mean mpg, whatever its slope."
        ),
        _(
            "[Gradient descent](#gradient-descent) finds the steepest way down the map, takes a "
            "step, and repeats. Its steps get shorter as the ground gets flatter. If the step "
            "size is too large, each step ends higher than the last, and we say that the search "
            "*diverges*. For a straight line there is also an exact formula, which the code uses."
        ),
        _(
            "The map's *tilt* is how much the line rises over one standard deviation of hp. "
            "Counting hp in standard deviations from its mean is called *standardising*, and it "
            "makes the rings round. With plain hp, the valley would be long and narrow, and the "
            "search would be very slow."
        ),
        _(
            "A car with unusual horsepower has high [leverage](#leverage): it can turn the line "
            "far more than a typical car can. The score matters too. The line with the lowest MAE "
            "is usually a different line, and “Move the cars” can show both."
        ),
    ]


def code(v: Values) -> list[Snippet]:
    mine = descended(v, v.steps) if v.view == DOWNHILL else Line.own(v)
    label = _("MSE now") if v.view == DOWNHILL else _("Your MSE")
    steps = [
        Step("mine", "a + b * hp", "a + b * hp", "a+b*@hp"),
        metric("mse", mine.errors, label, actual="mpg", predicted="mine"),
        Step("fit", "lm(mpg ~ hp)", "smf.ols('mpg ~ hp', {'mpg': mpg, 'hp': hp}).fit()", ""),
        Step("best", "fitted(fit)", "fit.fittedvalues", "FORECAST(@hp,mpg,hp)"),
        Print(_("Intercept"), "coef(fit)[1]", "fit.params['Intercept']", "INTERCEPT(mpg,hp)"),
        Print(_("Slope"), "coef(fit)[2]", "fit.params['hp']", "SLOPE(mpg,hp)"),
        metric("mse", Line.best(v).errors, _("Lowest MSE"), actual="mpg", predicted="best"),
    ]
    data = {"hp": v.hp, "mpg": v.mpg, "a": mine.intercept, "b": mine.slope}
    return snippets(data, steps[:2] if all_equal(v.hp) else steps, STATSMODELS)


def practice(dice: Dice) -> Calculation:
    x, a, b = np.arange(1, 5), dice.pick(range(1, 7)), dice.pick([2, 3, 4])
    return by_hand("line", x, a + b * x + dice.several([-3, -2, -1, 1, 2, 4], 4), a, b)
