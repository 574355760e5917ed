"""Mannheim's summariser: cluster the cited spans, and take the most central of each cluster."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import Span, Summary, Topic
from scisumm.features.vectors import Vectors, load
from scisumm.summaries.summariser import Summariser, pack
from scisumm.systems.mannheim.wms import wms_matrix
from scisumm.text.tokens import content_words


def single_pass(similarity: np.ndarray, threshold: float) -> list[list[int]]:
    """Each item joins the cluster that it is most like on average, if that reaches `threshold`."""
    clusters: list[list[int]] = []
    for item, row in enumerate(similarity):
        means = [row[cluster].mean() for cluster in clusters]
        if means and max(means) >= threshold:
            clusters[int(np.argmax(means))].append(item)
        else:
            clusters.append([item])
    return clusters


def textrank(similarity: np.ndarray, damping: float = 0.85) -> np.ndarray:
    """Each node's PageRank in the graph of similarities. A node without edges links to all."""
    n = len(similarity)
    weights = np.maximum(similarity, 0) * (1 - np.eye(n))
    weights[weights.sum(axis=1) == 0] = 1
    moves = weights / weights.sum(axis=1, keepdims=True)
    return np.linalg.solve(np.eye(n) - damping * moves.T, np.full(n, (1 - damping) / n))


@cached
def span_similarity(topic: Topic, spans: Sequence[Span], vectors: Vectors) -> np.ndarray:
    words = [content_words(topic.paper.text(span.sids)) for span in spans]
    return wms_matrix(words, words, load(vectors))


@dataclass
class ClusterSummariser(Summariser):
    vectors: Vectors
    threshold: float = 0.85
    damping: float = 0.85

    def clusters(self, topic: Topic, spans: Sequence[Span]) -> list[list[tuple[int, float]]]:
        """(citance, TextRank) pairs, best first within each cluster and among the clusters."""
        similarity = span_similarity(topic, spans, self.vectors)
        # Rounded, so that equal spans tie and keep their order.
        scores = textrank(similarity, self.damping).round(12)
        clusters = sorted(single_pass(similarity, self.threshold), key=lambda c: -scores[c].mean())
        return [[(i, scores[i]) for i in sorted(c, key=lambda i: -scores[i])] for c in clusters]

    def predict(self, topic: Topic, spans: Sequence[Span]) -> Summary:
        best = [sorted(spans[cluster[0][0]].sids) for cluster in self.clusters(topic, spans)]
        return pack(topic.paper, best, self.words)
