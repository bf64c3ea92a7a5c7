"""A whole lesson. docs/writing-a-lesson.md walks through it."""

import numpy as np

from board import (
    Axis,
    Board,
    Chart,
    Drag,
    Handle,
    Part,
    Readout,
    Table,
    Values,
    _,
    listed,
    points,
    readout,
    segments,
)
from course import (
    Calculation,
    Example,
    Goal,
    Lesson,
    LessonStep,
    Mistake,
    Prediction,
    Task,
    Term,
    Try,
    houses,
    recap,
    right,
    wrong,
)
from course.snippets import Print, Snippet, Step, snippets
from metrics.formulas import Array, Errors


def lesson(example: Example) -> Lesson:
    return Lesson(
        path="worst-error",
        menu=_("The worst error"),
        title=_("How wrong is a model at its worst?"),
        objectives=[_("Say what the worst error does and does not tell you.")],
        misconceptions=[_("A better model always has a smaller worst error.")],
        terms=[Term("worst", _("Worst error"), _("The size of the largest residual."), "residual")],
        board=Board(houses.INPUTS, whole_board, houses.ROWS),
        steps=steps(),
        idea=lambda v: [_("No prediction is off by more than **{worst}**.", worst=worst(v))],
        code=code,
        practice=lambda dice: by_hand("worst", dice.several(range(-9, 10), 4)),
    )


def steps() -> list[LessonStep]:
    return [
        LessonStep(
            "band",
            _("A band that holds every residual"),
            _("Each dot is a [residual](#residual). The dashed lines just hold them all."),
            Task(
                Try(
                    "widen",
                    _("Drag a dot outside the dashed lines."),
                    conditions=lambda v: {_("The band is wider"): worst(v) > 50},
                    reached_by={"predicted": [320, 180, 190, 410, 430]},
                    solution=_("The lines follow the largest residual: the [worst error](#worst)."),
                ),
                band,
            ),
        ),
        LessonStep(
            "others",
            _("What about the other houses?"),
            _("House 5 has the [worst error](#worst). The other four are closer."),
            Task(
                Prediction(
                    "others",
                    _("You make the other four exact. What happens to the worst error?"),
                    [
                        wrong(
                            "falls", _("It falls."), _("MAE falls, but this score sees one row.")
                        ),
                        right("same", _("Nothing."), _("Only the worst row counts.")),
                    ],
                    then=_("Drag one of them to 0, and see."),
                ),
                still_until_answered,
            ),
        ),
        LessonStep(
            "thirty",
            _("Make the band narrow"),
            _("A buyer wants a promise that no price is off by more than 30."),
            Task(
                Goal(
                    "thirty",
                    _("Get the worst error down to 30 or less."),
                    conditions=lambda v: {_("The worst error is at most 30"): worst(v) <= 30},
                    reached_by={"predicted": [320, 180, 190, 410, 480]},
                    hint=_("Only one house is outside that band."),
                    solution=_("House 5 had to move. The others did not matter."),
                ),
                band,
            ),
        ),
        LessonStep(
            "by-hand",
            _("Work one out"),
            _("A residual can be negative. Its size is the number without its sign."),
            Task(
                by_hand("by-hand", np.array([3, -8, 5])),
                still_until_answered,
                start={"actual": [13, 2, 15], "predicted": [10, 10, 10]},
            ),
        ),
        recap(
            [
                _("The [worst error](#worst) is the size of the largest residual."),
                _("It is a promise about every row."),
                _("It says nothing about how good the other predictions are."),
            ],
            r"\max \lvert y_i - \hat{y}_i \rvert",
            Task(None, band),
        ),
    ]


def by_hand(id: str, residuals: Array) -> Calculation:
    sizes = np.abs(residuals)
    return Calculation(
        id,
        _("The residuals are {all}. How big is the worst error?", all=listed(residuals)),
        answer=np.max(sizes),
        mistakes=[
            Mistake(_("Skipped the negatives"), np.max(residuals), _("They are errors too.")),
            Mistake(_("Averaged"), np.mean(sizes), _("That is the MAE.")),
        ],
        hint=_("Drop the signs, then take the largest."),
        working=_("The sizes are {sizes}.", sizes=listed(sizes)),
    )


def worst(v: Values) -> Array:
    return np.max(np.abs(v.actual - v.predicted))


def band(v: Values, covered: bool = False) -> list[Part]:
    residual, house = v.actual - v.predicted, houses.numbers(v.actual)
    edges = np.array([-1, 1]) * worst(v)
    layers: list[Part] = [
        segments(house, 0, house, residual, "residual"),
        points(house, residual, "residual"),
    ]
    if not covered:
        layers.append(segments(0.4, edges, np.size(house) + 0.6, edges, "ink", dash=True))
        layers.append(Handle(house, residual, up=Drag("predicted", -1)))
    chart = Chart(
        _("The residuals"),
        layers,
        about=_("The residuals are {all}.", all=listed(residual)),
        x=Axis(_("House"), [0.4, np.size(house) + 0.6], whole=True),
        y=Axis(_("Residual, thousand dollars"), [edges * 1.3]),
    )
    return [Readout(_("Worst error"), worst(v), role="residual", covered=covered), chart]


def still_until_answered(v: Values) -> list[Part]:
    return band(v, covered=not v.revealed)


def whole_board(v: Values) -> list[Part]:
    return [*band(v), readout(Errors(v.actual, v.predicted), "mae"), Table(["actual", "predicted"])]


def code(v: Values) -> list[Snippet]:
    steps = [
        Step(
            "size",
            "abs(actual - predicted)",
            "np.abs(actual - predicted)",
            "ABS(@actual-@predicted)",
        ),
        Print(
            "Worst error", "max(size)", "size.max()", "MAX(size)", "max_error(actual, predicted)"
        ),
    ]
    return snippets({"actual": v.actual, "predicted": v.predicted}, steps)
