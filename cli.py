"""The `mselab` command: serve the app on this computer, or to a classroom."""

import argparse
import gc
import os
import re
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import IPv4Address
from pathlib import Path

import psutil
import segno
import streamlit as st
from starlette.middleware import Middleware

HERE = Path(__file__).resolve().parent
LOOPBACK = "127.0.0.1"


def main() -> None:
    parser = argparse.ArgumentParser(prog="mselab", description="Serve MSE Lab.")
    parser.add_argument("--port", type=_port, help="by default, the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")
    parser.add_argument(
        "--classroom",
        nargs="?",
        const="",
        type=_host,
        metavar="ADDRESS",
        help="serve the local network too; ADDRESS overrides the one found for this computer",
    )
    parser.add_argument(
        "--lessons", type=Path, metavar="FOLDER", help="add the lesson files in this folder"
    )
    options = parser.parse_args()
    shared = None if options.classroom is None else options.classroom or network_address()
    if shared == "":
        parser.error("this computer is on no local network. Join one, or give its ADDRESS.")

    # Installed, the app's packages sit inside `mselab`, and import each other by their bare names.
    sys.path.insert(0, str(HERE))
    from app import catalogue, frame, lesson_files, streamlit_internals
    from app.compression import CompressedAssets
    from app.sharing import ADDRESS_VARIABLE

    if options.lessons:
        if not (files := lesson_files.in_folder(options.lessons.resolve())):
            parser.error(f"{options.lessons} is not a folder with .py lesson files in it")
        if problems := list(filter(None, map(lesson_files.problem, files))):
            sys.exit("\n".join(problems))
        os.environ[catalogue.FOLDER_VARIABLE] = str(options.lessons.resolve())
    streamlit_internals.never_look_up_addresses()
    try:
        frame.menu()  # now, so that no visitor waits for the imports
    except ValueError as error:
        if not options.lessons:
            raise
        sys.exit(f"The lessons in {options.lessons} don't fit into the course. {error}")

    @asynccontextmanager
    async def announce(_: st.App) -> AsyncIterator[None]:
        gc.freeze()  # so that no collection pauses to look through the imports
        port, prefix = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
        here = f"http://{LOOPBACK}:{port}/{prefix}"
        print(f"MSE Lab is running at {here}  (Ctrl+C stops it)", flush=True)
        if shared:
            os.environ[ADDRESS_VARIABLE] = f"http://{shared}:{port}"
            there = f"http://{shared}:{port}/{prefix}"
            print(f"Learners on this network open {there}", flush=True)
            _print_qr_code(there)
        if not options.no_browser:
            threading.Timer(0.5, webbrowser.open, [here]).start()
        yield

    config: dict[str, object] = {
        "server.address": "0.0.0.0" if shared else LOOPBACK,
        "server.headless": True,
        "server.fileWatcherType": "none",  # not in config.toml: Community Cloud needs its watcher
        "server.enableWebsocketCompression": True,  # a scene is tens of kilobytes
    }
    if options.port:
        config["server.port"] = options.port
    sys.argv = [str(HERE / "cli.py")]  # Streamlit looks for .streamlit/config.toml beside this
    middleware = [Middleware(CompressedAssets)]
    app = st.App(HERE / "streamlit_app.py", lifespan=announce, middleware=middleware)
    with suppress(KeyboardInterrupt):
        app.run(config=config)


def network_address() -> str:
    """This computer's address on the local network, read from its interfaces, or nothing."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(("docker", "br-", "v", "tun", "utun", "tailscale")), a.address)
        for name, addresses in psutil.net_if_addrs().items()
        for a in addresses
        if name in up and a.family == socket.AF_INET
        if not (IPv4Address(a.address).is_loopback or IPv4Address(a.address).is_link_local)
    ]
    # Interfaces of containers, virtual machines and VPNs come last.
    return min(found, key=lambda pair: pair[0], default=(False, ""))[1]


def _print_qr_code(address: str) -> None:
    try:
        # The other form is only spaces, coloured on Windows by console calls that go unchecked.
        segno.make_qr(address).terminal(compact=True)
    except UnicodeEncodeError:
        print("This console can't draw a QR code. A lesson's Share button shows one.")
    sys.stdout.flush()


def _host(text: str) -> str:
    if not re.fullmatch(r"[\w.-]*", text, re.ASCII):
        raise argparse.ArgumentTypeError("give an IPv4 address or a name, with no http:// or port")
    return text


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


if __name__ == "__main__":
    main()
