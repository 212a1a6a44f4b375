"""Wording into English: each name in the form that a reporter would use at that point."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..data.games import Game, Player, Team
from ..data.teams import NBA, SHARED_CITIES
from .grammar import Name, Wording

NICKNAMES_BETWEEN_CITIES = 2
_SUFFIX = re.compile(r",? (Jr|Sr|II|III|IV)\.?$")
_TWO_LATIN_WORDS = re.compile(r"[A-ZÀ-ɏ][^\s]* ([A-ZÀ-ɏ][^\s.]+)")
_BEFORE_A_VOWEL = re.compile(r"\b([Aa]) (?=8\d?\b|1[18]\b|eight|overtime|efficient|assist)")


@dataclass
class Narrator:
    """Says sentences in order, and remembers who has been named and how."""

    game: Game
    brief: bool = False  # nicknames only, and no records
    _named: set[int] = field(default_factory=set)
    _singular: dict[int, bool] = field(default_factory=dict)  # whether a team was last called by its city
    _nicknames: Counter[int] = field(default_factory=Counter)  # uses since its city's last
    _previous: Wording = ()
    _plural_subject: Team | None = None  # the team whose nickname opened the last sentence
    _side: Team | None = None  # whose players the text is going through

    def fork(self) -> "Narrator":
        """A copy, for trying a sentence without being bound by it."""
        return replace(
            self, _named={*self._named}, _singular={**self._singular}, _nicknames=self._nicknames.copy()
        )

    def say(self, wording: Wording) -> str:
        """The next sentence."""
        words = []
        for part in wording:
            words.append(part if isinstance(part, str) else self._name(part, wording))
        text = _BEFORE_A_VOWEL.sub(r"\1n ", " ".join("".join(words).split()))
        self._side = self._side_after(wording)
        self._previous = wording
        subject = wording[0].owner if isinstance(wording[0], Name) else None
        plural = (
            isinstance(subject, Team) and words[0].startswith("the ") and not words[0].endswith(("'", "'s"))
        )
        self._plural_subject = subject if plural and isinstance(subject, Team) else None
        opening = next(part for part, word in zip(wording, words, strict=True) if word.strip())
        as_given = isinstance(opening, Name) and text.startswith(opening.owner.name)
        return (
            (text if as_given else text[0].upper() + text[1:]).replace("Jr..", "Jr.").replace("Sr..", "Sr.")
        )

    def _name(self, name: Name, wording: Wording) -> str:
        owner, form = name
        if isinstance(owner, Player):
            text = self._player(owner, form, wording)
        elif "/" in form:
            return form.split("/")[self._singular.get(id(owner), not _takes_the(owner))]
        elif form == "also":
            return " also" if _opens_with(self._previous, owner) else ""
        elif form == "for":
            named = any(each.owner is owner and each.form != "for" for each in _names(wording))
            return "" if named or self._side is owner else f" for {self._team(owner, '')}"
        else:
            text = self._team(owner, form)
        self._named.add(id(owner))
        return text + ("'" if text.endswith("s") else "'s") if form.endswith("'s") else text

    def _player(self, player: Player, form: str, wording: Wording) -> str:
        pair = [
            each.owner for each in _names(wording) if each.form == "paired" and isinstance(each.owner, Player)
        ]
        if any(surname(each, self.game) == each.name for each in pair):
            return player.name  # both by surname, or neither
        others = {id(each.owner) for each in _names(self._previous) if isinstance(each.owner, Player)}
        if form == "he" and others == {id(player)} and _opens_with(self._previous, player):
            return "he"
        return (
            surname(player, self.game)
            if id(player) in self._named or form.startswith("short")
            else player.name
        )

    def _team(self, team: Team, form: str) -> str:
        key = id(team)
        if (
            form == "they"
            and self._plural_subject is team
            and not (self._has_own_city(team) and self._nicknames[key] > 1)
        ):
            self._singular[key] = False
            return "they"
        self._singular[key] = not _takes_the(team)
        article = "the " if _takes_the(team) else ""
        if form.startswith("bare"):
            return team.name
        if key not in self._named and not self.brief:
            # A series' record would be read as the season's.
            shown = team.record and not self.game.playoff
            return f"{article}{team.full_name}" + (
                " ({}-{})".format(*team.record) if shown and team.record else ""
            )
        due = self._nicknames[key] >= NICKNAMES_BETWEEN_CITIES or _opens_with(self._previous, team)
        if due and self._nicknames[key] and form != "nickname" and self._has_own_city(team):
            self._singular[key], self._nicknames[key] = True, 0
            return team.city
        self._nicknames[key] += 1
        return f"{article}{team.name}"

    def _has_own_city(self, team: Team) -> bool:
        cities = [each.city for each in self.game.teams]
        words = {word for player in self.game.players for word in player.name.split()}
        shared = team.city in SHARED_CITIES or team.city in words or cities.count(team.city) != 1
        return bool(team.city) and not shared and not self.brief

    def _side_after(self, wording: Wording) -> Team | None:
        """A sentence about one team and its players lets the next leave the team unsaid."""
        owners = [each.owner for each in _names(wording)]
        teams = {id(team): team for team in map(self._team_of, owners)}
        return teams.popitem()[1] if len(teams) == 1 else None

    def _team_of(self, owner: Team | Player) -> Team:
        return owner if isinstance(owner, Team) else self.game.team_of(owner)


def say_all(game: Game, wordings: Sequence[Wording], brief: bool = False) -> list[str]:
    """The sentences of one digest."""
    narrator = Narrator(game, brief)
    return [narrator.say(wording) for wording in wordings]


def surname(player: Player, game: Game) -> str:
    """His last name where that is plain and nobody else's; otherwise his name as given."""
    plain = _TWO_LATIN_WORDS.fullmatch(_SUFFIX.sub("", player.name))
    if not plain:
        return player.name
    others = [each.name for each in game.players if each is not player] + [t.full_name for t in game.teams]
    return player.name if any(plain[1] in other.replace(",", "").split() for other in others) else plain[1]


def _takes_the(team: Team) -> bool:
    """A nickname does: "the Heat have", but "Real Madrid has"."""
    return bool(team.city) or team.name in NBA or team.name.endswith("s")


def _names(wording: Wording) -> list[Name]:
    return [part for part in wording if isinstance(part, Name)]


def _opens_with(wording: Wording, owner: Team | Player) -> bool:
    return bool(wording) and isinstance(wording[0], Name) and wording[0].owner is owner
