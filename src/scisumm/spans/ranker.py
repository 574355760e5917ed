"""The Task 1a interface."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

import numpy as np

from scisumm.corpus.model import Gold, Labels, Span, Topic
from scisumm.spans.selection import Selection, TopK


@dataclass
class Ranker:
    """Subclass it, and write `scores`; write `fit` too if there is anything to learn."""

    selection: Selection = field(default=TopK(2), kw_only=True)
    task: ClassVar[str] = "task1a"
    slow: ClassVar[bool] = False  # does scoring repay a worker process?

    @property
    def learns(self) -> bool:
        """Does it need training data?"""
        return type(self).fit is not Ranker.fit

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        return self

    def scores(self, topic: Topic) -> np.ndarray:
        """Scores of shape (citances, sentences); higher is better.

        Ensembles return (citances, models, sentences).
        """
        raise NotImplementedError

    def select(self, scores: np.ndarray, topic: Topic) -> tuple[Span, ...]:
        scores = np.asarray(scores, float)
        expected = len(topic.citances), len(topic.paper.sentences)
        if scores.ndim < 2 or (scores.shape[0], scores.shape[-1]) != expected:
            raise ValueError(
                f"{type(self).__name__}.scores gave shape {scores.shape} for {topic.id}. "
                f"It needs a row per citance and a column per sentence: {expected}."
            )
        return tuple(self.selection.select(row, topic.paper) for row in scores)

    def predict(self, topic: Topic) -> tuple[Span, ...]:
        return self.select(self.scores(topic), topic)


def cited_table(topic: Topic, gold: Gold) -> np.ndarray:
    """An array of shape (citances, sentences): 1 where an annotator chose the sentence."""
    cited = np.zeros((len(topic.citances), len(topic.paper.sentences)))
    for label in gold.annotations:
        cited[label.citance, [topic.paper.index[sid] for sid in label.sids]] = 1
    return cited
