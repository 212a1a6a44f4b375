"""A game's 戦評 and its headline. It states only what is sure, and leads with whatever is rare."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ..plays.facts import Lead
from ..plays.inning import REGULATION
from ..plays.notation import HITS, MULTIPLE_OUTS, STRIKEOUTS, Kind
from . import feats, pitching, rallies
from .game import Game
from .outcome import why_lost, winners_pitching
from .scores import seen_by

SHORTEST, LONGEST = 80, 200
ROUT = 7
"""The margin from which a win is a 大勝."""


class Recap(NamedTuple):
    """A game in a few sentences."""

    headline: str
    text: str


class _Need(IntEnum):
    ESSENTIAL = 0
    WANTED = 1
    IF_ROOM = 2
    IF_SHORT = 3


class _Sentence(NamedTuple):
    need: _Need
    forms: Sequence[str]
    """The fullest first. Empty where there is nothing to say."""


def write_recap(game: Game) -> Recap:
    """Of a game that is not over, it tells the state of play and names no winner."""
    if game.finished and game.leader is not None:
        return Recap(_headline(game, game.leader), _fitted(list(_win(game, game.leader))))
    opening, headline = _standing(game)
    return Recap(headline, _fitted([_Sentence(_Need.ESSENTIAL, [opening]), *_undecided(game)]))


def _fitted(sentences: Sequence[_Sentence]) -> str:
    """Take the shortest form of each sentence by its need, then the fuller forms that there is room for."""
    chosen = [""] * len(sentences)

    def offer(place: int, form: str) -> bool:
        fits = sum(map(len, chosen)) - len(chosen[place]) + len(form) <= LONGEST
        chosen[place] = form if fits else chosen[place]
        return fits

    ranked = sorted((each.need, place) for place, each in enumerate(sentences) if each.forms)
    for need, place in ranked:
        if need < _Need.IF_SHORT:
            offer(place, sentences[place].forms[-1])
    for need, place in ranked:
        if chosen[place] or (need is _Need.IF_SHORT and sum(map(len, chosen)) < SHORTEST):
            any(offer(place, form) for form in sentences[place].forms)
    return "".join(chosen)


def _score(game: Game, side: int) -> str:
    return "{}-{}".format(*seen_by(side, game.score)) if game.score else ""


def _manner(game: Game, side: int) -> str:
    """The kind of win, where it has a name."""
    last = game.halves[-1]
    if last.facts.ending.walk_off:
        behind = last.tally.before and all(home < away for away, home in last.tally.before)
        return "逆転" * bool(behind) + "サヨナラ勝ち"
    if game.score and abs(game.score[0] - game.score[1]) >= ROUT:
        return "大勝"
    return "逆転勝ち" * game.trailed(side)


def _pitching_feat(game: Game, side: int) -> tuple[str, str]:
    """How the side's pitchers kept the other from scoring or hitting, for a sentence and for the headline."""
    staff, blanked = pitching.staff(game, side), game.score is not None and not game.score[1 - side]
    by = f"{staff[0]}の" if len(staff) == 1 else "継投による" * bool(staff)
    if feats.is_perfect(game, side):
        return f"{by}1人の走者も許さない完全試合で" if not staff else f"{by}完全試合で", f"{by}完全試合"
    if feats.is_no_hitter(game, side):
        feat = "ノーヒットノーラン" if blanked else "無安打投球"
        return f"{by}{feat}で", by + feat
    if blanked and len(staff) == 1:
        return f"{staff[0]}の{game.hits(1 - side)}安打完封で", f"{staff[0]}が完封"
    if blanked and staff:
        return f"{len(staff)}投手の完封リレーで", f"{len(staff)}投手で完封リレー"
    return "", ""


def _big_day(game: Game, side: int) -> feats.Day | None:
    return next((day for day in feats.days(game, side) if day.weight and day.figures), None)


def _result(game: Game, side: int) -> tuple[str, feats.Day | None]:
    """The first sentence, and the big day that is still to be told."""
    team, other, manner = game.teams[side], game.teams[1 - side], _manner(game, side)
    (feat, _), day, score = _pitching_feat(game, side), _big_day(game, side), _score(game, side)
    number = game.halves[-1].inning.number or 0
    extra = f"延長{number}回の末、" * (number > REGULATION and "サヨナラ" not in manner)
    if not feat and day and "サヨナラ" not in manner:
        feat, day = f"{day.name}の{_slam(day)}{day.figures}の活躍で", None
    if feat and not manner:
        return f"{team}が{extra}{feat}、{other}を{score}{'で' * bool(score)}下した。", day
    if game.score and not manner:
        margin = abs(game.score[0] - game.score[1])
        manner = "零封勝ち" if not game.score[1 - side] else "競り勝った" if margin == 1 else "勝った"
    how = f"{feat}、" * bool(feat)
    return f"{team}が{extra}{how}{other}に{score}{'で' * bool(score)}{manner or '勝った'}。", day


