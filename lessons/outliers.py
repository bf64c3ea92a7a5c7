"""Lesson 3: MAE or MSE."""

import numpy as np

from board import (
    Axis,
    Board,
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
    Table,
    Tip,
    Values,
    either,
    line,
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
    Goal,
    Lesson,
    Mistake,
    MultipleChoice,
    Question,
    comparing,
    houses,
    right,
    wrong,
)
from course.datasets import MADE_UP
from course.houses import ACTUAL, UNIT, listed
from course.snippets import Print, Snippet, metric, snippets
from metrics import METRICS
from metrics.formulas import Array, Errors

OUTLIER, TWO_MODELS, ONE_GUESS = range(3)
STEADY = Errors(ACTUAL, ACTUAL - [20, -20, 20, -20, 20])
ERRATIC = Errors(ACTUAL, ACTUAL - [0, 0, 0, 0, 70])
MODELS = ["model_a", "model_b"]
ACROSS = np.linspace(-1, 1, 81)

QUESTION = """
Now and then a model misses by a mile. A miss far larger than the rest is called an *outlier*.
**How much should one huge miss count?**
"""

PREDICT = MultipleChoice(
    "winner",
    f"Model A misses all five houses by {show(STEADY.mae)}. Model B gets four exactly right and "
    f"misses one by {show(ERRATIC.residual[-1])}. Which scores better?",
    [
        wrong("a", "Model A.", f"Not on MAE: {show(STEADY.mae)} against B's {show(ERRATIC.mae)}."),
        wrong(
            "b",
            "Model B.",
            f"Not on RMSE: {show(ERRATIC.rmse, 3)} against A's {show(STEADY.rmse)}.",
        ),
        right(
            "depends",
            "It depends on the metric.",
            "B has the lower MAE, and A the lower MSE and RMSE.",
        ),
    ],
    example={"view": TWO_MODELS},
)


def scene(v: Values) -> list[Part]:
    return [
        Control("view"),
        *when(v.view == OUTLIER, *outlier_view(v)),
        *when(v.view == TWO_MODELS, *two_models_view(v)),
        *when(v.view == ONE_GUESS, *one_guess_view(v)),
    ]


def shares(e: Errors) -> tuple[Array, Array]:
    """Each row's part of the total size of the misses, and of the total of their squares."""
    return np.abs(e.residual) / (e.mae * e.n), e.squares / e.sse


