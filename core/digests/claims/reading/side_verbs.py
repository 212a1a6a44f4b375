"""The sides of a contest that a verb or a comparison names: "beat", "trailed", "more rebounds than"."""

from ..statements import Party
from ..syntax.scope import denial, is_passive
from ..syntax.terms import NOTHING, Term, any_of, first
from .sides import RIVAL_LINKS, Sides, named_after_for, rival_after, team_or_unit, team_rival

# What may follow "won" or "fell" where they are about the game.
_AFTER_RESULT = any_of(
    """of $ , ; : ( ) and CONJ as to by at in on for against over with without behind despite after before it NUM ORD DAY
    VENUE PERIOD BREAK OVERTIME MEASURE STAT ZONE SHOOTING BATTLE GAME DECISION ALWAYS EVERY PART MARGIN RESULT"""
)
_AFTER_FALLING = "NP/OVERTIME/DAY/NUM/OWN/GAME/DECISION/V"  # not "fell to the floor"
_BEFORE_STANDING = any_of("$ , CONJ AUX NOT GET START VERB NP PERIOD BREAK AHEAD")
_CONTESTS = "PERIOD/MEASURE/GAME/it/EVERY/BATTLE"


def won(head: Term) -> Sides | None:
    """As in "won", "fell to the Hawks" and "came up short"."""
    subject = head.subject
    rival = team_rival(
        head, f"{RIVAL_LINKS}/for" if head.lemma.startswith(("no ", "have no", "find no")) else RIVAL_LINKS
    )
    if not _is_about_the_game(head):
        return None
    if is_passive(head) and head.followed_by("by NP"):  # "The third quarter was won by the Hawks"
        return Sides(head, head.next.next.party.team, head.sign, head.next.next)
    if subject.tag == "NP" and subject.is_people and not rival:
        duel = rival_after(head)
        if duel.is_people and head.clause.find("BATTLE"):
            return Sides(head, subject.party, head.sign, subject, duel)
        literal = head.says(
            "escape", "survive", "fall", "go down", "hold on", "hang on", "collapse", "fall short"
        )
        if literal or head.next.next.is_people or head.followed_by("BATTLE/MEASURE/STAT/GAME/OWN"):
            return None
    if not subject.party.side and (owner := named_after_for(head)):
        return Sides(head, owner.party.team, head.sign, owner)
    return Sides(head, team_or_unit(subject), head.sign, subject, rival)


def _is_about_the_game(head: Term) -> bool:
    """Not so in "lost their composure" or "fell to the floor", nor in a later sentence's present tense."""
    after = head.next
    if head.clause.form == "present" and not head.clause.opens_digest:
        return False
    if head.says("fall", "go down") and after.is_a("in/on/to/for"):
        return after.followed_by(_AFTER_FALLING)
    if after.tag == "OWN":
        return head.lemma.endswith(" for") or after.followed_by("GAME/ORD/BATTLE/COMEBACK")
    if after.tag == "COMEBACK":
        return head.says("survive")
    if head.says("roll", "cruise", "coast", "miss out"):
        return after.is_a("$/,/NUM/by/against")
    if after.tag == "NP" and head.lemma.endswith((" to", " against", " of")):
        return not after.is_people
    return after.is_a(_AFTER_RESULT) or after.value == "bench" or after.form not in ("", "present")


def beat(head: Term) -> Sides | None:
    """As in "beat the Magic", "were beaten" and "edged the third quarter"."""
    subject, target = head.subject, head.next
    if is_passive(head):
        literal = head.says("stop", "drop", "handle", "silence", "stifle") and not head.followed_by("by")
        return (
            Sides(head, subject.party, -1, subject, team_rival(head))
            if subject.is_team and not literal
            else None
        )
    if target.is_a("PERIOD/MEASURE/it") or head.followed_by("STAT BATTLE"):
        return Sides(head, subject.party, 1, subject) if subject.is_team else None
    if target.value == "P" and target.followed_by("and NP"):
        target = target.next.next  # "beat Stone and the Magic"
    if target.tag != "NP" or target.is_people or target.party.unit in ("bench", "starters", "rest"):
        return None
    is_rank = head.says("top") and subject.is_people and target.party == subject.party.team
    is_record = (
        target.followed_by("to/for NUM") and not target.next.next.article
    )  # "dropped the Magic to 6-5"
    is_defence = head.says("stop", "handle") and denial(head) and target.followed_by("from/MEASURE")
    return None if is_rank or is_record or is_defence else Sides(head, subject.party.team, 1, subject, target)


