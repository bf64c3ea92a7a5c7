"""Huber loss: a half-square for small residuals, and a straight line for large ones."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from board import (
    Axis,
    Board,
    Button,
    Chart,
    Control,
    Drag,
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
    segments,
    show,
    take,
    unfitted,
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
from course.row_charts import numbers, row_axis
from course.snippets import Print, Snippet, Step, snippets
from metrics.formulas import Array, Errors

# Where Explore's curves are drawn, as multiples of the widest residual or cutoff. They run on
# past the chart's edges, so that a dragged dot stays on its curve.
SPAN = np.linspace(-3, 3, 301)
LIFT = 0.04  # of a chart's height, to keep a label clear of its handle
CUTOFF = 20  # in the steps that are about one residual
SIZES = np.linspace(0, 64, 65)  # of that residual
SMALL, LARGE, SMALL_CUTOFF = 2, -10, 4  # the example to work out
FORMULA = (
    r"L = \begin{cases} \tfrac12 r^2 & |r| \le \delta \\ "
    r"\delta \times (|r| - \tfrac12 \delta) & |r| > \delta \end{cases}"
)


def lesson(example: Example) -> Lesson:
    _, step = example.say, example.step
    return Lesson(
        path="huber",
        menu=_("Huber loss"),
        title=_("Huber loss: a limit on an outlier's pull"),
        objectives=[
            _("Explain how Huber loss limits the pull of an outlier."),
            _("Work out a mean Huber loss by hand."),
            _("Say how the cutoff moves Huber loss between MSE and MAE."),
        ],
        misconceptions=[
            _("Huber loss ignores outliers."),
            _("The loss stops growing at the cutoff."),
            _("A smaller Huber loss from a smaller cutoff means better predictions."),
        ],
        terms=[
            Term(
                "loss", _("Loss"), _("A number that says how bad one residual is. Lower is better.")
            ),
            Term(
                "half-square",
                _("Half-square"),
                _("Half of a squared residual: ½ × residual × residual."),
                "square",
            ),
            Term(
                "huber",
                _("Huber loss"),
                _("Half of the squared residual up to a cutoff, and a straight line past it."),
                "rival",
            ),
            Term(
                "huber-cutoff",
                _("Cutoff δ"),
                _("The size of residual at which Huber loss becomes a straight line."),
                "baseline",
            ),
            Term(
                "pull",
                _("Pull"),
                _("About how much the loss falls when the prediction moves 1 closer."),
            ),
        ],
        board=Board(
            {**example.inputs, "delta": Number(_("Cutoff δ"), 5 * step, step, 30 * step, step)},
            partial(whole_board, example),
            example.row_names,
        ),
        steps=steps(example),
        idea=partial(idea, example),
        code=code,
        practice=practice,
        credit=_(example.credit),
    )


def steps(example: Example) -> list[LessonStep]:
    _, step = example.say, example.step
    outlying = Errors(example.actual, with_outlier(example))
    far, cutoff, low_cutoff = np.max(np.abs(outlying.residual)), 5 * step, 2 * step
    cutoffs = wide_cutoffs(example)
    one_residual = {"size": Number(_("Size of the residual"), 10, 5, 60, 5)}
    return [
        LessonStep(
            "loss",
            _("A loss for each error"),
            _(
                "This lesson is about limiting how much one [outlier](#outlier) counts.\n\n"
                "A [loss](#loss) says how bad one [residual](#residual) is. [MSE](#mse) uses "
                "the square as its loss. Here we use half of that, the "
                "[half-square](#half-square), to keep later numbers simple."
            ),
            Task(
                Try(
                    "grow",
                    _("Drag the [●](#residual) to the right, until the residual is 50 or more."),
                    conditions=lambda v: {_("The residual is 50 or more"): v.size >= 50},
                    reached_by={"size": 50},
                    solution=_(
                        "From 10 to 50, the residual is 5 times as large, but the loss is 25 times "
                        "as large. So one outlier can count more than all the rest."
                    ),
                ),
                half_square,
                inputs=one_residual,
            ),
        ),
        LessonStep(
            "cutoff",
            _("A gentler loss for large errors"),
            _(
                "[Huber loss](#huber) is named after Peter Huber. It has a "
                "[cutoff](#huber-cutoff) that you choose, called δ (say “delta”). "
                "Here δ is {cutoff}.\n\n"
                "Up to the cutoff, the loss is the half-square. Past the cutoff, it grows "
                "without any squaring.",
                cutoff=CUTOFF,
            ),
            Task(
                Prediction(
                    "further",
                    _("A residual grows from 30 to 40, and then to 50. What does its loss do?"),
                    [
                        wrong(
                            "flat",
                            _("It stays the same."),
                            _("The loss does not stop at the cutoff. It keeps rising."),
                        ),
                        right(
                            "steady",
                            _("It rises by the same amount each time."),
                            _("Past the cutoff, the loss is a straight line."),
                        ),
                        wrong(
                            "faster",
                            _("It rises by more the second time."),
                            _("A square does that. Huber loss stops squaring at the cutoff."),
                        ),
                    ],
                ),
                past_the_cutoff,
            ),
            Task(
                Try(
                    "extra",
                    _("Drag the [●](#residual) to 50. Watch the sum under the chart."),
                    conditions=lambda v: {_("The residual is 50"): v.size >= 50},
                    reached_by={"size": 50},
                    solution=_(
                        "Past the cutoff, the loss has two parts: the loss at the cutoff, "
                        "and δ times the extra size."
                    ),
                ),
                two_parts,
                inputs={"size": Number(_("Size of the residual"), 25, 25, 50, 5)},
                text=_(
                    "At the cutoff, the loss is ½ × {cutoff} × {cutoff} = {loss}.\n\n"
                    "Past the cutoff, each extra 1 of residual adds δ to the loss. A residual of "
                    "{past} is 5 past the cutoff, so it adds {cutoff} × 5 = {added}.",
                    past=CUTOFF + 5,
                    cutoff=CUTOFF,
                    loss=huber(CUTOFF, CUTOFF),
                    added=CUTOFF * 5,
                ),
            ),
        ),
        LessonStep(
            "by-hand",
            _("Work one out yourself"),
            _(
                "A residual's size is the number without its sign.\n\n"
                "- Up to δ: loss = ½ × size × size\n"
                "- Past δ: loss = (½ × δ × δ) + (δ × extra)\n\n"
                "The extra is the part past the cutoff: size − δ."
            ),
            Task(by_hand("by-hand", SMALL, LARGE, SMALL_CUTOFF), to_work_out),
        ),
        LessonStep(
            "pull",
            _("How hard does one error pull?"),
            _(
                "The [◆](#prediction) is 10 away from the [●](#actual). To lower the loss, a model "
                "moves it closer. We say that the error **pulls** the prediction.\n\n"
                "The [pull](#pull) is how much the loss falls if the prediction moves 1 closer. "
                "From 10 to 9, it falls by 9.5. So the pull is about 10."
            ),
            Task(
                Try(
                    "steepness",
                    _("Drag the [◆](#prediction) right, to 50 or more."),
                    conditions=lambda v: {_("The residual is 50 or more"): v.size >= 50},
                    reached_by={"size": 50},
                    solution=_(
                        "With the half-square, the pull equals the size of the residual. "
                        "With Huber loss, the pull stops growing at the cutoff."
                    ),
                ),
                pull_arrows,
                inputs=one_residual,
            ),
            Task(
                MultipleChoice(
                    "pull",
                    _("With δ = 20, what is the pull of a residual of 200?"),
                    [
                        wrong("none", "0", _("Huber loss does not ignore an outlier. It pulls.")),
                        wrong("size", "200", _("That is its pull with the half-square.")),
                        right(
                            "delta",
                            "20",
                            _(
                                "On the straight part, moving 1 closer always lowers the loss by "
                                "δ. So even a huge outlier has a pull of δ."
                            ),
                        ),
                        wrong(
                            "loss",
                            show(huber(200, 20)),
                            _("That is its whole loss. How much does it fall for just 1 closer?"),
                        ),
                    ],
                ),
                far_outlier,
                text=_(
                    "The triangle shows how an outlier's loss falls if the prediction moves 50 "
                    "closer. The [pull](#pull) is the fall for just 1 closer."
                ),
            ),
        ),
        LessonStep(
            "limit",
            _("Limit an outlier's pull"),
            _(
                "Each bar is the [pull](#pull) of one {row}. One {row} is an [outlier](#outlier), "
                "with a residual of {far}.\n\n"
                "The empty bars show the pulls with the [half-square](#half-square). "
                "The filled bars show them with [Huber loss](#huber).",
                far=far,
            ),
            Task(
                Goal(
                    "tame",
                    _(
                        "Drag the [▲](#huber-cutoff) down to lower the cutoff, until the outlier's "
                        "pull is {low} or less.",
                        low=low_cutoff,
                    ),
                    conditions=lambda v: {
                        _("The outlier's pull is {low} or less", low=low_cutoff): (
                            (worst_error(v) >= far) & (pull(worst_error(v), v.delta) <= low_cutoff)
                        ),
                    },
                    reached_by={"delta": low_cutoff},
                    hint=_("No filled bar can pass the dashed line. Move that line down."),
                    solution=_(
                        "However large an error is, its pull is never more than δ. "
                        "A very low δ limits the ordinary {rows} too."
                    ),
                ),
                partial(pulls_by_row, example),
                start={"predicted": outlying.predicted},
                inputs={"delta": Number(_("Cutoff δ"), 12 * step, step, far, step)},
            ),
        ),
        LessonStep(
            "comparing",
            _("Two cutoffs, two scores"),
            _(
                "To score a model, take the [mean](#mean) of the Huber losses of all the {rows}."
                "\n\nHere are the same {rows}, scored with the cutoff δ = {high}, and again "
                "with δ = {low}.",
                high=cutoff,
                low=low_cutoff,
            ),
            Task(
                MultipleChoice(
                    "smaller-cutoff",
                    _("You lower δ and change nothing else. The mean Huber loss falls. Why?"),
                    [
                        right(
                            "rule",
                            _("Large errors now have smaller losses."),
                            _(
                                "Only the way of scoring changed. "
                                "So use the same δ when you compare two models."
                            ),
                        ),
                        wrong(
                            "better",
                            _("The predictions got better."),
                            _("No prediction moved, so every residual is the same as before."),
                        ),
                        wrong(
                            "dropped",
                            _("More {rows} were left out."),
                            _("The cutoff leaves nothing out. Every {row} still counts."),
                        ),
                    ],
                ),
                partial(two_cutoffs, example, (cutoff, low_cutoff)),
                start={"predicted": outlying.predicted},
            ),
        ),
        LessonStep(
            "between",
            _("Between MAE and MSE"),
            _(
                "Suppose that you must guess one {quantity} for all these {rows}. For [MAE](#mae), "
                "the best guess is the [median](#median). For [MSE](#mse), it is the "
                "[mean](#mean).\n\n"
                "The solid line is the best guess for [Huber loss](#huber). The pale band around "
                "it is thin now, and grows with δ. Any {row} outside it is past the cutoff."
            ),
            Task(
                Try(
                    "between",
                    _("The solid line starts at the median. Move the slider to its right end."),
                    conditions=lambda v: {_("The best guess is the mean"): v.cutoff >= cutoffs[-1]},
                    reached_by={"cutoff": cutoffs[-1]},
                    solution=_(
                        "With a small δ, Huber loss acts like MAE. With a large δ, it acts like "
                        "MSE. Slide back until only the outlier is outside the band: "
                        "that is a good δ."
                    ),
                ),
                partial(one_guess, example),
                inputs={
                    "cutoff": Number(_("Cutoff δ"), cutoffs[0], cutoffs[0], cutoffs[-1], cutoffs[0])
                },
            ),
        ),
        recap(
            [
                _(
                    "[Huber loss](#huber) is a half-square up to δ, and straight past it. "
                    "One of the two rules below gives the loss."
                ),
                _("An outlier's [loss](#loss) has no limit, but its [pull](#pull) is at most δ."),
                _("A small δ acts like [MAE](#mae), and a large δ acts like [MSE](#mse)."),
            ],
            two_rules(),
            Task(None, both_sides),
        ),
    ]


def two_rules() -> str:
    size, condition = (rf"\text{{{word}}}" for word in (_("size"), _("if size")))
    return (
        rf"\begin{{array}}{{ll}} {condition} \le \delta: & \tfrac12 \times {size}^2 \\[3pt] "
        rf"{condition} > \delta: & \tfrac12 \times \delta^2 + \delta \times ({size} - \delta) "
        r"\end{array}"
    )


def by_hand(id: str, small: int, large: int, delta: int) -> Calculation:
    """The mean loss of one residual inside the cutoff and one outside it."""
    residuals = np.array([small, large])
    inside, outside = huber(residuals, delta)
    extra = abs(large) - delta
    return Calculation(
        id,
        _(
            "With the cutoff δ = {delta}, what is the mean of the Huber losses for the "
            "residuals {small} and {large}?",
            small=small,
            large=large,
            delta=delta,
        ),
        answer=(inside + outside) / 2,
        mistakes=[
            Mistake(
                _("Ignored the cutoff"),
                Errors(residuals, 0).mse / 2,
                _(
                    "You used the half-square for both. A size of {size} is past the cutoff.",
                    size=abs(large),
                ),
            ),
            Mistake(
                _("Used the whole size"),
                (inside + delta * abs(large)) / 2,
                _("Multiply δ by only the extra size past δ. Then add ½ × δ × δ."),
            ),
            Mistake(
                _("Left out the loss at the cutoff"),
                (inside + delta * extra) / 2,
                _("For the large residual, also add ½ × δ × δ."),
            ),
            Mistake(
                _("Did not halve the square"),
                (2 * inside + outside) / 2,
                _("You used the whole square for the small residual. Take half of it."),
            ),
            Mistake(
                _("Did not average"), inside + outside, _("That is the total. Divide it by 2.")
            ),
        ],
        hint=_(
            "Drop the signs. Up to δ, take half of the square. Past δ, first find the extra: "
            "{size} − {delta}. Then use (½ × δ × δ) + (δ × extra). Take the mean of both losses.",
            size=abs(large),
            delta=delta,
        ),
        working=_(
            "The first loss is ½ × {small} × {small} = {inside}. The size {large} is {extra} past "
            "δ, so its loss is ½ × {delta} × {delta} + {delta} × {extra} = {outside}. "
            "Their mean is {mean}.",
            small=abs(small),
            large=abs(large),
            delta=delta,
            extra=extra,
            inside=inside,
            outside=outside,
            mean=show((inside + outside) / 2),
        ),
    )


def huber(residual: Array, delta: Array) -> Array:
    size = np.abs(residual)
    return np.where(size <= delta, np.square(residual) / 2, delta * (size - delta / 2))


def pull(residual: Array, delta: Array) -> Array:
    """How steep the loss is, whichever way it slopes."""
    return np.minimum(np.abs(residual), delta)


def worst_error(v: Values) -> Array:
    return np.max(np.abs(v.actual - v.predicted))


def with_outlier(example: Example) -> Array:
    """The example's predictions, with the largest residual doubled."""
    e = example.errors
    worst = numbers(e.actual) == np.argmax(e.squares) + 1
    return np.where(worst, e.predicted - e.residual, e.predicted)


