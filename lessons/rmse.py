"""Lesson 2: back to real units."""

import numpy as np

from board import (
    Axis,
    Board,
    Chart,
    Choice,
    Control,
    Drag,
    Grid,
    Handle,
    Note,
    Number,
    Part,
    Readout,
    Table,
    Tip,
    Values,
    bars,
    boxes,
    labels,
    line,
    readout,
    segments,
    show,
    unfitted,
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
    houses,
    right,
    wrong,
)
from course.datasets import MADE_UP
from course.houses import START, UNIT, listed
from course.snippets import Print, Snippet, Step, metric, snippets
from metrics import METRICS
from metrics.formulas import Array, Errors

SIDE, UNITS, SHIFT = range(3)

QUESTION = f"""
The five houses began with an MSE of {show(START.mse)}. But {show(START.mse)} *what*? Squaring
dollars gives square dollars, which nobody can picture.
**How do we get back to a miss in real money?**
"""

PREDICT = MultipleChoice(
    "root",
    "Take the square root of the MSE. How does it compare with the average size of a miss?",
    [
        wrong("same", "Always the same.", "Misses of 1 and 7 average 4, but the root of MSE is 5."),
        wrong("smaller", "Never larger.", "Squaring gives the big misses more weight, not less."),
        right("larger", "Never smaller.", "They are equal only if every miss is the same size."),
    ],
)


def equal_misses(e: Errors) -> Array:
    return np.abs(e.rmse - e.mae) <= 1e-12 * e.rmse


def scene(v: Values) -> list[Part]:
    return [
        Control("view"),
        *when(v.view == SIDE, *side_view(v)),
        *when(v.view == UNITS, *units_view(v)),
        *when(v.view == SHIFT, *shift_view(v)),
    ]


