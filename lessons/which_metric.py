"""Choosing and reporting a metric."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial, reduce

import numpy as np
import pandas as pd

from board import (
    Axis,
    Board,
    Button,
    Chart,
    Choice,
    Column,
    Control,
    Grid,
    Late,
    Note,
    Number,
    Part,
    Readout,
    Table,
    Tip,
    Values,
    _,
    either,
    labels,
    line,
    listed,
    points,
    readout,
    segments,
    show,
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
    comparing,
    recap,
    right,
    wrong,
)
from course.round_numbers import clean, snapped
from course.row_charts import numbers, prediction_chart
from course.snippets import STATSMODELS, Snippet, Step, metric, snippets
from metrics import METRICS, fit
from metrics.formulas import Array, Errors, beats, tidy, without_rounding

BY_HAND, FITS = range(2)
KEYS = ["mae", "mse", "rmse", "r2"]
MODELS = ["model_a", "model_b", "model_c"]
FORMULAS = {"A": "size", "B": "size + age", "C": "size + age + door"}

PRICES = np.array([300, 150, 200, 400, 500, 240, 360, 430])
FEATURES = {
    "size": np.array([120, 65, 80, 150, 200, 100, 135, 175]),
    "age": np.array([19, 20, 30, 38, 2, 6, 33, 37]),
    "door": np.array([38, 39, 45, 40, 39, 45, 38, 40]),
}
# Made-up patterns for up to 12 rows, as they are for the houses. `Contest` scales them.
RESIDUALS = np.array(
    [
        [10, -15, 10, -5, 15, -10, 5, -10, 5, -5, 10, -10],
        [25, -20, -15, 30, -20, 15, -25, 10, 15, -15, -20, 20],
        [-35, 30, 40, -25, 35, -40, -30, 25, -30, 35, 25, -30],
    ]
)
ONE_TOO_HIGH = np.array([5, -10, 5, 45, -10, 5, -5, 10, -5, 5, -10, 5])
NEARLY_EXACT = np.array([0, 5, 0, -5] * 3)
CLOSE = np.array([0, -20, 10, 5, -5, 25, -25, 15, -10, 20, -15, 0])
ZIGZAG = np.array([1, -1] * 6)


@dataclass(frozen=True, eq=False)
class Contest:
    """An example's actual values, and made-up models for them.

    The houses are eight here, with sizes and ages, so only they have real fits.
    """

    example: Example

    @property
    def actual(self) -> Array:
        return PRICES if self.example.is_usual else self.example.actual

    @property
    def n(self) -> int:
        return len(self.actual)

    def scaled(self, pattern: Array) -> Array:
        """A number or a pattern for the houses, in this example's size and rows."""
        pattern = np.asarray(pattern)
        return clean(
            (pattern[..., : self.n] if pattern.ndim else pattern) * self.example.wide_step / 5
        )

    def predicted(self, residuals: Array) -> Array:
        return clean(self.actual - self.scaled(residuals))

    @property
    def close(self) -> Array:
        """Other actual values, which differ by less than the poor models' errors."""
        middle = (np.min(self.actual) + np.max(self.actual)) / 2
        return clean(
            (300 if self.example.is_usual else snapped(middle, self.scaled(5))) + self.scaled(CLOSE)
        )

    def case(self, residuals: Sequence[Array], actual: Array = None) -> dict[str, Array]:
        """The board on which the three models have those residuals."""
        actual = self.actual if actual is None else actual
        predictions = (clean(actual - self.scaled(one)) for one in residuals)
        board = {"actual": actual, **dict(zip(MODELS, predictions, strict=True))}
        return {"view": BY_HAND, **board, **FEATURES} if self.example.is_usual else board

    @property
    def start(self) -> dict[str, Array]:
        return self.case(list(RESIDUALS))

    @property
    def one_outlier(self) -> dict[str, Array]:
        """Between 20√n and 20n, the outlier loses on RMSE and wins on MAE."""
        outlier = snapped(105 * (self.n / 8) ** 0.75, 5)
        erratic = np.append(NEARLY_EXACT[: self.n - 1], outlier)
        return self.case([20 * ZIGZAG, erratic, -30 * ZIGZAG])

    @property
    def constant_bias(self) -> dict[str, Array]:
        return self.case([30, 20 * ZIGZAG, RESIDUALS[2]])

    @property
    def splitting(self) -> float:
        """A residual with which any one row makes Model A lose on RMSE, and still win on MAE."""
        a, b = np.abs(RESIDUALS[:2, : self.n])
        least, most = np.sqrt(sum(b**2) - sum(a**2) + max(a) ** 2), sum(b) - sum(a) + min(a)
        return float(snapped((least + most) / 2, 5))


