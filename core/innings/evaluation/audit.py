"""Judge a report's text against an inning's true states.

This shares no code with the writers, on purpose: it reads plain records and text, with its own patterns.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

_FIELDS = {
    **{
        "左中間": "左中",
        "右中間": "右中",
        "レフト": "左",
        "センター": "中",
        "ライト": "右",
        "ショート": "遊",
    },
    **{"ピッチャー": "投", "キャッチャー": "捕", "ファースト": "一", "セカンド": "二", "サード": "三"},
}
_HIT = "(?:安打?|[23二三]塁打|[23])$"
# What a report calls a result, and what the box score must then show. The first that is found counts.
_RESULTS = {
    "ホームラン|本塁打|ソロ|[23]ラン": "本",
    "二塁打|ツーベース": "(?:2|[2二]塁打)$",
    "三塁打|スリーベース": "(?:3|[3三]塁打)$",
    "内野安打": "^[投捕一二三遊].*安打?$",
    "タイムリー|安打|ヒット|連打": _HIT,
    "敬遠": "敬遠",
    "四球": "四球|敬遠",
    "死球": "死球",
    "併殺": "併",
    "三重殺": "三重殺",
    "犠飛": "犠飛|^[左中右]+犠",
    "犠打": "犠[打失野]|ギ",
    "エラー|失策": "失|エラー",
    "野選": "野",
    "振り逃げ": "振り?逃",
    "空振り三振": "空",
    "見逃し三振": "見",
    "三振": "三振|スリーバント",
    "バント失敗": "バ",
    "ゴロ": "ゴロ?$",
    "フライ|飛": "飛|フライ|邪",
    "ライナー|直": "直|ライナー",
    "妨害|反則": "妨|違反",
}
_OUT = re.compile("(?:ゴロ?|(?<!犠)飛|フライ|邪|直|ライナー|三振|併打?|併殺打|三重殺|バ失|失敗|守妨|違反)$")
_ON_BASE = re.compile(f"{_HIT}|本|四球|敬遠")
_BASES = re.compile("(?:([無12])死)?(満塁(?!ホームラン)|[一二三](?:・[二三])?塁(?!打)|走者なし)")
_LEADS = re.compile(r"先制|同点|逆転|勝ち越|サヨナラ|返す|追加|\d+点差")
_CLOSING = re.compile("三者凡退|無得点|攻撃終了|試合終了|後続[がも]?倒れ|[一二三]者残塁")

# What a report calls an event between results, and what the input must then show.
_EVENTS = {
    "登板|投手交代": "登板|交代|change",
    "盗塁に失敗|盗塁死": "盗塁?(?:死|失敗)|caught",
    "牽制": "制|pickoff",
    "重盗": "重盗|ダブル|double",
    "本盗": "本盗(?!死|失敗)",
    "盗塁": "(?:盗塁|[二三]盗)(?!死|失敗)|^steal|stolen",
    "暴投": "暴投|ワイルド|wild.pitch",
    "捕逸": "捕逸|パス|passed",
    "ボーク": "ボーク|balk",
    "悪送球": "悪送球|throw",
}
_EVENT_CLAUSE = re.compile(f"(?<![^、。])[^、。]*?({'|'.join(_EVENTS)})[^、。]*[、。]")
_RUNNER_OUT = re.compile("死|失敗|アウト|caught|pickoff")


@dataclass
class Audit:
    false: list[str] = field(default_factory=list)
    """The statements that the truth contradicts."""
    told: dict[str, list[bool]] = field(default_factory=dict)
    """For each kind of thing worth telling, whether each that happened was told."""


class _Truth:
    def __init__(self, record: Mapping[str, Any]) -> None:
        self.record, self.batters = record, record["batters"]
        self.results = [re.sub(r"\s|[①-④]|[+＋].*", "", batter["result"]) for batter in self.batters]
        self.results = [unicodedata.normalize("NFKC", result) for result in self.results]
        # Whoever has batted is out, on base or home.
        self.scored = [i - b["outs_before"] - len(b["bases_before"]) for i, b in enumerate(self.batters)]
        self.scored.append(record["runs"])
        self.events = [batter.get("events", []) for batter in self.batters]
        self.events.append(self.batters[-1].get("events_after", []))
        ours, theirs = record.get("score_before") or (0, 0)
        last_word = record.get("game_end") and record.get("half") == "bottom"
        self.walk_off = bool(last_word and ours <= theirs < ours + record["runs"])

    def lead_holds(self, word: str, earlier: int, runs: int) -> bool:
        if "score_before" not in self.record:
            return word == "追加" and earlier > 0
        ours, theirs = self.record["score_before"]
        before, after = ours + earlier - theirs, ours + earlier + runs - theirs
        return runs > 0 and {
            "先制": before == theirs == 0,
            "同点": after == 0,
            "逆転": before < 0 < after,
            "勝ち越": before == 0 < theirs,
            "サヨナラ": self.walk_off and before <= 0 < after,
            "返す": before < 0 and after <= 0,
            "追加": before > 0,
        }.get(word, word == f"{-after}点差")


def has_truth(record: Mapping[str, Any]) -> bool:
    fields = {"outs_before", "bases_before", "runs_on_play"}
    return "runs" in record and all(fields <= batter.keys() for batter in record["batters"])


def audit(record: Mapping[str, Any], text: str) -> Audit:
    truth, found = _Truth(record), Audit()
    clauses = list(_EVENT_CLAUSE.finditer(text)) if any(truth.events) else []
    if clauses:
        found.false += _event_errors(truth, clauses)
        text = _EVENT_CLAUSE.sub("。", text)
    names = "|".join(sorted({re.escape(batter["name"]) for batter in truth.batters}, key=len, reverse=True))
    name = f"(?<![一-鿿ァ-ヺ])(?:{names})(?=[がのはも、と])"
    subject = f"(先頭[・の]?|[無12]死(?:から|後、?))?(?:代打・)?({name}(?:[、と](?:代打・)?{name})*)"
    start, *pieces = re.split(subject, text)
    named: dict[int, str] = {}
    found.false += _closing_errors(truth, start, -1)
    for opener, group, rest in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        about, mark, closing = re.split("(この回|後続|$)", rest, maxsplit=1)
        turns = _turns(truth, re.findall(name, group + "の"), about, max(named, default=-1))
        if not turns:
            found.false.append(group + about)
            continue
        named |= dict.fromkeys(turns, about)
        found.false += [f"{group}: {word}" for word in _play_errors(truth, turns, opener or "", about)]
        found.false += _closing_errors(truth, "".join(_CLOSING.findall(about)) + mark + closing, turns[-1])
    found.told = _coverage(truth, named, "".join([start, *pieces[2::3], *(clause[0] for clause in clauses)]))
    found.told["events"] = [n < len(clauses) for n in range(sum(map(len, truth.events)))]
    return found


def _event_errors(truth: _Truth, clauses: list[re.Match[str]]) -> Iterator[str]:
    """An event may carry its truth as `runs_on_play`, `outs_after` and `bases_after`."""
    events = [
        (event, truth.scored[turn] + _runs_in(during[:order]))
        for turn, during in enumerate(truth.events)
        for order, event in enumerate(during)
    ]
    yield from (clause[0] for clause in clauses[len(events) :])
    for clause, (event, earlier) in zip(clauses, events, strict=False):
        text, runs = clause[0], event.get("runs_on_play")
        needed = next(needed for said, needed in _EVENTS.items() if re.fullmatch(said, clause[1]))
        player = re.sub(
            "^(?:ここで|この回から|さらに|なおも|走者が)|[のが]$", "", text[: text.index(clause[1])]
        )
        if not re.search(needed, event["result"], re.IGNORECASE) or player not in ("", event.get("name")):
            yield text
        if "bases_after" in event:
            after = {"outs_before": event["outs_after"], "bases_before": event["bases_after"]}
            yield from _situation_errors(text, [after])
        if runs is not None:
            earlier -= _runs_in(truth.events[-1]) * any(event is each for each in truth.events[-1])
            yield from (f"{said}点" for said in re.findall(r"(\d+)点", text) if int(said) != runs)
            yield from (word for word in _LEADS.findall(text) if not truth.lead_holds(word, earlier, runs))


def _runs_in(events: list[Mapping[str, Any]]) -> int:
    return sum(event.get("runs_on_play", 0) for event in events)


def _fits(result: str, about: str) -> bool | None:
    """Whether the result that the words name is this one. None if they name none."""
    needed = next((needed for said, needed in _RESULTS.items() if re.search(said, about)), None)
    return bool(re.search(needed, result)) if needed else None


def _turns(truth: _Truth, names: list[str], about: str, after: int) -> list[int]:
    turns = []
    for name in names:
        later = [i for i, batter in enumerate(truth.batters) if batter["name"] == name and i > after]
        if not later:
            return []
        after = next((turn for turn in later if _fits(truth.results[turn], about)), later[0])
        turns.append(after)
    return turns


def _play_errors(truth: _Truth, turns: list[int], opener: str, about: str) -> Iterator[str]:
    batters, results = [truth.batters[i] for i in turns], [truth.results[i] for i in turns]
    rbi, runs = [batter.get("rbi", 0) for batter in batters], sum(b["runs_on_play"] for b in batters)
    following = truth.batters[turns[-1] + 1] if turns[-1] + 1 < len(truth.batters) else None
    claims = {
        "タイムリー": all(rbi),
        "押し出し": all(rbi),
        "連続|連打": len(turns) > 1 and turns[-1] - turns[0] == len(turns) - 1,
        "ソロ": runs == 1,
        "2ラン": runs == 2,
        "3ラン": runs == 3,
        "満塁ホームラン": runs == 4,
        "(?<!無)得点(?:する|。)": runs > 0,
        "出塁|で続": not any(_OUT.search(result) or re.search("犠[打飛]$", result) for result in results),
        "倒れ": all(map(_OUT.search, results)),
        "チャンス": max(following["bases_before"], default=0) > 1 if following else bool(truth.events[-1]),
    }
    yield from (said for said, holds in claims.items() if not holds and re.search(said, about))
    if any(_fits(result, about) is False for result in results):
        yield about
    for word, short in _FIELDS.items():
        if word in about and not results[-1].startswith(short):
            yield word
    during = truth.events[turns[0]]
    outs_before = batters[0]["outs_before"] + sum(bool(_RUNNER_OUT.search(e["result"])) for e in during)
    if opener and not (turns[0] == 0 if opener.startswith("先頭") else _outs(opener) == outs_before):
        yield opener
    # With など, the situation may be the one after the outs that follow.
    outs = len(list(takewhile(_OUT.search, truth.results[turns[-1] + 1 :]))) if "など" in about else 0
    if following or not truth.events[-1]:  # The records hold no state for a turn that was cut short.
        yield from _situation_errors(about, truth.batters[turns[-1] + 1 : turns[-1] + 2 + outs])
    for number, timely in re.findall(r"(\d+)点(?!差)(タイムリー)?", about):
        # 2点タイムリー counts the batter's RBI; any other number counts every run on the play.
        if int(number) != (sum(rbi) if timely else runs):
            yield f"{number}点"
    # A run between plays may have come before this one or after it, so the words must hold either way.
    scored_after = truth.scored[turns[-1] + 1] - (0 if following else _runs_in(truth.events[-1]))
    earlier = {truth.scored[turns[0]] + _runs_in(during), scored_after - runs}
    for word in _LEADS.findall(about):
        if not all(truth.lead_holds(word, before, runs) for before in earlier):
            yield word


def _situation_errors(about: str, batters: list[Mapping[str, Any]]) -> Iterator[str]:
    for said in _BASES.finditer(about):
        bases = (
            [1, 2, 3] if said[2] == "満塁" else [n for n, base in enumerate("一二三", 1) if base in said[2]]
        )
        outs = [_outs(said[1])] if said[1] else [0, 1, 2]
        if not any(each["bases_before"] == bases and each["outs_before"] in outs for each in batters):
            yield said[0]


def _outs(said: str) -> int:
    return "無12".index(said[0])


def _closing_errors(truth: _Truth, text: str, last_named: int) -> Iterator[str]:
    runs, rest = truth.record["runs"], truth.results[last_named + 1 :]
    for said in _CLOSING.findall(text):
        holds = {
            "三者凡退": len(truth.results) == 3 and all(map(_OUT.search, truth.results)),
            "無得点": runs == 0,
            "攻撃終了": not truth.walk_off,
            "試合終了": bool(truth.record.get("game_end")),
        }
        if said.startswith("後続"):
            holds[said] = bool(rest) and all(map(_OUT.search, rest))
        if said.endswith("残塁"):
            holds[said] = " 一二三".index(said[0]) == len(truth.results) - 3 - runs
        if not holds[said]:
            yield said
    yield from (f"この回{said}点" for said in re.findall(r"(\d+)点(?!差)", text) if int(said) != runs)
    yield from (f"この回: {word}" for word in _LEADS.findall(text) if not truth.lead_holds(word, 0, runs))


def _coverage(truth: _Truth, named: Mapping[int, str], text: str) -> dict[str, list[bool]]:
    plays = [
        (truth.results[i], batter.get("rbi", 0), named.get(i, "")) for i, batter in enumerate(truth.batters)
    ]
    crowded = any(len(batter["bases_before"]) > 1 for batter in truth.batters)
    scoring = r"\d点|ソロ|[23]ラン|満塁ホームラン|先制|同点|逆転|勝ち越|サヨナラ"
    return {
        "rbi": [bool(about) for _, rbi, about in plays if rbi],
        "on_base": [bool(_fits(result, about)) for result, _, about in plays if _ON_BASE.search(result)],
        "runs": [bool(re.search(scoring, text))] * (truth.record["runs"] > 0),
        "bases": [bool(_BASES.search(text))] * crowded,
        "double_plays": ["併殺" in about for result, _, about in plays if "併" in result],
        "forced_in": [
            "押し出し" in about for result, rbi, about in plays if rbi and re.search("[四死]球", result)
        ],
    }
