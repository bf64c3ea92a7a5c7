"""RMSE: back to real units."""

from dataclasses import replace
from functools import partial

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
    _,
    bars,
    boxes,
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
from course.round_numbers import clean, nearest_round, snapped, snapping_number
from course.row_charts import dots, numbers, prediction_chart, row_axis
from course.snippets import Print, Snippet, Step, metric, snippets
from metrics import METRICS
from metrics.formulas import Array, Errors, beats, tidy, without_rounding

SIDE, UNITS, SHIFT = range(3)
FORMULA = (
    rf"\textstyle \mathrm{{RMSE}} = {METRICS['rmse'].formula} \qquad "
    rf"\mathrm{{MAE}} = {METRICS['mae'].formula}"
)
# In steps. With one more that makes their sum 0, they are the residuals of an unbiased model.
SCATTERED = np.array([-4, -6, 2, -2, 6, 3, -5, 7, -2, 4, -2])
NAME_ROOM = 0.99  # after the last row, for the name of a line; 1 would add a row to the axis


def lesson(example: Example) -> Lesson:
    _ = example.say
    return Lesson(
        path="rmse",
        number=2,
        part=1,
        menu=_("RMSE and units"),
        title=_("RMSE: back to real units"),
        objectives=[
            _("Give MSE, RMSE and MAE their units, and convert them."),
            _("Split MSE into the residuals' variance and their squared mean."),
        ],
        misconceptions=[
            _("RMSE is the average size of an error."),
            _("RMSE is the residuals' standard deviation."),
        ],
        terms=[
            Term(
                "square-root",
                _("Square root"),
                _("The side of a square with that area. For example, √9 = 3, because 3 × 3 = 9."),
            ),
            Term(
                "rmse",
                _("RMSE"),
                _(
                    "The root mean squared error: the square root of the MSE. It has the same "
                    "unit as the actual values. Lower is better."
                ),
                "square",
            ),
            Term(
                "mae",
                _("MAE"),
                _(
                    "The mean absolute error: drop the minus signs of the residuals, and take "
                    "the mean. It is the mean size of an error. Lower is better."
                ),
                "residual",
            ),
            Term(
                "bias",
                _("Bias"),
                _(
                    "The mean of the residuals. It is negative when the predictions are too high "
                    "on average, and positive when they are too low."
                ),
                "predicted",
            ),
            Term(
                "variance",
                _("Variance"),
                _(
                    "How spread out some numbers are. Square each one's distance from their mean, "
                    "and take the mean of those squares."
                ),
                "residual",
            ),
            Term(
                "standard-deviation",
                _("Standard deviation"),
                _("The square root of the variance. It measures spread in the data's own unit."),
                "residual",
            ),
        ],
        board=Board(
            {
                "view": Choice(_("Show"), _("RMSE and MAE"), _("Units"), _("Shift them all")),
                **example.inputs,
                "unit": example.unit_choice,
                "shift": Number(_("Shift of all predictions"), 0),
            },
            partial(whole_board, example),
            example.row_names,
        ),
        steps=steps(example),
        idea=partial(idea, example),
        code=partial(code, example),
        practice=practice,
        follows=lambda example: True,
        credit=_(example.credit),
    )


