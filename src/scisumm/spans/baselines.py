"""Rankers that learn nothing."""

import zlib
from dataclasses import dataclass

import numpy as np

from scisumm.corpus.model import Topic
from scisumm.features.citances import clean_citance
from scisumm.features.lexical import bm25, tfidf_cosine
from scisumm.spans.ranker import Ranker
from scisumm.text.terms import terms


@dataclass
class RandomRanker(Ranker):
    seed: int = 0

    def scores(self, topic: Topic) -> np.ndarray:
        generator = np.random.default_rng([self.seed, zlib.crc32(topic.id.encode())])
        return generator.random((len(topic.citances), len(topic.paper.sentences)))


@dataclass
class LeadRanker(Ranker):
    """The first sentences after the title, whatever the citance says."""

    def scores(self, topic: Topic) -> np.ndarray:
        lead = [0 if s.sid == 0 else 1 / (1 + i) for i, s in enumerate(topic.paper.sentences)]
        return np.tile(lead, (len(topic.citances), 1))


def _terms(topic: Topic) -> tuple[list[tuple[str, ...]], list[tuple[str, ...]]]:
    citances = [terms(clean_citance(citance).text) for citance in topic.citances]
    return citances, [terms(text) for text in topic.paper.texts]


@dataclass
class TfidfRanker(Ranker):
    """The cosine of TF-IDF vectors of stems, with citation markers stripped."""

    def scores(self, topic: Topic) -> np.ndarray:
        return tfidf_cosine(*_terms(topic))


@dataclass
class Bm25Ranker(Ranker):
    """BM25 on stems, with citation markers stripped."""

    def scores(self, topic: Topic) -> np.ndarray:
        citances, sentences = _terms(topic)
        return bm25([dict.fromkeys(citance, 1.0) for citance in citances], sentences)
