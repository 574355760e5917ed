"""The default of each object that a lesson builds, and how a lesson's own differs from it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, NamedTuple

from scisumm.cache.keys import describe, is_identifiable, is_record, settings_of
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.study.leaderboard import contestants
from scisumm.study.reproduction.papers import reproductions
from scisumm.systems import mannheim, poli2sum
from scisumm.systems.consensus import consensus
from scisumm.systems.consensus.matching import Matcher
from scisumm.systems.consensus.reader_facets import ReaderClassifier
from scisumm.systems.poli2sum.ranker import ClassificationEnsemble
from scisumm.systems.system import STAGE_CLASSES

# Each takes the corpus, the seed, and the objects that exist so far. A default is built on those
# objects, so that a change is named once, where it was made.
Defaults = Callable[[Corpus, int, SimpleNamespace], dict[str, Any]]


def _features(corpus: Corpus, seed: int, _: SimpleNamespace) -> dict[str, Any]:
    return {
        "mannheim_features": mannheim.default_features(corpus, seed),
        "poli2sum_features": poli2sum.default_features(corpus, seed),
    }


def _rankers(corpus: Corpus, seed: int, built: SimpleNamespace) -> dict[str, Any]:
    first: Any = mannheim.mannheim(corpus, seed).ranker
    second: Any = poli2sum.poli2sum(corpus, seed).ranker
    return {
        "mannheim_ranker": replace(first, features=built.mannheim_features),
        "poli2sum_ranker": replace(second, features=built.poli2sum_features),
        "poli2sum_classification": ClassificationEnsemble(built.poli2sum_features, seed=seed),
    }


def _classifiers(corpus: Corpus, seed: int, built: SimpleNamespace) -> dict[str, Any]:
    return {
        "mannheim_classifiers": mannheim.default_classifiers(built.mannheim_features.domain, seed),
        "poli2sum_classifier": poli2sum.poli2sum(corpus, seed).classifier,
    }


def _summarisers(corpus: Corpus, seed: int, built: SimpleNamespace) -> dict[str, Any]:
    first: Any = mannheim.mannheim(corpus, seed).summariser
    second: Any = poli2sum.poli2sum(corpus, seed).summariser
    return {
        "mannheim_summariser": replace(first, vectors=built.mannheim_features.domain),
        "poli2sum_summariser": replace(second, features=built.poli2sum_features),
    }


def _consensus(corpus: Corpus, _: int, built: SimpleNamespace) -> dict[str, Any]:
    system: Any = consensus(corpus)
    ranker = getattr(built, "consensus_ranker", system.ranker)
    return {
        "consensus_ranker": system.ranker,
        "consensus_classifier": system.classifier,
        "consensus_summariser": replace(system.summariser, ranker=ranker),
    }


def _papers(corpus: Corpus, seed: int, built: SimpleNamespace) -> dict[str, Any]:
    return dict(zip(("mannheim", "poli2sum"), reproductions(corpus, built, seed), strict=True))


def _leaderboard(corpus: Corpus, seed: int, built: SimpleNamespace) -> dict[str, Any]:
    return {"systems": contestants(corpus, built, seed)}


def _for_readers(corpus: Corpus, _: int, built: SimpleNamespace) -> dict[str, Any]:
    threshold = getattr(built.consensus_classifier, "threshold", ReaderClassifier.threshold)
    return {
        "matcher": Matcher(built.background),
        "reader": ReaderClassifier(threshold, background=built.background),
    }


# The keys that each function returns are the names of the lesson's variables.
DEFAULTS: dict[str, Defaults] = {
    "02_task1a_features": _features,
    "03_task1a_ranking": _rankers,
    "04_task1b_facets": _classifiers,
    "05_task2_summaries": _summarisers,
    "06_beyond_the_papers": _consensus,
    "07_evaluation": _papers,
    "08_verdict": _papers,
    "09_leaderboard": _leaderboard,
    "10_transfer": _for_readers,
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
