"""Consensus's model files: train one, and read it back."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from scisumm.corpus.model import WORD_LIMIT, Citance, Paper, Sentence, Topic
from scisumm.corpus.splits import Split
from scisumm.datasets.record import DataSet, joined
from scisumm.errors import InputError
from scisumm.facets.cues import CueClassifier
from scisumm.facets.reader import ReaderClassifier
from scisumm.features.background import Background
from scisumm.features.consensus import GROUPS
from scisumm.features.meaning import Meaning
from scisumm.fitting import fitted
from scisumm.spans.listwise import ListwiseRanker
from scisumm.spans.matching import Matcher
from scisumm.spans.selection import ExpectedF1
from scisumm.summaries.coverage import CoverageSummariser
from scisumm.systems.provenance import Source, read_sources
from scisumm.systems.system import System

SHIPPED_MODEL = Path(__file__).with_name("consensus.json")
NEURAL_MODEL = Path(__file__).with_name("consensus_neural.json")
FORMAT_VERSION = 2

_TRIAL = Topic(Paper("trial", "", (), (Sentence(1, "A sentence."),)), (Citance("A citance."),))
# The ranker of format version 1, in today's terms.
_VERSION_1 = {"groups": GROUPS, "quotation_slack": 0, "other_fields_gain": 0, "neural": False}
_FEWEST_OF_A_FIELD = 5  # papers, to learn which citances come from another field


@dataclass(frozen=True)
class Model:
    """Trained stages. A model of format version 1 has no `matcher` and no `reader_facets`."""

    system: System  # as it answers the shared task
    sources: tuple[Source, ...]
    matcher: Matcher | None = None
    reader_facets: ReaderClassifier | None = None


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
    shipped = json.loads(SHIPPED_MODEL.read_bytes())
    sources = [Source.of(data) for data in datasets]
    for source in read_sources(shipped["trained_on"]):
        if kept := tuple(task for task in source.tasks if task not in train.tasks):
            sources.append(replace(source, tasks=kept))
    assert isinstance(system.ranker, ListwiseRanker)
    background = system.ranker.background
    model: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "trained_on": {
            "split": train.name,
            "papers": len(train.topics),
            "synthetic": any(data.corpus and data.corpus.is_sample for data in datasets),
            "data": [asdict(source) for source in sources],
        },
        "spans": _train_spans(system.ranker, train),
        "match": _train_match(background, train) or shipped["match"],
        "facets": _train_facets(system.classifier, background, train) or shipped["facets"],
        "summary": _train_summary(system.summariser, train) or shipped["summary"],
        "background": background.shares,
    }
    if not model["facets"]["findings"]:  # too few papers have the headings to learn them from
        model["facets"]["findings"] = shipped["facets"]["findings"]
    return json.dumps(model, indent=1) + "\n"


def _train_spans(ranker: ListwiseRanker, train: Split) -> dict[str, Any]:
    ranker = fitted(ranker, train.topics, train.gold)
    assert isinstance(ranker.selection, ExpectedF1)
    return {
        "groups": ranker.groups,
        "neural": Meaning() in ranker.ideas,
        "quotation": ranker.quotation,
        "quotation_slack": ranker.quotation_slack,
        "expected_f1": ranker.selection.f1,
        "other_fields_gain": ranker.other_fields_gain,
        "calibration": ranker.calibration_,
        "weights": ranker.weights_,
    }


def _train_match(background: Background, train: Split) -> dict[str, Any] | None:
    matcher = Matcher(background)
    far = sum(map(matcher.is_far, train.topics))
    if min(far, len(train.topics) - far) < _FEWEST_OF_A_FIELD:
        return None
    matcher = fitted(matcher, train.topics, train.gold)
    return {"threshold": matcher.threshold_, "weights": matcher.weights_}


def _train_facets(classifier: Any, background: Background, train: Split) -> dict[str, Any] | None:
    if "task1b" not in train.tasks:
        return None
    reader = ReaderClassifier(classifier.threshold, classifier.l2, background=background)
    reader = fitted(reader, train.topics, train.gold)
    return {
        "threshold": reader.threshold,
        "lift": reader.lift,
        "base_rates": reader.base_rates_,
        "fields": reader.fields_,
        "weights": reader.weights_,
        "findings": reader.findings_,
    }


def _train_summary(summariser: Any, train: Split) -> dict[str, Any] | None:
    if "task2" not in train.tasks:
        return None
    return {"weights": fitted(summariser, train.topics, train.gold).weights_}


def read_model(path: Path = SHIPPED_MODEL, words: int = WORD_LIMIT) -> Model:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path}: saved by a newer release of scisumm.")
        model = _model(stored, words)
        # A missing or misspelt weight shows here, under the file's name.
        spans = model.system.predict(_TRIAL).spans
        if model.matcher and model.reader_facets:
            model.matcher.predict(_TRIAL)
            model.reader_facets.predict(_TRIAL, spans)
        return model
    except InputError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: not a Consensus model ({error!r}).") from error


def _model(stored: dict[str, Any], words: int) -> Model:
    is_first = stored["format_version"] == 1
    background, facets = Background(stored["background"]), stored["facets"]
    spans = (_VERSION_1 if is_first else {}) | stored["spans"]
    ranker = ListwiseRanker(
        background,
        quotation=spans["quotation"],
        groups=tuple(spans["groups"]),
        ideas=(Meaning(),) if spans["neural"] else (),
        selection=ExpectedF1(spans["expected_f1"]),
        quotation_slack=spans["quotation_slack"],
        other_fields_gain=spans["other_fields_gain"],
    )
    ranker.weights_, ranker.calibration_ = spans["weights"], spans["calibration"]
    ranker.use_cache_ = False
    classifier = CueClassifier(facets["threshold"])
    classifier.weights_ = facets["weights"]
    summariser = CoverageSummariser(ranker, words=words)
    summariser.weights_ = stored["summary"]["weights"]
    sources = read_sources(stored["trained_on"]) if "trained_on" in stored else ()
    model = Model(System(ranker, classifier, summariser), sources)
    if is_first:
        return model
    matcher = Matcher(background)
    matcher.weights_, matcher.threshold_ = stored["match"]["weights"], stored["match"]["threshold"]
    reader = ReaderClassifier(facets["threshold"], background=background, lift=facets["lift"])
    reader.weights_, reader.findings_ = facets["weights"], facets["findings"]
    reader.base_rates_, reader.fields_ = facets["base_rates"], facets["fields"]
    return replace(model, matcher=matcher, reader_facets=reader)


def load_model(path: Path = SHIPPED_MODEL, words: int = WORD_LIMIT) -> System:
    """A trained system, ready for `predict`."""
    return read_model(path, words).system
