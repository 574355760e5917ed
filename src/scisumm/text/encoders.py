"""Pretrained transformers, loaded from the Hugging Face hub by name or from a folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from scisumm.errors import InputError

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
E5 = "intfloat/e5-small-v2"
CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
# Our results and shipped weights belong to these revisions, whatever their owners upload later.
REVISIONS = {
    MINILM: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    E5: "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    CROSS_ENCODER: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
}
MAX_PIECES = 128

_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
_WITHOUT_NETWORK = {
    E5: "It has 130 MB. The default model needs no network.",
    MINILM: "Without a network, the study runs with: -p general_vectors skip-gram",
}


def _fetched(name: str) -> str:
    """A pinned model's folder. The hub's client asks for nothing once it holds the revision."""
    from huggingface_hub import hf_hub_download, logging

    logging.set_verbosity_error()  # it would print two lines for each retry of a dropped download
    files = [hf_hub_download(name, file, revision=REVISIONS[name]) for file in _FILES]
    return str(Path(files[0]).parent)


def load_transformer(name: str, scorer: bool = False) -> tuple[Any, Any]:
    """The tokeniser and the model: an encoder or, with `scorer`, a cross-encoder."""
    import torch  # noqa: F401  # a missing package should show before the download
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    kind = transformers.AutoModelForSequenceClassification if scorer else transformers.AutoModel
    try:
        place = _fetched(name) if name in REVISIONS else name
        return transformers.AutoTokenizer.from_pretrained(place), kind.from_pretrained(place).eval()
    except ImportError:
        raise
    except Exception as error:  # a dropped download raises whatever the hub's HTTP library does
        raise InputError(
            f"{name}: the model could not be fetched from huggingface.co, or loaded from a folder "
            f"({type(error).__name__}). {_WITHOUT_NETWORK.get(name, '')}".strip()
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
