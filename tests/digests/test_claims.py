import re
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.digests.claims.checker import Checker, Context
from core.digests.claims.evidence import evidence
from core.digests.claims.verifying.season import Results
from core.digests.claims.words import SPELLINGS
from core.digests.data.history import History
from core.digests.sample.league import fictional_league
from core.digests.text import readable, split_tokens, tokenise
from core.protocols.claim_sheet import ClaimSheet
from tests.digests.claim_examples import EARLIER, GAME, HISTORY

# In each, the first reading of [right|wrong] makes every claim true, and the second makes one of that kind false.
PAIRS = {
    "stat": [
        "Ada Brook scored [30|31] points.",
        "Brook had thirty points and [eleven|ten] assists.",
        "J.J. Marsh added [twenty-two|twenty-three] points. He grabbed 12 boards.",
        "JJ Marsh chipped in [22|20].",
        "Tim Hardy is out, but Oakes Jr. blocked [two|three] shots.",
        "Karl-Otto Vane had six points, [a steal|an assist] and three blocks.",
        "Jose Nunez handed out [five|six] assists.",
        "Ada Broook went [11|12]-for-20 from the field and 4-of-7 from deep.",
        "Brook scored 30 (11-20 FG, 4-7 3Pt, 4-[5|6] FT) in 36 minutes.",
        "Reed hit [three|four] three-pointers.",
        "Brook and Marsh combined for [52|50] points.",
        "Brook and Marsh scored 30 and [22|24] points, respectively.",
        "Brook and Marsh starred, with the [former|latter] adding 11 assists.",
        "Gus Penn was steady. Penn had [16|8] points.",
        "Lou Penn was steady. Penn had [8|16] points.",
        "Reed was right behind Brook with [24|30] points.",
        "The Magic got [20|21] points from Eli Frost.",
        "Brook had [30|27] points to secure Atlanta's fifth win in six games.",
        "Brook scored [30|32] of Atlanta's 104 points.",
        "Atlanta's bench scored [24|26] points.",
        "The Hawks (7-4) beat the Magic (6-[5|4]) 104-95.",
        "The Hawks defeated the Magic [104-95|95-104].",
        "Orlando fell to Atlanta, 95–[104|105].",
        "The Magic fell to [6-5|5-6].",
        "The Hawks shot 58% from the floor and held Orlando to [51|58] percent.",
        "The Hawks forced [14|9] turnovers, while committing nine turnovers.",
        "Atlanta out-rebounded Orlando, 40-[35|33].",
        "The Hawks outscored the Magic, [31|33]-18, in the third quarter.",
        "Orlando led [55|56]-50 at halftime.",
        "The visitors scored [33|22] points in the second quarter.",
        "[Max Reed|Ned Idle] scored 24 points.",
        "[Max Reed|Wilt Stranger] scored 24 points.",
        "ADA BROOK SCORED [30|31] POINTS.",
        "ada brook scored [３０|３１] points .",
    ],
    "streak": [
        "The Hawks have won [four|five] straight.",
        "Atlanta has now won [four|three] games in a row.",
        "It was the Hawks' [fourth|third] consecutive victory.",
        "The Hawks extended their winning streak to [four|six] games.",
        "Atlanta is on a four-game [winning|losing] streak.",
        "The Hawks have won their last [three|five] games.",
        "The Hawks had won [three|four] straight coming in.",
        "The Hawks snapped Orlando's [three|two]-game win streak.",
        "The loss ended a [three|four]-game winning streak.",
        "[The Magic saw their|The Hawks saw their] three-game winning streak come to an end.",
        "The Hawks have rattled off [four|three] straight wins.",
        "The Hawks have won [four|two] straight and have been hot since May.",
        "Orlando checked in having won [three|four] straight.",
        "Atlanta has won [two|four] straight at home.",
        "Brook was superb. They have [won|lost] four straight.",
    ],
    "form": [
        "The Hawks have won [six|seven] of their last eight.",
        "Orlando is [3-2|2-3] over its past five games.",
        "It was Atlanta's [fifth|fourth] win in six games.",
        "The Hawks have won four straight and [five|six] of their last six.",
        "The Magic had won [four|three] of their previous five.",
    ],
    "player_form": [
        "Brook is averaging [26|25] points over her last three games.",
        "Over his last three games, Brook has averaged [25.7|25.2] points.",
        "Brook has combined for [56|57] points in his last two outings.",
        "Brook has scored at least 20 points in [three|four] straight games.",
        "Brook has had 20-plus points in [four|five] of his last five games.",
        "Brook has dropped 20 or more points in his last [three|four] games.",
        "Brook has dropped 20-plus in [three|five] straight games.",
        "It was Brook's [11th|fifth] straight double-double.",
        "Brook is averaging [17|19] points on the season.",
    ],
    "result": [
        "The [Hawks edged the Magic|Magic edged the Hawks].",
        "The Magic [lost to|knocked off] the Hawks.",
        "The Hawks beat the [Magic|Bulls].",
        "Stone scored 33 points in the [loss|win].",
        "The Hawks won[.| in overtime.]",
    ],
    "venue": ["The Hawks beat the [visiting|host] Magic.", "Orlando lost [on the road|at home]."],
    "weekday": ["The Hawks beat the Magic on [Wednesday|Friday]."],
    "margin": [
        "The Hawks won by [nine|ten].",
        "Atlanta took a [nine|12]-point win.",
        "The [Magic|Hawks] led by five at halftime.",
        "The [Hawks outscored the Magic|Magic outscored the Hawks] 31-18 in the third quarter.",
    ],
    "leader": [
        "Brook had a [team|game]-high 30 points.",
        "[Stone|Brook] led all scorers.",
        "The Hawks were led by [Brook|Marsh].",
        "Marsh led the team in [rebounding|scoring].",
        "[Reed|Marsh] led the bench.",
        "[Reed|Marsh] was second on the team.",
    ],
    "double": ["Brook had a [double|triple]-double.", "[Stone|Frost] posted a triple-double."],
    "role": ["[Reed|Marsh] came off the bench.", "[Marsh|Reed] drew the start."],
    "count": [
        "[Four|Five] Hawks scored in double figures.",
        "Stone and Frost did well. Gus Penn was the only other [starter|player] in double figures.",
    ],
    "team": ["Frost had 20 points for the [Magic|Hawks].", "[Atlanta|Orlando] guard Max Reed had 24 points."],
    "lead": [
        "The Hawks led [81-73|83-73] in the third quarter.",
    ],
    "comparison": ["The Hawks shot [over|under] 50 percent.", "[Wren|Lark] scored in double figures."],
}
UNKNOWABLE = [
    "Brook scored 12 points in the fourth quarter.",
    "The Hawks scored 60 points in the paint.",
    "The Hawks went on a 12-2 run.",
    "The Hawks will try for a fifth straight win on Friday.",
    "Next, the Magic host the Bulls.",
    "The Hawks have won four straight against the Magic.",
    "The Hawks are 5-1 at home.",
    "Marsh is averaging 22 points over his last three games.",
    "Brook is averaging 20 points over his last 15 games.",
    "It was a season-high for Brook.",
    "They played at the Riverside Arena.",
    "Frost fell short of a third straight double-double.",
    "They have won four straight.",
    "The Hawks are flying after four straight wins.",
    "The Bulls have won four straight.",
]