def steps(example: Example) -> list[LessonStep]:
    _, start, notch = example.say, example.errors, 2 * example.step
    factor, other_unit = example.in_unit(1)
    reach = 2 * np.max(np.abs(start.residual))
    snapping = example.predictions_between(min(start.actual) - reach, max(start.actual) + reach)
    on_steps = snapped(start.actual, example.step)  # so that a drag can make two errors equal
    level = clean(on_steps - np.where(start.residual < 0, -2, 2) * notch)
    worst = numbers(level) == np.argmax(start.squares) + 1
    all_but_one = np.where(worst, snapped(on_steps - start.residual, example.step), level)
    slider = {
        "shift": snapping_number(_("Add to every prediction"), 0, -3 * notch, 3 * notch, notch)
    }
    short_slider = {"shift": replace(slider["shift"], low=-2 * notch, high=2 * notch)}
    unbiased, rough = without_bias(example), float(f"{start.rmse:.2g}")
    raised, small = shifted(start.actual, unbiased, 2 * notch), nearest_round(start.rmse / 3)
    return [
        LessonStep(
            "side",
            _("From an area back to a length"),
            _(
                "Our {n} {rows} have an [MSE](#mse) of {mse}. That is the area of their mean "
                "square, shown in green.\n\n"
                "An area does not tell us how far off a prediction is. For that we need a length: "
                "the side of the square.",
                n=start.n,
                mse=start.mse,
            ),
            Task(
                Try(
                    "fill",
                    _("Drag the ● all the way to the right, to fill the green square."),
                    conditions=lambda v: {
                        _("The two squares are the same size"): ~beats(v.side, start.rmse)
                    },
                    reached_by={"side": start.rmse},
                    solution=_(
                        "The side is {rmse}, the [square root](#square-root) of {mse}. "
                        "It is called the **root mean squared error**, or [RMSE](#rmse). "
                        "Our predictions are off by roughly {rough} {unit}.",
                        rough=rough,
                        rmse=start.rmse,
                        mse=start.mse,
                    ),
                ),
                partial(measuring, example),
                inputs={
                    "side": replace(
                        snapping_number(_("Side"), small, small / 2, 0, small / 20), high=start.rmse
                    )
                },
            ),
        ),
        LessonStep(
            "units",
            _("The RMSE has a real unit"),
            _(
                "The [RMSE](#rmse) has the same unit as the {quantities}: about {rough} {unit}, "
                "or {converted} {other}. The MSE is an area, so its unit is squared.",
                rough=rough,
                converted=rough * factor,
                other=other_unit,
            ),
            Task(
                MultipleChoice(
                    "units",
                    _(
                        "So far, {quantities} were in {unit}. In {other}, each one is multiplied "
                        "by {factor}. What happens to the [MSE](#mse)?",
                        factor=factor,
                        other=other_unit,
                    ),
                    [
                        wrong(
                            "same",
                            _("It stays the same."),
                            _("The model is no worse, but the MSE has a unit, and that changed."),
                        ),
                        wrong(
                            "thousand",
                            _("It is multiplied by {factor}.", factor=factor),
                            _("That happens to one side. The area is side × side."),
                        ),
                        right(
                            "million",
                            _("It is multiplied by {factor}.", factor=factor**2),
                            _(
                                "The width and the height are each multiplied by {factor}. "
                                "The model is no worse. Try the Unit buttons under the square.",
                                factor=factor,
                            ),
                        ),
                    ],
                ),
                partial(in_other_units, example),
                start={"unit": 1},
            ),
        ),
        LessonStep(
            "by-hand",
            _("Work one out yourself"),
            _(
                "Use a calculator. [Square](#square) each residual, and take the [mean](#mean) of "
                "the squares. Then take the [square root](#square-root), with the √ key."
            ),
            Task(
                by_hand("by-hand", np.array([1, -7, 5, -5])),
                partial(to_work_out, example),
                start={"actual": [21, 13, 25, 15], "predicted": [20, 20, 20, 20]},
            ),
        ),
        LessonStep(
            "mae",
            _("The mean size of an error"),
            _(
                "Each bar is the [residual](#residual), or error, of one of our {rows}.\n\n"
                "We squared the residuals so that they could not cancel. There is a simpler way: "
                "drop the minus signs. The **size** of −3 is 3, written |−3| = 3."
            ),
            Task(
                Try(
                    "sizes",
                    _("Move the slider all the way to the right."),
                    conditions=lambda v: {_("All the minus signs are gone"): v.turned == 100},
                    reached_by={"turned": 100},
                    solution=_(
                        "A size is also called an absolute value. The mean of the sizes "
                        "is the **mean absolute error**, or [MAE](#mae)."
                    ),
                ),
                partial(turning_up, example),
                inputs={"turned": Number(_("Drop the minus signs"), 0, 0, 100, 2)},
            ),
        ),
        LessonStep(
            "compare",
            _("RMSE and MAE side by side"),
            _(
                "The [MAE](#mae) is the mean height of these bars. The [RMSE](#rmse) squares the "
                "heights first, and takes a root at the end."
            ),
            Task(
                Prediction(
                    "root",
                    _("For any set of errors, how does the RMSE compare with the MAE?"),
                    [
                        right(
                            "larger",
                            _("The RMSE is never smaller."),
                            _("Squaring makes large errors count more."),
                        ),
                        wrong(
                            "same",
                            _("They are always the same."),
                            _("Squaring makes large errors count more, so they can differ."),
                        ),
                        wrong(
                            "smaller",
                            _("The RMSE is never larger."),
                            _("Squaring makes large errors count more, which lifts the RMSE."),
                        ),
                    ],
                    then=_("Test it: drag any ●. The two lines never cross."),
                ),
                lambda v: two_scores(example, Errors(v.actual, v.predicted), v.revealed),
                inputs=snapping,
            ),
            Task(
                Goal(
                    "equal",
                    _("Drag one ● until the RMSE equals the MAE."),
                    conditions=lambda v: {
                        _("RMSE equals MAE, and is not 0"): (
                            same_size(levelled(v)) & (np.sum(levelled(v).squares > 0) >= 3)
                        )
                    },
                    reached_by={"predicted": level},
                    hint=_("One bar is not like the others. Make it as tall as they are."),
                    solution=_(
                        "They are equal only when every error has the same size. "
                        "The more uneven the errors are, the further apart the lines move."
                    ),
                ),
                lambda v: two_scores(example, levelled(v), revealed=True),
                start={"actual": on_steps, "predicted": all_but_one},
                inputs=snapping,
                text=_(
                    "Here are the errors of another model. The [RMSE](#rmse) line can never go "
                    "below the [MAE](#mae) line. But the two lines can meet."
                ),
            ),
        ),
        LessonStep(
            "bias",
            _("Too high or too low as a group"),
            _(
                "Each ● is a [residual](#residual) of our first model: actual minus predicted. "
                "The orange line is their [mean](#mean). It starts at 0, because the residuals "
                "cancel."
            )
            if start.bias == 0
            else _(
                "Each ● is a [residual](#residual) of a new model: actual minus predicted. "
                "The orange line is their [mean](#mean). It starts at 0, because these residuals "
                "cancel."
            ),
            Task(
                Try(
                    "shift",
                    _("Move the slider to add {more} or more to every prediction.", more=2 * notch),
                    conditions=lambda v: {
                        _("You added {more} or more", more=2 * notch): v.shift >= 2 * notch
                    },
                    reached_by={"shift": 2 * notch},
                    solution=_(
                        "A prediction that is too high has a negative residual, so the mean fell "
                        "below 0. The mean residual is called the [bias](#bias)."
                    ),
                ),
                partial(as_a_group, example),
                start={"predicted": unbiased},
                inputs=slider,
            ),
        ),
        LessonStep(
            "variance",
            _("How spread out are the residuals?"),
            _(
                "With {more} added to every prediction, the dots are {sizes} away from 0. "
                "So the MSE is {mse}.\n\n"
                "Now square each distance from the [bias](#bias) line instead. The mean of these "
                "squares is the [variance](#variance), {variance}.",
                more=2 * notch,
                sizes=listed(np.abs(raised.residual)),
                mse=raised.mse,
                variance=raised.spread,
            ),
            Task(
                Prediction(
                    "spread",
                    _("Will adding more change the variance?"),
                    [
                        wrong("grows", _("It grows."), _("The dots move, but the line moves too.")),
                        wrong("falls", _("It falls."), _("The dots fall, but they get no closer.")),
                        right(
                            "same",
                            _("It stays the same."),
                            _("It measures only how spread out the dots are."),
                        ),
                    ],
                    then=_("Test it: move the slider."),
                    counts=False,
                ),
                partial(around_the_bias, example),
                start={"predicted": unbiased, "shift": 2 * notch},
                inputs=slider,
            ),
        ),
        LessonStep(
            "parts",
            _("The MSE has two parts"),
            _(
                "With {more} added to every prediction, the [bias](#bias) is {bias}, so bias² is "
                "{area}. Add that to the [variance](#variance), {variance}, and you get the "
                "[MSE](#mse), {mse}.\n\nThis is always true: **variance + bias² = MSE**.",
                more=2 * notch,
                bias=-2 * notch,
                area=(2 * notch) ** 2,
                variance=raised.spread,
                mse=raised.mse,
            ),
            Task(
                Try(
                    "no-bias",
                    _("Move the slider until the orange square disappears."),
                    conditions=lambda v: {_("The bias is 0"): v.shift == 0},
                    reached_by={"shift": 0},
                    solution=_(
                        "With no bias, the MSE equals the variance. "
                        "Any bias, positive or negative, makes the MSE larger."
                    ),
                ),
                partial(two_parts, 2 * notch),
                start={"predicted": unbiased, "shift": 2 * notch},
                inputs=short_slider,
            ),
            Task(
                Try(
                    "sides",
                    _("Move the slider to either end. Watch the two thick sides."),
                    conditions=lambda v: {
                        _("The slider is at one end"): np.abs(v.shift) >= 2 * notch
                    },
                    reached_by={"shift": 2 * notch},
                    solution=_(
                        "A bias raises the RMSE, but not the standard deviation. "
                        "They are equal only when the bias is 0."
                    ),
                ),
                partial(two_sides, 2 * notch),
                start={"predicted": unbiased},
                inputs=short_slider,
                text=_(
                    "The side of the MSE square is the [RMSE](#rmse). The side of the variance "
                    "square has a name too: the [standard deviation](#standard-deviation). "
                    "It tells you roughly how far the residuals are from their mean."
                ),
            ),
            Task(
                from_parts(),
                parts_to_add,
                start={"actual": [20, 30], "predicted": [13, 29]},
                text=_(
                    "Here is another model. Its [bias](#bias) is the mean of its residuals. "
                    "First add the two areas to get the [MSE](#mse). Then find the side."
                ),
            ),
        ),
        recap(
            [
                _("The [RMSE](#rmse) is the square root of the MSE. It has the data's own unit."),
                _("The [MAE](#mae) is the mean size of an error. It is never above the RMSE."),
                _(
                    "The MSE is [variance](#variance) + [bias](#bias)². The square root of the "
                    "variance is the [standard deviation](#standard-deviation)."
                ),
            ],
            FORMULA,
            Task(None, partial(both_lengths, example)),
        ),
    ]


