"""A board: its inputs, and the scene that is recorded once and replayed by the browser."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from metrics.formulas import Array

from . import links
from .inputs import SMALLEST, Column, Input, Rows, Values
from .parts import Part
from .recording import Live, Tape, pack
from .text import notation
from .words import words

Scene: TypeAlias = Callable[[Values], Sequence[Part]]


@dataclass(frozen=True)
class Late:
    """Arrays too heavy to replay. Python computes them from `inputs` when a gesture ends."""

    compute: Callable[..., Mapping[str, Array]]
    inputs: Sequence[str]
    outputs: Sequence[str]  # the names that `compute` returns


@dataclass(frozen=True)
class Board:
    """An input named `view` is drawn as the board's tabs, and Reset leaves it alone."""

    inputs: Mapping[str, Input]
    scene: Scene
    rows: Rows = field(default_factory=Rows)
    late: Late | None = None
    guided: bool = False  # beside a step: larger, and with no tools but Reset

    def __post_init__(self) -> None:
        if self.late and (shared := set(self.late.outputs) & set(self.inputs)):
            raise ValueError(f"{sorted(shared)} can't be both an input and an output of Late.")

    def read(self, link: str) -> Values:
        return links.read(link, self.inputs, self.rows)

    def link(self, **changes: Array) -> str:
        """The link to the defaults with these changes."""
        if unknown := set(changes) - set(self.inputs):
            raise ValueError(f"The board has no input called {', '.join(sorted(unknown))}.")
        return links.write({name: field.value for name, field in self.inputs.items()} | changes)

    def late_values(self, values: Values) -> Mapping[str, Array]:
        if not self.late:
            return {}
        found = self.late.compute(*(getattr(values, name) for name in self.late.inputs))
        if set(found) != set(self.late.outputs):
            raise ValueError(f"Late declares {list(self.late.outputs)}, but got {list(found)}.")
        return found

    def with_late(self, values: Values) -> Values:
        """The inputs, and all that Python computes from them."""
        return Values(**vars(values), **self.late_values(values))

    def run(self, values: Values) -> tuple[Tape, Sequence[Part]]:
        """Run the scene on stand-ins. The steps are the same whatever the values."""
        tape, given = Tape(), vars(self.with_late(values))
        live = {name: tape.add(["input", name], np.asarray(given[name])) for name in given}
        with np.errstate(all="ignore"):
            return tape, self.scene(Values(**live))

    def record(self, values: Values) -> tuple[Tape, list[Any]]:
        """As `run`, with the parts ready for JSON."""
        tape, parts = self.run(values)
        return tape, _encode(parts)

    @cached_property
    def spec(self) -> str:
        """All that the browser needs, as JSON text, so that a rerun does not encode it again."""
        tape, parts = self.record(self.read(self.link()))
        inputs = {
            name: vars(field) | {"value": pack(field.value), "column": isinstance(field, Column)}
            for name, field in self.inputs.items()
        }
        spec = {
            "inputs": inputs,
            "rows": vars(self.rows),
            "guided": self.guided,
            "notation": vars(notation()),
            "words": words({part["kind"] for part in parts}, self.guided),
            "smallest": SMALLEST,
            "mostAside": links.MOST_ASIDE,
            "lateInputs": self.late.inputs if self.late else [],
            "steps": tape.steps,
            "phrases": tape.phrases,
            "parts": parts,
        }
        return json.dumps(spec, separators=(",", ":"), allow_nan=False, ensure_ascii=False)

    @cached_property
    def spec_id(self) -> str:
        return hashlib.sha256(self.spec.encode()).hexdigest()[:16]


def _encode(value: Any) -> Any:
    """Parts as JSON. A live value becomes the number of its step, in `{"step": …}`."""
    if isinstance(value, Live):
        return {"step": value.step}
    if isinstance(value, np.ndarray | np.generic):
        return float(value) if not value.ndim and np.isfinite(value) else pack(value)
    if is_dataclass(value):
        encoded = {field.name: _encode(getattr(value, field.name)) for field in fields(value)}
        return {"kind": type(value).__name__, **encoded}
    if isinstance(value, Mapping):
        return {key: _encode(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_encode(item) for item in value]
    return value
