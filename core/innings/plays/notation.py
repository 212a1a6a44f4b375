"""Read a box score's notation by its parts: where the ball went, what came of it, and marks for runs."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Kind(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    TRIPLE = "triple"
    HOME_RUN = "home_run"
    WALK = "walk"
    INTENTIONAL_WALK = "intentional_walk"
    HIT_BY_PITCH = "hit_by_pitch"
    ERROR = "error"
    FIELDERS_CHOICE = "fielders_choice"
    STRIKEOUT_REACHED = "strikeout_reached"
    INTERFERENCE = "interference"
    OBSTRUCTION = "obstruction"
    BUNT = "sacrifice_bunt"
    BUNT_ERROR = "sacrifice_bunt_error"
    BUNT_FIELDERS_CHOICE = "sacrifice_bunt_fielders_choice"
    SACRIFICE_FLY = "sacrifice_fly"
    SACRIFICE_FLY_ERROR = "sacrifice_fly_error"
    STRIKEOUT = "strikeout"
    GROUNDOUT = "groundout"
    FLYOUT = "flyout"
    LINEOUT = "lineout"
    FOUL_OUT = "foul_out"
    FAILED_BUNT = "failed_bunt"
    INTERFERENCE_OUT = "interference_out"
    VIOLATION_OUT = "rule_violation_out"
    DOUBLE_PLAY = "double_play"
    TRIPLE_PLAY = "triple_play"


BASE_HITS = frozenset({Kind.SINGLE, Kind.DOUBLE, Kind.TRIPLE})
HITS = BASE_HITS | {Kind.HOME_RUN}
WALKS = frozenset({Kind.WALK, Kind.INTENTIONAL_WALK})
FREE_PASSES = WALKS | {Kind.HIT_BY_PITCH}
MULTIPLE_OUTS = frozenset({Kind.DOUBLE_PLAY, Kind.TRIPLE_PLAY})
PLAIN_OUTS = frozenset(
    {
        Kind.STRIKEOUT,
        Kind.GROUNDOUT,
        Kind.FLYOUT,
        Kind.LINEOUT,
        Kind.FOUL_OUT,
        Kind.FAILED_BUNT,
        Kind.INTERFERENCE_OUT,
        Kind.VIOLATION_OUT,
    }
)
OUTS_MADE = {
    **dict.fromkeys(Kind, 0),
    **dict.fromkeys([*PLAIN_OUTS, Kind.BUNT, Kind.SACRIFICE_FLY], 1),
    Kind.DOUBLE_PLAY: 2,
    Kind.TRIPLE_PLAY: 3,
}
BASE_TAKEN = {
    **{kind: 0 if outs else 1 for kind, outs in OUTS_MADE.items()},
    Kind.DOUBLE: 2,
    Kind.TRIPLE: 3,
    Kind.HOME_RUN: 4,
}

POSITIONS = {
    "左中": "左中間",
    "右中": "右中間",
    "投": "ピッチャー",
    "捕": "キャッチャー",
    "一": "ファースト",
    "二": "セカンド",
    "三": "サード",
    "遊": "ショート",
    "左": "レフト",
    "中": "センター",
    "右": "ライト",
}
OUTFIELD = frozenset({"左中", "右中", "左", "中", "右"})
INFIELD = frozenset(POSITIONS) - OUTFIELD

_GROUND, _FLY, _LINE = "(?:ゴロ?)", "(?:飛球?|フライ)", "(?:直|ライナー)"
_BUNT, _ERROR, _CHOICE = "(?:バ|バント)", "(?:失策?|エラー)", "(?:野選?|フィルダースチョイス)"
_SACRIFICE_BUNT, _SACRIFICE_FLY = "(?:犠打?|ギ|(?:送り|犠牲)バント)", "(?:犠飛|犠牲フライ)"
# Each kind: the paper's generalised result (§2.2), then how the outcome is spelled after the position.
_OUTCOMES = {
    Kind.SINGLE: ("安打", f"(?:{_BUNT}|内野?)?(?:安打?|ヒット)|単打|(?<=前)打"),
    Kind.DOUBLE: ("二塁打", "安2|(?<=.)2|[2二]塁打|ツーベース"),
    Kind.TRIPLE: ("三塁打", "安3|(?<=.)3|[3三]塁打|スリーベース"),
    Kind.HOME_RUN: ("本塁打", "(?:走|ランニング)?(?:本(?:塁打)?|ホームラン)"),
    Kind.WALK: ("四球", "四球|フォアボール"),
    Kind.INTENTIONAL_WALK: ("敬遠", r"(?:申告)?敬遠(?:四球?)?(?:\(申告敬遠\))?|故意四球?"),
    Kind.HIT_BY_PITCH: ("死球", "死球|デッドボール"),
    Kind.FAILED_BUNT: ("バ失", f"{_BUNT}(?:失敗?|{_GROUND}|邪?{_FLY}|邪)|犠打失敗"),
    Kind.ERROR: ("失策", f"(?:{_GROUND}|{_FLY}|{_LINE})?{_ERROR}"),
    Kind.FIELDERS_CHOICE: ("野選", f"{_GROUND}?{_CHOICE}"),
    Kind.STRIKEOUT_REACHED: ("振逃", "[暴逸]?振り?逃げ?"),
    Kind.INTERFERENCE: ("打妨", "打妨出?|打撃妨害"),
    Kind.OBSTRUCTION: ("走妨", "走妨出?|走塁妨害"),
    Kind.BUNT: ("犠打", _SACRIFICE_BUNT),
    Kind.BUNT_ERROR: ("犠失", _SACRIFICE_BUNT + _ERROR),
    Kind.BUNT_FIELDERS_CHOICE: ("犠野", _SACRIFICE_BUNT + _CHOICE),
    Kind.SACRIFICE_FLY: ("犠飛", f"邪?{_SACRIFICE_FLY}"),
    Kind.SACRIFICE_FLY_ERROR: ("犠飛失", _SACRIFICE_FLY + _ERROR),
    Kind.STRIKEOUT: ("三振", f"(?:空(?:振り)?|見(?:逃し)?|{_BUNT})?三振|スリーバント失敗"),
    Kind.GROUNDOUT: ("ゴ", _GROUND),
    Kind.FLYOUT: ("飛", _FLY),
    Kind.LINEOUT: ("直", _LINE),
    Kind.FOUL_OUT: ("飛", f"邪|(?:邪|ファ[ウー]ル)(?:{_FLY}|{_LINE})"),
    Kind.INTERFERENCE_OUT: ("守妨", "守妨|守備妨害"),
    Kind.VIOLATION_OUT: ("違反", "違反|反則打球"),
    Kind.DOUBLE_PLAY: ("ゴ併", f"(?:{_GROUND}|{_FLY}|{_LINE}|{_BUNT})?(?:併殺?打?|ダブルプレー|ゲッツー)"),
    Kind.TRIPLE_PLAY: ("三重殺", f"(?:{_GROUND}|{_LINE})?(?:三重殺打?|トリプルプレー)"),
}
GENERALISED = {kind: general for kind, (general, _) in _OUTCOMES.items()}

_SHORT_POSITION = {long: short for short, long in POSITIONS.items()}
_NOTATION = re.compile(
    f"(?:(?P<position>{'|'.join([*_SHORT_POSITION, *POSITIONS])})(?:前|越え?|線)?)?"
    f"(?:{'|'.join(f'(?P<{kind}>{pattern})' for kind, (_, pattern) in _OUTCOMES.items())})"
    r"(?:\(?打点(?P<rbi>\d)\)?)?(?:\+(?P<runs>\d)点?)?"
)
# Circled digits are spelled out first: width folding would turn 中安② into 中安2, a double.
_CIRCLED = {ord(mark): f"打点{n}" for marks in ("①②③④", "❶❷❸❹", "➀➁➂➃") for n, mark in enumerate(marks, 1)}
_OUTFIELD_SACRIFICES = {Kind.BUNT: Kind.SACRIFICE_FLY, Kind.BUNT_ERROR: Kind.SACRIFICE_FLY_ERROR}
_DETAILS = {"空": "空振り", "見": "見逃し", "ゴ": "ゴロ", "直": "ライナー", "ライナー": "ライナー"}


class Result(NamedTuple):
    kind: Kind
    position: str = ""
    """A key of POSITIONS, or empty where the notation gives none."""
    detail: str = ""
    """空振り, 見逃し, ゴロ or ライナー, where the notation says so."""


class Notation(NamedTuple):
    result: Result
    rbi: int | None
    runs: int | None


@lru_cache(maxsize=4096)
def parse(spelling: str) -> Notation | None:
    """What a spelling such as `左中2①` or `右安打 ＋2点` says, or None if it is no batter's result."""
    text = "".join(unicodedata.normalize("NFKC", spelling.translate(_CIRCLED)).split())
    found = _NOTATION.fullmatch(text)
    if not found:
        return None
    kind = next(kind for kind in Kind if found[kind])
    position = _SHORT_POSITION.get(found["position"], found["position"] or "")
    detail = next((word for part, word in _DETAILS.items() if part in found[kind]), "")
    if position in OUTFIELD:
        kind = _OUTFIELD_SACRIFICES.get(kind, kind)
    rbi, runs = (int(found[mark]) if found[mark] else None for mark in ("rbi", "runs"))
    return Notation(Result(kind, position, detail), rbi, runs)
