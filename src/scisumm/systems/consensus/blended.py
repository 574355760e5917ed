"""An idea that was tried and left out: Consensus's ranker, blended with boosted trees."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from scisumm.corpus.model import Labels, Topic
from scisumm.spans.ranker import cited_table
from scisumm.systems.consensus.ranker import ListwiseRanker, calibration


@dataclass
class BlendedRanker(ListwiseRanker):
    """The linear model, averaged with boosted trees on the same features."""

    trees: int = 100
    model_: Any = field(init=False, repr=False, compare=False)

    def _boost(self, topics: Sequence[Topic], gold: Labels) -> Any:
        from sklearn.ensemble import HistGradientBoostingClassifier

        rows = np.concatenate([self.table(topic) for topic in topics])
        cited = np.concatenate([cited_table(topic, gold[topic.id]).ravel() for topic in topics])
        return HistGradientBoostingClassifier(
            learning_rate=0.07,
            max_iter=self.trees,
            max_leaf_nodes=8,
            min_samples_leaf=100,
            l2_regularization=10,
            early_stopping=False,
            random_state=0,
        ).fit(rows, cited)

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        super().fit(topics, gold)
        # The blend needs a calibration of its own. Trees are too sure of their training papers,
        # so each third of the papers is scored by trees that learnt from the rest.
        logits: list[np.ndarray] = []
        cited: list[np.ndarray] = []
        for third in range(min(3, len(topics))):
            rest = [topic for i, topic in enumerate(topics) if i % 3 != third]
            self.model_ = self._boost(rest or topics, gold)
            for topic in topics[third::3]:
                table = cited_table(topic, gold[topic.id])
                logits.extend(self.logits(topic)[table.any(axis=1)])
                cited.extend(table[table.any(axis=1)])
        self.calibration_ = calibration(logits, cited)
        self.model_ = self._boost(topics, gold)
        return self

    def logits(self, topic: Topic) -> np.ndarray:
        linear = super().logits(topic)
        return (linear + self.model_.decision_function(self.table(topic)).reshape(linear.shape)) / 2
