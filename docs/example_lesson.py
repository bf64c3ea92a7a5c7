"""A whole lesson. Copy it into lessons/ and it appears in the menu, under Extra."""

import numpy as np

from board import (
    Axis,
    Board,
    Button,
    Chart,
    Drag,
    Handle,
    Note,
    Part,
    Readout,
    Table,
    Tip,
    Values,
    line,
    points,
    readout,
    segments,
    show,
)
from course import Calculation, Dice, Goal, Lesson, Mistake, MultipleChoice, houses, right, wrong
from course.snippets import Print, Snippet, Step, snippets
from metrics.formulas import Array, Errors


def worst(e: Errors) -> Array:
    return np.max(np.abs(e.residual))


def scene(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    house = houses.numbers(v.actual)
    chart = Chart(
        "Residuals, and the band that holds them all",
        [
            line([0.4, e.n + 0.6], [worst(e), worst(e)], "ink", "Worst miss", dash=True),
            line([0.4, e.n + 0.6], [-worst(e), -worst(e)], "ink", dash=True),
            segments(house, 0, house, e.residual, "residual"),
            points(house, e.residual, "residual", "Residual"),
            Handle(house, e.residual, up=Drag("predicted", -1)),
        ],
        about=f"Residuals {e.residual:;, }. The worst miss is {worst(e)}.",
        x=Axis("House", whole=True),
        y=Axis(houses.UNIT.capitalize()),
    )
    return [
        Tip("Drag a ●. Which houses change the worst miss?"),
        Button("Halve every miss", {"predicted": v.actual - e.residual / 2}),
        Readout("Worst miss", worst(e), houses.UNIT, strong=True),
        readout(e, "mae", houses.UNIT),
        chart,
        Table(["actual", "predicted"], {"Miss": f"{np.abs(e.residual)}"}),
        Note(f"The largest of {np.abs(e.residual):;, } is {worst(e)}", formula=True),
    ]


def idea(v: Values) -> list[str]:
    e = Errors(v.actual, v.predicted)
    return [f"No prediction on your board is off by more than **{show(worst(e))}**."]


def by_hand(id: str, residuals: Array) -> Calculation:
    e = Errors(residuals, 0)
    return Calculation(
        id,
        f"The residuals are {houses.listed(residuals)}. How big is the worst miss?",
        answer=worst(e),
        mistakes=[
            Mistake("Skipped the negatives", np.max(residuals), "They are misses too."),
            Mistake("Averaged", e.mae, "That is the MAE."),
        ],
        hint="Drop the signs, then take the largest.",
        working=f"The sizes are {houses.listed(np.abs(residuals))}.",
    )


def code(v: Values) -> list[Snippet]:
    steps = [
        Step(
            "miss",
            "abs(actual - predicted)",
            "np.abs(actual - predicted)",
            "ABS(@actual-@predicted)",
        ),
        Print("Worst miss", "max(miss)", "miss.max()", "MAX(miss)", "max_error(actual, predicted)"),
    ]
    return snippets({"actual": v.actual, "predicted": v.predicted}, steps)


def practice(dice: Dice) -> Calculation:
    return by_hand("worst", dice.several(range(-9, 10), 4))


page = Lesson(
    path="worst-miss",
    menu="The worst miss",
    title="The worst miss",
    objectives=["Say what the maximum error does and does not tell you."],
    misconceptions=["A better model always has a smaller worst miss."],
    question="Sometimes no average will do. **How wrong is the model at its worst?**",
    predict=MultipleChoice(
        "others",
        "You fix every prediction but the worst one. What happens to the worst miss?",
        [
            wrong("falls", "It falls.", "The averages fall, but this score sees one row."),
            right("same", "Nothing.", "Only the worst row counts."),
        ],
    ),
    board=Board(houses.INPUTS, scene, houses.ROWS),
    idea=idea,
    checks=[
        by_hand("by-hand", np.array([3, -8, 5])),
        Goal(
            "thirty",
            "Get the worst miss down to 30 or less.",
            met=lambda v: worst(Errors(v.actual, v.predicted)) <= 30,
            reached_by={"predicted": [320, 180, 190, 410, 480]},
            hint="Only one house stands in the way.",
            solution="House 5 had to move. The others did not matter.",
        ),
        MultipleChoice(
            "bound",
            "Can MAE be larger than the worst miss?",
            [
                wrong("yes", "Yes", "An average can't exceed its largest term."),
                right("no", "No", "At most it equals it, when every miss is the same size."),
            ],
        ),
    ],
    code=code,
    practice=practice,
)
