"""Finding the names in a sentence. Each becomes one word, a capital letter:

P a player in this game, T one of its teams, O another team, X someone else, V an arena.
"""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process

from ..games import Game, Player, Team
from .words import Word, fold

LEAGUE = """Atlanta/Hawks Boston/Celtics/Celts Brooklyn/Nets Charlotte/Hornets/Bobcats Chicago/Bulls
Cleveland/Cavaliers/Cavs Dallas/Mavericks/Mavs Denver/Nuggets/Nugs Detroit/Pistons
GoldenState/Warriors/Dubs/Oakland Houston/Rockets Indiana/Pacers/Indianapolis/Indy
LosAngeles/Clippers/LA/Clips/LAClippers LosAngeles/Lakers/LA/LALakers Memphis/Grizzlies/Grizz/Grizzly
Miami/Heat Milwaukee/Bucks Minnesota/Timberwolves/Wolves/TWolves/Timberwolf/Minneapolis
NewOrleans/Pelicans/Pels NewYork/Knicks OklahomaCity/Thunder/OKC/Oklahoma Orlando/Magic
Philadelphia/76ers/Sixers/Philly/Sixer/PhiladelphiaSixers Phoenix/Suns
Portland/TrailBlazers/Blazers/Blazer/PortlandBlazers Sacramento/Kings SanAntonio/Spurs Toronto/Raptors/Raps
Utah/Jazz/SaltLakeCity Washington/Wizards/Wiz"""
NAMES_OF = {
    name: {city, name, city + name, *nicknames}
    for city, name, *nicknames in (entry.split("/") for entry in LEAGUE.lower().split())
}
OTHER_TEAMS = frozenset().union(*NAMES_OF.values())
ARENAS = frozenset(
    ["center", "centre", "arena", "garden", "fieldhouse", "forum", "fedexforum", "palace", "coliseum", "hall"]
)
SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
# Capitalised words that are no part of a name: they open sentences, or name other things.
ORDINARY = frozenset(
    [
        "a",
        "additionally",
        "after",
        "against",
        "all",
        "along",
        "alongside",
        "also",
        "although",
        "among",
        "besides",
        "beyond",
        "once",
        "outside",
        "through",
        "today",
        "tonight",
        "under",
        "unlike",
        "until",
        "an",
        "and",
        "another",
        "as",
        "at",
        "backcourt",
        "backup",
        "because",
        "before",
        "behind",
        "bench",
        "big",
        "both",
        "but",
        "by",
        "center",
        "co",
        "coach",
        "conference",
        "despite",
        "division",
        "down",
        "east",
        "eastern",
        "even",
        "fellow",
        "finals",
        "for",
        "former",
        "forward",
        "fg",
        "from",
        "ft",
        "game",
        "guard",
        "he",
        "head",
        "his",
        "however",
        "if",
        "in",
        "it",
        "its",
        "just",
        "led",
        "like",
        "man",
        "meanwhile",
        "most",
        "mvp",
        "nba",
        "neither",
        "new",
        "newcomer",
        "next",
        "no",
        "not",
        "now",
        "of",
        "off",
        "on",
        "only",
        "or",
        "ot",
        "over",
        "player",
        "playoff",
        "playoffs",
        "point",
        "power",
        "reserve",
        "rookie",
        "since",
        "small",
        "so",
        "sophomore",
        "star",
        "starter",
        "starters",
        "still",
        "superstar",
        "swingman",
        "teammate",
        "that",
        "the",
        "their",
        "then",
        "these",
        "they",
        "this",
        "though",
        "to",
        "up",
        "veteran",
        "west",
        "western",
        "when",
        "while",
        "with",
        "without",
        "year",
        "yet",
        "monday",
        "tuesday",
        "wednesday",
        "thursday",
        "friday",
        "saturday",
        "sunday",
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "october",
        "november",
        "december",
        "christmas",
        "day",
        "eve",
    ]
)
SCORING_VERBS = frozenset(
    [
        "added",
        "chipped",
        "contributed",
        "dished",
        "finished",
        "grabbed",
        "notched",
        "posted",
        "poured",
        "recorded",
        "scored",
        "tallied",
        "totaled",
    ]
)
SIDES = {"hosts": True, "visitors": False, "guests": False}
LONGEST_NAME = 6
CLOSE_FULL_NAME = 84
CLOSE_SURNAME = 85
CLOSE_TEAM = 92