def without_bias(example: Example) -> Array:
    """The example's predictions if their residuals cancel, and else some that do."""
    if example.errors.bias == 0:
        return example.predicted
    residuals = SCATTERED[: len(example.actual) - 1]
    return clean(example.actual - np.append(residuals, -sum(residuals)) * example.step)


def by_hand(id: str, residuals: Array) -> Calculation:
    e = Errors(residuals, 0)
    return Calculation(
        id,
        _(
            "A model's residuals are {residuals}. What is its RMSE? Use up to two decimals.",
            residuals=listed(residuals),
        ),
        answer=e.rmse,
        mistakes=[
            Mistake(_("Forgot the square root"), e.mse, _("That is the MSE. Take its root.")),
            Mistake(
                _("Found the average size"),
                e.mae,
                _("Square each residual before you take the mean."),
            ),
            Mistake(
                _("Forgot to divide"),
                np.sqrt(e.sse),
                _("Divide the sum of the squares by {n} before you take the root.", n=e.n),
            ),
            Mistake(
                _("Divided after the root"),
                np.sqrt(e.sse) / e.n,
                _("Divide by {n} first. The root comes last.", n=e.n),
            ),
        ],
        hint=_("Square each residual, take the mean of the squares, and then take its root."),
        working=_(
            "The squares are {squares}. Their mean is {mse}, and its square root is {rmse}.",
            squares=listed(e.squares),
            mse=e.mse,
            rmse=e.rmse,
        ),
    )


