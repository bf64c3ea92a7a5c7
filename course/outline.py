"""The whole course: its lessons in order, its parts and its glossary."""

from collections.abc import Iterable

from board import _

from .glossary import Term
from .lesson import Lesson


class Course:
    def __init__(self, lessons: Iterable[Lesson]) -> None:
        ordered = sorted(lessons, key=lambda lesson: (lesson.number is None, lesson.number))
        self.lessons = {lesson.path: lesson for lesson in ordered}
        if twins := [one.path for one in ordered if self.lessons[one.path] is not one]:
            raise ValueError(f"Two lessons have the same path, {twins[0]}.")
        self.numbered = [lesson for lesson in ordered if lesson.number]
        self.terms: dict[str, Term] = {}
        for lesson in ordered:  # the lesson that introduces a term says what it means
            self.terms = {term.id: term for term in lesson.terms} | self.terms

    def parts(self) -> dict[str, list[Lesson]]:
        """The lessons under each heading."""
        titles = {
            1: _("Part 1: Scoring predictions"),
            2: _("Part 2: Fitting models"),
            3: _("Part 3: Error on new data"),
        }
        found: dict[str, list[Lesson]] = {}
        for lesson in self.lessons.values():
            found.setdefault(titles.get(lesson.part or 0, _("Extras")), []).append(lesson)
        return found

    def after(self, lesson: Lesson) -> Lesson | None:
        """The next lesson. An extra is no lesson's next, and has none."""
        paths = [one.path for one in self.numbered]  # so that any variant of it will do
        later = self.numbered[paths.index(lesson.path) + 1 :] if lesson.path in paths else []
        return next(iter(later), None)
