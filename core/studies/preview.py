"""The judging screen's data for a study that isn't stored. Without an outbox, the screen saves nothing."""

from .create import Plan, plan_study
from .outputs import Output
from .questions.base import Json
from .sources import dump_panels, shown_source
from .study import now
from .tasks import Task
from .window import shown_task, shown_unit

PREVIEW_ITEMS = 3


def preview(plan: Plan) -> Json:
    """The first few items."""
    items = [item for item in plan.items if plan.units_of(item)][:PREVIEW_ITEMS]
    units: list[Json] = []
    for source, item in enumerate(items):
        for outputs in plan.units_of(item):
            texts = [output.text for output in outputs]
            units.append(shown_unit(len(units), source, texts, outputs[0].before, outputs[0].after))
    return {
        "task": shown_task(plan.task),
        "total": len(units),
        "done": 0,
        "next": 0,
        "skipped": [],
        "now": now(),
        "sources": [shown_source(item.source, dump_panels(item.panels)) for item in items],
        "units": units,
    }


def preview_task(task: Task, sample: str) -> Json:
    """One unit, with a sample text in the place of each output."""
    return preview(
        plan_study(task, [Output("", str(n), sample, unit=str(n)) for n in range(task.outputs)], [])
    )