def lesson(example: Example) -> Lesson:
    _, c = example.say, Contest(example)
    names = {"actual": _("Actual"), **{name: comparing.model_name(name) for name in MODELS}}
    choices = {"models": Choice(_("Models"), _("Two"), _("Three"), value=1)}
    late = None
    if example.is_usual:
        names |= {"size": _("Size"), "age": _("Age"), "door": _("Door")}
        choices = {"view": Choice(_("Show"), _("Hand-made models"), _("Real fits")), **choices}
        outputs = [f"{output}_{name}" for name in FORMULAS for output in ("fitted", "p", "t")]
        late = Late(refit, ["actual", *FEATURES], outputs)
    return Lesson(
        path="which-metric",
        number=5,
        part=1,
        menu=_("Which metric?"),
        title=_("Which metric should you report?"),
        objectives=[
            _("Choose a metric for a situation, and say why."),
            _("Say which metrics can disagree about the best model."),
        ],
        misconceptions=[
            _("RMSE ranks models better than R²."),
            _("A larger MSE means a larger average error."),
            _("R² can be compared across data sets."),
        ],
        terms=[
            Term(
                "metric",
                _("Metric"),
                _("A rule that turns all of a model's errors into one score, such as MAE or R²."),
            )
        ],
        board=Board(
            {**choices, **{name: Column(label, c.start[name]) for name, label in names.items()}},
            partial(whole_board, c),
            example.row_names,
            late,
        ),
        steps=steps(c),
        idea=partial(idea, c),
        code=partial(code, c),
        practice=practice,
        follows=lambda example: True,
        credit=_(example.credit),
    )


