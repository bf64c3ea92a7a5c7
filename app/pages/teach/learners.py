"""A class's hand-in files, and the learners that they belong to."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from app import catalogue
from board import _
from board.language import plural
from course import Goal, Try, hand_in, progress
from course.attempts import Attempts, merge
from metrics import InputError

MOST_FILES = 500


@dataclass(frozen=True)
class Learner:
    name: str
    files: Sequence[str]
    answers: Mapping[str, Attempts]  # by the key that each is saved under

    def agrees_with(self, other: "Learner") -> bool:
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
        return Learner(self.name, sorted([*self.files, *other.files]), answers)

    @cached_property
    def listed(self) -> list[Attempts]:
        """The answers that a teacher sees. A `Try` only invites a move, so it is left out."""
        return [one for one in self.answers.values() if not isinstance(one.question, Try)]


@dataclass
class LoadedHandIns:
    files: dict[str, Learner] = field(default_factory=dict)  # by a digest of name and content
    unknown: dict[str, int] = field(default_factory=dict)  # answers that can't be marked, by digest

    def add(self, file: str, content: bytes) -> None:
        digest = hashlib.sha256(repr(file).encode() + content).hexdigest()[:16]
        if digest in self.files:
            raise InputError(_("It is already here."))
        if len(self.files) >= MOST_FILES:
            raise InputError(_("The summary holds {most} files at most.", most=MOST_FILES))
        work = hand_in.read(content)
        course, entries = catalogue.course(), work.entries
        found = {key: progress.attempts_at(course, entries, key) for key in work.answers}
        answers = {key: one for key, one in found.items() if one and one.tries}
        learner = Learner(" ".join(work.name.split()), [file], answers)
        if not learner.listed:
            raise InputError(_("It answers none of this course's questions."))
        self.files[digest] = learner
        self.unknown[digest] = sum(one is None for one in found.values())

    def learners(self) -> tuple[list[Learner], list[str]]:
        """Each learner once, in order of name, and sentences that say what was done to get them."""
        namesakes = defaultdict(list)
        # The fullest file goes first, and the order of dropping plays no part.
        for _digest, one in sorted(self.files.items(), key=lambda f: (-len(f[1].answers), f[0])):
            namesakes[_plain(one.name)].append(one)
        learners: list[Learner] = []
        notes: list[str] = []
        for name, files in sorted(namesakes.items()):
            people = _numbered(_people(files) if name else files)
            learners += people
            notes += _what_was_done(people) if name else [_nameless(files)]
        return learners, [*notes, *self._not_marked()]

    def _not_marked(self) -> list[str]:
        return sorted(
            plural(
                "{file} has {count} answer left out, as this course lacks its question.",
                "{file} has {count} answers left out, as this course lacks their questions.",
                count,
                file=self.files[digest].files[0],
            )
            for digest, count in self.unknown.items()
            if count
        )


def _plain(name: str) -> str:
    """Without case or spacing, and with each accent spelled one way."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _people(files: Iterable[Learner]) -> list[Learner]:
    """A file that agrees with several namesakes joins the one that it has most in common with."""
    people: list[Learner] = []
    for file in files:
        shared = {
            place: len(person.answers.keys() & file.answers.keys())
            for place, person in enumerate(people)
            if person.agrees_with(file)
        }
        if shared:
            closest = max(shared, key=shared.__getitem__)
            people[closest] = people[closest].merged(file)
        else:
            people.append(file)
    return people


def _numbered(namesakes: Sequence[Learner]) -> list[Learner]:
    """Names that tell them apart, since their files may have one name too."""
    named = [replace(one, name=one.name or _("No name")) for one in namesakes]
    if len(named) == 1:
        return named
    named.sort(key=lambda one: list(one.files))
    return [replace(one, name=f"{one.name} ({number})") for number, one in enumerate(named, 1)]


def _what_was_done(namesakes: Sequence[Learner]) -> list[str]:
    notes = [
        _(
            "{name} handed in {count} files, which were merged and count once: {files}.",
            name=one.name,
            count=len(one.files),
            files=", ".join(one.files),
        )
        for one in namesakes
        if len(one.files) > 1
    ]
    if len(namesakes) > 1:
        notes.append(
            _(
                "These have one name but different first tries, so they count as {count} "
                "learners: {names}.",
                count=len(namesakes),
                names=", ".join(one.name for one in namesakes),
            )
        )
    return notes


def _nameless(files: Sequence[Learner]) -> str:
    return _(
        "A file with no learner's name in it counts as a learner of its own: {files}.",
        files=", ".join(sorted(one.files[0] for one in files)),
    )
