"""What is to be judged: systems' outputs, merged into items and units."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..errors import PressboxError
from ..io.reading import InputFile, read_rows
from ..io.rows import Row, fold
from ..io.table import Table
from ..language import Phrase

ALIASES = {
    "item_id": "item",
    "system_id": "system",
    "system_name": "system",
    "model": "system",
    "output": "text",
    "input": "source",
    "項目": "item",
    "システム": "system",
    "手法": "system",
    "本文": "text",
    "出力": "text",
    "入力": "source",
}
_HALF_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


@dataclass(frozen=True)
class Panel:
    """A table shown to raters beside the text. It must not depend on the system."""

    title: Phrase
    columns: Sequence[Phrase]
    rows: Sequence[Sequence[str]]
    strong_rows: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Output:
    """What one system wrote for one item."""

    item: str
    system: str
    text: str
    source: str = ""
    panels: Sequence[Table[Phrase]] = ()
    before: str = ""
    """With `after`, the rest of a document in which `text` is the part to judge."""
    after: str = ""
    unit: str = ""
    """A name for the unit, unique in the study, when the caller needs to find it again."""


@dataclass(slots=True)
class Unit:
    """One text to judge, and every system that wrote it."""

    name: str
    text: str
    before: str
    after: str
    systems: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Item:
    """What the systems wrote about, with their different texts."""

    name: str
    source: str
    panels: Sequence[Table[Phrase]]
    units: list[Unit] = field(default_factory=list)

    @property
    def systems(self) -> set[str]:
        """Every system with an output for it."""
        return {system for unit in self.units for system in unit.systems}


class Spellings:
    """Keeps one name that was typed in two ways from counting as two systems, items or raters."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}
        self._first: dict[tuple[str, str], str] = {}

    def name(self, row: Row, column: str, default: str | None = None) -> str:
        text = row.text(column, default)
        if (column, text) not in self._names:
            name = " ".join(text.translate(_HALF_WIDTH).split())
            # Case may be meant, as in the ids `aB` and `Ab`, so it is for the user to settle.
            first = self._first.setdefault((column, fold(name).rstrip(".")), name)
            if first != name:
                raise row.error(
                    f"{column} {name!r} differs from {first!r} only in case or punctuation. Spell it one way.",
                    f"{column}「{name}」と「{first}」は大文字小文字や記号だけが違います。表記をそろえてください。",
                )
            self._names[column, text] = name
        return self._names[column, text]


def read_outputs(file: InputFile) -> list[Output]:
    """A row an output. A row may repeat, as it does in a ratings file, but may not disagree."""
    spellings = Spellings()
    texts: dict[tuple[str, str], str] = {}
    sources: dict[str, str] = {}
    for row in read_rows(file, ["item", "system", "text"], ALIASES):
        item, system, text = spellings.name(row, "item"), spellings.name(row, "system"), row.text("text")
        if texts.setdefault((item, system), text) != text:
            raise row.error(
                f"system {system!r} already has another text for item {item!r}.",
                f"項目「{item}」には、システム「{system}」の別の出力がすでにあります。",
            )
        # A source that varied with the system would give the system away.
        if (source := row.text("source", "")) and sources.setdefault(item, source) != source:
            raise row.error(
                f"item {item!r} already has another source. All its outputs must share one.",
                f"項目「{item}」には別の source がすでにあります。同じ項目の source はそろえてください。",
            )
    return [Output(item, system, text, sources.get(item, "")) for (item, system), text in texts.items()]


def merge(outputs: Iterable[Output]) -> list[Item]:
    """Group outputs by item, with one unit for all that read the same."""
    items: dict[str, Item] = {}
    units: dict[tuple[str, ...], Unit] = {}
    for output in outputs:
        if output.item not in items:
            items[output.item] = Item(output.item, output.source, output.panels)
        key = (output.item, output.unit, " ".join(output.text.split()), output.before, output.after)
        if key not in units:
            units[key] = Unit(output.unit or f"u{len(units) + 1}", output.text, output.before, output.after)
            items[output.item].units.append(units[key])
        if output.system not in units[key].systems:
            units[key].systems.append(output.system)
    if not items:
        raise PressboxError("There is nothing to judge.", "評価する出力がありません。")
    return list(items.values())
