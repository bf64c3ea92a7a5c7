"""Errors in percent and in ratios: MAPE and RMSLE."""

import numpy as np

from board import (
    Axis,
    Board,
    Chart,
    Column,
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
    either,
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
from board.text import notation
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
    houses,
    recap,
    right,
    wrong,
)
from course.row_charts import numbers, only, row_axis
from course.snippets import Snippet, metric, snippets
from metrics import METRICS
from metrics.formulas import Array, Errors, beats

HOUSES = houses.EXAMPLE
FORMULA = (
    rf"\begin{{aligned}} \mathrm{{MAPE}} &= \textstyle {METRICS['mape'].formula} \\ "
    rf"\mathrm{{RMSLE}} &= \textstyle {METRICS['rmsle'].formula} \end{{aligned}}"
)
TWO = Errors(np.array([100.0, 400]), np.array([140.0, 440]))  # a cheap house and an expensive one
SMALL = Errors(np.array([100.0, 200, 400]), np.array([130.0, 180, 420]))  # to work out by hand
CHEAPEST = int(np.argmin(houses.ACTUAL))
MIDDLE = 100  # the price in the middle of the log scale


def lesson(example: Example) -> Lesson:
    """It is about the houses, whatever the example: it needs prices that are well above 0."""
    return Lesson(
        path="percent-errors",
        menu=_("Errors in percent"),
        title=_("Errors in percent: MAPE and RMSLE"),
        objectives=[
            _("Work out the MAPE, and say when it misleads."),
            _("Explain why the MAPE rewards guessing low."),
            _("Say what an RMSLE means, when to choose it, and why the unit changes it."),
        ],
        misconceptions=[
            _("The largest residual is also the largest percentage error."),
            _("A percentage error divides by the prediction."),
            _("The MAPE treats high and low guesses alike."),
            _("A score with no unit is the same in every unit."),
        ],
        terms=[
            Term(
                "percentage-error",
                _("Percentage error"),
                _("The size of a residual, divided by the size of the actual value."),
                "residual",
            ),
            Term(
                "mape",
                _("MAPE"),
                _("The mean absolute percentage error: the mean of the percentage errors."),
                "square",
            ),
            Term(
                "log",
                _("Log"),
                _(
                    "Short for logarithm, and written ln. Doubling a number adds about 0.693 to "
                    "its log. Only numbers above 0 have one."
                ),
            ),
            Term(
                "rmsle",
                _("RMSLE"),
                _(
                    "The root mean squared logarithmic error: add 1 to every value, take the "
                    "logs, and find their RMSE. It is undefined if a value is −1 or below."
                ),
                "square",
            ),
        ],
        board=Board({**HOUSES.inputs, "unit": HOUSES.unit_choice}, whole_board, HOUSES.row_names),
        steps=steps(),
        idea=idea,
        code=code,
        practice=practice,
        credit=_(HOUSES.credit),
    )


