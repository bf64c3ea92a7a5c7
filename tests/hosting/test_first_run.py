"""Under `streamlit run`, the first visitor's run imports the app while other visitors wait."""

from tests.client import Client
from tests.harness import ROOT, Server, streamlit_run

PROBE = """
import streamlit as st
from app import frame
st.markdown(f"State: {list(st.session_state)}")
"""


def test_importing_the_app_leaves_the_session_alone(tmp_path):
    """A rerun can cut in wherever the session is read, and the others would get an ImportError."""
    (tmp_path / "probe.py").write_text(PROBE, encoding="utf-8")
    command = streamlit_run(tmp_path / "probe.py")
    with Server(command, env={"PYTHONPATH": str(ROOT)}) as server, Client(server.url) as client:
        assert client.open().text == "State: []"
