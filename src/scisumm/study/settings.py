"""Untrained stages are nested dataclasses. These functions reach into all their parts."""

import dataclasses
import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from scisumm.cache.keys import file_stamp, is_data, settings_of
from scisumm.cache.steps import cached
from scisumm.corpus.layout import SPLITS
from scisumm.corpus.splits import Corpus

T = TypeVar("T")


def parts(value: Any) -> Iterator[Any]:
    """The value, and everything inside it."""
    yield value
    inner = settings_of(value) if dataclasses.is_dataclass(value) else value
    if isinstance(inner, Mapping | tuple | list):
        for item in inner.values() if isinstance(inner, Mapping) else inner:
            yield from parts(item)


def reseeded(value: T, seed: int) -> T:
    """A copy in which every field named `seed` has this one, down to the word vectors'."""
    copy: Any = value
    if is_data(value):  # it has no seed, and may be large
        return value
    if isinstance(value, Mapping):
        copy = {key: reseeded(item, seed) for key, item in value.items()}
    elif isinstance(value, tuple | list):
        copy = type(value)(reseeded(item, seed) for item in value)
    elif dataclasses.is_dataclass(value):
        fields = reseeded(settings_of(value), seed)
        copy = dataclasses.replace(copy, **fields | ({"seed": seed} if "seed" in fields else {}))
    return copy


@cached
def _contents(stamp: tuple[str, int, int]) -> str:
    """Cached, since a file of vectors can have gigabytes."""
    with Path(stamp[0]).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cached
def _splits_digests(corpus: Corpus) -> list[str]:
    """Cached, since reading ScisummNet takes seconds."""
    return [corpus.split(name).digest for name in SPLITS]


def _portable(value: Any) -> Any:
    if isinstance(value, Corpus):
        return _splits_digests(value)
    if is_data(value):
        return value.digest
    if isinstance(value, Path):
        return _contents(file_stamp(value))
    if isinstance(value, Mapping):
        return [(key, _portable(item)) for key, item in value.items()]
    if isinstance(value, tuple | list):
        return [_portable(item) for item in value]
    if dataclasses.is_dataclass(value):
        return type(value).__name__, _portable(settings_of(value))
    return value


def portable_digest(value: Any) -> str:
    """Identifies settings and data. Unlike a cache key, it is the same on every machine."""
    return hashlib.sha256(repr(_portable(value)).encode()).hexdigest()[:16]


def settings_digest(value: Any) -> str:
    """As `portable_digest`, but the same for every seed."""
    return portable_digest(reseeded(value, 0))