def steps() -> list[LessonStep]:
    start, median = HOUSES.errors, np.median(houses.ACTUAL)
    best = best_guess(houses.ACTUAL)
    lowest = Errors(houses.ACTUAL, best).mape
    millions, share = len(HOUSES.units) - 1, TWO.relative[0]
    cheap = percent(share)
    return [
        LessonStep(
            "percent",
            _("The same error on two houses"),
            _(
                "Both [predictions ◆](#prediction) are {size} thousand dollars too high. "
                "That matters more for the cheap house.\n\n"
                "Divide the size of each error by the [actual price ●](#actual). This gives "
                "the [percentage error](#percentage-error). For House 1, it is "
                "{size} ÷ {actual} = {cheap}.",
                size=-TWO.residual[0],
                actual=TWO.actual[0],
                cheap=cheap,
            ),
            Task(
                Try(
                    "same-percent",
                    _(
                        "Drag the [◆](#prediction) of House 2 up, to make it {cheap} too.",
                        cheap=cheap,
                    ),
                    conditions=lambda v: {
                        _("House 2 is off by {cheap}", cheap=cheap): (
                            np.abs(Errors(v.actual, v.predicted).relative[1] - share) < 0.001
                        )
                    },
                    reached_by={"predicted": TWO.actual + TWO.actual * share},
                    solution=_(
                        "House 2 costs {times} times as much. So the same percentage needs an "
                        "error that is {times} times as large.",
                        times=TWO.actual[1] / TWO.actual[0],
                    ),
                ),
                two_houses,
                start={"actual": TWO.actual},
                inputs={"predicted": Column(_("Predicted"), TWO.predicted, 100, 600, 20)},
            ),
        ),
        LessonStep(
            "mape",
            _("The mean of the percentages"),
            _(
                "The chart gives the size of each house's error. Each house also has its own "
                "[percentage error](#percentage-error).\n\n"
                "The [mean](#mean) of the five percentages is the **mean absolute percentage "
                "error**, or [MAPE](#mape). Lower is better."
            ),
            Task(most_in_percent(start), five_houses),
            Task(
                by_hand("by-hand", SMALL),
                to_work_out,
                start={"actual": SMALL.actual, "predicted": SMALL.predicted},
                text=_(
                    "Now work out a [MAPE](#mape) yourself. Divide the size of each error by its "
                    "[actual price](#actual). Then take the [mean](#mean)."
                ),
            ),
        ),
        LessonStep(
            "zero",
            _("An actual value near zero"),
            _(
                "We are back with the five houses. The prediction for House {number} stays at "
                "{predicted}, and you change its [actual price](#actual).\n\n"
                "The curve shows the [MAPE](#mape) of all five houses, for each price.",
                number=CHEAPEST + 1,
                predicted=houses.PREDICTED[CHEAPEST],
            ),
            Task(
                Try(
                    "zero",
                    _("Drag the [●](#actual) slowly to the left, all the way to 0."),
                    conditions=lambda v: {_("The actual price is 0"): v.price == 0},
                    reached_by={"price": 0},
                    solution=_(
                        "Dividing by a small price gives a huge percentage. We cannot divide by 0, "
                        "so there the MAPE is **undefined**: it has no value. If your actual "
                        "values can be near 0, such as a day's rainfall, use the [MAE](#mae)."
                    ),
                ),
                toward_zero,
                inputs={"price": Number(_("Actual price"), houses.ACTUAL[CHEAPEST], 0, 200, 10)},
            ),
        ),
        LessonStep(
            "guess-low",
            _("The best single guess"),
            _(
                "Suppose that you must make one guess for all five houses. For the [MAE](#mae), "
                "the best guess is the [median](#median), {median}.\n\n"
                "Each house shows its [percentage error](#percentage-error). Is the median also "
                "the best guess for the [MAPE](#mape)?",
                median=median,
            ),
            Task(
                Goal(
                    "lowest",
                    _("Drag the [◆](#prediction) up or down to find the lowest MAPE."),
                    conditions=lambda v: {
                        _("The MAPE is as low as it can be"): (
                            Errors(v.actual, v.guess).mape < lowest * 1.001
                        )
                    },
                    reached_by={"guess": best},
                    hint=_("The cheap houses have the largest percentages. Move toward them."),
                    solution=_(
                        "The best guess is {best}, with a MAPE of {mape}. A guess that is too high "
                        "gives large percentages on the cheap houses. So the MAPE rewards low "
                        "guesses, which is a weakness.",
                        best=best,
                        mape=percent(lowest),
                    ),
                ),
                one_guess,
                inputs={"guess": Number(_("Your guess"), median, 100, 500, 25)},
            ),
        ),
        LessonStep(
            "ratio",
            _("Double, or half?"),
            _(
                "The MAPE rewards low guesses. Logs give us another way to measure errors.\n\n"
                "A calculator's **ln** key gives a number's logarithm, or [log](#log). "
                "Doubling a number adds about 0.693 to its log.\n\n"
                "The [prediction ◆](#prediction) starts at double the [actual price ●](#actual). "
                "The distance between their logs is the **log gap**."
            ),
            Task(
                Try(
                    "half",
                    _(
                        "Drag the [◆](#prediction) to the left of the [●](#actual), until the gap "
                        "is just as large."
                    ),
                    conditions=lambda v: {_("The same gap, on the left"): v.doublings == -1},
                    reached_by={"doublings": -1},
                    solution=_(
                        "Double is off by 100%, and half by only 50%. But their log gaps are "
                        "equal. A log gap depends only on the ratio: the larger price divided by "
                        "the smaller."
                    ),
                ),
                log_ruler,
                inputs={"doublings": Number(_("Prediction, in doublings"), 1, -2, 2, 1)},
            ),
        ),
        LessonStep(
            "rmsle",
            _("A score made from logs"),
            _(
                "Square each house's [log](#log) gap, take the [mean](#mean), and then take the "
                "square root. This is the **root mean squared logarithmic error**, or "
                "[RMSLE](#rmsle). Lower is better.\n\n"
                "You can read a small RMSLE as a percentage. Ours is about 0.1, so a typical "
                "prediction is off by about 10%."
            ),
            Task(read_rmsle(), typical_gap),
            Task(
                choose_score(),
                half_and_double,
                text=_(
                    "When is the [RMSLE](#rmsle) a better choice than the [MAPE](#mape)?\n\n"
                    "The table scores two new models on the five houses. One predicts half of "
                    "every price. The other predicts double."
                ),
            ),
        ),
        LessonStep(
            "added-one",
            _("The RMSLE adds 1"),
            _(
                "Only numbers above 0 have a [log](#log). To allow an actual value of 0, the "
                "[RMSLE](#rmsle) adds 1 to every value before it takes the logs.\n\n"
                "For House 1, {predicted} and {actual} become {predicted_after} and "
                "{actual_after}. Their ratio hardly changes. What about small numbers?",
                predicted=start.predicted[0],
                actual=start.actual[0],
                predicted_after=start.predicted[0] + 1,
                actual_after=start.actual[0] + 1,
            ),
            Task(
                Try(
                    "millions",
                    _("Change the unit to million dollars."),
                    conditions=lambda v: {_("The unit is million dollars"): v.unit == millions},
                    reached_by={"unit": millions},
                    solution=_(
                        "Adding 1 to such small numbers brings their ratio closer to 1, so the "
                        "log gaps shrink. The RMSLE falls from {before} to {after}, and no longer "
                        "reads as a percentage. Always say which unit you used.",
                        before=start.rmsle,
                        after=in_unit(Values(**vars(start), unit=millions)).rmsle,
                    ),
                ),
                log_gaps,
            ),
        ),
        recap(
            [
                _("The [MAPE](#mape) is the mean of the [percentage errors](#percentage-error)."),
                _("It is huge near an actual value of 0, undefined at 0, and rewards low guesses."),
                _(
                    "The [RMSLE](#rmsle) treats double and half alike. Because we add 1, it "
                    "changes with the unit."
                ),
            ],
            FORMULA,
            Task(None, both_scores),
        ),
    ]


