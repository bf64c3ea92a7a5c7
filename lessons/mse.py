"""From residuals to mean squared error."""

from functools import partial

import numpy as np

from board import (
    Axis,
    Board,
    Chart,
    Choice,
    Control,
    Drag,
    Handle,
    Note,
    Number,
    Part,
    Readout,
    Tip,
    Values,
    _,
    boxes,
    labels,
    listed,
    points,
    readout,
    segments,
    show,
    squares,
    when,
)
from board.links import exact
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
from course.round_numbers import clean, snapped
from course.row_charts import numbers, only, prediction_chart
from course.snippets import Print, Snippet, Step, r_data, snippets
from course.working import worked_mse
from metrics import METRICS
from metrics.formulas import Array, Errors

FORMULA = rf"\mathrm{{MSE}} = {METRICS['mse'].formula}"


def lesson(example: Example) -> Lesson:
    _ = example.say
    return Lesson(
        path="mse",
        number=1,
        part=1,
        menu=_("Mean squared error"),
        title=_("From residuals to mean squared error"),
        objectives=[
            _("Work out residuals, their squares and the MSE."),
            _("Say why the residuals are squared."),
        ],
        misconceptions=[
            _("Residuals that add up to zero mean good predictions."),
            _("Twice the residual counts twice as much."),
        ],
        terms=[
            Term(
                "model",
                _("Model"),
                _("A rule or a program that makes predictions, such as a price from a size."),
            ),
            Term("actual", _("Actual value"), _("The true number, as it was measured."), "actual"),
            Term(
                "prediction",
                _("Prediction"),
                _("The number that a model gives as its guess of the actual value."),
                "predicted",
            ),
            Term(
                "residual",
                _("Residual"),
                _("The actual value minus the prediction. It is also called the error."),
                "residual",
            ),
            Term(
                "square",
                _("Square"),
                _("A number multiplied by itself. It is the area of a square with that side."),
                "square",
            ),
            Term(
                "mean",
                _("Mean"),
                _("The average: add the numbers up, and divide by how many there are."),
            ),
            Term(
                "sse",
                _("SSE"),
                _("The sum of squared errors: square every residual, and add the squares up."),
                "square",
            ),
            Term(
                "mse",
                _("MSE"),
                _("The mean squared error: the mean of the squared residuals. Lower is better."),
                "square",
            ),
        ],
        board=Board(
            {"view": Choice(_("Show"), _("Squares"), _("Bars")), **example.inputs},
            partial(whole_board, example),
            example.row_names,
        ),
        steps=steps(example),
        idea=partial(idea, example),
        code=partial(code, example),
        practice=partial(practice, example),
        follows=lambda example: True,
        credit=_(example.credit),
    )


