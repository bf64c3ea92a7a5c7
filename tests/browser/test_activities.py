"""A teacher builds a homework, learners do it, and the teacher marks it and prints it."""

import csv
import re
import zipfile

from playwright.sync_api import expect

from tests.browser.answering import button, choose, enter, question, sees
from tests.browser.driving import PHONE, at_rest, settled

# Each of these would be formatted, linked, replaced or fetched as Markdown.
PROMPT = "Is *a* $x$ :smile: -> <b>b</b> ![i](no.png) https://a.invalid www.a.invalid a@a.invalid?"
STAYS = "actual,predicted\n4,5\n9,7\n6,6\n12,9\n3,4"
_PRINTER = """() => {
    print = () => (window.printed = document.querySelectorAll(".b-plot .scatterlayer").length);
}"""


def press(page, name, then):
    button(page, name).click()
    sees(page, then)
    settled(page)


def build(page):
    page.goto("/teach?tab=build")
    page.get_by_label("Title", exact=True).fill("Week *3*")
    expect(page.get_by_role("combobox", name="Your activities")).to_have_value("Week *3*")
    page.get_by_role("combobox", name="Example").click()
    page.get_by_role("option", name="Make your own").click()
    page.get_by_label("Paste 4 to").fill(STAYS)
    press(page, "Read this table", "Use this example")
    for word in ("patient", "patients", "hospital stay", "hospital stays", "days"):
        page.get_by_placeholder(f"such as {word}", exact=True).fill(word)
    press(page, "Use this example", "Actual (days): 4, 9, 6, 12, 3")
    page.locator(".st-key-offered").get_by_text("Work one out yourself").click()
    sees(page, "1 step ·")
    press(page, "Add a practice problem on this lesson's skill", "2 steps ·")
    press(page, "Write a choice question", "The right option")
    for label, text in [("Question", PROMPT), ("Option A", "1. no"), ("Option B", "=yes")]:
        page.get_by_label(label, exact=True).fill(text)
    page.wait_for_function("localStorage['mselab/1/draft/first']?.includes('=yes')")
    page.reload()  # with the question half written
    press(page, "Add this question", "must be marked as right")
    page.locator(".st-key-editor").get_by_text("B", exact=True).click()
    press(page, "Add this question", "3 steps · about 5 minutes · 3 marked questions")
    page.get_by_role("button", name="Move step 3 up").click()
    expect(page.locator(".item").nth(1)).to_contain_text(PROMPT)
    page.get_by_role("button", name="Remove step 2").click()
    sees(page, "2 steps ·")
    press(page, "Undo the removal", "3 steps ·")
    expect(page.locator(".item").nth(1)).to_contain_text(PROMPT)
    return page.locator(".link code").inner_text()


def go_to_step(page, number):
    page.locator(".dots a").nth(number - 1).click()
    sees(page, f"Step {number} of 4")
    settled(page)


def practice_answer(page):
    """Worked out from the numbers on screen."""
    numbers = [
        int(one) for one in re.findall(r"\d+", question(page).locator("p").first.inner_text())
    ]
    half = len(numbers) // 2
    return numbers, sum((a - p) ** 2 for a, p in zip(numbers, numbers[half:], strict=False)) / half


def hand_in(page, name, student_id, solved):
    go_to_step(page, 4)
    sees(page, f"You have solved {solved} of 3")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your student id").fill(student_id)
    with page.expect_download() as download:
        button(page, "Download my work").click()
    return download.value.path().read_bytes()


def test_a_homework_from_its_building_to_its_results_and_its_worksheet(visitor, tmp_path):
    teacher = visitor()
    link, files = build(teacher), []

    learner = visitor()  # does all of it
    learner.goto(link)
    expect(learner.locator("h1")).to_have_text("Week *3*")
    sees(learner, "The actual hospital stays are 10, 20, 30. The predictions are 12, 16, 31.")
    enter(learner, "7")
    sees(learner, "Right.")
    go_to_step(learner, 2)
    assert PROMPT in question(learner).inner_text().replace("\u2060", "")
    expect(question(learner).locator("a, img")).to_have_count(0)
    choose(learner, "1. no")
    sees(learner, "Not yet.")
    choose(learner, "=yes")
    sees(learner, "Right.")
    go_to_step(learner, 3)
    numbers, answer = practice_answer(learner)
    learner.reload()
    assert practice_answer(learner)[0] == numbers
    enter(learner, f"{answer:.2f}")
    sees(learner, "Right.")
    files.append(hand_in(learner, "Sam Lee", "001", 3))

    learner = visitor(**PHONE)  # does one question
    learner.goto(f"{link}&step=3")
    others, answer = practice_answer(learner)
    assert others != numbers
    enter(learner, f"{answer:.2f}")
    sees(learner, "Right.")
    files.append(hand_in(learner, "Sam Lee", "002", 1))

    learner = visitor()  # does nothing
    learner.goto(link)
    files.append(hand_in(learner, "=Kim", "", 0))

    with zipfile.ZipFile(tmp_path / "class.zip", "w") as packed:
        for number, content in enumerate(files):
            packed.writestr(f"learner {number}/work.json", content)
    worksheet = teacher.get_by_role("link", name="Worksheet").get_attribute("href")
    teacher.get_by_role("link", name="Hand-ins").click()
    sees(teacher, "Hand-in files")
    settled(teacher)
    teacher.locator("input[type=file]").set_input_files(tmp_path / "class.zip")
    sees(teacher, "3 learners")
    with teacher.expect_download() as download:
        button(teacher, "Download results as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    columns = ("Student id", "Name", "Right first time", "Right in the end", "Out of")
    assert [[row[name] for name in columns] for row in rows] == [
        ["", "'=Kim", "0", "0", "3"],
        ["001", "Sam Lee", "2", "3", "3"],
        ["002", "Sam Lee", "1", "1", "3"],
    ]
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", row["Time (UTC)"]) for row in rows)

    teacher.goto(f"/{worksheet}")
    sheet = teacher.locator(".st-key-sheet")
    teacher.evaluate(_PRINTER)
    button(teacher, "Print or save as PDF").click()
    assert teacher.wait_for_function(
        "'printed' in window && [printed]", timeout=90_000
    ).json_value() == [1]
    expect(at_rest(teacher).locator(".b-value")).to_have_text(["?"])
    expect(sheet).to_contain_text("Student id")
    expect(sheet).not_to_contain_text("The answer is")
    teacher.emulate_media(media="print")
    expect(teacher.get_by_role("button")).to_have_count(0)
    teacher.emulate_media(media="screen")
    teacher.get_by_role("link", name="See the answer key").click()
    expect(sheet.locator("blockquote")).to_contain_text(["is 7.", "=yes", "The answer is"])
