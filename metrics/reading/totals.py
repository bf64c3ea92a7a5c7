"""Find the rows that are not data: totals, means and footnotes."""

import re

import numpy as np
from numpy.typing import NDArray

from ..scoring import Floats
from .context import ReadContext, quote
from .number_patterns import is_word
from .raw_table import HEAD, Mask, RawTable, filled, matches
from .values import ParsedColumn

Counts = NDArray[np.int16]  # of the numbers in each row

_TOTAL = "(?:grand |sub-? ?)?totals?|sums?|summe|gesamt(?:summe)?|totaal|totale|somme|suma|σ|∑"
# Any of these can also be a label: Average quality, a pupil called Max, SD for South Dakota.
_STATISTIC = (
    "mean|average|avg|overall|all|mittelwert|durchschnitt|moyenne|promedio|median?|"
    "min(?:imum)?|max(?:imum)?|sd|st\\.? ?dev|std|variance|count|r?mse|mae|mape|sse|r2|r²"
)
_LABEL = rf"(?i)^(?:{_TOTAL}|{_STATISTIC})(?:$|[ :=(.])| (?:{_TOTAL}|mean|average):?$"
_OPTIONS = {"skip": "A summary: leave it out", "keep": "Data: score it"}


def find_extras(
    raw: RawTable, columns: list[ParsedColumn], numeric: list[int], context: ReadContext
) -> dict[int, str]:
    """The rows to leave out, with the reason for each."""
    values = [columns[index].values for index in numeric]
    counts = np.full(len(raw.lines), len(values), np.int16)
    for index in numeric:
        if not columns[index].plain:
            counts -= np.isnan(columns[index].values)
    if not counts.any():
        return {}
    end = len(counts) if counts[-1] else int(np.flatnonzero(counts)[-1]) + 1
    notes = enumerate(raw.rows(end, HEAD), end) if end < len(counts) else ()
    extras = {
        row: f"{quote(*cells)} is a note below the table"
        for row, cells in notes
        if any(map(is_word, cells))
    }
    with np.errstate(all="ignore"):
        summaries = _labelled(raw, columns, values, counts[:end], context)
        if not summaries and _last_is_summary(raw, end - 1, values, context):
            summaries = [end - 1]
    return extras | dict.fromkeys(summaries, "it is a total or another summary of the rows")


def _labelled(
    raw: RawTable,
    columns: list[ParsedColumn],
    values: list[Floats],
    counts: Counts,
    context: ReadContext,
) -> list[int]:
    end = len(counts)
    labelled = np.zeros(end, bool)
    sources = []
    passed = 0  # columns of numbers
    for cells, column in zip(raw.columns, columns, strict=True):
        passed += column.plain or not np.isnan(column.values).all()
        if column.plain:
            continue
        # Past the data and a sparse column, a label belongs to sums that are kept beside the table.
        if passed > 1 and np.isnan(column.values).all() and filled(cells)[:end].mean() < 0.9:
            break
        found = matches(cells, _LABEL)[:end]
        if np.count_nonzero(found) > max(HEAD, end // 2):  # a category: only the last is in doubt
            found &= np.arange(end) == end - 1
            found &= matches(cells, rf"(?i)^(?:{_TOTAL}):?$")[:end]
        sources.append((cells, np.flatnonzero(found & ~labelled)))
        labelled |= found
    if not labelled.any() or labelled.all():
        return []
    adds_up = _adds_up(labelled, values, counts)
    last_data = int(np.flatnonzero(~labelled & (counts >= min(2, counts.max())))[-1:].sum())
    groups: dict[str, list[int]] = {}
    for cells, rows in sources:
        for row, label in zip(rows.tolist(), cells.take(rows).to_pylist(), strict=True):
            label = label.lower().rstrip(":= ")
            if not re.fullmatch(_TOTAL, label) and re.search(rf"\b(?:{_TOTAL})\b", label):
                label = "… total"
            groups.setdefault(label, []).append(row)

    summaries: list[int] = []
    for label, group in sorted(groups.items(), key=lambda item: item[1][0]):
        below, total = group[0] > last_data, re.fullmatch(_TOTAL, label)
        in_block = bool(summaries) and summaries[-1] > last_data
        if (
            adds_up[group].all() and (below or total or re.search("total|mean|average$", label))
        ) or (below and (total or in_block or counts[group].max() < min(2, counts.max()))):
            summaries += group
        elif below or total or label == "… total":
            row = group[0]
            question = f"{raw.where(row)} is {quote(*raw.rows(row, 1)[0])}. Is it a summary?"
            if context.ask(f"summary {raw.lines[row]}", question, _OPTIONS) == "skip":
                summaries += group
    return summaries


def _adds_up(labelled: Mask, values: list[Floats], counts: Counts) -> Mask:
    """Which labelled rows hold the sums or means of all rows, or of those since the last such."""
    rows = np.flatnonzero(labelled)
    agreeing = np.zeros(len(rows), int)
    for column in values:
        data = ~labelled & ~np.isnan(column[: len(labelled)])
        sums, sizes = np.cumsum(np.where(data, column[: len(labelled)], 0)), np.cumsum(data)
        part, size = np.diff(sums[rows], prepend=0), np.diff(sizes[rows], prepend=0)
        expected = (sums[-1], sums[-1] / sizes[-1], part, part / np.where(size > 1, size, np.nan))
        agreeing += np.any([np.isclose(column[rows], e, rtol=0.002) for e in expected], axis=0)
    result = np.zeros(len(labelled), bool)
    result[rows] = agreeing >= np.clip(counts[rows], 1, 2)
    return result


def _last_is_summary(raw: RawTable, row: int, values: list[Floats], context: ReadContext) -> bool:
    """Whether a last row without a known label holds the sums or means of the rows above."""
    if row < 2:
        return False
    sums = means = others = 0
    for column in values:
        last, above = float(column[row]), column[:row]
        if np.isnan(total := above.sum()):
            above = above[~np.isnan(above)]
            total = above.sum()
        if np.isnan(last) or len(above) < 2:
            continue
        # Half a unit of its last decimal, as a summary may be rounded.
        decimals = len(f"{last:.15g}".partition(".")[2])
        slack = max(0.5 * 10.0**-decimals if decimals else 0, 1e-9 * abs(last))
        if abs(last - total) <= slack and last and np.count_nonzero(above) > 1:
            sums += 1
        elif abs(last - total / len(above)) <= slack and np.ptp(above) > 1000 * slack:
            means += 1
        else:
            others += 1
    if max(sums, means) < max(2, others):
        return False
    if any(filled(c.slice(0, row)).all() and c[row].as_py() in ("", None) for c in raw.columns):
        return True  # it also lacks the label that every other row has
    if row < 3 or (sums >= 2 and row >= 10):
        return row >= 10
    question = (
        f"{raw.where(row)}, {quote(*raw.rows(row, 1)[0])}, equals the "
        f"{'sums' if sums >= means else 'means'} of the rows above it. Is it a summary?"
    )
    return context.ask(f"summary {raw.lines[row]}", question, _OPTIONS) == "skip"
