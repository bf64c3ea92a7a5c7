"""On the projector: how to join a live class, how many have, and the teacher's switches."""

import html
from functools import partial
from urllib.parse import urlsplit

import segno
import streamlit as st

from app import buttons, navigation, session, sharing
from board import _, plural
from course import Lesson
from course.lesson import Place
from rooms.store import Room

from . import hosting


def draw(room: Room, lesson: Lesson, place: Place | None, answered: int | None) -> None:
    """`answered` is None where nothing is asked."""
    showing, joined = room.showing, len(room.positions)
    counts = plural("{count} joined", "{count} joined", joined)
    counts = f'<span data-joined="{joined}">{counts}</span>'
    here = showing.at(lesson, place) == showing
    if not here:
        counts = f"<span>{_('The class is on another step')}</span>"
    elif answered is not None:
        number, poll = (
            f'<b data-answered="{answered}">{answered}</b>',
            showing.poll(showing.question),
        )
        said = plural("{number} answered", "{number} answered", answered, number=number)
        if not poll.is_open:
            said = _("{answered} · closed", answered=said)
        elif poll.round > 1:
            said = _("{answered} · vote {round}", answered=said, round=poll.round)
        counts += f"<span>{said}</span>"
    with st.container(horizontal=True, vertical_alignment="center", key="class-bar"):
        st.html(
            f'<p class="class-counts"><span>{_("Code")} '
            f'<b data-room-code="{room.code}">{room.code}</b></span>{counts}</p>'
        )
        projector = session.own(hosting.Projector)
        if not projector.shows_code:
            show = partial(setattr, projector, "shows_code", True)
            buttons.button(_("QR code"), "show-code", show, type="tertiary")
        # Each switch has a key of its own, so that a double click does not switch back.
        if showing.own_pace or not here:
            follow = partial(hosting.lead, lesson, place, own_pace=False)
            buttons.button(_("Bring everyone here"), "follow-me", follow, type="tertiary")
        else:
            release = partial(hosting.lead, lesson, place, own_pace=True)
            buttons.button(_("Own pace"), "own-pace", release, type="tertiary")
        finish = navigation.switch("finish=1", _("Finish"), with_values=True)
        st.html(finish, width="content")


def invitation(room: Room) -> None:
    """In the picture's place. The link is short, so its QR code is coarse enough for a back row."""
    link = sharing.address(session.browser().base, "join", f"room={room.code}")
    picture = segno.make_qr(link, error="l").png_data_uri(scale=8, border=2)
    address = urlsplit(link)
    where = html.escape(f"{address.netloc}{address.path}")
    words = _("Scan this, or open {address} and type the code.", address=f"<b>{where}</b>")
    if sharing.is_local(link):
        words += " " + _("Phones can reach it only if you start the app with mselab --classroom.")
    st.html(
        f'<div class="invitation"><img alt="{_("QR code of the link")}" src="{picture}" '
        f'data-link="{html.escape(link)}"><strong>{room.code}</strong><p>{words}</p></div>'
    )