def outlier_view(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    worst = np.argmax(e.squares)
    miss = e.residual[worst]
    reach = np.maximum(
        np.maximum(np.abs(miss) * 1.1, (np.max(v.actual) - np.min(v.actual)) / 2), e.sse == 0
    )

    def if_it_were(misses: Array) -> Errors:
        return Errors(np.where(houses.numbers(v.actual) == worst + 1, misses, e.residual), 0)

    def growth(key: str, title: str, role: str) -> Chart:
        misses, now = ACROSS * reach * 3, getattr(e, key)
        return Chart(
            title,
            [
                unfitted(line(misses, getattr(if_it_were(misses[:, None]), key), role)),
                points(miss, now, "residual", "Your worst miss"),
            ],
            about=f"{title}. The worst miss is {miss}, and the score is {now}.",
            x=Axis(f"Miss on House {worst + 1}", [-reach, reach]),
            y=Axis(include=[0, getattr(if_it_were(reach), key)]),
            grow=0.75,
        )

    of_mae, of_mse = (either(e.sse > 0, f"{share:%.2}", "none") for share in shares(e))
    return [
        Tip("Drag one ◆ far from its ●. Which score grows faster?"),
        readout(e, "mae", UNIT),
        readout(e, "mse", UNIT),
        readout(e, "rmse", UNIT),
        houses.price_chart(v, "Prices and misses", with_squares=False, room=0.6),
        growth("mae", "MAE: straight lines", "residual"),
        growth("mse", "MSE: a parabola", "square"),
        Table(["actual", "predicted"], {"Share of MAE": of_mae, "Share of MSE": of_mse}, grow=1.3),
        Note(
            either(
                e.sse > 0,
                f"House {worst + 1} makes up {shares(e)[0][worst]:%} of MAE "
                f"and {shares(e)[1][worst]:%} of MSE",
                "Every prediction is exact, so there is no error to share out",
            ),
            formula=True,
        ),
    ]


def two_models_view(v: Values) -> list[Part]:
    models = comparing.by_name(v, MODELS)
    return [
        Tip("Drag a residual. When do the metrics agree?"),
        comparing.residual_chart(models, MODELS),
        comparing.scoreboard(models, ["mae", "mse", "rmse"], grow=0.7),
        Table(["actual", *MODELS], grow=0.9),
        Note(f"MAE and RMSE are in {UNIT}. Lower is better."),
    ]


def one_guess_view(v: Values) -> list[Part]:
    e = Errors(v.actual, v.guess)
    house, end = houses.numbers(v.actual), e.n + 0.95
    mean, median = np.mean(v.actual), np.median(v.actual)
    low, high = np.minimum(np.min(v.actual), v.guess), np.maximum(np.max(v.actual), v.guess)
    half = np.where(high > low, high - low, 2) / 2
    on_a_corner = np.any(e.residual == 0)

    def loss(key: str, role: str, best: Array, name: str, slope: Array, *, sloped: Array) -> Chart:
        # The prices themselves are among the guesses tried, so that MAE's corners stay sharp.
        guesses = np.sort(np.append((low + high) / 2 + ACROSS * half * 1.15, v.actual))
        now, run = getattr(e, key), half * 0.4
        tangent = segments(
            v.guess - run,
            now - slope * run,
            v.guess + run,
            now + slope * run,
            "ink",
            "Slope",
            dash=True,
        )
        return Chart(
            f"{METRICS[key].label} for every guess",
            [
                line(guesses, getattr(Errors(v.actual, guesses[:, None]), key), role),
                *when(sloped, unfitted(tangent)),
                points(best, getattr(Errors(v.actual, best), key), "baseline", name),
                points(v.guess, now, "predicted"),
                Handle(
                    v.guess, now, across=Drag("guess"), label=f"Guess, on the {key.upper()} curve"
                ),
            ],
            about=f"The curve is lowest at the {name.lower()}, {best}. At your guess it is {now}.",
            x=Axis("Guess"),
            y=Axis(include=[0]),
            grow=0.95,
        )

    mse_slope, mae_slope = -2 * e.bias, -np.mean(np.sign(e.residual))
    prices = Chart(
        "One guess for all",
        [
            segments(house, v.actual, house, v.guess, "residual", width=2),
            segments(0.4, v.guess, end, v.guess, "predicted", "Guess"),
            *houses.dots(house, v.actual, "actual", "Actual"),
            points(end - 0.3, v.guess, "predicted"),
            Handle(house, v.guess, up=Drag("guess"), extra=True),
            Handle(end - 0.3, v.guess, up=Drag("guess")),
            Handle(house, v.actual, up=Drag("actual")),
        ],
        about=f"Prices {v.actual:;, }, and one guess of {v.guess}.",
        x=houses.axis(house),
        y=Axis(f"Price, {UNIT}"),
    )
    return [
        Tip("Drag the ◆. Where is each curve lowest?"),
        Readout("Guess", v.guess, f"mean {mean}, median {median}"),
        readout(e, "mse", UNIT),
        readout(e, "mae", UNIT),
        prices,
        loss("mse", "square", mean, "Mean", mse_slope, sloped=e.n > 0),
        loss("mae", "residual", median, "Median", mae_slope, sloped=~on_a_corner),
        Table(["actual"], grow=0.6),
        Note(
            f"Slope of MSE: {mse_slope}. Slope of MAE: "
            + either(on_a_corner, "undefined, because this is a corner.", f"{mae_slope}."),
            formula=True,
        ),
    ]


def idea(v: Values) -> list[str]:
    e, a, b = (Errors(v.actual, p) for p in (v.predicted, v.model_a, v.model_b))
    worst = np.argmax(e.squares)
    share = "At the moment you have no misses at all."
    if e.sse:
        of_mae, of_mse = (show(100 * part[worst], 3) for part in shares(e))
        share = f"Your worst miss makes up {of_mae}% of MAE and {of_mse}% of MSE."

    def verdict(key: str) -> str:
        first, second = getattr(a, key), getattr(b, key)
        winner = (
            "a tie" if np.isclose(first, second, 1e-9, 0) else "AB"[int(second < first)] + " wins"
        )
        return f"{METRICS[key].label} is {show(first)} for A and {show(second)} for B: {winner}."

    return [
        "**Ten times the miss counts ten times as much in MAE, and a hundred times in MSE.** "
        + share,
        f"**So the metrics can disagree.** Under “Two models”, {verdict('mae')} {verdict('rmse')} "
        "Use MAE if a miss twice as big costs twice as much. Use MSE or RMSE if it costs far more.",
        "**Each metric has its own best guess.** With one guess for every house, MSE is lowest "
        f"at the mean price, **{show(np.mean(v.actual))}**. MAE is lowest at the *median*, the "
        f"middle price in order, **{show(np.median(v.actual))}**. Push the top price higher, and "
        "the mean follows it." + " The median stays put." * (len(v.actual) > 2),
        "**MSE is smooth.** Its slope shrinks to zero as you near the bottom, so it tells a "
        "computer which way to go and how far. MAE has corners, and between them its slope never "
        "changes. That makes MSE the easier one to minimise.",
    ]


def best_guess(id: str, values: Array, key: str) -> Calculation:
    mean, median = np.mean(values), np.median(values)
    facts = {
        "mse": (mean, f"MSE is lowest at the mean: {show(sum(values))} ÷ {len(values)}."),
        "mae": (median, f"MAE is lowest at the median, the middle of {listed(np.sort(values))}."),
    }
    return Calculation(
        id,
        f"You must make one guess for all of {listed(values)}. "
        f"Which guess has the lowest {key.upper()}?",
        answer=facts[key][0],
        mistakes=[
            Mistake("Used the mean", mean, "The mean is best for MSE, not for MAE."),
            Mistake("Used the median", median, "The median is best for MAE, not for MSE."),
            Mistake(
                "Did not sort first",
                values[len(values) // 2],
                "That is only the middle of the list.",
            ),
            Mistake("Took the midpoint", (min(values) + max(values)) / 2, "Every value counts."),
        ],
        hint="One of the two metrics is lowest at the mean, and the other at the median.",
        working=facts[key][1],
    )


CHECKS: list[Question] = [
    Goal(
        "dominate",
        "Keep five houses, each with some miss. Make one of them more than 90% of the MSE.",
        met=lambda v: (
            len(v.actual) == 5
            and np.all(v.actual != v.predicted)
            and np.max(shares(Errors(v.actual, v.predicted))[1]) > 0.9
        ),
        reached_by={"predicted": np.append(houses.PREDICTED[:-1], 300)},
        hint="Drag the prediction for House 5 down, and watch the last column of the table.",
        solution="One row now all but decides the MSE. Its share of MAE is smaller.",
    ),
    best_guess("median", np.array([4, 2, 40, 9, 5]), "mae"),
    Goal(
        "mean",
        "Find the one guess with the lowest MSE for the five starting houses.",
        start={"view": ONE_GUESS},
        met=lambda v: houses.untouched(v) and abs(v.guess - np.mean(ACTUAL)) <= 2,
        reached_by={"guess": np.mean(ACTUAL)},
        hint="Slide along the MSE curve until its slope is level.",
        solution=f"It is the mean, {show(np.mean(ACTUAL))}. "
        f"MAE is lowest elsewhere: at the median, {show(np.median(ACTUAL))}.",
    ),
    MultipleChoice(
        "typos",
        "A few prices in your data may have been typed with an extra zero. "
        "Which score will those rows sway least?",
        [
            wrong("mse", "MSE", "Squaring makes the typing mistakes count most of all."),
            wrong("rmse", "RMSE", "The root comes after the squares, so they still dominate."),
            right("mae", "MAE", "A miss counts only in proportion to its size. Fix the typos too!"),
        ],
    ),
]


def code(v: Values) -> list[Snippet]:
    if v.view == TWO_MODELS:
        return comparing.code(v, MODELS, ["mae", "rmse"])
    predicted = v.predicted if v.view == OUTLIER else np.full_like(v.actual, v.guess)
    e = Errors(v.actual, predicted)
    best = [
        Print("Best guess for MSE", "mean(actual)", "np.mean(actual)", "AVERAGE(actual)"),
        Print("Best guess for MAE", "median(actual)", "np.median(actual)", "MEDIAN(actual)"),
    ]
    steps = [metric("mae", e), metric("mse", e), *(best if v.view == ONE_GUESS else [])]
    return snippets({"actual": v.actual, "predicted": predicted}, steps)


def practice(dice: Dice) -> Calculation:
    values = dice.several(range(1, 13), 5)
    values[dice.pick(range(5))] = dice.pick([40, 50, 60, 80])
    return best_guess("best-guess", values, dice.pick(["mae", "mse"]))


page = Lesson(
    path="outliers",
    number=3,
    menu="Outliers",
    title="Outliers: MAE or MSE?",
    objectives=[
        "Predict how one large miss changes MAE and MSE.",
        "Name the single guess that is best under each.",
    ],
    misconceptions=[
        "All metrics pick the same winner.",
        "The mean is the best guess for any metric.",
    ],
    question=QUESTION,
    predict=PREDICT,
    board=Board(
        {
            "view": Choice("Show", "One outlier", "Two models", "One guess"),
            **houses.INPUTS,
            "model_a": Column("Model A", STEADY.predicted),
            "model_b": Column("Model B", ERRATIC.predicted),
            "guess": Number("Guess", 420),
        },
        scene,
        houses.ROWS,
    ),
    idea=idea,
    checks=CHECKS,
    code=code,
    practice=practice,
    credit=MADE_UP,
)