def uneven_values(example: Example) -> Array:
    """The actual values with the largest tripled, to part the mean from the median."""
    return np.where(example.actual == np.max(example.actual), 3, 1) * example.actual


def wide_cutoffs(example: Example) -> Array:
    """Evenly spaced cutoffs, up to the first that leaves every uneven value inside it."""
    values, apart = uneven_values(example), 10 * example.step
    return apart * np.arange(1, np.ceil(np.max(np.abs(values - np.mean(values))) / apart) + 1)


def best_guess(values: Array, delta: float) -> Array:
    """Where the pulls up and down cancel. Their total is a straight line between its corners."""
    corners = np.sort(np.append(values - delta, values + delta))
    return np.interp(0, np.clip(corners[:, None] - values, -delta, delta).sum(axis=1), corners)


def cutoff_marks(delta: float, top: float) -> list[Part]:
    return [
        segments(delta, 0, delta, top, "baseline", width=2, dash=True),
        labels(delta, top, _("Cutoff δ = {delta}", delta=delta), role="baseline"),
    ]


def size_chart(title: str, layers: Sequence[Part], about: str, top: float) -> Chart:
    """Loss against the size of one residual."""
    return Chart(
        title,
        layers,
        about=about,
        x=Axis(_("Size of the residual"), range=(-2, SIZES[-1])),
        y=Axis(_("Loss"), range=(-top / 25, top)),
    )


