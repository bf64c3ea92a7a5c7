"""What a question shows follows from its saved responses, whatever came before."""

import re

from playwright.sync_api import expect

from tests.browser.answering import button, choose, enter, expect_saved, menu, question, saved, sees
from tests.browser.driving import open_board, readout, settled

CLAIM, SMALL = "/mse?ask=claim", "/mse?ask=small"


def expect_right(page, answer):
    expect(question(page)).to_contain_text(f"Right. You answered: {answer}")
    expect(question(page).get_by_role("textbox")).to_have_count(0)
    expect(question(page)).not_to_contain_text("Not yet")


def test_wrong_and_then_right_shows_the_right_one_in_every_tab_and_after_a_reload(page):
    other = open_board(open_board(page, CLAIM).context.new_page(), CLAIM)
    question(other).get_by_role("textbox").fill("123")
    enter(page, "700")
    for tab in (page, other):
        expect(question(tab)).to_contain_text("Not yet. You answered: 700")
        expect(readout(tab)).to_have_text("MSE?")
    enter(page, "800")
    for tab in (page, other):
        expect_right(tab, 800)
        expect(readout(tab)).to_have_text("MSE800")
    page.reload()
    expect_right(page, 800)
    assert saved(page, "answer/mse/claim") == '["700", "800"]'


def test_a_double_click_is_one_try_and_nonsense_is_none(page):
    enter(open_board(page, SMALL), "![](x)")
    sees(page, "“![](x)” is not a number")
    question(page).get_by_role("textbox").fill("21")
    button(page, "Check").dblclick()
    sees(page, "Forgot to divide")
    button(page, "Check").click()
    settled(page)
    assert saved(page, "answer/mse/small") == '["21"]'
    expect(question(page)).not_to_contain_text(re.compile("The answer is|not a number"))
    question(page).get_by_role("textbox").fill("7,0")
    button(page, "Check").dblclick(delay=80)
    expect_right(page, 7)
    expect_saved(page, "answer/mse/small", '["21", "7"]')


def test_a_prediction_is_covered_until_it_is_locked_and_stays_locked(page):
    open_board(page, "/mse?ask=double")
    assert "10,000" not in page.locator(".st-key-lesson").inner_text()
    expect(page.get_by_role("slider")).to_have_count(0)
    button(page, "Lock in my prediction").click()
    sees(page, "Choose an answer first")
    choose(page, "It doubles.")
    sees(page, "so does the width")
    expect(page.get_by_role("slider")).to_have_count(1)
    page.goto("/mse?ask=double&again=1")
    sees(page, "You predicted: It doubles.")
    expect(question(page).get_by_role("radio")).to_have_count(0)


def test_revisit_opens_the_question_again_and_keeps_the_first_try(page):
    enter(open_board(page, SMALL), "21")
    sees(page, "Forgot to divide")
    enter(page, "7")
    expect_right(page, 7)
    menu(page, "Home")
    page.get_by_text("Revisit: Work one out yourself").click()
    expect(question(page).get_by_role("textbox")).to_have_value("")
    expect(readout(page)).to_have_text("MSE?")
    expect(page).to_have_url("/mse?step=by-hand")
    enter(page, "7")
    expect_right(page, 7)
    page.reload()
    expect_right(page, 7)
    assert saved(page, "answer/mse/small") == '["21", "7", "!", "7"]'
    menu(page, "Home")
    sees(page, "1 of 5 questions done")
    expect(page.get_by_text("Revisit")).to_have_count(0)


def test_practice_keeps_its_first_problem_its_answers_and_its_skill(page):
    page.goto("/practice")
    prompt = question(page).locator("p").first.inner_text()
    actual, predicted = (re.findall(r"\d+", half) for half in prompt.split("predictions"))
    squares = [(int(a) - int(p)) ** 2 for a, p in zip(actual, predicted, strict=True)]
    enter(page, "1000")
    sees(page, "Not yet. You answered: 1,000")
    enter(page, mse := f"{sum(squares) / len(squares):g}")
    expect_right(page, mse)
    expect_saved(page, saved(page, "place/practice"), f'["1000", "{mse}"]')
    page.reload()
    expect(question(page)).to_contain_text(prompt)
    expect_right(page, mse)

    page.get_by_role("combobox", name="Skill").click()
    page.get_by_role("option", name="4 · R²").click()
    sees(page, "What is R²?")
    expect_saved(page, "place/skill", "r-squared")
    page.reload()
    button(page, "Show the solution").click()
    sees(page, "The answer is")
    sees(page, "Right first time: 0 of 2")
    button(page, "Next problem").click()
    expect(question(page).get_by_role("textbox")).to_be_visible()
    sees(page, "What is R²?")


def test_a_percentage_is_a_right_r_squared(page):
    enter(open_board(page, "/r-squared?ask=by-hand"), "75%")
    expect_right(page, 0.75)


def test_a_class_set_is_the_same_for_everyone(visitor):
    page, learner = visitor(), visitor()
    page.goto("/practice")
    page.get_by_text("Make one set for a whole class").click()
    button(page, "Share").click()
    link = page.get_by_role("dialog").locator("code").first.inner_text()
    assert re.search(r"/practice\?set=\d+&v=1$", link)
    learner.goto(link)
    problems = page.locator("[data-testid=stForm] label").all_text_contents()
    assert len(problems) == 8
    expect(learner.locator("[data-testid=stForm] label")).to_have_text(problems)
