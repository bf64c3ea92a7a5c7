"""Huber loss: a half-square for small misses, a straight line for big ones."""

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
    labels,
    line,
    points,
    segments,
    show,
    unfitted,
)
from course import Calculation, Dice, Goal, Lesson, Mistake, MultipleChoice, houses, right, wrong
from course.snippets import Print, Snippet, Step, snippets
from metrics.formulas import Array, Errors

# Where the curves are drawn, as multiples of the widest residual or cutoff. They run on past
# the chart's edges, so that a dragged house stays on its curve.
SPAN = np.linspace(-3, 3, 301)
LIFT = 0.04  # of a chart's height, to keep a label clear of its handle
WITH_OUTLIER = np.array([320.0, 180, 190, 410, 400])


def huber(residual: Array, delta: Array | float) -> Array:
    size = np.abs(residual)
    return np.where(size <= delta, np.square(residual) / 2, delta * (size - delta / 2))


def pull(residual: Array, delta: Array | float) -> Array:
    """How steep the loss is, whichever way it slopes."""
    return np.minimum(np.abs(residual), delta)


def worst_miss(v: Values) -> Array:
    return np.max(np.abs(Errors(v.actual, v.predicted).residual))


def scene(v: Values) -> list[Part]:
    e = Errors(v.actual, v.predicted)
    r, delta = e.residual, v.delta
    size, losses, pulls = np.abs(r), huber(r, delta), pull(r, delta)
    reach = np.maximum(np.max(size), delta)
    x = SPAN * reach
    across = Axis("Residual r (actual − predicted)", [-1.1 * reach, 1.1 * reach])
    cutoffs = np.array([-1, 1]) * delta
    corners = np.array([-3, 0, 0, 0, 3]) * reach + np.array([0, -1, 0, 1, 0]) * delta
    top = np.square(reach) / 2
    number = houses.numbers(r)
    loss_chart = Chart(
        "Loss: a bowl with straight sides",
        [
            segments(cutoffs, 0, cutoffs, top, "baseline"),
            unfitted(line(x, np.square(x) / 2, "square", "Half-square", dash=True)),
            unfitted(line(x, huber(x, delta), "rival", "Huber", width=3)),
            points(r, losses, "residual", "House"),
            labels(r, losses + LIFT * top, f"{number}", "top center"),
            points(delta, top, "baseline", size=14),
            labels(-delta, (1 + LIFT) * top, "−δ", "top center"),
            labels(delta, (1 + LIFT) * top, "δ", "top center"),
            Handle(r, losses, across=Drag("predicted", -1), label="Residual"),
            Handle(delta, top, across=Drag("delta", 1), label="Cutoff δ"),
        ],
        about=f"Huber loss follows the half-square up to a miss of {delta}, then runs straight. "
        f"The residuals {r:;, } have losses {losses:;, }.",
        x=across,
        y=Axis("Loss", [0, 1.1 * top]),
    )
    pull_chart = Chart(
        "Pull: how steep the loss is",
        [
            unfitted(line(corners, np.abs(corners), "square", "Half-square", dash=True)),
            unfitted(line(corners, pull(corners, delta), "rival", "Huber", width=3)),
            segments(r, 0, r, pulls, "residual"),
            points(r, pulls, "residual", "House"),
            labels(r, pulls + LIFT * reach, f"{number}", "top center"),
            Handle(r, pulls, across=Drag("predicted", -1), label="Residual, on the pull chart"),
        ],
        about=f"Pull grows with the miss up to {delta}, then stays flat. It is {pulls:;, }.",
        x=across,
        y=Axis("Pull", [0, 1.1 * reach]),
    )
    return [
        Tip("Drag a house's dot past the cutoff δ (delta) and watch its pull. Then drag δ."),
        Control("delta"),
        Button("Example with an outlier", {"actual": houses.ACTUAL, "predicted": WITH_OUTLIER}),
        Readout("Mean Huber loss", np.mean(losses), "the average penalty for a miss", strong=True),
        Readout("Half of MSE", e.mse / 2, "half-square = ½ × residual²"),
        Readout("Strongest pull", np.max(pulls), f"with half-squares: {np.max(size)}"),
        loss_chart,
        pull_chart,
        Table(["actual", "predicted"], {"r": f"{r}", "Loss": f"{losses}"}),
        Note(f"Mean Huber loss = ({losses:; + }) ÷ {e.n} = {np.mean(losses)}", formula=True),
    ]


def idea(v: Values) -> list[str]:
    worst = worst_miss(v)
    if worst > v.delta:
        yours = (
            f"Your biggest miss is {show(worst)}. With half-squares it would have a pull of "
            f"{show(worst)}. Huber loss caps its pull at **{show(v.delta)}**."
        )
    else:
        yours = "None of your misses is past the cutoff. So the mean Huber loss is half of MSE."
    return [
        "A **loss** is the penalty for one miss. Call the residual $r$, and its size without "
        r"the sign $|r|$. You choose the cutoff $\delta$ (“delta”), in the same units as $r$.",
        r"If $|r|$ is at most $\delta$, the loss is the **half-square**, $\tfrac12 r^2$.",
        r"If $|r|$ is more than $\delta$, the loss is $\delta \times (|r| - \tfrac12\delta)$. "
        r"That is a straight line. Taking off $\tfrac12\delta$ makes it meet the curve.",
        "A house's **pull** is how steep the loss is at its dot. A model fitted to this loss "
        r"is tugged that hard by that house. The pull is $|r|$ or $\delta$, whichever is smaller.",
        yours,
        r"Guess one price for every house. With a huge $\delta$, the best guess is the mean, as "
        r"with MSE. With a tiny $\delta$, it is close to the median, as with MAE.",
    ]


