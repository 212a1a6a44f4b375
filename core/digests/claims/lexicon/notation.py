"""The notation in which the lexicon's phrases are written.

Phrases are parted by commas or line breaks, and are in canonical words (see words.py).

    a/b       one word or the other          (a b|c)   one sequence or the other
    [a b|c]   the same, or nothing           *beat     a verb, in all its forms
    #, #th    any number, any ordinal        _         a name or a pronoun, read on its own
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_IRREGULAR_VERBS = """
    be was/were been, beat beat beaten, begin began begun, bite bit, blow blew blown, break broke broken,
    bring brought, build built, burst burst, catch caught, cling clung, come came, cost cost, cut cut,
    deal dealt, dig dug, do did done, draw drew drawn, drive drove driven, fall fell fallen, feed fed,
    fight fought, find found, fly flew flown, get got gotten, give gave given, go went gone, grind ground,
    grow grew grown, hang hung, have had, hit hit, hold held, hurt hurt, keep kept, lay laid, lead led,
    leave left, let let, lie lay, light lit, lose lost, make made, meet met, outdo outdid outdone,
    outrun outran, outshine outshone, outshoot outshot, overcome overcame, overrun overran,
    overtake overtook overtaken, pay paid, put put, read read, ride rode ridden, rise rose risen, run ran,
    see saw seen, send sent, set set, shake shook shaken, shoot shot, shut shut, sink sank/sunk, sit sat,
    slay slew slain, slide slid, sneak snuck/sneaked, speed sped, spend spent, stand stood,
    steal stole stolen, sting stung, strike struck, sweep swept, swing swung, take took taken, teach taught,
    tear tore torn, think thought, throw threw thrown, undo undid undone, upset upset, wear wore worn,
    win won, wind wound, withstand withstood"""
IRREGULAR = {base: forms for base, *forms in map(str.split, _IRREGULAR_VERBS.split(","))}
PASTS = frozenset(past for forms in IRREGULAR.values() for past in forms[0].split("/"))
PARTICIPLES = frozenset(forms[1] for forms in IRREGULAR.values() if len(forms) > 1)
_PRESENT = {"be": ("is", "are"), "have": ("has",), "do": ("does",), "go": ("goes",)}
_DOUBLES_LAST_LETTER = re.compile(
    r"(?:^|out)[^aeiou]*(?:qu)?[aeiou][^aeiouwxy]$|^(?:commit|submit|control|propel|begin|upset|overrun)$"
)
_SYMBOL = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")


class Spelling(NamedTuple):
    """One way to say a phrase."""

    words: tuple[str, ...]
    form: str = ""  # of its verb: "present", "past", "participle" or "ing"
    lemma: tuple[str, ...] = ()  # the same words, with the verb in its plain form


def spellings(phrases: str) -> Iterator[Spelling]:
    """Every sequence of words that some phrases stand for."""
    for phrase in re.split(r"[,\n]", phrases):
        yield from (each for each in _choices(iter(_SYMBOL.findall(phrase))) if each.words)


def _choices(symbols: Iterator[str]) -> list[Spelling]:
    """Read up to the closing bracket."""
    finished, current = [], [Spelling(())]
    for symbol in symbols:
        if symbol in ")]":
            break
        if symbol == "|":
            finished += current
            current = [Spelling(())]
            continue
        options = _choices(symbols) if symbol in "([" else list(_words(symbol))
        options += [Spelling(())] * (symbol == "[")
        current = [
            Spelling(a.words + b.words, a.form or b.form, a.lemma + b.lemma) for a in current for b in options
        ]
    return finished + current


def _words(symbol: str) -> Iterator[Spelling]:
    for word in symbol.removeprefix("*").split("/"):
        yield from _inflections(word) if symbol[0] == "*" else [Spelling((word,), "", (word,))]


def _inflections(verb: str) -> Iterator[Spelling]:
    """The past comes first, so that it wins where it is spelt like the present."""
    stem = verb + verb[-1] if _DOUBLES_LAST_LETTER.search(verb) else verb.removesuffix("e")
    softened = re.sub(r"(?<![aeiou])y$", "i", stem)
    past, *participle = IRREGULAR.get(verb, [f"{softened}ed"])
    third = f"{softened}es" if re.search(r"(?:s|sh|ch|x|z|[^aeiou]y)$", verb) else f"{verb}s"
    forms = {
        "past": past.split("/"),
        "participle": participle,
        "present": [verb, *_PRESENT.get(verb, [third])],
        "ing": [f"{verb if verb in ('be', 'see') else stem}ing"],
    }
    return (Spelling((word,), form, (verb,)) for form, words in forms.items() for word in words)
