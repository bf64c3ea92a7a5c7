"""The `mselab` command, as a real process."""

import gzip
import io
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import segno
from websockets.exceptions import InvalidStatus

import cli
from tests.client import Client
from tests.harness import Server, fetch, get, mselab, streamlit_run

MOCKED = [sys.executable, Path(__file__).with_name("mocked_network.py")]


@pytest.fixture(scope="module")
def local():
    with Server(lambda port: [*MOCKED, "cli", "--port", port]) as server:
        yield server


@pytest.fixture(scope="module")
def classroom():
    options = ["--no-browser", "--classroom", "teacher.test"]
    with Server(
        lambda port: [*MOCKED, "cli", "--port", port, *options],
        prefix="/lab",
        env={"STREAMLIT_SERVER_BASE_URL_PATH": "/lab"},
    ) as server:
        yield server


def listening(server):
    process = psutil.Process(server.process.pid)
    sockets = [s for each in (process, *process.children()) for s in each.net_connections()]
    return {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}


def knock_from_another_site(server):
    with pytest.raises(InvalidStatus, match="403"):
        Client(server.url, origin="http://elsewhere.test")


def test_it_listens_on_loopback_only_at_the_port_it_prints(local):
    assert listening(local) == {("127.0.0.1", local.port)}
    assert f"MSE Lab is running at {local.url}/ " in local.output


def test_it_contacts_no_other_host(local):
    with Client(local.url) as client:
        assert "800" in client.open("mse").text
    knock_from_another_site(local)
    assert "CONTACT" not in local.output


def test_the_mock_sees_the_look_up_that_plain_streamlit_makes():
    plain = streamlit_run("streamlit_app.py")
    with Server(lambda port: [*MOCKED, *plain(port)[2:]]) as server:
        assert "CONTACT" not in server.output
        knock_from_another_site(server)
        assert "CONTACT external address" in server.output


def test_it_opens_a_browser_unless_told_not_to(classroom, local):
    deadline = time.monotonic() + 30
    while "BROWSER" not in local.output and time.monotonic() < deadline:
        time.sleep(0.1)
    assert f"BROWSER {local.url}/" in local.output
    assert "BROWSER" not in classroom.output


def test_a_busy_port_is_named(local):
    command = map(str, mselab(local.port))
    result = subprocess.run(list(command), capture_output=True, text=True, timeout=90)
    assert result.returncode == 1
    assert f"Port {local.port} is not available" in result.stderr
    assert "Traceback" not in result.stderr
    assert "running" not in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl+C to one process")
def test_ctrl_c_stops_it_quietly():
    with Server() as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--port", "0"], "from 1 to 65535"),
        (["--port", "65536"], "from 1 to 65535"),
        (["--port", "eighty"], "from 1 to 65535"),
        (["--classroom", "http://teacher.test"], "no http:// or port"),
        (["--classroom"], "on no local network"),
    ],
)
def test_bad_options_are_explained(options, message, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["mselab", *options])
    monkeypatch.setattr(psutil, "net_if_addrs", dict)
    with pytest.raises(SystemExit):
        cli.main()
    assert message in capsys.readouterr().err


def test_the_classroom_address_is_that_of_a_real_interface_that_is_up(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "192.0.2.1",
        "unplugged": "192.0.2.2",
        "eth0": "169.254.1.2",
        "wlan0": "192.0.2.3",
    }
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    assert cli.network_address() == "192.0.2.3"


def test_a_classroom_is_told_the_address_and_its_qr_code(classroom):
    address, code = f"http://teacher.test:{classroom.port}/lab", io.StringIO()
    segno.make_qr(address).terminal(code)
    assert listening(classroom) == {("0.0.0.0", classroom.port)}
    assert f"Learners on this network open {address}\n" in classroom.output.replace("\r", "")
    assert code.getvalue() in classroom.output.replace("\r", "")


def test_a_classroom_shares_links_to_that_address(classroom):
    with Client(classroom.url) as client:
        client.open("mse").click("Share")
        link, frame = (block.code_text for block in client.all("code"))
    lesson = f"http://teacher.test:{classroom.port}/lab/mse?"
    assert link == lesson + client.board[1]["link"]
    assert frame.startswith(f'<iframe src="{lesson}')
    assert "CONTACT" not in classroom.output


def test_a_classroom_is_served_compressed(classroom):
    with Client(classroom.url) as client:
        scripts = client.open("mse").scripts
    assert "permessage-deflate" in client.headers["Sec-WebSocket-Extensions"]
    (streamlit,) = re.findall(r'src="\./(static/js/[^"]+)', fetch(f"{classroom.url}/").decode())
    for address in [*scripts, f"{classroom.url}/{streamlit}"]:
        with get(address, {"Accept-Encoding": "gzip"}) as response:
            assert "immutable" in response.headers["Cache-Control"]
            assert gzip.decompress(response.read()) == fetch(address)
