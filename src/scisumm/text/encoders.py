"""Pretrained transformers, loaded from the Hugging Face hub by name or from a folder."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from scisumm.errors import InputError

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MAX_PIECES = 128


def load_transformer(name: str, scorer: bool = False) -> tuple[Any, Any]:
    """The tokeniser and the model: an encoder or, with `scorer`, a cross-encoder."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    kind = transformers.AutoModelForSequenceClassification if scorer else transformers.AutoModel
    try:
        return transformers.AutoTokenizer.from_pretrained(name), kind.from_pretrained(name).eval()
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name}: the model could not be loaded from a folder or from huggingface.co. "
            "Without a network, the study runs with: -p general_vectors skip-gram"
        ) from error


def batches(lengths: Sequence[int], size: int = 64) -> Iterator[np.ndarray]:
    """Indices of texts of like length, which need little padding."""
    order = np.argsort(lengths, kind="stable")
    return (order[start : start + size] for start in range(0, len(order), size))


def pooled(tokeniser: Any, model: Any, texts: Sequence[str]) -> Any:
    """Unit vectors: the mean of the last layer over each text's word pieces."""
    inputs = tokeniser(
        list(texts), padding=True, truncation=True, max_length=MAX_PIECES, return_tensors="pt"
    )
    sums = (model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(dim=1)
    return sums / sums.norm(dim=1, keepdim=True)


def encode(tokeniser: Any, model: Any, texts: Sequence[str]) -> np.ndarray:
    import torch

    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for batch in batches([len(text) for text in texts]):
            vectors[batch] = pooled(tokeniser, model, [texts[i] for i in batch]).numpy()
    return vectors
