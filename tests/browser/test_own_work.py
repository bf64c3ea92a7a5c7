"""A learner's work: saved by an earlier release, downloaded, restored and cleared."""

import json

from playwright.sync_api import expect

from tests.browser.answering import button, enter, expect_saved, menu, question, saved, sees
from tests.browser.driving import expect_metric, explore, open_board, type_in
from tests.harness import ROOT

LAST = "Predicted, House 5"


def download(page, name):
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as saving:
        button(page, "Download my work").click()
    return saving.value


def restore(page, content):
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def test_progress_saved_by_version_1_opens(page):
    stored = (ROOT / "tests/data/version-1/storage.json").read_text(encoding="utf-8")
    page.context.add_init_script(f"if (!localStorage.length) Object.assign(localStorage, {stored})")
    open_board(page, "/")
    sees(page, "3 of 5 questions done")
    sees(page, "Revisit: Can we just add them up?")
    expect_metric(explore(page, "mse"), 2300)
    page.get_by_role("link", name="Guided").click()
    page.get_by_role("link", name="Step 3").click()
    sees(page, "You predicted: It doubles.")
    menu(page, "Practice")
    sees(page, "Right first time: 1 of 1")
    expect(question(page, "practice/rmse/1")).to_contain_text("Right. You answered: 3.5707")


def test_a_lesson_ends_with_the_file_which_has_the_latest_name_and_never_none(page):
    page.add_init_script("StorageManager.prototype.persist = async () => (window.asked = true)")
    enter(open_board(page, "/mse?ask=small"), "7")
    page.wait_for_function("window.asked")
    page.get_by_role("link", name="Step 9").click()
    page.get_by_text("Save my work").click()
    sees(page, "seven days")
    button(page, "Download my work").click()
    sees(page, "Type your name first")
    for name, file_name in [("Ana", "mse-lab-Ana.json"), (" Ann <b> ", "mse-lab-Ann-b.json")]:
        file = download(page, name)
        work = json.loads(file.path().read_bytes())
        assert (file.suggested_filename, work["name"]) == (file_name, name.strip())
        assert work["answers"] == {"answer/mse/small": ["7"]}


def test_restoring_neither_unsolves_a_question_nor_improves_a_first_try(page):
    enter(open_board(page, "/mse?ask=claim"), "700")
    sees(page, "Trusted the claim")
    menu(page, "Home")
    earlier = download(page, "Ana").path().read_bytes()
    page.get_by_text("Continue: 1 · Mean squared error").click()
    enter(page, "800")
    expect_saved(page, "answer/mse/claim", '["700", "800"]')
    menu(page, "Home")
    restore(page, b" " * 4_000_000)
    sees(page, "larger than 2 MB")
    for content in (earlier, earlier.replace(b'"700"', b'"800"')):
        restore(page, b"{")
        sees(page, "not a hand-in file")
        restore(page, content)
        sees(page, "Your work is restored")
    sees(page, "Revisit: Work one out yourself")
    page.get_by_text("Continue: 1 · Mean squared error").click()
    expect(question(page)).to_contain_text("Right. You answered: 800")
    assert saved(page, "answer/mse/claim") == '["700", "800"]'


def test_nothing_comes_back_after_start_over_until_the_file_is_restored(page):
    enter(open_board(page, "/mse?ask=small"), "7")
    sees(page, "Right.")
    type_in(explore(page, "mse"), LAST, "400")
    answered = open_board(page.context.new_page(), "/mse?ask=small")
    board = open_board(page.context.new_page(), "/mse?explore=1")
    button(board, "Present").click()
    expect(button(board, "Stop presenting")).to_be_visible()
    expect_metric(board, 2300)
    menu(page, "Home")
    work = download(page, "Ana").path().read_bytes()
    button(page, "Start over").click()
    with page.expect_event("load"):
        button(page, "Clear everything").click()

    expect(page.get_by_label("Your name")).to_have_value("")
    expect(question(answered).get_by_role("textbox")).to_have_value("")
    expect(board.locator('[data-board^="step/mse"]')).to_be_visible()
    expect_metric(explore(board, "mse"), 800)
    with page.expect_event("load"):
        page.go_back()
    expect_metric(explore(open_board(page, page.url), "mse"), 800)
    assert not [text for text in page.evaluate("Object.values(localStorage)") if "410_400" in text]

    menu(page, "Home")
    restore(page, work)
    expect(question(answered)).to_contain_text("Right. You answered: 7")
    expect_metric(explore(page, "mse"), 2300)
