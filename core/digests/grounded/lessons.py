"""What `grounded` is trained on: the supported part of each reference, and the records for it."""

import random

from ..data.games import Player
from ..model.mentions import Mentions, read_sentences
from ..model.records import Record, side_of, todays_label
from ..model.vocabulary import Lesson
from .facts import OPPONENTS, Sheet, Subject
from .grammar import DONE, Sentence
from .phrasebook import GRAMMAR, Topic
from .plan import Step, plan
from .salvage import salvage

GENERATED_SHARE = 0.3  # of the planned sentences, other than players' lines, that a reference lacks


def records_of(sheet: Sheet) -> list[Record]:
    """Each subject's name and facts. The model knows subjects by their slots, so anyone can fill one."""
    return [record for subject in sheet.subjects for record in _own_records(subject, sheet)]


def name_type(subject: Subject) -> str:
    return "PLAYER_NAME" if isinstance(subject.owner, Player) else "TEAM-NAME"


def _own_records(subject: Subject, sheet: Sheet) -> list[Record]:
    name, side = subject.owner.name, side_of(sheet.game, subject.team)
    return [Record(name, subject.slot, name_type(subject), subject.slot, side)] + [
        Record(name, subject.slot, fact, str(round(value)), side, fact in subject.past)
        for fact, value in subject.facts.items()
        if not fact.startswith(OPPONENTS)
    ]


def lesson_of(sheet: Sheet) -> Lesson:
    sentences = read_sentences(sheet.game)
    taught = _with_generated(list(salvage(sentences, sheet)), sheet)
    tokens = []
    for step, sentence in taught:
        tokens += [(str(step.topic), step.subject)] + [(phrase.text, who) for phrase, who in sentence.phrases]
    said = {(who.slot, fact) for _, each in taught for phrase, who in each.phrases for fact in phrase.facts}
    mentions, records = Mentions.of(sentences), records_of(sheet)
    numeric = {
        (subject.slot, stat)
        for subject in sheet.subjects
        for stat in (name_type(subject), *subject.owner.stats)
    }
    labels = [
        todays_label(record, mentions)
        if (record.entity, record.type) in numeric
        else int((record.entity, record.type) in said)
        for record in records
    ]
    return Lesson(records, labels, [token for token, _ in tokens], [subject.slot for _, subject in tokens])


def _with_generated(found: list[tuple[Step, Sentence]], sheet: Sheet) -> list[tuple[Step, Sentence]]:
    """Add sentences drawn from the grammar for topics that references seldom state in its words."""
    rng = random.Random(sheet.game.key)
    taught = list(found)
    place = 0
    for step in plan(sheet, lambda _subject, _kind: False):
        steps = [its_step for its_step, _ in taught]
        if step in steps:
            place = steps.index(step) + 1
            continue
        wanted = step.topic not in (Topic.STAR, Topic.PLAYER) and rng.random() < GENERATED_SHARE
        if wanted and (sentence := _random_sentence(step, rng)):
            taught.insert(place, (step, sentence))
            place += 1
    return taught


def _random_sentence(step: Step, rng: random.Random) -> Sentence | None:
    sentence = step.opening()
    while sentence.state != DONE:
        options = GRAMMAR.options(sentence)
        if not options:
            return None
        sentence = sentence.plus(rng.choice(options))
    return sentence
