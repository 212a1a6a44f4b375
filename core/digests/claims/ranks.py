"""Claims that set a player among the others: who led, and how many reached double figures."""

import re
from collections.abc import Sequence

from ..games import Player, Team
from .figures import NOUN, stat_of
from .outcome import UNREAL
from .periods import period_at
from .sentence import Match, Pattern, Sentence
from .subjects import Subject
from .totals import DOUBLE_FIGURES, members

_BENCH = r"bench|reserves|2th unit"
_HIGH = Pattern(r"(?P<pool>game|team|bench) (?:high|best|leading)", "high best leading")
_LED = Pattern(
    rf"(?:led|leading|leads?|paced?|pacing|topped) (?:(?:the |his |all |a )?(?:T (?:'s )?)?(?P<pool>{_BENCH}|starters)|all (?:T )?\w+"
    r"|(?:the |his )?(?:T|team|way|charge|squad|club|offense|attack|scoring)|both teams)"
    r"|(?:led|paced)(?: \w+){0,3}? by (?:\w+ ){0,5}?(?P<by>P)"
    r"|(?<!th )(?<!next )(?:leading|top|high|highest) (?:point man|scorer|(?P<boards>rebounder))|scoring leader|team lead",
    "led leading lead leads paced pace pacing topped top high highest leader",
)
_SECOND = Pattern(
    r"(?P<n>[23]th) (?:on the (?:team|T)|(?:leading|highest|best) scor\w+|in (?:team )?scoring)"
    r"|(?:was|were) next(?! to)|(?:right|close|just) behind (?:him|P)",
    "2th 3th next behind",
)
_IN_CATEGORY = re.compile(
    rf" in (?:both )?(?P<noun>{NOUN}|scoring|rebounding)(?= )| on the (?P<glass>glass|boards)(?= )"
)
_NEXT_COUNT = re.compile(rf" \d+(?: total)? (?P<noun>{NOUN})(?= )")
_LED_WITH = re.compile(rf"(?: for (?:the )?T)? with (?:[a-z]+ ){{0,3}}\d+ (?P<noun>{NOUN})(?= )")
_TENS = r"double (?:figures?|digits?)"
_COUNT = Pattern(
    rf"(?P<n>\d+) (?:(?:different|of|the|their|its|other|T|'s|\d+) )*(?P<who>players|starters|T|reserves|bench players|scorers|others)"
    rf"(?: [a-zT']+){{0,5}}? {_TENS}|(?P<m>\d+) {_TENS} scorers",
    "double",
)
_ONLY = Pattern(
    rf"(?:only|lone) (?P<other>other )?(?:T (?:'s )?)?(?P<who>\w+)(?: [a-zT']+){{0,6}}? {_TENS}", "only lone"
)
_REACHED = Pattern(
    rf"{_TENS}(?! (?:lead|win|victory|deficit|loss|favorite|underdog|margin|advantage))", "double"
)
_UNITS = {
    "starter": "starters",
    "starters": "starters",
    "reserve": "bench",
    "reserves": "bench",
    "bench": "bench",
    "2th": "bench",
}


def check_ranks(sentence: Sentence) -> None:
    for match in sentence.find(_HIGH):
        _check_high(sentence, match)
    for match in sentence.find(_LED):
        _check_led(sentence, match)
    for match in sentence.find(_SECOND):
        _check_second(sentence, match)
    counted = [*sentence.find(_COUNT), *sentence.find(_ONLY)]
    for match in counted:
        (_check_only if match.re is _ONLY.regex else _check_count)(sentence, match)
    if not counted:
        for match in sentence.find(_REACHED):
            _check_reached(sentence, match)


def _pool(sentence: Sentence, team: Team, name: str) -> list[Player] | None:
    if name == "game":
        return [player for player in sentence.game.players if player.played]
    return members(team, _UNITS.get(name.split()[0], "") if name else "")


