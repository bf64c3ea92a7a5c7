"""The Share panel: a link, its QR code and an iframe snippet."""

import html
import os
from collections.abc import Callable
from urllib.parse import urlsplit

import segno
import streamlit as st

from board import _

from . import buttons, session

# Set by `mselab --classroom`, since "localhost" means nothing on a learner's own device.
ADDRESS_VARIABLE = "MSELAB_ADDRESS"
# A longer link makes a code too fine for a phone to read from across a room.
LONGEST_QR = 1200


def address(base: str, path: str, query: str) -> str:
    """The full address of a page, for other people. `base` is the home page's, in this browser."""
    home = urlsplit(base)
    origin = os.environ.get(ADDRESS_VARIABLE) or f"{home.scheme}://{home.netloc}"
    # Community Cloud serves the app inside a frame, under /~/+.
    return f"{origin}{home.path.removesuffix('~/+/')}{path}?{query}"


def is_local(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")


def button(query: Callable[[], str]) -> None:
    """Shares the page on screen. `query` is asked late, since a board may have changed by then."""
    buttons.panel("share", _("Share"), lambda: _links(query()), type="tertiary")


def _links(query: str) -> None:
    browser = session.browser()
    if not browser.has_reported():
        return
    link, embedded = (
        address(browser.base, browser.path or "", one) for one in (query, f"embed=true&{query}")
    )
    if len(link) <= LONGEST_QR:
        picture = segno.make_qr(link, error="l").png_data_uri(scale=8)
        st.html(f'<img class="qr" alt="{_("QR code of the link")}" src="{picture}">')
    else:
        st.info(_("This link is too long for a QR code. Copy it instead."))
    st.markdown(_("The link opens what is on screen now. It holds none of your answers."))
    st.code(link, language=None, wrap_lines=True, height=110)
    st.markdown(_("To put it in a page of your own:"))
    source = html.escape(embedded)
    frame = f'<iframe src="{source}" title="MSE Lab" width="100%" height="800"></iframe>'
    st.code(frame, language=None, wrap_lines=True, height=110)
