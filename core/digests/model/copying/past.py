"""A reference's streaks and form: plain words for the paper's variants, and copies for the one that counts."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from ...data.games import Player, Team
from ...data.sequence import LOSS, WIN
from ..symbols import Form
from .counts import OUTCOME_WORDS, Count
from .sentence import UNEXPLAINED, Sentence, Word

WORDS_A_CLAIM = 7  # to each side of its first figure
_SYNONYMS = {
    (LOSS, "dropped"): "VERB",
    (LOSS, "defeat"): "NOUN",
    (WIN, "victory"): "NOUN",
    (WIN, "victories"): "NOUNS",
}
_KINDS = {
    (outcome, word): kind for outcome, own in OUTCOME_WORDS.items() for kind, word in own.items()
} | _SYNONYMS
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


def explain_past(
    sentence: Sentence, counts: Sequence[Count] | None, owners: Callable[[int], Iterable[Player | Team]]
) -> dict[int, Count]:
    """Settle the numbers of each claim, and return the `counts` that it states, by their first figure's place.

    A run that is not a team's stays unexplained, as does one that no count bears out.
    """
    found = {}
    for match in (*_FORM.finditer(sentence.text), *_STREAK.finditer(sentence.text)):
        values = {
            place: value for place in sentence.places(match) if (value := sentence.values[place]) is not None
        }
        if not sentence.words.keys().isdisjoint(values):
            continue
        sentence.words |= {place: [UNEXPLAINED] for place in values}
        around = sentence.after(max(0, min(values) - 4))
        said = _OUTCOME.search(match[0]) or _OUTCOME.search(around)
        if counts is None and (said or "# - #" in match[0]):
            sentence.words |= {place: [Word(sentence.pieces[place].tokens[0])] for place in values}
        elif counts and said and not _CONDITION.search(around + sentence.after(max(values))):
            outcome = WIN if said["won"] else LOSS
            true = [
                count for count in counts if count.outcome == outcome and count.bears_out([*values.values()])
            ]
            owned = (count for owner in owners(min(values)) for count in true if count.past.team is owner)
            if count := next(owned, None):
                found[min(values)] = count
                for place, record in zip(values, count.figures, strict=True):
                    sentence.copy(place, record)
    return found


def with_cues(sentence: Sentence, counts: Mapping[int, Count]) -> list[Word]:
    """The sentence's words. Each count's cue stands as early as it can with no player or count after it."""
    words, start = [sentence.words_at(place) for place in range(len(sentence.pieces))], 0
    for claim, count in sorted(counts.items()):
        players = [place for place in range(claim) if isinstance(sentence.pieces[place].entity, Player)]
        start, end = max(start, max(players, default=-1) + 1), min(claim + WORDS_A_CLAIM, len(words))
        _copy_own_words(sentence, words, range(start, end), claim, count)
        words[min(start, claim)] = [Word(Form.NAME.token, count.cue), *words[min(start, claim)]]
        start = end
    return [word for own in words for word in own]


def _copy_own_words(
    sentence: Sentence, words: list[list[Word]], places: range, claim: int, count: Count
) -> None:
    """Take the team's name and the outcome from the count's own records, each once."""
    unused = dict(count.words)
    for place in places:
        kind = _KINDS.get((count.outcome, sentence.shapes[place]), "")
        if place < claim and sentence.pieces[place].entity is count.past.team:
            words[place] = [
                Word(token, record and unused.pop(record.type, record)) for token, record in words[place]
            ]
            # The team is not the last named now, so its wins and losses would be hard to point to.
            if sentence.after(place + 1).startswith("( # - # ) "):
                words[place + 1 : place + 6] = [[]] * 5
        elif kind in unused and abs(place - claim) < WORDS_A_CLAIM:
            words[place] = [Word(Form.NAME.token, unused.pop(kind))]
