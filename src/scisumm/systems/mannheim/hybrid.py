"""Mannheim's "Hybrid": each facet is decided by the classifier that is best at it (section 4.3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from scisumm.corpus.model import FACETS, Facets, Labels, Span, Topic
from scisumm.corpus.splits import Split
from scisumm.facets.classifier import FacetClassifier
from scisumm.fitting import fitted
from scisumm.scoring.facets import facet_f1


def best_per_facet(held_out: Mapping[str, Facets], split: Split) -> dict[str, str]:
    """The name of each facet's best classifier, by their held-out answers. Ties go to the first."""
    f1 = {name: facet_f1(facets, split) for name, facets in held_out.items()}
    return {facet: max(f1, key=lambda name: f1[name][i]) for i, facet in enumerate(FACETS)}


@dataclass
class Hybrid(FacetClassifier):
    choice: Mapping[str, FacetClassifier]  # by facet

    fitted_: dict[str, FacetClassifier] = field(init=False, repr=False, compare=False)

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        self.fitted_ = {facet: fitted(self.choice[facet], topics, gold) for facet in FACETS}
        return self

    def predict(self, topic: Topic, spans: Sequence[Span]) -> tuple[tuple[str, ...], ...]:
        given = {facet: one.predict(topic, spans) for facet, one in self.fitted_.items()}
        return tuple(tuple(f for f in FACETS if f in given[f][i]) for i in range(len(spans)))
