"""A lesson may give a list wherever it may give an array."""

import json

from board import Axis, Board, Button, Chart, Column, Number, line


def test_lists_and_arrays_are_interchangeable():
    def scene(v):
        chart = Chart("", [line([0, v.end], [1, 2], "ink")], about="", x=Axis(include=v.y))
        return [chart, Button("Set", {"y": [5, 6]})]

    board = Board({"y": Column("y", [3, 4]), "end": Number("End", 9)}, scene)
    tape, _ = board.record(board.read(board.link()))
    chart, button = json.loads(board.spec)["parts"]
    assert tape.results[chart["layers"][0]["x"]["step"]].value.tolist() == [0, 9]
    assert chart["layers"][0]["y"] == {"shape": [2], "data": [1, 2]}
    assert [tape.results[ref["step"]].value.tolist() for ref in chart["x"]["include"]] == [[3, 4]]
    assert button["changes"]["y"] == {"shape": [2], "data": [5, 6]}