def side_view(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    house, size, end = houses.numbers(v.actual), np.abs(e.residual), e.n + 0.6
    below = np.where(e.residual < 0, e.residual, np.nan)
    misses = Chart(
        "The size of each miss",
        [
            boxes(house - 0.275, below, house + 0.275, 0, "residual", shade=0, width=1, dash=True),
            bars(house, size, "residual", across=0.55),
            segments(0.4, e.rmse, end, e.rmse, "square", "RMSE"),
            segments(0.4, e.mae, end, e.mae, "ink", "MAE", dash=True),
            *houses.dots(house, e.residual, "residual", "Residual"),
            Handle(house, e.residual, up=Drag("predicted", -1)),
        ],
        about=f"Misses of size {size:;, }. MAE is {e.mae} and RMSE is {e.rmse}.",
        x=houses.axis(house),
        y=Axis(UNIT.capitalize(), [np.max(size) * 1.1]),
    )
    room = np.where(e.rmse > 0, e.rmse * 1.35, 1)
    square = Chart(
        "RMSE is the side of the mean square",
        [
            boxes(0, 0, e.rmse, e.rmse, "square", "Side = RMSE", shade=0.3, width=3),
            boxes(0, 0, e.mae, e.mae, "ink", "Side = MAE", shade=0, dash=True),
            labels(e.rmse / 2, e.rmse * 1.03, f"Area = MSE = {e.mse}"),
        ],
        about=f"A square of area {e.mse} and side {e.rmse}, around one of side {e.mae}.",
        x=Axis(UNIT.capitalize(), [room]),
        y=Axis(include=[room], ticks=[]),
        equal=True,
    )
    return [
        Tip("Drag a ●. Its bar drops the minus sign. Can the two lines cross?"),
        readout(e, "mse", UNIT),
        readout(e, "rmse", UNIT, strong=True),
        readout(e, "mae", caption=f"{UNIT}: the average miss"),
        misses,
        square,
        Table(["actual", "predicted"], {"Size of miss": f"{size}"}, {"Mean": [f"{e.mae}"]}),
        Note(f"RMSE = √{e.mse} = {e.rmse}. MAE = ({size:; + }) ÷ {e.n} = {e.mae}", formula=True),
    ]


def units_view(v: Values) -> list[Part]:
    scale, unit = houses.in_unit(v.unit)
    before, e = Errors(v.actual, v.predicted), Errors(v.actual * scale, v.predicted * scale)
    rows: list[list[str | Readout]] = [
        [
            METRICS[key].label,
            Readout("", readout(before, key).value),
            f"× {scale ** METRICS[key].power:.7}",
            Readout("", readout(e, key).value),
        ]
        for key in ("mae", "rmse", "mse", "r2")
    ]
    return [
        Tip("Switch the unit. Which scores change, and by how much?"),
        Control("unit"),
        *(readout(e, key, unit) for key in ("mse", "rmse", "mae")),
        readout(e, "r2", caption="no unit; see lesson 5"),
        houses.price_chart(v, "The same houses", scale=scale, unit=unit),
        Grid("What the switch does", ["Score", "Before", "Factor", "After"], rows),
        Note("The model is no better or worse. R² divides one area by another, so units cancel."),
    ]


def shift_view(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted + v.shift)
    house, end = houses.numbers(v.actual), e.n + 0.65
    residuals = Chart(
        "Residuals around their mean",
        [
            segments(house, e.bias, house, e.residual, "residual", width=1.5),
            segments(0.4, e.bias, end + 0.3, e.bias, "predicted", "Mean residual"),
            *houses.dots(house, e.residual, "residual", "Residual"),
            *houses.dots(end, e.bias, "predicted", ""),
            Handle(end, e.bias, up=Drag("shift", -1), label="Mean residual line"),
            Handle(house, e.bias, up=Drag("shift", -1), extra=True),
        ],
        about=f"Residuals {e.residual:;, }, whose mean is {e.bias}.",
        x=houses.axis(house),
        y=Axis(UNIT.capitalize(), [-2 * e.rmse, 2 * e.rmse]),
    )
    # Pythagoras: squares on the two short sides of a right triangle, and on the long one.
    a, b = np.abs(e.bias), np.sqrt(e.spread)
    tilted = line(path(a, 0, b, a + b, a), path(0, b, a + b, a, 0), "square", "MSE", width=3)
    tilted.trace |= {"fill": "toself", "fillcolor": "square/0.3"}
    triangle = Chart(
        "Variance + (mean residual)² = MSE",
        [
            boxes(-b, 0, 0, b, "residual", "Variance"),
            boxes(0, -a, a, 0, "predicted", "(Mean residual)²", dash=True),
            unfitted(tilted),
            *when(b > 0, labels(-b / 2, b / 2, f"{e.spread}", "middle center")),
            labels((a + b) / 2, (a + b) / 2, f"{e.mse}", "middle center"),
            *when(a > b / 4, labels(a / 2, -a / 2, f"{a**2}", "middle center")),
        ],
        about=f"Squares of area {e.spread} and {a**2} add up to one of area {e.mse}.",
        x=Axis(include=[a + b * 1.6], ticks=[]),
        y=Axis(include=[a + b * 1.6, -b * 0.8], ticks=[]),
        equal=True,
    )
    return [
        Tip("Drag the ◆ to shift every prediction at once. Which square stays the same?"),
        Readout("Mean residual", e.bias, UNIT),
        Readout("Variance", e.spread, "how spread out the residuals are"),
        readout(e, "mse", UNIT, strong=True),
        readout(e, "rmse", UNIT),
        residuals,
        triangle,
        Table(
            ["actual", "predicted"],
            {"Shifted": f"{e.predicted}", "Residual": f"{e.residual}"},
            grow=1.15,
        ),
        Note(
            f"Shifted by {v.shift}: MSE = variance + (mean residual)² = "
            f"{e.spread} + {e.bias:(}² = {e.mse}",
            formula=True,
        ),
    ]


def path(*corners: Array) -> Array:
    return np.ravel(np.column_stack(corners))


def on_screen(v: Values) -> tuple[Errors, str]:
    """The errors that the open tab shows, and their unit."""
    scale, unit = houses.in_unit(v.unit * (v.view == UNITS))
    return Errors(v.actual * scale, (v.predicted + v.shift * (v.view == SHIFT)) * scale), unit


def idea(v: Values) -> list[str]:
    e, unit = on_screen(v)
    bias = f"({show(e.bias)})" if e.bias < 0 else show(e.bias)
    misses = (
        "all the same size, so the two agree" if equal_misses(e) else "uneven, so MAE is smaller"
    )
    return [
        "**MSE is an area. The side of that square is a length.** That side is the "
        "*root mean squared error*, and it has the same unit as the prices.",
        f"$$\n\\mathrm{{RMSE}} = {METRICS['rmse'].formula} \\qquad "
        f"\\mathrm{{MAE}} = {METRICS['mae'].formula}\n$$",
        f"Your MSE is {show(e.mse)} ({unit})², so your RMSE is **{show(e.rmse)}** {unit}. "
        "Going from thousands to dollars multiplies RMSE by 1,000, and MSE by 1,000².",
        "**RMSE is not the average miss.** That is the *mean absolute error*, MAE, here "
        f"**{show(e.mae)}**. The upright strokes in its formula drop each minus sign. MAE is never "
        f"more than RMSE. Your misses are {misses}.",
        "**MSE has two parts.** The mean residual, or *bias*, says how far the predictions are "
        "off as a group. The *variance* is the mean squared distance of the residuals from that "
        "mean, dividing by $n$. "
        f"MSE = variance + bias², here {show(e.spread)} + {bias}² = {show(e.mse)}.",
        "The square root of the variance is the residuals' *standard deviation*, here "
        f"{show(np.sqrt(e.spread))}. It equals RMSE only when the bias is zero.",
    ]


def by_hand(id: str, residuals: Array) -> Calculation:
    e = Errors(residuals, 0)
    return Calculation(
        id,
        f"A model's residuals are {listed(residuals)}. What is its RMSE? Two decimals are enough.",
        answer=e.rmse,
        mistakes=[
            Mistake("Forgot the square root", e.mse, "That is the MSE. Take its root."),
            Mistake("Found the average miss", e.mae, "That is MAE. RMSE squares the misses first."),
            Mistake("Forgot to divide", np.sqrt(e.sse), "Average the squares before the root."),
            Mistake("Divided after the root", np.sqrt(e.sse) / e.n, "The root comes last."),
        ],
        hint="Read the name backwards: square the errors, take their mean, then the root.",
        working=f"The squares are {listed(e.squares)}. Their mean is {show(e.mse)}, "
        f"and its square root is {show(e.rmse)}.",
    )


def level_misses(v: Values) -> Array:
    e = Errors(v.actual, v.predicted)
    return e.n >= 3 and e.mae > 0 and equal_misses(e)


CHECKS: list[Question] = [
    by_hand("by-hand", np.array([1, -7, 5, -5])),
    MultipleChoice(
        "units",
        "You change prices from thousands of dollars to dollars. What happens to the MSE?",
        [
            wrong("same", "Nothing.", "The model is no worse, but MSE has a unit, and it changed."),
            wrong("thousand", "It is multiplied by 1,000.", "That is RMSE. MSE is an area."),
            right("million", "It is multiplied by 1,000,000.", "Both sides grow 1,000 times."),
        ],
        example={"view": UNITS, "unit": 1},
    ),
    Goal(
        "equal",
        "With three or more houses, make RMSE equal to MAE, without making them zero.",
        met=level_misses,
        reached_by={"predicted": houses.ACTUAL + 20},
        hint="Even out the bars, and watch the two lines. Arrow keys or the table make it exact.",
        solution="RMSE equals MAE only when every miss is the same size.",
    ),
    Calculation(
        "parts",
        "Some residuals have a mean of 4 and a variance of 9. What is the RMSE?",
        answer=np.sqrt(9 + 4**2),
        mistakes=[
            Mistake("Left out the bias", 3, "That is the standard deviation. The mean counts too."),
            Mistake("Forgot the square root", 25, "That is the MSE."),
            Mistake("Added the lengths", 7, "It is the areas that add: 9 and 4²."),
            Mistake("Did not square the mean", np.sqrt(13), "Add 4², not 4, to the variance."),
        ],
        hint="MSE = variance + (mean residual)².",
        working="MSE = 9 + 4² = 25, and its square root is 5.",
        example={"view": SHIFT, "actual": [20, 30], "predicted": [13, 29]},
    ),
]


def code(v: Values) -> list[Snippet]:
    e, _ = on_screen(v)
    return snippets(
        {"actual": e.actual, "predicted": e.predicted},
        [
            *(metric(key, e) for key in ("mse", "rmse", "mae")),
            Step("residuals", "actual - predicted", "actual - predicted", "@actual-@predicted"),
            Print("Mean residual", "mean(residuals)", "residuals.mean()", "AVERAGE(residuals)"),
            Print(
                "Variance",
                "mean((residuals - mean(residuals))^2)",
                "residuals.var()",
                "VARP(residuals)",
                comment="This variance divides by n. R's var() divides by n - 1, so it won't do.",
            ),
        ],
    )


def practice(dice: Dice) -> Calculation:
    return by_hand("rmse", dice.several([-8, -6, -4, -3, -1, 1, 2, 3, 5, 7], dice.pick([4, 5])))


page = Lesson(
    path="rmse",
    number=2,
    menu="RMSE and units",
    title="RMSE: back to real units",
    objectives=[
        "Give MSE, RMSE and MAE their units, and convert them.",
        "Split MSE into the residuals' variance and their squared mean.",
    ],
    misconceptions=["RMSE is the average miss.", "RMSE is the residuals' standard deviation."],
    question=QUESTION,
    predict=PREDICT,
    board=Board(
        {
            "view": Choice("Show", "RMSE and MAE", "Units", "Shift them all"),
            **houses.INPUTS,
            "unit": houses.UNIT_CHOICE,
            "shift": Number("Shift of all predictions", 0),
        },
        scene,
        houses.ROWS,
    ),
    idea=idea,
    checks=CHECKS,
    code=code,
    practice=practice,
    credit=MADE_UP,
)
