"""A teacher and some phones in a live class."""

from playwright.sync_api import expect

from .answering import button
from .driving import PHONE, open_board

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def start_class(teacher, address):
    """Returns the code, with the QR code still on the projector."""
    open_board(teacher, address)
    button(teacher, "Start a live class").click()
    return teacher.locator("[data-room-code]").get_attribute("data-room-code")


def join(visitor, code, **options):
    phone = visitor(**PHONE | options)
    phone.goto(f"/join?room={code}")
    nickname(phone)
    return phone


def nickname(phone):
    return phone.locator("[data-nickname]").inner_text().removeprefix("You are ")


def click(teacher, label, key="PageDown"):
    """Press the clicker, once its button says that it will do this."""
    name = "next" if key == "PageDown" else "back"
    expect(teacher.locator(f".st-key-step-{name} button:visible")).to_have_text(label)
    teacher.keyboard.press(key)


def tap(phone, option):
    expect(phone.get_by_role("radiogroup")).to_be_in_viewport(ratio=1)
    phone.get_by_role("radiogroup").get_by_text(option).tap()
    expect(status(phone)).to_contain_text("✓ Sent")
    expect(status(phone)).to_contain_text(option)


def send(phone, number):
    phone.get_by_role("textbox").fill(number)
    button(phone, "Send").tap()


def status(phone):
    return phone.locator(".st-key-words [data-testid=stMarkdown]").last


def expect_answered(teacher, count):
    expect(teacher.locator("[data-answered]")).to_have_attribute("data-answered", str(count))


def expect_bars(teacher, counts):
    """Row by row, and in each row round by round."""
    expect(teacher.locator(".st-key-votes .bars b")).to_have_text([str(one) for one in counts])
