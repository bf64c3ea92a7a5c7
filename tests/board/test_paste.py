import pytest
from hypothesis import given
from hypothesis import strategies as st

from board import Board, Column, Rows
from board.paste import paste

INPUTS = {"actual": Column("Actual", [1, 2, 3]), "predicted": Column("Predicted", [4, 5, 6])}
BOARD = Board(INPUTS, lambda v: [])


def pasted(text, row=0, column=0, board=BOARD):
    block = {"link": board.link(), "text": text, "row": row, "column": column}
    block["columns"] = [*INPUTS][column:]
    result = paste(board, block)
    values = board.read(result["link"])
    return values.actual.tolist(), values.predicted.tolist(), result["note"]


@pytest.mark.parametrize(
    ("text", "row", "column", "actual", "predicted", "note"),
    [
        ("7\t8\r\n9\t10\r\n", 0, 0, [7, 9], [8, 10], "replace the whole table"),
        ("7\n8", 0, 0, [7, 8, 3], [4, 5, 6], "rows below them are as they were"),
        ("7\n8", 0, 1, [1, 2, 3], [7, 8, 6], "rows below them are as they were"),
        ("7\t8\n9\t10", 2, 0, [1, 2, 7, 9], [4, 5, 8, 10], "Pasted 2 rows."),
        ("7\t8", 1, 0, [1, 7, 3], [4, 8, 6], "Pasted 1 row."),
        ("1,5\t−2\n,07\t1e3", 1, 0, [1, 1.5, 0.07], [4, -2, 1000], "Pasted 2 rows."),
        ("7\n8", 2, 1, [1, 2, 3, 3], [4, 5, 7, 8], "copy the row above"),
        ("7\t8\t9\n" * 3, 0, 0, [7, 7, 7], [8, 8, 8], "1 more column did not fit"),
        ("7, 8, 9", 0, 0, [7, 8, 9], [4, 5, 6], "was read as a column"),
        ("predicted\tactual\n7\t8\n9\t10", 1, 0, [1, 8, 10], [4, 7, 9], "Pasted 2 rows."),
        ("Elm\t7\t8\nOak\t9\t10", 1, 0, [1, 7, 9], [4, 8, 10], "Pasted 2 rows."),
    ],
)
def test_a_block_lands_where_it_was_pasted(text, row, column, actual, predicted, note):
    *columns, said = pasted(text, row, column)
    assert columns == [actual, predicted]
    assert note in said


@pytest.mark.parametrize(
    ("text", "column", "reason"),
    [
        ("a\tb\nc\td", 0, "no numbers"),
        ("1\t2\n3\t\n5\t6", 0, "2"),
        ("1\t2\n3\tabc\n5\t6\n7\t8", 0, "abc"),
        ("1,234\t5\n2,345\t6", 0, "1,234"),
        ("1e200\t2", 0, "must be between"),
        ("actual\tpredicted\n1\t2", 1, "first column"),
        pytest.param("1\t2\n" * 101, 0, "101 rows", id="101 rows"),
    ],
)
def test_a_bad_block_changes_nothing(text, column, reason):
    *columns, said = pasted(text, column=column)
    assert columns == [[1, 2, 3], [4, 5, 6]]
    assert said.startswith("Nothing was pasted.")
    assert reason in said


def test_rows_from_a_file_are_not_dropped_by_a_block_at_the_top():
    board = Board(INPUTS, lambda v: [], Rows(kept=True))
    assert pasted("7\t8\n9\t10", board=board)[:2] == ([7, 9, 3], [8, 10, 6])


def test_named_rows_do_not_grow():
    board = Board(INPUTS, lambda v: [], Rows(names="abc"))
    assert "this board holds 3" in pasted("1\t2\n3\t4", row=2, board=board)[2]


@given(st.text() | st.text('012,.-e\t\n;" a'), st.integers(0, 2), st.integers(0, 1))
def test_any_text_is_pasted_or_refused(text, row, column):
    actual, predicted, said = pasted(text, row, column)
    assert said.startswith("Pasted") or (actual, predicted) == ([1, 2, 3], [4, 5, 6])
