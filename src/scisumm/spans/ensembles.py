"""Poli2Sum's two ensembles of three bagged models."""

import hashlib
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from sklearn import ensemble, neural_network
from sklearn.base import is_classifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import GaussianNB

from scisumm.boosting import resized
from scisumm.cache import cached, holds
from scisumm.corpus.model import Labels, Topic
from scisumm.features.poli2sum import Poli2SumFeatures, embed
from scisumm.parallel import each, each_cached
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Selection, Vote

REGRESSORS = ("Multi-Layer Perceptron", "AdaBoost", "Gradient Boosting")
CLASSIFIERS = ("Multi-Layer Perceptron", "Naive Bayes", "Gradient Boosting")

Rows = tuple[np.ndarray, np.ndarray]
Model = tuple[str, dict[str, Any]]  # a scikit-learn class by name, and its settings

_CLASSES = {
    kind.__name__: kind
    for kind in (
        ensemble.AdaBoostRegressor,
        ensemble.GradientBoostingClassifier,
        ensemble.GradientBoostingRegressor,
        neural_network.MLPClassifier,
        neural_network.MLPRegressor,
        GaussianNB,
    )
}


@cached
def regression_rows(
    features: Poli2SumFeatures, topics: Sequence[Topic], gold: Labels, size: int, seed: int
) -> Rows:
    """A uniform sample of all pairs. The target is the highest Sent2Vec cosine to a cited sentence.

    With one seed, a smaller sample is part of a larger one.
    """
    labels = [(topic, label) for topic in topics for label in gold[topic.id].annotations]
    starts = np.cumsum([0, *(len(topic.paper.sentences) for topic, _ in labels)])
    drawn = np.sort(np.random.default_rng(seed).permutation(starts[-1])[:size])
    bounds = np.searchsorted(drawn, starts)
    triples = [
        (topic.citances[label.citance].text, topic.paper.texts[index], cited)
        for i, (topic, label) in enumerate(labels)
        for cited in [tuple(topic.paper.sentence(sid).text for sid in label.sids)]
        for index in drawn[bounds[i] : bounds[i + 1]] - starts[i]
    ]
    parts = each(_regression_piece, [(features, piece) for piece in _pieces(triples)])
    rows, targets = zip(*parts, strict=True)
    return np.concatenate(rows), np.concatenate(targets)


def _regression_piece(features: Poli2SumFeatures, triples: list[tuple]) -> Rows:
    citances, sentences, spans = zip(*triples, strict=True)
    cited = {span: embed(features.sent2vec, span) for span in set(spans)}
    vectors = embed(features.sent2vec, sentences)
    targets = [(cited[span] @ vector).max() for span, vector in zip(spans, vectors, strict=True)]
    return _pair_features(features, citances, sentences), np.array(targets)


def _pieces(items: list) -> list[list]:
    """Jobs for the workers, and small ones, since a pair holds two vectors while it is compared."""
    return [items[start : start + 2500] for start in range(0, len(items), 2500)]


def _pair_features(
    features: Poli2SumFeatures, firsts: Sequence[str], seconds: Sequence[str]
) -> np.ndarray:
    return features.pairs(firsts, seconds).astype(np.float32)  # halves the time that an MLP takes


@cached
def classification_rows(
    features: Poli2SumFeatures,
    topics: Sequence[Topic],
    gold: Labels,
    size: int,
    negatives: int,
    seed: int,
    hardest: bool = True,
    near_span: bool = True,
) -> Rows:
    """All positives and the hardest negatives, of random papers until `size` rows.

    The hardest have the highest Sent2Vec cosine to the cited span or, without `near_span`, to the
    citance.
    """
    citances: list[str] = []
    sentences, targets = [], []
    generator = np.random.default_rng(seed)
    for topic in [topics[i] for i in generator.permutation(len(topics))]:
        if len(citances) >= size:
            break
        texts = [citance.text for citance in topic.citances]
        vectors = embed(features.sent2vec, topic.paper.texts)
        to_citance = embed(features.sent2vec, texts) @ vectors.T
        for label in gold[topic.id].annotations:
            cited = [topic.paper.index[sid] for sid in label.sids]
            to_span = (vectors[cited] @ vectors.T).max(axis=0)
            order = np.argsort(
                -(to_span if near_span else to_citance[label.citance]), kind="stable"
            )
            order = order if hardest else generator.permutation(order)
            indices = cited + order[~np.isin(order, cited)][:negatives].tolist()
            citances += [texts[label.citance]] * len(indices)
            sentences += [topic.paper.texts[index] for index in indices]
            targets += [index in cited for index in indices]
    pieces = zip(_pieces(citances), _pieces(sentences), strict=True)
    rows = each(_pair_features, [(features, *piece) for piece in pieces])
    return np.concatenate(rows), np.array(targets)


