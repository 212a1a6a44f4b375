"""A sentence as terms: each known phrase, name, number or unknown word is one, with a tag for its meaning."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..lexicon.grammar import PREPOSITIONS
from ..lexicon.lookup import Found, Sense, longest_phrase
from ..lexicon.notation import PARTICIPLES, PASTS
from ..statements import Party
from ..words import Word


def tags(names: str) -> frozenset[str]:
    """A set of tags, from their names."""
    return frozenset(names.split())


NAMES = tags("P T O X")
PUNCTUATION = tags(", ( ) ; :")
LINKS = tags(PREPOSITIONS) | tags("despite including unlike")
# After one of these, a word that could be a noun or a verb is a verb.
_BEFORE_VERBS = NAMES | tags("PLAYERS NP to AUX NOT and , ) REL CONJ UNREAL NOW NEARLY")
_BEFORE_GERUNDS = tags("^ , and CONJ with after before by despite without of from in AUX NP T P")
_DESCRIBED = NAMES | tags("NUM HIGH RESULT ROUT EDGE DOUBLE TITLE PERCENT EFFORT MARGIN")
_NEED_OBJECT = tags("BEAT LIFT FACE")
_OBJECT = re.compile(
    r"(?:(?:the|an?|his|their) (?:[a-z]+ ){0,2}?)?(?:[TOPX]|them|team|squad|hosts|visitors)\b(?! 's \d)"
)
_AMOUNT = re.compile(r"(?:an? |the )?(?:\d|dozen|double|half)")
LONGEST_DESCRIPTION = 2  # unknown words between an article and its noun


@dataclass(slots=True, eq=False)
class Term:
    """A phrase with one meaning. Its tag is "?" if it is unknown, and VERB if it is an unknown verb."""

    tag: str
    value: str
    words: tuple[int, ...]  # places in the sentence
    text: str
    form: str = ""  # of a verb
    numbers: tuple[float, ...] = ()
    article: str = ""  # the "a" or "the" before it
    party: Party = field(default_factory=Party)
    attached: list[Term] = field(default_factory=list)  # what describes a name: its title, team or record
    index: int = -1  # among the sentence's terms
    used: bool = False  # whether some statement accounts for it

    @property
    def number(self) -> float:
        """Its first number."""
        return self.numbers[0]

    @property
    def sign(self) -> int:
        """1 where it says that its subject came off better, and -1 where worse."""
        return -1 if self.value.startswith("-") else 1

    def absorb(self, *others: Term) -> None:
        """Take in other terms' words."""
        self.words = tuple(sorted({*self.words, *(word for other in others for word in other.words)}))


NOTHING = Term("$", "", (), "")


def read_terms(words: Sequence[Word]) -> tuple[list[Term], list[Term]]:
    """The terms that carry the sentence's structure, and the opinions that were lifted out from among them."""
    terms: list[Term] = []
    opinions: list[Term] = []
    article = ""
    found = list(_looked_up(words))
    for index, term in enumerate(found):
        if term.tag == "ARTICLE":
            article = term.value
        elif term.tag == "OPINION" or _is_description(found, index, article, terms):
            opinions.append(term)
        elif term.tag == "," and terms and terms[-1].tag == "," and found[index - 1].tag != ",":
            terms.pop()  # around ", however,"
        elif term.tag != "FILLER" and not (term.tag == "," and not terms):
            term.article = article or {"a": "a", "the": "the"}.get(words[term.words[0]].text, "")
            if term.tag == "GAME" and article == "a" and terms and terms[-1].tag == "STAT":
                term.tag = "AVERAGE"  # "20 points a game"
            if term.tag == "STAT" and article == "a":
                term.absorb(found[index - 1])
            article = ""
            terms.append(term)
    return terms, opinions


def _looked_up(words: Sequence[Word]) -> Iterator[Term]:
    texts = [word.text for word in words]
    taken: set[int] = set()
    before = "^"
    for index, text in enumerate(texts):
        if index in taken:
            continue
        if found := _phrase(texts, index, before):
            taken.update(found.places)
            tag, value, form = _sense(_usable(found.senses, before, texts, found.places), before)
            said = [texts[place] for place in found.places]
            numbers = (
                (float(value),) if tag in ("NUM", "REPEAT") else tuple(map(_number, filter(_is_number, said)))
            )
            term = Term(tag, value, found.places, " ".join(said), form, numbers)
        else:
            term = _single(text, index, before)
        if term.tag != "FILLER":
            before = "BE" if term.value == "be" and texts[index + 1 : index + 2] == ["win"] else term.tag
        yield term


