"""R²: how much better a model is than always guessing the mean."""

import itertools
from dataclasses import replace
from functools import partial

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
    _,
    boxes,
    either,
    labels,
    line,
    listed,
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
from course.datasets import ANSCOMBE, ANSCOMBE_CREDIT
from course.round_numbers import clean, snapped, snapping_number
from course.row_charts import dots, numbers, only, prediction_chart, room_for_squares, row_axis
from course.snippets import Print, Snippet, Step, metric, snippets
from metrics import METRICS
from metrics.formulas import (
    Array,
    Errors,
    all_equal,
    beats,
    best_line,
    centred,
    correlation,
    mean_of,
)

SQUARES, CORRELATION, FOUR_SETS = range(3)
SETS = [(ANSCOMBE[f"x{i}"].to_numpy(float), ANSCOMBE[f"y{i}"].to_numpy()) for i in range(1, 5)]
FORMULA = f"R^2 = {METRICS['r2'].formula}"


def lesson(example: Example) -> Lesson:
    _ = example.say
    return Lesson(
        path="r-squared",
        number=4,
        part=1,
        menu=_("R²"),
        title=_("R²: better than guessing the mean?"),
        objectives=[
            _("Work out R² from SSE and SST."),
            _("Say when R² is negative, undefined or misleading."),
        ],
        misconceptions=[
            _("R² lies between 0 and 1."),
            _("R² is always the correlation squared."),
            _("A high R² means that a line suits the data."),
        ],
        terms=[
            Term(
                "baseline",
                _("Baseline"),
                _("A very simple model to compare with. It always guesses the mean actual value."),
                "baseline",
            ),
            Term(
                "sst",
                _("SST"),
                _(
                    "The total sum of squares: subtract the mean from each actual value, "
                    "square the results, and add them up. It is the baseline's SSE."
                ),
                "baseline",
            ),
            Term(
                "r2",
                _("R²"),
                _(
                    "The fraction of the baseline's squared error that a model removes: "
                    "1 − (SSE ÷ SST). Higher is better, and 1 is perfect."
                ),
            ),
            Term(
                "correlation",
                _("Correlation"),
                _(
                    "A number from −1 to 1 that says how closely two lists of numbers rise and "
                    "fall together. At 1 they do so perfectly. At −1, one falls as the other rises."
                ),
            ),
            Term(
                "best-fitting-line",
                _("Best-fitting line"),
                _("Of all straight lines, the one with the smallest SSE for these points."),
                "predicted",
            ),
        ],
        board=Board(
            {
                "view": Choice(
                    _("Show"), _("Two sets of squares"), _("Correlation"), _("Four data sets")
                ),
                **example.inputs,
                "unit": example.unit_choice,
                "plot": Choice(_("Plot"), _("The data"), _("The residuals")),
            },
            partial(whole_board, example),
            example.row_names,
        ),
        steps=steps(example),
        idea=partial(idea, example),
        code=partial(code, example),
        practice=partial(practice, example),
        follows=lambda example: True,
        credit=f"{_(example.credit)} {_(ANSCOMBE_CREDIT)}",
    )


