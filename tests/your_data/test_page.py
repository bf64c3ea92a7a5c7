import gc
import threading
import weakref

import pytest
from streamlit.testing.v1 import AppTest

from app import boards
from app.pages.your_data import budget, dataset
from app.pages.your_data.samples import SAMPLES
from app.pages.your_data.source import Source
from app.pages.your_data.turns import turn
from app.pages.your_data.upload_state import UploadState
from metrics import score_file
from tests.your_data.tables import HOSTILE, HOUSES, Html, hostile_frame, numbers


class Visitor:
    def __init__(self):
        script = "from app.pages.your_data import draw\ndraw()"
        self.app = AppTest.from_string(script, default_timeout=60)
        self.run()

    def run(self, _changed=None):
        self.app.run()
        assert not self.app.exception

    @property
    def state(self):
        return self.app.session_state["app.pages.your_data.upload_state.UploadState"]

    @property
    def browser(self):
        return self.app.session_state["app.session.Visit"].browser

    @property
    def text(self):
        return " ".join(Html(element.proto.body).text for element in self.app.get("html"))

    @property
    def numbers(self):
        return numbers(self.state.data.result)

    def widget(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if widget.label == label)

    def upload(self, text, name="file.csv"):
        content = text.encode() if isinstance(text, str) else text
        self.run(self.app.file_uploader[0].set_value((name, content, "text/csv")))

    def click(self, label):
        self.run(self.widget("button", label).click())

    def choose(self, label, value, kind="selectbox"):
        self.run(self.widget(kind, label).set_value(value))

    def tab(self, name):
        self.state.data.tab = name
        self.run()

    def edit(self, **values):
        connection = self.state.data.editor.connection
        link = connection.board.link(**vars(connection.values) | values)
        self.app.session_state["board"] = {
            "edit": {"key": connection.key, "id": link, "link": link}
        }
        self.run()


@pytest.fixture
def visitor(monkeypatch):
    monkeypatch.setattr(boards, "draw", lambda connection: None)  # the browser tests draw boards
    return Visitor()


def test_the_first_view_scores_the_houses(visitor):
    assert visitor.numbers["MSE"] == 800
    assert "Sample: five houses" in visitor.text
    assert not visitor.state.data.editor.connection.storage_key


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_has_something_to_show(visitor, name):
    visitor.state.open(SAMPLES[name]())
    tabs = ["Fit"] if "to fit" in name else ["Score", "Compare", "Fit"]
    assert visitor.state.data.tab == tabs[0]
    for tab in tabs:
        visitor.tab(tab)
        assert "What it says" in visitor.text


def test_pasted_lists_are_scored_with_p(visitor):
    visitor.app.text_area[0].set_value("actual <- c(1, 5, 9)\npredicted <- c(2, 5, 6)")
    visitor.click("Use these numbers")
    visitor.choose("Fitted predictors, p", 1, "number_input")
    assert (visitor.numbers["SSE"], visitor.numbers["Unbiased MSE"]) == (10, 10)


def test_an_upload_is_scored_as_score_file_does_and_lists_what_it_left_out(visitor, tmp_path):
    text = "Results\n\nname;Forecast;Actual\na;2,5;1\nb;soon;4\nc;7;9\nTotal;9,5;14\n"
    (tmp_path / "file.csv").write_text(text)
    visitor.upload(text)
    assert visitor.numbers["MSE"] == score_file(tmp_path / "file.csv").mse == (1.5**2 + 2**2) / 2
    assert "3 rows were left out" in visitor.text
    assert "“soon” in “Forecast” is not a number" in visitor.text
    assert visitor.state.pending is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.4\n\xff", "neither text nor a workbook"),
        ("just some words\nand more words\n", "no column of numbers"),
        ("actual\n1\n2\n", "Two columns of numbers are needed"),
        ("1," * 600 + "1\n" + ("2," * 600 + "2\n") * 70, "500 columns"),
    ],
    ids=["pdf", "words", "one column", "too wide"],
)
def test_a_failed_upload_says_why_and_leaves_the_data(visitor, content, cause):
    visitor.upload("actual,predicted\n1,3\n5,5\n")
    visitor.upload(content, "bad.csv")
    assert "bad.csv was not opened" in visitor.text and cause in visitor.text
    assert visitor.numbers["MSE"] == 2


