"""Every step of every lesson, in a browser: on a laptop by keyboard, and on a phone by touch."""

import pytest

from app import catalogue
from tests.browser.answering import sees
from tests.browser.driving import PHONE, go_to, open_board
from tests.browser.walking import walk

LESSONS = catalogue.course().lessons


@pytest.fixture(scope="module", params=["laptop", "phone"])
def device(request, regular):
    touch = request.param == "phone"
    return open_board(regular(reduced_motion="reduce", **PHONE if touch else {}), "/"), touch


@pytest.mark.parametrize("path", LESSONS)
def test_each_step_fits_the_screen_and_can_be_finished(device, path):
    page, touch = device
    assert not walk(go_to(page, path), LESSONS[path], touch)
    page.locator("[data-testid=stSidebarNav] a").first.dispatch_event("click")
    sees(page.locator(f".st-key-card-{path}"), "✓ Done")
