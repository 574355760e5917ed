"""Keep a function's results on disk.

Entries are written atomically and under a lock, so a killed run leaves no half entry and two runs
can share one cache. An entry that is damaged all the same fails its checksum, and is recomputed.
"""

import functools
import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from filelock import FileLock

from scisumm.cache.keys import Unidentifiable, describe
from scisumm.cache.source_code import code_digest
from scisumm.cache.storage import cache_dir, read_entry, write_entry

P = ParamSpec("P")
T = TypeVar("T")

_signature = functools.lru_cache(maxsize=256)(inspect.signature)


def _entry(step: Callable[..., Any], args: tuple, kwargs: dict[str, Any]) -> Path | None:
    call = _signature(step).bind(*args, **kwargs)
    call.apply_defaults()
    modules = {step.__module__}
    try:
        inputs = step.__module__, describe(call.arguments, modules)
    except Unidentifiable:
        return None
    key = hashlib.sha256(repr((inputs, code_digest(modules))).encode()).hexdigest()[:32]
    return cache_dir() / "steps" / step.__name__.lstrip("_") / f"{key}.pickle"


def is_missing(step: Callable[..., Any], *args: Any) -> bool:
    """Could the cache hold this call's result, and does it not yet?"""
    entry = _entry(step, args, {})
    return entry is not None and not entry.exists()


def cached(step: Callable[P, T]) -> Callable[P, T]:
    """Cache a function by its arguments, its code, the code that it imports, and the libraries.

    With an argument that `keys` cannot identify, such as a user's ranker, the function simply runs.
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
                    return result
        return pickle.loads(data)

    return lookup
