"""La Quatra, Cagliero and Baralis, "Poli2Sum@CL-SciSumm-19"."""

from collections.abc import Sequence
from dataclasses import replace

from scisumm.cache import cached
from scisumm.corpus.model import Spans, Summary
from scisumm.corpus.splits import Corpus
from scisumm.facets.boosting import BoostedClassifier
from scisumm.facets.classifier import FacetClassifier
from scisumm.features.poli2sum import Poli2SumFeatures
from scisumm.features.vectors import TrainedVectors, file_or
from scisumm.parallel import each_cached
from scisumm.spans.ensembles import RegressionEnsemble
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Vote
from scisumm.summaries.regression import RegressionSummariser
from scisumm.summaries.summariser import Summariser
from scisumm.systems.experiment import cross_summaries, predict_summaries
from scisumm.systems.settings import Settings, given
from scisumm.systems.system import System

# Only these splits have each kind of summary in numbers.
SUMMARY_TRAINING = {"community": "train-2018", "human": "scisummnet"}


@cached
def validation_summaries(
    summariser: RegressionSummariser, corpus: Corpus, spans: Spans
) -> dict[str, Summary]:
    """Summaries of `train-2018`, each by a model that has not seen that paper's own."""
    train, validation = (
        corpus.split(SUMMARY_TRAINING[summariser.target]),
        corpus.split("train-2018"),
    )
    if train.name == validation.name:
        return cross_summaries(summariser, validation, spans, seed=summariser.seed)
    return predict_summaries(summariser, train, validation.topics, spans)


def all_validation_summaries(
    summarisers: Sequence[RegressionSummariser], corpus: Corpus, spans: Spans
) -> list[dict[str, Summary]]:
    """`validation_summaries` of each, side by side."""
    # This only fills the cache. Runs that differ just in their cut share a model, and would
    # wait for each other.
    uncut = [one for one in summarisers if not one.cut_at_word]
    each_cached(validation_summaries, [(one, corpus, spans) for one in uncut])
    return [validation_summaries(summariser, corpus, spans) for summariser in summarisers]


def as_published(ranker: Ranker, classifier: FacetClassifier, summariser: Summariser) -> System:
    """The stages, each with the training data that the paper gives it."""
    assert isinstance(summariser, RegressionSummariser)
    training = ("scisummnet", "train-2018", SUMMARY_TRAINING[summariser.target])
    return System(ranker, classifier, summariser, training)


def with_annotated_spans(system: System) -> System:
    """The leaderboard's Poli2Sum: its ranker learns from `train-2018`, as its rivals do."""
    return replace(system, training=("train-2018", *system.training[1:]))


def poli2sum(corpus: Corpus, seed: int = 0, settings: Settings | None = None) -> System:
    """The paper's run 1."""
    settings = settings or {}
    cbow = TrainedVectors(corpus, seed=seed, **given(settings, "dimensions", "epochs"))
    sent2vec = replace(
        cbow, objective="sent2vec", dimensions=settings.get("sent2vec_dimensions", 100)
    )
    features = Poli2SumFeatures(
        file_or(sent2vec, settings.get("sent2vec_file")),
        file_or(cbow, settings.get("word2vec_file")),
    )
    summary = {"target": "summary_target", "trees": "summary_trees", "words": "summary_words"}
    return as_published(
        RegressionEnsemble(
            features,
            seed=seed,
            selection=Vote(**given(settings, n="nominations")),
            **given(settings, "bags", "training_rows", "trees", "layers"),
        ),
        BoostedClassifier(seed=seed, **given(settings, trees="facet_trees")),
        RegressionSummariser(features, seed=seed, **given(settings, "document_order", **summary)),
    )


def on_equal_terms(corpus: Corpus, seed: int = 0, settings: Settings | None = None) -> System:
    return with_annotated_spans(poli2sum(corpus, seed, settings))