def steps(example: Example) -> list[LessonStep]:
    _, start = example.say, example.errors
    worst = int(np.argmax(start.squares))
    actual, miss = start.actual[worst], start.residual[worst]

    def predicting(value: float) -> Array:
        return np.where(numbers(start.actual) == worst + 1, value, start.predicted)

    size, too_low, twice = abs(miss), miss > 0, clean(actual - 2 * miss)
    target = snapped(twice, example.step)
    doubled = Errors(start.actual, predicting(target))
    # The arrow keys move on from where a prediction starts, and may just miss the target.
    on_step = snapped(start.predicted[worst], example.step) == start.predicted[worst]
    slack = 2e-5 * doubled.mse if on_step else 1.1 * abs(actual - target) * example.step / start.n
    aim = {"mse": doubled.mse, "number": worst + 1}
    near = example.predictions_between(actual - 3 * size, actual + (2 if too_low else 3) * size)
    check_a_claim = Task(
        by_hand(
            example,
            "claim",
            start.actual,
            start.predicted,
            Mistake(
                _("Trusted the claim"),
                700,
                _("That is the website's number. Add up the squares yourself."),
            ),
        ),
        partial(to_work_out, example),
        text=_(
            "Suppose that a website gives the [MSE](#mse) of our {n} {rows} as 700. "
            "A printed answer can be wrong, so check it yourself.",
            n=start.n,
        ),
    )
    return [
        LessonStep(
            "residual",
            _("How far off is one prediction?"),
            _(
                "A [model](#model) tried to guess the {quantity} of one {row}, in {unit}. "
                "Its [prediction ◆](#prediction) was {predicted}. "
                "The [actual {quantity} ●](#actual) was {actual}.\n\n"
                "The gap between them is the error, or [residual](#residual): "
                "actual minus predicted.",
                predicted=start.predicted[worst],
                actual=actual,
            ),
            Task(
                Try(
                    "sign",
                    _("Drag the [◆](#prediction) up past the [●](#actual). Watch the residual.")
                    if too_low
                    else _(
                        "Drag the [◆](#prediction) down past the [●](#actual). Watch the residual."
                    ),
                    conditions=lambda v: (
                        {_("The ◆ is above the ●"): v.predicted[worst] > actual}
                        if too_low
                        else {_("The ◆ is below the ●"): v.predicted[worst] < actual}
                    ),
                    reached_by={"predicted": predicting(snapped(actual + miss, example.step))},
                    solution=_(
                        "A prediction that is too high has a negative residual. "
                        "One that is too low has a positive residual."
                    ),
                ),
                partial(one_row, example, worst, with_square=False),
                inputs=near,
            ),
        ),
        LessonStep(
            "adding",
            _("Can we just add them up?"),
            _(
                "Here are {n} {rows}. Each has its [residual](#residual) written beside it.\n\n"
                "We want a score: one number that says how wrong the model is. The simplest idea "
                "is to add the residuals up. Here the sum is {total}.",
                n=start.n,
                total=start.bias * start.n,
            ),
            Task(
                MultipleChoice(
                    "cancel",
                    _("A model's residuals add up to zero. What does that tell you?"),
                    [
                        wrong(
                            "perfect",
                            _("Every prediction is right."),
                            _("Residuals of 50 and −50 add up to 0 too, and both are wrong."),
                        ),
                        right(
                            "balance",
                            _("The negative residuals cancel the positive ones."),
                            _("They may still be huge. So the sum is no good as a score."),
                        ),
                        wrong(
                            "mse",
                            _("Any other score would be 0 too."),
                            _("The errors are still there. A better score would show them."),
                        ),
                    ],
                ),
                partial(all_rows, example),
            ),
        ),
        LessonStep(
            "square",
            _("Square the residual"),
            _(
                "To stop the cancelling, multiply each residual by itself. This is its "
                "[square](#square), and it is never negative: (−3) × (−3) = 9.\n\n"
                "In the picture, the [residual](#residual) is one side of a square. "
                "The area is {side} × {side} = {area}.",
                side=abs(miss),
                area=miss**2,
            ),
            Task(
                Prediction(
                    "double",
                    _(
                        "If the residual grows from {before} to {after}, what happens to the area?",
                        before=miss,
                        after=2 * miss,
                    )
                    if too_low
                    else _(
                        "If the side grows from {before} to {after}, what happens to the area?",
                        before=size,
                        after=2 * size,
                    ),
                    [
                        wrong(
                            "add",
                            _("It grows by {more}.", more=abs(miss)),
                            _("That is what the side grows by."),
                        ),
                        wrong(
                            "twice",
                            _("It doubles."),
                            _("The height doubles, but so does the width."),
                        ),
                        right(
                            "four",
                            _("It gets four times as big."),
                            _(
                                "It goes from {before} to {after}, so big residuals count heavily.",
                                before=miss**2,
                                after=4 * miss**2,
                            ),
                        ),
                    ],
                    then=_("See it: drag the [◆](#prediction) to {to}.", to=twice)
                    if target == twice
                    else _("See it: drag the [◆](#prediction) to about {to}.", to=target),
                ),
                partial(one_row, example, worst, with_square=True),
                inputs=near,
            ),
        ),
        LessonStep(
            "mean-square",
            _("Share the area out evenly"),
            _(
                "Here are the [squares](#square) of all {n} residuals, in a row. Their areas add "
                "up to {sse}. This total is the sum of squared errors, or [SSE](#sse).\n\n"
                "More {rows} would give a larger total. So we want the mean area of one square.",
                n=start.n,
                sse=start.sse,
            ),
            Task(
                Try(
                    "share",
                    _("Move the slider all the way to the right."),
                    conditions=lambda v: {_("All the squares are the same size"): v.shared == 100},
                    reached_by={"shared": 100},
                    solution=_(
                        "Each square now has the [mean](#mean) area: {sse} ÷ {n} = {mse}. "
                        "This is the **mean squared error**, or [MSE](#mse). Lower is better.",
                        sse=start.sse,
                        n=start.n,
                        mse=start.mse,
                    ),
                ),
                sharing,
                inputs={"shared": Number(_("Share the area out"), 0, 0, 100, 2)},
            ),
        ),
        LessonStep(
            "table",
            _("Subtract, square, take the mean"),
            _(
                "This table does the same work with numbers. Read a row from left to right: "
                "subtract to get the [residual](#residual), then [square](#square) it.\n\n"
                "The [mean](#mean) of the last column is the [MSE](#mse)."
            ),
            Task(
                Try(
                    "type",
                    _(
                        "Make the prediction for {Row} {number} exact: type {actual} in its "
                        "Predicted box.",
                        number=worst + 1,
                        actual=exact(actual),  # with no comma, which the table would refuse
                    ),
                    conditions=lambda v: {
                        _("{Row} {number} has a residual of 0", number=worst + 1): (
                            v.predicted[worst] == v.actual[worst]
                        )
                    },
                    reached_by={"predicted": predicting(actual)},
                    solution=_(
                        "An exact prediction adds no area. Every prediction would have to be "
                        "exact for the MSE to reach 0."
                    ),
                ),
                table,
            ),
        ),
        LessonStep(
            "formula",
            _("The same steps as a formula"),
            _(
                "$$\n{formula}\n$$\n\n"
                "- $y_1$ is the [actual {quantity}](#actual) of {Row} 1.\n"
                "- $\\hat{y}_1$ (say “y hat”) is its [prediction](#prediction).\n"
                "- $i$ stands for any {row}'s number.\n"
                "- $\\Sigma$ means “add up, over all the {rows}”.\n"
                "- $\\tfrac{1}{n}$ means “divide by the number of {rows}, $n$”.",
                formula=FORMULA,
            ),
            Task(
                MultipleChoice(
                    "symbols",
                    _(r"In the chart, what is $y_1 - \hat{y}_1$?"),
                    [
                        right(
                            "gap",
                            _("The gap in height between the first two bars."),
                            _(
                                "It is {actual} − {predicted} = {residual}, the residual. "
                                "The formula squares it next.",
                                actual=start.actual[0],
                                predicted=show(start.predicted[0], 4, bracket=True),
                                residual=start.residual[0],
                            ),
                        ),
                        wrong(
                            "bar",
                            _("The height of the first orange bar."),
                            _(r"That is $\hat{y}_1$ alone. Subtract it from the actual value."),
                        ),
                        wrong(
                            "both",
                            _("The first two bars added together."),
                            _("The sign between them is a minus, so it is a difference."),
                        ),
                    ],
                    counts=False,
                ),
                partial(grouped_bars, example),
            ),
        ),
        LessonStep(
            "one-miss",
            _("One bad prediction"),
            _(
                "This chart shows only the residuals, each with its [square](#square). "
                "The [MSE](#mse) starts at {mse}.\n\n"
                "A square grows much faster than its side, so one bad prediction can change "
                "the MSE a lot.",
                mse=start.mse,
            ),
            Task(
                Goal(
                    "one-miss",
                    _("Make the MSE {mse} by dragging the dot of {Row} {number}.", **aim)
                    if on_step
                    else _(
                        "Make the MSE about {mse} by dragging the dot of {Row} {number}.", **aim
                    ),
                    conditions=lambda v: {
                        _("The MSE is {mse}", **aim)
                        if on_step
                        else _("The MSE is about {mse}", **aim): (
                            np.abs(Errors(v.actual, v.predicted).mse - doubled.mse) < slack
                        )
                    },
                    reached_by={"predicted": doubled.predicted},
                    hint=_("Drag the dot away from 0, a little at a time, and watch the MSE."),
                    solution=_(
                        "One residual of size {miss} takes the MSE from {before} to {after}.",
                        miss=abs(actual - target),
                        before=start.mse,
                        after=doubled.mse,
                    ),
                ),
                partial(one_to_move, example, worst),
                inputs=near,
            ),
        ),
        LessonStep(
            "by-hand",
            _("Work one out yourself"),
            _(
                "Use paper or a calculator. Subtract to get each [residual](#residual), "
                "[square](#square) each one, and take the [mean](#mean)."
            ),
            Task(
                by_hand(example, "small", np.array([10, 20, 30]), np.array([12, 16, 31])),
                partial(to_work_out, example),
                start={"actual": [10, 20, 30], "predicted": [12, 16, 31]},
            ),
            *([check_a_claim] if example.is_usual else []),
        ),
        recap(
            [
                _("A [residual](#residual) is the actual value minus the prediction."),
                _("Residuals can cancel, so we [square](#square) them. Large ones count heavily."),
                _("The [MSE](#mse) is the mean of those squares. Lower is better."),
            ],
            FORMULA,
            Task(None, all_squares),
        ),
    ]


