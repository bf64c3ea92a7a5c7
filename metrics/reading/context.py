"""What passes between the reader and its caller: questions, answers, notes and progress."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from ..input_error import InputError

Progress = Callable[[float, str], None]


class Ambiguous(InputError):
    """Input with two readings. Call again with `answers[key]` set to a key of `options`."""

    def __init__(self, key: str, question: str, options: dict[str, str]) -> None:
        super().__init__(key, question, options)
        self.key, self.question, self.options = key, question, options

    def __str__(self) -> str:
        choices = " or ".join(repr(value) for value in self.options)
        return f"{self.question} Say which with answers={{{self.key!r}: {choices}}}."


@dataclass
class ReadContext:
    answers: Mapping[str, str]
    progress: Progress = lambda done, step: None
    notes: list[str] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)

    def note_surprise(self, note: str) -> None:
        """A note on rows that were skipped or turned, which even a brief report must give."""
        self.notes.append(note)
        self.surprises.append(note)

    def given(self, key: str, options: Collection[str]) -> str | None:
        """The caller's answer, whether or not the reader would have asked."""
        answer = self.answers.get(key)
        if answer is not None and answer not in options:
            choices = " or ".join(map(repr, options))
            raise InputError(f"The answer for {key!r} must be {choices}, not {answer!r}.")
        return answer

    def ask(self, key: str, question: str, options: dict[str, str]) -> str:
        if self.answers.get(key) not in options:
            raise Ambiguous(key, question, options)
        return self.answers[key]

    def rows(self, wanted: str, kinds: Collection[str] = ("row", "summary")) -> set[int]:
        """The lines whose answer is `wanted`, as in {"row 12": "skip"}."""
        return {
            int(line)
            for kind, _, line in (key.partition(" ") for key in self.answers)
            if kind in kinds and line.isdecimal()
            if self.given(f"{kind} {line}", ("skip", "keep")) == wanted
        }


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def quote(*cells: str) -> str:
    """The user's text, short enough for a message."""
    text = ", ".join(cell for cell in cells[:20] if cell)
    return f"“{text[:59]}…”" if len(text) > 60 else f"“{text}”"
