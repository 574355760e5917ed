"""Word vectors: trained, read from a file, or taken from a sentence encoder."""

import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from scisumm.errors import InputError
from scisumm.text.tokens import MAX_TOKENS
from scisumm.text.vector_files import read_entries

OBJECTIVES: dict[str, dict[str, Any]] = {
    "cbow": {"sg": 0},
    "skip-gram": {"sg": 1},
    # Sent2Vec predicts each word from the mean of the whole rest of its sentence, against ten
    # negatives drawn by the square root of frequency. gensim gives every word the whole
    # gradient of the mean, so it needs a lower learning rate than the original's 0.2.
    "sent2vec": {
        "sg": 0,
        "window": MAX_TOKENS,
        "shrink_windows": False,
        "negative": 10,
        "ns_exponent": 0.5,
        "sample": 1e-4,
        "alpha": 0.07,
    },
}

# Vector files list frequent words first. Reading all of Google News would take 3.6 GB.
FILE_LIMIT = 1_000_000


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1. Zero rows stay zero, so their cosine with anything is 0."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


@dataclass(frozen=True)
class WordVectors:
    words: Sequence[str]
    matrix: np.ndarray

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows(self, tokens: Iterable[str]) -> list[int]:
        """The rows of the tokens that have a vector."""
        return [self.index[token] for token in tokens if token in self.index]

    def embed(self, texts: Iterable[Sequence[str]]) -> np.ndarray:
        """The direction of each tokenised text's mean vector."""
        sums = [self.matrix[self.rows(tokens)].sum(axis=0, dtype=float) for tokens in texts]
        return unit(np.array(sums).reshape(-1, self.matrix.shape[1]))

    def nearest(self, word: str, n: int = 5) -> list[str]:
        if word not in self.index:
            return []
        cosines = unit(self.matrix) @ self.matrix[self.index[word]]
        return [self.words[row] for row in np.argsort(-cosines)[1 : n + 1]]


def _stable_hash(text: str) -> int:
    return zlib.crc32(text.encode())


def train_vectors(
    sentences: Sequence[Sequence[str]],
    objective: str,
    dimensions: int,
    epochs: int,
    min_count: int,
    seed: int,
) -> WordVectors:
    from gensim.models import Word2Vec

    # One worker and a hash of our own: otherwise the seed does not decide the result.
    model = Word2Vec(
        sentences,
        vector_size=dimensions,
        epochs=epochs,
        min_count=min_count,
        seed=seed,
        workers=1,
        hashfxn=_stable_hash,
        **OBJECTIVES[objective],
    )
    return WordVectors(model.wv.index_to_key, model.wv.vectors)


def read_vectors(path: Path, vocabulary: Collection[str]) -> WordVectors:
    """The vectors that a file in word2vec's or GloVe's format has for the vocabulary."""
    read = read_entries(path, lambda w: w in vocabulary or w.lower() in vocabulary, FILE_LIMIT)
    # Our tokens are lower-case. A word that the file only has in capitals takes that vector.
    vectors = {word.lower(): vector for word, vector in reversed(read.items())} | read
    words = sorted(word for word in vocabulary if word in vectors)
    if not words:
        raise InputError(f"{path}: none of the corpus's words has a vector in this file.")
    return WordVectors(words, np.array([vectors[word] for word in words]))
