"""The app as others host it: by `streamlit run`, in an iframe, and as replicas behind nginx."""

import os
import re
import shutil
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import visitors
from tests.browser.driving import at_rest, expect_metric, go_to, open_board, type_in
from tests.harness import ROOT, Server, copy_app, fetch, get, streamlit_run

BROKEN_PAGE = """
from course import Page

def show():
    raise ValueError("private detail")

page = Page(path="broken", label="Broken", order=9999, show=show)
"""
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


def edit(page, price, mse):
    """Type a prediction, and wait for the board's MSE and then the server's."""
    type_in(page, "Predicted, House 1", str(price), then=None)  # a frame has no keyboard
    page.locator("[data-board] input:focus").press("Tab")
    expect_metric(page, mse)
    expect(page.locator(".st-key-idea")).to_contain_text(re.compile(rf"= {mse}\b"), timeout=60_000)


@pytest.fixture(scope="module")
def hosted(browser, tmp_path_factory):
    """As on Community Cloud: a path prefix, and a setting that would show tracebacks."""
    app = copy_app(tmp_path_factory.mktemp("app"))
    (app / "lessons/broken.py").write_text(BROKEN_PAGE)
    options = ["--server.baseUrlPath", "some/prefix", "--client.showErrorDetails", "full"]
    with Server(
        streamlit_run("streamlit_app.py", *options), prefix="/some/prefix", cwd=app
    ) as host:
        yield host


@pytest.fixture
def other_site(hosted, tmp_path):
    """A page on another site that has the lesson in an iframe."""
    frame = f'<iframe name="lab" src="{hosted.url}/mse?embed=true" width="1200" height="700">'
    (tmp_path / "index.html").write_text(f"{frame}</iframe>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://localhost:{site.server_port}"
        site.shutdown()


def test_the_board_works_under_a_prefix_in_an_iframe(browser, hosted, other_site):
    with visitors(browser, hosted) as visitor:
        page = visitor()
        page.goto(other_site)
        frame = at_rest(page.frame("lab"))
        expect_metric(frame, 800)
        edit(frame, 330, 900)
        frame.get_by_role("button", name="Share").click()
        link = re.compile(rf"^{re.escape(hosted.url)}/mse\?.*predicted=330_")
        expect(frame.get_by_role("dialog").locator("code").first).to_have_text(link)


def test_a_viewer_sees_no_traceback_and_no_developer_tools(browser, hosted):
    with browser.new_page() as page:
        page.goto(f"{hosted.url}/broken")
        expect(page.get_by_test_id("stException")).to_be_visible()
        assert not re.search(
            "private detail|ValueError|Traceback|broken.py", page.inner_text("body")
        )
        assert "private detail" in hosted.output
        page.get_by_test_id("stMainMenu").click()
        expect(page.get_by_text("Print", exact=True)).to_be_visible()
        assert not re.search("Deploy|Rerun|Clear cache", page.inner_text("body"))


def test_the_page_asks_no_other_origin_for_anything(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    edit(open_board(page, "/mse"), 330, 900)
    page.get_by_text("In code").click()
    expect(page.locator("pre code").first).to_be_attached()
    go_to(page, "rmse").get_by_role("button", name="Share").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    hosts = {urlsplit(url).netloc for url in asked if not url.startswith(("blob:", "data:"))}
    assert hosts == {urlsplit(server.url).netloc}


@pytest.fixture
def cluster(browser, tmp_path):
    """nginx, set up by the documented file with only its ports changed, and its two replicas."""
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")):
        pytest.skip("no nginx on PATH")
    replicas = [Server(), Server()]
    proxy = Server(lambda _: [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    site = (ROOT / "docs/nginx.conf").read_text(encoding="utf-8")
    ports = {"8080": proxy.port, "8501": replicas[0].port, "8502": replicas[1].port}
    site, changed = re.subn(
        r"(?:127\.0\.0\.1:)?(8080|8501|8502);", lambda old: f"127.0.0.1:{ports[old[1]]};", site
    )
    assert changed == len(ports)
    (tmp_path / "site.conf").write_text(site, encoding="utf-8")
    (tmp_path / "nginx.conf").write_text(NGINX)
    with ExitStack() as stack:
        for each in *replicas, proxy:
            stack.enter_context(each)
        yield proxy, replicas


def holds_a_session(replica):
    sessions = re.search(rb"^active_sessions (\d+)", fetch(f"{replica.url}/_stcore/metrics"), re.M)
    return int(sessions[1]) > 0


def test_no_work_is_lost_when_a_replica_stops(browser, cluster):
    proxy, replicas = cluster
    with visitors(browser, proxy) as visitor:
        page, asked = visitor(), []
        page.on("request", lambda request: asked.append(request.url))
        edit(open_board(page, "/mse"), 330, 900)
        page.get_by_text("four times as big").click()
        page.get_by_role("button", name="Lock in my prediction").click()
        expect(page.get_by_text("Your prediction holds")).to_be_attached()

        # One replica has run no page, so it lacks the board's files. Any visitor gets them.
        script = next(url for url in asked if url.endswith("board/main.js"))
        for number in range(12):
            with get(script, {"Cookie": f"mselab_visitor={number}"}) as response:
                assert response.status == 200

        assert [cookie["name"] for cookie in page.context.cookies()].count("mselab_visitor") == 1
        (first,) = filter(holds_a_session, replicas)
        first.kill()
        edit(page, 310, 740)
        expect(page.get_by_text("Your prediction holds")).to_be_attached()

        # A download and an upload work only on the replica that holds the session.
        page.locator("[data-testid=stSidebarNav] a").first.click()
        page.get_by_label("Your name").fill("Learner one")
        page.get_by_role("button", name="Make my file").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my work").click()
        work = download.value.path().read_bytes()
        assert b"310_" in work
        file = {"name": "work.json", "mimeType": "application/json", "buffer": work}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_text("Your work is restored")).to_be_visible()
        expect_metric(go_to(page, "mse"), 740)
