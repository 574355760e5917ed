"""Ask a trained stage for its answers, and refuse those that a scorer would misread."""

import copy
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy

from scisumm.corpus.model import FACETS, Span, Summary, Topic
from scisumm.facets.classifier import FacetClassifier
from scisumm.spans.ranker import Ranker
from scisumm.summaries.summariser import Summariser


def answer(trained: Any, topic: Topic, spans: Sequence[Span]) -> Any:
    """What a stage of any task predicts for one topic."""
    if isinstance(trained, Ranker):
        return _spans(trained, topic)
    if isinstance(trained, FacetClassifier):
        return _facets(trained, topic, spans)
    if isinstance(trained, Summariser):
        return _summary(trained.predict(topic, spans), topic)
    raise TypeError(f"fit must return self, not {type(trained).__name__}")


def scores(ranker: Ranker, topic: Topic) -> np.ndarray:
    if type(ranker).scores is Ranker.scores:
        raise TypeError("a Ranker needs a method scores(self, topic)")
    returned: Any = ranker.scores(topic)
    if returned is None:
        raise TypeError("scores returned nothing")
    table = np.asarray(returned.toarray() if scipy.sparse.issparse(returned) else returned, float)
    if np.isnan(table).any():
        raise ValueError(f"scores gave NaN for {topic.id}, which cannot be ranked")
    return table


def _spans(ranker: Ranker, topic: Topic) -> tuple[Span, ...]:
    # A user's own `predict` calls `scores` itself, so the check has to sit inside that call.
    checked = copy.copy(ranker)
    checked.scores = lambda topic: scores(ranker, topic)  # type: ignore[method-assign]
    spans = checked.predict(topic)
    if not isinstance(spans, Sequence) or not all(isinstance(span, Span) for span in spans):
        raise TypeError("predict must return a Span for each citance")
    _check_count(len(spans), "spans", topic)
    if unknown := [sid for span in spans for sid in span.sids if sid not in topic.paper.index]:
        raise ValueError(f"a span has the sid {unknown[0]!r}, which no sentence of {topic.id} has")
    for span in spans:
        if any(map(math.isnan, [span.confidence or 0, *dict(span.probabilities).values()])):
            raise ValueError(f"a span of {topic.id} has NaN as its confidence or as a probability")
    return tuple(spans)


def _facets(classifier: FacetClassifier, topic: Topic, spans: Sequence[Span]) -> tuple:
    kind = type(classifier)
    if kind.predict is FacetClassifier.predict and kind.decide is FacetClassifier.decide:
        raise TypeError("a FacetClassifier needs a method decide(self, examples)")
    facets = tuple(map(tuple, classifier.predict(topic, spans)))
    _check_count(len(facets), "sets of facets", topic)
    if unknown := [facet for found in facets for facet in found if facet not in FACETS]:
        raise ValueError(f"{unknown[0]!r} is no facet. Each citance needs a tuple from {FACETS}")
    return facets


def _summary(summary: Any, topic: Topic) -> Summary:
    if not isinstance(summary, Summary) or isinstance(summary.sentences, str):
        raise TypeError(f"predict must return a Summary with a tuple of sentences for {topic.id}")
    if not all(isinstance(sentence, str) for sentence in summary.sentences):
        raise TypeError(f"the sentences of {topic.id}'s Summary must be strings")
    return summary


def _check_count(count: int, what: str, topic: Topic) -> None:
    if count != len(topic.citances):
        raise ValueError(f"{count} {what} for the {len(topic.citances)} citances of {topic.id}")
