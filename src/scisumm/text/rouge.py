"""ROUGE as the Perl toolkit counts it. ROUGE-L is rouge-score's; the other metrics are ours."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from scisumm.text.libraries import import_alone

METRICS = {
    "rouge_1": "ROUGE-1",
    "rouge_2": "ROUGE-2",
    "rouge_l": "ROUGE-L",
    "rouge_su4": "ROUGE-SU4",
    "rouge_su_star": "ROUGE-SU*",
    "rouge_s_star": "ROUGE-S*",
}


@cache
def _stem(word: str) -> str:
    return _stemmer().stem(word)


@cache
def _stemmer() -> Any:
    porter = import_alone("nltk.stem.porter").PorterStemmer
    return porter(porter.MARTIN_EXTENSIONS)


class Overlap(NamedTuple):
    """Units that two sides share, and the units of each."""

    hits: float
    system: float
    gold: float

    @property
    def p(self) -> float:
        return self.hits / self.system if self.system else 0.0

    @property
    def r(self) -> float:
        return self.hits / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        return 2 * self.p * self.r / (self.p + self.r) if self.p + self.r else 0.0


@dataclass(frozen=True)
class Rouge:
    """A ROUGE scorer that stems, after removing the given stop words."""

    stop_words: frozenset[str] = frozenset()

    def tokenize(self, text: str) -> tuple[str, ...]:
        return _tokens(text, self.stop_words)

    def overlap(self, metric: str, system: str, gold: str) -> Overlap:
        # A subclass may have settings of its own, which the cache would not tell apart.
        count = _cached_overlap if type(self) is Rouge else Rouge._overlap
        return count(self, metric, system, gold)

    def _overlap(self, metric: str, system: str, gold: str) -> Overlap:
        ours, theirs = self.tokenize(system), self.tokenize(gold)
        if metric == "rouge_1":
            return _shared(Counter(ours), Counter(theirs))
        if metric == "rouge_2":
            return _shared(Counter(pairwise(ours)), Counter(pairwise(theirs)))
        if metric == "rouge_l":
            from rouge_score.rouge_scorer import RougeScorer

            # rouge-score's `rougeL` ignores sentences; the toolkit's ROUGE-L is its `rougeLsum`.
            (found,) = RougeScorer(["rougeLsum"], tokenizer=self).score(gold, system).values()
            return Overlap(round(found.precision * len(ours)), len(ours), len(theirs))
        if metric not in METRICS:
            raise ValueError(f"There is no metric '{metric}'. Choose from: {', '.join(METRICS)}.")
        pairs = _near_pairs(ours, theirs) if metric == "rouge_su4" else _all_pairs(ours, theirs)
        if metric == "rouge_s_star":
            return pairs
        # The toolkit adds a unigram wherever a pair starts, so never the last token.
        singles = _shared(Counter(ours[:-1]), Counter(theirs[:-1]))
        return Overlap(*(a + b for a, b in zip(pairs, singles, strict=True)))


# Variants of one system give mostly the same answers.
_cached_overlap = lru_cache(maxsize=20_000)(Rouge._overlap)


@lru_cache(maxsize=20_000)
def _tokens(text: str, stop_words: frozenset[str]) -> tuple[str, ...]:
    words = map(str.lower, re.findall(r"[A-Za-z0-9]+", text))
    return tuple([_stem(w) if len(w) > 3 else w for w in words if w not in stop_words])


def _shared(system: Counter, gold: Counter) -> Overlap:
    hits = sum(min(system[unit], gold[unit]) for unit in system.keys() & gold.keys())
    return Overlap(hits, system.total(), gold.total())


def _near_pairs(system: Sequence[str], gold: Sequence[str]) -> Overlap:
    """Ordered pairs with at most four tokens between them."""
    return _shared(_skip_pairs(tuple(system)), _skip_pairs(tuple(gold)))


@lru_cache(maxsize=256)  # one gold summary meets many systems
def _skip_pairs(tokens: tuple[str, ...]) -> Counter:
    return Counter(chain(*(zip(tokens, tokens[gap:], strict=False) for gap in range(1, 6))))


def _all_pairs(system: Sequence[str], gold: Sequence[str]) -> Overlap:
    """All ordered pairs. Only those of shared words can match, so only they are tabulated."""
    shared = {word: i for i, word in enumerate(set(system) & set(gold))}

    def pairs(tokens: Sequence[str]) -> np.ndarray:
        table, before = np.zeros((len(shared), len(shared)), int), np.zeros(len(shared), int)
        for word in (shared[token] for token in tokens if token in shared):
            table[word] += before
            before[word] += 1
        return table

    hits = int(np.minimum(pairs(system), pairs(gold)).sum())
    return Overlap(hits, *(len(tokens) * (len(tokens) - 1) // 2 for tokens in (system, gold)))
