"""The arguments of the commands that train a model or write with one."""

from pathlib import Path
from typing import Annotated

import typer

from ...digests.data.splits import SplitName

GamesOrStored = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="GAMES...", help="RotoWire's JSON. Without it, the games stored in the workspace."
    ),
]
SplitOption = Annotated[SplitName, typer.Option(help="The split of the stored games to use without GAMES.")]
DeviceOption = Annotated[
    str | None, typer.Option(help="cpu, cuda, cuda:1 or mps. Default: cuda if there is one, else cpu.")
]
