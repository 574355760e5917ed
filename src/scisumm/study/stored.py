"""Side experiments whose results are committed, so that not every run has to repeat them.

A result's file is named by a fingerprint of its code, data and settings. Change any of them, and
the experiment runs. No paper's table and no leaderboard is stored.
"""

import functools
import json
import os
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import pandas as pd

from scisumm.cache.keys import defining_modules, is_identifiable
from scisumm.cache.source_code import source_digest
from scisumm.cache.steps import cached
from scisumm.cache.storage import RECOMPUTE
from scisumm.reporting.folders import CHECKOUT
from scisumm.scoring.scores import Scores
from scisumm.scoring.stored import as_scores, by_paper
from scisumm.study.settings import portable_digest

P = ParamSpec("P")
T = TypeVar("T")

FOLDER = CHECKOUT / "results" / "stored"  # and below it, in quick/, those of the quick run
NOTE = "Slow parts are stored results, unless a setting differs; --recompute computes them again."

_used: dict[str, bytes] = {}


def stored(step: Callable[P, T]) -> Callable[P, T]:
    """For a step whose result is made of tables, scores and plain data, with no corpus text."""
    compute = cached(step)

    @functools.wraps(step)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        if not is_identifiable(given := [args, kwargs]):
            return step(*args, **kwargs)
        code = source_digest([__name__, step.__module__, *defining_modules(given)])
        name = f"{step.__name__.lstrip('_')}-{portable_digest([code, given])}.json"
        found = [path for path in (FOLDER / name, FOLDER / "quick" / name) if path.is_file()]
        if found and not os.environ.get(RECOMPUTE):
            data = found[0].read_bytes()
        else:
            data = f"{json.dumps(compute(*args, **kwargs), default=_encoded)}\n".encode()
        _used[name] = data
        return json.loads(data, object_hook=_decoded)

    return lookup


def take_used() -> dict[str, bytes]:
    """The results used since the last call, by file name. A run writes them beside its tables."""
    return {name: _used.pop(name) for name in sorted(_used)}


def _encoded(value: Any) -> Any:
    if isinstance(value, Scores):
        return {"$scores": by_paper(value)}
    return {"$table": value.to_dict("tight")} if isinstance(value, pd.DataFrame) else value.tolist()


def _decoded(value: dict[str, Any]) -> Any:
    if "$table" in value:
        return pd.DataFrame.from_dict(value["$table"], "tight")
    return as_scores(value["$scores"]) if "$scores" in value else value
