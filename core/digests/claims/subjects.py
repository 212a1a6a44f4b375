"""Whom each word of a sentence is about."""

from collections.abc import Sequence
from typing import NamedTuple

from ..data.games import Game, Player, Team
from .patterns import ASIDE, Match, Pattern, word_set
from .words import Word


class Subject(NamedTuple):
    """Some players, a team, or part of a team. With none of these, nobody whom we know."""

    players: tuple[Player, ...] = ()
    team: Team | None = None
    unit: str = ""  # "bench", "starters", "both" teams, a "stranger" to the box score, or "other"

    @classmethod
    def of(cls, game: Game, *players: Player) -> "Subject":
        return cls(players, game.team_of(players[0]))

    @property
    def player(self) -> Player | None:
        return self.players[0] if len(self.players) == 1 else None

    @property
    def name(self) -> str:
        if self.players:
            return " + ".join(player.name for player in self.players)
        return self.team.name if self.team else ""


SOMEONE_ELSE = Subject(unit="other")


class Context(NamedTuple):
    """What the earlier sentences leave behind."""

    subject: Subject = Subject()
    person: Subject = Subject()  # "he"
    group: tuple[Player, ...] = ()  # the last list of players, for "the former"
    named: tuple[Player, ...] = ()
    sentences: int = 0


# A name after one of these is an object, and after one of the openers a subject.
OBLIQUE = word_set(
    """for of without behind to than with alongside on against over past like at in replacing replaced joined
    joining complemented supported backed flanked outplayed missing around between including"""
)
OPENERS = word_set(
    """, ; ( : while as but and although though whereas when because after before that so until since if
    meanwhile however where saw"""
)
DETERMINERS = word_set("the host hosting visiting a an rival struggling shorthanded lowly")
POSITIONS = word_set("guard forward center man rookie veteran star superstar swingman sharpshooter old")
HE, THEY = word_set("he his him"), word_set("they their")
TEAMS = word_set("teams squads clubs sides")
GROUPS = {"duo": 2, "pair": 2, "tandem": 2, "2": 2, "backcourt": 2, "trio": 3, "3": 3}
UNITS = {
    **dict.fromkeys(("bench", "reserves", "unit", "backups"), "bench"),
    **dict.fromkeys(("starters", "lineup"), "starters"),
    **dict.fromkeys(("frontcourt", "brothers", "guards", "players", "opponents", "nobody"), "other"),
}
OUTCOMES = {"win": True, "victory": True, "loss": False, "defeat": False}
CUES = frozenset("PTXO").union(
    POSITIONS, HE, THEY, TEAMS, GROUPS, UNITS, OUTCOMES, ("team", "former", "latter")
)

_MORE_NAMES = Pattern(r"(?:, (?:[a-z]+ )?[PX] )*(?:, )?and (?:[a-z]+ ){0,2}?[PX]")
_VERB = Pattern(
    r"""(?:\( [^()]*\) )?(?:, \w+ , |, (?=who))?(?:(?:\w+ly|also|each|both|all|still|then) )?
    (?:\w+ed|had|has|have|was|were|is|went|shot|put|hit|made|got|came|did|could|took|sank|drew|threw|fell
    |became|who)"""
)
_WITHOUT = Pattern("without|(?:place|absence) of")
_ABSENT = Pattern(r"(?:\( \w+ \) )?(?:out|sidelined|resting|sitting|unavailable|back in)")
_TAKES_OVER = Pattern(
    r"(?:\( [^()]*\) )?(?:, )?who|'s (?:(?!with)\w+ ){0,2}\d+|\( \d+|(?!rest|sitt|miss|nurs)\w+ing"
)
_TEAM_TAKES_OVER = Pattern(
    rf"\S+ (?:the |a )?[TO]{ASIDE} (?:, |squad |team |club )?(?:who|which|that)|to (?:the )?T 's \d+|with (?:the )?T \w+ing"
)
_DESCRIPTION = Pattern(r"(?:,|as|but|while|and) (?:the|T 's)(?: \w+| 's){1,5}")
_UNIT_OPENS = Pattern(r"(?P<before>\S+)(?: (?:the|their|T|'s|other|all|starting|entire|\d+(?:th)?))*")


