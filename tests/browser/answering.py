"""Answering a page's questions as a learner does."""

from playwright.sync_api import expect


def form(page, key):
    """A question, by the key that its answers are saved under."""
    return page.locator(f"[data-testid=stForm]:has(.st-key-{key.replace('/', '-')})")


def choose(page, key, option):
    form(page, key).get_by_text(option, exact=True).click()
    form(page, key).locator("[data-testid=stFormSubmitButton] button").click()


def enter(page, key, number):
    form(page, key).get_by_role("textbox").fill(number)
    form(page, key).get_by_role("textbox").press("Enter")


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def menu(page, label):
    page.get_by_test_id("stSidebarNav").get_by_text(label, exact=True).click()


def saved(page, key):
    """Wait until the browser has stored an entry, and return it."""
    return page.wait_for_function("key => localStorage['mselab/1/' + key]", arg=key).json_value()
