"""The rows that Poli2Sum's ensembles learn from: pairs of a citance and a sentence."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import Labels, Topic
from scisumm.parallel import each
from scisumm.systems.poli2sum.features import Poli2SumFeatures, embed

Rows = tuple[np.ndarray, np.ndarray]  # features, and targets


@dataclass(frozen=True)
class TrainingData:
    """Rows that the cache can identify quickly, and the same in every process."""

    features: np.ndarray
    targets: np.ndarray

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.features.tobytes() + self.targets.tobytes()).hexdigest()


@cached
def regression_rows(
    features: Poli2SumFeatures, topics: Sequence[Topic], gold: Labels, size: int, seed: int
) -> Rows:
    """A uniform sample of all pairs. The target is the highest Sent2Vec cosine to a cited sentence.

    With one seed, a smaller sample is part of a larger one.
    """
    labels = [(topic, label) for topic in topics for label in gold[topic.id].annotations]
    starts = np.cumsum([0, *(len(topic.paper.sentences) for topic, _ in labels)])
    drawn = np.sort(np.random.default_rng(seed).permutation(starts[-1])[:size])
    bounds = np.searchsorted(drawn, starts)
    triples = [
        (topic.citances[label.citance].text, topic.paper.texts[index], cited)
        for i, (topic, label) in enumerate(labels)
        for cited in [tuple(topic.paper.sentence(sid).text for sid in label.sids)]
        for index in drawn[bounds[i] : bounds[i + 1]] - starts[i]
    ]
    parts = each(_regression_piece, [(features, piece) for piece in _pieces(triples)])
    rows, targets = zip(*parts, strict=True)
    return np.concatenate(rows), np.concatenate(targets)


def _regression_piece(features: Poli2SumFeatures, triples: list[tuple]) -> Rows:
    citances, sentences, spans = zip(*triples, strict=True)
    cited = {span: embed(features.sent2vec, span) for span in set(spans)}
    vectors = embed(features.sent2vec, sentences)
    targets = [(cited[span] @ vector).max() for span, vector in zip(spans, vectors, strict=True)]
    return _pair_features(features, citances, sentences), np.array(targets)


def _pieces(items: list) -> list[list]:
    """Jobs for the workers, and small ones, since a pair holds two vectors while it is compared."""
    return [items[start : start + 2500] for start in range(0, len(items), 2500)]


def _pair_features(
    features: Poli2SumFeatures, firsts: Sequence[str], seconds: Sequence[str]
) -> np.ndarray:
    return features.pairs(firsts, seconds).astype(np.float32)  # halves the time that an MLP takes


@cached
def classification_rows(
    features: Poli2SumFeatures,
    topics: Sequence[Topic],
    gold: Labels,
    size: int,
    negatives: int,
    seed: int,
    hardest: bool = True,
    near_span: bool = True,
) -> Rows:
    """All positives and the hardest negatives, of random papers until `size` rows.

    The hardest have the highest Sent2Vec cosine to the cited span or, without `near_span`, to the
    citance.
    """
    citances: list[str] = []
    sentences, targets = [], []
    generator = np.random.default_rng(seed)
    for topic in [topics[i] for i in generator.permutation(len(topics))]:
        if len(citances) >= size:
            break
        texts = [citance.text for citance in topic.citances]
        vectors = embed(features.sent2vec, topic.paper.texts)
        to_citance = embed(features.sent2vec, texts) @ vectors.T
        for label in gold[topic.id].annotations:
            cited = [topic.paper.index[sid] for sid in label.sids]
            to_span = (vectors[cited] @ vectors.T).max(axis=0)
            order = np.argsort(
                -(to_span if near_span else to_citance[label.citance]), kind="stable"
            )
            order = order if hardest else generator.permutation(order)
            indices = cited + order[~np.isin(order, cited)][:negatives].tolist()
            citances += [texts[label.citance]] * len(indices)
            sentences += [topic.paper.texts[index] for index in indices]
            targets += [index in cited for index in indices]
    pieces = zip(_pieces(citances), _pieces(sentences), strict=True)
    rows = each(_pair_features, [(features, *piece) for piece in pieces])
    return np.concatenate(rows), np.array(targets)
