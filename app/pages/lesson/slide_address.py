"""The projector's address, which holds the place and whether its answer is revealed.

So a reload or a restart keeps both. In a live class, the room says what is revealed.
"""

from app import session
from course import Lesson
from course.lesson import Place

from . import explore


def query(place: Place, revealed: bool = False) -> str:
    at = place.lesson.at(f"ask={place.id}") if place.task.question else place.query
    return f"present=1&{at}&reveal=1" if revealed else f"present=1&{at}"


def current(lesson: Lesson) -> tuple[Place | None, bool]:
    address = session.browser().address
    place = lesson.find(address)
    return place, bool(place and place.task.question and address.get("reveal") == "1")


def is_prepared(lesson: Lesson) -> bool:
    """Whether the link brings a board of the teacher's own, to show in place of the step's."""
    address = session.browser().address
    if "step" in address or not explore.has_values(lesson, address):
        return False
    linked = vars(lesson.board.read(explore.linked_values(lesson)))
    linked.pop("view", None)  # a step has the right view of the same numbers
    return not lesson.find(address) or lesson.board.link(**linked) != lesson.board.link()
