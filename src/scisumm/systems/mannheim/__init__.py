"""Lauscher, Glavaš and Eckert, "University of Mannheim @ CLSciSumm-17".

3.1  Task 1a  features (from similarity, wms and entities), and ranker (by coordinate_ascent)
3.2  Task 1b  svm, cnn (with its network), and their hybrid
3.3  Task 2   summariser
"""

from dataclasses import replace

from scisumm.corpus.splits import Corpus
from scisumm.facets.classifier import FacetClassifier
from scisumm.features.vectors import TrainedVectors, Vectors, general_source
from scisumm.spans.selection import Neighbours, Selection, TopK
from scisumm.systems.mannheim.cnn import CnnClassifier
from scisumm.systems.mannheim.entities import default_linker
from scisumm.systems.mannheim.features import MannheimFeatures
from scisumm.systems.mannheim.ranker import CoordinateAscentRanker
from scisumm.systems.mannheim.summariser import ClusterSummariser
from scisumm.systems.mannheim.svm import SvmClassifier
from scisumm.systems.system import System
from scisumm.text.encoders import MINILM

# The three ways to choose a span that the team submitted, named as in its Table 1.
STRATEGIES: dict[str, Selection] = {
    "Top-ranked": TopK(1),
    "Top-5 neighbors": Neighbours(5),
    "Top-10 neighbors": Neighbours(10),
}


def default_features(corpus: Corpus, seed: int = 0) -> MannheimFeatures:
    general = general_source(corpus, "skip-gram" if corpus.quick else MINILM, seed)
    return MannheimFeatures(TrainedVectors(corpus, seed=seed), general, default_linker(corpus))


def default_classifiers(vectors: Vectors, seed: int = 0) -> dict[str, FacetClassifier]:
    """The three that the paper compares."""
    cnn = CnnClassifier(vectors, seed=seed)
    with_features = replace(cnn, with_features=True)
    return {"SVM": SvmClassifier(seed=seed), "CNN": cnn, "CNN with features": with_features}


def mannheim(corpus: Corpus, seed: int = 0) -> System:
    """The paper's best run, top-5 neighbours with SVMs. It learns from `train-2018`."""
    features = default_features(corpus, seed)
    ranker = CoordinateAscentRanker(features, seed=seed)
    return System(ranker, SvmClassifier(seed=seed), ClusterSummariser(features.domain))
