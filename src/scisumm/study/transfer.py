"""Experiments across two fields. A paper is always answered by a model that has not seen it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.datasets.record import joined
from scisumm.corpus.folds import without_leaks
from scisumm.corpus.model import Topic
from scisumm.corpus.splits import Split
from scisumm.fitting import fitted
from scisumm.systems.consensus.findings import finding_logits, headed_sentences
from scisumm.systems.consensus.matching import Matcher, with_strangers
from scisumm.systems.consensus.reader_facets import ReaderClassifier


def _trained(
    stage: Matcher | ReaderClassifier, own: Split, other: Split, n_folds: int, seed: int
) -> Iterator[tuple[Any, Topic]]:
    """Each of `own`'s topics, with a copy of the stage that has learnt both fields without it."""
    for train, topics in without_leaks(joined([own, other]), own.topics, n_folds, seed):
        trained = fitted(stage, train.topics, train.gold)
        yield from ((trained, topic) for topic in topics)


@cached
def matched_shares(
    matcher: Matcher, own: Split, other: Split, n_folds: int, seed: int
) -> pd.Series:
    """The share that is called matched: of a paper's own citances, and of other papers'."""
    verdicts: dict[str, list[bool]] = {}
    for trained, topic in _trained(matcher, own, other, n_folds, seed):
        neighbours = [one for one in own.topics if one.id != topic.id]
        # Training drew its strangers with seed 0, so these are other ones.
        cases = {
            "its own": topic,
            "same field": with_strangers(topic, neighbours, seed + 1),
            "other field": with_strangers(topic, other.topics, seed + 1),
        }
        for name, case in cases.items():
            verdicts.setdefault(name, []).extend(trained.predict(case))
    return pd.Series({name: np.mean(found) for name, found in verdicts.items()})


@cached
def headings_recovered(
    classifier: ReaderClassifier, own: Split, other: Split, n_folds: int, seed: int
) -> float:
    """How often a held-out sentence's wording alone tells a finding from a procedure."""
    right = [
        (finding_logits([text], trained.findings_)[0] > 0) == is_finding
        for trained, topic in _trained(classifier, own, other, n_folds, seed)
        for text, is_finding in headed_sentences(topic.paper)
    ]
    return float(np.mean(right)) if right else np.nan