def dot_to_drag(size: Array, loss: Array) -> list[Part]:
    return [points(size, loss, "residual", size=17), Handle(size, loss, across=Drag("size"))]


def half_square(v: Values) -> list[Part]:
    loss = np.square(v.size) / 2
    layers = [
        line(SIZES, np.square(SIZES) / 2, "square", width=4),
        segments(v.size, 0, v.size, loss, "residual", width=2, dash=True),
        *dot_to_drag(v.size, loss),
    ]
    about = _("A curve that gets steeper and steeper. The dot's loss is {loss}.", loss=loss)
    return [
        Readout(_("Residual"), v.size, role="residual"),
        Readout(_("Loss"), loss, role="square"),
        size_chart(_("The half-square"), layers, about, 2000),
        Note(f"½ × {show(v.size)} × {show(v.size)} = {show(loss)}", formula=True),
    ]


def past_the_cutoff(v: Values) -> list[Part]:
    """The curve stops at the cutoff until the prediction about the rest is locked."""
    x = SIZES if v.revealed else SIZES[SIZES <= CUTOFF]
    layers = [*cutoff_marks(CUTOFF, 1000), line(x, huber(x, CUTOFF), "rival", width=4)]
    if not v.revealed:
        layers.append(labels(42, 550, _("What happens here?"), "middle center"))
        about = _("The loss curves upward as far as the cutoff. The rest is hidden.")
        return [size_chart(_("Huber loss"), layers, about, 1150)]
    sizes = np.array([30, 40, 50])
    losses = huber(sizes, CUTOFF)
    layers += [
        line(SIZES, np.square(SIZES) / 2, "square", _("Half-square"), width=2, dash=True),
        line(np.repeat(sizes, 2)[1:], np.repeat(losses, 2)[:-1], "residual", width=2),
        points(sizes, losses, "residual"),
        *(
            labels(size, loss - rise / 2, f"+{show(rise)}", "middle right", "residual")
            for size, loss, rise in zip(sizes[1:], losses[1:], np.diff(losses), strict=True)
        ),
    ]
    about = _("The sizes {sizes} have losses {losses}.", sizes=listed(sizes), losses=listed(losses))
    return [size_chart(_("Huber loss"), layers, about, 1150)]


