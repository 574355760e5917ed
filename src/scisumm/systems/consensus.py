"""Consensus: a paper's citances inform each other. Its trained weights ship with the package."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from scisumm.corpus.model import WORD_LIMIT
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.facets.cues import CueClassifier
from scisumm.features.background import Background, learn_background
from scisumm.features.neural import CrossEncoder
from scisumm.fitting import fitted
from scisumm.spans.listwise import ListwiseRanker
from scisumm.spans.selection import ExpectedF1
from scisumm.summaries.coverage import CoverageSummariser
from scisumm.systems.system import System

SHIPPED_MODEL = Path(__file__).with_name("consensus.json")
FORMAT_VERSION = 1


def consensus(corpus: Corpus) -> System:
    """The system before training."""
    ranker = ListwiseRanker(learn_background(corpus.split("scisummnet").topics))
    return System(ranker, CueClassifier(), CoverageSummariser(ranker))


def with_reranker(system: System) -> System:
    """`consensus-neural`: the same system, with a cross-encoder's score of its top ten."""
    assert isinstance(system.ranker, ListwiseRanker)
    assert isinstance(system.summariser, CoverageSummariser)
    ranker = replace(system.ranker, ideas=[CrossEncoder()])
    return replace(system, ranker=ranker, summariser=replace(system.summariser, ranker=ranker))


def export_model(system: System, corpus: Corpus) -> str:
    """Train the system, and return its settings and weights as JSON."""
    train = corpus.split(system.training[0])
    stages: list[Any] = [system.ranker, system.classifier, system.summariser]
    ranker, classifier, summariser = (fitted(stage, train.topics, train.gold) for stage in stages)
    model = {
        "format_version": FORMAT_VERSION,
        "trained_on": {
            "split": train.name,
            "papers": len(train.topics),
            "synthetic": corpus.is_sample,
        },
        "spans": {
            "quotation": ranker.quotation,
            "expected_f1": ranker.selection.f1,
            "calibration": ranker.calibration_,
            "weights": ranker.weights_,
        },
        "facets": {"threshold": classifier.threshold, "weights": classifier.weights_},
        "summary": {"weights": summariser.weights_},
        "background": ranker.background.shares,
    }
    return json.dumps(model, indent=1) + "\n"


def load_model(path: Path = SHIPPED_MODEL, words: int = WORD_LIMIT) -> System:
    """A trained system, ready for `predict`."""
    try:
        model = json.loads(path.read_bytes())
        if model["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path}: saved by a newer release of scisumm.")
        spans, facets = model["spans"], model["facets"]
        ranker = ListwiseRanker(
            Background(model["background"]),
            quotation=spans["quotation"],
            selection=ExpectedF1(spans["expected_f1"]),
        )
        ranker.weights_, ranker.calibration_ = spans["weights"], spans["calibration"]
        ranker.use_cache_ = False
        classifier = CueClassifier(facets["threshold"])
        classifier.weights_ = facets["weights"]
        summariser = CoverageSummariser(ranker, words=words)
        summariser.weights_ = model["summary"]["weights"]
    except (json.JSONDecodeError, UnicodeDecodeError, KeyError, TypeError) as error:
        raise InputError(f"{path}: not a Consensus model ({error!r}).") from error
    return System(ranker, classifier, summariser)
