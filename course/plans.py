"""The activities that come with the app.

A link names one by its key, and answers are saved by step number. So to change a plan's steps
after a release, add it under a new key.
"""

from .activity import Activity, ChosenStep, Practice


def _step(lesson: str, step: str, minutes: int, note: str) -> ChosenStep:
    return ChosenStep(lesson, step, minutes=minutes, note=note)


_SQUARE = "Vote and reveal. Discuss: is an error twice as large really four times as bad?"
_MEAN = "Move the slider slowly. Ask what stays the same while the area is shared out."
_SIDE = "Fill the square. Discuss: which number would you tell someone who is buying a house?"
_WINNER = (
    "Vote, let neighbours argue, and reveal. Do the same for the bus. Discuss: name a job where "
    "one big error is worse than many small ones."
)

_CLASS = Activity(
    "A 50-minute class",
    (
        _step("mse", "residual", 3, "Drag the ◆ while the class calls out the residual's sign."),
        _step("mse", "square", 7, _SQUARE),
        _step("mse", "mean-square", 4, _MEAN),
        _step("rmse", "side", 5, _SIDE),
        _step("outliers", "outlier", 3, "Ask which score will grow faster, and then drag."),
        _step("outliers", "two-models", 11, _WINNER),
        _step("r-squared", "baseline", 4, "The class calls “higher” or “lower” while you drag."),
        _step("r-squared", "compare", 4, "Say that R² is the share of the grey area that is gone."),
        _step(
            "r-squared",
            "poor",
            9,
            "Vote and reveal, and then let the class push R² below 0. Discuss: how can a model be "
            "worse than a guess that ignores the house?",
        ),
    ),
)
_INTRODUCTION = Activity(
    "A 15-minute introduction",
    (
        _step("mse", "square", 4, _SQUARE),
        _step("mse", "mean-square", 2, _MEAN),
        _step("rmse", "side", 3, _SIDE),
        _step("outliers", "two-models", 6, _WINNER),
    ),
)
_HOMEWORK = Activity(
    "A 40-minute homework",
    (
        ChosenStep("which-metric", "two-models", note="Set this after the 50-minute class."),
        *(
            ChosenStep("which-metric", step)
            for step in ("disagree", "split", "narrow", "choose", "error-claims", "r2-claims")
        ),
        *(
            ChosenStep("degrees-of-freedom", step)
            for step in ("two-cars", "freedom", "own-data", "noise", "unbiased", "predictors")
        ),
        *map(Practice, ("mse", "rmse", "outliers", "r-squared", "which-metric", "r-squared")),
        Practice("degrees-of-freedom", note="The Hand-ins tab shows what to go over next time."),
    ),
)
_MACHINE_LEARNING = Activity(
    "A 50-minute class for machine learning",
    (
        _step(
            "overfitting",
            "training",
            4,
            "Raise the degree slowly. Ask when the curve starts to look wrong.",
        ),
        _step(
            "overfitting",
            "choose",
            12,
            "Everyone chooses a degree from the training data alone. Ask two learners to defend "
            "theirs, and only then reveal the test points. Discuss: why did the closest fit lose?",
        ),
        _step("overfitting", "u-shape", 6, "Have the class name the two ways to be wrong."),
        _step("overfitting", "chase", 5, "Ask which curve will move more, and then drag."),
        _step(
            "overfitting",
            "split",
            7,
            "Vote and reveal. Discuss: would you publish the result of one split?",
        ),
        _step(
            "overfitting",
            "folds",
            6,
            "Ask how many curves were fitted, and how often each point was tested.",
        ),
        _step(
            "overfitting",
            "final-test",
            7,
            "Vote, let neighbours argue, and vote again. Discuss: what does this mean for a "
            "public leaderboard?",
        ),
        _step("overfitting", "recap", 3, "The lesson on bias and variance makes a good homework."),
    ),
)

PLANS = {
    "class": _CLASS,
    "introduction": _INTRODUCTION,
    "homework": _HOMEWORK,
    "machine-learning": _MACHINE_LEARNING,
}
