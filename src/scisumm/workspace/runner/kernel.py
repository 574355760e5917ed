"""A Jupyter kernel on this interpreter that serves one notebook after another.

Importing the libraries and loading the corpus take longer than a small tweak itself, so a kernel
keeps them. Its variables and figures are cleared before each notebook.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import psutil
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

from scisumm.errors import InputError
from scisumm.workspace.parameters import RUNNER

T = TypeVar("T")

# For a faster start: fewer garbage collections, and no debugger, which nobody could use here.
_LAUNCH = """
import gc, runpy, sys
gc.set_threshold(100_000)
sys.modules["debugpy"] = None
runpy.run_module("ipykernel_launcher", run_name="__main__")
"""
# As in JupyterLab, a notebook can import the files beside it.
_PREPARE = f"""
__import__("sys").path.append(__import__("os").environ["{RUNNER}"])
from scisumm.parallel import collect_less
collect_less()
import scisumm.workspace.study  # which every lesson does, and takes seconds
"""
_CLEAR = """
if "matplotlib.pyplot" in (modules := __import__("sys").modules):
    modules["matplotlib.pyplot"].close("all")
get_ipython().reset(new_session=True)
__import__("os").environ.update({variables!r})
"""


class _OwnInterpreter(KernelSpecManager):
    """The user's "python3" kernel may belong to another environment."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launch = [sys.executable, "-c", _LAUNCH, "-f", "{connection_file}"]
        quiet = ["--IPKernelApp.log_level=CRITICAL", "--HistoryManager.enabled=False"]
        quiet.append("--InteractiveShell.cache_size=0")  # which spares each reset a collection
        return KernelSpec(argv=[*launch, *quiet], language="python")


class Kernel:
    """Starts at once. All talk with it goes through `submit`, on a thread of its own."""

    def __init__(self, notebooks: Path, workers: int) -> None:
        self.workers = workers
        self.variables: dict[str, str] = {}  # of the environment, for the next job
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._thread = ThreadPoolExecutor(1)
        self._process: Any = None
        self._started = self._thread.submit(self._start, notebooks)

    def _start(self, notebooks: Path) -> None:
        self.manager = AsyncKernelManager(
            kernel_spec_manager=_OwnInterpreter(),
            connection_file=str(Path(self._folder.name, "kernel.json")),
        )
        environment = os.environ | {RUNNER: str(notebooks.absolute())}
        environment.pop("MPLBACKEND", None)  # figures must reach the notebook
        run_sync(self.manager.start_kernel)(env=environment, cwd=self._folder.name)
        self._process = self.manager.provisioner.process  # type: ignore[union-attr]
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.allow_stdin = False
        self.client.execute(_PREPARE, silent=True, stop_on_error=False)

    @cached_property
    def _ready_client(self) -> Any:
        """Only a job waits for the imports, so a kernel that is not needed stops at once."""
        self._started.result()
        try:
            run_sync(self.client.wait_for_ready)(timeout=120)
        except RuntimeError as error:
            raise InputError(f"No Jupyter kernel could be started: {error}.") from error
        return self.client

    def submit(self, job: Callable[..., T], *arguments: Any) -> Future[T]:
        def cleared() -> T:
            clear = _CLEAR.format(variables=self.variables | {"SCISUMM_JOBS": str(self.workers)})
            self._ready_client.execute(clear, silent=True, stop_on_error=False)
            return job(*arguments)

        return self._thread.submit(cleared)

    def memory(self) -> int:
        """The bytes that it holds, with its workers."""
        total, own = 0, psutil.Process(self._process.pid)
        for process in (own, *own.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total

    def close(self) -> None:
        """Stop it even in the middle of a cell. The cache's steps are written atomically."""
        self._started.exception()
        if self._process:
            self._process.kill()
            self._thread.submit(self._release).result()
            self._process = None
        self._thread.shutdown()
        self._folder.cleanup()

    def _release(self) -> None:
        self.client.stop_channels()
        self._process.wait()
        run_sync(self.manager.cleanup_resources)()
