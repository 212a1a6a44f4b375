import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.digests.past.classifier import label_probabilities
from core.digests.past.score import LabelledSentence, PastScore
from core.errors import PressboxError

LABELLED = [
    LabelledSentence("They won five straight, straight away.", True),
    LabelledSentence("They lost three straight .", True),
    LabelledSentence("They won by five.", False),
    LabelledSentence("He had five points.", False),
    LabelledSentence("He had nine points.", False),
]
words = st.lists(st.sampled_from("abcde"), min_size=1, max_size=6)


def test_a_word_counts_each_time_and_sets_are_sized_in_sentences():
    weights = PastScore.fit(LABELLED).weights
    assert weights["straight"] == 3 / 2
    assert weights["five"] == pytest.approx(1 / 2 - 2 / 3)
    assert weights["."] == 0


@given(st.lists(words, min_size=1), st.lists(words, min_size=1), words)
def test_a_score_is_the_sum_of_the_papers_formula(past, other, text):
    labelled = [
        LabelledSentence(" ".join(s), kind) for kind, group in ((True, past), (False, other)) for s in group
    ]
    expected = sum(
        sum(s.count(v) for s in past) / len(past) - sum(s.count(v) for s in other) / len(other) for v in text
    )
    assert PastScore.fit(labelled).score(" ".join([*text, "unseen"])) == pytest.approx(expected, abs=1e-9)


def test_the_strongest_words_come_from_both_ends():
    assert [word for word, _ in PastScore.fit(LABELLED).strongest(1)] == ["straight", "points"]


def test_one_kind_of_label_is_not_enough():
    with pytest.raises(PressboxError, match="at least one"):
        PastScore.fit(LABELLED[:2])


def test_the_classifier_follows_its_labels():
    labelled = [(each.text, "past" if each.past else "none") for each in LABELLED]
    streak, line = label_probabilities(labelled, ["They won nine straight.", "He had three points."])
    assert streak["past"] > 0.5 > line["past"]
