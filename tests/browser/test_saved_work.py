"""Saved work under random runs of what learners do, with the real Python and the real JavaScript.

Two frames of one page stand in for two tabs, and the test carries the messages, or drops them.
"""

import json

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run

from app import catalogue
from app.browser import Browser
from board.assets import ASSETS
from course import progress
from course.attempts import AGAIN
from course.hand_in import Work

RIGHT = {"answer/mse/small": "7", "answer/mse/claim": "800"}
TABS = st.sampled_from([0, 1])

_TAB = """<script type="module">
import render from "./page/main.js";
render({ setStateValue: (_, report) => (window.report = report) });
// Another tab's change makes the page report at once, where it would otherwise wait a moment.
window.ask = (data) => {
    render({ data });
    dispatchEvent(new StorageEvent("storage"));
    return window.report;
};
</script>"""
_STORED = """Object.fromEntries(Object.entries(localStorage)
    .filter(([key]) => key.startsWith("mselab/1/answer"))
    .map(([key, text]) => [key.slice(9), JSON.parse(text)]))"""


def serve(route):
    path = route.request.url.partition("/tabs/")[2]
    if path.endswith(".js"):
        return route.fulfill(path=str(ASSETS / path))
    body = _TAB if path else '<iframe src="mse"></iframe>' * 2
    return route.fulfill(body=body, content_type="text/html")


class SavedWork(RuleBasedStateMachine):
    def __init__(self, page):
        super().__init__()
        self.page, self.servers = page, [Browser(), Browser()]
        self.files, self.last, self.learner = [], None, 0
        self.start_over(0)

    def request(self, tab):
        return self.servers[tab].request() | {"paths": ["mse"]}

    def exchange(self, tab):
        """Pass messages to and fro until the tab and its server agree."""
        server = self.servers[tab]
        for _ in range(5):
            report = self.page.evaluate(
                "([i, data]) => frames[i].ask(data)", [tab, self.request(tab)]
            )
            server.hear(report)
            server.arrive("mse", "")
            if not server.storage.changes():
                return
        raise AssertionError("A change was never stored.")

    def reconnect(self, tab):
        self.servers[tab] = Browser()
        self.page.wait_for_function("i => frames[i].ask && !frames[i].old", arg=tab, polling=5)
        self.servers[tab].hear(self.page.evaluate("i => frames[i].report", tab))
        self.servers[tab].arrive("mse", "")
        self.exchange(tab)

    def respond(self, tab, key, response):
        storage = self.servers[tab].storage
        storage.respond(
            key, progress.attempts_at(catalogue.course(), storage.entries, key), response
        )
        self.given.add((key, response))

    @rule(tab=TABS, key=st.sampled_from(list(RIGHT)), kind=st.integers(0, 3), heard=st.booleans())
    def answer(self, tab, key, kind, heard):
        """An answer that is not heard waits on the server, as while a phone sleeps."""
        response = [RIGHT[key], f"{self.learner}001", f"{self.learner}002", AGAIN][kind]
        self.respond(tab, key, response)
        self.last = None
        if heard:
            self.exchange(tab)
            self.last = tab, key, response
            assert response != RIGHT[key] or response in self.page.evaluate(_STORED)[key]

    @precondition(lambda self: self.last)
    @rule()
    def repeat(self):
        before = self.page.evaluate(_STORED)
        self.respond(*self.last)
        self.exchange(self.last[0])
        assert self.page.evaluate(_STORED) == before

    @rule(tab=TABS)
    def reload(self, tab):
        self.page.evaluate("i => { frames[i].old = true; frames[i].location.reload(); }", tab)
        self.reconnect(tab)

    @rule(tab=TABS)
    def lose_the_session(self, tab):
        self.reconnect(tab)

    @rule(tab=TABS)
    def download(self, tab):
        self.exchange(tab)
        self.files.append(Work.saved("A", self.servers[tab].storage.entries))
        self.last = None

    @precondition(lambda self: self.files)
    @rule(tab=TABS, data=st.data())
    def restore(self, tab, data):
        work, storage = data.draw(st.sampled_from(self.files)), self.servers[tab].storage
        for key, edit in work.restore(catalogue.course(), storage.entries).items():
            storage.edit(key, edit)
        self.exchange(tab)
        self.last = None
        self.given |= {(key, one) for key, given in work.answers.items() for one in given}
        self.note(work.answers)

    @rule(tab=TABS)
    def start_over(self, tab):
        """The other tab's waiting answers arrive just afterwards, before it can reload."""
        self.servers[tab].start_over()
        self.page.evaluate(
            "asks => asks.forEach(([i, data]) => { frames[i].old = true; frames[i].ask(data); })",
            [[i, self.request(i)] for i in (tab, 1 - tab)],
        )
        self.given, self.solved, self.missed, self.last = set(), set(), set(), None
        self.learner += 1
        for each in (0, 1):
            self.reconnect(each)

    def note(self, answers):
        self.solved |= {key for key, given in answers.items() if RIGHT[key] in given}
        self.missed |= {key for key, given in answers.items() if given and given[0] != RIGHT[key]}

    @invariant()
    def nothing_solved_is_lost_and_nothing_cleared_returns(self):
        stored = self.page.evaluate(_STORED)
        self.note(stored)
        assert all(RIGHT[key] in stored[key] for key in self.solved)
        assert all(stored[key][0] != RIGHT[key] for key in self.missed)
        assert {(key, one) for key in stored for one in stored[key]} <= self.given, json.dumps(
            stored
        )


def test_nothing_solved_is_lost_and_nothing_cleared_returns(page):
    page.route("**/tabs/**", serve)
    page.goto("/tabs/")
    run(lambda: SavedWork(page), settings=settings(max_examples=10, stateful_step_count=25))