def check(text, history=HISTORY):
    return Checker(GAME, history).check(text)


@pytest.mark.parametrize("form", [str, lambda text: " ".join(tokenise(text))], ids=["plain", "tokenised"])
@pytest.mark.parametrize("kind", PAIRS)
def test_a_true_sentence_passes_and_one_change_makes_it_false(kind, form):
    for pair in PAIRS[kind]:
        right, wrong = (form(re.sub(r"\[(.*)\|(.*)]", side, pair)) for side in (r"\1", r"\2"))
        claims = [claim for claim in check(right) if claim.record != "PERSON"]
        assert {claim.verdict for claim in claims} == {"true"}, (right, claims)
        assert kind in {claim.kind for claim in claims}, right
        assert (kind, "false") in {
            (each.kind, each.verdict) for claim in check(wrong) for each in (claim, *claim.follows)
        }, wrong


@pytest.mark.parametrize("text", UNKNOWABLE)
def test_what_the_records_do_not_cover_is_unknown(text):
    assert {claim.verdict for claim in check(text)} == {"unknown"}


def test_a_gap_in_the_history_gives_unknown_unless_a_known_result_settles_it():
    def verdict(text):
        (claim,) = check(text, History([GAME]))
        return claim.verdict

    assert verdict("The Hawks have won four straight.") == "unknown"
    assert verdict("The Hawks have won six of their last eight.") == "unknown"
    assert verdict("Brook has scored 20 or more in three straight games.") == "unknown"
    assert verdict("The Magic have won four straight.") == "false"


def test_a_player_average_needs_every_box_score_in_its_span():
    missing = next(game for game in reversed(EARLIER) if "Hawks" in (game.home.name, game.vis.name))
    history = History([*(game for game in EARLIER if game is not missing), GAME])
    (claim,) = check("Brook is averaging 26 points over his last three games.", history)
    assert (claim.verdict, claim.past) == ("unknown", True)