def steps(c: Contest) -> list[LessonStep]:
    _, step = c.example.say, c.example.wide_step
    wide, narrow = (Errors(one, one - c.scaled(RESIDUALS[0])) for one in (c.actual, c.close))
    limits = clean(min(c.actual) - c.scaled(150)), clean(max(c.actual) + c.scaled(100))
    snapping = {
        name: Column(comparing.model_name(name), c.start[name], *limits, step, fractions=True)
        for name in MODELS[:2]
    }

    def dragged(residuals: Array, row: int, to: float) -> Array:
        moved = snapped(c.actual[row] - c.scaled(to), step)
        return np.where(numbers(c.actual) == row + 1, moved, c.predicted(residuals))

    return [
        LessonStep(
            "two-models",
            _("Which model is better?"),
            _(
                "Two models predict the {quantities} of the same {n} {rows}. The chart shows their "
                "[residuals](#residual): pink ● for Model A, and purple ■ for Model B. Closer to 0 "
                "is better.\n\n"
                "To pick a winner, we give each model one score. Here it is [RMSE](#rmse).",
                n=c.n,
            ),
            Task(
                Try(
                    "winner",
                    _("Drag the highest ■ down toward 0, until Model B wins."),
                    conditions=lambda v: {
                        _("Model B has the lower RMSE"): beats(
                            Errors(v.actual, v.model_b).mse, Errors(v.actual, v.model_a).mse
                        )
                    },
                    reached_by={"model_b": dragged(ONE_TOO_HIGH, 3, 0)},
                    solution=_(
                        "A rule that gives a score like this is called a [metric](#metric). "
                        "You know four: MAE, MSE, RMSE and R²."
                    ),
                ),
                partial(one_score, c),
                start={"model_b": c.predicted(ONE_TOO_HIGH)},
                inputs=snapping,
            ),
        ),
        LessonStep(
            "disagree",
            _("Do the metrics agree?"),
            _(
                "Now Model A ● is always wrong by {size}. Model B ■ has one [outlier](#outlier). "
                "[RMSE](#rmse) picks Model A.",
                size=c.scaled(20),
            ),
            Task(
                Prediction(
                    "disagree",
                    _("Which metric can pick a different winner?"),
                    [
                        wrong("mse", _("MSE."), _("RMSE is its square root, so they agree.")),
                        right(
                            "mae",
                            _("MAE."),
                            _("It does not square errors."),
                        ),
                        wrong(
                            "r2",
                            _("R²."),
                            _("R² and RMSE both pick the model with the smaller SSE."),
                        ),
                    ],
                    then=_("Drag the highest ■ down, and watch the stars."),
                ),
                partial(contest, c, KEYS, known=["rmse"], drag=["", "model_b"]),
                start=c.one_outlier,
                inputs=snapping,
            ),
        ),
        LessonStep(
            "split",
            _("Make them disagree"),
            _(
                "Here Model A ● starts as the winner on both scores. But one very large error "
                "raises [RMSE](#rmse) more than [MAE](#mae)."
            ),
            Task(
                Goal(
                    "split",
                    _("Make MAE and RMSE pick different winners. You can drag any ●."),
                    conditions=lambda v: {_("MAE and RMSE pick different winners"): ~agree_now(v)},
                    reached_by={"model_a": dragged(RESIDUALS[0], c.n - 1, c.splitting)},
                    hint=_(
                        "Drag one ● up to about {size}. If you go too far, Model B wins on both.",
                        size=c.scaled(c.splitting),
                    ),
                    solution=_(
                        "The winner depends on the metric. So choose your metric before you "
                        "compare models."
                    ),
                ),
                partial(to_split, c),
                start={"models": 0},
                inputs=snapping,
            ),
        ),
        LessonStep(
            "narrow",
            _("The same errors on another street")
            if c.example.is_usual
            else _("The same errors, with similar {quantities}"),
            _(
                "Each dot is an [actual {quantity} ●](#actual). A pink bar is our model's "
                "[residual](#residual) for that {quantity}. "
                "A grey bar is the residual of the "
                "[baseline](#baseline), which guesses the mean.\n\n"
                "What if the {rows} had similar {quantities}, "
                "and the model's errors stayed the same?"
            ),
            Task(
                Try(
                    "closer",
                    _("Slide to 100%. Which bars change?"),
                    conditions=lambda v: {
                        _("The {quantities} are close together"): v.closer == 100
                    },
                    reached_by={"closer": 100},
                    solution=_(
                        "Only the grey bars shrank. The baseline got better, so [R²](#r2) fell "
                        "from {before} to {after}. Compare R² only on the same data.",
                        before=wide.r2,
                        after=narrow.r2,
                    ),
                ),
                partial(narrowing, c),
                inputs={"closer": Number(_("Bring the {quantities} closer"), 0, 0, 100, 2)},
            ),
        ),
        LessonStep(
            "choose",
            _("Choose a metric for the job"),
            _(
                "No [metric](#metric) is best for every job. Ask two questions. How much worse is "
                "a large error? What unit does your reader need? The table compares the four."
            ),
            Task(
                MultipleChoice(
                    "bakery",
                    _(
                        "A bakery predicts how many loaves it will sell. An error of 1 loaf costs "
                        "1 dollar. An error of 10 loaves costs 10 dollars. Which metric matches?"
                    ),
                    [
                        right(
                            "mae",
                            _("MAE"),
                            _("Twice the error costs twice as much, and MAE counts it that way."),
                        ),
                        wrong(
                            "rmse",
                            _("RMSE"),
                            _("It counts large errors extra, but each loaf costs the same."),
                        ),
                        wrong(
                            "r2",
                            _("R²"),
                            _("It has no unit, so it cannot tell us loaves or money."),
                        ),
                    ],
                ),
                partial(short_table, "mae"),
            ),
            Task(
                MultipleChoice(
                    "river",
                    _(
                        "In a flood forecast, one error of 100 cm is far worse than ten errors of "
                        "10 cm. The report must be in centimetres. Which metric should it use?"
                    ),
                    [
                        wrong("mae", _("MAE"), _("It gives those two cases the same score.")),
                        wrong(
                            "mse",
                            _("MSE"),
                            _("It counts the large error extra, but in square centimetres."),
                        ),
                        right(
                            "rmse",
                            _("RMSE"),
                            _("It counts the large error extra, and it keeps the unit."),
                        ),
                    ],
                ),
                partial(short_table, "rmse"),
                text=_("Here is another job. Think about large errors first, and then the unit."),
            ),
        ),
        claims_about_errors(c),
        claims_about_r2(c),
        *([real_fits()] if c.example.is_usual else []),
        recap(
            [
                _(
                    "On the same data, MSE, RMSE and R² pick the same winner. "
                    "[MAE](#mae) can pick a different one."
                ),
                _("Use RMSE if large errors cost extra. Otherwise use MAE."),
                _(
                    "[R²](#r2) also depends on how spread out the actual values are. "
                    "So compare it only on the same data."
                ),
            ],
            r"\mathrm{MAE} \le \mathrm{RMSE} = \sqrt{\mathrm{MSE}}",
            Task(None, partial(contest, c, KEYS), start=c.one_outlier),
        ),
    ]


def claim(
    id: str, text: str, holds: bool, why: str, nudge: str, counts: bool = True
) -> MultipleChoice:
    """`why` follows the right answer, and `nudge` the wrong one."""
    options = [
        right(name, word, why) if means == holds else wrong(name, word, nudge)
        for name, word, means in [("true", _("True"), True), ("false", _("False"), False)]
    ]
    return MultipleChoice(id, _("True or false? *{claim}*", claim=text), options, counts=counts)


def claims_about_errors(c: Contest) -> LessonStep:
    return LessonStep(
        "error-claims",
        _("True or false: MAE, MSE and RMSE"),
        _("Here is a common claim. The right answer uncovers the scores in the picture."),
        Task(
            claim(
                "average",
                _("A larger MSE always means a larger average error (MAE)."),
                False,
                _("Model B has the larger MSE, but the smaller MAE."),
                _("Think of one outlier. Does it raise MSE and MAE equally?"),
            ),
            partial(contest, c, ["mse", "mae"]),
            start=c.one_outlier,
        ),
        Task(
            claim(
                "never-below",
                _("A model's RMSE is never smaller than its MAE."),
                True,
                _(
                    "They are equal when all errors have the same size, as for Model A. "
                    "Otherwise RMSE is larger, as for Model B."
                ),
                _("Try errors of 0 and 10. The MAE is 5, and the RMSE is √50 = 7.07."),
                counts=False,
            ),
            partial(contest, c, ["mae", "rmse"], stars=False),
            start=c.one_outlier,
        ),
        Task(
            claim(
                "variance",
                _("MSE is the same thing as the [variance](#variance) of the residuals."),
                False,
                _(
                    "These residuals do not vary, so their variance is 0. But their MSE is {mse}.",
                    mse=c.scaled(30) ** 2,
                ),
                _("They are equal only when the mean residual is 0."),
            ),
            partial(same_residuals, c),
            start=c.constant_bias,
        ),
    )


