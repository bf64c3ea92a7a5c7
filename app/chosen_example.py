"""Which example is on screen.

An address that says anything at all is complete, so a link opens the same for everyone: with no
`example=`, it means the houses. A bare one, as the menu gives, means the example that was in use.
"""

from contextlib import suppress
from dataclasses import dataclass

from course import Example, Lesson, examples, houses
from metrics import InputError

from . import catalogue, session

IN_USE = "place/example"  # a saved entry, which holds an example's id


@dataclass
class LastSeen:
    address: tuple[str | None, str] | None = None


def in_use() -> Example:
    with suppress(InputError):
        return examples.named(session.browser().storage.entries.get(IN_USE, ""))
    return houses.EXAMPLE


def use(example: Example) -> None:
    if example.id != in_use().id:
        session.browser().storage.save(IN_USE, example.id)


def for_home() -> Example:
    """Raises `InputError` if the address names an example that there is not."""
    address = session.browser().address
    if "example" not in address:
        return in_use()
    example = examples.named(address["example"])
    if _has_moved():
        use(example)
    return example


def lesson(path: str) -> Lesson | None:
    """The lesson to show, or None until the browser has said. Raises `InputError` as `for_home`."""
    browser = session.browser()
    address, usual = browser.address, catalogue.course(in_use().id).lessons[path]
    if not address:
        return usual if browser.has_reported() else None
    asked = catalogue.lesson_at(path, address)
    # A lesson with data of its own says nothing about the example, and leaves it in use.
    if _has_moved() and ("example" in address or asked.key != usual.key):
        use(examples.named(address.get("example", "")))
    return asked


def _has_moved() -> bool:
    """True once for each address. Two tabs that each saved on every run would never stop."""
    browser, seen = session.browser(), session.own(LastSeen)
    if not browser.has_reported() or seen.address == (browser.path, browser.query):
        return False
    seen.address = browser.path, browser.query
    return True