def _phrase(texts: Sequence[str], index: int, before: str) -> Found | None:
    """The longest phrase, unless its neighbours show that only its first word is meant."""
    found = longest_phrase(texts, index)
    if found is None:
        return None
    said = " ".join(texts[place] for place in found.places)
    after = " ".join(texts[found.places[-1] + 1 : found.places[-1] + 3])
    if said == "as well as" and before in ("SHOOT", "GET"):
        return found._replace(senses=[Sense("SAME", "well", "")])
    if said in ("plus", "+") and before in ("GET", "AUX", "ARTICLE") and after[:1].isdigit():
        return found._replace(senses=[Sense("AHEAD", "+", "")])
    if said == "plus" and before == "NUM":
        return found._replace(senses=[Sense("OR", "least", "")])
    bounds_nothing = said.endswith(" than") and found.senses[0].tag == "BOUND" and not _AMOUNT.match(after)
    is_margin = said == "from 3" and after.startswith(("points", "down", "-"))
    is_verb = said in ("to play", "to go") and before not in ("STAT", "NUM", "PART", "?")
    is_streak = said == "game winning" and before == "NUM"
    return (
        longest_phrase(texts[: index + 1], index)
        if bounds_nothing or is_margin or is_streak or is_verb
        else found
    )


def _usable(
    senses: Sequence[Sense], before: str, texts: Sequence[str], places: Sequence[int]
) -> Sequence[Sense]:
    """A verb that needs someone as its object gives way to its other senses where it has none."""
    if len(senses) == 1:
        return senses
    following = " ".join(texts[places[-1] + 1 : places[-1] + 5])
    has_object = places[-1] - places[0] >= len(places) or _OBJECT.match(following)
    fitting = [
        sense
        for sense in senses
        if sense.tag not in _NEED_OBJECT
        or has_object
        or (before == "AUX" and sense.form in ("past", "participle"))
    ]
    return fitting or senses


def _sense(senses: Sequence[Sense], before: str) -> Sense:
    """Choose between a noun and a verb by the word before."""
    noun = next((sense for sense in senses if not sense.form), None)
    verb = next((sense for sense in senses if sense.form), None)
    if not (noun and verb):
        return senses[0]
    if verb.form == "ing":
        return verb if before in _BEFORE_GERUNDS - {"in", "of", "^"} else noun
    if verb.form == "present" and noun.tag == "STAT":
        return verb if before in ("to", "AUX", "NOT") else noun
    if verb.form == "present":
        return verb if before in _BEFORE_VERBS else noun
    return noun if before in ("ARTICLE", "NUM", "OWN") else verb


def _single(text: str, index: int, before: str) -> Term:
    if _is_number(text):
        return Term("ORD" if text.endswith("th") else "NUM", "", (index,), text, numbers=(_number(text),))
    if text in NAMES or text in PUNCTUATION or text == "V":
        return Term(text, "", (index,), text)
    form = ""
    if before not in ("ARTICLE", "OWN", "'s", "OPINION", "NUM"):
        if text.endswith("ed") or text in PASTS or text in PARTICIPLES:
            form = "past"
        elif text.endswith("ing") and before in _BEFORE_GERUNDS:
            form = "ing"
        elif before == "to" or (before in ("P", "NP") and text.endswith("s")):
            form = "present"
    return Term("VERB" if form else "OPINION" if text.endswith("ly") else "?", "", (index,), text, form)


def _is_number(text: str) -> bool:
    return text.removesuffix("th").replace(".", "", 1).isdecimal() and text[0] != "."


def _number(text: str) -> float:
    return float(text) if "." in text else int(text.removesuffix("th"))


def _is_description(found: Sequence[Term], index: int, article: str, terms: Sequence[Term]) -> bool:
    """As "depleted" is in "a depleted Magic squad"."""
    term = found[index]
    describes = term.tag == "?" or (term.form in ("ing", "past") and term.tag not in ("HOST", "VISIT", "GET"))
    if not describes or not (article or (terms and terms[-1].tag in ("OWN", "'s") and term.tag == "?")):
        return False
    following = (each.tag for each in found[index + 1 : index + 1 + LONGEST_DESCRIPTION])
    return next((tag for tag in following if tag not in ("?", "OPINION")), "") in _DESCRIBED
