"""Run the benchmarks and print a Markdown table for each: `python -m benchmarks [name…]`.

A benchmark is a file here with a `measure()` that returns rows, and optionally their `HEADER`.
"""

import argparse
import importlib
import inspect
from pathlib import Path

HEADER = ("measure", "MSE Lab", "peer", "ratio")


def main() -> None:
    # Found by their text, since importing the baseline app would run it.
    files = sorted(Path(__file__).parent.glob("[!_]*.py"))
    names = [file.stem for file in files if "\ndef measure(" in file.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure MSE Lab.")
    parser.add_argument("name", nargs="*", help=f"by default, all of: {', '.join(names)}")
    parser.add_argument("--seconds", type=int, help="how long each load runs, at least 10")
    options = parser.parse_args()
    if unknown := set(options.name) - set(names):
        parser.error(f"no benchmark is called {min(unknown)}. Choose from {', '.join(names)}.")
    if options.seconds is not None and options.seconds < 10:
        parser.error("a load runs for at least 10 seconds")
    for name in options.name or names:
        module = importlib.import_module(f"benchmarks.{name}")
        timed = options.seconds and "seconds" in inspect.signature(module.measure).parameters
        rows = module.measure(seconds=options.seconds) if timed else module.measure()
        header = getattr(module, "HEADER", HEADER)
        print(f"## {name}\n")
        for row in (header, ["---"] * len(header), *rows):
            print("|", " | ".join(map(str, row)), "|")
        print(flush=True)


if __name__ == "__main__":
    main()
