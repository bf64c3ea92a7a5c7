"""Questions on the page: take a response, save it, and show its feedback."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from board.links import exact
from metrics import InputError
from metrics.formulas import Array
from metrics.reading import read_number

from . import progress, session
from .pages import Lesson
from .questions import GAVE_UP, Calculation, Goal, MultipleChoice, Verdict, unmarked


def responses(key: str) -> list[str]:
    return progress.attempts(session.visit().keeper.entries, key)


def record(key: str, response: str) -> None:
    session.visit().keeper.save(key, progress.entry([*responses(key), response]))


def predict(lesson: Lesson) -> None:
    """One try only, and no verdict here: that comes after the board."""
    key = progress.answer_key(lesson, lesson.predict)
    locked = bool(responses(key))
    with st.form(f"form-{key}", border=False):
        _options(key, lesson.predict, f"**Predict.** {lesson.predict.prompt}", locked, True)
        label = "Locked. Now test it on the board" if locked else "Lock in my prediction"
        st.form_submit_button(label, on_click=_choose, args=[key], disabled=locked)


def prediction_verdict(lesson: Lesson, load: Callable[[Mapping[str, Array]], None]) -> None:
    """Folded, so that the learner can find out on the board first."""
    question, key = lesson.predict, progress.answer_key(lesson, lesson.predict)
    if not (given := responses(key)):
        return
    verdict = question.mark(given[0], lesson.board)
    with st.expander("**Was my prediction right?**"):
        if verdict.right:
            st.success(f"Your prediction holds. {question.solution}")
        else:
            chosen = "".join(f"*{o.text}*" for o in question.options if o.id == given[0])
            st.info(
                f"You predicted: {chosen} {verdict.feedback}\n\nThe answer: {question.solution}"
            )
        if question.example is not None:
            example_button(key, question.example, load)


def ask(key: str, lesson: Lesson, question: MultipleChoice | Calculation, lead: str = "") -> None:
    """A question that can be tried until it is right."""
    given = responses(key)
    verdict = question.mark(given[-1], lesson.board) if given else None
    gave_up = GAVE_UP in given
    solved = gave_up or bool(verdict and verdict.right)
    with st.form(f"form-{key}", border=False):
        if isinstance(question, MultipleChoice):
            brief = sum(len(option.text) for option in question.options) < 50
            _options(key, question, lead + question.prompt, solved, brief)
            st.form_submit_button("Check", on_click=_choose, args=[key], disabled=solved)
        else:
            if given and not gave_up and not session.widget(key):
                session.set_widget(key, given[-1])
            st.text_input(
                **_label(lead + question.prompt), key=key, disabled=solved, autocomplete="off"
            )
            if st.form_submit_button("Check", on_click=_type, args=[key], disabled=solved):
                try:
                    read_number(session.widget(key))
                except InputError as error:
                    st.text(f"Type one number. {error}")
                    return
    if verdict and not gave_up:
        _feedback(verdict)
    if isinstance(question, Calculation) and (gave_up or (len(given) > 1 and not solved)):
        st.info(question.solution)


def goal(
    key: str, lesson: Lesson, question: Goal, lead: str, start: Callable[[Goal], None]
) -> None:
    st.markdown(f"{lead}**On the board.** {question.prompt}")
    if given := responses(key):
        _feedback(question.mark(given[-1], lesson.board))
        return
    with st.container(horizontal=True):
        st.button("Set up the board", key=f"start-{key}", on_click=start, args=[question])
        st.popover("Hint").markdown(question.hint)


def example_button(
    key: str, example: Mapping[str, Array], load: Callable[[Mapping[str, Array]], None]
) -> None:
    st.button("Show it on the board", key=f"example-{key}", on_click=load, args=[example])


def _options(key: str, question: MultipleChoice, label: str, locked: bool, in_a_row: bool) -> None:
    texts = {option.id: option.text for option in question.options}
    given = responses(key)
    if given and given[-1] in texts and (locked or session.widget(key) is None):
        session.set_widget(key, given[-1])
    st.radio(
        **_label(label),
        options=list(texts),
        index=None,
        format_func=texts.__getitem__,
        key=key,
        disabled=locked,
        horizontal=in_a_row,
        width="stretch",
    )


def _label(prompt: str) -> dict[str, Any]:
    """Show the prompt apart from its widget, whose label a screen reader gets as raw Markdown."""
    st.markdown(prompt)
    return {"label": unmarked(prompt), "label_visibility": "collapsed"}


def _choose(key: str) -> None:
    if (option := session.widget(key)) is not None:
        record(key, option)
    else:
        st.toast("Choose an answer first.")


def _type(key: str) -> None:
    try:
        record(key, exact(read_number(session.widget(key))))
    except InputError:
        return  # `ask` says why, and it does not count as an attempt


def _feedback(verdict: Verdict) -> None:
    if verdict.right:
        st.success(f"**Right.** {verdict.feedback}")
    else:
        st.warning(f"**Not yet.** {verdict.feedback}")
