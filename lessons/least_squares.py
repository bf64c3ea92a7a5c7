"""Lesson 4: find the best line."""

from dataclasses import dataclass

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
    choose,
    either,
    labels,
    line,
    points,
    readout,
    segments,
    show,
    squares,
    unfitted,
    when,
)
from course import Calculation, Dice, Goal, Lesson, Mistake, MultipleChoice, Question, right, wrong
from course.datasets import CARS, CARS_CREDIT
from course.houses import listed
from course.snippets import STATSMODELS, Print, Snippet, Step, metric, snippets
from metrics.formulas import Array, Errors, all_equal, best_line, centred, variance

YOUR_LINE, MAP, DOWNHILL, MOVE_CARS = range(4)
HP, MPG = CARS["hp"].to_numpy(float), CARS["mpg"].to_numpy(float)
PAIRS = np.triu_indices(len(CARS), 1)
MOST_STEPS = 30
CIRCLE = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)

QUESTION = """
So far the predictions were handed to you. Now make them: one straight line that predicts a car's
miles per gallon (mpg) from its horsepower (hp). **Which line is best, and how does a computer
find it?**
"""

PREDICT = MultipleChoice(
    "best",
    "What is special about the line with the lowest MSE?",
    [
        wrong("through", "It hits the most points.", "It need not pass through a single one."),
        wrong("split", "It splits the points evenly.", "Far points pull harder than near ones."),
        right(
            "neither",
            "Neither need be true.",
            "All that counts is the total area of the squares.",
        ),
    ],
)


@dataclass
class Line:
    """A line, by its height at the mean hp and its rise over one standard deviation of hp."""

    v: Values
    height: Array
    tilt: Array

    @classmethod
    def best(cls, v: Values) -> "Line":
        return cls(v, np.mean(v.mpg), best_line(v.hp, v.mpg)[1] * deviation(v))

    def at(self, hp: Array) -> Array:
        return self.height + self.slope * (hp - np.mean(self.v.hp))

    @property
    def slope(self) -> Array:
        return self.tilt / deviation(self.v)

    @property
    def errors(self) -> Errors:
        return Errors(self.v.mpg, self.at(self.v.hp))

    def drawn(self, role: str, name: str, *, dash: bool = False) -> Part:
        left, right = (np.mean(self.v.hp) + side * 9 * deviation(self.v) for side in (-1, 1))
        return unfitted(segments(left, self.at(left), right, self.at(right), role, name, dash=dash))

    def equation(self) -> str:
        sign = either(self.slope < 0, "−", "+")
        return f"mpg = {self.at(0):.6} {sign} {np.abs(self.slope)} × hp"


def deviation(v: Values) -> Array:
    return np.where(all_equal(v.hp), 1.0, np.sqrt(variance(v.hp)))


def descended(v: Values, steps: Array) -> Line:
    """Gradient descent from the learner's line. A step closes 2 × rate of the gap to the best."""
    best, left = Line.best(v), (1 - 2 * v.rate) ** steps
    tilt = np.where(all_equal(v.hp), v.tilt, best.tilt + (v.tilt - best.tilt) * left)
    return Line(v, best.height + (v.height - best.height) * left, tilt)


def least_mae(v: Values) -> Line:
    """Some line with the least MAE passes through two points, so try every pair."""
    first, second = PAIRS
    run = v.hp[second] - v.hp[first]
    slopes = np.where(run == 0, 0.0, (v.mpg[second] - v.mpg[first]) / run)
    heights = v.mpg[first] - slopes * centred(v.hp)[first]
    slopes, heights = np.append(slopes, 0), np.append(heights, np.median(v.mpg))
    winner = np.argmin(Errors(v.mpg, heights[:, None] + slopes[:, None] * centred(v.hp)).mae)
    return Line(v, heights[winner], slopes[winner] * deviation(v))


