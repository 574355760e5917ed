"""Parallel work whose results do not depend on the number of workers."""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits

from scisumm import cache

T = TypeVar("T")


def each(function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> list[T]:
    """`function(*call)` for every call, in order. SCISUMM_JOBS caps the number of processes."""
    calls = list(calls)
    jobs = int(os.environ.get("SCISUMM_JOBS") or min(os.cpu_count() or 1, 8))
    if jobs == 1 or len(calls) < 2 or os.environ.get("SCISUMM_WORKER"):
        # Threaded BLAS sums in another order, so this path runs on one thread like a worker.
        with threadpool_limits(1):
            return [function(*call) for call in calls]
    with parallel_config("loky", inner_max_num_threads=1):
        outcomes = Parallel(jobs, max_nbytes=None)(delayed(_work)(function, c) for c in calls)
    for _, reused, computed in outcomes:
        cache.reused.update(reused)
        cache.computed.update(computed)
    return [result for result, _, _ in outcomes]


def _work(function: Callable[..., T], call: tuple[Any, ...]) -> tuple[T, dict, dict]:
    os.environ["SCISUMM_WORKER"] = "1"
    cache.reused.clear()
    cache.computed.clear()
    return function(*call), dict(cache.reused), dict(cache.computed)
