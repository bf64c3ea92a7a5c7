"""Server CPU for one finished edit, in every lesson's Explore.

One client sends edits over Streamlit's websocket, each with a new value, and waits for each
reply. The figure is the server process's CPU time, user and system, divided by the number of
edits. The edit moves the lesson's first number. Where Python computes something after a gesture,
a second row moves an input of that too. The baseline's edit changes one cell of its table.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from board import Board
from tests.client import Client
from tests.harness import Server

from .apps import Row, baseline_server, cpu_seconds, edit_baseline, lessons

HEADER = ("Server CPU for one edit", "MSE Lab", "baseline", "ratio")
WARM_UP = 3


def measure(edits: int = 60, paths: Sequence[str] = ()) -> list[Row]:
    with baseline_server() as server, Client(server.url) as client:
        client.open()
        peer = _cost(server, lambda turn: edit_baseline(client, 321 + turn), edits)
    with Server() as server:
        return [
            (name, f"{ours * 1e3:.1f} ms", f"{peer * 1e3:.0f} ms", f"{ours / peer:.0%}")
            for name, ours in _lesson_costs(server, edits, paths)
        ]


def _lesson_costs(server: Server, edits: int, paths: Sequence[str]) -> Iterator[tuple[str, float]]:
    for path, lesson in lessons(paths).items():
        board = lesson.board
        numbers = [name for name, field in board.inputs.items() if not field.options]
        late = [name for name in numbers if board.late and name in board.late.inputs]
        for name in dict.fromkeys(numbers[:1] + late[-1:]):
            yield f"/{path}, {board.inputs[name].label}", _moving(server, path, board, name, edits)


def _moving(server: Server, path: str, board: Board, name: str, edits: int) -> float:
    field = board.inputs[name]

    def edit(turn: int) -> None:
        value = np.array(field.value, float)
        moved = value.flat[0] + (turn + 1) * (field.step or 0.25)
        value.flat[0] = (
            moved if moved <= field.high else field.low + moved % (field.high - field.low)
        )
        client.edit_board(link := board.link(**{name: value}))
        if client.board[1]["link"] != link or client.all("exception"):
            raise AssertionError(f"/{path} did not take {link}")

    with Client(server.url) as client:
        client.open(f"{path}?explore=1")
        return _cost(server, edit, edits)


def _cost(server: Server, edit: Callable[[int], None], edits: int) -> float:
    for turn in range(WARM_UP):
        edit(turn)
    before = cpu_seconds(server)
    for turn in range(WARM_UP, WARM_UP + edits):
        edit(turn)
    return (cpu_seconds(server) - before) / edits