def _note_leaders(
    sentence: Sentence, match: Match, subject: Subject, pool_name: str, stat: str, shared: bool = False
) -> None:
    """Named together, players lead if nobody else did better; `shared` asks that each has the top figure."""
    position = match.start()
    if (
        not subject.players
        or subject.team is None
        or not sentence.is_today(position)
        or period_at(sentence, position)
    ):
        sentence.claim("other", match.span(), None, subject.name, numbers=[])
        return
    pool = _pool(sentence, subject.team, pool_name)
    record = f"LEADER-{stat}"
    if not pool:
        sentence.claim("leader", match.span(), None, subject.name, record, numbers=[])
        return
    names = {player.name for player in subject.players}
    best = max(pool, key=lambda player: player.stats.get(stat, 0))
    rivals = [player.stats.get(stat, 0) for player in pool if shared or player.name not in names]
    holds = names <= {player.name for player in pool} and all(
        player.stats.get(stat, 0) >= max(rivals, default=0) for player in subject.players
    )
    actual = f"{best.name} {best.stats.get(stat, 0)}"
    sentence.claim(
        "leader",
        sentence.from_name(match.span()),
        holds,
        subject.name,
        record,
        pool_name or "team",
        actual,
        _ordinals(match),
    )


def _ordinals(match: Match) -> list[int]:
    return [match.start() + found.start() for found in re.finditer("2th", match[0])]


def _category(match: Match | None) -> str:
    if match is None:
        return ""
    noun = match["noun"] or "rebounds"
    return {"scoring": "PTS", "rebounding": "REB"}.get(noun) or stat_of(noun)


def _check_high(sentence: Sentence, match: Match) -> None:
    text, end = sentence.text, match.end()
    after = re.compile(
        rf"(?: of| with| tying| total| in)?(?: \d+)?(?: total)? (?P<noun>{NOUN}|scoring|rebounding)(?= )"
    ).match(text, end)
    before = list(_NEXT_COUNT.finditer(text, sentence.phrase(match.start())[0], match.start() + 1))
    bare = re.match(r"(?: of)? \d", text[end:])
    stat = _category(after) or ("PTS" if bare or not before else _category(before[-1]))
    subject = sentence.subject(match.start())
    if owner := re.search(r" P 's$", text[: match.start()]):
        player = sentence.entity(owner.start())
        subject = Subject((player,), sentence.game.team_of(player)) if isinstance(player, Player) else subject
    if not subject.players and (source := re.compile(r" from (?:\w+ )?(P)").search(text, end)):
        subject = sentence.subject(source.start(1))
    _note_leaders(
        sentence, match, subject, "" if match["pool"] == "team" else match["pool"], stat, shared=True
    )


def _check_led(sentence: Sentence, match: Match) -> None:
    subject = sentence.subject(match.start("by") if match["by"] else match.start())
    if not subject.players and (later := sentence.text.find(" P ", match.end())) > 0:
        if not re.search(r" (?:was|were)$", sentence.text[:later]):
            return
        subject = sentence.subject(later)
    if not subject.players:
        return
    end = sentence.clause(match.end())[1]
    named = _category(_IN_CATEGORY.search(sentence.text, match.start(), min(end, match.end() + 30)))
    counted = _category(_LED_WITH.match(sentence.text, match.end()))
    scoring = re.search(r"scor|point|offense", match[0]) or (
        counted and re.search(r"\d points?", sentence.text[match.end() : sentence.phrase(match.end() - 1)[1]])
    )
    stat = "REB" if match["boards"] else named or ("PTS" if scoring else counted or "PTS")
    pool = match["pool"] or ""
    if (re.match(r" \w+ (?:all (?!T)|both)", match[0]) and not pool) or re.search(
        r" game 's$", sentence.text[: match.start()]
    ):
        pool = "game"
    elif re.search(rf" (?:{_BENCH})(?: \w+)?$", sentence.text[: match.start()]) or re.match(
        r"(?: for (?:the )?T)? off the bench", sentence.text[match.end() :]
    ):
        pool = "bench"
    elif re.search(r" starters(?: \w+)?$", sentence.text[: match.start()]):
        pool = "starters"
    _note_leaders(sentence, match, subject, pool, stat)


