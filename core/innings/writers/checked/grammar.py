"""What a template claims, and the wordings that `checked` may make of it.

The grammar below is the whole of the language that `checked` can verify. Each named group is a claim;
a number after a name only makes it unique. A template that does not match in full is never used.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...templates.slots import PLAYER

_CLOSING = """
    (?P<closing>
        (?P<rest_out>後続[がはも]?(?:倒れ|続かず|凡退し)、?)?
        (?:
            (?:
                (?P<three_down>三者凡退) | (?P<scoreless>無得点) | (?P<stranded><残塁>者残塁)
              | (?P<batted_around>打者一巡(?:の猛攻)?で)? この回は? (?P<several>合?計)?
                (?P<total><点>) (?P<total_lead>を<加点>)?
            )
            (?:(?:で|(?P<falls_short>(?<=<加点>)も、))(?P<game_over>試合終了|ゲームセット))?
          | (?:(?P<three_down2>三者凡退) | (?P<scoreless2>無得点))に終わる
          | (?P<scoreless3>得点ならず|得点できず|得点には至らず)
          | (?P<over>攻撃終了|攻撃を終える|チェンジ)
          | (?P<game_over2>試合終了|ゲームセット)
        )
    )
"""
_OPENER = (
    "(?:(?P<leadoff>(?:この回)?先頭(?:打者)?[・の]?) | (?P<outs>(?P<outs_before><アウト>)(?:から|後、?)))?"
)
_SUBJECT = "<選手>(?:[、と]<選手>)* (?:(?P<own>の)|[がは])"
_PLAY = """
    (?P<in_a_row>(?:<人数>者)?連続の?)?
    (?P<position><ポジション>への)?
    (?P<lead>(?P<first>先制の?) | (?P<tie>同点の?) | (?P<turn>逆転の?) | (?P<ahead>勝ち越しの?))?
    (?P<forced_in>押し出しの?)?
    (?:
        (?P<hit><安打>) | (?P<rbi><打点>)?(?P<timely><適時打>) | (?P<home_run><本塁打>)
      | (?P<walk><四球>) | (?P<hit_by_pitch><死球>) | (?P<bunt><犠打>) | (?P<sacrifice_fly><犠飛>)
      | (?P<double_play><併殺打>) | (?P<plain_out><凡打>) | (?P<grounder>内野ゴロ)
      | (?P<error>(?:(?P<fielder><ポジション>)の|相手の?)<失策>)
      | (?P<own_result><結果>)
    )
"""
_SITUATION = """
    (?P<situation>
        (?P<outs2>(?P<outs_after><アウト>))? (?P<bases><塁>)
        (?:と[すな]る | (?P<chance>の(?:チャンス|好機)を作る))
      | (?:チャンス|好機)を(?:(?P<new_chance>作る)|(?P<more_chance>広げる))
    )
"""
_SCORING = """
    (?P<scored>
        (?P<runs><点>) (?P<lead2>を?<加点>)?
      | (?P<lead3>(?P<change><戦況>))
      | (?P<behind><点差>点差(?:に迫る|とする))
      | 得点する
    )
"""
_OUTCOME = f"""
    (?:
        (?P<listed>$)
      | (?P<reached>で出塁する) | (?P<struck>を放つ) | (?P<walk2>を選ぶ) | (?P<bunt2>を決める)
      | (?P<follows>で(?:続く|つなぐ)) | (?P<retired>に倒れる)
      | (?:
            (?P<alone>で|により) | (?P<aided>などで) | (?P<reached2>で出塁し)
          | (?P<aboard>で出塁する)?(?P<during>の?間に)
        )
        (?:{_SITUATION} | {_SCORING} | {_CLOSING})
    )
"""
_EVENT = re.compile(_OPENER + _SUBJECT + _PLAY + _OUTCOME, re.VERBOSE)
_ENDING = re.compile(_CLOSING, re.VERBOSE)

# Every template is first rid of what no box score shows, and given an ending that can be inflected.
_TIDYING = {
    "。$|<号>|代打[・の]?|走者一掃の|再び|さらに": "",
    "^(<アウト>)<塁>(?:から|で)": r"\1から",
    "(?<=<選手>)も": "が",
    "<点>(?=<適時打>)": "<打点>",
    "<人数>連打": "<人数>者連続<安打>",
    "(?<=出塁)$": "する",
    "(?<=<塁>)$": "とする",
    "(?<=[がは])(<凡打>|<併殺打>)$": r"\1に倒れる",
}
# Each of these may be applied or not, so that a wording can leave a fact out or take one in.
_EDITS = (
    ("<ポジション>への", ""),
    ("<ポジション>の(?=<失策>)", "相手の"),
    ("(?<=[でし])<アウト>(?=<塁>)", ""),
    ("(?<=[でし])(?=<塁>)", "<アウト>"),
    ("などで", "で"),
    ("(?<=>)で(?=<アウト>|<塁>|<点>)", "などで"),
    ("(?:など)?で(?:<アウト>)?<塁>.*", "でチャンスを作る"),
    ("チャンスを作る$", "チャンスを広げる"),
    ("(?<=<点>)$", "を<加点>"),
    ("の((?:<ポジション>への)?<適時打>)で<点>.*", r"が\1を放つ"),
    ("(?<=[のが])(?=<適時打>(?:を放つ|で<戦況>))", "<打点>"),
)
_OPENERS = ("", "先頭・", "<アウト>から")


@dataclass(frozen=True)
class Wording:
    text: str
    claims: frozenset[str]
    edits: int
    """How many changes lie between the template and this wording."""


def players(count: int) -> str:
    return ("no_player", "one_player", "several_players")[min(count, 2)]


def claims_of(text: str) -> frozenset[str] | None:
    """None where the text holds anything that cannot be verified."""
    found = _EVENT.fullmatch(text) or _ENDING.fullmatch(text)
    if not found:
        return None
    claims = {name.rstrip("23") for name, said in found.groupdict().items() if said is not None}
    if claims & {"runs", "rbi"}:
        claims.add("number")
    if {"outs_before", "outs_after"} <= claims:
        claims.add("outs_twice")
    return frozenset({*claims, players(text.count(PLAYER))})


@lru_cache(maxsize=10_000)
def wordings(template: str) -> tuple[Wording, ...]:
    """Empty for a template that `checked` cannot use."""
    for old, new in _TIDYING.items():
        template = re.sub(old, new, template)
    if claims_of(template) is None:
        return ()
    edits = {template: 0}
    for old, new in _EDITS:
        edits = {re.sub(old, new, text): made + 1 for text, made in edits.items()} | edits
    for text, made in list(edits.items()):
        for reopened in _reopened(text):
            edits.setdefault(reopened, made + 1)
    return tuple(Wording(text, claims, made) for text, made in edits.items() if (claims := claims_of(text)))


def _reopened(text: str) -> Iterator[str]:
    if PLAYER in text:
        yield from (opener + text[text.index(PLAYER) :] for opener in _OPENERS)
