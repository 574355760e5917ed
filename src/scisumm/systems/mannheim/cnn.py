"""Mannheim's five binary CNNs, with or without hand-crafted features."""

from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from scisumm.facets.classifier import Example, FacetClassifier, indicator
from scisumm.features.vectors import Vectors, load
from scisumm.parallel import each
from scisumm.systems.mannheim.svm import hand_crafted
from scisumm.text.tokens import tokenise


@dataclass
class CnnClassifier(FacetClassifier):
    vectors: Vectors
    with_features: bool = False
    epochs: int = 10
    max_words: int = 100
    dropout: float = 0.5
    seed: int = 0
    # Arrays, so that reading a fitted classifier from the cache does not import PyTorch.
    weights_: list[dict[str, np.ndarray]] = field(init=False, repr=False, compare=False)

    def _inputs(self, examples: list[Example]) -> tuple[np.ndarray, list[list[int]], np.ndarray]:
        vectors = load(self.vectors)
        texts = [vectors.rows(tokenise(example.text))[: self.max_words] for example in examples]
        extra = hand_crafted(examples) if self.with_features else np.zeros((len(examples), 0))
        # Only the words in use, since each worker is sent its own copy.
        used = np.unique([0, *chain(*texts)])
        return vectors.matrix[used], [np.searchsorted(used, t).tolist() for t in texts], extra

    def learn(self, examples: list[Example], facets: list[tuple[str, ...]]) -> None:
        from scisumm.systems.mannheim import network

        inputs, settings = self._inputs(examples), (self.epochs, self.dropout, self.seed)
        calls = [(*inputs, has_facet, *settings) for has_facet in indicator(facets).T]
        self.weights_ = each(network.train, calls)

    def decide(self, examples: list[Example]) -> np.ndarray:
        from scisumm.systems.mannheim import network

        inputs = self._inputs(examples)
        return np.column_stack([network.classify(weights, *inputs) for weights in self.weights_])
