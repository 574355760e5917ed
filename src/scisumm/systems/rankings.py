"""A ranker's spans together with the ranking behind them, both from one trained model."""

import copy
import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scisumm.cache.keys import is_identifiable
from scisumm.corpus.model import Span, Spans, Topic
from scisumm.corpus.splits import Split
from scisumm.parallel import one_thread
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import ranking
from scisumm.systems import experiment, validation


class Ranked(NamedTuple):
    """One topic's answers. A ranker that gives no scores has no `ranks`."""

    spans: Sequence[Span]
    ranks: np.ndarray | None  # a row for each citance; the best sentence has rank 1


def _ranks(scores: np.ndarray, topic: Topic) -> np.ndarray | None:
    """Ties go to the earlier sentence, as they do in a span."""
    shape = len(topic.citances), len(topic.paper.sentences)
    if scores.ndim < 2 or (scores.shape[0], scores.shape[-1]) != shape:
        return None  # only the ranker's own `predict` knows what such scores mean
    return np.array([np.argsort(ranking(row)) + 1 for row in scores], np.int32).reshape(shape)


def answer(trained: Ranker, topic: Topic) -> Ranked:
    if not isinstance(trained, Ranker) or type(trained).scores is Ranker.scores:
        return Ranked(validation.answer(trained, topic, ()), None)
    # Scores may be slow, cost money or be random, so spans and ranks share one call.
    scores, once = functools.cache(lambda: trained.scores(topic)), copy.copy(trained)
    once.scores = lambda one: scores() if one is topic else trained.scores(one)  # type: ignore[method-assign, assignment]
    spans = validation.answer(once, topic, ())
    return Ranked(spans, _ranks(validation.scores(once, topic), topic))


def _answers(ranker: Ranker, train: Split, topics: Sequence[Topic], _: Spans) -> dict[str, Ranked]:
    trained = experiment._trained(ranker, train)
    with one_thread():
        return {topic.id: answer(trained, topic) for topic in topics}


def predict(
    ranker: Ranker, train: Split, topics: Sequence[Topic], n_folds: int, seed: int
) -> dict[str, Ranked]:
    """As `experiment.predict_spans`, with the ranks."""
    if not is_identifiable(ranker):
        return experiment._held_out(_answers, ranker, train, topics, {}, n_folds, seed)
    scored = experiment.rank(ranker, train, topics, n_folds, seed)
    return {t.id: Ranked(ranker.select(scored[t.id], t), _ranks(scored[t.id], t)) for t in topics}
