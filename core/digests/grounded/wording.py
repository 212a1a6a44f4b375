"""Phrases into English: names, numbers and the weekday are copied in from the records."""

from collections import Counter
from collections.abc import Sequence

from ..data.games import MISSING, Game, Player, Team
from .facts import Subject
from .grammar import OPPONENT, PLAYER, TEAM, TEAMMATE, WEEKDAY, Sentence, fact_in

SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
SINGULARS = {
    f"{noun}s": noun
    for noun in ("point", "rebound", "board", "assist", "steal", "block", "shot", "turnover", "minute")
}


def words_of(sentence: Sentence, game: Game, earlier: Sequence[Sentence]) -> list[str]:
    """The sentence as tokens. Those who were named in `earlier` sentences get their short names."""
    known = {subject for each in earlier for subject in each.subjects}
    words: list[str] = []
    for phrase, subject in sentence.phrases:
        filled = []
        for part in phrase.parts:
            if part in (PLAYER, TEAMMATE) and isinstance(subject.owner, Player):
                filled += _player_name(subject.owner, game, subject in known).split()
            elif part in (TEAM, OPPONENT):
                filled += _team_name(subject.team if part == TEAM else subject.opponent, game, bool(earlier))
            else:
                filled.append(game.weekday if part == WEEKDAY else _word(part, subject))
        words += [SINGULARS.get(word, word) for word in filled] if "one" in filled else filled
    words = [_article(word, following) for word, following in zip(words, [*words[1:], ""], strict=True)]
    return [words[0][0].upper() + words[0][1:], *words[1:]]


def _word(part: str, subject: Subject) -> str:
    fact = fact_in(part)
    value = subject.facts.get(fact) if fact else int(part) if part.isdecimal() else None
    if value is None:
        return MISSING if fact else part  # only an unfiltered digest asks for an absent fact
    if isinstance(value, int) and 0 <= value < len(SPELLED) and "#" not in part:
        return SPELLED[value]
    return str(value)


def _team_name(team: Team, game: Game, introduced: bool) -> list[str]:
    if introduced:
        return ["the", *team.name.split()]
    name = ["the", *team.full_name.split()]
    if not team.record or game.playoff:  # a series' record would be read as the season's
        return name
    return [*name, "(", str(team.record.wins), "-", str(team.record.losses), ")"]


def _player_name(player: Player, game: Game, introduced: bool) -> str:
    """The surname will do once he is known, if nobody else in the game has it in his name."""
    words = player.name.split()
    if not introduced or len(words) != 2:
        return player.name
    uses = Counter(word for other in game.players for word in other.name.split())
    return words[1] if uses[words[1]] == 1 else player.name


def _article(word: str, following: str) -> str:
    opens_with_vowel = following in ("eight", "11", "18") or following.startswith("8")
    return "an" if word == "a" and opens_with_vowel else word
