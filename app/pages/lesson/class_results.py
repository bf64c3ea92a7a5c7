"""On the projector: what a live class has answered, as far as the teacher has shown it."""

import html
from collections import Counter
from collections.abc import Sequence
from typing import Any

import streamlit as st

from app import asking, tables
from board import _, links, plural, show
from course import Lesson, MultipleChoice
from course.lesson import Place
from course.questions import unmarked
from rooms import codes, results
from rooms.results import Entry, Group, Race, Votes
from rooms.showing import Stage, stages
from rooms.store import Room

BEST, MOST_NUMBERS = 5, 2


def votes(place: Place, rounds: Sequence[Votes], revealed: bool) -> None:
    """A bar for each option or mistake, with the last two rounds side by side."""
    question, rounds = place.task.question, rounds[-2:]
    if not rounds:
        st.markdown(_("Nobody voted."))
        return
    found = results.groups(place, rounds)
    if isinstance(question, MultipleChoice):
        names = asking.lettered(question)
    else:
        names = [_numbers(place, group, revealed) for group in found]
    with st.container(key="votes", gap=None):
        if len(rounds) > 1:
            heads = "".join(f"<span>{head}</span>" for head in (_("Before"), _("After")))
            st.html(f'<div class="bars rounds">{heads}</div>')
        for name, group in zip(names, found, strict=True):
            right = revealed and group.verdict.right
            st.markdown(f"✓ {name}" if right else name)
            bars = "".join(map(_bar, group.counts, map(len, rounds)))
            st.html(f'<div class="bars"{" data-right" if right else ""}>{bars}</div>')


def _numbers(place: Place, group: Group, revealed: bool) -> str:
    """A mistake's name would tell which numbers are wrong, so it waits for the answer."""
    assert place.task.question
    typed = [place.task.question.describe(response) for response in group.responses]
    numbers = "; ".join(typed[:MOST_NUMBERS] + (["…"] if typed[MOST_NUMBERS:] else []))
    name = (group.verdict.mistake or _("Right")) if revealed else ""
    return f"**{numbers}**&ensp;{name}"


def _bar(count: int, total: int) -> str:
    return f'<span><i style="flex:0 1 {100 * count / total:.1f}%"></i><b>{count}</b></span>'


def reached(place: Place, boards: Votes) -> None:
    count = sum(results.verdict(place, board).right for board in boards.values())
    st.markdown(plural("**{count}** has got there.", "**{count}** have got there.", count))


def race(room: Room, race: Race, stage: Stage) -> None:
    if not race.entries:
        st.markdown(_("Nobody voted."))
        return
    rows = (
        (_names(room, entry), f"{_setting(race, entry)}<td>{show(entry.score, 4)}</td>")
        for entry in race.entries[:BEST]
    )
    assert race.place.task.crowd
    inputs, labels = race.place.board(True).inputs, race.place.task.crowd.inputs
    heads = [_("The best"), *([inputs[labels[0]].label] if len(labels) == 1 else []), race.label]
    st.html(f'<table class="best">{tables.sections(heads, rows)}</table>')
    if _shows_average(race, stage):
        st.markdown(
            _(
                "The class average has {score} **{average}**. "
                "The mean of everyone's own {score} is **{mean}**.",
                score=race.label,
                average=race.average.score,
                mean=race.mean_score,
            )
        )


def _names(room: Room, entry: Entry) -> str:
    first, others = codes.nickname(room.code, entry.learners[0]), len(entry.learners) - 1
    if not others:
        return first
    return plural("{name} and {count} more", "{name} and {count} more", others, name=first)


def _setting(race: Race, entry: Entry) -> str:
    return f"<td>{show(entry.values[0], 4)}</td>" if len(entry.values) == 1 else ""


def _shows_average(race: Race, stage: Stage) -> bool:
    return stage in (Stage.RESULTS, Stage.ANSWER) and Stage.RESULTS in stages(race.place.task)


def crowd(race: Race, stage: Stage) -> dict[str, Any] | None:
    """For `Connection.crowd`."""
    if not race.entries or not (drawn := race.place.task.crowd):
        return None
    return {
        "inputs": list(drawn.inputs),
        "role": drawn.role,
        "boards": [entry.values for entry in race.everyone],
        "average": race.average.values if _shows_average(race, stage) else None,
        "names": [_("The class"), _("Class average")],
    }


def pace(room: Room, lesson: Lesson, teachers: Place | None) -> None:
    """How many learners are on each step, with the teacher's own marked."""
    current = {teachers.step: " aria-current='step'"} if teachers else {}
    at: Counter[str] = Counter()
    for position, count in Counter(room.positions).items():
        at[(lesson.find(links.parse(position)) or lesson.places[0]).step.id] += count
    rows = "".join(
        f"<tr{current.get(step, '')}>"
        f"<th scope='row'>{number}. {html.escape(unmarked(step.title))}</th>"
        f"<td><div class='bars'>{_bar(at[step.id], at.total() or 1)}</div></td></tr>"
        for number, step in enumerate(lesson.steps, 1)
    )
    st.markdown(f"## {_('At your own pace')}", anchors=False)
    st.html(f'<table class="pace" aria-label="{_("Learners on each step")}">{rows}</table>')
