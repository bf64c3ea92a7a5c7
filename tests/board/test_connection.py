import pytest

from board import Board, Column
from board.connection import Connection

BOARD = Board({"x": Column("X", [1, 2])}, lambda v: [])


@pytest.fixture
def drawn(monkeypatch):
    """What the browser is sent, newest last."""
    sent = []
    monkeypatch.setattr("board.connection.component", lambda _: lambda data, **_: sent.append(data))
    return sent


@pytest.fixture
def connection():
    return Connection("test", BOARD, BOARD.link())


def edit(id, link, **more):
    return {"edit": {"id": id, "link": link, "byHand": True, **more}}


def test_an_edit_is_heard_once(connection):
    assert [connection.listen(edit("a", "x=3_4&v=1")) for _ in range(2)] == [True, False]
    assert connection.values.x.tolist() == [3, 4]


def test_a_damaged_edit_is_ignored(connection):
    connection.listen(edit("a", "x=nan&v=1"))
    assert connection.values.x.tolist() == [1, 2]


def test_an_offer_replaces_an_edit_that_came_with_the_click(connection, drawn):
    connection.load("x=7_8&v=1")
    connection.listen(edit("before", "x=3_4&v=1"))
    connection.draw()
    connection.listen(edit("after", "x=3_5&v=1"))
    connection.draw()
    assert [data["offer"]["basis"] for data in drawn] == ["x=3_4&v=1"] * 2
    connection.listen(edit("done", "x=7_5&v=1", taken=drawn[0]["offer"]["id"]))
    assert connection.offer is None


def test_a_pasted_block_is_answered_even_if_another_offer_got_in_first(connection):
    block = {"id": "block", "link": BOARD.link(), "text": "5\n6", "row": 0, "columns": ["x"]}
    connection.listen(edit("a", BOARD.link(), paste=block))
    connection.load("x=7_8&v=1")
    connection.listen(edit("b", "x=7_8&v=1", paste=block, taken=connection.offer["id"]))
    assert (connection.offer["id"], connection.offer["link"]) == ("block", "x=5_6&v=1")
