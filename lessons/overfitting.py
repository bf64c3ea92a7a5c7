"""Training error and test error, and how to choose a model's degree."""

from dataclasses import replace
from functools import cache

import numpy as np

from board import (
    Axis,
    Board,
    Button,
    Chart,
    Choice,
    Column,
    Control,
    Drag,
    Handle,
    Note,
    Number,
    Part,
    Readout,
    Rows,
    Table,
    Tip,
    Values,
    _,
    bars,
    labels,
    line,
    listed,
    points,
    segments,
    show,
    take,
    unfitted,
    when,
)
from course import (
    Calculation,
    Crowd,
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
from course.tide import DEGREES, SMOOTH, TIMES, TOP_DEGREE, N
from metrics.formulas import Array, Errors, beats, tidy, without_rounding

# Two samples of the tide, to the nearest centimetre. Written out, so that they never change.
TRAINING = np.array([
    -0.25, 0.53, 0.01, 1.13, 1.21, 0.92, 0.73, 1.04, 0.12, -0.31,
    -0.17, -0.5, -0.7, -0.96, -0.85, -0.99, -0.59, -0.5, -0.68, -0.54,
])  # fmt: skip
TEST = np.array([
    -0.17, 0.26, 0.69, 0.56, 0.4, 1.37, 1.04, 1.05, 0.02, 0.56,
    0.12, -0.95, -0.55, -0.53, -1.09, -0.97, -0.8, -1.14, -0.25, 0.09,
])  # fmt: skip
BEST = int(np.argmin(tide.mse_by_degree(TRAINING, TEST)))
FLEXIBLE, CHASED = 9, 18  # a degree that overfits, and the position of the point that it chases
FOLDS = np.arange(1, 6)
FOLD_OF = np.arange(N) % len(FOLDS) + 1
FOLD_SHAPES = [tide.shapes(TIMES, TIMES[fold != FOLD_OF]) for fold in FOLDS]
REPEATS = 1000  # of choosing a degree and then testing it
TWO_TIDES, CROSS_VALIDATION = range(2)


def lesson(example: Example) -> Lesson:
    """It needs a truth that it can draw new data from, so it does not use `example`."""
    return Lesson(
        path="overfitting",
        number=9,
        part=3,
        menu=_("Overfitting"),
        title=_("Overfitting: good on old data, poor on new data"),
        objectives=[
            _("Choose a model by its error on data that it has not seen."),
            _("Work out a cross-validation MSE, and say why a final test needs new data."),
        ],
        misconceptions=[
            _("The model with the lowest training error is the best one."),
            _("A test set that chose the model still gives a fair score."),
        ],
        terms=[
            Term(
                "test-error",
                _("Test error"),
                _("A model's error on data that it was not fitted to, such as its test MSE."),
                "baseline",
            ),
            Term(
                "underfitting",
                _("Underfitting"),
                _("The model is too simple for the pattern. It does badly on old and new data."),
            ),
            Term(
                "overfitting",
                _("Overfitting"),
                _("The model copies the noise in its training data, so it does worse on new data."),
            ),
            Term("fold", _("Fold"), _("One of the groups that take turns as the test set.")),
            Term(
                "cross-validation",
                _("Cross-validation"),
                _("Test on each fold in turn, after fitting to the others. Average the scores."),
                "rival",
            ),
        ],
        board=Board(
            {
                "view": Choice(_("Show"), _("Training and test"), _("Five folds")),
                "degree": tide.degree_input(FLEXIBLE),
                "fold": Number(_("Fold"), 1, 1, len(FOLDS), 1),
                "training": Column(_("Training"), TRAINING),
                "test": Column(_("Test"), TEST),
            },
            whole_board,
            Rows(_("Point"), [_("Point {number}", number=row + 1) for row in range(N)]),
        ),
        steps=steps(),
        idea=idea,
        code=code,
        practice=practice,
        credit=tide.credit(),
    )


def steps() -> list[LessonStep]:
    raised = np.where(np.arange(N) == CHASED, 1.5, TRAINING)
    means = [np.mean(fold_mses(TRAINING, degree)) for degree in DEGREES]
    return [
        LessonStep(
            "training",
            _("A curve that can bend"),
            _(
                "In a made-up harbour, the sea slowly rises and falls. This is the *tide*. Small, "
                "random waves add [noise](#noise) to our {n} measurements [●](#actual) of it.\n\n"
                "We [fit](#fit) the orange curve to these points, the *training data*. Its MSE "
                "on them is the [training MSE](#training-error). "
                "A higher [degree](#degree) lets it bend more.",
                n=N,
            ),
            Task(
                Try(
                    "raise-degree",
                    _("Drag the green dot across to degree {top}.", top=TOP_DEGREE),
                    conditions=lambda v: {
                        _("The degree is {top}", top=TOP_DEGREE): v.degree == TOP_DEGREE
                    },
                    reached_by={"degree": TOP_DEGREE},
                    solution=_(
                        "The training MSE never rises. A curve that can bend more gets closer to "
                        "the points that it was fitted to."
                    ),
                ),
                raising,
                start={"degree": 1},
            ),
        ),
        LessonStep(
            "choose",
            _("Which curve would you trust?"),
            _(
                "Your curve must predict the **next** tide. It will rise and fall in the same way, "
                "but its waves will be different.\n\n"
                "We will measure it at the same {n} moments. Those new points are a "
                "[test set](#test-set). They stay hidden until you have chosen.",
                n=N,
            ),
            Task(
                Try(
                    "choose-degree",
                    _("Slide to the degree that you think will predict best. Then lock it in."),
                    conditions=lambda v: {_("Lock in a degree"): v.locked == 1},
                    reached_by={"locked": 1},
                    solution=_(
                        "The points [▲](#test-set) are from the next tide. The curve was not "
                        "fitted to them. Its MSE on them is the [test MSE](#test-error). "
                        "Could another degree do better?"
                    ),
                ),
                choosing,
                start={"degree": 1},
                inputs={"locked": Number(_("Locked in"), 0, 0, 1, 1)},
                crowd=Crowd(["degree"], known_error, average=False),
            ),
        ),
        LessonStep(
            "u-shape",
            _("Too simple, or too flexible?"),
            _(
                "The curve is still fitted only to the first tide. The second chart shows the "
                "[training MSE](#training-error) and the [test MSE](#test-error) of every degree."
                "\n\nBoth errors use only our {n} moments. They don't count the curve's big "
                "swings between those moments.",
                n=N,
            ),
            Task(
                Goal(
                    "lowest-test",
                    _("Drag the green dot to the degree with the lowest test MSE."),
                    conditions=lambda v: {_("The test MSE is at its lowest"): v.degree == BEST},
                    reached_by={"degree": BEST},
                    hint=_("Follow the dashed grey line to its lowest point."),
                    solution=_(
                        "Below degree {best}, the curve is too simple to follow the tide. This is "
                        "[underfitting](#underfitting). Above it, the curve copies waves that "
                        "will not come again. This is [overfitting](#overfitting).",
                        best=BEST,
                    ),
                ),
                both_errors,
                start={"degree": TOP_DEGREE},
            ),
        ),
        LessonStep(
            "chase",
            _("One big wave"),
            _(
                "Here are two curves, fitted to the same points. The solid one has degree "
                "{high}. The dashed one, of degree {best}, is simpler.\n\n"
                "Suppose that a big wave had arrived just as we measured the large "
                "[●](#actual) near the right edge.",
                high=FLEXIBLE,
                best=BEST,
            ),
            Task(
                Try(
                    "big-wave",
                    _("Drag the large [●](#actual) above 1. Watch each curve and its test MSE."),
                    conditions=lambda v: {_("The large ● is above 1"): v.training[CHASED] > 1},
                    reached_by={"training": raised},
                    solution=_(
                        "Degree {high} bends to follow the wave. But the next tide has no such "
                        "wave, so its test MSE grows a lot. Degree {best} moves much less, and "
                        "its test MSE grows only a little.",
                        high=FLEXIBLE,
                        best=BEST,
                    ),
                ),
                chasing,
                inputs={"training": Column(_("Training"), TRAINING, -1.8, 1.8, 0.02)},
            ),
        ),
        LessonStep(
            "split",
            _("With only one tide"),
            _(
                "Often we can't get new data. So we **split** the data that we have. Here we fit "
                "to {kept} points [●](#actual), and test on the other {held} [▲](#test-set).\n\n"
                "With this first split, degree {best} has the lowest test MSE.",
                kept=N - N // len(FOLDS),
                held=N // len(FOLDS),
                best=best_for_each_fold()[0],
            ),
            Task(
                Prediction(
                    "new-split",
                    _("If we choose different test points, will the same degree win?"),
                    [
                        wrong(
                            "same",
                            _("Yes, because it is the same tide."),
                            _("The tide is the same, but each point has its own wave."),
                        ),
                        right(
                            "luck",
                            _("Often it will not."),
                            _("With so few test points, luck helps to pick the winner."),
                        ),
                    ],
                    then=_("See it: press **New split** a few times."),
                ),
                splitting,
            ),
        ),
        LessonStep(
            "folds",
            _("Let every point take a turn"),
            _(
                "One split depends on luck, so we use five splits. We divide the points into five "
                "groups, called [folds](#fold).\n\n"
                "Each fold takes one turn as the test set [▲](#test-set). Each time, we fit a "
                "new curve of degree {best} to the other four folds.",
                best=BEST,
            ),
            Task(
                Try(
                    "five-folds",
                    _("Press **Next fold** until every fold has had its turn."),
                    conditions=lambda v: {_("All five folds are tested"): v.fold == len(FOLDS)},
                    reached_by={"fold": len(FOLDS)},
                    solution=_(
                        "The mean of the five scores depends less on luck. This method is "
                        "[cross-validation](#cross-validation). We did it for every degree, and "
                        "degree {best} has the lowest mean. So we choose it.",
                        best=np.argmin(means),
                    ),
                ),
                taking_turns,
                start={"degree": BEST},
            ),
        ),
        LessonStep(
            "final-test",
            _("Can you trust the winner's score?"),
            _(
                "We run this experiment {repeats} times:\n\n"
                "1. **Fit** degrees 0 to {top} to tide 1.\n"
                "2. **Choose** the winner: the lowest MSE on tide 2. (Folds can do this job too.)\n"
                "3. **Check** that winner on tide 3.",
                top=TOP_DEGREE,
                repeats=REPEATS,
            ),
            Task(
                MultipleChoice(
                    "winner",
                    _("On average, how does the winner do on tide 3, compared with tide 2?"),
                    [
                        wrong(
                            "same",
                            _("The same, as it was not fitted to either."),
                            _("It was not fitted to tide 2, but tide 2 was used to choose it."),
                        ),
                        wrong(
                            "better",
                            _("Better, because it is the best model."),
                            _("The curve has not changed. Will its good luck come again?"),
                        ),
                        right(
                            "worse",
                            _("Worse, because it won partly by luck."),
                            _(
                                "A test set that chose the model is no longer a fair test. Keep "
                                "some data untouched for one final test."
                            ),
                        ),
                    ],
                ),
                final_test,
            ),
        ),
        recap(
            [
                _("A higher degree never raises the [training MSE](#training-error)."),
                _(
                    "An [underfitted](#underfitting) model is too simple. An "
                    "[overfitted](#overfitting) one copies noise. Both do worse on new data."
                ),
                _(
                    "Choose by [cross-validation](#cross-validation), the mean MSE of $k$ folds "
                    "(we used 5). Then test once on untouched data."
                ),
            ],
            r"\frac{\mathrm{MSE}_1 + \mathrm{MSE}_2 + \dots + \mathrm{MSE}_k}{k}",
            Task(None, both_errors),
        ),
    ]


def training_and_test_mse(v: Values) -> tuple[Array, Array]:
    """Both errors of the curve of degree `v.degree`. The values may be live or plain."""
    training, test = (tide.mse_by_degree(v.training, on) for on in (v.training, v.test))
    return take(training, v.degree), take(test, v.degree)


def known_error(v: Values) -> Readout:
    """What a live class is ranked by. It changes when the test points are revealed."""
    training, test = training_and_test_mse(v)
    return Readout(_("Test MSE"), test) if v.revealed else Readout(_("Training MSE"), training)


def without_fold(heights: Array, degree: Array, fold: Array) -> Array:
    """The predictions at all the times, from a fit that leaves one fold out."""
    shapes = FOLD_SHAPES[fold - 1]
    # Rounding grows with the shapes' size at the times that were left out.
    scale = np.max(np.abs(heights)) * np.max(np.abs(shapes))
    amounts = tidy(np.sum(shapes.T * (fold != FOLD_OF) * heights, axis=-1), scale)
    predicted = np.sum(shapes * np.where(degree >= DEGREES, amounts, 0), axis=-1)
    return without_rounding(heights, predicted, scale)


def fold_mses(heights: Array, degree: Array) -> Array:
    found = []
    for fold in FOLDS:
        held = np.flatnonzero(fold == FOLD_OF)
        found.append(Errors(heights[held], without_fold(heights, degree, fold)[held]).mse)
    return np.ravel(np.column_stack(found))


def best_for_each_fold() -> Array:
    return np.argmin([fold_mses(TRAINING, degree) for degree in DEGREES], axis=0)


@cache
def winners_mses() -> Array:
    """The winning degree's mean MSE on the test set that chose it, and on one that did not."""
    found = []
    samples = tide.truth(TIMES) + tide.SIGMA * tide.waves(3 * REPEATS, seed=0)
    for training, *tests in samples.reshape(REPEATS, 3, N):
        chooser, untouched = (tide.mse_by_degree(training, test) for test in tests)
        found.append([np.min(chooser), untouched[np.argmin(chooser)]])
    return np.mean(found, axis=0)


def readouts(v: Values, *, covered: bool = False, digits: int = 3) -> list[Part]:
    training, test = training_and_test_mse(v)
    return [
        Readout(_("Training MSE"), training, role="square", digits=digits),
        Readout(_("Test MSE"), test, role="baseline", covered=covered, digits=digits),
    ]


def fit_chart(v: Values, *more: Part, with_test: bool) -> Chart:
    training, test = training_and_test_mse(v)
    about = _("A curve with a training MSE of {mse}.", mse=training)
    layers: list[Part] = [
        unfitted(line(SMOOTH, tide.curve(v.training, v.degree), "predicted", width=3.5)),
        points(TIMES, v.training, "actual", _("Training"), size=9),
    ]
    if with_test:
        layers.append(points(TIMES, v.test, "baseline", _("Test"), size=12))
        about += " " + _("Its test MSE is {mse}.", mse=test)
    return tide.chart(_("Degree {degree}", degree=v.degree), [*layers, *more], about)


def error_chart(v: Values, *, with_test: bool, named: bool = False) -> Chart:
    """Each degree's errors, with a handle on the degree. `named` labels the two ways to fail."""
    training, test = (tide.mse_by_degree(v.training, on) for on in (v.training, v.test))
    here = take(training, v.degree)
    about = _("From degree 0 up, the training MSEs are {all}.", all=listed(training, digits=2))
    layers: list[Part] = [
        line(DEGREES, training, "square", _("Training"), width=3),
        points(v.degree, here, "square", size=15),
        Handle(v.degree, here, across=Drag("degree")),
    ]
    if with_test:
        layers += [
            line(DEGREES, test, "baseline", _("Test"), width=3, dash=True),
            points(v.degree, take(test, v.degree), "baseline", size=10),
        ]
        about += " " + _("The test MSE is lowest at degree {best}.", best=lowest(test))
    if named:
        layers += [
            labels(0.3, (test[0] + training[0]) / 2, _("Underfitting"), "middle right"),
            labels(12, test[12] * 1.2, _("Overfitting")),
        ]
    y = Axis(_("MSE"), [-training[0] / 50])  # room for the dot when it is near 0
    return Chart(_("MSE at each degree"), layers, about=about, x=tide.degree_axis(), y=y)


def lowest(mses: Array) -> Array:
    """The first degree that no other beats."""
    return np.argmin(np.where(beats(np.min(mses), mses), 1, 0))


def raising(v: Values) -> list[Part]:
    return [readouts(v)[0], fit_chart(v, with_test=False), error_chart(v, with_test=False)]


def choosing(v: Values) -> list[Part]:
    parts = [*readouts(v, covered=not v.revealed), fit_chart(v, with_test=v.revealed)]
    if v.revealed:
        return parts
    return [*parts, *when(v.locked == 0, Control("degree"), Button(_("Lock it in"), {"locked": 1}))]


def both_errors(v: Values) -> list[Part]:
    errors = error_chart(v, with_test=True, named=v.revealed)
    return [*readouts(v), fit_chart(v, with_test=True), errors]


def chasing(v: Values) -> list[Part]:
    ringed = np.where(np.arange(N) == CHASED, v.training, np.nan)
    name = _("Degree {degree}", degree=BEST)
    simpler = unfitted(line(SMOOTH, tide.curve(v.training, BEST), "rival", name, dash=True))
    grip = points(TIMES, ringed, "actual", size=16), Handle(TIMES, ringed, up=Drag("training"))
    chart = fit_chart(v, simpler, *grip, with_test=True)
    now, before = (tide.mse_by_degree(heights, v.test) for heights in (v.training, TRAINING))
    errors = [
        Readout(
            _("Test MSE, degree {degree}", degree=degree),
            take(now, degree),
            _("{mse} at the start", mse=show(take(before, degree), 3)),
            role=role,
            digits=3,
        )
        for degree, role in [(FLEXIBLE, "predicted"), (BEST, "rival")]
    ]
    return [*errors, replace(chart, y=replace(chart.y, range=(-1.9, 1.9)))]


def fold_chart(title: str, v: Values, degree: Array, *more: Part) -> Chart:
    """The fit that leaves out fold `v.fold`."""
    fits = [np.where(v.fold == k, without_fold(v.training, degree, k), 0) for k in FOLDS]
    fitted: Array = sum(fits)
    held = np.where(v.fold == FOLD_OF, v.training, np.nan)
    layers = [
        unfitted(line(SMOOTH, tide.curve(fitted, degree), "predicted", width=3.5)),
        unfitted(segments(TIMES, held, TIMES, fitted, "residual", _("Residual"), width=3)),
        points(
            TIMES, np.where(np.isnan(held), v.training, np.nan), "actual", _("Training"), size=9
        ),
        points(TIMES, held, "baseline", _("Test"), size=15),
    ]
    about = _(
        "A curve of degree {degree}. Its test MSE on every fifth point from point {fold} is {mse}.",
        degree=degree,
        fold=v.fold,
        mse=take(fold_mses(v.training, degree), v.fold - 1),
    )
    return tide.chart(title, [*layers, *more], about)


def fold_bars(mses: Array, tested: Array) -> Chart:
    """The scores of the first `tested` folds, and their mean once all are in."""
    shown, mean, last = np.where(tested >= FOLDS, mses, np.nan), np.mean(mses), len(FOLDS) + 1
    layers = [
        bars(FOLDS, shown, "baseline"),
        labels(FOLDS, shown, show(mses, 3)),
        *when(tested == len(FOLDS), bars(last, mean, "rival"), labels(last, mean, show(mean, 3))),
    ]
    about = _("Fold {fold} has a test MSE of {mse}.", fold=tested, mse=take(mses, tested - 1))
    x = Axis(_("Fold"), range=(0.4, last + 0.6), ticks=[*map(show, FOLDS), _("Mean")])
    y = Axis(_("MSE"), [0, np.max(mses) * 1.3])
    return Chart(_("Each fold's test MSE"), layers, about=about, x=x, y=y)


def splitting(v: Values) -> list[Part]:
    best = take(best_for_each_fold(), v.fold - 1)
    return [
        Readout(_("Winning degree"), best, role="predicted"),
        fold_chart(_("Split {fold}, and its winner", fold=v.fold), v, best),
        *([Button(_("New split"), {"fold": v.fold % len(FOLDS) + 1})] if v.revealed else []),
    ]


def taking_turns(v: Values) -> list[Part]:
    mses = fold_mses(v.training, v.degree)
    return [
        fold_chart(_("Fold {fold}", fold=v.fold), v, v.degree),
        fold_bars(mses, v.fold),
        Button(_("Next fold"), {"fold": v.fold % len(FOLDS) + 1}),
    ]


def final_test(v: Values) -> list[Part]:
    chooser, untouched = winners_mses()
    layers = [bars(1, chooser, "baseline"), labels(1, chooser, show(chooser, 4))]
    about = _("On tide 2, which chose it, the winner's MSE averages {mse}.", mse=chooser)
    if v.revealed:
        layers += [bars(2, untouched, "rival"), labels(2, untouched, show(untouched, 4))]
        about += " " + _("On tide 3, it averages {mse}.", mse=untouched)
    else:
        layers.append(labels(2, 0, "?"))
    x = Axis(range=(0.4, 2.6), ticks=[_("Tide 2: choose"), _("Tide 3: check")])
    y = Axis(_("MSE"), [0, chooser * 1.4])
    return [Chart(_("The winner's average MSE"), layers, about=about, x=x, y=y)]


def whole_board(v: Values) -> list[Part]:
    grips, mses = Handle(TIMES, v.training, up=Drag("training")), fold_mses(v.training, v.degree)
    return [
        Control("view"),
        Tip(_("Drag a ● up or down, and change the degree.")),
        Control("degree"),
        *when(
            v.view == TWO_TIDES,
            *readouts(v, digits=5),
            replace(fit_chart(v, grips, with_test=True), grow=1.6),
            error_chart(v, with_test=True),
            Table(["training", "test"], grow=0.7),
        ),
        *when(
            v.view == CROSS_VALIDATION,
            Control("fold"),
            Readout(_("This fold's MSE"), take(mses, v.fold - 1), role="baseline"),
            Readout(_("Cross-validation MSE"), np.mean(mses), role="rival", strong=True),
            replace(fold_chart(_("Fold {fold}", fold=v.fold), v, v.degree, grips), grow=1.4),
            fold_bars(mses, len(FOLDS)),
            Note(f"({listed(mses, ' + ', 4)}) ÷ 5 = {show(np.mean(mses), 4)}", formula=True),
        ),
    ]


def idea(v: Values) -> list[str]:
    training, test = training_and_test_mse(v)
    return [
        _(
            "Your curve has degree {degree}. Its [training MSE](#training-error) is "
            "**{training}**, and its [test MSE](#test-error) is **{test}**. On these test points, "
            "no degree does better than degree {best}.",
            degree=v.degree,
            training=show(training),
            test=show(test),
            best=lowest(tide.mse_by_degree(v.training, v.test)),
        ),
        _(
            "[Cross-validation](#cross-validation) uses only the training points. For your degree "
            "it gives **{mse}**. A high degree can score very badly here, because it swings far "
            "away where a point is left out, above all at the two ends.",
            mse=show(np.mean(fold_mses(v.training, v.degree))),
        ),
        _(
            "Here every fifth point is in the same [fold](#fold). Folds are usually drawn at "
            "random. With one point in each fold, the method is [leave-one-out](#leave-one-out). "
            "Data that is used to choose a model is often called a *validation set*, so that the "
            "name *test set* is kept for the final test."
        ),
    ]


def code(v: Values) -> list[Snippet]:
    degree = int(v.degree)
    if v.view == CROSS_VALIDATION:
        in_r = f"""sapply(1:5, function(k) {{
  fit <- lm({tide.r_formula("training", degree)}, subset = fold != k)
  mean((training - predict(fit, data.frame(hour)))[fold == k]^2)
}})"""
        in_python = f"""[
    np.mean((training[out] - Polynomial.fit(hour[~out], training[~out], {degree})(hour[out])) ** 2)
    for out in (fold == k for k in range(1, 6))
]"""
        fold = int(v.fold)
        steps = [
            Step("fold", "rep(1:5, 4)", "np.tile([1, 2, 3, 4, 5], 4)", ""),
            Step("scores", in_r, in_python, ""),
            Print(_("This fold's MSE"), f"scores[{fold}]", f"scores[{fold - 1}]", ""),
            Print(_("Cross-validation MSE"), "mean(scores)", "np.mean(scores)", ""),
        ]
        return snippets({"hour": TIMES, "training": v.training}, steps, tide.IMPORT)
    steps = [
        *tide.fit_code("predicted", "training", degree),
        *(
            Print(
                label,
                f"mean(({name} - predicted)^2)",
                f"np.mean(({name} - predicted) ** 2)",
                f"SUMXMY2({name},predicted)/COUNT({name})",
            )
            for label, name in [(_("Training MSE"), "training"), (_("Test MSE"), "test")]
        ),
    ]
    return snippets({"hour": TIMES, "training": v.training, "test": v.test}, steps, tide.IMPORT)


def practice(dice: Dice) -> Calculation:
    folds, rows = dice.pick([3, 4, 5]), dice.pick([2, 10, 20])
    mses = dice.several(range(2, 16), folds)
    total, mean = np.sum(mses), np.mean(mses)
    return Calculation(
        "cross-validation",
        _(
            "A model is tested on {folds} folds of {rows} rows each. Each fold's sum of squared "
            "errors is: {sses}. What is the cross-validation MSE?",
            folds=folds,
            rows=rows,
            sses=listed(mses * rows),
        ),
        answer=mean,
        mistakes=[
            Mistake(_("Averaged the SSEs"), mean * rows, _("First divide each SSE by its rows.")),
            Mistake(_("Added the MSEs"), total, _("Divide that by the number of folds.")),
            Mistake(_("Took the best fold"), np.min(mses), _("Use the mean of all the folds.")),
        ],
        hint=_("Work out each fold's MSE. Then take the mean of those."),
        working=_(
            "Divide each SSE by {rows} to get its MSE. Their mean is ({mses}) ÷ {folds} = {mean}.",
            rows=rows,
            mses=listed(mses, " + "),
            folds=folds,
            mean=mean,
        ),
    )
