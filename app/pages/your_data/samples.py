"""Tables to try the page with. They go through the same reader as a file."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from course import houses
from course.datasets import CARS, CARS_CREDIT, MADE_UP, SALES
from metrics import fit
from metrics.reading import DataTable, read_table

from .dataset import Dataset


def _sample(name: str, frame: pd.DataFrame, credit: str, formula: str = "") -> Dataset:
    read = read_table(frame.to_csv(index=False))
    read.frame.index = read.text.index = pd.Index(np.arange(1, len(frame) + 1), name="position")
    data = Dataset(f"Sample: {name}", DataTable(read.frame, True, [credit], read.text))
    data.formula = formula or data.formula
    return data


def first_sample() -> Dataset:
    columns = {
        "Size": [120, 70, 85, 140, 190],
        "Actual price": houses.ACTUAL,
        "Predicted price": houses.PREDICTED,
        "Rival forecast": houses.ACTUAL - [0, 0, 0, 0, 70],
    }
    return _sample("five houses", pd.DataFrame(columns), MADE_UP)


def _cars() -> Dataset:
    fitted = {f"fitted by {x}": fit(CARS, f"mpg ~ {x}").fitted.round(2) for x in ("hp", "wt")}
    frame = CARS.rename(columns={"mpg": "observed mpg"}).assign(**fitted)
    return _sample("32 cars", frame, CARS_CREDIT, "`observed mpg` ~ hp + wt")


def _sales() -> Dataset:
    return _sample("sales by store", SALES, "The sales are made up.", "sales ~ city * store")


def _deliveries() -> Dataset:
    random, count = np.random.default_rng(1), 20_000
    distance = random.gamma(4, 1.5, count)
    delay = random.exponential(35, count) * (random.random(count) < 0.04)
    minutes = 12 + 3 * distance + random.normal(0, 1 + distance / 3) + delay
    columns = {
        "distance": distance,
        "actual minutes": minutes,
        "app estimate": 12 + 3 * distance,
        "cautious estimate": 14 + 3 * distance,
    }
    return _sample("deliveries", pd.DataFrame(columns).round(1), "The deliveries are simulated.")


SAMPLES: dict[str, Callable[[], Dataset]] = {
    "Five houses": first_sample,
    "32 cars": _cars,
    "Sales by store, to fit": _sales,
    "20,000 deliveries": _deliveries,
}
LARGE_SAMPLES = {"Sample: deliveries": _deliveries}  # made again, as no browser keeps a copy