def from_parts() -> Calculation:
    return Calculation(
        "parts",
        _("Some residuals have a mean of 4 and a variance of 9. What is the RMSE?"),
        answer=np.sqrt(9 + 4**2),
        mistakes=[
            Mistake(
                _("Left out the bias"),
                3,
                _("That is the standard deviation. The bias counts too."),
            ),
            Mistake(_("Forgot the square root"), 25, _("That is the MSE. Take its root.")),
            Mistake(_("Added the lengths"), 7, _("Add the areas, 9 and 4², and not the sides.")),
            Mistake(
                _("Forgot the square and the root"),
                13,
                _("Square the 4 first. Take the root last."),
            ),
            Mistake(
                _("Did not square the mean"), np.sqrt(13), _("Add 4², not 4, to the variance.")
            ),
        ],
        hint=_("The MSE is variance + bias². The RMSE is the square root of that."),
        working=_("The MSE is 9 + 4² = 25, and its square root is 5."),
    )


def shifted(actual: Array, predicted: Array, shift: Array) -> Errors:
    """The errors after adding `shift` to every prediction, where 0.3 − 0.2 is exactly 0.1."""
    scale = np.where(shift == 0, 0.0, np.abs(predicted) + np.abs(shift)) / 100
    return Errors(actual, without_rounding(actual, predicted + shift, scale))


def bias_and_variance(e: Errors, shift: Array) -> tuple[Array, Array]:
    """Each is 0 where it is only the rounding of the numbers that the residuals came from."""
    scale = np.mean(np.where(e.residual == 0, 0.0, np.abs(e.actual) + np.abs(shift))) / 100
    return tidy(e.bias, scale), np.where(tidy(np.sqrt(e.spread), scale) == 0, 0.0, e.spread)


def same_size(e: Errors) -> Array:
    """Whether the errors have one size, to the five digits that a board shows."""
    sizes = np.abs(e.residual)
    return np.min(sizes) >= np.max(sizes) * (1 - 1e-4)


def levelled(v: Values) -> Errors:
    """The errors that the goal judges: a shift that is on screen may help, but never hinders."""
    e = shifted(v.actual, v.predicted, v.shift)
    helps = (v.view == SHIFT) & same_size(e) & (e.sse > 0)
    return Errors(v.actual, np.where(helps, e.predicted, v.predicted))


def square_chart(title: str, side: Array, layers: list[Part], about: str) -> Chart:
    """The mean square, with room for labels above and below it."""
    return Chart(
        title,
        [boxes(0, 0, side, side, "square", width=3), *layers],
        about=about,
        x=Axis(include=[0, side], ticks=[]),
        y=Axis(include=[-side * 0.1, side * 1.08], ticks=[]),
        equal=True,
    )