def _slam(day: feats.Day) -> str:
    return "満塁ホームランを含む" * (day.grand_slam and not day.cycle and day.hits > 1)


def _win(game: Game, side: int) -> Iterator[_Sentence]:
    result, day = _result(game, side)
    yield _Sentence(_Need.ESSENTIAL, [result])
    runs = list(_runs(game, side))
    yield from runs
    if day:
        told = any(
            f"{day.name}の満塁" in each.forms[-1] for each in runs if each.forms and each.need < _Need.IF_ROOM
        )
        praise = f"{day.name}は{_slam(day) * (not told)}{day.figures}{'を達成した' if day.cycle else 'と活躍した'}。"
        yield _Sentence(_Need.WANTED, [praise])
    yield from _padding(game, side)
    yield _Sentence(_Need.ESSENTIAL, winners_pitching(game, side))
    yield _Sentence(_Need.WANTED, defeat := why_lost(game, 1 - side))
    if in_vain := _big_day(game, 1 - side):
        losers = "" if defeat else f"{game.teams[1 - side]}は"
        yield _Sentence(_Need.IF_ROOM, [f"{losers}{in_vain.name}の{in_vain.figures}も実らなかった。"])


def _runs(game: Game, side: int) -> Iterator[_Sentence]:
    """How the side that is ahead got there, and what it added."""
    scoring = [half for half in game.batting(side) if half.least_runs]
    deciding = rallies.deciding_half(game, side)
    if deciding is None or deciding not in scoring:
        opened = bool(scoring) and scoring[0].facts.ending.lead is Lead.FIRST
        yield _Sentence(_Need.WANTED, rallies.change_of_lead(scoring[0]) if opened else [])
        yield _Sentence(_Need.ESSENTIAL, rallies.later_runs(scoring[opened:], leading=False, again=opened))
        return
    place, forms = scoring.index(deciding), rallies.change_of_lead(deciding)
    if place and (both := rallies.level_then_ahead(scoring[place - 1], deciding)):
        forms = [both, *forms]
    else:
        yield _Sentence(_Need.IF_SHORT, rallies.later_runs(scoring[:place], leading=False))
    yield _Sentence(_Need.ESSENTIAL, forms)
    yield _Sentence(_Need.WANTED, rallies.later_runs(scoring[place + 1 :], leading=True))


def _padding(game: Game, side: int) -> Iterator[_Sentence]:
    """Lesser facts, for a game that would otherwise be told too briefly."""
    if not game.whole:
        return
    hits, best = game.hits(side), next(iter(feats.days(game, side)), None)
    leader = (
        f"で、{best.name}が{best.hits}安打を放った"
        if best and best.hits > 1 and not best.weight
        else "だった"
    )
    yield _Sentence(_Need.IF_SHORT, [f"打線は{'計' * (hits > 1)}{hits or '無'}安打{leader}。"])
    plays = [play for half in game.batting(1 - side) for play in half.inning.plays]
    strikeouts = sum(play.result.kind in STRIKEOUTS for play in plays)
    held = f"相手打線を{game.hits(1 - side) or '無'}安打に抑えた" if game.hits(1 - side) < 7 else ""
    fanned = f"{strikeouts}三振を奪{'い、' if held else 'った'}" * (strikeouts > 4)
    yield _Sentence(_Need.IF_SHORT, [f"投げては{fanned}{held}。"] * bool(fanned or held))
    turned = sum(play.result.kind in MULTIPLE_OUTS for play in plays)
    yield _Sentence(_Need.IF_SHORT, [f"守っては{turned}つの併殺を奪った。"] * (1 < turned < 10))
    free = sum(play.result.kind in (Kind.WALK, Kind.INTENTIONAL_WALK, Kind.HIT_BY_PITCH) for play in plays)
    yield _Sentence(_Need.IF_SHORT, [f"与えた四死球は{free}個だった。" if free else "四死球は与えなかった。"])


