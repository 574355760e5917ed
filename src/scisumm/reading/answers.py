"""Apply a model to a user's paper.

Unlike in the shared task, a citance may match nothing, and facets are chosen to inform a reader.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scisumm.corpus.model import TITLE, Paper, Prediction, Sentence, Span, Topic
from scisumm.errors import InputError
from scisumm.inputs.documents.outline import Document, has_body
from scisumm.reading.result import Reading
from scisumm.systems.consensus.cited_for import CitedFor
from scisumm.systems.consensus.matching import FEW_SENTENCES
from scisumm.systems.consensus.reasons import reasons
from scisumm.systems.models import Model
from scisumm.systems.support.claims import Claim, claims_of
from scisumm.systems.support.model import Support, shipped_support
from scisumm.text.legibility import is_fragment
from scisumm.text.terms import plain_words, stop_words

SUMMARIES = ("paper", "cited")
FACET_SETTINGS = ("reader", "official")

_NEAR_THE_BEST = 2 / 3  # as a share of the best sentence's probability
_NO_BODY = "Only the abstract was found: the paper's body is missing, or could not be read."
_NOT_ENGLISH = "The paper does not look like English, and the model knows no other language."


def check_settings(summary: str, facets: str) -> None:
    for name, value, offered in ("summary", summary, SUMMARIES), ("facets", facets, FACET_SETTINGS):
        if value not in offered:
            raise InputError(f"{name}: '{value}' is not offered. Choose {' or '.join(offered)}.")


def read(
    model: Model, topic: Topic, summary: str = "paper", facets: str = "reader", note: str = ""
) -> Reading:
    """Predict spans, facets and a summary. Unmatched citances get a guess, and affect no others."""
    matched, fits = np.ones(len(topic.citances), bool), np.ones(len(topic.citances))
    if model.matcher:
        fits, matched = model.matcher.judge(topic)
    own, own_spans = _part(model, topic, matched)
    found, guesses = iter(own_spans), iter(_part(model, topic, ~matched)[1])
    spans = tuple(
        next(found) if is_own else _doubted(next(guesses), fit)
        for is_own, fit in zip(matched, fits, strict=True)
    )
    classifier, summariser = model.system.classifier, model.system.summariser
    if facets == "reader" and model.reader_facets:
        classifier = model.reader_facets
    if summary == "cited":
        summariser = CitedFor(words=summariser.words)
    extract = summariser.predict(own, own_spans)
    return Reading(
        topic,
        Prediction(spans, classifier.predict(topic, spans), extract),
        note=note,
        unmatched=frozenset(np.flatnonzero(~matched).tolist()),
        reasons=reasons(extract, own, own_spans),
        caution=" ".join(cautions(topic.paper)),
        support=tuple(supports(topic.paper, claims_of(topic.citances))),
    )


def supports(paper: Paper, claims: Sequence[Claim]) -> list[Support]:
    whole_text = paper.whole_text if isinstance(paper, Document) else ""
    return shipped_support().predict(paper, claims, whole_text)


def cautions(paper: Paper) -> list[str]:
    """The reasons to doubt every answer about this paper."""
    return [_NOT_ENGLISH] * (not _is_english(paper)) + [_NO_BODY] * (not has_body(paper))


def _part(model: Model, topic: Topic, chosen: np.ndarray) -> tuple[Topic, tuple[Span, ...]]:
    """Return the topic with only the chosen citances, and the spans predicted for them."""
    part = replace(topic, citances=tuple(topic.citances[i] for i in np.flatnonzero(chosen)))
    spans = model.system.ranker.predict(part) if part.citances else ()
    if model.matcher and len(topic.paper.sentences) < FEW_SENTENCES:
        spans = tuple(map(_narrowed, spans))
    return part, tuple(_completed(span, topic.paper) for span in spans)


def _narrowed(span: Span) -> Span:
    """Keep only sentences near the best one: in a short paper, unrelated ones score highly too."""
    probabilities = dict(span.probabilities)
    least = _NEAR_THE_BEST * probabilities[span.sids[0]]
    return _holding(span, tuple(sid for sid in span.sids if probabilities[sid] >= least))


def _completed(span: Span, paper: Paper) -> Span:
    """A fragment is no evidence, so it gives way to the best whole sentence, if there is one."""
    whole = [sid for sid, _ in span.probabilities if is_evidence(paper.sentence(sid))]
    sids = tuple(sid for sid in span.sids if sid in whole) or tuple(whole[:1])
    return _holding(span, sids) if sids and sids != span.sids else span


def is_evidence(sentence: Sentence) -> bool:
    return sentence.section != TITLE and not is_fragment(sentence.text)


def _holding(span: Span, sids: tuple[int, ...]) -> Span:
    probabilities = dict(span.probabilities)
    confidence = 1 - np.prod([1 - probabilities[sid] for sid in sids])
    return replace(span, sids=sids, confidence=float(confidence))


def _doubted(span: Span, fit: float) -> Span:
    """Scale the confidence by `fit`, the probability that the citance is about this paper."""
    return replace(span, confidence=float((span.confidence or 0) * fit))


def _is_english(paper: Paper) -> bool:
    """Judge by the share of stop words, about 40% in English. A very short text always passes."""
    words = [word for word in plain_words(" ".join(paper.texts[:300])) if word.isalpha()]
    return len(words) < 40 or sum(word in stop_words() for word in words) > 0.15 * len(words)
