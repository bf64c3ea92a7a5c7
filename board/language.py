"""Sentences for learners, looked up with gettext in the language in use."""

import gettext
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from metrics.formulas import Array

from .assets import ASSETS
from .recording import Live
from .text import TEACHING_DIGITS, either, show

ENGLISH = "en"
_language = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use that language in this thread only, since each visitor has their own."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    return _language.get()


def _(sentence: str, /, **values: Array) -> str:
    """The sentence, with each `{name}` filled in. Numbers, live or plain, are rounded for reading.

    >>> _("The RMSE is {rmse} {unit}.", rmse=28.284271, unit="dollars")
    'The RMSE is 28.28 dollars.'
    """
    return _filled(_catalogue(language()).gettext(sentence), values)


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
    return gettext.translation("mselab", ASSETS / "translations", [language], fallback=True)


def _filled(sentence: str, values: Mapping[str, Array]) -> str:
    """Not `str.format`, which would trip over the braces of a formula."""

    def fill(placeholder: re.Match[str]) -> str:
        value = values.get(placeholder[1], placeholder[0])
        return value if isinstance(value, str) else show(value, TEACHING_DIGITS)

    return re.sub(r"\{(\w+)\}", fill, sentence)
