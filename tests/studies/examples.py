"""Small studies for the tests."""

from core.studies.create import create_study, plan_study
from core.studies.outputs import Output
from core.studies.queue import exchange, find_seat
from core.studies.raters import links
from core.studies.tasks import load_task, parse_task

SYSTEMS = ["secret-alpha", "secret-beta", "secret-gamma"]
TWO_CRITERIA = parse_task("""
title = "Two questions"
[[criteria]]
name = "fluency"
question = "Does it read well?"
scale = [0, 2]
[[criteria]]
name = "truth"
question = { en = "Is it true?", ja = "正しいですか" }
labels = ["yes", "no"]
""")


def outputs(items=4):
    """Three systems. On every fourth item, the first two write the same text."""
    return [
        Output(f"hidden-{item}", system, f"text {item}.{max(index, int(item % 4 == 0))}", f"source {item}")
        for item in range(items)
        for index, system in enumerate(SYSTEMS)
    ]


def make_study(workspace, name="s", texts=None, raters=("ann", "bo"), task=None, **options):
    plan = plan_study(task or load_task(workspace, "inning-quality"), texts or outputs(), raters, **options)
    return create_study(workspace, name, plan)


def token_of(study, rater):
    return links(study, "")[rater].partition("=")[2]


def seat_of(study, rater="ann"):
    return find_seat(study.workspace, token_of(study, rater))


def answer(study, rater, position, value, at=1, field="score"):
    event = {"position": position, "field": field, "value": value, "at": at, "seconds": 2}
    return exchange(seat_of(study, rater), [event])
