"""Questions, progress, practice, presenting and handing in, from end to end."""

import json
import re

import pytest
from playwright.sync_api import expect

from lessons.adjusted_r_squared import ladder
from tests.browser.answering import choose, enter, form, menu, saved, sees
from tests.browser.driving import expect_metric, handle, open_board, press, type_in
from tests.harness import ROOT, Server

FROZEN = ROOT / "tests/data/version-1"
SMALL, CLAIM = "answer/mse/small", "answer/mse/claim"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_lesson_is_worked_handed_in_restored_and_summarised(visitor, tmp_path):
    page = open_board(visitor(), "/mse")
    expect(page.get_by_text("four times as big")).to_have_count(1)  # the option, and no answer
    choose(page, "answer/mse/double", "It doubles.")
    page.get_by_text("Was my prediction right?").click()
    sees(page, "so does the width")
    expect(form(page, "answer/mse/double").get_by_role("radio").first).to_be_disabled()
    choose(page, "answer/mse/cancel", "Its misses above and below balance out.")
    sees(page, "Squaring is what stops them")
    enter(page, SMALL, "abc")
    sees(page, "Type one number")
    enter(page, SMALL, "21")
    sees(page, "Forgot to divide")
    enter(page, SMALL, "7,0")
    sees(page, "Divided by 3, that is 7")
    type_in(page, "Predicted, House 5", "400")
    sees(page, "takes the MSE from 800 to 2,300")
    enter(page, CLAIM, "800")  # the board now says 2,300, and the question has not changed
    sees(page, "Divided by 5, that is 800")
    page.get_by_text("In code: R, Python").click()
    sees(page, "predicted <- c(320, 180, 190, 410, 400)")

    menu(page, "Home")
    sees(page, "✓ Done · Revisit check 2")
    page.get_by_label("Your name").fill("<b>=1+1 ![](x)")
    button(page, "Make my file").click()
    with page.expect_download() as download:
        button(page, "Download my work").click()
    download.value.save_as(tmp_path / "mine.json")

    button(page, "Start over").click()
    button(page, "Clear everything").click()
    sees(page, "Start with lesson 1")
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.startsWith('mselab'))")
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.json")
    sees(page, "✓ Done · Revisit check 2")
    menu(page, "1 · Mean squared error")
    expect_metric(page, 2300)

    (tmp_path / "notes.txt").write_text("not work")
    menu(page, "Teach")
    page.get_by_role("tab", name="Hand-ins").click()
    files = [tmp_path / "mine.json", tmp_path / "notes.txt", FROZEN / "hand-in.json"]
    page.locator("input[type=file]").set_input_files(files)
    sees(page, "notes.txt was left out")
    learners = page.get_by_role("region", name="By learner").locator("tbody tr")
    expect(learners).to_have_count(2)
    expect(learners.first.locator("td")).to_have_text(
        ["<b>=1+1 ![](x)", "mine.json", "1", "3 of 4", "4 of 4", "0 of 0"]
    )
    with page.expect_download() as download:
        button(page, "Download every answer as CSV").click()
    assert "Forgot to divide" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_button_can_reach_the_goal_in_hand(page):
    open_board(page, "/adjusted-r-squared")
    button(page, "Set up the board").click()
    expect(page).to_have_url(re.compile("kind=1"))
    quiet = next(p for p in range(2, 11) if ladder(1, 1)["ts"][p - 1] < 1)
    handle(page, "Predictors, p").fill(str(quiet))
    for _ in range(next(s for s in range(2, 50) if ladder(1, s)["ts"][quiet - 1] > 1) - 1):
        press(page, "New noise")
    expect(page.locator(".b-banner")).to_contain_text("Goal reached")


def test_progress_saved_by_version_1_opens(page):
    stored = (FROZEN / "storage.json").read_text(encoding="utf-8")
    page.context.add_init_script(f"if (!localStorage.length) Object.assign(localStorage, {stored})")
    open_board(page, "/")
    sees(page, "3 of 5 questions done · Revisit check 1")
    menu(page, "1 · Mean squared error")
    expect_metric(page, 2300)
    page.get_by_text("Was my prediction right?").click()
    sees(page, "You predicted: It doubles.")
    menu(page, "Practice")
    sees(page, "Right first time: 1 of 1")
    expect(form(page, "practice/rmse/1")).to_be_visible()


def test_answers_survive_two_tabs_and_a_restart(visitor):
    with Server() as server:
        one = open_board(visitor(base_url=server.url), "/mse")
        two = open_board(one.context.new_page(), "/mse")
        enter(one, SMALL, "7")
        enter(two, CLAIM, "800")
        sees(one, "Divided by 5, that is 800")
        sees(two, "Divided by 3, that is 7")
        two.close()
        server.kill()
        server.start()
        open_board(one, "/mse")
        sees(one, "Divided by 5, that is 800")
        assert saved(one, SMALL) == '["7"]'


def test_practice_alone_and_as_a_class(visitor):
    page = visitor()
    page.goto("/practice")
    button(page, "Show the solution").click()
    sees(page, "The answer is")
    sees(page, "Right first time: 0 of 1")
    button(page, "Next problem").click()
    expect(form(page, saved(page, "place/practice"))).to_be_visible()
    page.get_by_text("Make one set for a whole class").click()
    button(page, "Share").click()
    link = page.get_by_role("dialog").locator("code").first.inner_text()
    assert re.search(r"/practice\?set=\d+&v=1$", link)
    learner = visitor()
    learner.goto(link)
    problems = page.locator("[data-testid=stForm] label").all_inner_texts()
    assert len(problems) == 8
    expect(learner.locator("[data-testid=stForm] label")).to_have_text(problems)


def test_share_gives_the_exact_board_and_no_answers(page):
    open_board(page, "/mse")
    enter(page, SMALL, "7")
    saved(page, SMALL)
    type_in(page, "Predicted, House 5", "400.123456789012")
    button(page, "Share").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("code").first).to_have_text(page.url)
    assert page.url.endswith("predicted=320_180_190_410_400.123456789012&v=1")
    expect(dialog.get_by_alt_text("QR code of the link")).to_be_visible()
    expect(dialog.locator("code").last).to_contain_text("<iframe")
    long = "_".join(["1.23456789"] * 100)
    open_board(page, f"/mse?actual={long}&predicted={long}&v=1")
    button(page, "Share").click()
    sees(page, "too long for a QR code")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)], ids=str)
def test_presenting_steps_by_clicker_and_fits_the_screen(visitor, size):
    page = visitor(viewport=dict(zip(("width", "height"), size, strict=True)))
    open_board(page, "/mse")
    button(page, "Present").click()
    expect(page).to_have_url(re.compile("present=1&ask=double"))
    answer = page.get_by_text("so big misses count heavily")
    expect(answer).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(answer).to_be_in_viewport(ratio=1)
    expect(button(page, "Stop presenting")).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("ask=cancel"))
    page.reload()
    sees(page, "question 2 of 5")
    assert "answer/" not in json.dumps(page.evaluate("Object.keys(localStorage)"))
