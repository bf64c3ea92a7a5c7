"""Lesson 5: better than guessing the mean?"""

import numpy as np

from board import (
    Axis,
    Board,
    Button,
    Chart,
    Choice,
    Control,
    Drag,
    Handle,
    Note,
    Part,
    Readout,
    Table,
    Tip,
    Values,
    either,
    line,
    points,
    readout,
    segments,
    show,
    squares,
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
from course.datasets import ANSCOMBE, ANSCOMBE_CREDIT, MADE_UP
from course.houses import ACTUAL, UNIT, listed
from course.snippets import Print, Snippet, Step, metric, snippets
from metrics import METRICS
from metrics.formulas import Array, Errors, all_equal, best_line, correlation

SQUARES, CORRELATION, FOUR_SETS = range(3)
OFFSET = 150
TOO_HIGH = Errors(ACTUAL, ACTUAL + OFFSET)
SETS = [(ANSCOMBE[f"x{i}"].to_numpy(float), ANSCOMBE[f"y{i}"].to_numpy()) for i in range(1, 5)]

QUESTION = f"""
Is an RMSE of {show(houses.START.rmse, 2)} good? That depends on how hard the job is. The laziest
model ignores the house and always guesses the mean price. **How much better than that *baseline*
is our model?**
"""

PREDICT = MultipleChoice(
    "range",
    f"R² is 1 for a perfect model and 0 for the baseline. If each of the five starting houses "
    f"is predicted exactly {OFFSET} too high, what is R²?",
    [
        wrong("one", "Still 1.", "The pattern is right, but R² counts every miss."),
        wrong("between", "Between 0 and 1.", "That needs misses smaller than the baseline's."),
        right(
            "negative", "Below 0.", f"It is {show(TOO_HIGH.r2, 3)}: worse than guessing the mean."
        ),
    ],
    example={"view": CORRELATION, "predicted": TOO_HIGH.predicted},
)


def scene(v: Values) -> list[Part]:
    presets = [
        Button("Predict perfectly", {"predicted": v.actual}),
        Button("Predict the mean", {"predicted": np.mean(v.actual) * np.ones_like(v.actual)}),
        Button(f"Actual + {OFFSET}", {"predicted": v.actual + OFFSET}),
    ]
    return [
        Control("view"),
        *when(v.view != FOUR_SETS, *presets),
        *when(v.view == SQUARES, *squares_view(v)),
        *when(v.view == CORRELATION, *correlation_view(v)),
        *when(v.view == FOUR_SETS, *four_sets_view(v)),
    ]


def squares_view(v: Values) -> list[Part]:
    scale, unit = houses.in_unit(v.unit)
    e = Errors(v.actual * scale, v.predicted * scale)
    house, mean = houses.numbers(v.actual), np.mean(e.actual)
    # Both charts keep the same prices in view, so that their squares can be compared by eye.
    prices = np.append(e.actual, e.predicted)
    in_view = [prices, *houses.room_for_squares(prices, np.append(e.residual, e.actual - mean))]
    baseline = Chart(
        "The baseline's squares: SST",
        [
            squares(house, e.actual, mean, "baseline", shade=0.18),
            unfitted(segments(0, mean, e.n * 4, mean, "baseline", "Mean price", dash=True)),
            *houses.dots(house, e.actual, "actual", "Actual"),
            Handle(house, e.actual, up=Drag("actual", scale), label="Actual against the mean"),
        ],
        about=f"Squares between each price and the mean, {mean}. They add up to {e.sst}.",
        x=houses.axis(house),
        y=Axis(f"Price, {unit}", in_view),
    )
    formula = f"R² = 1 − SSE ÷ SST = 1 − {e.sse} ÷ {e.sst} = {e.r2}"
    return [
        Tip("Drag a ◆ far from its ●. Compare the two sets of squares."),
        Control("unit"),
        Readout("SST", e.sst, f"the baseline's squares, {METRICS['sse'].unit(unit)}"),
        readout(e, "sse", caption=f"the model's squares, {METRICS['sse'].unit(unit)}"),
        readout(e, "r2", caption="no unit", strong=True),
        baseline,
        houses.price_chart(v, "The model's squares: SSE", scale=scale, unit=unit, include=in_view),
        Table(["actual", "predicted"], grow=0.7),
        Note(
            either(all_equal(v.actual), "SST is 0, and nothing can be divided by 0", formula)
            + either(v.unit > 0, f". The table stays in {UNIT}."),
            formula=True,
        ),
    ]


def correlation_view(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    both = np.append(v.actual, v.predicted)
    low, high = np.min(both), np.max(both)
    flat = all_equal(v.actual) | all_equal(v.predicted)
    chart = Chart(
        "Predicted against actual",
        [
            segments(low, low, high, high, "baseline", "Perfect predictions", dash=True),
            segments(v.actual, v.actual, v.actual, v.predicted, "residual", "Residual"),
            *houses.dots(v.actual, v.predicted, "predicted", "House"),
            Handle(v.actual, v.predicted, up=Drag("predicted")),
        ],
        about=f"Predictions {v.predicted:;, } against actual prices {v.actual:;, }.",
        x=Axis(f"Actual, {UNIT}"),
        y=Axis("Predicted"),
        grow=1.6,
    )
    return [
        Tip(f"Press “Actual + {OFFSET}” and compare the two scores."),
        readout(e, "r2", caption="1 if the points are on the dashed line", strong=True),
        Readout(
            "Correlation",
            np.where(flat, np.nan, correlation(v.actual, v.predicted)),
            either(flat, "because one column is all equal", "1 if they are on any rising line"),
        ),
        chart,
        Table(["actual", "predicted"], {"Residual": f"{e.residual}"}),
    ]


def fitted(x: Array, y: Array) -> Errors:
    intercept, slope = best_line(x, y)
    return Errors(y, intercept + slope * x)


def four_sets_view(v: Values) -> list[Part]:
    parts: list[Part] = [
        Tip("Four data sets, one line, one R². Which does the line suit?"),
        Control("plot"),
    ]
    ends = np.array([2, 20])
    for number, (x, y) in enumerate(SETS, 1):
        e, (intercept, slope) = fitted(x, y), best_line(x, y)
        data = [
            unfitted(line(ends, intercept + slope * ends, "predicted")),
            points(x, y, "actual", size=9),
        ]
        misses = [
            segments(x, 0, x, e.residual, "residual", width=1),
            points(x, e.residual, "residual", size=9),
        ]
        shape = [
            "an even scatter",
            "an arch",
            "a line and one outlier",
            "a column and one far point",
        ]
        about, across = f"Set {number}: {shape[number - 1]}.", Axis("x", range=(2, 20))
        equation = f"y = {intercept:.2f} + {slope:.2f}x"
        parts += [
            Readout(f"R², set {number}", e.r2, equation, digits=2),
            *when(
                v.plot == 0,
                Chart(f"Set {number}", data, about=about, x=across, y=Axis("y", range=(2, 14))),
            ),
            *when(
                v.plot == 1,
                Chart(
                    f"Set {number}",
                    misses,
                    about=f"Residuals. {about}",
                    x=across,
                    y=Axis("Residual", range=(-3.6, 3.6)),
                ),
            ),
        ]
    return parts


def idea(v: Values) -> list[str]:
    scale, _ = houses.in_unit(v.unit * (v.view == SQUARES))
    e = Errors(v.actual * scale, v.predicted * scale)
    if all_equal(v.actual):
        yours = "Your R² is **undefined**, because the actual values are all equal, so SST is 0."
    else:
        standing = ("worse than", "exactly as good as", "better than")[int(np.sign(e.r2)) + 1]
        yours = (
            f"On your board R² = 1 − {show(e.sse)} ÷ {show(e.sst)} = **{show(e.r2)}**, "
            f"so the model is {standing} the baseline."
        )
    return [
        "**R² compares two sets of squares.** SSE adds up the model's. *SST*, the total sum of "
        r"squares, adds up those of the baseline, which always guesses the mean $\bar{y}$.",
        f"$$\nR^2 = {METRICS['r2'].formula} "
        f"\\qquad \\mathrm{{SST}} = \\sum (y_i - \\bar{{y}})^2\n$$",
        yours,
        "R² is 1 for perfect predictions, 0 for the mean, and **negative** for anything worse. "
        "It is undefined when all the actual values are equal. It has no unit, so it is the same "
        "in dollars as in thousands.",
        "**R² is not always the correlation squared.** *Correlation* is 1 when the points lie on "
        "any rising straight line, even the wrong one. Its square does equal R² for a "
        "least-squares fit with an intercept, scored on its own data. There, R² is also the "
        "“share of variance explained”.",
        "**One number can't show a pattern.** Anscombe's four sets share a line and an R² of about "
        f"{show(fitted(*SETS[0]).r2, 2)}, yet a line suits only the first. Plot the residuals.",
    ]


def by_hand(id: str, actual: Array, predicted: Array) -> Calculation:
    e = Errors(actual, predicted)
    return Calculation(
        id,
        f"The actual values are {listed(actual)}. The predictions are {listed(predicted)}. "
        "What is R²? Two decimals are enough.",
        answer=e.r2,
        mistakes=[
            Mistake("Forgot to subtract from 1", e.sse / e.sst, "That is the share of error left."),
            Mistake("Mixed a mean with a sum", 1 - e.mse / e.sst, "Divide SSE, not MSE, by SST."),
            Mistake(
                "Turned the fraction over", 1 - e.sst / e.sse, "The model's squares go on top."
            ),
            Mistake("Kept R² from going negative", max(e.r2, 0), "R² can be below 0."),
        ],
        hint="Find SSE from the predictions, and SST from the mean of the actual values.",
        working=f"SSE is {show(e.sse)}. The mean is {show(np.mean(actual))}, so SST is "
        f"{show(e.sst)}. R² = 1 − {show(e.sse)} ÷ {show(e.sst)} = {show(e.r2)}.",
    )


CHECKS: list[Question] = [
    by_hand("by-hand", np.array([2, 4, 6, 8]), np.array([3, 4, 4, 8])),
    Goal(
        "negative",
        "Make R² negative by moving just one prediction.",
        met=lambda v: (
            houses.untouched(v)
            and np.sum(v.predicted != houses.PREDICTED) == 1
            and Errors(v.actual, v.predicted).r2 < 0
        ),
        reached_by={"predicted": np.append(houses.PREDICTED[:-1], 150)},
        hint="The model's squares must outgrow the baseline's. Drag the ◆ of House 5 far down.",
        solution="SSE is now larger than SST. Guessing the mean would have done better.",
    ),
    MultipleChoice(
        "constant",
        "Every house in a street sold for the same price. What is R² for a model of that street?",
        [
            wrong("zero", "0", "0 means as good as the baseline. Here the fraction has no value."),
            wrong("one", "1", "Even a perfect model gives 0 ÷ 0 here."),
            right("undefined", "Undefined", "SST is 0. Report MAE or RMSE, which still work."),
        ],
        example={"actual": np.full(5, 300), "predicted": [320, 280, 290, 310, 300]},
    ),
    MultipleChoice(
        "same",
        "Two data sets give the same line and the same R². What follows?",
        [
            wrong(
                "alike", "They look alike.", "Anscombe's sets share both and look nothing alike."
            ),
            wrong(
                "suits", "A line suits them equally well.", "One may be a curve, and one a line."
            ),
            right("plot", "Little, until you plot the residuals.", "R² hides curves and outliers."),
        ],
        example={"view": FOUR_SETS, "plot": 1},
    ),
]


def code(v: Values) -> list[Snippet]:
    if v.view == FOUR_SETS:
        data = {
            f"{name}{i}": xy
            for i, both in enumerate(SETS, 1)
            for name, xy in zip("xy", both, strict=True)
        }
        steps = [
            Print(
                f"R², set {i}",
                f"summary(lm(y{i} ~ x{i}))$r.squared",
                f"np.corrcoef(x{i}, y{i})[0, 1] ** 2",
                f"RSQ(y{i},x{i})",
            )
            for i in range(1, 5)
        ]
        return snippets(data, steps)
    scale, _ = houses.in_unit(v.unit * (v.view == SQUARES))
    e = Errors(v.actual * scale, v.predicted * scale)
    flat = all_equal(v.actual) or all_equal(v.predicted)
    return snippets(
        {"actual": e.actual, "predicted": e.predicted},
        [
            metric("sse", e),
            Step(
                "gaps", "actual - mean(actual)", "actual - actual.mean()", "@actual-AVERAGE(actual)"
            ),
            Print("SST", "sum(gaps^2)", "np.sum(gaps**2)", "SUMSQ(gaps)"),
            metric("r2", e),
            Print(
                "Correlation",
                "cor(actual, predicted)",
                "np.corrcoef(actual, predicted)[0, 1]",
                "CORREL(actual,predicted)",
                undefined="one column is all equal" * bool(flat),
            ),
        ],
    )


def practice(dice: Dice) -> Calculation:
    actual = dice.pick(range(8, 21)) + np.array(
        dice.pick([[-3, -1, 1, 3], [-4, 3, -3, 4], [2, -1, -2, 1], [-6, 2, 0, 4]])
    )
    return by_hand("r2", actual, actual + dice.several([-3, -2, -1, 1, 2], 4))


page = Lesson(
    path="r-squared",
    number=5,
    menu="R²",
    title="R²: better than guessing the mean?",
    objectives=[
        "Work out R² from SSE and SST.",
        "Say when R² is negative, undefined or misleading.",
    ],
    misconceptions=[
        "R² lies between 0 and 1.",
        "R² is always the correlation squared.",
        "A high R² means that a line suits the data.",
    ],
    question=QUESTION,
    predict=PREDICT,
    board=Board(
        {
            "view": Choice("Show", "Two sets of squares", "Correlation", "Four data sets"),
            **houses.INPUTS,
            "unit": houses.UNIT_CHOICE,
            "plot": Choice("Plot", "The data", "The residuals"),
        },
        scene,
        houses.ROWS,
    ),
    idea=idea,
    checks=CHECKS,
    code=code,
    practice=practice,
    credit=f"{MADE_UP} {ANSCOMBE_CREDIT}",
)
