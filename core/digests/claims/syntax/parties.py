"""Noun phrases that name someone. Each becomes one term: NP, or OWN where it is possessive."""

from collections.abc import Sequence

from ...data.games import Player, Team
from ..statements import Party
from ..words import Word
from .clauses import is_verb
from .terms import LINKS, NAMES, NOTHING, Term, tags

UNITS = ("bench", "starters", "rest")
_SIDES = ("home", "road", "winner", "loser")
_VENUE_TITLES = {"host": "home", "hosting": "home", "home": "home", "visiting": "road", "hometown": "home"}
_OPENS = tags("$ , ; CONJ and as with after before")


def name_parties(terms: list[Term], words: Sequence[Word], players: Sequence[Player]) -> list[Term]:
    """Join each name with what describes it, and lists of names with each other."""
    places = {id(player): place for place, player in enumerate(players)}
    joined: list[Term] = []
    index = 0
    while index < len(terms):
        term = terms[index]
        index += 1
        if term.tag in NAMES:
            _identify(term, words[term.words[0]], places)
        elif term.tag == "TITLE" and is_verb(_at(terms, index)):
            _describe(term, joined)
        if term.tag == "NP":
            if term.value in _SIDES:
                term.party = Party(side=term.value)
            _take_in_earlier(term, joined)
            index = _take_in_later(term, terms, index)
        joined.append(term)
    return _join_lists(joined)


def _at(terms: Sequence[Term], index: int) -> Term:
    return terms[index] if 0 <= index < len(terms) else NOTHING


def _describe(term: Term, joined: list[Term]) -> None:
    """ "The rookie" and "the Jazz center" are "he"."""
    start = len(joined)
    while start and (joined[start - 1].tag in ("TITLE", "?") or joined[start - 1].value == "T") and not term.article:
        start -= 1
        term.article = joined[start].article or ("the" if joined[start].tag == "OWN" else "")
    if term.article == "the":
        term.tag, term.value = "NP", "he"
        term.attached = joined[start:]
        del joined[start:]


def _side(entity: Player | Team) -> str:
    return "home" if entity.home else "road"


def _identify(term: Term, word: Word, places: dict[int, int]) -> None:
    """Only who is on which side is taken from the game."""
    term.tag, term.value, term.text = "NP", term.tag, word.name
    if isinstance(word.entity, Player):
        term.party = Party((places[id(word.entity)],), _side(word.entity))
    elif word.entity:
        term.party = Party(side=_side(word.entity))
    elif word.namesakes:
        sides = {_side(player) for player in word.namesakes}
        candidates = tuple(places[id(player)] for player in word.namesakes)
        term.party = Party(candidates, sides.pop() if len(sides) == 1 else "", "one of")
        term.attached = [
            Term("NAMESAKE", "", (), "", party=Party((places[id(player)],), _side(player))) for player in word.namesakes
        ]
    elif term.value == "O":
        term.party = Party(unit="another team")
    elif term.value == "X" and word.last - word.first > 1 and term.article != "the":
        term.party = Party(unit="stranger")


def narrow(term: Term, side: str) -> bool:
    """Settle a shared name by the team that the text gives him. Whether that did settle it."""
    fitting = [each.party for each in term.attached if each.tag == "NAMESAKE" and each.party.side == side]
    if term.party.unit == "one of" and len(fitting) == 1:
        term.party = fitting[0]
    return term.party in fitting


def _take_in_earlier(term: Term, joined: list[Term]) -> None:
    """Titles and teams before a name: "Atlanta guard Max Reed", "the visiting Magic", "their bench"."""
    while joined:
        last = joined[-1]
        is_team = last.tag in ("NP", "OWN") and last.value in ("T", "they", *_SIDES)
        if term.value in "PX" and (last.tag == "TITLE" or (last.value == "starters" and last.text == "starters")):
            term.attached.append(last)
        elif term.value in "PX" and is_team and (last.tag == "OWN" or _has_title(term)) and not term.article:
            if last.value == "T":
                narrow(term, last.party.side)
                term.attached.append(last)
        elif term.value in "TO" and last.text in _VENUE_TITLES and last.article and not term.article:
            last.tag, last.value, last.form = "VENUE", _VENUE_TITLES[last.text], ""
            term.attached.append(last)
        elif term.value in (*UNITS, "team", "2", "3") and is_team and not term.article:
            term.party = last.party._replace(unit=term.value if term.value in UNITS else "")
            term.value = "T" if term.value == "team" and last.party.side else term.value
            term.attached += last.attached
            term.absorb(last)
        elif term.value == "rest" and last.tag in ("NUM", "NP"):
            term.absorb(last)
        elif term.value in ("team", "rival", *UNITS) and last.tag == "OWN" and not term.article:
            term.party = last.party
            term.absorb(last)
        else:
            return
        term.article = joined.pop().article


