"""An activity: a teacher's list of steps, as a file and as a link. See docs/formats.md."""

import base64
import json
import re
import zlib
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any

from board import _
from board.inputs import LARGEST
from metrics import InputError

FORMAT, VERSION = "mselab-activity", 1
MAX_ITEMS, MAX_OPTIONS, MAX_MINUTES = 30, 6, 120
MAX_TITLE, MAX_OPTION, MAX_TEXT = 80, 200, 600
MAX_KILOBYTES = 500
MAX_CODE = 7000  # nginx refuses an address of more than 8,192 characters


def _check_text(text: Any, what: str, longest: int, *, needed: bool = False) -> None:
    # Control characters, and half a surrogate pair, which JSON can spell and no page can hold.
    if not isinstance(text, str) or re.search("[\0-\x1f\ud800-\udfff]", text):
        raise InputError(_("{what} is not one line of text.", what=what))
    if needed and not text.strip():
        raise InputError(_("{what} is missing.", what=what))
    if len(text) > longest:
        raise InputError(_("{what} has more than {most} characters.", what=what, most=longest))


def _check_number(number: Any, what: str, low: float, high: float) -> None:
    if type(number) not in (int, float) or not low <= number <= high:
        raise InputError(
            _("{what} must be a number from {low} to {high}.", what=what, low=low, high=high)
        )


@dataclass(frozen=True, kw_only=True)
class Item:
    """Its note and minutes are for the teacher alone. With 0 minutes, they are estimated."""

    note: str = ""
    minutes: float = 0

    def __post_init__(self) -> None:
        _check_text(self.note, _("The note"), MAX_TEXT)
        _check_number(self.minutes, _("The time in minutes"), 0, MAX_MINUTES)


@dataclass(frozen=True)
class FromLesson(Item):
    lesson: str  # its path

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_text(self.lesson, _("The lesson"), MAX_TITLE, needed=True)


@dataclass(frozen=True)
class ChosenStep(FromLesson):
    step: str  # its id

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_text(self.step, _("The step"), MAX_TITLE, needed=True)


@dataclass(frozen=True)
class Practice(FromLesson):
    """One problem on that lesson's skill."""


@dataclass(frozen=True)
class OwnQuestion(Item):
    prompt: str
    hint: str = field(default="", kw_only=True)  # follows a wrong answer
    feedback: str = field(default="", kw_only=True)  # comes with the right one

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_text(self.prompt, _("The question"), MAX_TEXT, needed=True)
        _check_text(self.hint, _("The hint"), MAX_TEXT)
        _check_text(self.feedback, _("The feedback"), MAX_TEXT)


@dataclass(frozen=True)
class OwnChoice(OwnQuestion):
    options: tuple[str, ...]
    right: int  # the right option's position, from 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.options, tuple) or not 2 <= len(self.options) <= MAX_OPTIONS:
            raise InputError(_("A choice needs 2 to {most} options.", most=MAX_OPTIONS))
        for option in self.options:
            _check_text(option, _("An option"), MAX_OPTION, needed=True)
        if len(set(self.options)) < len(self.options):
            raise InputError(_("Two options are the same."))
        if type(self.right) is not int or not 0 <= self.right < len(self.options):
            raise InputError(_("One of the options must be marked as right."))


@dataclass(frozen=True)
class OwnNumber(OwnQuestion):
    answer: float
    within: float  # how far off a right answer may be

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_number(self.answer, _("The answer"), -LARGEST, LARGEST)
        _check_number(self.within, _("The margin"), 0, LARGEST)


KINDS: dict[str, type[Item]] = {
    "step": ChosenStep,
    "practice": Practice,
    "choice": OwnChoice,
    "number": OwnNumber,
}


@dataclass(frozen=True)
class Activity:
    title: str
    items: tuple[Item, ...] = ()
    example: str = ""  # as an address names it; the houses if it is empty

    def __post_init__(self) -> None:
        _check_text(self.title, _("The title"), MAX_TITLE, needed=True)
        _check_text(self.example, _("The example"), MAX_KILOBYTES * 1000)
        if len(self.items) > MAX_ITEMS:
            raise InputError(_("An activity holds {most} steps at most.", most=MAX_ITEMS))

    @property
    def for_learners(self) -> "Activity":
        """Without what only the teacher needs, so that a new note does not make a new link."""
        return replace(self, items=tuple(replace(one, note="", minutes=0) for one in self.items))


def write(activity: Activity, indent: int | None = 1) -> str:
    kinds = {kind: name for name, kind in KINDS.items()}
    items = [{"kind": kinds[type(item)], **_given(item)} for item in activity.items]
    content = {"format": FORMAT, "version": VERSION, **_given(activity), "items": items}
    return json.dumps(content, indent=indent, ensure_ascii=False)


def _given(one: Item | Activity) -> dict[str, Any]:
    return {f.name: value for f in fields(one) if (value := getattr(one, f.name)) != f.default}


def check_size(size: int) -> None:
    if size > MAX_KILOBYTES * 1000:
        raise InputError(
            _("It is larger than {most} kB, which no activity is.", most=MAX_KILOBYTES)
        )


def read(content: bytes) -> Activity:
    check_size(len(content))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise InputError(_("It is not an activity, or it has been cut short.")) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(_("It is not an activity from MSE Lab."))
    if data.get("version") != VERSION:
        raise InputError(_("It was made by another version of MSE Lab."))
    if not isinstance(data.get("items"), list):
        raise InputError(_("Its steps are missing."))
    items = tuple(_item(number, one) for number, one in enumerate(data["items"], 1))
    return Activity(data.get("title", ""), items, data.get("example", ""))


def _item(number: int, given: Any) -> Item:
    try:
        if not isinstance(given, dict) or not (kind := KINDS.get(str(given.get("kind")))):
            raise InputError(_("It is of no known kind."))
        values: dict[str, Any] = {f.name: None for f in fields(kind) if f.default is MISSING}
        values |= {f.name: given[f.name] for f in fields(kind) if f.name in given}
        if isinstance(values.get("options"), list):
            values["options"] = tuple(values["options"])
        return kind(**values)
    except InputError as error:
        raise InputError(
            _("Its step {number} is damaged. {reason}", number=number, reason=str(error))
        ) from None


def encode(activity: Activity) -> str:
    """The value of `a` in a link. The version ends it, since mail programs drop a last - or _."""
    packed = zlib.compress(write(activity, indent=None).encode(), 9)
    code = f"{base64.urlsafe_b64encode(packed).decode().rstrip('=')}{VERSION}"
    _check_length(code)
    return code


def decode(code: str) -> Activity:
    _check_length(code)
    damaged = InputError(_("It has been cut short or changed."))
    if not re.fullmatch(rf"[\w-]+{VERSION}", code, re.A):
        raise damaged
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(
            base64.urlsafe_b64decode(f"{code[:-1]}=="), MAX_KILOBYTES * 1000
        )
    except (ValueError, zlib.error):
        raise damaged from None
    if not unpacker.eof or unpacker.unused_data:
        raise damaged
    return read(content)


def _check_length(code: str) -> None:
    if len(code) > MAX_CODE:
        raise InputError(
            _("It holds too much for a link of {most} characters.", most=MAX_CODE),
        )
