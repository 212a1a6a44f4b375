"""Claims that a player led his team, the bench or the game, or came next."""

from ..data.games import Player, Team
from .figures import NOUN, stat_of
from .patterns import Match, Pattern
from .periods import period_at
from .sentence import Sentence
from .subjects import Subject
from .totals import members

_BENCH = "bench|reserves|2th unit"
_TOPIC = rf"(?P<noun>{NOUN}|scoring|rebounding|glass)"
_HIGH = Pattern(r"(?P<pool>game|team|bench) (?:high|best|leading)", "high best leading")
_LED = Pattern(
    rf"""(?:led|leading|leads?|paced?|pacing|topped) (?:
        (?:the |his |all |a )?(?:T (?:'s )?)?(?:(?P<bench>{_BENCH})|(?P<starters>starters))
        |(?P<game>all (?!T)\w+|both teams)|all T|(?:the |his )?(?:T|team|way|charge|squad|club|offense|attack|scoring))
    |(?:led|paced)(?: \w+){{0,3}}? by (?:\w+ ){{0,5}}?(?P<by>P)
    |(?<!th )(?<!next )(?:leading|top|high|highest) (?:point man|scorer|(?P<rebounder>rebounder))
    |scoring leader|team lead""",
    "led leading lead leads paced pace pacing topped top high highest leader",
)
_RANK = Pattern(
    r"""(?P<n>[23]th) (?:on the (?:team|T)|(?:leading|highest|best) scor\w+|in (?:team )?scoring)
    |(?:was|were) next(?! to)|(?:right|close|just) behind (?:him|(?P<ahead>P))""",
    "2th 3th next behind",
)
_HIGH_IN = Pattern(rf"(?:of |with |tying |total |in )?(?:\d+ )?(?:total )?{_TOPIC}")
_BARE_NUMBER = Pattern(r"(?:of )?\d+")
_COUNT = Pattern(rf"\d+(?: total)? (?P<noun>{NOUN})")
_LED_IN = Pattern(rf"(?:\S+ ){{0,3}}?(?:in (?:both )?|on the (?=glass|boards)){_TOPIC}")
_LED_WITH = Pattern(rf"(?:for (?:the )?T )?with (?:[a-z]+ ){{0,3}}\d+ (?P<noun>{NOUN})")
_POINTS = Pattern(r"\d+ points?")
_POOL_BEFORE = Pattern(rf"(?P<game>game 's)|(?:(?P<bench>{_BENCH})|(?P<starters>starters))(?: \w+)?")
_OFF_THE_BENCH = Pattern("(?:for (?:the )?T )?off the bench")
_AMONG = Pattern(rf"among (?:the )?(?:(?P<bench>{_BENCH})|(?P<starters>starters))")
_POSSESSOR = Pattern("P 's")
_PLAYER_NEXT = Pattern(r"(?:was|were|from(?: \w+)?) (?P<player>P)")


def check_leaders(sentence: Sentence) -> None:
    for pattern, check in ((_HIGH, _check_high), (_LED, _check_led), (_RANK, _check_rank)):
        for match in sentence.find(pattern):
            check(sentence, match)


def _leader(sentence: Sentence, match: Match) -> Subject:
    """The subject, or the player in "the top scorer was Smith" and "a team-high 20 from Smith"."""
    subject = sentence.subject(match.start())
    later = None if subject.players else sentence.search(_PLAYER_NEXT, sentence.onwards(match.end()))
    return sentence.subject(later.start("player")) if later else subject


def _check_high(sentence: Sentence, match: Match) -> None:
    named = sentence.after(_HIGH_IN, match.end())
    if not named and not sentence.after(_BARE_NUMBER, match.end()):
        named = next(reversed(list(sentence.find(_COUNT, sentence.phrase_before(match.start())))), None)
    possessor = sentence.before(_POSSESSOR, match.start())
    subject = sentence.player_at(possessor.start()) if possessor else _leader(sentence, match)
    stat = stat_of(named["noun"]) if named else "PTS"
    _note(sentence, match, subject, match["pool"], stat, each_has_it=True)


def _check_led(sentence: Sentence, match: Match) -> None:
    subject = sentence.subject(match.start("by")) if match["by"] else _leader(sentence, match)
    if subject.players:
        _note(sentence, match, subject, _pool_led(sentence, match), _stat_led(sentence, match))


def _pool_led(sentence: Sentence, match: Match) -> str:
    for named in (match, sentence.before(_POOL_BEFORE, match.start())):
        for pool in ("bench", "starters", "game"):
            if named and named[pool]:
                return pool
    return "bench" if sentence.after(_OFF_THE_BENCH, match.end()) else "team"


def _stat_led(sentence: Sentence, match: Match) -> str:
    """Points, unless the text names something else."""
    if match["rebounder"]:
        return "REB"
    if named := sentence.after(_LED_IN, match.end()):
        return stat_of(named["noun"])
    counted = sentence.after(_LED_WITH, match.end())
    scoring = (
        "scor" in match[0]
        or "point" in match[0]
        or sentence.search(_POINTS, sentence.phrase_after(match.end()))
    )
    return stat_of(counted["noun"]) if counted and not scoring else "PTS"


def _pool(sentence: Sentence, team: Team, name: str) -> list[Player] | None:
    if name == "game":
        return [player for player in sentence.game.players if player.played]
    return members(team, "" if name == "team" else name)


def _note(
    sentence: Sentence, match: Match, subject: Subject, pool_name: str, stat: str, each_has_it: bool = False
) -> None:
    """Players named together lead if nobody else did better than any of them. Ties count."""
    position, record = match.start(), f"LEADER-{stat}"
    pool = subject.team and _pool(sentence, subject.team, pool_name)
    if not subject.players or not pool or not sentence.is_today(position) or period_at(sentence, position):
        sentence.claim("other", match.span(), None, subject.name, record, numbers=[])
        return
    rivals = [player.stats.get(stat, 0) for player in pool if each_has_it or player not in subject.players]
    holds = all(
        player in pool and player.stats.get(stat, 0) >= max(rivals, default=0) for player in subject.players
    )
    best = max(pool, key=lambda player: player.stats.get(stat, 0))
    actual = f"{best.name} {best.stats.get(stat, 0)}"
    sentence.claim(
        "leader", sentence.from_name(match.span()), holds, subject.name, record, pool_name, actual, []
    )


def _check_rank(sentence: Sentence, match: Match) -> None:
    subject = sentence.subject(match.start())
    if subject.player is None or subject.team is None:
        return
    among = sentence.after(_AMONG, match.end())
    mates = members(subject.team, (among and among.lastgroup) or "") or subject.team.players
    points = subject.player.stats.get("PTS", 0)
    others = [mate.stats.get("PTS", 0) for mate in mates if mate is not subject.player]
    rank = 1 + sum(other > points for other in others)
    holds: bool | None
    if match["n"]:
        holds = rank <= int(match["n"][0]) <= rank + others.count(points)
    else:
        ahead = sentence.player_at(match.start("ahead")) if match["ahead"] else sentence.earlier.person
        holds = rank == 2 or _follows(ahead.player, subject.player, others)
    sentence.claim("leader", match.span(), holds, subject.name, "RANK-PTS", match["n"] or "next", rank)


def _follows(previous: Player | None, player: Player, others: list[int]) -> bool | None:
    """Whether no teammate scored between him and the one named before."""
    if previous is None or previous.home != player.home:
        return None
    low, high = player.stats.get("PTS", 0), previous.stats.get("PTS", 0)
    return previous is not player and low <= high and not any(low < other < high for other in others)
