"""A criterion's results in plain words: the answer in one sentence, and then each finding."""

from ...language import Phrase
from . import wording
from .findings import CriterionResult
from .verdicts import orders
from .wording import filled, listed

_LEVELS = {"nominal": "名義", "ordinal": "順序", "interval": "間隔"}
_MAX_NAMED = 2


def headline(result: CriterionResult) -> Phrase:
    """What the judgements show about which system is best, and no more than that."""
    names = list(result.systems)
    if result.kind == "text":
        count = len(result.more.get("answers", ()))
        return Phrase(f"Written answers: {count:,}.", f"自由記述の回答は {count:,} 件です。")
    if not names:
        return Phrase(
            "No ratings yet, so nothing can be computed.", "まだ評定がないため、何も計算できません。"
        )
    if len(names) == 1:
        alone = Phrase(
            "Only {0} is judged, so there is nothing to compare it with.",
            "判定があるのは {0} だけなので、比較はできません。",
        )
        return filled(alone, names[0])
    if not any(pair.differs for pair in result.pairs):
        return _no_winner(result)
    if result.kind == "labels":
        return _end(_beating(result)[0])
    ahead = orders(result.pairs, result.wording.lower_is_better)
    unbeaten = [name for name in names if all(name != worse for _, worse in ahead)] or names
    leader = unbeaten[0]
    beaten = [name for name in names if (leader, name) in ahead]
    rivals = [name for name in names if name != leader and name not in beaten]
    if not rivals:
        rest = listed(beaten) if len(beaten) <= _MAX_NAMED else Phrase("every other system", "他の全システム")
        return _end(filled(result.wording.beats, leader, rest))
    if not beaten:
        open_top = Phrase(
            "No system is shown to be the best, but {0}.", "最良のシステムは決まりませんが、{0}。"
        )
        return filled(open_top, _beating(result)[0])
    close = Phrase("{0}, but is not shown to beat {1}.", "{0}ものの、{1} を上回るとは言えません。")
    if result.kind == "comparison":  # Its strength, which rests on all meetings, may still rank it first.
        close = Phrase(
            "{0}, but is not shown to beat {1} head to head.",
            "{0}ものの、直接比較で {1} を上回るとは言えません。",
        )
    rest = (
        listed(rivals)
        if len(rivals) <= _MAX_NAMED
        else Phrase(f"the other {len(rivals)}", f"残りの {len(rivals)} システム")
    )
    return filled(close, filled(result.wording.beats, leader, _some(beaten)), rest)


def _no_winner(result: CriterionResult) -> Phrase:
    found = {pair.verdict for pair in result.pairs}
    every = len(result.pairs) == len(result.systems) * (len(result.systems) - 1) // 2
    if not found:
        return Phrase(
            "No two systems share a judged item yet.",
            "判定済みの項目を共有するシステムの組がまだありません。",
        )
    if found == {"withheld"}:
        return Phrase(
            "No verdict: the systems had different raters, who may be the whole difference.",
            "判定は保留です。システムごとに評価者が違い、差は評価者によるものかもしれません。",
        )
    if found == {"equivalent"} and every:
        return Phrase(
            f"The systems are equivalent: any difference is under {result.margin:g}.",
            f"どのシステムも同等で、差は {result.margin:g} 未満です。",
        )
    return Phrase(
        "No system is shown to differ from another, which does not show that they are equally good.",
        "有意差のある組はありませんが、同等だと示されたわけでもありません。",
    )


def _some(names: list[str]) -> Phrase:
    if len(names) <= _MAX_NAMED:
        return listed(names)
    return Phrase(f"{len(names)} others", f"他の {len(names)} システム")


def _end(clause: Phrase) -> Phrase:
    return filled(Phrase("{0}.", "{0}。"), clause)


def _beating(result: CriterionResult) -> list[Phrase]:
    """A clause for each system that beats some, the one that beats most first."""
    beaten: dict[tuple[str, str], list[str]] = {}
    differing = [pair for pair in result.pairs if pair.differs]
    for pair, (better, worse) in zip(
        differing, orders(differing, result.wording.lower_is_better), strict=True
    ):
        beaten.setdefault((better, pair.label or ""), []).append(worse)
    return [
        filled(result.wording.beats, better, listed(worse), label)
        for (better, label), worse in sorted(beaten.items(), key=lambda entry: -len(entry[1]))
    ]


def findings(result: CriterionResult) -> list[Phrase]:
    """Which systems differ, how far raters agree, and whatever else the analysis found."""
    lines = list(map(_end, _beating(result)))
    if result.alpha is not None:
        alpha, ends = wording.number(result.alpha), wording.interval(result.alpha_interval)
        english, japanese = (
            (f", 95% interval {ends}", f"、95% 区間 {ends}") if result.alpha_interval else ("", "")
        )
        lines.append(
            Phrase(
                f"Agreement: Krippendorff's alpha ({result.level}) is {alpha}{english}.",
                f"一致度: Krippendorff の α（{_LEVELS[result.level]}尺度）は {alpha}{japanese}。",
            )
        )
    return [*lines, *result.remarks]
