"""Export a study's judgements, and import judgements made elsewhere."""

from ..frames import comments
from .exporting import export_history, export_ratings
from .importing import import_ratings
from .recording import Imported, Judgement, import_judgements

__all__ = [
    "Imported",
    "Judgement",
    "comments",
    "export_history",
    "export_ratings",
    "import_judgements",
    "import_ratings",
]