@lru_cache(maxsize=10_000)
def _parts(name: str) -> tuple[str, ...]:
    plain = fold(name).replace("’", "'").replace(".", "").replace("-", " ").replace("_", " ").replace(",", "")
    first, *rest = plain.split() or [""]
    return first, *(part for part in rest if part not in SUFFIXES)


class Roster:
    """The names that may be used for a game's players and teams."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._teams: dict[str, Team | None] = {}
        for team in game.teams:
            city, name = "".join(_parts(team.city)), "".join(_parts(team.name))
            aliases = {city, name, city + name, name.removesuffix("s"), _parts(team.name)[-1]}
            for alias in aliases | NAMES_OF.get(name, set()):
                self._teams[alias] = None if alias in self._teams else team
        self._full: dict[str, Player] = {}
        self._surnames: dict[str, list[Player]] = {}
        self._given: dict[str, list[Player]] = {}
        for player in sorted(game.players, key=lambda player: -player.stats.get("PTS", -1)):
            parts = _parts(player.name)
            self._full.setdefault("".join(parts), player)
            self._given.setdefault(parts[0], []).append(player)
            for cut in range(1, len(parts)):
                self._surnames.setdefault("".join(parts[cut:]), []).append(player)

    def mark(self, words: list[Word], named: Sequence[Player]) -> list[Word]:
        """Replace each name. `named` are the players met so far, who settle a shared surname."""
        capitals = [word.capital for word in words if word.text.isalpha()]
        caseless = not any(capitals) or (all(capitals) and len(capitals) > 3)
        marked: list[Word] = []
        index = 0
        while index < len(words):
            word = words[index]
            length = 1
            if word.capital or caseless:
                length = self._name_at(words, index, named, caseless)
                if isinstance(word.entity, Player):
                    named = [*named, word.entity]
            elif word.text in SIDES and marked and marked[-1].text in ("the", "their"):
                word.text, word.entity = "T", self._game.home if SIDES[word.text] else self._game.vis
            marked.append(word)
            index += length
        return marked

    def _name_at(self, words: list[Word], index: int, named: Sequence[Player], caseless: bool) -> int:
        """Mark the name that starts at `index`, if one does, and return how many words it took."""
        if words[index].text in ORDINARY and words[index].text != "new":
            return 1
        run = _capitalised_run(words, index, caseless)
        texts = [word.text.replace(".", "") for word in run]
        found = (
            (not caseless and _arena(words, index, texts))
            or self._known(texts, named, caseless)
            or (not caseless and self._guessed(words, index, texts, named))
        )
        if not found:
            return 1
        letter, entity, length = found
        length += _suffix_length(words, index + length) if letter in "PX" else 0
        words[index].absorb(words[index + length - 1], letter)
        words[index].entity = entity
        return length

    def _known(self, texts: list[str], named: Sequence[Player], caseless: bool) -> "Found | None":
        for length in range(len(texts), 0, -1):
            key = "".join(texts[:length])
            if key in self._full:
                return "P", self._full[key], length + (length == 1 and not caseless and _has_surname(texts))
            # "Orlando Johnson" and "Paul Pierce" start like other names.
            if length == 1 and not caseless and _has_surname(texts) and not self._is_team(key, texts):
                return None
            if key in self._teams and not (key in self._surnames and _latest(self._surnames[key], named)):
                return "T", self._teams[key], length
            if key in self._surnames:
                return "P", _latest(self._surnames[key], named) or self._surnames[key][0], length
            if key in OTHER_TEAMS:
                return "O", None, length
        return None

    def _is_team(self, key: str, texts: list[str]) -> bool:
        return (key in self._teams or key in OTHER_TEAMS) and texts[1] not in self._surnames

    def _guessed(
        self, words: list[Word], index: int, texts: list[str], named: Sequence[Player]
    ) -> "Found | None":
        """A misspelt, shortened or unknown name."""
        if _has_surname(texts):
            return self._guessed_full_name(texts, opens_sentence=index == 0)
        if texts[0] in self._given:
            return "P", _latest(self._given[texts[0]], named) or self._given[texts[0]][0], 1
        if close := process.extractOne(
            texts[0], self._surnames.keys(), score_cutoff=CLOSE_SURNAME, scorer=fuzz.ratio
        ):
            return "P", _latest(self._surnames[close[0]], named) or self._surnames[close[0]][0], 1
        after = words[index + 1].text if index + 1 < len(words) else ""
        return ("X", None, 1) if after in SCORING_VERBS else None

    def _guessed_full_name(self, texts: list[str], opens_sentence: bool) -> "Found | None":
        if opens_sentence and self._known(texts[1:], (), caseless=True) and self._opens_with_word(texts):
            return None
        length = next(
            (n for n, text in enumerate(texts) if n > 1 and text in ORDINARY | SUFFIXES), len(texts)
        )
        key = "".join(texts[:length])
        if close := process.extractOne(
            key, self._full.keys(), scorer=fuzz.ratio, score_cutoff=CLOSE_FULL_NAME
        ):
            return "P", self._full[close[0]], length
        if close := process.extractOne(key, self._teams.keys(), scorer=fuzz.ratio, score_cutoff=CLOSE_TEAM):
            return "T", self._teams[close[0]], length
        for player in self._surnames.get(texts[length - 1], []):
            if _parts(player.name)[0][0] == key[0]:
                return "P", player, length
        return "X", None, length

    def _opens_with_word(self, texts: list[str]) -> bool:
        """Whether a sentence's first word is an ordinary one before a name, as in "Sharpshooter J.J. Redick"."""
        if texts[0].endswith(("ly", "ing", "ed")) or texts[1] in self._teams or texts[1] in OTHER_TEAMS:
            return True
        return any("".join(texts[1:end]) in self._full for end in range(2, len(texts) + 1))


