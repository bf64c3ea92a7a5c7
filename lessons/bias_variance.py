"""Where the error on new data comes from: bias, variance and noise."""

from dataclasses import replace
from functools import reduce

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
    Tip,
    Values,
    _,
    boxes,
    either,
    labels,
    line,
    points,
    segments,
    show,
    take,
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
    tide,
    wrong,
)
from course.snippets import Print, Snippet, Step, snippets
from course.tide import DEGREES, SIGMA, SMOOTH, TIMES, N
from metrics.formulas import Array, best_line, tidy

TRUTH = tide.truth(TIMES)
# A fit is linear in the heights, so the average fitted curve is the curve fitted to the truth.
BIAS2 = tidy(tide.mse_by_degree(TRUTH, TRUTH), 1)
SAMPLES = 8  # that are drawn; the numbers are averages over all possible samples
WAVES = tide.waves(SAMPLES, seed=1)
FLEXIBLE, ENOUGH = 9, 6  # a degree with almost no bias, and how many samples show its spread
EXPLORED = 5  # how many samples Explore draws: fewer curves make a drag smoother
HOUR = 3  # where the curves' distances from their average are shown; one of the times `SMOOTH`
UNBIASED_FROM = 5  # the first degree whose bias² is too small to see
GOOD_MSE = 0.1
EXAMPLE = (0.5, 0.05, SIGMA**2)  # a bias, a variance and a noise, to add up by hand


def lesson(example: Example) -> Lesson:
    """It needs a truth that it can draw new data from, so it does not use `example`."""
    return Lesson(
        path="bias-variance",
        number=10,
        part=3,
        menu=_("Bias and variance"),
        title=_("Bias, variance and noise: the three parts of test error"),
        objectives=[
            _("Split the error on new data into bias², variance and noise."),
            _("Say which part a higher degree changes, and which part more data changes."),
        ],
        misconceptions=[
            _("With enough data, the test MSE falls to zero."),
            _("A model whose residuals average zero has no bias."),
        ],
        terms=[
            Term(
                "truth",
                _("Truth"),
                _("The pattern in the data, with no noise. It is known only for made-up data."),
                "ink",
            ),
            Term(
                "sample", _("Sample"), _("One set of measurements, with its own noise."), "actual"
            ),
            Term(
                "model-variance",
                _("Variance of a model"),
                _(
                    "How much its predictions change from sample to sample: their mean squared "
                    "distance from their own average."
                ),
                "residual",
            ),
            Term(
                "model-bias",
                _("Bias of a model"),
                _("The gap between the truth and the model's average prediction over all samples."),
                "predicted",
            ),
            Term(
                "trade-off",
                _("Bias–variance trade-off"),
                _("A model that can bend more usually has less bias, but more variance."),
            ),
        ],
        board=Board(
            {
                "degree": tide.degree_input(3),
                "repeats": Number(_("Points"), 1, 1, 10, 1),  # measurements at each time
                "sigma": Number(_("Noise σ"), SIGMA, 0, 0.6, 0.05),
            },
            whole_board,
        ),
        steps=steps(),
        idea=idea,
        code=code,
        practice=practice,
        credit=tide.credit(),
    )