def two_parts(v: Values) -> list[Part]:
    base, loss, extra = huber(CUTOFF, CUTOFF), huber(v.size, CUTOFF), v.size - CUTOFF
    added = f"+{show(loss - base)}"
    layers = [
        *cutoff_marks(CUTOFF, 1000),
        line(SIZES, huber(SIZES, CUTOFF), "rival", width=4),
        line([CUTOFF, v.size, v.size], [base, base, loss], "residual", width=2),
        labels(CUTOFF - 1, base, _("Loss {loss}", loss=base), "top left", "rival"),
        labels(CUTOFF + 1, base - 20, _("{extra} extra", extra=extra), "bottom right", "residual"),
        labels(v.size + 1, (base + loss) / 2, added, "middle right", "residual"),
        *dot_to_drag(v.size, loss),
    ]
    about = _("The dot is {extra} past the cutoff. Its loss is {loss}.", extra=extra, loss=loss)
    return [
        Readout(_("Size of the error"), v.size, role="residual"),
        Readout(_("Loss"), loss, role="rival"),
        size_chart(_("Huber loss"), layers, about, 1150),
        Note(f"{show(base)} + {CUTOFF} × {show(extra)} = {show(loss)}", formula=True),
    ]


def to_work_out(v: Values) -> list[Part]:
    sizes, x = np.abs([SMALL, LARGE]), np.linspace(0, 12, 49)
    losses = huber(sizes, SMALL_CUTOFF)
    layers = [
        *cutoff_marks(SMALL_CUTOFF, 40),
        line(x, huber(x, SMALL_CUTOFF), "rival", width=4),
        points(sizes, losses, "residual", size=15),
    ]
    for size, loss in zip(sizes, losses, strict=True):
        text = _("Loss {loss}", loss=loss if v.revealed else "?")
        layers.append(labels(size, loss + 1, text, "top left", "residual"))
    chart = Chart(
        _("Huber loss"),
        layers,
        about=_("One residual is before the cutoff, and the other is past it."),
        x=Axis(_("Size of the residual"), range=(-1, 12)),
        y=Axis(_("Loss"), range=(-2, 46)),
    )
    mean = np.mean(losses)
    working = Note(f"({listed(losses, ' + ')}) ÷ 2 = {show(mean)}", formula=True)
    return [
        Readout(_("Mean Huber loss"), mean, strong=True, covered=not v.revealed),
        chart,
        *([working] if v.revealed else []),
    ]