def claims_about_r2(c: Contest) -> LessonStep:
    _, (factor, other) = c.example.say, c.example.in_unit(1)
    return LessonStep(
        "r2-claims",
        _("True or false: R²"),
        _("These claims are about [R²](#r2). The right answer uncovers the scores."),
        Task(
            claim(
                "units",
                _("R² stays the same if we write the prices in dollars, not thousands.")
                if c.example.is_usual
                else _("R² stays the same if we change the unit to {other}.", other=other),
                True,
                _("RMSE grows. But SSE and SST are multiplied by the same number, so R² stays.")
                if factor > 1
                else _(
                    "RMSE falls. But SSE and SST are multiplied by the same number, so R² stays."
                ),
                _("R² divides one area by another. What happens to the unit?"),
                counts=False,
            ),
            partial(two_units, c),
            start=c.one_outlier,
        ),
        Task(
            claim(
                "ranks",
                _(
                    "On the same {rows}, RMSE is better than R² at sorting models "
                    "from best to worst."
                ),
                False,
                _(
                    "Both prefer the smaller SSE, so they give the same order. "
                    "Drag the highest ■ down: both stars move."
                ),
                _("RMSE may be easier to read. But can the two give different orders?"),
            ),
            partial(contest, c, ["rmse", "r2"], drag=["", "model_b"]),
            start=c.one_outlier,
        ),
        Task(
            claim(
                "between",
                _("R² is always between 0 and 1."),
                False,
                _(
                    "This model's residuals are longer than the baseline's grey bars. "
                    "It is worse than guessing the mean, so its R² is negative."
                ),
                _("That holds for a best-fitting line on its own points. What about a poor model?"),
            ),
            partial(poor_model, c),
            start=c.case(list(RESIDUALS), c.close),
            text=_(
                "These are new {rows} with similar {quantities}, so the [baseline](#baseline) has "
                "small errors."
            ),
        ),
        Task(
            claim(
                "poor-winner",
                _("The better of two models can still be worse than guessing the mean."),
                True,
                _("Model A beats Model B. But the baseline beats both, so both have R² below 0."),
                _("The winner only has to beat the other model. What if both are poor?"),
                counts=False,
            ),
            partial(poor_winner, c),
            start=c.case(list(RESIDUALS[[1, 2, 0]]), c.close),
            text=_(
                "Here are the {rows} with similar {quantities} again, with two models and the "
                "[baseline ▲](#baseline)."
            ),
        ),
    )


def real_fits() -> LessonStep:
    skip = _("You can [skip this](?step=recap) until lesson 8.")
    return LessonStep(
        "real-fits",
        _("For later: adding predictors"),
        f"{skip} "
        + _(
            "A **predictor** is a fact that a model uses. Even a useless one, like door number, "
            "can raise R² by luck. **Adjusted R²** subtracts a little for each one."
        ),
        Task(
            MultipleChoice(
                "crops",
                _(
                    "Models with different numbers of predictors are built and scored on "
                    "the same houses. Which metric compares them most fairly?"
                ),
                [
                    wrong("r2", _("R²"), _("It favours more predictors, even useless ones.")),
                    right(
                        "adjusted",
                        _("Adjusted R²"),
                        _("The useless door number raises R², but it lowers adjusted R²."),
                    ),
                    wrong("rmse", _("RMSE"), _("Like R², it favours more predictors.")),
                ],
            ),
            adding_predictors,
        ),
        Task(
            claim(
                "always-rises",
                _("R² always rises when a model gets a new predictor."),
                False,
                _("Size ÷ 2 tells the model nothing new, so R² stays the same."),
                _("The model already knows the size. Does size ÷ 2 tell it anything new?"),
            ),
            repeated_predictor,
            start={"age": FEATURES["size"] / 2},
            text=f"{skip}\n\n"
            + _(
                "Door number was a new fact, and it matched the prices a little by luck.\n\n"
                "Now we start again with size, and add a second predictor that only repeats it: "
                "size ÷ 2."
            ),
        ),
        Task(
            claim(
                "significant",
                _("Adjusted R² rises only when the new predictor is significant."),
                False,
                _("Age is not significant, but its small help still raises adjusted R²."),
                _("Look at age. Its help could be luck. Did adjusted R² still rise?"),
            ),
            small_help,
            text=f"{skip}\n\n"
            + _(
                "A small help from a new predictor can be enough to raise adjusted R². "
                "A predictor is **significant** if it helps too much for luck to explain.\n\n"
                "Here, age helps only a little. That could be luck."
            ),
        ),
    )


