"""The servers that stand around the app when others host it: nginx, and a site that frames it."""

import os
import re
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.harness import ROOT, Server

NGINX = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp;
    fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
    include site.conf;
}
"""


def nginx(folder, first, second):
    """A proxy for two replicas, set up by the documented file with only its ports changed."""
    if not (program := shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")):
        pytest.skip("no nginx on PATH")
    proxy = Server(lambda _: [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    site = (ROOT / "docs/nginx.conf").read_text(encoding="utf-8")
    ports = {"8080": proxy.port, "8501": first.port, "8502": second.port}
    site, changed = re.subn(
        r"(?:127\.0\.0\.1:)?(8080|8501|8502);", lambda old: f"127.0.0.1:{ports[old[1]]};", site
    )
    assert changed == len(ports)
    (folder / "site.conf").write_text(site, encoding="utf-8")
    (folder / "nginx.conf").write_text(NGINX)
    return proxy


@contextmanager
def other_site(folder):
    """Gives a function that opens an iframe's HTML on another site, and returns the frame."""

    def embed(page, iframe):
        name = f"{len(list(folder.glob('*.html')))}.html"
        (folder / name).write_text(iframe, encoding="utf-8")
        page.goto(f"http://localhost:{site.server_port}/{name}")
        return page.locator("iframe").element_handle().content_frame()

    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever).start()
        try:
            yield embed
        finally:
            site.shutdown()