def scene(v: Values) -> list[Part]:
    level = Note("The best slope is undefined, because every car has the same horsepower.")
    return [
        Control("view"),
        *when(v.view == YOUR_LINE, *your_line_view(v)),
        *when(v.view == MAP, *map_view(v)),
        *when(v.view == DOWNHILL, *downhill_view(v)),
        *when(v.view == MOVE_CARS, *move_cars_view(v)),
        *when(all_equal(v.hp), level),
    ]


def cars_chart(title: str, fit: Line, name: str, *more: Part, grow: float = 1.4) -> Chart:
    v, e = fit.v, fit.errors
    best = Line.best(
        v
    ).errors  # room for this line's squares keeps the axes still while others move
    car = choose(np.cumsum(np.ones_like(v.hp)) - 1, *CARS["model"])
    return Chart(
        title,
        [
            unfitted(squares(v.hp, v.mpg, e.predicted, shade=0.14, width=0.8)),
            unfitted(segments(v.hp, v.mpg, v.hp, e.predicted, "residual", width=1.5)),
            fit.drawn("predicted", name),
            points(v.hp, v.mpg, "actual", "Car", size=8, hover=f"{car}: {v.hp} hp, {v.mpg} mpg"),
            *more,
        ],
        about=f"{e.n} cars and the line {fit.equation()}, whose MSE is {e.mse}.",
        x=Axis("Horsepower", [np.max(v.hp) + deviation(v) / 2]),
        y=Axis("Miles per gallon", [best.predicted]),
        grow=grow,
    )


def grips(mine: Line) -> list[Part]:
    """The middle of the line lifts it, and its two ends turn it."""
    middle, size = np.mean(mine.v.hp), deviation(mine.v)
    parts: list[Part] = []
    for z, label in (
        (-1.2, "Left end of the line"),
        (0, "Middle of the line"),
        (2.2, "Right end of the line"),
    ):
        x, drag = middle + z * size, Drag("tilt", z) if z else Drag("height")
        parts += [
            points(x, mine.at(x), "predicted", size=15),
            Handle(x, mine.at(x), up=drag, label=label),
        ]
    along = middle + np.linspace(-1.2, 2.6, 20) * size
    return [Handle(along, mine.at(along), up=Drag("height"), extra=True), *parts]


def your_line_view(v: Values) -> list[Part]:
    mine, best, locked = Line(v, v.height, v.tilt), Line.best(v), v.locked == 1
    extras = [
        *when(~locked, *grips(mine)),
        *when(locked, best.drawn("ink", "Least squares", dash=True)),
    ]
    above = np.sum(best.errors.residual > 0)
    return [
        *when(
            ~locked,
            Tip("Drag the middle ◆ to move the line, and an outer one to turn it."),
            Button("Lock my line and show the best", {"locked": 1}),
        ),
        *when(
            locked,
            Tip("How close did you get?"),
            Button("Hide the best and try again", {"locked": 0}),
        ),
        readout(mine.errors, "mse", "mpg", label="Your MSE", digits=7, strong=True),
        Readout("Sum of your residuals", mine.errors.bias * mine.errors.n, "mpg"),
        *when(
            locked,
            Readout(
                "Lowest MSE",
                best.errors.mse,
                f"{above} of {len(CARS)} cars lie above that line",
                digits=7,
            ),
        ),
        cars_chart("Make the squares as small as you can", mine, "Your line", *extras),
        Note(
            f"Your line: {mine.equation()}" + either(locked, f". Least squares: {best.equation()}"),
            formula=True,
        ),
    ]


