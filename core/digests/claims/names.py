"""Finding the names in a sentence. Each becomes one word, a capital letter:

P a player in this game, T one of its teams, O another team, X someone else, V an arena.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from ..data.games import Game, Player, Team
from ..data.teams import NBA
from .words import Word, unaccented


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Names are compared as keys: lower case, without spaces or dots.
NICKNAMES = {
    **{"celtics": "celts", "hornets": "bobcats", "cavaliers": "cavs", "mavericks": "mavs"},
    **{"warriors": "dubs oakland", "pacers": "indianapolis indy", "clippers": "clips", "nuggets": "nugs"},
    **{"grizzlies": "grizz grizzly", "timberwolves": "wolves twolves timberwolf minneapolis"},
    **{"pelicans": "pels", "thunder": "okc oklahoma", "76ers": "sixers sixer philly philadelphiasixers"},
    **{"trailblazers": "blazer portlandblazers", "raptors": "raps", "jazz": "saltlakecity", "wizards": "wiz"},
}
ARENAS = _word_set("center centre arena garden fieldhouse forum fedexforum palace coliseum hall")
PARTICLES = _word_set("da de del der di dos van von")
SUFFIXES = _word_set("jr sr ii iii iv")
# Capitalised words that are no part of a name: they open sentences, or name other things.
ORDINARY = _word_set(
    """a additionally after against all along alongside also although among an and another as at backcourt
    backup because before behind bench besides beyond big both but by center co coach conference despite
    division down east eastern even everybody everyone fellow finals for former forward fg from ft game guard he head his
    however if in it its just led like man meanwhile most mvp nba neither newcomer next no nobody none not now of off on
    once only or ot outside over player playoff playoffs point power reserve rookie since small so sophomore
    star starter starters still superstar swingman teammate that the their then these they this though
    through to today tonight under unlike until up veteran west western when while with without year yet
    monday tuesday wednesday thursday friday saturday sunday january february march april may june october
    november december christmas day eve"""
)
SCORING_VERBS = _word_set(
    "added chipped contributed dished finished grabbed notched posted poured recorded scored tallied totaled"
)
LOS_ANGELES = ("Los Angeles", "LA")
LONGEST_NAME = 6  # words
# How alike a misspelling must be, out of 100.
CLOSE_FULL_NAME, CLOSE_SURNAME, CLOSE_TEAM = 84, 85, 92


class Name(NamedTuple):
    """A name found in a sentence."""

    letter: str
    entity: Player | Team | None
    length: int  # in words
    namesakes: tuple[Player, ...] = ()  # where nothing says which of them is meant


@lru_cache(maxsize=10_000)
def _parts(name: str) -> tuple[str, ...]:
    first, *rest = unaccented(name).translate(str.maketrans("’-_", "'  ", ".,")).split() or [""]
    return first, *(part for part in rest if part not in SUFFIXES)


def aliases(name: str, cities: Sequence[str]) -> set[str]:
    """The keys of every name that a team goes by."""
    cities = LOS_ANGELES if any(city in LOS_ANGELES for city in cities) else cities
    key, places = "".join(_parts(name)), ["".join(_parts(city)) for city in cities]
    return {
        key,
        _parts(name)[-1],
        *places,
        *(place + key for place in places),
        *NICKNAMES.get(key, "").split(),
    }


OTHER_TEAMS = {alias for name, (cities, _) in NBA.items() for alias in aliases(name, cities.split("/"))}


class Roster:
    """The names that may be used for a game's players and teams."""

    def __init__(self, game: Game) -> None:
        self._teams: dict[str, Team | None] = {}  # None where both go by it, as by "Los Angeles"
        for team in game.teams:
            for alias in {*aliases(team.name, [team.city]), "".join(_parts(team.name)).removesuffix("s")}:
                self._teams[alias] = None if alias in self._teams else team
        self._full: dict[str, list[Player]] = {}
        self._surnames: dict[str, list[Player]] = {}
        self._given: dict[str, list[Player]] = {}
        for player in game.players:
            parts = _parts(player.name)
            self._full.setdefault("".join(parts), []).append(player)
            self._given.setdefault(parts[0], []).append(player)
            for cut in range(1, len(parts)):
                self._surnames.setdefault("".join(parts[cut:]), []).append(player)

    def mark(self, words: list[Word], named: Sequence[Player]) -> list[Word]:
        """Replace each name. `named` are the players met so far, who settle a shared surname."""
        capitals = [word.capital for word in words if word.text.isalpha()]
        caseless = not any(capitals) or (all(capitals) and len(capitals) > 2)
        marked: list[Word] = []
        index = 0
        while index < len(words):
            word, name = words[index], None
            if (word.capital or caseless) and word.text not in ORDINARY:
                name = self._name_at(words, index, named, caseless)
            index += name.length if name else 1
            if name:
                word.name = "".join(each.text for each in words[index - name.length : index]).replace(".", "")
                index += _suffix_length(words, index) if name.letter in "PX" else 0
                word.absorb(words[index - 1], name.letter)
                word.entity, word.namesakes = name.entity, name.namesakes
                named = [*named, name.entity] if isinstance(name.entity, Player) else named
            marked.append(word)
        return marked

    def _name_at(self, words: list[Word], index: int, named: Sequence[Player], caseless: bool) -> Name | None:
        run = [word.text.replace(".", "") for word in _capitalised_run(words, index, caseless)]
        if caseless:
            return self._known(run, named, caseless)
        if index and words[index - 1].text in ("at", "the", "in", "'s", "and") and not ARENAS.isdisjoint(run):
            return Name("V", None, len(run))
        if known := self._known(run, named, caseless):
            return known
        if _has_surname(run):
            return None if index == 0 and self._opens_with_word(run) else self._guess_full_name(run)
        after = words[index + 1].text if index + 1 < len(words) else ""
        return self._guess_single_name(run[0], named) or (
            Name("X", None, 1) if after in SCORING_VERBS else None
        )

    def _known(self, run: list[str], named: Sequence[Player], caseless: bool) -> Name | None:
        for length in range(len(run), 0, -1):
            key = "".join(run[:length])
            goes_on = length == 1 and not caseless and _has_surname(run)
            if key in self._full:
                return _player(self._full[key], named, length + goes_on)  # "Nene Hilario" is listed as Nene
            # "Orlando Johnson" and "Paul Pierce" start like other names.
            if goes_on and not (self._is_team(key) and run[1] not in self._surnames):
                return None
            namesakes = self._surnames.get(key, [])
            if key in self._teams and not any(player in named for player in namesakes):
                return Name("T", self._teams[key], length)
            if namesakes:
                return _player(namesakes, named, length)
            if key in OTHER_TEAMS:
                return Name("O", None, length)
        return None

    def _is_team(self, key: str) -> bool:
        return key in self._teams or key in OTHER_TEAMS

    def _opens_with_word(self, run: list[str]) -> bool:
        """Whether an ordinary word comes before the name, as in "Sharpshooter J.J. Redick"."""
        if not self._known(run[1:], (), caseless=True):
            return False
        full_name = any("".join(run[1:end]) in self._full for end in range(2, len(run) + 1))
        return full_name or self._is_team(run[1]) or run[0].endswith(("ly", "ing", "ed"))

    def _guess_single_name(self, key: str, named: Sequence[Player]) -> Name | None:
        """A given name, or a misspelt surname."""
        players = self._given.get(key) or self._surnames.get(_closest(key, self._surnames, CLOSE_SURNAME))
        return _player(players, named, 1) if players else None

    def _guess_full_name(self, run: list[str]) -> Name:
        """A misspelt name, one with the given name shortened, or a stranger's."""
        length = next((end for end in range(2, len(run)) if not _has_surname(run[end - 1 :])), len(run))
        key = "".join(run[:length])
        if close := _closest(key, self._full, CLOSE_FULL_NAME):
            return _player(self._full[close], (), length)
        if close := _closest(key, self._teams, CLOSE_TEAM):
            return Name("T", self._teams[close], length)
        for player in self._surnames.get(run[length - 1], []):
            if _parts(player.name)[0][:1] == key[:1]:
                return Name("P", player, length)
        return Name("X", None, length)


