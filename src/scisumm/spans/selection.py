"""From one citance's scores to its span. Ties go to the earlier sentence."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from scisumm.corpus.model import Paper, Span


class Selection(Protocol):
    def select(self, scores: np.ndarray, paper: Paper) -> Span:
        """`scores` has one entry a sentence or, from an ensemble, one such row a voter."""


def ranking(scores: np.ndarray) -> list[int]:
    """Indices of the sentences, best first, by the mean score where there are several voters."""
    means = np.asarray(scores, float) if np.ndim(scores) == 1 else np.mean(scores, axis=0)
    if np.isnan(means).any():
        raise ValueError("the scores hold NaN, which cannot be ranked")
    return (-means).argsort(kind="stable").tolist()


def _span(indices: list[int], paper: Paper) -> Span:
    return Span(tuple(paper.sentences[index].sid for index in indices))


@dataclass(frozen=True)
class TopK:
    """The k best sentences, by one voter of an ensemble if `voter` is given."""

    k: int = 1
    voter: int | None = None

    def select(self, scores: np.ndarray, paper: Paper) -> Span:
        return _span(ranking(scores if self.voter is None else scores[self.voter])[: self.k], paper)


@dataclass(frozen=True)
class Neighbours:
    """The best sentence, and its neighbours among the top k; if `iterative`, theirs too."""

    k: int = 5
    iterative: bool = False

    def select(self, scores: np.ndarray, paper: Paper) -> Span:
        top = ranking(scores)[: self.k]
        chosen = {top[0]}
        for _ in range(self.k if self.iterative else 1):
            chosen |= {index for index in top if {index - 1, index + 1} & chosen}
        return _span([index for index in top if index in chosen], paper)


@dataclass(frozen=True)
class Vote:
    """Each voter nominates its top n. A majority decides; failing any, the best mean score."""

    n: int = 7
    unanimous: bool = False  # a majority is not enough

    def select(self, scores: np.ndarray, paper: Paper) -> Span:
        voters = np.atleast_2d(scores)
        votes = np.zeros(voters.shape[1])
        for voter in voters:
            votes[ranking(voter)[: self.n]] += 1
        order = ranking(voters)
        needed = len(voters) if self.unanimous else len(voters) // 2 + 1
        return _span([p for p in order if votes[p] >= needed] or order[:1], paper)


@dataclass(frozen=True)
class ExpectedF1:
    """For scores that are probabilities: every sentence that is expected to raise the micro F1.

    With H hits and N predicted and gold sentences, F1 is 2H/N. One more sentence, right with
    probability p, makes that 2(H+p)/(N+1), which is higher exactly if p is above F1/2.
    """

    f1: float = 0.23  # what the ranker reaches in cross-validation
    longest: int = 5  # the task's limit

    def select(self, scores: np.ndarray, paper: Paper) -> Span:
        top = ranking(scores)[:20]
        indices = top[: np.clip((scores > self.f1 / 2).sum(), 1, self.longest)]
        return Span(
            _span(indices, paper).sids,
            confidence=float(1 - np.prod(1 - scores[indices])),
            probabilities=tuple((paper.sentences[p].sid, float(scores[p])) for p in top),
        )
