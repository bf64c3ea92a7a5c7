"""Run the benchmarks and print a Markdown table for each: `python -m benchmarks [name…]`.

A benchmark is a file here with a `measure()` that returns rows, and optionally their `HEADER`.
One whose `measure` takes `paths` can be held to some lessons: `dragging rmse huber`.
"""

import argparse
import importlib
import inspect
from pathlib import Path

from .apps import lessons

HEADER = ("measure", "MSE Lab", "peer", "ratio")


def main() -> None:
    # Found by their text, since importing the baseline app would run it.
    files = sorted(Path(__file__).parent.glob("[!_]*.py"))
    names = [file.stem for file in files if "\ndef measure(" in file.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure MSE Lab.")
    parser.add_argument(
        "name",
        nargs="*",
        help=f"by default, all of: {', '.join(names)}. Add lessons' paths to measure only those.",
    )
    parser.add_argument("--seconds", type=int, help="how long each load runs, at least 10")
    options = parser.parse_args()
    if unknown := set(options.name) - {*names, *lessons()}:
        choices = ", ".join([*names, *lessons()])
        parser.error(f"no benchmark or lesson is called {min(unknown)}. Choose from {choices}.")
    if options.seconds is not None and options.seconds < 10:
        parser.error("a load runs for at least 10 seconds")
    settings = {"seconds": options.seconds, "paths": [n for n in options.name if n in lessons()]}
    for name in [name for name in options.name if name in names] or names:
        module = importlib.import_module(f"benchmarks.{name}")
        taken = inspect.signature(module.measure).parameters
        rows = module.measure(**{key: one for key, one in settings.items() if one and key in taken})
        header = getattr(module, "HEADER", HEADER)
        print(f"## {name}\n")
        for row in (header, ["---"] * len(header), *rows):
            print("|", " | ".join(map(str, row)), "|")
        print(flush=True)


if __name__ == "__main__":
    main()