Found = tuple[str, Player | Team | None, int]  # the letter, who it is, and the words it takes


def _latest(candidates: list[Player], named: Sequence[Player]) -> Player | None:
    names = {player.name for player in candidates}
    return next((player for player in reversed(named) if player.name in names), None)


def _has_surname(texts: list[str]) -> bool:
    return len(texts) > 1 and texts[1] not in ORDINARY and texts[1] not in SUFFIXES


def _capitalised_run(words: list[Word], index: int, caseless: bool) -> list[Word]:
    run = [words[index]]
    for word in words[index + 1 : index + LONGEST_NAME]:
        after_initial = word.text == "." and len(run[-1].text) == 1
        if not (word.capital or after_initial or caseless or (word.text, run[-1].text) == ("a", "mbah")):
            break
        run.append(word)
    while len(run) > 1 and not (run[-1].capital or run[-1].text.isalnum()):
        run.pop()
    return run


def _arena(words: list[Word], index: int, texts: list[str]) -> Found | None:
    if (
        ARENAS.isdisjoint(texts)
        or index == 0
        or words[index - 1].text not in ("at", "the", "in", "'s", "and")
    ):
        return None
    return "V", None, len(texts)


def _suffix_length(words: list[Word], index: int) -> int:
    """How many words ", Jr." takes here."""
    texts = [word.text for word in words[index : index + 4]]
    comma = int(texts[:1] == [","])
    if not SUFFIXES.intersection(texts[comma : comma + 1]):
        return 0
    return comma + 1 + (texts[comma + 1 : comma + 2] == ["."] and len(texts) > comma + 2)
