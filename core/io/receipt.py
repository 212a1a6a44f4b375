"""What an import took and what it passed over, gathered for whichever interface ran it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..language import Phrase

_notes: ContextVar[list[Phrase] | None] = ContextVar("receipt", default=None)


def tell(note: Phrase) -> None:
    """Add a line to the receipt that is being made, if one is."""
    notes = _notes.get()
    if notes is not None and note not in notes:
        notes.append(note)


@contextmanager
def receipt() -> Iterator[list[Phrase]]:
    """Collect all that is told inside the block."""
    notes: list[Phrase] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)
