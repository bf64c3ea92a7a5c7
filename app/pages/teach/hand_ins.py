"""Where a teacher drops a class's files. They stay in that visit's memory only."""

import hashlib
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from app import session, tables
from course import hand_in
from metrics import InputError

from . import summary

MOST_FILES = 500
PURPOSE = """
Drop in the files that learners made on the home page. Every answer is marked again here.

**This is for formative work, not exams.** Learners can retry, see the answers and edit their files.
"""


@dataclass
class Pile:
    marked: dict[str, pd.DataFrame] = field(default_factory=dict)  # by file name
    seen: set[bytes] = field(default_factory=set)
    refused: list[str] = field(default_factory=list)
    drops: int = 0

    @property
    def widget(self) -> str:
        """A new key empties the uploader for the next drop."""
        return f"hand-ins-{self.drops}"

    def add(self, name: str, content: bytes) -> None:
        digest = hashlib.sha256(content).digest()
        if len(self.marked) >= MOST_FILES:
            raise InputError(f"The summary holds {MOST_FILES} files at most.")
        if digest in self.seen:
            raise InputError("It is the same as a file that is already here.")
        while name in self.marked:  # two learners may have one name
            name += " (another)"
        work = hand_in.read(content)
        answers = summary.marked(work, name)
        if answers.empty:
            raise InputError(f"{work.name or 'Its learner'} has not answered any question in it.")
        self.marked[name] = answers
        self.seen.add(digest)


def take_in() -> None:
    pile = session.own(Pile)
    pile.refused = []
    for file in session.widget(pile.widget):
        try:
            pile.add(file.name, file.getvalue())
        except InputError as error:
            pile.refused.append(f"{file.name} was left out. {error}")
    pile.drops += 1


def clear() -> None:
    pile = session.own(Pile)
    pile.marked, pile.seen, pile.refused = {}, set(), []


def show() -> None:
    pile = session.own(Pile)
    st.markdown(PURPOSE)
    st.file_uploader(
        "Hand-in files",
        accept_multiple_files=True,
        key=pile.widget,
        on_change=take_in,
        max_upload_size=hand_in.MAX_MEGABYTES,
    )
    if pile.refused:
        st.container(border=True).text("\n".join(pile.refused))
    if not pile.marked:
        return
    files = list(pile.marked.values())
    answers = pd.concat(files, ignore_index=True)
    with st.container(horizontal=True):
        st.download_button(
            "Download every answer as CSV", tables.csv(answers), "class.csv", "text/csv"
        )
        st.button("Remove these files", on_click=clear)
    for title, table in (
        ("Commonest mistakes", summary.commonest_mistakes(answers)),
        ("By learner", summary.by_learner(files)),
        ("By question", summary.by_question(answers)),
    ):
        st.header(title, anchor=False)
        if table.empty:
            st.markdown("None so far.")
        else:
            tables.show(table, title)