def on_board(v: Values) -> list[str]:
    return MODELS[: 2 + int(v.models)]


def agree(v: Values, inputs: Sequence[str]) -> Array:
    """Whether some model is best under both MAE and RMSE."""
    models = list(comparing.by_name(v, inputs).values())
    both = zip(comparing.winners("mae", models), comparing.winners("rmse", models), strict=True)
    return reduce(np.bitwise_or, [by_mae & by_rmse for by_mae, by_rmse in both])


def agree_now(v: Values) -> Array:
    """As `agree`, for the two or three models that are on the board."""
    return np.where(v.models == 0, agree(v, MODELS[:2]), agree(v, MODELS))


def residuals(
    c: Contest, models: dict[str, Errors], drag: Sequence[str] = (), include: Sequence[Array] = ()
) -> Chart:
    chart = comparing.residual_chart(
        c.example, models, drag, include=list(map(c.scaled, include)), grow=1.4
    )
    return replace(chart, y=replace(chart.y, title=_("Residual")))


def one_score(c: Contest, v: Values) -> list[Part]:
    models, names = comparing.by_name(v, MODELS[:2]), [_("RMSE of A"), _("RMSE of B")]
    scores = [
        readout(e, "rmse", label=label, role=role)
        for label, e, role in zip(names, models.values(), comparing.ROLES, strict=False)
    ]
    wins = comparing.winners("rmse", list(models.values()))
    return [
        *(
            replace(score, caption=either(best, _("★ best")), strong=best)
            for score, best in zip(scores, wins, strict=True)
        ),
        residuals(c, models, ["", "model_b"], [-20, 45]),
    ]


def scores_grid(
    models: dict[str, Errors], keys: Sequence[str], covered: Sequence[str] = (), stars: bool = True
) -> Grid:
    """One row for each model, which leaves a phone more room than one for each metric."""
    rows: list[list[str | Readout]] = [["A ●"], ["B ■"]]
    for key in keys:
        for row, score in zip(rows, comparing.ranked(key, models, key in covered)[1:], strict=True):
            assert isinstance(score, Readout)
            row.append(score if stars else replace(score, caption="", strong=False))
    header = [_("Model"), *(_(METRICS[key].label) for key in keys)]
    return Grid(_("Who wins?") if stars else _("The scores"), header, rows)


def contest(
    c: Contest,
    keys: Sequence[str],
    v: Values,
    *,
    known: Sequence[str] = (),
    drag: Sequence[str] = (),
    stars: bool = True,
) -> list[Part]:
    """Two models and their scores. Until the answer is in, only the `known` scores show."""
    models = comparing.by_name(v, MODELS[:2])
    covered = [] if v.revealed else [key for key in keys if key not in known]
    return [
        residuals(c, models, drag if v.revealed else ()),
        scores_grid(models, keys, covered, stars),
    ]


def to_split(c: Contest, v: Values) -> list[Part]:
    models = comparing.by_name(v, MODELS[:2])
    return [
        residuals(c, models, ["model_a", ""], [c.splitting + 5]),
        scores_grid(models, ["mae", "rmse"]),
    ]


def against_the_mean(c: Contest, e: Errors) -> Chart:
    row, mean = numbers(e.actual), np.mean(e.actual)
    chart = prediction_chart(
        c.example,
        Values(actual=e.actual, predicted=e.predicted),
        _("The model and the baseline"),
        drag=[],
        with_squares=False,
        room=0.6,
    )
    baseline = [
        segments(0.4, mean, e.n + 0.6, mean, "baseline", _("Mean"), dash=True),
        segments(
            row - 0.22, mean, row - 0.22, e.actual, "baseline", _("Baseline's error"), width=6
        ),
    ]
    return replace(chart, layers=[*baseline, *chart.layers])


def narrowing(c: Contest, v: Values) -> list[Part]:
    _, both = c.example.say, np.append(c.actual, c.close)
    actual = v.actual + (c.close - v.actual) * v.closer / 100
    e = Errors(actual, actual - c.scaled(RESIDUALS[0]))
    row, mean = numbers(actual), np.mean(actual)
    grey, pink = row - 0.15, row + 0.15
    # No ◆ for the predictions: it would cover these short residuals.
    chart = Chart(
        _("The model and the baseline"),
        [
            segments(0.4, mean, e.n + 0.6, mean, "baseline", dash=True),
            segments(grey, mean, grey, actual, "baseline", _("Baseline"), width=9),
            segments(pink, e.predicted, pink, actual, "residual", _("Our model"), width=9),
            points(grey, actual, "actual", size=7),
        ],
        about=_(
            "The model's residuals are {model}. The baseline's are {baseline}.",
            model=listed(e.residual),
            baseline=listed(tidy(actual - mean, np.max(np.abs(both)))),
        ),
        x=Axis(_("{Row}"), [0.4, e.n + 0.6], whole=True),
        y=Axis(_("{Quantity}"), range=(min(both) - c.scaled(20), max(both) + c.scaled(20))),
    )
    return [
        readout(e, "rmse", label=_("Our RMSE"), role="residual"),
        Readout(_("Baseline's"), Errors(actual, mean).rmse, role="baseline"),
        readout(e, "r2", strong=True),
        chart,
        Control("closer", show(v.closer / 100, percent=True)),
    ]


