"""Write a question, or change a step's note and time. What is typed is saved as a draft."""

import json
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from string import ascii_uppercase

import streamlit as st

from app import buttons, session
from board.links import exact
from course import Calculation
from course.activity import (
    MAX_OPTION,
    MAX_OPTIONS,
    MAX_TEXT,
    Item,
    OwnChoice,
    OwnNumber,
    OwnQuestion,
)
from metrics import InputError

from . import fields, saved

KIND = "draft"
LETTERS = ascii_uppercase[:MAX_OPTIONS]
COMPLAINT = "editor"

# Each field as it was typed. "kind" is choice, number or note. A draft that changes an item has
# that item's repr as "of", and its position as "at".
Draft = dict[str, str]


def draft(id: str) -> Draft:
    return _read(session.browser().storage.entries.get(f"{KIND}/{id}"))


def _read(entry: str | None) -> Draft:
    with suppress(ValueError, AttributeError):
        return {name: v for name, v in json.loads(entry or "").items() if isinstance(v, str)}
    return {}


def start(id: str, begun: Draft) -> None:
    session.visit().complaints.clear()
    session.browser().storage.save(f"{KIND}/{id}", json.dumps(begun))


def start_changing(id: str, item: Item, at: int) -> None:
    typed = {"kind": "note", "of": repr(item), "at": str(at), "note": item.note}
    typed["minutes"] = exact(item.minutes) if item.minutes else ""
    if isinstance(item, OwnQuestion):
        typed |= {"prompt": item.prompt, "hint": item.hint, "feedback": item.feedback}
    if isinstance(item, OwnChoice):
        typed |= {"kind": "choice", "right": LETTERS[item.right]}
        typed |= dict(zip(LETTERS, item.options, strict=False))
    if isinstance(item, OwnNumber):
        within = "" if item.within == _usual_margin(item.answer) else _typed(item.within)
        typed |= {"kind": "number", "answer": _typed(item.answer), "within": within}
    start(id, typed)


def _typed(number: float) -> str:
    return f"{Decimal(exact(number)):f}"


def target(typed: Draft, items: tuple[Item, ...] | list[Item]) -> int | None:
    """The position of the item that a draft changes, if that is still there."""
    item = next((one for one in items if repr(one) == typed.get("of")), None)
    at = typed.get("at", "")
    return saved.position(items, item, int(at) if at.isdecimal() else 0) if item else None


def draw(id: str, typed: Draft) -> None:
    def text(name: str, label: str, most: int = MAX_TEXT, **options: object) -> None:
        save = partial(_type, id, name)
        fields.text(
            label, f"draft-{id}-{name}", typed.get(name, ""), save, max_chars=most, **options
        )

    kind = typed.get("kind")
    with st.container(border=True, key="editor"):
        if kind in ("choice", "number"):
            text("prompt", "Question", placeholder="Plain text, shown just as you type it")
            if kind == "choice":
                with st.container(key="options"):
                    for letter in LETTERS:
                        optional = "optional" if letter > "B" else None
                        text(letter, f"Option {letter}", MAX_OPTION, placeholder=optional)
                right = typed.get("right", "")
                fields.kept(
                    st.radio,
                    "The right option",
                    f"draft-{id}-right",
                    right if right in list(LETTERS) else None,
                    partial(_type, id, "right"),
                    options=list(LETTERS),
                    index=None,
                    horizontal=True,
                )
            else:
                with st.container(key="options"):
                    text("answer", "The right answer", 120)
                    text("within", "Accept answers within ±", 120, placeholder="optional")
                st.caption(_accepted(typed))
            text("hint", "Feedback on a wrong answer", placeholder="optional")
            text("feedback", "Feedback on the right answer", placeholder="optional")
        with st.container(horizontal=True):
            text("note", "Note to yourself", placeholder="optional; learners never see it")
            text("minutes", "Minutes", 6, placeholder="estimated", width=110)
        fields.complaint(COMPLAINT)
        with st.container(horizontal=True):
            label = "Save" if "of" in typed else "Add this question"
            buttons.button(label, "editor-save", partial(_save, id), type="primary")
            buttons.button("Cancel", "editor-cancel", partial(start, id, {}))


def _type(id: str, name: str, value: str | None) -> None:
    def edit(entry: str | None) -> str:
        typed = _read(entry)
        return json.dumps(typed | {name: value or ""} if typed else {})

    session.browser().storage.edit(f"{KIND}/{id}", edit)


def _save(id: str) -> None:
    if not (typed := draft(id)):
        return  # the second press of a double click
    # The last field may arrive together with the press, and its callback may come second.
    for name in (
        "prompt",
        *LETTERS,
        "right",
        "answer",
        "within",
        "hint",
        "feedback",
        "note",
        "minutes",
    ):
        if (value := session.widget(f"draft-{id}-{name}")) is not None:
            typed[name] = " ".join(value.split())

    def put(items: list[Item]) -> None:
        if (at := target(typed, items)) is not None:
            items[at] = item(typed, items[at])
        elif typed.get("kind") != "note":
            items.append(item(typed))

    complaints = session.visit().complaints
    if saved.change_items(id, put):
        start(id, {})
    else:
        complaints[COMPLAINT] = complaints.pop(saved.COMPLAINT)


def item(typed: Draft, old: Item | None = None) -> Item:
    """What a draft stands for. Raises `InputError` with what it still needs."""
    note, minutes = typed.get("note", ""), _number(typed, "minutes", "Minutes") or 0
    if old and not isinstance(old, OwnQuestion):
        return replace(old, note=note, minutes=minutes)
    prompt, hint, feedback = (typed.get(name, "") for name in ("prompt", "hint", "feedback"))
    question: OwnQuestion
    if typed.get("kind") == "choice":
        filled = [letter for letter in LETTERS if typed.get(letter)]
        right = filled.index(typed["right"]) if typed.get("right") in filled else -1
        question = OwnChoice(prompt, tuple(typed[letter] for letter in filled), right)
    else:
        question = OwnNumber(prompt, *_answer(typed))
    return replace(question, hint=hint, feedback=feedback, note=note, minutes=minutes)


def _answer(typed: Draft) -> tuple[float, float]:
    """The answer and its margin."""
    if (answer := _number(typed, "answer", "The right answer")) is None:
        raise InputError("The right answer is missing.")
    within = _number(typed, "within", "The margin")
    if within is None:
        return answer, _usual_margin(answer)
    # "200 ± 5%" means 10, and "75% ± 5%" means 0.05.
    relative = "%" in typed["within"] and "%" not in typed["answer"]
    return answer, float(f"{within * abs(answer):.12g}") if relative else within


def _usual_margin(answer: float) -> float:
    """Whatever rounds to the answer, at its own last decimal or else at the second."""
    return float(Decimal(5).scaleb(min(-2, int(Decimal(exact(answer)).as_tuple().exponent)) - 1))


def _number(typed: Draft, name: str, label: str) -> float | None:
    """Read as a learner's answer is, so 0,75 and 75% both work."""
    try:
        return float(Calculation.read(typed[name])) if typed.get(name, "").strip() else None
    except InputError as error:
        raise InputError(f"{label}: {error}") from None


def _accepted(typed: Draft) -> str:
    with suppress(InputError):
        answer, within = (Decimal(exact(number)) for number in _answer(typed))
        return f"Answers from {answer - within:f} to {answer + within:f} count as right."
    return "With no margin, an answer must be right to two decimals, or to as many as yours has."
