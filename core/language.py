"""Wording that exists in both of the app's languages."""

from typing import Literal, NamedTuple

Language = Literal["en", "ja"]


class Phrase(NamedTuple):
    """One thing to say, in English and in Japanese."""

    en: str
    ja: str

    def say(self, language: Language) -> str:
        """The wording in that language."""
        return self.ja if language == "ja" else self.en
