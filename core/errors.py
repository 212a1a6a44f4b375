"""The one kind of error that users are shown."""


class PressboxError(Exception):
    """Something the user can put right, explained in both languages."""

    def __init__(self, english: str, japanese: str) -> None:
        super().__init__(english, japanese)
        self.english = english
        self.japanese = japanese

    def __str__(self) -> str:
        return self.english


def explain(error: BaseException) -> PressboxError:
    """Word any failure for a user, who never sees a traceback."""
    if isinstance(error, PressboxError):
        return error
    if isinstance(error, ModuleNotFoundError) and error.name == "torch":
        return PressboxError(
            "This needs PyTorch, which is not installed. The README names the systems that it runs on.",
            "この機能には PyTorch が必要ですが、インストールされていません。対応する環境は README にあります。",
        )
    if isinstance(error, OSError) or type(error).__module__ == "sqlite3":
        return PressboxError(f"Could not read or write: {error}", f"読み書きできませんでした: {error}")
    cause = f"{type(error).__name__}: {error}"
    return PressboxError(f"Unexpected failure ({cause})", f"予期しないエラーが起きました（{cause}）")
