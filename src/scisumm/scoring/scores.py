"""Scores that keep their parts, so that papers can be resampled."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal, NamedTuple

import numpy as np

from scisumm.text.rouge import Overlap

# micro: pool the counts.  mean: average P, R and F.  macro: average P and R, then take their F.
# toolkit: pool the counts of each of ROUGE-1.5.5's own bootstrap samples, and average those.
Average = Literal["micro", "mean", "macro", "toolkit"]


class PRF(NamedTuple):
    p: float
    r: float
    f: float


@dataclass(frozen=True)
class Scores:
    """One measure of one run, kept in parts (gold files, citances or topics), each of one paper.

    A part is a row of four numbers, and rows can be summed. For the averages "micro" and "toolkit"
    they are hits, system units, gold units and 1. For the others they are P, R, F and 1.
    """

    average: Average
    names: tuple[str, ...]
    papers: tuple[str, ...]
    parts: np.ndarray

    @classmethod
    def of(cls, average: Average, parts: Iterable[tuple[str, str, Overlap | PRF]]) -> "Scores":
        """Build from (name, paper, result) triples. "micro" and "toolkit" need an `Overlap`."""
        parts = list(parts)
        pooled = average in ("micro", "toolkit")
        rows = [(*x, 1) if pooled else (x.p, x.r, x.f, 1) for _, _, x in parts]
        names, papers = tuple(part[0] for part in parts), tuple(part[1] for part in parts)
        return cls(average, names, papers, np.array(rows, float).reshape(-1, 4))

    @cached_property
    def digest(self) -> str:
        labels = repr((self.average, self.names, self.papers)).encode()
        return hashlib.sha256(labels + self.parts.tobytes()).hexdigest()

    def combine(self, sums: np.ndarray) -> np.ndarray:
        """Turn the last axis from a sum of parts into (precision, recall, F1)."""
        if self.average in ("micro", "toolkit"):
            p, r = _ratio(sums[..., 0], sums[..., 1]), _ratio(sums[..., 0], sums[..., 2])
        else:
            p, r = _ratio(sums[..., 0], sums[..., 3]), _ratio(sums[..., 1], sums[..., 3])
        if self.average == "mean":
            return np.stack([p, r, _ratio(sums[..., 2], sums[..., 3])], axis=-1)
        return np.stack([p, r, _ratio(2 * p * r, p + r)], axis=-1)

    @cached_property
    def overall(self) -> PRF:
        if self.average == "toolkit" and self.names:
            samples = _toolkit_draws(len(self.names)) @ self.parts[np.argsort(self.names)]
            return PRF(*self.combine(samples).mean(axis=0).round(5).tolist())
        return PRF(*self.combine(self.parts.sum(axis=0)).tolist())

    @property
    def f(self) -> float:
        return self.overall.f

    def by_paper(self) -> dict[str, np.ndarray]:
        rows = {paper: row for row, paper in enumerate(sorted(set(self.papers)))}
        sums = np.zeros((len(rows), 4))
        np.add.at(sums, np.array([rows[paper] for paper in self.papers], int), self.parts)
        return dict(zip(rows, sums, strict=True))

    def only(self, papers: Collection[str]) -> "Scores":
        kept = [i for i, paper in enumerate(self.papers) if paper in papers]
        names, own = (tuple(column[i] for i in kept) for column in (self.names, self.papers))
        return Scores(self.average, names, own, self.parts[kept])

    def as_mean(self) -> "Scores":
        """Average the parts' own scores instead of pooling counts, so that each weighs the same."""
        parts = np.column_stack([self.combine(self.parts), self.parts[:, 3]])
        return replace(self, average="mean", parts=parts)


def _ratio(numerator: np.ndarray, denominator: np.ndarray) -> np.ndarray:
    return np.divide(numerator, denominator, out=np.zeros_like(numerator), where=denominator != 0)


@cache
def _toolkit_draws(n: int) -> np.ndarray:
    """How often each of the toolkit's 1,000 samples draws each of n parts.

    It uses Perl's drand48, seeded with the sample's number.
    """
    state = np.arange(1000, dtype=np.uint64) * 65536 + 13070
    counts = np.zeros((1000, n))
    for _ in range(n):
        state = (state * 25214903917 + 11) % 2**48
        counts[np.arange(1000), (n * (state / 2**48)).astype(int)] += 1
    return counts


def mean_of(results: Iterable[Overlap | PRF]) -> PRF:
    rows = [(result.p, result.r, result.f) for result in results]
    return PRF(*np.mean(rows, axis=0).tolist()) if rows else PRF(0.0, 0.0, 0.0)
