"""A teacher and several phones in a live class, as each of them sees it."""

import csv
import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from course.activity import Activity, ChosenStep, OwnChoice, encode
from tests.browser import hosts
from tests.browser.answering import button, enter, expect_saved, saved, sees
from tests.browser.conftest import visitors
from tests.browser.driving import PHONE, at_rest, drag, metric, open_board
from tests.browser.live import (
    PROJECTOR,
    click,
    expect_answered,
    expect_bars,
    join,
    nickname,
    send,
    start_class,
    status,
    tap,
)
from tests.harness import Server, streamlit_run
from tests.postgres import postgres

ADD, TWICE, FOUR = "It grows by 50.", "It doubles.", "It gets four times as big."
DOUBLE = "/mse?present=1&ask=double"


def frames(page):
    """All that the server sends a page from now on."""
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", received.append))
    return received


def test_a_class_votes_twice_types_a_number_races_and_ends(visitor, server):
    teacher, ann, loaded = visitor(**PROJECTOR), visitor(**PHONE), []
    code = start_class(teacher, DOUBLE)
    link = teacher.get_by_alt_text("QR code of the link").get_attribute("data-link")
    assert link == f"{server.url}/join?room={code}"
    ann.on("requestfinished", lambda request: loaded.append(request))
    heard = frames(ann)
    ann.goto(link)
    tap(ann, ADD)
    assert not [one for one in loaded if "plotly.min" in one.url]
    assert sum(one.sizes()["responseBodySize"] for one in loaded) < 1.4e6
    bob = visitor(**PHONE)
    bob.goto("/join")
    for typed, answer in (("OO00", "not a class code"), ("CCC CCC", "No class has that code")):
        bob.get_by_role("textbox").fill(typed)
        button(bob, "Join").click()
        sees(bob, answer)
    bob.get_by_role("textbox").fill(f" {code.lower()} ")
    button(bob, "Join").click()
    tap(bob, TWICE)

    # A change of mind, a reload and a second tab are still one learner with one vote.
    names = [nickname(ann), nickname(bob)]
    tap(ann, FOUR)
    ann.reload()
    second = ann.context.new_page()
    second.goto(link)
    expect(second.get_by_role("radio").nth(2)).to_be_checked()
    for tab, other, option, id in ((second, ann, ADD, "add"), (ann, second, TWICE, "twice")):
        tap(tab, option)
        expect(other.get_by_role("radio", name=option)).to_be_checked()
        expect_saved(ann, "answer/mse/double", f'["{id}"]')
    assert [nickname(ann), nickname(second)] == [names[0]] * 2 != names
    second.close()
    expect_answered(teacher, 2)
    click(teacher, "Show the picture")
    click(teacher, "Close voting")
    expect(ann.get_by_role("radio").first).to_be_disabled()
    expect_bars(teacher, [])
    click(teacher, "Show results")
    expect_bars(teacher, [0, 2, 0])
    assert "✓" not in teacher.inner_text(".st-key-words")

    click(teacher, "Vote again", "PageUp")
    expect_answered(teacher, 0)
    cat = join(visitor, code)
    for phone, option in ((ann, FOUR), (bob, TWICE), (cat, FOUR)):
        sees(phone, "Vote again.")
        tap(phone, option)
    teacher.reload()
    expect_answered(teacher, 3)
    click(teacher, "Close voting")
    click(teacher, "Show results")
    expect_bars(teacher, [0, 0, 2, 1, 0, 2])
    assert b"big residuals count heavily" not in b"".join(heard)
    click(teacher, "Reveal")
    sees(ann, "Right. You predicted")
    sees(bob, "The height doubles, but so does the width.")
    click(teacher, "Next")
    sees(cat, "Move the slider all the way to the right.")

    open_board(teacher, "/mse?present=1&ask=claim")
    send(ann, "eight")
    expect(ann.get_by_role("alert")).to_be_visible()
    for phone, number in ((ann, "700"), (ann, "800"), (bob, "4 000"), (cat, "4000")):
        send(phone, number)
        expect(status(phone)).to_contain_text(f"You answered: {int(number.replace(' ', '')):,}")
    expect_answered(teacher, 3)
    for label in ("Close voting", "Show results", "Reveal"):
        click(teacher, label)
    expect(teacher.locator(".st-key-votes")).to_have_text(
        re.compile(r"4,000\sForgot to divide\s*2\s*✓ 800\sRight\s*1")
    )
    sees(bob, "That is the sum of the squares.")
    expect_saved(ann, "answer/mse/claim", '["800"]')

    open_board(teacher, "/least-squares?present=1&ask=close")
    scores = {}
    for count, (phone, down) in enumerate(((bob, 15), (cat, 90), (ann, 45)), 1):
        phone.locator('[data-board*="/close/"]').wait_for()
        drag(at_rest(phone), "Right end of the line", up=-down)
        scores[nickname(phone)] = metric(phone)
        expect(teacher.locator(".b-crowd")).to_have_attribute("data-boards", str(count))
    click(teacher, "Show the best five")
    drag(bob, "Right end of the line", up=-15)
    scores[nickname(bob)] = metric(bob)
    ranked = [f"{name}{scores[name]:.4g}" for name in sorted(scores, key=scores.get)]
    expect(teacher.locator(".best tbody tr")).to_have_text(ranked)
    click(teacher, "Close and show the average")
    sees(teacher, f"everyone's own MSE is {sum(scores.values()) / 3:.4g}.")
    expect(status(ann)).to_contain_text("Voting is closed.")

    secret = saved(teacher, "room/teacher").split()[1]
    assert secret not in teacher.url + teacher.content()
    assert not any(text.encode() in b"".join(heard) for text in (secret, names[1]))
    button(teacher, "Finish").click()
    expect(teacher.get_by_role("row", name="Forgot to divide")).to_contain_text("divide 2")
    with teacher.expect_download() as download:
        button(teacher, "Download every answer as CSV").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["Learner"] == names[0]]
    assert [(row["Answers given"], row["Right in the end"]) for row in rows[:2]] == [
        (f"{TWICE} | {FOUR}", "True"),
        ("800", "True"),
    ]
    button(teacher, "End the class").click()
    button(teacher, "End and delete").click()
    expect(button(teacher, "Start a live class")).to_be_visible()
    sees(ann, "This class has ended.")


