"""Intervals and paired tests. The paper is the unit: its citances are not independent."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from scisumm.scoring.scores import PRF, Scores

SAMPLES = 10_000
LEVEL = 0.05  # below this p-value, a difference is significant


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
    """The 95% percentile interval of a statistic of summed counts. Each paper has a row."""
    sums = np.tensordot(_resampled(len(papers), seed), papers, axes=1)
    return np.percentile(statistic(sums), [2.5, 97.5], axis=0)


def interval(scores: Scores, seed: int = 0) -> tuple[PRF, PRF]:
    """The lower and the upper bounds of P, R and F."""
    papers = np.array(list(scores.by_paper().values()) or [np.zeros(4)])
    low, high = bootstrap(papers, scores.combine, seed).tolist()
    return PRF(*low), PRF(*high)


@lru_cache(maxsize=16)
def _swaps(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """For each sample, which of n papers swap their two scores, and which keep them.

    With few papers, the samples are all the possible swaps. Otherwise they are drawn at random.
    """
    if 2**n <= SAMPLES:
        swaps = np.array(list(product((0, 1), repeat=n)))
    else:
        swaps = np.random.default_rng(seed).integers(2, size=(SAMPLES, n))
        swaps[0] = 0  # the observed assignment counts too, so p is never 0
    return swaps.astype(float), 1.0 - swaps


def compare(ours: Scores, theirs: Scores, seed: int = 0) -> Comparison:
    """A two-sided test that swaps the runs paper by paper, and the interval that goes with it."""
    first, second = ours.by_paper(), theirs.by_paper()
    shared = sorted(first.keys() & second.keys())
    if not shared:
        raise ValueError("The two runs share no paper.")
    a, b = np.array([first[p] for p in shared]), np.array([second[p] for p in shared])

    def gap(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return ours.combine(x)[..., 2] - theirs.combine(y)[..., 2]

    observed = float(gap(a.sum(axis=0), b.sum(axis=0)))
    swaps, stays = _swaps(len(shared), seed)
    swapped = gap(stays @ a + swaps @ b, stays @ b + swaps @ a)
    p_value = float(np.mean(np.abs(swapped) >= abs(observed) - 1e-12))
    sizes = (a + b)[:, 1:3].sum(axis=1) if ours.average in ("micro", "toolkit") else (a + b)[:, 3]
    kept = (stays @ sizes - swaps @ sizes) / (sizes.sum() or 1)
    low, high = _not_rejected(observed, swapped, kept)
    wins, losses = int((gap(a, b) > 1e-12).sum()), int((gap(a, b) < -1e-12).sum())
    # The toolkit's average lies a little off the pooled counts that the test swaps.
    difference = ours.only(set(shared)).f - theirs.only(set(shared)).f
    return Comparison(difference, low, high, p_value, wins, losses)


def _not_rejected(observed: float, swapped: np.ndarray, kept: np.ndarray) -> tuple[float, float]:
    """Return the range of differences that the test does not reject.

    So the range holds 0 exactly when p >= LEVEL. A swap keeps the share `kept` of a true difference
    d, from 1 (no paper swapped) to -1 (all). It counts towards the p-value of d if
    |swapped - kept * d| >= |observed - d|, which is true for all d between two ends.
    """
    always = np.abs(kept) > 1 - 1e-9
    kept = np.where(always, 0, kept)
    ends = np.array([(observed - swapped) / (1 - kept), (observed + swapped) / (1 + kept)]).round(
        10
    )
    lows, highs = np.where(always, -1, ends.min(axis=0)), np.where(always, 1, ends.max(axis=0))
    needed = math.ceil(LEVEL * len(swapped))
    low, high = np.clip([np.sort(lows)[needed - 1], np.sort(highs)[-needed]], -1, 1) + 0.0
    return float(low), float(high)


def holm(p_values: list[float]) -> list[float]:
    """P-values corrected for making several comparisons at once."""
    order = np.argsort(p_values, kind="stable")
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist()
