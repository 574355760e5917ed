"""Intervals and paired tests. The paper is the unit: its citances are not independent."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from scisumm.scoring.scores import PRF, Scores

SAMPLES = 10_000


class Comparison(NamedTuple):
    """How far one run's F lies above another's, on the papers that both have."""

    difference: float
    low: float
    high: float
    p_value: float
    wins: int
    losses: int


@lru_cache(maxsize=16)
def _resampled(n: int, seed: int) -> np.ndarray:
    """How often each of n papers is drawn, for each bootstrap sample."""
    return np.random.default_rng(seed).multinomial(n, np.full(n, 1 / n), size=SAMPLES).astype(float)


def bootstrap(
    papers: np.ndarray, statistic: Callable[[np.ndarray], np.ndarray], seed: int = 0
) -> np.ndarray:
    """The 95% percentile interval of a statistic of summed counts. `papers` has a row a paper."""
    sums = np.tensordot(_resampled(len(papers), seed), papers, axes=1)
    return np.percentile(statistic(sums), [2.5, 97.5], axis=0)


def interval(scores: Scores, seed: int = 0) -> tuple[PRF, PRF]:
    """The lower and the upper bounds of P, R and F."""
    papers = np.array(list(scores.by_paper().values()) or [np.zeros(4)])
    low, high = bootstrap(papers, scores.combine, seed).tolist()
    return PRF(*low), PRF(*high)


def compare(ours: Scores, theirs: Scores, seed: int = 0) -> Comparison:
    """A paired bootstrap interval, and a two-sided test that swaps the runs paper by paper."""
    first, second = ours.by_paper(), theirs.by_paper()
    shared = sorted(first.keys() & second.keys())
    if not shared:
        raise ValueError("The two runs share no paper.")
    a, b = np.array([first[p] for p in shared]), np.array([second[p] for p in shared])

    def gap(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return ours.combine(x)[..., 2] - theirs.combine(y)[..., 2]

    observed = float(gap(a.sum(axis=0), b.sum(axis=0)))
    low, high = bootstrap(np.stack([a, b], axis=1), lambda s: gap(s[:, 0], s[:, 1]), seed)
    if 2 ** len(shared) <= SAMPLES:
        swaps = np.array(list(product((0, 1), repeat=len(shared))))
    else:
        swaps = np.random.default_rng(seed).integers(2, size=(SAMPLES, len(shared)))
        swaps[0] = 0  # the observed assignment counts too, so p is never 0
    swaps = swaps.astype(float)
    swapped = gap((1 - swaps) @ a + swaps @ b, (1 - swaps) @ b + swaps @ a)
    p_value = float(np.mean(np.abs(swapped) >= abs(observed) - 1e-12))
    wins, losses = int((gap(a, b) > 1e-12).sum()), int((gap(a, b) < -1e-12).sum())
    # The toolkit's average lies a little off the pooled counts that the test swaps.
    difference = ours.only(set(shared)).f - theirs.only(set(shared)).f
    return Comparison(difference, float(low), float(high), p_value, wins, losses)


def holm(p_values: list[float]) -> list[float]:
    """P-values corrected for making several comparisons at once."""
    order = np.argsort(p_values, kind="stable")
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist()
