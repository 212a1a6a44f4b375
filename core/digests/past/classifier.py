"""A classifier that suggests a sentence's label. It never makes one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..text import tokenise


def label_probabilities(
    labelled: Sequence[tuple[str, str]], texts: Sequence[str]
) -> list[Mapping[str, float]]:
    """Fit logistic regression on the tf-idf of words and word pairs, and apply it to `texts`.

    `labelled` pairs a sentence with its label, and has two labels or more.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from threadpoolctl import threadpool_limits

    model = make_pipeline(
        TfidfVectorizer(
            tokenizer=_words, token_pattern=None, lowercase=False, ngram_range=(1, 2), sublinear_tf=True
        ),
        LogisticRegression(C=10, class_weight="balanced", max_iter=1000),
    )
    with threadpool_limits(1):  # The problem is so small that more threads only wait for each other.
        model.fit(*zip(*labelled, strict=True))
    labels = model.classes_.tolist()
    return [dict(zip(labels, chances, strict=True)) for chances in model.predict_proba(texts).tolist()]


def _words(text: str) -> list[str]:
    """Which number a sentence holds says little, so all numbers are one word."""
    return ["0" if word.isdecimal() else word.lower() for word in tokenise(text)]