def short_table(answer: str, v: Values) -> list[Part]:
    """The trade-offs in brief, with a star on the answer once it is in."""
    units = [_("No unit"), _("Same as data"), _("Squared")]
    rows = [
        [
            f"{_(one.label)}\N{NO-BREAK SPACE}★"
            if v.revealed and one.key == answer
            else _(one.label),
            _("Twice as much") if one.key == "mae" else _("More than twice"),
            units[one.power],
        ]
        for one in map(METRICS.__getitem__, KEYS)
    ]
    header = [_("Metric"), _("Twice the error counts"), _("Its unit")]
    return [Grid(_("Four metrics compared"), header, rows)]


def same_residuals(c: Contest, v: Values) -> list[Part]:
    e, covered = Errors(v.actual, v.model_a), not v.revealed
    return [
        readout(e, "mse", covered=covered),
        Readout(_("Variance"), tidy(e.spread, e.mse), covered=covered),
        replace(residuals(c, {_("Model A"): e}, include=[40]), title=_("One model's residuals")),
    ]


def two_units(c: Contest, v: Values) -> list[Part]:
    rows: list[list[str | Readout]] = []
    units = {c.example.word(unit): factor for unit, factor in c.example.units.items()}
    units = {_("Thousands"): 1, _("Dollars"): 1000} if c.example.is_usual else units
    for unit, scale in units.items():
        e, covered = Errors(v.actual * scale, v.model_a * scale), scale != 1 and not v.revealed
        scores = [
            readout(e, key, label=f"{_(METRICS[key].label)}, {unit}", covered=covered)
            for key in ("rmse", "r2")
        ]
        rows.append([unit, *scores])
    return [
        replace(residuals(c, comparing.by_name(v, MODELS[:1])), title=_("One model's residuals")),
        Grid(_("Its scores in two units"), [_("Unit"), _("RMSE"), _("R²")], rows),
    ]


def poor_model(c: Contest, v: Values) -> list[Part]:
    e = Errors(v.actual, v.model_c)
    return [readout(e, "r2", strong=True, covered=not v.revealed), against_the_mean(c, e)]


def poor_winner(c: Contest, v: Values) -> list[Part]:
    models, keys = comparing.by_name(v, MODELS[:2]), ["rmse", "r2"]
    grid = scores_grid(models, keys, () if v.revealed else keys, stars=False)
    mean = without_rounding(v.actual, np.mean(v.actual), np.max(np.abs(v.actual)))
    e, name = Errors(v.actual, mean), _("Baseline")
    scores = [
        readout(e, key, label=f"{_(METRICS[key].label)}, {name}", covered=not v.revealed)
        for key in keys
    ]
    return [
        residuals(c, models | {name: e}),
        replace(grid, rows=[*grid.rows, [f"{name} ▲", *scores]]),
    ]


def fits_chart(ticks: Sequence[str], scores: dict[str, list[Array]]) -> Chart:
    """R² or adjusted R², or both, as predictors are added. `scores` may stop short of `ticks`."""
    layers: list[Part] = []
    about = []
    styles = {"r2": ("square", "top left"), "adjusted_r2": ("rival", "bottom center")}
    for key, each in scores.items():
        role, position = styles[key]
        name, y = _(METRICS[key].label), np.ravel(np.column_stack(each))
        x = numbers(y)
        clear = 0.0003 if key == "r2" else -0.0003  # of the dot
        layers += [
            line(x, y, role, dash=key != "r2"),
            points(x, y, role, name),
            labels(x, y + clear, show(y, 4), position, role),
        ]
        about.append(_("{score} is {values}.", score=name, values=listed(y, digits=4)))
    return Chart(
        _("Adding predictors, one at a time"),
        layers,
        about=" ".join(about),
        x=Axis(range=(0.5, len(ticks) + 0.5), ticks=ticks),
        y=Axis(range=(0.9835, 0.9935)),
    )


def adding_predictors(v: Values) -> list[Part]:
    keys = ["r2", "adjusted_r2"] if v.revealed else ["r2"]
    scores = {key: [getattr(e, key) for e in fits(v).values()] for key in keys}
    return [fits_chart([_("Size"), _("Add age"), _("Add door number")], scores)]


