"""A sentence under check: its words and subjects, and the claims found so far."""

from collections.abc import Callable, Iterator, Sequence

from ..data.games import Game, Player, Team
from ..data.history import TeamHistory
from .claim import Claim, Value, verdict_of
from .clauses import Clauses
from .patterns import Match, Pattern, Span
from .subjects import Context, Subject, resolve
from .words import Word

_NAME = Pattern("[PTX](?: were| was)?")
_COMBINED = Pattern(r"combin\w+")


class Sentence(Clauses):
    def __init__(
        self,
        game: Game,
        history: Callable[[Team], TeamHistory],
        words: list[Word],
        context: Context,
        source: str,
    ) -> None:
        texts = [word.text for word in words]
        # Beside the result, a wrong weekday is a mistake and not another game.
        gives_result = not context.sentences or f" {game.winner.points} - " in " ".join(texts)
        super().__init__(texts, None if gives_result else game.weekday.lower())
        self.game, self.history, self.words, self.earlier = game, history, words, context
        self._subjects, self.context = resolve(game, words, context)
        self.source = source
        self.claims: list[Claim] = []
        self.taken: set[int] = set()  # the words whose numbers are accounted for

    @property
    def opens_digest(self) -> bool:
        return not self.earlier.sentences

    def index(self, position: int) -> int:
        return self.text.count(" ", 0, position + 1) - 1

    def untaken(self, pattern: Pattern) -> Iterator[Match]:
        """The matches whose number, the group `n`, no earlier claim has used."""
        return (match for match in self.find(pattern) if self.index(match.start("n")) not in self.taken)

    def subject(self, position: int) -> Subject:
        return self._subjects[self.index(position)]

    def team_at(self, position: int) -> Team | None:
        entity = self.words[self.index(position)].entity
        return entity if isinstance(entity, Team) else None

    def player_at(self, position: int) -> Subject:
        """The player named here, with any who are listed beside him."""
        entity, subject = self.words[self.index(position)].entity, self.subject(position)
        if isinstance(entity, Player) and entity not in subject.players:
            return Subject.of(self.game, entity)
        return subject

    def is_past(self, position: int) -> bool:
        # One player can only "combine" over several games.
        combining = self.mentions_the_past and self.subject(position).player
        return bool(combining and self.search(_COMBINED, self.clause_before(position))) or super().is_past(
            position
        )

    def from_name(self, span: Span) -> Span:
        """The span, stretched back to the name that it follows."""
        name = self.before(_NAME, span[0])
        return (name.start(), span[1]) if name else span

    def within_claim(self, position: int) -> bool:
        start = self.words[self.index(position)].start
        return any(claim.start <= start < claim.end for claim in self.claims)

    def claim(
        self,
        kind: str,
        span: Span,
        holds: bool | None,
        entity: str = "",
        record: str = "",
        value: Value = "",
        actual: Value | None = None,
        numbers: Sequence[int] | None = None,
    ) -> None:
        """Note a claim. It accounts for the numbers at the positions given, or else all in its span."""
        low, high = self.index(span[0]), self.index(span[1] - 1)
        if numbers is None:
            used = [index for index in range(low, high + 1) if self.words[index].text[0].isdigit()]
        else:
            used = [self.index(position) for position in numbers]
        self.taken.update(used)
        first, last = self.words[low], self.words[high]
        tokens = first.first, last.last, tuple([self.words[index].first for index in used])
        characters = first.start, last.end, self.source[first.start : last.end]
        self.claims.append(
            Claim(kind, verdict_of(holds), entity, record, value, actual, *tokens, *characters)
        )

    def compare(
        self, kind: str, span: Span, entity: str, record: str, value: Value, actual: Value | None
    ) -> None:
        """Note a claim that is true if the two values are equal."""
        self.claim(kind, span, None if actual is None else value == actual, entity, record, value, actual)

    def unverifiable(self, span: Span, record: str = "") -> None:
        """Note a claim about a part of the game, or about other games, that no record covers."""
        kind = "schedule" if self.is_future(span[0]) else "history" if self.is_past(span[0]) else "other"
        self.claim(kind, span, None, self.subject(span[0]).name, record)
