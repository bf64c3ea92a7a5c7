"""The activities that a teacher keeps in their browser, one of which is open in the builder."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from app import catalogue, session
from course.activity import MAX_TITLE, Activity, Item, encode, read, write
from metrics import InputError

KIND = "activity"
OPEN = "place/activity"
BLANK = Activity("My activity")
COMPLAINT = "builder"  # why the last change was not made


def every() -> dict[str, Activity]:
    """By id. An entry that was deleted is empty, and a damaged one counts as absent."""
    entries = session.browser().storage.entries
    found = {key: _read(text) for key, text in entries.items() if key.startswith(f"{KIND}/")}
    return {key.partition("/")[2]: one for key, one in found.items() if one}


def open_id() -> str:
    """A first activity needs no making: it is saved by its first change."""
    ids, last = every(), session.browser().storage.entries.get(OPEN, "")
    return last if last in ids else next(iter(ids), "first")


def current() -> Activity:
    return every().get(open_id(), BLANK)


def add(activity: Activity) -> None:
    """Keep it under a title that no other has, and open it."""
    storage, id = session.browser().storage, secrets.token_hex(4)
    taken, title, number = {one.title for one in every().values()}, activity.title, 1
    while title in taken:
        number += 1
        title = f"{activity.title[: MAX_TITLE - 6]} ({number})"
    storage.save(f"{KIND}/{id}", write(replace(activity, title=title), indent=None))
    storage.save(OPEN, id)


def delete(id: str) -> None:
    for kind in (KIND, "draft"):
        session.browser().storage.save(f"{kind}/{id}", "")


def change(id: str, how: Callable[[Activity], Activity]) -> bool:
    """False, with a complaint, if the result would pass a limit."""

    def changed(entry: str | None) -> str:
        activity = how(_read(entry) or BLANK)
        encode(activity.for_learners)
        return write(activity, indent=None)

    def edit(entry: str | None) -> str:
        with suppress(InputError):  # it is worked out again if another tab has made a change
            return changed(entry)
        return entry or ""

    storage, complaints = session.browser().storage, session.visit().complaints
    complaints.clear()
    try:
        changed(storage.entries.get(f"{KIND}/{id}"))
    except InputError as error:
        complaints[COMPLAINT] = f"That change was not made. {error}"
        return False
    storage.edit(f"{KIND}/{id}", edit)
    return True


def change_items(id: str, how: Callable[[list[Item]], object]) -> bool:
    """`how` changes the list in place."""

    def changed(activity: Activity) -> Activity:
        how(items := list(activity.items))
        return replace(activity, items=tuple(items))

    return change(id, changed)


def position(items: Sequence[Item], item: Item, at: int) -> int | None:
    """Where the item is now. It was at `at`, but the list may have changed since."""
    places = [place for place, one in enumerate(items) if one == item]
    return min(places, key=lambda place: abs(place - at), default=None)


def _read(entry: str | None) -> Activity | None:
    with suppress(InputError):
        activity = read((entry or "").encode(errors="replace"))
        catalogue.course(activity.example)
        return activity
    return None
