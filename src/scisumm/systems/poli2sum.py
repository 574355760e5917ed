"""La Quatra, Cagliero and Baralis, "Poli2Sum@CL-SciSumm-19"."""

from scisumm.corpus.splits import Corpus
from scisumm.facets.boosting import BoostedClassifier
from scisumm.features.poli2sum import Poli2SumFeatures
from scisumm.features.vectors import TrainedVectors
from scisumm.spans.ensembles import RegressionEnsemble
from scisumm.summaries.regression import RegressionSummariser
from scisumm.systems.system import System

# Only these splits have each kind of summary in numbers.
SUMMARY_TRAINING = {"community": "train-2018", "human": "scisummnet"}


def poli2sum(corpus: Corpus, seed: int = 0) -> System:
    """The paper's run 1, with its summariser trained on community summaries."""
    features = Poli2SumFeatures(
        TrainedVectors(corpus, "sent2vec", 100, seed=seed), TrainedVectors(corpus, seed=seed)
    )
    return System(
        RegressionEnsemble(features, seed=seed),
        BoostedClassifier(seed=seed),
        RegressionSummariser(features, seed=seed),
        training=("scisummnet", "train-2018", SUMMARY_TRAINING["community"]),
    )
