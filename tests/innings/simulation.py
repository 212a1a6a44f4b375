"""Baseball played out runner by runner, with no code of the product's. It hides all that a box score can."""

import random
from collections import Counter
from dataclasses import dataclass, field

NAMES = ("青井", "白田", "赤城", "黒部", "緑川", "灰谷", "金井", "銀林", "茶谷")
HITS = {"中安": 1, "遊安": 1, "左2": 2, "右3": 3, "三失": 1}
RESULTS = [
    *HITS,
    "中安",
    "左本",
    "四球",
    "四球",
    "死球",
    "投犠打",
    "中犠飛",
    "遊併",
    "二直併",
    *["空三振", "中飛", "二ゴ"] * 4,
]


@dataclass
class Half:
    rng: random.Random
    wildness: float
    to_win: int | None = None
    outs: int = 0
    runs: int = 0
    runners: dict = field(default_factory=dict)
    """The pitcher who is charged with each, by base."""
    charged: Counter = field(default_factory=Counter)

    @property
    def over(self):
        return self.outs == 3 or (self.to_win is not None and self.runs >= self.to_win)

    def move(self, least, most, batter=None, home_run=False):
        """Each runner takes some bases, as far as the one ahead lets him. `batter` is his base and pitcher."""
        ahead, runs, runners = 4, 0, sorted(self.runners.items(), reverse=True)
        self.runners = {}
        for place, (base, pitcher) in enumerate(runners):
            forced = batter[0] + len(runners) - place if batter else 0
            target = max(
                min(base + self.rng.randint(least, most), ahead if ahead == 4 else ahead - 1), min(forced, 4)
            )
            runs += self.arrive(target, pitcher, home_run)
            ahead = target
        return runs + (self.arrive(*batter, home_run) if batter else 0)

    def arrive(self, base, pitcher, home_run):
        if base < 4:
            self.runners[base] = pitcher
        elif home_run or not self.over:
            self.runs += 1
            self.charged[pitcher] += 1
            return 1
        return 0

    def hidden(self, outs=True):
        """Steals, wild pitches, errors and runners thrown out, none of which is listed."""
        before = self.runs
        while self.runners and not self.over and self.rng.random() < self.wildness:
            if outs and self.rng.random() < 0.25:
                del self.runners[self.rng.choice(sorted(self.runners))]
                self.outs += 1
            else:
                self.move(0, 2)
        return self.runs - before

    def play(self, pitcher):
        """A result, its RBI and its runs."""
        result = self.rng.choice(RESULTS)
        needs_runner = {
            "投犠打": self.runners,
            "中犠飛": 3 in self.runners,
            "遊併": 1 in self.runners,
            "二直併": self.runners,
        }
        if result in needs_runner and (self.outs == 2 or not needs_runner[result]):
            result = "中飛"
        if result == "左本":
            rbi = self.move(4, 4, (4, pitcher), home_run=True)
        elif result in HITS:
            rbi = self.move(HITS[result] - 1, HITS[result] + 1, (HITS[result], pitcher))
        elif result in ("四球", "死球"):
            rbi = self.move(0, 0, (1, pitcher))
        else:
            rbi = self.put_out(result, pitcher)
        erred = self.hidden(outs=False) if result in HITS else 0
        return result, rbi * (result not in ("三失", "遊併", "二直併")), rbi + erred

    def put_out(self, result, pitcher):
        self.outs += 1
        if "併" in result:
            del self.runners[1 if result == "遊併" else self.rng.choice(sorted(self.runners))]
            self.outs += 1
        if self.outs == 3 or result in ("空三振", "中飛", "二直併"):
            return 0
        if result == "中犠飛":
            return self.arrive(4, self.runners.pop(3), False)
        if result == "二ゴ" and 1 in self.runners and self.rng.random() < 0.5:
            # A force at second. The batter takes the place of the runner, and is charged as he was.
            return self.move(0, 1, (1, self.runners.pop(1)))
        return self.move(result == "投犠打", 1)


