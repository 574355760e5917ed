"""The neural model's features: how close a citance and a sentence are in meaning, by e5."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from scisumm.systems.consensus.features import Columns, Evidence, softmax, standardised
from scisumm.text import encoders


@dataclass(frozen=True)
class Meaning:
    def columns(self, evidence: Evidence) -> Columns:
        # e5 was trained with these prefixes, and does worse without them.
        citances = _embed("query: ", tuple(evidence.citances))
        sentences = _embed("passage: ", tuple(evidence.sentences))
        cosine, centre = standardised(citances @ sentences.T), sentences.mean(axis=0)
        padded = np.pad(cosine, ((0, 0), (1, 1)))
        return {
            "e5": cosine,
            "e5, excess": np.maximum(cosine - 1, 0),
            # Without the paper's topic, which all of its sentences share.
            "e5, centred": standardised(_unit(citances - centre) @ _unit(sentences - centre).T),
            "e5, neighbours": (padded[:, :-2] + padded[:, 2:]) / 2,
            "e5, other citances": evidence.others(softmax(1.5 * cosine)),
            "e5, centrality": standardised(sentences @ centre),
        }


def _unit(vectors: np.ndarray) -> np.ndarray:
    """As `embeddings.unit`, whose module would import NLTK."""
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


@lru_cache(maxsize=4)  # a paper is asked twice if some of its citances are unmatched
def _embed(prefix: str, texts: tuple[str, ...]) -> np.ndarray:
    return encoders.encode(*load_encoder(), [prefix + text for text in texts]).astype(float)


@lru_cache(maxsize=1)
def load_encoder() -> tuple[Any, Any]:
    return encoders.load_transformer(encoders.E5)