def most_in_percent(e: Errors) -> Prediction:
    sizes = np.abs(e.residual)
    largest, smallest, most = np.argmax(sizes), np.argmin(e.relative), np.argmax(e.relative)

    def option(row: Array) -> tuple[str, str, str]:
        feedback = _(
            "House {number} is off by {size} ÷ {actual} = {percent}.",
            number=row + 1,
            size=sizes[row],
            actual=e.actual[row],
            percent=percent(e.relative[row]),
        )
        return f"house-{row + 1}", _("House {number}", number=row + 1), feedback

    return Prediction(
        "most",
        _("Which house has the largest percentage error?"),
        [right(*option(most)), wrong(*option(smallest)), wrong(*option(largest))],
        then=_("The largest error is not always the largest percentage."),
    )


def read_rmsle() -> MultipleChoice:
    return MultipleChoice(
        "read-rmsle",
        _("What does an RMSLE of 0.05 mean?"),
        [
            wrong(
                "dollars",
                _("Off by about 0.05 thousand dollars"),
                _("The RMSLE is not an amount of money. Read it as a share of the price."),
            ),
            wrong(
                "half",
                _("Off by about 50% of the price"),
                _("An RMSLE of 0.1 is about 10%, and 0.05 is half of that."),
            ),
            right(
                "five-percent",
                _("Off by about 5% of the price"),
                _("0.05 × 100 = 5. That is better than our model's 10%."),
            ),
        ],
        counts=False,
    )


