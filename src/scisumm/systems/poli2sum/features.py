"""Poli2Sum's five similarities between two texts (section 3.2)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import Topic
from scisumm.features.vectors import Vectors, load
from scisumm.text.rouge_pairs import rouge_f
from scisumm.text.tokens import content_words

NAMES = ("sent2vec", "word2vec", "rouge_1", "rouge_2", "rouge_l")


def embed(source: Vectors, texts: Sequence[str]) -> np.ndarray:
    distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    return load(source).embed(map(content_words, distinct))[[distinct[text] for text in texts]]


@dataclass(frozen=True)
class Poli2SumFeatures:
    sent2vec: Vectors
    word2vec: Vectors
    keep_stop_words: bool = True  # in the ROUGE features; the vectors always leave them out

    def pairs(self, firsts: Sequence[str], seconds: Sequence[str]) -> np.ndarray:
        """One row of `NAMES` for each pair of texts."""
        cosines = [
            np.einsum("ij,ij->i", embed(source, firsts), embed(source, seconds))
            for source in (self.sent2vec, self.word2vec)
        ]
        if not self.keep_stop_words:
            firsts, seconds = ([" ".join(content_words(t)) for t in ts] for ts in (firsts, seconds))
        return np.column_stack([*cosines, rouge_f(firsts, seconds)])

    def table(self, topic: Topic) -> np.ndarray:
        """The features in the order of `NAMES`, with shape (citances, sentences, features)."""
        return _poli2sum_features(self, topic)


@cached
def _poli2sum_features(features: Poli2SumFeatures, topic: Topic) -> np.ndarray:
    sentences = topic.paper.texts
    citances = [citance.text for citance in topic.citances for _ in sentences]
    rows = features.pairs(citances, sentences * len(topic.citances))
    return rows.reshape(len(topic.citances), len(sentences), len(NAMES))
