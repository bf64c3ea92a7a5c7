"""Which language a visitor reads: a link's, else the one that they chose, else their browser's."""

import streamlit as st
from babel import Locale

from board import _, language
from board.language import ENGLISH, LANGUAGES

from . import session, streamlit_internals

CHOSEN = "place/language"  # a saved entry
ENGLISH_PAGES = ("your-data", "teach")


def _known(tag: str | None) -> str:
    """A tag such as es-MX or zh_CN stands for its language."""
    code = (tag or "").replace("_", "-").partition("-")[0].lower()
    return code if code in LANGUAGES else ""


def start_run(*, just_opened: bool) -> None:
    """A link counts only at first, since Streamlit repeats its query after the address changes."""
    storage = session.browser().storage
    if just_opened and (linked := _known(st.query_params.get("lang"))):
        storage.save(CHOSEN, linked)
    _speak(_known(storage.entries.get(CHOSEN)) or _known(st.context.locale) or ENGLISH)


def start_page() -> None:
    browser = session.browser()
    if "lang" in browser.address:  # or a reload would undo a later choice
        pairs = browser.query.split("&")
        browser.rename("&".join(pair for pair in pairs if not pair.startswith("lang=")))
    if browser.path in ENGLISH_PAGES:
        _speak(ENGLISH)


def menu(key: str) -> None:
    current = language.language()
    chosen = st.selectbox(
        _("Language"),
        LANGUAGES,
        LANGUAGES.index(current),
        format_func=lambda code: str(Locale.parse(code).get_display_name()).capitalize(),
        key=f"{key}-{current}",  # a new box whenever the language changes, as in another tab
        label_visibility="collapsed",
    )
    if chosen != current:
        session.browser().storage.save(CHOSEN, chosen)
        st.rerun()
    if current != ENGLISH:
        st.caption(_("The translation is model-made. Your data and Teach are in English."))


def _speak(code: str) -> None:
    session.visit().language = code
    language.use(code)


def visitors() -> str | None:
    """Callbacks and fragments run without the frame, so they ask for the language."""
    return session.visit().language if streamlit_internals.session_id() else None
