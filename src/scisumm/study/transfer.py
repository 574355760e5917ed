"""Experiments across two fields. A paper is always answered by a model that has not seen it."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.datasets.record import joined
from scisumm.corpus.folds import without_leaks
from scisumm.corpus.model import Topic
from scisumm.corpus.splits import Corpus, Split
from scisumm.fitting import fitted
from scisumm.spans.ranker import Ranker
from scisumm.study.evaluation import summary_f1
from scisumm.study.stored import stored
from scisumm.summaries.summariser import Summariser
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.field import field_distance
from scisumm.systems.consensus.findings import finding_logits, headed_sentences
from scisumm.systems.consensus.matching import Matcher, with_strangers
from scisumm.systems.consensus.reader_facets import ReaderClassifier
from scisumm.systems.experiment import predict_spans, predict_summaries


@cached
def field_distances(split: Split, background: Background) -> np.ndarray:
    return np.array([field_distance(topic.paper, background) for topic in split.topics])


def _trained(
    stage: Matcher | ReaderClassifier, own: Split, other: Split, n_folds: int, seed: int
) -> Iterator[tuple[Any, Topic]]:
    """Each of `own`'s topics, with a copy of the stage that has learnt both fields without it."""
    for train, topics in without_leaks(joined([own, other]), own.topics, n_folds, seed):
        trained = fitted(stage, train.topics, train.gold)
        yield from ((trained, topic) for topic in topics)


@stored
def matched_shares(
    matcher: Matcher, own: Split, other: Split, n_folds: int, seed: int
) -> dict[str, float]:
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
    return {name: float(np.mean(found)) for name, found in verdicts.items()}


@stored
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


@stored
def summaries_table(
    trials: Mapping[str, tuple[Summariser, Split, Ranker, Split]],
    corpus: Corpus,
    n_folds: int,
    seed: int,
) -> pd.DataFrame:
    """Official ROUGE-2 on held-out papers of `train-2018`.

    A trial is a summariser and its training data, then the ranker behind its spans and that one's.
    """
    topics, rows = corpus.split("train-2018").topics, {}
    for name, (summariser, train, ranker, ranker_train) in trials.items():
        spans = predict_spans(ranker, ranker_train, topics, n_folds, seed)
        summaries = predict_summaries(summariser, train, topics, spans, n_folds, seed)
        rows[name] = summary_f1(summaries, corpus, "train-2018")
    return pd.DataFrame(rows).T.rename_axis("summariser")
