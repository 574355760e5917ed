"""Consensus's ranker: for each sentence, a calibrated probability that it is cited."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import TITLE, Labels, Span, Topic
from scisumm.spans.ranker import Ranker, cited_table
from scisumm.spans.selection import ExpectedF1, Selection
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.features import GROUPS, Columns, Evidence, softmax
from scisumm.systems.consensus.field import field_distance
from scisumm.systems.consensus.ideas import Idea
from scisumm.systems.consensus.softmax import fit_softmax

# Small columns need large weights, so the penalty keeps one odd paper from setting a field's.
_FIELD_SCALE = 0.1
_ALL = slice(None)


def _consensus_features(
    topic: Topic, background: Background, slack: float
) -> tuple[dict, np.ndarray]:
    evidence = Evidence(topic, background)
    return evidence.columns(), evidence.quotation(slack)


def _idea_features(topic: Topic, background: Background, idea: Idea) -> Columns:
    return idea.columns(Evidence(topic, background))


_CACHED = cached(_consensus_features), cached(_idea_features)


def calibration(
    logits: Sequence[np.ndarray], cited: Sequence[np.ndarray], distances: np.ndarray | None = None
) -> list[float]:
    """Platt's slope and intercept and, given `distances`, what other fields add to each.

    Each argument has one entry a citance. The softmax shares out one sentence, but a span may
    hold several.
    """
    from sklearn.linear_model import LogisticRegression

    # The floor keeps the logarithm finite where a share underflows.
    logs = np.log(np.maximum(np.concatenate([softmax(row) for row in logits]), 1e-300))
    columns = [logs]
    if distances is not None:
        far = _FIELD_SCALE * np.repeat(distances, [len(row) for row in logits])
        columns += [far * logs, far]
    scaling = LogisticRegression(C=100, solver="newton-cholesky", tol=1e-8)
    slope, *extra = scaling.fit(np.column_stack(columns), np.concatenate(cited) > 0).coef_[0]
    return np.round([slope, scaling.intercept_[0], *np.multiply(extra, _FIELD_SCALE)], 4).tolist()


@dataclass
class ListwiseRanker(Ranker):
    background: Background
    l2: float = 1.0
    quotation: float = 0.6  # from this overlap on, a sentence ranks first whatever the priors say
    groups: Sequence[str] = GROUPS
    ideas: Sequence[Idea] = ()
    selection: Selection = field(default=ExpectedF1(), kw_only=True)
    quotation_slack: float = field(default=8.0, kw_only=True)  # the weight of about four terms
    # Added to the expected F1 in other fields, where more is found and spans should be choosier.
    other_fields_gain: float = field(default=0.12, kw_only=True)
    weights_: dict[str, float] = field(init=False, repr=False, compare=False)
    calibration_: list[float] = field(init=False, repr=False, compare=False)
    # Training and CV meet each topic many times. The shipped model leaves the disk alone.
    use_cache_: bool = field(init=False, repr=False, compare=False, default=True)

    def columns(self, topic: Topic) -> tuple[Columns, np.ndarray]:
        """The features by name, and how far each pair is a quotation."""
        of_groups, of_idea = _CACHED if self.use_cache_ else (_consensus_features, _idea_features)
        groups, quotation = of_groups(topic, self.background, self.quotation_slack)
        parts = [groups[group] for group in self.groups]
        parts += [of_idea(topic, self.background, idea) for idea in self.ideas]
        return {name: values for part in parts for name, values in part.items()}, quotation

    def table(self, topic: Topic, citances: np.ndarray | slice = _ALL) -> np.ndarray:
        """The features, with a row for each pair of one of the `citances` and a sentence."""
        columns, quotation = self.columns(topic)
        layers = [np.broadcast_to(c, quotation.shape)[citances] for c in columns.values()]
        return np.reshape(layers, (len(layers), -1)).T

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        cited = [cited_table(topic, gold[topic.id]) for topic in topics]
        judged = [np.asarray(table.any(axis=1)) for table in cited]
        lists = [row for table in cited for row in table if row.any()]
        # Each citance weighs the same, however many sentences its annotator marked.
        targets = np.concatenate([row / row.sum() for row in lists])
        sizes, names = np.array([len(row) for row in lists]), [*self.columns(topics[0])[0]]
        rows, start = np.empty((len(targets), len(names))), 0
        for table in map(self.table, topics, judged):
            rows[start : start + len(table)] = table
            start += len(table)
        weights = fit_softmax(rows, targets, sizes, self.l2).round(4)
        self.weights_ = dict(zip(names, weights.tolist(), strict=True))
        distances = np.repeat([self.distance(t) for t in topics], [j.sum() for j in judged])
        logits = np.split(rows @ weights, np.cumsum(sizes)[:-1])
        self.calibration_ = calibration(logits, lists, distances)
        return self

    def distance(self, topic: Topic) -> float:
        return field_distance(topic.paper, self.background)

    def logits(self, topic: Topic) -> np.ndarray:
        columns, quotation = self.columns(topic)
        logits = np.zeros(quotation.shape)
        for name, weight in self.weights_.items():
            logits += weight * columns[name]
        # A title matches most citances, but tells a reader nothing, and annotators pass it over.
        is_title = np.array([sentence.section == TITLE for sentence in topic.paper.sentences])
        logits[:, is_title] = logits.min(axis=1, keepdims=True) - 1
        quotation = quotation * ~is_title
        # Of sentences that are quoted about equally, the model's favourite is lifted to the top.
        quoted = (quotation >= self.quotation) & (
            quotation >= quotation.max(1, keepdims=True) - 0.05
        )
        for row in np.flatnonzero(quoted.any(axis=1)):
            best = np.where(quoted[row], logits[row], -np.inf).argmax()
            if logits[row, best] < logits[row].max():
                logits[row, best] = logits[row].max() + 0.1
        return logits

    def calibrated(self, logits: np.ndarray, distance: float = 0) -> np.ndarray:
        slope, intercept = self.calibration_[:2] + distance * np.array(self.calibration_[2:] or 0)
        odds = softmax(logits) ** slope * np.exp(intercept)
        return odds / (1 + odds)

    def scores(self, topic: Topic) -> np.ndarray:
        return self.calibrated(self.logits(topic), self.distance(topic))

    def select(self, scores: np.ndarray, topic: Topic) -> tuple[Span, ...]:
        selection = self.selection
        if isinstance(selection, ExpectedF1):
            gain = self.other_fields_gain * self.distance(topic)
            selection = replace(selection, f1=selection.f1 + gain)
        return Ranker(selection=selection).select(scores, topic)
