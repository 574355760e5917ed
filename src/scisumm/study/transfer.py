"""Experiments across two fields. A paper is always answered by a model that has not seen it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.datasets.record import joined
from scisumm.corpus.folds import folds
from scisumm.corpus.model import Facets, Spans, Topic
from scisumm.corpus.splits import Split
from scisumm.facets.classifier import FacetClassifier
from scisumm.fitting import fitted
from scisumm.parallel import each_cached
from scisumm.spans.ranker import Ranker
from scisumm.systems.consensus.findings import finding_logits, headed_sentences
from scisumm.systems.consensus.matching import Matcher, with_strangers
from scisumm.systems.consensus.reader_facets import ReaderClassifier
from scisumm.systems.experiment import predict_facets, predict_spans

Fold = tuple[Split, Sequence[Topic]]  # training data, and the papers that it may answer for


def joint_folds(own: Split, other: Split, n_folds: int, seed: int) -> list[Fold]:
    """Folds of one field, each of which also trains on all of the other."""
    return [(joined([train, other]), test.topics) for train, test in folds(own, n_folds, seed)]


def held_out_spans(ranker: Ranker, parts: Sequence[Fold]) -> Spans:
    found = each_cached(predict_spans, [(ranker, *part) for part in parts])
    return {topic: spans for one in found for topic, spans in one.items()}


def held_out_facets(classifier: FacetClassifier, parts: Sequence[Fold], spans: Spans) -> Facets:
    found = (predict_facets(classifier, *part, spans) for part in parts)
    return {topic: facets for one in found for topic, facets in one.items()}


def _trained(stage: Matcher | ReaderClassifier, parts: Sequence[Fold]) -> Iterator[tuple]:
    for train, topics in parts:
        trained = fitted(stage, train.topics, train.gold)
        yield from ((trained, topic) for topic in topics)


@cached
def matched_shares(
    matcher: Matcher, parts: Sequence[Fold], own: Split, other: Split, seed: int
) -> pd.Series:
    """The share that is called matched: of a paper's own citances, and of other papers'."""
    verdicts: dict[str, list[bool]] = {}
    for trained, topic in _trained(matcher, parts):
        neighbours = [one for one in own.topics if one.id != topic.id]
        # Training draws with seed 0.
        cases = {
            "its own": topic,
            "same field": with_strangers(topic, neighbours, seed + 1),
            "other field": with_strangers(topic, other.topics, seed + 1),
        }
        for name, case in cases.items():
            verdicts.setdefault(name, []).extend(trained.predict(case))
    return pd.Series({name: np.mean(found) for name, found in verdicts.items()})


@cached
def headings_recovered(classifier: ReaderClassifier, parts: Sequence[Fold]) -> float:
    """How often a held-out sentence's wording alone tells a finding from a procedure."""
    right = [
        (finding_logits([text], trained.findings_)[0] > 0) == is_finding
        for trained, topic in _trained(classifier, parts)
        for text, is_finding in headed_sentences(topic.paper)
    ]
    return float(np.mean(right)) if right else np.nan
