"""Parallel work whose results do not depend on the number of workers."""

import gc
import os
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config
from joblib.externals.loky import process_executor
from threadpoolctl import threadpool_limits

from scisumm import cache
from scisumm.errors import InputError

T = TypeVar("T")

_in_worker = False

# No job is lost when joblib replaces a worker.
warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")


def jobs() -> int:
    """How many processes to use: SCISUMM_JOBS, else the cores, but no more than memory repays."""
    wanted = os.environ.get("SCISUMM_JOBS") or str(min(cpu_count(), 8))
    if not wanted.isdecimal() or int(wanted) < 1:
        raise InputError(f"SCISUMM_JOBS is '{wanted}'; it must be a number of at least 1.")
    return 1 if _in_worker else int(wanted)


def collect_less() -> None:
    """The corpus is millions of objects, which the garbage collector would visit far too often."""
    gc.set_threshold(100_000, 50)


def _start_worker(parent: int) -> None:
    # joblib takes a worker that has loaded word vectors for leaking, and would replace it.
    process_executor._MAX_MEMORY_LEAK_SIZE = 3e9
    collect_less()

    def watch() -> None:
        """A killed run cannot stop its workers, so each watches for that itself."""
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def workers() -> Iterator[None]:
    """Spread joblib's work over processes of one thread: threaded BLAS sums in varying order."""
    watch = {"initializer": _start_worker, "initargs": (os.getpid(),)}
    with (
        parallel_config("loky", n_jobs=jobs(), inner_max_num_threads=1, **watch),
        threadpool_limits(1),
    ):
        yield


def each(function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> list[T]:
    """`function(*call)` for every call, in order."""
    calls = list(calls)
    with workers():
        if jobs() == 1 or len(calls) < 2:
            return [function(*call) for call in calls]
        outcomes = Parallel(max_nbytes=None)(delayed(_work)(function, call) for call in calls)
    for _, reused, computed in outcomes:
        cache.reused.update(reused)
        cache.computed.update(computed)
    return [result for result, _, _ in outcomes]


def each_cached(step: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> list[T]:
    """Like `each` for a cached step, but starts no worker for what the cache already holds."""
    calls = list(calls)
    missing = [i for i, call in enumerate(calls) if not cache.holds(step, *call)]
    fresh = dict(zip(missing, each(step, [calls[i] for i in missing]), strict=True))
    return [fresh[i] if i in fresh else step(*call) for i, call in enumerate(calls)]


def _work(function: Callable[..., T], call: tuple[Any, ...]) -> tuple[T, dict, dict]:
    global _in_worker
    _in_worker = True
    cache.reused.clear()
    cache.computed.clear()
    return function(*call), dict(cache.reused), dict(cache.computed)
