"""The Task 1b interface, and two classifiers that learn nothing themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from scisumm.corpus.model import FACETS, Labels, Span, Topic
from scisumm.fitting import fitted


@dataclass(frozen=True)
class Example:
    """A citance with a span, annotated or predicted."""

    topic: Topic
    citance: int
    sids: tuple[int, ...]

    @property
    def text(self) -> str:
        return self.topic.paper.text(self.sids)


@dataclass
class FacetClassifier:
    """Subclass it, and write `decide`; write `learn` too if there is anything to learn."""

    @property
    def learns(self) -> bool:
        """Does it need training data?"""
        kind = type(self)
        return kind.learn is not FacetClassifier.learn or kind.fit is not FacetClassifier.fit

    def learn(self, examples: list[Example], facets: list[tuple[str, ...]]) -> None:
        return None

    def decide(self, examples: list[Example]) -> np.ndarray:
        """A boolean array of shape (examples, `FACETS`): true where the example has the facet."""
        raise NotImplementedError

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        labels = [(t, label) for t in topics for label in gold[t.id].annotations if label.facets]
        examples = [Example(topic, label.citance, label.sids) for topic, label in labels]
        self.learn(examples, [label.facets for _, label in labels])
        return self

    def predict(self, topic: Topic, spans: Sequence[Span]) -> tuple[tuple[str, ...], ...]:
        decisions = self.decide([Example(topic, i, span.sids) for i, span in enumerate(spans)])
        return tuple(tuple(FACETS[i] for i in np.flatnonzero(row)) for row in decisions)


def indicator(facets: Sequence[tuple[str, ...]]) -> np.ndarray:
    return np.array([[facet in given for facet in FACETS] for given in facets])


@dataclass
class AlwaysMethod(FacetClassifier):
    def decide(self, examples: list[Example]) -> np.ndarray:
        return indicator([("method",)] * len(examples))


@dataclass
class PerFacet(FacetClassifier):
    """Mannheim's "Hybrid": each facet is decided by a classifier of its own."""

    choice: Mapping[str, FacetClassifier]
    fitted_: list[FacetClassifier] = field(init=False, repr=False, compare=False)

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        self.fitted_ = [fitted(self.choice[facet], topics, gold) for facet in FACETS]
        return self

    def decide(self, examples: list[Example]) -> np.ndarray:
        return np.column_stack([one.decide(examples)[:, i] for i, one in enumerate(self.fitted_)])
