"""Getting into a room: the code, and who the learner is."""

import streamlit as st

from app import buttons, navigation, session
from app.live.server import store
from board import _
from rooms import codes
from rooms.store import NoSuchRoom, Seat
from rooms.wrong_codes import WrongCodes

SECRET, LAST_ROOM = "room/learner", "room/joined"

_wrong_codes = WrongCodes()


def secret() -> str | None:
    """What makes every tab of this browser one learner. None until the browser has saved it."""
    storage = session.browser().storage
    if not storage.entries.get(SECRET):
        new = codes.new_secret()
        storage.edit(SECRET, lambda entry: entry or new)
    return storage.confirmed(SECRET)


def join(code: str, secret: str) -> Seat:
    address = st.context.ip_address or ""
    _wrong_codes.check(address)
    try:
        seat = store().join(code, secret)
    except NoSuchRoom:
        _wrong_codes.add(address)
        raise
    session.browser().storage.save(LAST_ROOM, code)
    return seat


def has_been_in(code: str) -> bool:
    return session.browser().storage.entries.get(LAST_ROOM) == code


def not_a_code() -> str:
    return _(
        "That is not a class code. A code has {length} of these letters and digits: {alphabet}.",
        length=codes.LENGTH,
        alphabet=" ".join(codes.ALPHABET),
    )


def form(problem: str) -> None:
    st.title(_("Join a class"), anchor=False)
    with st.container(key="prose"):
        if problem := session.visit().complaints.get("room-code", problem):
            st.warning(problem)
        with st.form("join", border=False):
            label = _("The code on the projector")
            st.text_input(label, key="room-code", max_chars=20, autocomplete="off")
            buttons.submit(_("Join"), "join-class", _go, type="primary")
        st.caption(_("You need no account. Your teacher sees your answers under a nickname."))
        if LAST_ROOM in session.browser().storage.entries:
            navigation.link("", _("Your own work is on the home page →"))


def _go() -> None:
    complaints = session.visit().complaints
    complaints.clear()
    if code := codes.read_code(session.widget("room-code") or ""):
        session.browser().go(f"room={code}")
    else:
        complaints["room-code"] = not_a_code()
