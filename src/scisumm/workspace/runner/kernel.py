"""A Jupyter kernel on this interpreter that serves one notebook after another.

Importing the libraries and loading the corpus take longer than a small tweak itself, so a kernel
keeps them. This module imports little, so that the first kernel can start before all else.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

from scisumm.errors import InputError
from scisumm.workspace import RUNNER

T = TypeVar("T")

# For a faster start: no debugger, which nobody could use here, and no garbage collection until
# the imports are done.
_LAUNCH = """
import gc, runpy, sys
gc.disable()
sys.modules["debugpy"] = None
runpy.run_module("ipykernel_launcher", run_name="__main__")
"""
_IMPORTS = """
from scisumm.parallel import collect_less
try:
    import scisumm.workspace.study  # which every lesson does, and takes a second
finally:
    collect_less()
"""
# As in JupyterLab, a notebook can import the files beside it.
_PREPARE = """
import os, sys
os.environ.update({variables!r})
if {folder!r} not in sys.path:
    sys.path.append({folder!r})
if "matplotlib.pyplot" in sys.modules:
    sys.modules["matplotlib.pyplot"].close("all")
get_ipython().reset(new_session=True)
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

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._thread = ThreadPoolExecutor(1)
        self._process: Any = None
        self._started = self._thread.submit(self._start)
        self._ready = self._thread.submit(self._connect)

    def _start(self) -> None:
        self.manager = AsyncKernelManager(
            kernel_spec_manager=_OwnInterpreter(),
            connection_file=str(Path(self._folder.name, "kernel.json")),
        )
        environment = dict(os.environ)
        environment.pop("MPLBACKEND", None)  # figures must reach the notebook
        run_sync(self.manager.start_kernel)(env=environment, cwd=self._folder.name)
        self._process = self.manager.provisioner.process  # type: ignore[union-attr]
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.allow_stdin = False

    def _connect(self) -> None:
        """Start the kernel's imports, and wait until it answers. Jobs queue behind the imports."""
        self._started.result()
        # `wait_for_ready` idles for 0.2 s after this request's reply, so the imports go in between.
        self.client.kernel_info()
        self._run(_IMPORTS)
        self._wait()

    def _wait(self) -> None:
        try:
            run_sync(self.client.wait_for_ready)(timeout=120)
        except RuntimeError as error:
            raise InputError(f"No Jupyter kernel could be started: {error}.") from error

    def _run(self, code: str) -> None:
        self.client.execute(code, silent=True, stop_on_error=False)

    def wait_for_imports(self) -> None:
        """Wait until the imports end, so that a slow or failed start is not blamed on a job."""
        self.submit(self._wait).result()

    def prepare(self, notebooks: Path, **variables: str) -> None:
        """Clear the kernel for a notebook in this folder. `variables` go into its environment."""
        folder = str(notebooks.absolute())
        code = _PREPARE.format(folder=folder, variables=variables | {RUNNER: folder})
        self.submit(self._run, code)

    def submit(self, job: Callable[..., T], *arguments: Any) -> Future[T]:
        def when_ready() -> T:
            self._ready.result()
            return job(*arguments)

        return self._thread.submit(when_ready)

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