def steps() -> list[LessonStep]:
    best = int(np.argmin(sum(three_parts(Values(degree=DEGREES, repeats=1, sigma=SIGMA)))))
    unbiased = replace(tide.degree_input(FLEXIBLE), low=UNBIASED_FROM)
    flexible = Values(degree=FLEXIBLE, repeats=1, sigma=SIGMA)
    variance, training = three_parts(flexible)[1], training_mse(flexible)
    sse, left = N * training, N - FLEXIBLE - 1
    return [
        LessonStep(
            "noise",
            _("The best that any curve can do"),
            _(
                "Here is our made-up harbour again, with the measurements [●](#actual) of many "
                "tides. Waves add [noise](#noise) with a typical size of {size} m.\n\n"
                "The orange curve predicts the height. We score it by its average "
                "[test MSE](#test-error) over all future tides, not only these.",
                size=SIGMA,
            ),
            Task(
                Goal(
                    "floor",
                    _("Drag the [◆](#prediction) to make the test MSE as low as you can."),
                    conditions=lambda v: {
                        _("The test MSE is at its lowest"): np.abs(v.peak - 1) < 0.01
                    },
                    reached_by={"peak": 1},
                    hint=_("Put the curve through the middle of the points."),
                    solution=_(
                        "Your curve is now the [truth](#truth) that we used to make the data. "
                        "Even so, the waves leave an MSE of {size}² = {noise}. On average, no "
                        "model can do better.",
                        size=SIGMA,
                        noise=SIGMA**2,
                    ),
                ),
                stretching,
                inputs={"peak": Number(_("Curve height"), 0.3, 0, 1.8, 0.1)},
            ),
        ),
        LessonStep(
            "variance",
            _("Another sample, another curve"),
            _(
                "In real life we don't know the dashed [truth](#truth). We have only one "
                "[sample](#sample): the {n} measurements of one tide.\n\n"
                "The pink curve of [degree](#degree) {degree} is fitted to this sample. "
                "What if we had measured a different tide?",
                n=N,
                degree=FLEXIBLE,
            ),
            Task(
                Try(
                    "samples",
                    _("Press **New sample** until you have {count} curves.", count=ENOUGH),
                    conditions=lambda v: {
                        _("There are {count} curves", count=ENOUGH): v.samples >= ENOUGH
                    },
                    reached_by={"samples": ENOUGH},
                    solution=_(
                        "Each sample gives a different curve. The second chart shows their "
                        "distances from their own average, at one moment. The mean squared "
                        "distance, over all moments and samples, is the model's "
                        "[variance](#model-variance)."
                    ),
                ),
                sampling,
                start={"degree": FLEXIBLE},
                inputs={"samples": Number(_("Samples"), 1, 1, SAMPLES, 1)},
            ),
        ),
        LessonStep(
            "bias",
            _("The average of many lines"),
            _(
                "Now we fit a straight line to each of {count} samples. The lines stay close "
                "together, so their [variance](#model-variance) is small.",
                count=SAMPLES,
            ),
            Task(
                Prediction(
                    "average",
                    _("If we average the lines of a million samples, what do we get?"),
                    [
                        right(
                            "line",
                            _("A line that is still far from the truth."),
                            _("The gap that is left is the model's [bias](#model-bias)."),
                        ),
                        wrong(
                            "truth",
                            _("The truth, because the errors cancel."),
                            _("The noise cancels. But an average of straight lines can't bend."),
                        ),
                        wrong(
                            "flat",
                            _("A flat line at 0."),
                            _("Every line slopes down, so their average does too."),
                        ),
                    ],
                    then=_("Square each orange gap, and take the mean. That gives **bias²**."),
                ),
                averaging,
                start={"degree": 1},
            ),
            Task(
                MultipleChoice(
                    "two-biases",
                    _("These gaps have a mean of 0. Why is bias² not 0?"),
                    [
                        wrong(
                            "noise",
                            _("The waves add to it."),
                            _("The waves have been averaged away. Look at the gaps' directions."),
                        ),
                        right(
                            "squared",
                            _("Each gap is squared before we take the mean."),
                            _(
                                "So gaps above and below can't cancel. A model can have a mean "
                                "residual of 0 and still have a large bias²."
                            ),
                        ),
                        wrong(
                            "few",
                            _("We used too few samples."),
                            _("More samples would give the same line, with the same gaps."),
                        ),
                    ],
                ),
                gaps,
                start={"degree": 1},
                text=_(
                    "In lesson 2, [bias](#bias) meant the mean residual: one number for all the "
                    "points. A [model's bias](#model-bias) has a value at each moment: the "
                    "[truth](#truth) minus the average prediction."
                ),
            ),
        ),
        LessonStep(
            "three-parts",
            _("Three squares make the test MSE"),
            _(
                "On average, the [test MSE](#test-error) is the sum of three areas:\n\n"
                "- [Bias²](#model-bias): the model has the wrong shape.\n"
                "- [Variance](#model-variance): the curve changes with the sample.\n"
                "- [Noise](#noise): new data has its own waves, of size σ (“sigma”) = {size}. "
                "Their square is σ² = {noise}.",
                size=SIGMA,
                noise=SIGMA**2,
            ),
            Task(by_hand("add-up", *EXAMPLE), to_add_up),
        ),
        LessonStep(
            "trade-off",
            _("Less of one, more of the other"),
            _(
                "The first chart shows the curves from {count} samples. The second chart has "
                "one bar for each degree. A bar has three parts: [noise](#noise), "
                "[variance](#model-variance) and [bias²](#model-bias). Its full height is the "
                "test MSE.",
                count=SAMPLES,
            ),
            Task(
                Goal(
                    "balance",
                    _("Try high and low degrees. Stop at the one with the lowest test MSE."),
                    conditions=lambda v: {_("The test MSE is at its lowest"): v.degree == best},
                    reached_by={"degree": best},
                    hint=_("Look for the first bar in which the orange part is almost gone."),
                    solution=_(
                        "Low degrees have a large bias: they [underfit](#underfitting). High "
                        "degrees have more variance: they [overfit](#overfitting). Degree "
                        "{best} is the best balance in this [trade-off](#trade-off).",
                        best=best,
                    ),
                ),
                trading,
                start={"degree": 12},
            ),
        ),
        LessonStep(
            "more-data",
            _("What does more data change?"),
            _(
                "These curves have degree {degree}, so they have almost no [bias](#model-bias). "
                "At the start, each is fitted to $n$ = {n} points.\n\n"
                "We can make each sample larger, by measuring several times at each moment.",
                degree=FLEXIBLE,
                n=N,
            ),
            Task(
                Goal(
                    "more-points",
                    _("Add points until the test MSE is below {mse}.", mse=GOOD_MSE),
                    conditions=lambda v: {
                        _("The test MSE is below {mse}", mse=GOOD_MSE): (
                            sum(three_parts(v)) < GOOD_MSE
                        )
                    },
                    reached_by={"repeats": 5},
                    hint=_("Move the slider to the right, and watch the curves come together."),
                    solution=_(
                        "Twice the points give half the [variance](#model-variance): {first} with "
                        "{n} points, and {half} with {twice}. The bias and the [noise](#noise) "
                        "stay the same, so the test MSE never falls below {noise}.",
                        first=variance,
                        n=N,
                        half=variance / 2,
                        twice=2 * N,
                        noise=SIGMA**2,
                    ),
                ),
                adding_points,
                start={"degree": FLEXIBLE},
            ),
        ),
        LessonStep(
            "gap",
            _("Why the training MSE is too low"),
            _(
                "From degree {low} up, there is almost no bias. The middle line is the "
                "[noise](#noise), $\\sigma^2$ = {noise}.\n\n"
                "A fitted curve copies some of its sample's waves. That lowers its "
                "[training MSE](#training-error), and raises its [test MSE](#test-error).",
                low=UNBIASED_FROM,
                noise=SIGMA**2,
            ),
            Task(
                Try(
                    "widen",
                    _("Drag the green dot to the right. Compare the two errors with the noise."),
                    conditions=lambda v: {_("The degree is 12 or more"): v.degree >= 12},
                    reached_by={"degree": 12},
                    solution=_(
                        "One error is as far below the noise as the other is above it. "
                        "Each distance equals the model's [variance](#model-variance)."
                    ),
                ),
                either_side,
                inputs={"degree": replace(unbiased, value=UNBIASED_FROM)},
            ),
            Task(
                MultipleChoice(
                    "unbiased",
                    _(
                        "Work out {sse} ÷ {left}, and find that height on the chart. "
                        "What does SSE ÷ (n − p − 1) estimate?",
                        sse=sse,
                        left=left,
                    ),
                    [
                        wrong(
                            "test",
                            _("The test MSE."),
                            _(
                                "The division gives {noise}. The test MSE is higher than that.",
                                noise=sse / left,
                            ),
                        ),
                        wrong(
                            "variance",
                            _("The model's variance."),
                            _("That is only the distance from the green line up to the noise."),
                        ),
                        right(
                            "noise",
                            _("The noise."),
                            _(
                                "{sse} ÷ {left} = {noise}, which is the middle line. Drag the "
                                "green dot: the other degrees give the same result.",
                                sse=sse,
                                left=left,
                                noise=sse / left,
                            ),
                        ),
                    ],
                ),
                dividing,
                inputs={"degree": unbiased},
                text=_(
                    "A curve of degree p = {p} has p + 1 [coefficients](#coefficient). With "
                    "n = {n} points, its training MSE averages {mse}. So its [SSE](#sse) is "
                    "{n} × {mse} = **{sse}**.\n\n"
                    "Lesson 7 divided the SSE by n − p − 1. Here that is **{left}**.",
                    p=FLEXIBLE,
                    n=N,
                    mse=training,
                    sse=sse,
                    left=left,
                ),
            ),
        ),
        recap(
            [
                _(
                    "[Bias](#model-bias) is the gap between the average curve and the truth. "
                    "Simple models have more."
                ),
                _(
                    "[Variance](#model-variance) is the curves' spread. Flexible models have more. "
                    "More data makes it smaller."
                ),
                _("No model can remove the [noise](#noise). On average, the test MSE is:"),
            ],
            rf"\text{{{_('bias')}}}^2 + \text{{{_('variance')}}} + \text{{{_('noise')}}}",
            Task(None, trading, start={"degree": 5}),
        ),
    ]


