"""A recap's sentences on who pitched the win, and on why the other side lost. Each comes in forms, fullest first."""

from collections.abc import Sequence

from ..plays.facts import Lead
from . import feats, pitching, rallies
from .game import Game


def winners_pitching(game: Game, side: int) -> list[str]:
    """The starter's line, the winning pitcher and the save, as far as they are known."""
    start, (winner, _, saver) = pitching.start(game, side), game.of_record
    staff = pitching.staff(game, side)
    saved = f"{saver}がセーブを挙げた。" * bool(saver)
    if start is None or not start.line:
        won = f"{winner}が勝利投手とな{'り、' if saved else 'った。'}" * bool(winner)
        return [won + saved] * bool(won + saved)
    line = f"先発の{start.name}は{start.line}"
    fanned = f"、{start.strikeouts}奪三振" * (start.strikeouts >= 8)
    if start.complete:
        tail = "で完投勝利を挙げた。"
    elif winner == start.name:
        tail = f"で勝利投手とな{'り、' if saved else 'った。'}{saved}"
    else:
        order = _turn_of(winner, staff)
        tail = "。" + f"{order}{winner}が勝利投手とな{'り、' if saved else 'った。'}" * bool(winner) + saved
    short = "。" + f"{winner}が勝利投手。" * bool(winner) + f"{saver}がセーブ。" * bool(saver)
    return [
        line + fanned + tail,
        line + tail,
        line + (tail if start.complete or winner == start.name else short),
    ]


def _batting_fault(game: Game, side: int) -> str:
    """What the losers' batters failed to do, as the end of a sentence. Empty where nothing stands out."""
    hits, left, runs = game.hits(side), game.left_on_base(side), game.score[side] if game.score else None
    if not game.whole:
        return ""
    if feats.is_perfect(game, 1 - side):
        return "一度も出塁できなかった"
    if hits <= 4:
        return f"{hits or '無'}安打に抑えられた"
    if left >= 8:
        return f"{left}残塁と好機を生かせなかった"
    return (
        f"{hits}安打で{f'{runs}点にとどまった' if runs else '無得点に終わった'}" if runs in (0, 1, 2) else ""
    )


def why_lost(game: Game, side: int) -> list[str]:
    """Why the side lost: its pitchers, its batters, a lead that it let go, or a comeback that fell short."""
    fault = _batting_fault(game, side)
    causes = _pitching_faults(game, side, fault) or [_other_fault(game, side, fault)]
    return [f"{game.teams[side]}は{cause}。" for cause in causes if cause]


def _pitching_faults(game: Game, side: int, fault: str) -> list[str]:
    start, loser = pitching.start(game, side), game.of_record.losing
    if start is None:
        return []
    starter, runs = f"先発の{start.name}が{start.line}", start.runs or 0
    lasted = bool(start.line) and start.full_innings >= 5
    if loser and loser != start.name:
        staff = pitching.staff(game, side)
        reliever = f"{_turn_of(loser, staff) or '救援の'}{loser}が踏ん張れなかった"
        return [f"{starter}と好投したが、{reliever}"] * (lasted and runs <= 2) + [reliever]
    if runs >= 4:
        linking, final = (
            ("と崩れ", "と崩れた") if start.full_innings < 6 else ("と踏ん張れず", "と踏ん張れなかった")
        )
        return [f"{starter}{linking}、打線も{fault}"] * bool(fault) + [starter + final]
    effort = "好投した" if runs <= 2 else "粘った"
    return [f"{starter}と{effort}が、打線が{fault}", f"打線が{fault}"] * bool(lasted and fault)


def _other_fault(game: Game, side: int, fault: str) -> str:
    rallied = [half for half in game.batting(side) if half.facts.ending.lead is Lead.BACK]
    close = game.score is not None and abs(game.score[0] - game.score[1]) <= 2
    if close and rallied and (rallied[-1].inning.number or 0) >= 6:
        return f"{rallies.comeback(rallied[-1])}追い上げたが、及ばなかった"
    if game.trailed(1 - side):
        return "リードを守れなかった"
    if fault:
        return f"打線が{fault}"
    if game.whole and game.hits(1 - side) >= 10:
        return f"投手陣が{game.hits(1 - side)}安打を浴びた"
    if rallied:
        return f"{rallies.comeback(max(rallied, key=lambda half: half.least_runs))}反撃したが、及ばなかった"
    return "あと一歩及ばなかった" * close


def _turn_of(pitcher: str, staff: Sequence[str]) -> str:
    return f"{staff.index(pitcher) + 1}番手の" if pitcher in staff else ""
