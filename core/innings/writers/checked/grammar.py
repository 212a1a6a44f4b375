"""What a template asserts, and the wordings that `checked` may make of it.

The grammar below is the whole of the language that `checked` can verify. Each named group is an assertion;
a number after a name only makes it unique. A template that does not match in full is never used.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...templates.slots import PLAYER
from .inflection import plain_form

_REST = "(?:後続の?(?:打者|打線)?|後の打者|後)"
_REST_OUT = f"""
    {_REST}(?:[がはも]?(?:倒れて?|続かず|凡退して?|打ち取られて?|抑えられて?|なく) | を(?:断|絶)たれて?)、?
"""
_GAME_OVER = "試合終了|ゲームセット|試合が終わる|試合を終える"
_ENDS = "(?:に終わる|に倒れる|に抑えられる|に打ち取られる|となる|で(?:攻撃終了|攻撃を終える|チェンジ|終わる|終了))"
_CLOSING = f"""
    (?P<closing>
        (?:この回[はも]?、?|打線は、?)?
        (?: (?P<rest_out>{_REST_OUT}) | (?P<stalled>あと一本が出ず、?|(?:(?:チャンス|好機)を)?生かせず、?) )?
        (?:この回[はも]?、?)?
        (?:
            (?:
                (?P<three_down>三者凡退|[三3]人で(?:攻撃終了|攻撃を終える?|終わる|打ち取られる))
              | (?:(?P<stranded><残塁>者残塁)[でのに]、?)?
                (?P<scoreless>無得点|得点(?:ならず|なし|できず|には?至らず|には?(?:結び|つな)[つが][から]ず|[をは]奪えず))
              | (?P<stranded2><残塁>者残塁)
            )
            (?: {_ENDS} | (?:に終わり|で|のまま)?、?(?P<game_over>{_GAME_OVER}) )?
          | (?P<over>攻撃(?:[はを]?終了|を終える|[はが]終わる)|(?:スリーアウト)?チェンジ)
          | (?P<game_over2>{_GAME_OVER})
        )
      | (?P<rest_out2>{_REST}[がはも]?(?:倒れる|続かず|凡退(?:する)?|打ち取られる))
    )
"""
_SUM = f"""
    (?P<sum>
        (?P<batted_around>打者一巡(?:の猛攻)?で、?)?
        この回は?、?
        (?:
            (?P<several>合?計)? (?P<total><点>)
            (?: (?P<total_lead>を<加点>) | を(?:挙げる|奪う) )?
          | (?P<total_lead2><形勢>)
          | (?P<some_runs>得点を挙げる)
        )
        (?: (?:で|(?P<falls_short>(?<=<加点>)も、)) (?P<game_over>{_GAME_OVER}) )?
      | (?P<some_runs2>(?P<batted_around2>打者一巡の猛攻を見せる) | (?P<several2>得点を重ねる))
    )
"""
_OPENER = "(?:(?P<leadoff>(?:この回の?)?先頭(?:打者)?[・の]?) | (?P<outs>(?P<outs_before><アウト>)(?:から、?|後、?)))?"
_SUBJECT = "<選手>(?:[、と]<選手>)* (?:(?P<own>の|による)|[がは]、?)"
_PLAY = """
    (?P<in_a_row>(?P<counted><人数>者)?連続の?)?
    (?P<position><ポジション>への)?
    (?P<lead>(?P<first>先制の?) | (?P<tie>同点の?) | (?P<turn>逆転の?) | (?P<ahead>勝ち越しの?))?
    (?P<forced_in>押し出しの?)?
    (?:
        (?P<hit><安打>) | (?P<rbi><打点>)?(?P<timely><適時打>) | (?P<home_run><本塁打>)
      | (?P<walk><四球>) | (?P<hit_by_pitch><死球>) | (?P<bunt><犠打>) | (?P<sacrifice_fly><犠飛>)
      | (?P<double_play><併殺打>) | (?P<plain_out><凡打>) | (?P<grounder>内野ゴロ)
      | (?P<error>(?:(?P<fielder><ポジション>)の|相手の?)<失策>)
      | (?P<other_result><結果>)
    )
"""
_SITUATION = """
    (?P<situation>
        (?P<outs2>(?P<outs_after><アウト>))? (?P<bases><塁>)
        (?:と[すな]る | に[すな]る | (?P<chance>の(?:チャンス|好機)(?:を作る|を迎える|とする)))
      | (?:チャンス|好機)を(?:(?P<new_chance>作る|つくる|迎える)|(?P<more_chance>広げる))
    )
