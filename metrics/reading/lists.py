"""Find lists: `actual: 1, 2`, R's `c(1, 2)`, Python's `[1, 2]`, and tables on their side."""

import re

from ..input_error import InputError
from .context import ReadContext, quote
from .limits import MAX_LINE
from .names import is_scored, names_both, role
from .number_patterns import is_number, is_word

Lists = list[tuple[str, list[str]]]
NumberedRow = tuple[int, list[str]]  # its line in the source, and its cells

_BRACKETS = re.compile(r"\bc\(([^()]*)\)|\[([^][]*)\]|[=:] *[({]([^(){}]*)[)}]")
# What comes before a bracket: a name, a sign of assignment, and calls such as `np.array(`.
_ASSIGNED = re.compile(r"""(\w[\w. ]*)["'`\]]*\s*(?:<-|=|:|$)\s*(?:[\w.]+\(\s*)*$""")
_LABELLED = re.compile(
    r"([^\W\d][^:=<,;\t]{0,60})(?:(?<!\d):|:(?!\d\d)|=|<-)(.*)|([^\W\d]+) +([-−.\d].*)"
)


def find_lists(data: bytes, head: list[str]) -> Lists:
    if len(data) > MAX_LINE:
        if any(map(_starts_a_list, head[:10])):
            raise InputError(
                f"These lists are longer than {MAX_LINE:,} bytes, which is the limit. "
                "Save them as the columns of a CSV file."
            )
        return []
    text = data.decode()
    if re.match(r"\s*\[1\] ", text):  # R prints a vector with the position that starts each line
        text = re.sub(r"(?m)^ *\[1\](.*)", r"[\1]", re.sub(r"\n *\[(?!1\])\d+\]", " ", text))
    return _in_brackets(text) or _after_labels(text)


def _starts_a_list(line: str) -> bool:
    match = _LABELLED.fullmatch(line.strip())
    if match and match[1] and (is_scored(match[1]) or len(_items(match[2])) > 20):
        return True
    return bool(re.search(r"^\s*[\[{]|(?:=|<-) *(?:[\w.]+\()?[\[(]|\bc\(", line))


def _in_brackets(text: str) -> Lists:
    text = re.sub(r"(?m)(?:^| )#.*", "", text)
    lists: Lists = []
    outside, end = [], 0
    for match in _BRACKETS.finditer(text):
        body = match[match.lastindex or 0].strip().rstrip(",")
        items = [item.strip() for item in body.split("," if "," in body else None)]
        items = [re.sub(r"(?<=\d)L$|^(?:np|numpy|math|pd)\.|(?<=NA)_real_", "", i) for i in items]
        if len(items) > 1 and (any(map(is_number, items)) or "," in body):
            before = text[end : match.start()]
            name = _ASSIGNED.search(before[-100:])
            lists.append((name[1].strip() if name else "", [i.strip("\"'") for i in items]))
            outside.append(before)
            end = match.end()
    # Brackets among rows of numbers are a table's cells, such as intervals.
    rest = "\n".join([*outside, text[end:]])
    if re.search(r"(?m)^[^\n=()\d]*\d[^\n=()]*$", re.sub(r"[^\W\d]\w*", "", rest)) and not (
        lists and all(is_scored(name) for name, _ in lists)
    ):
        return []
    return lists if any(is_number(item) for _, items in lists for item in items) else []


def _after_labels(text: str) -> Lists:
    """Lists that each follow a label, on its line or on the lines below it."""
    lists: Lists = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        match = _LABELLED.fullmatch(line)
        if match and match[1]:
            lists.append((match[1].strip(), _items(match[2])))
        elif match and is_scored(match[3]):
            lists.append((match[3], _items(match[4])))
        elif is_scored(line) and not re.search("[,;\t]", line):
            lists.append((line, []))
        elif any(map(is_number, items := _items(line))):
            if not lists:
                return []
            lists[-1][1].extend(items)
    lists = [
        (n, items) for n, items in lists if sum(map(is_number, items)) > sum(map(is_word, items))
    ]
    # Export details above a table look like short lists, and the table like a long last one.
    if len(lists) < 2 or len({name for name, _ in lists}) < len(lists):
        return []
    if any(is_scored(name) for name, _ in lists):
        return lists
    sizes = {len(items) for _, items in lists}
    words = any(is_word(items[0]) for _, items in lists)
    return lists if len(sizes) == 1 and min(sizes) > 1 and not words else []


def _items(text: str) -> list[str]:
    text = text.strip().rstrip(",;.")
    for separator in (";", "\t", r",\s+", r"\s+", ","):
        if len(items := re.split(separator, text)) > 1:
            return [item.strip() for item in items]
    return [text] if text else []


def sideways(rows: list[NumberedRow], separator: str, context: ReadContext) -> Lists:
    """The rows as named lists, where each row is a variable and not a case."""
    told = context.given("layout", ("rows", "lists"))
    margin = min((next(i for i, c in enumerate(cells) if c) for _, cells in rows), default=0)
    wide = [(line, cells[margin:]) for line, cells in rows if any(cells[margin + 1 :])]
    if not wide or told == "rows" or (not told and any(names_both(c[:50]) for _, c in wide)):
        return []
    end = max(max(i for i, cell in enumerate(cells) if cell) for _, cells in wide) + 1
    labels = [cells[0] for _, cells in wide if any(map(is_number, cells[1:]))]
    named = any(map(is_word, labels))
    lists = [(cells[0] if named else "", cells[named:end]) for _, cells in wide]
    count, length = len(lists), end - named
    headed = any(is_word(cell) for _, cells in wide for cell in cells[1:])
    if told:
        return lists
    if names_both(labels) and len(set(labels)) == len(labels):
        if not headed or all(map(role, labels)):
            return lists
    elif (
        headed
        or (named and not all(map(is_word, labels)))
        or count < sum(is_number(cells[margin]) or any(cells[margin + 1 :]) for _, cells in rows)
    ):
        return []
    elif any(map(is_scored, labels)):
        return lists if count <= 2 or length > count else []
    elif count <= 2 < length and (count == 1 or not named):
        return lists
    elif length <= (max(count, 2) if count <= 3 else 2 * count):
        square = count == length == 2 and not named and separator in (",", " ")
        if not square:
            return []
    line, cells = wide[int(headed)]
    question = f"Is line {line}, {quote(*cells)}, one list of values or one row of a table?"
    context.ask("layout", question, {"rows": "One row of a table", "lists": "One list of values"})
    return lists
