"""A user's file, from a path or an upload, as bytes or text."""

import gzip
import io
import zlib
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from ..errors import PressboxError

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]


@dataclass(frozen=True)
class InputFile:
    name: str
    data: bytes

    @classmethod
    def open(cls, path: Path | str) -> "InputFile":
        try:
            with Path(path).open("rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise PressboxError(
                f"{path}: {error.strerror}.", f"{path}: 開けません（{error.strerror}）。"
            ) from error
        file = cls(str(path), data)
        file.refuse_above(MAX_FILE_BYTES, len(data))
        return file

    def error(self, english: str, japanese: str) -> PressboxError:
        return PressboxError(f"{self.name}: {english}", f"{self.name}: {japanese}")

    def refuse_above(self, limit: int, size: int) -> None:
        if size > limit:
            megabytes = limit // 2**20
            raise self.error(
                f"it holds more than the limit of {megabytes} MB.", f"上限の {megabytes} MB を超えています。"
            )

    def unpacked(self) -> bytes:
        """The content, gzipped or not."""
        if not self.data.startswith(b"\x1f\x8b"):
            return self.data
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(self.data)).read(MAX_UNPACKED_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise self.error(
                "the gzip data is damaged or cut short.", "gzip データが壊れています。"
            ) from error
        self.refuse_above(MAX_UNPACKED_BYTES, len(data))
        return data

    def text(self) -> str:
        # The threshold is out of reach so that odd-looking text is never a reason to refuse a file.
        matches = from_bytes(
            self.unpacked(), cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False
        )
        if not matches:
            raise self.error(
                "this is not text that Pressbox can read. Save it as UTF-8.",
                "文字コードを読み取れません。UTF-8 で保存してください。",
            )
        # Valid UTF-8 is never a coincidence, however unusual its text.
        return str(min(matches, key=lambda m: (m.encoding != "utf_8", m.chaos, ENCODINGS.index(m.encoding))))
