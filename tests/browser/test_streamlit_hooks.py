"""What our scripts and style sheets expect of Streamlit's page. See docs/design.md."""

import re
from contextlib import suppress
from pathlib import Path

import streamlit
from playwright.sync_api import TimeoutError, expect

from tests.harness import ROOT, Server, streamlit_run

_HOOK = re.compile(r'\[(data-testid|data-stale|kind)="?(\w+)"?\]')
# The date decides which of these Streamlit shows, so they are looked for in its code.
BY_DATE = {"stStatusWidgetRunningIcon", "stStatusWidgetRunningManIcon"}

PROBE = """
import time
import streamlit as st

def page():
    st.page_link(pages[1])
    st.sidebar.caption("A caption")
    st.info("An alert")
    st.latex("x")
    st.button("A quiet button", type="tertiary")
    st.file_uploader("A file")
    st.number_input("A number")
    st.selectbox("A choice", "ab")
    with st.form("form"), st.container(horizontal=True):
        st.text_input("Some text")
        if st.form_submit_button("Run for ever"):
            while True:
                time.sleep(0.1)
                st.session_state.get("a chance to be stopped")
    st.markdown("The end")

pages = [st.Page(page, url_path=path) for path in ("first", "second")]
st.navigation({"A heading": pages}).run()
"""

_NOTE_WHAT_APPEARS = """(selectors) => {
  window.missing = new Set(selectors);
  const look = () => missing.forEach((one) => document.querySelector(one) && missing.delete(one));
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document, changes);
  look();
}"""


def selectors():
    """Read from the files themselves, so that a new one is checked too."""
    files = [*ROOT.glob("assets/*/*.css"), *ROOT.glob("assets/*/*.js")]
    found = {hook for file in files for hook in _HOOK.findall(file.read_text(encoding="utf-8"))}
    return [f'[{name}="{value}"]' for name, value in sorted(found) if value not in BY_DATE]


def test_streamlit_s_page_has_every_hook_that_we_use(page, tmp_path):
    (tmp_path / "probe.py").write_text(PROBE, encoding="utf-8")
    with Server(streamlit_run(tmp_path / "probe.py")) as server:
        page.goto(f"{server.url}/second")
        app = page.get_by_test_id("stApp")
        page.get_by_text("The end").wait_for()
        expect(app, "onReconnect").to_have_attribute("data-test-connection-state", "CONNECTED")
        expect(app, "isRunning").to_have_attribute("data-test-script-state", "notRunning")
        page.evaluate(_NOTE_WHAT_APPEARS, [*selectors(), ".katex-display"])

        expect(app, "shareTheme").to_have_css("color-scheme", "light")
        page.get_by_test_id("stMainMenu").get_by_role("button").click()
        page.get_by_role("menuitemradio", name="Dark").click()
        expect(app, "shareTheme").to_have_css("color-scheme", "dark")
        assert "stActiveTheme-/second-v2" in page.evaluate("Object.keys(localStorage)")
        page.keyboard.press("Escape")

        page.locator("[data-testid=stSidebarCollapseButton] button").dispatch_event("click")
        page.get_by_label("Some text").fill("typed")
        page.get_by_role("button", name="Run for ever").click()
        expect(app, "isRunning").to_have_attribute("data-test-script-state", "running")
        with suppress(TimeoutError):
            page.wait_for_function("!missing.size", timeout=20_000)
        assert page.evaluate("[...missing]") == []

    scripts = Path(streamlit.__file__).parent.glob("static/static/js/*.js")
    code = "".join(script.read_text(encoding="utf-8") for script in scripts)
    assert [name for name in sorted(BY_DATE) if name not in code] == []
