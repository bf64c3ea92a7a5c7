"""Lesson 1: from misses to mean squared error."""

import numpy as np

from board import (
    Axis,
    Board,
    Chart,
    Choice,
    Control,
    Part,
    Readout,
    Tip,
    Values,
    boxes,
    labels,
    readout,
    show,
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
from course.snippets import Print, Snippet, Step, r_data, snippets
from course.working import worked_mse
from metrics import METRICS
from metrics.formulas import Array, Errors

QUESTION = """
A model predicts house prices, and it misses: too high here, too low there.
**How can one number say how wrong it is?** Start with each miss, or *residual*: the actual
price minus the predicted one. Then draw a square on it.
"""

FURTHER_OFF = Errors(houses.ACTUAL, np.append(houses.PREDICTED[:-1], 400))
BEFORE, AFTER = START.residual[-1], FURTHER_OFF.residual[-1]

PREDICT = MultipleChoice(
    "double",
    f"House 5 starts with a miss of {show(BEFORE)}. If the miss grows to {show(AFTER)}, "
    "what happens to the area of its square?",
    [
        wrong("add", f"It grows by {show(AFTER - BEFORE)}.", "That is what the side grows by."),
        wrong("twice", "It doubles.", "The height doubles, but so does the width."),
        right(
            "four",
            "It gets four times as big.",
            f"It goes from {show(BEFORE**2)} to {show(AFTER**2)}, so big misses count heavily.",
        ),
    ],
)


def scene(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    return [
        Tip("Drag a ● or a ◆ up and down, or type in the table."),
        Control("view"),
        Readout("Sum of residuals", e.bias * e.n, UNIT),
        readout(e, "sse", UNIT, label="Sum of squares"),
        readout(e, "mse", UNIT, strong=True),
        houses.price_chart(v, "Prices and misses", as_bars=v.view == 1, grow=1.35),
        gallery(e),
        *worked_mse(e, grow=1.15),
    ]


def gallery(e: Errors) -> Chart:
    """The squares, enlarged and set out in rows, over the mean square."""
    side, place = np.abs(e.residual), houses.numbers(e.residual) - 1
    biggest = np.max(side)
    in_a_row = np.maximum(5, np.ceil(np.sqrt(e.n)))
    row = place // in_a_row
    room = np.maximum(side, biggest * 0.4) + biggest * 0.12  # a small square still has a label
    along = np.cumsum(room) - room
    x, y = along - along[row * in_a_row], (np.max(row) - row) * biggest * 1.3
    top = -biggest * 0.3
    return Chart(
        "The squares, and their mean",
        [
            boxes(x, y, x + side, y + side, "square", "Squared residual"),
            boxes(0, top - e.rmse, e.rmse, top, "square", "Mean square", shade=0.7, width=3),
            *when((e.n <= 10) & (biggest > 0), labels(x + side / 2, y + side, f"{e.squares:.3}")),
            labels(
                e.rmse + biggest * 0.08, top - e.rmse / 2, f"Area = MSE = {e.mse}", "middle right"
            ),
        ],
        about=f"Squares with areas {e.squares:;, }. Their mean is a square of area {e.mse}.",
        x=Axis(include=[biggest * 2.2], ticks=[]),
        y=Axis(include=[np.max(y) + biggest * 1.2], ticks=[]),
        equal=True,
        grow=0.8,
    )


def idea(v: Values) -> list[str]:
    e = Errors(v.actual, v.predicted)
    if not e.sse:
        adding = "Your predictions are all exact. Move one up and one down to see it."
    elif e.bias == 0:
        adding = "Your residuals add up to **0**, as if the model were perfect. It is not."
    else:
        adding = f"Your residuals add up to **{show(e.bias * e.n)}**."
    return [
        "**Adding the misses won't do.** A miss above cancels a miss below, so a plain sum can "
        f"hide any amount of error. {adding}",
        "**A square is never negative**, so squares can't cancel. "
        "Subtract, square, then average: that is the *mean squared error*.",
        f"$$\n\\mathrm{{MSE}} = {METRICS['mse'].formula}\n$$",
        r"Here $y_i$ is the actual price of house $i$, and $\hat{y}_i$ (say “y hat”) is its "
        r"prediction. $\sum$ means “add up over all the houses”, and $n$ is how many there are.",
        f"On your board the sum of squared errors, *SSE*, is {show(e.sse)}, and $n$ is {e.n}. "
        f"So MSE = {show(e.sse)} ÷ {e.n} = **{show(e.mse)}**: the area of the mean square. "
        "Lower is better, and only perfect predictions score 0.",
    ]


def by_hand(id: str, lead: str, actual: Array, predicted: Array, *more: Mistake) -> Calculation:
    e = Errors(actual, predicted)
    return Calculation(
        id,
        f"{lead}The actual values are {listed(actual)}. The predictions are {listed(predicted)}. "
        "What is the MSE?",
        answer=e.mse,
        mistakes=[
            *more,
            Mistake("Forgot to divide", e.sse, f"That is the sum of squares. Divide it by {e.n}."),
            Mistake(
                "Forgot to square", e.bias, "That is the mean residual. Square each one first."
            ),
            Mistake("Dropped the signs but did not square", e.mae, "Multiply each miss by itself."),
            Mistake("Divided by n − 1", e.sse / (e.n - 1), f"Divide by all {e.n} rows."),
            Mistake("Squared after averaging", e.bias**2, "Square each residual, then average."),
            Mistake("Took a square root", e.rmse, "MSE is the mean square's area, not its side."),
        ],
        hint="Subtract each prediction from its actual value, square each result, then average.",
        working=f"The residuals are {listed(e.residual)}. Their squares are {listed(e.squares)}, "
        f"which add up to {show(e.sse)}. Divided by {e.n}, that is {show(e.mse)}.",
    )


def only_the_last_moved(v: Values) -> bool:
    return houses.untouched(v) and np.array_equal(v.predicted[:-1], houses.PREDICTED[:-1])


CHECKS: list[Question] = [
    MultipleChoice(
        "cancel",
        "A model's residuals add up to zero. What does that tell you?",
        [
            wrong("perfect", "Every prediction is right.", "Misses of 50 and −50 add up to 0 too."),
            right(
                "balance",
                "Its misses above and below balance out.",
                "They may still be huge. Squaring is what stops them cancelling.",
            ),
            wrong("mse", "Its MSE is zero.", "MSE adds squares, and squares can't cancel."),
        ],
    ),
    by_hand("small", "Try one on paper. ", np.array([10, 20, 30]), np.array([12, 16, 31])),
    Goal(
        "one-miss",
        f"Make the MSE {show(FURTHER_OFF.mse)} by moving only the prediction for House 5.",
        met=lambda v: (
            only_the_last_moved(v)
            and np.isclose(Errors(v.actual, v.predicted).mse, FURTHER_OFF.mse)
        ),
        reached_by={"predicted": FURTHER_OFF.predicted},
        hint=f"The five squares must add up to {show(FURTHER_OFF.sse)}. "
        "How big must the last one be, and what miss gives that?",
        solution=f"A miss of {show(AFTER)} on that one house takes the MSE from {show(START.mse)} "
        f"to {show(FURTHER_OFF.mse)}.",
    ),
    by_hand(
        "claim",
        "A worked answer for the five starting houses uses the right method and gets 700. "
        "Check it. ",
        houses.ACTUAL,
        houses.PREDICTED,
        Mistake("Trusted the claim", 700, "The method does not give that. Add up the squares."),
    ),
]


def code(v: Values) -> list[Snippet]:
    data = {"actual": v.actual, "predicted": v.predicted}
    steps = [
        Step("residuals", "actual - predicted", "actual - predicted", "@actual-@predicted"),
        Step("squares", "residuals^2", "residuals**2", "@residuals^2"),
        Print("Sum of squares", "sum(squares)", "squares.sum()", "SUM(squares)"),
        Print(
            "MSE",
            "mean(squares)",
            "squares.mean()",
            "AVERAGE(squares)",
            sklearn="mean_squared_error(actual, predicted)",
        ),
    ]
    printing = 'cat("MSE:", mse(actual, predicted), "\\n")'
    more = {
        "As a function": f"mse <- function(actual, predicted) {METRICS['mse'].r}\n{printing}",
        "With the Metrics package": f'library(Metrics)  # install.packages("Metrics")\n{printing}',
        "The bar chart, with ggplot2": """library(ggplot2)
prices <- data.frame(
  house = factor(rep(seq_along(actual), 2)),
  kind = rep(c("Actual", "Predicted"), each = length(actual)),
  price = c(actual, predicted)
)
ggplot(prices, aes(house, price, fill = kind)) +
  geom_col(position = "dodge") +
  scale_fill_manual(values = c("#0072B2", "#E69F00"))""",
    }
    in_r = [Snippet("R", title, f"{r_data(data)}\n\n{text}") for title, text in more.items()]
    return [*snippets(data, steps), *in_r]


def practice(dice: Dice) -> Calculation:
    n = dice.pick([4, 5])
    actual = dice.several(range(10, 41), n)
    return by_hand("mse", "", actual, actual - dice.several([-6, -5, -4, -3, -2, 1, 2, 3, 4, 5], n))


page = Lesson(
    path="mse",
    number=1,
    menu="Mean squared error",
    title="From misses to mean squared error",
    objectives=[
        "Work out residuals, their squares and the MSE.",
        "Say why the misses are squared.",
    ],
    misconceptions=[
        "Residuals that add up to zero mean good predictions.",
        "Twice the miss counts twice as much.",
    ],
    question=QUESTION,
    predict=PREDICT,
    board=Board({"view": Choice("Show", "Squares", "Bars"), **houses.INPUTS}, scene, houses.ROWS),
    idea=idea,
    checks=CHECKS,
    code=code,
    practice=practice,
    credit=MADE_UP,
)