def measuring(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    layers = [
        boxes(0, 0, v.side, v.side, "ink", shade=0.08, width=2, dash=True),
        segments(0, 0, v.side, 0, "ink", width=5),
        points(v.side, 0, "ink", size=17),
        labels(e.rmse / 2, e.rmse, _("Area = MSE = {mse}", mse=e.mse), role="square"),
        labels(v.side / 2, -e.rmse * 0.04, _("Side = {side}", side=v.side), "bottom center"),
        Handle(v.side, 0, across=Drag("side")),
    ]
    about = _("A square of area {mse} holds one of side {side}.", mse=e.mse, side=v.side)
    return [
        readout(e, "mse", example.unit, role="square"),
        *([readout(e, "rmse", example.unit, strong=True)] if v.revealed else []),
        square_chart(_("The mean square"), e.rmse, layers, about),
        Note(_("Dashed area = side × side = {area}", area=v.side**2), formula=True),
    ]


def in_other_units(example: Example, v: Values) -> list[Part]:
    _, (scale, unit) = example.say, example.in_unit(v.unit)
    first, e = Errors(v.actual, v.predicted), Errors(v.actual * scale, v.predicted * scale)
    side, area = first.rmse, show(e.mse) if v.revealed else "?"
    length = _("Side = {rmse} {unit}", rmse=e.rmse, unit=unit)
    layers: list[Part] = [
        segments(0, 0, side, 0, "square", width=7),
        labels(side / 2, side, _("Area = {area} ({unit})²", area=area, unit=unit), role="square"),
        labels(side / 2, -side * 0.04, length, "bottom center", "square"),
    ]
    return [
        readout(e, "mse", unit, role="square", covered=not v.revealed),
        readout(e, "rmse", unit, strong=True),
        square_chart(_("The mean square"), side, layers, length),
        *([Control("unit")] if v.revealed else []),
    ]


def both_lengths(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    gap = e.rmse * 0.03
    layers: list[Part] = [
        segments(0, 0, e.rmse, 0, "square", width=7),
        segments(0, -3 * gap, e.mae, -3 * gap, "residual", width=7),
        labels(e.rmse / 2, e.rmse, _("Area = MSE = {mse}", mse=e.mse), role="square"),
        labels(e.rmse / 2, gap, _("RMSE = {rmse}", rmse=e.rmse), role="square"),
        labels(e.mae / 2, -4 * gap, _("MAE = {mae}", mae=e.mae), "bottom center", "residual"),
    ]
    about = _("The square's side is {rmse}. A shorter line is {mae} long.", rmse=e.rmse, mae=e.mae)
    chart = square_chart(_("RMSE and MAE are both lengths"), e.rmse, layers, about)
    return [replace(chart, y=Axis(include=[-7 * gap, e.rmse * 1.08], ticks=[]))]


def level_line(
    row: Array, height: Array, name: str, role: str, *, below: bool = False
) -> list[Part]:
    """A line across all the rows, named at its right end. One named below is dashed."""
    end = np.size(row) + NAME_ROOM
    return [
        segments(0.4, height, end, height, role, width=3, dash=below),
        labels(end, height, name, "bottom left" if below else "top left", role),
    ]


def labelled_bars(heights: Array, text: str) -> list[Part]:
    row = numbers(heights)
    return [
        bars(row, heights, "residual", across=0.5),
        labels(row, np.where(heights < 0, np.nan, heights), text, "top center", "residual"),
        labels(row, np.where(heights < 0, heights, np.nan), text, "bottom center", "residual"),
    ]


def to_work_out(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    row, layers = numbers(v.actual), labelled_bars(e.residual, show(e.residual))
    chart = Chart(
        _("One bar for each residual"),
        layers,
        about=_("The residuals are {residuals}.", residuals=listed(e.residual)),
        x=row_axis(example, row),
        y=Axis(_("Residual"), [e.residual * 1.15]),
    )
    working = f"RMSE = √(({listed(e.squares, ' + ')}) ÷ {show(e.n)}) = √{show(e.mse)}"
    return [
        readout(e, "rmse", strong=True, covered=not v.revealed),
        chart,
        *([Note(f"{working} = {show(e.rmse, 4)}", formula=True)] if v.revealed else []),
    ]


def turning_up(example: Example, v: Values) -> list[Part]:
    """A bar that is part of the way up has no label, since its height then means nothing."""
    _, e = example.say, Errors(v.actual, v.predicted)
    row, size = numbers(v.actual), np.abs(e.residual)
    height = e.residual + (size - e.residual) * v.turned / 100
    bar, *values = labelled_bars(height, show(height))
    name = _("MAE") if v.revealed else _("Mean")
    chart = Chart(
        _("One bar for each residual"),
        [
            boxes(row - 0.25, e.residual, row + 0.25, 0, "residual", shade=0, width=1, dash=True),
            bar,
            *when(v.turned == 100, *level_line(row, e.mae, name, "residual", below=True)),
            *when(v.turned == 0, *values),
            *when(v.turned == 100, labels(row, 0, show(size))),
        ],
        about=_("The bars have the heights {heights}.", heights=listed(height)),
        x=row_axis(example, row, NAME_ROOM),
        y=Axis(_("{Unit}"), [e.residual * 1.2, size * 1.1]),
    )
    return [
        readout(e, "mae", label=_("Mean size"), role="residual", covered=not v.revealed),
        chart,
        Control("turned", show(v.turned / 100, percent=True)),
    ]


def two_scores(example: Example, e: Errors, revealed: bool) -> list[Part]:
    _, row, size = example.say, numbers(e.actual), np.abs(e.residual)
    layers: list[Part] = [bars(row, size, "residual", across=0.5)]
    if revealed:
        layers += [
            *level_line(row, e.rmse, _("RMSE"), "square"),
            *level_line(row, e.mae, _("MAE"), "residual", below=True),
            *dots(row, size, "residual"),
            Handle(row, size, up=Drag("predicted", np.where(e.residual < 0, 1, -1))),
        ]
    chart = Chart(
        _("The size of each error"),
        [*layers, labels(row, 0, show(size, 4))],
        about=_("The errors have the sizes {sizes}.", sizes=listed(size)),
        x=row_axis(example, row, NAME_ROOM),
        y=Axis(_("{Unit}"), [np.max(np.abs(example.errors.residual)) * 1.1]),
    )
    working = f"MAE = ({listed(size, ' + ', 4)}) ÷ {show(e.n)} = {show(e.mae, 4)}"
    return [
        readout(e, "rmse", role="square", covered=not revealed),
        readout(e, "mae", role="residual", covered=not revealed),
        chart,
        *([Note(working, formula=True)] if revealed else []),
    ]


def residual_dots(example: Example, e: Errors, origin: Array, name: str, title: str) -> Chart:
    """The residuals and their mean, with each one measured from `origin`."""
    _, row = example.say, numbers(e.actual)
    around, slide = e.residual - e.bias, 9 * example.step  # the slider's reach, and a label
    return Chart(
        title,
        [
            segments(row, origin, row, e.residual, "residual", width=3),
            *level_line(row, e.bias, name, "predicted"),
            *dots(row, e.residual, "residual"),
        ],
        about=_(
            "The residuals are {residuals}. Their mean is {bias}.",
            residuals=listed(e.residual),
            bias=e.bias,
        ),
        x=row_axis(example, row, NAME_ROOM),
        y=Axis(_("Residual"), [around - slide, around + slide]),
    )


def as_a_group(example: Example, v: Values) -> list[Part]:
    _, e = example.say, shifted(v.actual, v.predicted, v.shift)
    name = _("Bias") if v.revealed else _("Mean")
    return [
        Readout(_("Mean residual"), e.bias, example.unit, role="predicted"),
        residual_dots(example, e, 0, name, _("The residuals and their mean")),
        Control("shift"),
    ]


def around_the_bias(example: Example, v: Values) -> list[Part]:
    _, e = example.say, shifted(v.actual, v.predicted, v.shift)
    distance = tidy(np.abs(e.residual - e.bias), np.max(np.abs(v.actual)))
    chart = residual_dots(example, e, e.bias, _("Bias"), _("Each distance from the bias"))
    row = numbers(distance)
    away = show(distance, 4) if example.is_crowded else _("{distance} away", distance=distance)
    above, lift = e.residual > e.bias, example.step
    chart.layers = [
        *chart.layers,
        labels(row, np.where(above, e.residual + lift, np.nan), away, role="residual"),
        labels(row, np.where(above, np.nan, e.residual - lift), away, "bottom center", "residual"),
    ]
    of_mse = _(
        "MSE = ({sizes}²) ÷ {n} = {mse}", sizes=listed(np.abs(e.residual), "² + "), n=e.n, mse=e.mse
    )
    of_variance = _(
        "Variance = ({distances}²) ÷ {n} = {variance}",
        distances=listed(distance, "² + "),
        n=e.n,
        variance=e.spread,
    )
    return [
        Readout(_("Bias"), e.bias, role="predicted"),
        Readout(_("Variance"), e.spread, role="residual"),
        readout(e, "mse", role="square"),
        chart,
        *([Control("shift")] if v.revealed else []),
        Note(of_mse, formula=True),
        Note(of_variance, formula=True),
    ]


def squares_in_a_row(title: str, e: Errors, layers: list[Part], width: Array, top: Array) -> Chart:
    return Chart(
        title,
        layers,
        about=_(
            "The variance is {variance}, and the bias is {bias}.", variance=e.spread, bias=e.bias
        ),
        x=Axis(include=[0, width], ticks=[]),
        y=Axis(include=[-top * 0.2, top * 1.15], ticks=[]),
        equal=True,
    )


def adding_areas(e: Errors, most_bias: Array, covered: bool = False) -> Chart:
    """Variance + bias² = MSE. Each square has room for `most_bias`, so that it stays put."""
    first, last = np.sqrt(e.spread), np.sqrt(e.spread + most_bias**2)
    gap = last * 0.26
    plus, equals = first + gap / 2, first + most_bias + gap * 1.5
    named = [
        (_("Variance"), e.spread, "residual", first / 2, False),
        (_("Bias²"), e.bias**2, "predicted", (plus + equals) / 2, covered),
        (_("MSE"), e.mse, "square", equals + (gap + last) / 2, covered),
    ]
    layers: list[Part] = []
    for name, area, role, x, hidden in named:
        side = np.sqrt(area)
        layers += [
            boxes(x - side / 2, 0, x + side / 2, side, role, width=3),
            labels(x, side, "?" if hidden else show(area, 4), role=role),
            labels(x, 0, name, "bottom center", role),
        ]
    # The signs are drawn, and not written, so that they grow with the squares.
    y, arm = first * 0.35, gap * 0.27
    for x, height in [(plus, y), (equals, y - arm / 2), (equals, y + arm / 2)]:
        layers.append(segments(x - arm, height, x + arm, height, "ink", width=3.5))
    layers.append(segments(plus, y - arm, plus, y + arm, "ink", width=3.5))
    title = _("Two areas add up to the MSE")
    return squares_in_a_row(title, e, layers, equals + gap / 2 + last, last)


def two_parts(most_bias: float, v: Values) -> list[Part]:
    e = shifted(v.actual, v.predicted, v.shift)
    return [
        Readout(_("Bias"), e.bias, role="predicted"),
        adding_areas(e, most_bias),
        Control("shift"),
        Note(sum_of_parts(e.spread, e.bias, e.mse, 4), formula=True),
    ]


def two_sides(most_bias: float, v: Values) -> list[Part]:
    e = shifted(v.actual, v.predicted, v.shift)
    room = np.sqrt(e.spread + most_bias**2)
    named = [
        (_("Variance"), _("Standard deviation"), np.sqrt(e.spread), "residual", room * 0.55),
        (_("MSE"), _("RMSE"), e.rmse, "square", room * 1.7),
    ]
    layers: list[Part] = []
    for area_name, side_name, side, role, x in named:
        layers += [
            boxes(x - side / 2, 0, x + side / 2, side, role),
            segments(x - side / 2, 0, x + side / 2, 0, role, width=7),
            labels(x, side, area_name, role=role),
            labels(x, room * 0.03, _("Side = {side}", side=side), role=role),
            labels(x, -room * 0.03, side_name, "bottom center", role),
        ]
    return [
        Readout(_("Bias"), e.bias, role="predicted"),
        squares_in_a_row(_("The sides of the two squares"), e, layers, room * 2.2, room),
        Control("shift"),
    ]


def parts_to_add(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    return [
        Readout(_("Bias"), e.bias, role="predicted"),
        readout(e, "rmse", role="square", covered=not v.revealed),
        adding_areas(e, np.abs(e.bias), covered=not v.revealed),
        *([Note(sum_of_parts(e.spread, e.bias, e.mse, 4), formula=True)] if v.revealed else []),
    ]


def sum_of_parts(variance: Array, bias: Array, mse: Array, digits: int = 5) -> str:
    return _(
        "MSE = variance + bias² = {variance} + {bias}² = {mse}",
        variance=show(variance, digits),
        bias=show(bias, digits, bracket=True),
        mse=show(mse, digits),
    )


def whole_board(example: Example, v: Values) -> list[Part]:
    return [
        Control("view"),
        *when(v.view == SIDE, *side_view(example, v)),
        *when(v.view == UNITS, *units_view(example, v)),
        *when(v.view == SHIFT, *shift_view(example, v)),
    ]


def side_view(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    row, size, end = numbers(v.actual), np.abs(e.residual), e.n + 0.6
    below = np.where(e.residual < 0, e.residual, np.nan)
    mse, rmse, mae = show(e.mse), show(e.rmse), show(e.mae)
    sizes = Chart(
        _("The size of each error"),
        [
            boxes(row - 0.275, below, row + 0.275, 0, "residual", shade=0, width=1, dash=True),
            bars(row, size, "residual", across=0.55),
            segments(0.4, e.rmse, end, e.rmse, "square", _("RMSE")),
            segments(0.4, e.mae, end, e.mae, "residual", _("MAE"), dash=True),
            *dots(row, e.residual, "residual", _("Residual")),
            Handle(row, e.residual, up=Drag("predicted", -1)),
        ],
        about=_(
            "The errors have the sizes {sizes}. The MAE is {mae}, and the RMSE is {rmse}.",
            sizes=listed(size),
            mae=mae,
            rmse=rmse,
        ),
        x=row_axis(example, row),
        y=Axis(_("{Unit}"), [np.max(size) * 1.1]),
    )
    room = np.where(e.rmse > 0, e.rmse * 1.35, 1)
    square = Chart(
        _("RMSE is the side of the mean square"),
        [
            boxes(0, 0, e.rmse, e.rmse, "square", _("Side = RMSE"), shade=0.3, width=3),
            boxes(0, 0, e.mae, e.mae, "residual", _("Side = MAE"), shade=0, dash=True),
            labels(e.rmse / 2, e.rmse * 1.03, _("Area = MSE = {mse}", mse=mse)),
        ],
        about=_("A square of side {rmse} holds one of side {mae}.", rmse=rmse, mae=mae),
        x=Axis(_("{Unit}"), [room]),
        y=Axis(include=[room], ticks=[]),
        equal=True,
    )
    working = f"RMSE = √{mse} = {rmse}. MAE = ({listed(size, ' + ')}) ÷ {show(e.n)} = {mae}"
    return [
        Tip(_("Drag a ●. Its bar drops the minus sign. Can the two lines cross?")),
        readout(e, "mse", example.unit),
        readout(e, "rmse", example.unit, strong=True),
        readout(e, "mae", caption=_("{unit}: the average error size")),
        sizes,
        square,
        Table(["actual", "predicted"], {_("Size of error"): show(size)}, {_("Mean"): [mae]}),
        Note(working, formula=True),
    ]


def units_view(example: Example, v: Values) -> list[Part]:
    _, (scale, unit) = example.say, example.in_unit(v.unit)
    before, e = Errors(v.actual, v.predicted), Errors(v.actual * scale, v.predicted * scale)
    rows: list[list[str | Readout]] = [
        [
            _(METRICS[key].label),
            Readout("", readout(before, key).value),
            f"× {show(scale ** METRICS[key].power, 7)}",
            Readout("", readout(e, key).value),
        ]
        for key in ("mae", "rmse", "mse", "r2")
    ]
    return [
        Tip(_("Switch the unit. Which scores change, and by how much?")),
        Control("unit"),
        *(readout(e, key, unit) for key in ("mse", "rmse", "mae")),
        readout(e, "r2", caption=_("no unit; see lesson 4")),
        prediction_chart(example, v, _("The same {rows}"), scale=scale, unit=unit),
        Grid(_("What the switch does"), [_("Score"), _("Before"), _("Factor"), _("After")], rows),
        Note(
            _("The model is no better or worse. R² divides one area by another, so units cancel.")
        ),
    ]


def shift_view(example: Example, v: Values) -> list[Part]:
    _, e = example.say, shifted(v.actual, v.predicted, v.shift)
    row, end, (bias, variance) = numbers(v.actual), e.n + 0.65, bias_and_variance(e, v.shift)
    residuals = Chart(
        _("Residuals around their mean"),
        [
            segments(row, bias, row, e.residual, "residual", width=1.5),
            segments(0.4, bias, end + 0.3, bias, "predicted", _("Mean residual")),
            *dots(row, e.residual, "residual", _("Residual")),
            points(end, bias, "predicted"),
            Handle(end, bias, up=Drag("shift", -1), label=_("Mean residual line")),
            Handle(row, bias, up=Drag("shift", -1), extra=True),
        ],
        about=_(
            "The residuals are {residuals}. Their mean is {bias}.",
            residuals=listed(e.residual),
            bias=show(bias),
        ),
        x=row_axis(example, row),
        y=Axis(_("{Unit}"), [-2 * e.rmse, 2 * e.rmse]),
    )
    # Pythagoras: squares on the two short sides of a right triangle, and on the long one.
    a, b = np.abs(bias), np.sqrt(variance)
    tilted = line(path(a, 0, b, a + b, a), path(0, b, a + b, a, 0), "square", _("MSE"), width=3)
    tilted.trace |= {"fill": "toself", "fillcolor": "square/0.3"}
    working = sum_of_parts(variance, bias, e.mse)
    triangle = Chart(
        _("Variance + bias² = MSE"),
        [
            boxes(-b, 0, 0, b, "residual", _("Variance")),
            boxes(0, -a, a, 0, "predicted", _("Bias²"), dash=True),
            unfitted(tilted),
            *when(b > 0, labels(-b / 2, b / 2, show(variance), "middle center")),
            labels((a + b) / 2, (a + b) / 2, show(e.mse), "middle center"),
            *when(a > b / 4, labels(a / 2, -a / 2, show(a**2), "middle center")),
        ],
        about=working,
        x=Axis(include=[a + b * 1.6], ticks=[]),
        y=Axis(include=[a + b * 1.6, -b * 0.8], ticks=[]),
        equal=True,
    )
    computed = {_("Shifted"): show(e.predicted), _("Residual"): show(e.residual)}
    return [
        Tip(_("Drag the ◆ to shift every prediction at once. Which square stays the same?")),
        Readout(_("Mean residual"), bias, _("the bias, in {unit}")),
        Readout(_("Variance"), variance, _("how spread out the residuals are")),
        readout(e, "mse", example.unit, strong=True),
        readout(e, "rmse", example.unit),
        residuals,
        triangle,
        Table(["actual", "predicted"], computed, grow=1.15),
        Note(_("Shifted by {shift}: {sum}", shift=show(v.shift), sum=working), formula=True),
    ]


def path(*corners: Array) -> Array:
    return np.ravel(np.column_stack(corners))


def on_screen(example: Example, v: Values) -> tuple[Errors, Array, str]:
    """The errors that Explore's open tab shows, the shift in them, and their unit."""
    scale, unit = example.in_unit(v.unit if v.view == UNITS else 0)
    shift = v.shift if v.view == SHIFT else 0
    return shifted(v.actual * scale, v.predicted * scale, shift), shift, unit


def idea(example: Example, v: Values) -> list[str]:
    _, (e, shift, unit) = example.say, on_screen(example, v)
    (bias, variance), (factor, other_unit) = bias_and_variance(e, shift), example.in_unit(1)
    if beats(e.mae, e.rmse):
        sizes = _("Your errors are uneven, so the MAE is the smaller one.")
    else:
        sizes = _("Your errors are all the same size, so the two are equal.")
    return [
        _(
            "The [MSE](#mse) is an area, and the [RMSE](#rmse) is the side of that square. "
            "Your MSE is {mse} ({unit})², so your RMSE is **{rmse}** {unit}.",
            mse=show(e.mse),
            rmse=show(e.rmse),
            unit=unit,
        ),
        _(
            "Changing from {unit} to {other} multiplies the RMSE by {factor}, and the MSE by "
            "{factor}². The model is just as good as before.",
            other=other_unit,
            factor=factor,
        ),
        f"$$\n{FORMULA}\n$$",
        _(
            "The RMSE is not the average size of an error. That is the [MAE](#mae), here "
            "**{mae}**. The two upright lines in its formula mean “drop the minus sign”. "
            "The MAE is never more than the RMSE.",
            mae=show(e.mae),
        )
        + f" {sizes}",
        _(
            "The MSE has two parts. The mean residual, or [bias](#bias), says how far off the "
            "predictions are as a group. The [variance](#variance) is the mean squared distance "
            "of the residuals from the bias. It divides by $n$, not by $n - 1$."
        )
        + f" {sum_of_parts(variance, bias, e.mse)}.",
        _(
            "The square root of the variance is the [standard deviation](#standard-deviation) of "
            "the residuals, here {deviation}. It equals the RMSE only when the bias is 0.",
            deviation=show(np.sqrt(variance)),
        ),
    ]


def code(example: Example, v: Values) -> list[Snippet]:
    e = on_screen(example, v)[0]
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
                comment=_("This variance divides by n. R's var() divides by n - 1 instead."),
            ),
        ],
    )


def practice(dice: Dice) -> Calculation:
    return by_hand("rmse", dice.several([-8, -6, -4, -3, -1, 1, 2, 3, 5, 7], dice.pick([4, 5])))