def arrow(start: Array, length: Array, y: float, text: str, role: str) -> list[Part]:
    """Pointing left, with its text above it."""
    tip = start - length
    return [
        segments(start, y, tip, y, role, width=5),
        line(tip + np.array([2, 0, 2]), y + np.array([0.13, 0, -0.13]), role, width=5),
        labels(0, y + 0.25, text, "top right", role),
    ]


def pull_arrows(v: Values) -> list[Part]:
    size, limited = v.size, pull(v.size, CUTOFF)
    layers = [
        segments(CUTOFF, 2.9, CUTOFF, 3.5, "baseline", width=2, dash=True),
        labels(CUTOFF, 3.5, _("Cutoff δ = {delta}", delta=CUTOFF), role="baseline"),
        segments(0, 3.2, size, 3.2, "residual", width=3),
        points(size, 3.2, "predicted", _("Prediction"), size=17),
        points(0, 3.2, "actual", _("Actual"), size=17),
        Handle(size, 3.2, across=Drag("size")),
        *arrow(size, size, 1.8, _("Pull with the half-square: {pull}", pull=size), "square"),
        *arrow(size, limited, 0.6, _("Pull with Huber loss: {pull}", pull=limited), "rival"),
    ]
    chart = Chart(
        _("The pull on a prediction"),
        layers,
        about=_(
            "The pull is {size} with the half-square, and {pull} with Huber loss.",
            size=size,
            pull=limited,
        ),
        x=Axis(_("Size of the residual"), range=(-4, SIZES[-1])),
        y=Axis(range=(0, 4.1), ticks=[]),
    )
    fall = _(
        "1 closer: Huber loss falls from {before} to {after}.",
        before=huber(size, CUTOFF),
        after=huber(size - 1, CUTOFF),
    )
    return [Readout(_("Residual"), size, role="residual"), chart, Note(fall, formula=True)]


