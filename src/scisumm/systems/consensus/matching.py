"""Is a citance about this paper at all?"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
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
FEW_SENTENCES = 20  # fewer than any training paper has
_STRICTER = 0.01  # the share of their own citances that other fields' papers give up besides
_NEIGHBOUR_DRAWS = 3  # for each of a paper's own citances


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
        rare = _rare(query, background)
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

    return _by_citance(describe, evidence)


def strict_features(evidence: Evidence) -> Columns:
    """The features for a whole paper of another field.

    The background calls most of that field's terms rare, so to be in the paper proves little.
    What counts is how many of its sentences use a term, and whether one holds several.
    """
    n, places = len(evidence.sentences), defaultdict(list)
    for index, found in enumerate(evidence.sentence_terms):
        for prefix in {term[:5] for term in found}:
            places[prefix].append(index)
    pairs = {pair for found in evidence.sentence_terms for pair in pairwise(found)}

    def describe(query: dict[str, float], own: Sequence[str]) -> dict[str, float]:
        weights = {term: weight**2 for term, weight in query.items() if not term.isdigit()}
        total, spread, held = sum(weights.values()) + 4, 0.0, np.zeros(n)
        for term, weight in weights.items():
            if where := places.get(term[:5]):
                spread += weight * math.log1p(100 * len(where) / n)
                held[where] += weight * (1 - math.log(len(where), n + 1))
        rare = _rare(query, evidence.background)
        rare_pairs = [pair for pair in pairs.intersection(pairwise(own)) if {*pair} & {*rare}]
        return {
            "share of sentences": spread / total,
            "best sentence": held.max() / total,
            "rare word pairs": math.log1p(len(rare_pairs)),
        }

    general = match_features(evidence)
    kept = "word pairs", "key terms", "the same, by its vocabulary", "length"
    return {name: general[name] for name in kept} | _by_citance(describe, evidence)


def _rare(query: dict[str, float], background: Background) -> list[str]:
    return [term for term in query if term.isalpha() and background.shares.get(term, 0) < 0.2]


def _by_citance(describe: Callable[..., dict[str, float]], evidence: Evidence) -> Columns:
    rows = list(map(describe, evidence.queries, evidence.citance_terms))
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def with_strangers(topic: Topic, others: Sequence[Topic], seed: int = 0, times: int = 1) -> Topic:
    """The paper with `times` as many citances as it has, drawn from those of the `others`."""
    draw = np.random.default_rng([seed, int(topic.digest[:8], 16)])
    chosen = draw.integers(len(others), size=times * len(topic.citances))
    sources = [others[i].citances for i in chosen]
    drawn = (citances[draw.integers(len(citances))] for citances in sources)
    return replace(topic, citances=tuple(Citance(c.text, c.citing_paper) for c in drawn))


def _opening(topic: Topic) -> Topic:
    return replace(topic, paper=replace(topic.paper, sentences=topic.paper.sentences[:_OPENING]))


@dataclass(frozen=True)
class Criterion:
    """A logistic model, and the probability from which a citance counts as matched."""

    weights: dict[str, float]
    threshold: float


_Part = tuple[Topic, float, float]  # with its label and its weight


@dataclass
class Matcher:
    """Logistic models that tell a paper's citances from other papers'. They need no labels."""

    background: Background
    keep: float = 0.985  # of the training papers' own citances, which sets the threshold
    general_: Criterion = field(init=False, repr=False, compare=False)
    # For whole papers of other fields, if training had some.
    strict_: Criterion | None = field(init=False, repr=False, compare=False, default=None)

    def is_far(self, topic: Topic) -> bool:
        """Is the paper outside the background's field?"""
        return field_distance(topic.paper, self.background) > 0.5

    def _suits_strict(self, topic: Topic) -> bool:
        return len(topic.paper.sentences) >= FEW_SENTENCES and self.is_far(topic)

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        is_far = {topic.id: self.is_far(topic) for topic in topics}

        def parts(topic: Topic, same_field_weight: float, draws: int) -> Iterator[_Part]:
            yield topic, 1, 1
            for same, weight, times in (True, same_field_weight, draws), (False, 1, 1):
                others = [t for t in topics if (is_far[t.id] == is_far[topic.id]) == same]
                if others := [other for other in others if other is not topic]:
                    yield with_strangers(topic, others, times=times), 0, weight / times

        whole = [part for topic in topics for part in parts(topic, _SAME_FIELD_WEIGHT, 1)]
        # Users also bring an abstract alone, which holds few of its own citances' terms.
        openings = [(_opening(topic), label, _OPENING_WEIGHT * w) for topic, label, w in whole]
        self.general_ = self._fitted(match_features, whole + openings, self.keep)
        if len(far := [*filter(self._suits_strict, topics)]) > 1:
            rows = [part for topic in far for part in parts(topic, 1, _NEIGHBOUR_DRAWS)]
            self.strict_ = self._fitted(strict_features, rows, self.keep - _STRICTER)
        return self

    def _fitted(
        self, features: Callable[[Evidence], Columns], parts: Sequence[_Part], keep: float
    ) -> Criterion:
        found = [features(Evidence(topic, self.background)) for topic, _, _ in parts]
        columns = {name: np.concatenate([one[name] for one in found]) for name in found[0]}
        sizes = [len(topic.citances) for topic, _, _ in parts]
        is_own, row_weights = np.repeat([part[1:] for part in parts], sizes, axis=0).T
        weights = fit_logistic(columns, is_own, l2=1, row_weights=row_weights)
        own = logistic(columns, weights)[(is_own == 1) & (row_weights == 1)]  # of whole papers
        return Criterion(weights, round(float(np.quantile(own, 1 - keep)), 4))

    def judge(self, topic: Topic) -> tuple[np.ndarray, np.ndarray]:
        """For each citance, the probability that it is about the paper, and whether it matches."""
        features, criterion = match_features, self.general_
        if self.strict_ and self._suits_strict(topic):
            features, criterion = strict_features, self.strict_
        probabilities = logistic(features(Evidence(topic, self.background)), criterion.weights)
        return probabilities, probabilities >= criterion.threshold

    def predict(self, topic: Topic) -> np.ndarray:
        return self.judge(topic)[1]