def choose_score() -> MultipleChoice:
    return MultipleChoice(
        "choose-score",
        _("Suppose that predicting half is just as bad as predicting double. Which score fits?"),
        [
            wrong(
                "mape",
                _("The MAPE"),
                _("The MAPE says that half is much better than double: 50% against 100%."),
            ),
            right(
                "rmsle",
                _("The RMSLE"),
                _(
                    "Choose the RMSLE when double and half are equally bad. Choose the MAPE when "
                    "you need a percentage that is easy to explain."
                ),
            ),
        ],
        counts=False,
    )


def by_hand(id: str, e: Errors) -> Calculation:
    sizes = np.abs(e.residual)
    return Calculation(
        id,
        _(
            "The actual prices are {actual}. The predictions are {predicted}. What is the MAPE, "
            "in percent? Round to one decimal place if you need to.",
            actual=listed(e.actual),
            predicted=listed(e.predicted),
        ),
        answer=e.mape,
        tolerance=0.00051,
        percent=True,
        mistakes=[
            Mistake(
                _("Forgot to take the mean"),
                e.mape * e.n,
                _("That is the sum of the percentages. Divide it by {n}.", n=e.n),
            ),
            Mistake(
                _("Divided by the prediction"),
                Errors(e.predicted, e.actual).mape,
                _("Divide each error by the actual price."),
            ),
            Mistake(
                _("Divided the totals"),
                np.sum(sizes) / np.sum(e.actual),
                _("Find each house's own percentage first, and then take the mean."),
            ),
            *(
                Mistake(
                    _("Kept the signs"),
                    sign * np.mean(e.residual / e.actual),
                    _("Use the size of each error, so that errors can't cancel."),
                )
                for sign in (1, -1)
            ),
            Mistake(_("Found the MAE"), e.mae / 100, _("Divide each error by its actual price.")),
        ],
        hint=_(
            "The first house is off by {size} ÷ {actual} = {percent}. Do the same for the others, "
            "and take the mean.",
            size=sizes[0],
            actual=e.actual[0],
            percent=percent(e.relative[0]),
        ),
        working=_(
            "The percentage errors are {each}. Their mean is {mape}.",
            each=notation().separator.join(map(percent, e.relative)),
            mape=percent(e.mape),
        ),
    )


def percent(fraction: Array, digits: int = 4) -> str:
    return show(fraction, digits, percent=True)


def best_guess(actual: Array) -> Array:
    """The one guess with the lowest MAPE. That curve has corners only at the actual values."""
    return actual[np.argmin(Errors(actual, actual[:, None]).mape)]


def in_unit(v: Values) -> Errors:
    scale, _name = HOUSES.in_unit(v.unit)
    return Errors(v.actual * scale, v.predicted * scale)


def each_percent(e: Errors) -> Array:
    return np.where(e.actual == 0, np.nan, e.relative)


def two_houses(v: Values) -> list[Part]:
    e, place = Errors(v.actual, v.predicted), numbers(v.actual)
    middle, size = (v.actual + v.predicted) / 2, show(np.abs(e.residual))
    working = f"{size} ÷ {show(v.actual)} = {percent(e.relative, 3)}"
    chart = Chart(
        _("A cheap house and an expensive one"),
        [
            bars(place, v.actual, "actual", across=0.14),
            segments(place, v.actual, place, v.predicted, "residual", width=5),
            points(place, v.actual, "actual", _("Actual"), size=13),
            points(place, v.predicted, "predicted", _("Predicted"), size=15),
            labels(place + 0.06, middle, working, "middle right", "residual"),
            labels(place - 0.08, v.predicted, show(v.predicted), "top left", "predicted"),
            Handle(place, only(v.predicted, 2), up=Drag("predicted")),
        ],
        about=_("The errors have the sizes {sizes}.", sizes=listed(np.abs(e.residual))),
        x=Axis(range=(0.6, 3.05), ticks=[_("House {number}", number=n) for n in (1, 2)]),
        y=Axis(HOUSES.say("{Quantity}, {unit}"), [0, 650]),
    )
    readouts = (
        Readout(
            _("House {number} is off by", number=row + 1),
            e.relative[row],
            role="residual",
            percent=True,
        )
        for row in (0, 1)
    )
    return [*readouts, chart]