def three_parts(v: Values) -> tuple[Array, Array, Array]:
    """Bias², variance and noise: exact averages over all samples, at the measured times."""
    noise = v.sigma**2
    return take(BIAS2, v.degree), noise * (v.degree + 1) / (N * v.repeats), noise


def training_mse(v: Values) -> Array:
    bias2, variance, noise = three_parts(v)
    return bias2 + noise - variance


def by_hand(id: str, bias: float, variance: float, noise: float) -> Calculation:
    total = bias**2 + variance + noise
    return Calculation(
        id,
        _(
            "For one prediction, a model's bias is {bias} and its variance is {variance}. "
            "The noise σ² is {noise}. What is its average test MSE?",
            bias=bias,
            variance=variance,
            noise=noise,
        ),
        answer=total,
        mistakes=[
            Mistake(
                _("Did not square the bias"),
                bias + variance + noise,
                _("The bias is the side of its square. Multiply it by itself."),
            ),
            Mistake(_("Left out the noise"), total - noise, _("New data has its own noise too.")),
            Mistake(
                _("Squared all three"),
                bias**2 + variance**2 + noise**2,
                _("The variance and the noise σ² are areas already."),
            ),
            Mistake(
                _("Squared the noise again"),
                bias**2 + variance + noise**2,
                _("The noise σ² is already squared. Add it as it is."),
            ),
        ],
        hint=_("Square the bias. Then add the variance and the noise."),
        working=f"{show(bias, bracket=True)}² + {show(variance)} + {show(noise)} = {show(total)}.",
    )


