"""A class's hand-in files, read and marked."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from app import catalogue
from board import _
from board.language import plural
from course import Lesson, archive, hand_in, progress
from course.activity_lesson import ActivityLesson
from metrics import InputError

from .learners import Learner, people

MOST_FILES = 500
MOST_VARIANTS = 200  # each takes time to build


@dataclass(frozen=True)
class MarkedFile:
    learner: Learner
    variants: frozenset[str]  # the keys of the activities and examples that it has work for
    handed_in_for: str  # an activity's key, if it came from the end of one
    unknown: int  # answers that can't be marked


@dataclass
class LoadedHandIns:
    files: dict[str, MarkedFile] = field(default_factory=dict)  # by a digest of name and content
    variants: dict[tuple[str, str], Lesson | None] = field(
        default_factory=dict
    )  # as files name them

    def take(self, file: str, content: bytes) -> list[str]:
        """Add a hand-in or a ZIP of them, and say what was left out."""
        try:
            if archive.is_archive(content):
                return self._unpack(file, content)
            self.add(file, content)
        except InputError as error:
            return [left_out(file, error)]
        return []

    def _unpack(self, zip_name: str, content: bytes) -> list[str]:
        refused, others = [], []
        for file, unpacked in archive.files(content):
            try:
                if isinstance(unpacked, InputError):
                    raise unpacked
                self.add(file, unpacked)
            except InputError as error:
                if file.lower().endswith(".json"):
                    refused.append(left_out(file, error))
                else:  # some course sites add a receipt for every learner
                    others.append(file)
        if others:
            said = _(
                "Other files in {zip} were left out: {files}.",
                zip=zip_name,
                files=", ".join(others),
            )
            refused.append(said)
        return refused

    def add(self, file: str, content: bytes) -> None:
        digest = hashlib.sha256(repr(file).encode() + content).hexdigest()[:16]
        if digest in self.files:
            raise InputError(_("It is already here."))
        if len(self.files) >= MOST_FILES:
            raise InputError(_("The summary holds {most} files at most.", most=MOST_FILES))
        work = hand_in.read(content)
        course, entries, variants = catalogue.course(), work.entries, self._variants(work)
        found = {key: progress.attempts_at(course, entries, key, variants) for key in work.answers}
        answers = {key: one for key, one in found.items() if one and one.tries}
        learner = Learner(" ".join(work.name.split()), [file], answers, work.student_id, work.time)
        activity = work.activity if isinstance(variants.get(work.activity), ActivityLesson) else ""
        if work.activity and not activity:
            raise InputError(_("Its activity is damaged, or has steps that this course lacks."))
        if not (learner.listed or activity):
            raise InputError(_("It answers none of this course's questions."))
        unknown = sum(one is None for one in found.values())
        self.files[digest] = MarkedFile(learner, frozenset(variants), activity, unknown)

    def _variants(self, work: hand_in.Work) -> Mapping[str, Lesson]:
        new = work.variants.items() - self.variants.keys()
        if len(self.variants) + len(new) > MOST_VARIANTS:
            raise InputError(_("The files hold too many different examples and activities."))
        self.variants |= {named: catalogue.saved_variant(*named) for named in new}
        found = (self.variants[named] for named in work.variants.items())
        return {one.key: one.for_learner(work.entries) for one in found if one}

    def activities(self) -> dict[str, ActivityLesson]:
        """By key, those that the files have work for. The one that most files have comes first."""
        counts = Counter(key for one in self.files.values() for key in one.variants)
        found = [one for one in self.variants.values() if isinstance(one, ActivityLesson)]
        found.sort(key=lambda one: (-counts[one.key], one.key))
        return {one.key: one for one in found if counts[one.key]}

    def likeliest(self) -> str:
        """The key of the activity that most files were handed in for, or else nothing."""
        counts = Counter(one.handed_in_for for one in self.files.values())
        return max(counts, key=lambda key: (counts[key], key), default="")

    def learners(self, activity: str = "") -> tuple[list[Learner], list[str]]:
        """Each learner once, and sentences that say what was done to get them.

        With an activity's key, each has only that activity's answers, from their latest file.
        """
        files = [self.files[digest] for digest in sorted(self.files)]  # not in order of dropping
        if not activity:
            learners, notes = people([one.learner for one in files])
            return learners, [*notes, *self._not_marked()]
        theirs = [_only(activity, one.learner) for one in files if activity in one.variants]
        learners, notes = people(theirs, latest=True)
        others = [one.learner for one in files if activity not in one.variants]
        return learners, notes + sorted(
            _(
                "{file}, from {name}, is not counted: it holds other work, and not this activity.",
                file=one.files[0],
                name=one.name or _("No name"),
            )
            for one in others
        )

    def _not_marked(self) -> list[str]:
        return sorted(
            plural(
                "{file} has {count} answer left out, as this course lacks its question.",
                "{file} has {count} answers left out, as this course lacks their questions.",
                one.unknown,
                file=one.learner.files[0],
            )
            for one in self.files.values()
            if one.unknown
        )


def _only(activity: str, learner: Learner) -> Learner:
    answers = {key: one for key, one in learner.answers.items() if one.lesson.key == activity}
    return replace(learner, answers=answers)


def left_out(name: str, error: InputError) -> str:
    return _("{file} was left out. {reason}", file=name, reason=str(error))
