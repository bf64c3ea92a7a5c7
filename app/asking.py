"""Questions on the page. What is shown follows from the saved responses alone.

A widget only takes new input, and goes away once the question is closed.
"""

import html
import string
from functools import partial

import streamlit as st

from board import _
from board.language import language
from course import Calculation, Goal, MultipleChoice, Prediction, Question, Try
from course.attempts import AGAIN, Attempts
from course.questions import GAVE_UP, Verdict, unmarked
from metrics import InputError

from . import buttons, session
from .words import linked


def respond(key: str, attempts: Attempts, response: str) -> None:
    session.browser().storage.respond(key, attempts, response)


def lead(question: object) -> str:
    """What kind of task it is, in a word or two."""
    if isinstance(question, Try):
        return _("Try it.")
    if isinstance(question, Goal):
        return _("Your goal.")
    return _("Predict.") if isinstance(question, Prediction) else _("Your turn.")


def lettered(question: MultipleChoice) -> list[str]:
    """Its options, with letters for a class to call them by."""
    return [f"{_letter(place)}{option.text}" for place, option in enumerate(question.options)]


def right_letter(question: Question) -> str:
    """To put before the solution. It is empty for a question without options."""
    options = question.options if isinstance(question, MultipleChoice) else ()
    return "".join(_letter(place) for place, option in enumerate(options) if option.right)


def _letter(place: int) -> str:
    return f"**{string.ascii_uppercase[place]}**&ensp;"


def ask(key: str, attempts: Attempts) -> None:
    """`key` is where the responses are saved."""
    question, closing = attempts.question, attempts.closing
    with st.container(key=f"question-{key}", gap="xsmall"):
        st.markdown(f"**{lead(question)}** {linked(question.prompt)}")
        if closing is not None:
            _closed(key, attempts, closing)
        elif isinstance(question, Goal):
            with st.container(horizontal=True):
                _help(key, attempts, question.hint, _("Show me"))
        else:
            _open(key, attempts, question)


def _open(key: str, attempts: Attempts, question: MultipleChoice | Calculation) -> None:
    widget = f"{key}-{attempts.round}" if attempts.round else key
    if isinstance(question, MultipleChoice):
        widget += f"-{language()}"  # the browser holds a choice by its words
    # A screen reader gets a widget's label as raw Markdown.
    label, check = unmarked(question.prompt), partial(_check, key, attempts, widget)
    with st.form(f"form-{widget}", border=False):
        if isinstance(question, MultipleChoice):
            texts = {option.id: option.text for option in question.options}
            st.radio(
                label,
                list(texts),
                index=None,
                format_func=texts.__getitem__,
                key=widget,
                label_visibility="collapsed",
                width="stretch",
            )
            verb = _("Lock in my prediction") if isinstance(question, Prediction) else _("Check")
            buttons.submit(verb, f"check-{widget}", check, type="primary")
        else:
            with st.container(horizontal=True):
                st.text_input(
                    label,
                    key=widget,
                    placeholder=_("Type a number"),
                    autocomplete="off",
                    label_visibility="collapsed",
                )
                buttons.submit(_("Check"), f"check-{widget}", check, type="primary")
    tries = attempts.current.tries
    if problem := session.visit().complaints.get(widget):
        st.html(f'<p class="complaint" role="alert">{html.escape(problem)}</p>')
    elif tries:
        said = _("**Not yet.** You answered: *{answer}*", answer=question.describe(tries[-1]))
        st.warning(f"{said}  \n{linked(attempts.mark(tries[-1]).feedback)}")
    if isinstance(question, Calculation):
        with st.container(horizontal=True):
            _help(key, attempts, question.hint, _("Show the solution"))


def _check(key: str, attempts: Attempts, widget: str) -> None:
    given, complaints = session.widget(widget), session.visit().complaints
    complaints.clear()
    if given is None:
        complaints[widget] = _("Choose an answer first.")
        return
    question = attempts.question
    try:
        response = question.response_to(given) if isinstance(question, Calculation) else given
    except InputError as error:
        complaints[widget] = str(error)  # and it does not count as a try
    else:
        respond(key, attempts, response)


def _help(key: str, attempts: Attempts, hint: str, giving_up: str) -> None:
    if hint:
        st.popover(_("Hint"), type="tertiary").markdown(linked(hint))
    give_up = partial(respond, key, attempts, GAVE_UP)
    buttons.button(giving_up, f"give-{key}", give_up, type="tertiary")


def judged(question: Question, response: str, verdict: Verdict) -> None:
    """The feedback on a response that can't be changed, with the answer if it was wrong."""
    answer, feedback = question.describe(response), linked(verdict.feedback)
    said, then = _("You answered: *{answer}*", answer=answer), ""
    if isinstance(question, Prediction):
        said, then = _("You predicted: *{answer}*", answer=answer), linked(question.then)
    if verdict.right:
        st.success(f"**{_('Right.')}** {said}  \n{feedback}\n\n{then}")
        return
    truth = linked(question.solution)
    if isinstance(question, MultipleChoice):
        truth = _("The answer: {solution}", solution=truth)
    st.info(f"**{_('Not quite.')}** {said}  \n{feedback}\n\n{truth}\n\n{then}")


def _closed(key: str, attempts: Attempts, response: str) -> None:
    question, verdict = attempts.question, attempts.mark(response)
    if isinstance(question, Prediction):
        judged(question, response, verdict)
        return
    feedback = linked(verdict.feedback)
    if not verdict.right:
        st.info(feedback)
    elif isinstance(question, Goal):
        praise = _("Done.") if isinstance(question, Try) else _("Goal reached.")
        st.success(f"**{praise}** {feedback}")
    else:
        judged(question, response, verdict)
    again = partial(respond, key, attempts, AGAIN)
    with st.container(horizontal=True, horizontal_alignment="right"):
        buttons.button(_("Try it again"), f"again-{key}", again, type="tertiary")
