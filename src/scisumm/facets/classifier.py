"""The Task 1b interface, and its baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from scisumm.corpus.model import FACETS, Labels, Span, Topic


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

    task: ClassVar[str] = "task1b"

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
        """Each citance's facets. An empty span states nothing, and so has none."""
        examples = [Example(topic, i, span.sids) for i, span in enumerate(spans) if span.sids]
        decisions = np.asarray(self.decide(examples) if examples else [], float)
        if len(decisions) != len(examples) or np.isnan(decisions).any():
            raise ValueError(f"decide must give a row of booleans for each example of {topic.id}")
        facets = (tuple(FACETS[i] for i in np.flatnonzero(row)) for row in decisions)
        return tuple(next(facets) if span.sids else () for span in spans)


def indicator(facets: Sequence[tuple[str, ...]]) -> np.ndarray:
    return np.array([[facet in given for facet in FACETS] for given in facets])


@dataclass
class AlwaysMethod(FacetClassifier):
    def decide(self, examples: list[Example]) -> np.ndarray:
        return indicator([("method",)] * len(examples))