def bettered(head: Term) -> Sides | None:
    """As in "outscored", "dominated the glass" and "took the third quarter"."""
    subject, rival, passive = head.subject, rival_after(head), is_passive(head)
    if head.tag == "TAKE" and (
        passive or not (head.followed_by(_CONTESTS) or head.followed_by("STAT BATTLE"))
    ):
        return None
    if subject.is_people and not (rival and head.value[1:]):
        return None
    return Sides(head, subject.party, -head.sign if passive else head.sign, subject, rival)


def lifted(head: Term) -> Sides | None:
    """As in "lifted the Hawks over the Magic"."""
    if not head.followed_by("NP over/past/by NP") or head.subject.is_team:
        return None
    team, _, rival, *_ = head.onwards()
    return None if rival.is_people else Sides(head, team.party.team, 1, team, rival)


def over(head: Term) -> Sides | None:
    """As in "It was the Hawks over the Magic" and "rode a big quarter past the Magic"."""
    team = head.subject if head.tag == "past" and head.previous.value != "T" else head.previous
    if not team.value == head.next.value == "T" or head.clause.find("LIFT/LEAD/RESULT/EDGE/ROUT/FAVOR/BEAT"):
        return None
    return Sides(head, team.party, 1, team, head.next)


def led(head: Term) -> Sides | None:
    """As in "led by five" and "trailed". A player who leads a team has a rank, not a lead."""
    if sides := lifted(head) or _ranked(head):
        return sides
    if head.tag == "PACE" and not head.followed_by("in STAT/MEASURE"):
        return None
    by_someone = head.followed_by("by NP/OWN") or head.followed_by("by NUM STAT from/EACH/and/EFFORT")
    if by_someone or head.followed_by("to/?/OWN") or is_passive(head) or head.subject.is_people:
        return None
    return _standing(head, head.subject, head.sign)


def ahead(head: Term) -> Sides | None:
    """As in "were up five", "five points behind" and "put the Hawks ahead"."""
    if sides := _ranked(head):
        return sides
    is_particle = (
        head.says("up")
        and head.preceded_by("GET/VERB")
        and not head.previous.says("go", "get", "finish", "end", "stay")
    )
    if is_particle or head.followed_by("?/GAMES") or head.next.is_people:
        return None
    if head.tag == "behind":
        helped = head.followed_by("OWN/HIGH") or head.followed_by(
            "NUM STAT from/and/,/EFFORT"
        )  # "behind 30 points from"
        stands = not helped and (head.preceded_by("$/,/AUX/NOT/BREAK/NUM") or head.previous.value == "PTS")
        stands = (
            stands
            or head.followed_by("by NUM")
            or (head.followed_by("NUM - NUM") and not head.followed_by("NUM - NUM PERIOD/PART"))
        )
        stands = stands or (head.preceded_by("GET") and head.followed_by("at/BREAK/after/ENDING/,"))
        stands = stands and (not head.preceded_by("$/,/NUM") or bool(head.clause.find("BREAK")))
    elif head.says("in charge", "in control", "in command"):
        stands = bool(head.clause.find("BREAK"))
    else:
        measured = head.preceded_by("NUM/STAT") and not head.followed_by("NUM/OWN")
        stands = (
            measured or bool(head.form) or head.preceded_by(_BEFORE_STANDING) or head.previous.says("move")
        )
    name = head.previous if head.previous.tag == "NP" and head.previous.is_team else head.subject
    return (
        _standing(head, name, -1 if head.tag == "behind" else head.sign)
        if stands and not name.is_people
        else None
    )


def _standing(head: Term, name: Term, sign: int) -> Sides | None:
    return (
        None if name.tag == "OWN" else Sides(head, name.party, sign, name, rival_after(head, "over/against"))
    )


def _ranked(head: Term) -> Sides | None:
    """As in "Marsh finished behind Brook in scoring"."""
    by_a_margin = head.preceded_by("NUM STAT") and (not head.verb or head.verb.says("finish", "end"))
    if head.subject.is_people and head.next.is_people and (by_a_margin or head.followed_by("NP in/MEASURE")):
        return Sides(
            head, head.subject.party, -1 if head.tag == "behind" else head.sign, head.subject, head.next
        )
    return None


