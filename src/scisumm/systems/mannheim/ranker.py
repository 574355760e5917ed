"""Mannheim's ranker, its training pairs, and greedy feature selection (sections 3.1 and 4.2)."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.folds import folds
from scisumm.corpus.model import Labels, Paper, Topic
from scisumm.corpus.splits import Split
from scisumm.parallel import each
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Neighbours, Selection
from scisumm.systems.mannheim.coordinate_ascent import (
    MeanAveragePrecision,
    Query,
    coordinate_ascent,
)
from scisumm.systems.mannheim.features import ALL_FEATURES, PAPER_FEATURES, MannheimFeatures


def sample_negatives(
    paper: Paper,
    cited: list[int],
    per_positive: int,
    generator: np.random.Generator,
    reach: int = 1,
) -> list[int]:
    """Uncited sentences: those within `reach` of the span, then random ones of other sections."""
    sections = {paper.sentences[index].section_index for index in cited}

    def preference(index: int) -> int:
        if any(abs(index - other) <= reach for other in cited):
            return 0
        return 2 if paper.sentences[index].section_index in sections else 1

    shuffled = [p for p in generator.permutation(len(paper.sentences)).tolist() if p not in cited]
    return sorted(shuffled, key=preference)[: per_positive * len(cited)]


@dataclass
class CoordinateAscentRanker(Ranker):
    features: MannheimFeatures
    names: Sequence[str] = PAPER_FEATURES
    negatives: int = 10
    restarts: int = 5
    seed: int = 0
    reach: int = 1  # how far from the span a negative still counts as adjacent
    selection: Selection = field(default=Neighbours(), kw_only=True)
    weights_: np.ndarray = field(init=False, repr=False, compare=False)

    def queries(self, topic: Topic, gold: Labels, names: Sequence[str]) -> list[Query]:
        table = self.features.table(topic, names)
        generator = np.random.default_rng([self.seed, zlib.crc32(topic.id.encode())])
        queries = []
        for label in gold[topic.id].annotations:
            cited = [topic.paper.index[sid] for sid in label.sids]
            uncited = sample_negatives(topic.paper, cited, self.negatives, generator, self.reach)
            indices = cited + uncited
            queries.append(Query(table[label.citance, indices], np.isin(indices, cited)))
        return queries

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        queries = [query for topic in topics for query in self.queries(topic, gold, self.names)]
        self.weights_ = coordinate_ascent(queries, self.restarts, self.seed)
        return self

    def scores(self, topic: Topic) -> np.ndarray:
        return self.features.table(topic, self.names) @ self.weights_


Folds = list[tuple[list[Query], list[Query]]]


def _held_out_map(divided: Folds, columns: list[int], seed: int) -> float:
    def narrowed(queries: list[Query]) -> list[Query]:
        return [Query(query.features[:, columns], query.relevant) for query in queries]

    values = [
        MeanAveragePrecision(narrowed(test))(coordinate_ascent(narrowed(train), 1, seed))
        for train, test in divided
    ]
    return float(np.average(values, weights=[len(test) for _, test in divided]))


@cached
def select_features(
    features: MannheimFeatures, split: Split, n_folds: int = 10, negatives: int = 10, seed: int = 0
) -> tuple[list[tuple[str, float]], float]:
    """Add the feature that most raises cross-validated MAP, until none does.

    Returns each chosen feature with the MAP that it reached, and the MAP of the paper's four.
    """
    sampler = CoordinateAscentRanker(features, negatives=negatives, seed=seed)
    queries = {topic.id: sampler.queries(topic, split.gold, ALL_FEATURES) for topic in split.topics}

    def pooled(part: Split) -> list[Query]:
        return [query for topic in part.topics for query in queries[topic.id]]

    divided = [(pooled(train), pooled(test)) for train, test in folds(split, n_folds, seed)]
    chosen: list[int] = []
    path = [("", 0.0)]
    while rest := [column for column in range(len(ALL_FEATURES)) if column not in chosen]:
        values = each(_held_out_map, [(divided, [*chosen, column], seed) for column in rest])
        if max(values) <= path[-1][1] + 1e-9:
            break
        chosen.append(rest[int(np.argmax(values))])
        path.append((ALL_FEATURES[chosen[-1]], max(values)))
    return path[1:], _held_out_map(divided, [ALL_FEATURES.index(n) for n in PAPER_FEATURES], seed)
