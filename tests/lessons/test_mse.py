"""The figures of /mse, as its pictures show them. Expected values are worked by hand."""

import pytest

from tests.lessons.screen import LESSONS, screen, step_screen, values

LESSON = LESSONS["mse"]


def mark(name, response):
    return LESSON.mark(LESSON.find({"ask": name}).task.question, response)


def test_explore():
    shown = screen("mse")
    assert [shown[label] for label in ("Sum of residuals", "SSE", "MSE")] == [0, 4000, 800]
    assert shown.notes == ["MSE = (400 + 900 + 100 + 100 + 2,500) ÷ 5 = 4,000 ÷ 5 = 800"]


def test_a_residual_has_a_sign():
    assert step_screen("mse", "sign").notes == ["Residual = actual − predicted = 500 − 450 = 50"]
    above = step_screen("mse", "sign", predicted=[320, 180, 190, 410, 530])
    assert above.readouts["Residual"].text == "−30"


def test_the_residuals_cancel():
    assert step_screen("mse", "cancel").notes == ["(−20) + (−30) + 10 + (−10) + 50 = 0"]


def test_twice_the_residual_is_four_times_the_square():
    assert step_screen("mse", "double")["Its square"] == 2500
    assert step_screen("mse", "double", predicted=[320, 180, 190, 410, 400])["Its square"] == 10_000


def test_sharing_the_area_out_gives_the_mean_square():
    assert step_screen("mse", "share", revealed=False).readouts["Mean area, MSE"].text == "?"
    assert step_screen("mse", "share").labels == ["400", "900", "100", "100", "2,500"]
    assert step_screen("mse", "share", shared=100).labels == ["800"] * 5


@pytest.mark.parametrize(("last", "met"), [(400, True), (600, True), (405, False)])
def test_either_residual_of_100_gives_2300(last, met):
    assert mark("one-miss", LESSON.board.link(predicted=[320, 180, 190, 410, last])).right == met


def test_the_circulating_700_is_refused():
    assert mark("claim", "800").right
    marks = [mark("claim", response).mistake for response in ("700", "4000", "0")]
    assert marks == ["Trusted the claim", "Forgot to divide", "Forgot to square"]


def test_words_follow_the_board():
    def idea(**changes):
        return " ".join(LESSON.idea(values("mse", **changes)))

    assert "as if the model were perfect" in idea()
    assert "add up to **−5**" in idea(predicted=[301, 151, 201, 401, 501])


def test_rounding_is_not_shown_as_a_sum_and_hides_none():
    assert screen("mse", actual=[0, 0, 0], predicted=[0.1, 0.2, -0.3])["Sum of residuals"] == 0
    assert screen("mse", actual=[1e18, 100], predicted=[1e18, 150])["Sum of residuals"] == -50