def test_two_rooms_keep_apart_and_one_goes_at_its_own_pace(visitor):
    first, second = visitor(**PROJECTOR), visitor(**PROJECTOR)
    ann = join(visitor, start_class(first, DOUBLE))
    bob = join(visitor, start_class(second, "/mse?present=1&ask=claim"))
    tap(ann, FOUR)
    expect_answered(first, 1)
    expect_answered(second, 0)

    button(second, "Own pace").click()
    expect(button(bob, "Check")).to_be_visible()
    enter(bob, "4000")
    sees(bob, "Not yet.")
    enter(bob, "800")
    sees(bob, "Right.")
    expect_saved(bob, "answer/mse/claim", '["4000", "800"]')
    button(bob, "Next").click()
    expect(second.locator(".pace b")).to_have_text([*"000000001"])
    bob.reload()
    sees(bob, "What you have learned")
    button(second, "Bring everyone here").click()
    expect(status(bob)).to_contain_text("You answered: 4,000")
    expect_answered(second, 1)
    button(second, "Finish").click()
    expect(second.get_by_role("row")).to_contain_text(["First mistake", "Forgot to divide"])

    # The plans open each step in a new tab, and the tab left behind must not pull the class back.
    later = open_board(first.context.new_page(), "/mse?present=1&ask=cancel")
    tap(ann, "Every prediction is right.")
    expect_answered(later, 1)
    sees(first, "The class is on another step")
    button(first, "Bring everyone here").click()
    expect(status(ann)).to_contain_text(FOUR)

    # An activity on another example, with a question of the teacher's own and no picture.
    own = OwnChoice("Is *this* text?", ("Yes <b>", "No"), 0)
    activity = Activity("Week 1", (own, ChosenStep("outliers", "mean")), example="crops")
    later.goto(f"/activity?present=1&a={encode(activity)}")
    tap(ann, "Yes <b>")
    for label in ("Close voting", "Show results", "Reveal"):
        click(later, label)
    expect_bars(later, [1, 0])
    sees(ann, "Right.")
    click(later, "Next")
    sees(ann, "One guess for every field")
    at_rest(ann).get_by_role("slider").first.press("ArrowDown")
    expect(later.locator(".b-crowd").first).to_have_attribute("data-boards", "1")
    button(later, "Finish").click()
    expect(later.get_by_role("row", name="One guess for every field")).to_be_visible()
    ann.goto("/")
    ann.get_by_role("link", name="Week 1").click()
    sees(ann, "Right. You answered: Yes <b>")


