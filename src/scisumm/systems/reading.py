"""A model's answers for a reader, which differ from its answers for the shared task."""

from dataclasses import replace

import numpy as np

from scisumm.corpus.model import Prediction, Span, Summary, Topic
from scisumm.errors import InputError
from scisumm.summaries.coverage import CoverageSummariser
from scisumm.summaries.reasons import reasons
from scisumm.systems.models import Model
from scisumm.views.reading import Reading

SUMMARIES = ("paper", "cited")
FACET_SETTINGS = ("reader", "official")


def check_settings(summary: str, facets: str) -> None:
    for name, value, offered in ("summary", summary, SUMMARIES), ("facets", facets, FACET_SETTINGS):
        if value not in offered:
            raise InputError(f"{name}: '{value}' is not offered. Choose {' or '.join(offered)}.")


def read(
    model: Model, topic: Topic, summary: str = "paper", facets: str = "reader", note: str = ""
) -> Reading:
    """Unmatched citances get their best guess, and change nothing for the others."""
    matched, fits = np.ones(len(topic.citances), bool), np.ones(len(topic.citances))
    if model.matcher:
        fits = model.matcher.probabilities(topic)
        matched = fits >= model.matcher.threshold_
    own, own_spans = _part(model, topic, matched)
    guesses = iter(_part(model, topic, ~matched)[1])
    found = iter(own_spans)
    spans = tuple(
        next(found) if is_own else _doubted(next(guesses), fit)
        for is_own, fit in zip(matched, fits, strict=True)
    )
    classifier = model.system.classifier
    if facets == "reader" and model.reader_facets:
        classifier = model.reader_facets
    summariser = model.cited_for if summary == "cited" else model.system.summariser
    assert isinstance(summariser, CoverageSummariser)
    extract = (
        Summary() if summary == "cited" and not own_spans else summariser.predict(own, own_spans)
    )
    return Reading(
        topic,
        Prediction(spans, classifier.predict(topic, spans), extract),
        note=note,
        unmatched=frozenset(np.flatnonzero(~matched).tolist()),
        reasons=reasons(extract, own, own_spans),
    )


def _part(model: Model, topic: Topic, chosen: np.ndarray) -> tuple[Topic, tuple[Span, ...]]:
    part = replace(topic, citances=tuple(topic.citances[i] for i in np.flatnonzero(chosen)))
    return part, model.system.ranker.predict(part) if part.citances else ()


def _doubted(span: Span, fit: float) -> Span:
    """The span can only be right if the citance is about this paper."""
    return replace(span, confidence=float((span.confidence or 0) * fit))
