"""The app as others host it: by `streamlit run`, in an iframe, and as replicas behind nginx."""

import re
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from board.links import MAX_LENGTH
from tests.browser import hosts
from tests.browser.conftest import visitors
from tests.browser.driving import at_rest, expect_metric, open_board, type_in
from tests.client import Client
from tests.harness import ROOT, Server, copy_app, fetch, get, streamlit_run

BROKEN_LESSON = """
def code(values):
    raise ValueError("private detail")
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
    example = (ROOT / "docs/example_lesson.py").read_text(encoding="utf-8")
    (app / "lessons/broken.py").write_text(example + BROKEN_LESSON, encoding="utf-8")
    options = ["--server.baseUrlPath", "some/prefix", "--client.showErrorDetails", "full"]
    with Server(
        streamlit_run("streamlit_app.py", *options), prefix="/some/prefix", cwd=app
    ) as host:
        yield host


def menu(page, label):
    page.get_by_test_id("stSidebarNav").get_by_text(label).click()


def test_the_board_works_under_a_prefix_in_an_iframe(browser, hosted, tmp_path):
    address = f"{hosted.url}/mse?embed=true&explore=1"
    with visitors(browser, hosted) as visitor, hosts.other_site(tmp_path) as embed:
        frame = embed(visitor(), f'<iframe src="{address}" width="1200" height="700"></iframe>')
        expect_metric(at_rest(frame), 800)
        edit(frame, 330, 900)
        frame.get_by_role("button", name="Share").click()
        link = re.compile(rf"^{re.escape(hosted.url)}/mse\?.*predicted=330_")
        expect(frame.get_by_role("dialog").locator("code").first).to_have_text(link)


def test_a_push_updates_the_app_even_for_a_visitor_who_is_already_there(browser, hosted):
    file, words = hosted.cwd / "lessons/mse.py", ".st-key-words"
    with visitors(browser, hosted) as visitor:
        page = open_board(visitor(), f"{hosted.url}/mse?step=adding")
        page.get_by_text("Every prediction is right.").click()
        page.get_by_role("button", name="Check").click()
        expect(page.locator(words)).to_contain_text("Not yet")

        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace("Can we just add them up?", "A new title"), encoding="utf-8")
        deadline = time.monotonic() + 60
        with Client(hosted.url) as newcomer:
            while "A new title" not in newcomer.open("mse?step=adding").text:
                assert time.monotonic() < deadline
                time.sleep(0.2)

        page.get_by_text("The negative residuals cancel").click()
        page.get_by_role("button", name="Check").click()
        expect(page.locator(words)).to_contain_text("A new title")
        expect(page.locator(words)).to_contain_text("Right. You answered")
        page.locator(".views").get_by_text("Explore").click()
        expect(page.locator("[data-board=mse]")).to_be_visible()
        edit(page, 330, 900)
        menu(page, "Home")
        expect(page.locator(".st-key-card-mse")).to_contain_text("Revisit: A new title")


def test_a_viewer_sees_no_traceback_and_no_developer_tools(browser, hosted):
    with browser.new_page() as page:
        page.goto(f"{hosted.url}/worst-error?explore=1&code=1")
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
    edit(open_board(page, "/mse?explore=1"), 330, 900)
    page.get_by_text("In code").click()
    expect(page.locator("pre code").first).to_be_attached()
    page.locator(".views").get_by_text("Guided").click()
    expect(page.locator(".st-key-words")).to_be_visible()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    origins = {urlsplit(url).netloc for url in asked if not url.startswith(("blob:", "data:"))}
    assert origins == {urlsplit(server.url).netloc}


def test_the_longest_link_opens_through_nginx(browser, server, tmp_path):
    start, end = "actual=300_150_200_400_500&predicted=330.", "_180_190_410_450&v=1"
    query = start.ljust(MAX_LENGTH - len(end), "0") + end
    with hosts.nginx(tmp_path, server, server) as proxy, visitors(browser, proxy) as visitor:
        link = f"{proxy.url}/mse?{query}"
        for address in (link, f"{proxy.url}/mse/?{query}"):  # the second is redirected
            with get(address, {"Referer": link}) as response:
                assert response.status == 200
        page = open_board(visitor(), link)
        expect_metric(page, 900)
        expect(page.locator(".st-key-idea")).to_contain_text("= 900")


@pytest.fixture
def cluster(browser, tmp_path):
    replicas = [Server(), Server()]
    proxy = hosts.nginx(tmp_path, *replicas)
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
        open_board(page, "/mse?step=square")
        page.get_by_text("four times as big").click()
        page.get_by_role("button", name="Lock in my prediction").click()
        expect(page.get_by_text("You predicted")).to_be_visible()
        page.locator(".views").get_by_text("Explore").click()
        expect(page.locator("[data-board=mse]")).to_be_visible()
        edit(page, 330, 900)

        # One replica has run no page, so it lacks the board's files. Any visitor gets them.
        script = next(url for url in asked if url.endswith("board/main.js"))
        for number in range(12):
            with get(script, {"Cookie": f"mselab_visitor={number}"}) as response:
                assert response.status == 200

        assert [cookie["name"] for cookie in page.context.cookies()].count("mselab_visitor") == 1
        (first,) = filter(holds_a_session, replicas)
        first.kill()
        edit(page, 310, 740)
        page.locator(".views").get_by_text("Guided").click()
        expect(page.get_by_text("You predicted")).to_be_visible()

        # An upload works only on the replica that holds the session.
        menu(page, "Home")
        page.get_by_label("Your name").fill("Learner one")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download my work").click()
        work = download.value.path().read_bytes()
        assert b"310_" in work
        file = {"name": "work.json", "mimeType": "application/json", "buffer": work}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_text("Your work is restored")).to_be_visible()
        expect_metric(open_board(page, "/mse?explore=1"), 740)
