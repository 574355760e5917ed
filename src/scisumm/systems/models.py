"""Consensus's model files: train one, and read it back."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from scisumm.corpus.model import TASKS, WORD_LIMIT, Citance, Paper, Sentence, Topic
from scisumm.datasets.record import DataSet, joined
from scisumm.errors import InputError
from scisumm.facets.cues import CueClassifier
from scisumm.features.background import Background
from scisumm.fitting import fitted
from scisumm.spans.listwise import ListwiseRanker
from scisumm.spans.selection import ExpectedF1
from scisumm.summaries.coverage import CoverageSummariser
from scisumm.systems.provenance import Source, read_sources
from scisumm.systems.system import System

SHIPPED_MODEL = Path(__file__).with_name("consensus.json")
FORMAT_VERSION = 1

_TRIAL = Topic(Paper("trial", "", (), (Sentence(1, "A sentence."),)), (Citance("A citance."),))


@dataclass(frozen=True)
class Model:
    system: System  # trained, and ready for `predict`
    sources: tuple[Source, ...]


def untrained(system: System) -> System:
    """A loaded model's settings, without its weights."""
    assert isinstance(system.summariser, CoverageSummariser)
    ranker = replace(system.ranker)
    return System(ranker, replace(system.classifier), replace(system.summariser, ranker=ranker))


def train_model(system: System, datasets: Sequence[DataSet]) -> str:
    """Consensus's settings and weights as JSON. A stage without labels keeps the shipped ones."""
    train = joined([data.split for data in datasets])
    if not any(
        len(label.sids) < len(topic.paper.sentences)
        for topic in train.topics
        for label in train.gold[topic.id].annotations
    ):
        raise InputError(
            f"{train.name}: no span leaves a sentence out, so there is nothing to learn."
        )
    sources = [Source.of(data) for data in datasets]
    stages: dict[str, Any] = {
        task: fitted(stage, train.topics, train.gold)
        for task, stage in zip(TASKS, system.stages, strict=True)
        if task in train.tasks
    }
    if kept := tuple(task for task in TASKS if task not in stages):
        shipped = read_model()
        stages = dict(zip(TASKS, shipped.system.stages, strict=True)) | stages
        for source in shipped.sources:
            if tasks := tuple(task for task in source.tasks if task in kept):
                sources.append(replace(source, tasks=tasks))
    ranker, classifier, summariser = (stages[task] for task in TASKS)
    model = {
        "format_version": FORMAT_VERSION,
        "trained_on": {
            "split": train.name,
            "papers": len(train.topics),
            "synthetic": any(data.corpus and data.corpus.is_sample for data in datasets),
            "data": [asdict(source) for source in sources],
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


def read_model(path: Path = SHIPPED_MODEL, words: int = WORD_LIMIT) -> Model:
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
        system = System(ranker, classifier, summariser)
        system.predict(_TRIAL)  # a missing or misspelt weight shows here, under the file's name
        return Model(system, read_sources(model["trained_on"]) if "trained_on" in model else ())
    except InputError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: not a Consensus model ({error!r}).") from error


def load_model(path: Path = SHIPPED_MODEL, words: int = WORD_LIMIT) -> System:
    """A trained system, ready for `predict`."""
    return read_model(path, words).system
