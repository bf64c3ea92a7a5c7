"""The activities that come with the app.

A link names one by its key, and answers are saved by step number. So to change a plan's steps
after a release, add it under a new key.
"""

from .activity import Activity, ChosenStep, Practice

_RESIDUAL = ChosenStep(
    "mse", "residual", minutes=3, note="Drag the ◆ while the class calls out the residual's sign."
)

PLANS = {
    "class": Activity(
        "A 50-minute class", (_RESIDUAL, ChosenStep("mse", "square"), Practice("mse"))
    ),
}