def small_help(v: Values) -> list[Part]:
    scores = [e.adjusted_r2 for e in list(fits(v).values())[:2]]
    chart = fits_chart([_("Size"), _("Add age")], {"adjusted_r2": scores})
    words = _("Not significant") if v.revealed else _("A small help")
    note = labels(2, scores[1] + 0.0003, words, "top center", "rival")
    return [replace(chart, layers=[*chart.layers, note])]


def repeated_predictor(v: Values) -> list[Part]:
    before, after = (e.r2 for e in list(fits(v).values())[:2])
    scores = {"r2": [before, after] if v.revealed else [before]}
    return [
        Readout(_("R² before"), before),
        Readout(_("R² after"), after, covered=not v.revealed),
        fits_chart([_("Size"), _("Add size ÷ 2")], scores),
    ]


def presets(c: Contest) -> dict[str, dict[str, Array]]:
    factor = c.example.in_unit(1)[0]
    cases = {
        _("One outlier"): c.one_outlier,
        _("Constant bias"): c.constant_bias,
        _("Other units"): c.start
        | {name: clean(c.start[name] * factor) for name in ["actual", *MODELS]},
        _("Narrow range"): c.case(list(RESIDUALS), c.close),
    }
    return (
        cases | {_("Extra predictors"): c.start | {"view": FITS}} if c.example.is_usual else cases
    )


def whole_board(c: Contest, v: Values) -> list[Part]:
    buttons = [Button(label, changes) for label, changes in presets(c).items()]
    controls = [Tip(_("Try each case, or drag a residual.")), Control("models")]

    def by_hand(shown: Array) -> list[Part]:
        return [
            *when(shown & (v.models == 0), *by_hand_view(c, v, MODELS[:2])),
            *when(shown & (v.models == 1), *by_hand_view(c, v, MODELS)),
        ]

    if not c.example.is_usual:
        return [*buttons, *controls, *by_hand(np.True_)]
    return [
        Control("view"),
        *buttons,
        *when(v.view == BY_HAND, *controls),
        *by_hand(v.view == BY_HAND),
        *when(v.view == FITS, *fits_view(c, v)),
    ]


def by_hand_view(c: Contest, v: Values, inputs: list[str]) -> list[Part]:
    models = comparing.by_name(v, inputs)
    variances = " ".join(
        _("{model}'s residuals have a variance of {variance}.", model=name, variance=show(e.spread))
        for name, e in models.items()
    )
    # With no bias the variances only repeat the MSEs, which is the very mix-up to avoid.
    biased = reduce(np.bitwise_or, [np.abs(e.bias) > e.rmse / 2 for e in models.values()])
    verdict = either(
        agree(v, inputs), _("The scores agree on a winner."), _("MAE picks its own winner.")
    )
    return [
        comparing.residual_chart(c.example, models, inputs, grow=1.1),
        comparing.scoreboard(models, KEYS, grow=1.05),
        Table(["actual", *inputs], grow=1.15),
        Note(verdict, formula=True),
        *when(biased, Note(variances)),
    ]


def refit(*columns: Array) -> dict[str, Array]:
    return _refit(*map(tuple, columns))


@lru_cache(256)
def _refit(*columns: tuple[float, ...]) -> dict[str, Array]:
    table = pd.DataFrame(dict(zip(["actual", *FEATURES], columns, strict=True)))
    found: dict[str, Array] = {}
    for name, terms in FORMULAS.items():
        model = fit(table, f"actual ~ {terms}")
        found[f"fitted_{name}"] = model.fitted.to_numpy()
        found[f"p_{name}"] = model.rank - 1
        found[f"t_{name}"] = abs(model.t_values.iloc[-1])
    return found


def fits(v: Values) -> dict[str, Errors]:
    return {
        _("Fit {letter}", letter=name): Errors(
            v.actual, getattr(v, f"fitted_{name}"), getattr(v, f"p_{name}")
        )
        for name in FORMULAS
    }


def fits_view(c: Contest, v: Values) -> list[Part]:
    models, newest = fits(v), []
    added = [_("size"), _("age"), _("door")]
    for name, predictor, e in zip(FORMULAS, added, models.values(), strict=True):
        t, facts = getattr(v, f"t_{name}"), {"fit": name, "p": e.p, "predictor": predictor}
        without = _("{fit}: p = {p}, and {predictor} has no |t|.", **facts)
        with_t = _("{fit}: p = {p}, and {predictor} has |t| = {t}.", t=show(t, 3), **facts)
        newest.append(either(np.isnan(t), without, with_t))
    return [
        Tip(_("Fit A uses size, B adds age, and C adds the door number. Type to refit.")),
        comparing.residual_chart(c.example, models, grow=0.95),
        comparing.scoreboard(models, [*KEYS, "adjusted_r2"], grow=1.15),
        Table(["actual", *FEATURES], grow=1.1),
        Note(" ".join(newest), formula=True),
    ]