def _closest(key: str, known: Collection[str], cutoff: int) -> str:
    found = process.extractOne(key, list(known), scorer=fuzz.ratio, score_cutoff=cutoff)
    return found[0] if found else ""


def _player(namesakes: list[Player], named: Sequence[Player], length: int) -> Name:
    """The only one of that name, or the one named last. Their figures never decide it."""
    met = [player for player in named if any(player is each for each in namesakes)]
    if met or len(namesakes) == 1:
        return Name("P", (met or namesakes)[-1], length)
    return Name("P", None, length, tuple(namesakes))


def _has_surname(run: list[str]) -> bool:
    return len(run) > 1 and run[1] not in ORDINARY and run[1] not in SUFFIXES


def _capitalised_run(words: list[Word], index: int, caseless: bool) -> list[Word]:
    run = [words[index]]
    for word in words[index + 1 : index + LONGEST_NAME]:
        after_initial = word.text == "." and len(run[-1].text) == 1
        particle = word.text in PARTICLES or (run[-1].text, word.text) == ("mbah", "a")
        if not (word.capital or after_initial or caseless or particle):
            break
        run.append(word)
    while len(run) > 1 and not (run[-1].capital or run[-1].text.isalnum()):
        run.pop()
    return run


def _suffix_length(words: list[Word], index: int) -> int:
    """How many words ", Jr." takes here. A full stop that ends the sentence is left."""
    texts = [word.text for word in words[index : index + 4]]
    comma = int(texts[:1] == [","])
    if SUFFIXES.isdisjoint(texts[comma : comma + 1]):
        return 0
    return comma + 1 + (texts[comma + 1 : comma + 2] == ["."] and len(texts) > comma + 2)
