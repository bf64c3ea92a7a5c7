"""Subtract, square, average: the MSE worked row by row, beside the numbers to edit."""

from board import Note, Part, Table
from metrics.formulas import Errors


def worked_mse(e: Errors, grow: float) -> list[Part]:
    """For a board whose inputs are named `actual` and `predicted`."""
    return [
        Table(
            ["actual", "predicted"],
            {"Residual": f"{e.residual}", "Squared": f"{e.squares}"},
            {"Sum": [f"{e.bias * e.n}", f"{e.sse}"], "Mean": [f"{e.bias}", f"{e.mse}"]},
            grow=grow,
        ),
        Note(f"MSE = ({e.squares:; + }) ÷ {e.n} = {e.sse} ÷ {e.n} = {e.mse}", formula=True),
    ]
