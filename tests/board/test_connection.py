import pytest

from board import Board, Column
from board.connection import Connection

BOARD = Board({"x": Column("X", [1, 2])}, lambda v: [])


@pytest.fixture
def connection():
    return Connection("test", BOARD, BOARD.link())


def edit(id, link, **more):
    return {"edit": {"id": id, "key": "test", "link": link, **more}}


def test_an_edit_is_heard_once(connection):
    assert [connection.listen(edit("a", "x=3_4&v=1")) for _ in range(2)] == [True, False]
    assert connection.values.x.tolist() == [3, 4]


def test_a_damaged_edit_another_board_s_and_an_earlier_one_change_nothing(connection):
    connection.ignore(edit("a", "x=3_4&v=1"))
    for one in (edit("a", "x=3_4&v=1"), edit("b", "x=nan&v=1"), edit("c", "x=5&v=1", key="other")):
        connection.listen(one)
        assert connection.values.x.tolist() == [1, 2]


def test_a_pasted_block_waits_for_the_one_before_it(connection):
    first = {
        "id": "first",
        "link": BOARD.link(),
        "text": "5\n6",
        "row": 0,
        "column": 0,
        "columns": ["x"],
    }
    second = first | {"id": "second", "text": "7\n8"}
    connection.listen(edit("a", BOARD.link(), paste=first))
    connection.listen(edit("b", BOARD.link(), paste=second))
    assert connection.message()["update"]["link"] == "x=5_6&v=1"
    connection.listen(edit("c", "x=5_6&v=1", paste=second, taken="first"))
    assert connection.message()["update"]["link"] == "x=7_8&v=1"


def test_only_the_answer_to_an_edit_of_this_very_scene_leaves_the_scene_out(connection):
    sent = []
    for id, spec_id in (("a", connection.message()["specId"]), ("a", ""), ("b", "another scene")):
        connection.listen(edit(id, BOARD.link(), specId=spec_id))
        sent.append(connection.message()["spec"])
    assert sent == ["", BOARD.spec, BOARD.spec]