@dataclass
class _Ensemble(Ranker):
    features: Poli2SumFeatures
    bags: int = 10  # 0 turns bagging off
    training_rows: int = 30_000
    seed: int = 0
    selection: Selection = field(default=Vote(7), kw_only=True)
    slow = True
    voters_: list[list[Any]] = field(init=False, repr=False, compare=False)

    def rows(self, topics: Sequence[Topic], gold: Labels) -> Rows:
        raise NotImplementedError

    def models(self) -> list[Model]:
        raise NotImplementedError

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        data = _Data(*self.rows(topics, gold))
        bags = list(range(1, self.bags + 1)) or [0]
        # Members are cached one by one: another number of bags, or a killed run, loses none.
        calls = [(*model, data, self.seed, bag) for model in self.models() for bag in bags]
        models = each_cached(_fit_member, calls)
        self.voters_ = [models[v * len(bags) : (v + 1) * len(bags)] for v in range(3)]
        return self

    def scores(self, topic: Topic) -> np.ndarray:
        table = self.features.table(topic)
        rows = table.reshape(-1, table.shape[-1]).astype(np.float32)
        votes = [np.mean([_predict(model, rows) for model in bag], axis=0) for bag in self.voters_]
        return np.stack([vote.reshape(table.shape[:2]) for vote in votes], axis=1)


@dataclass(frozen=True)
class _Data:
    features: np.ndarray
    targets: np.ndarray

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.features.tobytes() + self.targets.tobytes()).hexdigest()


@cached
def _fit_member(name: str, settings: dict[str, Any], data: _Data, seed: int, bag: int) -> Any:
    """One model, on all rows (bag 0) or on a bootstrap sample of them."""
    generator = np.random.default_rng([seed, zlib.crc32(name.encode()), bag])
    model, n = _CLASSES[name](**settings), len(data.targets)
    if hasattr(model, "random_state"):
        model.random_state = int(generator.integers(2**31))
    counts = np.bincount(generator.integers(n, size=n), minlength=n) if bag else np.ones(n)
    drawn = counts > 0
    rows, options = (data.features[drawn], data.targets[drawn]), {"sample_weight": counts[drawn]}
    usual = name, settings | {"n_estimators": RegressionEnsemble.trees}, data, seed, bag
    if "n_estimators" in settings and settings != usual[1] and holds(_fit_member, *usual):
        return resized(_fit_member(*usual), settings["n_estimators"], *rows, **options)
    is_mlp = "hidden_layer_sizes" in settings
    with warnings.catch_warnings(), _subnormals_as_zero() if is_mlp else nullcontext():
        # The paper keeps scikit-learn's limit of 200 epochs, converged or not.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return model.fit(*rows, **options)


@contextmanager
def _subnormals_as_zero() -> Iterator[None]:
    """Numbers below 1e-38 count as 0 in this thread. NumPy has no such switch; PyTorch has.

    The weights of an MLP's unused units decay into that range. They no longer change any
    prediction, but Intel's processors take many times as long to compute with them.
    """
    import torch

    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def _predict(model: Any, rows: np.ndarray) -> np.ndarray:
    return model.predict_proba(rows)[:, 1] if is_classifier(model) else model.predict(rows)


@dataclass
class RegressionEnsemble(_Ensemble):
    """Three bagged regressors, in the order of `REGRESSORS`, that predict nearness to the span."""

    trees: int = 200
    layers: Sequence[int] = (100, 100)

    def rows(self, topics: Sequence[Topic], gold: Labels) -> Rows:
        return regression_rows(self.features, topics, gold, self.training_rows, self.seed)

    def models(self) -> list[Model]:
        return [
            ("MLPRegressor", {"hidden_layer_sizes": tuple(self.layers)}),
            ("AdaBoostRegressor", {"n_estimators": self.trees}),
            ("GradientBoostingRegressor", {"n_estimators": self.trees}),
        ]


@dataclass
class ClassificationEnsemble(_Ensemble):
    """Three bagged classifiers, in the order of `CLASSIFIERS`, that predict "cited" or not."""

    negatives: int = 7
    hardest: bool = True  # else the negatives are drawn at random, which is not the paper's way
    near_span: bool = True  # else the hardest negatives are those nearest the citance
    layers: Sequence[int] = (100, 100)

    def rows(self, topics: Sequence[Topic], gold: Labels) -> Rows:
        settings = self.training_rows, self.negatives, self.seed, self.hardest, self.near_span
        return classification_rows(self.features, topics, gold, *settings)

    def models(self) -> list[Model]:
        return [
            ("MLPClassifier", {"hidden_layer_sizes": tuple(self.layers)}),
            ("GaussianNB", {}),
            ("GradientBoostingClassifier", {}),
        ]
