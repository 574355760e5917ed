"""Train a stage on one split and apply it to another, or cross-validate it. All of it is cached."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from scisumm.cache import cached
from scisumm.corpus.folds import folds
from scisumm.corpus.model import Facets, Span, Spans, Summary, Topic
from scisumm.corpus.splits import Split
from scisumm.facets.classifier import FacetClassifier
from scisumm.fitting import fitted
from scisumm.parallel import each, each_cached, jobs
from scisumm.scoring.facets import facet_counts, per_facet
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Selection, TopK
from scisumm.summaries.summariser import Summariser

Scored = dict[str, np.ndarray]

FOLDS = 10


def selecting(ranker: Ranker, selection: Selection) -> Ranker:
    """The same ranker with another way to choose the span. The two share their cached scores."""
    changed = copy.copy(ranker)
    changed.selection = selection
    return changed


def fit_ranker(ranker: Ranker, train: Split) -> Ranker:
    trained = fitted(selecting(ranker, TopK()), train.topics, train.gold)
    return selecting(trained, ranker.selection)


def _score_all(trained: Ranker, topics: Sequence[Topic]) -> Scored:
    with threadpool_limits(1):
        return {topic.id: trained.scores(topic) for topic in topics}


@cached
def _rank(ranker: Ranker, train: Split, topics: Sequence[Topic]) -> Scored:
    trained, n = fit_ranker(ranker, train), jobs() if ranker.slow else 1
    return _merged(each(_score_all, [(trained, topics[start::n]) for start in range(n)]))


@cached
def _apply(stage: Any, train: Split, topics: Sequence[Topic], spans: Spans) -> dict[str, Any]:
    trained = fitted(stage, train.topics, train.gold)
    with threadpool_limits(1):
        return {topic.id: trained.predict(topic, spans[topic.id]) for topic in topics}


def _merged(parts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    merged = {topic: value for part in parts for topic, value in part.items()}
    return {topic: merged[topic] for topic in sorted(merged)}


def _unseen(train: Split, topics: Sequence[Topic]) -> Sequence[Topic]:
    if seen := [topic.id for topic in topics if topic.id in train.gold]:
        raise ValueError(f"{seen[0]} is among the training papers: cross-validate instead.")
    return topics


def _by_fold(step: Callable, stage: Any, split: Split, n: int, seed: int, *rest: Any) -> dict:
    calls = [(stage, train, test.topics, *rest) for train, test in folds(split, n, seed)]
    if isinstance(stage, Summariser) and not stage.slow:
        return _merged([step(*call) for call in calls])
    return _merged(each_cached(step, calls))


def rank(ranker: Ranker, train: Split, topics: Sequence[Topic]) -> Scored:
    return _rank(selecting(ranker, TopK()), train, _unseen(train, topics))


def cross_rank(ranker: Ranker, split: Split, n_folds: int = FOLDS, seed: int = 0) -> Scored:
    """Each paper's scores, from a model that was trained on the other folds."""
    return _by_fold(_rank, selecting(ranker, TopK()), split, n_folds, seed)


def select(ranker: Ranker, scored: Scored, topics: Sequence[Topic]) -> Spans:
    return {topic.id: ranker.select(scored[topic.id], topic) for topic in topics}


@cached
def predict_spans(ranker: Ranker, train: Split, topics: Sequence[Topic]) -> Spans:
    return select(ranker, rank(ranker, train, topics), topics)


@cached
def cross_spans(ranker: Ranker, split: Split, n_folds: int = FOLDS, seed: int = 0) -> Spans:
    return select(ranker, cross_rank(ranker, split, n_folds, seed), split.topics)


def gold_spans(split: Split) -> Spans:
    """The annotated spans of a split that has one for every citance."""
    return {t: tuple(Span(a.sids) for a in gold.annotations) for t, gold in split.gold.items()}


def predict_facets(
    classifier: FacetClassifier, train: Split, topics: Sequence[Topic], spans: Spans
) -> Facets:
    return _apply(classifier, train, _unseen(train, topics), spans)


def cross_facets(
    classifier: FacetClassifier, split: Split, spans: Spans, n_folds: int = 5, seed: int = 0
) -> Facets:
    return _by_fold(_apply, classifier, split, n_folds, seed, spans)


def predict_summaries(
    summariser: Summariser, train: Split, topics: Sequence[Topic], spans: Spans
) -> dict[str, Summary]:
    return _apply(summariser, train, _unseen(train, topics), spans)


def cross_summaries(
    summariser: Summariser, split: Split, spans: Spans, n_folds: int = 5, seed: int = 0
) -> dict[str, Summary]:
    return _by_fold(_apply, summariser, split, n_folds, seed, spans)


def facet_f1(
    classifiers: Mapping[str, FacetClassifier], train: Split, n_folds: int = 5, seed: int = 0
) -> dict[str, np.ndarray]:
    """Each classifier's cross-validated F1 for each of `FACETS`, given the annotated spans."""
    return {
        name: per_facet(
            facet_counts(cross_facets(one, train, gold_spans(train), n_folds, seed), train).sum(0)
        )[:, 2]
        for name, one in classifiers.items()
    }
