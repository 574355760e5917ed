"""A disk cache keyed by a step's inputs and by the code that computes it.

Entries are written atomically and under a lock, so a killed run leaves no half entry and two runs
can share one cache. An entry that is damaged all the same fails its checksum, and is recomputed.
"""

import contextlib
import dataclasses
import functools
import hashlib
import inspect
import os
import pickle
import zlib
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from filelock import FileLock
from platformdirs import user_cache_path

from scisumm import source_code
from scisumm.source_code import code_digest, is_own

# Released under this module's name.
PACKAGE = source_code.PACKAGE
imported_modules = source_code.imported_modules
source_digest = source_code.source_digest

P = ParamSpec("P")
T = TypeVar("T")

_PLAIN, _SEQUENCES = (str, int, float, type(None), Path), (tuple, list)

# Steps of this process, by name, for the runner's account of what was reused.
reused: Counter[str] = Counter()
computed: Counter[str] = Counter()


def cache_dir() -> Path:
    return Path(os.environ.get("SCISUMM_CACHE") or user_cache_path("scisumm")).absolute()


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    partial.write_bytes(data)
    partial.replace(path)


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)


def write_entry(entry: Path, data: bytes) -> None:
    write_atomically(entry, data + _checksum(data))


def read_entry(entry: Path) -> memoryview | None:
    """What `write_entry` stored, or None if that is missing or damaged."""
    try:
        stored = memoryview(entry.read_bytes())
    except FileNotFoundError:
        return None
    with contextlib.suppress(OSError):
        os.utime(entry)  # tells `scisumm cache` that it is still in use
    return stored[:-4] if len(stored) > 4 and stored[-4:] == _checksum(stored[:-4]) else None


def file_stamp(path: Path) -> tuple[str, int, int]:
    """Identifies a file that is too large to hash on every run."""
    status = path.stat()
    return str(path.absolute()), status.st_size, status.st_mtime_ns


class _Foreign(Exception):
    """An argument that could change without the cache noticing."""


@functools.cache
def _attributes(kind: type) -> set[str] | None:
    """For a dataclass of this package, its fields and cached properties."""
    # A plain subclass of a dataclass inherits the mark, but keeps its own settings elsewhere.
    declared = vars(kind).get("__dataclass_fields__")
    if declared is None or not is_own(kind.__module__) or "<locals>" in kind.__qualname__:
        return None
    properties = inspect.getmembers(kind, lambda m: isinstance(m, functools.cached_property))
    return {*declared, *dict(properties)}


def _is_record(value: Any) -> bool:
    """Is `value` a dataclass of this package, whose fields are all of its settings?"""
    attributes = _attributes(type(value))  # type: ignore[arg-type]
    return attributes is not None and attributes.issuperset(getattr(value, "__dict__", ()))


def _describe(value: Any, modules: set[str]) -> Any:
    """Plain data that identifies `value`. Adds the modules that define its parts to `modules`."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, _SEQUENCES):
        return [_describe(item, modules) for item in value]
    if not _is_record(value):
        if isinstance(value, Mapping):
            return [(key, _describe(item, modules)) for key, item in value.items()]
        raise _Foreign
    kind = type(value)
    modules.add(kind.__module__)
    class_name = f"{kind.__module__}.{kind.__qualname__}"
    if hasattr(kind, "digest"):
        return class_name, value.digest
    names = [field.name for field in dataclasses.fields(value) if field.init]
    return class_name, [_describe(getattr(value, name), modules) for name in names]


def value_digest(value: Any) -> str:
    """Identifies plain data or this package's dataclasses, whatever their code."""
    try:
        described = repr(_describe(value, set())).encode()
    except _Foreign:
        described = pickle.dumps(value)
    return hashlib.sha256(described).hexdigest()


def defining_modules(value: Any) -> list[str]:
    """The modules of this package whose classes `value` is made of."""
    modules: set[str] = set()
    with contextlib.suppress(_Foreign):
        _describe(value, modules)
    return sorted(modules)


_signature = functools.lru_cache(maxsize=256)(inspect.signature)


def _entry(step: Callable[..., Any], args: tuple, kwargs: dict[str, Any]) -> Path | None:
    call = _signature(step).bind(*args, **kwargs)
    call.apply_defaults()
    modules = {step.__module__}
    try:
        inputs = _describe(call.arguments, modules)
    except _Foreign:
        return None
    key = hashlib.sha256(repr((inputs, code_digest(modules))).encode()).hexdigest()[:32]
    return cache_dir() / "steps" / step.__name__.lstrip("_") / f"{key}.pickle"


def holds(step: Callable[..., Any], *args: Any) -> bool:
    entry = _entry(step, args, {})
    return entry is not None and entry.exists()


def cached(step: Callable[P, T]) -> Callable[P, T]:
    """Keep a function's results on disk.

    Arguments are plain data or this package's dataclasses, which count by their `digest` if they
    have one, else by their constructor's fields. With any other argument, such as a ranker defined
    in a notebook or one that is not itself a dataclass, the function simply runs.
    """

    @functools.wraps(step)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        entry = _entry(step, args, kwargs)
        if entry is None:
            return step(*args, **kwargs)
        if (data := read_entry(entry)) is None:
            entry.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(entry.with_suffix(".lock")):
                if (data := read_entry(entry)) is None:
                    result = step(*args, **kwargs)
                    write_entry(entry, pickle.dumps(result))
                    computed[entry.parent.name] += 1
                    return result
        reused[entry.parent.name] += 1
        return pickle.loads(data)

    return lookup