def true_curve() -> Part:
    return line(SMOOTH, tide.truth(SMOOTH), "ink", _("Truth"), dash=True)


def fitted_curves(v: Values, count: Array = SAMPLES, most: int = SAMPLES) -> Part:
    """The first `count` samples' curves, out of `most`."""
    # Each is the average curve plus a fit to the waves alone, which only the degree changes.
    # A fit to repeated measurements is a fit to their means, whose waves are smaller.
    fits = [np.append(tide.curve(waves, v.degree), np.nan) for waves in WAVES[:most]]
    sample, place = np.divmod(np.arange(most * (len(SMOOTH) + 1)), len(SMOOTH) + 1)
    average = take(np.append(tide.curve(TRUTH, v.degree), np.nan), place)
    heights = average + v.sigma / np.sqrt(v.repeats) * reduce(np.append, fits)
    x = np.where(sample < count, np.append(SMOOTH, np.nan)[place], np.nan)
    return unfitted(line(x, heights, "residual", _("Fitted curves"), width=1))


def curves_chart(v: Values, *more: Part, most: int = SAMPLES) -> Chart:
    about = _(
        "Curves from many samples, with a variance of {variance}.", variance=three_parts(v)[1]
    )
    title = _("Degree {degree}", degree=v.degree)
    return tide.chart(title, [fitted_curves(v, most=most), *more, true_curve()], about)


