"""Score pairs of texts with any model that sentence-transformers can load.

That library applies a model's own pooling, length limit and prompts. Scores are cached here, by
the texts, so that they outlive changes to the rankers that use them.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from scisumm.cache.keys import file_stamp
from scisumm.cache.steps import cached
from scisumm.errors import InputError
from scisumm.text.encoders import REVISIONS

Prefixes = tuple[str, str]  # for a query, and for a passage
Stamps = tuple[tuple[str, int, int], ...]

# These families were trained with prefixes that only their model cards state.
_PREFIXES: dict[str, Prefixes] = {
    r"\be5-(small|base|large)": ("query: ", "passage: "),
    r"\bbge-(small|base|large)-en": (
        "Represent this sentence for searching relevant passages: ",
        "",
    ),
}
_BATCH = 16  # larger batches hold more padding, and are slower on a CPU


def folder_stamps(model: str) -> Stamps:
    """Identifies the files of a model in a folder, which its owner may train again."""
    files = sorted(Path(model).rglob("*")) if Path(model).is_dir() else []
    return tuple(file_stamp(path) for path in files if path.is_file())


def similarities(
    model: str, queries: Sequence[str], passages: Sequence[str], prefixes: Prefixes | None = None
) -> np.ndarray:
    """A bi-encoder's similarity of each query (a row) to each passage (a column)."""
    return _similarities(model, folder_stamps(model), queries, passages, prefixes)


def relevance(model: str, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    """A cross-encoder's logit for each pair of a query and a passage."""
    return _relevance(model, folder_stamps(model), pairs)


@cached
def _similarities(
    model: str,
    stamps: Stamps,
    queries: Sequence[str],
    passages: Sequence[str],
    prefixes: Prefixes | None,
) -> np.ndarray:
    encoder = _loaded(model, stamps, cross=False)
    if prefixes is None and not any(encoder.prompts.values()):
        prefixes = usual_prefixes(model)
    first, second = prefixes or (None, None)
    options = {"batch_size": _BATCH, "show_progress_bar": False}
    return encoder.similarity(
        encoder.encode_query([*queries], prompt=first, **options),
        encoder.encode_document([*passages], prompt=second, **options),
    ).numpy()


def usual_prefixes(model: str) -> Prefixes | None:
    """The prefixes of a model whose files declare none."""
    if "instruct" in Path(model).name.lower():
        raise InputError(
            f"{model}: the model expects an instruction, but its files hold none. In Python, give "
            "it as DenseRanker(model, prefixes=(for_citances, for_sentences))."
        )
    return next((p for family, p in _PREFIXES.items() if re.search(family, model.lower())), None)


@cached
def _relevance(model: str, stamps: Stamps, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    scorer = _loaded(model, stamps, cross=True)
    # Logits, since the default sigmoid rounds the best candidates to the same score.
    options = {"batch_size": _BATCH, "show_progress_bar": False, "activation_fn": lambda x: x}
    return scorer.predict([*pairs], **options)


@lru_cache(maxsize=1)
def _loaded(model: str, stamps: Stamps, cross: bool) -> Any:
    import huggingface_hub
    import sentence_transformers
    import transformers

    huggingface_hub.logging.set_verbosity_error()
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    kind = (
        sentence_transformers.CrossEncoder if cross else sentence_transformers.SentenceTransformer
    )
    revision = REVISIONS.get(model)
    try:
        config, _ = transformers.PretrainedConfig.get_config_dict(model, revision=revision)
        _require_kind(model, config, cross)
        return kind(model, revision=revision)
    except InputError:
        raise
    except Exception as error:  # a dropped download raises whatever the hub's HTTP library does
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise InputError(
            f"{model}: the model could not be fetched from huggingface.co, or loaded from a "
            f"folder. {cause}"
        ) from error


def _require_kind(model: str, config: dict[str, Any], cross: bool) -> None:
    """The library would load either kind as the other, with random weights for a missing head."""
    has_head = any("SequenceClassification" in name for name in config.get("architectures") or ())
    if has_head and not cross:
        raise InputError(f"{model}: a cross-encoder or classifier, where dense needs a bi-encoder.")
    if cross and config and not (has_head and len(config.get("id2label", ())) == 1):
        raise InputError(f"{model}: not a cross-encoder that gives one score for a pair of texts.")
