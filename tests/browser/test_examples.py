"""An example of a teacher's own, from the home page through the lessons, and a pasted table."""

import re

from playwright.sync_api import expect

from tests.browser.answering import button, choose, expect_saved, menu, saved, sees
from tests.browser.driving import (
    at_rest,
    cell,
    column,
    expect_metric,
    expect_python_to_have,
    handle,
    open_board,
    paste,
    press,
    type_in,
)

TABLE = "id\tstay\tpredicted stay\n1\t4\t5\n2\t9\t7\n3\t6\t6\n4\t12\t11"
NAMES = {
    "One row is called": "patient",
    "Several rows are called": "patients",
    "The quantity is called": "stay",
    "Several of them are called": "stays",
    "Its unit is": "$ <b>",
}


def link(page, name):
    return page.get_by_role("link", name=name)


def test_an_own_example_follows_the_learner_and_a_plain_link_still_means_the_houses(page, visitor):
    open_board(page, "/").get_by_text("Change it, or use your own data").click()
    page.get_by_role("combobox", name="Example").click()
    page.get_by_role("option", name="Make your own…").click()
    page.get_by_label("Paste 4 to 12 rows").fill(TABLE)
    button(page, "Read this table").click()
    for label, name in NAMES.items():
        page.get_by_label(label, exact=True).fill(name)
    button(page, "Use this example").click()
    sees(page, "“Its unit is” may hold only letters")
    page.get_by_label("Its unit is").fill("days")
    button(page, "Use this example").click()
    sees(page, "The course's example: Stays of 4 patients")
    example = saved(page, "place/example")

    link(page, "Start with lesson 1").click()
    sees(page, "the stay of one patient, in days")
    link(page, "Step 2:").click()
    choose(page, "The negative residuals cancel the positive ones.")
    sees(page, "Right.")
    link(page, "Explore").click()
    type_in(page, "Predicted, Patient 1", "8")
    expect_python_to_have(page, "21 ÷ 4 = 5.25")
    expect(page).to_have_url(re.compile(f"example={example}&.*predicted=8_7_6_11&v=1$"))
    button(page, "Share").click()
    shared = page.locator(".st-key-share-panel code").first.inner_text()
    other = open_board(visitor(), shared)
    assert column(other, "Predicted") == [8, 7, 6, 11]
    sees(other, "Stays of 4 patients")
    link(other, "Back to the houses").click()
    expect_metric(other, 800)
    expect_saved(other, "place/example", "houses")

    page.keyboard.press("Escape")
    menu(page, "6 · Least squares")
    sees(page, "This lesson keeps its own data.")
    menu(page, "2 · RMSE and units")
    sees(page, "Our 4 patients have an MSE of 1.5.")
    expect(page).to_have_url(re.compile(f"step=side&example={example}$"))
    page.reload()
    link(page, "Step 9:").click()
    link(page, "Next: Outliers").click()
    sees(page, "Here are our 4 patients")
    menu(page, "Home")
    sees(page.locator(".st-key-card-mse"), "1 of 4 questions done")

    open_board(page, "/mse?ask=cancel")
    sees(page, "Here are 5 houses.")
    expect(button(page, "Check")).to_be_visible()
    expect_saved(page, "place/example", "houses")
    page.goto(f"/mse?example={example[:-3]}")
    sees(page, "its link has been cut short")
    link(page, "Open the lesson without it").click()
    sees(page, "Here are 5 houses.")


def test_a_whole_table_replaces_the_cars_and_their_names_until_it_is_undone(page):
    open_board(page, "/least-squares?view=3&lines=1&v=1")
    paste(page, "hp, Mazda RX4", "rain\tyield\n1\t2\n2\t5\n3\t5\n4\t8")
    expect_python_to_have(page, "Its MSE is 0.45")
    page.reload()
    assert column(at_rest(page), "y") == [2, 5, 5, 8]
    expect(handle(page, "y, Row 4")).to_be_attached()
    words = page.locator("[data-board]").inner_text().replace("Move the cars", "")
    assert not re.search("Mazda|mpg|hp|[Cc]ar|Horsepower", words)
    press(page, "Reset")
    expect(cell(page, "mpg, Volvo 142E")).to_have_value("21.4")
    press(page, "Undo")
    expect(cell(page, "x, Row 1")).to_have_value("1")
