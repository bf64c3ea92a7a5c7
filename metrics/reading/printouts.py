"""Split lines whose cells are separated by spaces, and whose labels may hold spaces too."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from ..input_error import InputError
from .lists import NumberedRow
from .number_patterns import is_number, is_word

Splitter = Callable[[str], list[str]]


def at_spaces(line: str) -> list[str]:
    found = re.findall(r'"((?:[^"]|"")*)"|(?<=\s)# .*|([^ \t\n]+)', line)
    return [quoted.replace('""', '"') or bare for quoted, bare in found]


def _at_gaps(line: str) -> list[str]:
    cells = re.split(r"\s{2,}", line.strip())
    return at_spaces(line) if any(re.search(r'\d +[-\d]|["\t]', c) for c in cells) else cells


def _at_numbers(line: str) -> list[str]:
    cells: list[str] = []
    for cell in at_spaces(line):
        if cells and '"' not in line and is_word(cell) and is_word(cells[-1][:50]):
            cells[-1] += " " + cell
        else:
            cells.append(cell)
    return cells


def _in_pairs(line: str) -> list[str]:
    """As in `Actual price Predicted price`."""
    return [] if len(line.split()) % 2 else re.findall(r"\S+ \S+", line)


def _is_row_name(start: str) -> bool:
    """Row names stand on the left, under no name, with a space after them."""
    return bool(re.fullmatch(r"\S+(?: \S+)* +", start))


def _word_ends(line: str) -> set[int]:
    return {word.end() for word in re.finditer(r"\S+", line)}


def column_ends(head: list[str]) -> list[int]:
    """Where columns end, if the lines are aligned on the right as R and pandas print them."""
    length = Counter(map(len, head)).most_common(1)[0][0]
    lines = [line for line in head if len(line) == length and not line.endswith(" ")]
    text = "\n".join(lines)
    if len(lines) < max(2, len(head) - 3) or "\t" in text or not re.search("(?m)^ |  ", text):
        return []
    shared = set.intersection(*map(_word_ends, lines))
    if lines[0] != head[0] and any(map(is_number, lines[0].split())):
        # The header is of another length. Copying may have cost it the spaces in front.
        lines.insert(0, head[0].rjust(length))
        if not shared >= _word_ends(lines[0]) or len(head[0].split()) < 2:
            return []
    ends = sorted(shared & _word_ends(lines[0]))
    indent = len(lines[0]) - len(lines[0].lstrip())
    gaps = [at for at in range(indent) if all(_is_row_name(line[: at + 1]) for line in lines[1:])]
    # Words between two gaps belong to the first column if it holds text, else to the row name.
    end = next((end for end in ends if end > indent), length)
    if any(is_word(line[:end].rpartition(" ")[2]) for line in lines[1:]):
        gaps = [at for at in gaps if not any("  " in x[at:end].strip() for x in lines)][:1]
    names_end = max(gaps, default=0)
    cells = (line[start:end] for line in lines for start, end in pairwise([names_end, *ends]))
    if any(re.search(r"\S  +\S|^ *[-\d.,]+ [-\d.,]+$", cell) for cell in cells):
        return []  # two cells would be taken for one
    ends = [names_end, *ends] if names_end else ends
    return ends if len(ends) > 1 else []


def rows(lines: Iterable[tuple[int, str]], head: list[str]) -> Iterator[NumberedRow]:
    ends = column_ends(head)
    split, split_names, width = _best_splitters(head)
    # A wide printout goes on below with more columns: indented names, then its first row again.
    first_row = head[1].partition(" ")[0] if len(head) > 2 and head[0].startswith("  ") else ""
    above = head[0]
    for number, line in ((number, line.rstrip("\n")) for number, line in lines):
        names = above != head[0] and above.startswith("  ")
        if first_row and names and line.partition(" ")[0] == first_row:  # noqa: SIM102
            if len(line) != len(head[1]) or all(map(is_word, above.split())):
                raise InputError(
                    f"The table is printed in several blocks: line {number} starts its rows again. "
                    "Print it wider, or save it as CSV."
                )
        above = line or above
        if ends and line == head[0] and _word_ends(line.rjust(ends[-1])) <= {*ends}:
            line = line.rjust(ends[-1])
        if ends and len(line) == ends[-1]:
            cells = [line[start:end].strip() for start, end in pairwise([0, *ends])]
            yield number, [re.sub('^"([^"]*)"$', r"\1", cell) for cell in cells]
        elif re.match(r"\[\d+ rows x ", line):  # pandas' note below a table
            yield number, [line]
        elif re.search(r"(?<!\S)\W?\d", line) and not line.startswith("#"):
            yield number, split(line)
        else:  # perhaps the header, which may lack a name for the row labels
            fits = (way(line.lstrip("# ")) for way in (split_names, split, at_spaces))
            yield (
                number,
                next((c for c in fits if width >= len(c) >= max(2, width - 1)), [line.strip('"')]),
            )


def _best_splitters(head: list[str]) -> tuple[Splitter, Splitter, int]:
    """The ways to split the rows and the header on which most lines agree, and the width."""
    data = [at for at, line in enumerate(head) if any(map(is_number, at_spaces(line)))]
    found = []
    for way in (_at_gaps, at_spaces, _at_numbers):
        widths = {at: len(c) for at in data if any(map(is_number, c := way(head[at])))}
        width, agreeing = (Counter(widths.values()).most_common(1) or [(0, 0)])[0]
        first = next((at for at in widths if widths[at] == width), 0)
        above = [line for line in head[:first] if not re.match(r"\s*[<(-]", line)]  # not units
        for names in (_at_gaps, at_spaces, _in_pairs):
            count = len(names(above[-1])) if above else 0
            fits = count > 1 and count in (width, width - 1)
            joins = way is _at_numbers or names is _in_pairs  # joining words is a last resort
            rank = agreeing, fits, not joins, fits and count == width, way is names
            found.append((rank, way, names, width))
    return max(found, key=lambda one: one[0])[1:]
