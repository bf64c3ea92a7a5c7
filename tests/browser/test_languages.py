"""Visitors who read Spanish or Chinese."""

import re

import pytest
from playwright.sync_api import expect

from app import catalogue
from board.language import speaking
from tests.browser.answering import button, enter, expect_saved, sees
from tests.browser.driving import PHONE, cell, go_to, open_board, readout, type_in
from tests.browser.live import PROJECTOR, click, expect_bars, join, start_class, status
from tests.browser.walking import walk

CHINESE = re.compile("[\u4e00-\u9fff]")


def switch(page, language):
    page.get_by_test_id("stSidebar").get_by_role("combobox").click()
    page.get_by_role("option", name=language).click()


def speaks(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_the_browser_a_link_and_the_menu_each_set_the_language_of_one_visitor(visitor, server):
    ana, li, asked = visitor(locale="es-MX"), visitor(locale="es-MX"), []
    li.on("request", lambda request: asked.append(request.url))
    open_board(ana, "/mse?ask=claim")
    open_board(li, "/mse?ask=claim&lang=zh")
    expect(li).to_have_url("/mse?step=by-hand&ask=claim")
    enter(ana, "28,28")
    enter(li, "28.28")
    expect(ana.get_by_test_id("stAlert")).to_contain_text(re.compile("28,28.*raíz", re.S))
    expect(li.get_by_test_id("stAlert")).to_contain_text(re.compile("28.28.*平方根", re.S))
    for page in (ana, li):
        expect_saved(page, "answer/mse/claim", '["28.28"]')
    enter(ana, "1.000")
    expect(ana.locator(".complaint")).to_be_visible()
    expect_saved(ana, "answer/mse/claim", '["28.28"]')
    assert not [url for url in asked if url.startswith("http") and not url.startswith(server.url)]

    switch(li, "English")
    sees(li, "Took a square root")
    li.reload()
    sees(li, "Took a square root")
    speaks(li, "en")

    open_board(ana, "/mse?explore=1")
    type_in(ana, "Predicho, Casa 5", "450,5")
    expect(readout(ana)).to_contain_text("790,05")
    link = ana.url
    switch(ana, "中文")
    speaks(ana, "zh")
    expect(readout(ana)).to_contain_text("790.05")
    expect(cell(ana, "预测值, 房子 5")).to_have_value("450.5")
    assert ana.url == link
    ana.goto("/your-data")
    expect(ana.get_by_role("heading", name="Your data")).to_be_visible()
    expect(ana.get_by_test_id("stSidebarNav")).to_contain_text(CHINESE)
    speaks(ana, "en")


def test_each_phone_in_a_class_has_its_own_language(visitor):
    teacher = visitor(**PROJECTOR)
    code = start_class(teacher, "/mse?present=1&ask=double")
    ana, li = (join(visitor, code, locale=locale) for locale in ("es-ES", "zh-CN"))
    for phone, option in ((ana, 2), (li, 1)):
        phone.get_by_role("radiogroup").locator("label").nth(option).tap()
        expect(status(phone)).to_contain_text("✓")
    for label in ("Show the picture", "Close voting", "Show results", "Reveal"):
        click(teacher, label)
    expect_bars(teacher, [0, 1, 1])
    expect(ana.get_by_test_id("stAlert")).to_contain_text("por cuatro")
    expect(li.get_by_test_id("stAlert")).to_contain_text(CHINESE)
    button(teacher, "Language").click()
    teacher.get_by_role("dialog").get_by_role("combobox").click()
    teacher.get_by_role("option", name="Español").click()
    expect(teacher.locator(".st-key-votes")).to_contain_text("por cuatro")


@pytest.mark.parametrize(("code", "touch"), [("es", False), ("zh", True)])
def test_a_lesson_fits_the_screen_and_can_be_finished(visitor, code, touch):
    page = open_board(visitor(reduced_motion="reduce", locale=code, **PHONE if touch else {}), "/")
    with speaking(code):
        assert not walk(go_to(page, "mse"), catalogue.course().lessons["mse"], touch)