def contour_map(mine: Line, *more: Part) -> Chart:
    """On standardised hp, MSE is its minimum plus the squared distance from the best line."""
    best = Line.best(mine.v)
    unit = np.where(all_equal(mine.v.mpg), 1.0, np.sqrt(variance(mine.v.mpg))) / 3
    radii = np.arange(1, 8) * unit
    tilts = np.ravel(best.tilt + radii[:, None] * np.cos(CIRCLE))
    heights = np.ravel(best.height + radii[:, None] * np.sin(CIRCLE))
    named = radii[np.arange(4)]
    rings = [
        unfitted(line(tilts, heights, "square", "Same MSE", width=1)),
        labels(best.tilt, best.height - named, f"{best.errors.mse + named**2:.3}", "bottom center"),
    ]
    return Chart(
        "The map of MSE",
        [
            *when(~all_equal(mine.v.hp), *rings),
            points(best.tilt, best.height, "ink", "Lowest", size=7),
            *more,
            points(mine.tilt, mine.height, "predicted", "Your line", size=15),
            Handle(
                mine.tilt,
                mine.height,
                up=Drag("height"),
                across=Drag("tilt"),
                label="Your line on the map",
            ),
        ],
        about=f"Your line is at tilt {mine.tilt} and height {mine.height}. "
        f"MSE is lowest at tilt {best.tilt} and height {best.height}.",
        x=Axis(
            "Tilt: mpg per standard deviation of hp", [best.tilt - 4 * unit, best.tilt + 4 * unit]
        ),
        y=Axis("Height: mpg at the mean hp", [best.height - 4.2 * unit, best.height + 4 * unit]),
        equal=True,
    )


def map_view(v: Values) -> list[Part]:
    mine = Line(v, v.height, v.tilt)
    return [
        Tip("Your line is one ◆ on the map. Drag it toward the centre."),
        readout(mine.errors, "mse", "mpg", label="Your MSE", digits=7, strong=True),
        Readout("Lowest MSE", Line.best(v).errors.mse, "(mpg)²", digits=7),
        cars_chart("Your line", mine, "Your line", *grips(mine)),
        contour_map(mine),
        Note(f"Your line: {mine.equation()}", formula=True),
    ]


def downhill_view(v: Values) -> list[Part]:
    now, walk = descended(v, v.steps), descended(v, np.minimum(np.arange(MOST_STEPS + 1), v.steps))
    trail = [
        line(walk.tilt, walk.height, "residual", width=2),
        points(walk.tilt, walk.height, "residual", size=6),
        points(now.tilt, now.height, "residual", "Now", size=12),
    ]
    fate = choose(
        np.where(v.rate < 1, v.rate > 0.5, 2 + (v.rate > 1)),
        "Steps of this size head straight for the lowest point.",
        "Steps of this size overshoot, but by less each time.",
        "Steps of this size jump to and fro for ever.",
        "Steps of this size overshoot by more each time: the walk diverges.",
    )
    return [
        Tip("Step downhill from your line. Then try a step size above 1."),
        Button("Take a step", {"steps": v.steps + 1}),
        Control("steps"),
        Control("rate"),
        readout(now.errors, "mse", "mpg", label="MSE now", digits=7, strong=True),
        Readout("Lowest MSE", Line.best(v).errors.mse, "(mpg)²", digits=7),
        cars_chart(f"The line at step {v.steps}", now, "Line now"),
        contour_map(Line(v, v.height, v.tilt), *map(unfitted, trail)),
        Note(f"{now.equation()}. {fate}", formula=True),
    ]


def move_cars_view(v: Values) -> list[Part]:
    best, robust, both = Line.best(v), least_mae(v), v.lines == 1
    extras = [
        *when(both, robust.drawn("rival", "Least MAE", dash=True)),
        Handle(v.hp, v.mpg, up=Drag("mpg"), across=Drag("hp")),
    ]
    return [
        Tip("Drag a car at the far right, then one in the middle."),
        Control("lines"),
        readout(best.errors, "mse", "mpg", label="Lowest MSE", digits=7, strong=True),
        readout(best.errors, "mae", "mpg", label="Its MAE", digits=6),
        *when(both, Readout("Lowest MAE", robust.errors.mae, "mpg, on the dashed line", digits=6)),
        cars_chart("The best line follows the cars", best, "Least squares", *extras, grow=2),
        Table(["hp", "mpg"], {"Residual": f"{best.errors.residual:.3}"}, grow=1.1),
        Note(f"Least squares: {best.equation()}", formula=True),
    ]


