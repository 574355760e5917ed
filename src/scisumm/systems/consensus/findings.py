"""Does a text report a finding, or a procedure? Papers' headings teach that without any label."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from scisumm.corpus.model import Paper
from scisumm.text.terms import plain_words

_RESULTS = re.compile(r"(?i)\b(results?|findings)\b")
_METHODS = re.compile(r"(?i)(?<![a-z])(methods?|methodology|materials|procedures)\b")
_DISCUSSION = re.compile(r"(?i)discussion")
_BACK_MATTER = re.compile(r"(?i)supplement|supporting")
_VOCABULARY = 800
_FEWEST_PAPERS = 5  # that use a word; a rarer one tells their topic, and no way of reporting


def heading_facet(heading: str) -> str | None:
    """The facet that a heading names, if it names just one of method and result."""
    results, methods = _RESULTS.search(heading), _METHODS.search(heading)
    if bool(results) == bool(methods) or _BACK_MATTER.search(heading):
        return None
    return "result" if results else "method"


def _words(text: str) -> list[str]:
    """Not stemmed, and with stop words: "were" and "than" are good cues."""
    return list(dict.fromkeys(re.sub(r"\d+", "0", word) for word in plain_words(text)))


def headed_sentences(paper: Paper) -> list[tuple[str, bool]]:
    """Sentences with their heading's verdict: results and discussion are findings, methods not."""
    return [
        (sentence.text, heading_facet(sentence.section) != "method")
        for sentence in paper.sentences
        if (heading_facet(sentence.section) or _DISCUSSION.search(sentence.section))
        and len(sentence.text.split()) > 7
    ]


def learn_findings(papers: Sequence[Paper]) -> dict[str, float]:
    """Each word's weight towards a finding. Empty unless the papers have both kinds of heading."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    headed = [headed_sentences(paper) for paper in papers]
    users = Counter(word for own in headed for word in _words(" ".join(t for t, _ in own)))
    vocabulary = sorted(w for w, n in users.most_common(_VOCABULARY) if n >= _FEWEST_PAPERS)
    is_finding = [label for own in headed for _, label in own]
    if not vocabulary or len(set(is_finding)) < 2:
        return {}
    counter = CountVectorizer(analyzer=_words, vocabulary=vocabulary)
    # Without an intercept, a text of unknown words leans neither way.
    model = LogisticRegression(
        C=0.3, class_weight="balanced", fit_intercept=False, solver="newton-cholesky", tol=1e-8
    )
    model.fit(counter.transform(text for own in headed for text, _ in own), is_finding)
    return dict(zip(vocabulary, model.coef_[0].round(3).tolist(), strict=True))


def finding_logits(texts: Sequence[str], weights: Mapping[str, float]) -> np.ndarray:
    """A score for each text: above 0 if it reads like a finding, and not like a procedure."""
    return np.array([sum(weights.get(word, 0) for word in _words(text)) for text in texts], float)
