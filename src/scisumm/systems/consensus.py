"""Consensus: a paper's citances inform each other. Its trained weights ship with the package."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from scisumm.cache import cached
from scisumm.corpus.model import Run
from scisumm.corpus.splits import Corpus
from scisumm.datasets.record import DataSet
from scisumm.facets.cues import CueClassifier
from scisumm.features.background import learn_background
from scisumm.features.consensus import ALL_GROUPS
from scisumm.features.meaning import Meaning
from scisumm.features.neural import CrossEncoder
from scisumm.spans.listwise import ListwiseRanker
from scisumm.spans.selection import ExpectedF1
from scisumm.summaries.coverage import CoverageSummariser
from scisumm.systems.models import (
    FORMAT_VERSION,
    NEURAL_MODEL,
    SHIPPED_MODEL,
    load_model,
    train_model,
    untrained,
)
from scisumm.systems.settings import Settings, given
from scisumm.systems.system import System

__all__ = [
    "FORMAT_VERSION",
    "SHIPPED_MODEL",
    "consensus",
    "export_model",
    "load_model",
    "neural",
    "refit",
    "two_fields",
    "two_fields_neural",
    "with_encoder",
    "with_reranker",
]


def consensus(corpus: Corpus, settings: Settings | None = None) -> System:
    """The system before training."""
    ranker = ListwiseRanker(
        learn_background(corpus.split("scisummnet").topics),
        groups=ALL_GROUPS,
        selection=ExpectedF1(**given(settings, f1="expected_f1")),
        **given(settings, "l2", "quotation"),
    )
    return System(
        ranker,
        CueClassifier(**given(settings, threshold="facet_threshold")),
        CoverageSummariser(ranker, **given(settings, "abstract_weight")),
    )


def with_reranker(system: System) -> System:
    """The same system, with a cross-encoder's score of its top ten."""
    assert isinstance(system.ranker, ListwiseRanker)
    assert isinstance(system.summariser, CoverageSummariser)
    ranker = replace(system.ranker, ideas=[CrossEncoder()])
    return replace(system, ranker=ranker, summariser=replace(system.summariser, ranker=ranker))


def with_encoder(system: System) -> System:
    """The same system with the neural model's features, and the higher F1 that they bring."""
    ranker = system.ranker
    assert isinstance(ranker, ListwiseRanker) and isinstance(ranker.selection, ExpectedF1)
    assert isinstance(system.summariser, CoverageSummariser)
    selection = replace(ranker.selection, f1=round(ranker.selection.f1 + 0.02, 4))
    ranker = replace(ranker, ideas=(Meaning(),), selection=selection)
    return replace(system, ranker=ranker, summariser=replace(system.summariser, ranker=ranker))


def neural(corpus: Corpus, settings: Settings | None = None) -> System:
    return with_encoder(consensus(corpus, settings))


@dataclass(frozen=True)
class Shipped(System):
    """A model file as a row of the leaderboard. It answers with its weights, and is not trained."""

    model: Path = field(kw_only=True)

    def run(self, corpus: Corpus, split: str) -> Run:
        self.check_unseen(corpus, split)
        return _answers(corpus, split, self.model, self.model.read_text(encoding="utf-8"))


@cached
def _answers(corpus: Corpus, split: str, model: Path, weights: str) -> Run:
    """`weights` is the file's text, which has to be part of the cache's key."""
    trained = load_model(model)
    return {topic.id: trained.predict(topic) for topic in corpus.split(split).topics}


def _shipped(model: Path) -> System:
    settings = untrained(load_model(model))
    return Shipped(settings.ranker, settings.classifier, settings.summariser, model=model)


def two_fields() -> System:
    return _shipped(SHIPPED_MODEL)


def two_fields_neural() -> System:
    return _shipped(NEURAL_MODEL)


def refit() -> System:
    """What `scisumm train` fits: the shipped settings and term weights. It needs no corpus."""
    return untrained(load_model())


def export_model(system: System, corpus: Corpus) -> str:
    """Train the system, and return its settings and weights as JSON."""
    return train_model(system, [DataSet.of_corpus(corpus, system.training[0])])
