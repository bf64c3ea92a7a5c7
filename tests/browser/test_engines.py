"""A short journey in WebKit, which every iPhone uses, and in Firefox: a lesson, and then a vote."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from rooms import codes
from tests.client import Client

HANDLE = '[role=slider][aria-label="Predicted, House 5"]'


def program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"no {names[0]} on PATH")
    return found


@contextmanager
def webkit():
    driver, screen = program("WebKitWebDriver"), program("Xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser")))
    options.add_argument("--automation")
    command = [screen, "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(driver, env=env)
            with webdriver.WebKitGTK(options=options, service=service) as page:
                yield page
        finally:
            display.terminate()


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_drag_an_answer_a_reload_and_a_vote(engine, server):
    with engine() as page, Client(server.url) as teacher:
        wait = WebDriverWait(page, 60, 0.1, [StaleElementReferenceException]).until

        def find(selector):
            return wait(lambda _: page.find_element("css selector", selector))

        def sees(text):
            wait(lambda _: text in page.execute_script("return document.body.innerText"))

        page.set_window_size(1366, 860)
        page.get(f"{server.url}/mse?step=residual")
        find(".b-chart[data-state=rest]")
        drag = ActionChains(page, 50).click_and_hold(find(HANDLE))
        drag.move_by_offset(0, -100).move_by_offset(0, -150).release().perform()
        sees("Try it again")
        assert float(find(HANDLE).get_attribute("aria-valuenow")) > 500

        page.get(f"{server.url}/mse?ask=claim")
        find(".st-key-words input").send_keys("800", Keys.ENTER)
        sees("Right. You answered: 800")
        wait(lambda _: page.execute_script("return localStorage['mselab/1/answer/mse/claim']"))
        page.refresh()
        sees("Right. You answered: 800")
        assert find("[data-metric=mse]").get_attribute("data-value") == "800"

        teacher.open("mse?present=1&ask=double").click("Start a live class")
        code = codes.code_of(teacher.entries["room/teacher"].split()[1])
        page.get(f"{server.url}/join?room={code}")
        find("[role=radiogroup] label").click()
        sees("You answered: It grows by 50.")
        teacher.until('data-answered="1"')
