"""Poli2Sum's two ensembles of three bagged models (section 3.2)."""

import pkgutil
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any, Self

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import Labels, Topic
from scisumm.parallel import each_cached
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Selection, Vote
from scisumm.systems.poli2sum.features import Poli2SumFeatures
from scisumm.systems.poli2sum.training_rows import (
    Rows,
    TrainingData,
    classification_rows,
    regression_rows,
)

REGRESSORS = ("Multi-Layer Perceptron", "AdaBoost", "Gradient Boosting")

Model = tuple[str, dict[str, Any]]  # a scikit-learn class by name, and its settings

BINNED = "Gradient boosting is scikit-learn's histogram form here, to save time."
_AS_THE_PLAIN_ONE = {"max_depth": 3, "early_stopping": False}
_PACKAGES = {
    "MLPClassifier": "neural_network",
    "MLPRegressor": "neural_network",
    "GaussianNB": "naive_bayes",
}


@dataclass
class _Ensemble(Ranker):
    features: Poli2SumFeatures
    bags: int = 10  # 0 turns bagging off
    training_rows: int = 30_000
    seed: int = 0
    selection: Selection = field(default=Vote(), kw_only=True)
    # For side experiments: gradient boosting on binned features, which is many times as fast.
    binned: bool = field(default=False, kw_only=True)
    slow = True
    voters_: list[list[Any]] = field(init=False, repr=False, compare=False)

    def rows(self, topics: Sequence[Topic], gold: Labels) -> Rows:
        raise NotImplementedError

    def models(self) -> list[Model]:
        raise NotImplementedError

    def _boosting(self, kind: str, trees: int) -> Model:
        if not self.binned:
            return f"GradientBoosting{kind}", {"n_estimators": trees}
        return f"HistGradientBoosting{kind}", {"max_iter": trees, **_AS_THE_PLAIN_ONE}

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        data = TrainingData(*self.rows(topics, gold))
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


@cached
def _fit_member(
    name: str, settings: dict[str, Any], data: TrainingData, seed: int, bag: int
) -> Any:
    """One model, on all rows (bag 0) or on a bootstrap sample of them."""
    from sklearn.exceptions import ConvergenceWarning

    generator = np.random.default_rng([seed, zlib.crc32(name.encode()), bag])
    kind = pkgutil.resolve_name(f"sklearn.{_PACKAGES.get(name, 'ensemble')}:{name}")
    model, n = kind(**settings), len(data.targets)
    if hasattr(model, "random_state"):
        model.random_state = int(generator.integers(2**31))
    counts = np.bincount(generator.integers(n, size=n), minlength=n) if bag else np.ones(n)
    drawn = counts > 0
    rows, options = (data.features[drawn], data.targets[drawn]), {"sample_weight": counts[drawn]}
    is_mlp = "hidden_layer_sizes" in settings
    with (
        warnings.catch_warnings(),
        _subnormals_as_zero() if is_mlp and find_spec("torch") else nullcontext(),
    ):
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
    return (
        model.predict_proba(rows)[:, 1] if hasattr(model, "predict_proba") else model.predict(rows)
    )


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
            self._boosting("Regressor", self.trees),
        ]


@dataclass
class ClassificationEnsemble(_Ensemble):
    """Three bagged classifiers that predict "cited" or not."""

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
            self._boosting("Classifier", 100),
        ]
