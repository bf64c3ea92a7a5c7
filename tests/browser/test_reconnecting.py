"""The first action counts after the server has lost the session, as it does after a long pause."""

import re

from playwright.sync_api import expect

from tests.browser.answering import button, enter, expect_saved, question, sees
from tests.browser.driving import open_board, settled
from tests.harness import Server

# Holds back the page's own report on reconnecting, so that the action is the first thing heard.
_NO_WARNING = """const observe = MutationObserver.prototype.observe;
MutationObserver.prototype.observe = function (target, options) {
    if (!options.attributeFilter?.includes("data-test-connection-state")) {
        observe.call(this, target, options);
    }
};"""


def test_the_first_action_after_a_restart_counts_on_every_kind_of_page(visitor):
    with Server() as server:
        tabs = {}
        for name, address in {
            "check": "/mse?step=one-miss",
            "next": "/mse",
            "present": "/mse?present=1",
            "practice": "/practice",
            "share": "/mse?explore=1",
            "home": "/",
        }.items():
            tabs[name] = visitor(base_url=server.url)
            if name != "home":
                tabs[name].add_init_script(_NO_WARNING)
            tabs[name].goto(address)
        button(tabs["check"], "Next").click()
        enter(tabs["check"], "21")
        sees(tabs["check"], "Forgot to divide")
        button(tabs["next"], "Next").click()
        expect(tabs["next"]).to_have_url("/mse?step=adding")
        for address in ("ask=sign&reveal=1", "ask=cancel"):
            settled(open_board(tabs["present"], tabs["present"].url))
            tabs["present"].keyboard.press("PageDown")
            expect(tabs["present"]).to_have_url(re.compile(f"{address}$"))
        prompt = question(tabs["practice"]).locator("p").first.inner_text()
        button(tabs["home"], "Start over").click()
        for tab in tabs.values():
            tab.wait_for_timeout(200)
            settled(tab)

        server.kill()
        for tab in tabs.values():
            tab.locator(
                "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])"
            ).wait_for()
        server.start()
        for tab in tabs.values():
            tab.locator("[data-test-connection-state=CONNECTED]").wait_for(timeout=90_000)

        enter(tabs["check"], "7")
        sees(tabs["check"], "Right. You answered: 7")
        expect_saved(tabs["check"], "answer/mse/small", '["21", "7"]')
        button(tabs["next"], "Next").click()
        sees(tabs["next"], "Step 3 of 9")
        tabs["present"].keyboard.press("PageDown")
        sees(tabs["present"], "They may still be huge")
        button(tabs["practice"], "Show the solution").click()
        sees(tabs["practice"], "The answer is")
        expect(question(tabs["practice"])).to_contain_text(prompt)
        button(tabs["share"], "Share").click()
        sees(tabs["share"], f"{server.url}/mse?view=0")
        with tabs["home"].expect_event("load"):  # the panel that was open still works
            button(tabs["home"], "Clear everything").click()
        assert "Traceback" not in server.output
