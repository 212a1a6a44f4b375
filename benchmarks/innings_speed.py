"""Time `innings train` and `innings write` as a user runs them, start-up included."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks import innings_data
from core.innings.plays.inning import Inning
from core.innings.systems import LEARNED, System
from core.workspace import PACKAGE_ROOT


def _command(workspace: Path, *arguments: str | Path) -> dict[str, float]:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "core.cli", "--workspace", workspace, "innings", *arguments]
    subprocess.run(list(map(str, command)), cwd=PACKAGE_ROOT, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {"seconds": round(time.perf_counter() - start, 2), "cpu_seconds": round(cpu, 2)}


def _saved(path: Path, innings: list[Inning]) -> Path:
    path.write_text("".join(json.dumps(i.as_record(), ensure_ascii=False) + "\n" for i in innings), "utf-8")
    return path


def run(quick: bool) -> dict[str, Any]:
    """Seconds and CPU seconds of each command."""
    size = 2000 if quick else 20_000
    source, innings = innings_data.innings(size if quick else 30_000)
    corpus = innings_data.with_generated_reports(innings[:size])
    found: dict[str, Any] = {"source": source}
    on_our_engine = [f"--system={system}" for system in LEARNED if system is not System.ONE2ONE]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        typed = ("write", "--text", "細川 左中3, 明石 中安①")
        found["one_inning"] = _command(folder, *typed)
        box = _saved(folder / "box.jsonl", [inning.box_score() for inning in innings])
        for flags in ([], ["--likely"]):
            bulk = _command(folder, "write", box, "--json", *flags)
            rate = round(len(innings) / bulk["cpu_seconds"])
            found["".join([f"write_{len(innings)}", *flags])] = {**bulk, "innings_a_cpu_second": rate}
        for count in (size // 10, size):
            file = _saved(folder / "corpus.jsonl", corpus[:count])
            found[f"train_all_{count}"] = _command(folder, "train", file)
            found[f"train_all_but_one2one_{count}"] = _command(folder, "train", file, *on_our_engine)
    found["peak_megabytes"] = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    return found
