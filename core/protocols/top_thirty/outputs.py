"""Storing systems' digests for the check, so that none takes another's place unseen."""

from collections.abc import Callable, Sequence

from ...digests.data.games import Game
from ...digests.data.outputs import OutputStore
from ...digests.data.schema import MIGRATIONS
from ...digests.data.text_files import read_texts
from ...errors import PressboxError
from ...io.files import InputFile
from ...io.rows import fold
from ...workspace import Workspace


def add_outputs(
    workspace: Workspace, files: Sequence[tuple[str, InputFile]], games: Sequence[Game], replace: bool = False
) -> Callable[[], None]:
    """Store each system's file, a digest a line in the order of `games`: all, or none. Gives what undoes it."""
    seen = set()
    for system, _ in files:
        if fold(system) in seen:
            raise PressboxError(
                f"Two files are for a system named {system!r}. Give each its own name.",
                f"2つのファイルのシステム名がどちらも「{system}」です。別々の名前を付けてください。",
            )
        seen.add(fold(system))
    read, store = {system.strip(): read_texts(file, games) for system, file in files}, OutputStore(workspace)
    with workspace.transaction(MIGRATIONS):
        replaced = [store.remove(system) for system in read if replace]
        for system, texts in read.items():
            store.save(system, games, texts)

    def undo() -> None:
        with workspace.transaction(MIGRATIONS):
            for system in read:
                store.remove(system)
            for put_back in replaced:
                put_back()

    return undo
