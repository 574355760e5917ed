"""Bring each notebook's outputs up to date. Those that do not need each other run side by side."""

import os
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psutil

from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.parallel import jobs
from scisumm.reporting.folders import Output, read_record, write_json
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner.archives import Archives
from scisumm.workspace.runner.plan import Plan
from scisumm.workspace.runner.progress import Progress

if TYPE_CHECKING:
    from scisumm.workspace.runner.kernel import Kernel

Records = dict[str, dict[str, Any]]
# A kernel imports these while it waits for its first notebook. They bring in the large libraries.
_COMMON_MODULES = ("scisumm.workspace.study", "scisumm.study.handovers", "scisumm.teaching.lessons")
_WATCH_SECONDS = 6  # over which the cores' load is judged
_LONG_SECONDS = 12  # after which a running notebook counts as long
_IDLE_CORES = 0.7  # the spare capacity that is worth another notebook


def worker_shares(total: int) -> list[int]:
    """The workers of each kernel. The study never has more than two long notebooks ready.

    Two thirds of the work is one chain of notebooks, which the first kernel gets. The second
    fills the cores that this chain leaves idle, so on two cores there are three workers.
    """
    second = max(total // 3, 1)
    return [1] if total == 1 else [max(total - second, 2), second]


class Kernels(ExitStack):
    """Starts kernels when they are first needed, and stops them on leaving."""

    def __init__(self) -> None:
        super().__init__()
        self.shares = worker_shares(jobs())
        self._started: list[Kernel] = []

    @property
    def first(self) -> "Kernel":
        return self._started[0]

    def start(self, waiting: Sequence[Notebook]) -> list["Kernel"]:
        """The kernel with the most workers comes first."""
        from scisumm.workspace.runner.kernel import Kernel

        for workers in self.shares[len(self._started) : len(waiting)]:
            kernel = Kernel(waiting[0].path.parent, _COMMON_MODULES, workers)
            self._started.append(self.enter_context(closing(kernel)))
        return self._started


def run_notebooks(
    plan: Plan,
    study: Sequence[Notebook],
    out: Output,
    kernels: Kernels | None = None,
    quiet: bool = False,
) -> Records:
    """Returns the notebooks' records. Several calls can share their `kernels`."""
    for notebook in study:
        plan.values(notebook)  # a bad value in a late notebook must show now
    with ExitStack() as stack:
        kernels = kernels or stack.enter_context(Kernels())
        if plan.changes:  # something will probably run, so do not wait until that is certain
            kernels.start(study[:1])
        progress = stack.enter_context(closing(Progress(study, len(kernels.shares) > 1, quiet)))
        records = _Schedule(plan, study, out, kernels, progress).run()
    return {notebook.name: records[notebook.name] for notebook in study if notebook.name in records}


class _Schedule:
    def __init__(
        self,
        plan: Plan,
        study: Sequence[Notebook],
        out: Output,
        kernels: Kernels,
        progress: Progress,
    ) -> None:
        self.plan, self.out, self.kernels, self.progress = plan, out, kernels, progress
        self.archives = Archives(plan, out)
        self.records: Records = {}
        self.waiting, self.first = list(study), next(iter(study), None)
        self.queued: dict[Notebook, Path] = {}  # with the archive that each will fill
        self.running: dict[Future, tuple[Notebook, Kernel]] = {}
        self._lead_started = 0.0  # when the first kernel took its notebook

    def run(self) -> Records:
        while self.waiting or self.queued or self.running:
            while notebook := next(filter(self._is_ready, self.waiting), None):
                self.waiting.remove(notebook)
                self._reuse_or_queue(notebook)
            if self._has_room():
                self._start_queued()
            if self.waiting and not self.running:
                raise InputError(f"{self.waiting[0].name} and its needs wait for each other.")
            for future in wait(self.running, _WATCH_SECONDS, FIRST_COMPLETED).done:
                self.records[self.running.pop(future)[0].name] = future.result()
        return self.records

    def _has_room(self) -> bool:
        """Beside a long notebook, another starts only once a core falls idle.

        Started earlier, it would compete for cores, and leave no work for the serial phases.
        """
        idle_cores = (1 - psutil.cpu_percent() / 100) * (psutil.cpu_count() or 1)
        leading = any(kernel is self.kernels.first for _, kernel in self.running.values())
        is_long = leading and time.monotonic() - self._lead_started > _LONG_SECONDS
        return not is_long or idle_cores > _IDLE_CORES

    def _is_ready(self, notebook: Notebook) -> bool:
        unfinished = [*self.waiting, *self.queued, *(one for one, _ in self.running.values())]
        return not any(other.name in notebook.needs for other in unfinished)

    def _reuse_or_queue(self, notebook: Notebook) -> None:
        name = notebook.name
        clear(self.out, name)
        try:
            data = [_digest_of(data_set, self.plan.corpus) for data_set in notebook.data_sets]
        except InputError as error:
            self.progress.end(name, f"skipped. {error}")
            return
        needed = [self.records[need] for need in notebook.needs if need in self.records]
        archive = self.archives.path(notebook, needed, data)
        # A user's code may read any file, so nothing can vouch for its earlier results.
        if not self.plan.values(notebook).get("own_systems") and self.archives.unpack(archive):
            self.records[name] = read_record(self.out.record(name)) | {"reused": True}
            self.progress.end(name, "reused, since nothing that it depends on has changed")
        else:
            self.queued[notebook] = archive

    def _start_queued(self) -> None:
        if not self.queued:
            return
        # The first notebook reads the corpus for all. Then the longest, so that short ones fill in.
        seconds = self.progress.estimate.usual_seconds
        queue = sorted(self.queued, key=lambda n: (n != self.first, -seconds(n.name)))
        busy = [kernel for _, kernel in self.running.values()]
        started = self.kernels.start([*queue, *self.waiting])
        free = [kernel for kernel in started if kernel not in busy]
        longest_first = sorted(queue[: len(free)], key=lambda n: -seconds(n.name))
        for notebook, kernel in zip(longest_first, free, strict=False):
            future = kernel.submit(self._execute, kernel, notebook, self.queued.pop(notebook))
            self.running[future] = notebook, kernel
            if kernel is self.kernels.first:
                self._lead_started = time.monotonic()

    def _execute(self, kernel: "Kernel", notebook: Notebook, archive: Path) -> dict[str, Any]:
        from scisumm.workspace.runner.execution import execute_on

        plan, out, name, started = self.plan, self.out, notebook.name, time.monotonic()
        common = {"corpus": str(plan.corpus.root), "out": str(out.root), "quick": plan.corpus.quick}
        values = common | {"seed": plan.seed} | plan.values(notebook)
        self.progress.begin(name)
        announce = partial(self.progress.begin, name)
        # `out` is a scratch folder, which will be gone when someone opens the executed copy.
        execute_on(kernel, notebook.path, out.executed(name), values, announce, saved={"out": ""})
        if not (record := read_record(out.record(name))):
            raise InputError(f"{notebook.path.name} must end with study.finish().")
        elapsed = time.monotonic() - started
        sections = self.progress.end(name, f"done in {elapsed:.0f} s")
        write_json(out.record(name), record := record | {"elapsed": elapsed, "sections": sections})
        self.archives.pack(notebook, archive)
        return record | {"reused": False}


def _digest_of(data_set: str, corpus: Corpus) -> str:
    if corpus.is_sample and not os.environ.get("SCISUMM_CITATION_INTEGRITY"):
        raise InputError(f"It needs {data_set}, and a run on the sample downloads nothing.")
    return DataSets(corpus).open(data_set).split.digest


def clear(out: Output, name: str) -> None:
    """Remove what an earlier run of the notebook left here, so that none of it passes for new."""
    for relative in read_record(out.record(name)).get("files", []):
        (out.root / relative).unlink(missing_ok=True)
    for path in (out.record(name), out.executed(name), out.page(name), out.page(f"slides/{name}")):
        path.unlink(missing_ok=True)
