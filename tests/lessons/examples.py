"""Examples to hold the lessons to: the shipped ones, awkward ones, and seeded random ones."""

import itertools
import os

import numpy as np

from app import catalogue
from course import own_example
from metrics import InputError

STAYS = {
    "row": "patient",
    "rows": "patients",
    "quantity": "stay",
    "quantities": "stays",
    "unit": "days",
    "predictor": "age",
    "predictor_unit": "years",
}
LONG_NAMES = {
    "row": "Antarctic weather post",
    "rows": "Antarctic weather posts",
    "quantity": "lowest night temperature",
    "quantities": "lowest night readings",
    "unit": "°C above freezing",
    "predictor": "year of construction",
    "predictor_unit": "years of CE",
}
# Negative values, a predictor far from 0, a tie for the worst error, exact rows and a flat median.
AWKWARD = own_example.make(
    LONG_NAMES,
    [-31.5, -12.25, -40, -8, -22, -27.75, 3.5, -15, -35, -19, -2, -24],
    [-25.5, -12.25, -34, -10, -20.125, -29, 1, -15, -31, -21.5, -4, -22],
    [1961, 1994, 1957, 2004, 1990, 1969, 2012, 1981, 1975, 1985, 1999, 1966],
)
# The fewest rows, a single error, and an R² of exactly one half.
HALF = own_example.make(STAYS, [2, 2, 12, 12], [2, 7, 12, 7], [30, 50, 40, 80])
ONE_ERROR = own_example.make(STAYS, [0, 10, 10, 10, 10], [0, 10, 10, 14, 10])


def random_example(seed):
    """Seeds go through tiny, ordinary and large values, each positive, mixed and negative."""
    random = np.random.default_rng(seed)
    size = [1e-5, 30, 1e9, 0.4, 4000][seed % 5]
    for _ in itertools.count():
        n, spread = random.integers(4, 13), 10 ** random.uniform(-1.5, 0)
        x = random.lognormal(0, random.uniform(0.2, 1), n)
        truth = random.choice([-1, 1]) * (x - x.mean()) / x.std()
        actual = truth + random.normal(0, 10 ** random.uniform(-1.4, 0.4), n)
        predicted = actual + random.normal(random.choice([0, spread]), spread, n)
        columns = (np.array([actual, predicted]) + [8, 0, -8][seed % 3]) * size
        if random.random() < 0.4:  # few digits, which makes ties and exact rows
            columns = np.round(columns / size * 2) * size / 2
        if seed % 4 == 3:  # counts
            columns = np.cumsum(
                random.integers([[0], [-1]], [[random.integers(2, 9)], [2]], (2, n)), 0
            )
        x = (x + random.choice([0, -2, 40])) * 10.0 ** random.integers(-4, 7)
        try:
            return own_example.make(LONG_NAMES if seed % 2 else STAYS, *columns, x)
        except InputError:
            continue


SEEDS = range(*map(int, os.environ.get("MSELAB_SEEDS", "3").split()))
EXAMPLES = {
    "crops": "crops",
    "deliveries": "deliveries",
    "awkward": AWKWARD.id,
    "half": HALF.id,
    "one-error": ONE_ERROR.id,
    **{f"seed-{seed}": random_example(seed).id for seed in SEEDS},
}
# The lessons that follow each example, by a name such as "crops:mse".
VARIANTS = {
    f"{name}:{path}": lesson
    for name, text in EXAMPLES.items()
    for path, lesson in catalogue.course(text).lessons.items()
    if lesson.variant
}
