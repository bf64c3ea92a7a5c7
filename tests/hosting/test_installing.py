"""The package, installed outside the checkout.

An environment borrows this one's libraries, unless MSELAB_CLEAN_INSTALLS is set. Then it starts
empty, and pip fetches what the project declares.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from streamlit.proto.NewSession_pb2 import Config

from app import frame
from tests.client import Client
from tests.harness import ROOT, Server, copy_app, fetch, streamlit_run

CLEAN = bool(os.environ.get("MSELAB_CLEAN_INSTALLS"))


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(folder, *what):
    """Make an environment in `folder`, and return where its commands are."""
    venv.create(folder / "env", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder / "env", "platbase": folder / "env"})
    commands = Path(paths["scripts"])
    pip = [sys.executable, "-m", "pip", "--python", folder / "env", "install", "--no-compile"]
    if not CLEAN:
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        pip += ["--no-deps", "--no-build-isolation", "--ignore-installed"]
    run(*pip, *what, cwd=folder)
    return commands


def check_every_page(server):
    with Client(server.url) as client:
        for path in (path for section in frame.menu().values() for path in section):
            assert not client.open(path).all("exception"), server.output
        assert "800" in client.open("mse?explore=1").text
        assert all(fetch(script) for script in client.scripts)
        client.open("mse?present=1&ask=double").click("Start a live class")
        (code,) = re.findall(r'data-room-code="(\w+)"', client.html)
        with Client(server.url) as phone:
            (choice,) = phone.open(f"join?room={code}&lang=es").all("radio")
            assert "por cuatro" in choice.options[2]
            phone.set(choice.id, string_value=choice.options[2])
        client.until('data-answered="1"')


def wheel(source):
    build = [sys.executable, "-m", "build", *([] if CLEAN else ["--wheel", "--no-isolation"])]
    run(*build, cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("no git on PATH")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "--no-verify", "-m", "App"]:
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture
def source(tmp_path_factory):
    folder = copy_app(tmp_path_factory.mktemp("source"))
    (folder / ".gitignore").write_text("__pycache__/\n")
    return folder


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_command_and_library_work(package, source, tmp_path):
    commands = install(tmp_path, package(source))
    script = (
        "from mselab import metrics; print(metrics.score([1, 2], [1, 4]).mse, metrics.__file__)"
    )
    mse, file = run(commands / "python", "-c", script, cwd=tmp_path).split(maxsplit=1)
    assert float(mse) == 2
    assert Path(file.strip()).resolve().is_relative_to(tmp_path.resolve())

    (tmp_path / "my lessons").mkdir()
    shutil.copy(ROOT / "docs/example_lesson.py", tmp_path / "my lessons")
    command = [commands / "mselab", "--no-browser", "--lessons", "my lessons", "--port"]
    with Server(lambda port: [*command, port], cwd=tmp_path) as server:
        check_every_page(server)
        with Client(server.url) as client:  # which shows that the packaged settings were found
            assert client.open().settings.toolbar_mode == Config.VIEWER
            assert not client.settings.gather_usage_stats
            assert "The worst error" in [link.label.strip("*") for link in client.all("page_link")]
            assert "A band that holds every residual" in client.open("worst-error").text
            assert "off by more than **50**" in client.open("worst-error?explore=1").text


def test_streamlit_runs_it_from_requirements_alone_under_a_prefix(source, tmp_path):
    python = (
        install(tmp_path, "-r", source / "requirements.txt") / "python" if CLEAN else sys.executable
    )
    command = streamlit_run("streamlit_app.py", "--server.baseUrlPath", "a/b", python=python)
    with Server(command, prefix="/a/b", cwd=source) as server:
        check_every_page(server)
