"""Share gives links that open the same screen in another browser, however the app is hosted.

In each way of hosting, every lesson gives four: a step's and Explore's, each also as an iframe.
All are compared with the right address. Loading the app is slow, so the second browser opens one
of each lesson's four, and a different one in the next way of hosting.
"""

import html
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from app import catalogue
from tests.browser import hosts
from tests.browser.conftest import visitors
from tests.browser.driving import open_board
from tests.harness import Server, mselab, streamlit_run

MODES = ["plain", "path prefix", "iframe", "classroom", "nginx"]


@pytest.fixture(scope="module")
def prefixed(browser):
    command = streamlit_run("streamlit_app.py", "--server.baseUrlPath", "stats/mse")
    with Server(command, prefix="/stats/mse") as server:
        yield server


@pytest.fixture
def host(mode, request, server, tmp_path):
    with ExitStack() as stack:
        if mode == "classroom":
            yield stack.enter_context(Server(lambda port: mselab(port, "--classroom", "127.0.0.1")))
        elif mode == "nginx":
            yield stack.enter_context(hosts.nginx(tmp_path, server, server))
        else:
            yield server if mode == "plain" else request.getfixturevalue("prefixed")


def share(page, address, query):
    """The link and the iframe's HTML, which must both lead to that address and query."""
    page.get_by_role("button", name="Share", exact=True).click()
    dialog = page.get_by_role("dialog")
    link, iframe = dialog.locator("code").first, dialog.locator("code").last
    expect(link).to_be_attached(timeout=60_000)  # the first code block loads a large script
    expect(link).to_have_text(f"{address}?{query}")
    source = html.escape(f"{address}?embed=true&{query}")
    expect(iframe).to_contain_text(f'src="{source}"')
    found = [link.text_content(), iframe.text_content()]
    page.get_by_role("button", name="Share", exact=True).click()
    expect(dialog).to_have_count(0)
    return found


def query_of(page):
    return page.evaluate("location.search.slice(1)")


def scores(page):
    return page.locator("[data-board] [data-metric]")


@pytest.mark.parametrize("mode", MODES)
def test_every_page_s_link_opens_in_another_browser(mode, host, browser, tmp_path):
    with visitors(browser, host) as visitor, hosts.other_site(tmp_path) as embed:
        teacher, learner = visitor(), visitor()
        if mode == "iframe":
            teacher = embed(
                teacher, f'<iframe src="{host.url}/" width="1300" height="740"></iframe>'
            )
        else:  # in a classroom, the teacher's own address for the app is not the learners'
            own = host.url.replace("127.0.0.1", "localhost") if mode == "classroom" else host.url
            teacher.goto(own)

        def follow(shared):
            if shared.startswith("<iframe"):
                return embed(learner, shared)
            learner.goto(shared)
            return learner

        def go_to(path):
            teacher.locator(f'[data-testid=stSidebarNav] a[href$="/{path}"]').click()

        for turn, (path, lesson) in enumerate(
            catalogue.course().lessons.items(), MODES.index(mode)
        ):
            address, step = f"{host.url}/{path}", lesson.steps[1]
            go_to(path)
            expect(teacher.locator(".lesson-heading h1")).to_have_text(lesson.label)
            teacher.locator(".dots a").nth(1).click()
            expect(teacher.locator(".st-key-words h2")).to_have_text(step.title)
            steps = share(teacher, address, f"step={step.id}")

            teacher.locator(".views").get_by_text("Explore").click()
            board = teacher.locator(f'[data-board="{path}"]')
            board.locator("[role=slider]:visible").first.press("ArrowUp")
            teacher.wait_for_function("location.search.endsWith('v=1')")
            boards = share(teacher, address, query_of(teacher))

            if turn % 4 < 2:
                opened = follow(steps[turn % 2])
                expect(opened.locator(".st-key-words h2")).to_have_text(step.title)
                expect(opened.locator(f'[data-board^="step/{path}/"]')).to_be_visible()
            else:
                opened = follow(boards[turn % 2])
                expect(opened.locator(f'[data-board="{path}"]')).to_be_visible()
                expect(scores(opened)).to_have_text(scores(teacher).all_text_contents())

        go_to("practice")
        teacher.get_by_text("Make one set for a whole class").click()
        number = re.search(r"\d+", teacher.get_by_text(re.compile(r"^Set \d+\.$")).inner_text())[0]
        problems = "[class*=st-key-question-practice] [data-testid=stMarkdown]"
        expect(teacher.locator(problems)).to_have_count(8)
        for shared in share(teacher, f"{host.url}/practice", f"set={number}&v=1"):
            expected = teacher.locator(problems).all_text_contents()
            expect(follow(shared).locator(problems)).to_have_text(expected)


def test_copy_buttons_work_without_the_clipboard_api_as_on_plain_http(visitor):
    page = visitor(permissions=["clipboard-read"])
    page.add_init_script(
        "window.realClipboard = navigator.clipboard; delete Navigator.prototype.clipboard"
    )

    def expect_to_copy(block):
        block.hover()
        block.get_by_role("button", name="Copy to clipboard").click()
        assert page.evaluate("realClipboard.readText()") == block.locator("code").text_content()

    open_board(page, "/mse?explore=1&code=1")
    expect(page.get_by_test_id("stCode").first).to_contain_text("actual <- c(300, 150")
    expect_to_copy(page.get_by_test_id("stCode").first)
    page.get_by_role("button", name="Share", exact=True).click()
    blocks = page.get_by_role("dialog").get_by_test_id("stCode")
    expect(blocks).to_contain_text(["/mse?view=0", "<iframe"])
    for block in blocks.all():
        expect_to_copy(block)
