"""The hand-in file: one learner's saved work. docs/formats.md describes it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from board import _
from board.links import MAX_LENGTH
from metrics import InputError

from .attempts import MOST_RESPONSES, Attempts, merge, read_responses
from .outline import Course
from .progress import Edit, Entries, attempts_at

FORMAT, VERSION = "mselab-work", 1
MAX_MEGABYTES, MAX_ANSWERS, MAX_BOARDS, MAX_NAME = 2, 10_000, 100, 80

_ANSWER_KEY = re.compile(r"answer/[\w-]{1,60}/[\w-]{1,60}|practice/[\w-]{1,60}/[0-9]{1,15}", re.A)
_PATH = re.compile(r"[\w-]{1,60}", re.A)


@dataclass(frozen=True)
class Work:
    name: str
    answers: Mapping[str, list[str]]  # each question's responses, oldest first
    boards: Mapping[str, str]  # each lesson's link

    @classmethod
    def saved(cls, name: str, entries: Entries) -> "Work":
        """The work in a browser's entries."""
        answers = {k: read_responses(entries[k]) for k in entries if _ANSWER_KEY.fullmatch(k)}
        boards = {k[6:]: link for k, link in entries.items() if k.startswith("board/")}
        return cls(name.strip(), {key: given for key, given in answers.items() if given}, boards)

    @property
    def entries(self) -> dict[str, str]:
        answers = {key: json.dumps(given) for key, given in self.answers.items()}
        return answers | {f"board/{path}": link for path, link in self.boards.items()}

    def restore(self, course: Course, entries: Entries) -> dict[str, Edit]:
        """The edits that give a browser this work, and lose none of its own."""
        edits: dict[str, Edit] = {
            key: partial(_merged, attempts_at(course, {}, key), theirs)
            for key, theirs in self.answers.items()
            if theirs
        }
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
    return "\n".join(dict.fromkeys([link, *(entry or "").splitlines()]))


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
    if data.get("version") != VERSION:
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
    return Work(str(name), answers, boards)


def _is_text(value: Any, longest: int = MAX_LENGTH) -> bool:
    """JSON can spell half a surrogate pair, which no page or CSV could then hold."""
    return (
        isinstance(value, str) and len(value) <= longest and not re.search("[\ud800-\udfff]", value)
    )
