"""La Quatra, Cagliero and Baralis, "Poli2Sum@CL-SciSumm-19".

3.2  Task 1a  features, training_rows and ranker
3.3  Task 1b  classifier
3.4  Task 2   summariser
"""

from dataclasses import replace

from scisumm.corpus.splits import Corpus
from scisumm.facets.classifier import FacetClassifier
from scisumm.features.vectors import TrainedVectors
from scisumm.spans.ranker import Ranker
from scisumm.summaries.summariser import Summariser
from scisumm.systems.poli2sum.classifier import BoostedClassifier
from scisumm.systems.poli2sum.features import Poli2SumFeatures
from scisumm.systems.poli2sum.ranker import RegressionEnsemble
from scisumm.systems.poli2sum.summariser import RegressionSummariser
from scisumm.systems.system import System

SENT2VEC_DIMENSIONS = 100  # Sent2Vec's own default
# Only these splits have each kind of summary in numbers.
SUMMARY_TRAINING = {"community": "train-2018", "human": "scisummnet"}


def summary_training(summariser: Summariser) -> str:
    """The split that a summariser learns from. One of another kind gets `train-2018`."""
    if isinstance(summariser, RegressionSummariser):
        return SUMMARY_TRAINING[summariser.target]
    return "train-2018"


def as_published(ranker: Ranker, classifier: FacetClassifier, summariser: Summariser) -> System:
    """The stages, each with the training data that the paper gives it."""
    training = "scisummnet", "train-2018", summary_training(summariser)
    return System(ranker, classifier, summariser, training)


def with_annotated_spans(system: System) -> System:
    """The leaderboard's Poli2Sum: its ranker learns from `train-2018`, as its rivals do."""
    return replace(system, training=("train-2018", *system.training[1:]))


def default_features(corpus: Corpus, seed: int = 0) -> Poli2SumFeatures:
    sent2vec = TrainedVectors(corpus, "sent2vec", SENT2VEC_DIMENSIONS, seed=seed)
    return Poli2SumFeatures(sent2vec, TrainedVectors(corpus, seed=seed))


def poli2sum(corpus: Corpus, seed: int = 0) -> System:
    """The paper's run 1."""
    features = default_features(corpus, seed)
    ranker, classifier = RegressionEnsemble(features, seed=seed), BoostedClassifier(seed=seed)
    return as_published(ranker, classifier, RegressionSummariser(features, seed=seed))


def on_equal_terms(corpus: Corpus, seed: int = 0) -> System:
    return with_annotated_spans(poli2sum(corpus, seed))
