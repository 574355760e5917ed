"""Identify a value, so that equal arguments find the same entry of the cache.

Only plain data, arrays, tables and this package's own dataclasses and functions can be identified.
A user's object cannot: it may keep its settings anywhere, and its code may change unseen.
"""

import contextlib
import dataclasses
import functools
import hashlib
import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import joblib

from scisumm.cache.source_code import in_package

_PLAIN = (str, int, float, type(None), Path)
_SEQUENCES = (tuple, list)


class Unidentifiable(Exception):
    """A value that could change without the cache noticing."""


def file_stamp(path: Path) -> tuple[str, int, int]:
    """Identifies a file that is too large to hash on every run."""
    status = path.stat()
    return str(path.absolute()), status.st_size, status.st_mtime_ns


def _is_defined_here(definition: Any) -> bool:
    return in_package(definition.__module__) and "<" not in definition.__qualname__


@functools.cache
def _attributes(kind: type) -> set[str] | None:
    """For a dataclass of this package, its fields and cached properties."""
    # A plain subclass of a dataclass inherits the mark, but keeps its own settings elsewhere.
    declared = vars(kind).get("__dataclass_fields__")
    if declared is None or not _is_defined_here(kind):
        return None
    properties = inspect.getmembers(kind, lambda m: isinstance(m, functools.cached_property))
    return {*declared, *dict(properties)}


def is_record(value: Any) -> bool:
    """Is `value` a dataclass of this package, whose fields are all of its settings?"""
    attributes = _attributes(type(value))  # type: ignore[arg-type]
    return attributes is not None and attributes.issuperset(getattr(value, "__dict__", ()))


def is_data(value: Any) -> bool:
    """Is `value` a frozen record, such as a topic, that keeps a `digest` of its contents alone?

    Such a record has no seed, and its digest is a cached property that is the same on every
    machine. A digest that looks at files is a plain property, since it may change.
    """
    return isinstance(getattr(type(value), "digest", None), functools.cached_property)


def settings_of(record: Any) -> dict[str, Any]:
    """The arguments that a dataclass was built with. What it has learnt is not among them."""
    return {f.name: getattr(record, f.name) for f in dataclasses.fields(record) if f.init}


def describe(value: Any, modules: set[str]) -> Any:
    """Plain data that identifies `value`. Adds the modules that define its parts to `modules`."""
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, _SEQUENCES):
        if value and is_data(value[0]) and len({*map(type, value)}) == 1:
            # A run has thousands of spans, so only the first is checked and has its class named.
            return describe(value[0], modules), "".join([item.digest for item in value])
        return [item if type(item) is str else describe(item, modules) for item in value]
    kind = type(value)
    if is_record(value):
        modules.add(kind.__module__)
        content = value.digest if hasattr(kind, "digest") else describe(settings_of(value), modules)
        return kind.__module__, kind.__qualname__, content
    if isinstance(value, Mapping):
        return [(key, describe(item, modules)) for key, item in value.items()]
    if isinstance(value, functools.partial):
        return describe([value.func, value.args, value.keywords], modules)
    if inspect.isfunction(value) and _is_defined_here(value):
        modules.add(value.__module__)
        return value.__module__, value.__qualname__
    if kind.__module__.partition(".")[0] in ("numpy", "pandas"):
        return joblib.hash(value)
    raise Unidentifiable


def is_identifiable(value: Any) -> bool:
    """False if any part of `value` is a user's object."""
    try:
        describe(value, set())
    except Unidentifiable:
        return False
    return True


def value_digest(value: Any) -> str:
    """Identifies a value by its settings, whatever its code."""
    return hashlib.sha256(repr(describe(value, set())).encode()).hexdigest()


def defining_modules(value: Any) -> list[str]:
    """The modules of this package whose classes `value` is made of."""
    modules: set[str] = set()
    with contextlib.suppress(Unidentifiable):
        describe(value, modules)
    return sorted(modules)
