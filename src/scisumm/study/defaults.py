"""The default of each object that a lesson builds, and how a lesson's own differs from it."""

from collections.abc import Callable, Iterator, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

from scisumm.cache.keys import describe, is_identifiable, is_record, settings_of
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.facets.cues import CueClassifier
from scisumm.study.leaderboard import contestants
from scisumm.study.reproduction.papers import reproductions
from scisumm.systems import mannheim, poli2sum
from scisumm.systems.consensus import consensus
from scisumm.systems.consensus.matching import Matcher
from scisumm.systems.consensus.reader_facets import ReaderClassifier
from scisumm.systems.consensus.summariser import CoverageSummariser
from scisumm.systems.mannheim.ranker import CoordinateAscentRanker
from scisumm.systems.mannheim.summariser import ClusterSummariser
from scisumm.systems.poli2sum.classifier import BoostedClassifier
from scisumm.systems.poli2sum.ranker import ClassificationEnsemble, RegressionEnsemble
from scisumm.systems.poli2sum.summariser import RegressionSummariser
from scisumm.systems.system import STAGE_CLASSES

Default = Callable[[Corpus, int, SimpleNamespace], Any]

_PAPERS: dict[str, Default] = {
    "mannheim": lambda corpus, seed, o: reproductions(corpus, o, seed)[0],
    "poli2sum": lambda corpus, seed, o: reproductions(corpus, o, seed)[1],
}
# By lesson, and then by the name of its variable. Each function takes the corpus, the seed and the
# objects so far. A default is built on those objects, so a change is named once, where it was made.
DEFAULTS: dict[str, dict[str, Default]] = {
    "02_task1a_features": {
        "mannheim_features": lambda corpus, seed, _: mannheim.default_features(corpus, seed),
        "poli2sum_features": lambda corpus, seed, _: poli2sum.default_features(corpus, seed),
    },
    "03_task1a_ranking": {
        "mannheim_ranker": lambda _, seed, o: CoordinateAscentRanker(
            o.mannheim_features, seed=seed
        ),
        "poli2sum_ranker": lambda _, seed, o: RegressionEnsemble(o.poli2sum_features, seed=seed),
        "poli2sum_classification": lambda _, seed, o: ClassificationEnsemble(
            o.poli2sum_features, seed=seed
        ),
    },
    "04_task1b_facets": {
        "mannheim_classifiers": lambda _, seed, o: mannheim.default_classifiers(
            o.mannheim_features.domain, seed
        ),
        "poli2sum_classifier": lambda _, seed, o: BoostedClassifier(seed=seed),
    },
    "05_task2_summaries": {
        "mannheim_summariser": lambda _, seed, o: ClusterSummariser(o.mannheim_features.domain),
        "poli2sum_summariser": lambda _, seed, o: RegressionSummariser(
            o.poli2sum_features, seed=seed
        ),
    },
    "06_beyond_the_papers": {
        "consensus_ranker": lambda corpus, *_: consensus(corpus).ranker,
        "consensus_classifier": lambda *_: CueClassifier(),
        "consensus_summariser": lambda _, seed, o: CoverageSummariser(o.consensus_ranker),
    },
    "07_evaluation": _PAPERS,
    "08_verdict": _PAPERS,
    "09_leaderboard": {"systems": lambda corpus, seed, o: contestants(corpus, o, seed)},
    "10_transfer": {
        "matcher": lambda _, seed, o: Matcher(o.background),
        "reader": lambda _, seed, o: ReaderClassifier(
            getattr(o.consensus_classifier, "threshold", CueClassifier.threshold),
            background=o.background,
        ),
    },
}


class Difference(NamedTuple):
    name: str  # as in Python, such as "mannheim_summariser.threshold"
    value: Any
    default: Any


def is_same(value: Any, other: Any) -> bool:
    """A user's object equals only itself, since nothing says where it keeps its settings."""
    if value is other or not is_identifiable([value, other]):
        return value is other
    return describe(value, set()) == describe(other, set())


def differences(name: str, value: Any, default: Any) -> Iterator[Difference]:
    """The smallest parts in which an object differs from its default."""
    if value is default:
        return
    if isinstance(value, Mapping) and isinstance(default, Mapping):
        for key in {**default, **value}:
            yield from differences(f"{name}[{key!r}]", value.get(key), default.get(key))
    elif type(value) is type(default) and is_record(value) and not hasattr(type(value), "digest"):
        for field, usual in settings_of(default).items():
            yield from differences(f"{name}.{field}", getattr(value, field), usual)
    elif not is_same(value, default):
        yield Difference(name, value, default)


def require_kind(name: str, value: Any, default: Any) -> None:
    """Refuse an object that could not take its default's place in the later lessons."""
    for kind in STAGE_CLASSES:
        if isinstance(default, kind) and not isinstance(value, kind):
            called = " Call the class to make one." if isinstance(value, type) else ""
            raise InputError(f"{name} must be an instance of {kind.__name__}.{called}")
    if name == "mannheim_classifiers":
        for key in ("SVM", "CNN"):  # which name the rows of the paper's Table 2
            given = value.get(key) if isinstance(value, Mapping) else None
            require_kind(f"{name}[{key!r}]", given, default[key])