def play_half(rng, number, half, score, first=0, pitchers=None, wildness=0.3):
    """A record with its truth, and the runs charged to each pitcher. `pitchers` gives the one for each batter."""
    last_chance = half == "bottom" and number >= 9
    state, batters = Half(rng, wildness, score[1] - score[0] + 1 if last_chance else None), []
    placed = rng.choice([(), (2,), (1, 2)]) if number > 9 else ()
    while not state.over:
        pitcher = pitchers() if pitchers else None
        if not batters:
            state.runners = dict.fromkeys(placed, pitcher)
        before = {"outs_before": state.outs, "bases_before": sorted(state.runners)}
        if batters:
            state.hidden()
        if not state.over:
            result, rbi, runs = state.play(pitcher)
            name = NAMES[(first + len(batters)) % 9]
            batters.append({"name": name, "result": result, "rbi": rbi, "runs_on_play": runs, **before})
            batters[-1] |= {"pitcher": pitcher} if pitcher else {}
    context = {"inning": number, "half": half, "score_before": list(score), "runs": state.runs}
    won = last_chance and score[0] + state.runs != score[1]
    return {**context, "game_end": won, "batters": batters}, state.charged


def innings(count, seed):
    rng, records = random.Random(seed), []
    for key in range(count):
        number, half = rng.choice([1, 5, 5, 9, 10]), rng.choice(["top", "bottom"])
        theirs = rng.randrange(4)
        ours = rng.randint(0, theirs if half == "bottom" and number >= 9 else 4)
        records.append({"id": str(key), **play_half(rng, number, half, (ours, theirs), rng.randrange(9))[0]})
    return records


def game(seed, wildness=0.05):
    """Nine innings and more, with the official line of each starter on the last."""
    rng, records, runs, turns = random.Random(seed), [], [0, 0], [0, 0]
    teams, charged, stamina = ("北浜", "南山"), Counter(), [rng.randint(12, 45), rng.randint(12, 45)]
    for place in range(24):
        number, side = place // 2 + 1, place % 2
        faced = iter(range(turns[side], 1000))

        def pitcher(side=side, faced=faced):
            return ("鳴海", "真鍋")[side] if next(faced) < stamina[side] else ("柏木", "氷室")[side]

        score = runs[side], runs[1 - side]
        record, against = play_half(
            rng, number, ("top", "bottom")[side], score, turns[side], pitcher, wildness
        )
        records.append(
            {
                **record,
                "id": f"{seed}-{place}",
                "game": str(seed),
                "team": teams[side],
                "opponent": teams[1 - side],
            }
        )
        runs[side], turns[side], charged = (
            runs[side] + record["runs"],
            turns[side] + len(record["batters"]),
            charged + against,
        )
        if number >= 9 and (runs[0] != runs[1] if side else runs[1] > runs[0]):
            break
    records[-1] |= {
        "game_end": True,
        "pitching_lines": [_line(records, name, charged) for name in ("鳴海", "真鍋")],
    }
    return records


def _line(records, name, charged):
    outs = strikeouts = 0
    for record in records:
        his = [batter for batter in record["batters"] if batter["pitcher"] == name]
        strikeouts += sum("三振" in batter["result"] for batter in his)
        outs += (
            0 if not his else 3 if his == record["batters"] else record["batters"][len(his)]["outs_before"]
        )
    last = records[-1]
    if (
        last["batters"][-1]["pitcher"] == name
        and last["half"] == "bottom"
        and last["score_before"][0] + last["runs"] > last["score_before"][1]
    ):
        outs -= 3 - last["batters"][-1]["outs_before"]
    return {"name": name, "outs": outs, "runs": charged[name], "strikeouts": strikeouts}


def box_score(record, keep=()):
    """The record without its truth, but for the fields in `keep`."""
    hidden = {"runs", "outs_before", "bases_before", "runs_on_play", "pitching_lines"} - set(keep)
    batters = [
        {key: value for key, value in batter.items() if key not in hidden and (key, value) != ("rbi", 0)}
        for batter in record["batters"]
    ]
    return {**{key: value for key, value in record.items() if key not in hidden}, "batters": batters}