def _has_title(term: Term) -> bool:
    return any(each.tag == "TITLE" for each in term.attached)


def _take_in_later(term: Term, terms: Sequence[Term], index: int) -> int:
    """A record in brackets and a possessive's ending. Returns where the phrase ends."""
    while True:
        following = [each.tag for each in terms[index : index + 5]]
        if following == ["(", "NUM", "-", "NUM", ")"] and term.value not in "PX":
            term.attached += [terms[index + 1], terms[index + 3]]
            index += 5
        elif following[:1] == ["'s"] and not _means_is(term, _at(terms, index + 1)):
            term.tag = "OWN"
            index += 1
        elif following[:1] == ["'s"]:
            terms[index].tag, terms[index].value, terms[index].form = "AUX", "have", "present"
            return index
        else:
            return index


def _means_is(term: Term, after: Term) -> bool:
    return term.value == "he" or (term.value == "P" and (after.tag in ("NOW", "AVERAGE") or after.text == "been"))


def _join_lists(terms: list[Term]) -> list[Term]:
    joined: list[Term] = []
    index = 0
    while index < len(terms):
        term, end = terms[index], _list_end(terms, index)
        if end > index + 1 and not _starts_clause(terms, index, end):
            term = _group([each for each in terms[index:end] if each.tag in ("NP", "OWN")])
            index = end - 1
        if term.value in ("P", "group") and _at(joined, len(joined) - 1).tag == "of":
            # "the duo of Brook and Marsh"
            if _at(joined, len(joined) - 2).value in ("2", "3", "rest"):
                term.absorb(joined.pop(), joined.pop())
        if term.value == "group" and joined and joined[-1].tag == "NUM" and joined[-1].text.endswith(" of"):
            term.absorb(joined.pop())
        joined.append(term)
        index += 1
    return joined


def _list_end(terms: Sequence[Term], start: int) -> int:
    """Where "A, B and C" ends, if it starts here."""
    kinds = "PX" if terms[start].value in ("P", "X", "he") else "TO"
    if terms[start].tag != "NP" or not (terms[start].value == "he" or terms[start].value in tuple(kinds)):
        return start

    def is_name(index: int) -> bool:
        return _at(terms, index).tag in ("NP", "OWN") and terms[index].value in tuple(kinds)

    index = start + 1
    while _at(terms, index).tag == "," and is_name(index + 1):
        index += 2
    index += _at(terms, index).tag == "," and index > start + 1
    if _at(terms, index).tag == "and" and is_name(index + 1):
        return index + 2
    return start


def _starts_clause(terms: Sequence[Term], start: int, end: int) -> bool:
    """In "Brook outscored Stone and Reed added 24", the last name is no part of a list."""
    before, after = _at(terms, start - 1), _at(terms, end)
    is_object = bool(before.form) or before.tag in LINKS - _OPENS
    goes_on = after.form in ("past", "present") or after.tag == "NUM" or terms[end - 1].tag == "OWN"
    fronted = start == 1 and is_object and _at(terms, start + 1).tag == ","
    return (is_object and goes_on) or fronted


def _group(members: list[Term]) -> Term:
    words = tuple(word for member in members for word in member.words)
    group = Term(members[-1].tag, "group", words, "", article=members[0].article, attached=members)
    parties = [member.party for member in members]
    sides = {party.side for party in parties}
    if all(len(party.players) == 1 for party in parties):
        group.party = Party(tuple(party.players[0] for party in parties), sides.pop() if len(sides) == 1 else "")
    elif sides == {"home", "road"} and all(party.is_team for party in parties):
        group.party = Party(unit="both")
    return group