def by_hand(
    example: Example, id: str, actual: Array, predicted: Array, *more: Mistake
) -> Calculation:
    _, e = example.say, Errors(actual, predicted)
    return Calculation(
        id,
        _(
            "The actual {measured} are {actual}. The predictions are {predicted}. What is the MSE?",
            actual=listed(actual),
            predicted=listed(predicted),
        ),
        answer=e.mse,
        mistakes=[
            *more,
            Mistake(
                _("Forgot to divide"),
                e.sse,
                _("That is the sum of the squares. Divide it by {n}.", n=e.n),
            ),
            Mistake(
                _("Forgot to square"),
                e.bias,
                _("That is the mean residual. Square each one first."),
            ),
            Mistake(
                _("Dropped the signs but did not square"),
                e.mae,
                _("Multiply each residual by itself."),
            ),
            Mistake(_("Divided by n − 1"), e.sse / (e.n - 1), _("Divide by all {n} rows.", n=e.n)),
            Mistake(
                _("Squared after averaging"), e.bias**2, _("Square each residual, then average.")
            ),
            Mistake(
                _("Took a square root"), e.rmse, _("MSE is the mean square's area, not its side.")
            ),
        ],
        hint=_("Subtract each prediction from its actual value, square each result, then average."),
        working=_(
            "The residuals are {residuals}. Their squares add up to {squares} = {sse}. "
            "Divided by {n}, that is {mse}.",
            residuals=listed(e.residual),
            squares=listed(e.squares, " + "),
            sse=e.sse,
            n=e.n,
            mse=e.mse,
        ),
    )


