"""Run one benchmark by name, or all of them. Each is a module here with `run(quick)`."""

import argparse
import importlib
import json
from pathlib import Path

NAMES = sorted(
    path.stem.replace("_", "-")
    for path in Path(__file__).parent.glob("*.py")
    if "\ndef run(" in path.read_text("utf-8")
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("name", nargs="?", choices=NAMES)
    parser.add_argument("--quick", action="store_true", help="a smaller input, within 45 seconds")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    for name in [options.name] if options.name else NAMES:
        module = importlib.import_module(f"benchmarks.{name.replace('-', '_')}")
        print(json.dumps(module.run(options.quick), ensure_ascii=False, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
