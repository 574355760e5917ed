"""Baselines on pretrained transformers. They learn nothing here, and need PyTorch.

`model` is a name on the Hugging Face hub, or a folder. `benchmarks/span_lengths.py` chose the
default models' span lengths on the training papers.
"""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from scisumm.cache.keys import settings_of, value_digest
from scisumm.corpus.model import Topic
from scisumm.features.citances import clean_citance
from scisumm.spans.baselines import Bm25Ranker
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Selection, TopK, ranking
from scisumm.text import encoders, sentence_models


@dataclass
class _Pretrained(Ranker):
    model: str
    slow: ClassVar[bool] = True

    def __post_init__(self) -> None:
        self.model = str(self.model)  # it may be a Path

    @property
    def digest(self) -> str:
        """For the cache, which must notice when a model's folder gets new weights."""
        return value_digest([settings_of(self), sentence_models.folder_stamps(self.model)])


@dataclass
class DenseRanker(_Pretrained):
    """The similarity of a bi-encoder's vectors, with citation markers stripped.

    `prefixes` go before a citance and before a sentence, in place of the model's own.
    """

    model: str = encoders.MINILM
    prefixes: tuple[str, str] | None = None
    selection: Selection = field(default=TopK(4), kw_only=True)

    def scores(self, topic: Topic) -> np.ndarray:
        if not topic.citances:
            return np.zeros((0, len(topic.paper.sentences)))
        citances = [clean_citance(citance).text for citance in topic.citances]
        return sentence_models.similarities(self.model, citances, topic.paper.texts, self.prefixes)


@dataclass
class CrossEncoderRanker(_Pretrained):
    """A cross-encoder reorders BM25's `depth` best sentences. The others follow in BM25's order."""

    model: str = encoders.CROSS_ENCODER
    depth: int = 10

    def scores(self, topic: Topic) -> np.ndarray:
        scores = Bm25Ranker().scores(topic).astype(float)
        if not topic.citances:
            return scores
        best = np.array([ranking(row)[: self.depth] for row in scores])
        pairs = [
            (clean_citance(citance).text, topic.paper.texts[index])
            for citance, indices in zip(topic.citances, best, strict=True)
            for index in indices
        ]
        logits = sentence_models.relevance(self.model, pairs).reshape(best.shape)
        scores += logits.min(axis=1, keepdims=True) - scores.max(axis=1, keepdims=True) - 1
        np.put_along_axis(scores, best, logits, axis=1)
        return scores