def one_row(example: Example, row: int, v: Values, *, with_square: bool) -> list[Part]:
    """One row, close up. A square holds still until the prediction about it is locked."""
    _, start = example.say, example.errors
    actual, predicted = v.actual[row], v.predicted[row]
    residual, miss = actual - predicted, start.residual[row]
    size = abs(miss)
    x, middle = only(np.ones_like(v.actual), row + 1) - 1, (actual + predicted) / 2
    layers: list[Part] = [
        segments(x, v.actual, x, v.predicted, "residual", width=5),
        points(x, v.actual, "actual", size=17),
        points(x, v.predicted, "predicted", size=17),
        labels(0, actual, _("Actual {value}", value=actual), "middle left", "actual"),
        *when(
            np.abs(residual) > size / 4,
            labels(
                0, predicted, _("Predicted {value}", value=predicted), "middle left", "predicted"
            ),
        ),
    ]
    if not with_square or v.revealed:
        layers.append(Handle(x, v.predicted, up=Drag("predicted")))
    parts: list[Part] = [Readout(_("Residual"), residual, example.unit, role="residual")]
    if with_square:
        side = np.abs(residual)
        layers.insert(0, squares(x, v.actual, v.predicted))
        layers += when(side > size / 2, labels(side / 2, middle, show(side**2), "middle center"))
        parts.append(Readout(_("Its square"), side**2, _("the area"), role="square"))
        working = (
            f"{show(residual, bracket=True)} × {show(residual, bracket=True)} = {show(side**2)}"
        )
    else:
        layers.append(
            labels(0, middle, _("Residual {value}", value=residual), "middle right", "residual")
        )
        working = _(
            "Residual = actual − predicted = {actual} − {predicted} = {residual}",
            actual=actual,
            predicted=show(predicted, 4, bracket=True),
            residual=residual,
        )
    chart = Chart(
        _("{Row} {number}", number=row + 1) if with_square else _("One {row}"),
        layers,
        about=_(
            "The actual {quantity} is {actual}, and the prediction is {predicted}.",
            actual=actual,
            predicted=predicted,
        ),
        x=Axis(include=[-1.8 * size, (2.2 if with_square else 1.8) * size], ticks=[]),
        y=Axis(
            _("{Quantity}, {unit}"), [actual - (2.2 if with_square else 1.4) * miss, actual + miss]
        ),
        equal=True,
    )
    return [*parts, chart, Note(working, formula=True)]


