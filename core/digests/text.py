"""The one tokeniser, detokeniser and sentence splitter for digests.

Tokens follow RotoWire's conventions: "7 - of - 11", "did n't", "Karl-Anthony", "J.J.", ".500".
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

ABBREVIATIONS = "Jr|Sr|Dr|Mr|St|Co|Bros|vs|Jan|Feb|Apr|Aug|Sept|Oct|Nov|Dec"
SENTENCE_ENDS = frozenset(".!?")
OPENING = frozenset(["(", "[", "``", "$", "“"])
CLOSING = frozenset([")", "]", "''", "”"])
CLITICS = frozenset(["'s", "'S", "n't", "'ll", "'ve", "'re", "'d", "'m", "'"])
QUOTES = {"``": '"', "''": '"'}

_CLITIC = r"(?:n't|'(?:[sSdm]|ll|ve|re))(?![^\W_])"
_LETTERS = r"(?:(?!n't\b)[^\W_])+"
_JOINED = rf"(?:(?:(?!{_CLITIC})['’]|[/.]|(?<=\d)[:,](?=\d{{3}})|(?<=\d):(?=\d)){_LETTERS})*"
_PLAIN_TOKEN = re.compile(
    rf"""
    [^\W\d_]+(?=\s|$)(?<!n't)                        # most tokens: a bare word
    | (?:[A-Za-z]\.){{2,}}(?!\w) | [A-Z]\.(?=\ [A-Z]) # initials
    | (?:{ABBREVIATIONS})\.(?=\ ?[,;:)'’]|\ [^A-Z]) | (?:St|Dr|Mr|vs)\.
    | {_CLITIC}
    | (?<![\w.])\.\d+
    | (?=[A-Z]){_LETTERS}{_JOINED}(?:-(?!\d){_LETTERS}{_JOINED})*(?:(?<=s)’)?  # hyphens stay in names
    | {_LETTERS}{_JOINED}(?:(?<=s)’)?
    | `` | '' | \.{{3}} | [^\s_]
    """,
    re.VERBOSE,
)
_GIVEN_TOKEN = re.compile(r"[^\s_]+")
_LOOSE_STOP = re.compile(r"\s[.,](?!\S)")
_ATTACHED_STOP = re.compile(r"(?:[a-z]{2}|[\d)])[.,](?!\S)")
_INITIALS = re.compile(r"(?:[A-Z]\.)*[A-Z]")


class Token(NamedTuple):
    """A token and where it lies in the text, in characters."""

    text: str
    start: int
    end: int


def tokens_with_offsets(text: str) -> list[Token]:
    """Split a digest. One that is tokenised already keeps its tokens, so scores match published ones."""
    if len(_LOOSE_STOP.findall(text)) > len(_ATTACHED_STOP.findall(text)):
        return [Token(match[0], *match.span()) for match in _GIVEN_TOKEN.finditer(text)]
    return [
        Token(_quote(text, match.start()) if match[0] == '"' else match[0], *match.span())
        for match in _PLAIN_TOKEN.finditer(text)
    ]


def _quote(text: str, position: int) -> str:
    return "``" if position == 0 or text[position - 1] in " ([" else "''"


def tokenise(text: str) -> list[str]:
    """A digest's tokens, without their places."""
    return [token.text for token in tokens_with_offsets(text)]


def detokenise(tokens: Iterable[str]) -> str:
    """Join tokens as ordinary English."""
    words = list(tokens)
    return "".join(
        gap + QUOTES.get(word, word.replace("_", " ")) for gap, word in zip(gaps(words), words, strict=True)
    ).replace("Jr..", "Jr.")


def gaps(tokens: Sequence[str]) -> list[str]:
    """What goes before each token in ordinary English: a space or nothing."""
    return [" " if _spaced(tokens, position) else "" for position in range(len(tokens))]


def _spaced(tokens: Sequence[str], position: int) -> bool:
    if position == 0:
        return False
    left, right = tokens[position - 1], tokens[position]
    if "–" in (left, right):
        return False
    if "-" in (left, right):
        # A hyphen after a capitalised word is never split off, so this one is a dash.
        return tokens[max(position - (2 if left == "-" else 1), 0)][:1].isupper()
    if left in OPENING or right in CLOSING or right in CLITICS:
        return False
    return right not in SENTENCE_ENDS and right not in (",", ";", ":", "%")


def readable(text: str) -> str:
    """A digest as every screen shows it, whether it came tokenised or plain."""
    return detokenise(tokenise(text))


def sentence_spans(tokens: Sequence[str]) -> list[tuple[int, int]]:
    """The half-open token range of each sentence."""
    spans = []
    start = 0
    for position in range(len(tokens)):
        if _ends_sentence(tokens, position) or position == len(tokens) - 1:
            spans.append((start, position + 1))
            start = position + 1
    return spans


def _ends_sentence(tokens: Sequence[str], position: int) -> bool:
    token = tokens[position]
    if token not in SENTENCE_ENDS and token not in CLOSING:
        return False
    before = tokens[position - 1] if position else ""
    after = tokens[position + 1] if position + 1 < len(tokens) else ""
    if after in CLOSING or after in SENTENCE_ENDS:
        return False
    if token in CLOSING:
        return before in SENTENCE_ENDS
    if before in ("Jr", "Sr", "No"):
        return after[:1].isupper()
    # RotoWire writes "C.J . McCollum".
    return not _INITIALS.fullmatch(before)


def split_tokens(tokens: Sequence[str]) -> list[list[str]]:
    """A tokenised digest's sentences."""
    return [list(tokens[start:end]) for start, end in sentence_spans(tokens)]


def sentences(text: str) -> list[str]:
    """The sentences of a tokenised or plain digest, as ordinary English."""
    return [detokenise(sentence) for sentence in split_tokens(tokenise(text))]
