"""Widgets to choose a shipped example, or to make one from a table."""

import html

import numpy as np
import streamlit as st

from board import _
from board.text import notation
from board.typed import checked_block
from course import Example, examples, own_example
from metrics import InputError
from metrics.reading import Ambiguous, DataTable, choose_columns, read_table

NEW = "new"
MOST_MEGABYTES, MOST_PASTED = 1, 20_000
_HINTS = {
    "row": "patient",
    "rows": "patients",
    "quantity": "hospital stay",
    "quantities": "hospital stays",
    "unit": "days",
    "predictor": "age",
    "predictor_unit": "years",
}


def pick(key: str, chosen: str) -> str:
    """The id of the example that is chosen now, or "" for the houses.

    The caller keeps it, and passes it back as `chosen`. It must name an example.
    """
    current = examples.named(chosen)
    offered = {id: one.name for id, one in (examples.SHIPPED | {current.id: current}).items()}
    offered[NEW] = _("Make your own…")
    picked = st.selectbox(
        _("Example"),
        offered,
        list(offered).index(current.id),
        format_func=offered.__getitem__,
        key=f"{key}-{hash(current.id)}",  # a new box whenever the caller's choice changes
        width=360,
    )
    example = (_own(key) or current) if picked == NEW else examples.named(picked)
    if picked != NEW:
        _describe(example)
    return "" if example.is_usual else example.id


def _describe(example: Example) -> None:
    columns = {_("Actual"): example.actual, _("Predicted"): example.predicted}
    lines = {name: (values, example.unit) for name, values in columns.items()}
    if fact := example.predictor:
        lines[_("Predictor, {name}", name=example.word(fact.name))] = (
            fact.values,
            example.word(fact.unit),
        )
    signs = notation()
    text = []
    for name, (values, unit) in lines.items():
        numbers = (signs.written(np.format_float_positional(x, trim="-")) for x in values)
        text.append(f"{name} ({unit}): {signs.separator.join(numbers)}")
    if not fact:
        text.append(_("It has no third column to fit a line to, so lesson 6 uses its own cars."))
    st.caption("  \n".join(text))


def _own(key: str) -> Example | None:
    with st.form(f"{key}-source", border=False):
        pasted = st.text_area(
            _(
                "Paste {fewest} to {most} rows, with a column of actual values and a column of "
                "predictions",
                fewest=own_example.FEWEST_ROWS,
                most=own_example.MOST_ROWS,
            ),
            key=f"{key}-text",
            placeholder="actual, predicted, age\n4, 5, 38\n9, 7, 71\n…",
            max_chars=MOST_PASTED,
            height=130,
            persist_state="session",
        )
        st.form_submit_button(_("Read this table"))
    file = st.file_uploader(_("Or upload it"), key=f"{key}-file", max_upload_size=MOST_MEGABYTES)
    if file and pasted.strip():
        st.caption(_("The file is used. Remove it to use the pasted table."))
    source = file.getvalue() if file else pasted.strip("\r\n")
    if not (file or source):
        return None
    table_key = f"{key}-{hash(source)}"
    try:
        table = _table(table_key, source)
        return _from_table(table_key, key, table) if table else None
    except InputError as error:
        _complain(str(error))
        return None


def _table(key: str, source: bytes | str) -> DataTable | None:
    """None until each of the reader's questions has an answer."""
    source = checked_block(source) if isinstance(source, str) else source
    answers: dict[str, str] = {}
    while True:
        try:
            return read_table(source, answers=answers)
        except Ambiguous as asked:
            st.text(asked.question)
            answer = st.selectbox(
                _("Your answer"),
                asked.options,
                None,
                format_func=asked.options.__getitem__,
                key=f"{key}-answer-{len(answers)}",
            )
            if answer is None:
                return None
            answers[asked.key] = answer


def _from_table(table_key: str, key: str, table: DataTable) -> Example | None:
    """The names outlast a change of table, and the choice of columns does not."""
    own_example.check_rows(len(table.frame))
    try:
        guess = choose_columns(table)
        usual = [table.numeric.index(name) for name in (guess.actual, guess.predicted[0])]
    except Ambiguous:
        usual = []
    for note in table.surprises:
        st.text(note)
    with st.form(f"{key}-names", border=False):

        def column(label: str, name: str, index: int | None, empty: str) -> str | None:
            id = f"{table_key}-column-{name}"
            return st.selectbox(label, table.numeric, index, key=id, placeholder=empty, width=190)

        def names(*which: str) -> dict[str, str]:
            return {
                name: st.text_input(
                    own_example.labels()[name],
                    key=f"{key}-name-{name}",
                    placeholder=_("such as {word}", word=_HINTS[name]),
                    autocomplete="off",
                    width=190,
                    persist_state="session",
                )
                for name in which
            }

        first, second = usual or (None, None)
        with st.container(horizontal=True):
            actual = column(_("Actual values"), "actual", first, _("Choose a column"))
            predicted = column(_("Predictions"), "predicted", second, _("Choose a column"))
        with st.container(horizontal=True):
            words = names(*own_example.NAMES)
        st.caption(
            _(
                "The lesson on least squares fits a line to a third column, the predictor. "
                "Without one, it uses its own data on cars."
            )
        )
        with st.container(horizontal=True):
            predictor = column(_("Predictor (optional)"), "predictor", None, _("None"))
            words |= names(*own_example.PREDICTOR_NAMES)
        st.caption(
            _(
                "Numbers with decimals are rounded to four significant digits. The numbers travel "
                "in the link, so anyone who has it can read them."
            )
        )
        if not st.form_submit_button(_("Use this example"), type="primary"):
            return None
    if not (actual and predicted):
        raise InputError(_("Choose the columns of actual values and of predictions."))
    columns = [actual, predicted, *filter(None, [predictor])]
    if gaps := [gap for gap in table.left_out(columns).rows if gap[0] in table.frame.index]:
        raise InputError(f"In {table.frame.index.name} {gaps[0][0]}, {gaps[0][1]}.")
    return own_example.make(words, *(table.frame[name].to_numpy() for name in columns))


def _complain(text: str) -> None:
    """The reader's messages quote users' text, which st.error would read as Markdown."""
    st.html(f'<p class="complaint" role="alert">{html.escape(text)}</p>')
