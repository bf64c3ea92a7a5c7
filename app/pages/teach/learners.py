"""Which of a class's files belong to one learner."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from board import _
from course import Goal, Lesson, Try, progress
from course.attempts import Attempts, merge


@dataclass(frozen=True)
class Learner:
    name: str
    files: Sequence[str]
    answers: Mapping[str, Attempts]  # by the key that each is saved under
    student_id: str = ""
    time: str = ""  # when their latest file was made

    def may_be(self, other: "Learner") -> bool:
        """A student id settles it, unless the names are so unlike that one id must be a slip."""
        if self.student_id and other.student_id:
            alike = self.plain_name == other.plain_name or bool(self._words & other._words)
            return self.plain_id == other.plain_id and alike
        return bool(self.name) and self.plain_name == other.plain_name and self._agrees_with(other)

    def _agrees_with(self, other: "Learner") -> bool:
        """First tries that differ were made by different people, but no two drags end alike."""
        shared = self.answers.keys() & other.answers.keys()
        shared = {key for key in shared if not isinstance(self.answers[key].question, Goal)}
        return all(self.answers[key].tries[0] == other.answers[key].tries[0] for key in shared)

    def merged(self, other: "Learner") -> "Learner":
        answers = dict(self.answers)
        for key, theirs in other.answers.items():
            ours = answers.get(key, theirs)
            responses = merge(ours.responses, theirs.responses, ours.is_right)
            answers[key] = replace(ours, responses=responses)
        files, time = sorted([*self.files, *other.files]), max(self.time, other.time)
        return replace(self, files=files, answers=answers, time=time)

    def or_later(self, other: "Learner") -> "Learner":
        """The later one's work. Its file comes first."""
        later, earlier = (other, self) if other.time > self.time else (self, other)
        return replace(later, files=[*later.files, *earlier.files], student_id=self.student_id)

    def has_finished(self, lesson: Lesson) -> bool:
        keys = (progress.answer_key(lesson, one) for one in lesson.questions if one.counts)
        return all(key in self.answers and self.answers[key].done for key in keys)

    @cached_property
    def listed(self) -> list[Attempts]:
        """The answers that a teacher sees. A `Try` only invites a move, so it is left out."""
        return [one for one in self.answers.values() if not isinstance(one.question, Try)]

    @cached_property
    def plain_name(self) -> str:
        return _plain(self.name)

    @cached_property
    def plain_id(self) -> str:
        return _plain(self.student_id)

    @cached_property
    def _words(self) -> set[str]:
        return {_plain(word.strip(",.")) for word in self.name.split()}


def _plain(text: str) -> str:
    """Without case or spacing, and with each accent spelled one way."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def people(files: Sequence[Learner], latest: bool = False) -> tuple[list[Learner], list[str]]:
    """Each learner once, in order of name, and sentences that say what was done to get them.

    A learner's files are merged, unless only the `latest` counts.
    """
    namesakes = defaultdict(list)
    for one in _joined(files, latest):
        namesakes[one.plain_name].append(one)
    learners: list[Learner] = []
    notes: list[str] = []
    for name, group in sorted(namesakes.items()):
        group = _numbered(group)
        learners += group
        notes += [_several_files(one, latest) for one in group if len(one.files) > 1]
        if not name:
            notes.append(_nameless(group))
        elif len(group) > 1 and not all(one.student_id for one in group):
            notes.append(_told_apart(group))
    return learners, notes + _shared_ids(learners)


def _joined(files: Sequence[Learner], latest: bool) -> list[Learner]:
    """A file that may be several people's joins the one that it has most in common with."""
    found: list[Learner] = []
    for file in sorted(files, key=lambda one: (not one.student_id, -len(one.answers))):
        shared = {
            place: len(person.answers.keys() & file.answers.keys())
            for place, person in enumerate(found)
            if person.may_be(file)
        }
        # Between namesakes with ids of their own, a guess could give one the other's result.
        if not shared or len({found[place].plain_id for place in shared} - {""}) > 1:
            found.append(file)
            continue
        closest = max(shared, key=shared.__getitem__)
        found[closest] = found[closest].or_later(file) if latest else found[closest].merged(file)
    return found


def _numbered(namesakes: Sequence[Learner]) -> list[Learner]:
    """Names that tell them apart where ids don't, since their files may have one name too."""
    named = [replace(one, name=one.name or _("No name")) for one in namesakes]
    named.sort(key=lambda one: (one.plain_id, list(one.files)))
    if len(named) == 1 or all(one.student_id for one in named):
        return named
    return [replace(one, name=f"{one.name} ({number})") for number, one in enumerate(named, 1)]


def _several_files(one: Learner, latest: bool) -> str:
    values = {"name": one.name, "count": len(one.files), "files": ", ".join(one.files)}
    if latest:
        return _(
            "{name} handed in {count} files. The latest, named first, counts: {files}.", **values
        )
    return _("{name} handed in {count} files, which were merged and count once: {files}.", **values)


def _told_apart(namesakes: Sequence[Learner]) -> str:
    values = {"count": len(namesakes), "names": ", ".join(one.name for one in namesakes)}
    if any(one.student_id for one in namesakes):
        return _(
            "These have one name, and not all gave a student id. They count as {count} "
            "learners: {names}.",
            **values,
        )
    return _(
        "These have one name but different first tries, so they count as {count} "
        "learners: {names}.",
        **values,
    )


def _nameless(learners: Sequence[Learner]) -> str:
    return _(
        "A file with no learner's name in it counts as a learner of its own: {files}.",
        files=", ".join(sorted(one.files[0] for one in learners)),
    )


def _shared_ids(learners: Sequence[Learner]) -> list[str]:
    owners = defaultdict(list)
    for one in learners:
        owners[one.plain_id].append(one)
    return [
        _(
            "{names} gave the same student id, {id}. Each has a row.",
            names=", ".join(one.name for one in group),
            id=group[0].student_id,
        )
        for id, group in owners.items()
        if id and len(group) > 1
    ]
