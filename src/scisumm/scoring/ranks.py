"""How high a ranker puts the cited sentences, whatever span it makes of them."""

from collections.abc import Mapping, Sequence

import numpy as np

from scisumm.corpus.model import Topic
from scisumm.corpus.splits import Split
from scisumm.scoring.scores import PRF, Scores

Ranks = Mapping[str, np.ndarray]  # by topic, citance and sentence; the best sentence has rank 1

CUTOFFS = (1, 5, 10)


def ranks_of(ranks: Ranks, topic: Topic, citance: int, sids: Sequence[int]) -> np.ndarray:
    return ranks[topic.id][citance, [topic.paper.index[sid] for sid in sids]]


def rank_scores(ranks: Ranks, split: Split) -> dict[str, Scores]:
    """MRR and recall at each cutoff. Each annotator's answer for a citance is one query."""
    queries = [
        (topic.id, ranks_of(ranks, topic, label.citance, label.sids))
        for topic in split.topics
        for label in split.gold[topic.id].annotations
        if label.sids
    ]
    values = {"mrr": [1 / found.min() for _, found in queries]}
    values |= {f"recall@{k}": [np.mean(found <= k) for _, found in queries] for k in CUTOFFS}
    # Intervals and tests read a mean from the place of F.
    return {
        f"task1a_{name}": Scores.of(
            "mean",
            ((paper, paper, PRF(x, x, x)) for (paper, _), x in zip(queries, xs, strict=True)),
        )
        for name, xs in values.items()
        if queries
    }
