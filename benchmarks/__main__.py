"""Run the benchmarks, and print a Markdown table. Name modules to run just those."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

MODULES = (
    "store",
    "arguments",
    "modifiers",
    "odds",
    "simulation",
    "stories",
    "crowds",
    "table",
    "server",
    "views",
)


def main(names: list[str]) -> int:
    missed = 0
    print("| measure | result | at most | measured |\n| --- | --- | --- | --- |")
    with TemporaryDirectory() as folder:
        for name in names:
            for result in import_module(f"benchmarks.{name}").run(Path(folder)):
                over = result.value > result.limit
                missed += over
                value = f"{result.value:.2f}{result.unit}" + (" **missed**" if over else "")
                limit = f"{result.limit:g}{result.unit}"
                print(f"| {result.name} | {value} | {limit} | {result.detail} |", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(MODULES)))
