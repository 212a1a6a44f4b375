"""A game's recap: the result, then the plays that changed the lead. It states only sure facts."""

from typing import NamedTuple

from ..plays.facts import CHANGES, Aside, Lead, Moment, Role
from ..writers.checked import asides
from ..writers.checked.constraints import scoring_demands
from ..writers.realize import lead_phrase, result_name
from .game import REGULATION, Game, Half, most_runs

MOST_INNINGS = 5


class Line(NamedTuple):
    half: Half
    team: str
    story: str
    """The part that reads as a report of this half-inning."""

    @property
    def text(self) -> str:
        return f"{self.half.label.ja}、{self.team}は{self.story}"


class Recap(NamedTuple):
    headline: str
    """Empty where not even the winner is sure."""
    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        return self.headline + "".join(line.text for line in self.lines)


class _Scoring(NamedTuple):
    cause: str
    runs: int | None
    lead: Lead | None


def write_recap(game: Game) -> Recap:
    """A long game keeps only its last few changes of lead, so that the story has no holes."""
    told = [half for half in game.halves if _matters(half)][-MOST_INNINGS:]
    return Recap(_headline(game), tuple(Line(half, game.teams[half.side], _story(half)) for half in told))


def _matters(half: Half) -> bool:
    """Where the score is not known, any run may have changed the lead."""
    if half.inning.score_before is None:
        return half.least_runs > 0
    return half.facts.ending.lead in CHANGES or any(play.lead in CHANGES for play in _scoring(half))


def _headline(game: Game) -> str:
    if game.score is None:
        winner = _sure_winner(game)
        return "" if winner is None else f"{game.teams[winner]}が{game.teams[1 - winner]}に勝利。"
    last, ahead = game.halves[-1], int(game.score[1] > game.score[0])
    score = f"{game.score[ahead]}-{game.score[1 - ahead]}"
    leader, other = game.teams[ahead], game.teams[1 - ahead]
    tied = game.score[0] == game.score[1]
    if not game.finished:
        when = last.label.ja + ("を終えて" if last.facts.ending.over else "途中")
        return f"{when}、" + (f"{leader}と{other}は{score}。" if tied else f"{leader}が{score}でリード。")
    extra = f"延長{last.inning.number}回、" * ((last.inning.number or 0) > REGULATION)
    if tied:
        return f"{extra}{leader}と{other}は{score}で引き分け。"
    trailed = any(then[ahead] < then[1 - ahead] for half in game.halves if (then := half.score_after))
    how = "逆転" * trailed + "サヨナラ" * last.facts.ending.walk_off
    return f"{extra}{leader}が{other}に{score}で{how + '勝ち' if how else '勝利'}。"


def _sure_winner(game: Game) -> int | None:
    """Runs may be unsure, and yet unable to change the outcome."""
    last = game.halves[-1]
    if not game.finished:
        return None
    # From the ninth on, only the home team's win ends a game before three outs in the bottom half.
    if last.facts.ending.walk_off or (
        not last.side and (last.inning.number or 0) >= REGULATION and last.facts.ending.over
    ):
        return 1
    if last.inning.score_before is None:
        return None
    ours, theirs = last.inning.score_before
    if ours + last.least_runs > theirs:
        return last.side
    return 1 - last.side if ours + most_runs(last.inning) < theirs else None


def _story(half: Half) -> str:
    plays, ending = _scoring(half), half.facts.ending
    changes = [play for play in plays if play.lead in CHANGES]
    outcome = changes[-1].lead if changes else None
    # A side that ties the game and then goes ahead has turned it round.
    if outcome and ending.lead in (None, outcome, Lead.TURN if outcome is Lead.AHEAD else outcome):
        story = "とし、".join(f"{play.cause}{play.lead}" for play in changes) + "。"
        more = ending.runs and not ending.walk_off and (len(plays) > len(changes) or ending.untold)
        return story + (f"この回計{ending.runs}点。" if more else "")
    if ending.walk_off and not ending.runs:
        return f"{Lead.WALK_OFF}。"
    if not ending.runs:
        return f"{plays[0].cause}得点。" if plays else "得点。"
    effect = f"{ending.runs}点を{lead_phrase(ending.lead)}。"
    if len(plays) == 1 and plays[0].runs == ending.runs:
        return plays[0].cause + effect
    driven = [play.cause.removesuffix("で") + "などで" for play in plays if play.cause.endswith("で")]
    return "".join(driven[-1:]) + "この回" + effect


def _scoring(half: Half) -> list[_Scoring]:
    """The plays that scored, in order. A batter is credited only with runs that the input gives him."""
    facts, plays, found = half.facts, half.inning.plays, []
    for index in range(len(plays) + 1):
        found += [_by_runner(aside) for aside in facts.asides if aside.at == index and aside.runs]
        if index < len(plays) and plays[index].least_runs and facts.moments[index].role is Role.SCORE:
            found.append(_by_batter(half.inning.names[index], facts.moments[index]))
    return found


def _by_runner(aside: Aside) -> _Scoring:
    return _Scoring(asides.cause(aside, bool(aside.name)).format(aside.name), aside.runs, aside.lead)


def _by_batter(name: str, moment: Moment) -> _Scoring:
    holds = scoring_demands(moment).holding
    result = "押し出し" * ("forced_in" in holds) + f"{moment.rbi}点" * ("rbi" in holds) + result_name(moment)
    if {"during", "aboard"} <= holds:
        cause = f"{name}が{result}で出塁する間に"
    else:
        cause = f"{name}の{result}{'で' if 'alone' in holds else 'の間に'}"
    # With a run that an error let in, the number would be credited to the batter.
    return _Scoring(cause, moment.runs if "runs" in holds else None, moment.lead)
