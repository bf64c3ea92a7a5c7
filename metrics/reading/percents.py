"""Decide whether 5% means 5 or 0.05."""

import numpy as np

from ..scoring import Floats
from .context import ReadContext, quote
from .names import names_both, role
from .raw_table import Mask

SIGN = "[0-9].?%"


def settle_percents(
    columns: dict[str, Floats], signed: dict[str, Mask], context: ReadContext
) -> None:
    """Read percentages as written, unless bare numbers beside them look like fractions: then ask.

    `signed` marks the cells that have a percent sign, in the columns that have any.
    """
    told = context.given("percent", ("fraction", "written"))
    if not signed:
        return
    # Only columns that may be scored against each other need to share a scale.
    parts = ("actual", "predicted") if names_both(list(columns)) else ("actual", "predicted", "")
    scored = [name for name in columns if role(name) in parts]
    bares = {n: _typical(columns[n][~signed[n]] if n in signed else columns[n]) for n in scored}
    for name in (name for name in scored if name in signed and not told):
        percent = _typical(columns[name][signed[name]])
        for other, bare in bares.items():
            if percent / 1000 < bare < percent / 10:
                question = (
                    f"{quote(name)} has percentages such as {percent:g}%, and {quote(other)} has "
                    f"plain numbers such as {bare:g}. Which number is {percent:g}%?"
                )
                options = {"fraction": f"{percent / 100:g}", "written": f"{percent:g}"}
                context.ask("percent", question, options)
    for name, rows in signed.items():
        if told == "fraction":
            columns[name][rows] /= 100
        how = "as fractions: 5% is 0.05" if told == "fraction" else "as written: 5% is 5"
        context.notes.append(f"Percentages in {quote(name)} are read {how}.")


def _typical(values: Floats) -> float:
    """The middle size among the first values that are not zero, or NaN if there is none."""
    sizes = np.abs(values)
    sizes = np.sort(sizes[sizes > 0][:1000])
    return float(sizes[len(sizes) // 2]) if len(sizes) else np.nan