def idea(v: Values) -> list[str]:
    mine, best = Line(v, v.height, v.tilt).errors, Line.best(v)
    if all_equal(v.hp):
        result = "Your cars all have the same horsepower, so no one slope is best."
    elif v.locked or v.view != YOUR_LINE:
        result = (
            f"The best line has $a$ = {show(best.at(0), 6)} and $b$ = {show(best.slope)}. "
            f"Its MSE is **{show(best.errors.mse, 7)}**, and yours is {show(mine.mse, 7)}."
        )
    else:
        result = f"Your line has an MSE of **{show(mine.mse, 7)}**. Lock it to see the best one."
    return [
        "**The *least-squares* line is the one with the lowest MSE.** Any line predicts",
        "$$\n\\hat{y} = a + b\\,x\n$$",
        "where $x$ is the horsepower, the *intercept* $a$ is the prediction at 0 hp, and the "
        f"*slope* $b$ is what each hp adds. {result}",
        "**Misses are measured straight up and down**, not at right angles to the line, because "
        "it is mpg that we predict. The best line's residuals add up to zero. But so do those of "
        "every line through the mean hp and mean mpg, however badly it is tilted.",
        "**A computer can walk downhill.** *Gradient descent* finds the steepest way down the map, "
        "takes a step, and repeats. Too long a step overshoots, and can end up higher each time. "
        "The map is round because hp is *standardised*: counted in standard deviations from its "
        "mean. With plain hp, it would be a long, narrow valley where the walk stalls.",
        "**Far-out points have *leverage*.** A car with unusual horsepower can turn the line far "
        "more than a typical car can. The metric matters too: MAE usually picks another line.",
    ]


def by_hand(id: str, x: Array, y: Array, a: float, b: float) -> Calculation:
    e = Errors(y, a + b * x)
    return Calculation(
        id,
        f"A line predicts y = {show(a)} + {show(b)}x. At x = {listed(x)}, the actual y values "
        f"are {listed(y)}. What is the line's MSE?",
        answer=e.mse,
        mistakes=[
            Mistake("Forgot to divide", e.sse, "That is the sum of the squares."),
            Mistake(
                "Forgot the intercept", Errors(y, b * x).mse, f"Add {show(a)} to each prediction."
            ),
            Mistake("Forgot to square", e.mae, "That is the MAE."),
            Mistake("Measured at right angles", e.mse / (1 + b**2), "Misses are vertical."),
        ],
        hint="Put each x into the line to get a prediction. Then subtract, square and average.",
        working=f"The predictions are {listed(e.predicted)}, so the residuals are "
        f"{listed(e.residual)}. Their squares average {show(e.mse)}.",
    )


def original_cars(v: Values) -> bool:
    return np.array_equal(v.hp, HP) and np.array_equal(v.mpg, MPG)