def all_rows(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    row, middle = numbers(v.actual), v.actual - e.residual / 2
    at_edge = (row == e.n) & example.is_crowded
    sizes = [
        labels(row, np.where(chosen, middle, np.nan), show(e.residual), position, "residual")
        for chosen, position in [(~at_edge, "middle right"), (at_edge, "middle left")]
    ]
    title = _("The {rows} and their residuals")
    return [
        Readout(_("Sum of the residuals"), e.bias * e.n, example.unit, role="residual"),
        prediction_chart(example, v, title, drag=["predicted"], layers=sizes, with_squares=False),
        Note(f"{listed(e.residual, ' + ', bracket=True)} = {show(e.bias * e.n)}", formula=True),
    ]


def sharing(v: Values) -> list[Part]:
    """The total area stays the same while the squares even out."""
    e = Errors(v.actual, v.predicted)
    areas = e.squares + (e.mse - e.squares) * v.shared / 100
    side, room = np.sqrt(areas), np.max(np.abs(e.residual))
    left = np.cumsum(side + room / 6) - side
    chart = Chart(
        _("One square for each residual"),
        [
            boxes(left, 0, left + side, side, "square"),
            labels(left + side / 2, side, show(areas, 3), role="square"),
        ],
        about=_("Squares with the areas {areas}.", areas=listed(areas)),
        x=Axis(include=[room / 6, (e.rmse + room / 6) * e.n], ticks=[]),
        y=Axis(include=[room * 1.15], ticks=[]),
        equal=True,
    )
    return [
        readout(e, "sse", label=_("Total area, SSE"), role="square"),
        readout(e, "mse", label=_("Mean area, MSE"), strong=True, covered=not v.revealed),
        chart,
        Control("shared", show(v.shared / 100, percent=True)),
    ]


def table(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    return [readout(e, "mse", strong=True), *worked_mse(e)]


def grouped_bars(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    title = _("Actual (y) and predicted (ŷ)")
    chart = prediction_chart(example, v, title, drag=[], as_bars=True, with_squares=False, room=0.6)
    first = f"y₁ = {show(v.actual[0])}, ŷ₁ = {show(v.predicted[0])}, n = {show(e.n)}"
    return [chart, Note(first, formula=True)]


def one_to_move(example: Example, row: int, v: Values) -> list[Part]:
    """Residuals from a zero line, which makes room for squares that can be compared by eye."""
    _, e = example.say, Errors(v.actual, v.predicted)
    place, start = numbers(v.actual), example.errors
    moving = only(e.residual, row + 1)
    across = min(0.5, row + 1 - 0.25 * start.n), max(start.n + 1.5, row + 1 + 0.9 * start.n)
    chart = Chart(
        _("A square on each residual"),
        [
            squares(place, 0, e.residual),
            segments(place, 0, place, e.residual, "residual", width=4),
            points(place, moving, "residual", size=17),
            labels(place, moving, show(moving), "middle left", "residual"),
            Handle(place, moving, up=Drag("predicted", -1), label=_("Residual")),
        ],
        about=_("The residuals are {residuals}.", residuals=listed(e.residual)),
        x=Axis(_("{Row}"), range=across, ticks=list(map(show, numbers(start.actual)))),
        y=Axis(_("Residual"), [np.array([-1, 2.3]) * start.residual[row]]),
    )
    return [readout(e, "mse", strong=True), chart, worked_mse(e)[1]]


def to_work_out(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    row, gap = numbers(v.actual), (np.max(v.actual) - np.min(v.actual)) / 30
    values = [
        labels(row, np.where(side, column + lift, np.nan), show(column), position, role)
        for column, role, higher in [
            (v.actual, "actual", e.residual > 0),
            (v.predicted, "predicted", e.residual <= 0),
        ]
        for side, lift, position in [(higher, gap, "top center"), (~higher, -gap, "bottom center")]
    ]
    ends = [np.min(v.actual) - 3 * gap, np.max(v.actual) + 3 * gap]
    title = _("Actual and predicted {quantities}")
    return [
        readout(e, "mse", strong=True, covered=not v.revealed),
        prediction_chart(
            example, v, title, drag=[], layers=values, with_squares=False, include=ends
        ),
        *(worked_mse(e)[1:] if v.revealed else []),
    ]


def all_squares(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    return [readout(e, "mse", strong=True), gallery(e), worked_mse(e)[1]]


def whole_board(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    title = _("{Quantities} and residuals")
    return [
        Tip(_("Drag a ● or a ◆ up and down, or type in the table.")),
        Control("view"),
        Readout(_("Sum of residuals"), e.bias * e.n, example.unit),
        readout(e, "sse", example.unit),
        readout(e, "mse", example.unit, strong=True),
        prediction_chart(example, v, title, as_bars=v.view == 1, grow=1.35),
        gallery(e),
        *worked_mse(e, grow=1.15),
    ]


def gallery(e: Errors) -> Chart:
    """The squares, enlarged and set out in rows, over the mean square."""
    side, place = np.abs(e.residual), numbers(e.residual) - 1
    biggest = np.max(side)
    in_a_row = np.maximum(5, np.ceil(np.sqrt(e.n)))
    row = place // in_a_row
    room = np.maximum(side, biggest * 0.4) + biggest * 0.12  # a small square still has a label
    along = np.cumsum(room) - room
    x, y = along - along[row * in_a_row], (np.max(row) - row) * biggest * 1.3
    top = -biggest * 0.3
    mean_area = _("Area = MSE = {mse}", mse=show(e.mse))
    return Chart(
        _("The squares, and their mean"),
        [
            boxes(x, y, x + side, y + side, "square", _("Squared residual")),
            boxes(0, top - e.rmse, e.rmse, top, "square", _("Mean square"), shade=0.7, width=3),
            *when((e.n <= 10) & (biggest > 0), labels(x + side / 2, y + side, show(e.squares, 3))),
            labels(e.rmse, top - e.rmse / 2, mean_area, "middle right"),
        ],
        about=_(
            "Squares with the areas {areas}. Their mean is a square of area {mse}.",
            areas=listed(e.squares),
            mse=e.mse,
        ),
        x=Axis(include=[biggest * 2.2], ticks=[]),
        y=Axis(include=[np.max(y) + biggest * 1.2], ticks=[]),
        equal=True,
        grow=0.8,
    )


def idea(example: Example, v: Values) -> list[str]:
    _, e = example.say, Errors(v.actual, v.predicted)
    if not e.sse:
        adding = _("Your predictions are all exact. Move one up and one down to see it.")
    elif e.bias == 0:
        adding = _("Your residuals add up to **0**, as if the model were perfect. It is not.")
    else:
        adding = _("Your residuals add up to **{total}**.", total=show(e.bias * e.n))
    return [
        _("A negative [residual](#residual) cancels a positive one, so a sum can hide any error.")
        + f" {adding}",
        _(
            "Squares can't cancel. On your board [SSE](#sse) is {sse}, and $n$ is {n}. "
            "So MSE = {sse} ÷ {n} = **{mse}**: the area of the mean square.",
            sse=show(e.sse),
            n=e.n,
            mse=show(e.mse),
        ),
        f"$$\n{FORMULA}\n$$",
    ]


def code(example: Example, v: Values) -> list[Snippet]:
    _ = example.say
    data = {"actual": v.actual, "predicted": v.predicted}
    steps = [
        Step("residuals", "actual - predicted", "actual - predicted", "@actual-@predicted"),
        Step("squares", "residuals^2", "residuals**2", "@residuals^2"),
        Print("SSE", "sum(squares)", "squares.sum()", "SUM(squares)"),
        Print(
            "MSE",
            "mean(squares)",
            "squares.mean()",
            "AVERAGE(squares)",
            sklearn="mean_squared_error(actual, predicted)",
        ),
    ]
    printing = 'cat("MSE:", mse(actual, predicted), "\\n")'
    package = 'library(Metrics)  # install.packages("Metrics")'
    row, quantity = _("{Row}"), _("{Quantity}, {unit}")
    more = {
        _("As a function"): f"mse <- function(actual, predicted) {METRICS['mse'].r}\n{printing}",
        _("With the Metrics package"): f"{package}\n{printing}",
        _("As a bar chart"): f"""library(ggplot2)  # install.packages("ggplot2")
bars <- data.frame(
  row = factor(rep(seq_along(actual), 2)),
  kind = rep(c("Actual", "Predicted"), each = length(actual)),
  value = c(actual, predicted)
)
ggplot(bars, aes(row, value, fill = kind)) +
  geom_col(position = "dodge") +
  labs(x = "{row}", y = "{quantity}") +
  scale_fill_manual(values = c("#0072B2", "#E69F00"))""",
    }
    in_r = [Snippet("R", title, f"{r_data(data)}\n\n{text}") for title, text in more.items()]
    return [*snippets(data, steps), *in_r]


def practice(example: Example, dice: Dice) -> Calculation:
    n = dice.pick([4, 5])
    actual = dice.several(range(10, 41), n)
    return by_hand(
        example, "mse", actual, actual - dice.several([-6, -5, -4, -3, -2, 1, 2, 3, 4, 5], n)
    )
