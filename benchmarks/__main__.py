"""Run one benchmark by name, or all of them, and write one table of figures with their methods.

A benchmark is a module here with `run(quick)`. Its docstring is its method.
"""

import argparse
import importlib
import json
import multiprocessing
import os
import platform
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from core.io.exports import to_markdown
from core.threads import calm_maths_threads

NAMES = sorted(
    path.stem.replace("_", "-")
    for path in Path(__file__).parent.glob("[!_]*.py")
    if "\ndef run(" in path.read_text("utf-8")
)


def _measure(name: str, quick: bool) -> tuple[str, dict[str, Any]]:
    module = importlib.import_module(f"benchmarks.{name.replace('-', '_')}")
    return " ".join((module.__doc__ or "").split()), module.run(quick)


def _measure_apart(name: str, quick: bool) -> tuple[str, dict[str, Any]]:
    """In a new process, so that no benchmark inherits another's imports, threads or memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_measure, name, quick).result()


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key} {_shown(inner)}" for key, inner in value.items())
    return f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else str(value)


def _rows(figures: dict[str, Any], above: str = "") -> Iterator[tuple[str, str]]:
    for key, value in figures.items():
        if isinstance(value, dict) and (
            len(value) > 3 or any(isinstance(inner, dict) for inner in value.values())
        ):
            yield from _rows(value, f"{above}{key}: ")
        else:
            yield f"{above}{key}", _shown(value)


def main() -> None:
    calm_maths_threads()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("name", nargs="?", choices=NAMES)
    parser.add_argument("--quick", action="store_true", help="smaller inputs")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.name:
        found = {options.name: _measure(options.name, options.quick)}
    else:
        found = {name: _measure_apart(name, options.quick) for name in NAMES}
    if options.json:
        figures = {name: figures for name, (_, figures) in found.items()}
        print(json.dumps(figures.get(options.name, figures), ensure_ascii=False))
        return
    rows = [(name, *row) for name, (_, figures) in found.items() for row in _rows(figures)]
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}."
    print(to_markdown(["Benchmark", "Figure", "Value"], rows, machine))
    print(*(f"- `{name}`: {method}" for name, (method, _) in found.items()), sep="\n")


if __name__ == "__main__":
    main()