def test_a_verdict_on_results_with_gaps_holds_however_they_are_filled():
    for known, length in product(map("".join, product("WL?", repeat=4)), range(1, 5)):
        filled = ["".join(each) for each in product(*(letter.replace("?", "WL") for letter in known + "?"))]
        streaks = {len(each) - len(each.lstrip("W")) == length for each in filled}
        forms = {each[:4].count("W") == length for each in filled}
        results = Results(known, complete=False)
        assert results.streak("W", length, at_least=False)[0] in (
            None,
            *(streaks if len(streaks) == 1 else ()),
        )
        assert results.form("W", length, 4)[0] == (None if "?" in known else forms.pop())


@pytest.mark.parametrize(
    "name", ["山田 太郎", "Piet van der Berg", "D'Arcy O’Neil", "Will May", "Orlando Hawk"]
)
def test_an_awkward_name_is_found(name):
    star, *others = GAME.home.players
    game = replace(GAME, home=replace(GAME.home, players=(replace(star, name=name), *others)))
    claims = Checker(game).check(f"{name} had 30 points. Then {name} had 12 assists.")
    assert [(claim.entity, claim.verdict) for claim in claims] == [(name, "true"), (name, "false")]


def test_figures_that_fit_someone_else_put_the_blame_on_the_name():
    claims = check("Frost had 22 points and 12 rebounds, while Stone had 34 points and 11 assists.")
    assert [(claim.text, claim.belongs_to) for claim in claims] == [
        ("Frost had 22 points", "J.J. Marsh"),
        ("34 points", ""),
        ("11 assists", ""),
    ]
    assert {claim.verdict for claim in claims} == {"false"}


def test_a_claim_has_its_place_record_and_evidence():
    text = "Well. Ada  Brook’s 31 points were enough."
    (claim,) = check(text)
    assert text[claim.start : claim.end] == claim.text == "31 points"
    assert [tokenise(text)[position] for position in claim.numbers] == ["31"]
    assert (claim.entity, claim.record, claim.value, claim.actual) == ("Ada Brook", "PTS", 31, 30)
    assert evidence(claim, "en") == "Ada Brook, points: 30"


def test_a_sentence_is_read_in_the_context_given_and_reports_the_rest():
    checker = Checker(GAME, HISTORY)
    sentence = tokenise("He had 22 points and ate 3 pies.")
    for name, verdict in (("Marsh", "true"), ("Brook", "false")):
        reading = checker.read(sentence, checker.read([name, "starred", "."], Context()).context)
        assert [claim.verdict for claim in reading.claims] == [verdict]
        assert [" ".join(sentence)[start:end] for start, end in reading.unchecked] == ["ate 3 pies"]


@pytest.fixture(scope="module")
def league():
    games = fictional_league(rounds=12).games
    return games[-30:], History(games)


def test_the_leagues_true_digests_pass_whole_and_by_the_sentence(league):
    games, history = league
    for game in games:
        checker, context, claims = Checker(game, history), Context(), []
        for sentence in split_tokens(game.summary):
            reading = checker.read(sentence, context)
            assert reading.cleared, sentence
            context, claims = reading.context, claims + reading.claims
        assert {claim.verdict for claim in claims} == {"true"}
        whole = checker.check(readable(" ".join(game.summary)))
        assert [claim[:6] for claim in whole] == [claim[:6] for claim in claims]


def test_any_changed_number_in_a_league_digest_is_caught(league):
    games, history = league
    changed = 0
    for game in games[:12]:
        checker = Checker(game, history)
        for sentence in split_tokens(game.summary):
            for position, token in enumerate(sentence):
                with suppress(ValueError):
                    wrong = [
                        *sentence[:position],
                        str(int(SPELLINGS.get(token, token)) + 17),
                        *sentence[position + 1 :],
                    ]
                    assert {claim.verdict for claim in checker.read(wrong, Context()).claims} != {"true"}, (
                        wrong
                    )
                    changed += 1
    assert changed > 200


WORDS = sorted({word for pairs in PAIRS.values() for pair in pairs for word in re.split(r"[\s\[|\]]", pair)})


@given(
    st.lists(
        st.lists(st.sampled_from([*WORDS, "0", "9" * 5000]) | st.text(max_size=4), max_size=25), max_size=8
    )
)
def test_any_text_gives_claims_that_lie_in_it_and_can_be_explained(sentences):
    text = ". ".join(map(" ".join, sentences))
    sheet = ClaimSheet(GAME, HISTORY)
    for claim in check(text):
        assert claim.text == text[claim.start : claim.end] != ""
        assert evidence(claim, "en") != evidence(claim, "ja")
        assert all(sheet.tables[cell.table].rows[cell.row][cell.column] for cell in sheet.evidence(claim))
