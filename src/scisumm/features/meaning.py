"""The neural model's features: how close a citance and a sentence are in meaning, by e5."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from scisumm.errors import InputError
from scisumm.features.consensus import Columns, Evidence, softmax, standardised
from scisumm.text import encoders

E5 = "intfloat/e5-small-v2"
# The shipped weights belong to this revision.
_REVISION = "ffb93f3bd4047442299a41ebb6fa998a38507c52"
_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")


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
    import torch  # noqa: F401  # a missing package should show before the download

    return encoders.load_transformer(str(_folder()))


def _folder() -> Path:
    """The hub's client shows its progress, and asks for nothing once it holds this revision."""
    from huggingface_hub import hf_hub_download

    try:
        files = [hf_hub_download(E5, name, revision=_REVISION) for name in _FILES]
    except OSError as error:
        raise InputError(
            f"{E5} (130 MB) could not be fetched from huggingface.co. The default model needs no "
            "network."
        ) from error
    return Path(files[0]).parent
