"""Work in other processes. Results do not depend on the number of workers."""

import contextlib
import functools
import gc
import io
import os
import pickle
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from types import FunctionType
from typing import Any, TypeVar

import cloudpickle
from joblib import Parallel, cpu_count, delayed, parallel_config
from joblib.externals.loky import ProcessPoolExecutor
from threadpoolctl import ThreadpoolController

from scisumm.cache.steps import is_missing
from scisumm.errors import InputError

T = TypeVar("T")
Calls = Iterable[tuple[Any, ...]]

_in_worker = False

# joblib replaces a worker whose memory has grown, as it does on loading vectors. No job is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")


def jobs() -> int:
    """How many processes to use: SCISUMM_JOBS, or else one a core, up to 8."""
    wanted = os.environ.get("SCISUMM_JOBS") or str(min(cpu_count(), 8))
    if not wanted.isdecimal() or int(wanted) < 1:
        raise InputError(f"SCISUMM_JOBS is '{wanted}'; it must be a number of at least 1.")
    return 1 if _in_worker else int(wanted)


def collect_less() -> None:
    """Turn the garbage collector on, but let it run rarely: the corpus is millions of objects."""
    gc.freeze()  # the libraries' objects, which stay to the end
    gc.set_threshold(500_000, 10)
    gc.enable()


def _start_worker(parent: int) -> None:
    global _in_worker
    _in_worker = True
    collect_less()

    def watch() -> None:
        """A killed run cannot stop its workers, so each watches for that itself."""
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@functools.lru_cache(maxsize=1)
def _thread_pools(_modules: int) -> ThreadpoolController:
    """Finding them is slow, and only an import can add one."""
    return ThreadpoolController()


def one_thread() -> contextlib.AbstractContextManager:
    """Makes results repeatable, since BLAS sums in a varying order on several threads."""
    return _thread_pools(len(sys.modules)).limit(limits=1)


def each(function: Callable[..., T], calls: Calls, are_long: bool = False) -> list[T]:
    """`function(*call)` for every call, in order, each on one thread.

    If long calls outnumber the workers by one, all run at once, so that the last is not left alone.
    """
    calls = list(calls)
    with one_thread():
        if jobs() == 1 or len(calls) < 2:
            return [function(*call) for call in calls]
        start = {"initializer": _start_worker, "initargs": (os.getpid(),)}
        workers = len(calls) if are_long and len(calls) == jobs() + 1 else jobs()
        with parallel_config("loky", n_jobs=workers, inner_max_num_threads=1, **start):
            return Parallel(max_nbytes=None)(delayed(function)(*call) for call in calls)


def each_cached(step: Callable[..., T], calls: Calls) -> list[T]:
    """Like `each` for a cached step. Workers get only the calls that will add to the cache."""
    calls = list(calls)
    missing = [i for i, call in enumerate(calls) if is_missing(step, *call)]
    fresh = dict(zip(missing, each(step, [calls[i] for i in missing]), strict=True))
    return [fresh[i] if i in fresh else step(*call) for i, call in enumerate(calls)]


def each_afresh(function: Callable[..., T], calls: Calls) -> list[T]:
    """Like `each`, but every call gets a new process, and so can leave nothing for the next."""
    with ThreadPoolExecutor(jobs()) as threads:
        return list(threads.map(_in_new_process, [packed((function, call)) for call in calls]))


def _in_new_process(job: bytes) -> Any:
    # Cached bytecode would miss an edit to a user's file that is made within the same second.
    start = {"initializer": _start_worker, "initargs": (os.getpid(),)}
    with ProcessPoolExecutor(1, env={"PYTHONDONTWRITEBYTECODE": "1"}, **start) as process:
        try:
            return process.submit(_run_packed, job).result()
        except BrokenExecutor as error:
            raise InputError(
                "The process that trained your code ended without an answer. "
                "It may have crashed, or run out of memory."
            ) from error


def _run_packed(job: bytes) -> Any:
    with contextlib.redirect_stdout(sys.stderr):  # the parent may be printing JSON
        function, call = pickle.loads(job)
        return function(*call)


def _memoised(function: Callable, options: dict[str, Any]) -> Callable:
    return functools.lru_cache(**options)(function)


def _can_import(module: str) -> bool:
    """Would a new process find this module? A notebook or a file loaded by path is not found."""
    top = module.partition(".")[0]
    return top != "__main__" and any(finder.find_spec(top, None) for finder in sys.meta_path)


class _Pickler(cloudpickle.Pickler):
    """Sends the code itself of any class or function that the other side could not import."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType | functools._lru_cache_wrapper):
            module = sys.modules.get(value.__module__ or "")
            by_name = module is not None and _can_import(module.__name__)
            if module and not by_name:
                cloudpickle.register_pickle_by_value(module)
            if isinstance(value, functools._lru_cache_wrapper) and not by_name:
                return _memoised, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def packed(value: Any) -> bytes:
    """A pickle that another process can load, even of a class from a notebook's cell."""
    data = io.BytesIO()
    try:
        _Pickler(data).dump(value)
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(
            f"Your object cannot be sent to another process: {error}. Create that part inside the "
            "method that uses it, or define the class in a file and import it."
        ) from error
    return data.getvalue()
