"""What the selection layers are trained on: each subject's records, and which of them the reference mentions."""

from ..data.games import Player
from ..model.mentions import Mentions, read_sentences
from ..model.records import Record, side_of, todays_label
from ..model.vocabulary import Lesson
from .facts import GameFacts, Subject


def records_of(facts: GameFacts) -> list[Record]:
    """Each subject's name and facts. The network knows subjects by their slots, so anyone can fill one."""
    return [record for subject in facts.subjects for record in _own_records(subject, facts)]


def lesson_of(facts: GameFacts) -> Lesson:
    """A flag is no figure, so it is never mentioned."""
    mentions, records = Mentions.of(read_sentences(facts.game)), records_of(facts)
    figures = {
        (subject.slot, kind)
        for subject in facts.subjects
        for kind in (_name_type(subject), *subject.owner.stats, *subject.past)
    }
    labels = [
        (record.entity, record.type) in figures and todays_label(record, mentions) for record in records
    ]
    return Lesson(records, list(map(int, labels)))


def _name_type(subject: Subject) -> str:
    return "PLAYER_NAME" if isinstance(subject.owner, Player) else "TEAM-NAME"


def _own_records(subject: Subject, facts: GameFacts) -> list[Record]:
    name, side = subject.owner.name, side_of(facts.game, subject.team)
    return [Record(name, subject.slot, _name_type(subject), subject.slot, side)] + [
        Record(name, subject.slot, fact, str(round(value)), side, fact in subject.past)
        for fact, value in subject.facts.items()
    ]
