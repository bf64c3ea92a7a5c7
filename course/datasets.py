"""The data that lessons use, and whom to credit for it."""

import pandas as pd

from board.assets import ASSETS


def _load(name: str) -> pd.DataFrame:
    return pd.read_csv(ASSETS / "data" / f"{name}.csv")


HOUSES, CARS, SALES, ANSCOMBE = map(_load, ("houses", "mtcars", "sales", "anscombe"))
CROPS, DELIVERIES = map(_load, ("crops", "deliveries"))

MADE_UP = "The house prices are made up."
CARS_CREDIT = "Cars: Motor Trend (1974), via Henderson and Velleman (1981), Biometrics 37, 391–411."
ANSCOMBE_CREDIT = "Four data sets: Anscombe (1973), The American Statistician 27, 17–21."
