"""A lesson's page. Its address says which view of the lesson is on screen."""

from app import session
from course import Lesson

from . import explore, guided, present


def draw(lesson: Lesson) -> None:
    address = session.browser().address
    if address.get("present") == "1":
        present.draw(lesson)
    elif explore.is_asked_for(lesson, address):
        explore.draw(lesson)
    else:
        guided.draw(lesson)
