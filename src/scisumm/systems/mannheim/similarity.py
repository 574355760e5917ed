"""Mannheim's lexical and semantic similarities: a row per citance, a column per sentence."""

from collections.abc import Collection, Sequence

import numpy as np
import scipy

from scisumm.cache.steps import cached
from scisumm.corpus.model import Topic
from scisumm.features.vectors import Vectors, load
from scisumm.systems.mannheim.wms import Tokens, wms_matrix
from scisumm.text.embeddings import unit
from scisumm.text.tokens import content_words, tokenise


def _words(topic: Topic, keep_stop_words: bool) -> tuple[list[Tokens], list[Tokens]]:
    split = tokenise if keep_stop_words else content_words
    return [split(c.text) for c in topic.citances], [split(text) for text in topic.paper.texts]


def _tfidf(
    topic: Topic, keep_stop_words: bool
) -> "tuple[scipy.sparse.csr_matrix, scipy.sparse.csr_matrix, list[str]]":
    """Unit TF-IDF vectors. The documents that set the IDF are the paper's sentences."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    citances, sentences = _words(topic, keep_stop_words)
    vocabulary = sorted({word for words in citances + sentences for word in words}) or [""]
    vectoriser = TfidfVectorizer(analyzer=list, vocabulary=vocabulary, lowercase=False)
    vectoriser.fit(sentences)
    return vectoriser.transform(citances), vectoriser.transform(sentences), vocabulary


def jaccard(firsts: Sequence[Collection], seconds: Sequence[Collection]) -> np.ndarray:
    sets = [set(second) for second in seconds]
    return np.array([[len(a & b) / max(len(a | b), 1) for b in sets] for a in map(set, firsts)])


@cached
def vector_space_similarity(topic: Topic, keep_stop_words: bool = False) -> np.ndarray:
    citances, sentences, _ = _tfidf(topic, keep_stop_words)
    return (citances @ sentences.T).toarray()


@cached
def unigram_overlap(topic: Topic, keep_stop_words: bool = False) -> np.ndarray:
    return jaccard(*_words(topic, keep_stop_words))


@cached
def aggregate_similarity(
    topic: Topic, source: Vectors, keep_stop_words: bool = False
) -> np.ndarray:
    """The cosine of the two texts' TF-IDF-weighted mean word vectors."""
    citances, sentences, vocabulary = _tfidf(topic, keep_stop_words)
    vectors = load(source)
    known = [column for column, word in enumerate(vocabulary) if word in vectors.index]
    matrix = vectors.matrix[vectors.rows(vocabulary)]
    return unit(citances[:, known] @ matrix) @ unit(sentences[:, known] @ matrix).T


@cached
def word_movers_similarity(
    topic: Topic, source: Vectors, keep_stop_words: bool = False
) -> np.ndarray:
    return wms_matrix(*_words(topic, keep_stop_words), load(source))