def test_a_question_holds_the_file_back_until_it_is_answered(visitor):
    visitor.upload("actual;predicted\n1.200;1.100\n2.300;2.400\n")
    assert "Is that 1200 or 1.2?" in visitor.text and visitor.numbers["MSE"] == 800
    visitor.click("Cancel")
    assert visitor.state.pending is None and visitor.numbers["MSE"] == 800
    visitor.upload("actual;predicted\n1.200;1.100\n2.300;2.400\n")
    visitor.click("1200: the decimal mark is a comma")
    assert visitor.numbers["MAE"] == 100


def test_a_doubtful_actual_column_is_left_for_the_visitor_to_choose(visitor):
    visitor.upload("actual A,actual B,predicted\n1,10,12\n5,20,22\n")
    assert "Which one?" in visitor.text and "What it says" not in visitor.text
    visitor.choose("Actual values", "actual B")
    assert visitor.numbers["MSE"] == 4


def test_a_table_without_predictions_can_be_fitted(visitor):
    visitor.upload("shop,sales\na,1\na,3\nb,10\nb,14\n")
    visitor.click("Open it anyway, to fit a model")
    visitor.choose("From", ["shop"], "multiselect")
    assert visitor.widget("text_input", "Or type a formula").value == "sales ~ shop"
    assert visitor.numbers["MSE"] == pytest.approx(10 / 4)
    visitor.choose("Or type a formula", "sales ~ shp", "text_input")
    assert "Did you mean shop?" in visitor.text
    visitor.choose("Or type a formula", "sales ~ 1", "text_input")
    assert visitor.widget("multiselect", "From").value == []
    assert visitor.numbers["MSE"] == pytest.approx(110 / 4)


def test_edits_reach_every_tab_and_outlast_other_choices(visitor):
    visitor.edit(actual=[300, 150, 200, 400, 450])
    assert "off by 14 on average" in visitor.text
    assert "actual <- c(300, 150, 200, 400, 450)" in visitor.state.data.result.code()[0].text
    visitor.choose("Predictions", "Rival forecast")
    assert visitor.numbers["SSE"] == 20**2
    visitor.tab("Compare")
    assert visitor.numbers["MSE, Predicted price"] == 300
    visitor.state.set_pending(Source("other", HOUSES))
    visitor.run()
    visitor.click("Bring back my edited table")
    assert visitor.numbers["MSE, Predicted price"] == 300
    visitor.click("Discard my edits")
    assert visitor.numbers["MSE, Predicted price"] == 800


def test_names_reach_nothing_that_reads_markdown(visitor):
    visitor.upload(hostile_frame(20).to_csv(index=False), "![](y).csv")
    for tab in ("Score", "Compare", "Fit"):
        visitor.tab(tab)
        app = visitor.app
        marked = [e.value for e in (*app.markdown, *app.caption, *app.error, *app.title)]
        marked += [e.label for e in (*app.button, *app.selectbox, *app.multiselect)]
        assert not any(name in text for name in [*HOSTILE, "![](y)"] for text in marked)
        assert all(name in visitor.text for name in HOSTILE)


def test_visitors_share_nothing_and_a_replaced_table_is_freed(visitor):
    visitor.upload("actual,predicted\n1,3\n5,5\n")
    assert Visitor().numbers["MSE"] == 800
    frame = weakref.ref(visitor.state.data.table.frame)
    visitor.upload(HOUSES)
    gc.collect()
    assert frame() is None


def test_a_read_that_is_interrupted_is_taken_up_again():
    def interrupt(done, step):
        raise KeyboardInterrupt  # as Streamlit stops a run when the visitor clicks

    state = UploadState()
    state.set_pending(Source("file", HOUSES))
    with pytest.raises(KeyboardInterrupt):
        state.read(interrupt)
    state.read()
    assert state.data.name == "file"


