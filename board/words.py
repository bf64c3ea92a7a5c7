"""All that the board's JavaScript says, by the names that it asks for (assets/board/language.js).

The browser fills in the placeholders. The words travel with every reply, so a board gets only
those that it can use.
"""

from collections.abc import Collection

from .language import _


def words(kinds: Collection[str], guided: bool) -> dict[str, str]:
    """For a board with these kinds of part."""
    found = _always()
    if "Chart" in kinds:
        found |= _chart()
    if "Table" in kinds:
        found |= _typing()
    if not guided:
        found |= _link() | (_rows() if "Table" in kinds else {})
    return found


def _always() -> dict[str, str]:
    return {
        "board": _("Live board"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "reset": _("Reset"),
        "undefined": _("undefined"),
        "infinite": _("too large"),
        "unloaded": _("Part of the page did not load. Please reload it."),
        "between": _("{input} must be between {low} and {high}."),
        "tiny": _("{input} is too close to zero: the smallest size is {least}."),
        "whole": _("{input} must be a whole number."),
    }


def _chart() -> dict[str, str]:
    return {
        "png": _("PNG"),
        "save": _("Save this chart as a PNG picture"),
        "skip": _("Skip the chart's handles"),
        # A short label on an axis. 200k is 200 × 1000.
        "thousands": _("{number}k"),
        # A short label on an axis. 2M is 2 × 10⁶.
        "millions": _("{number}M"),
        # A short label on an axis. 2B is 2 × 10⁹, a thousand millions.
        "billions": _("{number}B"),
    }


def _typing() -> dict[str, str]:
    return {
        "hint": _("Type, or paste from a spreadsheet"),
        "empty": _("The cell was empty."),
        "notNumber": _("“{text}” is not a number."),
        "ambiguous": _("“{text}” could be {large} or {small}. Type one of those."),
        "tooLarge": _("“{text}” is too large."),
        "back": _("{cell}: {problem} It is back to {value}."),
    }


def _rows() -> dict[str, str]:
    return {
        "add": _("Add a row"),
        "remove": _("Remove {row}"),
        "full": _("The board holds at most {most} rows."),
        "lastRow": _("The board needs at least one row."),
        "tooMuch": _("That is too much to paste: the board holds at most {most} rows."),
        "reading": _("Reading what you pasted…"),
        "overtaken": _(
            "The rows changed in the meantime, so nothing was loaded. Please try again."
        ),
    }


def _link() -> dict[str, str]:
    return {
        "restore": _("Restore my earlier numbers"),
        "damaged": _("This link is damaged, so the lesson's own numbers are shown. {problem}"),
        "long": _("It is too long."),
        "cut": _("Its end is missing."),
        "joined": _("Some other text has been joined to its end."),
        "version": _("It was made by another version of MSE Lab."),
        "tooMany": _("{input} has too many values."),
        "notNumbers": _("{input} holds something that is not a number."),
        "uneven": _("Its columns have the wrong number of rows."),
    }
