"""From a corpus to a model, in steps that can each be looked at and changed before the next:

Draft (events and automatic clusters) -> Review (the decisions) -> Material -> fit
"""

from collections.abc import Mapping, Sequence
from importlib import import_module

from ...errors import PressboxError
from ...io.receipt import tell
from ...jobs import Progress, silent
from ...language import Phrase
from ..crf.examples import Example, Segment, by_frequency, to_tags
from ..crf.features import positions
from ..crf.model import ITERATIONS, NOTHING, Model
from ..review.material import Material
from ..systems import CLUSTERED, TAGGERS, Engine, System
from ..templates.align import Analysis
from ..templates.clusters import RARE


class CannotTrain(PressboxError):
    """The paper's rarity rule leaves a system nothing to learn, or its engine is not installed."""


def event_labels(system: System, material: Material) -> list[dict[str, int]]:
    """Each label's learnable templates with their counts, the representative first. Label 0 is NOTHING."""
    groups = [
        {
            member.template: member.count
            for member in sorted(
                cluster.members, key=lambda m: (m.template != cluster.representative, -m.count)
            )
            if member.learned
        }
        for cluster in material.clusters
    ]
    if system not in CLUSTERED:
        groups = [{template: count} for group in groups for template, count in group.items()]
    return [{}, *filter(None, groups)]


def training_examples(
    system: System, material: Material, events: Sequence[Mapping[str, int]]
) -> list[Example]:
    """The innings that the system learns from, cut into segments with the labels of `events`."""
    labels = {template: label for label, templates in enumerate(events) for template in templates}
    examples = []
    for analysis in material.analyses:
        kept = analysis.kept
        # The paper drops the whole inning for one rare event; `checked` leaves out only that event.
        if system is not System.CHECKED and any(event.template not in labels for event in kept):
            continue
        if system is System.ONE2ONE and any(len(event.span) > 1 for event in kept):
            continue
        if example := _example(analysis, labels):
            examples.append(to_tags(example) if system in TAGGERS else example)
    return examples


def _example(analysis: Analysis, labels: Mapping[str, int]) -> Example:
    seen, cursor = positions(analysis.inning), 0
    segments: list[Segment] = []
    for event in analysis.kept:
        segments += [Segment((position,), NOTHING) for position in seen[cursor : event.span.start]]
        if event.template in labels:
            segments.append(Segment(tuple(seen[event.span.start : event.span.stop]), labels[event.template]))
        cursor = event.span.stop
    return (*segments, *(Segment((position,), NOTHING) for position in seen[cursor:]))


def fit(
    system: System,
    material: Material,
    engine: Engine = Engine.TORCH,
    iterations: int = ITERATIONS,
    progress: Progress = silent,
) -> Model:
    """`engine` is for the BIO systems; one2one always trains on crfsuite, and semi-Markov ones on torch.

    Without torch, the BIO systems train on crfsuite, and `checked` prefers the corpus's commonest wordings.
    """
    events = event_labels(system, material)
    examples = training_examples(system, material, events)
    if system is System.CHECKED:
        # With nothing to learn, `checked` still writes, from its stock phrases.
        examples = examples or [(Segment((positions(material.analyses[0].inning)[-1],), NOTHING),)]
    elif not any(label for example in examples for _, label in example):
        raise CannotTrain(
            f"The corpus is too small for {system}: every report has a template seen {RARE} times or fewer.",
            f"{system} にはコーパスが小さすぎます。どの速報にも出現 {RARE} 回以下のテンプレートがあります。",
        )
    labels = 2 * len(events) - 1 if system in TAGGERS else len(events)
    on_crfsuite = system is System.ONE2ONE or (system in TAGGERS and engine is Engine.CRFSUITE)
    if not on_crfsuite and _has_torch():
        from ..crf import training

        crf = training.fit(examples, labels, iterations, progress)
    elif on_crfsuite or system in TAGGERS:
        from ..crf import crfsuite

        crf = crfsuite.fit(examples, labels, iterations)
    elif system is System.CHECKED:
        crf = by_frequency(examples, labels)
    else:
        raise CannotTrain(
            f"Training {system} needs torch, which is not installed. The other systems do without it.",
            f"{system} の学習には torch が必要ですが、インストールされていません。他のシステムは torch なしで使えます。",
        )
    return Model(system, events, crf, material.rulings)


def _has_torch() -> bool:
    try:
        import_module("torch")
    except ImportError:
        return False
    return True


def fit_systems(
    systems: Sequence[System], material: Material, engine: Engine = Engine.TORCH, progress: Progress = silent
) -> dict[System, Model]:
    """The systems that can be trained. The receipt says why any other cannot; it is an error if none can."""
    models = {}
    for index, system in enumerate(systems):

        def share(fraction: float, _message: Phrase, done: int = index) -> None:
            progress(
                (done + fraction) / len(systems),
                Phrase(f"Training {systems[done]}", f"{systems[done]} を学習しています"),
            )

        share(0, Phrase("", ""))
        try:
            models[system] = fit(system, material, engine, progress=share)
        except CannotTrain as error:
            if not models and index == len(systems) - 1:
                raise
            tell(Phrase(error.english, error.japanese))
    return models