"""
_SCORING = """
    (?P<scored>
        (?P<runs><点>) (?: (?P<lead2>を?<加点>) | を(?:挙げる|奪う) | が入る )?
      | (?P<lead3>(?P<change><戦況>))
      | (?P<behind><点差>点差(?:に迫る|とする))
      | (?P<adds>追加点を(?:挙げる|奪う) | (?P<widens>リードを広げる))
      | 得点する
    )
"""
_OUTCOME = f"""
    (?:
        (?P<listed>$)
      | (?P<reached>で(?:出塁する|塁に出る)) | (?P<struck>を(?:放つ|打つ))
      | (?P<walk2>を(?:選ぶ|選んで出塁する)) | (?P<hit_by_pitch2>を受ける) | (?P<bunt2>を(?:決める|成功させる))
      | (?P<follows>で(?:続く|つなぐ)) | (?P<retired>に(?:倒れる|終わる|打ち取られる))
      | (?:
            (?P<alone>で|により|によって|(?P<struck2>を放ち|が飛び出し)|(?P<walk3>を選び)|(?P<bunt3>を決め))
          | (?P<aided>などで) | (?P<reached2>で出塁し) | (?P<aboard>で出塁する)?(?P<during>の?間に)
        )
        、? (?:{_SITUATION} | {_SCORING})
    )
"""
_GRAMMARS = [re.compile(each, re.VERBOSE) for each in (_OPENER + _SUBJECT + _PLAY + _OUTCOME, _CLOSING, _SUM)]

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
_SCORES = "で(?:<点>|<戦況>).*"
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
    ("の連続(<安打>|<四球>)で.*<塁>.*", r"が連続\1で出塁する"),
    ("(?:(?<=連続<安打>)|(?<=連続<四球>))で.*<塁>.*", ""),
    ("(?<=<点>)$", "を<加点>"),
    (f"(?<=<本塁打>){_SCORES}", "でリードを広げる"),
    (f"(?:(?<=<適時打>)|(?<=<本塁打>)|(?<=<犠飛>)){_SCORES}", "で追加点を挙げる"),
    (f"の((?:<ポジション>への)?(?:<適時打>|<本塁打>|<犠飛>)){_SCORES}", r"が\1を放つ"),
    ("(?<=<本塁打>)を放つ", "を放ち、<点差>点差に迫る"),
    ("(?<=[のがはる])(?=<適時打>(?:を放つ|で<戦況>|で追加点))", "<打点>"),
)
_OPENERS = ("", "先頭・", "<アウト>から")


@dataclass(frozen=True)
class Wording:
    """A clause with slots, and all that it says."""

    text: str
    assertions: frozenset[str]
    edits: int
    """How many changes lie between the template and this wording."""


def players(count: int) -> str:
    """The assertion that a clause is about this many batters."""
    return ("no_player", "one_player", "several_players")[min(count, 2)]


def assertions_of(text: str) -> frozenset[str] | None:
    """None where the text holds anything that cannot be verified."""
    present = plain_form(text)
    found = next(filter(None, (grammar.fullmatch(present) for grammar in _GRAMMARS)), None)
    if not found:
        return None
    said = {name.rstrip("23") for name, words in found.groupdict().items() if words is not None}
    if said & {"runs", "rbi"}:
        said.add("number")
    if {"outs_before", "outs_after"} <= said:
        said.add("outs_twice")
    return frozenset({*said, players(text.count(PLAYER))})


@lru_cache(maxsize=10_000)
def wordings(template: str) -> tuple[Wording, ...]:
    """The template's own wording first. Empty for a template that `checked` cannot use."""
    for old, new in _TIDYING.items():
        template = re.sub(old, new, template)
    if assertions_of(template) is None:
        return ()
    edits = {template: 0}
    for old, new in _EDITS:
        for text, made in list(edits.items()):
            edits.setdefault(re.sub(old, new, text), made + 1)
    for text, made in list(edits.items()):
        for reopened in _reopened(text):
            edits.setdefault(reopened, made + 1)
    return tuple(Wording(text, said, made) for text, made in edits.items() if (said := assertions_of(text)))


def _reopened(text: str) -> Iterator[str]:
    if PLAYER in text:
        yield from (opener + text[text.index(PLAYER) :] for opener in _OPENERS)
