"""Find the rows that are not data: totals, means and footnotes."""

import re

import numpy as np
from numpy.typing import NDArray

from ..scoring import Floats
from .context import ReadContext
from .limits import HEAD
from .number_patterns import is_word
from .raw_table import Mask, RawTable, filled, matches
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
    extras = {}
    if counts.any():
        end = len(counts) - int((counts[::-1] > 0).argmax())
        below = range(end, min(end + HEAD, len(counts)))
        for row, cells in zip(below, raw.rows(below), strict=True):
            # A row of data whose numbers are all missing has a mark such as NA in their place.
            marked = any(c and not is_word(c) for i, c in enumerate(cells) if i in numeric)
            if any(map(is_word, cells)) and not marked:
                extras[row] = "it is a note below the table"
        with np.errstate(all="ignore"):
            summaries = _labelled(raw, columns, values, counts[:end], context)
            summaries += _unlabelled(raw, values, counts[:end], summaries, context)
        extras |= dict.fromkeys(summaries, "it is a total or another summary of the rows")
    for row in raw.find(context.rows("keep")):
        extras.pop(row, None)
    return dict.fromkeys(raw.find(context.rows("skip")), "you chose to leave it out") | extras


def _is_summary(raw: RawTable, row: int, doubt: str, context: ReadContext) -> bool:
    line, question = raw.lines[row], f"{raw.describe(row)} {doubt}. Is it a summary?"
    answer = context.answers.get(f"row {line}") or context.ask(
        f"summary {line}", question, _OPTIONS
    )
    return answer == "skip"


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
            (adds_up[group].all() and (below or total or re.search("total|mean|average$", label)))
            or (below and (total or in_block or counts[group].max() < min(2, counts.max())))
            or (
                (below or total or label == "… total")
                and _is_summary(raw, group[0], "has the label of a total or a statistic", context)
            )
        ):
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


def _unlabelled(
    raw: RawTable, values: list[Floats], counts: Counts, known: list[int], context: ReadContext
) -> list[int]:
    """The last rows without a known label, if they hold the sums or means of the rows above."""
    tail = range(len(counts) - 1, max(1, len(counts) - HEAD), -1)
    full = [row for row in tail if counts[row] > 1 and row not in known][:2]
    if not full:
        return []
    above = [
        np.delete(c[: full[0]], [r for r in known if r < full[0]]) if known else c[: full[0]]
        for c in values
    ]
    rows, last = full[:1], [float(column[full[0]]) for column in values]
    what = _summarises(last, above)
    if not what and full[1:] == [full[0] - 1]:  # sums and then means, or the other way round
        earlier = [column[:-1] for column in above]
        if _summarises(last, earlier):
            rows, what = full[::-1], _summarises([float(c[-1]) for c in above], earlier)
    if not what:
        return []
    row = rows[0]
    unnamed = any(filled(c[:row]).all() and c[row].as_py() in ("", None) for c in raw.columns)
    if unnamed or (what == "sums" and row >= 10):
        return rows
    doubt = f"equals the {what} of the rows above it"
    return rows if row > 2 and _is_summary(raw, row, doubt, context) else []


def _summarises(row: list[float], columns: list[Floats]) -> str:
    """Whether a row holds the "sums" or the "means" of these columns. Empty if neither."""
    sums = means = others = 0
    for last, above in zip(row, columns, strict=True):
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
        elif abs(last - total) > slack:
            others += 1
    if max(sums, means) < max(2, others):
        return ""
    return "sums" if sums >= means else "means"
