"""An idea that was tried and left out: Consensus's ranker, blended with boosted trees."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from scisumm.corpus.model import Labels, Topic
from scisumm.spans.ranker import cited_table
from scisumm.systems.consensus.features import softmax
from scisumm.systems.consensus.ranker import ListwiseRanker, calibration

_TREES_SHARE = 0.3  # of the blend
# Trees learn from a sample of the uncited sentences: all from this probability on, and few below.
_ALWAYS_FROM, _RAREST = 0.025, 0.03


@dataclass
class BlendedRanker(ListwiseRanker):
    """The linear model, averaged with boosted trees on the same features."""

    trees: int = 150
    model_: Any = field(init=False, repr=False, compare=False)

    def _sample(self, topic: Topic, cited: np.ndarray) -> tuple[np.ndarray, ...]:
        """Some of the topic's rows, their labels, and the weights that undo the sampling."""
        chances = np.clip(softmax(super().logits(topic)) / _ALWAYS_FROM, _RAREST, 1)
        chances = (np.maximum(chances, cited) * cited.any(axis=1, keepdims=True)).ravel()
        kept = np.random.default_rng(0).random(len(chances)) < chances
        return self.table(topic)[kept], cited.ravel()[kept], 1 / chances[kept]

    def _boost(self, samples: Sequence[tuple[np.ndarray, ...]]) -> Any:
        from sklearn.ensemble import HistGradientBoostingClassifier

        rows, cited, weights = map(np.concatenate, zip(*samples, strict=True))
        return HistGradientBoostingClassifier(
            learning_rate=0.06,
            max_iter=self.trees,
            max_leaf_nodes=8,
            min_samples_leaf=40,
            l2_regularization=10,
            max_features=0.3,
            max_bins=63,
            early_stopping=False,
            random_state=0,
        ).fit(rows, cited, sample_weight=weights)

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        super().fit(topics, gold)
        tables = [cited_table(topic, gold[topic.id]) for topic in topics]
        samples = list(map(self._sample, topics, tables))
        # The blend needs a calibration of its own. Trees are too sure of their training papers,
        # so each half of the papers is scored by trees that learnt from the other.
        logits: list[np.ndarray] = []
        cited: list[np.ndarray] = []
        distances: list[float] = []
        for half in range(min(2, len(topics))):
            self.model_ = self._boost(samples[1 - half :: 2] or samples)
            for topic, table in zip(topics[half::2], tables[half::2], strict=True):
                judged = table.any(axis=1)
                logits.extend(self.logits(topic)[judged])
                cited.extend(table[judged])
                distances += [self.distance(topic)] * judged.sum()
        self.calibration_ = calibration(logits, cited, np.array(distances))
        self.model_ = self._boost(samples)
        return self

    def logits(self, topic: Topic) -> np.ndarray:
        linear = super().logits(topic)
        boosted = self.model_.decision_function(self.table(topic)).reshape(linear.shape)
        return (1 - _TREES_SHARE) * linear + _TREES_SHARE * boosted
