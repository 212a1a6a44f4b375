"""A reference as a copying model learns it: each name, number and weekday points to its record.

A number's owner is whoever was named last, and its type comes from the words after it. A number or
a name that no record explains could only teach guessing, so it becomes the unknown word, which is
never written, and a sentence that is mostly such is left out. The exception is a team's streak or
form, which the paper's models are meant to learn as words.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from ...data.games import Game, Player, Team
from ..mentions import Piece
from ..records import Record
from ..symbols import Form
from .counts import Count
from .past import explain_past, with_cues
from .sentence import UNEXPLAINED, Sentence, Word

QUARTERS = tuple(f"TEAM-PTS_QTR{quarter}" for quarter in range(1, 5))
FIGURES_A_GAP = 2  # a sentence is kept if it has this many explained figures for each that is not
SHOTS = ("FG", "FG3", "FT")

_NOUNS = {
    r"(?:total |team )?(?:rebound|board)s?": ("REB", "TEAM-REB"),
    r"(?:total |team )?(?:assist|dime|helper)s?": ("AST", "TEAM-AST"),
    r"(?:steal|swipe|theft)s?": ("STL",),
    r"(?:block|swat|rejection)s?|blocked|shots blocked": ("BLK",),
    r"(?:total |team )?turnovers?|times": ("TO", "TEAM-TOV"),
    r"minutes?": ("MIN",),
    r"(?:made )?(?:# - pointers?|threes|triples?|treys?)": ("FG3M",),
    r"(?:made )?free (?:- )?throws?": ("FTM",),
    r"(?:made )?field (?:- )?goals?": ("FGM",),
    r"shots|(?:shot |field goal )?attempts": ("FGA",),
    r"points?": ("PTS", "TEAM-PTS", *QUARTERS),
    r"percent|%": tuple(f"TEAM-{shot}_PCT" for shot in SHOTS),
    r"[,.]|and|on|off|in|for|of his own|apiece|each|to|with|while|as|respectively|\(": ("PTS",),
}
_TYPES_AFTER = [(re.compile(rf"(?:- )?(?:{nouns}) "), types) for nouns, types in _NOUNS.items()]
_PAIR = re.compile(r"# (?:- |to |(?:- )?(?:of|for) (?:- |his )?)(?=# )")
_SHOT_AFTER = re.compile(
    r"(?:[^#]\S* ){0,4}?(?:(?P<FG3>3pt|# - point|threes|deep|arc|long|distance|downtown|beyond|behind)"
    r"|(?P<FT>ft|free|line|charity|stripe)|(?P<FG>fg|field|floor))"
)
_IDIOM = re.compile(
    r"(?:three|3) - point(?:ers?|(?! (?:win|victory|loss|lead|deficit|game|margin)))"
    r"|one (?:of the|another|[,.])|two (?:teams|squads)"
)
_IDIOM_ENDS = frozenset(
    ["from three", "this one", "no one", "close one", "tough one", "the two", "big three"]
)
_ARTICLE = re.compile(
    r"(?<!\S)(?:an? |(?P<two>a (?:pair|couple) (?:of )?)|(?P<three>a trio of ))"
    r"(?=(?:steal|block|assist|rebound|board|turnover)s? |blocked )"
)
_CLOCK = re.compile(r"\d*[.:,]\d+")


class Aligner:
    """Aligns one game's reference. Unless `counts` is None, streaks and form are copied too, or left out."""

    def __init__(self, game: Game, records: Sequence[Record], counts: Sequence[Count] | None = None) -> None:
        self._game, self._counts = game, counts
        self._cells = {(record.name, record.type): record for record in records}
        self._named: list[Player | Team] = []  # in the sentences kept so far

    def align(self, sentences: Sequence[Sequence[Piece]]) -> list[Word]:
        """The reference's words, with copies in place of what the records explain."""
        words: list[Word] = []
        for pieces in sentences:
            sentence = Sentence(pieces)
            found = explain_past(sentence, self._counts, partial(self._owners, sentence))
            settled = [UNEXPLAINED] not in sentence.words.values()
            self._explain_articles(sentence)
            for place in range(len(sentence.pieces)):
                if place not in sentence.words and not self._explain(sentence, place):
                    sentence.words[place] = [UNEXPLAINED]
            own = with_cues(sentence, found)
            figures = sum(word.record is not None and word.token != Form.NAME.token for word in own)
            if settled and own.count(UNEXPLAINED) * FIGURES_A_GAP <= figures:
                words += own
                self._named += [piece.entity for piece in pieces if piece.entity]
        return words

    def _explain(self, sentence: Sentence, place: int) -> bool:
        piece = sentence.pieces[place]
        if piece.entity:
            return self._explain_name(sentence, place, piece.entity)
        if sentence.shapes[place] == "#":
            return "averag" not in " ".join(sentence.shapes[:place]) and self._explain_number(sentence, place)
        if piece.tokens == (self._game.weekday,):
            sentence.copy(place, self._cells["", "WEEKDAY"])
        return not (piece.mark or _CLOCK.fullmatch(piece.tokens[0]))

    def _explain_articles(self, sentence: Sentence) -> None:
        """Reporters' "a steal" and "a pair of blocks" are numbers too, and are learned as such."""
        for match in _ARTICLE.finditer(sentence.text):
            *dropped, last = sentence.places(match)
            found = self._single(sentence, last, 2 if match["two"] else 3 if match["three"] else 1)
            sentence.words |= {place: [] for place in dropped}
            sentence.words[last] = [UNEXPLAINED if found is None else Word(Form.WORDS.token, found)]

    def _explain_name(self, sentence: Sentence, place: int, entity: Player | Team) -> bool:
        tokens = sentence.pieces[place].tokens
        if tokens[0].islower():  # "the hosts"
            return True
        if isinstance(entity, Team):
            kinds = _team_name_types(tokens, entity)
        else:
            known = entity in self._named or any(piece.entity is entity for piece in sentence.pieces[:place])
            kinds = [
                "SECOND_NAME" if known and len(tokens) < max(2, len(entity.name.split())) else "PLAYER_NAME"
            ]
        if any((entity.name, kind) not in self._cells for kind in kinds):
            return False
        sentence.words[place] = [Word(Form.NAME.token, self._cells[entity.name, kind]) for kind in kinds]
        sentence.words[place] += [Word("'s")] * tokens[-1].endswith(("’s", "'s"))
        return True

    def _explain_number(self, sentence: Sentence, place: int) -> bool:
        said = [piece.tokens[0].lower() for piece in sentence.pieces[max(0, place - 1) : place + 4]]
        if pair := _PAIR.match(sentence.after(place)):
            return self._explain_pair(sentence, place, place + pair[0].count(" "))
        if _IDIOM.match(" ".join(said[place > 0 :])) or " ".join(said[:2]) in _IDIOM_ENDS:
            return True
        found = self._single(sentence, place, sentence.values[place])
        if found:
            sentence.copy(place, found)
        return found is not None

    def _single(self, sentence: Sentence, place: int, value: int | None) -> Record | None:
        after = sentence.after(place + 1)
        types = next((types for pattern, types in _TYPES_AFTER if pattern.match(after)), ())
        if shot := types[:1] == ("TEAM-FG_PCT",) and _SHOT_AFTER.match(after):
            types = (f"TEAM-{shot.lastgroup}_PCT",)
        cells = ((owner.name, kind) for owner in self._owners(sentence, place) for kind in types)
        return next((self._cells[cell] for cell in cells if self._holds(cell, value)), None)

    def _explain_pair(self, sentence: Sentence, first: int, second: int) -> bool:
        """Shots made and tried, a team's record, or one figure of each team."""
        shot = _SHOT_AFTER.match(sentence.after(second + 1))
        for owner in self._owners(sentence, first):
            if isinstance(owner, Player):
                kinds = [shot.lastgroup] if shot else SHOTS
                options = [((owner.name, f"{kind}M"), (owner.name, f"{kind}A")) for kind in kinds]
            else:
                other = self._game.opponent(owner)
                options = [((owner.name, "TEAM-WINS"), (owner.name, "TEAM-LOSSES"))]
                options += [
                    ((owner.name, kind), (other.name, kind))
                    for kind in ("TEAM-PTS", "TEAM-REB", "TEAM-AST", "TEAM-TOV", *QUARTERS)
                ]
            for left, right in options:
                if self._holds(left, sentence.values[first]) and self._holds(right, sentence.values[second]):
                    sentence.copy(first, self._cells[left])
                    sentence.copy(second, self._cells[right])
                    return True
        return False

    def _owners(self, sentence: Sentence, place: int) -> Iterator[Player | Team]:
        """Whose a number may be, likeliest first."""
        before = [piece.entity for piece in sentence.pieces[:place] if piece.entity]
        yield from reversed(before)
        for kind in (Player, Team):
            if not any(isinstance(entity, kind) for entity in before):
                yield from [entity for entity in self._named if isinstance(entity, kind)][-1:]
        yield from (piece.entity for piece in sentence.pieces[place:] if piece.entity)
        yield from (self._game.winner, self._game.loser)

    def _holds(self, cell: tuple[str, str], value: int | None) -> bool:
        return cell in self._cells and self._cells[cell].text == str(value)


def _team_name_types(tokens: Sequence[str], team: Team) -> list[str]:
    """Whether the words give the city, the name or both. A nickname counts as the name if it is plural."""
    text = " ".join(tokens).removesuffix("’s").removesuffix("'s")
    if text == team.name:
        return ["TEAM-NAME"]
    if text.endswith(team.name):
        return ["TEAM-CITY", "TEAM-NAME"]
    plural = (text.endswith(("s", "z")) or text in team.name) and not text.endswith(
        (team.city, "Angeles", "polis")
    )
    return ["TEAM-NAME" if plural else "TEAM-CITY"]
