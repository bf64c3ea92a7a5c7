"""The five houses: the example that the course runs on."""

from functools import partial

from .datasets import HOUSES, MADE_UP
from .example import USUAL, Example
from .row_charts import numbers, prediction_chart

__all__ = ["ACTUAL", "EXAMPLE", "INPUTS", "PREDICTED", "ROWS", "UNIT", "numbers", "price_chart"]

ACTUAL, PREDICTED = HOUSES.to_numpy(dtype=float).T
UNIT = "thousand dollars"
EXAMPLE = Example(
    id=USUAL,
    actual=ACTUAL,
    predicted=PREDICTED,
    row="house",
    rows="houses",
    quantity="price",
    quantities="prices",
    units={UNIT: 1, "dollars": 1000, "million dollars": 0.001},
    credit=MADE_UP,
)

# For a lesson that is about the houses, whatever example the course runs on.
INPUTS, ROWS = EXAMPLE.inputs, EXAMPLE.row_names
price_chart = partial(prediction_chart, EXAMPLE)
