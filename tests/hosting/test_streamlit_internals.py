"""A test for each use in Python of what Streamlit does not document. See docs/design.md."""

import inspect
import os
import socket
import time

import pytest
from streamlit import net_util
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from streamlit.runtime.secrets import Secrets
from streamlit.testing.v1.util import patch_config_options
from streamlit.web.server import server_util

from app import streamlit_internals
from tests.client import Client
from tests.harness import ROOT, Server, fetch, streamlit_run

PROBE = """
import gc, threading, weakref
import streamlit as st
from app import streamlit_internals as internals
from app.components import component

@st.cache_resource
def shared():
    return {}

def session():
    me = internals.session_id()
    st.markdown(f"{me} {internals.is_connected(me)} {internals.is_connected('nobody')}")

def rerun():
    st.markdown("page")
    fragment()

@st.fragment
def fragment():
    st.session_state.runs = st.session_state.get("runs", 0) + 1
    st.markdown(f"fragment {st.session_state.runs}")
    if st.session_state.runs > 1:
        return shared()["heard"].set()
    again, heard = internals.later_rerun(), shared().setdefault("heard", threading.Event())
    def ask():
        while not heard.wait(0.1):
            again()
    threading.Thread(target=ask, daemon=True).start()

def upload():
    from streamlit.proto.Common_pb2 import FileURLs
    from streamlit.runtime.uploaded_file_manager import UploadedFileRec
    files, me = internals.get_script_run_ctx().uploaded_file_mgr, internals.session_id()
    files.add_file(me, record := UploadedFileRec("id", "a.csv", "text/csv", b"1"))
    before = len(files.get_files(me, ["id"]))
    internals.drop_upload(internals.UploadedFile(record, FileURLs()))
    st.markdown(f"{before} then {len(files.get_files(me, ['id']))}")

def keep():
    st.session_state.kept = {"a large table"}
    shared()["kept"] = weakref.ref(st.session_state.kept)

def expire():
    internals.drop_expired_sessions()
    gc.collect()
    st.markdown("held" if shared()["kept"]() else "freed")

def board():
    component("board/main.js")(key="board", data={})

globals()[st.query_params["probe"]]()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    script = tmp_path_factory.mktemp("probe") / "probe.py"
    script.write_text(PROBE, encoding="utf-8")
    command = streamlit_run(script, "--server.disconnectedSessionTTL", "1")
    with Server(command, env={"PYTHONPATH": str(ROOT)}) as running:
        yield running


@pytest.fixture
def client(server):
    with Client(server.url) as one:
        yield one
        assert not one.all("exception")


def test_session_id_and_is_connected(client):
    assert streamlit_internals.session_id() == ""
    _id, mine, nobodys = client.open("?probe=session").text.split()
    assert (mine, nobodys) == ("True", "False")


def test_later_rerun_runs_only_the_calling_fragment(client):
    assert client.open("?probe=rerun").text == "page\nfragment 1"
    client.hear()
    assert client.text == "fragment 2"


def test_drop_upload(client):
    assert client.open("?probe=upload").text == "1 then 0"


def test_drop_expired_sessions(server, client):
    with Client(server.url) as leaver:
        leaver.open("?probe=keep")
        assert client.open("?probe=expire").text == "held"
    deadline = time.monotonic() + 30
    while client.open("?probe=expire").text != "freed":
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_declare_component_serves_its_folder(client):
    ours, plotly = map(fetch, client.open("?probe=board").scripts)
    assert ours == (ROOT / "assets/board/main.js").read_bytes()
    assert b"plotly.js v" in plotly[:200]


def test_remember_theme(monkeypatch):
    assert "_populate_theme_msg(" in inspect.getsource(app_session.AppSession)
    streamlits = inspect.unwrap(app_session._populate_theme_msg)
    monkeypatch.setattr(app_session, "_populate_theme_msg", streamlits)
    streamlit_internals.remember_theme()
    for section in ("theme", "theme.light", "theme.dark") * 2:
        streamlits(expected := CustomThemeConfig(), section)
        app_session._populate_theme_msg(found := CustomThemeConfig(), section)
        assert found == expected


def test_never_look_up_addresses(monkeypatch):
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda: "looked-up.test")
    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("It used the network."))
    assert server_util.is_url_from_allowed_origins("http://looked-up.test")
    streamlit_internals.never_look_up_addresses()
    assert not server_util.is_url_from_allowed_origins("http://looked-up.test")


def test_load_if_toml_exists_puts_secrets_in_the_environment(monkeypatch, tmp_path):
    (tmp_path / "secrets.toml").write_text('MSELAB_PROBE = "found"', encoding="utf-8")
    monkeypatch.setenv("MSELAB_PROBE", "")
    monkeypatch.setattr(Secrets, "_maybe_install_file_watchers", lambda self: None)
    with patch_config_options({"secrets.files": [str(tmp_path / "secrets.toml")]}):
        Secrets().load_if_toml_exists()
    assert os.environ["MSELAB_PROBE"] == "found"
