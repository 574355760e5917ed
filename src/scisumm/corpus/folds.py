"""Which papers a model may learn from. Folds divide papers, whose citances share answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scisumm.corpus.identity import seen_papers
from scisumm.corpus.model import Topic
from scisumm.corpus.splits import Split
from scisumm.errors import InputError

_TOO_FEW = "Cross-validation needs at least two folds and two papers."


class Part(NamedTuple):
    """Training data, and the topics that a model trained on it may answer for."""

    train: Split
    topics: tuple[Topic, ...]


def _dealt(ids: Sequence[str], n_folds: int, seed: int) -> list[set[str]]:
    """With fewer papers than folds, each paper is a fold."""
    if n_folds < 2:
        raise InputError(_TOO_FEW)
    shuffled, n = np.random.default_rng(seed).permutation(ids).tolist(), min(n_folds, len(ids))
    return [set(shuffled[start::n]) for start in range(n)]


def folds(split: Split, n_folds: int, seed: int = 0) -> list[tuple[Split, Split]]:
    """Pairs of training papers and held-out papers."""
    if len(split.topics) < 2:
        raise InputError(_TOO_FEW)
    dealt = _dealt([topic.id for topic in split.topics], n_folds, seed)
    return [(split.only(split.gold.keys() - ids), split.only(ids)) for ids in dealt]


def without_leaks(train: Split, topics: Sequence[Topic], n_folds: int, seed: int) -> list[Part]:
    """Give each topic training data that lacks its own paper.

    Topics outside `train` get all of it. Those inside are dealt into folds, and each fold gets
    `train` without its papers. Papers are recognised by their text, whatever their ids.
    """
    seen = seen_papers(topics, train.topics)
    parts = [Part(train, tuple(topic for topic in topics if topic.id not in seen))]
    for ids in _dealt([topic.id for topic in topics if topic.id in seen], n_folds, seed):
        rest = train.only(train.gold.keys() - set().union(*(seen[one] for one in ids)))
        parts.append(Part(rest, tuple(topic for topic in topics if topic.id in ids)))
    return [_with_distinct_ids(part) for part in parts if part.topics]


def _with_distinct_ids(part: Part) -> Part:
    """Two data sets may use one id for different papers. The training paper then gets another."""
    train, topics = part
    ids = {topic.id: topic.id for topic in train.topics}
    if not (clashes := [topic.id for topic in topics if topic.id in ids]):
        return part
    taken = {*ids, *(topic.id for topic in topics)}
    for clash in clashes:
        while ids[clash] in taken:
            ids[clash] += " (training)"
        taken.add(ids[clash])
    renamed = tuple(topic.renamed(ids[topic.id]) for topic in train.topics)
    gold = {ids[topic_id]: labels for topic_id, labels in train.gold.items()}
    return Part(replace(train, topics=renamed, gold=gold), topics)
