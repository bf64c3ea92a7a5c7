"""Answering a page's questions as a learner does."""

from playwright.sync_api import expect


def question(page, key=""):
    """A question, by the key that its answers are saved under, or else the page's first."""
    return page.locator(f'[class*="st-key-question-{key.replace("/", "-")}"]').first


def choose(page, option):
    question(page).get_by_text(option, exact=True).click()
    question(page).locator("[data-testid=stFormSubmitButton] button").click()


def enter(page, number, key=""):
    question(page, key).get_by_role("textbox").fill(number)
    question(page, key).get_by_role("textbox").press("Enter")


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def menu(page, label):
    page.get_by_test_id("stSidebarNav").get_by_text(label, exact=True).click()


def saved(page, key):
    """Wait until the browser has stored an entry, and return it."""
    return page.wait_for_function("key => localStorage['mselab/1/' + key]", arg=key).json_value()


def expect_saved(page, key, text):
    page.wait_for_function(
        "([key, text]) => localStorage['mselab/1/' + key] === text", arg=[key, text]
    )
