"""Subtract, square, average: the MSE worked row by row, beside the numbers to edit."""

from board import Note, Part, Table, _, listed, show
from metrics.formulas import Errors


def worked_mse(e: Errors, grow: float = 1) -> list[Part]:
    """For a board whose inputs are named `actual` and `predicted`."""
    n, sse, mse = show(e.n), show(e.sse), show(e.mse)
    return [
        Table(
            ["actual", "predicted"],
            {_("Residual"): show(e.residual), _("Squared"): show(e.squares)},
            {_("Sum"): [show(e.bias * e.n), sse], _("Mean"): [show(e.bias), mse]},
            grow=grow,
        ),
        Note(f"MSE = ({listed(e.squares, ' + ')}) ÷ {n} = {sse} ÷ {n} = {mse}", formula=True),
    ]