def trade_offs() -> str:
    """The full table, in Markdown."""
    header = ["", _("Units"), _("Range"), _("Better"), _("Outliers"), _("Smooth")]
    header += [_("Penalty for predictors"), _("Use it")]
    rows = [
        [
            f"**{_(one.label)}**",
            _(one.units),
            _(one.range).replace(" ", "&nbsp;"),
            _("Lower") if one.better == "lower" else _("Higher"),
            _(one.outliers),
            *(_("Yes") if yes else _("No") for yes in (one.smooth, one.needs_p)),
            _(one.use),
        ]
        for one in map(METRICS.__getitem__, [*KEYS, "adjusted_r2"])
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def idea(c: Contest, v: Values) -> list[str]:
    _ = c.example.say
    if agree_now(v):
        yours = _("For your hand-made models, MAE agrees with them.")
    else:
        yours = _("For your hand-made models, MAE picks another winner.")
    on_real_fits = _(
        "“Real fits” gives each new predictor's |t|, which compares its help with what luck "
        "alone would give. Adjusted R² rises whenever |t| is above 1. To be significant, a "
        "predictor needs about 2, and more when there are few rows. Lesson 8 explains this."
    )
    return [
        _(
            "**On the same rows, MSE, RMSE and R² always put models in the same order.** They all "
            "follow [SSE](#sse). [MAE](#mae) does not square the errors, so it can disagree."
        )
        + f" {yours}",
        _(
            "**RMSE says how large the errors are. R² compares them with the baseline's.** Press "
            "Reset, and then “Narrow range”. The errors and RMSE stay the same, but R² falls a "
            "long way. So compare R² only on the same data. A good report gives one "
            "[metric](#metric) in real units, R², and the number of rows that were scored, "
            "such as “{n} {rows}”.",
            n=c.n,
        ),
        _(
            "Adjusted R², from Part 2, can also pick its own winner. It needs $p$, the number of "
            "predictors in a real fit. Predictions that you typed have no $p$."
        ),
        *([on_real_fits] if c.example.is_usual else []),
        trade_offs(),
    ]


def code(c: Contest, v: Values) -> list[Snippet]:
    if not c.example.is_usual or v.view == BY_HAND:
        return comparing.code(v, on_board(v), KEYS)
    data = {name: getattr(v, name) for name in ["actual", *FEATURES]}
    frame = ", ".join(f"{name}={name}" for name in data)
    steps = [Step("houses", "", f"dict({frame})", "")]
    for (name, terms), (label, e) in zip(FORMULAS.items(), fits(v).items(), strict=True):
        model, fitted, p = (f"{word}_{name.lower()}" for word in ("fit", "fitted", "p"))
        formula, predictors = f"actual ~ {terms}", terms.split(" + ")
        steps += [
            Step(model, f"lm({formula})", f'smf.ols("{formula}", houses).fit()', ""),
            Step(
                fitted,
                f"fitted({model})",
                f"{model}.fittedvalues",
                comparing.trend("actual", predictors),
            ),
            Step(p, f"{model}$rank - 1", f"{model}.df_model", str(len(predictors))),
        ]
        for key in ("rmse", "r2", "adjusted_r2"):
            one = metric(key, e, f"{_(METRICS[key].label)}, {label}", predicted=fitted, p=p)
            steps.append(replace(one, sklearn=""))
    found = snippets(data, steps, STATSMODELS)
    # Some spreadsheets' TREND fails on a column that repeats others.
    repeats = v.p_C < len(FEATURES)
    return [one for one in found if not (repeats and one.language == "Spreadsheet")]


def practice(dice: Dice) -> Calculation:
    spread = dice.pick([5, 10, 20])
    rmse = spread * dice.pick([1, 2, 3, 4, 6, 7]) / 5
    left = rmse**2 / spread**2
    return Calculation(
        "convert",
        _(
            "A report gives an RMSE of {rmse}. Always guessing the mean would have an RMSE of "
            "{spread} on the same rows. What is the model's R²?",
            rmse=rmse,
            spread=spread,
        ),
        answer=1 - left,
        mistakes=[
            Mistake(
                _("Forgot to square"), 1 - rmse / spread, _("R² compares squares, not their roots.")
            ),
            Mistake(
                _("Forgot to subtract from 1"),
                left,
                _("You found the part of the error that is left. Now subtract it from 1."),
            ),
            Mistake(
                _("Turned the fraction over"),
                1 - 1 / left,
                _("Divide the model's MSE by the baseline's."),
            ),
            Mistake(_("Kept R² from going negative"), max(1 - left, 0), _("R² can be below 0.")),
        ],
        hint=_(
            "Square each RMSE to get an MSE. Divide the model's MSE by the baseline's, "
            "and subtract the result from 1."
        ),
        working=_(
            "R² = 1 − ({model} ÷ {baseline}) = {r2}.",
            model=rmse**2,
            baseline=spread**2,
            r2=1 - left,
        ),
    )