def average_curve(v: Values) -> Part:
    return line(SMOOTH, tide.curve(TRUTH, v.degree), "predicted", _("Average"), width=4)


def bias_readout(v: Values, *, covered: bool = False) -> Readout:
    bias2 = three_parts(v)[0]
    caption = either(bias2 < 1e-6, _("almost 0"))
    return Readout(_("Bias²"), bias2, caption, role="predicted", covered=covered)


def variance_readout(v: Values, *, covered: bool = False) -> Readout:
    return Readout(_("Variance"), three_parts(v)[1], role="residual", covered=covered)


def total_readout(v: Values) -> Readout:
    return Readout(_("Test MSE"), sum(three_parts(v)), role="baseline", strong=True)


def stretching(v: Values) -> list[Part]:
    heights, top = TRUTH + SIGMA * WAVES, tide.HOURS / 4
    mse = SIGMA**2 + np.mean(np.square(TRUTH)) * (v.peak - 1) ** 2
    layers = [
        points(np.tile(TIMES, SAMPLES), np.ravel(heights), "actual", size=5),
        line(SMOOTH, v.peak * tide.truth(SMOOTH), "predicted", width=4),
        *([true_curve()] if v.revealed else []),
        points(top, v.peak, "predicted", size=17),
        Handle(top, v.peak, up=Drag("peak")),
    ]
    about = _("A curve that rises to {peak} m, among the points of many tides.", peak=v.peak)
    chart = tide.chart(_("{count} tides", count=SAMPLES), layers, about, reach=1.8)
    return [Readout(_("Test MSE"), mse, role="baseline", strong=True), chart]


def sampling(v: Values) -> list[Part]:
    heights = take(TRUTH + SIGMA * WAVES, v.samples - 1)
    layers = [
        fitted_curves(v, v.samples - 1),
        true_curve(),
        unfitted(line(SMOOTH, tide.curve(heights, v.degree), "residual", _("Newest"), width=3.5)),
        points(TIMES, heights, "actual", size=9),
    ]
    about = _("Sample {number} and its curve, over the earlier curves.", number=v.samples)
    return [
        *(
            [replace(variance_readout(v), caption=_("over all possible samples"))]
            if v.revealed
            else []
        ),
        tide.chart(_("Sample {number}", number=v.samples), layers, about, reach=1.8),
        *([distances(v)] if v.revealed else []),
        Button(_("New sample"), {"samples": v.samples % SAMPLES + 1}),
    ]


def distances(v: Values) -> Chart:
    """Each drawn curve's height at one hour, and its distance from their average."""
    numbers = np.arange(1, SAMPLES + 1)
    every = np.ravel(
        [tide.curve(TRUTH + SIGMA * waves, FLEXIBLE)[SMOOTH == HOUR] for waves in WAVES]
    )
    average = take(np.cumsum(every) / numbers, v.samples - 1)
    heights = np.where(numbers <= v.samples, every, np.nan)
    layers = [
        segments(0.5, average, SAMPLES + 0.5, average, "predicted", _("Average"), width=4),
        segments(numbers, average, numbers, heights, "residual", _("Distance"), width=3),
        points(numbers, heights, "residual", size=10),
    ]
    about = _("The curves lie above and below their average of {height} m.", height=average)
    x, y = Axis(_("Sample"), whole=True), Axis(_("Height, m"), [every])
    return Chart(_("The curves at hour {hour}", hour=HOUR), layers, about=about, x=x, y=y)


def gap_marks(v: Values) -> list[Part]:
    """The average straight line, and its gap from the truth at each measured time."""
    intercept, slope = best_line(TIMES, TRUTH)
    return [segments(TIMES, TRUTH, TIMES, intercept + slope * TIMES, "predicted"), average_curve(v)]


