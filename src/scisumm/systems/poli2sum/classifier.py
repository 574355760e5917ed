"""Poli2Sum's facet classifier, which looks only at where the top-ranked sentence stands."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from scisumm.corpus.sections import SECTION_KINDS, section_kind
from scisumm.facets.classifier import Example, FacetClassifier, indicator
from scisumm.features.position import sentence_positions


def placement(examples: list[Example]) -> np.ndarray:
    """Relative position, section number (0 where there is none), and the seven section classes."""
    rows = []
    for example in examples:
        paper, sid = example.topic.paper, example.sids[0]
        sentence, position = paper.sentence(sid), sentence_positions(paper)[paper.index[sid]]
        classes = [section_kind(sentence.section) == kind for kind in SECTION_KINDS]
        rows.append([position, sentence.section_number or 0, *classes])
    return np.array(rows, float)


@dataclass
class BoostedClassifier(FacetClassifier):
    """Gradient boosting that gives each span one facet. It trains on each annotation's first."""

    trees: int = 100
    seed: int = 0
    model_: Any = field(init=False, repr=False, compare=False)

    def learn(self, examples: list[Example], facets: list[tuple[str, ...]]) -> None:
        from sklearn.dummy import DummyClassifier
        from sklearn.ensemble import GradientBoostingClassifier

        first = [given[0] for given in facets]
        model = GradientBoostingClassifier(n_estimators=self.trees, random_state=self.seed)
        self.model_ = model if len(set(first)) > 1 else DummyClassifier()
        self.model_.fit(placement(examples), first)

    def decide(self, examples: list[Example]) -> np.ndarray:
        return indicator([(facet,) for facet in self.model_.predict(placement(examples))])