def reconnected(*pages):
    for page in pages:
        page.locator("[data-test-connection-state=CONNECTED]").wait_for(timeout=90_000)
        expect(page.get_by_role("dialog")).to_have_count(0)


def stop(server, *pages):
    server.kill()
    for page in pages:
        page.locator(
            "[data-test-connection-state]:not([data-test-connection-state=CONNECTED])"
        ).wait_for()


def test_a_class_outlives_a_restart_and_starts_again_after_a_wiped_disk(browser):
    with Server(streamlit_run("streamlit_app.py")) as server, visitors(browser, server) as visitor:
        teacher = open_board(visitor(**PROJECTOR), DOUBLE)
        assert not server.rooms.parent.exists()
        code = start_class(teacher, DOUBLE)
        ann, bob = join(visitor, code), join(visitor, code)
        name = nickname(ann)
        tap(ann, TWICE)
        stop(server, teacher, ann, bob)
        server.start()
        reconnected(teacher, ann, bob)
        tap(bob, FOUR)
        expect_answered(teacher, 2)
        assert nickname(ann) == name
        click(teacher, "Close voting")
        expect(status(ann)).to_contain_text(f"Voting is closed. You answered: {TWICE}")
        click(teacher, "Show results")
        expect_bars(teacher, [0, 1, 1])

        stop(server, teacher, ann, bob)
        shutil.rmtree(server.rooms.parent)
        server.start()
        reconnected(teacher, ann, bob)
        sees(teacher, "The server has lost your class")
        sees(ann, "The server has lost this class")
        button(teacher, "Start a live class").click()
        sees(ann, "You have not answered yet.")
        tap(ann, ADD)
        expect_answered(teacher, 1)
        expect_saved(bob, "answer/mse/double", '["four"]')


@pytest.fixture
def replicas(tmp_path):
    with postgres() as url, ExitStack() as stack:
        both = [stack.enter_context(Server(env={"MSELAB_DATABASE_URL": url})) for _ in range(2)]
        yield *both, stack.enter_context(hosts.nginx(tmp_path, *both))


def test_a_class_goes_on_when_one_of_two_replicas_stops_mid_vote(browser, replicas):
    doomed, other, proxy = replicas
    with visitors(browser, proxy) as visitor:
        # The proxy picks a replica by a cookie. With the other one down, it must pick this one.
        other.kill()
        teacher = visitor(**PROJECTOR)
        code = start_class(teacher, DOUBLE)
        ann, bob = join(visitor, code), join(visitor, code)
        other.start()
        cat = join(visitor, code, base_url=other.url)
        tap(ann, TWICE)
        tap(cat, ADD)
        expect_answered(teacher, 2)
        doomed.kill()
        tap(cat, FOUR)
        sees(teacher, "Close voting")  # a new session, which does not show the QR code
        reconnected(teacher, ann, bob)
        tap(bob, FOUR)
        expect_answered(teacher, 3)
        click(teacher, "Close voting")
        click(teacher, "Show results")
        expect_bars(teacher, [0, 1, 2])
        click(teacher, "Reveal")
        sees(ann, "Not quite.")
        sees(cat, "Right.")
    assert "Traceback" not in doomed.output + other.output