def averaging(v: Values) -> list[Part]:
    if not v.revealed:
        return [variance_readout(v), curves_chart(v)]
    return [variance_readout(v), bias_readout(v), curves_chart(v, *gap_marks(v))]


def gaps(v: Values) -> list[Part]:
    about = _("The average line is below the truth in some places, and above it in others.")
    chart = tide.chart(_("The bias at each moment"), [true_curve(), *gap_marks(v)], about)
    return [bias_readout(v), chart]


def to_add_up(v: Values) -> list[Part]:
    bias, variance, noise = EXAMPLE
    squares = [
        (bias**2, "predicted", _("Bias²"), f"{show(bias)} × {show(bias)}"),
        (variance, "residual", _("Variance"), show(variance)),
        (noise, "ink", _("Noise"), f"{show(SIGMA)}² = {show(noise)}"),
    ]
    layers, bottom = [], 0.0
    for area, role, name, text in reversed(squares):
        side = np.sqrt(area)
        layers += [
            boxes(0, bottom, side, bottom + side, role),
            labels(side, bottom + side / 2, f"{name} = {text}", "middle right", role),
        ]
        bottom += side
    about = _("Three squares in a stack: bias², variance and noise.")
    x, y = Axis(include=[2.4 * bias], ticks=[]), Axis(ticks=[])
    total = bias**2 + variance + noise
    return [
        Readout(_("Test MSE"), total, _("the total area"), strong=True, covered=not v.revealed),
        Chart(_("The three parts"), layers, about=about, x=x, y=y, equal=True),
    ]


def stacks(v: Values) -> Chart:
    """A bar for each degree, and a pointer on the chosen one."""
    bias2, variance, noise = three_parts(Values(**vars(v) | {"degree": DEGREES}))
    left, right, total = DEGREES - 0.4, DEGREES + 0.4, sum(three_parts(v))
    below = noise + variance
    layers = [
        boxes(left, below, right, below + bias2, "predicted", _("Bias²"), shade=0.7, width=0),
        boxes(left, noise, right, below, "residual", _("Variance"), shade=0.7, width=0),
        boxes(left, 0, right, noise, "ink", _("Noise"), shade=0.3, width=0),
        boxes(v.degree - 0.45, 0, v.degree + 0.45, total, "ink", shade=0, width=1.5),
        Handle(v.degree, total, across=Drag("degree"), extra=True),
    ]
    about = _("At degree {degree}, the parts add up to {total}.", degree=v.degree, total=total)
    return Chart(_("Test MSE"), layers, about=about, x=tide.degree_axis(), y=Axis(_("MSE")))


def trading(v: Values) -> list[Part]:
    return [total_readout(v), curves_chart(v), stacks(v), Control("degree")]


def points_slider(v: Values) -> Control:
    return Control("repeats", f"n = {show(N * v.repeats)}")


def adding_points(v: Values) -> list[Part]:
    noise = Readout(_("Noise"), three_parts(v)[2], role="ink")
    variance = replace(variance_readout(v), digits=3)
    return [variance, noise, total_readout(v), curves_chart(v), points_slider(v)]


def either_side(v: Values) -> list[Part]:
    degrees = DEGREES[UNBIASED_FROM:]
    each = Values(**vars(v) | {"degree": degrees})
    training, test, noise = training_mse(v), sum(three_parts(v)), v.sigma**2
    variance = three_parts(v)[1]
    middles, name = noise + variance * np.array([-0.5, 0.5]), _("Variance {size}", size=variance)
    layers = [
        line(degrees, sum(three_parts(each)), "baseline", _("Test"), width=3, dash=True),
        line(degrees, noise, "ink", _("Noise {size}", size=SIGMA**2), width=1.5),
        line(degrees, training_mse(each), "square", _("Training"), width=3),
        segments(v.degree, training, v.degree, test, "residual", width=3),
        points(v.degree, noise, "ink", size=9),
        *when(
            v.degree <= 10,
            labels(v.degree + np.full(2, 0.2), middles, name, "middle right", "residual"),
        ),
        *when(
            v.degree > 10,
            labels(v.degree - np.full(2, 0.2), middles, name, "middle left", "residual"),
        ),
        points(v.degree, test, "baseline"),
        points(v.degree, training, "square"),
        Handle(v.degree, training, across=Drag("degree")),
    ]
    about = _("The training MSE is as far below the noise as the test MSE is above it.")
    x, y = tide.degree_axis(UNBIASED_FROM), Axis(_("MSE"), [0])
    return [
        Readout(_("Training MSE"), training, role="square"),
        replace(total_readout(v), strong=False),
        Chart(_("Average errors, n = {n}", n=N), layers, about=about, x=x, y=y),
    ]