def far_outlier(v: Values) -> list[Part]:
    size, closer, x = 200, 50, np.linspace(0, 220, 111)
    high, low, top = huber(np.array([size, size - closer, x[-1]]), CUTOFF)
    fall, strength = high - low, pull(size, CUTOFF)
    chart = Chart(
        _("Huber loss"),
        [
            *cutoff_marks(CUTOFF, top),
            line(x, huber(x, CUTOFF), "rival", width=4),
            line([size - closer, size, size], [low, low, high], "residual", width=2),
            points(size, high, "residual", size=17),
            labels(size, high + top / 25, _("Outlier"), "top left", "residual"),
            labels(size - closer, low - 80, _("{n} closer", n=closer), "bottom right", "residual"),
            labels(size + 3, low + fall / 2, _("{n} less", n=fall), "middle right", "residual"),
        ],
        about=_("Moving {closer} closer lowers the loss by {fall}.", closer=closer, fall=fall),
        x=Axis(_("Size of the residual"), range=(-35, 300)),
        y=Axis(_("Loss"), [top * 1.1]),
    )
    working = Note(f"{show(fall)} ÷ {closer} = {show(strength)}", formula=True)
    return [
        Readout(_("The outlier's pull"), strength, strong=True, covered=not v.revealed),
        chart,
        *([working] if v.revealed else []),
    ]


def pulls_by_row(example: Example, v: Values) -> list[Part]:
    _, sizes = example.say, np.abs(v.actual - v.predicted)
    row, pulls, edge = numbers(sizes), pull(sizes, v.delta), np.size(sizes) + 0.8
    chart = Chart(
        _("The pull of each {row}"),
        [
            boxes(row - 0.35, 0, row + 0.35, sizes, "square", _("Half-square"), shade=0.06),
            boxes(row - 0.35, 0, row + 0.35, pulls, "rival", _("Huber loss"), shade=0.85),
            segments(0.4, v.delta, edge, v.delta, "baseline", width=2, dash=True),
            labels(3.5, v.delta, _("Cutoff δ = {delta}", delta=v.delta), role="baseline"),
            points(edge, v.delta, "baseline", size=17),
            Handle(edge, v.delta, up=Drag("delta")),
        ],
        about=_(
            "The residuals have the sizes {sizes}. Their pulls are {pulls}.",
            sizes=listed(sizes),
            pulls=listed(pulls),
        ),
        x=Axis(_("{Row}"), [0.4, edge + 0.19], whole=True),
        y=Axis(_("Pull"), [np.max(sizes) * 1.05]),
    )
    return [Readout(_("The outlier's pull"), np.max(pulls), role="rival", strong=True), chart]


def two_cutoffs(example: Example, cutoffs: Sequence[float], v: Values) -> list[Part]:
    """The two means while the question is open, and then the losses that they come from."""
    _, residual = example.say, v.actual - v.predicted
    row = numbers(residual)
    layers: list[Part] = []
    means: list[Part] = []
    for place, (delta, role) in enumerate(zip(cutoffs, ("rival", "baseline"), strict=True)):
        losses = huber(residual, delta)
        x, height = (
            (row + 0.44 * place - 0.22, losses) if v.revealed else (place + 1, np.mean(losses))
        )
        layers += [
            bars(x, height, role, _("δ = {delta}", delta=delta), across=0.4),
            labels(x, height, show(height, 5), role=role),
        ]
        caption = _("with δ = {delta}", delta=delta)
        means.append(Readout(_("Mean loss"), np.mean(losses), caption, role=role))
    chart = Chart(
        _("The loss of each {row}") if v.revealed else _("The mean Huber loss"),
        layers,
        about=_("With the lower cutoff, the losses of the large errors are smaller.")
        if v.revealed
        else _("The bar for the lower cutoff is shorter."),
        x=row_axis(example, row) if v.revealed else Axis(include=[0.5, 2.5], ticks=[]),
        y=Axis(_("Loss")),
    )
    return [*means, chart]


