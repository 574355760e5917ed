"""Word mover's similarity: the best way to move one text's words onto another's."""

import os
from collections import Counter
from collections.abc import Sequence

import numpy as np

from scisumm.text.embeddings import WordVectors, unit

Tokens = Sequence[str]

# Otherwise importing POT imports every tensor library that is installed.
for _backend in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW"):
    os.environ.setdefault(f"POT_BACKEND_DISABLE_{_backend}", "1")

_OPTIMAL = 1


def bag(tokens: Tokens, vectors: WordVectors) -> tuple[np.ndarray, np.ndarray]:
    """The indices of a text's distinct words in `vectors`, and their shares, which sum to 1."""
    known = sorted(vectors.rows(tokens))
    counts = Counter(known)
    return np.array([*counts], int), np.array([n / len(known) for n in counts.values()], float)


def wms_matrix(
    firsts: Sequence[Tokens], seconds: Sequence[Tokens], vectors: WordVectors
) -> np.ndarray:
    """The WMS of every pair. A text without a known word has similarity 0 to any text."""
    # The exact solver behind `ot.emd2`, whose checks and conversions cost more than the solving.
    from ot.lp.emd_wrap import emd_c

    bags = [bag(tokens, vectors) for tokens in seconds]
    words = np.concatenate([np.zeros(0, int), *(rows for rows, _ in bags)])
    vocabulary, indices = np.unique(words, return_inverse=True)
    directions = unit(vectors.matrix[vocabulary].astype(float))
    ends = np.cumsum([len(rows) for rows, _ in bags]).tolist()
    targets = [
        (j, slice(ends[j] - len(rows), ends[j]), shares)
        for j, (rows, shares) in enumerate(bags)
        if len(rows)
    ]
    similarity = np.zeros((len(firsts), len(seconds)))
    for i, tokens in enumerate(firsts):
        rows, shares = bag(tokens, vectors)
        if not len(rows):
            continue
        # One product for the whole paper, laid out so that each sentence's costs are a slice.
        costs = (1 - directions @ unit(vectors.matrix[rows].astype(float)).T)[indices]
        for j, own, target_shares in targets:
            _, cost, _, _, status = emd_c(target_shares, shares, costs[own], 100_000, 1)
            if status != _OPTIMAL:
                raise ArithmeticError(f"POT's solver gave up with status {status}.")
            similarity[i, j] = 1 - cost
    return similarity


def transport_plan(
    first: Tokens, second: Tokens, vectors: WordVectors
) -> list[tuple[str, str, float, float]]:
    """The moves behind one WMS: from a word, to a word, the share moved, and their cosine."""
    import ot

    (a, a_shares), (b, b_shares) = bag(first, vectors), bag(second, vectors)
    if not len(a) or not len(b):
        return []
    cosines = unit(vectors.matrix[a].astype(float)) @ unit(vectors.matrix[b].astype(float)).T
    plan = ot.emd(a_shares, b_shares, 1 - cosines)
    return [
        (vectors.words[a[i]], vectors.words[b[j]], plan[i, j], cosines[i, j])
        for i, j in np.argwhere(plan > 1e-12)
    ]
