"""A lesson's board for one visitor: its values, the goal in hand, and examples loaded onto it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

import streamlit as st

from board.component import Connection
from metrics import InputError
from metrics.formulas import Array

from . import asking, progress, session
from .pages import Lesson
from .questions import Goal


@dataclass
class Pursuit:
    goal: Goal | None = None  # the one named over the board


class LessonBoard:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        visit = session.visit()
        if lesson.path not in visit.boards:
            visit.boards[lesson.path] = Connection(lesson.path, lesson.board, lesson.board.link())
        self.connection = visit.boards[lesson.path]
        self.pursuit = session.own(Pursuit)
        if visit.arrived:
            self.pursuit.goal = self.connection.offer = None
            # The browser reads the link too, and has the last word. This saves it a message.
            with suppress(InputError):
                link = urlencode(st.query_params.to_dict())
                self.connection.link = lesson.board.link(**vars(lesson.board.read(link)))
        self.by_hand = self.moved = False
        self.listen()

    def listen(self) -> None:
        before = self.connection.link
        self.by_hand |= self.connection.listen(session.widget(self.connection.widget))
        self.moved |= self.connection.link != before

    def show_example(self, changes: Mapping[str, Array]) -> None:
        link = self.lesson.board.link(**changes)
        self.pursuit.goal = None
        self.connection.load(link, "Undo brings back what was here before.", scroll=True)

    def start(self, goal: Goal) -> None:
        self.show_example(goal.start)
        self.pursuit.goal = goal

    def draw(self) -> None:
        """Draw the board, first crediting any goal that an edit has just reached.

        Buttons and examples count only toward the goal in hand, so none is won by accident.
        """
        self.listen()
        by_hand, moved = self.by_hand, self.moved
        self.by_hand = self.moved = False
        link, board = self.connection.link, self.lesson.board
        reached = [
            goal
            for goal in self.lesson.checks
            if isinstance(goal, Goal) and (by_hand or (moved and goal is self.pursuit.goal))
            if not self._done(goal) and goal.mark(link, board).right
        ]
        for goal in reached:
            asking.record(progress.answer_key(self.lesson, goal), link)
            if not self.pursuit.goal:
                st.toast(f"**Goal reached.** {goal.prompt}")
        if reached:
            st.rerun()
        banner = None
        if pursued := self.pursuit.goal:
            done = self._done(pursued)
            text = f"✓ Goal reached. {pursued.solution}" if done else f"Goal: {pursued.prompt}"
            banner = {"text": text, "done": done}
        self.connection.draw(banner=banner)

    def _done(self, goal: Goal) -> bool:
        return bool(asking.responses(progress.answer_key(self.lesson, goal)))