def _check_second(sentence: Sentence, match: Match) -> None:
    subject = sentence.subject(match.start())
    player = subject.player
    if player is None or subject.team is None:
        return
    points = player.stats.get("PTS", 0)
    among = re.match(r" among (?:the )?(\w+)", sentence.text[match.end() :])
    mates = _pool(sentence, subject.team, among[1] if among else "") or subject.team.players
    others = [mate.stats.get("PTS", 0) for mate in mates if mate is not player]
    rank = 1 + sum(other > points for other in others)
    if match["n"]:
        holds: bool | None = rank <= int(match["n"][0]) <= rank + others.count(points)
    else:
        holds = rank == 2 or _follows(sentence.earlier.person.player, player, others)
    sentence.claim("leader", match.span(), holds, player.name, "RANK-PTS", match["n"] or "next", rank)


def _follows(previous: Player | None, player: Player, others: Sequence[int]) -> bool | None:
    if previous is None or previous.home != player.home:
        return None
    low, high = player.stats.get("PTS", 0), previous.stats.get("PTS", 0)
    return previous is not player and low <= high and not any(low < other < high for other in others)


def _in_double_figures(sentence: Sentence, match: Match, team: Team | None, who: str) -> list[Player] | None:
    pool = team and _pool(sentence, team, who)
    if not pool or not sentence.is_today(match.start()) or _other_category(sentence, match) != "PTS":
        return None
    return [player for player in pool if player.stats.get("PTS", 0) >= DOUBLE_FIGURES]


def _other_category(sentence: Sentence, match: Match) -> str:
    return (
        _category(re.compile(rf"(?: in)? (?P<noun>{NOUN}|rebounding)(?= )").match(sentence.text, match.end()))
        or "PTS"
    )


def _team_named(sentence: Sentence, match: Match) -> Team | None:
    named = re.compile(r" T(?= )").search(sentence.text, match.start(), match.end())
    named = named or re.compile(r"(?: \w+){0,2} for (?:the )?T(?= )").match(sentence.text, match.end())
    return sentence.team_at(named.end() - 1) if named else sentence.subject(match.start()).team


def _check_count(sentence: Sentence, match: Match) -> None:
    team = _team_named(sentence, match)
    scorers = _in_double_figures(sentence, match, team, match["who"] or "")
    value = int(match["n"] or match["m"])
    if (
        team is None
        or scorers is None
        or " other " in sentence.text[max(match.start() - 6, 0) : match.end()]
        or sentence.subject(match.start()).unit == "both"
    ):
        sentence.unverifiable(match.span(), "DOUBLE-FIGURES")
        return
    sentence.claim(
        "count", match.span(), value == len(scorers), team.name, "DOUBLE-FIGURES", value, len(scorers)
    )


def _check_only(sentence: Sentence, match: Match) -> None:
    """ "The only other" is true when every other such scorer has been named already."""
    subject = sentence.subject(match.start())
    scorers = _in_double_figures(sentence, match, subject.team, match["who"])
    if not subject.players or scorers is None:
        sentence.unverifiable(match.span(), "DOUBLE-FIGURES")
        return
    names, own = {player.name for player in scorers}, {player.name for player in subject.players}
    known = {player.name for player in sentence.context.named} if match["other"] else own
    holds = own <= names <= known and (not match["other"] or names != own)
    sentence.claim("count", match.span(), holds, subject.name, "DOUBLE-FIGURES", "only", len(scorers))


def _check_reached(sentence: Sentence, match: Match) -> None:
    subject = sentence.subject(match.start())
    if sentence.within_claim(match.start()):
        return
    if (
        not subject.players
        or not sentence.is_today(match.start())
        or sentence.search(UNREAL, sentence.clause(match.start()))
    ):
        sentence.unverifiable(match.span(), "DOUBLE-FIGURES")
        return
    stat = _other_category(sentence, match)
    for player in subject.players:
        actual = player.stats.get(stat, 0)
        sentence.claim("comparison", match.span(), actual >= DOUBLE_FIGURES, player.name, stat, "10+", actual)
