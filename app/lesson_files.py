"""A host's own lesson files. The command checks them first, so that no learner meets a fault."""

import runpy
import traceback
from collections.abc import Callable
from pathlib import Path

from course import Dice, Example, Lesson, houses


class NoLesson(ValueError):
    pass


def in_folder(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!_.]*.py"))


def maker(file: Path) -> Callable[[Example], Lesson]:
    """Run the file, and return its `lesson` function."""
    make: Callable[[Example], Lesson] | None = runpy.run_path(str(file)).get("lesson")
    if not callable(make):
        raise NoLesson(f"{file} has no function called lesson. Start a helper file's name with _.")
    return make


def problem(file: Path) -> str:
    """What is wrong with the file, and where, or nothing."""
    try:
        lesson = maker(file)(houses.EXAMPLE)
        if not isinstance(lesson, Lesson):
            return f"{file}: its function called lesson must return a Lesson."
        if not lesson.steps:
            return f"{file}: its lesson has no steps."
        _try_out(lesson)
    except NoLesson as error:
        return str(error)
    except SyntaxError as error:
        return f"{file}, line {error.lineno}: {error.msg}"
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        return f"{file}{lines[-1] if lines else ''}: {type(error).__name__}: {error}"
    return ""


def _try_out(lesson: Lesson) -> None:
    """Run the parts that would otherwise wait for their first visitor."""
    steps = [place.board(revealed) for place in lesson.places for revealed in (False, True)]
    for board in (lesson.board, *steps):
        board.run(board.read(board.link()))
    values = lesson.board.with_late(lesson.board.read(lesson.board.link()))
    lesson.idea(values)
    lesson.code(values)
    lesson.practice(Dice(0))
