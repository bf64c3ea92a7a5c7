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
from tests.harness import ROOT, Server, fetch, free_port, get, mselab, streamlit_run

MOCKED = [sys.executable, Path(__file__).with_name("mocked_network.py")]
EXAMPLE = ROOT / "docs/example_lesson.py"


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
        assert "800" in client.open("mse?explore=1").text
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


def test_the_longest_link_is_served_when_it_arrives_in_packets(local):
    link = f"/mse?{'0' * 20_000}"
    request = f"GET {link} HTTP/1.1\r\nHost: 127.0.0.1\r\nReferer: {local.url}{link}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", local.port), timeout=30) as connection:
        for start in range(0, len(request), 1400):
            connection.sendall(request[start : start + 1400].encode())
            time.sleep(0.01)  # or loopback would deliver it whole, as no real network does
        assert connection.recv(12) == b"HTTP/1.1 200"


def run_with_lessons(folder):
    command = map(str, mselab(free_port(), "--lessons", folder))
    result = subprocess.run(list(command), capture_output=True, text=True, timeout=90)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def test_each_faulty_lesson_file_is_named_with_its_fault(tmp_path):
    good = EXAMPLE.read_text(encoding="utf-8")
    band = good[: good.index("edges = ")].count("\n") + 1
    faults = {
        "typo": ("import numpy\ndef lesson(:", ", line 2: invalid syntax"),
        "helper": ("x = 1", " has no function called lesson."),
        "imports": ("import no_such_package", ", line 1: ModuleNotFoundError"),
        "empty": ("def lesson(example): pass", ": its function called lesson must return a Lesson"),
        "stepless": (good.replace("steps=steps()", "steps=[]"), ": its lesson has no steps."),
        "scene": (good.replace("edges = ", "edges = typo * "), f", line {band}: NameError"),
    }
    for name, (text, _) in (faults | {"good": (good, ""), "_skipped": ("(", "")}).items():
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    said = run_with_lessons(tmp_path)
    for name, (_, message) in faults.items():
        assert f"{name}.py{message}" in said
    assert "good.py" not in said
    assert "_skipped.py" not in said


@pytest.mark.parametrize(("path", "message"), [("mse", "same path"), ("teach", "path teach")])
def test_a_lesson_cannot_take_another_page_s_path(path, message, tmp_path):
    text = EXAMPLE.read_text(encoding="utf-8").replace('"worst-error"', f'"{path}"')
    (tmp_path / "mine.py").write_text(text, encoding="utf-8")
    assert message in run_with_lessons(tmp_path)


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
        (["--lessons", "no-such-folder"], "not a folder with .py lesson files"),
        (["--lessons", str(EXAMPLE)], "not a folder with .py lesson files"),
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
    segno.make_qr(address).terminal(code, compact=True)
    assert listening(classroom) == {("0.0.0.0", classroom.port)}
    assert f"Learners on this network open {address}\n" in classroom.output.replace("\r", "")
    assert code.getvalue() in classroom.output.replace("\r", "")


def test_a_console_that_cannot_draw_the_qr_code_still_serves():
    command = lambda port: mselab(port, "--classroom", "127.0.0.1")  # noqa: E731
    with Server(command, env={"PYTHONIOENCODING": "cp1252"}) as server:
        assert f"Learners on this network open {server.url}/" in server.output
        assert "can't draw a QR code" in server.output
        assert "Traceback" not in server.output


def test_a_classroom_shares_links_to_that_address(classroom):
    with Client(classroom.url) as client:
        client.open("mse?explore=1").open_panel("share")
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
