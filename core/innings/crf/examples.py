"""Training examples: positions cut into labelled segments, and the same as BIO tags (§2.3.1)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .features import Position, Run, symbols
from .model import NOTHING, Candidates, Crf


class Segment(NamedTuple):
    """A run of positions with the event that tells it."""

    run: Run
    label: int


Example = tuple[Segment, ...]


class Span(NamedTuple):
    """An event's positions by number, with its label."""

    start: int
    end: int
    label: int


def inputs(example: Example) -> list[Position]:
    """The example's positions, without their labels."""
    return [position for segment in example for position in segment.run]


def seen_candidates(examples: Iterable[Example]) -> Candidates:
    """The labels that each run of results had in training."""
    seen: dict[tuple[str, ...], set[int]] = {}
    for run, label in {segment for example in examples for segment in example}:
        seen.setdefault(symbols(run), set()).add(label)
    return {run: sorted(labels) for run, labels in sorted(seen.items())}


def by_frequency(examples: Sequence[Example], labels: int) -> Crf:
    """Weights that need no training: each label's log share of the segments, whatever the input."""
    counts = np.bincount([label for example in examples for _, label in example], minlength=labels) + 1
    emissions = np.array([np.zeros(labels), np.log(counts / counts.sum())], dtype=np.float32)
    return Crf(seen_candidates(examples), {"bias": 1}, emissions, np.zeros((labels + 1, labels), np.float32))


def choices(candidates: Candidates, run: Run) -> dict[int, float]:
    """The labels seen for a run. A single position may also go unmentioned."""
    return dict.fromkeys([NOTHING] * (len(run) == 1) + candidates.get(symbols(run), []), 0.0)


def to_tags(example: Example) -> Example:
    """Of the 2N + 1 tags, O is 0, and event k has B = 2k - 1 and I = 2k."""
    return tuple(
        Segment((position,), 2 * label - (index == 0) if label else NOTHING)
        for run, label in example
        for index, position in enumerate(run)
    )


def event_of_tag(tag: int) -> int:
    """The event to which a B or an I tag belongs."""
    return (tag + 1) // 2


def from_tags(tags: Sequence[int]) -> list[Span]:
    """An I that continues nothing begins its event."""
    spans: list[Span] = []
    for index, tag in enumerate(tags):
        label = event_of_tag(tag)
        if tag % 2 == 0 and spans and spans[-1][1:] == (index, label):
            spans[-1] = spans[-1]._replace(end=index + 1)
        elif label != NOTHING:
            spans.append(Span(index, index + 1, label))
    return spans
