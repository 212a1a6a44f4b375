"""A classifier that suggests whether a sentence is about the past. It never makes a label."""

from __future__ import annotations

from collections.abc import Sequence

from .past_score import LabelledSentence, require_both_kinds
from .text import tokenise


def past_probabilities(labelled: Sequence[LabelledSentence], texts: Sequence[str]) -> list[float]:
    """Fit logistic regression on the tf-idf of words and word pairs, and apply it to `texts`."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    require_both_kinds(labelled)
    if not texts:
        return []
    model = make_pipeline(
        TfidfVectorizer(
            tokenizer=_words, token_pattern=None, lowercase=False, ngram_range=(1, 2), sublinear_tf=True
        ),
        LogisticRegression(C=10, class_weight="balanced", max_iter=1000),
    )
    model.fit([sentence.text for sentence in labelled], [sentence.past for sentence in labelled])
    return [float(chance) for chance in model.predict_proba(texts)[:, 1]]


def _words(text: str) -> list[str]:
    """Which number a sentence holds says little, so all numbers are one word."""
    return ["0" if word.isdecimal() else word.lower() for word in tokenise(text)]
