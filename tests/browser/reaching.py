"""Meeting a goal with a finger or with the keys, by whatever the step's picture offers."""

from contextlib import suppress

import numpy as np

from board import Button, Chart, Column, Control, Handle, Table
from board.parts import is_shown
from tests.browser.driving import at_rest, cell, centre, handle
from tests.lessons.screen import screen_of


def is_met(page):
    return not page.locator('.b-checklist [data-met="false"]').count()


def reach(page, place, touch):
    board = place.board(revealed=False)
    start, parts = board.read(board.link()), screen_of(board).parts
    for name, target in place.task.question.reached_by.items():
        for row in np.flatnonzero(np.ravel(getattr(start, name) != target)):
            if not is_met(page):
                value = float(np.broadcast_to(target, np.shape(getattr(start, name))).flat[row])
                _set(at_rest(page), board, parts, name, row, value, touch)


def _set(page, board, parts, name, row, target, touch):
    field, rows = board.inputs[name], board.rows
    suffix = ""
    if isinstance(field, Column):
        suffix = f", {rows.names[row] if rows.names else f'{rows.noun} {row + 1}'}"
    layers = [layer for part in parts if isinstance(part, Chart) for layer in part.layers]
    for part in filter(is_shown, [*parts, *layers]):
        if isinstance(part, Control) and part.input == name and field.options:
            radio = page.get_by_role("radio", name=field.options[int(target)], exact=True)
            return radio.tap() if touch else radio.press("Space")
        if isinstance(part, Control) and part.input == name:
            grip = page.locator(f'input[type=range][aria-label="{field.label}"]')
            return (
                _slide(page, grip, field, target)
                if touch
                else _nudge(page, grip, 0, "across", target)
            )
        if isinstance(part, Table) and name in part.edit:
            box = cell(page, field.label + suffix)
            box.tap() if touch else box.focus()
            box.select_text()
            page.keyboard.type(f"{target:g}")
            return page.keyboard.press("Enter")
        if isinstance(part, Handle) and not part.extra:
            drags = {way: drag.input for way in ("up", "across") if (drag := getattr(part, way))}
            for index, (way, moved) in enumerate(drags.items()):
                first = board.inputs[next(iter(drags.values()))]
                grip = handle(page, (part.label or first.label) + suffix)
                if moved == name and grip.is_visible():
                    return (_pull if touch else _nudge)(page, grip, index, way, target)
    (pressing, *_) = (part for part in parts if isinstance(part, Button) and name in part.changes)
    for _ in range(40):
        button = page.get_by_role("button", name=pressing.label, exact=True)
        button.tap() if touch else button.press("Enter")
        page.wait_for_function(
            "!document.querySelector('.b-readout[data-value=\"\"]:not(.b-covered)')"
        )
        if is_met(page):
            return None


def _value(grip, index):
    """A handle with two inputs says both, as in "Height 20, Tilt −4.5"."""
    if not index:
        return float(grip.get_attribute("aria-valuenow"))
    said = grip.get_attribute("aria-valuetext").rpartition(" ")[2]
    return float(said.replace("−", "-").replace(",", ""))


def _nudge(page, grip, index, way, target):
    keys = ("ArrowUp", "ArrowDown") if way == "up" else ("ArrowRight", "ArrowLeft")
    grip.focus()
    for key in keys:  # one of the two may be against a limit
        before = _value(grip, index)
        page.keyboard.down(key)
        if step := (_value(grip, index) - before) * (1 if key == keys[0] else -1):
            break
    presses = round((target - _value(grip, index)) / step)
    for _ in range(abs(presses)):
        page.keyboard.down(keys[presses < 0])
    for key in keys:
        page.keyboard.up(key)


class Finger:
    def __init__(self, page, x, y):
        self.page, self.screen = page, page.context.new_cdp_session(page)
        self.send("touchStart", x, y)

    def send(self, kind, x, y):
        size = self.page.viewport_size
        assert 0 <= x <= size["width"] and 0 <= y <= size["height"], "the finger left the screen"
        self.screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        )
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def lift(self):
        self.screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.screen.detach()


def _slide(page, grip, field, target):
    box, thumb = grip.bounding_box(), 16

    def x(value):
        share = (value - field.low) / (field.high - field.low)
        return box["x"] + thumb / 2 + share * (box["width"] - thumb)

    y = box["y"] + box["height"] / 2
    finger = Finger(page, x(_value(grip, 0)), y)
    for at in (box["x"], box["x"] + box["width"], x(target)):
        finger.send("touchMove", at, y)
    finger.lift()


def _pull(page, grip, index, way, target):
    """Watch the value, as a learner does, and move the finger until it is right."""
    (x, y), start = centre(grip), _value(grip, index)
    finger = Finger(page, x, y)

    def move(pixels):
        finger.send("touchMove", *((x, y - pixels) if way == "up" else (x + pixels, y)))
        return _value(grip, index)

    room = (y, 844 - y) if way == "up" else (390 - x, x)
    pixels = next(
        one for one in (40, -40, 80, -80) if -room[1] < one < room[0] and move(one) != start
    )
    for _ in range(8):
        with suppress(ZeroDivisionError):
            pixels *= (target - start) / (_value(grip, index) - start)
        pixels = float(np.clip(pixels, 1 - room[1], room[0] - 1))
        if move(pixels) == target or is_met(page):
            break
    finger.lift()