def one_guess(example: Example, v: Values) -> list[Part]:
    _, values, cutoffs = example.say, uneven_values(example), wide_cutoffs(example)
    guess = take([best_guess(values, delta) for delta in cutoffs], v.cutoff / cutoffs[0] - 0.5)
    mean, median, edge = np.mean(values), np.median(values), len(values) + 0.4
    levels, low, high = np.array([mean, median]), np.maximum(guess - v.cutoff, 0), guess + v.cutoff
    chart = Chart(
        _("One guess for all the {rows}"),
        [
            unfitted(boxes(0.5, low, edge, high, "rival", _("Within δ"), shade=0.14, width=0)),
            segments(0.5, levels, edge, levels, "baseline", width=2, dash=True),
            segments(0.5, guess, edge, guess, "rival", width=4),
            points(numbers(values), values, "actual", _("Actual")),
            labels(1.5, mean, _("Mean {mean}", mean=mean), role="baseline"),
            labels(
                edge - 1,
                0.9 * median,
                _("Median {median}", median=median),
                "bottom center",
                "baseline",
            ),
        ],
        about=_(
            "The {quantities} are {values}. The best guess is {guess}.",
            values=listed(values),
            guess=guess,
        ),
        x=row_axis(example, values),
        y=Axis(_("{Quantity}, {unit}"), [0]),
    )
    return [Readout(_("Best guess"), guess, role="rival"), chart, Control("cutoff")]


def both_sides(v: Values) -> list[Part]:
    x, near, top = np.linspace(-60, 60, 121), np.linspace(-45, 45, 91), huber(60, CUTOFF)
    cutoffs = np.array([-CUTOFF, CUTOFF])
    chart = Chart(
        _("The same for + and −"),
        [
            segments(cutoffs, 0, cutoffs, top, "baseline", width=2, dash=True),
            labels(-CUTOFF, top, "−δ", role="baseline"),
            labels(CUTOFF, top, "δ", role="baseline"),
            line(x, huber(x, CUTOFF), "rival", _("Huber loss"), width=4),
            line(near, np.square(near) / 2, "square", _("Half-square"), dash=True),
        ],
        about=_("The loss is curved between −δ and δ, and straight outside."),
        x=Axis(_("Residual")),
        y=Axis(_("Loss"), [top * 1.05]),
    )
    return [chart]


