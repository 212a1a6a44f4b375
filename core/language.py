"""Wording that exists in both of the app's languages."""

from typing import Literal, NamedTuple

Language = Literal["en", "ja"]


class Phrase(NamedTuple):
    en: str
    ja: str

    def say(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en
