"""Consensus's model files: train one, and read it back."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from scisumm.cache.keys import settings_of
from scisumm.cache.steps import cached
from scisumm.corpus.datasets.record import DataSet, joined
from scisumm.corpus.model import Citance, Paper, Run, Sentence, Spans, Topic
from scisumm.corpus.splits import Corpus, Split
from scisumm.errors import InputError
from scisumm.facets.cues import CueClassifier
from scisumm.fitting import fitted
from scisumm.spans.selection import ExpectedF1
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.features import GROUPS
from scisumm.systems.consensus.matching import FEW_SENTENCES, Criterion, Matcher
from scisumm.systems.consensus.meaning import Meaning
from scisumm.systems.consensus.provenance import TrainingData, read_training_data
from scisumm.systems.consensus.ranker import ListwiseRanker
from scisumm.systems.consensus.reader_facets import ReaderClassifier
from scisumm.systems.consensus.summariser import CoverageSummariser
from scisumm.systems.system import System

SHIPPED_MODEL = Path(__file__).parent / "consensus" / "consensus.json"
NEURAL_MODEL = Path(__file__).parent / "consensus" / "consensus_neural.json"
FORMAT_VERSION = 3
FEW_PAPERS = 5  # a model that has learnt from fewer is too sure of itself

_TRIAL = Topic(Paper("trial", "", (), (Sentence(1, "A sentence."),)), (Citance("A citance."),))
_LONG_TRIAL = replace(
    _TRIAL, paper=replace(_TRIAL.paper, sentences=_TRIAL.paper.sentences * FEW_SENTENCES)
)
# The ranker of format version 1, in today's terms.
_VERSION_1 = {"groups": GROUPS[:6], "quotation_slack": 0, "other_fields_gain": 0, "neural": False}
_FEWEST_OF_A_FIELD = 5  # papers, to learn which citances come from another field


@dataclass(frozen=True)
class Model:
    """Trained stages. A model of format version 1 has no `matcher` and no `reader_facets`."""

    system: System  # as it answers the shared task
    sources: tuple[TrainingData, ...]
    matcher: Matcher | None = None
    reader_facets: ReaderClassifier | None = None


def untrained(system: System) -> System:
    """A loaded model's settings, without its weights."""
    assert isinstance(system.summariser, CoverageSummariser)
    ranker = replace(system.ranker)
    return System(ranker, replace(system.classifier), replace(system.summariser, ranker=ranker))


def can_be_saved(system: System) -> bool:
    """A model file holds Consensus's own stages and features, with any settings."""
    ranker, summariser = system.ranker, system.summariser
    return (
        type(ranker) is ListwiseRanker
        and type(ranker.selection) is ExpectedF1
        and [*ranker.ideas] in ([], [Meaning()])
        and type(system.classifier) is CueClassifier
        and type(summariser) is CoverageSummariser
        and summariser.ranker == ranker
    )


def _settings(stage: Any) -> dict[str, Any]:
    """A stage's numbers and switches. Taking them all means that a new one cannot be forgotten."""
    return {name: x for name, x in settings_of(stage).items() if isinstance(x, int | float)}


def _built(kind: type, stored: dict[str, Any], **parts: Any) -> Any:
    """A stage with the settings that `stored` has. Those that it lacks keep their default."""
    names = {one.name for one in fields(kind) if one.init}
    return kind(**{name: stored[name] for name in names & stored.keys()} | parts)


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
    sources = [TrainingData.of(data) for data in datasets]
    for source in read_training_data(shipped["trained_on"]):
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
        **_settings(ranker),
        "expected_f1": ranker.selection.f1,
        "longest": ranker.selection.longest,
        "calibration": ranker.calibration_,
        "weights": ranker.weights_,
    }


@cached
def _train_match(background: Background, train: Split) -> dict[str, Any] | None:
    matcher = Matcher(background)
    far = sum(map(matcher.is_far, train.topics))
    if min(far, len(train.topics) - far) < _FEWEST_OF_A_FIELD:
        return None
    matcher = fitted(matcher, train.topics, train.gold)
    strict = {"strict": asdict(matcher.strict_)} if matcher.strict_ else {}
    return _settings(matcher) | asdict(matcher.general_) | strict


def _train_facets(classifier: Any, background: Background, train: Split) -> dict[str, Any] | None:
    if "task1b" not in train.tasks:
        return None
    reader = ReaderClassifier(classifier.threshold, classifier.l2, background=background)
    reader = fitted(reader, train.topics, train.gold)
    return {
        **_settings(reader),
        "base_rates": reader.base_rates_,
        "fields": reader.fields_,
        "weights": reader.weights_,
        "findings": reader.findings_,
    }


