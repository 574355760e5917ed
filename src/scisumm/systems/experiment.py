"""The one trainer. It trains a stage and has it answer, but never for a paper that it learnt from.

Topics outside the training data are answered by a model trained on all of it. Topics inside are
cross-validated. Our own stages' results are cached; a user's stage is trained anew every time.
"""

import copy
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from scisumm.cache.keys import is_identifiable
from scisumm.cache.steps import cached
from scisumm.corpus.folds import Part, without_leaks
from scisumm.corpus.model import TASKS, Facets, Span, Spans, Summary, Topic
from scisumm.corpus.splits import Split
from scisumm.errors import InputError
from scisumm.facets.classifier import FacetClassifier
from scisumm.fitting import fitted
from scisumm.parallel import each, each_afresh, each_cached, jobs, one_thread
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Selection, TopK
from scisumm.summaries.summariser import Summariser
from scisumm.systems import validation

Scored = dict[str, np.ndarray]  # by topic: a row for each citance and a column for each sentence

RANKER_FOLDS, FOLDS = 10, 5
NO_TRAINING = Split("", (), {})  # for a stage that learns nothing


class NothingToLearn(InputError):
    """Once the scored papers are held out, the training data has no labels for a stage's task."""


def _held_out(
    step: Callable[..., dict[str, Any]],
    stage: Any,
    train: Split,
    topics: Sequence[Topic],
    spans: Spans,
    n_folds: int,
    seed: int,
) -> dict[str, Any]:
    """`step` trains the stage on one part of the data, and answers for that part's topics."""
    parts = [Part(NO_TRAINING, tuple(topics))]
    if stage.learns:
        parts = without_leaks(train, topics, n_folds, seed)
        if any(stage.task not in part.train.tasks for part in parts):
            raise NothingToLearn(
                f"It has to learn {TASKS[stage.task]} from papers other than those that it is "
                f"scored on, and {train.name} has too few with such labels."
            )
    calls = [(stage, *part, {t.id: spans[t.id] for t in part.topics if spans}) for part in parts]
    if stage.learns and not is_identifiable(stage):
        # A user's code may keep labels in its class or its module, where the next fold finds them.
        found = each_afresh(step, calls)
    elif isinstance(stage, Summariser) and not stage.slow:
        found = [step(*call) for call in calls]
    else:
        found = each_cached(step, calls)
    answers = {topic: answer for part in found for topic, answer in part.items()}
    return {topic.id: answers[topic.id] for topic in topics}


def _trained(stage: Any, train: Split) -> Any:
    return fitted(stage, train.topics, train.gold) if stage.learns else copy.copy(stage)


@cached
def _answers(stage: Any, train: Split, topics: Sequence[Topic], spans: Spans) -> dict[str, Any]:
    trained = _trained(stage, train)
    with one_thread():
        return {t.id: validation.answer(trained, t, spans.get(t.id, ())) for t in topics}


def _score_all(trained: Ranker, topics: Sequence[Topic]) -> Scored:
    return {topic.id: validation.scores(trained, topic) for topic in topics}


@cached
def _scores(ranker: Ranker, train: Split, topics: Sequence[Topic], _: Spans) -> Scored:
    trained, n = _trained(ranker, train), jobs() if ranker.slow and is_identifiable(ranker) else 1
    shares = each(_score_all, [(trained, topics[start::n]) for start in range(n)])
    return {topic: scores for share in shares for topic, scores in share.items()}


def selecting(ranker: Ranker, selection: Selection) -> Ranker:
    """The same ranker with another way to choose the span. The two share their cached scores."""
    changed = copy.copy(ranker)
    changed.selection = selection
    return changed


def fit_ranker(ranker: Ranker, train: Split) -> Ranker:
    """A trained copy, for looking at what it has learnt."""
    return selecting(_trained(selecting(ranker, TopK()), train), ranker.selection)


def rank(
    ranker: Ranker, train: Split, topics: Sequence[Topic], n_folds: int = FOLDS, seed: int = 0
) -> Scored:
    """Every sentence's score for every citance."""
    return _held_out(_scores, selecting(ranker, TopK()), train, topics, {}, n_folds, seed)


def select(ranker: Ranker, scored: Scored, topics: Sequence[Topic]) -> Spans:
    return {topic.id: ranker.select(scored[topic.id], topic) for topic in topics}


@cached
def predict_spans(
    ranker: Ranker, train: Split, topics: Sequence[Topic], n_folds: int = FOLDS, seed: int = 0
) -> Spans:
    if is_identifiable(ranker):
        return select(ranker, rank(ranker, train, topics, n_folds, seed), topics)
    # A user's ranker may choose its spans by what it has learnt, or have no scores at all.
    return _held_out(_answers, ranker, train, topics, {}, n_folds, seed)


def predict_facets(
    classifier: FacetClassifier,
    train: Split,
    topics: Sequence[Topic],
    spans: Spans,
    n_folds: int = FOLDS,
    seed: int = 0,
) -> Facets:
    return _held_out(_answers, classifier, train, topics, spans, n_folds, seed)


def predict_summaries(
    summariser: Summariser,
    train: Split,
    topics: Sequence[Topic],
    spans: Spans,
    n_folds: int = FOLDS,
    seed: int = 0,
) -> dict[str, Summary]:
    return _held_out(_answers, summariser, train, topics, spans, n_folds, seed)


def cross_spans(ranker: Ranker, split: Split, n_folds: int = RANKER_FOLDS, seed: int = 0) -> Spans:
    """Each paper's spans, from a model that was trained on the other folds."""
    return predict_spans(ranker, split, split.topics, n_folds, seed)


def cross_facets(
    classifier: FacetClassifier, split: Split, spans: Spans, n_folds: int = FOLDS, seed: int = 0
) -> Facets:
    return predict_facets(classifier, split, split.topics, spans, n_folds, seed)


def gold_spans(split: Split) -> Spans:
    """The annotated spans of a split that has one for every citance."""
    return {t: tuple(Span(a.sids) for a in gold.annotations) for t, gold in split.gold.items()}
