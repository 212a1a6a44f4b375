"""Bringing games into a workspace, from files or from RotoWire's official archive."""

from __future__ import annotations

import http.client
import urllib.request
from collections.abc import Sequence

from ...errors import PressboxError
from ...io.files import MAX_FILE_BYTES
from ...io.reading import InputFile
from ...jobs import Progress
from ...language import Phrase
from ...workspace import Workspace
from .results import read_results
from .rotowire import read_games, unpack
from .splits import Part, part_named_by
from .store import GameStore, Source

ARCHIVE_URL = "https://github.com/harvardnlp/boxscore-data/raw/master/rotowire.tar.bz2"
CHUNK_BYTES = 2**16
TIMEOUT_SECONDS = 20


def import_games(
    workspace: Workspace,
    files: Sequence[InputFile],
    results: InputFile | None = None,
    part: Part | None = None,
) -> int:
    """Store the files' games, each in the part that its file is named for. Gives the new rows."""
    if not files and not results:
        raise PressboxError("Give games, results or both.", "試合か結果表を指定してください。")
    sources = [
        Source(member.name, read_games(member), part or part_named_by(member.name))
        for file in files
        for member in unpack(file)
    ]
    games = [game for source in sources for game in source.games]
    return GameStore(workspace).add(sources, read_results(results, games) if results else [])


def download_archive(url: str, progress: Progress) -> InputFile:
    if not url.startswith(("https://", "http://")):
        raise PressboxError(
            f"{url} is not an http(s) address.", f"{url} は http(s) のアドレスではありません。"
        )
    archive, data = InputFile("rotowire.tar.bz2", b""), bytearray()
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            total = int(response.headers.get("Content-Length") or 0)
            while chunk := response.read(CHUNK_BYTES):
                data += chunk
                archive.refuse_above(MAX_FILE_BYTES, max(total, len(data)))
                progress(
                    len(data) / total if total else 0,
                    Phrase(
                        f"Downloading: {len(data) / 2**20:.1f} MB",
                        f"ダウンロード中: {len(data) / 2**20:.1f} MB",
                    ),
                )
            if len(data) < total:
                raise http.client.IncompleteRead(b"", total - len(data))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise PressboxError(
            f"Could not download {url} ({error}). If this machine is offline, download that file elsewhere, "
            "copy it here and run `pressbox digests import rotowire.tar.bz2`. To try things out without it, "
            "run `pressbox digests league`.",
            f"{url} をダウンロードできませんでした（{error}）。オフラインの場合は、"
            "別の端末でこのファイルを入手して取り込んでください。試すだけなら、架空リーグを使えます。",
        ) from error
    return InputFile(archive.name, bytes(data))