def dividing(v: Values) -> list[Part]:
    sse, left = N * training_mse(v), N - v.degree - 1
    working = f"{show(sse, 3)} ÷ ({N} − {show(v.degree)} − 1) = {show(sse / left, 3)}"
    return [*either_side(v), *([Note(working, formula=True)] if v.revealed else [])]


def whole_board(v: Values) -> list[Part]:
    return [
        Tip(_("Move the sliders. Each number is an exact average over all samples.")),
        Control("degree"),
        points_slider(v),
        Control("sigma"),
        bias_readout(v),
        variance_readout(v),
        Readout(_("Noise"), three_parts(v)[2], "σ²", role="ink"),
        total_readout(v),
        Readout(_("Training MSE"), training_mse(v), role="square"),
        curves_chart(v, average_curve(v), most=EXPLORED),
        stacks(v),
    ]


def idea(v: Values) -> list[str]:
    bias2, variance, noise = three_parts(v)
    return [
        _(
            "At degree {degree}, with {n} points, [bias²](#model-bias) is {bias2}, the "
            "[variance](#model-variance) is {variance} and the [noise](#noise) is {noise}. "
            "They add up to an average test MSE of **{total}**. One test set can score above "
            "or below this average.",
            degree=v.degree,
            n=N * v.repeats,
            bias2=show(bias2) if bias2 >= 1e-6 else _("almost 0"),
            variance=show(variance),
            noise=show(noise),
            total=show(bias2 + variance + noise),
        ),
        _(
            "For a [least-squares](#least-squares) fit, the variance is $\\sigma^2 (p + 1) / n$: "
            "each of its $p + 1$ [coefficients](#coefficient) adds the same amount. "
            "The training MSE averages bias² + noise − variance."
        ),
        _(
            "These averages are for new measurements at the same {n} times. Between those times, "
            "and outside them, a high degree can do far worse. With real data we don't know the "
            "[truth](#truth), so we estimate only the total, by "
            "[cross-validation](#cross-validation).",
            n=N,
        ),
    ]


def code(v: Values) -> list[Snippet]:
    why = "The curve fitted to the truth is the average of all the fitted curves."
    steps = [
        Step("truth", "sin(pi * hour / 6)", "np.sin(np.pi * hour / 6)", "SIN(PI()*@hour/6)"),
        *tide.fit_code("average", "truth", int(v.degree)),
        Step(
            "bias2",
            "mean((truth - average)^2)",
            "np.mean((truth - average) ** 2)",
            "SUMXMY2(truth,average)/COUNT(truth)",
        ),
        Step("variance", "sigma^2 * (p + 1) / n", "sigma**2 * (p + 1) / n", "sigma^2*(p+1)/n"),
        Print(_("Bias²"), "bias2", "bias2", "bias2", comment=why),
        Print(_("Variance"), "variance", "variance", "variance"),
        *(
            Print(label, f"{total}^2", f"{total}**2", f"{total}^2")
            for label, total in [
                (_("Test MSE"), "bias2 + variance + sigma"),
                (_("Training MSE"), "bias2 - variance + sigma"),
            ]
        ),
    ]
    data = {"hour": TIMES, "p": v.degree, "n": N * v.repeats, "sigma": v.sigma}
    return snippets(data, steps, tide.IMPORT)


def practice(dice: Dice) -> Calculation:
    bias = dice.pick([-5, -4, -3, -2, 2, 3, 4, 5])
    return by_hand("parts", bias, dice.pick([2, 3, 5, 6, 7, 8]), dice.pick([4, 9, 16, 25]))