def whole_board(example: Example, v: Values) -> list[Part]:
    _, e = example.say, Errors(v.actual, v.predicted)
    r, delta = e.residual, v.delta
    losses, pulls, worst = huber(r, delta), pull(r, delta), worst_error(v)
    reach = np.maximum(worst, delta)
    x, top, number = SPAN * reach, np.square(reach) / 2, show(numbers(r))
    across = Axis(_("Residual r (actual − predicted)"), [-1.1 * reach, 1.1 * reach])
    cutoffs = np.array([-1, 1]) * delta
    corners = np.array([-3, 0, 0, 0, 3]) * reach + np.array([0, -1, 0, 1, 0]) * delta
    loss_chart = Chart(
        _("Loss: a bowl with straight sides"),
        [
            segments(cutoffs, 0, cutoffs, top, "baseline"),
            unfitted(line(x, np.square(x) / 2, "square", _("Half-square"), dash=True)),
            unfitted(line(x, huber(x, delta), "rival", _("Huber"), width=3)),
            points(r, losses, "residual", _("{Row}")),
            labels(r, losses + LIFT * top, number),
            points(delta, top, "baseline", size=14),
            labels(-delta, (1 + LIFT) * top, "−δ"),
            labels(delta, (1 + LIFT) * top, "δ"),
            Handle(r, losses, across=Drag("predicted", -1), label=_("Residual")),
            Handle(delta, top, across=Drag("delta")),
        ],
        about=_(
            "Huber loss follows the half-square up to a size of {delta}, and then runs straight. "
            "The residuals {residuals} have the losses {losses}.",
            delta=delta,
            residuals=listed(r),
            losses=listed(losses),
        ),
        x=across,
        y=Axis(_("Loss"), [0, 1.1 * top]),
    )
    pull_chart = Chart(
        _("Pull: how steep the loss is"),
        [
            unfitted(line(corners, np.abs(corners), "square", _("Half-square"), dash=True)),
            unfitted(line(corners, pull(corners, delta), "rival", _("Huber"), width=3)),
            segments(r, 0, r, pulls, "residual"),
            points(r, pulls, "residual", _("{Row}")),
            labels(r, pulls + LIFT * reach, number),
            Handle(r, pulls, across=Drag("predicted", -1), label=_("Residual, on the pull chart")),
        ],
        about=_(
            "The pull grows up to {delta}, and then stays level. The pulls are {pulls}.",
            delta=delta,
            pulls=listed(pulls),
        ),
        x=across,
        y=Axis(_("Pull"), [0, 1.1 * reach]),
    )
    mean = np.mean(losses)
    working = _(
        "Mean Huber loss = ({losses}) ÷ {n} = {mean}",
        losses=listed(losses, " + "),
        n=e.n,
        mean=show(mean),
    )
    outlier = {"actual": example.actual, "predicted": with_outlier(example)}
    return [
        Tip(_("Drag a dot past the cutoff δ (delta), and watch its pull. Then drag δ.")),
        Control("delta"),
        Button(_("Example with an outlier"), outlier),
        Readout(_("Mean Huber loss"), mean, _("the mean loss of a residual"), strong=True),
        Readout(_("Half of MSE"), e.mse / 2, _("half-square = ½ × residual²")),
        Readout(
            _("Strongest pull"), np.max(pulls), _("with half-squares: {pull}", pull=show(worst))
        ),
        loss_chart,
        pull_chart,
        Table(["actual", "predicted"], {"r": show(r), _("Loss"): show(losses)}),
        Note(working, formula=True),
    ]


def idea(example: Example, v: Values) -> list[str]:
    _, worst = example.say, worst_error(v)
    if worst > v.delta:
        yours = _(
            "Your largest residual has the size {size}. With the half-square, that would also be "
            "its pull. Huber loss limits its pull to **{delta}**.",
            size=show(worst),
            delta=show(v.delta),
        )
    else:
        yours = _("No residual of yours is past the cutoff. So the mean Huber loss is half of MSE.")
    return [
        _(
            "A [loss](#loss) says how bad one residual is. Call the residual $r$, and its size "
            "without the sign $|r|$. You choose the [cutoff](#huber-cutoff) δ, in the same unit "
            "as $r$. Then the [Huber loss](#huber) $L$ is:"
        ),
        f"$$\n{FORMULA}\n$$",
        _(
            "The first rule is the half-square. The second is a straight line that meets it at "
            "the cutoff. It is a shorter way to write ½ × δ × δ + δ × ($|r|$ − δ)."
        ),
        _(
            "The [pull](#pull) of one {row} is how steep the loss is at its dot: about how much "
            "the loss falls if the prediction moves 1 closer. It says how "
            "strongly that {row} moves a model that is fitted with this loss. The pull is $|r|$ "
            "or δ, whichever is smaller."
        ),
        yours,
        _(
            "Suppose that you guess one {quantity} for every {row}. With a very large δ, the best "
            "guess is the mean, as with MSE. With a very small δ, it is close to the "
            "[median](#median), as with MAE."
        ),
    ]


def code(v: Values) -> list[Snippet]:
    steps = [
        Step(
            "size",
            "abs(actual - predicted)",
            "np.abs(actual - predicted)",
            "ABS(@actual-@predicted)",
        ),
        Step(
            "loss",
            "ifelse(size <= delta, size^2 / 2, delta * (size - delta / 2))",
            "np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))",
            "IF(@size<=delta,@size^2/2,delta*(@size-delta/2))",
        ),
        Print(_("Mean Huber loss"), "mean(loss)", "np.mean(loss)", "AVERAGE(loss)"),
        Print(
            _("Strongest pull"),
            "min(max(size), delta)",
            "min(np.max(size), delta)",
            "MIN(MAX(size),delta)",
        ),
    ]
    return snippets({"actual": v.actual, "predicted": v.predicted, "delta": v.delta}, steps)


def practice(dice: Dice) -> Calculation:
    small = dice.pick([-3, -2, -1, 1, 2, 3])
    large = dice.pick([-25, -20, -15, 15, 20, 25])
    return by_hand("mean-loss", small, large, dice.pick([4, 6, 8]))
