"""Whom each word of a sentence is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..games import Game, Player, Team
from .words import Word


class Subject(NamedTuple):
    """Some players, a team, or part of a team. With none of these, nobody whom we know."""

    players: tuple[Player, ...] = ()
    team: Team | None = None
    unit: str = ""  # "bench", "starters", "both" teams, a "stranger", or "other"

    @property
    def player(self) -> Player | None:
        return self.players[0] if len(self.players) == 1 else None

    @property
    def name(self) -> str:
        if self.players:
            return " + ".join(player.name for player in self.players)
        return self.team.name if self.team else ""


class Context(NamedTuple):
    """What the earlier sentences leave behind."""

    subject: Subject = Subject()
    person: Subject = Subject()  # "he"
    group: tuple[Player, ...] = ()  # "the duo", "the former"
    named: tuple[Player, ...] = ()
    sentences: int = 0


OBLIQUE = frozenset(
    [
        "for",
        "of",
        "without",
        "behind",
        "to",
        "than",
        "with",
        "alongside",
        "on",
        "against",
        "over",
        "past",
        "like",
        "at",
        "in",
        "replacing",
        "replaced",
        "joined",
        "joining",
        "complemented",
        "supported",
        "backed",
        "flanked",
        "outplayed",
        "missing",
        "around",
        "between",
        "including",
    ]
)
DETERMINERS = frozenset(
    ["the", "host", "hosting", "visiting", "a", "an", "rival", "struggling", "shorthanded", "lowly"]
)
OPENERS = frozenset([",", ";", "(", ":", "while", "as", "but", "and", "although", "though", "whereas", "when", "because", "after", "before", "that", "so", "until", "since", "if", "meanwhile", "however", "where", "saw"])  # fmt: skip
HE = frozenset({"he", "his", "him"})
THEY = frozenset({"they", "their"})
GROUPS = {"duo": 2, "pair": 2, "tandem": 2, "2": 2, "backcourt": 2, "trio": 3, "3": 3}
UNITS = {
    **dict.fromkeys(("bench", "reserves", "unit", "backups"), "bench"),
    **dict.fromkeys(("starters", "lineup"), "starters"),
    **dict.fromkeys(("frontcourt", "brothers", "guards", "players", "opponents", "nobody"), "other"),
}
OUTCOMES = {"win": True, "victory": True, "loss": False, "defeat": False}
POSITIONS = frozenset(
    [
        "guard",
        "forward",
        "center",
        "man",
        "rookie",
        "veteran",
        "star",
        "superstar",
        "swingman",
        "sharpshooter",
        "old",
    ]
)
CUES = frozenset(
    {
        *"PTXO",
        *POSITIONS,
        *HE,
        *THEY,
        *GROUPS,
        *UNITS,
        *OUTCOMES,
        "team",
        "teams",
        "squads",
        "clubs",
        "sides",
        "former",
        "latter",
    }
)
_LIST = re.compile(r"(?: , (?:[a-z]+ )?[PX])*(?: ,)? and (?:[a-z]+ ){0,2}?[PX](?= |$)")
_DESCRIPTION = re.compile(r" (?:,|as|but|while|and) (?:the|T 's)(?: \w+| 's){1,5}$")
_VERB = re.compile(
    r"(?: \( [^()]*\))?(?: , \w+ ,| ,(?= who))?(?: (?:\w+ly|also|each|both|all|still|then))?"
    r" (?:\w+ed|had|has|have|was|were|is|went|shot|put|hit|made|got|came|did|could|took|sank|drew|threw|fell|became|who)\b"
)
_ABSENT = re.compile(r"(?: \( \w+ \))? (?:out|sidelined|resting|sitting|unavailable|back in)\b")
_TAKES_OVER = re.compile(
    r" (?:(?:\( [^()]*\) )?(?:, )?who |'s (?:(?!with)\w+ ){0,2}\d|\( \d|(?!rest|sitt|miss|nurs)\w+ing )"
)


@dataclass
class _Reader:
    """Walks a sentence from left to right, noting where its subject changes."""

    game: Game
    words: Sequence[Word]
    context: Context
    subject: Subject = field(init=False)
    person: Subject = field(init=False)
    group: tuple[Player, ...] = field(init=False)
    team: Team | None = None  # the team that this sentence has been about
    changes: list[tuple[int, Subject]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.subject, self.person, self.group = self.context[:3]
        self.texts = [word.text for word in self.words]

    def read(self) -> None:
        resume = 0
        for index, text in enumerate(self.texts):
            if text not in CUES or index < resume:
                continue
            if text in "PX":
                resume = self._players(index)
            elif text in "TO":
                self._team(index)
            else:
                self._reference(index, text)

    def _become(self, index: int, subject: Subject) -> None:
        self.subject = subject
        self.changes.append((index, subject))
        if subject.player:
            self.person = subject
        elif self.texts[index] == "X":
            self.person = Subject(unit="other")
        elif not subject.players:
            self.team = subject.team or self.team

    def _before(self, index: int) -> str:
        """The word before a noun phrase."""
        while index and self.texts[index - 1] in DETERMINERS:
            index -= 1
        return self.texts[index - 1] if index else ","

    def _players(self, index: int) -> int:
        rest = " " + " ".join(self.texts[index + 1 :])
        listed = _LIST.match(rest)
        end = index + 1 + (listed[0].count(" ") if listed else 0)
        named = [word.entity for word in self.words[index:end] if isinstance(word.entity, Player)]
        if "X" in self.texts[index:end]:
            full_name = end == index + 1 and self._is_full_name(index)
            subject = Subject(unit="stranger" if full_name else "other")
        else:
            subject = Subject(tuple(named), self.game.team_of(named[0]))
        if len(named) > 1:
            self.group = subject.players
        has_player = bool(self.changes and self.subject.players)
        takes_over = _TAKES_OVER.match(rest, listed.end() if listed else 0)
        before = self._before(index)
        absent = before == "without" or _ABSENT.match(rest) or (subject.unit and before in OBLIQUE)
        acts = before in OPENERS | POSITIONS | {"by", "from", "was"} or (
            before not in OBLIQUE and _VERB.match(rest, listed.end() if listed else 0)
        )
        if takes_over or not (absent or (has_player and not acts)):
            self._become(index, subject)
        return end

    def _is_full_name(self, index: int) -> bool:
        word = self.words[index]
        return word.last - word.first > 1 and (index == 0 or self.texts[index - 1] in OPENERS | {"by"})

    def _team(self, index: int) -> None:
        team = self.words[index].entity
        subject = Subject(team=team) if isinstance(team, Team) else Subject(unit="other")
        before = self._before(index)
        after = " ".join(self.texts[index + 1 : index + 9])
        relative = re.match(r"(?:\( [^()]*\) )?(?:, |squad |team |club )?(?:who|which|that) ", after)
        compared = before == "to" and after.startswith("'s") and after[3:4].isdigit()
        if self.texts[max(index - 3, 0) : index] == ["rest", "of", "the"]:
            self._become(index, subject._replace(unit="other"))
            return
        if before == "and" and not subject.team and "O" in self.texts[max(index - 3, 0) : index]:
            return
        if (
            before in OPENERS
            or relative
            or compared
            or (before == "with" and re.match(r"\w+ing ", after))
            or (subject.team and before in ("for", "by", "from", "of") and not self._named_someone())
        ):
            self._become(index, subject)
        elif subject.team and not self.changes:
            beaten = before in ("against", "over", "to")
            self._become(index, Subject(team=self.game.opponent(subject.team)) if beaten else subject)

    def _named_someone(self) -> bool:
        return any(self.texts[index] in "PTX" or self.texts[index] in HE for index, _ in self.changes)

    def _reference(self, index: int, text: str) -> None:
        before = self.texts[index - 1] if index else ""
        after = self.texts[index + 1] if index + 1 < len(self.texts) else ""
        team = self.subject.team if self.subject.players else self.team or self.subject.team
        if text in HE:
            if text == "he" or (not self.changes and not self._names_later(index)):
                self._become(index, self.person)
        elif text in THEY:
            self._they(index, text, team)
        elif text in GROUPS and before in ("the", "that", "this", "those") and self._acts(index):
            self._become(index, self._group(GROUPS[text]))
        elif text in ("former", "latter") and before == "the" and self.group and after not in "TOP":
            player = self.group[0 if text == "former" else -1]
            self._become(index, Subject((player,), self.game.team_of(player)))
        elif text in UNITS and self._heads_phrase(index) and after not in ("P", "of"):
            partial = not {"other", "rest", "remaining"}.isdisjoint(self.texts[max(index - 4, 0) : index])
            self._become(index, Subject(team=team, unit="other" if partial else UNITS[text]))
        elif text == "team" and before in ("home", "road", "visiting", "away") and self._acts(index):
            self._become(index, Subject(team=self.game.home if before == "home" else self.game.vis))
        elif text == "team" and self._is_the_team(index, after):
            self._become(index, Subject(team=team))
        elif text in POSITIONS and self._is_the_player(index):
            self._become(index, self.person)
        elif text in ("teams", "squads", "clubs", "sides") and before in ("both", "2", "these"):
            self._become(index, Subject(unit="both"))
        elif text in OUTCOMES and index == 1 and before in ("the", "this"):
            self._become(index, Subject(team=self.game.winner if OUTCOMES[text] else self.game.loser))

    def _is_the_team(self, index: int, after: str) -> bool:
        if after in ("high", "best", "leading", "lead") or (after == "'s" and self.changes):
            return False
        return self.texts[max(index - 2, 0) : index] == ["as", "a"] or self._before(index) in OPENERS | {
            "with"
        }

    def _is_the_player(self, index: int) -> bool:
        """As in "The Jazz center scored" and "the rookie added"."""
        described = _DESCRIPTION.search(" , " + " ".join(self.texts[: index + 1]))
        return bool(described) and self._acts(index)

    def _acts(self, index: int) -> bool:
        return bool(_VERB.match(" " + " ".join(self.texts[index + 1 : index + 4])))

    def _group(self, size: int) -> Subject:
        """The players named last, if there are that many and they are teammates."""
        named = [
            *self.context.named,
            *(word.entity for word in self.words if isinstance(word.entity, Player)),
        ]
        latest = list({player.name: player for player in reversed(named)}.values())[:size]
        if len(latest) < size or len({player.home for player in latest}) > 1:
            return Subject(unit="other")
        return Subject(tuple(reversed(latest)), self.game.team_of(latest[0]))

    def _names_later(self, index: int) -> bool:
        """As in "In his debut, Smith scored"."""
        return index > 0 and ", P" in " ".join(self.texts[index:])

    def _they(self, index: int, text: str, team: Team | None) -> None:
        plural = len(self.subject.players) > 1 or self.subject.unit in ("bench", "starters", "other", "both")
        rest = self.texts[index + 1 : index + 4]
        if text == "their" and (self.changes or "T" in self.texts[index:]):
            return
        if plural and (self.changes or not {"combined", "each", "both"}.isdisjoint(rest)):
            self._become(index, self.subject)
        elif "combined" in rest and self.subject.players:
            self._become(index, self._group(2))
        else:
            self._become(index, Subject(team=team))

    def _heads_phrase(self, index: int) -> bool:
        """Whether "bench" is the subject of a verb or the source of something, unlike in "off the bench"."""
        start = index
        while start and re.fullmatch(
            r"the|their|T|'s|other|all|starting|entire|\d+(th)?", self.texts[start - 1]
        ):
            start -= 1
        return start == 0 or self.texts[start - 1] in OPENERS or self.texts[start - 1] in ("of", "rest")


def resolve(game: Game, words: Sequence[Word], context: Context) -> tuple[list[Subject], Context]:
    """The subject at each word, and the context for the next sentence."""
    reader = _Reader(game, words, context)
    reader.read()
    # Words before the first subject are about it: "Coming off the bench, Smith scored".
    subjects = [reader.changes[0][1] if reader.changes else context.subject] * len(words)
    for index, subject in reader.changes[1:]:
        subjects[index:] = [subject] * (len(words) - index)
    named = context.named + tuple(word.entity for word in words if isinstance(word.entity, Player))
    return subjects, Context(reader.subject, reader.person, reader.group, named, context.sentences + 1)
