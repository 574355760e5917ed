"""Cross-validation folds. They divide papers, since the citances of one paper share answers."""

import numpy as np

from scisumm.corpus.splits import Split
from scisumm.errors import InputError


def folds(split: Split, n_folds: int, seed: int = 0) -> list[tuple[Split, Split]]:
    """Pairs of training and held-out papers. With fewer papers than folds, each paper is a fold."""
    ids = np.random.default_rng(seed).permutation([topic.id for topic in split.topics]).tolist()
    n = min(n_folds, len(ids))
    if n < 2:
        raise InputError("Cross-validation needs at least two folds and two papers.")
    return [(split.only(set(ids) - set(ids[i::n])), split.only(ids[i::n])) for i in range(n)]
