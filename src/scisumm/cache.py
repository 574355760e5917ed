"""A disk cache keyed by a step's inputs and by the code that computes it.

Entries are written atomically and under a lock, so a killed run leaves no half entry and two runs
can share one cache. An entry that is damaged all the same fails its checksum, and is recomputed.
"""

import contextlib
import dataclasses
import functools
import hashlib
import inspect
import pickle
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from filelock import FileLock

from scisumm.source_code import PACKAGE as PACKAGE
from scisumm.source_code import code_digest, is_own
from scisumm.source_code import imported_modules as imported_modules  # released under this name
from scisumm.storage import cache_dir, read_entry, write_entry
from scisumm.storage import write_atomically as write_atomically

P = ParamSpec("P")
T = TypeVar("T")

_PLAIN, _SEQUENCES = (str, int, float, type(None), Path), (tuple, list)

# Steps of this process, by name, for the runner's account of what was reused.
reused: Counter[str] = Counter()
computed: Counter[str] = Counter()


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


@functools.cache
def _identity(kind: type) -> tuple[str, list[str] | None]:
    """A record's class name, and its constructor's fields unless it has a digest."""
    names = [field.name for field in dataclasses.fields(kind) if field.init]
    return f"{kind.__module__}.{kind.__qualname__}", None if hasattr(kind, "digest") else names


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
    class_name, names = _identity(kind)  # type: ignore[arg-type]
    if names is None:
        return class_name, value.digest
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
