"""The end of a live class: its commonest mistakes and its CSV, before the room is deleted."""

from collections import defaultdict
from urllib.parse import urlencode

import streamlit as st

from app import buttons, catalogue, navigation, session, tables
from app.live.server import store
from app.pages.teach import summary
from app.pages.teach.learners import Learner
from board import _, links
from course import Lesson, Question, progress
from course.attempts import Attempts
from rooms import codes
from rooms.database import RoomError
from rooms.results import ClassAttempts
from rooms.store import Room

from . import hosting


def draw(room: Room) -> None:
    secret = hosting.secret()
    st.title(_("What the class found hard"), anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            _("Download every answer as CSV"),
            lambda: tables.csv(summary.every_answer(learners(secret))),  # with the latest votes
            f"class-{room.code}.csv",
            "text/csv",
            on_click="ignore",
            type="primary",
        )
        buttons.panel("end-class", _("End the class"), _confirm)
        st.html(navigation.switch(_slide(), _("Back to the class")), width="content")
    mistakes = summary.commonest_mistakes(learners(secret))
    if mistakes.empty:
        st.markdown(_("Nobody has made a mistake."))
    else:
        tables.draw(mistakes, _("Commonest mistakes"))


def learners(secret: str) -> list[Learner]:
    if not (room := store().room(secret)):
        return []
    questions: dict[str, tuple[Lesson, Question]] = {}
    for path, variant in room.showing.lessons.values():
        lesson = catalogue.lesson_at(path, links.parse(variant))
        questions |= {progress.answer_key(lesson, q): (lesson, q) for q in lesson.questions}
    responses: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for answer in store().answers(secret):
        if answer.question in questions:
            responses[answer.learner][answer.question].append(answer.response)
    found = []
    for number, given in responses.items():
        answers: dict[str, Attempts] = {
            key: attempts
            for key in given
            if (attempts := ClassAttempts(*questions[key], given[key])).tries
        }
        found.append(Learner(codes.nickname(room.code, number), [], answers))
    return sorted(found, key=lambda learner: learner.name)


def _slide() -> str:
    address = session.browser().address
    return urlencode({name: text for name, text in address.items() if name != "finish"})


def _confirm() -> None:
    st.markdown(_("This deletes the class and its answers. To keep them, download the CSV first."))
    if st.button(_("End and delete"), type="primary"):
        try:
            hosting.end()
        except RoomError as error:
            st.warning(str(error))
        else:
            session.browser().go(_slide())
            st.rerun()
