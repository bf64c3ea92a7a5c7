"""An activity's hand-ins: their files, a ZIP of them, and the results."""

import io
import json
import zipfile
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from app import catalogue
from app.pages.teach import summary
from app.pages.teach.hand_in_files import LoadedHandIns
from app.pages.teach.learners import Learner
from course import archive, hand_in, progress
from course.attempts import Attempts
from course.hand_in import Work
from tests.course.test_activity import CODE, FROZEN

LESSON = catalogue.activity(CODE)  # six marked questions, and a prediction
FROZEN_FILE = (FROZEN / "hand-in.json").read_bytes()


def file(name, student_id="", hour=9, **answers):
    entries = {f"answer/{LESSON.key}/1-{id}": json.dumps(given) for id, given in answers.items()}
    work = Work.saved(name, entries | {"answer/mse/small": '["7"]'}).only(LESSON)
    return hand_in.write(replace(work, student_id=student_id, time=f"2027-01-02T{hour:02}:00:00Z"))


def results(*files):
    loaded = LoadedHandIns()
    for number, content in enumerate(files, 1):
        assert not loaded.take(f"{number}.json", content)
    learners, notes = loaded.learners(loaded.likeliest())
    rows = summary.homework(learners, LESSON).drop(columns="Time (UTC)")
    return rows.to_numpy().tolist(), notes


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return buffer.getvalue()


def test_the_frozen_hand_in_is_marked_on_its_own_numbers_out_of_what_was_assigned():
    # Right at once: 800, and 7.2 for its own practice problem. Right later: 7 and RMSE.
    assert results(FROZEN_FILE, file("Nil")) == (
        [["007", "Learner two", 2, 4, 6, 4, "1.json"], ["", "Nil", 0, 0, 6, 0, "2.json"]],
        [],
    )


def test_the_latest_file_counts_whatever_the_order_and_the_spelling():
    early = file("Sam Lee", "A1", 9, small=["7"], claim=["800"])
    late = file("Lee, Samuel", " a1", 10, small=["21", "7"])
    for files, counted in [((early, late), "2.json"), ((late, early), "1.json")]:
        rows, notes = results(*files)
        assert [row[2:] for row in rows] == [[0, 1, 6, 1, counted]]
        assert f"The latest, named first, counts: {counted}" in notes[0]


def test_student_ids_settle_namesakes_and_a_shared_id_hides_nobody():
    rows, notes = results(file("Sam", "2", small=["7"]), file("Sam", "1", small=["7"]))
    assert ([row[:2] for row in rows], notes) == ([["1", "Sam"], ["2", "Sam"]], [])
    rows, notes = results(file("Sam", "2"), file("Sam", "1"), file("Sam", "", 10))
    assert len(rows) == 3
    assert "not all gave a student id" in notes[0]
    rows, notes = results(file("Sam", "none"), file("Kim", "none"))
    assert (len(rows), notes) == (2, ["Kim, Sam gave the same student id, none. Each has a row."])
    rows, notes = results(file("Sam", "1", small=["21"]), file("Sam", "", 10, small=["21", "7"]))
    assert rows == [["1", "Sam", 0, 1, 6, 1, "2.json"]]


def test_work_outside_the_activity_is_not_mixed_in():
    assert b"answer/mse" not in file("A")
    everything = hand_in.read(FROZEN_FILE).entries | {"answer/mse/small": '["7"]'}
    other = Work.saved("Kim", {}).only(catalogue.activity("class"))
    rows, notes = results(
        file("A"), file("B"), hand_in.write(Work.saved("C", everything)), hand_in.write(other)
    )
    assert rows[2:] == [["", "C", 2, 4, 6, 4, "3.json"]]
    assert notes == [
        "4.json, from Kim, is not counted: it holds other work, and not this activity."
    ]


def test_a_question_s_results_are_out_of_the_class_and_its_text_is_as_typed():
    loaded = LoadedHandIns()
    loaded.add("1.json", FROZEN_FILE)
    loaded.add("2.json", file("Nil"))
    table = summary.by_question(loaded.learners(LESSON.key)[0], LESSON)
    assert table[["Asked", "Right in the end"]].to_numpy().tolist()[-3:] == [
        ["", "1 of 2"],
        ["Which score has the data's unit?", "1 of 2"],
        ["What is 1 ÷ 3?", "0 of 2"],
    ]