def _headline(game: Game, side: int) -> str:
    team, manner, (_, feat), day = (
        game.teams[side],
        _manner(game, side),
        _pitching_feat(game, side),
        _big_day(game, side),
    )
    deciding, start = rallies.deciding_half(game, side), pitching.start(game, side)
    blow = deciding and rallies.deciding_blow(deciding)
    if feats.is_no_hitter(game, side):
        return f"{team}、{feat}で{game.teams[1 - side]}下す"
    if blow and blow.name and blow.moment and blow.moment.rbi and "サヨナラ" in manner:
        return f"{team}、{blow.name}の{'サヨナラ' * ('サヨナラ' not in blow.result)}{blow.result}で勝利"
    if day and "が完封" not in feat:
        hero = f"{day.name}が{day.figures}"
    elif feat:
        hero = feat
    elif start and start.line and start.full_innings >= 7 and (start.runs or 0) <= 1:
        hero = f"{start.name}が{start.line}"
    elif blow and blow.moment and blow.moment.rbi and manner != "大勝":
        kind = blow.moment.result.kind
        hero = f"{blow.name}が決勝{'弾' if kind is Kind.HOME_RUN else '打' if kind in HITS else 'の' + blow.result}"
    elif manner == "大勝" and game.whole and game.score:
        hero = f"{game.hits(side)}安打{game.score[side]}得点"
    else:
        score = _score(game, side)
        return f"{team}が{game.teams[1 - side]}に{score}{'で' * bool(score)}{manner or '勝利'}"
    return f"{team}が{manner or '勝利'}、{hero}"


def _standing(game: Game) -> tuple[str, str]:
    """The first sentence and the headline of a tie, a game under way, or one whose winner is not sure."""
    last, (away, home), leader = game.halves[-1], game.teams, game.leader
    score = _score(game, leader or 0)
    if game.finished and score:
        extra = f"{rallies.when(last)}の末、" * ((last.inning.number or 0) > REGULATION)
        return f"{away}と{home}は{extra}{score}で引き分けた。", f"{away}と{home}、{score}で引き分け"
    if game.finished:
        return f"{away}対{home}は{rallies.when(last)}で試合を終えた。", f"{away}対{home}、試合終了"
    stage = last.label.ja + ("終了" if last.facts.ending.over else "途中")
    opening = last.label.ja + ("を終えて" if last.facts.ending.over else "の途中で")
    if leader is not None:
        ahead = f"{game.teams[leader]}が{score}{'で' * bool(score)}リード"
        return f"{opening}、{ahead}している。", f"{ahead}（{stage}）"
    if score:
        return f"{opening}、{away}と{home}は{score}。", f"{away}と{home}、{score}（{stage}）"
    return (
        f"{away}対{home}は{last.label.ja}{'を終えた' if last.facts.ending.over else 'の途中'}。",
        f"{away}対{home}（{stage}）",
    )


def _undecided(game: Game) -> Iterator[_Sentence]:
    """Each side's runs and starter, the leader's first."""
    tying = next((half for half in reversed(game.halves) if half.least_runs), None)
    first = game.leader if game.leader is not None else 1 - tying.side if tying and game.score else 0
    for side in (first, 1 - first):
        scoring, team = [half for half in game.batting(side) if half.least_runs], game.teams[side]
        if side == game.leader:
            yield from _runs(game, side)
            continue
        if scoring and scoring[-1].facts.ending.lead in (Lead.FIRST, Lead.TIE, Lead.AHEAD, Lead.TURN):
            told = rallies.change_of_lead(scoring[-1])
        else:
            told = rallies.later_runs(scoring, leading=False)
        if not told and game.whole and game.batting(side):
            told = [
                f"{'ここまで' * (not game.finished)}{game.hits(side) or '無'}安打{'にとどまった' * game.finished}。"
            ]
        yield _Sentence(_Need.ESSENTIAL, [f"{team}は{form}" for form in told])
        if (start := pitching.start(game, side)) and start.line:
            yield _Sentence(_Need.WANTED, [f"先発の{start.name}は{start.line}だった。"])
    if game.whole and game.finished:
        hits = f"安打は{game.teams[0]}が{game.hits(0)}本、{game.teams[1]}が{game.hits(1)}本だった。"
        yield _Sentence(_Need.IF_SHORT, [hits])
        for side in (0, 1):
            if left := game.left_on_base(side):
                yield _Sentence(_Need.IF_SHORT, [f"{game.teams[side]}は{left}残塁だった。"])
