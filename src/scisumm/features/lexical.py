"""BM25 and TF-IDF of queries against a paper's sentences, which are also the IDF's documents."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
import scipy  # which loads `scipy.sparse` only when it is first used

Sparse: TypeAlias = "scipy.sparse.csr_array"
Units = Iterable[Hashable] | Mapping  # repeated units, or units with their weights


def count_matrices(*collections: Sequence[Units]) -> list[Sparse]:
    """For each collection, sparse counts of shape (texts, vocabulary), with one vocabulary."""
    vocabulary: dict[Hashable, int] = {}
    parts = []
    for texts in collections:
        columns: list[int] = []
        values: list[float] = []
        ends = [0]
        for counts in map(Counter, texts):
            columns += [vocabulary.setdefault(unit, len(vocabulary)) for unit in counts]
            values += counts.values()
            ends.append(len(columns))
        parts.append((np.array(values, float), np.array(columns, int), np.array(ends)))
    width = max(len(vocabulary), 1)
    return [scipy.sparse.csr_array(part, shape=(len(part[2]) - 1, width)) for part in parts]


def _document_frequency(sentences: Sparse) -> np.ndarray:
    return np.bincount(sentences.indices, minlength=sentences.shape[1])


def bm25(
    queries: Sequence[Units], sentences: Sequence[Units], k1: float = 1.2, b: float = 0.75
) -> np.ndarray:
    """BM25 as Lucene computes it, with shape (queries, sentences)."""
    asked, counts = count_matrices(queries, sentences)
    frequency, lengths = _document_frequency(counts), counts.sum(axis=1)
    idf = np.log1p((len(sentences) - frequency + 0.5) / (frequency + 0.5))
    damping = k1 * (1 - b + b * lengths / max(lengths.mean(), 1e-9))
    counts.data *= idf[counts.indices] / (counts.data + np.repeat(damping, np.diff(counts.indptr)))
    return (asked @ counts.T).toarray()


def tfidf_vectors(queries: Sequence[Units], sentences: Sequence[Units]) -> list[Sparse]:
    """TF-IDF vectors of length 1 for queries and sentences, with scikit-learn's smoothed IDF."""
    matrices = count_matrices(queries, sentences)
    idf = 1 + np.log((1 + len(sentences)) / (1 + _document_frequency(matrices[1])))
    for matrix in matrices:
        matrix.data *= idf[matrix.indices]
        norms = np.sqrt((matrix * matrix).sum(axis=1))
        matrix.data /= np.repeat(np.maximum(norms, 1e-12), np.diff(matrix.indptr))
    return matrices


def tfidf_cosine(queries: Sequence[Units], sentences: Sequence[Units]) -> np.ndarray:
    asked, found = tfidf_vectors(queries, sentences)
    return (asked @ found.T).toarray()