def _train_summary(summariser: Any, train: Split) -> dict[str, Any] | None:
    if "task2" not in train.tasks:
        return None
    return _settings(summariser) | {
        "weights": fitted(summariser, train.topics, train.gold).weights_
    }


def read_model(path: Path = SHIPPED_MODEL, words: int | None = None) -> Model:
    """`words` takes the place of the summariser's own word limit."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise InputError(f"{path}: saved by a newer release of scisumm.")
        model = _model(stored, words)
        # A missing or misspelt weight shows here, under the file's name.
        spans = model.system.predict(_TRIAL).spans
        if model.matcher and model.reader_facets:
            for trial in _TRIAL, _LONG_TRIAL:
                model.matcher.predict(trial)
            model.reader_facets.predict(_TRIAL, spans)
        return model
    except InputError:
        raise
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"{path}: not a Consensus model ({repr(error)[:100]}).") from error


def _model(stored: dict[str, Any], words: int | None) -> Model:
    is_first = stored["format_version"] == 1
    background, facets = Background(stored["background"]), stored["facets"]
    spans = (_VERSION_1 if is_first else {}) | stored["spans"]
    ranker = _built(
        ListwiseRanker,
        spans,
        background=background,
        groups=tuple(spans["groups"]),
        ideas=(Meaning(),) if spans["neural"] else (),
        selection=_built(ExpectedF1, spans, f1=spans["expected_f1"]),
    )
    ranker.weights_, ranker.calibration_ = spans["weights"], spans["calibration"]
    ranker.use_cache_ = False
    classifier = _built(CueClassifier, facets)
    classifier.weights_ = facets["weights"]
    summary = {"choosy": stored["format_version"] > 2} | stored["summary"]
    summariser = _built(CoverageSummariser, summary, ranker=ranker)
    summariser.words = words or summariser.words
    summariser.weights_, summariser.use_cache_ = stored["summary"]["weights"], False
    sources = read_training_data(stored["trained_on"]) if "trained_on" in stored else ()
    model = Model(System(ranker, classifier, summariser), sources)
    if is_first:
        return model
    matcher = _built(Matcher, stored["match"], background=background)
    matcher.general_ = _built(Criterion, stored["match"])
    if "strict" in stored["match"]:
        matcher.strict_ = _built(Criterion, stored["match"]["strict"])
    reader = _built(ReaderClassifier, facets, background=background)
    reader.weights_, reader.findings_ = facets["weights"], facets["findings"]
    reader.base_rates_, reader.fields_ = facets["base_rates"], facets["fields"]
    return replace(model, matcher=matcher, reader_facets=reader)


def load_model(path: Path = SHIPPED_MODEL, words: int | None = None) -> System:
    """A trained system, ready for `predict`."""
    return read_model(path, words).system


@dataclass(frozen=True)
class Shipped(System):
    """A model file as a row of the leaderboard. It answers with its weights, and is not trained."""

    model: Path = field(kw_only=True)

    def run(self, corpus: Corpus, split: str, spans: Spans | None = None) -> Run:
        if spans is not None:
            raise ValueError("A model file answers with its own spans.")
        if split != "test-2018":
            raise InputError(f"The shipped models have learnt from {split}. Try test-2018.")
        return _answers(corpus.split(split), self.model, self.model.read_text(encoding="utf-8"))


@cached
def _answers(split: Split, model: Path, weights: str) -> Run:
    """`weights` is the file's text, which has to be part of the cache's key."""
    trained = load_model(model)
    return {topic.id: trained.predict(topic) for topic in split.topics}


@lru_cache(maxsize=2)
def _as_stored(contents: bytes) -> System:
    """The system in a model file, without the trial run of `read_model`, which loads an encoder."""
    return _model(json.loads(contents), None).system


def _shipped(model: Path) -> System:
    settings = untrained(_as_stored(model.read_bytes()))
    return Shipped(settings.ranker, settings.classifier, settings.summariser, model=model)


def two_fields() -> System:
    return _shipped(SHIPPED_MODEL)


def two_fields_neural() -> System:
    return _shipped(NEURAL_MODEL)


def refit() -> System:
    """What `scisumm train` fits: the shipped settings and term weights. It needs no corpus."""
    return untrained(load_model())
