from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import Server, chromium_path

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not (path := chromium_path()):
        pytest.skip("no Chromium on PATH; set MSELAB_CHROMIUM to run the browser tests")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@contextmanager
def visitors(browser, server):
    contexts, errors, logged = [], [], len(server.output)

    def new(**options):
        defaults = {"viewport": {"width": 1366, "height": 768}, "base_url": server.url}
        contexts.append(browser.new_context(**defaults | options))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield new
    for context in contexts:
        context.close()
    assert not errors
    output = server.output[logged:]
    assert "Traceback" not in output, output


@pytest.fixture
def visitor(browser, server):
    """Makes a tab in a browser of its own. A script error or a traceback fails the test."""
    with visitors(browser, server) as new:
        yield new


@pytest.fixture(scope="module")
def regular(browser, server):
    """Like `visitor`, for a tab that a whole file shares, since loading the app takes seconds."""
    with visitors(browser, server) as new:
        yield new


@pytest.fixture
def page(visitor):
    return visitor()
