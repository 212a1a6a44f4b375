"""One mistake is one claim. A wrong name or winner can falsify a whole line, and an editor fixes it once.

No verdict changes here: the claims that follow from a mistake are kept inside the one that is shown.
"""

from collections import defaultdict
from collections.abc import Sequence

from ..data.games import Game, Player, Team
from .claim import Claim, Span
from .statements import Assertion
from .verifying.box_score import ABSENT
from .words import Word

FEWEST_WRONG_FIGURES = 2  # one figure may be anyone's by chance


def fold_mixups(
    found: Sequence[tuple[Assertion, Claim]], words: Sequence[Word], source: str, game: Game
) -> list[Claim]:
    """A sentence's claims, with those that follow from one mistake folded into it."""
    claims = dict(enumerate(claim for _, claim in found))
    by_name: dict[tuple[int, int], list[int]] = defaultdict(list)
    for place, (assertion, _) in enumerate(found):
        if assertion.name and words[assertion.name[0]].text in ("P", "T", "X"):
            by_name[assertion.name].append(place)
    for (first, last), places in by_name.items():
        _blame_name(claims, places, words[first], Span(words[first].start, words[last - 1].end), source, game)
    _blame_winner(claims, source)
    return list(claims.values())


def _blame_name(
    claims: dict[int, Claim], places: list[int], word: Word, name: Span, source: str, game: Game
) -> None:
    """He did not play, or the figures are all right for someone else."""
    figures = [
        claims[place]
        for place in places
        if claims[place].kind == "stat" and claims[place].record != "TEAM-PTS"
    ]
    wrong = [place for place in places if claims[place].verdict == "false" and claims[place] in figures]
    absent = [
        place
        for place in places
        if claims[place].verdict == "false" and claims[place].actual in (ABSENT, None) and word.text != "T"
    ]
    others = game.teams if word.text == "T" else game.players
    owner = (
        next((other for other in others if _has_all(other, figures)), None)
        if len(wrong) >= FEWEST_WRONG_FIGURES
        else None
    )
    if not (absent or owner):
        return
    if word.text != "T":
        wrong = absent or [place for place in places if claims[place].verdict == "false"]
    wrong.sort(key=lambda place: (claims[place].kind != "stat", claims[place].start))
    shown, folded = claims[wrong[0]], tuple(claims.pop(place) for place in wrong[1:])
    start, end = min(shown.start, name.start), max(shown.end, name.end)
    claims[wrong[0]] = shown._replace(
        first=min(shown.first, word.first),
        last=max(shown.last, word.last),
        start=start,
        end=end,
        text=source[start:end],
        focus=name,
        category="name",
        belongs_to=owner.name if owner else "",
        follows=folded,
    )


def _has_all(other: Player | Team, figures: list[Claim]) -> bool:
    return all(other.stats.get(claim.record) == claim.value for claim in figures)


def _joined(claim: Claim, pair: tuple[Claim, ...], source: str) -> Claim:
    first, last = min(claim, *pair, key=lambda each: each.start), max(claim, *pair, key=lambda each: each.end)
    text = source[first.start : last.end]
    return claim._replace(
        first=first.first, last=last.last, start=first.start, end=last.end, text=text, follows=pair
    )


def _blame_winner(claims: dict[int, Claim], source: str) -> None:
    """The score is right, and given the wrong way round because the wrong side is said to be ahead."""
    for place, claim in list(claims.items()):
        if claim.verdict == "false" and claim.kind in ("result", "margin") and place in claims:
            pair = [
                other
                for other in range(place + 1, place + 4)
                if other in claims and claims[other].kind == "stat"
            ][:2]
            values, actuals = (
                [claims[other].value for other in pair],
                [claims[other].actual for other in pair],
            )
            if len(pair) == 2 and values == actuals[::-1] != actuals:
                claims[place] = _joined(claim, tuple(claims.pop(other) for other in pair), source)
