import io

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import (
    at_rest,
    expect_metric,
    go_to,
    open_board,
    paste,
    press,
    settled,
    type_in,
)
from tests.harness import ROOT, Server
from tests.your_data.tables import HOSTILE, Html, csv_rows, hostile_frame

SEMICOLONS = "Ist;Prognose;Zweite Prognose\n1.300,5;1.301,5;1.302,5\n7,5;6,5;9,5\n"


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.hover()
    page.evaluate("new Promise(requestAnimationFrame)")  # a scroll that ends later shuts the list
    box.click()
    page.get_by_role("option", name=option, exact=True).click()


def download(page, button):
    settled(page)  # each run replaces the function that makes the file
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value.path().read_bytes()


def expect_reading(page, text):
    expect(page.locator(".yd-findings")).to_contain_text(text)


def workbook(**sheets):
    file = io.BytesIO()
    with pd.ExcelWriter(file) as writer:
        for name, predicted in sheets.items():
            frame = pd.DataFrame({"actual": [10, 20], "predicted": predicted})
            frame.to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


def test_files_are_uploaded_scored_and_reported(page):
    open_board(page, "/your-data")
    upload(page, "preise.csv", SEMICOLONS.encode("utf-16"))
    expect_metric(page, 1)
    choose(page, "Predictions", "Zweite Prognose")
    expect_metric(page, 4)
    report = Html(download(page, "Download the report").decode()).text
    assert "“Zweite Prognose” against “Ist”" in report and "MSE 4 " in report

    upload(page, "book.xlsx", workbook(Train=[13, 23], Test=[15, 25]))
    choose(page, "Sheet to read", "Test")
    expect_metric(page, 25)
    choose(page, "Sheet", "Train")
    expect_metric(page, 9)
    upload(page, "broken.xlsx", b"PK\3\4 cut short")
    expect(page.get_by_text("broken.xlsx was not opened")).to_be_visible()
    expect_metric(page, 9)


def test_edits_reach_the_exports_and_stay_in_the_session_alone(page):
    open_board(page, "/your-data")
    page.get_by_role("button", name="Type or paste").click()
    page.locator("textarea").fill("actual: 98761, 20, 35\npredicted: 98762, 22, 35")
    page.get_by_role("button", name="Use these numbers").click()
    expect_metric(page, 5, "sse")
    expect(page.locator("textarea")).to_be_hidden()
    paste(page, "Actual, Row 3", "30\t33\n40\t44")
    expect_metric(page, 30, "sse")
    press(page, "Add a row")
    page.get_by_label("Remove Row 2").click()
    type_in(page, "Predicted, Row 4", "48")
    expect_reading(page, "off by 4 on average")
    expect(page.get_by_role("img", name="Residuals from −8 to −1 ")).to_be_visible()
    rows = csv_rows(download(page, "Download the table as CSV"))
    assert [row[2] for row in rows] == ["residual", "-1", "-3", "-4", "-8"]

    assert "?" not in page.url
    go_to(page, "mse")
    page.get_by_role("link", name="Your data").click()
    expect_metric(page, 90, "sse")
    assert "9876" not in page.evaluate("JSON.stringify([location, localStorage, sessionStorage])")


def test_names_stay_text_and_every_tab_is_accessible(page):
    requests, axe = [], ROOT / "node_modules/axe-core/axe.min.js"
    page.on("request", lambda request: requests.append(request.url))
    open_board(page, "/your-data")
    upload(page, "<img src=x>.csv", hostile_frame(1200).to_csv(index=False).encode())
    expect(page.locator(".xtitle").first).to_have_text(HOSTILE[0])
    expect(page.locator(".ytitle").first).to_have_text(HOSTILE[1])
    for tab, text in {"Compare": HOSTILE[2], "Fit": "Coefficients", "Score": "50 worst"}.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.locator("[data-board]")).to_contain_text(text)
        at_rest(page)
        main = page.get_by_test_id("stMain")
        assert not main.locator("img, .katex, b:text-is('x')").count()
        if axe.exists():  # `npm ci` installs it
            page.evaluate(axe.read_text(encoding="utf-8"))
            found = page.evaluate("axe.run('[data-testid=stMain]')")["violations"]
            assert not [one["id"] for one in found if one["impact"] in ("serious", "critical")]
    assert not [url for url in requests if url.endswith("/x")]


def test_a_table_keeps_its_numbering_and_its_edits_through_a_download_and_a_restart(visitor):
    with Server() as server:
        page = open_board(visitor(base_url=server.url), "/your-data")
        upload(page, "plots.csv", b"Plots\nactual,predicted\n10,12\n20,NA\n30,33\n40,44\n")
        expect_metric(page, 29, "sse")
        page.get_by_label("Remove Line 3").click()
        type_in(page, "Predicted, Line 6", "45", then=None)
        with page.expect_download() as started:
            page.get_by_role("button", name="Download the table as CSV").click()
        assert csv_rows(started.value.path().read_bytes())[-1][:4] == ["40", "45", "-5", "25"]
        expect_reading(page, "line 6 (−5)")
        settled(page)

        server.kill()
        server.start()
        type_in(page, "Predicted, Line 5", "37")
        expect_reading(page, "line 5 (−7)")
        expect_metric(page, 49 + 25, "sse")

        upload(page, "old.xls", b"\xd0\xcf\x11\xe0")
        expect(page.get_by_text("old.xls was not opened. This is an old XLS")).to_be_visible()
        page.locator("input[type=file]").evaluate(
            """(input) => {
                const chosen = new DataTransfer();
                chosen.items.add(new File([new Uint8Array(50_000_001)], "big.csv"));
                input.files = chosen.files;
                input.dispatchEvent(new Event("change", { bubbles: true }));
            }"""
        )
        expect(page.get_by_text("big.csv was not opened. This is larger than 50")).to_be_visible()
