"""Bring the catalogues up to date with the code: `python -m app.translations [LANGUAGE…]`.

Naming a language that has no catalogue starts one.
"""

import ast
import re
import sys
from collections.abc import Iterator
from typing import Any

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from board.assets import ASSETS
from board.language import FOLDER, LANGUAGES
from course import datasets, examples, own_example
from metrics import METRICS
from metrics.facts import HUBER, LEAVE_ONE_OUT

ROOT = ASSETS.parent
_PACKAGES = ("lessons", "course", "board", "rooms", "app")
_ENGLISH_ONLY = re.compile(r"app/pages/(your_data/|teach/(?!summary))")
_SENTENCES_IN = {"_": 1, "say": 1, "plural": 2}  # how many of each function's first arguments

Sentence = str | tuple[str, ...]  # one, or a singular and its plural


def template() -> Catalog:
    """Every sentence that a learner can meet, in the order of the code."""
    found = Catalog(project="MSE Lab")
    for file, sentence in (*_in_code(), *_in_data()):
        words = re.sub(r"\{\w+\}", "", "".join(sentence))
        if re.search(r"[^\W\d_]|[.,:;()]", words):
            found.add(sentence, locations=[(file, None)])  # type: ignore[list-item]
    for message in found:
        message.flags.clear()  # Babel takes "5% of" for a format
    return found


def _in_code() -> Iterator[tuple[str, Sentence]]:
    """Not Babel's own reader, which misses a call inside an f-string."""
    for path in (path for name in _PACKAGES for path in sorted((ROOT / name).rglob("*.py"))):
        file = path.relative_to(ROOT).as_posix()
        if _ENGLISH_ONLY.match(file):
            continue
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", getattr(call.func, "attr", ""))
            given = call.args[: _SENTENCES_IN.get(name, 0)]
            if texts := tuple(str(one.value) for one in given if isinstance(one, ast.Constant)):
                yield file, texts if len(texts) > 1 else texts[0]


def _in_data() -> Iterator[tuple[str, Sentence]]:
    """Text that is stored in English, and translated where it is shown."""
    for one in (*METRICS.values(), HUBER, LEAVE_ONE_OUT):
        facts = (one.label, one.name, *one.other_names, one.units, one.range, one.outliers)
        for text in (*facts, one.use, one.note, *(gap.reason for gap in one.gaps)):
            yield "metrics/facts.py", text
    for example in examples.SHIPPED.values():
        words = [example.row, example.rows, example.quantity, example.quantities, *example.units]
        words += [example.predictor.name, example.predictor.unit] if example.predictor else []
        for text in (*words, example.credit):
            yield "course/examples.py", text
    for text in (datasets.CARS_CREDIT, datasets.ANSCOMBE_CREDIT, own_example.CREDIT):
        yield "course/datasets.py", text


def forms(sentence: Any) -> tuple[str, ...]:
    """Of a message's English or its translation: the one sentence, or each of its plural forms."""
    return tuple(sentence) if isinstance(sentence, list | tuple) else (sentence or "",)


def read(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file)


def write(code: str, catalogue: Catalog) -> None:
    with (FOLDER / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    for code in sys.argv[1:] or LANGUAGES[1:]:
        started = Catalog(code, project="MSE Lab", header_comment="# MSE Lab", fuzzy=False)
        catalogue = read(code) if code in LANGUAGES else started
        catalogue.update(template(), update_creation_date=False)
        write(code, catalogue)
        left = [one for one in catalogue if one.id and (one.fuzzy or "" in forms(one.string))]
        print(f"{code}: {len(left)} of {len(catalogue)} sentences need a translation.")
