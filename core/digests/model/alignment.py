"""A reference as a copying model learns it: each name, number and weekday points to its record.

A number's owner is whoever was named last, and its type comes from the words after it. A number or
a name that no record explains could only teach guessing, so it becomes the unknown word, which is
never written, and a sentence that is mostly such is left out. The exception is a team's streak or
form, which the paper's models are meant to learn as words.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..data.games import Game, Player, Team
from ..data.sequence import LOSS, WIN
from ..number_words import ORDINALS, ordinal
from .counts import OUTCOME_WORDS, Count
from .mentions import ARENA, Piece
from .records import Record
from .symbols import UNKNOWN, Form, Role
from .vocabulary import RESERVED

_RANKS = {word: value for value, spelt in enumerate(ORDINALS) for word in (spelt, ordinal(value))}
QUARTERS = tuple(f"TEAM-PTS_QTR{quarter}" for quarter in range(1, 5))
FIGURES_A_GAP = 2  # a sentence is kept if it has this many explained figures for each that is not
WORDS_A_CLAIM = 7  # to each side of a streak's figure
_OUTCOME_KINDS = {
    (outcome, word): kind for outcome, words in OUTCOME_WORDS.items() for kind, word in words.items()
} | {
    (LOSS, "dropped"): "VERB",
    (LOSS, "defeat"): "NOUN",
    (WIN, "victory"): "NOUN",
    (WIN, "victories"): "NOUNS",
}
SHOTS = ("FG", "FG3", "FT")

# Patterns read a sentence in lower case, with # for a number, #th for an ordinal and @ for a name.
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
_LAST = r"(?:their|its|the) (?:last|past|previous)"
_STREAK = re.compile(
    r"(?:#|#th) (?:(?:games?|wins?|loss|losses|victory|victories) )?(?:straight|consecutive|in a row|in - a - row) "
    r"|# (?:- )?game (?:(?:win|winning|losing) (?:- )?)?(?:streak|skid|slide) "
    rf"|(?:streak|skid) to # |(?:won|lost|dropped) {_LAST} # "
)
_FORM = re.compile(
    r"(?:# (?:- # |games |wins |losses )?|#th (?:win|loss|victory|time|game) )"
    rf"(?:out of|of|in|over) (?:{_LAST} # |# (?:games|contests) )"
)
_OUTCOME = re.compile(
    r"(?<!\S)(?:(?P<won>won|wins?|winn\w+|victor\w+)|lost|los[eis]\w*|dropp\w+|skid|slide) "
)
_CONDITION = re.compile(r"home|road|against|meeting|season|year|avoid|look|try|will|would")
_CLOCK = re.compile(r"\d*[.:,]\d+")
_ARENA_WORD = re.compile(r"the|&|'s|[A-Z].*")


class Word(NamedTuple):
    """A word of a lesson: a plain one, or a copy token with the record that it copies."""

    token: str
    record: Record | None = None


UNEXPLAINED = Word(RESERVED[UNKNOWN])


class _Sentence:
    """A sentence's pieces, the string that patterns read, and the words that each piece has become."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.values = [_value(piece) for piece in pieces]
        self.shapes = [_shape(piece) for piece in pieces]
        self.text = " ".join(self.shapes) + " "
        self.words: dict[int, list[Word]] = {}
        self.counts: dict[int, Count] = {}  # by the place of their first figure

    def tell_counts(self) -> list[Word]:
        """The words, with each count's cue put in, and its team and outcome copied from its own records.

        A cue stands as early as it can with no player, and no other count, between it and its figure.
        """
        words, start = {place: self.own_words(place) for place in range(len(self.pieces))}, 0
        for claim, count in sorted(self.counts.items()):
            start = max(
                [
                    start,
                    *(place + 1 for place in range(claim) if isinstance(self.pieces[place].entity, Player)),
                ]
            )
            end, unused = min(claim + WORDS_A_CLAIM, len(words)), dict(count.words)
            for place in range(start, end):
                if self.pieces[place].entity is count.past.team and place < claim:
                    words[place] = [
                        word._replace(record=unused.pop(word.record.type, word.record))
                        if word.record
                        else word
                        for word in words[place]
                    ]
                    if self.after(place + 1).startswith(
                        "( # - # ) "
                    ):  # The team is no longer the last named.
                        words |= {each: [] for each in range(place + 1, place + 6)}
                elif (
                    abs(place - claim) < WORDS_A_CLAIM
                    and (kind := _OUTCOME_KINDS.get((count.outcome, self.shapes[place]))) in unused
                ):
                    words[place] = [Word(Form.NAME.token, unused.pop(kind))]
            start = min(start, claim)
            words[start] = [Word(Form.NAME.token, count.cue), *words[start]]
            start = end
        return [word for own in words.values() for word in own]

    def own_words(self, place: int) -> list[Word]:
        return self.words.get(place, [Word(token) for token in self.pieces[place].tokens])

    def after(self, place: int) -> str:
        return " ".join(self.shapes[place : place + 9]) + " "

    def places(self, match: re.Match[str]) -> range:
        return range(self.text.count(" ", 0, match.start()), self.text.count(" ", 0, match.end()))


def _value(piece: Piece) -> int | None:
    item = piece.item
    return item if isinstance(item, int) else _RANKS.get(item.lower()) if isinstance(item, str) else None


