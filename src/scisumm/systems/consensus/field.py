"""How far a paper lies from computational linguistics, judged by its own words."""

from collections import Counter
from functools import lru_cache

from scisumm.corpus.model import Paper
from scisumm.features.logistic import expit
from scisumm.systems.consensus.background import Background
from scisumm.text.terms import terms

# The mean share of ScisummNet's papers that use a paper's commonest terms is about 0.58 in
# computational linguistics and 0.33 in biomedicine. The step lies halfway between.
_HALFWAY = 0.45
_STEP = 0.02
_COMMONEST = 100


@lru_cache(maxsize=256)
def _commonest(texts: tuple[str, ...]) -> list[str]:
    counts = Counter(
        term
        for text in texts
        for term in dict.fromkeys(terms(text))
        if term.isalpha() and len(term) > 3
    )
    return [term for term, _ in counts.most_common(_COMMONEST)]


def field_distance(paper: Paper, background: Background) -> float:
    """Near 0 for a paper in the background's own field, and near 1 for any other."""
    shares = [background.shares.get(term, 0) for term in _commonest(tuple(paper.texts))]
    return float(expit((_HALFWAY - sum(shares) / max(len(shares), 1)) / _STEP))
