"""Mannheim's five binary SVMs, and the hand-crafted features that its CNN can share."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import scipy

from scisumm.facets.classifier import Example, FacetClassifier, indicator
from scisumm.features.position import section_positions, sentence_positions
from scisumm.text.tokens import tokenise


def hand_crafted(examples: list[Example]) -> np.ndarray:
    """Four features of each span.

    The relative positions of its first sentence and of that sentence's section, whether it holds
    a digit, and whether it has more than one sentence.
    """
    rows = []
    for example in examples:
        paper = example.topic.paper
        index = paper.index[min(example.sids)]
        where = sentence_positions(paper)[index], section_positions(paper)[index]
        rows.append([*where, bool(re.search(r"\d", example.text)), len(example.sids) > 1])
    return np.array(rows, float)


@dataclass
class SvmClassifier(FacetClassifier):
    c: float = 1.0
    seed: int = 0
    balanced: bool = False  # weigh a facet's yes and no examples equally, however rare it is
    tfidf_: Any = field(init=False, repr=False, compare=False)
    weights_: np.ndarray = field(init=False, repr=False, compare=False)

    def _features(self, examples: list[Example]) -> "scipy.sparse.csr_matrix":
        words = self.tfidf_.transform([example.text for example in examples])
        return scipy.sparse.hstack([words, hand_crafted(examples)], format="csr")

    def learn(self, examples: list[Example], facets: list[tuple[str, ...]]) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self.tfidf_ = TfidfVectorizer(analyzer=tokenise).fit([e.text for e in examples])
        features = self._features(examples)
        self.weights_ = np.array([self._separate(features, y) for y in indicator(facets).T])

    def _separate(self, features: "scipy.sparse.csr_matrix", has_facet: np.ndarray) -> np.ndarray:
        """Weights, then the intercept. A facet that all or none have needs the intercept alone."""
        from sklearn.svm import LinearSVC

        if has_facet.all() or not has_facet.any():
            return np.append(np.zeros(features.shape[1]), 1 if has_facet.all() else -1)
        weights = "balanced" if self.balanced else None
        svm = LinearSVC(C=self.c, class_weight=weights, max_iter=20_000, random_state=self.seed)
        svm.fit(features, has_facet)
        return np.append(svm.coef_[0], svm.intercept_)

    def margins(self, examples: list[Example]) -> np.ndarray:
        """Scores of shape (examples, facets). Above 0, the example has the facet."""
        return self._features(examples) @ self.weights_[:, :-1].T + self.weights_[:, -1]

    def decide(self, examples: list[Example]) -> np.ndarray:
        return self.margins(examples) > 0