def five_houses(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    if v.revealed:
        each = " + ".join(percent(e.relative[row]) for row in range(HOUSES.errors.n))
        working = Note(f"({each}) ÷ {show(e.n)} = {percent(e.mape)}", formula=True)
        return [readout(e, "mape", strong=True), percent_bars(e), working]
    place, sizes = numbers(v.actual), show(np.abs(e.residual))
    written = [
        labels(place, v.actual - e.residual / 2, sizes, "middle right", "residual"),
        labels(place, v.actual, show(v.actual), "middle left", "actual"),
    ]
    title = _("Five houses and their errors")
    return [
        readout(e, "mape", strong=True, covered=True),
        houses.price_chart(v, title, drag=[], layers=written, with_squares=False, room=0.6),
    ]


def percent_bars(e: Errors, grow: float = 1) -> Chart:
    each, place = each_percent(e), numbers(e.actual)
    mean = np.mean(each)
    return Chart(
        _("Each house's percentage error"),
        [
            bars(place, 100 * each, "residual"),
            segments(0.5, 100 * mean, e.n + 0.5, 100 * mean, "square", _("MAPE"), dash=True),
            *when(e.n <= 10, labels(place, 100 * each, percent(each), role="residual")),
        ],
        about=_("In percent, the errors are {each}.", each=listed(100 * each, digits=3)),
        x=row_axis(HOUSES, e.actual),
        y=Axis(_("Percentage error, %"), [0, 112 * np.max(np.where(e.actual == 0, 0, each))]),
        grow=grow,
    )


def to_work_out(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    rows = []
    for row in range(SMALL.n):
        given = [show(row + 1), show(v.actual[row]), show(v.predicted[row])]
        worked = [show(np.abs(e.residual[row])), percent(e.relative[row])]
        rows.append(given + (worked if v.revealed else ["?", "?"]))
    header = [_("House"), _("Actual"), _("Predicted"), _("Size of error"), _("In percent")]
    return [
        readout(e, "mape", strong=True, covered=not v.revealed),
        Grid(_("Three houses"), header, rows),
    ]


def toward_zero(v: Values) -> list[Part]:
    moving = numbers(houses.ACTUAL) == CHEAPEST + 1
    e = Errors(np.where(moving, v.price, houses.ACTUAL), houses.PREDICTED)
    prices = np.append(np.geomspace(7, 170, 60), [houses.PREDICTED[CHEAPEST], 200])
    curve = Errors(np.where(moving, prices[:, None], houses.ACTUAL), houses.PREDICTED).mape
    mape = readout(e, "mape", caption=_("of all five houses"), strong=True)
    height = 100 * mape.value
    chart = Chart(
        _("The MAPE, as one price changes"),
        [
            unfitted(line(prices, 100 * curve, "square", width=3)),
            segments(v.price, -25, v.price, height, "baseline", width=1.5, dash=True),
            points(v.price, height, "square", size=11),
            labels(v.price + 4, height, percent(e.mape), "top right", "square"),
            points(v.price, -25, "actual", size=17),
            Handle(v.price, -25, across=Drag("price")),
        ],
        about=_(
            "The curve rises ever faster toward a price of 0. The price is {price}.", price=v.price
        ),
        x=Axis(_("Actual price of House {number}", number=CHEAPEST + 1), range=(-12, 235)),
        y=Axis(_("MAPE, %"), range=(-48, 420)),
    )
    working = _(
        "House {number}: {size} ÷ {price} = {result}",
        number=CHEAPEST + 1,
        size=np.abs(e.residual[CHEAPEST]),
        price=v.price,
        result=percent(each_percent(e)[CHEAPEST]),
    )
    return [mape, chart, Note(working, formula=True)]


def one_guess(v: Values) -> list[Part]:
    e, place = Errors(v.actual, v.guess), numbers(v.actual)
    end, each = e.n + 1, percent(e.relative, 3)
    above = v.actual >= v.guess
    chart = Chart(
        _("One guess for every house"),
        [
            segments(0.5, v.guess, end, v.guess, "predicted"),
            segments(place, v.actual, place, v.guess, "residual", width=3.5),
            points(place, v.actual, "actual", _("Actual")),
            points(end, v.guess, "predicted", _("Your guess"), size=17),
            labels(place, np.where(above, v.actual + 10, np.nan), each, role="residual"),
            labels(
                place, np.where(above, np.nan, v.actual - 10), each, "bottom center", "residual"
            ),
            Handle(end, v.guess, up=Drag("guess")),
        ],
        about=_("In percent, the errors are {each}.", each=listed(100 * e.relative, digits=3)),
        x=Axis(_("House"), range=(0.4, 6.5), ticks=list(map(show, numbers(houses.ACTUAL)))),
        y=Axis(HOUSES.say("{Quantity}, {unit}"), range=(70, 570)),
    )
    guess = Readout(_("Your guess"), v.guess, role="predicted")
    return [guess, readout(e, "mape", strong=True), chart]


def log_ruler(v: Values) -> list[Part]:
    x, predicted = v.doublings, MIDDLE * 2**v.doublings
    ticks = np.arange(-2, 3) * np.ones_like(x)  # live, so that each gets its own label
    prices, between = MIDDLE * 2**ticks, np.arange(-1.5, 2) * np.ones_like(x)
    high, low = np.log(np.maximum(predicted, MIDDLE)), np.log(np.minimum(predicted, MIDDLE))
    gap = np.abs(x) * np.round(np.log(2), 3)  # to three decimals, as the logs are shown
    chart = Chart(
        _("A ruler of doublings"),
        [
            segments(-2.2, 0, 2.2, 0, "baseline"),
            segments(ticks, -0.12, ticks, 0.06, "baseline"),
            segments(0, 0, x, 0, "residual", width=7),
            points(0, 0, "actual", _("Actual"), size=17),
            points(x, 0, "predicted", _("Predicted"), size=17),
            labels(x, 0.12, show(predicted, 3), role="predicted"),
            labels(ticks, -0.25, show(prices), "middle center"),
            labels(ticks, -0.45, show(np.log(prices), 4), "middle center", "residual"),
            labels(between, -0.68, "+" + show(np.log(2), 3), "middle center"),
            labels(-2.3, -0.25, _("Price"), "middle left"),
            labels(-2.3, -0.45, _("Its log"), "middle left", "residual"),
            Handle(x, 0, across=Drag("doublings")),
        ],
        about=_("The prediction is {price}, and the gap is {gap}.", price=predicted, gap=gap),
        x=Axis(range=(-3.3, 2.5), ticks=[]),
        y=Axis(range=(-1, 0.8), ticks=[]),
    )
    return [
        Readout(_("Log gap"), gap, digits=4, role="residual"),
        Readout(_("Percentage error"), np.abs(predicted / MIDDLE - 1), digits=3, percent=True),
        chart,
        Note(
            _("Log gap: {high} − {low} = {gap}", high=high, low=low, gap=gap),
            formula=True,
        ),
    ]


def gap_bars(e: Errors) -> Chart:
    place = numbers(e.actual)
    # A label just under the dashed line would be crossed out, so it goes above the line.
    label_height = np.where(
        e.rmsle - e.log_size < 0.025, np.maximum(e.log_size, e.rmsle), e.log_size
    )
    return Chart(
        _("Each house's log gap"),
        [
            bars(place, e.log_size, "residual"),
            segments(0.5, e.rmsle, e.n + 0.5, e.rmsle, "square", _("RMSLE"), dash=True),
            labels(place, label_height, show(e.log_size, 2), role="residual"),
        ],
        about=_("The gaps are {gaps}.", gaps=listed(e.log_size, digits=2)),
        x=row_axis(HOUSES, e.actual),
        y=Axis(_("Log gap"), [0, 0.22]),
    )


def typical_gap(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    return [readout(e, "rmsle", strong=True), gap_bars(e)]


def half_and_double(v: Values) -> list[Part]:
    rows = []
    for name, times in ((_("Half the price"), 0.5), (_("Double the price"), 2)):
        e = Errors(houses.ACTUAL, houses.ACTUAL * times)
        rows.append([name, percent(e.mape), show(e.rmsle, 2)])
    return [Grid(_("Two models"), [_("Predicted"), _("MAPE"), _("RMSLE")], rows)]


def log_gaps(v: Values) -> list[Part]:
    e = in_unit(v)
    before, after = (
        f"{show(top, 6)} ÷ {show(bottom, 6)} = {show(top / bottom, 4)}"
        for top, bottom in ((e.predicted[0] + n, e.actual[0] + n) for n in (0, 1))
    )
    return [
        Control("unit"),
        readout(e, "rmsle", strong=True),
        readout(e, "mape"),
        gap_bars(e),
        Note(_("House 1: {before}. With 1 added: {after}.", before=before, after=after)),
    ]


def both_scores(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    key = _(
        "In the formulas, yᵢ is an actual value and ŷᵢ is its prediction. Σ adds up all n houses, "
        "| | takes the size, and ln takes the log."
    )
    return [readout(e, "mape", strong=True), readout(e, "rmsle"), percent_bars(e), Note(key)]


def whole_board(v: Values) -> list[Part]:
    e, (scale, unit) = in_unit(v), HOUSES.in_unit(v.unit)
    gaps = np.where(np.minimum(e.actual, e.predicted) <= -1, np.nan, e.log_size)
    mape = readout(e, "mape", caption=_("the same in every unit"), strong=True)
    in_thousands = _("The table's prices stay in {unit}.", unit=HOUSES.unit)
    return [
        Tip(_("Drag a ● or a ◆ up and down, or type in the table.")),
        Control("unit"),
        readout(e, "mae", unit),
        mape,
        readout(e, "rmsle", caption=_("with prices in {unit}", unit=unit), digits=7),
        houses.price_chart(
            v, _("Prices and residuals"), with_squares=False, scale=scale, unit=unit
        ),
        percent_bars(e),
        Table(
            ["actual", "predicted"],
            {_("In percent"): percent(each_percent(e)), _("Log gap"): show(gaps, 3)},
            {_("Mean"): [percent(mape.value), ""]},
            grow=1.3,
        ),
        Note(
            either(v.unit == 0, _("Log gap = |ln(1 + actual) − ln(1 + predicted)|"), in_thousands)
        ),
    ]


def idea(v: Values) -> list[str]:
    e = in_unit(v)
    if np.any(e.actual == 0):
        mape = _(
            "One of your actual values is 0, so the [MAPE](#mape) is undefined. Some programs "
            "divide by a tiny number instead, and print a huge score that means nothing."
        )
    else:
        best, median = best_guess(e.actual), np.median(e.actual)
        mape = _(
            "Your [MAPE](#mape) is **{mape}**. Programs often give it as a fraction, {fraction}.",
            mape=percent(e.mape, 5),
            fraction=show(e.mape),
        )
        if best < median and beats(Errors(e.actual, best).mape, Errors(e.actual, median).mape):
            mape += " " + _(
                "One guess for all your houses would get the lowest MAPE at {best}, which is "
                "below their [median](#median), {median}.",
                best=show(best),
                median=show(median),
            )
    if np.min([e.actual, e.predicted]) <= -1:
        rmsle = _("One of your values is −1 or below, so the [RMSLE](#rmsle) is undefined.")
    else:
        rmsle = _("Your [RMSLE](#rmsle) is **{rmsle}**.", rmsle=show(e.rmsle, 7))
    return [
        mape,
        _(
            "Percentages only make sense where 0 means “none”, as for prices and counts. "
            "A temperature of 20 °C is not twice as warm as one of 10 °C."
        ),
        f"{rmsle} "
        + _(
            "When the values are far above 1 and the errors are small, it is close to a typical "
            "percentage error: 0.1 is about 10%. When they are far below 1, it is close to the "
            "[RMSE](#rmse), and no longer compares ratios."
        ),
        f"$$\n{FORMULA}\n$$",
    ]


def code(v: Values) -> list[Snippet]:
    e = in_unit(v)
    # Changing the unit leaves rounding, such as 0.41000000000000003.
    data = {
        name: np.array([float(f"{value:.15g}") for value in getattr(e, name)])
        for name in ("actual", "predicted")
    }
    return snippets(data, [metric(key, e) for key in ("mape", "rmsle")])


def practice(dice: Dice) -> Calculation:
    actual = np.array([dice.pick(prices) for prices in ([40, 60, 80], [100, 200], [300, 400, 500])])
    percents = np.array([dice.pick(sizes) for sizes in ([25, 30, 50], [-5, -10, -20], [2, 4, 5])])
    return by_hand("mape", Errors(actual, actual + actual * percents / 100))
