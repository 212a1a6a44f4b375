"""`study`: set up a blind study, manage its raters and read its results."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...workspace import Workspace, write_atomically
from ..common import JsonFlag, Style, note, print_figures, print_file, print_json, print_table
from ..general.compare import Margin, print_report

if TYPE_CHECKING:
    from ...studies.study import Study

app = typer.Typer()

LOCAL_URL = "http://127.0.0.1:8501"
Url = Annotated[str, typer.Option(help="The address at which raters reach the app.")]


def named(name: str) -> "Study":
    from ...studies.study import open_study

    return open_study(Workspace.current(), name)


@app.command()
def create(
    name: str,
    task: Annotated[str, typer.Option(help="A task's name, such as inning-quality, or a TOML file.")],
    outputs: Annotated[Path, typer.Option(help="A table with item, system, text and optionally source.")],
    raters: Annotated[str, typer.Option(help="Names, separated by commas.")],
    per_item: Annotated[int | None, typer.Option(help="Raters for each item. Default: all of them.")] = None,
    seed: int = 0,
    preview: Annotated[bool, typer.Option("--preview", help="Show what would be created, and stop.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Create a study from systems' outputs."""
    from ...io.files import InputFile
    from ...studies.create import create_study, plan_study
    from ...studies.outputs import read_outputs
    from ...studies.raters import split_names
    from ...studies.tasks import load_task

    workspace = Workspace.current()
    texts = read_outputs(InputFile.open(outputs))
    plan = plan_study(load_task(workspace, task), texts, split_names(raters), per_item, seed)
    if not preview:
        create_study(workspace, name, plan)
        note("Created. `pressbox study links` prints the raters' links.")
    summary = {
        "items": len(plan.items),
        "systems": len(plan.systems),
        "outputs": plan.output_count,
        "units": plan.unit_count,
        "raters": len(plan.raters),
        "assignments": plan.assignment_count,
        "incomplete_items": len(plan.incomplete_items()),
    }
    print_figures(summary, as_json)
    if preview and not as_json:
        first = plan.items[0]
        print(f"\nItem {first.name}: {first.source}")
        print_table(["systems", "text"], [(", ".join(unit.systems), unit.text) for unit in first.units])


@app.command("list")
def list_all(as_json: JsonFlag = False) -> None:
    """List the workspace's studies."""
    from ...studies.study import list_studies

    columns = ["name", "task", "state"]
    rows = [
        (s.name, s.task.title.en, "closed" if s.closed_at else "open")
        for s in list_studies(Workspace.current())
    ]
    if as_json:
        print_json([dict(zip(columns, row, strict=True)) for row in rows])
    else:
        print_table(columns, rows)


@app.command()
def links(name: str, url: Url = LOCAL_URL, as_json: JsonFlag = False) -> None:
    """Print each rater's personal link."""
    from ...studies import raters

    found = raters.links(named(name), url)
    if as_json:
        print_json(found)
    else:
        print_table(["rater", "link"], found.items())


@app.command()
def progress(name: str, as_json: JsonFlag = False) -> None:
    """Show each rater's progress and median time per unit."""
    from ...studies import raters

    found = raters.progress(named(name))
    if as_json:
        print_json([asdict(rater) for rater in found])
        return
    rows = [
        (
            r.name,
            r.done,
            r.skipped,
            r.total,
            f"{r.median_seconds:.1f}" if r.median_seconds else "",
            r.excluded,
        )
        for r in found
    ]
    print_table(["rater", "done", "skipped", "assigned", "seconds a unit", "excluded"], rows)


@app.command()
def add_rater(name: str, rater: str, url: Url = LOCAL_URL) -> None:
    """Add a rater, and print their link."""
    from ...studies import raters

    study = named(name)
    raters.add_raters(study, [rater])
    print(raters.links(study, url)[raters.checked_name(rater)])


@app.command()
def replace_link(name: str, rater: str, url: Url = LOCAL_URL) -> None:
    """Print a new link for a rater. The old one stops working."""
    from ...studies import raters

    study = named(name)
    raters.replace_link(study, rater)
    print(raters.links(study, url)[rater])


@app.command()
def exclude(name: str, rater: str, undo: Annotated[bool, typer.Option("--undo")] = False) -> None:
    """Leave a rater out of the results. Their answers are kept."""
    from ...studies.raters import set_excluded

    set_excluded(named(name), rater, not undo)


@app.command()
def close(name: str, undo: Annotated[bool, typer.Option("--undo")] = False) -> None:
    """Stop taking answers."""
    from ...studies.study import set_closed

    set_closed(named(name), not undo)


@app.command()
def export(
    name: str,
    file_format: Annotated[
        Literal["csv", "jsonl", "xlsx"] | None,
        typer.Option("--format", help="Default: --out's ending, or csv."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="A file to write. Default: standard output.")] = None,
    history: Annotated[
        bool, typer.Option("--history", help="Every revision, skip and comment instead.")
    ] = False,
) -> None:
    """Export the judgements as a ratings file."""
    from ...io.exports import WRITERS
    from ...studies.transfer import export_history, export_ratings

    ending = out.suffix[1:].lower() if out else ""
    data = (export_history if history else export_ratings)(
        named(name), file_format or (ending if ending in WRITERS else "csv")
    )
    if out:
        write_atomically(out, data)
    else:
        print_file(data)


@app.command("import")
def import_file(
    name: str,
    file: Path,
    task: Annotated[str | None, typer.Option(help="For a new study. Default: the file's own scale.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a ratings file to a study, or make a new study from one."""
    from ...io.files import InputFile
    from ...studies.study import find_study
    from ...studies.tasks import load_task
    from ...studies.transfer import import_ratings

    workspace = Workspace.current()
    is_new = find_study(workspace, name) is None
    counts = asdict(
        import_ratings(workspace, name, InputFile.open(file), load_task(workspace, task) if task else None)
    )
    if is_new:
        note(f"There was no study named {name!r}, so it was created from the file.")
    print_figures(counts, as_json)


@app.command()
def report(name: str, margin: Margin = 0.2, style: Style = "text", as_json: JsonFlag = False) -> None:
    """Say which systems differ."""
    from ...studies.results.report import study_report

    print_report(study_report(named(name), margin), style, as_json)
