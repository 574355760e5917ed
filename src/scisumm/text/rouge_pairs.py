"""ROUGE-1, -2 and -L F for many pairs, equal to rouge-score's with its stemmer on.

rouge-score tokenises and stems both texts for every pair. Here each text is prepared once, so a
pair costs two set intersections and one bit-parallel longest common subsequence.
"""

import itertools
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq
from rouge_score.tokenize import tokenize

from scisumm.text.libraries import import_alone

_token_ids: dict[str, int] = {}


@cache
def _stemmer() -> SimpleNamespace:
    """The stemmer that rouge-score uses, with its answers remembered."""
    return SimpleNamespace(stem=cache(import_alone("nltk.stem.porter").PorterStemmer().stem))


class _Prepared(NamedTuple):
    tokens: list[int]
    unigrams: frozenset
    bigrams: frozenset


def _numbered(units: list) -> frozenset:
    """A multiset as a set: a unit's k-th repeat is the element (unit, k)."""
    if len(distinct := frozenset(units)) == len(units):
        return distinct
    return distinct | {
        (unit, k) for unit, n in Counter(units).items() if n > 1 for k in range(1, n)
    }


@lru_cache(maxsize=16_384)
def _prepare(text: str) -> _Prepared:
    tokens = [_token_ids.setdefault(token, len(_token_ids)) for token in tokenize(text, _stemmer())]
    return _Prepared(tokens, _numbered(tokens), _numbered([*itertools.pairwise(tokens)]))


def _f(hits: int, first: int, second: int) -> float:
    return 2 * hits / (first + second) if hits else 0.0


def rouge_f(firsts: Sequence[str], seconds: Sequence[str]) -> np.ndarray:
    """One row of ROUGE-1, -2 and -L F for each pair of texts."""
    rows = [
        (
            _f(len(a.unigrams & b.unigrams), len(a.unigrams), len(b.unigrams)),
            _f(len(a.bigrams & b.bigrams), len(a.bigrams), len(b.bigrams)),
            _f(LCSseq.similarity(a.tokens, b.tokens), len(a.tokens), len(b.tokens)),
        )
        for a, b in zip(map(_prepare, firsts), map(_prepare, seconds), strict=True)
    ]
    return np.array(rows).reshape(-1, 3)
