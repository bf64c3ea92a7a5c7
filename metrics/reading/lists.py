"""Find named or bracketed lists: `actual: 1, 2`, R's `c(1, 2)`, Python's `[1, 2]`."""

import re

from .names import role
from .number_patterns import is_number, is_word

Lists = list[tuple[str, list[str]]]

_BRACKETS = re.compile(r"\bc\(([^()]*)\)|\[([^][]*)\]|[=:] *[({]([^(){}]*)[)}]")
# What comes before a bracket: a name, a sign of assignment, and calls such as `np.array(`.
_ASSIGNED = re.compile(r"""(\w[\w. ]*)["'`\]]*\s*(?:<-|=|:|$)\s*(?:[\w.]+\(\s*)*$""")
_LABELLED = re.compile(r"([^\W\d][^:=<,;\t]{0,60})(?::|=|<-)(.*)|([^\W\d]+) +([-−.\d].*)")


def in_brackets(text: str) -> Lists:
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
        lists and all(role(name) in ("actual", "predicted") for name, _ in lists)
    ):
        return []
    return lists if any(is_number(item) for _, items in lists for item in items) else []


def after_labels(text: str) -> Lists:
    """Lists that each follow a label, on its line or on the lines below it."""
    lists: Lists = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        match = _LABELLED.fullmatch(line)
        if match and match[1]:
            lists.append((match[1].strip(), _items(match[2])))
        elif match and role(match[3]) in ("actual", "predicted"):
            lists.append((match[3], _items(match[4])))
        elif role(line) in ("actual", "predicted") and not re.search("[,;\t]", line):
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
    if any(role(name) in ("actual", "predicted") for name, _ in lists):
        return lists
    return lists if len(lists[0][1]) > 1 and len({len(items) for _, items in lists}) == 1 else []


def _items(text: str) -> list[str]:
    text = text.strip().rstrip(",;.")
    for separator in (";", "\t", r",\s+", r"\s+", ","):
        if len(items := re.split(separator, text)) > 1:
            return [item.strip() for item in items]
    return [text] if text else []
