"""The hand-in file: one learner's saved work. docs/formats.md describes it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from board import _
from board.links import MAX_LENGTH, MOST_ASIDE
from metrics import InputError

from .attempts import MOST_RESPONSES, Attempts, merge, read_responses
from .lesson import Lesson
from .outline import Course
from .progress import SEED, Edit, Entries, attempts_at

FORMAT, VERSION = "mselab-work", 2
MAX_MEGABYTES, MAX_ANSWERS, MAX_BOARDS, MAX_NAME = 2, 10_000, 100, 80
MAX_VARIANTS, MAX_STUDENT_ID = 100, 40

_ANSWER_KEY = re.compile(r"answer/[\w-]{1,60}/[\w-]{1,60}|practice/[\w-]{1,60}/[0-9]{1,15}", re.A)
_PATH = re.compile(r"[\w-]{1,60}", re.A)
# What version 2 added, each of which may be empty.
_DETAILS = {
    "student_id": rf"[^\ud800-\udfff]{{1,{MAX_STUDENT_ID}}}",
    "time": r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z",
    "seed": r"[0-9]{1,9}",
    "activity": r"[0-9a-z-]{1,60}",
}


@dataclass(frozen=True)
class Work:
    name: str
    answers: Mapping[str, list[str]]  # each question's responses, oldest first
    boards: Mapping[str, str]  # each lesson's link
    variants: Mapping[str, str] = field(default_factory=dict)  # `Lesson.variant`, by `Lesson.key`
    seed: str = ""
    student_id: str = ""
    time: str = ""  # when the file was made
    activity: str = ""  # the key of the activity that it was handed in for

    @classmethod
    def saved(cls, name: str, entries: Entries) -> "Work":
        """The work in a browser's entries."""
        answers = {k: read_responses(entries[k]) for k in entries if _ANSWER_KEY.fullmatch(k)}
        boards = {k[6:]: link for k, link in entries.items() if k.startswith("board/")}
        answers = {key: given for key, given in answers.items() if given}
        used = sorted({key.split("/")[1] for key in answers})
        variants = {key: named for key in used if (named := entries.get(f"variant/{key}"))}
        seed = entries.get(SEED, "")
        seed = seed if re.fullmatch(_DETAILS["seed"], seed) else ""
        return cls(name.strip(), answers, boards, variants, seed)

    def only(self, activity: Lesson) -> "Work":
        """What is handed in for that activity, even if none of it was done."""
        answers = {k: given for k, given in self.answers.items() if k.split("/")[1] == activity.key}
        variants = {activity.key: activity.variant}
        return replace(self, answers=answers, boards={}, variants=variants, activity=activity.key)

    def signed(self, student_id: str) -> "Work":
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return replace(self, student_id=student_id.strip(), time=now)

    @property
    def entries(self) -> dict[str, str]:
        answers = {key: json.dumps(given) for key, given in self.answers.items()}
        boards = {f"board/{path}": link for path, link in self.boards.items()}
        return answers | boards | self._needed_by_answers

    @property
    def _needed_by_answers(self) -> dict[str, str]:
        variants = {f"variant/{key}": variant for key, variant in self.variants.items()}
        return variants | ({SEED: self.seed} if self.seed else {})

    def restore(
        self, course: Course, entries: Entries, variants: Mapping[str, Lesson] | None = None
    ) -> dict[str, Edit]:
        """The edits that give a browser this work, and lose none of its own."""
        edits: dict[str, Edit] = {
            key: partial(_merged, attempts_at(course, {}, key, variants), theirs)
            for key, theirs in self.answers.items()
            if theirs
        }
        edits |= {key: partial(_replaced, text) for key, text in self._needed_by_answers.items()}
        for path, link in self.boards.items():
            edits[f"board/{path}"] = partial(_replaced, link)
            if (ours := entries.get(f"board/{path}", link)) != link:
                edits[f"aside/{path}"] = partial(_set_aside, ours)
        return edits


def _merged(marker: Attempts | None, theirs: Sequence[str], entry: str | None) -> str:
    """Answers to a lesson that this course lacks are kept too, though they can't be marked."""
    right = marker.is_right if marker else lambda response: False
    return json.dumps(merge(read_responses(entry), theirs, right))


def _replaced(link: str, entry: str | None) -> str:
    return link


def _set_aside(link: str, entry: str | None) -> str:
    return "\n".join([*dict.fromkeys([link, *(entry or "").splitlines()])][:MOST_ASIDE])


def write(work: Work) -> bytes:
    content = {"format": FORMAT, "version": VERSION, **vars(work)}
    return json.dumps(content, indent=1).encode()


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise InputError(
            _("It is larger than {most} MB, which no hand-in file is.", most=MAX_MEGABYTES)
        )


def read(content: bytes) -> Work:
    check_size(len(content))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise InputError(_("It is not a hand-in file, or it has been cut short.")) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(_("It is not a hand-in file from MSE Lab."))
    if data.get("version") not in (1, VERSION):
        raise InputError(_("It was made by another version of MSE Lab."))
    name, answers, boards = data.get("name"), data.get("answers"), data.get("boards")
    if not _is_text(name, MAX_NAME):
        raise InputError(
            _("Its name is missing, damaged or longer than {most} characters.", most=MAX_NAME)
        )
    if not (isinstance(answers, dict) and isinstance(boards, dict)):
        raise InputError(_("Its answers or its boards are missing."))
    if len(answers) > MAX_ANSWERS or len(boards) > MAX_BOARDS:
        raise InputError(
            _(
                "It holds more than {answers} answers or {boards} boards.",
                answers=MAX_ANSWERS,
                boards=MAX_BOARDS,
            )
        )
    for key, given in answers.items():
        listed = isinstance(given, list) and len(given) <= MOST_RESPONSES
        if not (_ANSWER_KEY.fullmatch(key) and listed and all(map(_is_text, given))):
            raise InputError(_("One of its answers is damaged."))
    if not all(_PATH.fullmatch(path) and _is_text(link) for path, link in boards.items()):
        raise InputError(_("One of its boards is damaged."))
    variants = data.get("variants", {})
    listed = isinstance(variants, dict) and len(variants) <= MAX_VARIANTS
    if not (listed and all(_PATH.fullmatch(key) and _is_text(v) for key, v in variants.items())):
        raise InputError(
            _("Its examples and activities are damaged, or more than {most}.", most=MAX_VARIANTS)
        )
    details = {key: data.get(key, "") for key in _DETAILS}
    for key, text in details.items():
        if not (isinstance(text, str) and re.fullmatch(f"({_DETAILS[key]})?", text)):
            raise InputError(_("Its “{field}” is damaged.", field=key))
    return Work(str(name), answers, boards, variants, **details)


def _is_text(value: Any, longest: int = MAX_LENGTH) -> bool:
    """JSON can spell half a surrogate pair, which no page or CSV could then hold."""
    return (
        isinstance(value, str) and len(value) <= longest and not re.search("[\ud800-\udfff]", value)
    )
