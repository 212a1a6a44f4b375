"""The paper's innings, and a short way to make others."""

from dataclasses import replace
from pathlib import Path

from core.innings.plays.reading import parse_text

CASES = Path(__file__).parent / "cases"
FIGURE_1 = "細川 左中3, 明石 中安①, 本多 中2, 柳田 右安②, 内川 右飛, 李大浩 二飛, 松田 三ゴ"
FIGURE_1_REPORT = (
    "この回から2人目・松井が登板。先頭・細川が三塁打で出塁すると、明石のタイムリーで1点。"
    "さらに本多の二塁打で二・三塁とすると、柳田のタイムリーで2点。この回計3点を追加。"
)
FIGURE_2 = "岡 左安, 中島卓 遊安, 西川 ゴ①, 松本 空三振, 陽 一ゴ失①, 中田 敬遠, ハーミッド 空三振"
FIGURE_2_REPORT = (
    "岡、中島卓の連続安打で一・三塁とすると、西川の内野ゴロ間に1点を返す。ここで森福が登板。"
    "陽のゴロをファーストのエラーより1点追加。攻撃終了。"
)
TABLE_6_A = "山田 空三振, 上田 投ゴ, 川端 左安, 雄平 中安, 畠山 中安①, デニング 左安2①, 森岡 投ゴ"
TABLE_6_B = (
    "秋山 左安, 渡辺 死球, 浅村 四球, 中村 四球①, メヒア 右安①, 栗山 一ゴ①, "
    "熊代 四球, 炭谷 一邪飛, 永江 死球, 秋山 中飛"
)


def inning(results, **context):
    return replace(parse_text(results), **{"in_progress": False, **context})
