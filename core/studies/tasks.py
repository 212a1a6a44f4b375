"""A task says what raters are asked and which answers they may give. It is a TOML file."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

import tomli_w

from ..errors import PressboxError
from ..io.files import InputFile
from ..io.rows import as_number, as_text, fold
from ..language import Phrase
from ..stats.agreement import Level
from ..workspace import PACKAGE_ROOT, Workspace, write_atomically

Value = int | str

MAX_OPTIONS = 10
DEFAULT_CRITERION = "score"
_NO_TEXT = Phrase("", "")


@dataclass(frozen=True)
class Criterion:
    name: str
    question: Phrase
    rubric: dict[Value, Phrase]
    """Every allowed value, in order, with its meaning."""
    level: Level

    @property
    def keys(self) -> list[str]:
        """The number key for each value: the value itself on a scale of digits, otherwise its place."""
        if all(isinstance(value, int) and 0 <= value <= 9 for value in self.rubric):
            return [str(value) for value in self.rubric]
        return list("1234567890"[: len(self.rubric)])

    def value_of(self, text: str) -> Value | None:
        """The allowed value that a cell spells, if any."""
        number = as_number(text)
        return self._spellings.get(fold(text if number is None else as_text(number)))

    @cached_property
    def _spellings(self) -> dict[str, Value]:
        return {fold(str(value)): value for value in self.rubric}


@dataclass(frozen=True)
class Task:
    title: Phrase
    guidelines: Phrase
    criteria: dict[str, Criterion]
    toml: str = field(repr=False)


def task_files(workspace: Workspace) -> dict[str, Path]:
    """The shipped tasks and the workspace's own, by name."""
    folders = (PACKAGE_ROOT / "annotations" / "tasks", workspace.root / "annotations" / "tasks")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def load_task(workspace: Workspace, name_or_path: str) -> Task:
    known = task_files(workspace)
    if name_or_path not in known and not Path(name_or_path).is_file():
        names = ", ".join(known)
        raise PressboxError(
            f"{name_or_path} is neither a file nor one of the tasks: {names}.",
            f"{name_or_path} というファイルもタスクもありません。使えるタスク: {names}",
        )
    return read_task(InputFile.open(known.get(name_or_path, name_or_path)))


def save_task(workspace: Workspace, name: str, task: Task) -> None:
    if not name.replace("-", "").replace("_", "").isalnum() or len(name) > 60:
        raise PressboxError(
            "Name the task with up to 60 letters, digits and hyphens.",
            "タスク名は60文字以内の文字・数字・ハイフンにしてください。",
        )
    if fold(name) in map(fold, task_files(workspace)):
        raise PressboxError(f"A task named {name} already exists.", f"タスク {name} はすでにあります。")
    write_atomically(workspace.root / "annotations" / "tasks" / f"{name}.toml", task.toml.encode())


def task_from_fields(fields: Mapping[str, Any]) -> Task:
    return read_task(InputFile("task", tomli_w.dumps(fields, multiline_strings=True).encode()))


def read_task(file: InputFile) -> Task:
    try:
        return parse_task(file.text())
    except tomllib.TOMLDecodeError as error:
        raise file.error(f"this is not valid TOML: {error}.", f"TOML として読めません: {error}") from error
    except PressboxError as error:
        raise file.error(error.english.removeprefix(f"{file.name}: "), error.japanese) from error


def parse_task(toml: str) -> Task:
    fields = _table(tomllib.loads(toml), "the task", {"title", "guidelines", "criteria"})
    listed = fields.get("criteria")
    if not isinstance(listed, list) or not listed:
        raise PressboxError("add at least one [[criteria]] section.", "[[criteria]] が1つ以上必要です。")
    criteria = [_criterion(entry) for entry in listed]
    if len({fold(criterion.name) for criterion in criteria}) < len(criteria):
        raise PressboxError("give each criterion its own name.", "観点（criteria）の name が重複しています。")
    return Task(
        title=_phrase(fields.get("title"), "title"),
        guidelines=_phrase(fields["guidelines"], "guidelines") if "guidelines" in fields else _NO_TEXT,
        criteria={criterion.name: criterion for criterion in criteria},
        toml=toml,
    )


def _criterion(entry: Any) -> Criterion:
    fields = _table(entry, "criteria", {"name", "question", "scale", "labels", "rubric", "level"})
    name = as_text(fields.get("name", DEFAULT_CRITERION))
    if not name[:1].isalnum():
        raise PressboxError(
            "a criterion's name must start with a letter or digit.",
            "観点の name は文字か数字で始めてください。",
        )
    values = _values(name, fields)
    level = fold(str(fields.get("level", "ordinal" if "scale" in fields else "nominal")))
    allowed = get_args(Level) if "scale" in fields else ("nominal",)
    if level not in allowed:
        choices = ", ".join(allowed)
        raise PressboxError(
            f"{name}: level must be one of {choices}.", f"{name}: level は {choices} から選びます。"
        )
    described = _table(fields.get("rubric", {}), f"{name}.rubric", {fold(str(value)) for value in values})
    rubric = {
        value: _phrase(described[key], f"{name}.rubric.{value}")
        if (key := fold(str(value))) in described
        else _NO_TEXT
        for value in values
    }
    return Criterion(
        name, _phrase(fields.get("question"), f"{name}.question"), rubric, allowed[allowed.index(level)]
    )


def _values(name: str, fields: Mapping[str, Any]) -> list[Value]:
    match fields.get("scale"), fields.get("labels"):
        case [int(low), int(high)], None if 0 < high - low < MAX_OPTIONS:
            return list(range(low, high + 1))
        case None, [*labels] if 2 <= len(labels) <= MAX_OPTIONS:
            names = [as_text(label) for label in labels]
            if all(names) and len(set(map(fold, names))) == len(names):
                return list(names)
    raise PressboxError(
        f"{name}: give either scale = [lowest, highest] in whole numbers, or a list of different labels. "
        f"There must be 2 to {MAX_OPTIONS} answers, one for each number key.",
        f"{name}: scale = [最小, 最大]（整数）か、重複のない labels のどちらか一方を指定してください。"
        f"選択肢は数字キーに合わせて 2〜{MAX_OPTIONS} 個です。",
    )


def _phrase(value: Any, where: str) -> Phrase:
    """Text given once serves both languages."""
    texts = _table(value, where, {"en", "ja"}) if isinstance(value, dict) else {"en": value}
    english, japanese = (
        text.strip() if isinstance(text := texts.get(code), str) else "" for code in ("en", "ja")
    )
    if not english and not japanese:
        raise PressboxError(f"{where} needs some text.", f"{where} に文を入れてください。")
    return Phrase(english or japanese, japanese or english)


def _table(value: Any, where: str, allowed: set[str]) -> dict[str, Any]:
    fields = (
        {fold(key): entry for key, entry in value.items()} if isinstance(value, dict) else {str(value): None}
    )
    if unknown := sorted(fields.keys() - allowed):
        names = ", ".join(sorted(allowed))
        raise PressboxError(
            f"{where} has {unknown[0]!r}, but takes only: {names}.",
            f"{where} に「{unknown[0]}」は使えません。使える項目: {names}",
        )
    return fields
