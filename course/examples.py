"""The examples that the course can run on: those that ship with it, and a teacher's own."""

from . import houses, own_example
from .datasets import CROPS, DELIVERIES
from .example import Example, Predictor

__all__ = ["SHIPPED", "Example", "named"]

_CROPS = Example(
    id="crops",
    actual=CROPS["actual"].to_numpy(float),
    predicted=CROPS["predicted"].to_numpy(float),
    row="field",
    rows="fields",
    quantity="harvest",
    quantities="harvests",
    units={"tonnes": 1, "kilograms": 1000},
    credit="The harvests are made up.",
    predictor=Predictor("rainfall", "mm", CROPS["rainfall"].to_numpy(float)),
)
_DELIVERIES = Example(
    id="deliveries",
    actual=DELIVERIES["actual"].to_numpy(float),
    predicted=DELIVERIES["predicted"].to_numpy(float),
    row="delivery",
    rows="deliveries",
    quantity="travel time",
    quantities="travel times",
    units={"minutes": 1, "seconds": 60},
    credit="The deliveries are made up.",
    predictor=Predictor("distance", "km", DELIVERIES["distance"].to_numpy(float)),
)
SHIPPED = {example.id: example for example in (houses.EXAMPLE, _CROPS, _DELIVERIES)}


def named(text: str) -> Example:
    """The example with that id, or the houses for "". Raises `InputError` if there is none."""
    return SHIPPED.get(text or houses.EXAMPLE.id) or own_example.read(text)