def test_learners_with_no_files_have_a_summary_too():
    learners = [Learner("Otter", [], {"any": Attempts(LESSON, LESSON.questions[5], ["2"])})]
    assert summary.commonest_mistakes(learners)["First mistake"].tolist() == ["Chose “R²”"]
    assert summary.every_answer(learners)["First answer"].tolist() == ["R²"]


def test_a_restored_file_brings_its_practice_numbers_and_loses_none_that_were_answered_here():
    def restored(work, here):
        edits = work.restore(catalogue.course(), here)
        return LESSON.for_learner(here | {k: edit(here.get(k)) for k, edit in edits.items()})

    work, here = hand_in.read(FROZEN_FILE), {progress.SEED: "5"}
    ours = LESSON.for_learner(here).questions[4]
    assert ours.answer != 7.2
    assert restored(replace(work, answers={}), here).questions[4].answer == 7.2
    here[progress.answer_key(LESSON, ours)] = '["-1"]'
    assert restored(replace(work, answers={}), here).questions[4].id == ours.id
    assert restored(work, here).questions[4].answer == 7.2  # which the file had solved


def test_answers_on_another_example_are_marked_against_it_and_no_other():
    crops = catalogue.lesson_at("mse", {"example": "crops"})
    houses, ours = (
        one.find({"ask": "one-miss"}) for one in (catalogue.lesson_at("mse", {}), crops)
    )
    boards = [houses.solution_link, ours.solution_link]
    entries = {progress.answer_key(crops, ours.task.question): json.dumps(boards)}
    work = Work.saved("A", entries | {progress.variant_key(crops): crops.variant})
    assert hand_in.read(hand_in.write(work)).entries[progress.variant_key(crops)] == crops.variant
    loaded = LoadedHandIns()
    loaded.add("1.json", hand_in.write(work))
    (one,) = loaded.learners()[0][0].listed
    assert (one.first_time, one.solved) == (False, True)
    assert "Harvests" in summary.by_question(loaded.learners()[0])["Lesson"][0]
    swapped = replace(work, variants={crops.key: "example=deliveries"})
    assert "answers none" in loaded.take("2.json", hand_in.write(swapped))[0]


def test_a_course_site_s_zip_gives_its_hand_ins_and_names_the_rest():
    files = {
        "Zoë_12_assignsubmission_file/": "",
        "Zoë_12_assignsubmission_file/work.json": FROZEN_FILE,
        "__MACOSX/._work.json": b"\0",
        "kim_attempt.json.txt": file("Kim"),
        "receipt.txt": "Name: Kim",
        "cut.json": FROZEN_FILE[:50],
        "large.json": b" " * 3_000_000,
    }
    loaded = LoadedHandIns()
    assert loaded.take("class.zip", zipped(files)) == [
        "cut.json was left out. It is not a hand-in file, or it has been cut short.",
        "large.json was left out. It is larger than 2 MB, which no hand-in file is.",
        "Other files in class.zip were left out: receipt.txt.",
    ]
    assert [one.name for one in loaded.learners(LESSON.key)[0]] == ["Kim", "Learner two"]


def test_a_zip_past_a_limit_is_refused_before_it_is_unpacked():
    for content, reason in [
        (zipped({f"{n}.json": b" " * 2_000_000 for n in range(27)}), "unpacks to more than 50 MB"),
        (zipped({f"{n}.json": b"" for n in range(archive.MAX_FILES + 1)}), "more than 2,000 files"),
        (b"PK" + bytes(20 * 2**20), "larger than 20 MB"),
        (zipped({"a.json": FROZEN_FILE}, zipfile.ZIP_BZIP2), "unusual packing"),
        (zipped({"a.json": FROZEN_FILE})[:-30], "cut short"),
        (zipped({}), "no files"),
    ]:
        (refusal,) = LoadedHandIns().take("class.zip", content)
        assert reason in refusal


@given(st.integers(0, 150), st.integers(0, 255))
def test_any_damaged_byte_of_a_zip_gives_the_hand_in_or_a_refusal(place, byte):
    content = bytearray(zipped({"a.json": FROZEN_FILE}))
    content[place - 100] = byte  # its directory is at the end, and the file's header at the start
    loaded = LoadedHandIns()
    assert bool(loaded.take("class.zip", bytes(content))) != bool(loaded.files)
