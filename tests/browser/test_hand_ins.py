"""A teacher drops a class's files on the Hand-ins tab."""

import csv
import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import visitors
from tests.harness import Server

SMALL, CLAIM = "answer/mse/small", "answer/mse/claim"


def work(file, name, answers, size=0):
    content = {"format": "mselab-work", "version": 1, "name": name, "answers": answers}
    text = json.dumps(content | {"boards": {}}).ljust(size)
    return {"name": file, "mimeType": "application/json", "buffer": text.encode()}


EARLY = work("early.json", "sam  LEE", {SMALL: ["21"]})
LATE = work("late.json", "Sam Lee", {SMALL: ["21", "7"], CLAIM: ["800"]})
KIM = work("kim.json", "=Kim **K**", {SMALL: ["7"], "answer/mse/double": ["twice"]})


def open_tab(page):
    page.goto("/teach?tab=hand-ins")
    return page


def drop(page, *files):
    page.locator("input[type=file]:enabled").set_input_files(files)


def expect_rows(page, title, *rows):
    found = page.get_by_role("region", name=title).locator("tbody tr")
    expect(found).to_have_text(list(rows))


def sees(page, text):
    expect(page.get_by_text(text)).to_be_visible()


def csv_rows(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download every answer as CSV").click()
    assert download.value.suggested_filename == "class.csv"
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def tab(page):
    return open_tab(page)


def test_a_learner_who_hands_in_twice_counts_once_on_screen_and_in_the_csv(tab):
    drop(tab, LATE, KIM)
    expect(tab.get_by_role("region", name="By learner").locator("tbody tr")).to_have_count(2)
    drop(tab, EARLY)
    expect_rows(
        tab,
        "By learner",
        "=Kim **K** kim.json none 1 of 1 1 of 1 0 of 0",
        "Sam Lee early.json, late.json none 1 of 2 2 of 2 0 of 0",
    )
    sees(tab, "2 learners, from 3 files")
    sees(tab, "Sam Lee handed in 2 files, which were merged and count once: early.json, late.json.")
    columns = ("Learner", "Question", "Answers given", "Right first time")
    assert [[row[column] for column in columns] for row in csv_rows(tab)] == [
        ["'=Kim **K**", "Square the residual", "It doubles.", "False"],
        ["'=Kim **K**", "Work one out yourself (1)", "7", "True"],
        ["Sam Lee", "Work one out yourself (1)", "21 | 7", "False"],
        ["Sam Lee", "Work one out yourself (2)", "800", "True"],
    ]

    drop(tab, work("late.json", "Sam Lee", {SMALL: ["7"]}))
    sees(tab, "different first tries, so they count as 2 learners")
    sees(tab, "3 learners, from 4 files")

    tab.get_by_role("button", name="Remove these files").click()
    expect(tab.get_by_role("region", name="By learner")).to_have_count(0)
    drop(tab, EARLY)
    expect_rows(tab, "By learner", "sam LEE early.json none 0 of 1 0 of 1 0 of 0")


def test_each_refused_file_is_named_with_its_reason_and_the_rest_load(tab, tmp_path):
    (tmp_path / "alone.json").write_bytes(bytes(23_000_000))
    drop(tab, tmp_path / "alone.json")
    sees(tab, "alone.json was left out. It is larger than 20 MB")
    limit = 2 * 2**20
    sizes = {"fits.json": limit, "over.json": limit + 1, "huge.json": 5_000_000}
    cut = LATE | {"name": "cut.json", "buffer": LATE["buffer"][:40]}
    drop(tab, cut, *(work(file, file, {SMALL: ["7"]}, size) for file, size in sizes.items()))
    expect_rows(tab, "By learner", "fits.json fits.json none 1 of 1 1 of 1 0 of 0")
    expect(tab.locator(".st-key-hand-in-notes")).to_have_text(
        "cut.json was left out. It is not a hand-in file, or it has been cut short. "
        "over.json was left out. It is larger than 2 MB, which no hand-in file is. "
        "huge.json was left out. It is larger than 2 MB, which no hand-in file is."
    )


def test_files_that_the_server_has_lost_are_asked_for_until_they_are_back(browser):
    with Server() as server, visitors(browser, server) as visitor:
        tab = open_tab(visitor())
        drop(tab, EARLY, LATE, KIM)
        sees(tab, "2 learners, from 3 files")
        expect(tab.locator("[data-test-script-state=notRunning]")).to_be_attached()
        server.kill()
        server.start()
        expect(tab.get_by_text("Drop these 3 files again")).to_be_visible(timeout=90_000)
        sees(tab, "early.json, kim.json, late.json")
        expect(tab.get_by_role("region", name="By learner")).to_have_count(0)

        drop(tab, LATE, EARLY)
        sees(tab, "Drop this 1 file again")
        assert [row["Answers given"] for row in csv_rows(tab)] == ["21 | 7", "800"]

        server.kill()
        server.start()
        expect(tab.get_by_text("Drop these 3 files again")).to_be_visible(timeout=90_000)
        tab.get_by_role("button", name="Remove these files").click()
        expect(tab.get_by_text("files again")).to_have_count(0)
