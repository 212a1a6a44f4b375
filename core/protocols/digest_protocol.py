"""The names under which the digest protocols keep their studies."""

from enum import StrEnum


class Protocol(StrEnum):
    """What `Study.protocol` holds for each."""

    LABELS = "sentence-labels"
    TOP_THIRTY = "top-30"