class _Reader:
    """Walks a sentence from left to right, noting where its subject changes."""

    def __init__(self, game: Game, words: Sequence[Word], context: Context) -> None:
        self.game, self.words = game, words
        self.texts = [word.text for word in words]
        self.subject, self.person, self.group = context.subject, context.person, context.group
        self.named = context.named + tuple(word.entity for word in words if isinstance(word.entity, Player))
        self.team: Team | None = None  # the team that this sentence has been about
        self.changes: list[tuple[int, Subject]] = []

    def read(self) -> None:
        resume = 0
        for index, text in enumerate(self.texts):
            if text not in CUES or index < resume:
                continue
            if text in "PX":
                resume = self._players(index)
                continue
            subject = self._team(index) if text in "TO" else self._reference(index, text)
            if subject:
                self._become(index, subject)

    def _become(self, index: int, subject: Subject) -> None:
        self.subject = subject
        self.changes.append((index, subject))
        if subject.player:
            self.person = subject
        elif self.texts[index] == "X":
            self.person = SOMEONE_ELSE
        elif not subject.players:
            self.team = subject.team or self.team

    def _text(self, index: int) -> str:
        """A comma stands for whatever is outside the sentence."""
        return self.texts[index] if 0 <= index < len(self.texts) else ","

    def _phrase_start(self, index: int) -> int:
        while self._text(index - 1) in DETERMINERS:
            index -= 1
        return index

    def _before(self, index: int) -> str:
        """The word before a noun phrase."""
        return self._text(self._phrase_start(index) - 1)

    def _from(self, pattern: Pattern, index: int) -> Match | None:
        return pattern.regex.match(f" {' '.join(self.texts[index:])} ")

    def _up_to(self, pattern: Pattern, end: int) -> Match | None:
        return pattern.ending.search(" ".join(["", ",", *self.texts[max(end - 8, 0) : end]]))

    def _players(self, index: int) -> int:
        """Read a name or a list of names, and return where it ends."""
        more = self._from(_MORE_NAMES, index + 1)
        end = index + 1 + (more[0].count(" ") if more else 0)
        named = [word.entity for word in self.words[index:end] if isinstance(word.entity, Player)]
        before = self._before(index)
        if "X" not in self.texts[index:end]:
            subject = Subject.of(self.game, *named)
        else:
            subject = Subject(unit="stranger") if not more and self._is_full_name(index) else SOMEONE_ELSE
        if len(named) > 1:
            self.group = subject.players
        absent = (
            self._up_to(_WITHOUT, index) or (subject.unit and before in OBLIQUE) or self._from(_ABSENT, end)
        )
        acts = before in OPENERS or before in POSITIONS or before in ("by", "from", "was")
        first_player = not (self.changes and self.subject.players)
        leads = acts or first_player or (before not in OBLIQUE and self._from(_VERB, end))
        if (leads and not absent) or self._from(_TAKES_OVER, end):
            self._become(index, subject)
        return end

    def _is_full_name(self, index: int) -> bool:
        word, before = self.words[index], self._text(index - 1)
        return word.last - word.first > 1 and (before in OPENERS or before == "by")

    def _team(self, index: int) -> Subject | None:
        team, before = self.words[index].entity, self._before(index)
        takes_over = before in OPENERS or self._from(_TEAM_TAKES_OVER, max(self._phrase_start(index) - 1, 0))
        if not isinstance(team, Team):
            listed = before == "and" and "O" in self.texts[max(index - 3, 0) : index]
            return SOMEONE_ELSE if takes_over and not listed else None
        if self.texts[max(index - 3, 0) : index] == ["rest", "of", "the"]:
            return Subject(team=team, unit="other")
        if takes_over:
            return Subject(team=team)
        someone_named = any(self.texts[at] in ("P", "T", "X", *HE) for at, _ in self.changes)
        if before in ("for", "by", "from", "of") and not someone_named:
            return Subject(team=team)
        if not self.changes:
            return Subject(team=self.game.opponent(team) if before in ("against", "over", "to") else team)
        return None

    def _reference(self, index: int, text: str) -> Subject | None:
        """Whom a pronoun or a description stands for, if it takes over as the subject."""
        before = self._text(index - 1)
        team = self.subject.team if self.subject.players else self.team or self.subject.team
        if text in HE:
            # "In his debut, Smith scored" looks forward.
            looks_forward = index > 0 and ", P" in " ".join(self.texts[index:])
            return self.person if text == "he" or not (self.changes or looks_forward) else None
        if text in THEY:
            return self._they(index, team)
        if text in UNITS:
            return self._unit(index, team)
        if text == "team":
            return self._the_team(index, team)
        if text in TEAMS and before in ("both", "2", "these"):
            return Subject(unit="both")
        if text in GROUPS and before in ("the", "that", "this", "those") and self._from(_VERB, index + 1):
            return self._named_last(GROUPS[text])
        if text in POSITIONS and self._up_to(_DESCRIPTION, index + 1) and self._from(_VERB, index + 1):
            return self.person
        if (
            text in ("former", "latter")
            and before == "the"
            and self.group
            and self._text(index + 1) not in "TOP"
        ):
            return Subject.of(self.game, self.group[0 if text == "former" else -1])
        if text in OUTCOMES and index == 1 and before in ("the", "this"):
            return Subject(team=self.game.winner if OUTCOMES[text] else self.game.loser)
        return None

    def _they(self, index: int, team: Team | None) -> Subject | None:
        if self.texts[index] == "their" and (self.changes or "T" in self.texts[index:]):
            return None
        following = set(self.texts[index + 1 : index + 4])
        plural = len(self.subject.players) > 1 or self.subject.unit not in ("", "stranger")
        if plural and (self.changes or following & {"combined", "each", "both"}):
            return self.subject
        return self._named_last(2) if "combined" in following and self.subject.players else Subject(team=team)

    def _unit(self, index: int, team: Team | None) -> Subject | None:
        """The bench is the subject in "the bench scored", and not in "off the bench"."""
        opening = self._up_to(_UNIT_OPENS, index)
        if not opening or opening["before"] not in {*OPENERS, "of"} or self._text(index + 1) in ("P", "of"):
            return None
        partial = {"other", "rest", "remaining"}.intersection(self.texts[max(index - 4, 0) : index])
        return Subject(team=team, unit="other" if partial else UNITS[self.texts[index]])

    def _the_team(self, index: int, team: Team | None) -> Subject | None:
        before, after = self._text(index - 1), self._text(index + 1)
        if before in ("home", "road", "visiting", "away") and self._from(_VERB, index + 1):
            return Subject(team=self.game.home if before == "home" else self.game.vis)
        if after in ("high", "best", "leading", "lead") or (after == "'s" and self.changes):
            return None
        return Subject(team=team) if self._before(index) in {*OPENERS, "with"} else None

    def _named_last(self, count: int) -> Subject:
        """The players named last, if there are that many and they are teammates."""
        latest = list({player.name: player for player in reversed(self.named)}.values())[:count]
        if len(latest) < count or len({player.home for player in latest}) > 1:
            return SOMEONE_ELSE
        return Subject.of(self.game, *reversed(latest))


def resolve(game: Game, words: Sequence[Word], context: Context) -> tuple[list[Subject], Context]:
    """The subject at each word, and the context for the next sentence."""
    reader = _Reader(game, words, context)
    reader.read()
    # Words before the first subject are about it: "Coming off the bench, Smith scored".
    subjects = [reader.changes[0][1] if reader.changes else context.subject] * len(words)
    for index, subject in reader.changes[1:]:
        subjects[index:] = [subject] * (len(words) - index)
    return subjects, Context(reader.subject, reader.person, reader.group, reader.named, context.sentences + 1)
