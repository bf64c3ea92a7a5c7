"""The Share dialog: a link, its QR code and an iframe snippet."""

import html
import os
from urllib.parse import urlsplit

import segno
import streamlit as st

from . import session

# Set by `mselab --classroom`, since "localhost" means nothing on a learner's own device.
ADDRESS_VARIABLE = "MSELAB_ADDRESS"
# A longer link makes a code too fine for a phone to read from across a room.
LONGEST_QR = 1200


def address(path: str, query: str) -> str:
    """The full address of a page, for other people."""
    here = urlsplit(st.context.url or "")
    prefix = here.path.rstrip("/").removesuffix(f"/{session.visit().path}")
    origin = os.environ.get(ADDRESS_VARIABLE) or f"{here.scheme}://{here.netloc}"
    # Community Cloud serves the app inside a frame, under /~/+.
    return f"{origin}{prefix.removesuffix('/~/+')}/{path}?{query}"


def button(path: str, query: str, label: str = "Share") -> None:
    if st.button(label, type="tertiary", key="share"):
        _dialog(path, query)


@st.dialog("Share", width="medium")
def _dialog(path: str, query: str) -> None:
    link = address(path, query)
    if len(link) <= LONGEST_QR:
        picture = segno.make_qr(link, error="l").png_data_uri(scale=8)
        st.html(f'<img class="qr" alt="QR code of the link" src="{picture}">')
    else:
        st.info("This link is too long for a QR code. Copy it instead.")
    st.markdown("The link opens what is on screen now. It holds none of your answers.")
    st.code(link, language=None, wrap_lines=True, height=110)
    st.markdown("To put it in a page of your own:")
    source = html.escape(address(path, f"embed=true&{query}"))
    frame = f'<iframe src="{source}" title="MSE Lab" width="100%" height="800"></iframe>'
    st.code(frame, language=None, wrap_lines=True, height=110)