def steps(example: Example) -> list[LessonStep]:
    _, start, step = example.say, example.errors, example.wide_step
    actual, mean, offset = start.actual, clean(mean_of(start.actual)), too_high(example)
    left, is_good = start.sse / start.sst, start.r2 >= 0.75
    too_high_by = {"offset": snapping_number(_("Too high by"), offset, 0, offset, step)}
    street = np.full(start.n, clean(np.median(actual)))
    boldest, its_side = furthest(start.predicted - mean)
    oddest, side = furthest(actual - mean)
    unlike = round(float(correlation(actual, start.predicted)) / 2, 1)

    def predicting(row: int, value: float) -> Array:
        return np.where(numbers(actual) == row + 1, snapped(value, step), start.predicted)

    def spoilt(value: float) -> bool:
        e = Errors(actual, predicting(oddest, value))
        flat = all_equal(e.predicted)
        return bool(not flat and e.r2 < -0.1 and correlation(actual, e.predicted) < unlike - 0.05)

    # From the other end of the actual values, go on until one prediction spoils both scores.
    beyond = (side * min(side * actual) - side * 5 * step * k for k in itertools.count())
    far = next(filter(spoilt, beyond))
    both = np.array([*actual, *start.predicted, far - side * 10 * step])
    within_reach = example.predictions_between(min(both), max(both), step)
    on_line = min(step, abs(start.predicted[boldest] - mean) / 3)
    past_line = step * its_side * np.floor(its_side * mean / step)
    kept = round(left, 4)  # the parts that are left and removed add up to 100%
    shares = {"sse": start.sse, "sst": start.sst, "decimal": show(kept, 4)}
    shares["left"] = show(kept, 4, percent=True)
    part_left = wrong(
        "left", shares["left"], _("That is the part that is still left. The rest is gone.")
    )
    return [
        LessonStep(
            "baseline",
            _("Something to compare with"),
            _(
                "Our model's [RMSE](#rmse) is {rmse} {unit}. Is that good? To find out, we compare "
                "it with a very simple model, which guesses the same {quantity} for every "
                "{row}.\n\n"
                "The dashed line is that guess. Each grey square is its squared error for one "
                "[actual {quantity} ●](#actual).",
                rmse=start.rmse,
            ),
            Task(
                Try(
                    "guess",
                    _(
                        "Drag the ▲ up to the [mean](#mean) {quantity}, {mean}. "
                        "Watch the total area.",
                        mean=mean,
                    ),
                    conditions=lambda v: {_("The guess is the mean"): v.guess > mean - step / 100},
                    reached_by={"guess": mean},
                    solution=_(
                        "No other guess gives less area. Always guessing the mean is called the "
                        "[baseline](#baseline). Its total area, {sst}, is called [SST](#sst), "
                        "the total sum of squares.",
                        sst=start.sst,
                    ),
                ),
                partial(one_guess, example),
                inputs={
                    "guess": snapping_number(
                        _("Guess"), snapped(mean - 12 * step, step), mean - 20 * step, mean, step
                    )
                },
            ),
        ),
        LessonStep(
            "compare",
            _("Our model against the baseline"),
            _(
                "The [baseline](#baseline) always guesses the mean. Its grey squares add up to "
                "[SST](#sst), the total sum of squares.\n\n"
                "Now we add our model's [predictions ◆](#prediction). Its green squares add up to "
                "[SSE](#sse). They start with far less area."
            )
            if is_good
            else _(
                "The [baseline](#baseline) always guesses the mean. Its grey squares add up to "
                "[SST](#sst), the total sum of squares.\n\n"
                "Now we add our model's [predictions ◆](#prediction). Its green squares add up to "
                "[SSE](#sse). They start with less area."
            ),
            Task(
                Try(
                    "to-the-line",
                    _("Drag the highest [◆](#prediction) down to the dashed line.")
                    if example.is_usual
                    else _("Drag the large [◆](#prediction) to the dashed line."),
                    conditions=lambda v: {
                        _("The ◆ has reached the line"): its_side * (v.predicted[boldest] - mean)
                        <= on_line
                    },
                    reached_by={"predicted": predicting(boldest, past_line)},
                    solution=_(
                        "On the line, the green square is as large as the grey one. "
                        "That prediction is no better than the baseline's guess."
                    ),
                ),
                partial(two_sets, example, boldest),
                inputs=within_reach,
            ),
        ),
        LessonStep(
            "share",
            _("How much of the error is gone?"),
            _(
                "Here we join the grey squares into one big square, and the green squares into "
                "one small square.\n\n"
                "[SSE](#sse) is only {left} of [SST](#sst), because {sse} ÷ {sst} = {decimal}.",
                **shares,
            )
            if is_good
            else _(
                "Here we join the grey squares into one big square, and the green squares into "
                "a smaller one.\n\n"
                "[SSE](#sse) is {left} of [SST](#sst), because {sse} ÷ {sst} = {decimal}.",
                **shares,
            ),
            Task(
                MultipleChoice(
                    "removed",
                    _("How much of the baseline's squared error has our model removed?"),
                    [
                        *([] if kept == 0.5 else [part_left]),
                        right(
                            "removed",
                            show(1 - kept, 4, percent=True),
                            _(
                                "So our model is far better than the baseline. As a decimal, this "
                                "is {r2}. It is called [R²](#r2). Say “R squared”. "
                                "That is only a name: we do not need to find an R.",
                                r2=start.r2,
                            )
                            if is_good
                            else _(
                                "So our model is better than the baseline. As a decimal, this "
                                "is {r2}. It is called [R²](#r2). Say “R squared”. "
                                "That is only a name: we do not need to find an R.",
                                r2=1 - kept,
                            ),
                        ),
                        wrong(
                            "all",
                            show(1, percent=True),
                            _("Then there would be no green square at all."),
                        ),
                    ],
                    counts=False,
                ),
                share_removed,
            ),
        ),
        LessonStep(
            "one-and-zero",
            _("What do 1 and 0 mean?"),
            _(
                "[R²](#r2) is 1 − ([SSE](#sse) ÷ [SST](#sst)). Higher is better. It is a fraction, "
                "so it has no unit.\n\n"
                "What is the best R² that a model can have?"
            ),
            Task(
                Try(
                    "perfect",
                    _("Press “Predict perfectly”, and read R²."),
                    conditions=lambda v: {_("Every ◆ is on its ●"): r2_of(v) == 1},
                    reached_by={"predicted": actual},
                    solution=_("A perfect model has no green area, so its R² is **1**."),
                ),
                lambda v: [*summary(example, v), perfect_button(v)],
            ),
            Task(
                Try(
                    "only-the-mean",
                    _("Press “Predict the mean”, and read R²."),
                    conditions=lambda v: {
                        _("Every ◆ is on the dashed line"): np.abs(r2_of(v)) < 1e-9
                    },
                    reached_by={"predicted": np.full(start.n, mean)},
                    solution=_(
                        "The green squares are now as large as the grey ones. "
                        "The model removes none of the error, so its R² is **0**."
                    ),
                ),
                lambda v: [*summary(example, v), mean_button(v)],
                text=_(
                    "A perfect model has an [R²](#r2) of 1.\n\n"
                    "What if our model only guesses the mean, as the [baseline](#baseline) does?"
                ),
            ),
        ),
        LessonStep(
            "poor",
            _("When the predictions are poor"),
            _(
                "Here is a new model. Every [prediction ◆](#prediction) is {offset} too high, "
                "so every [residual](#residual) is {residual}.\n\n"
                "Its [R²](#r2) is 1 − ([SSE](#sse) ÷ [SST](#sst)), and SST is still {sst}.",
                offset=offset,
                residual=-offset,
                sst=start.sst,
            ),
            Task(
                Prediction(
                    "range",
                    _("What is this model's R²?"),
                    [
                        right(
                            "negative",
                            _("Below 0."),
                            _(
                                "SSE is larger than SST, so R² is {r2}. “R squared” is only a "
                                "name. We find it by subtracting, so it can be negative.",
                                r2=show(Errors(actual, actual + offset).r2, 3),
                            ),
                        ),
                        wrong(
                            "between",
                            _("Between 0 and 1."),
                            _("That happens only when SSE is smaller than SST."),
                        ),
                        wrong(
                            "one",
                            _("Exactly 1."),
                            _("R² is 1 only when every residual is 0."),
                        ),
                    ],
                    then=_("Move the slider left, and watch R² rise past 0."),
                ),
                partial(all_too_high, example),
                inputs=too_high_by,
            ),
            Task(
                Goal(
                    "negative",
                    _("Make R² go below 0."),
                    conditions=lambda v: {_("R² is below 0"): r2_of(v) < 0},
                    reached_by={"predicted": predicting(oddest, far)},
                    hint=_("Drag the highest ◆ far down, well past the dashed line.")
                    if example.is_usual
                    else _("Drag the large ◆ across the dashed line, and far beyond it."),
                    solution=_(
                        "SSE is now larger than SST. Guessing the mean would have done better. "
                        "R² has no lowest value."
                    ),
                ),
                partial(any_to_move, example, oddest, far),
                inputs=within_reach,
                text=_(
                    "Here is our first model again. You can drag any [◆](#prediction).\n\n"
                    "[R²](#r2) is negative when the green area, [SSE](#sse), is larger than the "
                    "grey area, [SST](#sst). One very bad prediction can be enough."
                ),
            ),
        ),
        LessonStep(
            "correlation",
            _("R² and correlation"),
            _(
                "This is our first model again. One line joins the "
                "[actual {quantities} ●](#actual), and another joins the "
                "[predictions ◆](#prediction).\n\n"
                "[Correlation](#correlation) is another score. It is 1 when the two lines rise and "
                "fall together perfectly. It is near 0 when their shapes are not related."
            ),
            Task(
                Try(
                    "apart",
                    _("Drag the highest ◆ far down. Watch the correlation.")
                    if example.is_usual
                    else _("Drag the large ◆ far down. Watch the correlation.")
                    if side > 0
                    else _("Drag the large ◆ far up. Watch the correlation."),
                    conditions=lambda v: {
                        _("The correlation is below {low}", low=unlike): correlation(
                            v.actual, v.predicted
                        )
                        < unlike
                    },
                    reached_by={"predicted": predicting(oddest, far)},
                    solution=_("The two lines now have different shapes, so the correlation fell."),
                ),
                partial(changing_shape, example, oddest, far),
                inputs=within_reach,
            ),
            Task(
                Try(
                    "shift",
                    _("Move the slider all the way left. Which score changes?"),
                    conditions=lambda v: {_("Every ◆ is on its ●"): v.offset == 0},
                    reached_by={"offset": 0},
                    solution=_(
                        "Only R² changed. Correlation sees the shape, but not the error. "
                        "So a correlation of 1 does not mean that the predictions are right."
                    ),
                ),
                partial(two_scores, example),
                inputs=too_high_by,
                text=_(
                    "Now every [prediction ◆](#prediction) starts {offset} too high. The two lines "
                    "have exactly the same shape, so the [correlation](#correlation) is 1.",
                    offset=offset,
                ),
            ),
        ),
        LessonStep(
            "by-hand",
            _("Work it out yourself"),
            _(
                "1. For [SSE](#sse), square each (actual − predicted). Add up.\n"
                "2. For [SST](#sst), square each (actual − mean of the actual values). Add up.\n"
                "3. [R²](#r2) is 1 − (SSE ÷ SST)."
            ),
            Task(
                by_hand(example, "by-hand", np.array([2, 4, 6, 8]), np.array([3, 4, 4, 8])),
                partial(to_work_out, example),
                start={"actual": [2, 4, 6, 8], "predicted": [3, 4, 4, 8]},
            ),
            Task(
                MultipleChoice(
                    "constant",
                    _("What is R² for a model of these {rows}?"),
                    [
                        wrong(
                            "zero",
                            _("R² is 0."),
                            _("SST is 0, but R² needs SSE ÷ SST. Can you divide by 0?"),
                        ),
                        wrong(
                            "one",
                            _("R² is 1."),
                            _("Even a perfect model would give SSE ÷ SST = 0 ÷ 0 here."),
                        ),
                        right(
                            "undefined",
                            _("R² is undefined: it has no value."),
                            _(
                                "SST is 0, and we cannot divide by 0. "
                                "Report [MAE](#mae) or [RMSE](#rmse), which still work."
                            ),
                        ),
                    ],
                ),
                partial(to_work_out, example),
                start={"actual": street, "predicted": clean(street - start.residual)},
                text=_(
                    "Here is an unusual case. Every {row} has the same "
                    "[actual {quantity} ●](#actual), {value}.\n\n"
                    "So the [baseline](#baseline) makes no errors. Remember that [R²](#r2) is "
                    "1 − ([SSE](#sse) ÷ [SST](#sst)).",
                    value=street[0],
                ),
            ),
        ),
        LessonStep(
            "four-sets",
            _("Is one number enough?"),
            _(
                "Here are two new data sets. Think of x as size, and y as "
                "[actual price ●](#actual). "
                "The orange line shows the [predictions](#prediction). It is the "
                "[best-fitting line](#best-fitting-line): no straight line has a smaller SSE."
            )
            if example.is_usual
            else _(
                "Here are two new data sets. Each [●](#actual) is an actual value. "
                "The orange line shows the [predictions](#prediction). It is the "
                "[best-fitting line](#best-fitting-line): no straight line has a smaller SSE."
            ),
            Task(
                Try(
                    "no-pattern",
                    _("Press “The residuals” to see only the pink lines."),
                    conditions=lambda v: {_("The chart shows only the residuals"): v.plot == 1},
                    reached_by={"plot": 1},
                    solution=_(
                        "Set 1's [residuals](#residual) are just scattered. Set 2's make a "
                        "**curve**, so a curved model would predict better."
                    ),
                ),
                two_shapes,
            ),
            Task(
                MultipleChoice(
                    "same",
                    _("All four sets have the same line and R². What does that tell you?"),
                    [
                        right(
                            "plot",
                            _("Very little, until I see the residuals."),
                            _(
                                "This line suits only Set 1. In Set 3, an [outlier](#outlier) "
                                "pulls it away. In Set 4, one far point decides its place."
                            ),
                        ),
                        wrong(
                            "alike",
                            _("The sets look alike."),
                            _("Look at Sets 1 and 2. Their R² is the same, but are their shapes?"),
                        ),
                        wrong(
                            "suits",
                            _("A line suits them equally well."),
                            _("Set 2 has this R² too, but its points make a curve."),
                        ),
                    ],
                ),
                four_sets,
                text=_(
                    "You have seen Sets 1 and 2. Here are two more. "
                    "The right answer uncovers their points."
                ),
            ),
        ),
        recap(
            [
                _(
                    "[R²](#r2) says how much of the [baseline's](#baseline) squared error "
                    "a model removes."
                ),
                _("1 is perfect, 0 is as good as guessing the mean, and below 0 is worse."),
                _("One number can hide a pattern, so look at the [residuals](#residual) too."),
            ],
            FORMULA,
            Task(None, partial(summary, example)),
        ),
    ]


