"""RankLib's Coordinate Ascent: a linear ranker that climbs mean average precision directly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

# 0.001, 0.003, 0.007, ...: each about twice the last, as in RankLib.
STEPS = 0.001 * np.cumsum(2.0 ** np.arange(25))
_TOLERANCE = 0.001


@dataclass(frozen=True)
class Query:
    """One citance's candidates: a row of features each, and whether it is cited."""

    features: np.ndarray
    relevant: np.ndarray


class MeanAveragePrecision:
    """MAP without sorting. A cited sentence's rank is one more than the number that beat it, so
    only its differences to its rivals matter, and a whole line search is one comparison.

    A tie with an uncited sentence counts as a loss, so that constant scores earn nothing.
    """

    def __init__(self, queries: Sequence[Query]) -> None:
        differences, cited, later, sizes, weights = [], [], [], [], []
        for query in queries:
            indices = np.arange(len(query.relevant))
            for index in np.flatnonzero(query.relevant):
                differences.append(query.features - query.features[index])
                cited.append(query.relevant)
                later.append(query.relevant & (indices > index))
                sizes.append(len(indices))
                weights.append(1 / query.relevant.sum() / len(queries))
        self.differences = np.asfortranarray(np.concatenate(differences))
        self._cited = np.flatnonzero(np.concatenate(cited))
        # Ties between two cited sentences go to the earlier one.
        self._needed = np.where(np.concatenate(later), 1e-300, 0.0)
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._cited_starts = np.searchsorted(self._cited, self._starts)
        self._weights = np.array(weights)

    def of_margins(self, margins: np.ndarray) -> np.ndarray:
        return self._of_rivals(margins >= self._needed)

    def along(self, weights: np.ndarray, feature: int, moves: np.ndarray) -> np.ndarray:
        """The MAP after each of these moves of one feature's weight."""
        margins, column = self.differences @ weights, self.differences[:, feature]
        # One move at a time, which fits the processor's cache and is twice as fast.
        return self._of_rivals(np.array([margins + m * column >= self._needed for m in moves]))

    def _of_rivals(self, ahead: np.ndarray) -> np.ndarray:
        """`ahead` says of each candidate whether it ranks at or above the cited sentence."""
        ranks = np.add.reduceat(ahead, self._starts, axis=-1, dtype=np.int32)
        cited = ahead.take(self._cited, axis=-1)
        hits = np.add.reduceat(cited, self._cited_starts, axis=-1, dtype=np.int32)
        return (hits / ranks * self._weights).sum(axis=-1)

    def __call__(self, weights: np.ndarray) -> float:
        return float(self.of_margins(self.differences @ weights))


def coordinate_ascent(queries: Sequence[Query], restarts: int = 5, seed: int = 0) -> np.ndarray:
    """The weights with the highest MAP that any restart finds.

    Their absolute values sum to 1. Restarts differ in the order in which they visit the features.
    """
    metric, generator = MeanAveragePrecision(queries), np.random.default_rng(seed)
    return max((climb(metric, generator) for _ in range(restarts)), key=metric)


def climb(metric: MeanAveragePrecision, generator: np.random.Generator) -> np.ndarray:
    """From equal weights, search along one feature at a time until a round gains too little."""
    n = metric.differences.shape[1]
    weights, order = np.full(n, 1 / n), generator.permutation(n)
    best, before = metric(weights), -1.0
    while best - before >= _TOLERANCE:
        before = best
        for feature in order:
            # Raise its weight, or else lower it, or else drop the feature.
            for moves in (STEPS, -STEPS, -weights[[feature]]):
                values = metric.along(weights, feature, moves)
                if values.max() > best + 1e-12:
                    best = float(values.max())
                    weights[feature] += moves[values.argmax()]
                    weights /= np.abs(weights).sum()
                    break
    return weights