def short(head: Term) -> Sides | None:
    """As in "ended up five points short"."""
    lost = head.subject.is_team and head.previous.value == "PTS" and head.followed_by("$/,/against")
    return Sides(head, head.subject.party, -1, head.subject, rival_after(head, "against")) if lost else None


def spoiled(head: Term) -> Sides | None:
    """A team that spoils an opponent's night has won."""
    theirs = first(term for term in head.later() if term.party.team == head.subject.party.opponent)
    return Sides(head, head.subject.party, 1, head.subject) if head.subject.is_team and theirs else None


def tied(head: Term) -> Sides | None:
    """As in "the game was tied at halftime"."""
    if head.subject.is_people or head.followed_by("for/HIGH/OWN"):
        return None
    return Sides(head, Party(side="home"), 0, head.subject)


def coped(head: Term) -> Sides | None:
    """Only the denial says anything: "could not keep up with the Hawks", "could not save the Magic"."""
    subject, target = head.subject, head.next
    if not denial(head):
        return None
    if head.tag == "SAVE":
        return Sides(head, target.party, 1, target) if target.is_team else None
    has_rival = target.is_team and (target.tag == "NP" or target.followed_by("SHOOTING/MEASURE/ZONE"))
    compares = head.lemma.startswith(("match", "keep", "compete", "hang"))
    if subject.is_people or head.clause.find("PART") or (head.clause.find("MEASURE/ZONE") and not compares):
        return None
    if not (has_rival or target.is_a("$/,/CONJ/as/and")):
        return None
    return Sides(head, subject.party.team, 1, subject, target if has_rival else NOTHING)


def enough(head: Term) -> Sides | None:
    """As in "33 points were not enough for the Magic"."""
    after, denied = head.next, denial(head)
    if not denied:
        head.used = after.tag == "to"  # "was enough to beat" leaves it to the next verb
        return None
    if after.is_a("?/STAT/of/from") or (
        after.tag == "to" and not after.followed_by("WIN/BEAT/LIFT/COPE/GET/SAVE/UNREAL")
    ):
        return None
    if after.is_a("for/against") and after.next.is_team:
        return Sides(
            head, after.next.party if after.tag == "for" else after.next.party.opponent, 1, after.next
        )
    if after.followed_by("SAVE/LIFT NP") and after.next.next.is_team:
        return Sides(head, after.next.next.party, 1, after.next.next, uses=(after.next,))
    goal = first([after.next], "WIN/BEAT") if after.tag == "to" else NOTHING
    return Sides(head, head.subject.party.team, 1, head.subject, uses=(goal,))


def compared(head: Term) -> Sides | None:
    """As in "more rebounds than", "shot better" and "were the better team"."""
    clause, subject, verb = head.clause, head.subject, head.verb
    than = first(head.later(), "than/as" if head.tag == "SAME" else "than")
    rival = head.next if head.says("as well as") else than.next
    if (than and not (rival.is_a("NP/OWN") and rival.party.side)) or head.preceded_by("REPEAT/TIMES/PART"):
        return None  # against something else, or "twice as many"
    if not rival and (subject.is_people or not _compares_teams(head)):
        return None
    sign = head.sign
    if head.tag == "SAME":  # "not as many as" denies having more too
        sign = 1 if denial(head) else 0
    concedes = verb.tag == "CONCEDE" or verb.says("force")
    uses = first([verb], "SHOOT/CONCEDE/HOLD/TAKE"), *(term for term in clause.terms if term.value == "team")
    return Sides(head, subject.party, -sign if concedes else sign, subject, rival, uses)


def _compares_teams(head: Term) -> bool:
    """Whether a comparison without "than" is with the other team."""
    if head.tag == "MOST":
        return head.followed_by("STAT $")
    if head.tag == "QUALITY":
        after_verb = head.preceded_by("STAT/SHOOT") or head.previous.value in ("REB", "AST")
        says_at_what = head.previous.value == "be" and head.clause.find("PERIOD/MEASURE/ZONE/STAT")
        return bool(head.article == "the" or after_verb or says_at_what or head.followed_by("ZONE/MEASURE"))
    return (
        head.followed_by("STAT/ZONE/SHOOTING") or head.verb.value == "TO"
    ) and 0 < head.index - head.verb.index <= 2