def test_the_reading_is_shown_and_can_be_corrected(visitor):
    visitor.upload("Trial\nplot;actual;predicted\n7;1.5;2.5\n8;1.250;3\n9;4;8\nTotal;6.75;13.5\n")
    assert "Line 2header" in visitor.text and "Left out: it is a total" in visitor.text
    assert visitor.numbers["MAE"] == (1 + 1.75 + 4) / 3
    visitor.choose("Lines that are not data", ["1", "5", "6"], "multiselect")
    assert visitor.numbers["MAE"] == (1 + 1.75) / 2
    visitor.choose("Lines that are not data", ["1"], "multiselect")
    assert visitor.numbers["MAE"] == (1 + 1.75 + 4 + 6.75) / 4
    visitor.choose("Decimal mark", ",")
    assert visitor.numbers["MAE"] == (1 + 1247 + 4 + 6.75) / 4
    visitor.choose("Columns that are categories, not numbers", ["plot"], "multiselect")
    assert "plotcategory" in visitor.text
    visitor.choose("Separator", "|")
    assert "was not opened" in visitor.text and "plotcategory" in visitor.text
    assert "That change was not made" in visitor.text


def test_a_correction_keeps_the_chosen_columns(visitor):
    visitor.upload("a,b,c\n1,2,4\n5,5,9\n8,6,20\n")
    assert "these are a guess" in visitor.text
    visitor.choose("Predictions", "c")
    visitor.choose("Lines that are not data", ["4"], "multiselect")
    assert visitor.numbers["MAE"] == 3.5 and "these are a guess" not in visitor.text


def test_a_refused_text_can_be_read_another_way(visitor):
    visitor.upload("actual,predicted\n1,3\n5,5\n".encode("utf-16-le"))
    visitor.choose("Encoding", "utf-16-le")
    assert visitor.numbers["MSE"] == 2


def test_a_file_that_the_browser_turned_away_is_explained(visitor):
    visitor.browser.chosen_files = [["big.csv", 50_000_001]]
    visitor.run()
    assert "big.csv was not opened. This is larger than 50 MB" in visitor.text


def resumed(visitor):
    """The same tab, after the server has lost its session."""
    again = Visitor()
    again.browser.storage.entries = dict(visitor.browser.storage.entries)
    del again.app.session_state["app.pages.your_data.upload_state.UploadState"]
    again.run()
    return again


def test_a_table_on_the_board_outlives_the_session(visitor):
    visitor.upload("Trial\nzip,actual,predicted,forecast\n02134,1,3,2\nK1A,5,oops,4\n,7,7,9\n")
    visitor.edit(actual=[2, 7])
    visitor.choose("Predictions", "forecast")
    visitor.edit(predicted=[2, 4, 10])
    again = resumed(visitor)
    assert again.numbers["SSE"] == 0 + 1 + 9 and again.text == visitor.text
    again.click("Discard my edits")
    again.choose("Lines that are not data", ["1", "4"], "multiselect")
    assert again.numbers["SSE"] == 1 + 4


def test_a_larger_table_has_to_be_uploaded_again(visitor):
    visitor.upload(hostile_frame(300).to_csv(index=False), "long.csv")
    text = resumed(visitor).text
    assert "long.csv" in text and "must be uploaded again" in text


@pytest.mark.parametrize("why", ["over the budget", "idle"])
def test_a_large_table_gives_way_and_is_read_again(visitor, monkeypatch, why):
    monkeypatch.setattr(dataset, "HEAVY", 0)
    visitor.upload("actual,predicted\n" + "1.5,3.5\n5,5\n" * 20_000)
    frame = weakref.ref(visitor.state.data.table.frame)
    if why == "idle":
        monkeypatch.setattr(budget, "IDLE", 0)
        budget.sweep()
    else:
        monkeypatch.setattr(budget, "TOTAL", 100)
        Visitor().upload(HOUSES)
    gc.collect()
    assert frame() is None
    visitor.choose("Fitted predictors, p", 0, "number_input")
    assert visitor.numbers["MSE"] == 2


def test_those_who_wait_are_told_and_go_in_order():
    events, told = [], threading.Semaphore(0)

    def visit(name):
        with turn(lambda ahead: (events.append((name, ahead)), told.release())):
            events.append(name)

    threads = [threading.Thread(target=visit, args=[name]) for name in "ab"]
    with turn(), turn():
        for thread in threads:
            thread.start()
            assert told.acquire(timeout=10)
    for thread in threads:
        thread.join()
    assert events[0] == ("a", 1) and ("b", 2) in events
    assert [event for event in events if event in ("a", "b")] == ["a", "b"]