def too_high(example: Example) -> float:
    """A round error which, made on every row, is just worse than guessing the mean."""
    amount = 10 * example.wide_step
    return float(clean((np.std(example.actual) * 1.001 // amount + 1) * amount))


def furthest(distances: Array) -> tuple[int, float]:
    """The row with the largest of them, and its sign."""
    row = int(np.argmax(np.abs(distances)))
    return row, float(np.sign(distances[row]))


def singled_out(example: Example, x: Array, predicted: Array, row: int) -> list[Part]:
    """A large ◆ on the row to drag. Among the houses it is simply the highest."""
    return [] if example.is_usual else [points(x, only(predicted, row + 1), "predicted", size=19)]


def r2_of(v: Values) -> Array:
    """R² as the board shows it: NaN where it is undefined."""
    return readout(Errors(v.actual, v.predicted), "r2").value


def by_hand(example: Example, id: str, actual: Array, predicted: Array) -> Calculation:
    _, e = example.say, Errors(actual, predicted)
    return Calculation(
        id,
        _(
            "The actual {measured} are {actual}. The predictions are {predicted}. "
            "What is R²? Two decimals are enough.",
            actual=listed(actual),
            predicted=listed(predicted),
        ),
        answer=e.r2,
        mistakes=[
            Mistake(
                _("Forgot to subtract from 1"),
                e.sse / e.sst,
                _("You found SSE ÷ SST, the part that is left. Now subtract it from 1."),
            ),
            Mistake(
                _("Mixed a mean with a sum"), 1 - e.mse / e.sst, _("Divide SSE, not MSE, by SST.")
            ),
            Mistake(
                _("Turned the fraction over"),
                1 - e.sst / e.sse,
                _("Divide SSE by SST, not SST by SSE."),
            ),
            Mistake(_("Kept R² from going negative"), max(e.r2, 0), _("R² can be below 0.")),
            Mistake(
                _("Subtracted before dividing"),
                (1 - e.sse) / e.sst,
                _("Work out SSE ÷ SST first. Then subtract the result from 1."),
            ),
        ],
        hint=_(
            "For SSE, square {residuals} and add up. The mean is {mean}, so for SST, "
            "square {gaps} and add up.",
            residuals=listed(e.residual),
            mean=mean_of(actual),
            gaps=listed(centred(actual)),
        ),
        working=_(
            "SSE is {sse}. The mean is {mean}, so SST is {sst}.\n\n"
            "R² = 1 − ({sse} ÷ {sst}) = {r2}.",
            sse=e.sse,
            mean=mean_of(actual),
            sst=e.sst,
            r2=e.r2,
        ),
    )


def squares_chart(
    example: Example, actual: Array, guess: Array, predicted: Array = None
) -> tuple[Chart, Array]:
    """The squares of one guess, and of a model if there is one; and where each row stands.

    Each row has room for its own squares, which are too wide for evenly spaced rows.
    """
    _, gap, side = example.say, np.ptp(example.actual) / 14, np.abs(actual - guess)
    room = np.maximum(side, 2 * gap)
    if predicted is not None:
        room = np.maximum(room, np.abs(actual - predicted))
    # The line's label fits under the houses' last square. Other rows may need that place.
    x, end = np.cumsum(room + gap) - room, np.sum(room + gap) * (1 if example.is_usual else 1.25)
    layers: list[Part] = [
        boxes(x, guess, x + side, actual, "baseline", shade=0.2),
        segments(-gap, guess, end, guess, "baseline", dash=True),
        points(x, actual, "actual", _("Actual"), size=9),
    ]
    about = _("The squares around {guess} add up to {total}.", guess=guess, total=np.sum(side**2))
    if predicted is None:
        title, name = _("One guess for every {row}"), _("Guess {guess}", guess=guess)
        layers.append(points(-gap, guess, "baseline", size=17))
    else:
        e = Errors(actual, predicted)
        title, name = _("Grey: the baseline. Green: the model."), _("Mean {mean}", mean=guess)
        about += " " + _("The model's squares add up to {sse}.", sse=e.sse)
        layers.insert(1, boxes(x, predicted, x + np.abs(e.residual), actual, "square", shade=0.45))
        layers.append(points(x, predicted, "predicted", _("Predicted"), size=9))
    layers.append(labels(end, guess, name, "bottom left", "baseline"))
    across = Axis(include=[-3 * gap, end + gap / 2], ticks=[], whole=True)  # whole: no margin
    return Chart(
        title, layers, about=about, x=across, y=Axis(_("{Quantity}, {unit}")), equal=True
    ), x


def with_layers(chart: Chart, *layers: Part) -> Chart:
    return replace(chart, layers=[*chart.layers, *layers])


def totals(e: Errors) -> list[Part]:
    return [Readout(_("SST"), e.sst, role="baseline"), readout(e, "sse", role="square")]


def working(e: Errors, digits: int = 4) -> str:
    formula = _(
        "R² = 1 − (SSE ÷ SST) = 1 − ({sse} ÷ {sst}) = {r2}",
        sse=show(e.sse),
        sst=show(e.sst),
        r2=show(e.r2, digits),
    )
    return either(all_equal(e.actual), _("SST is 0, and we cannot divide by 0."), formula)


def one_guess(example: Example, v: Values) -> list[Part]:
    e, (chart, x) = Errors(v.actual, v.guess), squares_chart(example, v.actual, v.guess)
    return [
        Readout(_("Total grey area"), e.sse, role="baseline"),
        with_layers(chart, Handle(-x[0], v.guess, up=Drag("guess"))),
        Note(f"{listed(e.squares, ' + ')} = {show(e.sse)}", formula=True),
    ]


def two_sets(example: Example, row: int, v: Values) -> list[Part]:
    chart, x = squares_chart(example, v.actual, mean_of(v.actual), v.predicted)
    handle = Handle(x, only(v.predicted, row + 1), up=Drag("predicted"))
    return [
        *totals(Errors(v.actual, v.predicted)),
        with_layers(chart, *singled_out(example, x, v.predicted, row), handle),
    ]


def joined_squares(e: Errors, left: Array = 0) -> Chart:
    """SST and SSE as one square each. The green one starts at `left`: at 0 it lies on the grey."""
    grey, green = np.sqrt(e.sst), np.sqrt(e.sse)
    return Chart(
        _("Each total as one square"),
        [
            boxes(0, 0, grey, grey, "baseline", shade=0.25, width=2.5),
            boxes(left, 0, left + green, green, "square", shade=0.3, width=2.5),
            labels(0, grey, _("Baseline: {sst}", sst=e.sst), "top right", "baseline"),
            labels(left, green, _("Model: {sse}", sse=e.sse), "top right", "square"),
        ],
        about=_("The model's area is {sse}, and the baseline's is {sst}.", sse=e.sse, sst=e.sst),
        x=Axis(include=[left + grey], ticks=[]),
        y=Axis(include=[np.maximum(grey, green) * 1.1], ticks=[]),
        equal=True,
    )


def share_removed(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    if not v.revealed:
        return [*totals(e), joined_squares(e)]
    side, removed = (
        np.sqrt(e.sst),
        _("Removed: {part}", part=show(np.floor(e.r2 * 1e4 + 0.5) / 1e4, 4, percent=True)),
    )
    return [
        *totals(e),
        readout(e, "r2", strong=True),
        with_layers(joined_squares(e), labels(side / 2, side * 0.6, removed)),
        Note(working(e), formula=True),
    ]


def perfect_button(v: Values) -> Button:
    return Button(_("Predict perfectly"), {"predicted": v.actual})


def mean_button(v: Values) -> Button:
    return Button(_("Predict the mean"), {"predicted": mean_of(v.actual) * np.ones_like(v.actual)})


def summary(example: Example, v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    chart = squares_chart(example, v.actual, mean_of(v.actual), v.predicted)[0]
    return [*totals(e), readout(e, "r2", strong=True), chart, Note(working(e), formula=True)]


def all_too_high(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.actual + v.offset)
    score = replace(readout(e, "r2", strong=True, covered=not v.revealed), digits=3)
    if v.revealed:
        return [
            score,
            joined_squares(e, left=1.1 * np.sqrt(e.sst)),
            Control("offset"),
            Note(
                f"SSE = {show(e.n)} × {show(-v.offset, bracket=True)}² = {show(e.sse)}",
                formula=True,
            ),
            Note(working(e, 3), formula=True),
        ]
    middle = v.actual + v.offset / 2
    gaps = labels(
        numbers(v.actual),
        only(middle, 1) if example.is_crowded else middle,
        show(e.residual),
        "middle right",
        "residual",
    )
    shifted, title = Values(actual=e.actual, predicted=e.predicted), _("Always too high")
    return [
        score,
        prediction_chart(example, shifted, title, drag=[], layers=[gaps], with_squares=False),
    ]


def any_to_move(example: Example, row: int, far: float, v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    chart, x = squares_chart(example, v.actual, mean_of(v.actual), v.predicted)
    handles = Handle(x, v.predicted, up=Drag("predicted"))
    return [
        readout(e, "r2", strong=True),
        with_layers(
            replace(chart, y=replace(chart.y, include=[far])),
            *singled_out(example, x, v.predicted, row),
            handles,
        ),
        Note(working(e), formula=True),
    ]


def correlation_readout(e: Errors, caption: str = "") -> Readout:
    flat = all_equal(e.actual) | all_equal(e.predicted)
    return Readout(
        _("Correlation"),
        np.where(flat, np.nan, correlation(e.actual, e.predicted)),
        either(flat, _("because one column is all equal"), caption),
    )


def two_lines(example: Example, e: Errors, include: Array) -> Chart:
    _, row = example.say, numbers(e.actual)
    return Chart(
        _("Do they rise and fall together?"),
        [
            line(row, e.actual, "actual"),
            line(row, e.predicted, "predicted"),
            points(row, e.actual, "actual", _("Actual")),
            points(row, e.predicted, "predicted", _("Predicted")),
        ],
        about=_(
            "Actual {quantities} {actual}. Predicted {quantities} {predicted}.",
            actual=listed(e.actual),
            predicted=listed(e.predicted),
        ),
        x=row_axis(example, row),
        y=Axis(_("{Quantity}, {unit}"), [include]),
    )


def changing_shape(example: Example, row: int, far: float, v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    handle = Handle(numbers(v.actual), only(v.predicted, row + 1), up=Drag("predicted"))
    chart = two_lines(example, e, np.append(example.predicted, far))
    large = singled_out(example, numbers(v.actual), v.predicted, row)
    return [replace(correlation_readout(e), digits=2), with_layers(chart, *large, handle)]


def two_scores(example: Example, v: Values) -> list[Part]:
    e = Errors(v.actual, v.actual + v.offset)
    return [
        correlation_readout(e),
        readout(e, "r2", digits=3, strong=True),
        two_lines(example, e, example.actual + too_high(example)),
        Control("offset"),
    ]


def to_work_out(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    row, mean = numbers(v.actual), mean_of(v.actual)
    layers: list[Part] = [
        *when(~all_equal(v.actual), labels(row, v.actual, show(v.actual), "middle left", "actual")),
        *when(e.n <= 6, labels(row, v.predicted, show(v.predicted), "middle right", "predicted")),
    ]
    score, notes = Readout(_("R²"), 0, strong=True, covered=True), []
    if v.revealed:
        layers.append(segments(0.4, mean, e.n + 0.9, mean, "baseline", _("Mean"), dash=True))
        score = readout(e, "r2", strong=True)
        notes = [
            f"SSE = {listed(e.squares, ' + ')} = {show(e.sse)}",
            f"SST = {listed(centred(v.actual) ** 2, ' + ')} = {show(e.sst)}",
            working(e),
        ]
    title = _("Actual and predicted values")
    chart = prediction_chart(example, v, title, drag=[], layers=layers, with_squares=False)
    return [
        score,
        replace(chart, y=replace(chart.y, title=_("Value"))),
        *(Note(text, formula=True) for text in notes),
    ]


def fitted(x: Array, y: Array) -> Errors:
    intercept, slope = best_line(x, y)
    return Errors(y, intercept + slope * x)


def shapes() -> list[str]:
    return [
        _("Set 1 is an even scatter."),
        _("Set 2 is a curve."),
        _("Set 3 is a line and one outlier."),
        _("Set 4 is a column and one far point."),
    ]


def two_shapes(v: Values) -> list[Part]:
    """The first two sets, so that residuals with a pattern stand beside some with none."""
    parts: list[Part] = []
    for number, ((x, y), shape) in enumerate(zip(SETS[:2], shapes(), strict=False), 1):
        e, order = fitted(x, y), np.argsort(x)
        data = Chart(
            _("Set {number}: R² = {r2}", number=number, r2=show(e.r2, 2)),
            [
                line(x[order], e.predicted[order], "predicted"),
                segments(x, e.predicted, x, y, "residual", width=3.5),
                points(x, y, "actual", size=9),
            ],
            about=shape,
            x=Axis("x"),
            y=Axis("y", range=(2, 12)),
        )
        residuals = replace(
            data,
            layers=[
                segments(np.min(x), 0, np.max(x), 0, "predicted"),
                segments(x, 0, x, e.residual, "residual", width=3.5),
                points(x, e.residual, "residual", size=9),
            ],
            about=f"{shape} {_('This chart shows its residuals.')}",
            y=Axis(_("Residual"), range=(-2.5, 2.5)),
        )
        parts += [*when(v.plot == 0, data), *when(v.plot == 1, residuals)]
    return [*parts, Control("plot")]


def four_sets(v: Values) -> list[Part]:
    """Anscombe's sets as four panels of one chart. Two are hidden until the answer is in."""
    layers: list[Part] = []
    ends = np.array([2, 20])
    verdicts = [
        _("Set 1: good"),
        _("Set 2: a curve"),
        _("Set 3: an outlier"),
        _("Set 4: a far point"),
    ]
    for place, (x, y) in enumerate(SETS):
        e, (intercept, slope) = fitted(x, y), best_line(x, y)
        across, up = place % 2 * 20, -(place // 2) * 17  # how far this panel is moved
        name = verdicts[place] if v.revealed else _("Set {number}", number=place + 1)
        layers += [
            boxes(across + 2, up + 2, across + 20, up + 14, "ink", shade=0, width=0.5),
            labels(across + 11, up + 14, name),
        ]
        data = [line(across + ends, up + intercept + slope * ends, "predicted")]
        if place >= 2 and not v.revealed:
            layers += [*data, labels(across + 8, up + 11, "?", "middle center", "actual")]
            continue
        zero, heights = up + 8, up + 8 + 1.6 * e.residual
        residuals = [
            line(across + ends, np.full(2, zero), "predicted"),
            labels(across + 2, zero, "0", "top right", "predicted"),
            segments(across + x, zero, across + x, heights, "residual", width=1.5),
            points(across + x, heights, "residual", size=9),
        ]
        layers += when(v.plot == 0, *data, points(across + x, up + y, "actual", size=9))
        layers += when(v.plot == 1, *residuals)
    chart = Chart(
        _("Each set has R² = {r2}", r2=show(fitted(*SETS[0]).r2, 2)),
        layers,
        about=" ".join(shapes()[: 4 if v.revealed else 2]),
        x=Axis(range=(1.5, 40.5), ticks=[]),
        y=Axis(range=(-15.5, 17), ticks=[]),
    )
    return [chart, Control("plot")] if v.revealed else [chart]


def whole_board(example: Example, v: Values) -> list[Part]:
    offset = too_high(example)
    shift = Button(_("Actual + {offset}", offset=offset), {"predicted": v.actual + offset})
    return [
        Control("view"),
        *when(v.view != FOUR_SETS, perfect_button(v), mean_button(v), shift),
        *when(v.view == SQUARES, *squares_view(example, v)),
        *when(v.view == CORRELATION, *correlation_view(example, v)),
        *when(v.view == FOUR_SETS, *four_sets_view(v)),
    ]


def squares_view(example: Example, v: Values) -> list[Part]:
    _, (scale, unit) = example.say, example.in_unit(v.unit)
    e = Errors(v.actual * scale, v.predicted * scale)
    row, mean, squared = numbers(v.actual), mean_of(e.actual), METRICS["sse"].unit(unit)
    # Both charts keep the same values in view, so that their squares can be compared by eye.
    both = np.append(e.actual, e.predicted)
    in_view = [both, *room_for_squares(both, np.append(e.residual, e.actual - mean))]
    baseline = Chart(
        _("The baseline's squares: SST"),
        [
            squares(row, e.actual, mean, "baseline", shade=0.18),
            unfitted(segments(0, mean, e.n * 4, mean, "baseline", _("Mean {quantity}"), dash=True)),
            *dots(row, e.actual, "actual", _("Actual")),
            Handle(row, e.actual, up=Drag("actual", scale), label=_("Actual against the mean")),
        ],
        about=_(
            "Squares between each {quantity} and the mean, {mean}. They add up to {sst}.",
            mean=mean,
            sst=e.sst,
        ),
        x=row_axis(example, row),
        y=Axis(_("{Quantity}, {unit}", unit=unit), in_view),
    )
    title = _("The model's squares: SSE")
    return [
        Tip(_("Drag a ◆ far from its ●. Compare the two sets of squares.")),
        Control("unit"),
        Readout(_("SST"), e.sst, _("the baseline's squares, {unit}", unit=squared)),
        readout(e, "sse", caption=_("the model's squares, {unit}", unit=squared)),
        readout(e, "r2", caption=_("no unit"), strong=True),
        baseline,
        prediction_chart(example, v, title, scale=scale, unit=unit, include=in_view),
        Table(["actual", "predicted"], grow=0.7),
        Note(working(e, 5), formula=True),
        *when(v.unit > 0, Note(_("The table stays in {unit}."))),
    ]


def correlation_view(example: Example, v: Values) -> list[Part]:
    _, e, both = example.say, Errors(v.actual, v.predicted), np.append(v.actual, v.predicted)
    low, high = np.min(both), np.max(both)
    chart = Chart(
        _("Predicted against actual"),
        [
            segments(low, low, high, high, "actual", _("Perfect predictions"), dash=True),
            segments(e.actual, e.actual, e.actual, e.predicted, "residual", _("Residual")),
            *dots(e.actual, e.predicted, "predicted", _("{Row}")),
            Handle(v.actual, v.predicted, up=Drag("predicted")),
        ],
        about=_(
            "The predictions {predicted} against the actual {quantities} {actual}.",
            predicted=listed(e.predicted),
            actual=listed(e.actual),
        ),
        x=Axis(_("Actual, {unit}")),
        y=Axis(_("Predicted")),
        grow=1.6,
    )
    return [
        Tip(_("Press “Actual + {offset}” and compare the two scores.", offset=too_high(example))),
        readout(e, "r2", caption=_("1 if the points are on the dashed line"), strong=True),
        correlation_readout(e, _("1 if they are on any rising line")),
        chart,
        Table(["actual", "predicted"], {_("Residual"): show(e.residual)}),
    ]


def four_sets_view(v: Values) -> list[Part]:
    parts: list[Part] = [
        Tip(_("These four data sets have the same line and R². Which one does the line suit?")),
        Control("plot"),
    ]
    ends = np.array([2, 20])
    for number, ((x, y), shape) in enumerate(zip(SETS, shapes(), strict=True), 1):
        e, (intercept, slope) = fitted(x, y), best_line(x, y)
        data = Chart(
            _("Set {number}", number=number),
            [
                unfitted(line(ends, intercept + slope * ends, "predicted")),
                points(x, y, "actual", size=9),
            ],
            about=shape,
            x=Axis("x", range=(2, 20)),
            y=Axis("y", range=(2, 14)),
        )
        residuals = replace(
            data,
            layers=[
                segments(x, 0, x, e.residual, "residual", width=1),
                points(x, e.residual, "residual", size=9),
            ],
            about=f"{shape} {_('This chart shows its residuals.')}",
            y=Axis(_("Residual"), range=(-3.6, 3.6)),
        )
        equation = f"y = {show(intercept, 2)} + {show(slope, 2)}x"
        parts += [
            Readout(_("R², set {number}", number=number), e.r2, equation, digits=2),
            *when(v.plot == 0, data),
            *when(v.plot == 1, residuals),
        ]
    return parts


def in_shown_unit(example: Example, v: Values) -> Errors:
    scale = example.in_unit(v.unit if v.view == SQUARES else 0)[0]
    return Errors(v.actual * scale, v.predicted * scale)


def idea(example: Example, v: Values) -> list[str]:
    e = in_shown_unit(example, v)
    if all_equal(v.actual):
        yours = _("Your R² is **undefined**, because the actual values are all equal, so SST is 0.")
    else:
        if beats(e.sse, e.sst):
            standing = _("So the model is better than the baseline.")
        elif beats(e.sst, e.sse):
            standing = _("So the model is worse than the baseline.")
        else:
            standing = _("So the model is exactly as good as the baseline.")
        figures = {"sse": show(e.sse), "sst": show(e.sst), "r2": show(e.r2)}
        yours = f"{_('On your board R² = 1 − ({sse} ÷ {sst}) = **{r2}**.', **figures)} {standing}"
    return [
        _(
            "**R² compares two sets of squares.** [SSE](#sse) adds up the model's squares. "
            "[SST](#sst), the total sum of squares, adds up those of the [baseline](#baseline), "
            r"which always guesses the mean. The mean is written $\bar{y}$ (say “y bar”)."
        ),
        f"$$\n{FORMULA} \\qquad \\mathrm{{SST}} = \\sum (y_i - \\bar{{y}})^2\n$$",
        yours,
        _(
            "R² is 1 for perfect predictions, 0 for the mean, and **negative** for anything worse. "
            "It is undefined when all the actual values are equal. It has no unit: change the "
            "unit, and R² stays the same."
        ),
        _(
            "**R² is not always the correlation squared.** Predictions that are all too high by "
            "the same amount still rise and fall with the actual values. So their "
            "[correlation](#correlation) is 1, but R² notices the error."
        ),
        _(
            "The two do agree for a [best-fitting line](#best-fitting-line) that is free to take "
            "any height and slope, scored on its own points. Part 2 calls this a least-squares fit "
            "with an intercept. There, R² is also called the “share of variance explained”, "
            "because SST is $n$ times the [variance](#variance) of the actual values."
        ),
        _(
            "**One number cannot show a pattern.** Anscombe's four sets have the same line and an "
            "R² of about {r2}, yet a line suits only the first. Plot the residuals.",
            r2=show(fitted(*SETS[0]).r2, 2),
        ),
    ]


def code(example: Example, v: Values) -> list[Snippet]:
    if v.view == FOUR_SETS:
        data = {
            f"{name}{i}": column
            for i, both in enumerate(SETS, 1)
            for name, column in zip("xy", both, strict=True)
        }
        prints = [
            Print(
                _("R², set {number}", number=i),
                f"summary(lm(y{i} ~ x{i}))$r.squared",
                f"np.corrcoef(x{i}, y{i})[0, 1] ** 2",
                f"RSQ(y{i},x{i})",
            )
            for i in range(1, 5)
        ]
        return snippets(data, prints)
    e, flat = in_shown_unit(example, v), all_equal(v.actual) or all_equal(v.predicted)
    return snippets(
        {"actual": e.actual, "predicted": e.predicted},
        [
            metric("sse", e),
            Step(
                "gaps", "actual - mean(actual)", "actual - actual.mean()", "@actual-AVERAGE(actual)"
            ),
            Print(_("SST"), "sum(gaps^2)", "np.sum(gaps**2)", "SUMSQ(gaps)"),
            metric("r2", e),
            Print(
                _("Correlation"),
                "cor(actual, predicted)",
                "np.corrcoef(actual, predicted)[0, 1]",
                "CORREL(actual,predicted)",
                undefined=_("one column is all equal") if flat else "",
            ),
        ],
    )


def practice(example: Example, dice: Dice) -> Calculation:
    actual = dice.pick(range(8, 21)) + np.array(
        dice.pick([[-3, -1, 1, 3], [-4, 3, -3, 4], [2, -1, -2, 1], [-6, 2, 0, 4]])
    )
    return by_hand(example, "r2", actual, actual + dice.several([-3, -2, -1, 1, 2], 4))
