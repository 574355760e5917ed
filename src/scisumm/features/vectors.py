"""Where word vectors come from. A source is light to pass around, and loads on first use."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from sys import intern

from scisumm.cache.keys import file_stamp
from scisumm.cache.steps import cached, is_missing
from scisumm.corpus.splits import Corpus
from scisumm.files.paths import user_path
from scisumm.parallel import each
from scisumm.text import encoders
from scisumm.text.embeddings import WordVectors, read_vectors, train_vectors
from scisumm.text.tokens import tokenise
from scisumm.text.vector_files import SUFFIXES, check_vector_file

_NAMES = {"cbow": "CBOW", "sent2vec": "Sent2Vec"}


@dataclass(frozen=True)
class TrainedVectors:
    """Word vectors that are trained on the corpus's ACL text outside `test-2018`."""

    corpus: Corpus
    objective: str = "cbow"
    dimensions: int = 300
    epochs: int = 5
    seed: int = 0

    def __str__(self) -> str:
        return f"{_NAMES.get(self.objective, self.objective)} trained on the corpus (stand-in)"

    def build(self) -> WordVectors:
        min_count = 1 if self.corpus.is_sample else 5
        text = acl_tokens(self.corpus)
        return train_vectors(
            text, self.objective, self.dimensions, self.epochs, min_count, self.seed
        )


@dataclass(frozen=True)
class EncoderVectors:
    """Word vectors from a sentence encoder, which gets each word of the labelled topics alone."""

    corpus: Corpus
    model: str = encoders.MINILM

    def __str__(self) -> str:
        return f"{self.model.rpartition('/')[2]} word vectors (stand-in)"

    def build(self) -> WordVectors:
        words = sorted(_topic_words(self.corpus))
        return WordVectors(words, encoders.encode(*encoders.load_transformer(self.model), words))


@dataclass(frozen=True)
class VectorFile:
    """A user's own file, such as the Google News vectors."""

    corpus: Corpus
    path: Path

    def __post_init__(self) -> None:
        check_vector_file(self.path)

    def __str__(self) -> str:
        return self.path.name

    @property
    def digest(self) -> str:
        return f"{self.corpus.digest} {file_stamp(self.path)}"

    def build(self) -> WordVectors:
        words = {token for sentence in acl_tokens(self.corpus) for token in sentence}
        return read_vectors(self.path, words | _topic_words(self.corpus))


Vectors = TrainedVectors | EncoderVectors | VectorFile


def general_source(corpus: Corpus, name: str = encoders.MINILM, seed: int = 0) -> Vectors:
    """`name` is a file of word vectors, an encoder, or "skip-gram" to train on the corpus."""
    path = user_path(name)
    if path.is_file() or path.suffix in SUFFIXES:
        return VectorFile(corpus, path.absolute())
    if name == "skip-gram" or corpus.is_sample:  # the sample must not need the network
        return TrainedVectors(corpus, "skip-gram", 100, epochs=1, seed=seed)
    return EncoderVectors(corpus, name)


def file_or(trained: TrainedVectors, path: str | None) -> Vectors:
    """The user's file in place of the trained stand-in, if one is named."""
    return VectorFile(trained.corpus, Path(path)) if path else trained


def _topic_words(corpus: Corpus) -> set[str]:
    topics = corpus.split("train-2018").topics + corpus.split("test-2018").topics
    texts = [text for t in topics for text in (*t.paper.texts, *(c.text for c in t.citances))]
    return {word for text in texts for word in tokenise(text)}


def _tokenise_all(texts: list[str]) -> list[list[str]]:
    return [tokenise(text) for text in texts]


@cached
def acl_tokens(corpus: Corpus) -> list[list[str]]:
    text = corpus.acl_text()
    chunks = each(_tokenise_all, [(text[i : i + 5000],) for i in range(0, len(text), 5000)])
    # Interned, seven million tokens are a few hundred thousand strings.
    return [list(map(intern, tokens)) for chunk in chunks for tokens in chunk if tokens]


@cached
def _word_vectors(source: Vectors) -> WordVectors:
    return source.build()


@lru_cache(maxsize=4)
def _load(source: Vectors, _digest: str) -> WordVectors:
    return _word_vectors(source)


def load(source: Vectors) -> WordVectors:
    return _load(source, getattr(source, "digest", ""))


def prepare(*sources: Vectors) -> None:
    """Build several sources side by side."""
    missing = [source for source in dict.fromkeys(sources) if is_missing(_word_vectors, source)]
    if missing:
        acl_tokens(missing[0].corpus)
    # Files come first, so that a fault deep in one shows before any training.
    for is_file in (True, False):
        calls = [(source,) for source in missing if isinstance(source, VectorFile) == is_file]
        each(_word_vectors, calls, are_long=True)
