"""Sentences for learners, looked up with gettext in the language in use."""

import gettext
import io
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from typing import ParamSpec, TypeVar

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from metrics.formulas import Array

from .assets import ASSETS
from .recording import Live
from .text import TEACHING_DIGITS, either, show

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"
FOLDER = ASSETS / "translations"
LANGUAGES = [ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.po"))]

_language = ContextVar("language", default="")
_making = threading.RLock()
_sources: list[Callable[[], str | None]] = []


def use(language: str) -> None:
    """From now on, in this thread only, since each visitor has their own."""
    _language.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def when_unset(ask: Callable[[], str | None]) -> None:
    """Say where a thread that has no language yet can find it."""
    _sources[:] = [ask]


def language() -> str:
    if not _language.get() and _sources and (found := _sources[0]()):
        use(found)
    return _language.get() or ENGLISH


def cached_by_language(most: int | None) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `lru_cache`, for a function whose result holds sentences."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cached: Callable[..., T] = lru_cache(most)(lambda _code, *a, **k: function(*a, **k))

        @wraps(function)
        def once(*given: P.args, **named: P.kwargs) -> T:
            code = language()
            with _making:  # or a class that arrives together would each make the same lessons
                return cached(code, *given, **named)

        return once

    return decorate


def _(sentence: str, /, **values: Array) -> str:
    """The sentence, with each `{name}` filled in. Numbers, live or plain, are rounded for reading.

    >>> _("The RMSE is {rmse} {unit}.", rmse=28.284271, unit="dollars")
    'The RMSE is 28.28 dollars.'
    """
    # For an empty sentence, gettext would give the catalogue's header.
    return sentence and _filled(_catalogue(language()).gettext(sentence), values)


def plural(one: str, many: str, count: Array, /, **values: Array) -> str:
    """The form of a sentence that suits `{count}`, which may be live.

    >>> plural("{count} car", "{count} cars", 1), plural("{count} car", "{count} cars", 32)
    ('1 car', '32 cars')
    """
    if isinstance(count, Live):
        forms = (_catalogue(language()).ngettext(one, many, n) for n in (1, 2))
        return either(count == 1, *(_filled(form, {**values, "count": count}) for form in forms))
    return _filled(
        _catalogue(language()).ngettext(one, many, int(count)), {**values, "count": count}
    )


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that an edited .po file needs no further step."""
    if language not in LANGUAGES[1:]:
        return gettext.NullTranslations()
    with (FOLDER / f"{language}.po").open("rb") as source:
        write_mo(compiled := io.BytesIO(), read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _filled(sentence: str, values: Mapping[str, Array]) -> str:
    """Not `str.format`, which would trip over the braces of a formula."""

    def fill(placeholder: re.Match[str]) -> str:
        value = values.get(placeholder[1], placeholder[0])
        return value if isinstance(value, str) else show(value, TEACHING_DIGITS)

    return re.sub(r"\{(\w+)\}", fill, sentence)