CHECKS: list[Question] = [
    Goal(
        "close",
        "Leave the cars where they are, and get your own line's MSE below 15.",
        met=lambda v: original_cars(v) and Line(v, v.height, v.tilt).errors.mse < 15,
        reached_by={"height": 20, "tilt": -4.5},
        hint="Lower the middle ◆ until the residuals add up to about zero. Then turn the line.",
        solution="You have done by eye what least squares does exactly.",
    ),
    MultipleChoice(
        "zero-sum",
        "A line's residuals add up to zero. Must it be the least-squares line?",
        [
            wrong(
                "yes",
                "Yes, only the best line does that.",
                "Turn a line about its middle: the sum stays put.",
            ),
            right("no", "No, many lines do that.", "So does every line through the two means."),
            wrong(
                "never",
                "No, the best line never does that.",
                "The best line's residuals do add up to zero.",
            ),
        ],
        example={"height": np.mean(MPG), "tilt": 2},
    ),
    MultipleChoice(
        "direction",
        "Which distance from a point to the line gets squared?",
        [
            wrong("shortest", "The shortest one, at right angles.", "That would mix hp with mpg."),
            wrong(
                "across", "The horizontal one.", "That is a miss in hp, but the line predicts mpg."
            ),
            right("vertical", "The vertical one.", "It is the actual mpg minus the predicted mpg."),
        ],
    ),
    Goal(
        "leverage",
        "Move just one car, so that the least-squares line slopes upward.",
        start={"view": MOVE_CARS},
        met=lambda v: np.sum((v.hp != HP) | (v.mpg != MPG)) == 1 and Line.best(v).slope > 0,
        reached_by={"hp": np.where(HP == 335, 600, HP), "mpg": np.where(HP == 335, 60, MPG)},
        hint="Drag the most powerful car up and to the right. Let go, so that the axes make room, "
        "and drag it again.",
        solution="One car with enough leverage outvotes all the others.",
    ),
    by_hand("by-hand", np.array([1, 2, 3]), np.array([4, 3, 9]), 1, 2),
]


def code(v: Values) -> list[Snippet]:
    mine = descended(v, v.steps) if v.view == DOWNHILL else Line(v, v.height, v.tilt)
    names = {"actual": "mpg", "predicted": "best"}
    steps = [
        Step("mine", "a + b * hp", "a + b * hp", "a+b*@hp"),
        metric(
            "mse",
            mine.errors,
            "MSE now" if v.view == DOWNHILL else "Your MSE",
            actual="mpg",
            predicted="mine",
        ),
        Step("fit", "lm(mpg ~ hp)", "smf.ols('mpg ~ hp', {'mpg': mpg, 'hp': hp}).fit()", ""),
        Step("best", "fitted(fit)", "fit.fittedvalues", "FORECAST(@hp,mpg,hp)"),
        Print("Intercept", "coef(fit)[1]", "fit.params['Intercept']", "INTERCEPT(mpg,hp)"),
        Print("Slope", "coef(fit)[2]", "fit.params['hp']", "SLOPE(mpg,hp)"),
        metric("mse", Line.best(v).errors, "Lowest MSE", **names),
    ]
    data = {"hp": v.hp, "mpg": v.mpg, "a": mine.at(0), "b": mine.slope}
    return snippets(data, steps[:2] if all_equal(v.hp) else steps, STATSMODELS)


def practice(dice: Dice) -> Calculation:
    x, a, b = np.arange(1, 5), dice.pick(range(1, 7)), dice.pick([2, 3, 4])
    return by_hand("line", x, a + b * x + dice.several([-3, -2, -1, 1, 2, 4], 4), a, b)


page = Lesson(
    path="least-squares",
    number=4,
    menu="Least squares",
    title="Least squares: find the best line",
    objectives=[
        "Say what the least-squares line makes smallest.",
        "Describe gradient descent, and what leverage does to a line.",
    ],
    misconceptions=[
        "The best line passes through the most points, or splits them evenly.",
        "Any line whose residuals add up to zero is best.",
        "Distance is measured at right angles to the line.",
    ],
    question=QUESTION,
    predict=PREDICT,
    board=Board(
        {
            "view": Choice("Show", "Your line", "The map", "Downhill", "Move the cars"),
            "hp": Column("hp", HP),
            "mpg": Column("mpg", MPG),
            "height": Number("Height", 24, step=0.1),
            "tilt": Number("Tilt", -1, step=0.05),
            "locked": Choice("Your line", "Free", "Locked"),
            "steps": Number("Steps", 0, 0, MOST_STEPS, 1),
            "rate": Number("Step size", 0.15, 0.05, 1.1, 0.05),
            "lines": Choice("Lines", "Least squares", "And least MAE"),
        },
        scene,
        Rows("Car", list(CARS["model"])),
    ),
    idea=idea,
    checks=CHECKS,
    code=code,
    practice=practice,
    credit=CARS_CREDIT,
)
