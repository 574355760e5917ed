"""Score facets as labels, whether or not the span was right."""

import numpy as np

from scisumm.corpus.model import FACETS, Facets
from scisumm.corpus.splits import Split
from scisumm.scoring.scores import Scores
from scisumm.text.rouge import Overlap


def facet_counts(predicted: Facets, split: Split, first_only: bool = False) -> np.ndarray:
    """Counts of shape (papers, `FACETS`, 3): hits, predicted labels and gold labels."""
    counts = np.zeros((len(split.topics), len(FACETS), 3))
    for paper, topic in zip(counts, split.topics, strict=True):
        for label in split.gold[topic.id].annotations:
            ours, theirs = (
                predicted[topic.id][label.citance],
                label.facets[: 1 if first_only else 5],
            )
            paper += [(f in ours and f in theirs, f in ours, f in theirs) for f in FACETS]
    return counts


def per_facet(counts: np.ndarray) -> np.ndarray:
    """Turn the last axis from (hits, predicted, gold) into (precision, recall, F1)."""
    hits, ours, theirs = np.moveaxis(counts, -1, 0)
    ratios = [(hits, ours), (hits, theirs), (2 * hits, ours + theirs)]
    return np.stack([top / np.maximum(bottom, 1) for top, bottom in ratios], axis=-1)


def averaged(counts: np.ndarray, average: str) -> np.ndarray:
    """scikit-learn's "micro", "macro" or "weighted" P, R and F of counts shaped (facets, 3)."""
    if average == "micro":
        return per_facet(counts.sum(axis=-2))
    weights = (
        counts[..., 2:] if average == "weighted" else counts[..., 1:].sum(-1, keepdims=True) > 0
    )
    return (per_facet(counts) * weights).sum(axis=-2) / np.maximum(weights.sum(axis=-2), 1)


def facet_scores(predicted: Facets, split: Split) -> Scores:
    """Micro F1 over all labels."""
    papers = zip(split.topics, facet_counts(predicted, split).sum(axis=1), strict=True)
    return Scores.of("micro", ((t.id, t.id, Overlap(*counts)) for t, counts in papers))


def facet_f1(predicted: Facets, split: Split) -> np.ndarray:
    """The F1 of each of `FACETS`."""
    return per_facet(facet_counts(predicted, split).sum(axis=0))[:, 2]


def macro_f1(predicted: Facets, split: Split) -> float:
    """The mean F1 of the facets that are predicted or annotated at least once."""
    return float(averaged(facet_counts(predicted, split).sum(axis=0), "macro")[2])
