"""Is a citance about this paper at all?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Self

import numpy as np

from scisumm.corpus.model import Citance, Labels, Topic
from scisumm.features.logistic import fit_logistic, logistic
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.features import Columns, Evidence
from scisumm.systems.consensus.field import field_distance

# Citances about a neighbouring paper often fit this one too. They count less, or the model would
# learn to doubt every general citance.
_SAME_FIELD_WEIGHT = 0.3
_OPENING_WEIGHT = 0.5
_OPENING = 10  # sentences
_USUAL_SHARE = 0.4  # of the background's papers that use a citance's term
_TERM_COUNTS = (60, 2500)  # the papers' vocabularies that it has met; beyond, it would extrapolate


def match_features(evidence: Evidence) -> Columns:
    """A value for each citance. None depends on the other citances, which may be strangers too."""
    sentences, background = evidence.sentence_terms, evidence.background
    counts = Counter(term for found in sentences for term in set(found))
    prefixes = {term[:5] for term in counts}
    pairs = {pair for found in sentences for pair in pairwise(found)}

    vocabulary = np.log(np.clip(len(counts), *_TERM_COUNTS) / 1000)
    distance = field_distance(evidence.topic.paper, background)

    def describe(query: dict[str, float], own: Sequence[str]) -> dict[str, float]:
        total = sum(query.values()) + 2  # so that two words, both found, are no proof
        rare = [term for term in query if term.isalpha() and background.shares.get(term, 0) < 0.2]
        commonness = np.mean([background.shares.get(term, 0) for term in query] or [_USUAL_SHARE])
        found = sum(weight for term, weight in query.items() if term[:5] in prefixes) / total
        return {
            "terms in the paper": found,
            # A long paper holds many terms by accident.
            "the same, by its vocabulary": found * vocabulary,
            "their frequency": sum(w * np.log1p(counts[t]) for t, w in query.items()) / total,
            "rare terms in the paper": (sum(t in counts for t in rare) + 0.5) / (len(rare) + 1),
            "key terms": np.log1p(sum(np.log1p(counts[t]) * query[t] ** 2 for t in rare)),
            "word pairs": np.log1p(len(pairs.intersection(pairwise(own)))),
            "another field's terms": 4 * (distance - 0.5) * (commonness - _USUAL_SHARE),
            "length": np.log1p(len(query)),
        }

    rows = list(map(describe, evidence.queries, evidence.citance_terms))
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def with_strangers(topic: Topic, others: Sequence[Topic], seed: int = 0) -> Topic:
    """The paper with as many citances as it has, drawn from those of the `others`."""
    draw = np.random.default_rng([seed, int(topic.digest[:8], 16)])
    sources = [others[i].citances for i in draw.integers(len(others), size=len(topic.citances))]
    drawn = (citances[draw.integers(len(citances))] for citances in sources)
    return replace(topic, citances=tuple(Citance(c.text, c.citing_paper) for c in drawn))


def _opening(topic: Topic) -> Topic:
    return replace(topic, paper=replace(topic.paper, sentences=topic.paper.sentences[:_OPENING]))


@dataclass
class Matcher:
    """A logistic model that tells a paper's citances from other papers'. It needs no labels."""

    background: Background
    keep: float = 0.985  # of the training papers' own citances, which sets the threshold
    weights_: dict[str, float] = field(init=False, repr=False, compare=False)
    threshold_: float = field(init=False, repr=False, compare=False)

    def is_far(self, topic: Topic) -> bool:
        """Is the paper outside the background's field?"""
        return field_distance(topic.paper, self.background) > 0.5

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        is_far = {topic.id: self.is_far(topic) for topic in topics}
        parts: list[tuple[Topic, float, float]] = []  # with its label and its weight
        for topic in topics:
            parts.append((topic, 1, 1))
            for same, weight in {True: _SAME_FIELD_WEIGHT, False: 1}.items():
                others = [t for t in topics if (is_far[t.id] == is_far[topic.id]) == same]
                if others := [other for other in others if other is not topic]:
                    parts.append((with_strangers(topic, others), 0, weight))
        # Users also bring an abstract alone, which holds few of its own citances' terms.
        parts += [(_opening(topic), label, _OPENING_WEIGHT * w) for topic, label, w in parts]
        found = [match_features(Evidence(topic, self.background)) for topic, _, _ in parts]
        columns = {name: np.concatenate([one[name] for one in found]) for name in found[0]}
        sizes = [len(topic.citances) for topic, _, _ in parts]
        is_own, weights = np.repeat([part[1:] for part in parts], sizes, axis=0).T
        self.weights_ = fit_logistic(columns, is_own, l2=1, row_weights=weights)
        own = logistic(columns, self.weights_)[(is_own == 1) & (weights == 1)]  # of whole papers
        self.threshold_ = round(float(np.quantile(own, 1 - self.keep)), 4)
        return self

    def probabilities(self, topic: Topic) -> np.ndarray:
        return logistic(match_features(Evidence(topic, self.background)), self.weights_)

    def predict(self, topic: Topic) -> np.ndarray:
        return self.probabilities(topic) >= self.threshold_