def _shape(piece: Piece) -> str:
    item = piece.item
    if not isinstance(item, str):
        return "#" if isinstance(item, int) else "@"
    return "#th" if item.lower() in _RANKS else item.lower()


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
            sentence = _Sentence(_without_arenas(pieces))
            self._explain_past(sentence)
            settled = [UNEXPLAINED] not in sentence.words.values()
            self._explain_articles(sentence)
            for place in range(len(sentence.pieces)):
                if place not in sentence.words and not self._explain(sentence, place):
                    sentence.words[place] = [UNEXPLAINED]
            own = sentence.tell_counts()
            figures = sum(word.record is not None and word.token != Form.NAME.token for word in own)
            if settled and own.count(UNEXPLAINED) * FIGURES_A_GAP <= figures:
                words += own
                self._named += [piece.entity for piece in pieces if piece.entity]
        return words

    def _explain(self, sentence: _Sentence, place: int) -> bool:
        piece = sentence.pieces[place]
        if piece.entity:
            return self._explain_name(sentence, place, piece.entity)
        if sentence.shapes[place] == "#":
            return "averag" not in " ".join(sentence.shapes[:place]) and self._explain_number(sentence, place)
        if piece.tokens == (self._game.weekday,):
            return self._copy(sentence, place, self._cells["", "WEEKDAY"])
        return not (piece.mark or _CLOCK.fullmatch(piece.tokens[0]))

    def _explain_articles(self, sentence: _Sentence) -> None:
        """Reporters' "a steal" and "a pair of blocks" are numbers too, and are learned as such."""
        for match in _ARTICLE.finditer(sentence.text):
            *dropped, last = sentence.places(match)
            found = self._single(sentence, last, 2 if match["two"] else 3 if match["three"] else 1)
            sentence.words |= {place: [] for place in dropped}
            sentence.words[last] = [UNEXPLAINED if found is None else Word(Form.WORDS.token, found)]

    def _explain_name(self, sentence: _Sentence, place: int, entity: Player | Team) -> bool:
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

    def _explain_number(self, sentence: _Sentence, place: int) -> bool:
        said = [piece.tokens[0].lower() for piece in sentence.pieces[max(0, place - 1) : place + 4]]
        if pair := _PAIR.match(sentence.after(place)):
            return self._explain_pair(sentence, place, place + pair[0].count(" "))
        if _IDIOM.match(" ".join(said[place > 0 :])) or " ".join(said[:2]) in _IDIOM_ENDS:
            return True
        found = self._single(sentence, place, sentence.values[place])
        return found is not None and self._copy(sentence, place, found)

    def _single(self, sentence: _Sentence, place: int, value: int | None) -> Record | None:
        after = sentence.after(place + 1)
        types = next((types for pattern, types in _TYPES_AFTER if pattern.match(after)), ())
        if shot := types[:1] == ("TEAM-FG_PCT",) and _SHOT_AFTER.match(after):
            types = (f"TEAM-{shot.lastgroup}_PCT",)
        cells = ((owner.name, kind) for owner in self._owners(sentence, place) for kind in types)
        return next((self._cells[cell] for cell in cells if self._holds(cell, value)), None)

    def _explain_pair(self, sentence: _Sentence, first: int, second: int) -> bool:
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
                    self._copy(sentence, first, self._cells[left])
                    return self._copy(sentence, second, self._cells[right])
        return False

    def _explain_past(self, sentence: _Sentence) -> None:
        """Settle the numbers of streaks and form. One that is not a team's is not explained."""
        for match in (*_FORM.finditer(sentence.text), *_STREAK.finditer(sentence.text)):
            places = [place for place in sentence.places(match) if sentence.values[place] is not None]
            if any(place in sentence.words for place in places):
                continue
            sentence.words |= {place: [UNEXPLAINED] for place in places}
            around = sentence.after(max(0, places[0] - 4))
            said = _OUTCOME.search(match[0]) or _OUTCOME.search(around)
            if self._counts is None and (said or "# - #" in match[0]):
                sentence.words |= {place: [Word(sentence.pieces[place].tokens[0])] for place in places}
            elif said and not _CONDITION.search(around + sentence.after(places[-1])):
                self._copy_past(sentence, places, WIN if said["won"] else LOSS)

    def _copy_past(self, sentence: _Sentence, places: Sequence[int], outcome: str) -> None:
        values = [sentence.values[place] or 0 for place in places]
        for owner in self._owners(sentence, places[0]):
            for count in self._counts or ():
                if count.past.team is owner and count.outcome == outcome and count.bears_out(values):
                    for place, record in zip(places, count.figures, strict=True):
                        self._copy(sentence, place, record)
                    sentence.counts[places[0]] = count
                    return

    def _owners(self, sentence: _Sentence, place: int) -> Iterator[Player | Team]:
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

    def _copy(self, sentence: _Sentence, place: int, record: Record) -> bool:
        form = Form.ORDINAL if sentence.shapes[place] == "#th" else Form.WORDS
        if sentence.pieces[place].tokens[0].isdecimal() or record.role is not Role.COUNT:
            form = Form.DIGITS
        sentence.words[place] = [Word(form.token, record)]
        return True


def _without_arenas(pieces: Sequence[Piece]) -> list[Piece]:
    """No record names the arena, so "at the Target Center" goes, with one of the commas around it."""
    kept: list[Piece] = []
    for piece in pieces:
        start = len(kept)
        while piece.mark and start and _ARENA_WORD.fullmatch(kept[start - 1].tokens[0]):
            start -= 1
        if piece.mark and start and kept[start - 1].tokens[0] in ("at", "in")[: 1 + (piece.mark == ARENA)]:
            del kept[start - 1 :]
            continue
        if piece.tokens[0] in (",", ".") and kept and kept[-1].tokens == (",",):
            kept.pop()
        kept.append(piece)
    return kept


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
