"""Figures that are all right for someone else: then the mistake is the name."""

from collections import defaultdict

from ..data.games import Player, Team
from .claim import Claim
from .sentence import Sentence

FEWEST_WRONG_FIGURES = 2  # one figure may be anyone's by chance


def blame_names(sentence: Sentence) -> None:
    """Start each such false claim at the name, and say whose figures they are."""
    if sum(claim.verdict == "false" for claim in sentence.claims) < FEWEST_WRONG_FIGURES:
        return
    for name, places in _figures_by_name(sentence).items():
        word, figures = sentence.words[name], [sentence.claims[place] for place in places]
        wrong = [place for place in places if sentence.claims[place].verdict == "false"]
        others = sentence.game.teams if isinstance(word.entity, Team) else sentence.game.players
        owner = next((other for other in others if _has_all(other, figures)), None)
        if owner is None or len(wrong) < FEWEST_WRONG_FIGURES:
            continue
        for place in wrong:
            claim = sentence.claims[place]
            text = sentence.source[word.start : claim.end]
            sentence.claims[place] = claim._replace(
                first=word.first, start=word.start, text=text, belongs_to=owner.name
            )


def _figures_by_name(sentence: Sentence) -> dict[int, list[int]]:
    """For each word that is a name, the places in the list of the figures given after it for that person."""
    groups = defaultdict(list)
    for place, claim in enumerate(sentence.claims):
        names = [
            index
            for index, word in enumerate(sentence.words)
            if word.entity and word.entity.name == claim.entity and word.start <= claim.start
        ]
        if names and claim.kind == "stat" and claim.record != "TEAM-PTS":
            groups[names[-1]].append(place)
    return groups


def _has_all(other: Player | Team, figures: list[Claim]) -> bool:
    return all(other.stats.get(claim.record) == claim.value for claim in figures)