def by_hand(id: str, small: int, big: int, delta: int) -> Calculation:
    """The mean loss of one residual inside the cutoff and one outside it."""
    residuals = np.array([small, big])
    inside, outside = huber(residuals, delta)
    return Calculation(
        id,
        f"Two residuals are {houses.listed(residuals)}. The cutoff δ is {delta}. "
        "What is the mean Huber loss?",
        answer=(inside + outside) / 2,
        mistakes=[
            Mistake(
                "Ignored the cutoff",
                Errors(residuals, 0).mse / 2,
                f"You used the half-square for both. A miss of {abs(big)} is past the cutoff.",
            ),
            Mistake(
                "Left out the ½δ",
                (inside + delta * abs(big)) / 2,
                "You multiplied the whole big miss by δ. Take off half of δ first.",
            ),
            Mistake(
                "Did not halve the square",
                (2 * inside + outside) / 2,
                "You used the whole square for the small miss. Halve it.",
            ),
            Mistake("Did not average", inside + outside, "That is the total. Divide it by 2."),
        ],
        hint="Drop the signs. Up to δ, halve the square. Past δ, take off half of δ, then "
        "multiply by δ. Average the two losses.",
        working=f"Small miss: ½ × {abs(small)}² = {show(inside)}. "
        f"Big miss: {delta} × ({abs(big)} − {show(delta / 2)}) = {show(outside)}. "
        f"Mean: ({show(inside)} + {show(outside)}) ÷ 2 = {show((inside + outside) / 2)}.",
    )


def code(v: Values) -> list[Snippet]:
    steps = [
        Step(
            "miss",
            "abs(actual - predicted)",
            "np.abs(actual - predicted)",
            "ABS(@actual-@predicted)",
        ),
        Step(
            "loss",
            "ifelse(miss <= delta, miss^2 / 2, delta * (miss - delta / 2))",
            "np.where(miss <= delta, miss**2 / 2, delta * (miss - delta / 2))",
            "IF(@miss<=delta,@miss^2/2,delta*(@miss-delta/2))",
        ),
        Print("Mean Huber loss", "mean(loss)", "np.mean(loss)", "AVERAGE(loss)"),
        Print(
            "Strongest pull",
            "min(max(miss), delta)",
            "min(np.max(miss), delta)",
            "MIN(MAX(miss),delta)",
        ),
    ]
    return snippets({"actual": v.actual, "predicted": v.predicted, "delta": v.delta}, steps)


def practice(dice: Dice) -> Calculation:
    small = dice.pick([-3, -2, -1, 1, 2, 3])
    big = dice.pick([-25, -20, -15, 15, 20, 25])
    return by_hand("mean-loss", small, big, dice.pick([4, 6, 8]))


page = Lesson(
    path="huber",
    menu="Huber loss",
    title="Huber loss: a cap on an outlier's pull",
    objectives=[
        "Explain how Huber loss caps the pull of an outlier.",
        "Work out a mean Huber loss by hand.",
        "Say how the cutoff moves Huber loss between MSE and MAE.",
    ],
    misconceptions=[
        "Huber loss ignores outliers.",
        "The loss stops growing at the cutoff. Only the pull does.",
        "A smaller Huber loss from a smaller cutoff means better predictions.",
    ],
    question="MSE lets one outlier pull a model far off. **Huber loss** treats small misses as MSE "
    "does, and misses past a cutoff as MAE does. **How hard can an outlier pull now?**",
    predict=MultipleChoice(
        "further",
        "A miss is already past the cutoff. It grows by 10, then by 10 again. "
        "What happens to its penalty, the Huber loss?",
        [
            wrong(
                "flat",
                "It stays the same.",
                "That treats the cutoff as a cap on the penalty. It keeps rising.",
            ),
            right(
                "steady",
                "It rises by the same amount each time.",
                "Past the cutoff the loss is a straight line, as with MAE.",
            ),
            wrong(
                "faster",
                "It rises by more the second time.",
                "That is what squaring does. Huber loss stops squaring at the cutoff.",
            ),
        ],
    ),
    board=Board({**houses.INPUTS, "delta": Number("Cutoff δ", 25, 5, 150, 5)}, scene, houses.ROWS),
    idea=idea,
    checks=[
        by_hand("by-hand", 2, -10, 4),
        Goal(
            "tame",
            "Make one miss 100 or more, but keep the strongest pull at 10 or less.",
            met=lambda v: worst_miss(v) >= 100 and v.delta <= 10,
            reached_by={"predicted": WITH_OUTLIER, "delta": 10},
            hint="Change a prediction to make the miss. Then find what sets the cap.",
            solution="However big the miss, its pull is never more than δ.",
        ),
        MultipleChoice(
            "pull",
            "The cutoff δ is 20. A house has a residual of 200. How strong is its pull?",
            [
                wrong("none", "0", "That drops the outlier. Huber loss still lets it pull."),
                right("delta", "20", "Past the cutoff, every miss has a pull of δ."),
                wrong("size", "200", "That is the half-square's pull. You left out the cap."),
                wrong("loss", "3,800", "That is its loss, the curve's height. Pull is steepness."),
            ],
        ),
        MultipleChoice(
            "smaller-cutoff",
            "You lower δ and change nothing else. The mean Huber loss falls. Why?",
            [
                wrong(
                    "better",
                    "The predictions got better.",
                    "That mixes up the score and the misses. No prediction moved.",
                ),
                wrong(
                    "dropped",
                    "More houses were left out.",
                    "That treats the cutoff as a filter. Every house still counts.",
                ),
                right(
                    "rule",
                    "Big misses now cost less.",
                    "Only the scoring changed. So compare models with the same δ.",
                ),
            ],
        ),
    ],
    code=code,
    practice=practice,
)
