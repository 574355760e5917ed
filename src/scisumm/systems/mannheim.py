"""Lauscher, Glavaš and Eckert, "University of Mannheim @ CLSciSumm-17"."""

from collections.abc import Mapping

import numpy as np

from scisumm.corpus.model import FACETS
from scisumm.corpus.splits import Corpus
from scisumm.facets.svm import SvmClassifier
from scisumm.features.entities import default_linker
from scisumm.features.mannheim import MannheimFeatures
from scisumm.features.vectors import EncoderVectors, TrainedVectors, VectorFile, Vectors, file_or
from scisumm.outputs import user_path
from scisumm.spans.learning_to_rank import CoordinateAscentRanker
from scisumm.spans.selection import Neighbours, Selection, TopK
from scisumm.summaries.clusters import ClusterSummariser
from scisumm.systems.experiment import facet_f1 as facet_f1  # released under this name
from scisumm.systems.settings import Settings, given
from scisumm.systems.system import System
from scisumm.text.encoders import MINILM
from scisumm.text.vector_files import SUFFIXES

# The three strategies that the team submitted, named as in its Table 1.
STRATEGIES: dict[str, Selection] = {
    "Top-ranked": TopK(1),
    "Top-5 neighbors": Neighbours(5),
    "Top-10 neighbors": Neighbours(10),
}


def general_source(corpus: Corpus, name: str = MINILM, seed: int = 0) -> Vectors:
    """`name` is a file of word vectors, an encoder, or "skip-gram" to train on the corpus."""
    path = user_path(name)
    if path.is_file() or path.suffix in SUFFIXES:
        return VectorFile(corpus, path.absolute())
    if name == "skip-gram" or corpus.is_sample:  # the sample must not need the network
        return TrainedVectors(corpus, "skip-gram", 100, epochs=1, seed=seed)
    return EncoderVectors(corpus, name)


def best_per_facet(f1: Mapping[str, np.ndarray]) -> dict[str, str]:
    """For the "Hybrid": the name of each facet's best classifier; of equals, the first."""
    return {facet: max(f1, key=lambda name: f1[name][i]) for i, facet in enumerate(FACETS)}


def mannheim(corpus: Corpus, seed: int = 0, settings: Settings | None = None) -> System:
    """The paper's best run: top-5 neighbours with SVMs."""
    cbow = TrainedVectors(corpus, seed=seed, **given(settings, "dimensions", "epochs"))
    domain = file_or(cbow, (settings or {}).get("domain_file"))
    features = MannheimFeatures(
        domain,
        general_source(corpus, seed=seed, **given(settings, name="general_vectors")),
        default_linker(corpus, **given(settings, min_rho="tagme_min_rho")),
    )
    return System(
        CoordinateAscentRanker(
            features,
            seed=seed,
            selection=Neighbours(**given(settings, k="top_k")),
            **given(settings, "negatives", "restarts", names="ranker_features"),
        ),
        SvmClassifier(seed=seed, **given(settings, c="svm_c")),
        ClusterSummariser(domain, **given(settings, "threshold", "damping", words="summary_words")),
    ).trained_on("train-2017")


def on_equal_terms(corpus: Corpus, seed: int = 0, settings: Settings | None = None) -> System:
    """The leaderboard's Mannheim: it learns from `train-2018`, as its rivals do."""
    return mannheim(corpus, seed, settings).trained_on("train-2018")
