"""Consensus: a paper's citances inform each other. Its trained weights ship with the package."""

from dataclasses import replace

from scisumm.corpus.splits import Corpus
from scisumm.datasets.record import DataSet
from scisumm.facets.cues import CueClassifier
from scisumm.features.background import learn_background
from scisumm.features.neural import CrossEncoder
from scisumm.spans.listwise import ListwiseRanker
from scisumm.spans.selection import ExpectedF1
from scisumm.summaries.coverage import CoverageSummariser
from scisumm.systems.models import FORMAT_VERSION, SHIPPED_MODEL, load_model, train_model, untrained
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
    "with_reranker",
]


def consensus(corpus: Corpus, settings: Settings | None = None) -> System:
    """The system before training."""
    ranker = ListwiseRanker(
        learn_background(corpus.split("scisummnet").topics),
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


def neural(corpus: Corpus, settings: Settings | None = None) -> System:
    return with_reranker(consensus(corpus, settings))


def refit() -> System:
    """What `scisumm train` fits: the shipped settings and term weights. It needs no corpus."""
    return untrained(load_model())


def export_model(system: System, corpus: Corpus) -> str:
    """Train the system, and return its settings and weights as JSON."""
    return train_model(system, [DataSet.of_corpus(corpus, system.training[0])])
